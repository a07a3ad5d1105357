/* Checks that facing edges fit. */
#include "verify/check.h"

static void check_border(struct check *check, uint32_t layer, uint32_t cell, enum side side)
{
    const struct scenario *scenario = check->scenario;
    const uint32_t number = layout_layer(&check->layout, layer)[cell];
    const struct face *face = &scenario->faces[number];
    if (!face_fits_border(scenario, number, side))
        report(check, cell, layer,
               "the %s edge of '%s' is '%s', which does not fit the border, '%s'",
               map_side_name(check->map, side), face_name(check, face),
               scenario->labels[face->edges[side]].name,
               scenario->labels[layer ? LABEL_EMPTY : check->map->border[side]].name);
}

static void report_misfit(struct check *check, uint32_t layer, uint32_t cell, enum side side)
{
    const struct label *labels = check->scenario->labels;
    const struct face *near = face_at(check, layer, cell);
    const struct face *far = face_at(check, layer, map_neighbour(check->map, cell, side));
    if (far->orientation == BLANK)
        report(check, cell, layer, "the %s edge of '%s' is '%s', and has nothing beside it",
               map_side_name(check->map, side), face_name(check, near),
               labels[near->edges[side]].name);
    else
        report(check, cell, layer, "the %s edge of '%s' is '%s', which does not fit '%s' of '%s'",
               map_side_name(check->map, side), face_name(check, near),
               labels[near->edges[side]].name,
               labels[far->edges[map_opposite(check->map, side)]].name, face_name(check, far));
}

/* Each pair of cells is checked from the one that comes first. */
static void check_cell(struct check *check, uint32_t layer, int32_t x, int32_t y)
{
    const uint32_t *grid = layout_layer(&check->layout, layer), cell = map_cell(check->map, x, y);
    if (cell == NO_CELL)
        return;
    EACH_SIDE (side, check->map) {
        const uint32_t other = map_neighbour(check->map, cell, side);
        if (other == NO_CELL) {
            check_border(check, layer, cell, side);
            continue;
        }
        const bool is_uncovered = layer == 0 && (grid[cell] == BLANK || grid[other] == BLANK);
        if (!side_leads_on(check->map->lattice, side) || is_uncovered ||
            faces_fit(check->scenario, grid[cell], side, grid[other]))
            continue;
        if (grid[cell] == BLANK)
            report_misfit(check, layer, other, map_opposite(check->map, side));
        else
            report_misfit(check, layer, cell, side);
    }
}

/* For each pair of faces, a bit for each side of the first where the second fits. Or NULL. */
static const uint8_t *tabulate(struct check *check)
{
    const struct scenario *scenario = check->scenario;
    const size_t count = scenario->face_count;
    if (check->map->holes || count > check->layout.cells / count)
        return NULL;
    uint8_t *table = check_new(check, count, count);
    for (uint32_t a = 0; table && a < count && goes_on_after(check, count); a++)
        EACH_SIDE (side, check->map)
            for (uint32_t b = side_leads_on(check->map->lattice, side) ? 0 : UINT32_MAX; b < count;
                 b++)
                table[a * count + b] |= (uint8_t)(faces_fit(scenario, a, side, b) << side);
    return table;
}

/* Cells from `first` to before `end`, `step` apart, whose neighbours are as far apart. */
struct cell_run {
    size_t first, end, step;
};

static bool run_fits(const struct check *check, const uint8_t *table, const uint32_t *grid,
                     struct cell_run run, enum side side)
{
    const size_t count = check->scenario->face_count;
    size_t other = map_neighbour(check->map, (uint32_t)run.first, side);
    uint32_t fits = 1U << side;
    if (other == NO_CELL)
        for (size_t cell = run.first; fits && cell < run.end; cell += run.step)
            fits = face_fits_border(check->scenario, grid[cell], side);
    else if (side_leads_on(check->map->lattice, side))
        for (size_t cell = run.first; cell < run.end; cell += run.step, other += run.step)
            fits &= table[grid[cell] * count + grid[other]];
    return fits;
}

/* Whether the table shows that all is well between the ends of a row. */
static bool row_fits(const struct check *check, const void *table, uint32_t layer, int32_t y)
{
    const size_t width = (size_t)check->map->width, start = (size_t)y * width;
    const size_t step = check->map->grid == GRID_HEX_FLAT ? 2 : 1;
    if (!table || width < 2 + step)
        return false;
    for (size_t x = 1; x <= step; x++)
        EACH_SIDE (side, check->map)
            if (!run_fits(check, table, layout_layer(&check->layout, layer),
                          (struct cell_run){start + x, start + width - 1, step}, side))
                return false;
    return true;
}

void check_edges(struct check *check)
{
    const struct map *map = check->map;
    const uint8_t *table = tabulate(check);
    for (uint32_t layer = 0; layer < check->layout.layer_count && goes_on(check); layer++) {
        const bool *only_ends = screen_rows(check, row_fits, table, layer);
        for (int32_t y = 0;
             only_ends && y < map->height && goes_on_after(check, (uint64_t)map->width); y++)
            for (int32_t x = 0; x < map->width; x += only_ends[y] ? map->width - 1 : 1)
                check_cell(check, layer, x, y);
    }
}
