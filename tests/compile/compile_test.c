/* Compiling, counting and searching particular scenarios. */
#include <string.h>

#include "prove/export.h"
#include "prove/search.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"

static struct scenario scenario;
static struct compiled compiled;
static struct layout layout;

static void free_all(void)
{
    layout_free(&layout);
    compiled_free(&compiled);
    scenario_free(&scenario);
}

static void compile(struct compile_options options)
{
    compiled_free(&compiled);
    ck_assert_int_eq(compile_scenario(&scenario, &options, NULL, &compiled), OUTCOME_FOUND);
}

static void compile_text(const char *text)
{
    scenario_from_text(&scenario, text);
    ck_assert(layout_init(&layout, &scenario));
    compile((struct compile_options){0});
}

static uint64_t count_layouts(enum engine engine)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct messages messages = {0};
    struct search_stats stats;
    ck_assert_int_eq(
        prove_count(&scenario, engine, &(struct counting){0}, &budget, &stats, &messages),
        OUTCOME_FOUND);
    return stats.solutions;
}

static enum outcome search(struct layout_search how, uint64_t nodes, uint32_t *worst_cell)
{
    struct budget budget = budget_new(NULL, nodes);
    const enum outcome outcome =
        prove_search(&compiled, &how, &budget, layout.faces ? &layout : NULL, worst_cell);
    ck_assert_uint_le(budget.spent, nodes);
    return outcome;
}

/* How many cells show the part in the layout of a seed. */
static uint32_t draw(struct layout_search how, const char *name)
{
    uint32_t worst_cell;
    const uint32_t part = part_named(&scenario, name);
    uint32_t count = 0;
    ck_assert_int_eq(search(how, 100000, &worst_cell), OUTCOME_FOUND);
    assert_layout_holds(&scenario, &layout);
    for (uint32_t i = 0; i < layout.cells * layout.layer_count; i++)
        count += scenario.faces[layout.faces[i]].tile == part;
    return count;
}

START_TEST(each_small_file_gives_its_count_on_each_engine)
{
    const struct counted_file file = small_file(_i);
    scenario_from_source(&scenario, file.path);
    ck_assert_uint_eq(count_layouts(ENGINE_LINKS), file.layouts);
    ck_assert_uint_eq(count_layouts(ENGINE_BITS), file.layouts);
}
END_TEST

/* MacMahon's squares, and the pentominoes in their own box, have too many layouts for a test. */
static const struct {
    const char *name, *setting;
    uint64_t layouts;
} PUZZLES[] = {{"pentominoes", "map.size=20x3", 8},
               {"y-pentominoes", "map.size=10x5", 10},
               {"queens", NULL, 92},
               {"sudoku", NULL, 1},
               {"macmahon", NULL, 0}};

START_TEST(each_puzzle_is_solved_and_has_its_known_count)
{
    uint32_t worst_cell;
    scenario_from_file(&scenario, source_path(test_text("rules/puzzles/%s.ini", PUZZLES[_i].name)),
                       (const char *const[]){PUZZLES[_i].setting, NULL});
    ck_assert(layout_init(&layout, &scenario));
    compile((struct compile_options){0});
    ck_assert_int_eq(search((struct layout_search){0}, 300000, &worst_cell), OUTCOME_FOUND);
    assert_layout_holds(&scenario, &layout);
    if (PUZZLES[_i].layouts > 0)
        ck_assert_uint_eq(count_layouts(ENGINE_AUTO), PUZZLES[_i].layouts);
}
END_TEST

#define FLOOR_AND_WALL "[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n"

