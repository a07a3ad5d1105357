/*
 * Finds a background: a small layout that can be repeated for ever. A block whose rim comes from a
 * valid world can always be filled, even with tiles whose lines never end.
 */
#include "chunk/terms.h"
#include "chunk/tuning.h"
#include "chunk/world.h"
#include "verify/verify.h"

/* Whether the edges and the rules that run across seams hold where a period is repeated. */
static bool repeats_well(struct world *world, const struct tract *period)
{
    int32_t reach = 1;
    EACH_CONSTRAINT (each, world->home)
        reach = MAX(reach, MIN(2 * policy_depth(world->home, each) + 1, LARGEST_PERIOD));
    const struct extent at = extent_grown(period->at, reach);
    struct tract repeated;
    struct excerpt excerpt = {0};
    enum outcome outcome = OUTCOME_NO_MEMORY;
    if (tract_init(&repeated, world->home, at)) {
        tract_repeat(&repeated, period);
        if (excerpt_start(&excerpt, world->home, &repeated, at)) {
            terms_pose_bare(&excerpt, true);
            outcome = excerpt.arena.failed
                          ? outcome
                          : verify_layout(&excerpt.scenario, &excerpt.layout, NULL);
        }
    }
    world_had_memory(world, outcome != OUTCOME_NO_MEMORY);
    excerpt_free(&excerpt);
    layout_free(&repeated.layout);
    return outcome == OUTCOME_FOUND;
}

/* Whether some rule lets a chunk have only so many of a face, or only in some places. */
static bool is_rationed(const struct scenario *home, const struct face *face)
{
    EACH_CONSTRAINT (each, home) {
        const struct selector *of = constraint_profile(each).of;
        const bool limits = each->primitive == MASK_CONFINE || each->primitive == GRAPH_AREAS ||
                            (each->primitive == SUM_GROUP && each->group.is.high != RANGE_OPEN);
        if (limits && selector_covers(of, face))
            return true;
    }
    return false;
}

/* 0 for a face that cannot fill the map by itself. The plainest and heaviest ranks highest. */
static uint64_t rank_of(const struct scenario *home, uint32_t number)
{
    const struct face *face = &home->faces[number];
    if (face->layer > 0 || face->piece != BLANK || !home->parts[face->tile].alone)
        return 0;
    EACH_UPRIGHT_SIDE (side, &home->map)
        if (!faces_fit(home, number, side, number))
            return 0;
    uint64_t neighbours = 0;
    EACH_SIDE (side, &home->map)
        for (uint32_t other = 1; other < home->face_count; other++)
            neighbours += faces_fit(home, number, side, other);
    const uint64_t weight = home->parts[face->tile].weight;
    return (uint64_t)(weight > 0 && !is_rationed(home, face)) << 62 |
           MIN(neighbours, UINT16_MAX) << 44 | (MIN(weight, (UINT64_C(1) << 44) - 2) + 1);
}

static bool find_tile(struct world *world)
{
    const struct scenario *home = world->home;
    uint64_t *ranks = ARENA_NEW(&world->arena, uint64_t, home->face_count);
    if (!ranks ||
        !world_had_memory(world, tract_init(&world->background, home, (struct extent){0, 0, 1, 1})))
        return false;
    for (uint32_t face = 1; face < home->face_count && world_goes_on(world); face++)
        ranks[face] = rank_of(home, face);
    while (world_goes_on(world)) {
        uint32_t best = BLANK;
        for (uint32_t face = 1; face < home->face_count; face++)
            best = ranks[face] > ranks[best] ? face : best;
        if (best == BLANK)
            break;
        ranks[best] = 0;
        for (uint32_t cell = 0; cell < world->background.layout.cells; cell++)
            world->background.layout.faces[cell] = best;
        if (repeats_well(world, &world->background))
            return true;
    }
    layout_free(&world->background.layout);
    return false;
}

/* No piece may reach round the map to itself, since its faces were not loaded for that. */
static bool pieces_fit(const struct scenario *home, int32_t side)
{
    for (uint32_t i = 1; i < home->orientation_count; i++)
        if (MAX(home->orientations[i].width, home->orientations[i].height) >= side)
            return false;
    return true;
}

/* Only the sampler looks, so that no solver that a build may lack has a say in the world. */
static bool find_period(struct world *world, int32_t side)
{
    struct excerpt excerpt;
    struct tract period = {.at = {0, 0, side, side}};
    const uint64_t slots =
        (uint64_t)(side * side * map_depth(&world->home->map)) * world->home->layer_count +
        BLOCK_SPARE_SLOTS;
    bool is_found = false;
    if (world_had_memory(world, excerpt_start(&excerpt, world->home, NULL, period.at))) {
        excerpt.scenario.map.is_open = false;
        excerpt.scenario.map.wrap_x = excerpt.scenario.map.wrap_y = true;
        terms_pose_bare(&excerpt, true);
        for (uint32_t try = 0; !is_found && try < PERIOD_TRIES; try++)
            is_found =
                world_sample(world, &excerpt, (struct block){BLOCK_CORNER, 0, 0}, try,
                             slots * BLOCK_NODES_FOR_A_SLOT, &period.layout) == OUTCOME_FOUND &&
                repeats_well(world, &period);
    }
    if (is_found)
        world->background = period;
    else
        layout_free(&period.layout);
    excerpt_free(&excerpt);
    return is_found;
}

void find_background(struct world *world)
{
    bool is_found = find_tile(world);
    const int32_t step = map_is_of_hexagons(&world->home->map) ? 2 : 1;
    for (int32_t side = 2; !is_found && side <= LARGEST_PERIOD && world_goes_on(world);
         side += step)
        is_found = pieces_fit(world->home, side) && find_period(world, side);
}
