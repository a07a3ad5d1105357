/* Works out which steps a board allows, and walks them. */
#include "compile/walker.h"

struct walker walker_new(struct watch_board *board, const struct constraint *graph)
{
    const struct profile profile = constraint_profile(graph);
    const struct walk *walk = profile.walk;
    struct walker walker = {.has_via = walk->via != NULL};
    walker.sensor = board_sense(
        board, (struct senses){&walk->through, {profile.of, profile.to}, .via = walk->via});
    walker.exits[MAYBE] = ARENA_NEW(&board->arena, uint8_t, map_cells(&board->scenario->map));
    walker.exits[SURELY] = ARENA_NEW(&board->arena, uint8_t, map_cells(&board->scenario->map));
    bfs_prepare(&board->bfs, board->scenario, &board->arena);
    return walker;
}

static bool can_cross(const struct walker *walker, const struct watch_board *board, uint32_t from,
                      enum side side, uint32_t to, enum certainty certainty)
{
    for (uint32_t layer = 0; walker->has_via && layer < board->layer_count; layer++) {
        const uint32_t here = sensor_views(board, walker->sensor, from)[layer].traits[certainty];
        const uint32_t there = sensor_views(board, walker->sensor, to)[layer].traits[certainty];
        if ((here >> side) & (there >> board->scenario->map.lattice->opposites[side]) &
            (TRAIT_VIA | TRAIT_OWN_LOOK))
            return true;
    }
    return !walker->has_via;
}

static void set_step(uint8_t *steps, enum side side, bool is_open)
{
    *steps = (uint8_t)((*steps & ~(1U << side)) | (uint32_t)is_open << side);
}

static void refresh_side(struct walker *walker, const struct watch_board *board, uint32_t place,
                         enum side side)
{
    const struct map *map = &board->scenario->map;
    const uint32_t cell = compiled_cell(board->compiled, place),
                   other = map_step(map, cell, side, 1);
    const uint32_t next = compiled_place(board->compiled, other);
    for (enum certainty certainty = MAYBE; next != NO_PLACE && certainty <= SURELY; certainty++) {
        const bool is_open = sensor_matches(board, walker->sensor, place, certainty) &&
                             sensor_matches(board, walker->sensor, next, certainty) &&
                             can_cross(walker, board, place, side, next, certainty);
        set_step(&walker->exits[certainty][cell], side, is_open);
        set_step(&walker->exits[certainty][other], map->lattice->opposites[side], is_open);
    }
}

void walker_refresh(struct walker *walker, struct watch_board *board)
{
    const struct short_list *changes = &walker->sensor->changes;
    for (uint32_t c = 0; c < changes->count; c++)
        EACH_SIDE (side, &board->scenario->map)
            refresh_side(walker, board, changes->at[c], side);
    board->inquiry->work += 16 * (uint64_t)changes->count;
}

void walker_finish(const struct walker *walker, struct watch_board *board, enum certainty certainty)
{
    while (bfs_next(&board->bfs, walker->exits[certainty]) != NO_CELL)
        board->inquiry->work += 3;
}
