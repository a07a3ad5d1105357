/* [sample]: its files, its errors, what breaks it, and how the sampler draws it. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "decide/decide.h"
#include "generate/sampling.h"
#include "support/brute.h"
#include "support/files.h"
#include "support/loading.h"
#include "verify/verify.h"

#define TILES                                                                                      \
    "[map]\nsize = 3x2\nlayers = ground top\n"                                                     \
    "[tile air]\nglyph = .\ncolor = #fff\n[tile rock]\nglyph = #\ncolor = #000\n"                  \
    "[tile gem]\nglyph = $\nlayer = top\n"

#define HOUSES                                                                                     \
    "[tile grass]\nglyph = .\n[tile wall]\nglyph = #\n[tile floor]\nglyph = _\n"                   \
    "[tile door]\nglyph = +\n[tile well]\nglyph = o\n"                                             \
    "[sample house]\nrotate = yes\nmirror = yes\nwrap = both\nshape =\n"                           \
    " |..........|\n |.#######..|\n |.#_____#..|\n |.#_____#..|\n |.#_____#..|\n |.###+###..|\n"   \
    " |..........|\n |..........|\n"

static uint64_t count_with_file(const char *folder, const char *file)
{
    struct scenario scenario;
    scenario_from_file(
        &scenario,
        write_test_file(folder, "r.ini", test_text(TILES "[sample]\nsize = 2\nfile = %s\n", file)),
        NULL);
    const uint64_t count = brute_count(&scenario);
    scenario_free(&scenario);
    return count;
}

/* Three pairs of its windows overlap, and the six cells above may each have a gem. */
START_TEST(each_kind_of_file_says_the_same)
{
    const char *folder = temporary_folder();
    const struct pixel o = {255, 255, 255, 255}, x = {0, 0, 0, 255};
    struct pixel pixels[] = {x, o, o, x, x, o, o, o, o};
    write_test_file(folder, "s.txt", "#..\n##.\n...\n");
    write_test_file(folder, "saved.txt", "\xEF\xBB\xBF\r\n#.. \r\n##.\r\n...\r\n\r\n");
    write_test_file(folder, "s.csv", "1,0,0\n1,1,0\n0,0,0\n");
    write_test_file(folder, "upper.txt", "#..\n##.\n");
    write_test_file(folder, "lower.txt", "##.\n...\n");
    write_test_png(folder, "s.png", (struct image){3, 3, pixels});
    const char *const files[] = {"s.txt", "saved.txt", "s.csv", "s.png", "upper.txt\n lower.txt"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        ck_assert_uint_eq(count_with_file(folder, files[i]), UINT64_C(3) << 6);
}
END_TEST

START_TEST(an_uncovered_cell_of_a_higher_layer_is_learnt)
{
    const char *folder = temporary_folder();
    write_test_file(folder, "ground.txt", "....\n....\n");
    write_test_file(folder, "top.txt", " $\n");
    /* No gem, or one at each place of the top row, or one at both ends. */
    ck_assert_uint_eq(count_with_file(folder, "{layer}.txt"), 5);
}
END_TEST

static const char *const errors[][2] = {
    {"", "needs 'shape' or 'file'"},
    {"shape = |..|", "no window of 3x3"},
    {"size = 2\nshape =\n |.?|\n |..|", "no window of 2x2"},
    {"size = 1\nshape = |.$|", "'gem' is of the layer 'top'"},
    {"size = 1\nshape = |.x|", "no tile has the glyph 'x'"},
    {"size = 1\nshape = |pp|\n[piece broken]\nglyph = p\nshape = **", "between two bars"},
    {"size = 17\nshape = |.|", "16"},
    {"border = up\nshape = |.|", "up"},
    {"file = level.bmp", "must end in"},
    {"file = missing-{layer}.txt", "no layer has a file"},
};

START_TEST(a_bad_sample_gets_a_message)
{
    assert_has(text_errors(test_text(TILES "[sample]\n%s\n", errors[_i][0])), errors[_i][1]);
}
END_TEST

START_TEST(too_many_windows_are_refused_with_a_size_that_works)
{
    enum { SIDE = 220 };
    static char noise[SIDE * (SIDE + 1) + 1];
    struct random random = {1};
    for (size_t i = 0; i + 1 < sizeof noise; i++)
        noise[i] = (char)(i % (SIDE + 1) == SIDE ? '\n' : random_below(&random, 2) ? '#' : '.');
    const char *path = write_test_file(temporary_folder(), "noise.txt", noise);
    const char *said = text_errors(test_text(TILES "[sample]\nsize = 4x5\nfile = %s\n", path));
    assert_has(said, "more than 32768 different windows");
    assert_has(said, "with 'size = 3x3' it has 512");
}
END_TEST

START_TEST(the_border_of_the_map_is_that_of_the_sample)
{
    static const char *const layouts[][2] = {
        {"..|..|##", NULL},
        {"..|..|..", "the sample has no window |..| |..| at its south side"},
        {"..|#.|##", "the sample has no window |..| |#.|"}};
    struct scenario scenario;
    scenario_from_text(&scenario,
                       "[map]\nsize = 2x3\n[tile air]\nglyph = .\n[tile rock]\nglyph = #\n"
                       "[sample]\nsize = 2\nborder = south\nshape = |..| |..| |..| |##|");
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct layout layout;
        struct faults faults = {0};
        layout_from_text(&layout, &scenario, layouts[i][0]);
        ck_assert(verify(&scenario, &layout, (struct verifying){.faults = &faults}) ==
                  (layouts[i][1] ? OUTCOME_NONE : OUTCOME_FOUND));
        if (layouts[i][1])
            ck_assert_str_eq(faults.list.at->text, layouts[i][1]);
        faults_free(&faults);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

static const char *const conflicts[][2] = {
    {"[map]\nsize = 40x40\n" HOUSES "[count]\nof = well\nis = 1", "has no window with well"},
    {"[map]\nsize = 40x40\n" HOUSES "[sketch]\nat = 5 5\nshape = |._|",
     "has no window |???| |???| |?._|"},
    {"[map]\nsize = 47x47\nwrap = both\n[tile a]\nglyph = a\n[tile b]\nglyph = b\n"
     "[sample]\nsize = 2\nshape = |aba| |bab|",
     "has no window |"},
    {"[map]\nsize = 5x5\n" HOUSES "[count]\nof = door\nis = 9", "has no window |"},
};

START_TEST(a_conflict_names_what_the_sample_lacks)
{
    struct scenario scenario;
    struct decision decision;
    scenario_from_text(&scenario, conflicts[_i][0]);
    ck_assert(decide_refute(&scenario, &(struct deciding){.threads = 1, .max_nodes = NO_NODE_LIMIT},
                            &decision) == OUTCOME_NONE);
    assert_has(decision.conflict.reason, conflicts[_i][1]);
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

static const char *const company[] = {
    "[map]\nsize = 40x30\n[connect]\nthrough = !wall\n[count]\nof = door\nis = 12",
    "[map]\nsize = 33x30\nsymmetry = mirror-x\nwrap = both\n[connect]\nthrough = !wall",
    "[map]\nsize = 30x30\nsymmetry = rotate-180\n[connect]\nthrough = !wall",
    "[map]\nsize = 30x30\nholes = pit\n[region pit]\nx = 10..14\ny = 10..20\n"
    "[fill]\nin = border\nwith = grass\n[sketch]\nat = 22 5\nshape = |+|",
    "[map]\nsize = 40x20\n[spacing]\nof = door\nat-least = 8\n[count]\nof = floor\nis = 15%..25%",
    "[map]\nsize = 30x30\n[piece porch]\nshape = |#+#|\n[count]\nof = porch\nis = 2",
    "[map]\nsize = 40x30\nlayers = ground top\n[tile cat]\nlayer = top\non = floor\n"
    "[count]\nof = cat\nis = 2\n[path]\nfrom = cat\nto = cat\nthrough = !wall\nlength = 30..",
};

START_TEST(a_sample_holds_together_with_other_rules)
{
    struct scenario scenario;
    scenario_from_text(&scenario, test_text(HOUSES "%s\n", company[_i]));
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct layout layout = sample(&scenario, seed);
        ck_assert_uint_gt(cells_showing(&scenario, &layout, "floor"), 0);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

#define ISLE                                                                                       \
    "[tile sea]\nglyph = ~\n[tile sand]\nglyph = .\n[tile floor]\nglyph = _\n"                     \
    "[count]\nof = floor\nis = 30\n[sample]\nrotate = yes\n"

#define HEX_ISLE                                                                                   \
    ISLE "size = 2\nshape = |~~~~~~~~~| |~~~~~~~~~| |~~~...~~~| |~~.__.~~~| |~~.___.~~| "          \
         "|~~.__.~~~| |~~~...~~~| |~~~~~~~~~| |~~~~~~~~~|\n"

#define SOLID_ISLE                                                                                 \
    ISLE                                                                                           \
        "size = 2\nshape = |.....| |.....| |.....| |.....| -- |~~~~~| |~__~~| |~__~~| |~~~~~| -- " \
        "|~~~~~| |~~~~~| |~~~~~| |~~~~~| -- |~~~~~| |~~~~~| |~~~~~| |~~~~~|\n"

static const char *const other_grids[] = {
    HEX_ISLE "[map]\nsize = 30x21\ngrid = hex",
    HEX_ISLE "[map]\nsize = 30x20\ngrid = hex\nwrap = both",
    HEX_ISLE
    "in = part\n[region part]\nx = 3..\ny = 1..\n"
    "[map]\nsize = 21x20\ngrid = hex-flat\nstagger = even\n[confine]\nof = floor\nin = part",
    SOLID_ISLE "border = down up\n[map]\nsize = 16x12x5",
    SOLID_ISLE "border = down\n[map]\nsize = 12x12x3\nwrap = both",
};

START_TEST(the_sampler_draws_a_sample_on_each_grid)
{
    struct scenario scenario;
    scenario_from_text(&scenario, other_grids[_i]);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        struct layout layout = sample(&scenario, seed);
        ck_assert_uint_eq(cells_showing(&scenario, &layout, "floor"), 30);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

/* The last cell lies in no window, and the sample has nothing but sea. */
START_TEST(a_corner_that_the_stagger_leaves_out_is_like_its_neighbours)
{
    struct scenario scenario;
    scenario_from_text(&scenario, "[map]\nsize = 6x6\ngrid = hex\n[tile sea]\nglyph = ~\n"
                                  "[tile floor]\nweight = 99\n[sample]\nshape = |~~~| |~~~| |~~~|");
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct layout layout = sample(&scenario, seed);
        ck_assert_uint_eq(cells_showing(&scenario, &layout, "sea"), 36);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

/* Each map has room for just one window, so it has a layout for each pattern. */
static const struct {
    const char *map, *sample;
    uint64_t count;
} turned[] = {
    {"2x1\ngrid = hex", "2x1\nshape = |a| |b|\nrotate = yes", 2},
    {"2x2\ngrid = hex", "2\nshape = |ab| |bb|\nrotate = yes", 2},
    {"2x2\ngrid = hex", "2\nshape = |ab| |ab|\nrotate = yes\nmirror = yes", 4},
    {"2x1x2", "2x1x2\nshape = |a| |b| -- |b| |b|\nrotate = yes", 2},
    {"1x1x2", "1x1x2\nshape = |a| -- |b| -- |b|", 2},
    {"1x1x2", "1x1x2\nshape = |a| -- |b| -- |b|\nborder = up", 1},
};

START_TEST(a_sample_turns_as_its_grid_does)
{
    struct scenario scenario;
    scenario_from_text(
        &scenario,
        test_text(
            "[map]\nsize = %s\n[tile a]\nglyph = a\n[tile b]\nglyph = b\n[sample]\nsize = %s\n",
            turned[_i].map, turned[_i].sample));
    ck_assert_uint_eq(brute_count(&scenario), turned[_i].count);
    scenario_free(&scenario);
}
END_TEST

static uint32_t doors_with_weight(const char *weight)
{
    struct scenario scenario;
    uint32_t doors = 0;
    const char *const settings[] = {test_text("tile door.weight=%s", weight), NULL};
    scenario_from_file(&scenario,
                       write_test_file(temporary_folder(), "r.ini", "[map]\nsize = 80x80\n" HOUSES),
                       settings);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct layout layout = sample(&scenario, seed);
        doors += cells_showing(&scenario, &layout, "door");
        layout_free(&layout);
    }
    scenario_free(&scenario);
    return doors / 4;
}

/* One cell in 80 is a door. */
START_TEST(tiles_come_as_often_as_in_the_sample_times_their_weight)
{
    const uint32_t plain = doors_with_weight("1"), few = doors_with_weight("0.25");
    ck_assert_msg(plain >= 55 && plain <= 105, "%u doors", plain);
    ck_assert_msg(few >= plain / 8 && few <= plain / 2, "%u doors", few);
    ck_assert_uint_eq(doors_with_weight("0"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_kind_of_file_says_the_same);
    tcase_add_test(tests, an_uncovered_cell_of_a_higher_layer_is_learnt);
    tcase_add_loop_test(tests, a_bad_sample_gets_a_message, 0, COUNT_OF(errors));
    tcase_add_test(tests, too_many_windows_are_refused_with_a_size_that_works);
    tcase_add_test(tests, the_border_of_the_map_is_that_of_the_sample);
    tcase_add_loop_test(tests, a_conflict_names_what_the_sample_lacks, 0, COUNT_OF(conflicts));
    tcase_add_loop_test(tests, a_sample_holds_together_with_other_rules, 0, COUNT_OF(company));
    tcase_add_loop_test(tests, the_sampler_draws_a_sample_on_each_grid, 0, COUNT_OF(other_grids));
    tcase_add_loop_test(tests, a_sample_turns_as_its_grid_does, 0, COUNT_OF(turned));
    tcase_add_test(tests, a_corner_that_the_stagger_leaves_out_is_like_its_neighbours);
    tcase_add_test(tests, tiles_come_as_often_as_in_the_sample_times_their_weight);
}
