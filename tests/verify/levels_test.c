/* Areas, moves and quests: layouts that hold, what is said of those that do not, and the limits. */
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

/* Each case gives the map's keys and its rules, and these follow. */
static const char parts[] =
    "[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n[tile lava]\nglyph = ~\n"
    "[tile start]\nglyph = S\n[tile goal]\nglyph = G\n[tile chest]\nglyph = $\n"
    "[tile key]\nglyph = k\n[tile door]\nglyph = D\n[tile gem]\nglyph = g\n[tile seal]\nglyph = X\n"
    "[piece hut]\nglyph = H\nshape = |H$|\n[piece shed]\nglyph = T\nshape = |TT|\n"
    "[lock small]\ngate = door\nkey = key\nspent = yes\n[lock big]\ngate = seal\nkey = gem\n"
    "[move side]\nmirror = yes\nshape = |AB|\n[move down]\nshape =\n |A|\n |B|\n"
    "[move vault]\nmirror = yes\nsteps = 5\nshape = |A#B|\n[region west]\nx = ..1\n";

#define ROOM "\n[area room]\nof = floor chest\n"
#define PATH "\n[path]\nfrom = start\nto = goal\nthrough = floor\n"
#define QUEST "\n[quest]\nfrom = start\nto = goal\nthrough = floor\n"

static const struct {
    const char *rules, *holds, *broken, *fault;
} cases[] = {
    {"size = 2x2" ROOM "is = 1", "..|#.", ".#|#.",
     "area room: the map has 2 areas of 'floor chest', and must have exactly 1"},
    {"size = 4x1" ROOM "cells = 2..", "..##", "..#.",
     "area room 3,0: this 'room' has 1 cell, and must have at least 2"},
    {"size = 4x1\nwrap = x" ROOM "width = 2", ".##.", "..#.",
     "area room 0,0: this 'room' is 3 wide, and must be exactly 2"},
    {"size = 1x3" ROOM "height = ..2", ".|.|#", ".|.|.",
     "area room 0,0: this 'room' is 3 high, and must be at most 2"},
    {"size = 2x2" ROOM "form = rectangle", "..|##", "..|.#",
     "area room 0,0: this 'room' is no rectangle: it has 3 of the cells of its 2x2 box"},
    {"size = 3x2" ROOM "thickness = 2", "..#|..#", "..#|...",
     "area room 2,1: this cell lies in no 2x2 block of its 'room'"},
    {"size = 3x3" ROOM "loops = 0", "...|...|...", "...|.#.|...",
     "area room 0,0: this 'room' has 1 loop, and must have exactly 0"},
    {"size = 3x1" ROOM "[confine]\nof = room\nin = west", "..#", "#..",
     "confine 2,0: 'room' reaches outside its regions"},
    {"size = 4x1" ROOM "[count]\nof = chest\nper = room\nis = 1", ".$#$", ".$#.",
     "count 3,0: the 'room' at 3,0 has 0 of 'chest', and must have exactly 1"},
    {"size = 2x1\n[count]\nof = chest\nper = shed\nis = 1", "H$", "TT",
     "count 0,0: the 'shed' at 0,0 has 0 of 'chest', and must have exactly 1"},
    {"size = 4x1" ROOM "[count]\nof = room wall\neach = yes\nis = 1", "...#", "..#.",
     "count: the map has 2 of 'room', and must have exactly 1"},
    {"size = 4x1" ROOM "[count]\nof = room !chest\nis = 50%", "..$#", ".$$#",
     "count: the map has 'room !chest' in 1 of its 4 cells, and must have it in exactly 2"},
    {"size = 4x1" ROOM "[near]\nof = door\nto = room\nis = 2", "..D.", "...D",
     "near 3,0: 'door' has 1 of 'room' within 1, and must have exactly 2"},
    {"size = 3x2\n[near]\nof = key\nto = start\nwithin = 9\nis = 0\nblocked-by = wall", "S#.|..k",
     "S#.|#k.",
     "near 1,1: 'key' has 1 or more of 'start' in sight within 9, and must have exactly 0"},
    {"size = 4x1" ROOM "[spacing]\nof = door\nto = room\nat-least = 3\nblocked-by = wall", "D#..",
     "D~..", "spacing 0,0: 'door' is less than 3 from 'room' at 2,0, and in sight of it"},
    {"size = 3x1\n[spacing]\nof = key gem\nat-least = 2\neach = yes", "kgk", "kgg",
     "spacing 1,0: 'gem' is less than 2 from 'gem' at 2,0|"
     "spacing 2,0: 'gem' is less than 2 from 'gem' at 1,0"},
    {"size = 1x2" PATH "moves = down", "S|G", "G|S",
     "path 0,1: there is no way from 'start' to 'goal'"},
    {"size = 4x1" PATH "moves = step vault\nlength = ..5", "S#G.", "S#.G",
     "path 0,0: the way from 'start' to 'goal' has length 6, and must have at most 5"},
    {"size = 3x1" PATH "moves = step vault\ndeadly = lava", "S#G", "S~G",
     "path 0,0: there is no way from 'start' to 'goal'"},
    {"size = 5x1" PATH "spread = 1", "S.G.S", "S..GS",
     "path 0,0: the way from 'start' has length 3 and that from 'start' at 4,0 has 1, and they may "
     "differ by at most 1"},

    {"size = 2x1" QUEST, "SG", ".G", "quest: there is no 'start' to start from"},
    {"size = 2x1" QUEST, "SG", "S.", "quest: there is no 'goal' to reach"},
    {"size = 5x1" QUEST "deadly = lava", "S...G", "S..~G",
     "quest 2,0: a play from 0,0 never reaches 'goal': it gets no nearer than here"},
    {"size = 6x1" QUEST "locks = small big", "SkDgXG", "SkDXgG",
     "quest 3,0: a play from 0,0 never reaches 'goal': it is stuck before this 'seal', holding no "
     "key, after opening 1 of 'door'"},
    {"size = 3x1" QUEST "visit = chest", "$SG", "SG$",
     "quest 2,0: no play from 0,0 gets to this 'chest' and on to 'goal'"},
    {"size = 3x2" QUEST "moves = side down\ndeadly = lava", "S.G|#~#", "S.G|#.#",
     "quest 1,1: a play can get stuck here, and can then never reach 'goal'"},
    {"size = 7x1" QUEST "locks = small big\nneeded = no", "kDSkDgG", "XDgSkDG",
     "quest 0,0: a play can get stuck here, holding 'gem', after opening 1 of 'door' and 1 of "
     "'seal', and can then never reach 'goal'"},
    {"size = 4x2" QUEST "locks = big\nmoves = side down", "Sg##|#.XG", "gS##|#.XG",
     "quest 1,1: a play can get stuck here, holding no key, and can then never reach 'goal'"},
    {"size = 6x1" QUEST "locks = small big\norder = yes", "SkDgXG", "SgXkDG",
     "quest 2,0: a play can open this 'seal' before any 'door'"},
    {"size = 5x1" QUEST "locks = big\nvisit = chest", "$XgSG", ".XgSG",
     "quest 1,0: this 'seal' guards nothing: one can do without opening it"},
};

