/*
 * The scenario of a dual. A part is a family of patterns that show the same parts in their middle
 * cell, so that selectors carry over. Counts speak of that cell.
 */
#include <stdlib.h>
#include <string.h>

#include "generate/dual/dual.h"
#include "generate/odds/logarithm.h"

enum { COUNT_BITS = 12 }; /* a pattern that occurs once weighs so many doublings */

struct encoder {
    struct dual *dual;
    struct board *primal;
    const struct scenario *source;
    const struct window_table *table;
    struct part *parts;
    struct orientation *orientations;
    struct face *faces;
    uint32_t middle;                                  /* of a window's cells */
    uint32_t neighbours[MAX_SIDES][MAX_WINDOW_CELLS]; /* by table_neighbour() */
};

static const uint32_t *looks_at(const struct window_table *table, uint32_t pattern, uint32_t cell)
{
    return tuple_at(&table->stacks, tuple_at(&table->patterns, pattern)[cell]);
}

/* The map */

/* The windows along one axis. Round a seam, each has the number of its middle cell. */
static void find_span(int32_t *start, int32_t *length, int32_t size, int32_t window, bool wraps)
{
    *start = wraps ? -(window - 1) / 2 : *start;
    *length = wraps ? size : MAX(*length - window + 1, 0);
}

static bool keeps_symmetry(const struct dual *dual)
{
    const struct map *map = &dual->scenario.map;
    uint32_t cells[MAX_WINDOW_CELLS], images[MAX_WINDOW_CELLS];
    const struct map window = {
        .width = dual->table->width, .height = dual->table->height, .symmetry = map->symmetry};
    if (map->symmetry == SYMMETRY_ROTATE_90 &&
        (window.width != window.height || map->width != map->height))
        return false;
    for (uint32_t cell = 0; cell < map_cells(map) && board_polls(dual->primal, cell); cell++)
        EACH_MOTION (motion, map)
            if (dual_window(dual, cell, cells) &&
                (!dual_window(dual, map_image(map, cell, motion), images) ||
                 map_image(dual->primal->map, *cells, motion) !=
                     images[map_image(&window, 0, motion)]))
                return false;
    return true;
}

/* The rows of any storey, and the storeys, that an area reaches. */
static struct box storey_box(const struct map *map, struct box box, int32_t *z, int32_t *depth)
{
    const int32_t rows = map_rows(map);
    *z = box.y / rows;
    *depth = (box.y + box.height - 1) / rows - *z + 1;
    return *depth > 1 ? (struct box){box.x, 0, box.width, rows}
                      : (struct box){box.x, box.y % rows, box.width, box.height};
}

/*
 * On hexagons, windows that the stagger pushes off the map are holes. In an endless world a window
 * lies where its middle cell does, so that its noise runs across the seams.
 */
static bool shape_map(struct dual *dual)
{
    const struct map *primal = dual->primal->map;
    struct map *map = &dual->scenario.map;
    int32_t z, depth;
    struct box box = storey_box(primal, dual->constraint->in.box, &z, &depth);
    uint32_t cells[MAX_WINDOW_CELLS], windows = 0;
    find_span(&box.x, &box.width, primal->width, dual->table->width, primal->wrap_x);
    find_span(&box.y, &box.height, map_rows(primal), dual->table->height, primal->wrap_y);
    find_span(&z, &depth, map_depth(primal), dual->table->depth, false);
    dual->origin = (struct point){box.x, box.y, z};
    const bool is_pushed =
        (primal->grid == GRID_HEX && box.y % 2) || (primal->grid == GRID_HEX_FLAT && box.x % 2);
    *map = (struct map){primal->lattice,
                        box.width,
                        box.height * depth,
                        primal->wrap_x,
                        primal->wrap_y,
                        .weights_are_shares = true,
                        .symmetry = primal->symmetry,
                        .grid = primal->grid,
                        .staggers_even = primal->staggers_even != is_pushed,
                        .storey_height = map_is_3d(primal) ? box.height : 0,
                        .is_open = primal->is_open,
                        .left = primal->left + box.x + (dual->table->width - 1) / 2,
                        .top = primal->top + box.y + (dual->table->height - 1) / 2};
    const bool is_whole = !primal->holes && !dual->constraint->in.cells && !map_is_of_hexagons(map);
    uint64_t *holes =
        BOARD_NEW(dual->primal, uint64_t, is_whole ? 0 : bitset_words(map_cells(map)));
    for (uint32_t cell = 0;
         holes && !is_whole && cell < map_cells(map) && board_polls(dual->primal, cell); cell++)
        if (dual_window(dual, cell, cells))
            windows++;
        else
            bitset_add(holes, cell);
    if (is_whole ? map_cells(map) == 0 : windows == 0)
        map->width = 0;
    map->holes = !is_whole && windows < map_cells(map) ? holes : NULL;
    if (map->symmetry && (map_is_3d(primal) || !keeps_symmetry(dual)))
        map->symmetry = SYMMETRY_NONE;
    return board_goes_on(dual->primal);
}

