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
    struct deduction *deduction = lp->deduction;
    struct grid *grid = &deduction->grid;
    const int32_t period = lp->period;
    uint64_t key = 0;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        const faceset counted = period > 1 ? tally->of.pieces : tally->of.chosen;
        if (tally->demand > 0 && faceset_meets(grid->sets, grid_at(grid, cell, layer), counted))
            key ^= (uint64_t)(1 + area_has(tally->in, cell)) << (2 * t % 48);
    }
    key = 2 * key + (grid->map->symmetry && map_image(grid->map, cell) == cell);
    if (period > 1 && faceset_meets(grid->sets, grid_at(grid, cell, layer), lp->coloured))
        key = key << 8 | (1 + colour_of(grid->map, cell, period));
    else
        key <<= 8;
    return key * MAX_LAYERS + layer;
}

static bool find_zones(struct relaxation *lp)
{
    struct grid *grid = &lp->deduction->grid;
    uint64_t keys[MAX_ZONES] = {0};
    lp->zones = ARENA_NEW(&lp->arena, uint8_t, (size_t)grid->cells * grid->layers);
    if (!lp->zones)
        return grid_no_memory(grid);
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        for (uint32_t cell = 0; cell < grid->cells; cell++) {
            if (!grid_work(grid, 1 + lp->deduction->tallies.count))
                return false;
            if (map_is_hole(grid->map, cell))
                continue;
            const uint64_t key = zone_key(lp, cell, layer);
            uint32_t zone = 0;
            while (zone < lp->zone_count && zone < MAX_ZONES - 1 && keys[zone] != key)
                zone++;
            if (zone == lp->zone_count)
                keys[lp->zone_count++] = key;
            lp->zones[grid_slot(grid, cell, layer)] = (uint8_t)zone;
            lp->bounds[zone].high = ++lp->bounds[zone].low;
        }
    lp->count = lp->zone_count;
    return true;
}

/* Leaves out each inequality that the clash can do without, so that its reason is short. */
static bool simplify_clash(struct relaxation *lp, const struct equations *equations,
                           struct clash *clash)
{
    const struct range unbounded = {NO_LOW, RANGE_OPEN};
    for (uint32_t i = 0; i < lp->count; i++)
        if (!clash->uses[i])
            lp->bounds[i] = unbounded;
    for (uint32_t i = lp->count; i-- > lp->zone_count;) {
        const struct range bounds = lp->bounds[i];
        uint8_t uses[MAX_INEQUALITIES];
        struct clash smaller = {.uses = uses};
        if (!clash->uses[i])
            continue;
        lp->bounds[i] = unbounded;
        if (!find_clash(&lp->deduction->grid, equations, &smaller))
            return false;
        if (smaller.kind == CLASH_NONE) {
            lp->bounds[i] = bounds;
            continue;
        }
        memcpy(clash->uses, uses, lp->count);
        clash->kind = smaller.kind;
        clash->divisor = smaller.divisor;
    }
    return true;
}

static const char *add_clause(struct grid *grid, const char *text, const char *clause)
{
    if (!clause || !*clause || strstr(text, clause))
        return text;
    return *text ? grid_text(grid, "%s; %s", text, clause) : clause;
}

static const char *zones_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = &lp->deduction->grid;
    int64_t cells = 0;
    uint8_t uses = 0;
    for (uint32_t zone = 0; zone < lp->zone_count; zone++)
        if (clash->uses[zone]) {
            cells += lp->bounds[zone].low;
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
    struct grid *grid = &lp->deduction->grid;
    uint32_t i = 0;
    while (!clash->uses[i])
        i++;
    if (i < lp->zone_count && lp->period > 1)
        return zones_text(lp, clash);
    if (i < lp->zone_count)
        return grid_text(grid, "%s, and the pieces cover them %" PRId64 " at a time",
                         zones_text(lp, clash), clash->divisor);
    return grid_text(grid, "%s, but %s %s comes only in multiples of %" PRId64,
                     lp->inequalities[i].exact_text,
                     grid->map->symmetry ? "on this symmetric map" : "in whole pieces",
                     lp->inequalities[i].noun, clash->divisor);
}

static const char *clash_text(const struct relaxation *lp, const struct clash *clash)
{
    struct grid *grid = &lp->deduction->grid;
    if (clash->kind == CLASH_DIVISOR)
        return divisor_text(lp, clash);
    const char *text = zones_text(lp, clash);
    const bool is_about_area = *text;
    for (uint32_t i = lp->zone_count; i < lp->count; i++)
        if (clash->uses[i] == USES_HIGH)
            text = add_clause(grid, text, lp->inequalities[i].high_text);
    for (uint32_t i = lp->zone_count; i < lp->count; i++)
        if (clash->uses[i] & ~USES_HIGH)
            text = add_clause(grid, text,
                              clash->uses[i] == USES_LOW && is_about_area
                                  ? lp->inequalities[i].low_text
                                  : lp->inequalities[i].exact_text);
    if (clash->kind == CLASH_REMAINDER)
        text = add_clause(grid, text,
                          clash->divisor == 2 ? "one is always left over"
                                              : "that never comes out even");
    return text;
}

static bool refute_by_clash(struct relaxation *lp)
{
    struct grid *grid = &lp->deduction->grid;
    const struct equations equations = {lp->count, lp->unknown_count, lp->bounds, lp->amounts.at};
    uint8_t uses[MAX_INEQUALITIES];
    struct clash clash = {.uses = uses};
    if (!find_clash(grid, &equations, &clash))
        return false;
    if (clash.kind == CLASH_NONE)
        return true;
    if (grid->is_explaining && !simplify_clash(lp, &equations, &clash))
        return false;
    const char *text = clash_text(lp, &clash);
    const bool is_small = *text >= 'a' && *text <= 'z';
    return grid_refute(grid, "%c%s.", is_small ? *text - 'a' + 'A' : *text, *text ? text + 1 : "");
}

bool solve_relaxation(struct deduction *deduction, int32_t period)
{
    struct relaxation *lp = grid_scratch(&deduction->grid, 1, sizeof *lp);
    bool is_complete = false;
    if (!lp)
        return false;
    lp->deduction = deduction;
    lp->period = period;
    for (uint32_t f = 1; f < deduction->grid.scenario->face_count; f++)
        if (deduction->grid.scenario->faces[f].piece != BLANK ||
            (period == 2 && deduction->grid.scenario->faces[f].layer == 0))
            faceset_draft(deduction->grid.sets, f);
    lp->coloured = faceset_finish(deduction->grid.sets);
    const bool going = find_zones(lp) && add_inequalities(lp) && find_unknowns(lp, &is_complete) &&
                       (!is_complete || refute_by_clash(lp));
    free(lp->amounts.at);
    arena_free(&lp->arena);
    free(lp);
    return going;
}
