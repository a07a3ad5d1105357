/*
 * Draws a layout, and then makes up rules that it only just keeps. Deduction must refute none of
 * them, and a bound that is off by one shows here even where brute force could not follow.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "decide/shrink.h"
#include "support/files.h"
#include "support/primitives.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

enum { RULES_TRIED = 14, DRAWING_RULES = 2, EFFORT = 40000 };

#define PICK(random, ...)                                                                          \
    (((const char *[]){                                                                            \
        __VA_ARGS__})[random_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))])

#define BLOCKED "blocked-by = rock\n"

static const char TILES[] =
    "[tile grass]\nglyph = .\nedges = g\nweight = %s\ntags = open\n"
    "[tile rock]\nglyph = #\nedges = g\n"
    "[tile lane]\nedges = r g r g\nrotate = yes\ntags = road open\nweight = 3\n"
    "[tile stub]\nedges = r g g g\nrotate = yes\ntags = road open\n"
    "[tile fork]\nedges = r r r g\nrotate = yes\ntags = road open\n"
    "[tile floor]\nglyph = _\nedges = g\nalone = no\ntags = open\n"
    "[piece hut]\nedges = g\nrotate = yes\nmirror = yes\nshape =\n |_#|\n |_*|\n"
    "[piece pond]\nedges = g\nrotate = yes\nshape = |***|\n"
    "[tile key]\nlayer = top\non = grass floor\ntags = item\n"
    "[tile gem]\nlayer = top\non = open\ntags = item\n"
    "[piece cart]\nlayer = top\nrotate = yes\ntags = item\nshape = |**|\n"
    "[region west]\nx = ..40%%\n[region band]\ny = 1..3\n[region gap]\nx = 45%%..55%%\ny = "
    "45%%..55%%\n"
    "[count]\nof = key gem\neach = yes\nis = 1..4\n[count]\nof = cart\nis = ..2\n";

static const char *things(struct random *random)
{
    return PICK(random, "key", "key", "gem", "gem", "cart", "item", "key gem", "hut", "pond",
                "floor", "hut floor", "rock", "stub", "road");
}

static const char *cells(struct random *random)
{
    return PICK(random, "open", "open", "grass", "road", "open !gem", "* !rock", "*",
                "open pond !cart", "rock item");
}

static const char *random_rule(struct random *random)
{
    const char *of = things(random), *to = things(random), *through = cells(random);
    const char *in = PICK(random, "", "", "", "in = west\n", "in = band\n");
    const char *metric = PICK(random, "manhattan", "chebyshev", "euclidean");
    const char *via = PICK(random, "", "", "via = r\n", "via = r g\n", "via = g\n");
    const char *per = PICK(random, "", "", "", "", "each = yes\n", "per = row\n", "per = 4x4\n",
                           "per = diagonal\n");
    const char *choice = PICK(random, "1", "1", "2", "4", "7");
    const bool is_plain = random_below(random, 3) > 0;
    switch (random_below(random, 10)) {
    case 0:
    case 1:
        return test_text("[count]\nof = %s\nis = 0..\n%s%s", of, in, per);
    case 2:
        return test_text("[count]\nof = %s\nis = 0%%..100%%\n%s%s", through, in, per);
    case 3:
        return test_text("[spacing]\nof = %s\nto = %s\nat-least = 1\nmetric = %s\n", of,
                         is_plain ? of : to, metric);
    case 4:
        return test_text("[near]\nof = %s\nto = %s\nwithin = %s\nis = 0..\n%s%s\n", of, to, choice,
                         is_plain ? "metric = " : "side = north east", is_plain ? metric : "");
    case 5:
        return test_text("[connect]\nthrough = %s\n%s%s%s\n", through, via,
                         is_plain ? "join = " : "", is_plain ? of : "");
    case 6:
    case 7:
        return test_text("[path]\nfrom = %s\nto = %s\nthrough = %s\n%slength = %s\n", of, to,
                         through, via, is_plain ? "0.." : "none");
    case 8:
        return test_text("[forbid]\nlegend = t = %s\nshape = %s\n%s", through,
                         is_plain ? "|ttt|" : "\n |tt|\n |tt|", in);
    default:
        return test_text("[confine]\nof = %s\nin = %s\n", of,
                         PICK(random, "west", "!west", "!band", "!border"));
    }
}

/* The ground of a level is often all of one kind, so that its areas and walks are large. */
static const char LEVEL_TILES[] =
    "[tile floor]\nglyph = .\nedges = g\nweight = %s\ntags = open\n"
    "[tile rock]\nglyph = #\nedges = g\nweight = 3\n"
    "[tile lava]\nedges = g\ntags = open\n"
    "[tile lane]\nedges = r g r g\nrotate = yes\ntags = open\n"
    "[tile door]\nedges = g\n"
    "[piece hall]\nedges = g\nrotate = yes\nweight = 3\nshape =\n |...|\n |...|\n"
    "[piece portal]\nedges = g\nrotate = yes\nshape = |**|\n"
    "[tile start]\nlayer = top\n[tile exit]\nlayer = top\non = open\n"
    "[tile key]\nlayer = top\non = open\n[tile gem]\nlayer = top\non = floor\n"
    "[piece cart]\nlayer = top\non = floor\nrotate = yes\nshape = |**|\n"
    "[region west]\nx = ..60%%\n[region gap]\nx = 2\ny = 1\n"
    "[move walk]\nmirror = yes\nshape =\n |AB|\n |#?|\n[move fall]\nshape =\n |A|\n |B|\n"
    "[move leap]\nrotate = yes\nsteps = 3\nshape = |A.B|\n"
    "[move vault]\nrotate = yes\nsteps = 2\nlegend = x = rock door\nshape = |AxB|\n"
    "[lock small]\ngate = door\nkey = key\nspent = yes\n[lock big]\ngate = door\nkey = key\n"
    "[lock wide]\ngate = portal\nkey = gem\nspent = yes\n[lock top]\ngate = cart\nkey = gem\n"
    "[count]\nof = start exit\neach = yes\nis = 1\n"
    "[count]\nof = door portal key gem cart\neach = yes\nis = ..2\n";

