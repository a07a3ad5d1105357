/*
 * Holds each incremental cost to a recount, and the costs to the verifier. A trial starts from what
 * the sampler reaches and keeps coming back to it, since trackers take short cuts while they hold.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "generate/areas/trackers.h"
#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/generate.h"
#include "generate/search/anneal.h"
#include "generate/search/edits.h"
#include "generate/search/window.h"
#include "scenario/kinds.h"
#include "scenario/quest/quest.h"
#include "support/files.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

/* Check writes to a file for each assertion that passes, which is too slow for these loops. */
#define REQUIRE(trial, condition, format, ...)                                                     \
    ((condition) ? (void)0                                                                         \
                 : (void)ck_abort_msg("%s, move %" PRIu32 ": " format, (trial)->name,              \
                                      (trial)->moves, __VA_ARGS__))

enum { BATCHES = 2, SCENARIOS_IN_A_BATCH = 250, MOVES = 60, WINDOWS = 30 };

struct trial {
    const char *name;
    uint32_t moves;
    struct scenario scenario;
    struct layout home, layout;
    struct sampling sampling;
    struct budget budget;
    struct sample_report report;
    struct board board;
    struct draft draft;
    struct odds odds;
    struct search search;
};

/* What the trials of a test have come across, to show that it is not idle. */
struct coverage {
    uint32_t kept[TRACKER_KINDS], dropped[TRACKER_KINDS]; /* moves that altered such a total */
    uint32_t valid, broken;                               /* layouts */
};

static uint32_t draw(struct trial *trial, uint64_t bound)
{
    return search_draw(&trial->search, bound);
}

static uint32_t draw_cell(struct trial *trial)
{
    for (;;) {
        const uint32_t cell = draw(trial, trial->board.cells);
        if (!map_is_hole(trial->board.map, cell))
            return cell;
    }
}

static void measure_afresh(struct draft *draft, uint32_t stage)
{
    draft->stage = stage;
    for (uint32_t layer = 0; layer <= stage; layer++)
        draft_catch_up(draft, layer);
    EACH_TRACKER (tracker, draft)
        draft_activate(draft, tracker);
}

/* Needs the scenario. The board starts blank. */
static void start_trial(struct trial *trial, uint64_t seed, uint64_t nodes)
{
    const struct scenario *scenario = &trial->scenario;
    trial->sampling = (struct sampling){.seed = seed, .threads = 1};
    trial->budget = budget_new(NULL, nodes);
    if (generate_attempt(scenario, &trial->sampling, &trial->budget, &trial->home,
                         &trial->report) == OUTCOME_FOUND)
        assert_layout_holds(scenario, &trial->home);
    trial->budget = budget_new(NULL, NO_NODE_LIMIT);
    trial->board = (struct board){scenario, &scenario->map, &trial->sampling, &trial->budget,
                                  .report = &trial->report};
    trial->draft.board = &trial->board;
    trial->search = (struct search){&trial->board, &trial->draft, &trial->odds,
                                    .random = random_stream(seed, 1, 0)};
    ck_assert(layout_init(&trial->layout, scenario) && board_start(&trial->board, &trial->layout) &&
              board_survey(&trial->board) && draft_start(&trial->draft) &&
              odds_start(&trial->odds, &trial->draft) && search_start(&trial->search));
    for (uint32_t layer = 0; layer < trial->board.layer_count; layer++)
        masks_heed_pins(&trial->board.layers[layer]);
}

/* Even numbers give small maps, and odd ones large. Two in five are off squares. */
static void start_random_trial(struct trial *trial, uint32_t number)
{
    char text[RANDOM_SCENARIO_SIZE];
    if (number % 5 < 2)
        (number % 2 ? random_large_grid_scenario : random_grid_scenario)(number, text);
    else
        (number % 2 ? random_large_scenario : random_scenario)(number, text);
    *trial = (struct trial){.name = test_text("random scenario %" PRIu32, number)};
    scenario_from_text(&trial->scenario, text);
    start_trial(trial, number, 4000);
}

