#include "generate/board/limits.h"

#include "generate/board/domains.h"

/* A count of at least this many in each group, and this share of it, is dense. */
enum { DENSE_NUMBER = 24, DENSE_PERCENT = 10, MANY_JOINTS = 3 };

/* Faces that are banned inside an area, or outside it. */
struct ban {
    const struct area *area;
    bool inside, is_scarce;
    const uint64_t *faces;
    uint64_t *rows; /* those that it leaves */
};

struct pin_link {
    const struct pin *pin;
    uint32_t next;
};

struct support {
    const struct selector *on;
    const uint64_t *rows; /* those that are left where `on` does not hold */
};

struct limits {
    struct ban *bans, *local_bans; /* the latter are those that do not hold everywhere */
    uint32_t ban_count, local_count;
    uint32_t *first_pin; /* for each cell, a link or 0; NULL without sketches */
    struct pin_link *pins;
    uint32_t pin_count;
    struct support *supports;
    uint32_t support_count;
    bool *held_back; /* for each part */
    bool has_scarce;
    uint64_t *base[2]; /* without and with scarce rows */
};

/* Whether each side of a face can do without a thing of the selector across it. */
static bool stands_apart(const struct scenario *scenario, const struct selector *of, uint32_t face)
{
    for (enum side side = NORTH; side < SIDES; side++) {
        bool found = false;
        const uint32_t layer = scenario->faces[face].layer;
        for (uint32_t other = layer == 0; !found && other < scenario->face_count; other++)
            found = (other == BLANK || scenario->faces[other].layer == layer) &&
                    !selector_covers(of, &scenario->faces[other]) &&
                    faces_fit(scenario, face, side, other);
        if (!found)
            return false;
    }
    return true;
}

/* Whether the lowest layer has a tile that may stand alone, in or not in a selector. */
static bool has_tile_alone(const struct scenario *scenario, const struct selector *of,
                           bool selected)
{
    for (uint32_t number = 1; number < scenario->part_count; number++) {
        const struct part *part = &scenario->parts[number];
        if (part->layer == 0 && !part->is_piece && part->alone &&
            selector_has(of, number) == selected)
            return true;
    }
    return false;
}

bool count_is_bound(const struct scenario *scenario, const struct group_sum *count)
{
    for (uint32_t number = 1; number < scenario->part_count; number++) {
        const struct part *part = &scenario->parts[number];
        if (selector_has(&count->of, number) &&
            (part->is_piece || !part->alone ||
             stands_apart(scenario, &count->of,
                          scenario->orientations[part->first_orientation].first_face)))
            return false;
    }
    return !count->each;
}

/* The face of the heaviest tile that can fill the lowest layer by itself, or BLANK. */
static uint32_t background(const struct scenario *scenario)
{
    uint32_t best = BLANK;
    uint64_t heaviest = 0;
    for (uint32_t face = 1; face < scenario->face_count; face++) {
        const struct part *tile = &scenario->parts[scenario->faces[face].tile];
        if (scenario->faces[face].piece == BLANK && tile->layer == 0 && tile->alone &&
            faces_fit(scenario, face, EAST, face) && faces_fit(scenario, face, SOUTH, face) &&
            tile->weight / tile->orientation_count > heaviest) {
            heaviest = tile->weight / tile->orientation_count;
            best = face;
        }
    }
    return best;
}

/* Whether each tile of a selector stands out from the background on several sides. */
static bool are_joints(const struct scenario *scenario, const struct selector *of)
{
    const uint32_t plain = background(scenario);
    for (uint32_t face = 1; face < scenario->face_count; face++) {
        uint32_t arms = 0;
        for (enum side side = NORTH; plain != BLANK && side < SIDES; side++)
            arms += !faces_fit(scenario, face, side, plain);
        if (arms < 2 && selector_covers(of, &scenario->faces[face]))
            return false;
    }
    return true;
}

