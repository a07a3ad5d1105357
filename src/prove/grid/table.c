/*
 * Generalized arc consistency on a table: a cell of a window keeps the faces that some pattern
 * which is still possible there shows. A map has few different windows of sets, so each is worked
 * out once.
 */
#include <string.h>

#include "prove/grid/deduction.h"
#include "prove/grid/wording.h"

struct table_sets {
    const struct window_table *table;
    uint32_t layers[MAX_LAYERS], layer_count;
    uint32_t slots;      /* of a window */
    struct tuples known; /* the sets of a window's slots, and then its sides */
    faceset **results;   /* for each of those, what is left; all NO_FACES if no pattern is */
    uint32_t *key;
    size_t words;            /* of a set of looks */
    uint64_t *may, *do_show; /* for each slot of a window, a set of looks */
    uint32_t *looks;         /* room for window_text() */
};

static faceset faces_with_looks(struct grid *grid, faceset faces, const uint64_t *looks)
{
    EACH_FACE (f, grid->sets, faces)
        if (bitset_has(looks, look_of(grid->scenario->faces, f)))
            faceset_draft(grid->sets, f);
    grid->sets->work += faceset_size(grid->sets, faces);
    return faceset_finish(grid->sets);
}

static uint32_t look_in(const struct table_sets *own, const uint32_t *stacks, uint32_t slot)
{
    return tuple_at(&own->table->stacks,
                    stacks[slot / own->layer_count])[own->layers[slot % own->layer_count]];
}

static void find_supported(struct grid *grid, struct table_sets *own, faceset *left)
{
    const struct window_table *table = own->table;
    memset(own->may, 0, own->slots * own->words * sizeof *own->may);
    memset(own->do_show, 0, own->slots * own->words * sizeof *own->do_show);
    for (uint32_t i = 0; i < own->slots; i++)
        EACH_FACE (f, grid->sets, own->key[i])
            bitset_add(own->may + i * own->words, look_of(grid->scenario->faces, f));
    for (uint32_t pattern = 0; pattern < table->patterns.count; pattern++) {
        const uint32_t *stacks = tuple_at(&table->patterns, pattern);
        uint32_t i = 0;
        while (i < own->slots && bitset_has(own->may + i * own->words, look_in(own, stacks, i)))
            i++;
        grid->sets->work += 1 + 2 * i;
        if (i == own->slots && pattern_lies_at(table, pattern, own->key[own->slots]))
            while (i--)
                bitset_add(own->do_show + i * own->words, look_in(own, stacks, i));
    }
    for (uint32_t i = 0; i < own->slots; i++)
        left[i] = faces_with_looks(grid, own->key[i], own->do_show + i * own->words);
}

/* What is left of the sets in `key`, or NULL when memory runs out. */
static const faceset *supported(struct grid *grid, struct table_sets *own)
{
    const uint32_t count = own->known.count;
    const uint32_t number = count < MOST_REMEMBERED_WINDOWS
                                ? tuples_enter(&grid->arena, &own->known, own->key)
                                : MIN(tuples_find(&own->known, own->key), count);
    if (number == count && !own->results[number])
        own->results[number] = ARENA_NEW(&grid->arena, faceset, own->slots);
    if (!grid_has_memory(grid, !grid->arena.failed))
        return NULL;
    if (number == count)
        find_supported(grid, own, own->results[number]);
    return own->results[number];
}

/* The window in `key`, with '?' for each slot that is still open. */
static const char *known_text(struct grid *grid, const struct table_sets *own)
{
    const struct scenario *scenario = grid->scenario;
    for (uint32_t i = 0; grid->is_explaining && i < own->slots; i++) {
        uint32_t *look =
            &own->looks[i / own->layer_count * grid->layers + own->layers[i % own->layer_count]];
        *look = look_of(scenario->faces, faceset_next(grid->sets, own->key[i], 0));
        EACH_FACE (f, grid->sets, own->key[i])
            *look = look_of(scenario->faces, f) == *look ? *look : UNKNOWN_LOOK;
    }
    const char *text = grid->is_explaining ? window_text(scenario, own->table, own->looks,
                                                         own->key[own->slots], &grid->arena)
                                           : NULL;
    return text ? text : "";
}

/* Names the first slot that is still open, and cannot be all that the sample has there. */
static const char *open_slot_text(struct grid *grid, const struct table_sets *own,
                                  const uint32_t *cells)
{
    for (uint32_t i = 0; grid->is_explaining && i < own->slots; i++) {
        const faceset all = grid->live[own->layers[i % own->layer_count]];
        if (faceset_size(grid->sets, own->key[i]) > 1 && own->key[i] != all)
            return grid_text(grid, " Cell %s can only be %s.",
                             cell_text(grid, cells[i / own->layer_count]),
                             faces_text(grid, own->key[i]));
    }
    return "";
}