static void end_trial(struct trial *trial)
{
    ck_assert(board_spend(&trial->board, 0));
    search_free(&trial->search);
    draft_free(&trial->draft);
    board_free(&trial->board);
    layout_free(&trial->layout);
    layout_free(&trial->home);
    scenario_free(&trial->scenario);
}

/* Writes a layer as a fill would. Where the sampler's is unfinished, a plain tile stands in. */
static void begin_layer(struct trial *trial, uint32_t number)
{
    const struct layer *layer = &trial->board.layers[number];
    uint32_t *home = layout_layer(&trial->home, number);
    struct faults faults = {0};
    bool is_whole = true;
    verify_layout(&trial->scenario, &trial->home, &faults);
    for (size_t i = 0; i < faults.list.count; i++)
        is_whole &= faults.list.at[i].kind != FAULT_COVER;
    faults_free(&faults);
    for (uint32_t cell = 0; !is_whole && cell < trial->board.cells; cell++)
        home[cell] = map_is_hole(trial->board.map, cell) ? BLANK : layer->faces[0];
    memcpy(layer->grid, home, trial->board.cells * sizeof *home);
    measure_afresh(&trial->draft, number);
}

/* Costs */

static const char *name_of(const struct tracker *tracker)
{
    return tracker->constraint ? tracker->constraint->rule->section : "misfits";
}

/* A recount numbers the areas anew. */
static bool may_have_label(const struct tracker *tracker, uint64_t key)
{
    return tracker->kind == GRAPH_AREAS ? key >> 32 == WRONG_SHAPE
           : tracker->kind == SUM_AREAS
               ? tracker->census->per != NULL
               : tracker->kind == SUM_SIGHT && key >> 32 && !tracker->sight->is_by_cell;
}

static void assert_alike(const struct trial *trial, const struct tracker *own,
                         const struct tracker *fresh)
{
    int64_t total = 0;
    for (size_t i = 0; i < fresh->violations.list.count; i++) {
        const struct violation due = fresh->violations.list.at[i];
        const uint32_t amount = violations_get(&own->violations, due.key);
        REQUIRE(trial, amount == due.amount || may_have_label(own, due.key),
                "%s has %" PRIu32 " at key %" PRIu64 ", not %" PRIu32, name_of(own), amount,
                due.key, due.amount);
        total += due.amount;
    }
    REQUIRE(trial, own->violations.list.count == fresh->violations.list.count,
            "%s has %zu violations, not %zu", name_of(own), own->violations.list.count,
            fresh->violations.list.count);
    REQUIRE(trial, own->total == total && fresh->total == total,
            "%s has a total of %" PRId64 ", not %" PRId64, name_of(own), own->total, total);
}

static void assert_same_as_recount(struct trial *trial)
{
    const struct draft *draft = &trial->draft;
    struct draft fresh = {.board = &trial->board};
    REQUIRE(trial, draft_start(&fresh), "%s", "out of memory");
    measure_afresh(&fresh, draft->stage);
    for (uint32_t i = 0; i < draft->tracker_count; i++)
        assert_alike(trial, &draft->trackers[i], &fresh.trackers[i]);
    REQUIRE(trial,
            draft->surplus == fresh.surplus && draft->shortfall == fresh.shortfall &&
                draft->aim_gap == fresh.aim_gap,
            "%s", "the sums of the tallies differ");
    draft_free(&fresh);
}

/* The one place where a tracker may ask for more than its rule does. */
static bool joins_pieces(const struct scenario *scenario, const struct tracker *tracker)
{
    for (uint32_t part = 1; tracker->kind == GRAPH_CONNECTED && part < scenario->part_count; part++)
        if (scenario->parts[part].is_piece &&
            selector_has(&tracker->constraint->connected.join, part))
            return true;
    return false;
}

static bool is_past_limits(const struct trial *trial, const struct rule *rule)
{
    struct arena arena = {0};
    struct budget work = budget_new(NULL, NO_NODE_LIMIT);
    const struct survey survey = {&trial->scenario, &trial->layout, &arena, &work};
    const bool is = rule->kind == &quest_kind &&
                    judge_quest(&survey, &as_quest(rule)->quest).flaw == QUEST_UNDECIDED;
    arena_free(&arena);
    return is;
}

