#include "generate/board/masks.h"

#include <string.h>

#include "generate/board/domains.h"
#include "generate/board/roles.h"

/* Narrows the rows inside an area, or outside it. Sets here are of all the layer's rows. */
struct mask {
    const struct area *area;
    bool inside;
    bool is_scarce; /* only the fill heeds it */
    uint64_t *rows; /* those that it leaves */
};

struct pin_link {
    const struct pin *pin;
    uint32_t next;
    bool is_for_fill;
};

struct support {
    const struct selector *on;
    uint64_t *rows; /* those that are left where `on` does not hold */
};

struct masks {
    uint32_t words;
    uint64_t *everywhere;
    uint64_t *base[2]; /* for the fill: without and with scarce rows */
    struct mask *locals;
    struct support *supports;
    uint32_t *first_pin; /* for each cell, a link or 0; NULL without pins */
    struct pin_link *pins;
    const uint64_t *const *given; /* by masks_give() */
    uint32_t local_count, support_count, pin_count;
    bool has_scarce, has_fill_pins;
    bool pins_wait; /* until masks_heed_pins() */
};

static uint64_t *new_full_set(struct board *board, const struct layer *layer)
{
    uint64_t *rows = BOARD_NEW(board, uint64_t, layer->masks->words);
    for (uint32_t row = 0; rows && row < layer->row_count; row++)
        bitset_add(rows, row);
    return rows;
}

/* A cell must match on this layer if no other has a chosen part. Else the search sees to it. */
static bool excludes(const struct board *board, const struct constraint *constraint,
                     bool must_match_here, uint32_t number)
{
    const struct face *face = &board->scenario->faces[number];
    if (constraint->primitive == MASK_MATCH) {
        const uint32_t marks = selector_marks(&constraint->selector, face);
        return must_match_here ? !marks_match(marks) : (marks & SELECTOR_BARRED) != 0;
    }
    if (constraint->primitive == MASK_CONFINE)
        return selector_covers(&constraint->selector, face);
    return (board->roles[number] & (ROLE_SCARCE | ROLE_HELD_BACK)) == ROLE_SCARCE &&
           placement_has(board, &constraint->group.of, number);
}

/* One that holds in every cell is folded into `everywhere` and `base`. */
static bool add_mask(struct board *board, const struct layer *layer,
                     const struct constraint *constraint)
{
    struct masks *masks = layer->masks;
    const struct mask mask = {&constraint->in, constraint->primitive != MASK_CONFINE,
                              constraint->primitive != MASK_CONFINE &&
                                  constraint->primitive != MASK_MATCH,
                              new_full_set(board, layer)};
    const bool must_match_here = constraint->primitive == MASK_MATCH &&
                                 selector_layers(board->scenario, &constraint->selector,
                                                 SELECTOR_CHOSEN) == 1U << layer->number;
    bool any = false;
    for (uint32_t row = 0; mask.rows && row < layer->row_count; row++)
        if (excludes(board, constraint, must_match_here, layer->faces[row])) {
            bitset_remove(mask.rows, row);
            any = true;
        }
    masks->has_scarce |= any && mask.is_scarce;
    if (any && (!mask.inside || mask.area->cells)) {
        masks->locals[masks->local_count++] = mask;
    } else if (any) {
        rows_narrow(masks->base[0], mask.rows, layer->words);
        if (!mask.is_scarce)
            rows_narrow(masks->everywhere, mask.rows, masks->words);
    }
    return mask.rows != NULL;
}

static bool fill_can_meet(const struct board *board, const struct layer *layer,
                          const struct pin *pin)
{
    if (pin->is_edge && layer->number > 0)
        return false;
    const uint32_t shunned = attempt_holds_back(board) ? ROLE_SCARCE | ROLE_WAY : 0;
    for (uint32_t row = 0; row < layer->stencil.row_count; row++)
        if (!(board->roles[layer->faces[row]] & shunned) &&
            pin_holds(pin, &board->scenario->faces[layer->faces[row]]))
            return true;
    return false;
}

static void link_pins(struct board *board, const struct layer *layer, const struct pin_mask *mask)
{
    struct masks *masks = layer->masks;
    const bool is_small = board->sampling->attempt == 0 && mask->pin_count <= SMALL_SKETCH;
    for (uint32_t i = 0; i < mask->pin_count; i++) {
        const struct pin *pin = &mask->pins[i];
        if (pin->layer != layer->number || !board_spend(board, layer->row_count / 64))
            continue;
        const bool is_plain = fill_can_meet(board, layer, pin), is_for_fill = is_plain && !is_small;
        masks->pins_wait = is_plain && is_small && (masks->pins_wait || masks->pin_count == 0);
        masks->pins[++masks->pin_count] =
            (struct pin_link){pin, masks->first_pin[pin->cell], is_for_fill};
        masks->first_pin[pin->cell] = masks->pin_count;
        masks->has_fill_pins |= is_for_fill;
    }
}

