/* The verifier: layouts that hold, layouts that break each rule, and what it says of them. */
#include <string.h>

#include "base/random.h"
#include "support/brute.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

/* Each case gives the map's keys and its rules, and these follow. */
static const char tiles[] = "[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n"
                            "[tile altar]\nglyph = A\nalone = no\n[piece shrine]\nshape = |A#|\n"
                            "[piece bed]\nglyph = B\nrotate = yes\nshape = |BB|\n";

#define TWO_LAYERS "layers = ground top\n[tile key]\nglyph = k\nlayer = top\n"
#define PIPES "[tile pipe]\nglyph = I -\nedges = pipe no pipe no\nrotate = yes\n"

static const struct {
    const char *rules, *holds, *broken, *fault;
} cases[] = {
    {"size = 2x1", "..", ".?", "cover 1,0: nothing covers this cell"},
    {"size = 3x1", "A#.", "A..", "cover 0,0: 'altar' may occur only inside a piece"},
    {"size = 2x1\n" PIPES, "--", "-I",
     "edges 0,0: the east edge of 'pipe' is 'pipe', which does not fit 'no' of 'pipe'"},
    {"size = 3x1\nwrap = x\n" PIPES, "-.-", "-.I",
     "edges 2,0: the east edge of 'pipe' is 'no', which does not fit 'pipe' of 'pipe'"},
    {"size = 1x1\nborder = no * * *\n" PIPES, "-", "I",
     "edges 0,0: the north edge of 'pipe' is 'pipe', which does not fit the border, 'no'"},
    {"size = 2x1\n" TWO_LAYERS "edges = * * * chain\n[tile post]\nglyph = p\nlayer = top", "..|pk",
     "..| k", "edges 1,0: the west edge of 'key' is 'chain', and has nothing beside it"},
    {"size = 2x1\n" TWO_LAYERS "on = wall !shrine", "#.|k", "A#| k",
     "on 1,0: 'key' stands on 'wall', and must stand on 'wall !shrine'"},
    {"size = 4x1\nsymmetry = mirror-x", "#BB#", "#BB.", "symmetry 0,0: 'wall' has no image at 3,0"},
    {"size = 1x3\nsymmetry = mirror-y\n" TWO_LAYERS, ".|#|.|k| |k", ".|#|.| | |k",
     "symmetry 0,2: 'key' has no image at 0,0"},

    {"size = 3x1\n[sketch s]\nat = 1 0\nshape = |#|", "A#.", "#..",
     "sketch s 1,0: 'floor' is where 'wall' was drawn"},
    {"size = 1x1\n[sketch]\nshape = |I|\n" PIPES, "I", "-",
     "sketch 0,0: 'pipe' does not lie as it was drawn"},
    {"size = 2x1\n" TWO_LAYERS "[fill]\nwith = floor !key", "..", "..| k",
     "fill 1,0: this cell has 'floor' under 'key', and must match 'floor !key'"},
    {"size = 3x1\n[confine]\nof = bed\nin = r\n[region r]\nx = ..1", "BB.", ".BB",
     "confine 2,0: 'bed' lies outside its regions"},

    {"size = 4x1\n[count]\nof = shrine wall\nis = 3", "A##.", "A#..",
     "count: the map has 2 of 'shrine wall', and must have exactly 3"},
    {"size = 4x1\n[count]\nof = bed\nis = ..1\nin = r\n[region r]\nx = 1..2", ".BB.", "BBBB",
     "count 2,0: the region has 2 of 'bed', and must have at most 1"},
    {"size = 2x2\n[count]\nof = bed\nis = 1..\nper = row", "B.|B.", "BB|..",
     "count 0,1: row 1 has 0 of 'bed', and must have at least 1"},
    {"size = 2x2\n[count]\nof = wall\nis = ..1\nper = diagonal", "##|..", ".#|#.",
     "count 0,1: a diagonal from 1,0 has 2 of 'wall', and must have at most 1"},
    {"size = 3x1\n[count]\nof = wall\nis = 1\nper = 2x2", ".##", "#..",
     "count 2,0: the block from 2,0 has 0 of 'wall', and must have exactly 1"},
    {"size = 3x1\n[count]\nof = wall floor\nis = 1..2\neach = yes", "#..", "#BB",
     "count: the map has 0 of 'floor', and must have 1 to 2"},
    {"size = 3x1\n[count]\nof = bed\nis = 50%", "BB.", "...",
     "count: the map has 'bed' in 0 of its 3 cells, and must have it in exactly 2"},

    {"size = 3x3\n[spacing]\nof = bed\nto = wall\nat-least = 2\nmetric = chebyshev", "BB.|...|..#",
     "BB.|..#|...", "spacing 0,0: 'bed' is less than 2 from 'wall' at 2,1"},
    {"size = 5x1\nwrap = x\n[spacing]\nof = floor\nto = altar\nat-least = 2", "#A#.#", "A###.",
     "spacing 4,0: 'floor' is less than 2 from 'altar' at 0,0"},
    {"size = 2x1\n[spacing]\nof = shrine\nto = wall\nat-least = 1", "##", "A#",
     "spacing 0,0: 'shrine' is less than 1 from 'wall' at 1,0"},
    {"size = 3x2\n[near]\nof = bed\nto = bed wall\nis = 1", "BB.|BB.", "BB#|BB.",
     "near 0,0: 'bed' has 2 or more of 'bed wall' within 1, and must have exactly 1"},
    {"outline = |xx x|\n[near]\nof = floor\nto = wall\nside = east\nwithin = 2", "#. #", "## .",
     "near 3,0: 'floor' has 0 of 'wall' within 2 to the east, and must have at least 1"},
    {"size = 1x3\n[near]\nof = floor\nto = wall\nside = south west\nwithin = 2", ".|.|#", "#|#|.",
     "near 0,2: 'floor' has 0 of 'wall' within 2 to the south or west, and must have at least 1"},

    {"size = 3x1\nwrap = x\n[forbid]\nshape = |#.|", "#BB", ".##",
     "forbid 2,0: the forbidden picture starts here"},
    {"size = 1x3\n[forbid]\nshape = |#?w|\nlegend = w = floor bed\nrotate = yes", "#|.|#", "B|B|#",
     "forbid 0,0: the forbidden picture starts here, turned or flipped"},
    {"size = 4x1\n[forbid]\nshape = |CB|\nmirror = yes\n[piece cot]\nglyph = C\nshape = |C#|",
     "C#BB", "BBC#", "forbid 1,0: the forbidden picture starts here, turned or flipped"},

    {"size = 4x1\n[connect]\nthrough = floor", "#..#", ".#..",
     "connect 0,0: 1 walkable cell is cut off from the 2 at 2,0"},
    {"size = 2x1\n[connect]\nthrough = pipe\nvia = pipe\n" PIPES, "--", "II",
     "connect 1,0: 1 walkable cell is cut off from the 1 at 0,0"},
    {"size = 4x1\n[connect]\nthrough = bed\nvia = pipe\n" PIPES, "BB..", "BBBB",
     "connect 2,0: 2 walkable cells are cut off from the 2 at 0,0"},
    {"size = 7x1\n[connect]\nthrough = floor\njoin = bed", "BB.BB#.", "BB#.BB.",
     "connect 4,0: 'bed' is cut off from what is at 0,0"},
    {"size = 6x1\n[connect]\nthrough = floor\njoin = gap bed\n[piece gap]\nglyph = G\nshape = |G "
     "G|",
     "G#GBB.", "G.G#BB", "connect 4,0: 'bed' is cut off from what is at 0,0"},

    {"size = 5x1\n[path]\nfrom = bed\nto = wall\nthrough = floor\nlength = 2..", ".BB.#", "#BB.#",
     "path 1,0: the way from 'bed' to 'wall' has length 1, and must have at least 2"},
    {"size = 4x1\n[path]\nfrom = wall\nto = wall\nthrough = floor", "#..#", "#...",
     "path 0,0: there is no way from 'wall' to 'wall'"},
    {"size = 4x1\n[path]\nfrom = altar\nto = floor\nthrough = wall\nlength = none", "A#BB", "A##.",
     "path 0,0: there is a way from 'altar' to 'floor', of length 3, and there must be none"},
};

