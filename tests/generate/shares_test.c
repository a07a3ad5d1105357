/* The balance of a fill: orientations come equally often, and weights can be shares. */
#include <string.h>

#include "generate/engines.h"
#include "generate/sampling.h"
#include "support/files.h"

/* In a spiral, in a sweep, in blocks, and in a sweep with seams. */
static const char *const MAPS[] = {"size=40x30", "size=200x200", "size=60x400",
                                   "size=180x150\nwrap=both"};

static const char PLANKS[] = "[tile gap]\nweight=0.1\n[piece plank]\nrotate=yes\nshape=|***|\n";

/* Lines that can bend but never end. */
static const char ROADS[] =
    "[tile grass]\nedges=g g g g\nweight=17\n[tile road]\nedges=r g r g\nrotate=yes\nweight=2\n"
    "[tile bend]\nedges=r r g g\nrotate=yes\nweight=1\n";

/* The same, with a tile for each orientation. */
static const char UNTURNED_ROADS[] =
    "[tile grass]\nedges=g g g g\nweight=7\n[tile upright]\nedges=r g r g\n"
    "[tile flat]\nedges=g r g r\n[tile ne]\nedges=r r g g\n[tile es]\nedges=g r r g\n"
    "[tile sw]\nedges=g g r r\n[tile wn]\nedges=r g g r\n";

static void load(struct scenario *scenario, const char *map, const char *rules)
{
    scenario_from_text(scenario, test_text("[map]\n%s\n%s", map, rules));
}

/* Of the cells of a part within a box, how many in a hundred are of its first orientation. */
static uint32_t percent_unturned(const struct scenario *scenario, const struct layout *layout,
                                 const char *name, struct box box)
{
    const uint32_t part = part_named(scenario, name);
    uint32_t all = 0, unturned = 0;
    for (uint32_t cell = 0; cell < layout->cells; cell++)
        if (box_has(box, map_x(&scenario->map, cell), map_y(&scenario->map, cell))) {
            all += shows_part(scenario, layout, cell, part);
            unturned += scenario->faces[layout->faces[cell]].orientation ==
                        scenario->parts[part].first_orientation;
        }
    return 100 * unturned / MAX(all, 1);
}

static void assert_near(uint32_t figure, uint32_t wanted, uint32_t leeway)
{
    ck_assert_uint_ge(figure + leeway, wanted);
    ck_assert_uint_le(figure, wanted + leeway);
}

START_TEST(planks_lie_each_way_equally_often_in_each_map)
{
    struct scenario scenario;
    load(&scenario, MAPS[_i], PLANKS);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct layout layout = sample(&scenario, seed);
        assert_near(percent_unturned(&scenario, &layout, "plank", map_box(&scenario.map)), 50, 4);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *map;
    uint32_t percent;
} OFF_SQUARES[] = {{"size=40x30\ngrid=hex", 33},
                   {"size=140x140\ngrid=hex", 33},
                   {"size=140x140\ngrid=hex-flat", 33},
                   {"size=20x20x4", 50},
                   {"size=70x70x4", 50}};

