/* Fills of plain tile sets: the sweep, blocks, and the ways that follow them. */
#include "generate/engines.h"
#include "generate/generate.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"

struct filled {
    enum outcome outcome;
    uint64_t hash, nodes, restarts;
    uint32_t shown[8]; /* how many cells show each of the first parts */
};

/* The first attempt, whose layout must hold if it is found. */
static struct filled fill(const struct scenario *scenario, uint64_t seed, struct machine machine,
                          uint64_t max_nodes)
{
    struct layout layout;
    struct sample_report report;
    struct budget budget = budget_new(NULL, max_nodes);
    const struct sampling sampling = {
        .seed = seed, .threads = machine.threads, .engine = machine.engine};
    ck_assert(layout_init(&layout, scenario));
    struct filled filled = {.outcome =
                                generate_attempt(scenario, &sampling, &budget, &layout, &report)};
    if (filled.outcome == OUTCOME_FOUND)
        assert_layout_holds(scenario, &layout);
    filled.hash = layout_hash(&layout);
    filled.nodes = budget.spent;
    filled.restarts = report.restarts;
    for (uint32_t cell = 0; cell < layout.cells; cell++) {
        const uint32_t orientation = scenario->faces[layout.faces[cell]].orientation;
        filled.shown[MIN(scenario->orientations[orientation].part, COUNT_OF(filled.shown) - 1)]++;
    }
    layout_free(&layout);
    return filled;
}

static struct filled fill_once(const struct scenario *scenario, uint64_t seed)
{
    return fill(scenario, seed, MACHINES[0], NO_NODE_LIMIT);
}

static void load_plain(struct scenario *scenario, const char *name, const char *const *settings)
{
    scenario_from_file(scenario, source_path(test_text("tests/data/plain/%s.ini", name)), settings);
}

/* The fewer tiles, the more often one line dooms the next. */
static const char *random_tiles(uint64_t seed, const char *size, uint32_t count)
{
    struct random random = {seed};
    const char *text = test_text("[map]\nsize=%s\n", size);
    for (uint32_t tile = 0; tile < count; tile++) {
        text = test_text("%s[tile t%u]\nedges=", text, tile);
        for (uint32_t side = 0; side < SIDES; side++)
            text = test_text("%s %c", text, (int)('a' + random_below(&random, 3)));
        text = test_text("%s\n", text);
    }
    return text;
}

START_TEST(threads_change_nothing_where_the_sweep_mends_or_gives_up)
{
    uint32_t mended = 0;
    for (uint32_t seed = 0; seed < 8; seed++) {
        struct scenario scenario;
        scenario_from_text(&scenario, random_tiles(seed, "520x200", 13 + 2 * seed));
        const struct filled first = fill(&scenario, seed, MACHINES[0], 300000);
        const struct filled other = fill(&scenario, seed, MACHINES[2], 300000);
        ck_assert(first.outcome == other.outcome && first.hash == other.hash &&
                  first.nodes == other.nodes && first.restarts == other.restarts);
        mended += first.outcome == OUTCOME_FOUND && first.restarts > 0;
        scenario_free(&scenario);
    }
    ck_assert_uint_gt(mended, 1);
}
END_TEST

START_TEST(engines_give_one_layout_for_random_tile_sets)
{
    struct scenario scenario;
    scenario_from_text(&scenario, random_tiles((uint64_t)_i, "140x72", 22 + 9 * (uint32_t)_i));
    const struct filled first = fill_once(&scenario, 1);
    ck_assert_int_eq(first.outcome, OUTCOME_FOUND);
    for (size_t i = 1; i < COUNT_OF(MACHINES); i++) {
        const struct filled other = fill(&scenario, 1, MACHINES[i], NO_NODE_LIMIT);
        ck_assert(first.hash == other.hash && first.nodes == other.nodes);
    }
    ck_assert_uint_ne(fill_once(&scenario, 2).hash, first.hash);
    scenario_free(&scenario);
}
END_TEST

/* Coasts with no tile for one corner of land or of water, so that a line can doom the next. */
static const char HEX_COASTS[] =
    "[tile sea]\ncorners=w\n[tile land]\ncorners=g\n[tile cape]\ncorners=g g w w w w\nrotate=yes\n"
    "[tile shore]\ncorners=g g g w w w\nrotate=yes\n[tile bay]\ncorners=g g g g w w\nrotate=yes\n";

static const char STACKS[] = "[tile air]\nedges=* * * * a a\n[tile post]\nedges=* * * * p p\n"
                             "[tile cap]\nedges=* * * * a p\n[piece beam]\nedges=* * * * a p\n"
                             "rotate=yes\nshape=|**|\n";

/* Swept by rows and by columns, with borders and seams; and in blocks that threads share. */
static const struct {
    const char *map, *tiles;
} OFF_SQUARES[] = {{"size=300x230\ngrid=hex", HEX_COASTS},
                   {"size=230x300\ngrid=hex-flat\nstagger=even", HEX_COASTS},
                   {"size=101x99\ngrid=hex\nstagger=even\nborder=w", HEX_COASTS},
                   {"size=100x99\ngrid=hex-flat\nwrap=x", HEX_COASTS},
                   {"size=40x35x4\nborder=* * * * a p\nwrap=y", STACKS},
                   {"size=150x70x3\nborder=* * * * a p", STACKS}};