/* Joints that are put down first may be hard to join, so some attempts let them come up. */
bool count_is_dense(const struct board *board, const struct constraint *rule)
{
    const struct scenario *scenario = board->scenario;
    const struct group_sum *count = &rule->group;
    if (!(selector_layers(scenario, &count->of, SELECTOR_CHOSEN) & 1))
        return false;
    if (count->is_share)
        return has_tile_alone(scenario, &count->of, true) ||
               !has_tile_alone(scenario, &count->of, false);
    for (uint32_t number = 1; number < scenario->part_count; number++)
        if (selector_has(&count->of, number) &&
            (scenario->parts[number].is_piece || !scenario->parts[number].alone))
            return false;
    const int64_t most = count->is.high == RANGE_OPEN ? count->is.low : count->is.high;
    const int64_t cells = rule->in.size / count_group_total(count, &scenario->map);
    if (board->tactics.joints_come_up && most >= MANY_JOINTS && are_joints(scenario, &count->of))
        return true;
    return most >= DENSE_NUMBER &&
           (most >= cells * DENSE_PERCENT / 100 || count_is_bound(scenario, count));
}

static bool is_banned_by(const struct scenario *scenario, const struct constraint *rule,
                         bool must_match_here, uint32_t number)
{
    const struct face *face = &scenario->faces[number];
    if (rule->primitive == MASK_MATCH) {
        const uint32_t marks = selector_marks(&rule->selector, face);
        return must_match_here ? !marks_match(marks) : (marks & SELECTOR_BARRED) != 0;
    }
    if (rule->primitive == MASK_CONFINE)
        return selector_covers(&rule->selector, face);
    const struct orientation *shape = &scenario->orientations[face->orientation];
    for (uint32_t i = 0; i < shape->face_count; i++)
        if (selector_covers(&rule->group.of, &scenario->faces[shape->first_face + i]))
            return true;
    return false;
}

static bool holds_everywhere(const struct ban *ban)
{
    return ban->inside && !ban->area->cells;
}

static bool add_ban(struct board *board, struct layer *layer, const struct constraint *rule)
{
    const struct scenario *scenario = board->scenario;
    struct limits *limits = layer->limits;
    uint64_t *faces = BOARD_NEW(board, uint64_t, bitset_words(scenario->face_count));
    const struct ban ban = {.area = &rule->in,
                            .inside = rule->primitive != MASK_CONFINE,
                            .is_scarce = rule->primitive == SUM_GROUP,
                            .faces = faces};
    if (!faces)
        return false;
    const bool must_match_here =
        rule->primitive == MASK_MATCH &&
        selector_layers(scenario, &rule->selector, SELECTOR_CHOSEN) == 1U << layer->number;
    bool any = false;
    for (uint32_t number = 0; number < scenario->face_count; number++) {
        const struct face *face = &scenario->faces[number];
        if ((number != BLANK && face->layer != layer->number) ||
            !is_banned_by(scenario, rule, must_match_here, number))
            continue;
        bitset_add(faces, number);
        any = true;
        if (ban.is_scarce && holds_everywhere(&ban) && face->piece != BLANK)
            limits->held_back[face->piece] = true;
    }
    if (any)
        limits->bans[limits->ban_count++] = ban;

    return true;
}

static bool gather_pins(struct board *board, struct layer *layer)
{
    const struct scenario *scenario = board->scenario;
    struct limits *limits = layer->limits;
    size_t total = 0;
    EACH_CONSTRAINT (rule, scenario)
        total += rule->primitive == MASK_PINS ? rule->pins.pin_count : 0;
    if (total == 0)
        return true;
    limits->pins = BOARD_NEW(board, struct pin_link, total + 1);
    limits->first_pin = BOARD_NEW(board, uint32_t, board->cells);
    if (board->arena.failed)
        return false;
    EACH_CONSTRAINT (rule, scenario)
        for (uint32_t i = 0; rule->primitive == MASK_PINS && i < rule->pins.pin_count; i++) {
            const struct pin *pin = &rule->pins.pins[i];
            if (pin->layer != layer->number)
                continue;
            limits->pins[++limits->pin_count] =
                (struct pin_link){pin, limits->first_pin[pin->cell]};
            limits->first_pin[pin->cell] = limits->pin_count;
        }
    return true;
}

