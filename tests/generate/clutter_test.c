/* A map holds nothing that no rule asks for: no last resort, no ragged coast and no idle road. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "generate/sampling.h"
#include "support/files.h"
#include "verify/verify.h"

#define SHORES "[include]\nfile=tiles/corner16.ini\n"
#define PLAIN "[map]\nsize=12x8\n[tile floor]\n[tile wall]\n[tile spare]\nweight=0\n"

/* The tile `spare` has weight 0. */
static const struct {
    const char *rules;
    uint32_t needed;
} LAST_RESORTS[] = {
    {SHORES "[map]\nsize=12x8\n[tile spare]\ncorners=water\nweight=0\n"
            "[weight]\nof=water\ntimes=6\nnoise=6\n[count]\nof=water\nis=25%..40%\n",
     0},
    {PLAIN "[count]\nof=wall\nis=..10%\n", 0},
    {PLAIN "[count]\nof=wall\nis=2\nper=row\n", 0},
    {PLAIN "[spacing]\nof=wall\nat-least=3\n", 0},
    {PLAIN "[forbid]\nlegend=w = wall\nshape=|ww|\nrotate=yes\n", 0},
    {PLAIN "[connect]\nthrough=floor spare\n", 0},
    {PLAIN "[near]\nof=floor\nto=wall spare\n", 0},
    {PLAIN "[count]\nof=wall spare\nis=70%..\n", 0},
    {PLAIN "[count]\nof=wall spare\nis=5\n", 0},
    {"[map]\nsize=12x8\nlayers=a b\n[tile floor]\n[tile bed]\nlayer=b\n[tile lamp]\nlayer=b\n"
     "[tile spare]\nlayer=b\nweight=0\n[count]\nof=bed\nis=6\n[near]\nof=bed\nto=lamp spare\n",
     0},
    {PLAIN "[count]\nof=spare\nis=3..\n", 3},
    {PLAIN "[region gate]\nx=0\ny=..1\n[fill]\nin=gate\nwith=spare\n", 2}};

START_TEST(a_tile_of_weight_0_comes_only_where_a_rule_needs_it)
{
    struct scenario scenario;
    scenario_from_text(&scenario, LAST_RESORTS[_i].rules);
    for (uint64_t seed = 1; seed <= 100; seed++) {
        struct layout layout = sample(&scenario, seed);
        const uint32_t spares = cells_showing(&scenario, &layout, "spare");
        ck_assert_msg(spares == LAST_RESORTS[_i].needed, "seed %" PRIu64 " has %" PRIu32, seed,
                      spares);
        layout_free(&layout);
    }
    scenario_free(&scenario);
}
END_TEST

#define LAKES                                                                                      \
    SHORES "[map]\nsize=32x32\n[weight]\nof=water\ntimes=8\nnoise=16\n"                            \
           "[count]\nof=water\nis=30%..40%\n[tile land]\nglyph=a\n"                                \
           "[tile flowers]\nglyph=b\ncorners=land\nweight=0.3\n"

/* Cells that are part land and part water, over twenty seeds. */
static uint32_t length_of_coasts(const char *rules)
{
    struct scenario scenario;
    uint32_t length = 0;
    scenario_from_text(&scenario, rules);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct layout layout = sample(&scenario, seed);
        length += layout.cells - cells_showing(&scenario, &layout, "water") -
                  cells_showing(&scenario, &layout, "land") -
                  cells_showing(&scenario, &layout, "flowers");
        layout_free(&layout);
    }
    scenario_free(&scenario);
    return length;
}

/* Pins the top row, the left column or both, by the bits of `sides`. */
static const char *lakes_with_seam(const char *seam, int sides)
{
    const char *shape = test_text("  |%.*s|\n", sides & 1 ? 32 : 1, seam);
    for (int y = 1; (sides & 2) && y < 32; y++)
        shape = test_text("%s  |%c|\n", shape, seam[y]);
    return test_text("%s[sketch]\nshape=\n%s", LAKES, shape);
}

START_TEST(pinned_variants_with_the_same_corners_do_not_comb_coasts)
{
    const uint32_t even = length_of_coasts(lakes_with_seam("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", _i));
    const uint32_t mixed =
        length_of_coasts(lakes_with_seam("aaaabbbbaababbabaaaaaaaababaabba", _i));
    ck_assert_uint_le(mixed, even + even / 10);
    ck_assert_uint_le(mixed, length_of_coasts(LAKES) * 5 / 4);
}
END_TEST

/* Roads */

struct roads {
    const struct scenario *scenario;
    uint32_t layer, label;
    uint32_t faces[1 << SIDES]; /* the plain road with each set of arms, or NO_ROAD */
};

#define NO_ROAD UINT32_MAX

static uint32_t arms_of(const struct roads *roads, uint32_t face)
{
    uint32_t arms = 0;
    for (enum side side = NORTH; face != BLANK && side < SIDES; side++)
        arms |= (uint32_t)(roads->scenario->faces[face].edges[side] == roads->label) << side;
    return arms;
}

static struct roads find_roads(const struct scenario *scenario)
{
    const struct part *straight = &scenario->parts[part_named(scenario, "straight")];
    const uint32_t first = scenario->orientations[straight->first_orientation].first_face;
    struct roads roads = {scenario, straight->layer, .label = scenario->faces[first].edges[NORTH]};
    const uint32_t town = part_named(scenario, "town");
    for (size_t arms = 1; arms < COUNT_OF(roads.faces); arms++)
        roads.faces[arms] = NO_ROAD;
    for (uint32_t face = 1; face < scenario->face_count; face++)
        if (scenario->faces[face].tile != town && (arms_of(&roads, face) || roads.layer == 0))
            roads.faces[arms_of(&roads, face)] = face;
    return roads;
}

