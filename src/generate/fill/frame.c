#include "generate/fill/frame.h"

#include <stdlib.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/board/stagger.h"

static bool had_memory(struct frame *frame, bool enough)
{
    frame->out_of_memory |= !enough;
    return enough;
}

static bool reserve(struct frame *frame, size_t places)
{
    const struct layer *layer = frame->layer;
    return had_memory(frame,
                      LIST_RESERVE(frame->cells, places) && LIST_RESERVE(frame->order, places) &&
                          LIST_RESERVE(frame->rows, places) && LIST_RESERVE(frame->fixed, places) &&
                          LIST_RESERVE(frame->next, places * layer->stencil.tie_count) &&
                          LIST_RESERVE(frame->live, places * layer->words));
}

static void reset(struct frame *frame, const struct layer *layer)
{
    for (size_t place = 1; frame->has_places && place < frame->cells.count; place++)
        frame->places[frame->cells.at[place]] = ABSENT;
    frame->has_places = false;
    frame->layer = layer;
    frame->search.stencil = &layer->stencil;
    frame->cells.count = frame->order.count = 0;
}

/* Any cells */

static void frame_begin(struct frame *frame, const struct layer *layer)
{
    reset(frame, layer);
    if (!frame->places)
        frame->places = memory_new(frame->board->cells, sizeof *frame->places);
    frame->has_places = had_memory(frame, frame->places && LIST_PUSH(frame->cells, NO_CELL));
}

static uint32_t frame_add(struct frame *frame, uint32_t cell)
{
    if (!frame->has_places)
        return ABSENT;
    if (!frame->places[cell] && had_memory(frame, LIST_PUSH(frame->cells, cell)))
        frame->places[cell] = (uint32_t)frame->cells.count - 1;
    return frame->places[cell];
}

static bool tie_up(struct frame *frame, uint32_t place)
{
    const struct layer *layer = frame->layer;
    const struct map *map = frame->board->map;
    const uint32_t cell = frame->cells.at[place], ties = layer->stencil.tie_count;
    const struct point at = map_position(map, cell);
    for (uint32_t tie = 0; tie < ties; tie++) {
        const struct tie_reach reach = layer->reaches[tie];
        const uint32_t far = reach.to_image
                                 ? map_image(map, cell, tie - layer->side_count)
                                 : map_locate(map, position_shifted(map, at, reach.offset));
        uint32_t *next = &frame->next.at[(size_t)place * ties + tie];
        const uint64_t *fitting = NULL;
        *next = ABSENT;
        if (far == NO_CELL)
            fitting = layer->at_border[tie];
        else if (far == cell)
            fitting = layer->on_itself[tie];
        else if (frame->places[far])
            *next = frame->places[far];
        else if (layer->states[far] != CELL_OPEN)
            fitting = layer_fitting(layer, layer->stencil.ties[tie].back, layer->grid[far]);
        if (fitting && !rows_narrow(frame_live(frame, place), fitting, layer->words))
            return false;
    }
    return true;
}

static bool frame_close(struct frame *frame, uint32_t leeway)
{
    const struct layer *layer = frame->layer;
    if (frame->out_of_memory || !reserve(frame, frame->cells.count))
        return false;
    frame->width = 0;
    frame->order.count = 0;
    for (uint32_t w = 0; w < layer->words; w++)
        frame_live(frame, ABSENT)[w] = 0;
    for (uint32_t place = 1; place < frame->cells.count; place++) {
        const uint32_t cell = frame->cells.at[place];
        uint64_t *live = frame_live(frame, place);
        masks_for_fill(frame->board, layer, cell, leeway, live);
        if (!bitset_meets(live, live, layer->words) || !tie_up(frame, place))
            return false;
        frame->order.at[frame->order.count++] = place;
    }
    return true;
}

/* Boxes */

