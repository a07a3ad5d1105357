/* Puts a clash of the linear relaxation into words, with the numbers that a reader can check. */
#include <inttypes.h>
#include <string.h>

#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

static const char *add_clause(struct grid *grid, const char *text, const char *clause)
{
    if (!clause || !*clause || strstr(text, clause))
        return text;
    return *text ? grid_text(grid, "%s; %s", text, clause) : clause;
}

/* The cells that a clash of colours speaks of. */
struct coloured_cells {
    int64_t counts[MAX_ZONES], total;
    faceset faces;
};

/* They are those of each class of zones that takes part, on the first layer that has one. */
static struct coloured_cells count_colours(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    struct coloured_cells cells = {.total = 0};
    bool takes_part[MAX_ZONES] = {false};
    for (uint32_t zone = 0; zone < lp->zone_count; zone++)
        for (uint32_t other = 0; other < lp->zone_count; other++)
            takes_part[zone] |= clash->uses[other] && lp->classes[other] == lp->classes[zone];
    for (uint32_t slot = 0; slot < grid->slots && (slot % grid->cells || !cells.total); slot++)
        if (faceset_meets(grid->sets, grid->at[slot], lp->coloured) &&
            takes_part[lp->zones[slot]]) {
            cells.counts[colour_of(grid->map, slot % grid->cells, lp->colouring)]++;
            cells.total++;
            cells.faces = faceset_or(grid->sets, cells.faces, grid->at[slot]);
        }
    return cells;
}

/* The fewest and the most cells of one colour that a piece covers. */
static struct range cover_of(const struct relaxation *lp, const struct orientation *shape)
{
    int64_t covered[MAX_ZONES] = {0};
    struct range cover = {INT64_MAX, 0};
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const struct face *face = &lp->grid->scenario->faces[shape->first_face + i];
        covered[colour_at(face_offset(face), lp->colouring)]++;
    }
    for (uint32_t c = 0; c < colour_count(lp->colouring); c++)
        cover = (struct range){MIN(cover.low, covered[c]), MAX(cover.high, covered[c])};
    return cover;
}

/* Why what may lie on the cells cannot cover them. */
static const char *cover_text(const struct relaxation *lp, const struct coloured_cells *cells)
{
    struct grid *grid = lp->grid;
    const struct map *map = grid->map;
    const int32_t period = lp->colouring.period;
    const bool has_no_shift =
        !(map->wrap_x && map->width % period) && !(map->wrap_y && map_rows(map) % period);
    bool is_alike = has_no_shift && colour_count(lp->colouring) == 2, are_equal = true;
    struct range common = {0, 0};
    EACH_FACE (f, grid->sets, cells->faces) {
        const struct range cover = cover_of(lp, shape_of(grid, f));
        if (cover.low != cover.high || !has_no_shift)
            faceset_draft(grid->sets, f);
        is_alike &= common.high == 0 || (cover.low == common.low && cover.high == common.high);
        common = cover;
    }
    const faceset uneven = faceset_finish(grid->sets);
    for (uint32_t c = 1; c < colour_count(lp->colouring); c++)
        are_equal &= cells->counts[c] == cells->counts[0];
    const int64_t size = MAX(common.low + common.high, 1);
    if (uneven == NO_FACES && !are_equal)
        return "but each piece covers as many of one colour as of another";
    if (uneven != NO_FACES && uneven != cells->faces)
        return grid_text(
            grid,
            "and only %s covers more of one colour than of another, which no mix makes up for",
            faces_text(grid, uneven));
    if (!is_alike || !are_equal || common.low == common.high || cells->total % (2 * size) != size)
        return "and no mix of what may be placed covers just those";
    return grid_text(grid,
                     "but each piece covers %" PRId64 " of one colour and %" PRId64
                     " of the other, so it takes an even number of them, and %" PRId64
                     " cells take %" PRId64,
                     common.high, common.low, cells->total, cells->total / size);
}

