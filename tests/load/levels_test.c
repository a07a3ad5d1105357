/* What a load makes of areas, moves, quests, repeated regions and wishes, and of mistakes in them.
 */
#include <string.h>

#include "support/files.h"
#include "support/loading.h"
#include "support/scenarios.h"
#include "support/suite.h"

/* Each text below follows these five lines. */
#define START "[tile floor]\n[tile door]\n[tile key]\n[map]\nsize = 6x3\n"
#define ROOM "[area room]\nof = floor\n"
#define WALK "from = key\nto = door\nthrough = floor\n"

/* Each is one mistake, and must give one message that starts so. */
static const char *const mistakes[][2] = {
    {"[area]\nof = floor", "6: [area] needs a name"},
    {"[area floor]\nof = floor", "6: a tile, piece or tag is named 'floor' too"},
    {ROOM "form = square", "8: unknown value 'square' (the choices are: any, rectangle"},
    {ROOM "thickness = 0", "8: 'thickness' must be"},
    {ROOM "[area wing]\nof = room", "9: the area 'room' cannot stand here (areas are things in"},
    {ROOM "[connect]\nthrough = room", "9: the area 'room' cannot stand here"},
    {ROOM "[confine]\nof = door !room", "9: the area 'room' cannot stand after '!'"},
    {ROOM "[confine]\nof = rooms",
     "9: unknown tile, piece, tag or area 'rooms' (did you mean 'room'"},
    {ROOM "enabled = no\n[confine]\nof = room",
     "10: unknown tile, piece or tag 'room' ([area room]"},
    {ROOM "[count]\nof = key\nis = 1\nper = rom", "11: unknown value 'rom' (did you mean "},
    {"[count]\nof = key\nis = 1\nper = floor", "9: 'floor' names only tiles, which make no groups"},
    {"wrap = x\n[near]\nof = key\nto = door\nblocked-by = floor",
     "10: 'blocked-by' cannot be used on a map that wraps"},
    {"[spacing]\nof = key\nto = door\nat-least = 2\neach = yes",
     "8: with 'each = yes', [spacing] takes no 'to'"},
    {"[move hop]\nshape = |A.|", "7: the picture of a move needs one 'B', and has 0"},
    {"[move hop]\nshape = |ABA|", "7: the picture of a move needs one 'A', and has 2"},
    {"[move hop]\nshape = |AwwB|", "7: 'w' is not in the legend of this move"},
    {"[move hop]\nshape = |A.B|\nlegend = . = floor", "8: in a move, '.' and '#' mean"},
    {"[move hop]\nshape = |AB|\nsteps = 0", "8: 'steps' must be"},
    {"[move step]\nshape = |AB|", "6: the move 'step' is built in"},
    {"[path]\n" WALK "moves = stpe", "10: unknown move 'stpe' (did you mean 'step'?)"},
    {"[path]\n" WALK "length = none\nspread = 1", "11: with 'length = none' there are no lengths"},
    {"[path]\n" WALK "wander = 1.5", "10: 'wander' must be from 0 to 1"},
    {"[lock iron]\ngate = door", "6: [lock iron] needs 'key'"},
    {"[quest]\n" WALK "locks = iron", "10: unknown lock 'iron'"},
    {"[quest]\n" WALK "locks = iron iron\n[lock iron]\ngate = door\nkey = key",
     "10: the lock 'iron' is listed twice"},
    {"[quest]\n" WALK
     "locks = a b\n[lock a]\ngate = door\nkey = key\n[lock b]\ngate = floor\nkey = door",
     "10: 'door' is both a gate of [lock a] and a key of [lock b]"},
    {"[region posts]\nevery = 0x2", "7: "},
};

START_TEST(one_mistake_gives_one_message_with_its_line)
{
    const char *errors = text_errors(test_text(START "%s", mistakes[_i][0]));
    ck_assert_msg(strncmp(errors, mistakes[_i][1], strlen(mistakes[_i][1])) == 0 &&
                      strchr(errors, '\n') == strrchr(errors, '\n'),
                  "%s", errors);
}
END_TEST

static const char *const regions[][2] = {
    {"[region r]\nevery = 3x2", "x..x..|......|x..x.."},
    {"[region r]\nevery = 2x3\nat = -1 1\nx = 2..", "......|...x.x|......"},
    {"[region r]\nevery = 4x2\nat = 3 0\nshape =\n |xx|\n | x|", "x..xx.|x...x.|x..xx."},
    {"wrap = x\n[region r]\nevery = 9x9\nat = 5 0\nshape = |xx|", ".....x|......|......"},
};

START_TEST(a_region_repeats_in_all_directions_and_not_round_seams)
{
    struct scenario scenario;
    scenario_from_text(&scenario, test_text(START "%s", regions[_i][0]));
    ck_assert_str_eq(area_text(&scenario.map, &scenario.regions[1].area), regions[_i][1]);
    scenario_free(&scenario);
}
END_TEST

START_TEST(poses_and_moves_that_are_the_same_are_kept_once)
{
    struct scenario scenario;
    scenario_from_text(&scenario, START "[move leap]\nrotate = yes\nmirror = yes\nshape = |A.B|\n"
                                        "[path]\n" WALK "moves = leap step leap");
    ck_assert_uint_eq(scenario.rules[0].constraints[0].travel.moves.count, 8);
    scenario_free(&scenario);
}
END_TEST

START_TEST(wishes_reach_the_constraints_and_the_steerings)
{
    struct pixel pixels[] = {{0, 0, 0, 255}, {255, 255, 255, 128}, {255, 255, 255, 255}};
    const char *folder = temporary_folder();
    struct scenario scenario;
    write_test_png(folder, "mask.png", (struct image){.width = 3, .height = 1, .pixels = pixels});
    scenario_from_file(&scenario,
                       write_test_file(folder, "a.ini",
                                       START
                                       "[connect]\nthrough = floor\nwander = 0.25\navoid = key\n"
                                       "[weight]\nof = key\ntimes = 9\nmask = mask.png"),
                       NULL);
    const struct way_wishes *wishes = &scenario.rules[0].constraints[0].connected.walk.wishes;
    ck_assert(wishes->has_wander && wishes->wander == WEIGHT_ONE / 4);
    ck_assert(selector_has(&wishes->avoid, part_named(&scenario, "key")));
    const uint8_t row[] = {0, 0, 128, 128, MASK_WHITE, MASK_WHITE};
    ck_assert_mem_eq(scenario.steerings[0].mask + 2 * sizeof row, row, sizeof row);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_mistake_gives_one_message_with_its_line, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, a_region_repeats_in_all_directions_and_not_round_seams, 0,
                        COUNT_OF(regions));
    tcase_add_test(tests, poses_and_moves_that_are_the_same_are_kept_once);
    tcase_add_test(tests, wishes_reach_the_constraints_and_the_steerings);
}
