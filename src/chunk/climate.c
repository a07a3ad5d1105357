/*
 * Fits the counts under noise to the whole world. On a map, such a count raises or lowers its
 * terrain until it is met. Here that level must be one for all blocks, or coasts would follow the
 * seams. Each chunk then departs from it only away from its rim.
 */
#include "chunk/tuning.h"
#include "chunk/world.h"
#include "generate/fill/fill.h"
#include "generate/odds/logarithm.h"

/* The start of an attempt, on a closed map whose only rules are counts. */
struct trial_fill {
    struct excerpt excerpt;
    struct sampling sampling;
    struct budget budget;
    struct sample_report report;
    struct board board;
    struct draft draft;
    struct odds odds;
};

static int64_t middle_share(const struct constraint *count)
{
    const struct range bounds = count_bounds(&count->group, count->in.size);
    return MIN(bounds.low + MIN(bounds.high, count->in.size), 2 * (int64_t)count->in.size) *
           SHARE_WHOLE / 2 / count->in.size;
}

static void pose_count(struct excerpt *excerpt, const struct constraint *count, int64_t share)
{
    const struct group_sum sum = {
        count->group.of, {share, share}, .is_share = true, .is_nearest = true};
    excerpt_pose(excerpt, count->rule, (struct constraint){SUM_GROUP, .group = sum});
}

/* `noise` replaces the size of each noise, unless it is 0. */
static bool trial_start(struct trial_fill *trial, struct world *world, struct extent at,
                        const int64_t *shares, int32_t noise)
{
    struct excerpt *excerpt = &trial->excerpt;
    if (!excerpt_start(excerpt, world->home, NULL, at))
        return world_had_memory(world, false);
    struct scenario *scenario = &excerpt->scenario;
    scenario->map.is_open = false;
    for (uint32_t i = 0; i < world->climate_size; i++)
        pose_count(excerpt, world->climate_counts[i], shares[i]);
    world_steer(world, excerpt, false);
    struct steering *steerings = arena_copy(&excerpt->arena, scenario->steerings,
                                            scenario->steering_count, sizeof *steerings);
    if (!world_had_memory(world, !excerpt->arena.failed))
        return false;
    for (uint32_t i = 0; noise && i < scenario->steering_count; i++)
        steerings[i].noise = MIN(steerings[i].noise, noise);
    scenario->steerings = steerings;
    trial->sampling =
        (struct sampling){.seed = scenario->seed, .threads = 1, .engine = world->deciding->engine};
    trial->budget =
        budget_new(world->deciding->clock,
                   (uint64_t)BLOCK_NODES_FOR_A_SLOT * (excerpt->layout.cells + BLOCK_SPARE_SLOTS));
    trial->board = (struct board){scenario, &scenario->map, &trial->sampling, &trial->budget,
                                  .report = &trial->report};
    trial->draft.board = &trial->board;
    return board_start(&trial->board, &excerpt->layout) && board_survey(&trial->board) &&
           draft_start(&trial->draft) && odds_start(&trial->odds, &trial->draft);
}

static void trial_free(struct trial_fill *trial, struct world *world)
{
    world_had_memory(world, !trial->board.out_of_memory && !trial->board.arena.failed);
    world->stats.nodes += trial->budget.spent;
    draft_free(&trial->draft);
    board_free(&trial->board);
    excerpt_free(&trial->excerpt);
}

static const struct lean *wished_lean(const struct trial_fill *trial,
                                      const struct constraint *count)
{
    for (uint32_t i = 0; i < trial->odds.lean_count; i++)
        if (trial->odds.leans[i].tracker->constraint->rule == count->rule &&
            trial->odds.leans[i].is_wished)
            return &trial->odds.leans[i];
    return NULL;
}

/* Transitions take cells from a terrain, so more must wish for it than are to show it. */
static void allow_for_transitions(struct world *world, int64_t *shares)
{
    const struct extent at = {0, 0, TRIAL_SIDE, TRIAL_SIDE};
    struct trial_fill trial = {0};
    const bool is_full = trial_start(&trial, world, at, shares, 0) && trial.odds.wishes &&
                         fill_layer(&trial.odds, trial.board.layers, 0);
    if (is_full)
        draft_catch_up(&trial.draft, 0);
    uint32_t size = 0;
    for (uint32_t i = 0; is_full && i < world->climate_size; i++) {
        const struct lean *lean = wished_lean(&trial, world->climate_counts[i]);
        if (!lean)
            continue;
        const int64_t lack = lean->wanted - lean->counters->number;
        const int64_t share = shares[i] + lack * SHARE_WHOLE / trial.board.cells;
        shares[size] = MAX(MIN(share, SHARE_WHOLE), 0);
        world->climate_counts[size++] = world->climate_counts[i];
    }
    world->climate_size = size;
    trial_free(&trial, world);
}

/* Fine noise has the same values as coarse noise, and a small map holds enough of them. */
static void find_factors(struct world *world, const int64_t *shares)
{
    struct trial_fill trial = {0};
    const bool is_started = trial_start(
        &trial, world, (struct extent){0, 0, SURVEY_SIDE, SURVEY_SIDE}, shares, SURVEY_NOISE);
    for (uint32_t i = 0; i < world->climate_size; i++) {
        const struct lean *lean = is_started ? wished_lean(&trial, world->climate_counts[i]) : NULL;
        world->climate[i] =
            (struct steering){world->climate_counts[i]->group.of,
                              .times = log_scale(WEIGHT_ONE, lean ? lean->factor : 0)};
    }
    trial_free(&trial, world);
}

static bool is_of_terrain(const struct scenario *home, const struct constraint *count)
{
    const struct group_sum *sum = &count->group;
    if (count->primitive != SUM_GROUP || count->in.cells || sum->per != PER_MAP || sum->each ||
        sum->is.high == RANGE_OPEN || (!sum->is_share && sum->is.high < DENSE_NUMBER))
        return false;
    for (uint32_t number = 1; number < home->face_count; number++) {
        const struct face *face = &home->faces[number];
        if (face->layer == 0 && face->piece == BLANK && selector_has(&sum->of, face->tile) &&
            faces_fit(home, number, EAST, number) && faces_fit(home, number, SOUTH, number))
            return true;
    }
    return false;
}

void fit_climate(struct world *world)
{
    const struct scenario *home = world->home;
    bool has_noise = false;
    for (uint32_t i = 0; i < home->steering_count; i++)
        has_noise |= home->steerings[i].noise > 0;
    int64_t *shares = ARENA_NEW(&world->arena, int64_t, home->rule_count);
    world->climate = ARENA_NEW(&world->arena, struct steering, home->rule_count);
    world->climate_counts = ARENA_NEW(&world->arena, const struct constraint *, home->rule_count);
    EACH_CONSTRAINT (each, home)
        if (has_noise && !world->arena.failed && is_of_terrain(home, each)) {
            shares[world->climate_size] = middle_share(each);
            world->climate_counts[world->climate_size++] = each;
        }
    if (world->climate_size)
        allow_for_transitions(world, shares);
    if (world->climate_size)
        find_factors(world, shares);
}

void world_steer(const struct world *world, struct excerpt *excerpt, bool with_climate)
{
    struct steering *more = ARENA_NEW(&excerpt->arena, struct steering, world->climate_size + 1);
    uint32_t count = 0;
    for (; more && with_climate && count < world->climate_size; count++)
        more[count] = world->climate[count];
    if (more && world->passing) {
        more[count] = world->passes;
        more[count++].mask = mask_of_passes(world, &excerpt->scenario.map, &excerpt->arena);
    }
    excerpt_steer(excerpt, more, count);
}