static const char *pattern_text(struct grid *grid, struct colouring colouring)
{
    static const char *const TERMS[] = {[COLOUR_DIAGONALS] = "(x + y)",
                                        [COLOUR_COLUMNS] = "x",
                                        [COLOUR_ROWS] = "y",
                                        [COLOUR_ANTIDIAGONALS] = "(x - y)"};
    const int32_t period = colouring.period;
    if (colouring.style == COLOUR_BLOCKS)
        return grid_text(grid, "by its place in a block of %dx%d", period, period);
    return grid_text(grid, "by %s mod %d", TERMS[colouring.style], period);
}

static const char *colours_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    const struct map *map = grid->map;
    const uint32_t count = colour_count(lp->colouring);
    const struct coloured_cells coloured = count_colours(lp, clash);
    const int64_t *cells = coloured.counts;
    const char *text = "";
    bool is_about_edges = false;
    for (uint32_t c = 0; c < count; c++)
        text = grid_text(grid, "%s%s%" PRId64, text,
                         c == 0          ? ""
                         : c + 1 < count ? ", "
                                         : " and ",
                         cells[c]);
    if (count == 2 && lp->colouring.style == COLOUR_DIAGONALS)
        text = grid_text(
            grid, "%son a chessboard there are %" PRId64 " black cells and %" PRId64 " white",
            cells[0] + cells[1] == grid->cells && grid->cells % 2
                ? grid_text(grid, "%s is odd, so ", map_size_text(map).text)
                : "",
            cells[0], cells[1]);
    else
        text = grid_text(grid, "colour each cell %s: the colours have %s cells",
                         pattern_text(grid, lp->colouring), text);
    for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
        is_about_edges |= clash->uses[i] && lp->inequalities[i].is_chequered;
    if (is_about_edges)
        return text;
    return grid_text(grid, "%s, %s", text, cover_text(lp, &coloured));
}

/* The cells of the zones that take part, and in `*uses` how they do. */
static int64_t zone_cells(const struct relaxation *lp, const struct clash *clash, uint8_t *uses)
{
    int64_t cells = 0;
    *uses = 0;
    for (uint32_t zone = 0; zone < lp->zone_count; zone++)
        if (clash->uses[zone]) {
            cells += lp->equations.bounds[zone].low;
            *uses |= clash->uses[zone];
        }
    return cells;
}

static const char *zones_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    uint8_t uses;
    const int64_t cells = zone_cells(lp, clash, &uses);
    if (cells == 0)
        return "";
    if (lp->colouring.period > 1)
        return colours_text(lp, clash);
    if (cells == 1 && grid->map->symmetry)
        return grid_text(grid, "under the symmetry %s only the middle cell is its own image",
                         symmetry_name(grid->map->symmetry));
    return grid_text(grid,
                     uses == USES_HIGH ? "there is room on only %" PRId64 " cells"
                                       : "exactly %" PRId64 " cells must be covered",
                     cells);
}

static const char *divisor_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    const char *symmetry =
        grid_text(grid, "under the symmetry %s", symmetry_name(grid->map->symmetry));
    uint32_t i = 0;
    while (!clash->uses[i])
        i++;
    if (i < lp->zone_count && lp->colouring.period > 1)
        return zones_text(lp, clash);
    if (i < lp->zone_count)
        return grid_text(grid, "%s, and the pieces cover them %" PRId64 " at a time",
                         zones_text(lp, clash), clash->divisor);
    return grid_text(grid, "%s, but %s %s comes %s", lp->inequalities[i].text,
                     grid->map->symmetry ? symmetry : "in whole pieces", lp->inequalities[i].noun,
                     clash->divisor == 2
                         ? "in pairs"
                         : grid_text(grid, "only in multiples of %" PRId64, clash->divisor));
}

/*
 * "that is 44 cells for 40", if the clash is of nothing but counts that need more than there are.
 */