/* The patterns */

static bool stack_can_stand(const struct encoder *encoder, const uint32_t *looks)
{
    const struct scenario *source = encoder->source;
    for (uint32_t left = encoder->table->layers; left; left &= left - 1) {
        const uint32_t layer = word_lowest(left), below = (1U << layer) - 1;
        const struct selector *on = &source->parts[source->orientations[looks[layer]].part].on;
        uint32_t marks = 0;
        for (uint32_t under = 0; on->parts && under < layer; under++)
            marks |= on->parts[source->orientations[looks[under]].part];
        if (face_alone(encoder->primal, layer, looks[layer]) == NO_FACE ||
            (on->parts && (encoder->table->layers & below) == below && !marks_match(marks)))
            return false;
    }
    return true;
}

static bool stacks_fit(const struct encoder *encoder, const uint32_t *near, enum side side,
                       const uint32_t *far)
{
    const struct orientation *looks = encoder->source->orientations;
    for (uint32_t left = encoder->table->layers; left; left &= left - 1)
        if (!faces_fit(encoder->source, looks[near[word_lowest(left)]].first_face, side,
                       looks[far[word_lowest(left)]].first_face))
            return false;
    return true;
}

/* For a scenario without pieces, in which edges and `on` go by the looks alone. */
static bool pattern_can_stand(const struct encoder *encoder, uint32_t pattern)
{
    const struct window_table *table = encoder->table;
    const struct map *map = &encoder->source->map;
    for (uint32_t i = 0; i < table->patterns.length; i++) {
        const uint32_t *looks = looks_at(table, pattern, i);
        if (!stack_can_stand(encoder, looks))
            return false;
        EACH_SIDE (side, map) {
            const uint32_t next = encoder->neighbours[side][i];
            if (next < i && !stacks_fit(encoder, looks, side, looks_at(table, pattern, next)))
                return false;
        }
    }
    return true;
}

/* Gives each pattern the number of its part, in `faces`, and then that of its face. */
static bool number_patterns(struct encoder *encoder)
{
    struct dual *dual = encoder->dual;
    const struct window_table *table = encoder->table;
    const bool has_pieces = first_piece(encoder->source) != BLANK;
    struct tuples families = {.length = table->stacks.length + 1};
    uint32_t key[MAX_LAYERS + 1];
    for (uint32_t pattern = 0; pattern < table->patterns.count; pattern++) {
        if (!has_pieces && !pattern_can_stand(encoder, pattern))
            continue;
        *key = table->facts[pattern].family;
        for (uint32_t layer = 0; layer < table->stacks.length; layer++)
            key[layer + 1] =
                encoder->source->orientations[looks_at(table, pattern, encoder->middle)[layer]]
                    .part;
        dual->faces[pattern] = 1 + tuples_enter(&encoder->primal->arena, &families, key);
        encoder->parts[dual->faces[pattern]].orientation_count++;
    }
    uint32_t count = 1;
    for (struct part *part = encoder->parts + 1; part <= encoder->parts + families.count; part++) {
        const uint32_t size = part->orientation_count;
        *part = (struct part){"", .alone = true, .first_orientation = count};
        count += size;
    }
    for (uint32_t pattern = 0; pattern < table->patterns.count; pattern++) {
        const uint32_t number = dual->faces[pattern];
        struct part *part = &encoder->parts[number];
        if (number == BLANK)
            continue;
        const uint32_t face = dual->faces[pattern] =
            part->first_orientation + part->orientation_count++;
        dual->patterns[face] = pattern;
        encoder->orientations[face] = (struct orientation){number,     .width = 1, .height = 1,
                                                           .depth = 1, face,       .face_count = 1};
        encoder->faces[face] = (struct face){face, .tile = number, .look = face};
    }
    dual->scenario.part_count = families.count + 1;
    dual->scenario.orientation_count = dual->scenario.face_count = count;
    return !encoder->primal->arena.failed;
}

