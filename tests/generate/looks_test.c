/* Which layouts the sampler gives: fair ones, and ones that look designed. */
#include <stdlib.h>
#include <string.h>

#include "generate/engines.h"
#include "generate/sampling.h"
#include "scenario/areas.h"
#include "support/brute.h"
#include "support/files.h"
#include "support/loading.h"
#include "verify/verify.h"

#define GROUND "[tile floor]\n[tile wall]\n"

static const char *const FAVOUR_NO_PLACE[] = {
    "[map]\nsize=16x16\n[tile floor]\n[tile chest]\n[count]\nof=chest\nis=3..5\n",
    "[map]\nsize=16x16\nlayers=a b\n" GROUND
    "[tile chest]\nlayer=b\non=floor\n[count]\nof=chest\nis=3..5\n"
    "[spacing]\nof=chest\nat-least=5\n[near]\nof=chest\nto=wall\n[connect]\nthrough=floor\n",
    "[map]\nsize=16x16\nborder=no\n[tile rock]\nedges=no\n"
    "[tile bend]\nedges=way way no no\nrotate=yes\n"
    "[tile straight]\nedges=way no way no\nrotate=yes\n"
    "[tile fork]\nedges=way way way no\nrotate=yes\n"
    "[tile chest]\nedges=way no no no\nrotate=yes\n"
    "[count]\nof=chest\nis=3..5\n[connect]\nthrough=!rock\nvia=way\n"};

START_TEST(counted_things_come_in_each_number_and_each_quarter)
{
    struct scenario scenario;
    scenario_from_text(&scenario, FAVOUR_NO_PLACE[_i]);
    const uint32_t chest = part_named(&scenario, "chest");
    uint32_t quarters[4] = {0}, numbers[6] = {0}, total = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        struct layout layout = sample(&scenario, seed);
        numbers[cells_showing(&scenario, &layout, "chest")]++;
        total += cells_showing(&scenario, &layout, "chest");
        for (uint32_t cell = 0; cell < layout.cells; cell++)
            quarters[cell % 16 / 8 + cell / 128 * 2] += shows_part(&scenario, &layout, cell, chest);
        layout_free(&layout);
    }
    for (size_t quarter = 0; quarter < COUNT_OF(quarters); quarter++)
        ck_assert(quarters[quarter] * 100 >= total * 20 && quarters[quarter] * 100 <= total * 30);
    for (size_t number = 3; number <= 5; number++)
        ck_assert_uint_ge(numbers[number], 45);
    scenario_free(&scenario);
}
END_TEST

static const char *const FEW_LAYOUTS[] = {"two-chests", "four-trees",   "meets",
                                          "join",       "lock-and-key", "near",
                                          "mirror",     "half-turn",    "border-sides"};

START_TEST(each_layout_comes_up)
{
    struct scenario scenario;
    struct arena arena = {0};
    scenario_from_source(&scenario,
                         arena_format(&arena, "tests/data/small/%s.ini", FEW_LAYOUTS[_i]));
    const uint64_t layouts = brute_count(&scenario);
    uint64_t seen[100];
    size_t count = 0;
    ck_assert_uint_le(layouts, COUNT_OF(seen));
    for (uint64_t seed = 1; count < layouts && seed <= 60 * layouts; seed++) {
        struct layout layout = sample(&scenario, seed);
        const uint64_t hash = layout_hash(&layout);
        size_t at = 0;
        while (at < count && seen[at] != hash)
            at++;
        if (at == count)
            seen[count++] = hash;
        layout_free(&layout);
    }
    ck_assert_uint_eq(count, layouts);
    arena_free(&arena);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_weight_section_multiplies_the_odds_in_its_region)
{
    struct scenario scenario;
    scenario_from_text(&scenario,
                       _i ? "[map]\nsize=100x100\n" GROUND
                            "[region west]\nx=..49\n[weight]\nof=wall\nin=west\ntimes=3\n"
                          : "[map]\nsize=100x100\nlayers=a b\n[tile floor]\n"
                            "[tile wall]\nlayer=b\n[region west]\nx=..49\n"
                            "[weight]\nof=wall\nin=west\ntimes=3\n[count]\nof=wall\nis=800\n");
    struct layout layout = sample(&scenario, 1);
    const uint32_t wall = part_named(&scenario, "wall"),
                   expected[2][2] = {{595, 205}, {3750, 2500}};
    uint32_t halves[2] = {0};
    for (uint32_t cell = 0; cell < layout.cells; cell++)
        halves[cell % 100 / 50] += shows_part(&scenario, &layout, cell, wall);
    for (size_t half = 0; half < COUNT_OF(halves); half++)
        ck_assert_int_lt(abs((int)halves[half] - (int)expected[_i][half]), _i ? 120 : 45);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

static const char *const IN_THE_EAST[] = {"mask=east.png\n", "in=east\n[region east]\nx=32..\n"};

START_TEST(a_weight_for_part_of_the_map_steers_a_sample)
{
    struct pixel pixels[] = {{0, 0, 0, 255}, {255, 255, 255, 255}};
    const char *folder = temporary_folder();
    struct scenario scenario;
    write_test_png(folder, "east.png", (struct image){.width = 2, .height = 1, .pixels = pixels});
    const char *rules =
        test_text("[map]\nsize=64x32\n[tile grass]\nglyph=.\n[tile pond]\nglyph=o\n"
                  "[weight]\nof=pond\ntimes=0.02\n%s[sample]\nsize=3\nrotate=yes\nshape=\n"
                  " |.........|\n |.........|\n |..ooo....|\n |..ooo....|\n |.........|\n"
                  " |.........|\n",
                  IN_THE_EAST[_i]);
    scenario_from_file(&scenario, write_test_file(folder, "a.ini", rules), NULL);
    const uint32_t pond = part_named(&scenario, "pond");
    uint32_t halves[2] = {0};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct layout layout = sample(&scenario, seed);
        for (uint32_t cell = 0; cell < layout.cells; cell++)
            halves[cell % 64 / 32] += shows_part(&scenario, &layout, cell, pond);
        layout_free(&layout);
    }
    ck_assert_uint_lt(halves[1], halves[0] / 2);
    scenario_free(&scenario);
}
END_TEST