static const char *level_things(struct random *random)
{
    return PICK(random, "start", "exit", "key", "gem", "cart", "door", "portal", "key gem", "lava");
}

static const char *things_or_areas(struct random *random)
{
    return random_below(random, 3) ? PICK(random, "a0", "a0", "a1", "a2", "a0 a1", "a1 gem")
                                   : level_things(random);
}

static const char *random_area(struct random *random, int number)
{
    const char *of =
        PICK(random, "floor", "hall", "rock", "open", "open !gem", "!rock", "portal", "cart");
    const char *more = PICK(random, "", "", "", "in = west\n", "via = g\n", "via = r\n");
    return test_text("[area a%d]\nof = %s\n%s", number, of, more);
}

static const char *random_way(struct random *random)
{
    const char *through =
        PICK(random, "floor", "open", "open", "open door", "* !rock", "open !cart");
    const char *moves = PICK(random, "step", "step", "step", "step vault", "walk fall leap",
                             "step walk", "leap vault fall");
    const char *deadly = PICK(random, "", "", "deadly = lava\n", "deadly = rock !key\n");
    const char *via = PICK(random, "", "", "", "via = g\n");
    return test_text("through = %s\nmoves = %s\n%s%s", through, moves, deadly,
                     strstr(moves, "step") ? via : "");
}

static const char *random_quest(struct random *random)
{
    const char *way = random_way(random);
    const char *locks = PICK(random, "small", "big", "wide", "small wide", "wide big", "top small");
    const char *visit = PICK(random, "", "", "visit = gem\n", "visit = hall\n");
    const char *traps = PICK(random, "yes", "no"), *needed = PICK(random, "yes", "no");
    const char *order = PICK(random, "yes", "no");
    return test_text("[quest]\nfrom = start\nto = exit\n%s%slocks = %s\ntraps = %s\nneeded = %s\n"
                     "order = %s\n",
                     way, visit, locks, traps, needed, order);
}