static void assert_agrees_with_verifier(const struct trial *trial, struct coverage *coverage)
{
    const struct scenario *scenario = &trial->scenario;
    struct faults faults = {0};
    const bool holds = verify_layout(scenario, &trial->layout, &faults) == OUTCOME_FOUND;
    bool is_covered = true;
    for (size_t i = 0; i < faults.list.count; i++)
        is_covered &= faults.list.at[i].kind != FAULT_COVER;
    REQUIRE(trial, !faults.list.count || draft_total(&trial->draft) > 0, "no cost, but %s: %s",
            fault_subject(faults.list.at), faults.list.at->text);
    REQUIRE(trial, !holds || trial->draft.trackers->total == 0, "%s", "a valid layout has misfits");
    EACH_TRACKER (tracker, &trial->draft) {
        if (!tracker->constraint || !is_covered)
            continue;
        const struct rule *rule = tracker->constraint->rule;
        bool has_cost = false, has_fault = false;
        EACH_TRACKER (other, &trial->draft)
            has_cost |= other->constraint && other->constraint->rule == rule && other->total;
        for (size_t i = 0; i < faults.list.count; i++)
            has_fault |= faults.list.at[i].rule == rule;
        /* A mask's cost is among the misfits. A quest past its limits has a cost but no fault. */
        const bool is_excused =
            has_cost
                ? joins_pieces(scenario, tracker) || (!has_fault && is_past_limits(trial, rule))
                : rule->kind == &confine_kind && trial->draft.trackers->total;
        REQUIRE(trial, has_cost == has_fault || is_excused, "%s %s", name_of(tracker),
                has_cost ? "holds, but has a cost" : "is broken, but has no cost");
    }
    coverage->valid += holds;
    coverage->broken += !holds;
    faults_free(&faults);
}

static void go_home(struct trial *trial)
{
    for (uint32_t layer = 0; layer <= trial->draft.stage; layer++)
        for (uint32_t cell = 0; cell < trial->board.cells; cell++)
            draft_put(&trial->draft, layer, cell, layout_layer(&trial->home, layer)[cell]);
}

/* Lifts or stamps one placement. One that does not go in is taken back. */
static void edit(struct trial *trial, uint32_t cell)
{
    const struct layer *layer = &trial->board.layers[draw(trial, trial->draft.stage + 1)];
    const uint32_t face = draw(trial, 2) ? layer->faces[draw(trial, layer->row_count)]
                                         : layer->grid[draw_cell(trial)];
    const size_t since = trial->draft.changes.count;
    if (!(face == BLANK ? lift(&trial->search, layer->number, cell)
                        : stamp(&trial->search, cell, face)))
        draft_rewind(&trial->draft, since);
}

/* Edits a few cells, most of them side by side. */
static void edit_some(struct trial *trial)
{
    uint32_t cell = NO_CELL;
    for (int32_t left = search_draw_size(&trial->search, 1, 7); left > 0; left--) {
        cell = cell == NO_CELL || draw(trial, 4) == 0 ? draw_cell(trial) : cell;
        edit(trial, cell);
        cell = board_step(&trial->board, cell,
                          (enum side)draw(trial, trial->board.map->lattice->side_count));
    }
}

/* As in the search, a move may be estimated first, stop early, or be dropped unseen. */
static void make_move(struct trial *trial, struct coverage *coverage)
{
    struct draft *draft = &trial->draft;
    if (draw(trial, 6) == 0)
        go_home(trial);
    else
        edit_some(trial);
    if (draw(trial, 4) == 0)
        draft_estimate(draft);
    draft->horizon = draw(trial, 8) ? UINT32_MAX : draw(trial, 8);
    draft_gather(draft);
    const bool is_evaluated =
        draw(trial, 16) && draft_evaluate(draft, draw(trial, 8) ? TOO_COSTLY - 1 : 0) != TOO_COSTLY;
    const bool keep = is_evaluated && draw(trial, 3);
    EACH_TRACKER (tracker, draft)
        (keep ? coverage->kept : coverage->dropped)[tracker->kind] +=
            is_evaluated && tracker->total != tracker->settled_total;
    draft_settle(draft, keep);
}

