/* Scenarios of real size that have no layout, and the conflicts that they come down to. */
#include <string.h>

#include "decide/decide.h"
#include "formats/report.h"
#include "prove/deduce.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"

enum { ARGUMENT_FILES = 9, UNSEEN_FILES = 10 };
enum { IMPOSSIBLE_FILES = 8, MISTAKE_FILES = 40 };

static const struct deciding UNLIMITED = {.seed = 1, .threads = 1, .max_nodes = NO_NODE_LIMIT};

static const char *sections_of(const struct conflict *conflict)
{
    const char *sections = "";
    for (uint32_t r = 0; r < conflict->rule_count; r++)
        sections = test_text("%s%s%s", sections, r ? ", " : "", conflict->rules[r]->section);
    return sections;
}

/*
 * Line `number` of the folder's expected.tsv, past its heading, names a file and its conflict. An
 * argument may follow, and after that the reason that the report gives.
 */
static void check_listed_file(const char *folder, int number)
{
    const char *line = read_test_file(source_path(test_text("%s/expected.tsv", folder)), NULL);
    for (int i = 0; i <= number; i++)
        line += strcspn(line, "\n") + 1;
    const int name_length = (int)strcspn(line, "\t");
    const char *expected = line + name_length + 1;
    struct scenario scenario;
    struct decision decision;
    scenario_from_source(&scenario, test_text("%s/%.*s", folder, name_length, line));
    ck_assert_int_eq(decide_refute(&scenario, &UNLIMITED, &decision), OUTCOME_NONE);
    ck_assert_str_eq(sections_of(&decision.conflict),
                     test_text("%.*s", (int)strcspn(expected, "\t\n"), expected));
    const char *fields = test_text("%.*s", (int)strcspn(expected, "\n"), expected);
    const char *reason = strrchr(fields, '\t');
    if (reason && reason != strchr(fields, '\t'))
        ck_assert_str_eq(decision.conflict.reason, reason + 1);
    ck_assert(decision.conflict.minimal);
    decision_free(&decision);
    scenario_free(&scenario);
}

/* The last, aperiodic-torus.ini, takes seconds and is left to `make bench`. */
START_TEST(each_impossible_file_has_its_conflict)
{
    check_listed_file("tests/data/impossible", _i);
}
END_TEST

START_TEST(each_mistake_in_a_level_has_its_conflict)
{
    check_listed_file("tests/data/mistakes", _i);
}
END_TEST

START_TEST(each_mistake_with_a_known_argument_has_its_conflict_and_reason)
{
    check_listed_file("tests/data/arguments", _i);
}
END_TEST

START_TEST(each_mistake_that_was_written_from_the_manual_alone_has_its_conflict)
{
    check_listed_file("tests/data/unseen-mistakes", _i);
}
END_TEST

START_TEST(generate_finds_a_local_clash_and_its_place)
{
    static const char *const settings[] = {"map.size=64x64", "sketch bay.at=50 60",
                                           "sketch summit.at=52 61", NULL};
    struct scenario scenario;
    struct decision decision;
    scenario_from_file(&scenario, source_path("tests/data/impossible/steep-coast.ini"), settings);
    ck_assert_int_eq(decide_generate(&scenario, &UNLIMITED, &decision), OUTCOME_NONE);
    const struct conflict *conflict = &decision.conflict;
    ck_assert_str_eq(sections_of(conflict), "sketch bay, sketch summit");
    ck_assert_mem_eq(&conflict->where, (&(struct box){50, 60, 3, 2}), sizeof(struct box));
    ck_assert(bitset_has(conflict->cells, 60 * 64 + 50) && !bitset_has(conflict->cells, 0));
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *rules, *report;
} REASONS[] = {
    {"[map]\nsize = 3x3\nborder = rock\n[tile hall]\nedges = rock hall rock hall\n",
     "Cell 0,0 can only be hall. Its west edge is then hall, which does not fit the border (rock)"},
    {"[map]\nsize = 2x1\n[tile a]\nedges = * in * out\n",
     "Its west edge is then out, which does not fit cell 0,0: that can only be a, showing in"},
    {"[map]\nsize = 10x10\n[tile a]\n[tile tower]\n[count]\nof = tower\nis = 5\n"
     "[spacing]\nof = tower\nat-least = 5\nmetric = chebyshev\n",
     "4 blocks hold one tower each; [count] asks for 5"},
    {"[map]\nsize = 5x5\n[piece domino]\nrotate = yes\nshape = |**|\n",
     "25 cells must be covered, and the pieces cover them 2 at a time"},
    {"[map]\nsize = 3x3\n[tile a]\n[tile b]\n[count]\nof = a\nis = 50%..52%\n",
     "No whole number of cells"},
    {"[map]\nsize = 30x40\n[tile air]\n[piece ledge]\nshape = |****|\n"
     "[count rows]\nof = ledge\nper = row\nis = 1..\n[count few]\nof = ledge\nis = ..39\n",
     "[count few] allows 39 of ledge; [count rows] asks for 40"},
    {"[map]\nsize = 64x64\n[tile a]\n[tile t]\n[count]\nof = t\nis = 60\n"
     "[spacing]\nof = t\nat-least = 10\nmetric = euclidean\n",
     "room for only 59 of t"},
};

