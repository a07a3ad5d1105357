/* Rule files and sketches as people save them, includes, overrides, and released files. */
#include <string.h>

#include "prove/search.h"
#include "support/brute.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"

static const char clean[] = "[map]\n"
                            "size = 3x2\n"
                            "tile-size = 8\n"
                            "[tile floor]\n"
                            "glyph = .\n"
                            "color = #abcdef\n"
                            "tags = open low\n"
                            "[tile wall]\n"
                            "glyph = #\n"
                            "edges = a * * *\n"
                            "mirror = yes\n"
                            "[sketch]\n"
                            "file = art/start.txt\n"
                            "[forbid]\n"
                            "legend =\n"
                            "  o = open\n"
                            "  w = wall\n"
                            "shape =\n"
                            "  |w?|\n"
                            "  | o|\n"
                            "[count walls]\n"
                            "of = wall\n"
                            "is = 2..3\n";

static const char *replace_all(const char *text, const char *old, const char *new)
{
    const char *found = strstr(text, old);
    return found ? test_text("%.*s%s%s", (int)(found - text), text, new,
                             replace_all(found + strlen(old), old, new))
                 : text;
}

static bool add_layout(void *data, const struct layout *layout)
{
    const char **text = data;
    for (uint32_t cell = 0; cell < layout->cells; cell++)
        *text = test_text("%s%u", *text, layout->faces[cell]);
    return true;
}

/* All that a test can tell apart: the tile size, a colour, and each layout. */
static const char *outcome_of(const char *path)
{
    struct scenario scenario;
    scenario_from_file(&scenario, path, NULL);
    const char *text = test_text("%d %d ", scenario.tile_width, scenario.parts[1].color.green);
    ck_assert_uint_gt(brute_visit(&scenario, add_layout, (void *)&text), 0);
    scenario_free(&scenario);
    return text;
}

static void assert_same_as_clean(const char *rules, const char *sketch_name, const char *sketch)
{
    const char *folder = temporary_folder();
    write_test_file(folder, "art/start.txt", "?#\n.\n");
    const char *expected = outcome_of(write_test_file(folder, "clean.ini", clean));
    write_test_file(folder, test_text("art/%s", sketch_name), sketch);
    rules = replace_all(rules, "start.txt", sketch_name);
    ck_assert_str_eq(outcome_of(write_test_file(folder, "other.ini", rules)), expected);
}

static const char *const spellings[][2] = {
    {"[map]", "\xEF\xBB\xBF[map]"},
    {"[forbid]", "\xEF\xBB\xBF[forbid]"},
    {"\n", "\r\n"},
    {"\n", "\r"},
    {"\n", " \t\n"},
    {"\n", "\n\n   # note: a = b\n; [tile x]\n"},
    {"\n", " ; a = [b]\n"},
    {"\n", "\n    "},
    {"2..3\n", "2..3"},
    {"2..3", "2 .. 3"},
    {"2..3", "\"2..3\" ; \"few\""},
    {"2..3", "“2..3”"},
    {"#abcdef", "'#abcdef'"},
    {"glyph = #", "glyph = \"#\""},
    {"open low", "\"open, low\""},
    {"open low", "\"open\", \"low\""},
    {" = ", ": "},
    {" = ", "="},
    {" = ", "\t=\t"},
    {" ", "\xC2\xA0"},
    {"\n  ", "\n\t"},
    {"\n  |", "\n|"},
    {"[count walls]", "   [ COUNT   Walls ];note"},
    {"of = wall", "OF = WALL"},
    {"tile-size", "Tile_Size"},
    {"color = #abcdef", "colour = #ABCDEFff"},
    {"yes", "ON"},
    {"3x2", "3 X 2"},
    {"3x2", "3×2"},
    {"open low", "low,open,"},
    {"open low", "\n  low\n\n  open"},
    {"art/start.txt", "\"art/start.txt\""},
    {"art/start.txt", "'.\\art\\start.txt'"},
    {"wall", "стена_壁.दीवार"},
};

START_TEST(a_rule_file_means_the_same_however_it_is_typed)
{
    assert_has(clean, spellings[_i][0]);
    assert_same_as_clean(replace_all(clean, spellings[_i][0], spellings[_i][1]), "start.txt",
                         "?#\n.\n");
}
END_TEST

START_TEST(lines_and_names_may_be_of_any_length)
{
    const char *long_name = test_text("%0*d", 5000, 0), *blanks = test_text("%*s", 5000, "");
    const char *rules = replace_all(clean, "floor", test_text("%s1", long_name));
    rules = replace_all(rules, "wall", test_text("%s2", long_name));
    rules = replace_all(rules, " = ", test_text("%s=%s", blanks, blanks));
    rules = replace_all(rules, "\n", test_text(" ;%s size = 9x9\n", blanks));
    assert_same_as_clean(rules, "start.txt", "?#\n.\n");
}
END_TEST

