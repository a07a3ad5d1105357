/* The forms that an area is proposed in: rectangles, blobs and lines. */
#include <stdlib.h>

#include "generate/areas/shaper.h"
#include "generate/board/stagger.h"
#include "generate/cost/graph.h"
#include "generate/odds/logarithm.h"
#include "generate/search/sites.h"

int64_t square_root(int64_t number)
{
    return number > 0 ? (int64_t)log_scale(16, log_of((uint64_t)number) / 2) / 16 : 0;
}

static int32_t draw_between(struct search *search, int64_t low, int64_t high)
{
    return (int32_t)(low + search_draw(search, (uint64_t)MAX(high - low + 1, 1)));
}

/* The widths, or for axis 1 the heights, that an area may have. */
static struct range sides_of(const struct search *search, const struct recipe *recipe,
                             uint32_t axis)
{
    const struct range given = axis ? recipe->shapes->height : recipe->shapes->width;
    const int64_t size = axis ? map_rows(search->board->map) : search->board->map->width;
    return (struct range){MIN(MAX(given.low, recipe->areas->thickness), size),
                          MIN(given.high, size)};
}

/* The storeys of an area of so many cells. It is rather flat than tall. */
static int32_t draw_depth(struct search *search, const struct recipe *recipe, int64_t cells)
{
    int64_t high = recipe->depths.low;
    while (high < recipe->depths.high && 2 * (high + 1) * (high + 1) * (high + 1) <= cells)
        high++;
    return high > recipe->depths.low ? draw_between(search, recipe->depths.low, high)
                                     : (int32_t)high;
}

/* Rectangles */

static bool admits_prism(struct search *search, const struct proposal *proposal, struct prism prism)
{
    for (int32_t i = 0; i < prism_volume(prism); i++)
        if (!admits(search, proposal, prism_cell(search->board->map, prism, i)))
            return false;
    return true;
}

/* Moves the sides of a box out in turn, and with them those of its images if it is central. */
static struct prism grow_box(struct search *search, const struct proposal *proposal,
                             struct prism size)
{
    const struct map *map = search->board->map;
    struct prism own = cell_prism(map, proposal->seed);
    for (uint32_t open = size.depth > 1 ? SIDE_BITS : ALL_SIDES;
         open && board_spend(search->board, 1);) {
        const enum side side = search_draw_bit(search, open);
        struct prism wider = prism_union(own, prism_side(own, side, false));
        uint32_t orbit[4];
        for (int32_t corner = 0; proposal->is_central && corner < 2; corner++) {
            const uint32_t cell =
                prism_cell(map, wider, corner * ((int32_t)prism_volume(wider) - 1));
            for (uint32_t i = cell == NO_CELL ? 0 : map_orbit(map, cell, orbit); i-- > 0;)
                wider = prism_union(wider, cell_prism(map, orbit[i]));
        }
        if (wider.box.width <= size.box.width && wider.box.height <= size.box.height &&
            wider.depth <= size.depth &&
            admits_prism(search, proposal,
                         proposal->is_central ? wider : prism_side(own, side, false)))
            own = wider;
        else
            open &= ~(1U << side);
    }
    return own;
}

static bool box_suits(const struct search *search, const struct recipe *recipe, struct box box,
                      int32_t depth)
{
    return range_has(sides_of(search, recipe, 0), box.width) &&
           range_has(sides_of(search, recipe, 1), box.height) && range_has(recipe->depths, depth) &&
           range_has(recipe->shapes->cells, (int64_t)box.width * box.height * depth);
}

/* Of a few sizes, the one that is nearest to so many cells and not too long. */
static struct prism draw_size(struct search *search, const struct recipe *recipe, int64_t cells)
{
    const struct range widths = sides_of(search, recipe, 0), heights = sides_of(search, recipe, 1);
    const int32_t depth = draw_depth(search, recipe, cells);
    struct box best = {0};
    int64_t least = INT64_MAX;
    cells = MAX(cells / depth, 1);
    for (uint32_t try = 0; try < 4 || (!best.width && try < FEWEST_SITES); try++) {
        struct box box = {0};
        box.width = draw_between(
            search, widths.low,
            MIN(widths.high,
                MAX(widths.low + 2, MAX(2 * square_root(cells), 3 * cells / 2 / heights.high))));
        const int64_t height =
            MAX(MIN((cells + box.width / 2) / box.width, heights.high), heights.low);
        box.height = (int32_t)height;
        const int64_t longer = MAX(box.width, box.height), shorter = MIN(box.width, box.height);
        const int64_t misfit =
            llabs(box.width * height - cells) * 4 / cells + MAX(longer / shorter, 1);
        if (box_suits(search, recipe, box, depth) && misfit < least) {
            least = misfit;
            best = box;
        }
    }
    return (struct prism){best, 0, depth};
}

