/* The sums that keeping things apart, a pattern or the size of a piece puts bounds on. */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/packing.h"
#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

/* Things that must all be apart from each other, and where they count. */
struct crowd {
    const char *section; /* or NULL */
    struct vicinity apart;
    faceset tiles, pieces, anchors;
    const struct area *area;
    const char *noun;
};

static struct cell_patch crowd_patch(struct grid *grid, const struct crowd *crowd, faceset pieces)
{
    const faceset faces = faceset_or(grid->sets, crowd->tiles, pieces);
    const struct cell_patch patch = patch_of_map(grid);
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        *patch_place(&patch, grid->map, cell) =
            (!crowd->area || area_has(crowd->area, cell)) && cell_may_show(grid, faces, cell);
    return patch;
}

static void bound_crowd(struct relaxation *lp, const struct crowd *crowd, int64_t most,
                        const char *text)
{
    struct inequality *inequality = new_inequality(lp, NO_LOW, most, text);
    inequality->area = crowd->area;
    inequality->touching = crowd->pieces;
    add_amounts(lp->grid, inequality, crowd->tiles, 1);
}

/* Each thing stands for one of its cells. */
static void add_blocks(struct relaxation *lp, const struct crowd *crowd)
{
    struct grid *grid = lp->grid;
    const struct cell_patch patch =
        crowd_patch(grid, crowd, crowd->area ? crowd->pieces : crowd->anchors);
    const int64_t area = swept_area(grid, &patch, crowd->apart);
    const int64_t own = footprint(grid, BLANK, crowd->apart);
    const struct packing packing = most_apart(grid, &patch, crowd->apart);
    free(patch.cells);
    const int64_t most = MIN(packing.most, area / own);
    const char *section = crowd->section, *noun = crowd->noun, *text;
    if (most == packing.blocks && most > 1)
        text =
            grid_text(grid, "under [%s], %" PRId64 " blocks hold one %s each", section, most, noun);
    else if (most == packing.most)
        text = grid_text(grid, "under [%s] there is room for only %" PRId64 " of %s", section, most,
                         noun);
    else
        text = grid_text(grid,
                         "under [%s] each %s keeps %" PRId64
                         " cells to itself, so there is room for %" PRId64,
                         section, noun, own, most);
    bound_crowd(lp, crowd, most, text);
}

/* Across a seam a piece falls into parts, which sweep no less unless they come near each other. */
static bool keeps_its_footprint(const struct map *map, const struct orientation *shape,
                                struct vicinity apart)
{
    const int64_t margin = (int64_t)apart.distance + 2;
    if (map_is_of_hexagons(map))
        return !map->wrap_x && !map->wrap_y;
    return (!map->wrap_x || shape->width + margin <= map->width) &&
           (!map->wrap_y || shape->height + margin <= map_rows(map));
}

/* Each piece keeps more to itself than one cell does. */
static void add_footprints(struct relaxation *lp, const struct crowd *crowd)
{
    struct grid *grid = lp->grid;
    const struct cell_patch patch = crowd_patch(grid, crowd, crowd->pieces);
    const int64_t area = swept_area(grid, &patch, crowd->apart);
    const int64_t of_a_cell = footprint(grid, BLANK, crowd->apart);
    free(patch.cells);
    struct inequality *inequality = new_inequality(lp, NO_LOW, area, NULL);
    add_amounts(grid, inequality, crowd->tiles, of_a_cell);
    int64_t smallest = crowd->tiles == NO_FACES ? INT64_MAX : of_a_cell;
    EACH_FACE (f, grid->sets, crowd->anchors) {
        if (!inequality->amounts || !grid_goes_on(grid))
            return;
        const int64_t own =
            keeps_its_footprint(grid->map, shape_of(grid, f), crowd->apart)
                ? footprint(grid, grid->scenario->faces[f].orientation, crowd->apart)
                : of_a_cell;
        inequality->amounts[f] += (int32_t)own;
        smallest = MIN(smallest, own);
    }
    inequality->high_text = grid_text(grid,
                                      "under [%s] each %s keeps %" PRId64
                                      " cells or more to itself, so there is room for %" PRId64,
                                      crowd->section, crowd->noun, smallest, area / smallest);
}

/* The largest rectangle that fits into each thing, as far as their boxes tell. */
static struct box common_rectangle(struct grid *grid, const struct crowd *crowd)
{
    const struct box cell = {0, 0, 1, 1};
    struct box common = {0, 0, grid->map->width, grid->map->height};
    EACH_FACE (f, grid->sets, crowd->anchors) {
        const struct orientation *shape = shape_of(grid, f);
        if (shape->face_count != (uint32_t)(shape->width * shape->height))
            return cell;
        common.width = MIN(common.width, shape->width);
        common.height = MIN(common.height, shape->height);
    }
    return crowd->tiles == NO_FACES ? common : cell;
}

/*
 * Each thing has a rectangle to itself that reaches `margin` cells past its right and lower sides.
 * A row of cells crosses only so many of them, and so does a column.
 */
