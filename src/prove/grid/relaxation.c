#include "prove/grid/relaxation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A long period has too many cells for a colour each, and gets diagonal stripes. */
static uint64_t colour_of(const struct map *map, uint32_t cell, int32_t period)
{
    const int32_t x = map_x(map, cell) % period, y = map_y(map, cell) % period;
    return (uint64_t)(period * period < MAX_ZONES ? y * period + x : (x + y) % period);
}

/* Any division into zones is sound. This one tells apart the slots that counts compete for. */
static uint64_t zone_key(const struct relaxation *lp, uint32_t cell, uint32_t layer)
{
    struct grid *grid = lp->grid;
    const int32_t period = lp->period;
    uint64_t key = 0;
    for (size_t t = 0; t < grid->tallies.count; t++) {
        const struct tally *tally = &grid->tallies.at[t];
        const faceset counted = period > 1 ? tally->of.pieces : tally->of.chosen;
        if (tally->demand > 0 && faceset_meets(grid->sets, grid_at(grid, cell, layer), counted))
            key ^= (uint64_t)(1 + area_has(tally->in, cell)) << (2 * t % 48);
    }
    uint32_t orbit[MAX_ORBIT];
    key = MAX_ORBIT * key + MAX_ORBIT - map_orbit(grid->map, cell, orbit);
    if (period > 1 && faceset_meets(grid->sets, grid_at(grid, cell, layer), lp->coloured))
        key = key << 8 | (1 + colour_of(grid->map, cell, period));
    else
        key <<= 8;
    return key * MAX_LAYERS + layer;
}

static void find_zones(struct relaxation *lp)
{
    struct grid *grid = lp->grid;
    uint64_t keys[MAX_ZONES] = {0};
    lp->zones = ARENA_NEW(&lp->arena, uint8_t, grid->slots);
    grid_has_memory(grid, lp->zones);
    for (uint32_t slot = 0; slot < grid->slots && grid_work(grid, 1 + grid->tallies.count);
         slot++) {
        if (grid->at[slot] == NO_FACES)
            continue;
        const uint64_t key = zone_key(lp, slot % grid->cells, slot / grid->cells);
        uint32_t zone = 0;
        while (zone < lp->zone_count && zone < MAX_ZONES - 1 && keys[zone] != key)
            zone++;
        if (zone == lp->zone_count)
            keys[lp->zone_count++] = key;
        lp->zones[slot] = (uint8_t)zone;
        lp->equations.bounds[zone].high = ++lp->equations.bounds[zone].low;
    }
    lp->equations.count = lp->zone_count;
}

/* Leaves out each inequality that the clash can do without, so that its reason is short. */
static void simplify_clash(struct relaxation *lp, struct clash *clash)
{
    const struct range unbounded = {NO_LOW, RANGE_OPEN};
    struct equations *equations = &lp->equations;
    for (uint32_t i = 0; i < equations->count; i++)
        if (!clash->uses[i])
            equations->bounds[i] = unbounded;
    for (uint32_t i = equations->count; i-- > lp->zone_count && grid_goes_on(lp->grid);) {
        const struct range bounds = equations->bounds[i];
        if (!clash->uses[i])
            continue;
        equations->bounds[i] = unbounded;
        const struct clash smaller = find_clash(lp->grid, equations);
        if (smaller.kind == CLASH_NONE)
            equations->bounds[i] = bounds;
        else
            *clash = smaller;
    }
}

static const char *add_clause(struct grid *grid, const char *text, const char *clause)
{
    if (!clause || !*clause || strstr(text, clause))
        return text;
    return *text ? grid_text(grid, "%s; %s", text, clause) : clause;
}

static const char *zones_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    int64_t cells = 0;
    uint8_t uses = 0;
    for (uint32_t zone = 0; zone < lp->zone_count; zone++)
        if (clash->uses[zone]) {
            cells += lp->equations.bounds[zone].low;
            uses |= clash->uses[zone];
        }
    if (cells == 0)
        return "";
    if (lp->period > 1)
        return grid_text(
            grid,
            "colour the map in a pattern that repeats every %d cells, like a "
            "chessboard, and what is placed cannot match the number of cells of each colour",
            lp->period);
    if (cells == 1 && grid->map->symmetry)
        return "only the middle cell is its own image";
    return grid_text(grid,
                     uses == USES_HIGH ? "there is room on only %" PRId64 " cells"
                                       : "exactly %" PRId64 " cells must be covered",
                     cells);
}

static const char *divisor_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    uint32_t i = 0;
    while (!clash->uses[i])
        i++;
    if (i < lp->zone_count && lp->period > 1)
        return zones_text(lp, clash);
    if (i < lp->zone_count)
        return grid_text(grid, "%s, and the pieces cover them %" PRId64 " at a time",
                         zones_text(lp, clash), clash->divisor);
    return grid_text(grid, "%s, but %s %s comes only in multiples of %" PRId64,
                     lp->inequalities[i].text,
                     grid->map->symmetry ? "on this symmetric map" : "in whole pieces",
                     lp->inequalities[i].noun, clash->divisor);
}

static const char *clash_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = lp->grid;
    if (clash->kind == CLASH_DIVISOR)
        return divisor_text(lp, clash);
    const char *text = zones_text(lp, clash);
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
    if (clash->kind == CLASH_REMAINDER)
        text = add_clause(grid, text,
                          clash->divisor == 2 ? "one is always left over"
                                              : "that never comes out even");
    return text;
}

static void refute_by_clash(struct relaxation *lp)
{
    struct clash clash = find_clash(lp->grid, &lp->equations);
    if (clash.kind == CLASH_NONE)
        return;
    if (lp->grid->is_explaining)
        simplify_clash(lp, &clash);
    const char *text = clash_text(lp, &clash);
    const bool is_small = *text >= 'a' && *text <= 'z';
    grid_refute(lp->grid, "%c%s.", is_small ? *text - 'a' + 'A' : *text, *text ? text + 1 : "");
}

void solve_relaxation(struct grid *grid, int32_t period)
{
    struct relaxation lp = {grid, .period = period};
    for (uint32_t f = 1; f < grid->scenario->face_count; f++)
        if (grid->scenario->faces[f].piece != BLANK ||
            (period == 2 && grid->scenario->faces[f].layer == 0))
            faceset_draft(grid->sets, f);
    lp.coloured = faceset_finish(grid->sets);
    find_zones(&lp);
    add_inequalities(&lp);
    if (find_unknowns(&lp))
        refute_by_clash(&lp);
    free(lp.equations.amounts.at);
    arena_free(&lp.arena);
}