/* Random scenarios are too small for long distances, so here pairs of walls are counted. */
START_TEST(patches_forbid_just_the_pairs_that_are_too_close)
{
    static const char *const metrics[] = {"manhattan", "chebyshev", "euclidean"};
    enum { WIDTH = 11, HEIGHT = 8 };
    const int distance = 1 + _i / 6, wraps = _i / 3 % 2;
    const enum metric metric = (enum metric)(_i % 3);
    uint64_t pairs = 1 + WIDTH * HEIGHT;
    for (int a = 0; a < WIDTH * HEIGHT; a++) {
        for (int b = 0; b < a; b++) {
            const int dx = MAX(a % WIDTH - b % WIDTH, b % WIDTH - a % WIDTH),
                      dy = a / WIDTH - b / WIDTH;
            pairs += metric_compare(metric, wraps ? MIN(dx, WIDTH - dx) : dx,
                                    wraps ? MIN(dy, HEIGHT - dy) : dy, distance) >= 0;
        }
    }
    compile_text(test_text(
        "[map]\nsize = 11x8\nwrap = %s\n" FLOOR_AND_WALL
        "[count]\nof = wall\nis = ..2\n[spacing]\nof = wall\nat-least = %d\nmetric = %s\n",
        wraps ? "both" : "none", distance, metrics[metric]));
    ck_assert_uint_eq(compiled.watched_count, 0);
    ck_assert_uint_eq(count_layouts(ENGINE_AUTO), pairs);
}
END_TEST

START_TEST(columns_know_their_rule_and_cells)
{
    scenario_from_text(&scenario,
                       "[map]\nsize = 4x2\n" FLOOR_AND_WALL "[sketch]\nat = 1 1\nshape = |.|\n"
                       "[count walls]\nof = wall\nis = 2\nper = 2x2\n");
    compile((struct compile_options){0});
    ck_assert_uint_eq(compiled.matrix.row_count, 15);
    ck_assert_uint_eq(compiled.matrix.column_count, 10);
    const struct origin *block = &compiled.origins[9];
    ck_assert_ptr_eq(block->constraint->rule, &scenario.rules[1]);
    const uint32_t *starts = compiled.matrix.column_starts + 9;
    ck_assert_uint_eq(starts[1] - starts[0], 4);
    for (uint32_t m = starts[0]; m < starts[1]; m++)
        ck_assert_int_ge(compiled.rows[compiled.matrix.members[m].row].placements->x, 2);
    const char *const *names = compiled_column_names(&compiled, NULL, &compiled.matrix.arena);
    ck_assert_str_eq(names[7], "3,1");
    ck_assert_str_eq(names[9], "count-walls#2");
}
END_TEST

START_TEST(a_box_finds_a_local_clash_and_only_where_it_is)
{
    uint32_t worst_cell;
    scenario_from_text(&scenario,
                       "[map]\nsize = 2000x2000\n[tile sea]\nglyph = ~\nedges = low\n"
                       "[tile shore]\nedges = middle\n[tile hill]\nglyph = ^\nedges = high\n"
                       "[edge middle]\nmeets = low middle high\n[count]\nof = hill\nis = 500..\n"
                       "[sketch]\nat = 1500 1700\nshape = |~^|\n");
    compile((struct compile_options){.box = &(struct box){1498, 1698, 6, 6}});
    ck_assert(compiled.is_relaxed);
    ck_assert_int_eq(search((struct layout_search){0}, 1000, &worst_cell), OUTCOME_NONE);
    ck_assert(worst_cell / 2000 == 1700 && worst_cell % 2000 / 2 == 750);
    compile((struct compile_options){.box = &(struct box){1495, 1698, 6, 6}});
    ck_assert_int_eq(search((struct layout_search){0}, 1000, &worst_cell), OUTCOME_FOUND);
}
END_TEST

START_TEST(a_matrix_that_is_too_large_is_refused_and_so_is_its_count)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct messages messages = {0};
    struct search_stats stats;
    scenario_from_text(&scenario, "[map]\nsize = 8000x8000\n" FLOOR_AND_WALL);
    ck_assert_uint_eq(compile_estimate(&scenario, NULL), 128000000);
    ck_assert_int_eq(compile_scenario(&scenario, &(struct compile_options){0}, NULL, &compiled),
                     OUTCOME_UNDECIDED);
    ck_assert(compiled.too_large);
    ck_assert_int_eq(
        prove_count(&scenario, ENGINE_AUTO, &(struct counting){0}, &budget, &stats, &messages),
        OUTCOME_UNDECIDED);
    ck_assert_ptr_nonnull(strstr(messages.list.at[0].text, "too large"));
    messages_free(&messages);
}
END_TEST