START_TEST(planks_lie_each_way_equally_often_on_each_grid)
{
    struct scenario scenario;
    load(&scenario, OFF_SQUARES[_i].map,
         strstr(OFF_SQUARES[_i].map, "flat")
             ? "[tile gap]\nweight=0.1\n[piece plank]\nrotate=yes\nshape=|*| |*| |*|\n"
             : PLANKS);
    struct layout layout = sample(&scenario, 1);
    assert_near(percent_unturned(&scenario, &layout, "plank", map_box(&scenario.map)),
                OFF_SQUARES[_i].percent, 4);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(hexagons_that_are_turned_forms_of_each_other_get_equal_shares)
{
    static const char *const NAMES[] = {"a", "b", "c"};
    struct scenario scenario;
    load(&scenario, "size=60x50\ngrid=hex\nweights=shares",
         "[tile grass]\nedges=g\nweight=5\n[tile end]\nedges=r g g g g g\nrotate=yes\nweight=2\n"
         "[tile a]\nedges=r g g r g g\n[tile b]\nedges=g r g g r g\n[tile c]\nedges=g g r g g r\n");
    struct layout layout = sample(&scenario, 1);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        assert_near(100 * cells_showing(&scenario, &layout, NAMES[i]) / layout.cells, 10, 2);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(the_legs_of_a_spiral_do_not_lean_opposite_ways)
{
    static const struct box BOXES[] = {{30, 0, 60, 30}, {0, 30, 30, 60}};
    struct scenario scenario;
    load(&scenario, "size=120x120", PLANKS);
    struct layout layout = sample(&scenario, 1);
    for (size_t i = 0; i < COUNT_OF(BOXES); i++)
        assert_near(percent_unturned(&scenario, &layout, "plank", BOXES[i]), 50, 10);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(tiles_that_are_turned_forms_of_each_other_come_equally_often)
{
    struct scenario scenario;
    load(&scenario, MAPS[_i], UNTURNED_ROADS);
    struct layout layout = sample(&scenario, 1);
    const uint32_t flat = cells_showing(&scenario, &layout, "flat");
    assert_near(100 * flat / (flat + cells_showing(&scenario, &layout, "upright")), 50, 5);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(tiles_of_unequal_weight_are_not_made_level)
{
    struct scenario scenario;
    load(&scenario, MAPS[_i], test_text("%s[weight]\nof=upright\ntimes=8\n", UNTURNED_ROADS));
    struct layout layout = sample(&scenario, 1);
    ck_assert_uint_gt(cells_showing(&scenario, &layout, "upright"),
                      UINT64_C(4) * cells_showing(&scenario, &layout, "flat"));
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(an_orientation_that_never_fits_does_not_drive_out_the_others)
{
    struct scenario scenario;
    load(&scenario, MAPS[_i],
         "[tile wall]\nedges=a b a b\n[tile lamp]\nedges=a b a b\nrotate=yes\nweight=2\n"
         "[fill]\nin=border\nwith=wall\n");
    struct layout layout = sample(&scenario, 1);
    assert_near(100 * cells_showing(&scenario, &layout, "lamp") / layout.cells, 47, 8);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(shares_are_met_where_odds_are_far_from_them)
{
    static const struct {
        const char *name;
        uint32_t percent;
    } SHARES[] = {{"grass", 85}, {"road", 10}, {"bend", 5}};
    struct scenario scenario;
    load(&scenario, MAPS[_i], ROADS);
    struct layout layout = sample(&scenario, 1);
    ck_assert_uint_lt(100 * cells_showing(&scenario, &layout, "grass") / layout.cells, 80);
    layout_free(&layout);
    scenario_free(&scenario);

    load(&scenario, test_text("%s\nweights=shares", MAPS[_i]), ROADS);
    layout = sample(&scenario, 1);
    for (size_t i = 0; i < COUNT_OF(SHARES); i++)
        assert_near(100 * cells_showing(&scenario, &layout, SHARES[i].name) / layout.cells,
                    SHARES[i].percent, 2);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(the_share_of_a_piece_is_of_cells)
{
    struct scenario scenario;
    load(&scenario, test_text("%s\nweights=shares", MAPS[_i]),
         "[tile floor]\nweight=3\n[piece table]\nshape=\n  |**|\n  |**|\n");
    struct layout layout = sample(&scenario, 1);
    assert_near(100 * cells_showing(&scenario, &layout, "table") / layout.cells, 25, 2);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(shares_do_not_undo_a_weight_section)
{
    struct scenario scenario;
    load(&scenario, test_text("%s\nweights=shares", MAPS[_i]),
         test_text("%s[region most]\nx=1..\n[weight]\nof=bend\nin=most\ntimes=4\n", ROADS));
    struct layout layout = sample(&scenario, 1);
    ck_assert_uint_gt(100 * cells_showing(&scenario, &layout, "bend") / layout.cells, 12);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(lines_that_never_end_are_kept_on_a_large_map_that_wraps)
{
    struct scenario scenario;
    load(&scenario, "size=200x200\nwrap=both",
         "[tile air]\nglyph=.\n[tile wire]\nglyph=x\n[sample]\nwrap=both\n"
         "shape=\n |xxxx....|\n |....xxxx|\n |........|\n |........|\n");
    struct layout layout = sample(&scenario, 2);
    assert_near(100 * cells_showing(&scenario, &layout, "wire") / layout.cells, 25, 5);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

static const char *const SHARED_MAPS[] = {"size=50x50", "size=400x280", "size=330x270\nholes=hole"};

START_TEST(threads_and_engines_change_nothing_in_a_balanced_fill)
{
    struct scenario scenario;
    uint64_t hashes[COUNT_OF(MACHINES)], nodes[COUNT_OF(MACHINES)];
    load(&scenario, test_text("%s\nweights=shares", SHARED_MAPS[_i]),
         test_text("%s[region hole]\nx=5\ny=5\n", ROADS));
    for (size_t i = 0; i < COUNT_OF(MACHINES); i++) {
        const struct sampling sampling = {.threads = MACHINES[i].threads,
                                          .engine = MACHINES[i].engine};
        struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
        struct sample_report report;
        struct layout layout;
        ck_assert(layout_init(&layout, &scenario));
        ck_assert_int_eq(generate_attempt(&scenario, &sampling, &budget, &layout, &report),
                         OUTCOME_FOUND);
        hashes[i] = layout_hash(&layout);
        nodes[i] = budget.spent;
        ck_assert(hashes[i] == hashes[0] && nodes[i] == nodes[0]);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, planks_lie_each_way_equally_often_on_each_grid, 0,
                        COUNT_OF(OFF_SQUARES));
    tcase_add_test(tests, hexagons_that_are_turned_forms_of_each_other_get_equal_shares);
    const int maps = COUNT_OF(MAPS);
    tcase_add_loop_test(tests, planks_lie_each_way_equally_often_in_each_map, 0, maps);
    tcase_add_test(tests, the_legs_of_a_spiral_do_not_lean_opposite_ways);
    tcase_add_loop_test(tests, tiles_that_are_turned_forms_of_each_other_come_equally_often, 0,
                        maps);
    tcase_add_loop_test(tests, tiles_of_unequal_weight_are_not_made_level, 0, maps);
    tcase_add_loop_test(tests, an_orientation_that_never_fits_does_not_drive_out_the_others, 0,
                        maps - 1);
    tcase_add_loop_test(tests, shares_are_met_where_odds_are_far_from_them, 0, maps);
    tcase_add_loop_test(tests, the_share_of_a_piece_is_of_cells, 0, maps);
    tcase_add_loop_test(tests, shares_do_not_undo_a_weight_section, 0, maps);
    tcase_add_test(tests, lines_that_never_end_are_kept_on_a_large_map_that_wraps);
    tcase_add_loop_test(tests, threads_and_engines_change_nothing_in_a_balanced_fill, 0,
                        COUNT_OF(SHARED_MAPS));
}
