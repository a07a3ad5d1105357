/* Works out which steps a board allows, and walks them. */
#include "compile/walker.h"

void walker_init(struct walker *walker, struct board *board, const struct walk *walk,
                 const struct selector *subjects, const struct selector *objects)
{
    struct arena *arena = &board->arena;
    const size_t places = board->place_count;
    walker->sensor =
        board_sense(board, (struct senses){&walk->through, {subjects, objects}, walk->via});
    walker->has_via = walk->via != NULL;
    walker->neighbours = ARENA_NEW(arena, uint32_t, places * SIDES);
    walker->steps[MAYBE] = ARENA_NEW(arena, uint8_t, places);
    walker->steps[SURELY] = ARENA_NEW(arena, uint8_t, places);
    walker->subjects = ARENA_NEW(arena, struct sure_thing, 2 * places * board->layer_count);
    walker->distances = ARENA_NEW(arena, uint32_t, places);
    walker->queue = ARENA_NEW(arena, uint32_t, places);
    for (uint32_t place = 0; place < places && !arena->failed; place++) {
        walker->distances[place] = UNREACHED;
        EACH_SIDE (side, &board->scenario->map)
            walker->neighbours[(size_t)place * SIDES + side] =
                compiled_place(board->compiled,
                               map_step(&board->scenario->map, board_cell(board, place), side, 1));
    }
}

static bool can_cross(const struct walker *walker, const struct board *board, uint32_t from,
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

static void refresh_place(struct walker *walker, const struct board *board, uint32_t place,
                          enum certainty certainty)
{
    const bool is_walkable = sensor_matches(board, walker->sensor, place, certainty);
    EACH_SIDE (side, &board->scenario->map) {
        const uint32_t next = walker->neighbours[(size_t)place * SIDES + side];
        if (next == NO_PLACE)
            continue;
        const bool is_open = is_walkable &&
                             sensor_matches(board, walker->sensor, next, certainty) &&
                             can_cross(walker, board, place, side, next, certainty);
        set_step(&walker->steps[certainty][place], side, is_open);
        set_step(&walker->steps[certainty][next], board->scenario->map.lattice->opposites[side],
                 is_open);
    }
}

void walker_refresh(struct walker *walker, struct board *board)
{
    const struct short_list *changes = &walker->sensor->changes;
    for (uint32_t c = 0; c < changes->count; c++) {
        refresh_place(walker, board, changes->at[c], MAYBE);
        refresh_place(walker, board, changes->at[c], SURELY);
    }
    board->inquiry->work += 16 * (uint64_t)changes->count;
}

void walker_begin(struct walker *walker, enum certainty certainty)
{
    while (walker->count > 0)
        walker->distances[walker->queue[--walker->count]] = UNREACHED;
    walker->next = 0;
    walker->certainty = certainty;
}

static void reach(struct walker *walker, uint32_t place, uint32_t distance)
{
    if (walker->distances[place] == UNREACHED) {
        walker->distances[place] = distance;
        walker->queue[walker->count++] = place;
    }
}

void walker_start_at(struct walker *walker, uint32_t place)
{
    reach(walker, place, 0);
}

uint32_t walker_next(struct walker *walker, struct board *board)
{
    if (walker->next == walker->count)
        return NO_PLACE;
    const uint32_t place = walker->queue[walker->next++];
    for (uint32_t sides = walker->steps[walker->certainty][place]; sides; sides &= sides - 1)
        reach(walker, walker->neighbours[(size_t)place * SIDES + word_lowest(sides)],
              walker->distances[place] + 1);
    board->inquiry->work += 3;
    return place;
}

void walker_finish(struct walker *walker, struct board *board)
{
    while (walker_next(walker, board) != NO_PLACE)
        ;
}

uint32_t walker_distance(const struct walker *walker, struct board *board, struct sure_thing thing)
{
    uint32_t nearest = UNREACHED;
    for (uint32_t i = 0; i < thing_size(board, thing); i++) {
        const uint32_t distance = walker->distances[thing_place(board, thing, i)];
        nearest = MIN(nearest, distance);
        board->inquiry->work += 2;
    }
    return nearest;
}
