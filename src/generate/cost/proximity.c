#include "generate/cost/proximity.h"

#include "generate/board/roles.h"

/* The ways to read an offset round a seam. Returns how many. */
static uint32_t readings(int32_t offset, int32_t size, bool wraps, int32_t all[3])
{
    all[0] = wraps ? modulo(offset, size) : offset;
    all[1] = all[0] - size;
    all[2] = size;
    return !wraps ? 1 : all[0] ? 2 : 3;
}

bool offset_is_close(const struct map *map, struct vicinity shape, int32_t dx, int32_t dy)
{
    int32_t xs[3], ys[3];
    const uint32_t y_count = readings(dy, map->height, map->wrap_y, ys);
    for (uint32_t i = readings(dx, map->width, map->wrap_x, xs); i-- > 0;)
        for (uint32_t j = 0; j < y_count; j++)
            if (vicinity_has(shape, xs[i], ys[j]))
                return true;
    return false;
}

/* Between two stretches of an axis. */
static int32_t axis_gap(int32_t from, int32_t length, int32_t other, int32_t other_length,
                        int32_t size, bool wraps)
{
    const int32_t offset = wraps ? modulo(other - from, size) : other - from;
    const int32_t ahead = offset - length + 1,
                  behind = (wraps ? size : 0) - offset - other_length + 1;
    return MAX(wraps ? MIN(ahead, behind) : MAX(ahead, behind), 0);
}

static bool is_close_on_lattice(const struct board *board, const struct proximity *proximity,
                                struct item from, struct item to)
{
    const int32_t slack = item_extent(board, from) + item_extent(board, to);
    struct vicinity round = {board->map->lattice, METRIC_CHEBYSHEV, proximity->reach + slack, false,
                             0};
    if (slack > 0 && !cell_is_near(board->map, round, from.cell, to.cell))
        return false;
    for (uint32_t i = 0; i < item_size(board, from); i++) {
        const uint32_t own = item_cell(board, from, i);
        for (uint32_t j = 0; own != NO_CELL && j < item_size(board, to); j++) {
            const uint32_t other = item_cell(board, to, j);
            if (other != NO_CELL && cell_is_near(board->map, proximity->shape, own, other))
                return true;
        }
    }
    return false;
}

/* The gap between their boxes settles it for most pairs. */
static bool is_close(const struct board *board, const struct proximity *proximity, struct item from,
                     struct item to)
{
    const struct map *map = board->map;
    if (!map_is_of_squares(map))
        return is_close_on_lattice(board, proximity, from, to);
    const struct box a = item_box(board, from), b = item_box(board, to);
    const int32_t across = axis_gap(a.x, a.width, b.x, b.width, map->width, map->wrap_x);
    const int32_t down = axis_gap(a.y, a.height, b.y, b.height, map->height, map->wrap_y);
    const uint32_t from_size = item_size(board, from), to_size = item_size(board, to);
    if (MAX(across, down) > proximity->reach)
        return false;
    if (!proximity->shape.sides) {
        if (!vicinity_has(proximity->shape, across, down))
            return false;
        if ((int32_t)from_size == a.width * a.height && (int32_t)to_size == b.width * b.height)
            return true;
    }
    const struct face *own = &board->scenario->faces[from.face],
                      *other = &board->scenario->faces[to.face];
    const int32_t dx = map_x(map, to.cell) - other->x - (map_x(map, from.cell) - own->x);
    const int32_t dy = map_y(map, to.cell) - other->y - (map_y(map, from.cell) - own->y);
    for (uint32_t i = 0; i < from_size; i++)
        for (uint32_t j = 0; j < to_size; j++)
            if (offset_is_close(map, proximity->shape, dx + other[j].x - own[i].x,
                                dy + other[j].y - own[i].y))
                return true;
    return false;
}

struct nearby_scan {
    const struct board *board;
    const struct proximity *proximity;
    struct item item;
    bool backward;
    item_visitor *visit;
    void *data;
};

static bool visit_if_close(void *data, struct item other)
{
    const struct nearby_scan *scan = data;
    return item_key(scan->board, other) == item_key(scan->board, scan->item) ||
           !is_close(scan->board, scan->proximity, scan->backward ? other : scan->item,
                     scan->backward ? scan->item : other) ||
           scan->visit(scan->data, other);
}