/* The weight of a look's part, as a logarithm; far below all others for a weight of 0. */
static int32_t look_factor(const struct encoder *encoder, uint32_t look)
{
    const struct orientation *shape = &encoder->source->orientations[look];
    return log_of_factor(encoder->primal->weights[shape->first_face] *
                         MAX(encoder->source->parts[shape->part].orientation_count, 1));
}

/* Each part of a pattern multiplies its count once, measured by the commonest of the ground. */
static void weigh_patterns(struct encoder *encoder)
{
    const struct window_table *table = encoder->table;
    const struct scenario *source = encoder->source;
    uint64_t *counts = BOARD_NEW(encoder->primal, uint64_t, source->orientation_count);
    uint32_t *seen = BOARD_NEW(encoder->primal, uint32_t, source->part_count), commonest = BLANK;
    for (uint32_t pattern = 0; counts && pattern < table->patterns.count; pattern++) {
        const uint32_t look = *looks_at(table, pattern, encoder->middle);
        counts[look] += encoder->primal->weights[source->orientations[look].first_face]
                            ? table->facts[pattern].count
                            : 0;
        commonest = counts[look] > counts[commonest] ? look : commonest;
    }
    for (uint32_t face = 1; seen && face < encoder->dual->scenario.face_count; face++) {
        const uint32_t pattern = encoder->dual->patterns[face];
        int64_t factor = 0;
        bool is_wanted = true;
        for (uint32_t i = 0; i < table->patterns.length * table->stacks.length; i++) {
            const uint32_t layer = i % table->stacks.length;
            const uint32_t look = looks_at(table, pattern, i / table->stacks.length)[layer];
            const struct orientation *shape = &source->orientations[look];
            if (look == BLANK || seen[shape->part] == face)
                continue;
            seen[shape->part] = face;
            is_wanted &= encoder->primal->weights[shape->first_face] > 0;
            factor += look_factor(encoder, look) - (layer ? 0 : look_factor(encoder, commonest));
        }
        const uint64_t weight =
            is_wanted ? log_scale((uint64_t)table->facts[pattern].count << COUNT_BITS, factor) : 0;
        encoder->orientations[face].weight = weight;
        encoder->parts[encoder->faces[face].tile].weight += weight;
    }
}

/* The label of a side is what the pattern has in common with its neighbour there. */
static bool label_overlaps(struct encoder *encoder)
{
    const struct window_table *table = encoder->table;
    struct scenario *scenario = &encoder->dual->scenario;
    struct tuples overlaps = {.length = table->patterns.length + 1};
    uint32_t key[MAX_WINDOW_CELLS + 1];
    for (uint32_t face = 1; face < scenario->face_count; face++)
        EACH_SIDE (side, &scenario->map) {
            const uint32_t *stacks = tuple_at(&table->patterns, encoder->dual->patterns[face]);
            const enum side first = MIN(side, map_opposite(&scenario->map, side));
            const uint32_t *next = encoder->neighbours[first];
            uint32_t length = 0;
            memset(key, 0, overlaps.length * sizeof *key);
            key[length++] = first;
            for (uint32_t i = 0; i < table->patterns.length; i++)
                if (next[i] != NO_CELL)
                    key[length++] = stacks[side == first ? next[i] : i];
            encoder->faces[face].edges[side] =
                LABEL_EMPTY + 1 + tuples_enter(&encoder->primal->arena, &overlaps, key);
        }
    scenario->label_count = LABEL_EMPTY + 1 + overlaps.count;
    struct label *labels = BOARD_NEW(encoder->primal, struct label, scenario->label_count);
    for (uint32_t label = 0; labels && label < scenario->label_count; label++)
        labels[label] =
            (struct label){"", .reverse = label, .words = &labels[label].reverse, .word_count = 1};
    scenario->labels = labels;
    return !encoder->primal->arena.failed;
}