static bool takes(const struct frame *frame, const struct frame_plan *plan, uint32_t cell)
{
    const uint8_t state = frame->layer->states[cell];
    return state == CELL_OPEN || (plan->redraws && state == CELL_FILLED &&
                                  box_holds_in_any_storey(frame->board->map, plan->core, cell));
}

/* A walk over a box: `minor` steps of one, `major` times. */
struct scan {
    int32_t x, y, minor, major;
    int32_t minor_dx, minor_dy, major_dx, major_dy;
};

static struct scan scan_of(struct box box, uint32_t way)
{
    const int32_t dx = way & SCAN_LEFTWARD ? -1 : 1, dy = way & SCAN_UPWARD ? -1 : 1;
    const int32_t x = dx < 0 ? box.x + box.width - 1 : box.x;
    const int32_t y = dy < 0 ? box.y + box.height - 1 : box.y;
    if (way & SCAN_COLUMNS)
        return (struct scan){x, y, box.height, box.width, 0, dy, dx, 0};
    return (struct scan){x, y, box.width, box.height, dx, 0, 0, dy};
}

static bool goes_back(const struct frame_plan *plan, int32_t line)
{
    return plan->scan & SCAN_WINDING && line % 2;
}

/* Goes up from a position. A cell's images come right after it. */
static void add_stack(struct frame *frame, const struct frame_plan *plan, struct point at)
{
    const struct map *map = frame->board->map;
    for (; at.z < map_depth(map); at.z++) {
        const uint32_t cell = map_locate(map, at);
        if (cell == NO_CELL || !takes(frame, plan, cell))
            continue;
        uint32_t orbit[MAX_ORBIT];
        for (uint32_t n = 0, size = map_orbit(map, cell, orbit); n < size; n++)
            if (frame->layer->states[orbit[n]] <= frame->layer->states[cell])
                frame_add(frame, orbit[n]);
    }
}

static void add_box(struct frame *frame, const struct frame_plan *plan, struct box box)
{
    const struct scan scan = scan_of(box_clipped_to_storey(frame->board->map, box), plan->scan);
    for (int32_t j = 0; j < scan.major; j++)
        for (int32_t count = 0; count < scan.minor; count++) {
            const int32_t i = goes_back(plan, j) ? scan.minor - 1 - count : count;
            add_stack(frame, plan,
                      (struct point){scan.x + i * scan.minor_dx + j * scan.major_dx,
                                     scan.y + i * scan.minor_dy + j * scan.major_dy, 0});
        }
}

static bool over_any_box(struct frame *frame, const struct frame_plan *plan)
{
    frame_begin(frame, frame->layer);
    add_box(frame, plan, plan->searched);
    const size_t searched = frame->cells.count;
    add_box(frame, plan, plan->whole);
    if (!frame_close(frame, plan->leeway))
        return false;
    frame->order.count = searched - 1;
    return true;
}

bool frame_is_simple(const struct board *board, const struct layer *layer, struct box whole)
{
    const struct map *map = board->map;
    return layer->stencil.tie_count == layer->side_count &&
           (!map->wrap_x || whole.width < map->width) &&
           (!map->wrap_y || whole.height < map_rows(map));
}

/* What a step across each side adds to a place, from one position of the ring. */
static void find_strides(const struct map *map, struct box ring, int32_t x, int32_t y,
                         uint32_t strides[MAX_SIDES])
{
    const struct point at = {ring.x + x, ring.y + y, 0};
    EACH_SIDE (side, map) {
        const struct point step =
            point_minus(position_shifted(map, at, map->lattice->steps[side]), at);
        strides[side] = (uint32_t)((step.z * ring.height + step.y) * ring.width + step.x);
    }
}

/*
 * Places run along the rows of the box and its ring, and then through the storeys. The ring's first
 * corner serves as ABSENT.
 */
