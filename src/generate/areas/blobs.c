/* A blob is the cells that cost least: by their distance within an ellipse, and by noise. */
#include "generate/areas/shaper.h"
#include "generate/cost/graph.h"
#include "generate/odds/logarithm.h"

enum { COST_OF_SEED = 8 * RIM_COST }; /* so that none is below 0 */

struct blob {
    const struct proposal *proposal;
    uint64_t noise;
    int64_t along[2];    /* the direction of its longer axis, 16 long */
    int64_t radii[2];    /* in sixteenths of a cell */
    int32_t bend;        /* cells from one bend of its axis to the next, or 0 if that is straight */
    int32_t shyness;     /* the most cells that it keeps from what it may not take */
    int32_t wave;        /* the size of its lobes */
    int32_t brush;       /* the side of the blocks that it is made of */
    int32_t depth;       /* the storeys that it is to have */
    int32_t middle;      /* of those, in half storeys from the seed */
    struct prism bounds; /* so far, from the seed */
};

/* How many columns and rows a block goes on past its head, more than before it. */
static int32_t overhang_of(const struct map *map, const struct blob *blob)
{
    return map_is_of_hexagons(map) ? 0 : blob->brush - 1;
}

/* How far the axis of a long blob lies to one side of the seed, in sixteenths of a cell. */
static int64_t sway(const struct blob *blob, int32_t along)
{
    int64_t sum = 0;
    for (int32_t i = -2; blob->bend && i <= 2; i++)
        sum += noise_at(blob->noise + 1, along + i, 0, blob->bend, (int64_t)blob->bend * SWAY) -
               noise_at(blob->noise + 1, i, 0, blob->bend, (int64_t)blob->bend * SWAY);
    return sum / 5;
}

/* The border, a region or an image would cut a blob off straight, so it keeps a distance that
 * varies. */
static int64_t shore_cost(struct search *search, const struct blob *blob, uint32_t cell,
                          struct box at)
{
    const int32_t most = blob->shyness;
    const int64_t wobble = noise_at(blob->noise + 2, at.x, at.y, most + 2, INT64_C(6) * most);
    const int32_t distance = (int32_t)clamped(most / 2 + wobble / 8, 0, most);
    const struct map *map = search->board->map;
    for (enum side side = 0; distance && side < map->lattice->turn_count; side++) {
        const int32_t x = map->lattice->steps[side].x, y = map->lattice->steps[side].y,
                      far = overhang_of(map, blob);
        const uint32_t probe = board_offset(search->board, cell, x * distance + (x + 1) * far / 2,
                                            y * distance + (y + 1) * far / 2);
        const bool counts = !blob->proposal->recipe->is_bridged || probe == NO_CELL ||
                            !search->board->clearances[probe];
        if (counts && !admits(search, blob->proposal, probe))
            return SHORE_COST;
    }
    return 0;
}

/* Queues the block that a cell heads. */
static void offer_block(struct search *search, const struct blob *blob, uint32_t cell)
{
    if (cell == NO_CELL || !flood_add(search->draft, cell, 0))
        return;
    const struct map *map = search->board->map;
    const struct box at = offset_from(map, blob->proposal->seed, cell).box;
    const struct point halves = halves_from(map, blob->proposal->seed, cell);
    const int64_t x = halves.x + overhang_of(map, blob), y = halves.y + overhang_of(map, blob);
    const int64_t w = (int64_t)(halves.z - blob->middle) * RIM_COST / blob->depth;
    const int64_t u = (x * blob->along[0] + y * blob->along[1]) * RIM_COST / 2 / blob->radii[0];
    const int64_t v =
        (y * blob->along[0] - x * blob->along[1] + 2 * sway(blob, blob->along[0] ? at.x : at.y)) *
        RIM_COST / 2 / blob->radii[1];
    const int32_t shift = (int32_t)(blob->noise % 64) + halves.z;
    const int64_t drift =
        blob->proposal->erases ? 0 : drift_over_ground(search, blob->proposal->recipe, cell);
    const int64_t cost =
        square_root(u * u + v * v + w * w) + shore_cost(search, blob, cell, at) +
        noise_at(blob->noise, at.x + shift, at.y + shift / 3, blob->wave, BROAD_NOISE) +
        noise_at(~blob->noise, at.x + at.y / 2, at.y - at.x / 2, MAX(MIN(blob->wave / 2, 4), 2),
                 FINE_NOISE) -
        drift * DRIFT_COST / LOG_TWO;
    frontier_push(search, (uint32_t)MAX(cost + COST_OF_SEED, 0), cell);
}