static void apply_window(struct grid *grid, struct constraint_sets *sets, struct point first,
                         bool only_checks)
{
    struct table_sets *own = sets->table;
    const struct window_table *table = own->table;
    uint32_t cells[MAX_WINDOW_CELLS];
    if (!grid_work(grid, 2 * (uint64_t)own->slots) ||
        !table_window(grid->map, table, &sets->constraint->in, first, cells))
        return;
    for (uint32_t i = 0; i < own->slots; i++)
        own->key[i] = grid_at(grid, cells[i / own->layer_count], own->layers[i % own->layer_count]);
    own->key[own->slots] = table_sides_at(grid->map, table, first);
    const faceset *left = supported(grid, own);
    const struct cause cause = AROUND(*cells, table_reach(table));
    if (left && *left == NO_FACES && grid_goes_on(grid)) {
        sets->note = NULL;
        grid_change(grid, grid_slot(grid, *cells, *own->layers), NO_FACES, cause);
        grid->contradiction.words = grid_text(
            grid, "[%s] has no %s, which the map needs at %s.%s", sets->section,
            known_text(grid, own), cell_text(grid, *cells), open_slot_text(grid, own, cells));
    }
    for (uint32_t i = 0; left && !only_checks && i < own->slots && grid_goes_on(grid); i++) {
        const uint32_t cell = cells[i / own->layer_count];
        if (left[i] == own->key[i])
            continue;
        if (grid->is_explaining && !sets->note)
            sets->note = grid_text(
                grid, "[%s] has no %s with %s at %s.", sets->section, known_text(grid, own),
                faces_text(grid, faceset_minus(grid->sets, own->key[i], left[i])),
                cell_text(grid, cell));
        grid_keep(grid, grid_slot(grid, cell, own->layers[i % own->layer_count]), left[i], cause);
    }
}

void apply_table(struct grid *grid, struct constraint_sets *sets, uint32_t slot)
{
    const struct window_table *table = &sets->constraint->table;
    const uint32_t cell = slot % grid->cells;
    for (uint32_t i = 0; table_has_layer(table, slot / grid->cells) && i < table->patterns.length &&
                         grid_goes_on(grid);
         i++)
        apply_window(grid, sets, table_start(grid->map, table, map_position(grid->map, cell), i),
                     false);
}

/* Of the faces that other rules ask for, those that no window shows. */
static faceset lacking_faces(struct grid *grid, const struct table_sets *own)
{
    const struct window_table *table = own->table;
    faceset named = NO_FACES, present = NO_FACES;
    memset(own->may, 0, own->words * sizeof *own->may);
    for (uint32_t i = 0; i < table->stacks.count * table->stacks.length; i++)
        bitset_add(own->may, table->stacks.members[i]);
    EACH_SETS (other, grid)
        named = faceset_or(grid->sets, named,
                           faceset_or(grid->sets, other->of.chosen, other->to.chosen));
    for (uint32_t i = 0; i < own->layer_count; i++)
        present = faceset_or(grid->sets, present, grid->live[own->layers[i]]);
    named = faceset_and(grid->sets, named, present);
    return faceset_minus(grid->sets, named, faces_with_looks(grid, named, own->may));
}

/* What is given outright is looked at first, since that makes the plainest reason. */
void explain_table(struct grid *grid, struct constraint_sets *sets)
{
    const faceset lacking = lacking_faces(grid, sets->table);
    if (lacking != NO_FACES)
        sets->note = grid_text(grid, "[%s] has no window with %s.", sets->section,
                               faces_text(grid, lacking));
    EACH_CELL (cell, &sets->constraint->in, grid->map)
        apply_window(grid, sets, map_position(grid->map, cell), true);
}

void prepare_table(struct grid *grid, struct constraint_sets *sets)
{
    const struct window_table *table = &sets->constraint->table;
    struct arena *arena = &grid->arena;
    struct table_sets *own = sets->table = ARENA_NEW(arena, struct table_sets, 1);
    if (!grid_has_memory(grid, own))
        return;
    own->table = table;
    for (uint32_t left = table->layers; left; left &= left - 1)
        own->layers[own->layer_count++] = word_lowest(left);
    own->slots = table->patterns.length * own->layer_count;
    own->known.length = own->slots + 1;
    own->words = bitset_words(grid->scenario->orientation_count);
    own->results = ARENA_NEW(arena, faceset *, MOST_REMEMBERED_WINDOWS + 1);
    own->key = ARENA_NEW(arena, uint32_t, own->known.length);
    own->may = ARENA_NEW(arena, uint64_t, own->slots * own->words);
    own->do_show = ARENA_NEW(arena, uint64_t, own->slots * own->words);
    own->looks = ARENA_NEW(arena, uint32_t, (size_t)table->patterns.length * grid->layers);
    if (grid_has_memory(grid, !arena->failed))
        add_local(grid, sets);
}