START_TEST(each_rule_holds_for_one_layout_and_is_broken_by_another)
{
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, test_text("[map]\n%s\n%s", cases[_i].rules, parts));
    layout_from_text(&layout, &scenario, cases[_i].holds);
    assert_layout_holds(&scenario, &layout);
    layout_free(&layout);
    layout_from_text(&layout, &scenario, cases[_i].broken);
    ck_assert_str_eq(tell_faults(&scenario, &layout), cases[_i].fault);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_quest_in_storeys_names_its_start_and_the_cell_nearest_to_its_goal)
{
    /* Two storeys of one column. The goal is shut in below the far end of the upper one. */
    static const char *const names[] = {"wall",  "wall",  "wall",  "goal",
                                        "start", "floor", "floor", "wall"};
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, "[map]\nsize = 1x4x2" QUEST
                                  "[tile floor]\n[tile wall]\n[tile start]\n[tile goal]\n");
    ck_assert(layout_init(&layout, &scenario));
    for (uint32_t cell = 0; cell < COUNT_OF(names); cell++) {
        const struct part *part = &scenario.parts[part_named(&scenario, names[cell])];
        layout.faces[cell] = scenario.orientations[part->first_orientation].first_face;
    }
    struct faults faults = {0};
    ck_assert_int_eq(verify_layout(&scenario, &layout, &faults), OUTCOME_NONE);
    ck_assert_str_eq(faults.list.at->text,
                     "a play from 0,0,1 never reaches 'goal': it gets no nearer than here");
    ck_assert_str_eq(cell_name(&scenario.map, faults.list.at->cell).text, "0,2,1");
    faults_free(&faults);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* Each row is its first cell, then its pair so many times, then its last cell. */
static const struct {
    const char *keys, *rows[4];
    int pairs;
    enum outcome outcome;
} large_quests[] = {
    /* Gates that can be opened in any order, each with a chest behind it. */
    {"locks = big", {"Sg.G", "#X##", "#$##"}, 64, OUTCOME_FOUND},
    {"locks = big", {"Sg.G", "#X##", "#$##"}, 65, OUTCOME_UNDECIDED},
    {"locks = small", {"Sk.G", "#D##", "#$##"}, 12, OUTCOME_FOUND},
    {"locks = small\nmoves = side down up", {"Sk.G", "#D##", "#$##"}, 12, OUTCOME_FOUND},
    /* One after another. */
    {"locks = small", {"SkDG"}, 64, OUTCOME_FOUND},
    /* A play can drop past any of the keys, and then needs them all. */
    {"locks = small\nmoves = side down", {"S...", ".k.#", ".###", ".D.G"}, 12, OUTCOME_NONE},
};

START_TEST(a_large_quest_is_judged_or_undecided)
{
    const char *rows = "";
    int height = 0;
    for (const char *const *row = large_quests[_i].rows; height < 4 && *row; row++, height++) {
        rows = test_text("%s%s%c", rows, height ? "|" : "", (*row)[0]);
        for (int i = 0; i < large_quests[_i].pairs; i++)
            rows = test_text("%s%.2s", rows, *row + 1);
        rows = test_text("%s%c", rows, (*row)[3]);
    }
    struct scenario scenario;
    struct layout layout;
    struct faults faults = {0};
    scenario_from_text(&scenario, test_text("[map]\nsize = %dx%d" QUEST
                                            "visit = chest\n%s\n%s[move up]\nshape =\n |B|\n |A|",
                                            2 * large_quests[_i].pairs + 2, height,
                                            large_quests[_i].keys, parts));
    layout_from_text(&layout, &scenario, rows);
    ck_assert_int_eq(verify_layout(&scenario, &layout, &faults), large_quests[_i].outcome);
    ck_assert((faults.undecided == scenario.rules) ==
              (large_quests[_i].outcome == OUTCOME_UNDECIDED));
    faults_free(&faults);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_rule_holds_for_one_layout_and_is_broken_by_another, 0,
                        COUNT_OF(cases));
    tcase_add_test(tests, a_quest_in_storeys_names_its_start_and_the_cell_nearest_to_its_goal);
    tcase_add_loop_test(tests, a_large_quest_is_judged_or_undecided, 0, COUNT_OF(large_quests));
}
