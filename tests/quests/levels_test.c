/* Levels with moves and quests: what they take, how they look, and which cannot be. */
#include <string.h>

#include "decide/decide.h"
#include "generate/sampling.h"
#include "scenario/original.h"
#include "support/files.h"

static void load(struct scenario *scenario, const char *path, const char *setting)
{
    scenario_from_file(scenario, source_path(path), (const char *[]){setting, NULL});
}

static const struct {
    const char *path;
    uint64_t nodes;
} QUICK[] = {{"tests/data/unseen-genres/museum-heist.ini", 120000},
             {"tests/data/quests/small-keys.ini", 120000},
             {"tests/data/quests/lava.ini", 250000}};

START_TEST(spent_keys_and_far_islands_seldom_need_a_long_search)
{
    enum { SEEDS = 6 };
    struct scenario scenario;
    uint32_t found = 0;
    load(&scenario, QUICK[_i].path, NULL);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct decision decision;
        const struct deciding deciding = {.seed = seed, .threads = 1, .max_nodes = QUICK[_i].nodes};
        if (decide_generate(&scenario, &deciding, &decision) == OUTCOME_FOUND) {
            assert_layout_holds(&scenario, &decision.layout);
            found++;
        }
        decision_free(&decision);
    }
    ck_assert_uint_ge(found, SEEDS - 2);
    scenario_free(&scenario);
}
END_TEST

/* The stored layout needs no repair, and so no search. But it has thousands of states of play. */
START_TEST(a_node_limit_ends_the_judging_of_a_quest)
{
    struct scenario scenario;
    struct decision decision;
    scenario_from_text(&scenario,
                       "[map]\nsize = 26x3\n[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n"
                       "[tile start]\nglyph = S\n[tile goal]\nglyph = G\n[tile key]\nglyph = k\n"
                       "[tile door]\nglyph = D\n[lock small]\ngate = door\nkey = key\nspent = yes\n"
                       "[quest]\nfrom = start\nto = goal\nthrough = floor\nlocks = small\n"
                       "needed = no\n");
    struct layout original;
    layout_from_text(&original, &scenario,
                     "Sk.k.k.k.k.k.k.k.k.k.k.k.G|#D#D#D#D#D#D#D#D#D#D#D#D##|"
                     "#.#.#.#.#.#.#.#.#.#.#.#.##");
    struct arena arena = {0};
    struct original stored = {&scenario, .stored = &original};
    ck_assert(original_assemble(&stored, NULL, &arena));
    const struct deciding deciding = {
        .threads = 1, .max_nodes = _i ? 1000000 : 100, .original = &stored};
    ck_assert_int_eq(decide_generate(&scenario, &deciding, &decision),
                     _i ? OUTCOME_FOUND : OUTCOME_UNDECIDED);
    decision_free(&decision);
    arena_free(&arena);
    layout_free(&original);
    scenario_free(&scenario);
}
END_TEST

/* How many cells show a part, and have another at an offset. */
static uint32_t count_pairs(const struct scenario *scenario, const struct layout *layout,
                            const char *name, int32_t dx, int32_t dy, const char *other)
{
    const struct map *map = &scenario->map;
    const uint32_t first = part_named(scenario, name), second = part_named(scenario, other);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < layout->cells; cell++) {
        const uint32_t next = map_offset(map, cell, dx, dy);
        count += next != NO_CELL && shows_part(scenario, layout, cell, first) &&
                 shows_part(scenario, layout, next, second);
    }
    return count;
}

/* The sum of those over some seeds. */
static uint32_t pairs_drawn(const char *path, const char *setting, uint64_t seeds, const char *name,
                            int32_t dx, int32_t dy, const char *other)
{
    struct scenario scenario;
    uint32_t count = 0;
    load(&scenario, path, setting);
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        struct layout layout = sample(&scenario, seed);
        count += count_pairs(&scenario, &layout, name, dx, dy, other);
        layout_free(&layout);
    }
    scenario_free(&scenario);
    return count;
}

START_TEST(the_gaps_of_a_platformer_are_deadly_pits)
{
    ck_assert_uint_ge(pairs_drawn("templates/cliffs.ini", NULL, 5, "spikes", 1, 0, "rock"), 10);
}
END_TEST

START_TEST(a_count_with_room_to_spare_hangs_no_ladder_in_the_air)
{
    ck_assert_uint_le(pairs_drawn("tests/data/quests/cavern.ini", NULL, 4, "ladder", 0, 1, "air"),
                      4);
}
END_TEST

START_TEST(a_river_that_wanders_has_more_bends)
{
    const char *path = "tests/data/quests/river.ini";
    ck_assert_uint_gt(pairs_drawn(path, NULL, 4, "river", 0, 1, "river"),
                      UINT64_C(2) *
                          pairs_drawn(path, "path to-the-sea.wander=0", 4, "river", 0, 1, "river"));
}
END_TEST

START_TEST(roads_keep_off_what_they_avoid)
{
    const char *path = "tests/data/quests/roads.ini";
    ck_assert_uint_lt(UINT64_C(2) * pairs_drawn(path, NULL, 6, "road", 0, 0, "water"),
                      pairs_drawn(path, "connect roads.avoid=grass", 6, "road", 0, 0, "water"));
}
END_TEST