/* The face of a pattern's image by a motion, or BLANK. */
static uint32_t image_of(const struct encoder *encoder, uint32_t face, uint32_t motion)
{
    const struct window_table *table = encoder->table;
    const struct map window = {
        .width = table->width, .height = table->height, .symmetry = encoder->source->map.symmetry};
    uint32_t stacks[MAX_WINDOW_CELLS], looks[MAX_LAYERS];
    for (uint32_t i = 0; i < table->patterns.length; i++) {
        for (uint32_t layer = 0; layer < table->stacks.length; layer++) {
            const uint32_t look = looks_at(table, encoder->dual->patterns[face], i)[layer];
            const struct image_list *images = &encoder->source->orientations[look].images[motion];
            looks[layer] = images->count ? *images->orientations : look;
        }
        stacks[map_image(&window, i, motion)] = tuples_find(&table->stacks, looks);
    }
    const uint32_t pattern = tuples_find(&table->patterns, stacks);
    return pattern == NO_TUPLE ? BLANK : encoder->dual->faces[pattern];
}

static void find_images(const struct encoder *encoder)
{
    const struct map *map = &encoder->dual->scenario.map;
    EACH_MOTION (motion, map)
        for (uint32_t face = 1; face < encoder->dual->scenario.face_count; face++) {
            const uint32_t image = image_of(encoder, face, motion);
            encoder->orientations[face].images[motion] = (struct image_list){
                &encoder->faces[image].orientation,
                image && image_of(encoder, image, motions_of(map)->backs[motion]) == face};
        }
}

/* Wishes */

/* With `only` other than BLANK, no other part of the selector counts. */
static bool stack_matches(const struct encoder *encoder, const uint32_t *looks,
                          const struct selector *selector, uint32_t only)
{
    uint32_t marks = 0;
    for (uint32_t layer = 0; layer < encoder->table->stacks.length; layer++) {
        const uint32_t part = encoder->source->orientations[looks[layer]].part;
        marks |= only == BLANK || part == only ? selector->parts[part] : 0;
    }
    return marks_match(marks);
}

enum match_place { IN_THE_MIDDLE, IN_ANY_CELL };

/* Chooses the families whose patterns match in that place. It has no parts if it chooses none. */
static struct selector carry_selector(const struct encoder *encoder, const struct selector *source,
                                      uint32_t only, enum match_place place)
{
    const struct dual *dual = encoder->dual;
    uint8_t *parts = BOARD_NEW(encoder->primal, uint8_t, dual->scenario.part_count);
    bool has_any = false;
    for (uint32_t number = 1; parts && number < dual->scenario.part_count; number++) {
        const uint32_t pattern = dual->patterns[encoder->parts[number].first_orientation];
        bool matches = false;
        for (uint32_t i = 0; !matches && i < encoder->table->patterns.length; i++)
            matches = (place == IN_ANY_CELL || i == encoder->middle) &&
                      stack_matches(encoder, looks_at(encoder->table, pattern, i), source, only);
        parts[number] = matches ? SELECTOR_CHOSEN : 0;
        has_any |= matches;
    }
    return (struct selector){has_any ? parts : NULL, source->text};
}

static struct area carry_area(const struct encoder *encoder, const struct area *source)
{
    const struct dual *dual = encoder->dual;
    const struct map *map = &dual->scenario.map;
    const uint32_t words = (uint32_t)bitset_words(map_cells(map));
    if (!source->cells && !map->holes)
        return (struct area){NULL, map_box(map), map_cells(map)};
    struct cell_span *span =
        arena_new(&encoder->primal->arena, 1, sizeof *span + words * sizeof *span->words);
    struct area area = {source->cells ? span : NULL, .size = 0};
    for (uint32_t cell = 0; span && cell < map_cells(map) && board_polls(encoder->primal, cell);
         cell++) {
        span->word_count = words;
        if (map_is_hole(map, cell) || !area_has(source, dual_member(dual, cell, encoder->middle)))
            continue;
        bitset_add(span->words, cell);
        area.box = box_union(area.box, cell_box(map, cell));
        area.size++;
    }
    return area;
}

/* A thing may need much round it. So every other attempt lets the fill bring those that must occur.
 */
static struct constraint as_share(const struct encoder *encoder, struct constraint sum)
{
    struct range *is = &sum.group.is;
    const int64_t cells =
        MAX(sum.in.size / count_group_total(&sum.group, &encoder->dual->scenario.map), 1);
    if (sum.group.is_share || is->low == 0 || encoder->primal->sampling->attempt % 2 == 0)
        return sum;
    sum.group.is_share = true;
    is->low = MIN(is->low, cells) * SHARE_WHOLE / cells;
    is->high = is->high >= cells ? RANGE_OPEN : (is->high * SHARE_WHOLE + cells - 1) / cells;
    return sum;
}