static void tie_grid(struct frame *frame, struct box ring)
{
    const struct map *map = frame->board->map;
    const int32_t line = map->grid == GRID_HEX ? ring.y : ring.x;
    const bool is_pushed = map_is_of_hexagons(map) && line_is_pushed(map, line);
    if (frame->width == ring.width && frame->is_pushed == is_pushed &&
        (map_is_3d(map) ? frame->height == ring.height : frame->height >= ring.height))
        return;
    const uint32_t sides = frame->layer->side_count, count = (uint32_t)frame->cells.count;
    uint32_t strides[2][2][MAX_SIDES] = {0}, *next = frame->next.at;
    for (int32_t i = 0; i < 4; i++)
        find_strides(map, ring, i % 2, i / 2, strides[i / 2][i % 2]);
    for (uint32_t place = 0, y = 0; place < count; y++)
        for (int32_t x = 0; x < ring.width; x++, place++)
            for (uint32_t side = 0; side < sides; side++) {
                const uint32_t far = place + strides[y % 2][x % 2][side];
                *next++ = far < count || !map_is_3d(map) ? far : ABSENT;
            }
    frame->width = ring.width;
    frame->height = ring.height;
    frame->is_pushed = is_pushed;
}

/* Gives the cells that the frame takes their rows, and lists the places that constrain them. */
static bool gather_storey(struct frame *frame, const struct frame_plan *plan, struct box ring,
                          int32_t z)
{
    const struct layer *layer = frame->layer;
    const struct map map = *frame->board->map;
    const uint32_t words = layer->words;
    const uint64_t *base = masks_base_rows(layer, plan->leeway);
    const bool uniform = masks_are_uniform(layer, plan->leeway) && !layer->domains->numbers;
    uint32_t *cells = frame->cells.at, *fixed = frame->fixed.at + frame->fixed.count;
    uint32_t place = (uint32_t)(z * ring.width * ring.height);
    uint64_t *live = frame_live(frame, place);
    for (int32_t y = 0; y < ring.height; y++) {
        const int32_t row = map.wrap_y ? modulo(ring.y + y, map_rows(&map)) : ring.y + y;
        const int32_t stacked = row < 0 || row >= map_rows(&map) ? -1 : z * map_rows(&map) + row;
        for (int32_t x = 0; x < ring.width; x++, place++, live += words) {
            const uint32_t cell = cells[place] = map_cell(&map, ring.x + x, stacked);
            const bool inside = x > 0 && y > 0 && x < ring.width - 1 && y < ring.height - 1;
            if (inside && cell != NO_CELL && takes(frame, plan, cell)) {
                if (uniform && words == 1)
                    *live = *base;
                else if (!masks_for_fill(frame->board, layer, cell, plan->leeway, live))
                    return false;
                continue;
            }
            for (uint32_t w = 0; w < words; w++)
                live[w] = 0;
            if (plan->is_fenced && y == ring.height - 1 && cell != NO_CELL &&
                layer->states[cell] == CELL_OPEN)
                cells[place] = NO_CELL;
            if (cells[place] == NO_CELL || layer->states[cell] != CELL_OPEN)
                *fixed++ = place;
        }
    }
    frame->fixed.count = (size_t)(fixed - frame->fixed.at);
    return true;
}

/* Fits one storey to the outside, above or below it. */
static bool fit_to_border(struct frame *frame, struct box ring, int32_t z, enum side side)
{
    const struct layer *layer = frame->layer;
    const uint32_t area = (uint32_t)(ring.width * ring.height);
    for (uint32_t i = layer_border_limits(layer, side) ? area : 0; i-- > 0;) {
        uint64_t *live = frame_live(frame, (uint32_t)z * area + i);
        if (bitset_meets(live, live, layer->words) &&
            !rows_narrow(live, layer->at_border[side], layer->words))
            return false;
    }
    return true;
}