/* The number of connected patches of cells that show a tile, or with `others`, do not. */
static uint32_t patches(const struct scenario *scenario, const struct layout *layout,
                        const char *name, bool others)
{
    const uint32_t part = part_named(scenario, name);
    struct arena arena = {0};
    uint32_t *stack = ARENA_NEW(&arena, uint32_t, 4 * layout->cells + 1), count = 0;
    bool *seen = ARENA_NEW(&arena, bool, layout->cells);
    ck_assert(stack && seen);
    for (uint32_t start = 0; start < layout->cells; start++) {
        count += !seen[start] && shows_part(scenario, layout, start, part) != others;
        stack[0] = start;
        for (size_t top = 1; top > 0;) {
            const uint32_t cell = stack[--top];
            if (cell == NO_CELL || seen[cell] || shows_part(scenario, layout, cell, part) == others)
                continue;
            seen[cell] = true;
            for (enum side side = NORTH; side < SIDES; side++)
                stack[top++] = map_neighbour(&scenario->map, cell, side);
        }
    }
    arena_free(&arena);
    return count;
}

static const char *const NOISY_GRIDS[] = {"size=48x48\ngrid=hex",
                                          "size=48x48\ngrid=hex-flat\nwrap=both", "size=14x14x12"};

/* Without noise, half of the neighbours would differ. */
START_TEST(noise_gives_patches_that_run_every_way_on_each_grid)
{
    struct scenario scenario;
    scenario_from_text(&scenario,
                       test_text("[map]\n%s\n" GROUND "[weight]\nof=wall\ntimes=20\nnoise=6\n"
                                 "[count]\nof=wall\nis=45%%..55%%\n",
                                 NOISY_GRIDS[_i]));
    struct layout layout = sample(&scenario, 1);
    EACH_SIDE (side, &scenario.map) {
        uint32_t differing = 0;
        for (uint32_t cell = 0; cell < layout.cells; cell++) {
            const uint32_t next = map_neighbour(&scenario.map, cell, side);
            differing += next != NO_CELL && layout.faces[next] != layout.faces[cell];
        }
        ck_assert_uint_gt(100UL * differing, 5UL * layout.cells);
        ck_assert_uint_lt(100UL * differing, 22UL * layout.cells);
    }
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(most_islands_have_few_land_masses_and_forests)
{
    struct scenario scenario;
    scenario_from_source(&scenario, "rules/island.ini");
    uint32_t few_masses = 0, few_forests = 0;
    for (uint64_t seed = 1; seed <= 15; seed++) {
        struct layout layout = sample(&scenario, seed);
        few_masses += patches(&scenario, &layout, "sea", true) <= 6;
        few_forests += patches(&scenario, &layout, "woods", false) <= 15;
        ck_assert_uint_gt(cells_showing(&scenario, &layout, "woods"), 200);
        layout_free(&layout);
    }
    ck_assert_uint_ge(few_masses, 8);
    ck_assert_uint_ge(few_forests, 8);
    scenario_free(&scenario);
}
END_TEST

#define NOISY_SEA "[map]\nsize=64x48\n[weight]\nof=sea\ntimes=30\nnoise=16\n"
#define BEACH NOISY_SEA "[tile sea]\n[tile sand]\nweight=0.2\n[tile grass]\n"
#define COAST                                                                                      \
    NOISY_SEA                                                                                      \
    "[tile sea]\ncorners=w\n[tile grass]\ncorners=g\n"                                             \
    "[tile coast]\ncorners=w w g g\nrotate=yes\n[tile cape]\ncorners=w w w g\nrotate=yes\n"        \
    "[tile bay]\ncorners=g g g w\nrotate=yes\n"
#define HUTS "[tile hut]\ncorners=g\n[count]\nof=hut\nis=10\n"

static const struct {
    const char *plain, *with_rules;
} SEAS[] = {{BEACH, BEACH "[spacing]\nof=sea\nto=grass\nat-least=4\n"},
            {BEACH, BEACH "[forbid]\nlegend=s = sea\n g = grass\nshape=|sg|\nrotate=yes\n"},
            {COAST, COAST HUTS},
            {COAST,
             COAST "[tile hut]\nedges=g g way g\n[tile porch]\nedges=way g g g\nweight=0.01\n"
                   "[tile square]\nedges=way\nweight=0.01\n[count]\nof=hut\nis=10\n"},
            {COAST, COAST HUTS "[near]\nof=hut\nto=coast\nwithin=2\n"}};

START_TEST(rules_leave_the_sea_where_noise_has_put_it)
{
    struct scenario plain, with_rules;
    scenario_from_text(&plain, SEAS[_i].plain);
    scenario_from_text(&with_rules, SEAS[_i].with_rules);
    const uint32_t sea = part_named(&plain, "sea");
    uint32_t changed = 0;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        struct layout before = sample(&plain, seed), after = sample(&with_rules, seed);
        for (uint32_t cell = 0; cell < before.cells; cell++)
            changed += shows_part(&plain, &before, cell, sea) !=
                       shows_part(&with_rules, &after, cell, sea);
        layout_free(&before);
        layout_free(&after);
    }
    ck_assert_uint_le(changed, 40); /* each hut in the sea would take nine cells */
    scenario_free(&plain);
    scenario_free(&with_rules);
}
END_TEST