/* Whether each ban and pin leaves some face that is not held back. */
static bool can_hold_back(const struct board *board, const struct layer *layer)
{
    const struct scenario *scenario = board->scenario;
    const struct limits *limits = layer->limits;
    for (uint32_t i = 0; i <= limits->ban_count + limits->pin_count; i++) {
        const struct ban *ban = i < limits->ban_count ? &limits->bans[i] : NULL;
        const struct pin *pin =
            i > limits->ban_count ? limits->pins[i - limits->ban_count].pin : NULL;
        bool found = ban && ban->is_scarce;
        for (uint32_t number = layer->number == 0; !found && number < scenario->face_count;
             number++) {
            const struct face *face = &scenario->faces[number];
            const uint32_t part = scenario->orientations[face->orientation].part;
            found =
                (number == BLANK || (face->layer == layer->number && scenario->parts[part].alone &&
                                     !limits->held_back[part])) &&
                !(ban && bitset_has(ban->faces, number)) && (!pin || pin_holds(pin, face));
        }
        if (!found)
            return false;
    }
    return true;
}

static bool makes_scarce(const struct board *board, const struct constraint *rule)
{
    return rule->primitive == SUM_GROUP && rule->group.is.high != RANGE_OPEN &&
           !count_is_dense(board, rule) &&
           (rule->group.is.high < DENSE_NUMBER || !count_is_bound(board->scenario, &rule->group));
}

bool limits_gather(struct board *board, struct layer *layer)
{
    const struct scenario *scenario = board->scenario;
    struct limits *limits = layer->limits = BOARD_NEW(board, struct limits, 1);
    if (!limits)
        return false;
    limits->bans = BOARD_NEW(board, struct ban, count_constraints(scenario) + 1);
    limits->local_bans = BOARD_NEW(board, struct ban, count_constraints(scenario));
    limits->supports = BOARD_NEW(board, struct support, scenario->part_count);
    limits->held_back = BOARD_NEW(board, bool, scenario->part_count);
    if (board->arena.failed || !gather_pins(board, layer))
        return false;
    EACH_CONSTRAINT (rule, scenario) {
        if ((rule->primitive == MASK_MATCH || rule->primitive == MASK_CONFINE ||
             makes_scarce(board, rule)) &&
            !add_ban(board, layer, rule))
            return false;
    }
    if (board->tactics.pieces_have_rows || !can_hold_back(board, layer))
        limits->held_back = NULL;
    return true;
}

static bool gather_supports(struct board *board, struct layer *layer)
{
    const struct scenario *scenario = board->scenario;
    struct limits *limits = layer->limits;
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        if (!scenario->parts[part].on.parts || scenario->parts[part].layer != layer->number)
            continue;
        uint64_t *rows = BOARD_NEW(board, uint64_t, layer->words);
        if (!rows)
            return false;
        for (uint32_t row = 0; row < layer->stencil.row_count; row++) {
            const struct face *face = &scenario->faces[layer->faces[row]];
            if (face->tile != part && face->piece != part)
                bitset_add(rows, row);
        }
        limits->supports[limits->support_count++] =
            (struct support){&scenario->parts[part].on, rows};
    }
    return true;
}

static bool ban_rows(struct board *board, struct layer *layer, struct ban *ban)
{
    struct limits *limits = layer->limits;
    ban->rows = BOARD_NEW(board, uint64_t, layer->words);
    if (board->arena.failed)
        return false;
    for (uint32_t row = 0; row < layer->stencil.row_count; row++)
        if (!bitset_has(ban->faces, layer->faces[row]))
            bitset_add(ban->rows, row);
    limits->has_scarce |= ban->is_scarce;
    if (!holds_everywhere(ban)) {
        limits->local_bans[limits->local_count++] = *ban;
        return true;
    }
    rows_narrow(limits->base[0], ban->rows, layer->words);
    if (!ban->is_scarce)
        rows_narrow(limits->base[ALLOW_SCARCE], ban->rows, layer->words);
    return true;
}

bool limits_as_rows(struct board *board, struct layer *layer)
{
    struct limits *limits = layer->limits;
    for (size_t i = 0; i < COUNT_OF(limits->base); i++)
        limits->base[i] = arena_copy(&board->arena, layer->all, layer->words, sizeof *layer->all);
    for (struct ban *ban = limits->bans; ban < limits->bans + limits->ban_count; ban++)
        if (!ban_rows(board, layer, ban))
            return false;
    return gather_supports(board, layer) && !board->arena.failed;
}