START_TEST(compiling_ends_when_the_clock_stops)
{
    struct clock clock;
    scenario_from_text(&scenario, "[map]\nsize = 500x500\n" FLOOR_AND_WALL);
    clock_start(&clock, 0, NULL, NULL);
    atomic_store(&clock.stop_reason, STOP_TIMEOUT);
    ck_assert_int_eq(compile_scenario(&scenario, &(struct compile_options){0}, &clock, &compiled),
                     OUTCOME_UNDECIDED);
    ck_assert(!compiled.too_large);
}
END_TEST

START_TEST(naming_columns_and_variables_ends_when_the_clock_stops)
{
    struct clock clock;
    struct clauses clauses = {0};
    scenario_from_text(&scenario, "[map]\nsize = 4x4\n" FLOOR_AND_WALL);
    clock_start(&clock, 0, NULL, NULL);
    ck_assert_int_eq(compile_scenario(&scenario, &(struct compile_options){0}, &clock, &compiled),
                     OUTCOME_FOUND);
    atomic_store(&clock.stop_reason, STOP_TIMEOUT);
    ck_assert_ptr_null(compiled_column_names(&compiled, &clock, &compiled.matrix.arena));
    ck_assert(!name_row_variables(&compiled, &clock, &clauses));
    clauses_free(&clauses);
}
END_TEST

static const struct {
    const char *section, *keys;
} NOT_FOR_DLX[] = {
    {"near shelter", "of = floor\nto = wall\n"},
    {"connect floors", "through = floor\n"},
    {"path", "from = wall\nto = wall\nthrough = floor\n"},
    {"count walls", "of = wall\nis = 3\n[piece pillar]\nshape = |##|\n"},
};

START_TEST(a_rule_that_the_format_cannot_hold_is_refused_by_name)
{
    struct messages messages = {0};
    compile_text(test_text("[map]\nsize = 3x3\n" FLOOR_AND_WALL "[%s]\n%s", NOT_FOR_DLX[_i].section,
                           NOT_FOR_DLX[_i].keys));
    ck_assert(!compiled_is_exportable(&compiled, &messages));
    ck_assert_uint_eq(messages.errors, 1);
    ck_assert_uint_eq(messages.list.at[0].source.line, 7);
    ck_assert_ptr_nonnull(
        strstr(messages.list.at[0].text, test_text("[%s]", NOT_FOR_DLX[_i].section)));
    messages_free(&messages);
}
END_TEST

START_TEST(the_search_goes_by_weight_and_takes_weight_zero_last)
{
    compile_text("[map]\nsize = 40x25\n[tile a]\n[tile b]\nweight = 1.5\n[tile c]\nweight = "
                 "0\n[weight]\nof = b\ntimes = 2\n");
    const uint32_t common = draw((struct layout_search){.seed = 1}, "b");
    ck_assert(common > 700 && common < 800);
    ck_assert_uint_eq(draw((struct layout_search){.seed = 1}, "b"), common);
    ck_assert_uint_ne(draw((struct layout_search){.seed = 1, .attempt = 1}, "b"), common);
    ck_assert_uint_eq(draw((struct layout_search){.seed = 2}, "c"), 0);
    ck_assert_uint_gt(draw((struct layout_search){.any_layout = true}, "c"), 250);
}
END_TEST

