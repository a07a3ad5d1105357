/*
 * Lists the different windows of the samples as they are drawn, and then turns each of those into
 * all its poses. A quarter turn needs the windows that lie the other way. On hexagons a window
 * has no symmetry to speak of, so each pose is gathered by itself.
 */
#include "load/parts/parts.h"
#include "rules/sample/sample.h"

struct window_list {
    struct tuples patterns;
    LIST(struct pattern_facts) facts;
};

struct learner {
    const struct samples *samples;
    struct point size;
    struct window_list drawn[2]; /* of that size, and of that size turned by a quarter */
    struct window_list learnt;   /* in all poses */
    struct tuples stacks;        /* of the learnt patterns */
    uint32_t *turned[MAX_POSES]; /* for each stack as it is drawn, from 1 */
};

/* False past the limit. `*family` is NO_TUPLE until it is known. */
static bool note_window(struct loader *loader, struct window_list *list, const uint32_t *stacks,
                        struct pattern_facts facts, uint32_t *family)
{
    const uint32_t number = enter_tuple(loader, &loader->scratch, &list->patterns, stacks);
    if (number == list->facts.count)
        SCRATCH_PUSH(loader, list->facts, (struct pattern_facts){.family = MIN(*family, number)});
    list->facts.at[number].count += facts.count;
    list->facts.at[number].sides |= facts.sides;
    *family = MIN(*family, list->facts.at[number].family);
    return number < MAX_PATTERNS;
}

static int32_t cells_in(struct point size)
{
    return size.x * size.y * size.z;
}

/* The pose that undoes one. A flipped pose undoes itself. */
static uint32_t pose_back(const struct lattice *lattice, uint32_t pose)
{
    return pose && !lattice_flips(lattice, pose) ? lattice->turn_count - pose : pose;
}

static struct point turn_window(struct point size, uint32_t pose)
{
    return pose % 2 ? (struct point){size.y, size.x, size.z} : size;
}

/* False if a cell of it is not learnt, or lies outside. */
static bool gather(const struct samples *samples, const struct sample_picture *picture,
                   const struct point *offsets, uint32_t count, struct point first,
                   uint32_t *stacks)
{
    const struct point size = picture->size;
    for (uint32_t i = 0; i < count; i++) {
        struct point at = position_shifted(&samples->loader->scenario->map, first, offsets[i]);
        at.x = samples->wrap.x ? modulo(at.x, size.x) : at.x;
        at.y = samples->wrap.y ? modulo(at.y, size.y) : at.y;
        if (!box_has((struct box){0, 0, size.x, size.y}, at.x, at.y) || at.z >= size.z ||
            (stacks[i] = picture->stacks[(at.z * size.y + at.y) * size.x + at.x]) == NO_TUPLE)
            return false;
    }
    return true;
}

static uint32_t sides_touched(struct point picture, struct point size, struct point at)
{
    const struct point past = point_minus(picture, point_plus(at, size));
    return (uint32_t)(at.x == 0 && past.x >= 0) << WEST | (uint32_t)(past.x == 0) << EAST |
           (uint32_t)(at.y == 0 && past.y >= 0) << NORTH | (uint32_t)(past.y == 0) << SOUTH |
           (uint32_t)(at.z == 0) << DOWN | (uint32_t)(past.z == 0) << UP;
}