/* Takes an arm off a road, and what cannot end there with it. False if that comes to a town. */
static bool cut_back(const struct roads *roads, uint32_t *grid, uint32_t cell, enum side side)
{
    const struct map *map = &roads->scenario->map;
    while (roads->faces[arms_of(roads, grid[cell])] == grid[cell]) {
        const uint32_t left = arms_of(roads, grid[cell]) & ~(1U << side);
        if (roads->faces[left] != NO_ROAD) {
            grid[cell] = roads->faces[left];
            return true;
        }
        grid[cell] = roads->faces[0];
        cell = map_neighbour(map, cell, (enum side)word_lowest(left));
        side = map->lattice->opposites[word_lowest(left)];
    }
    return false;
}

/* Whether the road between some two cells can be taken away with every rule still kept. */
static bool has_idle_road(const struct roads *roads, const struct layout *layout)
{
    const struct map *map = &roads->scenario->map;
    const uint32_t *drawn = layout_layer(layout, roads->layer);
    struct layout less;
    bool is_idle = false;
    ck_assert(layout_init(&less, roads->scenario));
    uint32_t *grid = layout_layer(&less, roads->layer);
    for (uint32_t cell = 0; cell < layout->cells && !is_idle; cell++)
        for (enum side side = EAST; side <= SOUTH && !is_idle; side++) {
            if (!(arms_of(roads, drawn[cell]) >> side & 1))
                continue;
            memcpy(less.faces, layout->faces, sizeof *less.faces * less.cells * less.layer_count);
            is_idle = cut_back(roads, grid, cell, side) &&
                      cut_back(roads, grid, map_neighbour(map, cell, side),
                               map->lattice->opposites[side]) &&
                      verify_layout(roads->scenario, &less, NULL) == OUTCOME_FOUND;
        }
    layout_free(&less);
    return is_idle;
}

#define ROADS                                                                                      \
    "layers=ground built\n[tile grass]\nglyph=.\n"                                                 \
    "[tile straight]\nglyph=│ ─\nlayer=built\ntags=road\nedges=road empty road empty\n"        \
    "rotate=yes\nweight=4\n"                                                                       \
    "[tile bend]\nglyph=└ ┌ ┐ ┘\nlayer=built\ntags=road\nedges=road road empty empty\n"    \
    "rotate=yes\n"                                                                                 \
    "[tile fork]\nglyph=├ ┬ ┤ ┴\nlayer=built\ntags=road\nedges=road road road empty\n"     \
    "rotate=yes\n"                                                                                 \
    "[tile town]\nglyph=T\nlayer=built\ntags=road\nedges=empty empty road empty\n"                 \
    "[connect]\nthrough=road\nvia=road\n"
#define TOWNS "[map]\nsize=40x24\n" ROADS
#define HOUSES                                                                                     \
    "[count]\nof=town\nis=3\n[spacing]\nof=town\nat-least=12\n"                                    \
    "[tile house]\nlayer=built\nedges=empty\n[count]\nof=house\nis=10\n"                           \
    "[near]\nof=house\nto=road\n[near]\nof=house\nto=town\nwithin=5\n"
#define DEAD_ENDS                                                                                  \
    "[tile end]\nglyph=╵ ╶ ╷ ╴\nlayer=built\ntags=road\n"                                  \
    "edges=road empty empty empty\nrotate=yes\n"

static const char *const NETWORKS[] = {TOWNS HOUSES, TOWNS HOUSES DEAD_ENDS,
                                       TOWNS "[count]\nof=town\nis=8\n",
                                       TOWNS DEAD_ENDS "[count]\nof=town\nis=8\n"};

START_TEST(no_spur_or_loop_can_be_taken_away)
{
    struct scenario scenario;
    uint32_t cluttered = 0;
    scenario_from_text(&scenario, NETWORKS[_i]);
    const struct roads roads = find_roads(&scenario);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct layout layout = sample(&scenario, seed);
        cluttered += has_idle_road(&roads, &layout);
        layout_free(&layout);
    }
    ck_assert_uint_le(cluttered, 1);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_spur_or_loop_that_is_drawn_by_hand_is_seen_to_be_idle)
{
    static const char *const drawn[] = {"....|....|....|T  T|└──┘", "....|....|....|T  T|└┬─┘| ╵",
                                        "....|....|....|T  T|└┬┬┘| └┘"};
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario, "[map]\nsize=4x3\n" ROADS DEAD_ENDS);
    const struct roads roads = find_roads(&scenario);
    layout_from_text(&layout, &scenario, drawn[_i]);
    assert_layout_holds(&scenario, &layout);
    ck_assert(has_idle_road(&roads, &layout) == (_i > 0));
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_tile_of_weight_0_comes_only_where_a_rule_needs_it, 0,
                        COUNT_OF(LAST_RESORTS));
    tcase_add_loop_test(tests, pinned_variants_with_the_same_corners_do_not_comb_coasts, 1, 4);
    tcase_add_loop_test(tests, no_spur_or_loop_can_be_taken_away, 0, COUNT_OF(NETWORKS));
    tcase_add_loop_test(tests, a_spur_or_loop_that_is_drawn_by_hand_is_seen_to_be_idle, 0, 3);
}
