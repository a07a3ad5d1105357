/* Fixes that change the map itself. */
#include <stdlib.h>

#include "decide/fix/knob.h"
#include "decide/fix/tuning.h"

struct change change_of_size(struct fixer *fixer, int32_t width, int32_t height)
{
    const struct map *map = &fixer->scenario->map;
    struct map resized = *map;
    resized.width = width;
    resized.height = height * map_depth(map);
    resized.storey_height = map_is_3d(map) && height > 0 ? height : 0;
    const struct map_text size = map_size_text(&resized);
    return (struct change){
        fixer_format(fixer, "map.size=%s", size.text),
        fixer_format(fixer, "at %s in place of %s", size.text, map_size_text(map).text), RESIZES};
}

static enum verdict offer_if_it_works(struct fixer *fixer, struct rule_changes others,
                                      struct change change, const char *proof)
{
    const struct rule_changes changes = changes_with(fixer, others, change);
    const enum verdict verdict = try_changes(fixer, changes);
    if (verdict == WORKS)
        make_offer(fixer, changes, proof);
    return verdict;
}

/* Larger before smaller. False if the search for a size should go on. */
static bool offer_near_size(struct fixer *fixer)
{
    const struct map *map = &fixer->scenario->map;
    uint32_t doubts = 0;
    for (int32_t apart = 1; apart <= NEAR_SIZES; apart++) {
        const char *proof = doubts ? NULL : "No nearer size has a layout.";
        for (int32_t turn = 0; turn < 4 * apart; turn++) {
            const int32_t along = turn % (2 * apart), sign = turn < 2 * apart ? 1 : -1;
            const int32_t width = map->width + sign * (apart - along),
                          height = map_rows(map) + sign * (apart - abs(apart - along));
            const enum verdict verdict =
                offer_if_it_works(fixer, NO_CHANGES, change_of_size(fixer, width, height), proof);
            doubts += verdict == UNKNOWN;
            if (verdict == WORKS || doubts == MOST_MAP_DOUBTS)
                return true;
        }
    }
    return false;
}

static void offer_size(struct fixer *fixer)
{
    if (offer_near_size(fixer))
        return;
    const struct knobs knobs = knobs_of_size(fixer);
    turn_knobs(fixer, knobs, NO_CHANGES, 1);
    if (has_one_that_works(knobs))
        make_offer(fixer, changes_with(fixer, NO_CHANGES, knob_change(fixer, knobs.at)), NULL);
}

static bool offer_setting(struct fixer *fixer, const char *setting, const char *text)
{
    return offer_if_it_works(fixer, NO_CHANGES, (struct change){setting, text, RESHAPES}, NULL) ==
           WORKS;
}

/* The rows side by side, as a setting has them. */
static const char *outline_but(struct fixer *fixer, uint32_t filled)
{
    const struct map *map = &fixer->scenario->map;
    char *text = ARENA_NEW(&fixer->arena, char, (size_t)(map->width + 3) * (size_t)map_rows(map));
    char *next = text;
    for (uint32_t cell = 0; text && cell < map_cells(map); cell++) {
        if (map_x(map, cell) == 0)
            *next++ = '|';
        *next++ = map_is_hole(map, cell) && cell != filled ? ' ' : '.';
        if (map_x(map, cell) == map->width - 1) {
            *next++ = '|';
            *next++ = cell + 1 < map_cells(map) ? ' ' : '\0';
        }
    }
    return fixer_format(fixer, "map.outline=%s", text ? text : "");
}

static void offer_fewer_holes(struct fixer *fixer)
{
    const struct map *map = &fixer->scenario->map;
    const size_t words = bitset_words(map_cells(map));
    const struct change no_regions = {"map.holes=", NULL, RESHAPES};
    const struct rule_changes cleared = {&no_regions, 1};
    const size_t holes = bitset_count(map->holes, words);
    enum verdict verdict = FAILS;
    for (uint32_t cell = bitset_next(map->holes, words, 0);
         !map_is_3d(map) && holes > 1 && holes <= MOST_HOLES_TRIED &&
         map_cells(map) <= LARGEST_OUTLINE && cell != BITSET_END &&
         (verdict == FAILS || verdict == REFUSED);
         cell = bitset_next(map->holes, words, cell + 1)) {
        const char *text =
            fixer_format(fixer, "without the hole at %d,%d", map_x(map, cell), map_y(map, cell));
        verdict = offer_if_it_works(
            fixer, cleared, (struct change){outline_but(fixer, cell), text, RESHAPES}, NULL);
    }
    if (verdict == WORKS ||
        offer_setting(fixer, no_regions.setting, "without the regions that are holes"))
        return;
    struct change whole = change_of_size(fixer, map->width, map_rows(map));
    whole.text = "without holes";
    whole.remedy = RESHAPES;
    offer_if_it_works(fixer,
                      changes_with(fixer, cleared, (struct change){"map.outline=", NULL, RESHAPES}),
                      whole, NULL);
}

static bool has_border(const struct scenario *scenario)
{
    EACH_SIDE (side, &scenario->map)
        for (uint32_t face = 1; face < scenario->face_count; face++)
            if (map_has_border(&scenario->map, side) && scenario->faces[face].layer == 0 &&
                scenario->faces[face].inner[side] == BLANK &&
                !face_fits_border(scenario, face, side))
                return true;
    return false;
}

void offer_reshapings(struct fixer *fixer)
{
    const struct map *map = &fixer->scenario->map;
    const bool wraps_less = map->wrap_x && map->wrap_y &&
                            (offer_setting(fixer, "map.wrap=x", "that wraps only left and right") ||
                             offer_setting(fixer, "map.wrap=y", "that wraps only up and down"));
    if ((map->wrap_x || map->wrap_y) && !wraps_less)
        offer_setting(fixer, "map.wrap=none", "that does not wrap");
    if (map->holes)
        offer_fewer_holes(fixer);
    if (map->symmetry)
        offer_setting(fixer, "map.symmetry=none", "without the symmetry");
    offer_size(fixer);
    if (fixer->offers.count == 0 && has_border(fixer->scenario))
        offer_setting(fixer, "map.border=*", "with any edge at the border");
}