static const char *random_level_rule(struct random *random, int number)
{
    if (number < 3)
        return random_area(random, number);
    const char *of = things_or_areas(random), *to = things_or_areas(random);
    const char *thing = level_things(random), *other = level_things(random);
    const char *metric = PICK(random, "manhattan", "chebyshev", "euclidean");
    const char *choice = PICK(random, "0", "1", "1", "2", "4");
    const char *per = PICK(random, "a0", "a1", "a2", "hall", "hall\neach = yes", "a0\neach = yes");
    const bool is_plain = random_below(random, 2);
    switch (random_below(random, 10)) {
    case 0:
        return test_text("[count]\nof = %s\nis = 0..\n%s", of, is_plain ? "" : "each = yes\n");
    case 1:
        return test_text("[count]\nof = %s\nis = 0..\nper = %s\n", is_plain ? thing : of, per);
    case 2:
        return test_text("[spacing]\nof = %s\nto = %s\nat-least = 1\nmetric = %s\n", of,
                         is_plain ? of : to, metric);
    case 3:
    case 4:
        return test_text("[near]\nof = %s\nto = %s\nwithin = %s\nis = 0..\nmetric = %s\n%s", of, to,
                         choice, metric, is_plain ? "" : BLOCKED);
    case 5:
        return test_text("[path]\nfrom = %s\nto = %s\n%slength = %s\n", thing, other,
                         random_way(random), is_plain ? "0.." : "none");
    case 6:
        return test_text("[path]\nfrom = start\nto = %s\n%slength = %s\n", thing,
                         random_way(random), is_plain ? "0.." : "none");
    default:
        return random_quest(random);
    }
}

static const char *random_level(struct random *random)
{
    const int width = 4 + (int)random_below(random, 6), height = 2 + (int)random_below(random, 5);
    const char *wrap = PICK(random, "none", "none", "none", "x", "both");
    const char *holes = PICK(random, "", "", "holes = gap\n");
    const char *text = test_text("[map]\nsize = %dx%d\nlayers = ground top\nwrap = %s\n%s", width,
                                 height, wrap, holes);
    text = test_text("%s%s", text, test_text(LEVEL_TILES, PICK(random, "2", "8", "30")));
    for (int i = 0; i < 2 * RULES_TRIED; i++) {
        const char *rule = random_level_rule(random, i);
        if (!strcmp(wrap, "none") || !strstr(rule, BLOCKED))
            text = test_text("%s%s", text, rule);
    }
    return text;
}

static const char *random_text(struct random *random)
{
    const int width = 5 + (int)random_below(random, 12), height = 5 + (int)random_below(random, 8);
    const char *wrap = PICK(random, "none", "none", "x", "both");
    const char *symmetry = PICK(random, "none", "none", "mirror-x", "rotate-180");
    const char *more = PICK(random, "", "border = g\n", "holes = gap\n");
    const char *text =
        test_text("[map]\nsize = %dx%d\nlayers = ground top\nwrap = %s\nsymmetry = %s\n%s", width,
                  height, wrap, symmetry, more);
    text = test_text("%s%s", text, test_text(TILES, PICK(random, "2", "20", "200")));
    for (int i = 0; i < RULES_TRIED; i++)
        text = test_text("%s%s", text, random_rule(random));
    return text;
}

/* On a small map of few tiles, ways often hang together, and their bounds are often reached. */
static const char WAY_TILES[] =
    "[tile grass]\nedges = g\nweight = %s\n[tile road]\nedges = g\nweight = %s\n"
    "[tile river]\nedges = g\nweight = %s\n[tile ford]\nedges = g\nweight = %s\n"
    "[tile rail]\nedges = r g r g\nrotate = yes\n[tile pipe]\nedges = p g p g\nrotate = yes\n"
    "[tile both]\nedges = r p r p\nrotate = yes\n"
    "[tile a]\nlayer = top\n%s[tile b]\nlayer = top\n%s[tile c]\nlayer = top\n%s"
    "[tile d]\nlayer = top\n%s[piece e]\nlayer = top\nrotate = yes\nshape = %s\n"
    "[region north]\ny = 0\n[region south]\ny = -1\n[region west]\nx = 0\n[region east]\nx = -1\n"
    "[region gap]\nx = 1\ny = 1\n"
    "[move knight]\nrotate = yes\nmirror = yes\nshape =\n |A??|\n |??B|\n"
    "[move slant]\nrotate = yes\nsteps = %s\nshape =\n |A?|\n |?B|\n"
    "[count]\nof = a b c d\neach = yes\nis = %s\n[count]\nof = e\nis = %s\n"
    "[count]\nof = a\nis = 0..\n[count]\nof = b\nis = 0..\n[count]\nof = c\nis = 0..\n"
    "[count]\nof = !road !a !b !c !d !e\nis = 0..\n"
    "[count]\nof = e\nis = 0..\n[count]\nof = road\nis = 0..\n[count]\nof = river\nis = 0..\n";

static const char *spots(struct random *random)
{
    return PICK(random, "a", "a", "b", "b", "c", "c", "d", "e", "a b", "c e");
}