START_TEST(a_report_gives_the_reason)
{
    struct scenario scenario;
    struct decision decision;
    scenario_from_text(&scenario, REASONS[_i].rules);
    ck_assert_int_eq(decide_refute(&scenario, &UNLIMITED, &decision), OUTCOME_NONE);
    const char *report = report_text(&decision.arena, &scenario, &decision);
    ck_assert_msg(strstr(report, REASONS[_i].report), "%s", report);
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

#define LOOPS                                                                                      \
    "border = g\n[tile straight]\nedges = r g r g\nrotate = yes\n"                                 \
    "[tile bend]\nedges = r r g g\nrotate = yes\n"
#define TOWERS                                                                                     \
    "[tile a]\n[tile t]\n[spacing]\nof = t\nat-least = 5\nmetric = chebyshev\n[count]\nof = t\n"

#define ROOMS                                                                                      \
    "[tile rock]\n[tile floor]\n[tile chest]\nlayer = top\non = floor\n[area room]\nof = floor\n"
#define SQUARES ROOMS "form = rectangle\nwidth = 2\nheight = 2\n"
#define LEVEL(size) "[map]\nsize = " size "\nlayers = ground top\n"
#define WAY                                                                                        \
    "[tile floor]\nglyph = .\n[tile rock]\nglyph = #\n[tile door]\nglyph = D\n"                    \
    "[tile start]\nglyph = @\n[tile exit]\nglyph = >\n[tile key]\nlayer = top\non = floor\n"       \
    "[lock small]\ngate = door\nkey = key\nspent = yes\n[quest]\nfrom = start\nto = "              \
    "exit\nthrough = floor\n"

#define SPOTS                                                                                      \
    "[tile floor]\n[tile wall]\n[tile a]\nglyph = A\ntags = spot\n[tile b]\nglyph = B\ntags = "    \
    "spot\n"                                                                                       \
    "[tile c]\ntags = spot\n[count]\nof = spot\neach = yes\nis = 1\n"
#define PATH(from, to) "[path " from to "]\nfrom = " from "\nto = " to "\nthrough = floor spot\n"
#define BANKS                                                                                      \
    "[tile road]\n[tile river]\n[tile bridge]\n[region west]\nx = 0\n[region east]\nx = -1\n"      \
    "[count]\nof = river bridge\nper = row\nis = 1..\n[connect river]\nthrough = river bridge\n"   \
    "[count west]\nof = road\nin = west\nis = 1..\n[count east]\nof = road\nin = east\nis = 1..\n" \
    "[connect road]\nthrough = road bridge\n[count bridges]\nof = bridge\n"

/* Each has a layout, and has none with the setting. */
static const struct {
    const char *rules, *setting, *reason;
} BRINKS[] = {
    {"[map]\nsize = 12x10\n[piece l]\nrotate = yes\nmirror = yes\nshape =\n |***|\n |*|\n",
     "map.size=30x22", "660 cells take 165"},
    {"[map]\nsize = 7x6\n" LOOPS, "map.size=63x41", "each edge r joins a black cell to a white"},
    {"[map]\nsize = 20x20\n" LOOPS "[tile grass]\nedges = g\n[count]\nof = !grass\nis = 30\n",
     "count.is=31", "each edge r joins a black cell to a white"},
    {"[map]\nsize = 12x10\nwrap = x\n" TOWERS "is = 4\n", "count.is=5", "has room for 4"},
    {"[map]\nsize = 13x13\nwrap = both\n" TOWERS "is = 5\n", "count.is=6", "has room for 5"},
    {"[map]\nsize = 12x12\n[tile a]\n[piece p]\nshape =\n |***|\n |***|\n |***|\n"
     "[spacing]\nof = p\nat-least = 3\nmetric = chebyshev\n[count]\nof = p\nis = 4\n",
     "count.is=5", "a block of 5x5, and the map has room for 4"},
    {"[map]\nsize = 5x5\n[tile a]\n[piece p]\nshape =\n |**|\n |**|\n[count]\nof = p\nis = 4\n",
     "count.is=5", "Each p takes a block of 2x2, and the map has room for 4"},
    {"[map]\nsize = 13x13\n[tile a]\n[tile t]\n[spacing]\nof = t\nat-least = 6\nmetric = "
     "manhattan\n"
     "[count]\nof = t\nis = 13\n",
     "count.is=14", "room for only 13 of t"},
    {"[map]\nsize = 9x10\n[piece plank]\nrotate = yes\nshape = |*********|\n", "map.size=60x66",
     "by (x + y) mod 9"},
    {"[map]\nsize = 20x20\n[tile a]\n[tile b]\n[near]\nof = b\nto = b\nis = 1\n"
     "[count]\nof = b\nis = 6\n",
     "count.is=7", "their number is even"},
    {"[map]\nsize = 20x20\n[tile grass]\n[tile a]\n[tile b]\n[tile c]\n[count]\nof = a\nis = 1\n"
     "[near ab]\nof = a\nto = b\nwithin = 2\n[near bc]\nof = b\nto = c\nwithin = 3\n"
     "[spacing]\nof = a\nto = c\nat-least = 5\n",
     "spacing.at-least=6", "[near ab] with [near bc] needs 1 of c within 5"},
    {"[map]\nsize = 8x5\n[tile a]\n[tile road]\nglyph = r\n[sketch]\nshape = |r|\n"
     "[sketch]\nat = -1 -1\nshape = |r|\n[connect]\nthrough = road\n[count]\nof = road\nis = "
     "..12\n",
     "count.is=..11", "needs 12 cells or more to reach"},
    {"[map]\nsize = 64x64\nlayers = a b\n[tile sea]\nedges = sea\n[tile shore]\n"
     "[tile land]\nedges = land\n[piece hut]\nshape = |**|\nlayer = b\non = land\n[count]\nof = "
     "hut\nis = 1\n"
     "[near]\nof = hut\nto = sea\nwithin = 2\n",
     "near.within=1", "No sea can then be within 1"},
    {LEVEL("6x4") SPOTS PATH("a", "b") "length = ..2\n" PATH("c", "b") "length = ..3\n" PATH(
         "a", "c") "length = 5..\n",
     "path ac.length=6..", "2 + 3 = 5, but [path ac] asks for 6"},
    {LEVEL("8x4") SPOTS PATH("a", "b") "length = ..2\n[near]\nof = c\nto = b\nmetric = chebyshev\n"
                                       "[spacing]\nof = a\nto = c\nat-least = 4\n",
     "spacing.at-least=5", "2 + 2 = 4, but [spacing] asks for 5"},
    {LEVEL("4x4") SPOTS PATH("a", "b") "length = 2\n" PATH("b", "c") "length = 3\n" PATH(
         "a", "c") "length = 3\n",
     "path ac.length=2", "= 7. That is odd"},
    {LEVEL("4x3") SPOTS "[sketch]\nshape = |A?B|\n" PATH("a", "b") "length = 4\n",
     "path ab.length=5", "2 + 0 is even"},
    {LEVEL("3x3") SPOTS PATH("a", "b") "length = 6..\n", "path ab.length=7..",
     "never runs beside itself"},
    {LEVEL("5x4") BANKS "is = ..1\n", "count bridges.is=0", "must cross"},
    {"[map]\nsize = 5x3\n[tile a]\n[tile b]\n[tile c]\n[near]\nof = b\nto = a\n[connect]\nthrough "
     "= a\n"
     "[count]\nof = b\nis = 10\n",
     "count.is=11", "at most 2n + 2 free sides"},
    {"[map]\nsize = 6x6\nwrap = both\n[tile a]\n[tile b]\n[near]\nof = b\nto = b\nis = ..2\n"
     "[count]\nof = b\nis = 24\n",
     "count.is=25", "needs 2 of the 4 cells round it without b"},
    {"[map]\nsize = 4x2\nsymmetry = mirror-x\n[tile a]\n[tile b]\n[near]\nof = a\nto = b\nwithin = "
     "3\n"
     "[count]\nof = b\nis = ..2\n",
     "count.is=..1", "mirror-x, b comes in pairs"},
    {"[map]\nsize = 8x1\nsymmetry = mirror-x\n[tile a]\n[tile b]\n[count]\nof = b\nis = 1..\n"
     "[spacing]\nof = b\nat-least = 7\n",
     "spacing.at-least=8", "symmetry, mirror-x"},
    {"[map]\nsize = 10x4\n[tile a]\n[piece i]\nshape = |****|\n[piece o]\nshape =\n |**|\n |**|\n"
     "[count i]\nof = i\nis = 4\n[count o]\nof = o\nis = 6\n",
     "count o.is=7", "44 cells for 40"},
    {"[map]\nsize = 6x6\n[tile a]\n[piece t]\nrotate = yes\nshape = |***| | * |\n[fill]\nin = "
     "border\nwith = a\n"
     "[confine]\nof = a\nin = border\n",
     "map.size=8x8", "covers 3 of one colour and 1 of the other"},
    {"[map]\nsize = 12x3\n[tile a]\nglyph = a\n[tile b]\n[forbid]\nshape = |aa| "
     "|aa|\n[connect]\nthrough = b\n"
     "[count]\nof = b\nis = ..10\n",
     "count.is=..9", "at most 2n + 2 places, so it takes 10"},
    {"[map]\nsize = 7x3\n[tile a]\n[tile b]\n[tile c]\n[near]\nof = b\nto = a\n[area aisle]\nof = "
     "a\nis = 1\n"
     "[count]\nof = b\nis = 14\n",
     "count.is=15", "by [area aisle] n cells of a hang together"},
    {LEVEL("3x5") SPOTS PATH("a", "b") "length = 10..\n[count walls]\nof = wall\nis = ..4\n",
     "count walls.is=..1", "10 steps need 2 cells of wall"},
    {"[map]\nsize = 8x8\n[tile a]\n[tile b]\n[near]\nof = b\nto = b\nis = 2\n[count]\nof = b\nis = "
     "8\n",
     "count.is=9", "on black as on white"},
    {LEVEL("5x5") SPOTS "[tile d]\n[path]\nfrom = d\nto = a\nthrough = floor\nlength = ..1\n[count "
                        "d]\nof = d\nis = 4\n",
     "count d.is=5", "one a serves at most 4"},
    {LEVEL("6x6") SQUARES "is = 4\n[spacing]\nof = room\nat-least = 3\nmetric = chebyshev\n",
     "spacing.at-least=4", "a block of 5x5"},
    {LEVEL("8x2") SQUARES "is = 3\n", "map.size=7x2", "There is no room for the 3 of room"},
    {LEVEL("15x2") SQUARES "is = 4\n[region post]\nx = 7\n[fill]\nin = post\nwith = rock\n",
     "area room.is=5", "the 2 separate places where they may lie hold 4"},
    {LEVEL("9x3") ROOMS "width = ..4\n[area hoard]\nof = floor !chest\nis = 1\nwidth = 4\n",
     "area hoard.width=5", "It lies within one room, and [area room] allows none so large"},
    {LEVEL("3x3") ROOMS "is = 1\nloops = 1\ncells = 8\n", "area room.cells=7", "No shape"},
    {LEVEL("4x3") ROOMS "is = 1\nform = rectangle\ncells = 6\n", "area room.cells=7", "No shape"},
    {LEVEL("5x2") SQUARES "is = 2\n[count]\nof = floor\nis = ..80%\n", "count.is=..70%",
     "(2 of room, of at least 4 each)"},
    {LEVEL("5x2") SQUARES "is = 2\n[count]\nof = chest\nper = room\nis = 4\n", "count.is=5",
     "one holds at most 4"},
    {LEVEL("5x2") SQUARES
     "is = ..2\n[count]\nof = chest\nper = room\nis = 1\n[count all]\nof = chest\nis = 2\n",
     "count all.is=3", "allows 2 of chest (1 in each"},
    {LEVEL("7x2") SQUARES
     "is = 2\n[spacing]\nof = room\nat-least = 3\n[near]\nof = room\nto = room\nwithin = 3\n",
     "near.within=2", "none can be there under [spacing]"},
    {LEVEL("6x1") WAY "locks = small\n[sketch]\nshape = |@..DD>|\n[count]\nof = key\nis = 2\n",
     "count.is=1", "2 of door lie one behind the other"},
    {LEVEL("4x3") WAY "locks = small\n[count]\nof = start key\neach = yes\nis = 1\n[count "
                      "doors]\nof = door\nis = 1\n",
     "count doors.is=2", "uses up a key"},
    {LEVEL("5x1") WAY "moves = step leap\n[move leap]\nshape = |A??B|\n[sketch]\nshape = |@.##>|\n",
     "move leap.shape=|A?B|", "keeps to x = 0..1"},

    {LEVEL("3x2") WAY "moves = east fall\ntraps = yes\n[move east]\nshape = |AB|\n[move "
                      "fall]\nshape =\n |A|\n |B|\n[sketch]\nshape =\n |@.>|\n |#.#|\n",
     "quest.traps=no", "Cell 1,1 is a trap"},

    {LEVEL("4x1") WAY "locks = small\n[near]\nof = start\nto = exit\nwithin = 2\nblocked-by = "
                      "rock\nis = 0\n[sketch]\nshape = |@.D>|\n",
     "near.within=4", "[near] does not allow that"},

};

START_TEST(a_bound_holds_up_to_the_brink_and_no_further)
{
    struct scenario scenario;
    struct decision decision;
    const char *path = write_test_file(temporary_folder(), "brink.ini", BRINKS[_i].rules);
    scenario_from_file(&scenario, path, (const char *[]){NULL});
    ck_assert_int_eq(decide_refute(&scenario, &UNLIMITED, &decision), OUTCOME_FOUND);
    decision_free(&decision);
    scenario_free(&scenario);

    scenario_from_file(&scenario, path, (const char *[]){BRINKS[_i].setting, NULL});
    ck_assert_int_eq(decide_refute(&scenario, &UNLIMITED, &decision), OUTCOME_NONE);
    ck_assert_msg(strstr(decision.conflict.reason, BRINKS[_i].reason), "%s",
                  decision.conflict.reason);
    ck_assert(decision.conflict.minimal);
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_piece_that_a_seam_folds_takes_less_room_under_a_spacing)
{
    struct scenario scenario;
    struct decision decision;
    scenario_from_text(&scenario,
                       "[map]\nsize = 2x1\nwrap = y\n[piece step]\nshape =\n |*|\n | *|\n"
                       "[spacing]\nof = step\nat-least = 3\nmetric = chebyshev\n");
    ck_assert_int_eq(decide_refute(&scenario, &UNLIMITED, &decision), OUTCOME_FOUND);
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_node_limit_never_yields_a_false_or_a_falsely_minimal_conflict)
{
    struct scenario scenario;
    uint32_t undecided = 0, unshrunk = 0;
    bool is_minimal = false;
    scenario_from_source(&scenario, "tests/data/impossible/towers.ini");
    for (struct deciding deciding = {.threads = 1, .max_nodes = 1}; !is_minimal;
         deciding.max_nodes *= 2) {
        struct decision decision;
        const enum outcome outcome = decide_refute(&scenario, &deciding, &decision);
        ck_assert(outcome == OUTCOME_UNDECIDED ||
                  strstr(sections_of(&decision.conflict), "count towers, spacing towers-apart"));
        is_minimal = decision.conflict.minimal;
        ck_assert(!is_minimal || decision.conflict.rule_count == 2);
        undecided += outcome == OUTCOME_UNDECIDED;
        unshrunk += outcome == OUTCOME_NONE && !is_minimal;
        decision_free(&decision);
    }
    ck_assert(undecided > 0 && unshrunk > 0);
    scenario_free(&scenario);
}
END_TEST

/* The effort to refute two clashing counts on a spot, after `others` that hold. */
static uint64_t nodes_to_refute_a_spot(int others)
{
    const char *text =
        "[map]\nsize = 256x256\n[tile a]\n[tile b]\n[region spot]\nx = 5..6\ny = 5\n";
    for (int i = 0; i < others; i++)
        text = test_text("%s[count]\nof = a\nin = spot\nis = 1..\n", text);
    struct scenario scenario;
    struct facesets sets;
    struct proof proof = {0};
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    scenario_from_text(&scenario, test_text("%s[count]\nof = a\nin = spot\nis = 2\n"
                                            "[count]\nof = b\nin = spot\nis = 2\n",
                                            text));
    ck_assert(facesets_init(&sets, &scenario));
    struct deducing deducing = {.sets = &sets, .depth = DEPTH_PAIRS};
    ck_assert_int_eq(
        prove_by_deduction(&(struct question){.scenario = &scenario}, &deducing, &budget, &proof),
        OUTCOME_NONE);
    arena_free(&proof.arena);
    facesets_free(&sets);
    scenario_free(&scenario);
    return budget.spent;
}

START_TEST(counts_on_a_spot_add_little_to_the_effort_of_deduction)
{
    ck_assert_uint_lt(nodes_to_refute_a_spot(200), 2 * nodes_to_refute_a_spot(0));
}
END_TEST

static bool cancel_at_stage(void *data, const char *stage, double done)
{
    (void)done;
    return strcmp(stage, data) != 0;
}

START_TEST(a_cancelled_run_is_undecided_and_says_what_its_attempts_left_broken)
{
    char stage[] = "searching";
    struct scenario scenario;
    struct decision decision;
    struct clock clock;
    scenario_from_source(&scenario, "tests/data/impossible/aperiodic-torus.ini");
    clock_start(&clock, 0, cancel_at_stage, stage);
    const struct deciding deciding = {.threads = 1, .max_nodes = NO_NODE_LIMIT, .clock = &clock};
    ck_assert_int_eq(decide_generate(&scenario, &deciding, &decision), OUTCOME_UNDECIDED);
    ck_assert_int_eq(decision.stop_reason, STOP_CANCELLED);
    ck_assert_ptr_nonnull(decision.layout.faces);
    ck_assert_uint_eq(decision.breach_count, 1);
    ck_assert_ptr_null(decision.breaches[0].rule);
    ck_assert_uint_eq(decision.breaches[0].attempts, decision.stats.attempts);
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

/* The first cell is kept, and shows `a`. */
static const struct {
    const char *rule;
    bool needs_kept;
} REDOING[] = {{"[count]\nof = b\nis = 3\n", true}, {"[count]\nof = b\nis = 4\n", false}};

START_TEST(a_conflict_says_whether_it_rests_on_what_is_kept)
{
    static const bool keep[] = {true, false, false};
    struct scenario scenario;
    struct layout kept;
    struct decision decision;
    scenario_from_text(&scenario, test_text("[map]\nsize = 3x1\n[tile a]\nglyph = a\n[tile b]\n%s",
                                            REDOING[_i].rule));
    layout_from_text(&kept, &scenario, "aaa|");
    const struct deciding deciding = {
        .threads = 1, .max_nodes = NO_NODE_LIMIT, .kept = &kept, .keep = keep};
    ck_assert_int_eq(decide_generate(&scenario, &deciding, &decision), OUTCOME_NONE);
    ck_assert_int_eq(decision.conflict.needs_kept, REDOING[_i].needs_kept);
    ck_assert_int_eq(strstr(report_text(&decision.arena, &scenario, &decision), "kept") != NULL,
                     REDOING[_i].needs_kept);
    decision_free(&decision);
    layout_free(&kept);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_impossible_file_has_its_conflict, 0, IMPOSSIBLE_FILES - 1);
    tcase_add_loop_test(tests, each_mistake_in_a_level_has_its_conflict, 0, MISTAKE_FILES);
    tcase_add_loop_test(tests, each_mistake_with_a_known_argument_has_its_conflict_and_reason, 0,
                        ARGUMENT_FILES);
    tcase_add_loop_test(tests, each_mistake_that_was_written_from_the_manual_alone_has_its_conflict,
                        0, UNSEEN_FILES);
    tcase_add_test(tests, generate_finds_a_local_clash_and_its_place);
    tcase_add_loop_test(tests, a_report_gives_the_reason, 0, COUNT_OF(REASONS));
    tcase_add_loop_test(tests, a_bound_holds_up_to_the_brink_and_no_further, 0, COUNT_OF(BRINKS));
    tcase_add_test(tests, a_piece_that_a_seam_folds_takes_less_room_under_a_spacing);
    tcase_add_test(tests, a_node_limit_never_yields_a_false_or_a_falsely_minimal_conflict);
    tcase_add_test(tests, counts_on_a_spot_add_little_to_the_effort_of_deduction);
    tcase_add_test(tests, a_cancelled_run_is_undecided_and_says_what_its_attempts_left_broken);
    tcase_add_loop_test(tests, a_conflict_says_whether_it_rests_on_what_is_kept, 0,
                        COUNT_OF(REDOING));
}