START_TEST(hexagons_and_storeys_fill_at_once_and_alike_on_any_threads)
{
    struct scenario scenario;
    scenario_from_text(&scenario,
                       test_text("[map]\n%s\n%s", OFF_SQUARES[_i].map, OFF_SQUARES[_i].tiles));
    const struct filled first = fill_once(&scenario, 1);
    const struct filled other =
        fill(&scenario, 1,
             (struct machine){.engine = _i < 2 ? ENGINE_PORTABLE_BITS : ENGINE_LINKS, .threads = 3},
             NO_NODE_LIMIT);
    ck_assert_int_eq(first.outcome, OUTCOME_FOUND);
    ck_assert(first.hash == other.hash && first.nodes == other.nodes);
    ck_assert_uint_lt(first.restarts, map_cells(&scenario.map) / 200);
    scenario_free(&scenario);
}
END_TEST

/* In blocks, in the sweep, and in blocks round a seam. */
static const char *const FREE_MAPS[] = {"size=60x600", "size=200x180", "size=200x180\nwrap=both"};

START_TEST(free_tiles_come_up_in_the_ratio_of_their_weights)
{
    static const uint32_t PER_MILLE[] = {0, 5, 95, 300, 600};
    struct scenario scenario;
    scenario_from_text(&scenario,
                       test_text("[map]\n%s\n[tile a]\nweight=0.05\n[tile b]\nweight=0.95\n"
                                 "[tile c]\nweight=3\nrotate=always\n[tile d]\nweight=6\n",
                                 FREE_MAPS[_i]));
    const struct filled filled = fill_once(&scenario, 1);
    for (size_t part = 1; part < COUNT_OF(PER_MILLE); part++) {
        const int64_t expected = (int64_t)PER_MILLE[part] * map_cells(&scenario.map) / 1000;
        const int64_t gap = filled.shown[part] - expected;
        ck_assert_int_lt(gap * gap, 16 * expected); /* four standard deviations */
    }
    scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *name;
    const char *settings[4];
} HARD_TO_CLOSE[] = {{"terraces", {"map.size=160x160"}},
                     {"terraces", {"map.size=150x150", "map.wrap=none", "map.border=a"}},
                     {"dominoes", {"map.size=150x130", "map.wrap=both"}},
                     {"dominoes", {"map.size=120x120", "map.symmetry=rotate-180"}},
                     {"tetrominoes", {"map.size=80x80", "map.symmetry=none"}}};

START_TEST(seams_and_borders_are_closed_in_the_first_attempt)
{
    struct scenario scenario;
    load_plain(&scenario, HARD_TO_CLOSE[_i].name, HARD_TO_CLOSE[_i].settings);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const struct filled filled = fill_once(&scenario, seed);
        ck_assert_int_eq(filled.outcome, OUTCOME_FOUND);
        /* A calm fill that was never stirred would be one flat. */
        ck_assert(_i > 1 || filled.shown[1] + filled.shown[5] < map_cells(&scenario.map) / 2);
    }
    scenario_free(&scenario);
}
END_TEST

START_TEST(the_first_attempt_soon_gives_up_on_a_map_that_has_no_cover)
{
    struct scenario scenario;
    load_plain(&scenario, "dominoes", (const char *const[]){"map.size=101x101", NULL});
    const struct filled filled = fill_once(&scenario, 1);
    ck_assert_int_eq(filled.outcome, OUTCOME_UNDECIDED);
    ck_assert_uint_lt(filled.nodes, (uint64_t)100 * map_cells(&scenario.map));
    scenario_free(&scenario);
}
END_TEST

static const char *const PUBLIC_SETS[] = {"castle", "circles", "circuit",     "floorplan", "knots",
                                          "rooms",  "summer",  "pill-mortal", "vilenes"};
enum { SETS_THAT_WRAP = 7 };

START_TEST(public_tile_sets_fill_plain_and_wrapped)
{
    const char *path = shared_path(test_text("public/tilesets/%s.ini", PUBLIC_SETS[_i]));
    for (int wraps = 0; path && wraps <= (_i < SETS_THAT_WRAP); wraps++) {
        struct scenario scenario;
        scenario_from_file(
            &scenario, path,
            (const char *const[]){"map.size=64x64", wraps ? "map.wrap=both" : NULL, NULL});
        ck_assert_int_eq(fill_once(&scenario, 1).outcome, OUTCOME_FOUND);
        scenario_free(&scenario);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hexagons_and_storeys_fill_at_once_and_alike_on_any_threads, 0,
                        COUNT_OF(OFF_SQUARES));
    tcase_add_test(tests, threads_change_nothing_where_the_sweep_mends_or_gives_up);
    tcase_add_loop_test(tests, engines_give_one_layout_for_random_tile_sets, 0, 6);
    tcase_add_loop_test(tests, free_tiles_come_up_in_the_ratio_of_their_weights, 0,
                        (int)COUNT_OF(FREE_MAPS));
    tcase_add_loop_test(tests, seams_and_borders_are_closed_in_the_first_attempt, 0,
                        (int)COUNT_OF(HARD_TO_CLOSE));
    tcase_add_test(tests, the_first_attempt_soon_gives_up_on_a_map_that_has_no_cover);
    tcase_add_loop_test(tests, public_tile_sets_fill_plain_and_wrapped, 0,
                        (int)COUNT_OF(PUBLIC_SETS));
}