static bool carry_counts(const struct encoder *encoder, struct rule *rule)
{
    LIST(struct constraint) carried = {0};
    EACH_CONSTRAINT (each, encoder->source)
        for (uint32_t part = 0; each->primitive == SUM_GROUP && part < encoder->source->part_count;
             part++) {
            struct constraint sum = *each;
            if (!part_has_sum(&each->group, part) || !board_goes_on(encoder->primal))
                continue;
            sum.group.each = false;
            sum.group.of = carry_selector(encoder, &each->group.of, part, IN_THE_MIDDLE);
            if (sum.group.of.parts && (sum.in = carry_area(encoder, &each->in)).size)
                BOARD_PUSH(encoder->primal, carried, as_share(encoder, sum));
        }
    *rule = *encoder->dual->constraint->rule;
    rule->constraints =
        arena_copy(&encoder->primal->arena, carried.at, carried.count, sizeof *carried.at);
    rule->constraint_count = (uint32_t)carried.count;
    free(carried.at);
    return board_goes_on(encoder->primal);
}

static const uint8_t *carry_mask(const struct encoder *encoder, const uint8_t *source)
{
    const struct map *map = &encoder->dual->scenario.map;
    uint8_t *mask = source ? BOARD_NEW(encoder->primal, uint8_t, map_cells(map)) : NULL;
    for (uint32_t cell = 0; mask && cell < map_cells(map) && board_polls(encoder->primal, cell);
         cell++)
        if (!map_is_hole(map, cell))
            mask[cell] = source[dual_member(encoder->dual, cell, encoder->middle)];
    return mask;
}

/*
 * Those that hold everywhere are in the weights already. Like them, the others bear on each pattern
 * that has the tile anywhere: the middle of a window is mostly decided by the windows before it.
 */
static void carry_steerings(const struct encoder *encoder, struct steering *carried)
{
    for (uint32_t i = 0; i < encoder->source->steering_count && board_goes_on(encoder->primal);
         i++) {
        struct steering steering = encoder->source->steerings[i];
        if (!steering.noise && !steering.in.cells && !steering.mask)
            continue;
        steering.of = carry_selector(encoder, &steering.of, BLANK, IN_ANY_CELL);
        steering.in = carry_area(encoder, &steering.in);
        steering.mask = carry_mask(encoder, steering.mask);
        if (steering.of.parts && steering.in.size)
            carried[encoder->dual->scenario.steering_count++] = steering;
    }
}

bool dual_encode(struct dual *dual)
{
    struct board *primal = dual->primal;
    const struct window_table *table = dual->table;
    const size_t most = (size_t)table->patterns.count + 1;
    struct encoder encoder = {dual,
                              primal,
                              primal->scenario,
                              table,
                              BOARD_NEW(primal, struct part, most),
                              BOARD_NEW(primal, struct orientation, most),
                              BOARD_NEW(primal, struct face, most),
                              .middle = table_middle(table)};
    struct rule *rule = BOARD_NEW(primal, struct rule, 1);
    struct steering *steerings =
        BOARD_NEW(primal, struct steering, primal->scenario->steering_count);
    dual->faces = BOARD_NEW(primal, uint32_t, most);
    dual->patterns = BOARD_NEW(primal, uint32_t, most);
    dual->scenario = (struct scenario){.seed = primal->scenario->seed,
                                       .layers = primal->scenario->layers,
                                       .layer_count = 1,
                                       .parts = encoder.parts,
                                       .orientations = encoder.orientations,
                                       .faces = encoder.faces,
                                       .rules = rule,
                                       .rule_count = 1,
                                       .steerings = steerings};
    if (primal->arena.failed || !shape_map(dual))
        return false;
    *encoder.parts = *primal->scenario->parts;
    *encoder.orientations = *primal->scenario->orientations;
    *encoder.faces = *primal->scenario->faces;
    if (dual->scenario.map.width == 0)
        return true;
    EACH_SIDE (side, primal->map)
        for (uint32_t i = 0; i < table->patterns.length; i++)
            encoder.neighbours[side][i] = table_neighbour(primal->map, table, i, side);
    if (!number_patterns(&encoder) || !label_overlaps(&encoder))
        return false;
    weigh_patterns(&encoder);
    find_images(&encoder);
    carry_steerings(&encoder, steerings);
    return carry_counts(&encoder, rule);
}