/* The size of so many storeys, less a gap at each seam. */
static struct prism whole_storeys(const struct map *map, int32_t gap, int32_t depth)
{
    return (struct prism){
        {0, 0, map->width - map->wrap_x * gap, map_rows(map) - map->wrap_y * gap}, 0, depth};
}

static bool propose_box(struct search *search, const struct proposal *proposal)
{
    const struct recipe *recipe = proposal->recipe;
    const struct prism own = grow_box(
        search, proposal,
        recipe->fills_outer ? whole_storeys(search->board->map, 0, (int32_t)recipe->depths.high)
                            : draw_size(search, recipe, proposal->cells));
    shape_take_prism(search, own);
    return box_suits(search, recipe, own.box, own.depth);
}

/* Moves one side of a rectangle by a cell, the nearest to the seed more often. */
static bool resize_box(struct search *search, const struct proposal *proposal)
{
    const struct map *map = search->board->map;
    const struct prism own = tract_prism(search->board, proposal->recipe->areas, proposal->self);
    const uint32_t sides = proposal->recipe->depths.high > 1 || own.depth > 1 ? MAX_SIDES : SIDES;
    const enum side first = search_draw(search, sides);
    const bool is_near = search_chance(search, 2);
    for (uint32_t turn = 0; turn < 2 * sides; turn++) {
        const struct prism line = prism_side(own, (first + turn) % sides, proposal->erases);
        if ((turn >= sides || !is_near ||
             box_holds_in_any_storey(map, box_grown(line.box, 1), proposal->seed)) &&
            admits_prism(search, proposal, line)) {
            shape_take_prism(search, line);
            return true;
        }
    }
    return false;
}

/* Splits a plot across its longer side if it can, with a wall between. */
static bool split_plot(struct search *search, const struct recipe *recipe, size_t number)
{
    struct box *plot = &search->shaper->plots.at[number];
    const struct range sides[] = {sides_of(search, recipe, 0), sides_of(search, recipe, 1)};
    const bool is_tall = plot->height > sides[1].high
                             ? plot->width <= sides[0].high || plot->height > plot->width
                         : plot->width > sides[0].high ? false
                                                       : plot->height > plot->width;
    for (uint32_t turn = 0; turn < 2; turn++) {
        const uint32_t axis = is_tall ^ turn;
        const int32_t length = (axis ? plot->height : plot->width) - recipe->gap;
        const int64_t across = axis ? plot->width : plot->height;
        const int64_t least = MAX(sides[axis].low, (recipe->least + across - 1) / across);
        if (length < 2 * least)
            continue;
        const int64_t low = MAX(least, length / 3);
        const int32_t first = draw_between(search, low, length - low);
        struct box other = *plot;
        *(axis ? &plot->height : &plot->width) = first;
        *(axis ? &other.y : &other.x) += first + recipe->gap;
        *(axis ? &other.height : &other.width) = length - first;
        return BOARD_PUSH(search->board, search->shaper->plots, other);
    }
    return false;
}