static void try_moves(struct trial *trial, struct coverage *coverage)
{
    const uint32_t layers = trial->board.layer_count;
    for (uint32_t layer = 0; layer < layers; layer++) {
        begin_layer(trial, layer);
        for (uint32_t left = layer + 1 < layers ? MOVES / 4 : MOVES; left > 0; left--) {
            trial->moves++;
            make_move(trial, coverage);
            assert_same_as_recount(trial);
            if (layer + 1 == layers)
                assert_agrees_with_verifier(trial, coverage);
        }
    }
}

START_TEST(costs_agree_with_a_recount_and_the_verifier_on_random_scenarios)
{
    struct coverage coverage = {0};
    for (uint32_t i = 0; i < SCENARIOS_IN_A_BATCH; i++) {
        struct trial trial;
        start_random_trial(&trial, (uint32_t)_i * SCENARIOS_IN_A_BATCH + i);
        try_moves(&trial, &coverage);
        end_trial(&trial);
    }
    for (uint32_t kind = 0; kind < TRACKER_KINDS; kind++)
        if (kind != MASK_PINS && kind != MASK_CONFINE)
            ck_assert_msg(coverage.kept[kind] >= 20 && coverage.dropped[kind] >= 10,
                          "few moves alter a tracker of kind %" PRIu32, kind);
    ck_assert_uint_gt(coverage.valid, 500);
    ck_assert_uint_gt(coverage.broken, 500);
}
END_TEST

static const char *const LEVELS[] = {"rules/arena.ini",
                                     "rules/dungeon.ini",
                                     "rules/maze.ini",
                                     "rules/side-view.ini",
                                     "rules/tavern.ini",
                                     "rules/two-keys.ini",
                                     "tests/data/grid-levels/hex-dungeon.ini",
                                     "tests/data/grid-levels/solid-keep.ini",
                                     "tests/data/unseen/pellet-chase.ini",
                                     "tests/data/unseen/starship.ini"};

START_TEST(costs_agree_with_a_recount_and_the_verifier_on_levels)
{
    struct coverage coverage = {0};
    struct trial trial = {.name = LEVELS[_i]};
    scenario_from_source(&trial.scenario, trial.name);
    start_trial(&trial, 1, 500000);
    try_moves(&trial, &coverage);
    ck_assert_uint_gt(coverage.kept[MISFITS], 0);
    end_trial(&trial);
}
END_TEST

static const char *const COUNTS_OF_AREAS[] = {"of=room\nis=..60%\n",
                                              "of=room c\nis=1..\nper=room\n",
                                              "of=room hall\nis=50%..\neach=yes\nper=hall\n"};

START_TEST(costs_agree_where_areas_are_shares_or_their_own_groups)
{
    struct coverage coverage = {0};
    struct trial trial = {.name = COUNTS_OF_AREAS[_i]};
    scenario_from_text(
        &trial.scenario,
        test_text("[map]\nsize=4x3\n[tile c]\n[tile d]\n[tile e]\n[area room]\nof=c\n"
                  "[area hall]\nof=c d\n[count]\n%s",
                  trial.name));
    start_trial(&trial, 1, 4000);
    try_moves(&trial, &coverage);
    ck_assert_uint_gt(coverage.valid + coverage.broken, 0);
    end_trial(&trial);
}
END_TEST

/* The first count has no subject, and shares its bit with the last. */
START_TEST(costs_agree_where_trackers_outnumber_the_bits_of_interest)
{
    struct coverage coverage = {0};
    struct trial trial = {.name = "65 counts"};
    const char *text = "[map]\nsize=4x3\n[tile c]\n[tile d]\n[count]\nof=c !c\neach=yes\nis=7\n";
    for (int i = 0; i < 64; i++)
        text = test_text("%s[count]\nof=d\nis=..%d\n", text, 3 + i);
    scenario_from_text(&trial.scenario, text);
    start_trial(&trial, 1, 4000);
    try_moves(&trial, &coverage);
    ck_assert_uint_gt(coverage.kept[SUM_GROUP], 0);
    end_trial(&trial);
}
END_TEST

