/*
 * Tiles come first. The map is then made as large as brute force can bear, going by an estimate of
 * the number of ways to fill one cell, and the rules speak of what is there.
 */
#include "support/random_scenario.h"

#include "scenario/map.h"
#include "support/random_writer.h"

enum { LONGEST_SIDE = 5, MOST_GRIDS = 3000, ONE_WAY = 16 };

/* Returns whether all are the same. */
static bool say_edges(struct writer *w, int layer)
{
    if (!w->has_edges || one_in(w, 5))
        return true;
    const bool as_corners = w->has_corners && layer == 0;
    const int count = one_in(w, 3) ? 1 : on_hexagons(w) || (w->depth && !as_corners) ? 6 : 4;
    say(w, as_corners ? "corners =" : "edges =");
    for (int i = 0; i < count; i++) {
        if (as_corners)
            say(w, " %s", PICK(w, "a", "a", "b"));
        else if (w->depth && i >= UP && one_in(w, 4))
            say(w, " %s", PICK(w, "a/b/b/b", "b/a/b/b", "a/b/a/b"));
        else if (layer > 0)
            say(w, " %s", PICK(w, "empty", "empty", "empty", "a", "a", "*"));
        else
            say(w, " %s",
                count > 1 && (i < UP || !w->depth) && one_in(w, 10)
                    ? PICK(w, "a/b", "b/a")
                    : PICK(w, "a", "a", "a", "b", "b", "*"));
    }
    say(w, "\n");
    return count == 1;
}

/* Writes the keys that tiles and pieces share. */
static struct random_part *start_part(struct writer *w, int layer, bool is_piece)
{
    struct random_part part = {(char)((is_piece ? 'P' : 'c') + w->part_count), layer, is_piece, 0};
    say(w, "[%s %c]\n", is_piece ? "piece" : "tile", part.glyph);
    if (layer > 0) {
        say(w, "layer = l%d\n", layer);
        if (one_in(w, 2))
            say_selector(w, "on");
    }
    const int tag = below(w, 4);
    if (tag < 2) {
        say(w, "tags = tag%d\n", tag);
        w->has_tag[tag] = true;
    }
    MAYBE(w, 4, "weight", "0", "0", "0.25", "5");
    part.is_supple = say_edges(w, layer);
    w->parts[w->part_count] = part;
    return &w->parts[w->part_count++];
}

static void write_tile(struct writer *w, int layer, bool is_first)
{
    struct random_part *tile = start_part(w, layer, false);
    const bool is_even = tile->is_supple, always = one_in(w, 24) && !on_hexagons(w);
    const bool rotate = always || one_in(w, 2), mirror = !always && one_in(w, 3);
    say(w, "glyph = %c", tile->glyph);
    if (always)
        say(w, " %c %c %c", tile->glyph + 10, tile->glyph, tile->glyph + 10);
    say(w, "\nrotate = %s\n", always ? "always" : rotate ? "yes" : "no");
    const bool twice = mirror && is_even && one_in(w, 8);
    say(w, "mirror = %s\n", twice ? "always" : mirror ? "yes" : "no");
    tile->is_supple |= rotate && mirror;
    uint64_t ways =
        (uint64_t)ONE_WAY * (always || (rotate && !is_even) ? 4U + 2 * on_hexagons(w) : 1);
    ways *= twice || (mirror && !is_even) ? 2 : 1;
    if (!is_first && one_in(w, 10))
        say(w, "alone = no\n");
    else
        w->ways[layer] += is_even ? ways : ways / 2;
}