/* Between tiles, and with no seam in reach. Lines go from the middle outward. */
static bool scan_spans(const struct nearby_scan *scan, const struct thing_plane *plane)
{
    const struct map *map = scan->board->map;
    const struct proximity *proximity = scan->proximity;
    const int32_t x = map_x(map, scan->item.cell), y = map_y(map, scan->item.cell);
    const bool skips_centre = !proximity->has_centre || plane->layer == scan->item.layer;
    for (int32_t i = 0; i <= 2 * proximity->reach; i++) {
        const int32_t dy = i % 2 ? -(i + 1) / 2 : i / 2, line = (y + dy) * map->width;
        const struct line_span span =
            proximity->spans[proximity->reach + (scan->backward ? -dy : dy)];
        if (y + dy < 0 || y + dy >= map->height)
            continue;
        const uint32_t from =
            (uint32_t)(line + MAX(x + (scan->backward ? -span.high : span.low), 0));
        const uint32_t end =
            (uint32_t)(line + MIN(x + (scan->backward ? -span.low : span.high) + 1, map->width));
        for (uint32_t cell = plane_next(plane, from, end); cell < end;
             cell = plane_next(plane, cell + 1, end))
            if (!(skips_centre && cell == scan->item.cell) &&
                !scan->visit(scan->data, plane_item(scan->board, plane, cell)))
                return false;
    }
    return true;
}

bool proximity_scan(const struct board *board, const struct proximity *proximity, struct item item,
                    bool backward, item_visitor *visit, void *data)
{
    struct nearby_scan scan = {board, proximity, item, backward, visit, data};
    const struct index *index = backward ? proximity->of : proximity->to;
    const bool meets_seam = (board->map->wrap_x || board->map->wrap_y) &&
                            board->clearances[item.cell] < proximity->reach;
    for (const struct thing_plane *plane = index->planes;
         plane < index->planes + index->plane_count; plane++) {
        const int32_t reach = proximity->reach + (plane->is_piece ? index->extent : 0);
        if (plane->count &&
            !(item.is_piece || plane->is_piece || meets_seam || !map_is_of_squares(board->map)
                  ? plane_scan_round(board, plane, item, reach, visit_if_close, &scan)
                  : scan_spans(&scan, plane)))
            return false;
    }
    return true;
}

static bool count_down(void *data, struct item item)
{
    (void)item;
    return --*(int64_t *)data > 0;
}

int64_t proximity_count(const struct board *board, const struct proximity *proximity,
                        struct item item, int64_t most)
{
    int64_t left = most;
    if (left > 0)
        proximity_scan(board, proximity, item, false, count_down, &left);
    return most - left;
}

struct measuring {
    struct draft *draft;
    struct tracker *tracker;
};

/* Where the things of `to` are those of `of`, each of a pair that is too close bears half. */
static bool measure(void *data, struct item item)
{
    const struct measuring *measuring = data;
    struct board *board = measuring->draft->board;
    const struct proximity *proximity = measuring->tracker->proximity;
    struct range is = measuring->tracker->constraint->vicinity.is;
    if (!area_has(&measuring->tracker->constraint->in, item.cell))
        is.low = 0;
    const int64_t count = proximity_count(board, proximity, item, most_worth_counting(is));
    draft_report(measuring->draft, measuring->tracker, item_key(board, item),
                 range_gap(is, count) *
                     (count > is.high && proximity->of == proximity->to ? UNIT / 2 : UNIT));
    return board_spend(board, 1 + (uint64_t)count / 32);
}

/* For a thing that has gained a partner, where none are too many. */
static bool relieve(void *data, struct item item)
{
    const struct measuring *measuring = data;
    const uint32_t key = item_key(measuring->draft->board, item);
    if (measuring->tracker->constraint->vicinity.is.low > 1 &&
        violations_get(&measuring->tracker->violations, key))
        return measure(data, item);
    if (measuring->tracker->constraint->vicinity.is.low == 1)
        draft_report(measuring->draft, measuring->tracker, key, 0);
    return board_spend(measuring->draft->board, key % 8 == 0);
}

/* Whether a thing that has come or gone can alter the amount of any other. */
static bool may_matter(const struct tracker *tracker, bool has_come)
{
    const struct range is = tracker->constraint->vicinity.is;
    return tracker->violations.list.count || (has_come ? is.high != RANGE_OPEN : is.low > 0);
}