static bool gather_pins(struct board *board, const struct layer *layer)
{
    struct masks *masks = layer->masks;
    size_t total = 0;
    EACH_CONSTRAINT (each, board->scenario)
        total += each->primitive == MASK_PINS ? each->pins.pin_count : 0;
    if (total == 0)
        return true;
    masks->pins = BOARD_NEW(board, struct pin_link, total + 1);
    masks->first_pin = BOARD_NEW(board, uint32_t, board->cells);
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == MASK_PINS && !board->arena.failed)
            link_pins(board, layer, &each->pins);
    return !board->arena.failed;
}

/* Parts with the same `on` share a support. */
static bool add_support(struct board *board, const struct layer *layer, uint32_t part, uint32_t row)
{
    const struct selector *on = &board->scenario->parts[part].on;
    struct masks *masks = layer->masks;
    struct support *support = masks->supports, *end = support + masks->support_count;
    if (!on->parts)
        return true;
    while (support < end && strcmp(support->on->text, on->text) != 0)
        support++;
    if (support == end)
        masks->supports[masks->support_count++] = (struct support){on, new_full_set(board, layer)};
    if (support->rows)
        bitset_remove(support->rows, row);
    return support->rows != NULL;
}

bool masks_gather(struct board *board, struct layer *layer)
{
    const struct scenario *scenario = board->scenario;
    struct masks *masks = layer->masks = BOARD_NEW(board, struct masks, 1);
    if (!masks)
        return false;
    masks->words = (uint32_t)bitset_words(layer->row_count + 1);
    masks->everywhere = new_full_set(board, layer);
    masks->locals = BOARD_NEW(board, struct mask, count_constraints(scenario));
    masks->supports = BOARD_NEW(board, struct support, scenario->part_count);
    for (size_t i = 0; i < COUNT_OF(masks->base); i++)
        masks->base[i] = arena_copy(&board->arena, layer->all, layer->words, sizeof *layer->all);
    if (board->arena.failed || !gather_pins(board, layer))
        return false;
    if (layer->number == 0 && layer->faces[0] == BLANK)
        bitset_remove(masks->everywhere, 0);
    EACH_CONSTRAINT (each, scenario)
        if ((each->primitive == MASK_MATCH || each->primitive == MASK_CONFINE ||
             makes_scarce(board, each)) &&
            board_goes_on(board) && !add_mask(board, layer, each))
            return false;
    for (size_t i = 0; i < COUNT_OF(masks->base); i++)
        rows_narrow(masks->base[i], masks->everywhere, layer->words);
    for (uint32_t row = 0; row < layer->row_count; row++) {
        const struct face *face = &scenario->faces[layer->faces[row]];
        if (!add_support(board, layer, face->tile, row) ||
            !add_support(board, layer, face->piece, row))
            return false;
    }
    return true;
}

static bool applies(const struct mask *mask, uint32_t cell)
{
    return area_has(mask->area, cell) == mask->inside;
}

static bool pins_hold(const struct board *board, const struct masks *masks, uint32_t cell,
                      uint32_t face, bool for_fill)
{
    for (uint32_t at = masks->pins_wait ? 0 : masks->first_pin[cell]; at; at = masks->pins[at].next)
        if ((masks->pins[at].is_for_fill || !for_fill) &&
            !pin_holds(masks->pins[at].pin, &board->scenario->faces[face]))
            return false;
    return true;
}

bool masks_heed_pins(const struct layer *layer)
{
    const bool were_waiting = layer->masks->pins_wait;
    layer->masks->pins_wait = false;
    return were_waiting;
}

bool masks_vary(const struct layer *layer, bool with_on)
{
    const struct masks *masks = layer->masks;
    return masks->local_count || masks->pin_count || (with_on && masks->support_count);
}

bool masks_allow(const struct board *board, const struct layer *layer, uint32_t cell, uint32_t face)
{
    const struct masks *masks = layer->masks;
    const uint32_t row = layer->rows[face];
    if (row == NO_ROW || !bitset_has(masks->everywhere, row))
        return false;
    for (const struct mask *mask = masks->locals; mask < masks->locals + masks->local_count; mask++)
        if (!mask->is_scarce && !bitset_has(mask->rows, row) && applies(mask, cell))
            return false;
    return !masks->pin_count || pins_hold(board, masks, cell, face, false);
}