static bool gather_grid(struct frame *frame, const struct frame_plan *plan, struct box ring)
{
    const struct map *map = frame->board->map;
    frame->fixed.count = 0;
    for (int32_t z = 0; z < map_depth(map); z++)
        if (!gather_storey(frame, plan, ring, z))
            return false;
    return !map_is_3d(map) || (fit_to_border(frame, ring, 0, DOWN) &&
                               fit_to_border(frame, ring, map_depth(map) - 1, UP));
}

/* Past the ends of a row lies the ring, which has no rows to narrow. */
static bool fit_grid(struct frame *frame)
{
    const struct layer *layer = frame->layer;
    for (size_t i = 0; i < frame->fixed.count; i++) {
        const uint32_t place = frame->fixed.at[i], cell = frame->cells.at[place];
        for (enum side side = 0; side < layer->side_count; side++) {
            const uint32_t near = frame->next.at[(size_t)place * layer->side_count + side];
            if (near >= frame->cells.count)
                continue;
            uint64_t *live = frame_live(frame, near);
            if (bitset_meets(live, live, layer->words) &&
                !rows_narrow(live,
                             cell == NO_CELL ? layer->at_border[layer->stencil.ties[side].back]
                                             : layer_fitting(layer, side, layer->grid[cell]),
                             layer->words))
                return false;
        }
    }
    return true;
}

static void order_grid(struct frame *frame, const struct frame_plan *plan, struct box ring)
{
    const struct scan scan =
        scan_of(box_clipped_to_storey(frame->board->map, plan->searched), plan->scan);
    const int32_t ahead = scan.minor_dx + scan.minor_dy * ring.width;
    const uint32_t words = frame->layer->words;
    const size_t area = (size_t)ring.width * (size_t)ring.height, end = frame->cells.count;
    uint32_t *order = frame->order.at;
    for (int32_t j = 0; j < scan.major; j++) {
        int32_t lowest = (scan.y + j * scan.major_dy - ring.y) * ring.width + scan.x +
                         j * scan.major_dx - ring.x;
        const int32_t step = goes_back(plan, j) ? -ahead : ahead;
        lowest += goes_back(plan, j) ? (scan.minor - 1) * ahead : 0;
        for (int32_t i = 0; i < scan.minor; i++, lowest += step)
            for (size_t place = (size_t)lowest; place < end; place += area) {
                const uint64_t *live = frame->live.at + place * words;
                *order = (uint32_t)place;
                order += *live || bitset_meets(live, live, words);
            }
    }
    frame->order.count = (size_t)(order - frame->order.at);
}

bool frame_over(struct frame *frame, const struct layer *layer, const struct frame_plan *plan)
{
    reset(frame, layer);
    if (!frame_is_simple(frame->board, layer, plan->whole))
        return over_any_box(frame, plan);
    const struct box ring = box_grown(box_clipped_to_storey(frame->board->map, plan->whole), 1);
    const int32_t depth = map_depth(frame->board->map);
    const size_t places = (size_t)ring.width * (size_t)ring.height * (size_t)depth;
    if (!reserve(frame, places))
        return false;
    frame->cells.count = places;
    tie_grid(frame, ring);
    if (!gather_grid(frame, plan, ring) || !fit_grid(frame))
        return false;
    order_grid(frame, plan, ring);
    return true;
}

struct patch frame_patch(const struct frame *frame)
{
    return (struct patch){.cell_count = (uint32_t)frame->cells.count,
                          .next = frame->next.at,
                          .live = frame->live.at,
                          .order = frame->order.at,
                          .order_count = (uint32_t)frame->order.count,
                          .rows = frame->rows.at};
}

void frame_free(struct frame *frame)
{
    stencil_search_free(&frame->search);
    free(frame->cells.at);
    free(frame->order.at);
    free(frame->next.at);
    free(frame->rows.at);
    free(frame->live.at);
    free(frame->fixed.at);
    free(frame->ranked.at);
    free(frame->is_upright.at);
    free(frame->places);
    *frame = (struct frame){.board = frame->board};
}