static const char *grounds(struct random *random)
{
    return PICK(random, "road", "river", "road", "river", "grass", "road ford", "river ford",
                "* !river", "road !d");
}

/* The walks of one scenario mostly share `usual`, so that one can be compared with another. */
static const char *random_distance(struct random *random, const char *usual)
{
    const char *from = spots(random), *to = spots(random), *other = grounds(random);
    const char *through = random_below(random, 5) ? usual : other;
    const char *more = PICK(random, "", "", "", "", "", "", "via = g\n", "moves = knight\n",
                            "moves = step slant\n", "deadly = river\n");
    const char *metric = PICK(random, "manhattan", "chebyshev", "euclidean");
    const char *within = PICK(random, "1", "1", "2", "3", "4");
    switch (random_below(random, 8)) {
    case 0:
        return test_text("[near]\nof = %s\nto = %s\nwithin = %s\nis = 0..\nmetric = %s\n", from, to,
                         within, metric);
    case 1:
        return test_text("[spacing]\nof = %s\nto = %s\nat-least = 1\nmetric = %s\n", from, to,
                         metric);
    case 2:
        return test_text("[connect]\nthrough = %s\njoin = %s %s\n", through, from, to);
    default:
        return test_text("[path]\nfrom = %s\nto = %s\nthrough = %s\n%slength = %s\n", from, to,
                         through, more, random_below(random, 6) ? "0.." : "none");
    }
}

static const char *random_network(struct random *random)
{
    const char *of = grounds(random), *to = grounds(random), *spot = spots(random);
    const char *side = PICK(random, "north", "south", "west", "east");
    const char *near = PICK(random, "1", "1", "1", "1\nmetric = chebyshev", "2");
    const char *tile = PICK(random, "road", "river");
    switch (random_below(random, 13)) {
    case 8:
        return test_text("[forbid]\nlegend = t = %s\nshape = %s\n",
                         PICK(random, "!road", "!river", "river"),
                         PICK(random, "|tt| |tt|", "|ttt|", "|tt| |t?|"));
    case 9:
        return test_text("[near]\nof = %s\nto = road ford\nis = 0..\n[near]\nof = ford\nto = road "
                         "ford\nis = 0..\n",
                         tile);
    case 10:
        return test_text("[area a%u]\nof = %s\n", (unsigned)random_below(random, 1U << 30), tile);
    case 11:
        return test_text("[path]\nfrom = %s\nto = %s\nthrough = %s\n", tile, spot, tile);
    case 12:
        return test_text("[quest]\nfrom = %s\nto = %s\nthrough = %s\ntraps = yes\n",
                         PICK(random, "a", "e"), PICK(random, "b", "c"), of);
    case 0:
    case 1:
        return test_text("[connect]\nthrough = %s\n", of);
    case 2:
        return test_text("[connect]\nthrough = %s\n",
                         PICK(random, "rail both\nvia = r", "pipe both\nvia = p"));
    case 3:
    case 4:
        return test_text("[near]\nof = %s\nto = %s\nis = 0..\nwithin = %s\n",
                         random_below(random, 4) ? of : spot, to, near);
    case 5:
        return test_text("[count]\nof = %s\nis = 0..\nin = %s\n", of, side);
    case 6:
        return test_text("[count]\nof = %s\nis = 0..\nper = %s\n", of,
                         PICK(random, "row", "column"));
    default:
        return test_text("[confine]\nof = %s\nin = border\n", spot);
    }
}

/* Pieces alone inside a frame, where remainders and colourings have most to say. */
static const char *random_paving(struct random *random)
{
    const int width = 4 + (int)random_below(random, 5), height = 4 + (int)random_below(random, 4);
    const char *text =
        test_text("[map]\nsize = %dx%d\n%s[tile hedge]\n[tile spare]\nweight = 0.01\n"
                  "[fill]\nin = border\nwith = hedge\n[confine]\nof = hedge\nin = border\n"
                  "[count]\nof = spare\nis = 0..\n",
                  width, height, PICK(random, "", "", "wrap = x\n", "symmetry = rotate-180\n"));
    for (uint64_t i = 1 + random_below(random, 3); i-- > 0;)
        text = test_text(
            "%s[piece p%d]\nrotate = yes\nmirror = yes\nshape = %s\n[count]\nof = p%d\nis = 0..\n",
            text, (int)i,
            PICK(random, "|**|", "|***|", "|****|", "|***| | * |", "|***| |*  |", "|**| |* |",
                 "|**| |**|"),
            (int)i);
    return text;
}

