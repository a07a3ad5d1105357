/*
 * Lists the different windows of the samples as they are drawn, and then turns each of those into
 * all its poses. A quarter turn needs the windows that lie the other way.
 */
#include "load/parts/parts.h"
#include "rules/sample/sample.h"

struct window_list {
    struct tuples patterns;
    LIST(struct pattern_facts) facts;
};

struct learner {
    const struct samples *samples;
    struct size size;
    struct window_list drawn[2], learnt;
    struct tuples stacks;    /* of the learnt patterns */
    uint32_t *turned[POSES]; /* for each stack as it is drawn, from 1 */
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

/* False if a cell of it is not learnt. */
static bool gather(const struct sample_picture *picture, struct size size, struct position at,
                   uint32_t *stacks)
{
    for (int32_t dy = 0; dy < size.height; dy++) {
        const uint32_t *row = picture->stacks + (size_t)((at.y + dy) % picture->size.height) *
                                                    (size_t)picture->size.width;
        for (int32_t dx = 0; dx < size.width; dx++)
            if ((*stacks++ = row[(at.x + dx) % picture->size.width]) == NO_TUPLE)
                return false;
    }
    return true;
}

/* The same on hexagons, where a window has the form of the top left one. */
static bool gather_hexagons(const struct map *map, const struct sample_picture *picture,
                            struct size size, struct position at, uint32_t *stacks)
{
    const struct box whole = {0, 0, picture->size.width, picture->size.height};
    for (int32_t i = 0; i < size.width * size.height; i++) {
        const struct point offset =
            position_as_offset(map, (struct point){i % size.width, i / size.width, 0});
        const struct point own = position_shifted(map, (struct point){at.x, at.y, 0}, offset);
        if (!box_has(whole, own.x, own.y) ||
            (stacks[i] = picture->stacks[own.y * whole.width + own.x]) == NO_TUPLE)
            return false;
    }
    return true;
}

static uint32_t sides_touched(struct size picture, struct size size, struct position at)
{
    const int32_t right = picture.width - at.x - size.width,
                  below = picture.height - at.y - size.height;
    return (uint32_t)(at.x == 0 && right >= 0) << WEST | (uint32_t)(right == 0) << EAST |
           (uint32_t)(at.y == 0 && below >= 0) << NORTH | (uint32_t)(below == 0) << SOUTH;
}

static bool list_drawn(const struct samples *samples, const struct sample_picture *picture,
                       struct size size, struct window_list *list)
{
    const struct map *map = &samples->loader->scenario->map;
    const int32_t across = picture->size.width - (samples->wrap_x ? 0 : size.width - 1);
    const int32_t down = picture->size.height - (samples->wrap_y ? 0 : size.height - 1);
    uint32_t stacks[MAX_WINDOW_CELLS];
    for (struct position at = {0}; at.y < down; at.y++)
        for (at.x = 0; at.x < across; at.x++) {
            const struct pattern_facts facts = {1, .sides = sides_touched(picture->size, size, at)};
            loader_work(samples->loader, list->patterns.length);
            if ((map_is_of_hexagons(map) ? gather_hexagons(map, picture, size, at, stacks)
                                         : gather(picture, size, at, stacks)) &&
                !note_window(samples->loader, list, stacks, facts, &(uint32_t){NO_TUPLE}))
                return false;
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
    const struct size size = learner->size, source = turn_size(size, way);
    uint32_t stacks[MAX_WINDOW_CELLS], family = NO_TUPLE;
    for (uint32_t pose = 0; pose < POSES; pose++) {
        if (!(learner->samples->poses >> pose & 1) || turn_size(size, pose).width != source.width)
            continue;
        struct pattern_facts facts = {.count = list->facts.at[number].count};
        for (uint32_t side = 0; side < SIDES; side++)
            facts.sides |= (list->facts.at[number].sides >> pose_source_side(pose, side) & 1)
                           << side;
        for (int32_t i = 0; i < size.width * size.height; i++) {
            const struct position from =
                turn_back((struct position){i % size.width, i / size.width}, source, pose);
            stacks[i] = turn_stack(
                learner, tuple_at(&list->patterns, number)[from.y * source.width + from.x], pose);
        }
        loader_work(learner->samples->loader, list->patterns.length);
        if (!note_window(learner->samples->loader, &learner->learnt, stacks, facts, &family))
            return false;
    }
    return true;
}

/* False if there are more than MAX_PATTERNS. */
static bool learn(struct learner *learner, const struct samples *samples, struct size size)
{
    const struct window_list empty = {.patterns.length = (uint32_t)(size.width * size.height)};
    const uint32_t ways = size.width != size.height && (samples->poses & 2) ? 2 : 1;
    *learner = (struct learner){
        samples, size, {empty, empty}, empty, .stacks.length = samples->stacks.length};
    for (uint32_t pose = 0; pose < POSES; pose++)
        learner->turned[pose] = SCRATCH_NEW(samples->loader, uint32_t, samples->stacks.count);
    for (uint32_t way = 0; way < ways; way++) {
        for (size_t i = 0; i < samples->pictures.count; i++)
            if (!list_drawn(samples, &samples->pictures.at[i], turn_size(size, way),
                            &learner->drawn[way]))
                return false;
        for (uint32_t number = 0; number < learner->drawn[way].patterns.count; number++)
            if (!learn_poses(learner, way, number))
                return false;
    }
    return true;
}

static void refuse_too_many(const struct samples *samples, struct size size, struct source source)
{
    struct learner learner;
    LOAD_ERROR(samples->loader, source,
               "this sample has more than %d different windows of %dx%d, which is the limit",
               MAX_PATTERNS, size.width, size.height);
    for (int32_t side = MIN(MAX(size.width, size.height) - 1, 5); side > 0; side--) {
        const struct size smaller = {MIN(size.width, side), MIN(size.height, side)};
        if (learn(&learner, samples, smaller)) {
            LOAD_HINT(samples->loader, "with 'size = %dx%d' it has %zu", smaller.width,
                      smaller.height, learner.learnt.facts.count);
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
    if (!learn(&learner, samples, (struct size){table->width, table->height})) {
        refuse_too_many(samples, learner.size, source);
        return;
    }
    const struct tuples *patterns = &learner.learnt.patterns;
    if (patterns->count == 0) {
        LOAD_ERROR(loader, source, "this sample has no window of %dx%d without a '?' or a space",
                   table->width, table->height);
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
