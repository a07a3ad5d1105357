/* Areas that are lines: random walks that do not touch themselves. */
#include "generate/areas/shaper.h"

/* Whether a line can go on into a cell without touching itself. */
static bool is_fresh(struct search *search, const struct proposal *proposal, uint32_t cell,
                     enum side way)
{
    if (!admits(search, proposal, cell) || mark_of(search->shaper, cell) == TAKEN)
        return false;
    const struct map *map = search->board->map;
    const struct point step = map->lattice->steps[way];
    for (int32_t i = 0; i < 9; i++) {
        const struct point at = {i % 3 - 1, i / 3 - 1, 0};
        const uint32_t next = board_shift(search->board, cell, at);
        const bool is_ahead = map_is_of_hexagons(map)
                                  ? at.x * at.y < 1 && !points_equal(at, point_times(step, -1))
                                  : at.x * step.x + at.y * step.y >= 0;
        if (is_ahead && next != NO_CELL && mark_of(search->shaper, next) == TAKEN)
            return false;
    }
    return true;
}

/* The side whose step goes most nearly as that across a side of a square. */
static enum side side_toward(const struct map *map, enum side square)
{
    EACH_UPRIGHT_SIDE (side, map)
        if (points_equal(map->lattice->steps[side], square_lattice.steps[square]))
            return side;
    return square;
}

/* It goes on from its latest cell that it can, so it forks only where it has run into a corner. */
bool grow_line(struct search *search, const struct proposal *proposal)
{
    const struct area_shapes *shapes = proposal->recipe->shapes;
    struct shaper *shaper = search->shaper;
    const struct map *map = search->board->map;
    struct box bounds = {0, 0, 1, 1};
    const uint32_t turns = map->lattice->turn_count;
    const struct point seed = map_position(map, proposal->seed);
    enum side heading = search_draw(search, turns);
    if (shapes->width.low != shapes->height.low)
        heading = side_toward(map, shapes->width.low > shapes->height.low
                                       ? 2 * seed.x < map->width ? EAST : WEST
                                   : 2 * seed.y < map_rows(map) ? SOUTH
                                                                : NORTH);
    enum side way = heading;
    shape_take(search, proposal->seed);
    for (size_t from = shaper->shape.count; from && board_spend(search->board, 2);) {
        const int64_t cells = (int64_t)shaper->shape.count;
        if (cells >= proposal->recipe->most ||
            (cells >= proposal->cells && bounds.width >= shapes->width.low &&
             bounds.height >= shapes->height.low))
            break;
        if (search_chance(search, STRAIGHT_STEPS))
            way = way == heading || shapes->is.high == 1 ? search_draw(search, turns) : heading;
        const uint32_t tip = shaper->shape.at[--from],
                       turn = search_draw(search, 2) ? turns - 1 : 1;
        for (uint32_t i = 0; i < turns; i++, way = (way + turn) % turns) {
            const uint32_t next = board_step(search->board, tip, way);
            if (!is_fresh(search, proposal, next, way))
                continue;
            const struct box wider =
                box_union(bounds, offset_from(search->board->map, proposal->seed, next).box);
            if (wider.width > shapes->width.high || wider.height > shapes->height.high)
                continue;
            bounds = wider;
            shape_take(search, next);
            from = shaper->shape.count;
            break;
        }
    }
    return (int64_t)shaper->shape.count >= proposal->recipe->least;
}