/* Drawn by these two, a layout has as much river along one road as the weights bring. */
static const char *random_frontage(struct random *random)
{
    return test_text("[connect]\nthrough = road\n[near]\nof = river\nto = road\n%s",
                     PICK(random, "", "", "metric = chebyshev\n", "within = 2\n", "is = 2..\n"));
}

static const char *random_ways(struct random *random)
{
    const int width = 2 + (int)random_below(random, 5), height = 3 + (int)random_below(random, 3);
    const char *more = PICK(random, "", "", "", "", "wrap = x\n", "wrap = both\n", "holes = gap\n",
                            "symmetry = mirror-x\n", "symmetry = mirror-xy\n");
    const char *weights[4], *footings[4];
    for (size_t i = 0; i < 4; i++) {
        weights[i] = i % 3 ? PICK(random, "30", "90", "200") : PICK(random, "1", "1", "40");
        footings[i] = PICK(random, "", "", "on = road\n", "on = river\n");
    }
    const char *shape = PICK(random, "|**|", "|***|", "|* *|", "\n |**|\n |* |");
    const char *steps = PICK(random, "1", "2"), *pieces = PICK(random, "0", "..1", "1");
    const char *each = strstr(more, "symmetry") ? "..4" : PICK(random, "1", "1", "..2");
    const char *usual = PICK(random, "*", "*", "* !river", "road river", "road");
    const bool has_frontage = random_below(random, 6) == 0;
    const char *text = test_text("[map]\nsize = %dx%d\nlayers = ground top\n%s%s", width, height,
                                 more, has_frontage ? random_frontage(random) : "");
    text = test_text("%s%s", text,
                     test_text(WAY_TILES, weights[0], has_frontage ? "1" : weights[1],
                               has_frontage ? "900" : weights[2], weights[3], footings[0],
                               footings[1], footings[2], footings[3], shape, steps, each, pieces));
    for (int i = 0; i < RULES_TRIED; i++) {
        text = test_text("%s%s", text, random_distance(random, usual));
        text = test_text("%s%s", text, random_network(random));
    }
    return text;
}

enum { SQUARES, HEXAGONS, CUBES };

/* One line of the rules above, as it reads on another grid. */
static const char *moved_line(struct random *random, const char *line, int grid)
{
    static const char *const LINES[][3] = {
        {"per = diagonal", "per = column", "per = storey"},
        {"per = 4x4", "per = 4x4", "per = 4x3x2"},
        {"side = north east", "side = north-east south-west south-east", "side = up east"},
        {"edges = r g r g", "edges = r g g r g g", "edges = r g r g g g"},
        {"edges = r g g g", "edges = r g g g g g", "edges = r g g g r r"},
        {"edges = r r r g", "edges = r g r g r g", "edges = r r r g r g"},
        {"edges = p g p g", "edges = p g g p g g", "edges = p g p g g g"},
        {"edges = r p r p", "edges = r p g r p g", "edges = r p r p g g"},
        {"shape = |***|", "shape = |***|", "shape = |**| -- |* |"},
        {"shape = |ttt|", "shape = |ttt|", "shape = |tt| -- |t?|"}};
    for (size_t i = 0; i < COUNT_OF(LINES); i++)
        if (!strcmp(line, LINES[i][SQUARES]))
            return LINES[i][grid];
    if (!strncmp(line, "size = ", 7)) {
        char *rest;
        const long width = strtol(line + 7, &rest, 10), height = strtol(rest + 1, NULL, 10);
        if (grid == CUBES)
            return test_text("size = %ldx%ldx%s", MIN(width, 4 + width % 4),
                             MIN(height, 4 + height % 2), PICK(random, "2", "2", "3", "4"));
        const char *kind = PICK(random, "hex", "hex-flat");
        return test_text("size = %ldx%ld\ngrid = %s\nstagger = %s", width + width % 2,
                         height + height % 2, kind, PICK(random, "odd", "even"));
    }
    const bool is_refused = !strncmp(line, "metric", 6) || !strncmp(line, "symmetry", 8) ||
                            !strncmp(line, "blocked-by", 10);
    return is_refused && grid == HEXAGONS ? "" : line;
}

