/* How much work a map takes, in nodes, which are the same on every machine. */
#include <inttypes.h>

#include "decide/decide.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"

/* Fails the test unless a layout comes within the limit. */
static uint64_t nodes_for(const struct scenario *scenario, uint64_t seed, uint64_t limit)
{
    struct decision decision;
    const struct deciding deciding = {.seed = seed, .threads = 1, .max_nodes = limit};
    ck_assert_msg(decide_generate(scenario, &deciding, &decision) == OUTCOME_FOUND,
                  "%s: no layout for seed %" PRIu64 " in %" PRIu64 " nodes", scenario->path, seed,
                  limit);
    assert_layout_holds(scenario, &decision.layout);
    const uint64_t nodes = decision.stats.nodes;
    decision_free(&decision);
    return nodes;
}

enum { SIDE = 256, CELLS = SIDE * SIDE };

static void assert_takes_few_nodes(const char *rules, uint64_t nodes_for_a_cell)
{
    struct scenario scenario;
    scenario_from_text(&scenario, test_text("[map]\nsize=%dx%d\n%s", SIDE, SIDE, rules));
    for (uint64_t seed = 1; seed <= 2; seed++)
        ck_assert_uint_le(nodes_for(&scenario, seed, 2 * nodes_for_a_cell * CELLS),
                          nodes_for_a_cell * CELLS);
    scenario_free(&scenario);
}

static const struct {
    int width, height;
    const char *keys;
} HUGE_PIECES[] = {{40, 40, "rotate=yes\n"}, {60, 12, "rotate=yes\nmirror=yes\n"}, {25, 25, ""}};

/* It lacks a corner, so that its orientations differ. */
START_TEST(an_uncounted_huge_piece_takes_few_nodes)
{
    const char *row = "", *shape = "";
    for (int x = 0; x < HUGE_PIECES[_i].width; x++)
        row = test_text("%s*", row);
    for (int y = 0; y < HUGE_PIECES[_i].height; y++)
        shape = test_text("  |%s|\n%s", row + (y == 0), shape);
    assert_takes_few_nodes(
        test_text("[tile grass]\n[piece hall]\n%sshape=\n%s", HUGE_PIECES[_i].keys, shape), 4);
}
END_TEST

static const char *const FAR_NEARS[] = {
    "of=grass\nto=water\n", "of=grass\nto=water\nmetric=euclidean\nis=3..\n",
    "of=grass\nto=tree\nmetric=chebyshev\n", "of=tree\nto=water\n"};

START_TEST(near_within_200_takes_few_nodes)
{
    assert_takes_few_nodes(test_text("layers=a b\n[tile grass]\nweight=9\n[tile water]\n"
                                     "[tile tree]\nlayer=b\n[count]\nof=tree\nis=100\n"
                                     "[near]\nwithin=200\n%s",
                                     FAR_NEARS[_i]),
                           6);
}
END_TEST

static const char *const APART_IN_3D[] = {
    "wrap=y\n[region lamps]\ny=0\n[region oil]\ny=-1\n[count]\nof=lamp\nper=storey\nis=3\n",
    "[region lamps]\nz=0\n[region oil]\nz=1\n[count]\nof=lamp\nis=12\n"};

START_TEST(a_partner_across_a_seam_or_a_floor_takes_few_nodes)
{
    struct scenario scenario;
    scenario_from_text(
        &scenario, test_text("[map]\nsize=12x12x4\n%s[tile air]\n[tile lamp]\n[tile oil]\n"
                             "[confine a]\nof=lamp\nin=lamps\n[confine b]\nof=oil\nin=oil\n"
                             "[count oil]\nof=oil\nis=..14\n[near]\nof=lamp\nto=oil\nwithin=1\n",
                             APART_IN_3D[_i]));
    for (uint64_t seed = 1; seed <= 4; seed++)
        ck_assert_uint_le(nodes_for(&scenario, seed, 100000), 50000);
    scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *name;
    uint64_t nodes;
} WAYS_BELOW[] = {
    {"footpaths", 300000}, {"ring-roads", 1000000}, {"port", 1500000}, {"long-lanes", 1500000}};

START_TEST(things_that_need_ways_on_the_layer_below_take_few_nodes)
{
    struct scenario scenario;
    scenario_from_source(&scenario, test_text("tests/data/hard/%s.ini", WAYS_BELOW[_i].name));
    nodes_for(&scenario, 1, WAYS_BELOW[_i].nodes);
    scenario_free(&scenario);
}
END_TEST

