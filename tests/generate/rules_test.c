/* The sampler keeps the rules, and finds layouts without help from the complete search. */
#include <stdlib.h>

#include "generate/sampling.h"
#include "support/brute.h"
#include "support/files.h"
#include "support/random_scenario.h"

static const char *const LEVELS[] = {"rules/arena.ini",
                                     "rules/cave.ini",
                                     "rules/corridors.ini",
                                     "rules/dungeon.ini",
                                     "rules/island.ini",
                                     "rules/maze.ini",
                                     "rules/race-track.ini",
                                     "rules/river.ini",
                                     "rules/side-view.ini",
                                     "rules/tavern.ini",
                                     "rules/town.ini",
                                     "rules/two-keys.ini",
                                     "tests/data/levels/both-connected.ini",
                                     "tests/data/levels/fence.ini",
                                     "tests/data/levels/few-roads.ini",
                                     "tests/data/levels/free-rooms.ini",
                                     "tests/data/levels/gates-in-the-open.ini",
                                     "tests/data/levels/houses-on-streets.ini",
                                     "tests/data/levels/island-bridges.ini",
                                     "tests/data/levels/river-net.ini",
                                     "tests/data/levels/river-of-cells.ini",
                                     "tests/data/levels/river-with-fords.ini",
                                     "tests/data/levels/road-of-a-length.ini",
                                     "tests/data/levels/spaced-joints.ini",
                                     "tests/data/levels/track-of-cells.ini",
                                     "tests/data/levels/winding-trail.ini"};

START_TEST(each_level_is_sampled)
{
    struct scenario scenario;
    scenario_from_source(&scenario, LEVELS[_i]);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct layout layout = sample(&scenario, seed);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

START_TEST(random_scenarios_are_sampled_alike_on_both_engines)
{
    uint32_t possible = 0, found = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        char text[RANDOM_SCENARIO_SIZE];
        struct scenario scenario;
        struct layout bits, links;
        (seed % 3 ? random_scenario : random_grid_scenario)(seed, text);
        scenario_from_text(&scenario, text);
        const bool exists = brute_exists(&scenario);
        struct sampling sampling = {.seed = seed, .attempt = exists ? 0 : SAMPLING_ATTEMPTS - 1};
        const bool is_found = try_to_sample(&scenario, sampling, &bits);
        sampling.engine = ENGINE_LINKS;
        ck_assert(try_to_sample(&scenario, sampling, &links) == is_found);
        ck_assert_mem_eq(bits.faces, links.faces,
                         sizeof *bits.faces * bits.cells * bits.layer_count);
        ck_assert(exists || !is_found);
        possible += exists;
        found += is_found;
        layout_free(&bits);
        layout_free(&links);
        scenario_free(&scenario);
    }
    ck_assert_uint_gt(possible, 200);
    ck_assert_uint_ge(found, possible * 97 / 100);
}
END_TEST

START_TEST(kept_placements_stay_and_the_rest_is_drawn_anew)
{
    struct scenario scenario;
    scenario_from_source(&scenario, "rules/cave.ini");
    struct layout first = sample(&scenario, 1), second;
    const size_t slots = (size_t)first.cells * first.layer_count;
    bool *keep = memory_new(slots, sizeof *keep);
    ck_assert_ptr_nonnull(keep);
    for (size_t slot = 0; slot < slots; slot++)
        keep[slot] = map_x(&scenario.map, (uint32_t)(slot % first.cells)) < 32;
    ck_assert(try_to_sample(&scenario, (struct sampling){.seed = 2, .kept = &first, .keep = keep},
                            &second));
    uint32_t changed = 0;
    for (size_t slot = 0; slot < slots; slot++) {
        ck_assert(!keep[slot] || first.faces[slot] == second.faces[slot]);
        changed += first.faces[slot] != second.faces[slot];
    }
    ck_assert_uint_gt(changed, 100);
    free(keep);
    layout_free(&first);
    layout_free(&second);
    scenario_free(&scenario);
}
END_TEST

START_TEST(an_attempt_at_the_impossible_ends_by_itself_with_its_faults)
{
    struct scenario scenario;
    struct layout layout;
    struct sample_report report;
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    scenario_from_source(&scenario, "tests/data/impossible/towers.ini");
    ck_assert(layout_init(&layout, &scenario));
    ck_assert_int_eq(
        generate_attempt(&scenario, &(struct sampling){.threads = 1}, &budget, &layout, &report),
        OUTCOME_UNDECIDED);
    ck_assert_uint_gt(report.faults, 0);
    ck_assert_uint_gt(cells_showing(&scenario, &layout, "tower"), 40);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* In the first each cell borders on itself. In the second a new thing pushes an old one out. */
static const char *const TREADMILLS[] = {
    "[map]\nsize=1x2\nwrap=x\nlayers=l0 l1\n[tile c]\nweight=0\nedges=b a * a\nrotate=yes\n"
    "[tile d]\nedges=a b b b/a\nrotate=yes\nmirror=yes\n[tile e]\nlayer=l1\nedges=empty * * *\n"
    "[spacing]\nof=*\nat-least=2\nmetric=chebyshev\n",
    "[map]\nsize=1x4\n[tile c]\nedges=a\n[tile d]\nedges=b a b b\nrotate=yes\n"
    "[piece r]\nedges=a b a b\nrotate=yes\nshape=|***|\n[count]\nof=d\nis=2..\n"};

START_TEST(an_attempt_whose_moves_undo_each_other_ends_by_itself)
{
    struct scenario scenario;
    struct layout layout = {0};
    struct sample_report report;
    scenario_from_text(&scenario, TREADMILLS[_i]);
    for (uint64_t seed = 1; seed <= 40; seed++) {
        struct budget budget = budget_new(NULL, 1000000);
        generate_attempt(&scenario, &(struct sampling){.seed = seed, .threads = 1}, &budget,
                         &layout, &report);
        ck_assert_uint_lt(budget.spent, budget.limit);
    }
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* Rooms that share their doors are split from one rectangle, and others are grown. */
static const char *const ROOMS_OF_NO_SIZE[] = {"height=0\n",
                                               "width=0\n[near]\nof=door\nto=room\nis=2\n"};

START_TEST(rectangles_with_a_side_of_0_are_left_out)
{
    struct scenario scenario;
    scenario_from_text(&scenario,
                       test_text("[map]\nsize=14x12\n[tile rock]\nweight=5\n[tile floor]\n"
                                 "[tile door]\nweight=0\n[area room]\nof=floor\nform=rectangle\n%s",
                                 ROOMS_OF_NO_SIZE[_i]));
    struct layout layout = sample(&scenario, 1);
    ck_assert_uint_eq(cells_showing(&scenario, &layout, "floor"), 0);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_level_is_sampled, 0, COUNT_OF(LEVELS));
    tcase_add_test(tests, random_scenarios_are_sampled_alike_on_both_engines);
    tcase_add_loop_test(tests, rectangles_with_a_side_of_0_are_left_out, 0,
                        COUNT_OF(ROOMS_OF_NO_SIZE));
    tcase_add_test(tests, kept_placements_stay_and_the_rest_is_drawn_anew);
    tcase_add_test(tests, an_attempt_at_the_impossible_ends_by_itself_with_its_faults);
    tcase_add_loop_test(tests, an_attempt_whose_moves_undo_each_other_ends_by_itself, 0,
                        COUNT_OF(TREADMILLS));
}