START_TEST(corridors_take_under_a_fifth_of_the_rock)
{
    struct scenario scenario;
    scenario_from_source(&scenario, "rules/dungeon.ini");
    for (uint64_t seed = 1; seed <= 30; seed++) {
        struct layout layout = sample(&scenario, seed);
        const uint64_t halls = cells_showing(&scenario, &layout, "straight") +
                               cells_showing(&scenario, &layout, "bend") +
                               cells_showing(&scenario, &layout, "fork");
        ck_assert_uint_lt(5 * halls, halls + cells_showing(&scenario, &layout, "rock"));
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_higher_layer_holds_only_what_a_rule_calls_for)
{
    struct scenario scenario;
    scenario_from_text(&scenario, "[map]\nsize=20x20\nlayers=a b\n" GROUND
                                  "[tile lamp]\nlayer=b\n[tile bed]\nlayer=b\n[tile rug]\nlayer=b\n"
                                  "[count]\nof=bed\nis=12..\n[near]\nof=bed\nto=lamp\nwithin=3\n"
                                  "[spacing]\nof=lamp\nat-least=4\n");
    const uint32_t lamp = part_named(&scenario, "lamp");
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct layout layout = sample(&scenario, seed);
        ck_assert_uint_eq(cells_showing(&scenario, &layout, "bed"), 12);
        ck_assert_uint_eq(cells_showing(&scenario, &layout, "rug"), 0);
        for (uint32_t cell = 0; cell < layout.cells; cell++) {
            const uint32_t face = layout_layer(&layout, 1)[cell];
            if (!shows_part(&scenario, &layout, cell, lamp))
                continue;
            layout_layer(&layout, 1)[cell] = BLANK;
            ck_assert_int_eq(verify_layout(&scenario, &layout, NULL), OUTCOME_NONE);
            layout_layer(&layout, 1)[cell] = face;
        }
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_share_is_spread_evenly_whatever_the_weights)
{
    struct scenario scenario;
    scenario_from_text(
        &scenario,
        "[map]\nsize=96x96\n[tile floor]\nweight=50\n[tile wall]\n[count]\nof=wall\nis=40%\n");
    struct layout layout = sample(&scenario, 1);
    const uint32_t wall = part_named(&scenario, "wall");
    uint32_t bands[6] = {0};
    for (uint32_t cell = 0; cell < layout.cells; cell++)
        bands[cell / (96 * 16)] += shows_part(&scenario, &layout, cell, wall);
    for (size_t band = 0; band < COUNT_OF(bands); band++)
        ck_assert_int_lt(abs((int)bands[band] - 614), 80);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

/* Tells of the areas of one name, in the layouts of some seeds. */
struct area_tally {
    uint32_t cells, box_cells, smallest, largest;
    uint32_t specks; /* cells of the lowest layer that have no neighbour like them */
};

static uint32_t count_specks(const struct map *map, const struct layout *layout)
{
    uint32_t specks = 0;
    for (uint32_t cell = 0; cell < layout->cells; cell++) {
        bool is_alone = true;
        for (enum side side = NORTH; side < SIDES; side++) {
            const uint32_t next = map_neighbour(map, cell, side);
            is_alone &= next == NO_CELL || layout->faces[next] != layout->faces[cell];
        }
        specks += is_alone;
    }
    return specks;
}

static struct area_tally tally_areas(const char *path, const char *name, uint64_t seeds)
{
    struct scenario scenario;
    struct area_tally tally = {.smallest = UINT32_MAX};
    const struct area_class *class = NULL;
    scenario_from_source(&scenario, path);
    EACH_CONSTRAINT (each, &scenario)
        if (each->primitive == GRAPH_AREAS && strcmp(each->areas.of->name, name) == 0)
            class = each->areas.of;
    ck_assert_ptr_nonnull(class);
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        struct layout layout = sample(&scenario, seed);
        struct arena arena = {0};
        struct budget work = budget_new(NULL, NO_NODE_LIMIT);
        const struct survey survey = {&scenario, &layout, &arena, &work};
        struct area_labels labels;
        ck_assert(label_areas(&survey, class, &labels));
        const struct area_measures *areas = measure_areas(&survey, class, &labels, 1);
        for (uint32_t i = 0; i < labels.count; i++) {
            tally.cells += areas[i].cells;
            tally.box_cells += (uint32_t)(areas[i].box.width * areas[i].box.height);
            tally.smallest = MIN(tally.smallest, areas[i].cells);
            tally.largest = MAX(tally.largest, areas[i].cells);
        }
        tally.specks += count_specks(&scenario.map, &layout);
        arena_free(&arena);
        layout_free(&layout);
    }
    scenario_free(&scenario);
    return tally;
}

START_TEST(rooms_vary_in_size)
{
    const struct area_tally rooms = tally_areas("tests/data/genres/crypt.ini", "room", 3);
    ck_assert_uint_ge(rooms.largest, 3UL * rooms.smallest);
}
END_TEST

START_TEST(each_terrain_of_a_map_without_ground_comes_in_compact_areas)
{
    const struct area_tally provinces =
        tally_areas("tests/data/levels/provinces.ini", (const char *[]){"r", "b", "g", "y"}[_i], 3);
    ck_assert_uint_ge(provinces.cells * 100 / provinces.box_cells, 60);
}
END_TEST

START_TEST(noise_leaves_few_specks_round_painted_lakes)
{
    ck_assert_uint_le(tally_areas("tests/data/levels/lakes-in-noise.ini", "lake", 4).specks, 12);
}
END_TEST

START_TEST(a_second_attempt_heeds_the_weights_if_the_ground_held)
{
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario,
                       "[map]\nsize=20x20\n" GROUND "[tile snow]\n[count]\nof=snow\nis=10%..20%\n");
    for (uint64_t seed = 1; seed <= 4; seed++) {
        ck_assert(
            try_to_sample(&scenario, (struct sampling){seed, 1, .ground_held = true}, &layout));
        ck_assert_uint_ge(cells_showing(&scenario, &layout, "floor"), 120);
        ck_assert_uint_ge(cells_showing(&scenario, &layout, "wall"), 120);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, noise_gives_patches_that_run_every_way_on_each_grid, 0,
                        COUNT_OF(NOISY_GRIDS));
    tcase_add_loop_test(tests, counted_things_come_in_each_number_and_each_quarter, 0,
                        COUNT_OF(FAVOUR_NO_PLACE));
    tcase_add_loop_test(tests, each_layout_comes_up, 0, COUNT_OF(FEW_LAYOUTS));
    tcase_add_loop_test(tests, a_weight_section_multiplies_the_odds_in_its_region, 0, 2);
    tcase_add_loop_test(tests, a_weight_for_part_of_the_map_steers_a_sample, 0,
                        COUNT_OF(IN_THE_EAST));
    tcase_add_test(tests, most_islands_have_few_land_masses_and_forests);
    tcase_add_loop_test(tests, rules_leave_the_sea_where_noise_has_put_it, 0, COUNT_OF(SEAS));
    tcase_add_test(tests, corridors_take_under_a_fifth_of_the_rock);
    tcase_add_test(tests, a_higher_layer_holds_only_what_a_rule_calls_for);
    tcase_add_test(tests, rooms_vary_in_size);
    tcase_add_test(tests, a_second_attempt_heeds_the_weights_if_the_ground_held);
    tcase_add_loop_test(tests, each_terrain_of_a_map_without_ground_comes_in_compact_areas, 0, 4);
    tcase_add_test(tests, noise_leaves_few_specks_round_painted_lakes);
    tcase_add_test(tests, a_share_is_spread_evenly_whatever_the_weights);
}
