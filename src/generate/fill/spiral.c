/* Rings go clockwise and anticlockwise in turn. The plan's scan flips them. */
#include "generate/fill/spiral.h"

#include <string.h>

/* Where a position of a box comes in the order. */
static uint32_t rank_in(struct box box, int32_t x, int32_t y, bool *is_upright)
{
    const int32_t ring = MIN(MIN(x, box.width - 1 - x), MIN(y, box.height - 1 - y));
    const int32_t right = box.width - 1 - 2 * ring, bottom = box.height - 1 - 2 * ring;
    x -= ring;
    y -= ring;
    *is_upright = y > 0 && y < bottom;
    if (right == 0 || bottom == 0)
        return (uint32_t)(x + y);
    const int32_t length = 2 * (right + bottom);
    const int32_t along = y == 0 || x == right ? x + y : length - x - y;
    return (uint32_t)((right - 1) * (bottom - 1) + (ring % 2 ? length - 1 - along : along));
}

bool spiral_order(struct frame *frame, const struct frame_plan *plan)
{
    const struct map *map = frame->board->map;
    const struct box box = box_clipped(map, plan->searched);
    const size_t area = (size_t)box.width * (size_t)box.height;
    if (!LIST_RESERVE(frame->ranked, area) || !LIST_RESERVE(frame->is_upright, frame->cells.count))
        return false;
    memset(frame->ranked.at, 0, area * sizeof *frame->ranked.at);
    for (size_t i = 0; i < frame->order.count; i++) {
        const uint32_t place = frame->order.at[i], cell = frame->cells.at[place];
        const int32_t x = modulo(map_x(map, cell) - box.x, map->width);
        const int32_t y = modulo(map_y(map, cell) - box.y, map->height);
        const uint32_t rank = rank_in(box, plan->scan & SCAN_LEFTWARD ? box.width - 1 - x : x,
                                      plan->scan & SCAN_UPWARD ? box.height - 1 - y : y,
                                      &frame->is_upright.at[place]);
        frame->ranked.at[frame->board->sampling->order == FILL_INWARD ? area - 1 - rank : rank] =
            place;
    }
    uint32_t *order = frame->order.at;
    for (size_t rank = 0; rank < area; rank++)
        if (frame->ranked.at[rank] != ABSENT)
            *order++ = frame->ranked.at[rank];
    return true;
}
