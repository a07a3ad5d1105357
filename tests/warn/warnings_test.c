/* The warnings of `inlay check`. */
#include <string.h>

#include "support/brute.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "warn/warn.h"

static const char *warnings_of(const struct scenario *scenario)
{
    struct messages messages = {0};
    ck_assert(warn_of_flaws(scenario, &messages));
    ck_assert_uint_eq(messages.errors, 0);
    return take_messages(&messages);
}

#define TERRAINS "[tile sea]\ncorners = w\n[tile land]\ncorners = g\n"
#define CAPE "[tile cape]\ncorners = g w w w\nrotate = yes\n"
#define COAST "[tile coast]\ncorners = g g w w\nrotate = yes\n"
#define BAY "[tile bay]\ncorners = g g g w\n"
#define JOIN(a, b)                                                                                 \
    "[tile " a b "1]\ncorners = " a " " b " " b " " b "\nrotate = yes\n"                           \
    "[tile " a b "2]\ncorners = " a " " a " " b " " b "\nrotate = yes\n"                           \
    "[tile " a b "3]\ncorners = " a " " a " " a " " b "\nrotate = yes\n"
#define BEACH TERRAINS "[tile sand]\ncorners = s\n" JOIN("w", "s") JOIN("s", "g")
#define HALLS "[tile hall]\nedges = hall rock hall rock\nrotate = yes\n"
#define ROCK "[tile rock]\nedges = rock\n"
#define QUEST "[quest q]\nfrom = hall\nto = hall\nthrough = hall\n"

/* Each follows the size of a 4x4 map, and has a warning that starts so. */
static const char *const flaws[][2] = {
    {"grid = hex\n[tile a]\nedges = g\n[tile b]\nedges = g g g rok g g",
     "6: nothing meets the south-west edge 'rok' of 'b'"},
    {"grid = hex\n[tile a]\n[piece b]\nshape = |*****|",
     "5: piece 'b' can never be placed (the map has no room for it)"},
    {"grid = hex-flat\n" TERRAINS "[tile cape]\ncorners = g w w w w w\nrotate = yes",
     "8: a transition between 'w' and 'g' is missing: no tile has the corners g g w w w w"},
    {"[tile a]\nedges = rock\n[tile b]\nedges = rock rok rock rock",
     "5: nothing meets the east edge 'rok' of 'b'"},
    {"border = rock\n[tile a]\nedges = rock\n[tile b]\nedges = rock x/y rock x/y",
     "6: tile 'b' can never be placed (nothing that can be placed meets its east edge 'x/y')"},
    {"wrap = both\n[tile a]\n[edge x]\nmeets = y\n[edge y]\nmeets = x\n[edge z]\nmeets =\n"
     "[tile b]\nedges = * x * *\n[tile c]\nedges = * z * y",
     "11: tile 'b' can never be placed"},
    {"border = rok\n[tile a]\nedges = rock", "3: nothing meets the border 'rok'"},
    {"[tile a]\nedges = hall\n[edge hall]\nmeets = hall hal", "6: no tile has the edge 'hal'"},
    {"[tile a]\n[tile b]\nalone = no", "4: tile 'b' can never be placed (it has 'alone = no'"},
    {"[tile a]\n[piece b]\nshape = |*****|",
     "4: piece 'b' can never be placed (the map has no room"},
    {"holes = r\n[region r]\nx = 1\n[tile a]\n[piece b]\nshape = |***|",
     "7: piece 'b' can never be placed (the map has no room"},
    {"layers = l m\n[tile a]\n[tile b]\nlayer = m\non = c\n[tile c]\nlayer = m",
     "5: tile 'b' can never be placed ('b' must stand on 'c'"},
    {"symmetry = mirror-x\n[tile a]\n[piece b]\nshape = |**| |*|",
     "5: piece 'b' can never be placed: it has no image under the symmetry (give it 'mirror = "
     "yes')"},
    {TERRAINS CAPE COAST, "7: a transition between 'w' and 'g' is missing: no tile has the corners "
                          "g g g w (add one with 'rotate = yes')"},
    {TERRAINS CAPE COAST BAY, "7: a transition between 'w' and 'g' is missing"},
    {TERRAINS, "5: every transition between 'w' and 'g' is missing"},
    {BEACH JOIN("w", "g"), "a tile with all three of 'w', 'g' and 's' is missing, so their borders "
                           "can never meet (add one such as 'corners = w w g s'"},
    {HALLS ROCK "[connect]\nthrough = hall",
     "8: the walks of [connect] cross closed edges: they step "
     "between tiles that only touch with their 'rock' sides (add 'via'"},
    {"border = rock\n" HALLS "[path p]\nfrom = *\nto = *\nthrough = *",
     "7: the walks of [path p] cross"},
    {HALLS ROCK QUEST, "8: the walks of [quest q] cross"},
    {"layers = l m\n[tile a]\n[tile road]\nlayer = m\nedges = r empty r empty\n[connect]\nthrough "
     "= road",
     "touch with their 'empty' sides"},
    {HALLS ROCK "[tile hut]\n[connect]\nthrough = hall\nvia = hall\njoin = hut",
     "the walks of [connect] cannot enter 'hut': none of its edges is in 'via' (give it 'edges'"},
    {HALLS ROCK "[tile hut]\n[path]\nfrom = hall\nto = hut\nthrough = hall\nvia = hall",
     "the walks of [path] cannot enter 'hut'"},
    {"[tile a]\n[region r]\nx = 9..", "4: region 'r' has no cell of this 4x4 map"},
};