static const char *total_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    uint8_t uses;
    const int64_t room = zone_cells(lp, clash, &uses);
    int64_t cells = 0;
    faceset counted = NO_FACES;
    for (uint32_t i = lp->zone_count; i < lp->equations.count; i++) {
        const struct inequality *inequality = &lp->inequalities[i];
        if (!clash->uses[i])
            continue;
        if (clash->uses[i] != USES_LOW || inequality->least_cells == 0 ||
            faceset_meets(grid->sets, counted, inequality->counted))
            return "";
        cells += inequality->least_cells;
        counted = faceset_or(grid->sets, counted, inequality->counted);
    }
    return uses == USES_HIGH && cells > room && lp->colouring.period == 1
               ? grid_text(grid, "that is %" PRId64 " cells for %" PRId64, cells, room)
               : "";
}

/* How many of the edges that take part each tile of a count has, or 0 if that varies. */
static uint32_t ends_of(const struct relaxation *lp, const struct clash *clash, faceset tiles)
{
    uint32_t common = 0;
    EACH_FACE (f, lp->grid->sets, faceset_and(lp->grid->sets, tiles, lp->grid->all_live)) {
        uint32_t ends = 0;
        for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
            for (size_t side = 0; clash->uses[i] && lp->inequalities[i].label && side < MAX_SIDES;
                 side++)
                ends += lp->inequalities[i].side_amounts[(size_t)f * MAX_SIDES + side] != 0;
        if (ends == 0 || (common && ends != common))
            return 0;
        common = ends;
    }
    return common;
}

static const char *axis_text(struct grid *grid, enum side side)
{
    const struct map *map = grid->map;
    const enum side back = map_opposite(map, side);
    if (!side_is_upright(map->lattice, side))
        return " above or below";
    return grid_text(grid, " to the %s or %s", map_side_name(map, MIN(side, back)),
                     map_side_name(map, MAX(side, back)));
}

/* The handshake lemma, where counts of tiles leave an odd number of ends. Otherwise NULL. */
static const char *handshake_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    const char *label = NULL, *counts = "", *sum = "";
    uint32_t axes = 0;
    int64_t total = 0;
    enum side axis = NORTH;
    for (uint32_t i = 0; i < lp->equations.count; i++) {
        const struct inequality *inequality = &lp->inequalities[i];
        if (!clash->uses[i])
            continue;
        if (inequality->label && (!label || !strcmp(label, inequality->label))) {
            label = inequality->label;
            axis = inequality->side;
            axes++;
            continue;
        }
        const uint32_t ends = ends_of(lp, clash, inequality->counted);
        if (ends % 2 == 0 || inequality->touching != NO_FACES || inequality->area)
            return NULL;
        counts = add_clause(grid, counts,
                            grid_text(grid, "%s, with %" PRIu32 " each", inequality->text, ends));
        sum = grid_text(grid, "%s%s%" PRId64, sum, *sum ? " + " : "", lp->equations.bounds[i].low);
        total += lp->equations.bounds[i].low;
    }
    if (!label || total % 2 == 0)
        return NULL;
    return grid_text(grid,
                     "each %s end%s meets one on the next cell, so the tiles with an odd number of "
                     "them come in pairs: %s; and %s is odd",
                     label, axes > 1 ? "" : axis_text(grid, axis), counts, sum);
}

const char *clash_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    if (clash->kind == CLASH_DIVISOR)
        return divisor_text(lp, clash);
    const bool is_odd = clash->kind == CLASH_REMAINDER && clash->divisor == 2;
    const char *text = is_odd ? handshake_text(lp, clash) : NULL;
    if (text)
        return text;
    text = zones_text(lp, clash);
    const bool is_about_area = *text;
    for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
        if (clash->uses[i] == USES_HIGH)
            text = add_clause(grid, text, lp->inequalities[i].high_text);
    for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
        if (clash->uses[i] & ~USES_HIGH)
            text = add_clause(grid, text,
                              clash->uses[i] == USES_LOW && is_about_area
                                  ? lp->inequalities[i].low_text
                                  : lp->inequalities[i].text);
    if (clash->kind == CLASH_REMAINDER && (!is_about_area || lp->colouring.period == 1))
        return add_clause(grid, text,
                          is_odd ? "one is always left over" : "that never comes out even");
    return add_clause(grid, text, total_text(lp, clash));
}