START_TEST(a_course_that_buries_the_only_cell_for_its_goal_is_laid_anew)
{
    struct scenario scenario;
    scenario_from_text(
        &scenario, "[map]\nsize = 24x10\nlayers = ground things\n[tile air]\n[tile rock]\n"
                   "[tile start]\nlayer = things\non = air\n[tile goal]\nlayer = things\non = air\n"
                   "[move walk]\nmirror = yes\nshape =\n |AB|\n |#?|\n"
                   "[move fall]\nshape =\n |A|\n |B|\n"
                   "[move jump]\nmirror = yes\nshape =\n |..B|\n |A??|\n |#??|\n"
                   "[region home]\nx = 20\ny = 8\n[confine]\nof = goal\nin = home\n"
                   "[count]\nof = start goal\neach = yes\nis = 1\n"
                   "[quest]\nfrom = start\nto = goal\nthrough = air\nmoves = walk fall jump\n");
    for (uint64_t seed = 1; seed <= 8; seed++) {
        struct decision decision;
        const struct deciding deciding = {.seed = seed, .threads = 1, .max_nodes = NO_NODE_LIMIT};
        ck_assert_int_eq(decide_generate(&scenario, &deciding, &decision), OUTCOME_FOUND);
        assert_layout_holds(&scenario, &decision.layout);
        decision_free(&decision);
    }
    scenario_free(&scenario);
}
END_TEST

static const char *const OTHERS[] = {"tests/data/quests/fair.ini", "tests/data/quests/pits.ini"};

START_TEST(fair_walks_and_bottomless_pits_are_drawn)
{
    struct scenario scenario;
    load(&scenario, OTHERS[_i], NULL);
    struct layout layout = sample(&scenario, 3);
    ck_assert_uint_gt(cells_showing(&scenario, &layout, _i ? "void" : "player"), 3);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* Each has a layout with `most` at its end, and none with one more. */
static const struct {
    const char *rules;
    int most;
    const char *reason;
} BRINKS[] = {{"[map]\nsize = 40x10\nlayers = ground things\n[tile air]\n[tile rock]\n"
               "[tile start]\nlayer = things\non = air\n[tile goal]\nlayer = things\non = air\n"
               "[region west]\nx = ..3\n[region east]\nx = -4..\n"
               "[count]\nof = start goal\neach = yes\nis = 1\n[fill]\nin = gap\nwith = air\n"
               "[confine]\nof = start\nin = west\n[confine]\nof = goal\nin = east\n"
               "[quest]\nfrom = start\nto = goal\nthrough = air\ntraps = yes\n"
               "moves = walk fall hop jump vault leap\n[region gap]\nx = 20..",
               22, "keeps to x = 0..20"},
              {"[map]\nsize = 24x16\nlayers = ground things\n[tile floor]\n[tile wall]\n"
               "[tile door]\n[tile key]\nlayer = things\non = floor\n"
               "[tile start]\nlayer = things\non = floor\n[tile goal]\nlayer = things\non = floor\n"
               "[count]\nof = start goal\neach = yes\nis = 1\n[count]\nof = key\nis = 3\n"
               "[lock small]\ngate = door\nkey = key\nspent = yes\n"
               "[quest]\nfrom = start\nto = goal\nthrough = floor\nlocks = small\n"
               "[count]\nof = door\nis = ",
               3, "uses up a key"}};

static enum outcome refute_brink(int number, int more, struct scenario *scenario,
                                 struct decision *decision)
{
    scenario_from_text(scenario, test_text("[include]\nfile = %s\n%s%d\n",
                                           source_path("templates/moves/jumping.ini"),
                                           BRINKS[number].rules, BRINKS[number].most + more));
    return decide_refute(scenario,
                         &(struct deciding){.seed = 1, .threads = 1, .max_nodes = NO_NODE_LIMIT},
                         decision);
}

START_TEST(a_gap_too_wide_or_a_key_too_few_is_proved_quickly_and_no_less_is)
{
    struct scenario scenario;
    struct decision decision;
    ck_assert_int_eq(refute_brink(_i, 0, &scenario, &decision), OUTCOME_FOUND);
    assert_layout_holds(&scenario, &decision.layout);
    decision_free(&decision);
    scenario_free(&scenario);

    ck_assert_int_eq(refute_brink(_i, 1, &scenario, &decision), OUTCOME_NONE);
    ck_assert_msg(strstr(decision.conflict.reason, BRINKS[_i].reason), "%s",
                  decision.conflict.reason);
    ck_assert_uint_lt(decision.stats.nodes, 1000000);
    decision_free(&decision);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, spent_keys_and_far_islands_seldom_need_a_long_search, 0,
                        COUNT_OF(QUICK));
    tcase_add_loop_test(tests, a_node_limit_ends_the_judging_of_a_quest, 0, 2);
    tcase_add_test(tests, the_gaps_of_a_platformer_are_deadly_pits);
    tcase_add_test(tests, a_count_with_room_to_spare_hangs_no_ladder_in_the_air);
    tcase_add_test(tests, a_course_that_buries_the_only_cell_for_its_goal_is_laid_anew);
    tcase_add_test(tests, a_river_that_wanders_has_more_bends);
    tcase_add_test(tests, roads_keep_off_what_they_avoid);
    tcase_add_loop_test(tests, fair_walks_and_bottomless_pits_are_drawn, 0, COUNT_OF(OTHERS));
    tcase_add_loop_test(tests, a_gap_too_wide_or_a_key_too_few_is_proved_quickly_and_no_less_is, 0,
                        COUNT_OF(BRINKS));
}
