#include "prove/grid/census.h"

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
static uint64_t zone_key(const struct census *census, uint32_t cell, uint32_t layer)
{
    struct deduction *deduction = census->deduction;
    struct grid *grid = &deduction->grid;
    const int32_t period = census->period;
    uint64_t key = 0;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        const faceset counted = period > 1 ? tally->of.pieces : tally->of.chosen;
        if (tally->demand > 0 && faceset_meets(grid->sets, grid_at(grid, cell, layer), counted))
            key ^= (uint64_t)(1 + area_has(tally->in, cell)) << (2 * t % 48);
    }
    key = 2 * key + (grid->map->symmetry && map_image(grid->map, cell) == cell);
    if (period > 1 && faceset_meets(grid->sets, grid_at(grid, cell, layer), census->coloured))
        key = key << 8 | (1 + colour_of(grid->map, cell, period));
    else
        key <<= 8;
    return key * MAX_LAYERS + layer;
}

static bool find_zones(struct census *census)
{
    struct grid *grid = &census->deduction->grid;
    uint64_t keys[MAX_ZONES] = {0};
    census->zones = ARENA_NEW(&census->arena, uint8_t, (size_t)grid->cells * grid->layers);
    if (!census->zones)
        return grid_no_memory(grid);
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        for (uint32_t cell = 0; cell < grid->cells; cell++) {
            if (!grid_work(grid, 1 + census->deduction->tallies.count))
                return false;
            if (map_is_hole(grid->map, cell))
                continue;
            const uint64_t key = zone_key(census, cell, layer);
            uint32_t zone = 0;
            while (zone < census->zone_count && zone < MAX_ZONES - 1 && keys[zone] != key)
                zone++;
            if (zone == census->zone_count)
                keys[census->zone_count++] = key;
            census->zones[grid_slot(grid, cell, layer)] = (uint8_t)zone;
            census->bounds[zone].high = ++census->bounds[zone].low;
        }
    census->line_count = census->zone_count;
    return true;
}

/* Leaves out each line that the clash can do without, so that its reason is short. */
static bool simplify_clash(struct census *census, const struct equations *equations,
                           struct clash *clash)
{
    const struct range unbounded = {NO_LOW, RANGE_OPEN};
    for (uint32_t line = 0; line < census->line_count; line++)
        if (!clash->uses[line])
            census->bounds[line] = unbounded;
    for (uint32_t line = census->line_count; line-- > census->zone_count;) {
        const struct range bounds = census->bounds[line];
        uint8_t uses[MAX_LINES];
        struct clash smaller = {.uses = uses};
        if (!clash->uses[line])
            continue;
        census->bounds[line] = unbounded;
        if (!find_clash(&census->deduction->grid, equations, &smaller))
            return false;
        if (smaller.kind == CLASH_NONE) {
            census->bounds[line] = bounds;
            continue;
        }
        memcpy(clash->uses, uses, census->line_count);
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

static const char *zones_text(const struct census *census, const struct clash *clash)
{
    struct grid *grid = &census->deduction->grid;
    int64_t cells = 0;
    uint8_t uses = 0;
    for (uint32_t zone = 0; zone < census->zone_count; zone++)
        if (clash->uses[zone]) {
            cells += census->bounds[zone].low;
            uses |= clash->uses[zone];
        }
    if (cells == 0)
        return "";
    if (census->period > 1)
        return grid_text(
            grid,
            "colour the map in a pattern that repeats every %d cells, like a "
            "chessboard, and what is placed cannot match the number of cells of each colour",
            census->period);
    if (cells == 1 && grid->map->symmetry)
        return "only the middle cell is its own image";
    return grid_text(grid,
                     uses == USES_HIGH ? "there is room on only %" PRId64 " cells"
                                       : "exactly %" PRId64 " cells must be covered",
                     cells);
}

static const char *divisor_text(const struct census *census, const struct clash *clash)
{
    struct grid *grid = &census->deduction->grid;
    uint32_t line = 0;
    while (!clash->uses[line])
        line++;
    if (line < census->zone_count && census->period > 1)
        return zones_text(census, clash);
    if (line < census->zone_count)
        return grid_text(grid, "%s, and the pieces cover them %" PRId64 " at a time",
                         zones_text(census, clash), clash->divisor);
    return grid_text(grid, "%s, but %s %s comes only in multiples of %" PRId64,
                     census->lines[line].exact_text,
                     grid->map->symmetry ? "on this symmetric map" : "in whole pieces",
                     census->lines[line].noun, clash->divisor);
}

static const char *clash_text(const struct census *census, const struct clash *clash)
{
    struct grid *grid = &census->deduction->grid;
    if (clash->kind == CLASH_DIVISOR)
        return divisor_text(census, clash);
    const char *text = zones_text(census, clash);
    const bool is_about_area = *text;
    for (uint32_t i = census->zone_count; i < census->line_count; i++)
        if (clash->uses[i] == USES_HIGH)
            text = add_clause(grid, text, census->lines[i].high_text);
    for (uint32_t i = census->zone_count; i < census->line_count; i++)
        if (clash->uses[i] & ~USES_HIGH)
            text = add_clause(grid, text,
                              clash->uses[i] == USES_LOW && is_about_area
                                  ? census->lines[i].low_text
                                  : census->lines[i].exact_text);
    if (clash->kind == CLASH_REMAINDER)
        text = add_clause(grid, text,
                          clash->divisor == 2 ? "one is always left over"
                                              : "that never comes out even");
    return text;
}

static bool solve_census(struct census *census)
{
    struct grid *grid = &census->deduction->grid;
    const struct equations equations = {census->line_count, census->unknown_count, census->bounds,
                                        census->amounts.at};
    uint8_t uses[MAX_LINES];
    struct clash clash = {.uses = uses};
    if (!find_clash(grid, &equations, &clash))
        return false;
    if (clash.kind == CLASH_NONE)
        return true;
    if (grid->is_explaining && !simplify_clash(census, &equations, &clash))
        return false;
    const char *text = clash_text(census, &clash);
    const bool is_small = *text >= 'a' && *text <= 'z';
    return grid_refute(grid, "%c%s.", is_small ? *text - 'a' + 'A' : *text, *text ? text + 1 : "");
}

bool take_census(struct deduction *deduction, int32_t period)
{
    struct census *census = grid_scratch(&deduction->grid, 1, sizeof *census);
    bool is_complete = false;
    if (!census)
        return false;
    census->deduction = deduction;
    census->period = period;
    for (uint32_t f = 1; f < deduction->grid.scenario->face_count; f++)
        if (deduction->grid.scenario->faces[f].piece != BLANK ||
            (period == 2 && deduction->grid.scenario->faces[f].layer == 0))
            faceset_draft(deduction->grid.sets, f);
    census->coloured = faceset_finish(deduction->grid.sets);
    const bool going = find_zones(census) && add_census_lines(census) &&
                       find_unknowns(census, &is_complete) &&
                       (!is_complete || solve_census(census));
    free(census->amounts.at);
    arena_free(&census->arena);
    free(census);
    return going;
}
