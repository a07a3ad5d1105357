/* The edges between cells. Labels that fit the same partners share a colour. */
#include <string.h>

#include "base/random.h"
#include "compile/primitives.h"

/* What the faces of one layer show to one side. The blank counts as one more label. */
struct edge_side {
    enum side side;
    uint32_t *faces; /* one for each label */
    uint32_t label_count;
    uint32_t *numbers; /* for each label of the scenario, 1 + its index in `faces`; or 0 */
    uint32_t *colors;  /* by that index, from 0 */
    uint64_t *sets;    /* for each colour, the labels of the other side that it fits, by index */
    uint32_t color_count;
};

static uint32_t label_of(const struct scenario *scenario, uint32_t face, enum side side)
{
    return face == BLANK ? scenario->label_count : scenario->faces[face].edges[side];
}

static bool list_labels(struct builder *builder, struct edge_side *own, uint32_t layer)
{
    const struct scenario *scenario = builder->scenario;
    const size_t most = (size_t)scenario->label_count + 1;
    own->faces = ARENA_NEW(&builder->scratch, uint32_t, most);
    own->numbers = ARENA_NEW(&builder->scratch, uint32_t, most);
    own->colors = ARENA_NEW(&builder->scratch, uint32_t, most);
    if (!builder_has_memory(builder, !builder->scratch.failed))
        return false;
    for (uint32_t f = 0; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const bool shows = f == BLANK ? layer > 0 : face->layer == layer;
        uint32_t *number = &own->numbers[label_of(scenario, f, own->side)];
        if (shows && face->inner[own->side] == BLANK && *number == 0) {
            own->faces[own->label_count] = f;
            *number = ++own->label_count;
        }
    }
    return true;
}

static void add_if_fitting(const struct scenario *scenario, uint32_t face,
                           const struct edge_side *other, uint32_t label, uint64_t *set)
{
    const uint32_t number = other->numbers[label];
    if (number && faces_fit(scenario, other->faces[number - 1], other->side, face))
        bitset_add(set, number - 1);
}

/* Only `*` can fit more than its mate, its partners, `*` and the blank. */
static void find_partners(const struct scenario *scenario, uint32_t face,
                          const struct edge_side *other, uint64_t *set)
{
    const uint32_t shown = scenario->faces[face].edges[map_opposite(&scenario->map, other->side)];
    const struct label *label = &scenario->labels[shown];
    for (uint32_t i = 0; i < label->partner_count; i++)
        add_if_fitting(scenario, face, other, label->partners[i], set);
    for (uint32_t any = 0; shown == LABEL_ANY && any < scenario->label_count; any++)
        add_if_fitting(scenario, face, other, any, set);
    add_if_fitting(scenario, face, other, label_mate(scenario, shown, other->side), set);
    add_if_fitting(scenario, face, other, LABEL_ANY, set);
    add_if_fitting(scenario, face, other, label_of(scenario, BLANK, other->side), set);
}

/* Gives labels with the same set of partners one colour. */
static bool color_labels(struct builder *builder, struct edge_side *own,
                         const struct edge_side *other)
{
    const size_t words = bitset_words(other->label_count), size = words * sizeof(uint64_t);
    uint64_t *sets = own->sets = arena_new(&builder->scratch, own->label_count, size);
    uint64_t *hashes = ARENA_NEW(&builder->scratch, uint64_t, own->label_count);
    if (!sets || !hashes)
        return builder_has_memory(builder, false);
    for (uint32_t a = 0; a < own->label_count && builder_goes_on(builder); a++) {
        uint64_t *set = sets + own->color_count * words, hash = 0;
        memset(set, 0, size);
        find_partners(builder->scenario, own->faces[a], other, set);
        for (size_t w = 0; w < words; w++)
            hash = random_hash(hash, set[w]);
        uint32_t color = 0;
        hashes[own->color_count] = hash;
        while (hashes[color] != hash || memcmp(sets + color * words, set, size) != 0)
            color++;
        own->color_count += color == own->color_count;
        own->colors[a] = color;
        builder->work += words + color;
    }
    return builder_goes_on(builder);
}

/* NULL if all of the one side fit all of the other, and after a failure. */
static const struct fit_table *make_table(struct builder *builder, const struct edge_side *near,
                                          const struct edge_side *far)
{
    struct arena *arena = &builder->compiled->matrix.arena;
    const uint32_t count = near->color_count + far->color_count;
    const size_t words = bitset_words(count), label_words = bitset_words(far->label_count);
    struct fit_table *table = ARENA_NEW(arena, struct fit_table, 1);
    uint64_t *fits = ARENA_NEW(arena, uint64_t, count * words);
    if (!builder_has_memory(builder, table && fits))
        return NULL;
    bool all_fit = true;
    for (uint32_t a = 0; a < near->color_count && builder_goes_on(builder); a++) {
        const uint64_t *set = near->sets + a * label_words;
        uint32_t partners = 0;
        for (size_t w = 0; w < label_words; w++)
            for (uint64_t word = set[w]; word; word &= word - 1, partners++) {
                const uint32_t b = near->color_count + far->colors[w * 64 + word_lowest(word)];
                bitset_add(fits + a * words, b);
                bitset_add(fits + b * words, a);
            }
        all_fit &= partners == far->label_count;
        builder->work += label_words + partners;
    }
    *table = (struct fit_table){count, near->color_count, fits};
    return all_fit ? NULL : table;
}

/* A row that lies on both sides fits itself already, and has no entry. */
static void add_edge_side(struct builder *builder, const struct edge_side *own, uint32_t cell,
                          uint32_t first_color)
{
    const struct scenario *scenario = builder->scenario;
    for (struct occupants o = builder_layer(builder, cell, builder->origin.layer); o.at < o.end;
         o.at++) {
        if (scenario->faces[o.at->face].inner[own->side] != BLANK)
            continue;
        const uint32_t number = own->numbers[label_of(scenario, o.at->face, own->side)];
        if (builder->values[o.at->row] != 0)
            builder->values[o.at->row] = WITHDRAWN;
        else
            column_add(builder, o.at->row, 1 + first_color + own->colors[number - 1]);
    }
}

static void compile_direction(struct builder *builder, uint32_t layer, enum side side)
{
    struct edge_side near = {.side = side},
                     far = {.side = map_opposite(&builder->scenario->map, side)};
    if (!list_labels(builder, &near, layer) || !list_labels(builder, &far, layer) ||
        !color_labels(builder, &near, &far) || !color_labels(builder, &far, &near))
        return;
    const struct fit_table *table = make_table(builder, &near, &far);
    const uint32_t places = table ? builder->compiled->place_count : 0;
    for (uint32_t place = 0; place < places && builder_goes_on(builder); place++) {
        const uint32_t cell = builder->cells.at[place];
        const uint32_t next = map_neighbour(&builder->scenario->map, cell, side);
        if (!builder_is_inside(builder, next) || next == cell)
            continue;
        column_begin(builder, (struct origin){ORIGIN_EDGE, side, .cell = cell, .layer = layer});
        add_edge_side(builder, &near, cell, 0);
        add_edge_side(builder, &far, next, near.color_count);
        column_end(builder, (struct column){.kind = COLUMN_EDGE, .high = 2, .fits = table});
    }
}

void compile_edges(struct builder *builder)
{
    for (uint32_t layer = 0; layer < builder->scenario->layer_count; layer++)
        EACH_SIDE (side, &builder->scenario->map)
            if (side_leads_on(builder->scenario->map.lattice, side))
                compile_direction(builder, layer, side);
}
