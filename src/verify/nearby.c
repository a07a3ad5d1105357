#include "verify/nearby.h"

static uint32_t *sum_at(const struct nearby *nearby, int32_t x, int32_t y)
{
    return &nearby->sums[(size_t)y * ((size_t)nearby->check->map->width + 1) + (size_t)x];
}

bool nearby_start(struct nearby *nearby, struct check *check)
{
    const struct map *map = check->map;
    nearby->check = check;
    nearby->enough = nearby->is.high == RANGE_OPEN ? nearby->is.low : nearby->is.high + 1;
    nearby->sums =
        check_new(check, (size_t)map->height + 1, ((size_t)map->width + 1) * sizeof(uint32_t));
    if (!nearby->sums)
        return false;
    int64_t total = 0;
    for (struct thing thing = {0}; next_thing(check, nearby->selector, &thing); total++) {
        nearby->has_pieces |= thing.size > 1;
        for (uint32_t i = 0; i < thing.size; i++) {
            const uint32_t cell = thing_cell(check, &thing, i);
            ++*sum_at(nearby, map_x(map, cell) + 1, map_y(map, cell) + 1);
        }
    }
    for (int32_t y = 1; y <= map->height && goes_on_after(check, (uint64_t)map->width); y++) {
        uint32_t *row = sum_at(nearby, 0, y), in_row = 0;
        const uint32_t *above = sum_at(nearby, 0, y - 1);
        for (int32_t x = 1; x <= map->width; x++) {
            in_row += row[x];
            row[x] = above[x] + in_row;
        }
    }
    nearby->is_met = check_new(check, bitset_words(thing_id_limit(check)), sizeof(uint64_t));
    nearby->met = check_new(check, (size_t)MIN(nearby->enough, total) + MAX_THINGS_IN_CELL + 1,
                            sizeof(uint32_t));
    return nearby->is_met && nearby->met;
}

static void meet(struct nearby *nearby, const struct thing *thing)
{
    bitset_add(nearby->is_met, thing->id);
    nearby->met[nearby->met_count++] = thing->id;
}

static void count_cell(struct nearby *nearby, uint32_t cell)
{
    struct thing things[MAX_THINGS_IN_CELL];
    const uint32_t count = things_at(nearby->check, nearby->selector, cell, things);
    for (uint32_t i = 0; i < count; i++) {
        if (bitset_has(nearby->is_met, things[i].id))
            continue;
        meet(nearby, &things[i]);
        nearby->last = things[i];
        nearby->count++;
    }
}

static bool is_in_reach(const struct nearby *nearby, int32_t dx, int32_t dy)
{
    return metric_compare(nearby->metric, dx, dy, nearby->distance) + nearby->is_strict <= 0;
}

static uint32_t sum_in(const struct nearby *nearby, struct box box)
{
    const int32_t end_x = box.x + box.width, end_y = box.y + box.height;
    return *sum_at(nearby, end_x, end_y) - *sum_at(nearby, box.x, end_y) -
           *sum_at(nearby, end_x, box.y) + *sum_at(nearby, box.x, box.y);
}

/* Adds to the count from a box of the map. */
typedef void box_counter(struct nearby *nearby, struct box box, struct point from);

/* All that the sums say, within reach or not. */
static void add_box(struct nearby *nearby, struct box box, struct point from)
{
    (void)from;
    nearby->count += sum_in(nearby, box);
}

/* The things that are within reach of `from`. */
static void count_box(struct nearby *nearby, struct box box, struct point from)
{
    const uint32_t amount = sum_in(nearby, box);
    /* How far the box reaches from there, in each direction. */
    const int32_t west = from.x - box.x, east = box.width - 1 - west;
    const int32_t north = from.y - box.y, south = box.height - 1 - north;
    if (amount == 0 || nearby->count >= nearby->enough || !goes_on(nearby->check) ||
        !is_in_reach(nearby, MIN(MIN(west, east), 0), MIN(MIN(north, south), 0)))
        return;
    if (nearby->sums_suffice && !box_has(box, from.x, from.y) &&
        is_in_reach(nearby, MAX(west, east), MAX(north, south))) {
        nearby->count += amount;
    } else if (box.width == 1 && box.height == 1) {
        count_cell(nearby, map_cell(nearby->check->map, box.x, box.y));
    } else {
        struct box halves[2] = {box, box};
        if (box.width >= box.height) {
            halves[0].width /= 2;
            halves[1].x += halves[0].width;
            halves[1].width -= halves[0].width;
        } else {
            halves[0].height /= 2;
            halves[1].y += halves[0].height;
            halves[1].height -= halves[0].height;
        }
        const bool nearer = box.width >= box.height ? from.x >= halves[1].x : from.y >= halves[1].y;
        count_box(nearby, halves[nearer], from);
        count_box(nearby, halves[!nearer], from);
    }
}