/* Windows */

static bool is_misfit(const struct board *board, const struct layer *layer, uint32_t cell)
{
    const uint32_t face = layer->grid[cell];
    return misfit_sides(board, layer, cell, face) || !fits_image(board, layer, cell) ||
           !masks_allow(board, layer, cell, face) || masks_unmet_on(board, cell, face);
}

/*
 * A window leaves alone what nothing disturbs. So on a board that has misfits each cell of it is
 * made to be decided, and on one that has none only a few.
 */
static bool solve_window(struct trial *trial, const struct layer *layer)
{
    struct search *search = &trial->search;
    const bool is_lazy = trial->draft.trackers->total == 0;
    struct window_style style = {.excess = 1};
    style.lifts_scarce = draw(trial, 2);
    style.places_pieces = draw(trial, 2);
    style.is_soft = draw(trial, 2);
    style.is_even = draw(trial, 2);
    style.looseness = draw(trial, STICKINESS + 1);
    const uint32_t cell = draw_cell(trial);
    if (draw(trial, 2))
        lift(search, layer->number, cell);
    window_begin(search, layer->number, 0, style);
    window_add_box(search, draw_box(search, cell));
    for (size_t i = 0; i < search->window->slots.count; i++) {
        const uint32_t own = search->window->slots.at[i].cell;
        if (draw(trial, 8) == 0)
            window_redraw(search, own, NO_FACE);
        else if (!is_lazy)
            window_force(search, own, NULL);
    }
    return window_solve(search);
}

START_TEST(a_window_that_succeeds_leaves_no_misfit_among_its_cells)
{
    uint32_t altered = 0, failed = 0;
    for (uint32_t i = 0; i < SCENARIOS_IN_A_BATCH; i++) {
        struct trial trial;
        start_random_trial(&trial, (uint32_t)_i * SCENARIOS_IN_A_BATCH + i);
        for (uint32_t layer = 0; layer < trial.board.layer_count; layer++)
            begin_layer(&trial, layer);
        trial.draft.horizon = UINT32_MAX;
        for (; trial.moves < WINDOWS; trial.moves++) {
            const struct layer *layer = &trial.board.layers[draw(&trial, trial.board.layer_count)];
            const struct window *window = trial.search.window;
            const bool is_solved = solve_window(&trial, layer);
            for (size_t slot = 0; is_solved && slot < window->slots.count; slot++)
                REQUIRE(&trial, !is_misfit(&trial.board, layer, window->slots.at[slot].cell),
                        "cell %" PRIu32 " of layer %" PRIu32 " is a misfit",
                        window->slots.at[slot].cell, layer->number);
            const bool has_altered = is_solved && draft_gather(&trial.draft);
            altered += has_altered;
            failed += !is_solved;
            draft_settle(&trial.draft,
                         has_altered && draft_evaluate(&trial.draft, 0) != TOO_COSTLY);
        }
        assert_same_as_recount(&trial);
        end_trial(&trial);
    }
    ck_assert_uint_gt(altered, 300);
    ck_assert_uint_gt(failed, 300);
}
END_TEST

void add_tests(TCase *tests)
{
    /* $INLAY_BATCHES asks for a longer hunt. */
    const char *asked = getenv("INLAY_BATCHES");
    const int batches = asked ? (int)strtol(asked, NULL, 10) : BATCHES;
    tcase_add_loop_test(tests, costs_agree_with_a_recount_and_the_verifier_on_random_scenarios, 0,
                        batches);
    tcase_add_loop_test(tests, costs_agree_with_a_recount_and_the_verifier_on_levels, 0,
                        COUNT_OF(LEVELS));
    tcase_add_loop_test(tests, costs_agree_where_areas_are_shares_or_their_own_groups, 0,
                        COUNT_OF(COUNTS_OF_AREAS));
    tcase_add_test(tests, costs_agree_where_trackers_outnumber_the_bits_of_interest);
    tcase_add_loop_test(tests, a_window_that_succeeds_leaves_no_misfit_among_its_cells, 0, batches);
}