START_TEST(each_flaw_of_a_tile_set_gets_a_warning)
{
    struct scenario scenario;
    scenario_from_text(&scenario, test_text("[map]\nsize = 4x4\n%s", flaws[_i][0]));
    assert_has(warnings_of(&scenario), flaws[_i][1]);
    scenario_free(&scenario);
}
END_TEST

static const char *const near_misses[] = {
    BEACH,
    BEACH JOIN("w", "g") "[tile all]\ncorners = s w g s\nrotate = yes",
    TERRAINS CAPE BAY "rotate = yes\n[tile s]\ncorners = g g w w\n[tile e]\ncorners = w g g w\n"
                      "[tile n]\ncorners = g w w g\n[tile top]\nedges = w w/g cliff g/w\n[tile "
                      "foot]\nedges = cliff g g g",
    HALLS ROCK "[connect]\nthrough = hall\nvia = hall",
    HALLS ROCK "[connect]\nthrough = *",
    HALLS ROCK "[move hop]\nshape = |A?B|\n" QUEST "moves = hop",
    HALLS ROCK
    "[tile floor]\nedges = hall\n[tile wall]\nedges = hall rock hall rock\nrotate = yes\n"
    "[connect]\nthrough = hall floor",
    "layers = l m\n" HALLS ROCK
    "[tile key]\nlayer = m\n[connect]\nthrough = hall\nvia = hall\njoin = key",
    HALLS ROCK
    "[tile hut]\n[path]\nfrom = hall\nto = hut\nthrough = hall\nvia = hall\nlength = none",
    HALLS ROCK "[area a]\nof = hall",
};

START_TEST(what_only_looks_like_a_flaw_gets_no_warning)
{
    struct scenario scenario;
    scenario_from_text(&scenario, test_text("[map]\nsize = 4x4\n%s", near_misses[_i]));
    ck_assert_str_eq(warnings_of(&scenario), "");
    scenario_free(&scenario);
}
END_TEST

START_TEST(sensible_tile_sets_get_no_warning)
{
    struct scenario scenario;
    const char *path = small_file(_i).path;
    scenario_from_source(&scenario, path);
    /* These two have edges that only the border can meet. */
    if (strstr(path, "/hex-corners.ini") || strstr(path, "/solid-four-words-flip.ini"))
        ck_assert_ptr_nonnull(strstr(warnings_of(&scenario), "nothing meets"));
    else
        ck_assert_str_eq(warnings_of(&scenario), "");
    scenario_free(&scenario);
}
END_TEST

struct sighting {
    const struct scenario *scenario;
    uint32_t parts; /* a bit for each that some layout has */
};

static bool note_parts(void *data, const struct layout *layout)
{
    struct sighting *sighting = data;
    for (uint32_t place = 0; place < layout->cells * layout->layer_count; place++) {
        const struct face *face = &sighting->scenario->faces[layout->faces[place]];
        sighting->parts |= 1U << face->tile | 1U << face->piece;
    }
    return true;
}

START_TEST(no_layout_has_what_is_said_to_be_never_placed)
{
    char text[RANDOM_SCENARIO_SIZE];
    uint32_t warned = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        struct scenario scenario;
        (seed < 1000 ? random_scenario : random_grid_scenario)(seed, text);
        scenario_from_text(&scenario, text);
        scenario.rule_count = 0;
        const char *warnings = warnings_of(&scenario);
        struct sighting sighting = {.scenario = &scenario};
        if (strstr(warnings, "can never")) {
            brute_visit(&scenario, note_parts, &sighting);
            warned++;
        }
        for (uint32_t part = 1; part < scenario.part_count; part++)
            if (sighting.parts >> part & 1)
                ck_assert_msg(
                    !strstr(warnings, test_text("'%s' can never", scenario.parts[part].name)),
                    "%s%s", warnings, text);
        scenario_free(&scenario);
    }
    ck_assert_uint_gt(warned, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_flaw_of_a_tile_set_gets_a_warning, 0, COUNT_OF(flaws));
    tcase_add_loop_test(tests, what_only_looks_like_a_flaw_gets_no_warning, 0,
                        COUNT_OF(near_misses));
    tcase_add_loop_test(tests, sensible_tile_sets_get_no_warning, 0, SMALL_FILES);
    tcase_add_test(tests, no_layout_has_what_is_said_to_be_never_placed);
}