static void add_rectangles(struct relaxation *lp, const struct crowd *crowd)
{
    struct grid *grid = lp->grid;
    const struct map *map = grid->map;
    int32_t margin = crowd->apart.distance;
    while (!vicinity_has(crowd->apart, margin, margin))
        margin--;
    const struct box own = common_rectangle(grid, crowd);
    const int64_t width = map->width + (map->wrap_x ? 0 : margin),
                  height = map->height + (map->wrap_y ? 0 : margin);
    const int64_t own_width = MIN(own.width + margin, width),
                  own_height = MIN(own.height + margin, height);
    const int64_t across = width / own_width, down = height / own_height;
    const int64_t most = map->wrap_x && map->wrap_y
                             ? MIN(across * height / own_height, down * width / own_width)
                             : across * down;
    const char *text = grid_text(
        grid,
        "%seach %s takes a block of %" PRId64 "x%" PRId64 ", and the map has room for %" PRId64,
        crowd->section ? grid_text(grid, "under [%s] ", crowd->section) : "", crowd->noun,
        own_width, own_height, most);
    if (own.width * own.height > 1 || map->wrap_x || map->wrap_y)
        bound_crowd(lp, crowd, most, text);
}

void add_piece_packing(struct relaxation *lp, const struct tally *tally)
{
    const struct selection *of = &tally->of;
    /* Pieces of one layer share no cell. */
    const struct crowd crowd = {.apart = {&square_lattice, METRIC_CHEBYSHEV, 0, false, 0},
                                .tiles = NO_FACES,
                                .pieces = of->pieces,
                                .anchors = of->anchors,
                                .noun = tally->noun};
    if (map_is_of_squares(lp->grid->map) && tally->total.low > 1 &&
        only_layer(lp->grid, of->pieces) < MAX_LAYERS && of->tiles == NO_FACES)
        add_rectangles(lp, &crowd);
}

static struct crowd narrow_crowd(struct facesets *sets, struct crowd crowd,
                                 const struct selection *to)
{
    crowd.tiles = faceset_and(sets, crowd.tiles, to->tiles);
    crowd.pieces = faceset_and(sets, crowd.pieces, to->pieces);
    crowd.anchors = faceset_and(sets, crowd.anchors, to->anchors);
    return crowd;
}

static void add_crowd(struct relaxation *lp, const struct crowd *crowd)
{
    if (!has_room(lp) || (crowd->tiles == NO_FACES && crowd->pieces == NO_FACES))
        return;
    add_blocks(lp, crowd);
    if (!crowd->area && crowd->pieces != NO_FACES)
        add_footprints(lp, crowd);
    if (!crowd->area && map_is_of_squares(lp->grid->map))
        add_rectangles(lp, crowd);
}

void add_packings(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    struct crowd all = {sets->section,    sets->vicinity,
                        sets->of.tiles,   sets->of.pieces,
                        sets->of.anchors, .noun = sets->constraint->vicinity.of.text};
    all = narrow_crowd(grid->sets, all, &sets->to);
    EACH_TALLY (tally, grid) {
        struct crowd counted = narrow_crowd(grid->sets, all, &tally->of);
        counted.area = tally->in->cells ? tally->in : NULL;
        counted.noun = tally->noun;
        if (tally->total.low > 1 &&
            (counted.area || counted.tiles != all.tiles || counted.pieces != all.pieces))
            add_crowd(lp, &counted);
    }
    add_crowd(lp, &all);
}

/* Takes a pattern's cells out of the patch, with its first on a cell, if all of them are in it. */
static bool take_pattern(struct grid *grid, const struct cell_patch *patch,
                         const struct pattern *pattern, uint32_t first)
{
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < pattern->cell_count; i++) {
            const uint32_t cell =
                map_shift(grid->map, first, pattern_offset(pattern->cells, &pattern->cells[i]));
            grid->sets->work++;
            if (pass == 0 && (cell == NO_CELL || !patch->cells[cell]))
                return false;
            patch->cells[cell] = pass == 0;
        }
    return true;
}

/* Where a picture is all of one kind, each of some places that lie apart has a cell without. */
void add_pattern_packing(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    const struct pattern *pattern = sets->constraint->pattern.patterns;
    if (sets->constraint->pattern.pattern_count == 0)
        return;
    const struct selection *kind = sets->patterns[0];
    for (uint32_t i = 1; i < pattern->cell_count; i++)
        if (kind[i].chosen != kind->chosen || kind[i].barred != kind->barred)
            return;
    if (only_layer(grid, faceset_or(grid->sets, kind->chosen, kind->barred)) == MAX_LAYERS)
        return;
    const struct cell_patch patch = patch_new(grid, grid->map->width, grid->map->height);
    int64_t most = 0;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++) {
        patch.cells[cell] = cell_may_match(grid, kind, cell, grid->layers);
        most += patch.cells[cell];
        patch.cells[cell] &= area_has(&sets->constraint->in, cell);
    }
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        most -= take_pattern(grid, &patch, pattern, cell);
    free(patch.cells);
    const faceset matching = faceset_minus(grid->sets, kind->chosen, kind->barred);
    const char *text = grid_text(grid, "[%s] leaves room for %" PRId64 " cells of %s",
                                 sets->section, most, faces_text(grid, matching));
    add_amounts(grid, new_inequality(lp, NO_LOW, most, text), matching, 1);
    add_blocks_to_break(lp, sets, matching);
}
