/* With the same seed, a small edit of the rules moves little. */
#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "generate/sampling.h"
#include "io/text.h"
#include "support/files.h"

static bool share_layers(const struct layout *a, const struct layout *b, uint32_t layers)
{
    return memcmp(a->faces, b->faces, sizeof *a->faces * a->cells * layers) == 0;
}

#define TWO_TILES "[tile floor]\nglyph=.\n[tile wall]\nglyph=#\n"

static const char *const UNPINNED[] = {
    "[map]\nsize=12x4\n" TWO_TILES "[tile moss]\nglyph=m\n",
    "[map]\nsize=12x8\nwrap=both\nsymmetry=mirror-x\n" TWO_TILES,
    "[map]\nsize=12x8\n" TWO_TILES "[piece table]\nrotate=yes\nshape=|**|\n",
    "[map]\nsize=16x12\n[include]\nfile=tiles/corner16.ini\n",
    "[include]\nfile=corner16.ini\n",
    "[include]\nfile=edge16.ini\n",
    "[map]\nsize=16x12\n" TWO_TILES "[connect]\nthrough=floor\n",
    "[map]\nsize=16x12\nlayers=a b\n" TWO_TILES "[tile chest]\nlayer=b\non=floor\n"
    "[count]\nof=chest\nis=3..5\n[spacing]\nof=chest\nat-least=4\n"};

START_TEST(pinning_a_cell_to_the_tile_that_it_had_gives_the_same_map)
{
    struct scenario unpinned, pinned;
    uint32_t same = 0;
    scenario_from_text(&unpinned, UNPINNED[_i]);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct layout before = sample(&unpinned, seed);
        uint32_t cell = (uint32_t)(random_hash(seed, 0) % before.cells);
        while (unpinned.faces[before.faces[cell]].tile == BLANK)
            cell = (cell + 1) % before.cells;
        char glyph[UTF8_MAX_LENGTH + 1] = "";
        utf8_encode(unpinned.faces[before.faces[cell]].glyph, glyph);
        scenario_from_text(&pinned, test_text("%s[sketch]\nat=%d %d\nshape=|%s|\n", UNPINNED[_i],
                                              map_x(&unpinned.map, cell),
                                              map_y(&unpinned.map, cell), glyph));
        struct layout after = sample(&pinned, seed);
        same += share_layers(&before, &after, before.layer_count);
        layout_free(&before);
        layout_free(&after);
        scenario_free(&pinned);
    }
    /* A repair may have passed through the cell on its way to the first map. */
    ck_assert_uint_ge(same, count_constraints(&unpinned) ? 18 : 20);
    scenario_free(&unpinned);
}
END_TEST

enum { EDITS = 2, SEEDS = 20 };

/* Each level has two layers, and each edit is of a rule that speaks only of the upper. */
static const struct {
    const char *path, *edits[EDITS];
} LEVELS[] = {
    {"templates/dungeon.ini", {"count monsters.is=1.2%..1.5%", "spacing safe-start.at-least=9"}},
    {"templates/town.ini", {"count passers-by.is=0.9%..1%", "spacing lamps-apart.at-least=6"}},
    {"templates/overworld.ini", {"count villages.is=0.4%..0.8%", "spacing a-day-apart.at-least=6"}},
    {"rules/dungeon.ini", {"count chests.is=6", "spacing safe-start.at-least=10"}},
    {"rules/town.ini", {"count trees.is=5%..6%", "weight groves.noise=4"}},
    {"rules/island.ini", {"count villages.is=7", "spacing villages-apart.at-least=12"}}};

START_TEST(editing_a_rule_of_a_higher_layer_leaves_the_lower_as_it_was)
{
    struct scenario plain;
    struct layout before[SEEDS];
    scenario_from_source(&plain, LEVELS[_i].path);
    for (uint32_t i = 0; i < SEEDS; i++)
        before[i] = sample(&plain, i + 1);
    for (size_t number = 0; number < EDITS; number++) {
        const char *edit = LEVELS[_i].edits[number];
        struct scenario edited;
        uint32_t kept = 0, unmoved = 0;
        scenario_from_file(&edited, source_path(LEVELS[_i].path), (const char *[]){edit, NULL});
        for (uint32_t i = 0; i < SEEDS; i++) {
            struct layout after = sample(&edited, i + 1);
            kept += share_layers(&before[i], &after, 1);
            unmoved += share_layers(&before[i], &after, after.layer_count);
            layout_free(&after);
        }
        ck_assert_msg(kept >= SEEDS - 1, "%s: %s keeps the ground on %" PRIu32 " seeds of %d",
                      LEVELS[_i].path, edit, kept, SEEDS);
        ck_assert_msg(unmoved < SEEDS, "%s changes nothing", edit);
        scenario_free(&edited);
    }
    for (uint32_t i = 0; i < SEEDS; i++)
        layout_free(&before[i]);
    scenario_free(&plain);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pinning_a_cell_to_the_tile_that_it_had_gives_the_same_map, 0,
                        COUNT_OF(UNPINNED));
    tcase_add_loop_test(tests, editing_a_rule_of_a_higher_layer_leaves_the_lower_as_it_was, 0,
                        COUNT_OF(LEVELS));
}