/* The first is about five seconds of an optimized build. */
enum { NODES_FOR_A_LEVEL = 30000000, NODES_UNDER_SANITIZERS = 800000 };

/* The sanitizers are slow, so they see only the start of a long search. Other builds see it all. */
static void assert_gives_a_map(const struct scenario *scenario)
{
#ifdef __SANITIZE_ADDRESS__
    struct decision decision;
    const struct deciding deciding = {.seed = 1, .threads = 1, .max_nodes = NODES_UNDER_SANITIZERS};
    if (decide_generate(scenario, &deciding, &decision) == OUTCOME_FOUND)
        assert_layout_holds(scenario, &decision.layout);
    else
        ck_assert_int_eq(decision.outcome, OUTCOME_UNDECIDED);
    decision_free(&decision);
#else
    nodes_for(scenario, 1, NODES_FOR_A_LEVEL);
#endif
}

static const char *const LEVELS[] = {"genres/crypt",
                                     "genres/four-bases",
                                     "genres/lakeland",
                                     "genres/platformer",
                                     "genres/three-keys",
                                     "genres/village",
                                     "genres/warehouse",
                                     "grid-levels/hex-dungeon",
                                     "grid-levels/hex-lakes",
                                     "grid-levels/hex-provinces",
                                     "grid-levels/solid-caves",
                                     "grid-levels/solid-climb",
                                     "grid-levels/solid-keep",
                                     "grid-levels/solid-ladders",
                                     "grids/hex-board",
                                     "grids/hex-realm",
                                     "grids/solid-crates",
                                     "grids/solid-dungeon",
                                     "hard/fair-lanes",
                                     "hard/golf",
                                     "hard/moated-yard",
                                     "hard/overworld",
                                     "hard/pack-with-spare-cells",
                                     "hard/parking-lot",
                                     "hard/railway",
                                     "hard/rts",
                                     "hard/stealth-mansion",
                                     "hard/street-grid",
                                     "hard/tower-defence",
                                     "unseen/campsite",
                                     "unseen/factory",
                                     "unseen/farm",
                                     "unseen/harbour",
                                     "unseen/pellet-chase",
                                     "unseen/ski-resort",
                                     "unseen/starship",
                                     "unseen/supermarket",
                                     "unseen/trenches",
                                     "unseen/zoo",
                                     "unseen-genres/belfry",
                                     "unseen-genres/fire-country",
                                     "unseen-genres/museum-heist",
                                     "unseen-genres/orbital-deck",
                                     "unseen-genres/palace-gardens",
                                     "unseen-genres/pirate-straits",
                                     "unseen-genres/vineyard",
                                     "unseen-grids/hex-hive",
                                     "unseen-grids/hex-railway",
                                     "unseen-grids/iso-harbour",
                                     "unseen-grids/solid-ziggurat"};

START_TEST(each_hard_and_unseen_level_gives_a_map)
{
    struct scenario scenario;
    scenario_from_source(&scenario, test_text("tests/data/%s.ini", LEVELS[_i]));
    assert_gives_a_map(&scenario);
    scenario_free(&scenario);
}
END_TEST

static const char *const SHARED_LEVELS[] = {"scenarios/hard/rpg-dungeon.ini",
                                            "scenarios/hard/rpg-overworld.ini"};

START_TEST(each_hard_level_with_public_art_gives_a_map)
{
    struct scenario scenario;
    if (!scenario_from_shared(&scenario, SHARED_LEVELS[_i]))
        return;
    assert_gives_a_map(&scenario);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_partner_across_a_seam_or_a_floor_takes_few_nodes, 0,
                        COUNT_OF(APART_IN_3D));
    tcase_add_loop_test(tests, an_uncounted_huge_piece_takes_few_nodes, 0, COUNT_OF(HUGE_PIECES));
    tcase_add_loop_test(tests, near_within_200_takes_few_nodes, 0, COUNT_OF(FAR_NEARS));
    tcase_add_loop_test(tests, things_that_need_ways_on_the_layer_below_take_few_nodes, 0,
                        COUNT_OF(WAYS_BELOW));
    tcase_add_loop_test(tests, each_hard_and_unseen_level_gives_a_map, 0, COUNT_OF(LEVELS));
    tcase_add_loop_test(tests, each_hard_level_with_public_art_gives_a_map, 0,
                        COUNT_OF(SHARED_LEVELS));
}