static void see_face(struct measuring *measuring, uint32_t cell, uint32_t face, uint32_t other_face,
                     bool has_come)
{
    const struct board *board = measuring->draft->board;
    struct tracker *tracker = measuring->tracker;
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    const uint32_t other_tile = board->scenario->faces[other_face].tile;
    struct item items[2];
    for (uint32_t i = items_anchored(board, &sum->of, cell, face, items); i-- > 0;)
        if (!items[i].is_piece && selector_has(&sum->of, other_tile))
            continue;
        else if (has_come)
            measure(measuring, items[i]);
        else
            draft_report(measuring->draft, tracker, item_key(board, items[i]), 0);
    for (uint32_t i = items_anchored(board, &sum->to, cell, face, items); i-- > 0;)
        if ((items[i].is_piece || !selector_has(&sum->to, other_tile)) &&
            may_matter(tracker, has_come))
            proximity_scan(board, tracker->proximity, items[i], true,
                           has_come && sum->is.high == RANGE_OPEN ? relieve : measure, measuring);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    struct measuring measuring = {draft, tracker};
    tracker->newcomers = 0;
    EACH_CHANGE (change, draft)
        if (change_interests(draft, change, tracker)) {
            const uint32_t face = change_new_face(draft, change);
            tracker->newcomers |=
                tracker->constraint->vicinity.is.low > 0 &&
                ((draft->board->roles[face] | draft->board->roles[change->old_face]) & ROLE_SCARCE);
            see_face(&measuring, change->cell, change->old_face, face, false);
            see_face(&measuring, change->cell, face, change->old_face, true);
        }
    return board_spend(draft->board, 0);
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    index_scan(draft->board, tracker->proximity->of, map_box(draft->board->map), measure,
               &(struct measuring){draft, tracker});
}

static bool has_room_for_more(void *data, struct item item)
{
    const struct measuring *measuring = data;
    const int64_t most = measuring->tracker->constraint->vicinity.is.high;
    return most > 0 && proximity_count(measuring->draft->board, measuring->tracker->proximity, item,
                                       most + 1) <= most;
}

static bool clashes(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell)
{
    const struct board *board = draft->board;
    const struct proximity *proximity = tracker->proximity;
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    const uint32_t face = board->layers[layer].grid[cell];
    struct item items[2];
    if (sum->is.high == RANGE_OPEN)
        return false;
    for (uint32_t i = items_anchored(board, &sum->of, cell, face, items); i-- > 0;)
        if (proximity_count(board, proximity, items[i], sum->is.high + 1) > sum->is.high)
            return true;
    if (sum->is.high == 0 && proximity->of == proximity->to && !sum->sides)
        return false;
    for (uint32_t i = items_anchored(board, &sum->to, cell, face, items); i-- > 0;)
        if (!proximity_scan(board, proximity, items[i], true, has_room_for_more,
                            &(struct measuring){draft, tracker}))
            return true;
    return false;
}

/* What is close on one line is one stretch, but for the centre. */
static struct line_span find_span(struct vicinity shape, int32_t dy, int32_t reach)
{
    struct line_span span = {-reach, reach};
    while (span.low <= reach && !vicinity_has(shape, span.low, dy))
        span.low++;
    while (span.high >= span.low && !vicinity_has(shape, span.high, dy))
        span.high--;
    return span.low > reach ? (struct line_span){1, 0} : span;
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    const struct vicinity shape = vicinity_of(board->map, sum);
    const int32_t reach =
        MAX(MIN(shape.distance - shape.is_strict,
                map_longest_line(board->map) * (map_is_of_hexagons(board->map) ? 2 : 1)),
            0);
    struct proximity *proximity = tracker->proximity = BOARD_NEW(board, struct proximity, 1);
    struct line_span *spans = BOARD_NEW(board, struct line_span, 2 * (size_t)reach + 1);
    if (board->arena.failed)
        return false;
    for (int32_t dy = -reach; dy <= reach && board_goes_on(board); dy++)
        spans[reach + dy] = find_span(shape, dy, reach);
    *proximity = (struct proximity){
        index_for(draft, &sum->of), index_for(draft, &sum->to), shape, reach, spans,
        vicinity_has(shape, 0, 0)};
    if (!proximity->of || !proximity->to)
        return false;
    tracker->stage = top_layer(proximity->of->layers | proximity->to->layers);
    draft_watch(draft, tracker, &sum->of);
    draft_watch(draft, tracker, &sum->to);
    return true;
}

const struct tracker_steps proximity_steps = {start, recount, update, .clashes = clashes};