static const char *const sketches[][2] = {
    {"start.txt", "\xEF\xBB\xBF?#\r\n.\r\n\r\n\r\n"},
    {"my start.TXT", " #     \t\n.??"},
    {"start.txt", "?#\r\r\n.\r\r\n"},
    {"start.csv", "-1,1,-1\n0,-1,-1\n"},
    {"start.CSV", "\xEF\xBB\xBF;1;\r\n0;;\r\n;;\r\n;;\r\n"},
    {"start.csv", "\"\", \"1\"\n 0"},
};

START_TEST(a_sketch_means_the_same_however_it_is_saved)
{
    assert_same_as_clean(clean, sketches[_i][0], sketches[_i][1]);
}
END_TEST

START_TEST(a_quoted_path_may_hold_what_would_start_a_comment)
{
    const char *rules = replace_all(clean, "art/start.txt", "\"art/start.txt\" ; \"new\"");
    assert_same_as_clean(rules, "old ;start.txt", "?#\n.\n");
}
END_TEST

START_TEST(a_mistake_in_a_sketch_file_has_that_file_and_line)
{
    const char *folder = temporary_folder();
    write_test_file(folder, "art/start.txt", "#\n.x");
    const char *path = write_test_file(folder, "a.ini", clean);
    assert_has(request_errors((struct load_request){.path = path}), "2: no tile has the glyph 'x'");
    write_test_file(folder, "art/start.txt", "");
    assert_has(request_errors((struct load_request){.path = path}), "start.txt' is an empty file");
    write_test_file(folder, "art/start.csv", "0,1\n1,0,7");
    path = write_test_file(folder, "a.ini", replace_all(clean, ".txt", ".csv"));
    assert_has(request_errors((struct load_request){.path = path}),
               "2: no tile has the index 7, in column 3");
}
END_TEST

START_TEST(an_including_file_overrides_key_by_key)
{
    const char *folder = temporary_folder();
    write_test_file(folder, "sets/start.txt", "a");
    write_test_file(folder, "sets/base.ini",
                    "[include]\nfile = ../level.ini\n[map]\nsize = 9x9\nwrap = x\n"
                    "[tile a]\nglyph = a\nweight = 2\nedges = e\n[tile b]\n[tile c]\nenabled = no\n"
                    "[count n]\nof = a\nis = 1\n[sketch]\nfile = start.txt\n");
    const char *path = write_test_file(
        folder, "level.ini",
        "[tile new]\n[tile A]\ncorners = f\n[tile b]\nenabled = no\n[tile c]\nenabled = yes\n"
        "[count n]\nis = 2\n[sketch]\nshape = |?a|\n[map]\noutline = |xxx|\n"
        "[include]\nfile = sets/base.ini\n  sets/../sets/base.ini");
    struct scenario scenario;
    scenario_from_file(&scenario, path, NULL);
    ck_assert(scenario.map.width == 3 && scenario.map.wrap_x);
    ck_assert_uint_eq(scenario.part_count, 4);
    ck_assert(part_named(&scenario, "c") == 2 && part_named(&scenario, "new") == 3);
    ck_assert(scenario.parts[1].weight == 2 * WEIGHT_ONE && scenario.parts[1].has_corners);
    ck_assert(scenario.rule_count == 3 && scenario.rules[0].constraints->group.is.low == 2);
    ck_assert(scenario.rules[0].source.line == 8 && scenario.file_count == 3);
    ck_assert_str_eq(scenario.rules[0].source.file, path);
    scenario_free(&scenario);
}
END_TEST

START_TEST(includes_are_sought_beside_the_file_and_then_in_each_folder)
{
    const char *folder = temporary_folder();
    const char *const folders[] = {test_text("%s/one", folder), test_text("%s/two", folder)};
    write_test_file(folder, "a.ini", "[tile beside]");
    write_test_file(folder, "one/a.ini", "[tile hidden]");
    write_test_file(folder, "one/b.ini", "[tile first]");
    write_test_file(folder, "two/b.ini", "[tile hidden]");
    write_test_file(folder, "two/cave.ini", "[map]\nsize = 2x2");
    const struct load_request request = {
        write_test_file(folder, "cave.ini", "[include]\nfile = a.ini\n b.ini\n cave.ini"),
        .include_folders = folders, .include_folder_count = 2};
    struct scenario scenario;
    struct messages messages = {0};
    ck_assert_msg(load_scenario(&request, &scenario, &messages), "%s", take_messages(&messages));
    ck_assert(part_named(&scenario, "beside") == 1 && part_named(&scenario, "first") == 2);
    ck_assert_uint_eq(scenario.part_count, 3);
    scenario_free(&scenario);
}
END_TEST

#define LEVEL                                                                                      \
    "[tile t.1]\n[count Chests]\nof = t.1\nis = 1\n[fill]\nwith = *\n[near]\nenabled = 0\n"

