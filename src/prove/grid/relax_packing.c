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

static bool crowd_patch(struct grid *grid, const struct crowd *crowd, faceset pieces,
                        struct cell_set *patch)
{
    const faceset faces = faceset_or(grid->sets, crowd->tiles, pieces);
    if (!patch_new(grid, grid->map->width, grid->map->height, patch))
        return false;
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        patch->cells[cell] =
            (!crowd->area || area_has(crowd->area, cell)) && cell_may_show(grid, faces, cell);
    grid->sets->work += grid->cells;
    return true;
}

/* Each thing stands for one of its cells. */
static bool add_blocks(struct relaxation *lp, const struct crowd *crowd)
{
    struct grid *grid = &lp->deduction->grid;
    struct cell_set patch;
    struct packing packing = {0};
    int64_t area = 0, own = 1;
    const bool going =
        crowd_patch(grid, crowd, crowd->area ? crowd->pieces : crowd->anchors, &patch) &&
        swept_area(grid, &patch, crowd->apart, &area) &&
        footprint(grid, BLANK, crowd->apart, &own) &&
        most_apart(grid, &patch, crowd->apart, &packing);
    free(patch.cells);
    if (!going)
        return false;
    const int64_t most = MIN(packing.most, area / own);
    struct inequality *inequality = new_inequality(lp, NO_LOW, most, crowd->noun);
    if (!inequality)
        return true;
    inequality->area = crowd->area;
    inequality->touching = crowd->pieces;
    add_amounts(grid, inequality, crowd->tiles, 1);
    const char *section = crowd->section;
    if (most == packing.blocks && most > 1)
        inequality->high_text = grid_text(grid, "under [%s], %" PRId64 " blocks hold one %s each",
                                          section, most, crowd->noun);
    else if (most == packing.most)
        inequality->high_text =
            grid_text(grid, "under [%s] there is room for only %" PRId64 " of %s", section, most,
                      crowd->noun);
    else
        inequality->high_text = grid_text(grid,
                                          "under [%s] each %s keeps %" PRId64
                                          " cells to itself, so there is room for %" PRId64,
                                          section, crowd->noun, own, most);
    return true;
}

/* Across a seam a piece falls into parts, which sweep no less unless they come near each other. */
static bool keeps_its_footprint(const struct map *map, const struct orientation *shape,
                                struct vicinity apart)
{
    const int64_t margin = (int64_t)apart.distance + 2;
    return (!map->wrap_x || shape->width + margin <= map->width) &&
           (!map->wrap_y || shape->height + margin <= map->height);
}

/* Each piece keeps more to itself than one cell does. */
static bool add_footprints(struct relaxation *lp, const struct crowd *crowd)
{
    struct grid *grid = &lp->deduction->grid;
    struct cell_set patch;
    int64_t area = 0, own = 0;
    bool going = crowd_patch(grid, crowd, crowd->pieces, &patch) &&
                 swept_area(grid, &patch, crowd->apart, &area) &&
                 footprint(grid, BLANK, crowd->apart, &own);
    free(patch.cells);
    struct inequality *inequality = going ? new_inequality(lp, NO_LOW, area, crowd->noun) : NULL;
    if (!inequality)
        return going;
    add_amounts(grid, inequality, crowd->tiles, own);
    int64_t smallest = crowd->tiles == NO_FACES ? INT64_MAX : own;
    EACH_FACE (f, grid->sets, crowd->anchors) {
        const uint32_t o = grid->scenario->faces[f].orientation;
        const bool is_whole =
            keeps_its_footprint(grid->map, &grid->scenario->orientations[o], crowd->apart);
        if (!footprint(grid, is_whole ? o : BLANK, crowd->apart, &own))
            return false;
        inequality->amounts[f] += (int32_t)own;
        smallest = MIN(smallest, own);
    }
    inequality->high_text =
        grid_text(grid,
                  "under [%s] each %s keeps %" PRId64
                  " cells or more to itself, so there is room for %" PRId64,
                  crowd->section, crowd->noun, smallest, area / MAX(smallest, 1));
    return true;
}