/* The windows of all pictures, in the form that `pose` turns into the map's own. */
static bool list_drawn(const struct samples *samples, struct point size, uint32_t pose,
                       struct window_list *list)
{
    const struct map *map = &samples->loader->scenario->map;
    const struct window_table form = {
        .width = size.x, .height = size.y, .depth = size.z, .staggers_even = map->staggers_even};
    const uint32_t back = pose_back(map->lattice, pose);
    const uint32_t length = list->patterns.length;
    struct point offsets[MAX_WINDOW_CELLS];
    uint32_t stacks[MAX_WINDOW_CELLS];
    for (uint32_t i = 0; i < length; i++)
        offsets[i] = offset_in_pose(map->lattice, table_offset(map, &form, i), back);
    for (size_t p = 0; p < samples->pictures.count; p++) {
        const struct sample_picture *picture = &samples->pictures.at[p];
        for (int32_t cell = 0; cell < cells_in(picture->size); cell++) {
            const int32_t row = cell / picture->size.x;
            const struct point at = {cell % picture->size.x, row % picture->size.y,
                                     row / picture->size.y};
            const struct pattern_facts facts = {1, .sides = sides_touched(picture->size, size, at)};
            loader_work(samples->loader, length);
            if (gather(samples, picture, offsets, length, at, stacks) &&
                !note_window(samples->loader, list, stacks, facts, &(uint32_t){NO_TUPLE}))
                return false;
        }
    }
    return true;
}

/* Of the orientations with the edges that a pose takes, the likest. Without one it stays. */
static uint32_t turn_look(const struct loader *loader, uint32_t look, uint32_t pose)
{
    const struct orientation *orientations = loader->orientations.at;
    const uint32_t number = orientations[look].part;
    const struct lattice *lattice = loader->scenario->map.lattice;
    const uint32_t wanted =
        lattice_pose_after(lattice, lattice_pose_of(lattice, &orientations[look]), pose);
    const struct part *part = &loader->parts[number];
    uint32_t best = look;
    int highest = -1;
    for (uint32_t i = 0; look != BLANK && i < part->orientation_count; i++) {
        const uint32_t other = part->first_orientation + i,
                       own = lattice_pose_of(lattice, &orientations[other]);
        const int rank = 2 * pose_likeness(lattice, own, wanted) + (other == look);
        if (rank > highest && shapes_alike(loader, &loader->drafts[number], own, wanted)) {
            highest = rank;
            best = other;
        }
    }
    return best;
}

static uint32_t turn_stack(struct learner *learner, uint32_t stack, uint32_t pose)
{
    struct loader *loader = learner->samples->loader;
    const struct tuples *drawn = &learner->samples->stacks;
    uint32_t looks[MAX_LAYERS], *turned = &learner->turned[pose][stack];
    if (!*turned) {
        for (uint32_t layer = 0; layer < drawn->length; layer++)
            looks[layer] = turn_look(loader, tuple_at(drawn, stack)[layer], pose);
        *turned = 1 + enter_tuple(loader, loader->arena, &learner->stacks, looks);
    }
    return *turned - 1;
}

static bool learn_poses(struct learner *learner, uint32_t way, uint32_t number)
{
    const struct window_list *list = &learner->drawn[way];
    const uint32_t *drawn = tuple_at(&list->patterns, number), sides = list->facts.at[number].sides;
    const struct size size = {learner->size.x, learner->size.y}, source = turn_size(size, way);
    const int32_t storey = size.width * size.height;
    uint32_t stacks[MAX_WINDOW_CELLS], family = NO_TUPLE;
    for (uint32_t pose = 0; pose < POSES; pose++) {
        if (!(learner->samples->poses >> pose & 1) || turn_size(size, pose).width != source.width)
            continue;
        struct pattern_facts facts = {list->facts.at[number].count,
                                      .sides = sides & (1U << UP | 1U << DOWN)};
        for (uint32_t side = 0; side < SIDES; side++)
            facts.sides |= (sides >> pose_source_side(pose, side) & 1) << side;
        for (int32_t i = 0; i < cells_in(learner->size); i++) {
            const struct box cell = {i % size.width, i % storey / size.width, 1, 1};
            const struct box from =
                box_in_pose(cell, size.width, size.height, pose_back(&square_lattice, pose));
            stacks[i] =
                turn_stack(learner, drawn[i - i % storey + from.y * source.width + from.x], pose);
        }
        loader_work(learner->samples->loader, list->patterns.length);
        if (!note_window(learner->samples->loader, &learner->learnt, stacks, facts, &family))
            return false;
    }
    return true;
}

