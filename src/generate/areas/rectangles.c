/* Rectangles, which are boxes in 3D: one grown from a cell, or a large one split into rooms. */
#include <stdlib.h>

#include "generate/areas/shaper.h"
#include "generate/cost/graph.h"

/* The widths, or for axis 1 the heights, that an area may have. There may be none. */
static struct range sides_of(const struct search *search, const struct recipe *recipe,
                             uint32_t axis)
{
    const struct range given = axis ? recipe->shapes->height : recipe->shapes->width;
    const int64_t size = axis ? map_rows(search->board->map) : search->board->map->width;
    return (struct range){MIN(MAX(given.low, recipe->areas->thickness), size),
                          MIN(given.high, size)};
}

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
        uint32_t orbit[MAX_ORBIT];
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
            MIN(widths.high, MAX(widths.low + 2, MAX(2 * square_root(cells),
                                                     3 * cells / 2 / MAX(heights.high, 1)))));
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

bool grow_rectangle(struct search *search, const struct proposal *proposal)
{
    const struct recipe *recipe = proposal->recipe;
    const struct prism own = grow_box(
        search, proposal,
        recipe->fills_outer ? whole_storeys(search->board->map, 0, (int32_t)recipe->depths.high)
                            : draw_size(search, recipe, proposal->cells));
    shape_take_prism(search, own);
    return box_suits(search, recipe, own.box, own.depth);
}

/* The side that is nearest to the seed moves more often. */
bool resize_rectangle(struct search *search, const struct proposal *proposal)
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
    const int64_t images = orbit_size(map, proposal->seed);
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
        plot->width = (int32_t)clamped(plot->width, 1, recipe->shapes->width.high);
        plot->height = (int32_t)MIN(MIN(plot->height, recipe->shapes->height.high),
                                    recipe->most / plot->width / whole.depth);
        if (box_suits(search, recipe, *plot, whole.depth))
            shape_take_prism(search, (struct prism){*plot, whole.z, whole.depth});
    }
    return paint(search, recipe, true);
}