static const char *moved_text(struct random *random, const char *text, int grid)
{
    static char moved[1 << 14];
    size_t length = 0;
    if (grid == SQUARES)
        return text;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        char line[128];
        snprintf(line, sizeof line, "%.*s", (int)(end - text), text);
        length += (size_t)snprintf(moved + length, sizeof moved - length, "%s\n",
                                   moved_line(random, line, grid));
        if (length >= sizeof moved)
            abort();
    }
    return moved;
}

static bool holds(const struct scenario *scenario, const struct rule *rule,
                  const struct layout *layout)
{
    struct scenario alone = *scenario;
    alone.rules = rule;
    alone.rule_count = 1;
    return verify_layout(&alone, layout, NULL) == OUTCOME_FOUND;
}

/* Moves each end of a range in as far as the layout allows. */
static void tighten(const struct scenario *scenario, const struct rule *rule, struct range *range,
                    int64_t most, const struct layout *layout)
{
    *range = (struct range){0, most};
    for (int64_t step = most; step > 0; step = step > 1 ? (step + 1) / 2 : 0) {
        range->low += step;
        range->low -= range->low <= range->high && holds(scenario, rule, layout) ? 0 : step;
        range->high -= step;
        range->high += range->low <= range->high && holds(scenario, rule, layout) ? 0 : step;
    }
}

static void tighten_shapes(const struct scenario *scenario, const struct rule *rule,
                           struct area_shapes *shapes, const struct layout *layout)
{
    struct range *const ranges[] = {&shapes->is, &shapes->cells, &shapes->width, &shapes->height,
                                    map_is_3d(&scenario->map) ? &shapes->depth : &shapes->loops};
    const bool on_hexagons = map_is_of_hexagons(&scenario->map);
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        tighten(scenario, rule, ranges[i], 64, layout);
    shapes->is_rectangle = !on_hexagons;
    shapes->is_rectangle &= holds(scenario, rule, layout);
    while (shapes->thickness < (on_hexagons ? 4 : 5) && holds(scenario, rule, layout))
        shapes->thickness++;
    shapes->thickness--;
}

static void tighten_constraint(const struct scenario *scenario, const struct rule *rule,
                               struct constraint *constraint, const struct layout *layout)
{
    struct group_sum *group = &constraint->group;
    const bool is_sight = constraint->primitive == SUM_SIGHT;
    struct vicinity_sum *vicinity = is_sight ? &constraint->sight.sum : &constraint->vicinity;
    if (constraint->primitive == GRAPH_AREAS)
        tighten_shapes(scenario, rule, &constraint->areas, layout);
    if (constraint->primitive == SUM_AREAS)
        tighten(scenario, rule, &constraint->area_sum.sum.is, 512, layout);
    if (constraint->primitive == GRAPH_TRAVEL && !constraint->travel.distance.none)
        tighten(scenario, rule, &constraint->travel.distance.length, 256, layout);
    if (constraint->primitive == SUM_GROUP)
        tighten(scenario, rule, &group->is, group->is_share ? SHARE_WHOLE : 512, layout);
    if (constraint->primitive == GRAPH_DISTANCE && !constraint->distance.none)
        tighten(scenario, rule, &constraint->distance.length, 256, layout);
    if (keeps_distance(constraint) || (is_sight && vicinity->is_strict)) {
        while (vicinity->radius < 30 && holds(scenario, rule, layout))
            vicinity->radius++;
        vicinity->radius = MAX(vicinity->radius - 1, 1);
    } else if (is_sight) {
        tighten(scenario, rule, &vicinity->is, 512, layout);
    } else if (constraint->primitive == SUM_VICINITY) {
        vicinity->is_strict = rule->source.line % 3 == 0;
        tighten(scenario, rule, &vicinity->is, 512, layout);
    }
}

/* With `keep`, part of the layout is given as well, which is what floods and lower bounds feed on.
 */
