#include "render/style.h"

#include "base/random.h"
#include "io/text.h"

enum { PUZZLE_WORDS = 3, VARIANT_SHADE = 7, VARIANTS = 5 };

/* For words and parts that nothing is known about. Neighbours in this list differ most. */
static const uint32_t spare_colors[] = {0xE8D9B5, 0x5B8FD0, 0xE07A5F, 0x6DB584, 0xF0C14F, 0x9B7FC9,
                                        0x4FB8BC, 0xE08DB2, 0xA9C45A, 0xEE9A4A, 0x66739E, 0xB5566B,
                                        0x9ED0E8, 0x9A7653, 0x3F8F75, 0xC9B3E6};

/* How likely a word is to be what others run across. */
static const int32_t background_ranks[ROLES] = {
    [ROLE_NOTHING] = 200, [ROLE_SKY] = 90,   [ROLE_LAND] = 52,   [ROLE_FLOOR] = 50,
    [ROLE_ROCK] = 48,     [ROLE_WATER] = 45, [ROLE_GROVE] = 44,  [ROLE_UNKNOWN] = 40,
    [ROLE_PAINT] = 40,    [ROLE_WALL] = 30,  [ROLE_STREAM] = 12, [ROLE_HALL] = 10,
    [ROLE_ROAD] = 10};
enum { BORDER_RANK = 25, INSET_RANK = -100 };

static struct pixel spare_color(uint32_t number)
{
    const struct pixel color = pixel_rgb(spare_colors[number % COUNT_OF(spare_colors)]);
    if (number < COUNT_OF(spare_colors))
        return color;
    return pixel_toward(color, (uint32_t)random_hash(number, 0), 40);
}

static struct surface surface_of(const struct motif *motif, const char *name)
{
    if (!motif)
        return (struct surface){.role = ROLE_UNKNOWN};
    const struct motif *paint = motif_of_paint(name);
    return (struct surface){pixel_rgb(paint ? paint->rgb : motif->rgb), motif->role, motif->texture,
                            motif->icon};
}

static const struct face *first_face(const struct scenario *scenario, uint32_t part)
{
    const uint32_t orientation = scenario->parts[part].first_orientation;
    return &scenario->faces[scenario->orientations[orientation].first_face];
}

uint32_t face_only_word(const struct scenario *scenario, const struct face *face)
{
    uint32_t only = NO_WORD;
    for (enum side side = NORTH; side < scenario->map.lattice->turn_count; side++) {
        const uint32_t label = face->edges[side];
        if (label == LABEL_ANY)
            continue;
        if (scenario->labels[label].word_count > 1 || (only != NO_WORD && only != label))
            return NO_WORD;
        only = label;
    }
    return only;
}

static int32_t background_rank(const struct style *style, uint32_t word)
{
    const struct word_style *look = &style->words[word];
    int32_t rank = background_ranks[look->surface.role] + (look->is_inset ? INSET_RANK : 0);
    if (word == LABEL_EMPTY)
        return background_ranks[ROLE_NOTHING];
    return rank + (style->scenario->map.border[NORTH] == word ? BORDER_RANK : 0);
}

static bool lies_behind(const struct style *style, uint32_t a, uint32_t b)
{
    const int32_t rank_a = background_rank(style, a), rank_b = background_rank(style, b);
    if (rank_a != rank_b)
        return rank_a > rank_b;
    /* Tile sets start with their plainest tile. BLANK, for no home, wraps round to the last. */
    const uint32_t home_a = style->words[a].home - 1, home_b = style->words[b].home - 1;
    return home_a != home_b ? home_a < home_b : a > b;
}

uint32_t style_background(const struct style *style, const struct face *face)
{
    const struct scenario *scenario = style->scenario;
    uint32_t best = NO_WORD;
    for (enum side side = NORTH; side < scenario->map.lattice->turn_count; side++) {
        const struct label *label = &style->scenario->labels[face->edges[side]];
        for (uint32_t w = 0; face->edges[side] != LABEL_ANY && w < label->word_count; w++)
            if (best == NO_WORD || lies_behind(style, label->words[w], best))
                best = label->words[w];
    }
    return best;
}

static void survey_label(struct style *style, const struct label *label)
{
    const uint32_t *words = label->words, last = label->word_count - 1;
    for (uint32_t w = 0; w <= last; w++) {
        struct word_style *word = &style->words[words[w]];
        word->is_used = true;
        word->is_terrain |= last > 0 && (w == 0 || w == last);
        word->is_inset |= words[w] != words[0] && words[w] != words[last];
    }
}

static int32_t home_rank(const struct scenario *scenario, uint32_t part, uint32_t word)
{
    if (part == BLANK)
        return -1;
    return 2 * text_same(scenario->parts[part].name, scenario->labels[word].name) +
           scenario->parts[part].alone;
}

static void survey_tile(struct style *style, uint32_t part)
{
    const struct scenario *scenario = style->scenario;
    const struct face *face = first_face(scenario, part);
    for (enum side side = NORTH; side < scenario->map.lattice->turn_count; side++)
        if (face->edges[side] != LABEL_ANY)
            survey_label(style, &scenario->labels[face->edges[side]]);
    const uint32_t word = face_only_word(scenario, face);
    const struct motif *motif = style->parts[part].motif;
    if (word != NO_WORD && !(motif && motif->role >= ROLE_BUILDING) &&
        home_rank(scenario, part, word) > home_rank(scenario, style->words[word].home, word))
        style->words[word].home = part;
}

