#include "prove/grid/relaxation.h"

#include <stdlib.h>

uint32_t colour_at(struct point at, struct colouring colouring)
{
    const int32_t period = colouring.period;
    const int32_t across = modulo(at.x, period), down = modulo(at.y + at.z, period);
    const int32_t colours[] = {[COLOUR_DIAGONALS] = (across + down) % period,
                               [COLOUR_COLUMNS] = across,
                               [COLOUR_ROWS] = down,
                               [COLOUR_ANTIDIAGONALS] = (across + period - down) % period,
                               [COLOUR_BLOCKS] = down * period + across};
    return (uint32_t)colours[colouring.style];
}

/* Sets of faces such that all of a slot's lie in one: those of a frame, and those inside it. */
struct face_classes {
    faceset at[MOST_FACE_CLASSES];
    uint32_t count;
};

static struct face_classes find_classes(struct grid *grid, uint32_t layer)
{
    struct face_classes classes = {0};
    faceset last = NO_FACES;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++) {
        faceset joined = grid_at(grid, cell, layer);
        uint32_t kept = 0;
        if (joined == NO_FACES || joined == last)
            continue;
        last = joined;
        for (uint32_t i = 0; i < classes.count; i++)
            if (faceset_meets(grid->sets, classes.at[i], joined) || kept + 1 == MOST_FACE_CLASSES)
                joined = faceset_or(grid->sets, joined, classes.at[i]);
            else
                classes.at[kept++] = classes.at[i];
        classes.at[kept] = joined;
        classes.count = kept + 1;
    }
    return classes;
}

static uint32_t class_of(const struct relaxation *lp, const struct face_classes *classes,
                         uint32_t slot)
{
    struct grid *grid = lp->grid;
    const faceset faces = grid->at[slot];
    uint32_t class = 0;
    /* The faces of a piece each keep to some cells, so the slots with any are taken as alike. */
    if (faceset_meets(grid->sets, faces, lp->pieces))
        class = MOST_FACE_CLASSES + (uint32_t)(colour_count(lp->colouring) <= MAX_ZONES / 4 &&
                                               faceset_within(grid->sets, faces, lp->pieces));
    while (class + 1 < classes->count && !faceset_meets(grid->sets, faces, classes->at[class]))
        class ++;
    return class * MAX_LAYERS + slot / grid->cells;
}

/* Any division into zones is sound. Within a class, this tells apart what counts compete for. */
static uint64_t zone_key(const struct relaxation *lp, uint32_t cell, faceset faces)
{
    struct grid *grid = lp->grid;
    const int32_t period = lp->colouring.period;
    uint64_t key = 0;
    for (size_t t = 0; t < grid->tallies.count; t++) {
        const struct tally *tally = &grid->tallies.at[t];
        const faceset counted = period > 1 ? tally->of.pieces : tally->of.chosen;
        if (tally->demand > 0 && faceset_meets(grid->sets, faces, counted))
            key ^= (uint64_t)(1 + area_has(tally->in, cell)) << (2 * t % 48);
    }
    uint32_t orbit[MAX_ORBIT];
    key = MAX_ORBIT * key + MAX_ORBIT - map_orbit(grid->map, cell, orbit);
    if (period > 1 && faceset_meets(grid->sets, faces, lp->coloured))
        return key << 8 | (1 + colour_of(grid->map, cell, lp->colouring));
    return key << 8;
}

static void find_zones(struct relaxation *lp)
{
    struct grid *grid = lp->grid;
    uint64_t keys[MAX_ZONES] = {0};
    struct face_classes classes = {0};
    lp->zones = ARENA_NEW(&lp->arena, uint8_t, grid->slots);
    grid_has_memory(grid, lp->zones);
    for (uint32_t slot = 0; slot < grid->slots && grid_work(grid, 1 + grid->tallies.count);
         slot++) {
        if (slot % grid->cells == 0)
            classes = find_classes(grid, slot / grid->cells);
        if (grid->at[slot] == NO_FACES)
            continue;
        const uint64_t key = zone_key(lp, slot % grid->cells, grid->at[slot]);
        const uint32_t class = class_of(lp, &classes, slot);
        uint32_t zone = 0;
        while (zone < lp->zone_count && zone < MAX_ZONES - 1 &&
               (keys[zone] != key || lp->classes[zone] != class))
            zone++;
        if (zone == lp->zone_count) {
            keys[lp->zone_count++] = key;
            lp->classes[zone] = class;
        }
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

static void refute_by_clash(struct relaxation *lp)
{
    struct clash clash = find_clash(lp->grid, &lp->equations);
    if (clash.kind == CLASH_NONE)
        return;
    if (lp->grid->is_explaining)
        simplify_clash(lp, &clash);
    const char *text = lp->grid->is_explaining ? clash_text(lp, &clash) : "";
    const bool is_small = *text >= 'a' && *text <= 'z';
    grid_refute(lp->grid, "%c%s.", is_small ? *text - 'a' + 'A' : *text, *text ? text + 1 : "");
}

void solve_relaxation(struct grid *grid, struct colouring colouring)
{
    struct relaxation lp = {grid, .colouring = colouring};
    for (uint32_t f = 1; f < grid->scenario->face_count; f++)
        if (grid->scenario->faces[f].piece != BLANK)
            faceset_draft(grid->sets, f);
    lp.coloured = lp.pieces = faceset_finish(grid->sets);
    if (colouring.period == 2)
        lp.coloured = faceset_or(grid->sets, lp.pieces, grid->live[0]);
    find_zones(&lp);
    add_inequalities(&lp);
    if (find_unknowns(&lp))
        refute_by_clash(&lp);
    free(lp.equations.amounts.at);
    arena_free(&lp.arena);
}