static void check_planted(const struct scenario *scenario, const struct layout *layout,
                          const bool *keep, enum depth depth, const char *text)
{
    struct subset subset;
    struct facesets sets;
    struct proof proof = {0};
    struct rule *rules = ARENA_NEW(&proof.arena, struct rule, scenario->rule_count);
    struct constraint *constraints = copy_constraints(scenario, &proof.arena);
    if (!subset_init(&subset, &(struct question){scenario, layout, keep}) ||
        !facesets_init(&sets, scenario) || !rules || !constraints)
        abort();
    for (uint32_t r = 0; r < scenario->rule_count; r++) {
        rules[r] = scenario->rules[r];
        rule_of_constraints(&rules[r], constraints, rules[r].constraint_count);
        for (uint32_t i = 0; i < rules[r].constraint_count; i++)
            tighten_constraint(scenario, &rules[r], constraints++, layout);
        if (holds(scenario, &rules[r], layout))
            subset_add(&subset, &rules[r]);
    }
    struct deducing deducing = {&sets, depth, .is_explaining = depth >= DEPTH_CASES};
    struct budget budget = budget_new(NULL, EFFORT);
    const enum outcome outcome = prove_by_deduction(&subset.question, &deducing, &budget, &proof);
    ck_assert_msg(outcome == OUTCOME_UNDECIDED, "%s\n%s", proof.reason ? proof.reason : "refuted",
                  text);
    facesets_free(&sets);
    free(subset.rules);
    arena_free(&proof.arena);
}

static bool try_seed(uint64_t seed, const char *(*make_text)(struct random *), enum depth depth)
{
    struct random random = {seed};
    /* $INLAY_OFF_SQUARES leaves squares out. */
    const int grid =
        seed % 7 < 4 && !getenv("INLAY_OFF_SQUARES") ? SQUARES : HEXAGONS + (int)(seed / 7 % 2);
    const char *text = moved_text(&random, make_text(&random), grid);
    struct scenario scenario;
    struct decision decision;
    scenario_from_text(&scenario, text);
    struct scenario drawing = scenario;
    drawing.rule_count = DRAWING_RULES;
    const bool is_drawn =
        decide_generate(&drawing, &(struct deciding){seed, 1, .max_nodes = EFFORT}, &decision) ==
        OUTCOME_FOUND;
    const size_t slots = (size_t)map_cells(&scenario.map) * scenario.layer_count;
    bool *keep = memory_new(slots, sizeof *keep);
    const uint64_t ground = random_below(&random, 3) * 50, top = random_below(&random, 3) * 48;
    for (size_t slot = 0; slot < slots; slot++)
        keep[slot] = random_below(&random, 100) < (slot < map_cells(&scenario.map) ? ground : top);
    if (is_drawn)
        check_planted(&scenario, &decision.layout, keep, depth,
                      test_text("seed %llu\n%s", (unsigned long long)seed, text));
    free(keep);
    decision_free(&decision);
    scenario_free(&scenario);
    return is_drawn;
}

/* $INLAY_ROUNDS makes a longer run. */
START_TEST(deduction_never_refutes_rules_that_a_layout_just_keeps)
{
    enum { SEEDS = 100 };
    uint32_t drawn = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        drawn += try_seed((uint64_t)_i * SEEDS + seed, random_text, DEPTH_PAIRS);
    ck_assert_uint_gt(drawn, SEEDS / 2);
}
END_TEST

START_TEST(deduction_never_refutes_areas_moves_and_quests_that_a_level_just_keeps)
{
    enum { SEEDS = 100 };
    uint32_t drawn = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        drawn += try_seed((uint64_t)_i * SEEDS + seed, random_level, DEPTH_PAIRS);
    ck_assert_uint_gt(drawn, SEEDS / 2);
}
END_TEST

/* $INLAY_WAY_ROUNDS makes a longer run. Probing and colourings are left to one seed in 5. */
START_TEST(deduction_never_refutes_chains_parities_sides_and_crossings_that_a_layout_just_keeps)
{
    enum { SEEDS = 100 };
    uint32_t drawn = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        drawn += try_seed((uint64_t)_i * SEEDS + seed, seed % 10 == 5 ? random_paving : random_ways,
                          seed % 5 ? DEPTH_ARITHMETIC : DEPTH_CASES);
    ck_assert_uint_gt(drawn, SEEDS / 2);
}
END_TEST

static int rounds_of(const char *variable)
{
    const char *given = getenv(variable);
    return given ? (int)strtol(given, NULL, 10) : 1;
}

void add_tests(TCase *tests)
{
    const int rounds = rounds_of("INLAY_ROUNDS");
    tcase_add_loop_test(tests, deduction_never_refutes_rules_that_a_layout_just_keeps, 0, rounds);
    tcase_add_loop_test(
        tests, deduction_never_refutes_areas_moves_and_quests_that_a_level_just_keeps, 0, rounds);
    tcase_add_loop_test(
        tests, deduction_never_refutes_chains_parities_sides_and_crossings_that_a_layout_just_keeps,
        0, rounds_of("INLAY_WAY_ROUNDS"));
}