/* The largest rectangle that fits into each thing, as far as their boxes tell. */
static struct box common_rectangle(struct grid *grid, const struct crowd *crowd)
{
    const struct box cell = {0, 0, 1, 1};
    struct box common = {0, 0, grid->map->width, grid->map->height};
    EACH_FACE (f, grid->sets, crowd->anchors) {
        const struct orientation *shape =
            &grid->scenario->orientations[grid->scenario->faces[f].orientation];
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
    struct grid *grid = &lp->deduction->grid;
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
    struct inequality *inequality = own.width * own.height > 1 || map->wrap_x || map->wrap_y
                                        ? new_inequality(lp, NO_LOW, most, crowd->noun)
                                        : NULL;
    if (!inequality)
        return;
    inequality->touching = crowd->pieces;
    add_amounts(grid, inequality, crowd->tiles, 1);
    inequality->high_text = grid_text(
        grid,
        "%seach %s takes a block of %" PRId64 "x%" PRId64 ", and the map has room for %" PRId64,
        crowd->section ? grid_text(grid, "under [%s] ", crowd->section) : "", crowd->noun,
        own_width, own_height, most);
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
    if (map_is_of_squares(lp->deduction->grid.map) && tally->total.low > 1 &&
        only_layer(lp->deduction, of->pieces) < MAX_LAYERS && of->tiles == NO_FACES)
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

static bool add_crowd(struct relaxation *lp, const struct crowd *crowd)
{
    if (crowd->tiles == NO_FACES && crowd->pieces == NO_FACES)
        return true;
    if (!add_blocks(lp, crowd) ||
        (!crowd->area && crowd->pieces != NO_FACES && !add_footprints(lp, crowd)))
        return false;
    if (!crowd->area)
        add_rectangles(lp, crowd);
    return true;
}

bool add_packings(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct deduction *deduction = lp->deduction;
    struct crowd all = {sets->section,    sets->vicinity,
                        sets->of.tiles,   sets->of.pieces,
                        sets->of.anchors, .noun = sets->constraint->vicinity.of.text};
    all = narrow_crowd(deduction->grid.sets, all, &sets->to);
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        struct crowd counted = narrow_crowd(deduction->grid.sets, all, &tally->of);
        counted.area = tally->in->cells ? tally->in : NULL;
        counted.noun = tally->noun;
        if (tally->total.low > 1 &&
            (counted.area || counted.tiles != all.tiles || counted.pieces != all.pieces) &&
            !add_crowd(lp, &counted))
            return false;
    }
    return add_crowd(lp, &all);
}

/* Takes a pattern's cells out of the patch, with its first at x, y, if all of them are in it. */
static bool take_pattern(struct grid *grid, struct cell_set *patch, const struct pattern *pattern,
                         int32_t x, int32_t y)
{
    for (int pass = 0; pass < 2; pass++)
        for (const struct pattern_cell *at = pattern->cells;
             at < pattern->cells + pattern->cell_count; at++) {
            const uint32_t cell =
                map_cell(grid->map, x + at->x - pattern->cells->x, y + at->y - pattern->cells->y);
            grid->sets->work++;
            if (pass == 0 && (cell == NO_CELL || !patch->cells[cell]))
                return false;
            patch->cells[cell] = pass == 0;
        }
    return true;
}

/* Where a picture is all of one kind, each of some places that do not overlap has a cell without.
 */
bool add_pattern_packing(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = &lp->deduction->grid;
    const struct pattern *pattern = sets->constraint->pattern.patterns;
    if (sets->constraint->pattern.pattern_count == 0)
        return true;
    const struct selection *kind = sets->patterns[0];
    struct cell_set patch;
    for (uint32_t i = 1; i < pattern->cell_count; i++)
        if (kind[i].chosen != kind->chosen || kind[i].barred != kind->barred)
            return true;
    if (only_layer(lp->deduction, faceset_or(grid->sets, kind->chosen, kind->barred)) == MAX_LAYERS)
        return true;
    bool going = patch_new(grid, grid->map->width, grid->map->height, &patch);
    int64_t most = 0;
    for (uint32_t cell = 0; going && cell < grid->cells; cell++, going = grid_work(grid, 1)) {
        patch.cells[cell] = cell_may_match(grid, kind, cell, grid->layers);
        most += patch.cells[cell];
        patch.cells[cell] &= area_has(&sets->constraint->in, cell);
    }
    for (uint32_t cell = 0; going && cell < grid->cells; cell++, going = grid_work(grid, 1))
        most -= take_pattern(grid, &patch, pattern, map_x(grid->map, cell), map_y(grid->map, cell));
    free(patch.cells);
    struct inequality *inequality = going ? new_inequality(lp, NO_LOW, most, sets->section) : NULL;
    if (inequality) {
        const faceset matching = faceset_minus(grid->sets, kind->chosen, kind->barred);
        add_amounts(grid, inequality, matching, 1);
        inequality->high_text = grid_text(grid, "[%s] leaves room for %" PRId64 " cells of %s",
                                          sets->section, most, faces_text(grid, matching));
    }
    return going;
}