static void style_word(struct style *style, uint32_t word, uint32_t *spares)
{
    const struct label *label = &style->scenario->labels[word];
    struct word_style *look = &style->words[word];
    const struct part *home = &style->scenario->parts[look->home];
    const struct motif *motif = motif_of_name(label->name);
    if (!motif)
        motif = style->parts[look->home].motif;
    look->surface = surface_of(motif, label->name);
    if (label->has_color)
        look->surface.color = label->color;
    else if (look->home != BLANK && home->has_color)
        look->surface.color = home->color;
    else if (!motif)
        look->surface.color = spare_color((*spares)++);
}

static void style_words(struct style *style, uint32_t *spares)
{
    uint32_t abstract = 0, natural = 0;
    for (uint32_t word = LABEL_EMPTY; word < style->scenario->label_count; word++) {
        const struct word_style *look = &style->words[word];
        if (!look->is_used)
            continue;
        style_word(style, word, spares);
        const enum role role = look->surface.role;
        abstract += role == ROLE_UNKNOWN || role == ROLE_PAINT;
        natural += (role != ROLE_UNKNOWN && role != ROLE_PAINT) || look->is_terrain;
    }
    style->is_puzzle = abstract >= PUZZLE_WORDS && abstract > 2 * natural;
}

static void find_backdrops(struct style *style, const struct face *face)
{
    const struct scenario *scenario = style->scenario;
    const uint32_t background = style_background(style, face);
    for (enum side side = NORTH; side < scenario->map.lattice->turn_count; side++) {
        struct word_style *word = &style->words[face->edges[side]];
        if (face->edges[side] != background && word->backdrop == NO_WORD)
            word->backdrop = background;
    }
}

/* A plain tile looks like the word on its edges, unless it is called something else. */
static bool looks_like_word(const struct style *style, uint32_t part, uint32_t word)
{
    const struct part *tile = &style->scenario->parts[part];
    const struct motif *motif = style->parts[part].motif;
    if (word == NO_WORD || tile->is_piece || (tile->layer > 0 && word == LABEL_EMPTY))
        return false;
    if (style->words[word].home == part)
        return tile->layer == 0 || style->words[word].is_terrain;
    return tile->layer == 0 &&
           (!motif || motif == motif_of_name(style->scenario->labels[word].name));
}

static void style_part(struct style *style, uint32_t part, uint32_t *spares, uint32_t *motif_uses)
{
    const struct part *given = &style->scenario->parts[part];
    const struct face *face = first_face(style->scenario, part);
    const uint32_t word = face_only_word(style->scenario, face);
    struct part_style *look = &style->parts[part];
    if (looks_like_word(style, part, word)) {
        look->surface = style->words[word].surface;
    } else if (look->motif) {
        /* Two kinds of floor, or of key, must be told apart. */
        const uint32_t uses =
            motif_of_paint(given->name) ? 0 : motif_uses[motif_number(look->motif)]++;
        const int32_t step = (int32_t)(uses % VARIANTS + 1) / 2 * (uses % 2 ? -1 : 1);
        look->surface = surface_of(look->motif, given->name);
        if (look->surface.role >= ROLE_BUILDING && uses > 0)
            look->surface.color = spare_color(uses);
        else
            look->surface.color = pixel_shade(look->surface.color, step * VARIANT_SHADE);
    } else {
        look->surface = surface_of(NULL, given->name);
        const bool shows = given->is_piece
                               ? face->tile == BLANK
                               : word != NO_WORD || style_background(style, face) == NO_WORD;
        *spares += *spares == 0 && (given->layer > 0 || given->is_piece);
        look->surface.color = spare_color(shows ? (*spares)++ : *spares);
    }
    if (given->has_color)
        look->surface.color = given->color;
}

/* The heaviest plain tile of the lowest layer that one can stand on. */
static void choose_ground(struct style *style)
{
    const struct scenario *scenario = style->scenario;
    uint64_t heaviest = 0;
    style->ground = surface_of(motif_of_name("empty"), "");
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        const struct part *tile = &scenario->parts[part];
        const enum role role = style->parts[part].surface.role;
        const bool is_ground = role == ROLE_FLOOR || role == ROLE_LAND || role == ROLE_SKY;
        if (!tile->is_piece && tile->layer == 0 && is_ground && tile->weight >= heaviest) {
            heaviest = tile->weight + 1;
            style->ground = style->parts[part].surface;
        }
    }
}

static bool is_floor(const struct motif *motif)
{
    return motif && motif->role == ROLE_FLOOR;
}

static bool has_floor(const struct style *style)
{
    const struct scenario *scenario = style->scenario;
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        const uint32_t word = face_only_word(scenario, first_face(scenario, part));
        if (is_floor(style->parts[part].motif) ||
            (word != NO_WORD && is_floor(motif_of_name(scenario->labels[word].name))))
            return true;
    }
    return false;
}

bool style_init(struct style *style, const struct scenario *scenario, struct arena *arena)
{
    *style = (struct style){.scenario = scenario,
                            .words = ARENA_NEW(arena, struct word_style, scenario->label_count),
                            .parts = ARENA_NEW(arena, struct part_style, scenario->part_count)};
    if (!style->words || !style->parts)
        return false;
    uint32_t spares = 0, motif_uses[MAX_MOTIFS] = {0};
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        style->parts[part].motif =
            motif_of_part(&scenario->parts[part], first_face(scenario, part)->glyph);
        if (!scenario->parts[part].is_piece)
            survey_tile(style, part);
    }
    /* The first spare colour is pale, and would hardly show on a floor. */
    spares += has_floor(style);
    style_words(style, &spares);
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        if (!scenario->parts[part].is_piece)
            find_backdrops(style, first_face(scenario, part));
        style_part(style, part, &spares, motif_uses);
    }
    choose_ground(style);
    return true;
}