START_TEST(each_rule_holds_for_one_layout_and_is_broken_by_another)
{
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, test_text("[map]\n%s\n%s", cases[_i].rules, tiles));
    layout_from_text(&layout, &scenario, cases[_i].holds);
    assert_layout_holds(&scenario, &layout);
    layout_free(&layout);
    layout_from_text(&layout, &scenario, cases[_i].broken);
    ck_assert_str_eq(tell_faults(&scenario, &layout), cases[_i].fault);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(faces_that_are_no_placement_are_faults_and_the_rules_are_still_checked)
{
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, test_text("[map]\noutline = |xxxxx |\n" TWO_LAYERS
                                            "[count]\nof = wall bed\nis = 2\n%s",
                                            tiles));
    layout_from_text(&layout, &scenario, "A#BB.|k");
    const uint32_t floor = layout.faces[4], key = layout_layer(&layout, 1)[0];
    layout.faces[0] = key;
    layout.faces[3] = layout.faces[5] = floor;
    layout.faces[4] = scenario.face_count;
    ck_assert_str_eq(tell_faults(&scenario, &layout),
                     "cover 0,0: 'key' is on layer 'ground', but belongs on 'top'|"
                     "cover 1,0: this cell of 'shrine' is not in a whole piece|"
                     "cover 2,0: this cell of 'bed' is not in a whole piece|"
                     "cover 4,0: this cell holds no known tile|"
                     "cover 5,0: 'floor' lies in a hole|"
                     "count: the map has 1 of 'wall bed', and must have exactly 2");
    ck_assert_uint_eq(layout.faces[0], key);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(one_wrong_tile_is_found_anywhere_in_a_map_that_goes_by_table)
{
    static const char *const others[] = {"b a a a", "a b a a", "a a b a", "a a a b"};
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, test_text("[map]\nsize = 5x4\nborder = a\nwrap = %s\n[tile a]\n"
                                            "edges = a\n[tile b]\nedges = %s",
                                            _i < SIDES ? "none" : "both", others[_i % SIDES]));
    layout_from_text(&layout, &scenario, "aaaaa|aaaaa|aaaaa|aaaaa");
    assert_layout_holds(&scenario, &layout);
    for (uint32_t cell = 0; cell < layout.cells; cell++) {
        layout.faces[cell]++;
        ck_assert_ptr_null(strchr(tell_faults(&scenario, &layout), '|'));
        layout.faces[cell]--;
    }
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

