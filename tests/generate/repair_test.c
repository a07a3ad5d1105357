/* Repair changes few cells, and on small scenarios at most twice as many as it must. */
#include "base/random.h"
#include "decide/decide.h"
#include "scenario/kinds.h"
#include "support/brute.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"

struct repaired {
    enum outcome outcome;
    uint32_t changes;
    uint64_t nodes;
};

static struct repaired repair(const struct scenario *scenario, const struct layout *stored,
                              uint64_t seed)
{
    struct arena arena = {0};
    struct original original = {scenario, .stored = stored};
    struct decision decision;
    ck_assert(original_assemble(&original, NULL, &arena));
    const struct deciding deciding = {seed, 1, .max_nodes = 1 << 23, .original = &original};
    struct repaired repaired = {.outcome = decide_generate(scenario, &deciding, &decision)};
    if (repaired.outcome == OUTCOME_FOUND) {
        assert_layout_holds(scenario, &decision.layout);
        repaired.changes = original_changes(&original, decision.layout.faces);
    }
    repaired.nodes = decision.stats.nodes;
    decision_free(&decision);
    arena_free(&arena);
    return repaired;
}

static struct decision drawn(const struct scenario *scenario, uint64_t seed)
{
    struct decision decision;
    decide_generate(scenario, &(struct deciding){seed, 1, .max_nodes = NO_NODE_LIMIT}, &decision);
    return decision;
}

/* Puts random tiles into random cells, each on its own layer. */
static void paint(const struct scenario *scenario, struct layout *layout, uint32_t count,
                  struct random *random)
{
    for (uint32_t tries = 0; count > 0 && tries < 10000; tries++) {
        const uint32_t face = 1 + (uint32_t)random_below(random, scenario->face_count - 1);
        const uint32_t cell = (uint32_t)random_below(random, layout->cells);
        if (scenario->faces[face].look != face || map_is_hole(&scenario->map, cell))
            continue;
        layout_layer(layout, scenario->faces[face].layer)[cell] = face;
        count--;
    }
}

enum { ON_SQUARES = 300, OFF_SQUARES = 200 };

struct nearest {
    const struct original *original;
    uint32_t changes;
};

static bool note_nearest(void *data, const struct layout *layout)
{
    struct nearest *nearest = data;
    nearest->changes = MIN(nearest->changes, original_changes(nearest->original, layout->faces));
    return nearest->changes > 0;
}

/* Of a layout with a few cells painted or, for an odd seed, with all. Returns whether it has one.
 */
static bool check_against_brute_force(uint64_t seed)
{
    char text[RANDOM_SCENARIO_SIZE];
    struct scenario scenario;
    struct random random = random_stream(seed, 0, 0);
    (seed < ON_SQUARES ? random_scenario : random_grid_scenario)(seed, text);
    scenario_from_text(&scenario, text);
    struct decision decision = drawn(&scenario, seed);
    const bool has_layout = decision.outcome == OUTCOME_FOUND;
    if (has_layout) {
        paint(&scenario, &decision.layout,
              seed % 2 ? decision.layout.cells : (uint32_t)(1 + seed / 2 % 3), &random);
        struct nearest nearest = {&(struct original){&scenario, .stored = &decision.layout},
                                  UINT32_MAX};
        brute_visit(&scenario, note_nearest, &nearest);
        const struct repaired repaired = repair(&scenario, &decision.layout, seed);
        ck_assert_msg(repaired.outcome == OUTCOME_FOUND, "seed %u\n%s", (unsigned)seed, text);
        ck_assert_msg(repaired.changes <= 2 * nearest.changes, "seed %u: %u changes for %u\n%s",
                      (unsigned)seed, repaired.changes, nearest.changes, text);
    }
    decision_free(&decision);
    scenario_free(&scenario);
    return has_layout;
}

START_TEST(changes_at_most_twice_the_least)
{
    uint32_t repaired = 0;
    for (uint64_t seed = 0; seed < ON_SQUARES + OFF_SQUARES; seed++)
        repaired += check_against_brute_force(seed);
    ck_assert_uint_gt(repaired, 100);
}
END_TEST

/* What is loaded lies in an arena, and is constant only by its type. */
static void *writable(const void *loaded)
{
    return (union {
               const void *loaded;
               void *own;
           }){loaded}
        .own;
}

/* Raises the count that is `number` among those of single tiles to one more than a layout has. */
static bool ask_for_one_more(struct scenario *scenario, const struct layout *layout,
                             uint64_t number)
{
    struct constraint *counts[64];
    uint32_t total = 0, things = 0;
    EACH_CONSTRAINT (each, scenario) {
        bool is_of_tiles = each->primitive == SUM_GROUP && each->group.per == PER_MAP &&
                           !each->group.each && each->rule->kind == &count_kind &&
                           each->group.is.high > 0;
        for (uint32_t part = 1; is_of_tiles && part < scenario->part_count; part++)
            is_of_tiles = !scenario->parts[part].is_piece || !selector_has(&each->group.of, part);
        if (is_of_tiles && total < COUNT_OF(counts))
            counts[total++] = writable(each);
    }
    if (total == 0)
        return false;
    struct constraint *count = counts[number % total];
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        EACH_CELL (cell, &count->in, &scenario->map)
            things += selector_has(&count->group.of,
                                   scenario->faces[layout_layer(layout, layer)[cell]].tile);
    count->group = (struct group_sum){count->group.of, .is = {things + 1, things + 1}};
    ((struct count_rule *)writable(as_count(count->rule)))->sum.sum = count->group;
    return true;
}

static const char *const LEVELS[] = {"templates/dungeon.ini", "templates/overworld.ini",
                                     "templates/ruins.ini",   "rules/corridors.ini",
                                     "rules/two-keys.ini",    "tests/data/genres/lakeland.ini"};

/* Each bound is for most seeds, so two of three must keep it. */
START_TEST(a_small_cause_changes_few_cells)
{
    uint32_t few_after_paint = 0, few_for_one_more = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        struct scenario scenario;
        struct random random = random_stream(seed, 0, 0);
        scenario_from_source(&scenario, LEVELS[_i]);
        struct decision painted = drawn(&scenario, seed), kept = drawn(&scenario, seed);
        struct repaired repaired = repair(&scenario, &kept.layout, seed);
        ck_assert(repaired.outcome == OUTCOME_FOUND && repaired.changes == 0);
        paint(&scenario, &painted.layout, 10, &random);
        repaired = repair(&scenario, &painted.layout, seed);
        few_after_paint += repaired.outcome == OUTCOME_FOUND && repaired.changes <= 40;
        ck_assert(ask_for_one_more(&scenario, &kept.layout, seed));
        repaired = repair(&scenario, &kept.layout, seed);
        few_for_one_more += repaired.outcome == OUTCOME_FOUND && repaired.changes <= 8;
        decision_free(&painted);
        decision_free(&kept);
        scenario_free(&scenario);
    }
    ck_assert_uint_ge(few_after_paint, 2);
    ck_assert_uint_ge(few_for_one_more, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, changes_at_most_twice_the_least);
    tcase_add_loop_test(tests, a_small_cause_changes_few_cells, 0, COUNT_OF(LEVELS));
}