static void write_piece(struct writer *w, int layer)
{
    static const char *const shapes[] = {"oo", "oo",    "oo",  "o|o",  "ooo",    "oo|o",
                                         "o",  "oo|oo", "o o", "o| o", "ooo| o", " oo|oo"};
    const struct random_part *piece = start_part(w, layer, true);
    const bool rotate = !one_in(w, 3), mirror = one_in(w, 3), has_tiles = one_in(w, 2);
    say(w, "glyph = %c\nmirror = %s\n", piece->glyph, mirror ? "yes" : "no");
    say(w, "rotate = %s\nshape =\n  |", rotate ? "yes" : "no");
    int cells = 0;
    for (const char *c = shapes[below(w, COUNT_OF(shapes))]; *c; c++) {
        const struct random_part *tile = any_part(w);
        const bool can_hold =
            !tile->is_piece && tile->layer == layer && (tile->is_supple || !(rotate || mirror));
        cells += *c == 'o';
        if (*c == 'o')
            say(w, "%c", has_tiles && can_hold ? tile->glyph : '*');
        else
            say(w, *c != '|' ? " " : w->depth && one_in(w, 2) ? "| -- |" : "|\n  |");
    }
    say(w, "|\n");
    w->ways[layer] += (uint64_t)(ONE_WAY * (rotate ? 3 : 1) * (mirror && cells > 1 ? 3 : 2) /
                                 MAX(2 * cells * cells, 2));
}

static void write_parts(struct writer *w)
{
    w->has_edges = one_in(w, 2);
    w->has_corners = w->has_edges && one_in(w, 4);
    w->layers = one_in(w, 3) ? 2 + one_in(w, 6) : 1;
    for (int layer = 0; layer < w->layers; layer++) {
        const int pieces = one_in(w, 2) ? 1 + (layer == 0 && one_in(w, 4)) : 0;
        int tiles = layer == 0 ? 2 + one_in(w, 4) : 1;
        tiles -= layer == 0 && w->layers > 1 && one_in(w, 2);
        tiles -= pieces > 0 && one_in(w, 2);
        w->ways[layer] = layer > 0 ? ONE_WAY : 0;
        for (int i = 0; i < tiles; i++)
            write_tile(w, layer, i == 0);
        for (int i = 0; i < pieces; i++)
            write_piece(w, layer);
    }
    for (const char *label = "ab"; *label; label++) {
        say(w, "[edge %c]\n", *label);
        if (w->has_edges)
            MAYBE(w, 7, "meets", "a", "b", "a b", "b empty", "a *", "a b/a");
    }
}

static bool is_bearable(const struct writer *w)
{
    const int cells = w->symmetry ? (w->width * w->height * MAX(w->depth, 1) *
                                         (w->symmetry > SYMMETRY_ROTATE_180 ? 2 : 3) +
                                     3) /
                                        4
                                  : w->width * w->height * MAX(w->depth, 1);
    /* With six sides, the estimate is far too low for pieces. */
    const uint64_t most = (uint64_t)MOST_GRIDS * ONE_WAY / (on_squares(w) ? 1 : 10);
    uint64_t grids = ONE_WAY;
    for (int cell = 0; cell < cells; cell++)
        for (int layer = 0; layer < w->layers && grids <= most; layer++)
            grids = grids * MAX(w->ways[layer], ONE_WAY * 3 / 2) / ONE_WAY;
    return grids <= most || w->width * w->height == 1;
}

static void write_outline(struct writer *w)
{
    const int x = below(w, w->width), y = below(w, w->height);
    const struct map map = {
        .width = w->width, .height = w->height, .symmetry = (enum symmetry)w->symmetry};
    uint32_t orbit[MAX_ORBIT];
    for (uint32_t i = map_orbit(&map, (uint32_t)(y * w->width + x), orbit); i-- > 0;)
        w->holes[map_y(&map, orbit[i])][map_x(&map, orbit[i])] = true;
    say(w, "outline =\n");
    for (int row = 0; row < w->height; row++) {
        say(w, "  |");
        for (int column = 0; column < w->width; column++)
            say(w, w->holes[row][column] ? " " : "x");
        say(w, "|\n");
    }
}