bool partition(struct search *search, const struct proposal *proposal, int64_t count)
{
    const struct recipe *recipe = proposal->recipe;
    const struct map *map = search->board->map;
    struct shaper *shaper = search->shaper;
    uint32_t orbit[4];
    const int64_t images = map_orbit(map, proposal->seed, orbit);
    const int64_t most = (recipe->shapes->is.high - recipe->areas->count) / images;
    const struct prism whole =
        grow_box(search, proposal,
                 whole_storeys(map, recipe->gap, draw_depth(search, recipe, recipe->usual)));
    const int64_t wanted = MIN(count * prism_volume(whole) / proposal->cells + 1, count / images);
    shaper->plots.count = 0;
    BOARD_PUSH(search->board, shaper->plots, whole.box);
    /* The largest first. Those that cannot be split go to the front. */
    for (size_t done = 0; done < shaper->plots.count && (int64_t)shaper->plots.count < most &&
                          board_spend(search->board, 1 + shaper->plots.count / 64);) {
        struct box *all = shaper->plots.at;
        for (size_t i = done + 1; i < shaper->plots.count; i++)
            if ((int64_t)all[i].width * all[i].height >
                (int64_t)all[done].width * all[done].height) {
                const struct box held = all[done];
                all[done] = all[i];
                all[i] = held;
            }
        done += ((int64_t)shaper->plots.count >= wanted &&
                 box_suits(search, recipe, all[done], whole.depth)) ||
                !split_plot(search, recipe, done);
    }
    EACH_IN (struct box, plot, shaper->plots) {
        plot->width = (int32_t)MIN(plot->width, recipe->shapes->width.high);
        plot->height = (int32_t)MIN(MIN(plot->height, recipe->shapes->height.high),
                                    recipe->most / plot->width / whole.depth);
        if (box_suits(search, recipe, *plot, whole.depth))
            shape_take_prism(search, (struct prism){*plot, whole.z, whole.depth});
    }
    return paint(search, recipe, true);
}

/* Blobs. A blob is the cells that cost least: by their distance within an ellipse, and by noise. */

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

int64_t noise_at(uint64_t seed, int32_t x, int32_t y, int32_t wave, int64_t height)
{
    const int32_t across = modulo(x, wave), down = modulo(y, wave);
    int64_t sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        const uint64_t point =
            key_of((uint32_t)(x - across + i % 2 * wave), (uint32_t)(y - down + i / 2 * wave));
        sum += ((int64_t)(random_hash(seed, point) % 513) - 256) *
               (i % 2 ? across : wave - across) * (i / 2 ? down : wave - down);
    }
    return sum * height / 256 / wave / wave;
}

struct prism offset_from(const struct map *map, uint32_t seed, uint32_t cell)
{
    const struct point at = point_minus(map_position(map, cell), map_position(map, seed));
    const int32_t rows = map_rows(map);
    return (struct prism){{offset_along(0, at.x, map->width, map->wrap_x),
                           offset_along(0, at.y, rows, map->wrap_y), 1, 1},
                          at.z,
                          1};
}

/* Lines of hexagons lie seven eighths of a cell apart. */
struct point halves_from(const struct map *map, uint32_t seed, uint32_t cell)
{
    const struct prism at = offset_from(map, seed, cell);
    struct point halves = {2 * at.box.x, 2 * at.box.y, 2 * at.z};
    if (map->grid == GRID_HEX) {
        halves.x += line_is_pushed(map, map_y(map, cell)) - line_is_pushed(map, map_y(map, seed));
        halves.y = halves.y * 7 / 8;
    } else if (map->grid == GRID_HEX_FLAT) {
        halves.y += line_is_pushed(map, map_x(map, cell)) - line_is_pushed(map, map_x(map, seed));
        halves.x = halves.x * 7 / 8;
    }
    return halves;
}

/* How many columns and rows a block goes on past its head, more than before it. */
static int32_t overhang_of(const struct map *map, const struct blob *blob)
{
    return map_is_of_hexagons(map) ? 0 : blob->brush - 1;
}