START_TEST(upper_layers_hold_only_what_rules_call_for_spread_over_the_map)
{
    uint32_t in_north = 0;
    compile_text(
        "[map]\nsize = 8x8\nlayers = ground things\n[tile floor]\n[tile table]\nlayer = things\n"
        "[tile stool]\nlayer = things\n[tile dust]\nlayer = things\n"
        "[count]\nof = table\nis = 1..\n[near]\nof = table\nto = stool\nis = 2..\n");
    const uint32_t table = part_named(&scenario, "table");
    for (uint64_t seed = 0; seed < 60; seed++) {
        ck_assert_uint_eq(draw((struct layout_search){.seed = seed}, "dust"), 0);
        ck_assert_uint_eq(draw((struct layout_search){.seed = seed}, "table"), 1);
        ck_assert_uint_eq(draw((struct layout_search){.seed = seed}, "stool"), 2);
        for (uint32_t cell = 0; cell < 32; cell++)
            in_north += scenario.faces[layout_layer(&layout, 1)[cell]].tile == table;
    }
    ck_assert(in_north > 18 && in_north < 42);
}
END_TEST

START_TEST(a_witness_avoids_the_things_that_oblige)
{
    compile_text("[map]\nsize = 9x9\n" FLOOR_AND_WALL
                 "[tile torch]\nweight = 50\n[near]\nof = torch\nto = wall\n");
    ck_assert_uint_gt(draw((struct layout_search){0}, "torch"), 0);
    ck_assert_uint_eq(draw((struct layout_search){.any_layout = true}, "torch"), 0);
}
END_TEST

START_TEST(a_room_full_of_things_that_need_each_other_is_found)
{
    scenario_from_source(&scenario, "rules/tavern.ini");
    ck_assert(layout_init(&layout, &scenario));
    compile((struct compile_options){0});
    ck_assert_uint_ge(draw((struct layout_search){.seed = 1}, "stool"), 27);
}
END_TEST

START_TEST(a_tight_packing_is_refuted_across_restarts)
{
    uint32_t worst_cell;
    compile_text("[map]\nsize = 10x10\n[piece plank]\nrotate = yes\nshape = |****|\n");
    ck_assert_int_eq(search((struct layout_search){0}, 1000000, &worst_cell), OUTCOME_NONE);
}
END_TEST

START_TEST(a_budget_that_ends_is_undecided_and_says_where_it_failed)
{
    uint32_t worst_cell;
    scenario_from_text(&scenario,
                       "[map]\nsize = 30x30\n[piece plank]\nrotate = yes\nshape = |****|\n");
    compile((struct compile_options){0});
    ck_assert_int_eq(search((struct layout_search){0}, 5000, &worst_cell), OUTCOME_UNDECIDED);
    ck_assert_uint_lt(worst_cell, map_cells(&scenario.map));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_all);
    tcase_add_loop_test(tests, each_small_file_gives_its_count_on_each_engine, 0, SMALL_FILES);
    tcase_add_loop_test(tests, each_puzzle_is_solved_and_has_its_known_count, 0, COUNT_OF(PUZZLES));
    tcase_add_loop_test(tests, patches_forbid_just_the_pairs_that_are_too_close, 0, 6 * 9);
    tcase_add_test(tests, columns_know_their_rule_and_cells);
    tcase_add_test(tests, a_box_finds_a_local_clash_and_only_where_it_is);
    tcase_add_test(tests, a_matrix_that_is_too_large_is_refused_and_so_is_its_count);
    tcase_add_test(tests, compiling_ends_when_the_clock_stops);
    tcase_add_test(tests, naming_columns_and_variables_ends_when_the_clock_stops);
    tcase_add_loop_test(tests, a_rule_that_the_format_cannot_hold_is_refused_by_name, 0,
                        COUNT_OF(NOT_FOR_DLX));
    tcase_add_test(tests, the_search_goes_by_weight_and_takes_weight_zero_last);
    tcase_add_test(tests, upper_layers_hold_only_what_rules_call_for_spread_over_the_map);
    tcase_add_test(tests, a_witness_avoids_the_things_that_oblige);
    tcase_add_test(tests, a_room_full_of_things_that_need_each_other_is_found);
    tcase_add_test(tests, a_tight_packing_is_refuted_across_restarts);
    tcase_add_test(tests, a_budget_that_ends_is_undecided_and_says_where_it_failed);
}