START_TEST(settings_override_the_files_and_the_last_wins)
{
    const char *const settings[] = {"map.size=9x9",
                                    "MAP.Size = 4x3",
                                    "count chests.is=3..",
                                    "tile t.1.weight=0",
                                    "fill.in=border",
                                    "edge empty.color=#123",
                                    "map.seed=18446744073709551615",
                                    NULL};
    struct scenario scenario;
    scenario_from_file(&scenario, write_test_file(temporary_folder(), "a.ini", LEVEL), settings);
    ck_assert(scenario.map.width == 4 && scenario.seed == UINT64_MAX);
    ck_assert(scenario.rules[0].constraints->group.is.low == 3 &&
              scenario.rules[1].constraints->in.size == 10);
    ck_assert(scenario.parts[1].weight == 0 && scenario.labels[LABEL_EMPTY].color.green == 0x22);
    scenario_free(&scenario);
}
END_TEST

static const char *const bad_settings[][2] = {
    {"wrap=both", "an override must read SECTION.KEY=VALUE"},
    {"map.wrap", "an override must read SECTION.KEY=VALUE"},
    {"map.warp=x", "did you mean 'wrap'?"},
    {"map.wrap=", "'wrap' has no value"},
    {"count chest.is=2", "did you mean 'count Chests'?"},
    {"path.length=2", "there are 0 [path] sections"},
    {"include.file=b.ini", "[include] cannot be overridden"},
};

START_TEST(a_setting_that_means_nothing_is_refused)
{
    const char *text = LEVEL "[map]\nsize = 2x2";
    const struct load_request request = {"a.ini", text, strlen(text), .settings = bad_settings[_i],
                                         .setting_count = 1};
    assert_has(request_errors(request), bad_settings[_i][1]);
}
END_TEST

START_TEST(each_random_scenario_loads)
{
    char text[RANDOM_SCENARIO_SIZE];
    bool has_primitive[PRIMITIVES] = {0};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct scenario scenario;
        random_scenario(seed, text);
        scenario_from_text(&scenario, text);
        EACH_CONSTRAINT (constraint, &scenario)
            has_primitive[constraint->primitive] = true;
        scenario_free(&scenario);
    }
    for (size_t primitive = 0; primitive < PRIMITIVES; primitive++)
        ck_assert(has_primitive[primitive]);
}
END_TEST

START_TEST(the_examples_of_the_rule_reference_are_its_files_and_load)
{
    const char *page = read_test_file(source_path("docs/rules.md"), NULL);
    const char *const folder = "(images/rules/";
    uint32_t examples = 0;
    for (const char *link = strstr(page, folder); link; link = strstr(link, folder), examples++) {
        link += strlen(folder);
        const char *path = test_text("docs/rules/%.*s.ini", (int)strcspn(link, "."), link);
        assert_has(page, test_text("```ini\n%s```", read_test_file(source_path(path), NULL)));
        struct scenario scenario;
        scenario_from_source(&scenario, path);
        scenario_free(&scenario);
    }
    ck_assert_uint_ge(examples, PRIMITIVES);
}
END_TEST

/* The files under tests/data/released are never edited. */
START_TEST(a_file_with_every_key_of_format_1_keeps_its_layouts)
{
    struct scenario scenario;
    scenario_from_source(&scenario, "tests/data/released/format-1.ini");
    ck_assert_uint_eq(scenario.rule_count, 11);
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct search_stats stats = {0};
    struct messages messages = {0};
    prove_count(&scenario, ENGINE_LINKS, &(struct counting){0}, &budget, &stats, &messages);
    ck_assert_str_eq(take_messages(&messages), "");
    ck_assert_uint_eq(stats.solutions, 74);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rule_file_means_the_same_however_it_is_typed, 0,
                        COUNT_OF(spellings));
    tcase_add_test(tests, lines_and_names_may_be_of_any_length);
    tcase_add_loop_test(tests, a_sketch_means_the_same_however_it_is_saved, 0, COUNT_OF(sketches));
    tcase_add_test(tests, a_quoted_path_may_hold_what_would_start_a_comment);
    tcase_add_test(tests, a_mistake_in_a_sketch_file_has_that_file_and_line);
    tcase_add_test(tests, an_including_file_overrides_key_by_key);
    tcase_add_test(tests, includes_are_sought_beside_the_file_and_then_in_each_folder);
    tcase_add_test(tests, settings_override_the_files_and_the_last_wins);
    tcase_add_loop_test(tests, a_setting_that_means_nothing_is_refused, 0, COUNT_OF(bad_settings));
    tcase_add_test(tests, each_random_scenario_loads);
    tcase_add_test(tests, the_examples_of_the_rule_reference_are_its_files_and_load);
    tcase_add_test(tests, a_file_with_every_key_of_format_1_keeps_its_layouts);
}