/* The things at the offsets `low` to `high` from a cell, round the seams. */
static void count_offsets(struct nearby *nearby, uint32_t cell, struct point low, struct point high,
                          box_counter *count)
{
    const struct map *map = nearby->check->map;
    for (int32_t down = -map->wrap_y; down <= map->wrap_y; down++) {
        for (int32_t across = -map->wrap_x; across <= map->wrap_x; across++) {
            const struct point from = {map_x(map, cell) + across * map->width,
                                       map_y(map, cell) + down * map->height, 0};
            const int32_t x = MAX(from.x + low.x, 0), end_x = MIN(from.x + high.x + 1, map->width);
            const int32_t y = MAX(from.y + low.y, 0), end_y = MIN(from.y + high.y + 1, map->height);
            if (x < end_x && y < end_y)
                count(nearby, (struct box){x, y, end_x - x, end_y - y}, from);
        }
    }
}

/* In the square round a cell. Across a seam each cell is taken once, at its shortest offset. */
static void count_round(struct nearby *nearby, uint32_t cell, int32_t reach, box_counter *count)
{
    const struct map *map = nearby->check->map;
    const int32_t across = map->wrap_x ? map->width : INT32_MAX,
                  down = map->wrap_y ? map->height : INT32_MAX;
    count_offsets(nearby, cell,
                  (struct point){-MIN(reach, (across - 1) / 2), -MIN(reach, (down - 1) / 2), 0},
                  (struct point){MIN(reach, across / 2), MIN(reach, down / 2), 0}, count);
}

static void count_along(struct nearby *nearby, uint32_t cell, enum side side)
{
    const struct map *map = nearby->check->map;
    const int32_t steps = MIN(nearby->distance, side_dx(side) ? map->width : map->height);
    const struct point first = {side_dx(side), side_dy(side), 0},
                       last = {steps * first.x, steps * first.y, 0};
    const bool leads_on = first.x + first.y > 0;
    count_offsets(nearby, cell, leads_on ? first : last, leads_on ? last : first, count_box);
}

/* The sum in the square round a thing of one cell, without itself. */
static int64_t sum_round(struct nearby *nearby, const struct thing *thing, int32_t reach)
{
    nearby->count = -(int64_t)selector_has(nearby->selector, thing->part);
    count_round(nearby, thing->cell, reach, add_box);
    return nearby->count;
}

/*
 * Most things need no exact count: a square within their reach holds enough, and the square round
 * their reach not too many.
 */
static bool squares_suffice(struct nearby *nearby, const struct thing *thing, int32_t reach)
{
    static const int32_t INNER_TENTHS[] = {
        [METRIC_MANHATTAN] = 5, [METRIC_CHEBYSHEV] = 10, [METRIC_EUCLIDEAN] = 7};
    if (thing->size > 1 || nearby->sides || reach < 0)
        return false;
    const int64_t inner = sum_round(nearby, thing, reach * INNER_TENTHS[nearby->metric] / 10);
    return (nearby->has_pieces ? MIN(inner, 1) : inner) >= nearby->is.low &&
           sum_round(nearby, thing, reach) <= nearby->is.high;
}

bool nearby_holds(struct nearby *nearby, const struct thing *thing)
{
    const int32_t reach = nearby->distance - nearby->is_strict;
    if (squares_suffice(nearby, thing, reach))
        return true;
    nearby->count = 0;
    nearby->sums_suffice =
        thing->size == 1 && !nearby->has_pieces && !nearby->sides && nearby->enough > 1;
    meet(nearby, thing);
    for (uint32_t i = 0; i < thing->size; i++) {
        const uint32_t cell = thing_cell(nearby->check, thing, i);
        if (!nearby->sides)
            count_round(nearby, cell, reach, count_box);
        for (enum side side = NORTH; side < SIDES; side++)
            if (nearby->sides & 1U << side)
                count_along(nearby, cell, side);
    }
    while (nearby->met_count > 0)
        bitset_remove(nearby->is_met, nearby->met[--nearby->met_count]);
    nearby->count = MIN(nearby->count, nearby->enough);
    return range_has(nearby->is, nearby->count);
}