static void offer_neighbours(struct search *search, const struct blob *blob, uint32_t head)
{
    EACH_SIDE (side, search->board->map)
        if (side_is_upright(search->board->map->lattice, side) || blob->depth > 1)
            offer_block(search, blob, board_step(search->board, head, side));
}

static struct blob draw_blob(struct search *search, const struct proposal *proposal)
{
    static const int64_t DIRECTIONS[][2] = {{16, 0}, {0, 16},  {15, 6},   {11, 11},
                                            {6, 15}, {-6, 15}, {-11, 11}, {-15, 6}};
    const struct recipe *recipe = proposal->recipe;
    const struct area_shapes *shapes = recipe->shapes;
    const struct map *map = search->board->map;
    const int32_t depth =
        proposal->self && recipe->depths.high > 1 ? 2 : draw_depth(search, recipe, proposal->cells);
    const int64_t radius = MAX(square_root(proposal->cells / depth * 256 / 3), 16);
    const int64_t stretch =
        proposal->is_central || proposal->self ? 16 : draw_between(search, 16, 28);
    const int64_t length = MAX(shapes->width.low, shapes->height.low) * 9;
    const bool is_long = !proposal->self && length > radius;
    const int64_t *along = DIRECTIONS[is_long ? shapes->height.low > shapes->width.low
                                              : search_draw(search, COUNT_OF(DIRECTIONS))];
    struct blob blob = {proposal,
                        random_next(&search->random),
                        {along[0], along[1]},
                        .brush =
                            proposal->erases ? MAX(recipe->clearance, 1) : recipe->areas->thickness,
                        .depth = depth};
    if (depth % 2 == 0 && !proposal->self)
        blob.middle = 2 * map_position(map, proposal->seed).z < map_depth(map) ? 1 : -1;
    const int64_t widest =
        MAX(MIN(MIN(shapes->width.high, shapes->height.high), INT16_MAX) * 6, radius);
    blob.radii[0] =
        is_long ? MAX(radius * stretch / 16, length) : MIN(radius * stretch / 16, widest);
    blob.radii[1] = MAX(radius * radius / blob.radii[0], 8);
    if (is_long && blob.radii[0] > 4 * blob.radii[1]) {
        /* A river is as wide at its ends as in the middle. */
        blob.bend = (int32_t)MAX(blob.radii[1] / 3, 10);
        blob.radii[0] *= 4;
    }
    blob.wave = (int32_t)clamped(radius / 17, 3, LONGEST_WAVE);
    if (!proposal->self && !proposal->hugs && !recipe->outer)
        blob.shyness = (int32_t)MIN(radius / 32 + 1, MOST_SHYNESS);
    if (!proposal->self && !recipe->ringed && !is_bounded(shapes) && shapes->is.high == 1) {
        /* One that has the map to itself winds all through it. */
        blob.radii[0] = blob.radii[1] = 8 * radius;
        blob.wave = MIN(blob.wave, 4 + 2 * blob.brush);
    }
    if (blob.brush == 1 &&
        (proposal->cells >= (proposal->erases ? 4 : SMOOTH_CELLS) ||
         recipe->figure->shore != NO_FACE) &&
        !search_chance(search, 16))
        blob.brush = 2;
    return blob;
}

static bool would_change(const struct search *search, const struct proposal *proposal,
                         uint32_t cell)
{
    return mark_of(search->shaper, cell) != TAKEN &&
           is_member(search->board, proposal->recipe->areas, cell) == proposal->erases;
}

/* Takes what a block changes, if all of it may be had and the area does not get too large. */
static bool take_block(struct search *search, struct blob *blob, uint32_t head, int64_t most)
{
    const struct proposal *proposal = blob->proposal;
    const struct recipe *recipe = proposal->recipe;
    const struct board *board = search->board;
    const int32_t size = brush_size(board->map, blob->brush);
    struct prism bounds = offset_from(board->map, proposal->seed, head);
    bounds.box.width = bounds.box.height = 1 + overhang_of(board->map, blob);
    bounds = prism_union(blob->bounds, bounds);
    int64_t cells = (int64_t)search->shaper->shape.count;
    for (int32_t i = 0; i < size; i++) {
        const uint32_t cell = brush_cell(board, blob->brush, head, 0, i);
        if (!admits(search, proposal, cell))
            return false;
        if (map_is_of_hexagons(board->map))
            bounds = prism_union(bounds, offset_from(board->map, proposal->seed, cell));
        cells += would_change(search, proposal, cell);
    }
    if (cells > most || (!proposal->self && (bounds.box.width > recipe->shapes->width.high ||
                                             bounds.box.height > recipe->shapes->height.high ||
                                             bounds.depth > recipe->depths.high)))
        return false;
    for (int32_t i = 0; i < size; i++) {
        const uint32_t cell = brush_cell(board, blob->brush, head, 0, i);
        if (would_change(search, proposal, cell))
            shape_take(search, cell);
    }
    blob->bounds = bounds;
    return true;
}