static void write_map(struct writer *w)
{
    static const char *const symmetries[] = {"none",       "mirror-x",  "mirror-y",
                                             "rotate-180", "mirror-xy", "rotate-90"};
    w->symmetry = !on_hexagons(w) && one_in(w, 3) ? 1 + below(w, 5) : 0;
    const int longest = w->is_large ? LONGEST_LARGE_SIDE : LONGEST_SIDE;
    w->width = one_in(w, 14) ? 1 : 3 + below(w, longest - 2);
    w->height = one_in(w, 14) ? 1 : 3 + below(w, longest - 2);
    while (!w->is_large && !is_bearable(w)) {
        const bool narrower = w->width == w->height ? one_in(w, 2) : w->width > w->height;
        --*(narrower ? &w->width : &w->height);
    }
    if (w->symmetry == SYMMETRY_ROTATE_90)
        w->width = w->height = MIN(w->width, w->height);
    say(w, "[map]\nsize = %dx%d", w->width, w->height);
    if (w->depth)
        say(w, "x%d", w->depth);
    say(w, "\nsymmetry = %s\n", symmetries[w->symmetry]);
    if (on_hexagons(w))
        say(w, "grid = %s\nstagger = %s\n", GRID_NAMES[w->grid], PICK(w, "odd", "even"));
    say(w, "layers = %.*s\n", 3 * w->layers - 1, "l0 l1 l2");
    w->wraps = one_in(w, 3);
    if (w->wraps && on_hexagons(w) && (w->grid == GRID_HEX ? w->height : w->width) % 2)
        say(w, "wrap = %s\n", w->grid == GRID_HEX ? "x" : "y");
    else if (w->wraps)
        say(w, "wrap = %s\n",
            w->symmetry == SYMMETRY_ROTATE_90 ? "both" : PICK(w, "x", "y", "both"));
    if (w->has_edges && !on_squares(w))
        MAYBE(w, 4, "border", "a", "b", "a * b * * *", "* * * * * a");
    else if (w->has_edges)
        MAYBE(w, 4, "border", "a", "a", "b", "a * b *", "* a * a");
    if (!w->depth && w->width * w->height > (w->symmetry > SYMMETRY_ROTATE_180 ? MAX_ORBIT : 2) &&
        one_in(w, 5))
        write_outline(w);
    say(w, "[region r]\nx = %s\n", PICK(w, "0", "..1", "1..", "-1", "..50%", "40%.."));
    MAYBE(w, 3, "y", "0", "1..", "..-2");
    if (w->depth)
        MAYBE(w, 2, "z", "0", "1..");
    say(w, "[region s]\nshape =\n  |x x|\n  | x|\n");
    MAYBE(w, 2, "at", "1 0", "0 1", "-2 -2");
}

static void write_scenario(uint64_t seed, bool is_large, bool is_off_squares,
                           char text[RANDOM_SCENARIO_SIZE])
{
    struct writer w = {.random = random_stream(seed, 0, 0), .is_large = is_large};
    w.text = text;
    if (is_off_squares && one_in(&w, 2))
        w.depth = 2 + one_in(&w, 4);
    else if (is_off_squares)
        w.grid = one_in(&w, 2) ? GRID_HEX : GRID_HEX_FLAT;
    write_parts(&w);
    write_map(&w);
    const bool is_level = random_hash(seed, 0) % 3 == 0;
    for (int left = is_level         ? below(&w, 2)
                    : one_in(&w, 12) ? 0
                                     : 1 + below(&w, 3);
         left > 0; left--)
        write_rule(&w);
    if (is_level)
        write_level_rules(&w);
    if (one_in(&w, 8)) {
        say(&w, "[weight]\ntimes = %s\n", PICK(&w, "0.1", "3"));
        say_selector(&w, "of");
        say_regions(&w, 2);
        if (on_squares(&w))
            MAYBE(&w, 2, "noise", "2");
    }
}

void random_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE])
{
    write_scenario(seed, false, false, text);
}

void random_large_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE])
{
    write_scenario(seed, true, false, text);
}

void random_large_grid_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE])
{
    write_scenario(seed, true, true, text);
}

void random_grid_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE])
{
    write_scenario(seed, false, true, text);
}