void limits_make_scarce(struct board *board, struct layer *layer, const uint64_t *faces)
{
    static const struct area EVERYWHERE = {0};
    struct ban *ban = &layer->limits->bans[layer->limits->ban_count++];
    *ban = (struct ban){.area = &EVERYWHERE, .inside = true, .is_scarce = true, .faces = faces};
    ban_rows(board, layer, ban);
}

bool limits_hold_back(const struct layer *layer, uint32_t part)
{
    return layer->limits->held_back && layer->limits->held_back[part];
}

bool limits_have_scarce(const struct layer *layer)
{
    return layer->limits->has_scarce;
}

static bool is_banned(const struct limits *limits, bool as_scarce, uint32_t cell, uint32_t face)
{
    for (const struct ban *ban = limits->bans; ban < limits->bans + limits->ban_count; ban++)
        if (ban->is_scarce == as_scarce && bitset_has(ban->faces, face) &&
            area_has(ban->area, cell) == ban->inside)
            return true;
    return false;
}

bool limits_scarce_at(const struct layer *layer, uint32_t cell, uint32_t face)
{
    return is_banned(layer->limits, true, cell, face);
}

bool limits_supported(const struct board *board, uint32_t cell, uint32_t face)
{
    const struct face *own = &board->scenario->faces[face];
    const uint32_t parts[] = {own->tile, own->piece};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const struct selector *on = &board->scenario->parts[parts[i]].on;
        if (on->parts && !marks_match(board_marks(board, on, cell, own->layer)))
            return false;
    }
    return true;
}

static bool pins_hold(const struct board *board, const struct limits *limits, uint32_t cell,
                      uint32_t face)
{
    for (uint32_t link = limits->first_pin[cell]; link; link = limits->pins[link].next)
        if (!pin_holds(limits->pins[link].pin, &board->scenario->faces[face]))
            return false;
    return true;
}

bool limits_allow(const struct board *board, const struct layer *layer, uint32_t cell,
                  uint32_t face)
{
    const struct limits *limits = layer->limits;
    return !is_banned(limits, false, cell, face) &&
           (!limits->pin_count || pins_hold(board, limits, cell, face));
}

/* A cell that has nothing else left takes scarce rows, and then rows that lack their `on`. */
bool limits_rows(const struct board *board, const struct layer *layer, uint32_t cell,
                 uint32_t leeway, uint64_t *rows)
{
    const struct limits *limits = layer->limits;
    const uint32_t words = layer->words;
    const uint64_t *domain = leeway & IGNORE_DOMAINS ? NULL : domains_get(layer, cell);
    rows_copy(rows, domain ? domain : limits->base[leeway & ALLOW_SCARCE], words);
    if (domain)
        return true;
    for (const struct ban *ban = limits->local_bans; ban < limits->local_bans + limits->local_count;
         ban++)
        if (area_has(ban->area, cell) == ban->inside &&
            !(ban->is_scarce && (leeway & ALLOW_SCARCE)))
            rows_narrow(rows, ban->rows, words);
    for (uint32_t i = 0; !(leeway & IGNORE_ON) && i < limits->support_count; i++) {
        const struct support *support = &limits->supports[i];
        if (!marks_match(board_marks(board, support->on, cell, layer->number)))
            rows_narrow(rows, support->rows, words);
    }
    if (limits->pin_count && limits->first_pin[cell])
        FOR_EACH_ROW (row, rows, words)
            if (!pins_hold(board, limits, cell, layer->faces[row]))
                bitset_remove(rows, row);
    if (bitset_meets(rows, rows, words))
        return true;
    const uint32_t most = leeway | ALLOW_SCARCE | IGNORE_ON;
    return leeway != most &&
           limits_rows(board, layer, cell, leeway & ALLOW_SCARCE ? most : leeway | ALLOW_SCARCE,
                       rows);
}

const uint64_t *limits_base_rows(const struct layer *layer, uint32_t leeway)
{
    return layer->limits->base[leeway & ALLOW_SCARCE];
}

bool limits_are_uniform(const struct layer *layer, uint32_t leeway)
{
    const struct limits *limits = layer->limits;
    const uint64_t *base = limits_base_rows(layer, leeway);
    return !limits->local_count && !limits->pin_count && !limits->support_count &&
           bitset_meets(base, base, layer->words);
}