static bool learn_hexagons(struct learner *learner, uint32_t pose)
{
    struct loader *loader = learner->samples->loader;
    struct window_list list = {.patterns.length = learner->learnt.patterns.length};
    uint32_t stacks[MAX_WINDOW_CELLS];
    if (!list_drawn(learner->samples, learner->size, pose, &list))
        return false;
    for (uint32_t number = 0; number < list.patterns.count; number++) {
        for (uint32_t i = 0; i < list.patterns.length; i++)
            stacks[i] = turn_stack(learner, tuple_at(&list.patterns, number)[i], pose);
        if (!note_window(loader, &learner->learnt, stacks, list.facts.at[number],
                         &(uint32_t){NO_TUPLE}))
            return false;
    }
    return true;
}

/* False if there are more than MAX_PATTERNS. */
static bool learn(struct learner *learner, const struct samples *samples, struct point size)
{
    const struct window_list empty = {.patterns.length = (uint32_t)cells_in(size)};
    const uint32_t ways = size.x != size.y && (samples->poses & 2) ? 2 : 1;
    *learner = (struct learner){
        samples, size, {empty, empty}, empty, .stacks.length = samples->stacks.length};
    for (uint32_t left = samples->poses; left; left &= left - 1)
        learner->turned[word_lowest(left)] =
            SCRATCH_NEW(samples->loader, uint32_t, samples->stacks.count);
    if (map_is_of_hexagons(&samples->loader->scenario->map)) {
        for (uint32_t left = samples->poses; left; left &= left - 1)
            if (!learn_hexagons(learner, word_lowest(left)))
                return false;
        return true;
    }
    for (uint32_t way = 0; way < ways; way++) {
        if (!list_drawn(samples, turn_window(size, way), 0, &learner->drawn[way]))
            return false;
        for (uint32_t number = 0; number < learner->drawn[way].patterns.count; number++)
            if (!learn_poses(learner, way, number))
                return false;
    }
    return true;
}

static void refuse_too_many(const struct samples *samples, struct point size, struct source source)
{
    const struct map *map = &samples->loader->scenario->map;
    struct learner learner;
    LOAD_ERROR(samples->loader, source,
               "this sample has more than %d different windows of %s, which is the limit",
               MAX_PATTERNS, size_text(map, size).text);
    for (int32_t side = MIN(MAX(MAX(size.x, size.y), size.z) - 1, 5); side > 0; side--) {
        const struct point smaller = {MIN(size.x, side), MIN(size.y, side), MIN(size.z, side)};
        if (learn(&learner, samples, smaller)) {
            LOAD_HINT(samples->loader, "with 'size = %s' it has %zu", size_text(map, smaller).text,
                      learner.learnt.facts.count);
            return;
        }
    }
    LOAD_HINT(samples->loader, "use fewer or smaller samples, or fewer layers");
}

void learn_windows(struct samples *samples, struct window_table *table)
{
    struct loader *loader = samples->loader;
    const struct entry *given = section_key(samples->section, "size");
    const struct source source = given ? given->source : samples->section->source;
    struct learner learner;
    if (!learn(&learner, samples, (struct point){table->width, table->height, table->depth})) {
        refuse_too_many(samples, learner.size, source);
        return;
    }
    const struct tuples *patterns = &learner.learnt.patterns;
    if (patterns->count == 0) {
        LOAD_ERROR(loader, source, "this sample has no window of %s without a '?' or a space",
                   size_text(&loader->scenario->map, learner.size).text);
        LOAD_HINT(loader, "draw a larger sample, or give a smaller 'size'");
        return;
    }
    loader_charge(loader, source, (uint64_t)patterns->count * patterns->length * 16);
    table->layers = samples->layers;
    table->stacks = learner.stacks;
    table->patterns.length = patterns->length;
    for (uint32_t number = 0; number < patterns->count; number++)
        enter_tuple(loader, loader->arena, &table->patterns, tuple_at(patterns, number));
    table->facts = KEEP_LIST(loader, learner.learnt.facts);
}