static int32_t gap(int32_t a, int32_t b, int32_t size, bool wraps)
{
    const int32_t plain = MAX(a - b, b - a);
    return wraps ? MIN(plain, size - plain) : plain;
}

/* The plain twin of nearby_holds(), for tiles on one layer: how many others show face 1. */
static int64_t count_all_pairs(const struct map *map, const uint32_t *faces, uint32_t cell,
                               enum metric metric, int32_t within)
{
    int64_t count = 0;
    for (uint32_t other = 0; other < map_cells(map); other++) {
        const int32_t dx = gap(map_x(map, cell), map_x(map, other), map->width, map->wrap_x);
        const int32_t dy = gap(map_y(map, cell), map_y(map, other), map->height, map->wrap_y);
        count += other != cell && faces[other] == 1 && metric_compare(metric, dx, dy, within) <= 0;
    }
    return count;
}

START_TEST(near_finds_the_faults_that_comparing_all_pairs_does)
{
    static const char *const wraps[] = {"none", "x", "y", "both"};
    static const char *const metrics[] = {"manhattan", "chebyshev", "euclidean"};
    struct random random = random_stream((uint64_t)_i, 0, 0);
    const int32_t within = (int32_t)random_below(&random, 14);
    const int low = (int)random_below(&random, 4 * (uint64_t)within + 1);
    const int high = _i % 5 < 3 ? 2 * low : 19 * 12;
    struct scenario scenario;
    struct layout layout;
    struct faults faults = {0};
    scenario_from_text(&scenario,
                       test_text("[map]\nsize = 19x12\nwrap = %s\n[tile a]\n[tile b]\n"
                                 "[near]\nof = a b\nto = a\nmetric = %s\nwithin = %d\nis = %d..%d",
                                 wraps[_i % 4], metrics[_i % 3], within, low, high));
    ck_assert(layout_init(&layout, &scenario));
    for (uint32_t cell = 0; cell < layout.cells; cell++)
        layout.faces[cell] = random_below(&random, 4) ? 2 : 1;
    size_t expected = 0;
    for (uint32_t cell = 0; cell < layout.cells; cell++) {
        const int64_t count =
            count_all_pairs(&scenario.map, layout.faces, cell, (enum metric)(_i % 3), within);
        expected += count < low || count > high;
    }
    verify_layout(&scenario, &layout, &faults);
    ck_assert_uint_eq(faults.total, expected);
    faults_free(&faults);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(near_counts_a_piece_once_however_many_of_its_cells_are_in_reach)
{
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, test_text("[map]\nsize = 3x1\n%s[near]\nof = wall\nto = bed\n"
                                            "within = 9\nis = %d..",
                                            tiles, _i));
    layout_from_text(&layout, &scenario, "#BB");
    ck_assert_int_eq(verify_layout(&scenario, &layout, NULL),
                     _i == 1 ? OUTCOME_FOUND : OUTCOME_NONE);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* A check that never polls has done little work. */
static const struct {
    const char *rules;
    enum outcome outcome;
} stopped_checks[] = {
    {"[count]\nof = a\nis = 4\nin = spot\n[fill]\nwith = a\nin = spot\n", OUTCOME_FOUND},
    {"[count]\nof = a\nis = 1..\n", OUTCOME_UNDECIDED},
    {"[fill]\nwith = a\n", OUTCOME_UNDECIDED},
    {"[near]\nof = a\nto = a\n", OUTCOME_UNDECIDED},
    {"[connect]\nthrough = a\n", OUTCOME_UNDECIDED},
    {"[path]\nfrom = a\nto = a\nthrough = a\n", OUTCOME_UNDECIDED},
};

START_TEST(a_stopped_clock_ends_rules_of_the_whole_map_and_spares_those_of_a_spot)
{
    struct scenario scenario;
    struct layout layout;
    struct clock clock;
    const char *rules = stopped_checks[_i].rules;
    scenario_from_text(
        &scenario,
        test_text("[map]\nsize = 700x700\n[tile a]\n[region spot]\nx = 5..6\ny = 5..6\n%s%s%s",
                  rules, rules, rules));
    ck_assert(layout_init(&layout, &scenario));
    for (uint32_t cell = 0; cell < layout.cells; cell++)
        layout.faces[cell] = 1;
    clock_start(&clock, 0, NULL, NULL);
    atomic_store(&clock.stop_reason, STOP_CANCELLED);
    ck_assert_int_eq(verify(&scenario, &layout, (struct verifying){.clock = &clock}),
                     stopped_checks[_i].outcome);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(faults_past_the_limit_are_only_counted)
{
    struct scenario scenario;
    struct layout layout;
    struct faults faults = {0};
    scenario_from_text(&scenario, "[map]\nsize = 50x50\n[tile a]\n[fill]\nwith = a");
    ck_assert(layout_init(&layout, &scenario));
    ck_assert_int_eq(verify_layout(&scenario, &layout, &faults), OUTCOME_NONE);
    ck_assert(faults.total == 5000 && faults.rule_totals[0] == 2500);
    ck_assert_uint_eq(faults.list.count, (size_t)2 * MAX_FAULTS);
    faults_free(&faults);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* These have too many grids to try one by one. */
static bool is_out_of_reach(const char *path)
{
    static const char *const names[] = {"queens", "shidoku", "scott", "spacing.ini", "detour"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(path, names[i]))
            return true;
    return false;
}

START_TEST(it_accepts_just_as_many_layouts_as_each_small_file_has)
{
    for (int number = 0; number < SMALL_FILES; number++) {
        const struct counted_file file = small_file(number);
        if (is_out_of_reach(file.path))
            continue;
        struct scenario scenario;
        scenario_from_source(&scenario, file.path);
        ck_assert_msg(brute_count(&scenario) == file.layouts, "%s", file.path);
        scenario_free(&scenario);
    }
}
END_TEST

/* Each has enough cells for whole rows to be checked by a table. */
static const char *const TABULATED_MAPS[] = {"size=9x8",
                                             "size=9x8\ngrid=hex",
                                             "size=8x9\ngrid=hex\nstagger=even\nwrap=x",
                                             "size=9x8\ngrid=hex-flat",
                                             "size=8x9\ngrid=hex-flat\nstagger=even\nwrap=both",
                                             "size=5x5x3",
                                             "size=5x5x3\nwrap=y"};

START_TEST(one_wrong_edge_is_found_on_each_side_of_each_cell)
{
    const uint32_t sides = _i ? MAX_SIDES : SIDES;
    const char *text =
        test_text("[map]\n%s\nborder=a\n[tile plain]\nedges=a\n", TABULATED_MAPS[_i]);
    for (uint32_t wrong = 0; wrong < sides; wrong++) {
        text = test_text("%s[tile t%u]\nedges=", text, wrong);
        for (uint32_t side = 0; side < sides; side++)
            text = test_text("%s %s", text, side == wrong ? "b" : "a");
        text = test_text("%s\n", text);
    }
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, text);
    ck_assert(layout_init(&layout, &scenario));
    for (uint32_t cell = 0; cell < layout.cells; cell++)
        layout.faces[cell] = 1;
    assert_layout_holds(&scenario, &layout);
    for (uint32_t cell = 0; cell < layout.cells; layout.faces[cell++] = 1)
        for (layout.faces[cell] = 2; layout.faces[cell] < 2 + sides; layout.faces[cell]++)
            ck_assert_int_eq(verify_layout(&scenario, &layout, NULL), OUTCOME_NONE);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_wrong_edge_is_found_on_each_side_of_each_cell, 0,
                        COUNT_OF(TABULATED_MAPS));
    tcase_add_loop_test(tests, each_rule_holds_for_one_layout_and_is_broken_by_another, 0,
                        COUNT_OF(cases));
    tcase_add_test(tests, faces_that_are_no_placement_are_faults_and_the_rules_are_still_checked);
    tcase_add_loop_test(tests, one_wrong_tile_is_found_anywhere_in_a_map_that_goes_by_table, 0,
                        2 * SIDES);
    tcase_add_loop_test(tests, near_finds_the_faults_that_comparing_all_pairs_does, 0, 120);
    tcase_add_loop_test(tests, near_counts_a_piece_once_however_many_of_its_cells_are_in_reach, 1,
                        3);
    tcase_add_loop_test(tests,
                        a_stopped_clock_ends_rules_of_the_whole_map_and_spares_those_of_a_spot, 0,
                        (int)COUNT_OF(stopped_checks));
    tcase_add_test(tests, faults_past_the_limit_are_only_counted);
    tcase_add_test(tests, it_accepts_just_as_many_layouts_as_each_small_file_has);
}