const struct selector *masks_unmet_on(const struct board *board, uint32_t cell, uint32_t face)
{
    const struct face *own = &board->scenario->faces[face];
    const uint32_t parts[] = {own->tile, own->piece};
    for (size_t i = 0; own->layer > 0 && i < COUNT_OF(parts); i++) {
        const struct selector *on = &board->scenario->parts[parts[i]].on;
        if (on->parts && !marks_match(board_marks(board, on, cell, own->layer)))
            return on;
    }
    return NULL;
}

/* A further flag of `leeway`: the pins that the fill is to ignore count too. */
enum { ALL_PINS = 8 };

static void narrow(const struct board *board, const struct layer *layer, uint32_t cell,
                   uint32_t leeway, uint64_t *rows, uint32_t words)
{
    const struct masks *masks = layer->masks;
    for (const struct mask *mask = masks->locals; mask < masks->locals + masks->local_count; mask++)
        if (!(mask->is_scarce && (leeway & ALLOW_SCARCE)) && applies(mask, cell))
            rows_narrow(rows, mask->rows, words);
    for (uint32_t i = 0; !(leeway & IGNORE_ON) && i < masks->support_count; i++)
        if (!marks_match(board_marks(board, masks->supports[i].on, cell, layer->number)))
            rows_narrow(rows, masks->supports[i].rows, words);
    if (masks->pin_count && masks->first_pin[cell])
        FOR_EACH_ROW (row, rows, words)
            if (!pins_hold(board, masks, cell, layer->faces[row], !(leeway & ALL_PINS)))
                bitset_remove(rows, row);
}

void masks_narrow_but_on(const struct board *board, const struct layer *layer, uint32_t cell,
                         uint64_t *rows, uint32_t words)
{
    rows_narrow(rows, layer->masks->everywhere, words);
    narrow(board, layer, cell, ALLOW_SCARCE | IGNORE_ON | ALL_PINS, rows, words);
}

void masks_narrow(const struct board *board, const struct layer *layer, uint32_t cell,
                  uint64_t *rows, uint32_t words)
{
    rows_narrow(rows, layer->masks->everywhere, words);
    narrow(board, layer, cell, ALLOW_SCARCE | ALL_PINS, rows, words);
}

void masks_give(const struct layer *layer, const uint64_t *const *rows)
{
    layer->masks->given = rows;
}

/* A cell that has nothing else left takes scarce rows, and then rows that lack their `on`. */
bool masks_for_fill(const struct board *board, const struct layer *layer, uint32_t cell,
                    uint32_t leeway, uint64_t *rows)
{
    const uint64_t *domain = leeway & IGNORE_DOMAINS ? NULL : domains_get(layer, cell);
    rows_copy(rows, domain ? domain : masks_base_rows(layer, leeway), layer->words);
    if (domain)
        return true;
    narrow(board, layer, cell, leeway, rows, layer->words);
    if (layer->masks->given && layer->masks->given[cell])
        rows_narrow(rows, layer->masks->given[cell], layer->words);
    if (bitset_meets(rows, rows, layer->words))
        return true;
    const uint32_t most = leeway | ALLOW_SCARCE | IGNORE_ON;
    return leeway != most &&
           masks_for_fill(board, layer, cell, leeway & ALLOW_SCARCE ? most : leeway | ALLOW_SCARCE,
                          rows);
}

const uint64_t *masks_base_rows(const struct layer *layer, uint32_t leeway)
{
    return layer->masks->base[leeway & ALLOW_SCARCE];
}

bool masks_are_uniform(const struct layer *layer, uint32_t leeway)
{
    const struct masks *masks = layer->masks;
    const uint64_t *base = masks_base_rows(layer, leeway);
    return !masks->local_count && !masks->has_fill_pins && !masks->support_count && !masks->given &&
           bitset_meets(base, base, layer->words);
}

bool masks_have_scarce(const struct layer *layer)
{
    return layer->masks->has_scarce;
}

bool masks_allow_all_blank(const struct layer *layer)
{
    const struct masks *masks = layer->masks;
    bool allows = layer->number > 0 && !masks->has_fill_pins && bitset_has(masks->everywhere, 0);
    for (uint32_t i = 0; i < masks->local_count; i++)
        allows &= bitset_has(masks->locals[i].rows, 0);
    return allows;
}