static bool falls_short(const struct blob *blob)
{
    const struct area_shapes *shapes = blob->proposal->recipe->shapes;
    return blob->bounds.box.width < shapes->width.low ||
           blob->bounds.box.height < shapes->height.low ||
           MAX(blob->bounds.depth, 1) < blob->proposal->recipe->depths.low;
}

/* Takes the block at a place along the axis and across it, and offers those beside it. */
static bool take_on_axis(struct search *search, struct blob *blob, int32_t along, int32_t across,
                         int64_t most)
{
    const struct map *map = search->board->map;
    const struct point by = {blob->along[0] ? along : across, blob->along[0] ? across : along, 0};
    const uint32_t head = map_locate(map, point_plus(map_position(map, blob->proposal->seed), by));
    if (head == NO_CELL || !take_block(search, blob, head, most))
        return false;
    offer_neighbours(search, blob, head);
    return true;
}

/* A river first runs its whole length, so that it does not use up its cells in getting wide. */
static void trace_axis(struct search *search, struct blob *blob, int64_t most)
{
    int32_t ends[2] = {0, 0};
    bool is_open[2] = {true, true};
    for (int32_t step = 0; (is_open[0] || is_open[1]) && falls_short(blob) &&
                           board_spend(search->board, 2) && step < (int64_t)search->board->cells;
         step++) {
        const int32_t along = step % 2 ? -(step + 1) / 2 : step / 2;
        const int64_t aim = sway(blob, along) / (blob->along[0] ? -16 : 16);
        int32_t *end = &ends[step % 2];
        const int32_t turn = (aim > *end) - (aim < *end);
        if (!is_open[step % 2])
            continue;
        is_open[step % 2] = take_on_axis(search, blob, along, *end, most);
        if (is_open[step % 2] && turn && take_on_axis(search, blob, along, *end + turn, most))
            *end += turn;
    }
}

bool grow_blob(struct search *search, const struct proposal *proposal)
{
    const struct board *board = search->board;
    const struct recipe *recipe = proposal->recipe;
    struct shaper *shaper = search->shaper;
    struct blob blob = draw_blob(search, proposal);
    const int64_t images = proposal->is_central ? full_orbit(board->map) : 1;
    const int64_t cells = MAX(proposal->cells / images, 1),
                  most = proposal->self ? INT64_MAX : recipe->most / images;
    bool is_small = true;
    size_t refused = 0;
    if (!flood_begin(search->draft))
        return false;
    for (int32_t i = 0; i < brush_size(board->map, blob.brush); i++)
        offer_block(search, &blob, brush_cell(board, blob.brush, proposal->seed, i, 0));
    if (blob.bend && images == 1)
        trace_axis(search, &blob, most);
    const uint64_t dearest =
        COST_OF_SEED + (proposal->hugs || proposal->self ? UINT16_MAX : DEAREST_COST);
    while (shaper->heap.count && *shaper->heap.at >> 32 < dearest && is_small &&
           board_spend(search->board, 2)) {
        const uint32_t head = frontier_pop(shaper);
        if (!take_block(search, &blob, head, most)) {
            refused++;
            continue;
        }
        offer_neighbours(search, &blob, head);
        is_small = (int64_t)shaper->shape.count < cells || (!proposal->self && falls_short(&blob));
        if (proposal->self && !shaper->shape.count &&
            search->draft->flood->queue.count > FIRST_HORIZON)
            return false;
    }
    if (proposal->is_picky && refused * 100 > (refused + shaper->heap.count) * CUT_PERCENT)
        return false;
    /* It is seldom possible to stretch a river that has stopped short. */
    if (!proposal->self && !proposal->hugs && images == 1 && falls_short(&blob))
        return false;
    return proposal->self || (int64_t)shaper->shape.count * images >= MAX(recipe->least, cells / 2);
}