/* How far the axis of a long blob lies to one side, in sixteenths of a cell. At the seed it is 0.
 */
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
    const int32_t distance = (int32_t)MAX(MIN(most / 2 + wobble / 8, most), 0);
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
    blob.wave = (int32_t)MAX(MIN(radius / 17, LONGEST_WAVE), 3);
    if (!proposal->self && !proposal->hugs && !recipe->outer)
        blob.shyness = (int32_t)MIN(radius / 32 + 1, MOST_SHYNESS);
    if (!proposal->self && !is_bounded(shapes) && shapes->is.high == 1) {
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

/* Takes what a block changes, if all of it may be had and the area does not get too large. */
static bool take_block(struct search *search, struct blob *blob, uint32_t head, int64_t most)
{
    const struct proposal *proposal = blob->proposal;
    const struct recipe *recipe = proposal->recipe;
    const struct board *board = search->board;
    const int32_t size = brush_size(board->map, blob->brush);
    struct prism at = offset_from(board->map, proposal->seed, head);
    at.box.width = at.box.height = 1 + overhang_of(board->map, blob);
    at = prism_union(blob->bounds, at);
    int64_t cells = (int64_t)search->shaper->shape.count;
    for (int32_t i = 0; i < 2 * size; i++) {
        const uint32_t cell = brush_cell(board, blob->brush, head, 0, i % size);
        if (!admits(search, proposal, cell))
            return false;
        if (map_is_of_hexagons(board->map))
            at = prism_union(at, offset_from(board->map, proposal->seed, cell));
        const bool is_new = mark_of(search->shaper, cell) != TAKEN &&
                            is_member(board, recipe->areas, cell) == proposal->erases;
        if (i == size &&
            (cells > most || (!proposal->self && (at.box.width > recipe->shapes->width.high ||
                                                  at.box.height > recipe->shapes->height.high ||
                                                  at.depth > recipe->depths.high))))
            return false;
        cells += is_new;
        if (i >= size && is_new)
            shape_take(search, cell);
    }
    blob->bounds = at;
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

static bool grow_blob(struct search *search, const struct proposal *proposal)
{
    const struct board *board = search->board;
    const struct recipe *recipe = proposal->recipe;
    struct shaper *shaper = search->shaper;
    struct blob blob = draw_blob(search, proposal);
    uint32_t orbit[4];
    const int64_t images = proposal->is_central ? map_orbit(board->map, 0, orbit) : 1;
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

/* Lines */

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
    EACH_UPRIGHT_SIDE(side, map)
    if (points_equal(map->lattice->steps[side], square_lattice.steps[square]))
        return side;
    return square;
}

/* It goes on from its latest cell that it can, so it forks only where it has run into a corner. */
static bool grow_line(struct search *search, const struct proposal *proposal)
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

bool propose(struct search *search, const struct proposal *proposal)
{
    const struct recipe *recipe = proposal->recipe;
    if (recipe->figure->face == NO_FACE && !proposal->erases)
        return false;
    shape_begin(search);
    return (recipe->figure->is_box               ? proposal->self ? resize_box : propose_box
            : recipe->is_line && !proposal->self ? grow_line
                                                 : grow_blob)(search, proposal) &&
           paint(search, recipe, !proposal->erases);
}

/* Seeds */

uint32_t draw_area(struct search *search, const struct labelling *areas)
{
    for (uint32_t try = 0; areas->count && board_spend(search->board, ++try % 16 == 0);) {
        const uint32_t label = search_draw(search, areas->tracts.count);
        if (areas->tracts.at[label].cells)
            return label;
    }
    return 0;
}

uint32_t draw_small_area(struct search *search, const struct labelling *areas)
{
    uint32_t best = draw_area(search, areas);
    for (uint32_t try = 0; best && try < 3; try++) {
        const uint32_t label = draw_area(search, areas);
        best = label && areas->tracts.at[label].cells < areas->tracts.at[best].cells ? label : best;
    }
    return best;
}

/* A large area has enough of its box for a few tries. Else it goes some way round the ring. */
uint32_t draw_cell_of(struct search *search, const struct labelling *areas, uint32_t label)
{
    const struct tract *tract = &areas->tracts.at[label];
    uint32_t cell;
    for (uint32_t try = 0; tract->cells > search->board->cells / 16 && try < SEED_TRIES; try++)
        if (label_at(areas, cell = search_draw(search, search->board->cells)) == label)
            return cell;
    cell = tract->first;
    for (uint32_t left = search_draw(search, tract->cells);
         left && board_spend(search->board, left % 64 == 0); left--)
        cell = areas->after[cell];
    return cell;
}

static bool concerns(const struct search *search, const struct recipe *recipe,
                     const struct thing_set *things)
{
    for (uint32_t i = 0; i < things->class_count; i++)
        if (things->classes[i] == recipe->areas)
            return true;
    return selector_covers(things->selector, &search->board->scenario->faces[recipe->figure->face]);
}

/* A cell of something that an area must be close to, and the sides to leave it by. Or NO_CELL. */
static uint32_t draw_partner(struct search *search, const struct recipe *recipe, uint32_t *sides)
{
    EACH_TRACKER (each, search->draft) {
        if (each->kind != SUM_SIGHT || each->constraint->sight.sum.is.low == 0 ||
            !concerns(search, recipe, &each->watch->of) || search_chance(search, 8))
            continue;
        const struct thing_set *to = &each->watch->to;
        const struct labelling *areas =
            to->class_count ? to->classes[search_draw(search, to->class_count)] : NULL;
        const uint32_t label = areas ? draw_area(search, areas) : 0,
                       given = each->watch->shape.sides;
        struct item item = {.cell = NO_CELL};
        if (label)
            item.cell = draw_cell_of(search, areas, label);
        else if (!index_count(to->index) ||
                 !draw_thing(search, to->index,
                             &(struct wanted){.box = map_box(search->board->map)}, &item))
            continue;
        if (!label && (search->board->roles[item.face] & (ROLE_WAY | ROLE_SHAPED)) == ROLE_WAY)
            continue;
        *sides = given ? 0 : *sides;
        EACH_SIDE (side, search->board->map)
            *sides |= (given >> side & 1) << board_opposite(search->board, side);
        return item.cell;
    }
    return NO_CELL;
}

/* The middle between a cell and its images. */
static uint32_t centre_of(const struct map *map, uint32_t cell)
{
    uint32_t orbit[4];
    struct box box = {0};
    for (uint32_t i = cell == NO_CELL ? 0 : map_orbit(map, cell, orbit); i-- > 0;)
        box = box_union(box, cell_box(map, orbit[i]));
    return map_cell(map, box.x + box.width / 2, box.y + box.height / 2);
}

/* From a partner it goes straight on to the first cell that will do. Else it likes some elbow room.
 */
bool find_seed(struct search *search, struct proposal *proposal, struct box box, bool is_snug)
{
    const struct board *board = search->board;
    const struct recipe *recipe = proposal->recipe;
    const int32_t radius = (int32_t)square_root(proposal->cells) / 2;
    for (int32_t try = 0;
         recipe->figure->face != NO_FACE && try < SEED_TRIES && board_spend(search->board, 1);
         try++) {
        const bool is_free =
            4 * (int64_t)box.width * box.height > board->cells || try < SEED_TRIES / 8;
        const uint32_t label = is_snug && is_free ? draw_area(search, recipe->areas) : 0;
        uint32_t sides = (1U << board->map->lattice->turn_count) - 1, orbit[4];
        uint32_t cell = label     ? draw_cell_of(search, recipe->areas, label)
                        : is_free ? draw_partner(search, recipe, &sides)
                                  : NO_CELL;
        const bool has_partner = cell != NO_CELL;
        const enum side way = search_draw_bit(search, sides);
        cell = has_partner ? cell : draw_cell(search, box);
        cell = proposal->is_central ? centre_of(board->map, cell) : cell;
        bool is_good = false;
        for (int32_t left = has_partner ? 2 * WIDEST_BERTH : 1; left && cell != NO_CELL && !is_good;
             left--) {
            shape_begin(search);
            proposal->seed = cell;
            is_good = admits(search, proposal, cell) && box_holds(board->map, box, cell) &&
                      (proposal->is_central ||
                       map_orbit(board->map, cell, orbit) == map_orbit(board->map, 0, orbit));
            cell = board_step(board, cell, way);
        }
        const int32_t room = has_partner || recipe->figure->is_box
                                 ? 0
                                 : radius * (SEED_TRIES / 2 - try) / (SEED_TRIES / 2);
        EACH_UPRIGHT_SIDE(side, board->map)
        is_good =
            is_good && (room <= 0 ||
                        admits(search, proposal, map_step(board->map, proposal->seed, side, room)));
        if (is_good && (try > SEED_TRIES / 2 || odds_accept(search->odds, &search->random,
                                                            recipe->figure->face, proposal->seed)))
            return true;
    }
    return false;
}
