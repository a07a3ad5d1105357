/* Random areas, moves and quests, and the keys of other rules that go with them. */
#include "support/random_writer.h"

static void write_area(struct writer *w, const char *name, bool has_shape)
{
    say(w, "[area %s]\n", name);
    say_selector(w, "of");
    if (w->has_edges)
        MAYBE(w, 3, "via", "a", "b", "a b", "a empty");
    say_regions(w, 5);
    if (!has_shape)
        return;
    MAYBE(w, 2, "is", "1", "1", "2", "1..", "2..", "..1", "1..2");
    MAYBE(w, 3, "cells", "1", "2..", "3..", "..2", "2..4");
    MAYBE(w, 5, "width", "1", "2", "2..", "..2");
    MAYBE(w, 5, "height", "1", "2", "2..", "..2");
    if (w->depth)
        MAYBE(w, 3, "depth", "1", "2");
    if (!on_hexagons(w))
        MAYBE(w, 4, "form", "rectangle", "rectangle", "any");
    MAYBE(w, 5, "thickness", "2", "2", "3");
    if (!w->depth)
        MAYBE(w, 5, "loops", "0", "0", "1", "1..");
}

static void write_shapes(struct writer *w)
{
    write_area(w, "room", true);
}

static void say_things(struct writer *w, const char *key)
{
    if (one_in(w, 4)) {
        say_selector(w, key);
        return;
    }
    say(w, "%s = %s", key, PICK(w, "room", "room", "room", "hall", "room hall"));
    if (one_in(w, 3)) {
        say(w, "%s", PICK(w, " ", " ", " !"));
        say(w, "%c", any_part(w)->glyph);
    }
    say(w, "\n");
}

static void write_two_areas(struct writer *w)
{
    write_area(w, "room", one_in(w, 5));
    write_area(w, "hall", false);
}

static void write_area_count(struct writer *w)
{
    const struct random_part *part = any_part(w);
    write_two_areas(w);
    say(w, "[count]\nis = %s\n", PICK(w, "1", "1", "2", "..1", "1..", "1..2", "50%..", "..60%"));
    say_things(w, "of");
    say_regions(w, 4);
    if (part->is_piece)
        say(w, "per = %c\n", part->glyph);
    else if (!on_squares(w))
        MAYBE(w, 2, "per", "room", "hall", "row", w->depth ? "storey" : "2x2");
    else if (!one_in(w, 4))
        say(w, "per = %s\n", PICK(w, "room", "room", "hall", "row", "diagonal", "2x2"));
    MAYBE(w, 4, "each", "yes");
}

static void write_area_confine(struct writer *w)
{
    write_two_areas(w);
    say(w, "[region dots]\nevery = %s%s\n", PICK(w, "2x1", "2x2", "3x2"),
        w->depth && one_in(w, 2) ? "x2" : "");
    MAYBE(w, 2, "at", "1 0", "-1 -1");
    MAYBE(w, 2, "shape", "|xx|", w->depth ? "| x| -- |x|" : "| x|");
    say(w, "[confine]\nin = %s\n", PICK(w, "dots", "!dots", "r", "!s"));
    say_things(w, "of");
}

static void say_sight(struct writer *w)
{
    if (!on_hexagons(w))
        MAYBE(w, 2, "metric", "chebyshev", "euclidean");
    if (!w->wraps && !on_hexagons(w) && one_in(w, 2))
        say_selector(w, "blocked-by");
}

static void write_wide_spacing(struct writer *w)
{
    write_two_areas(w);
    say(w, "[spacing]\nat-least = %s\n", PICK(w, "1", "2", "3", "3", "4"));
    say_things(w, "of");
    if (one_in(w, 3))
        say(w, "each = yes\n");
    else if (one_in(w, 2))
        say_things(w, "to");
    say_sight(w);
}

static void write_wide_near(struct writer *w)
{
    write_two_areas(w);
    say(w, "[near]\n");
    say_things(w, "of");
    say_things(w, "to");
    MAYBE(w, 2, "within", "0", "2", "2", "3");
    MAYBE(w, 2, "is", "0", "1", "2", "..1", "1..2");
    if (!on_squares(w))
        say_sides_off_squares(w, 4);
    else
        MAYBE(w, 4, "side", "north", "east west", "south west");
    say_sight(w);
}

static void write_move(struct writer *w, const char *name)
{
    say(w, "[move %s]\nshape =\n  |", name);
    for (const char *c = PICK(w, "AB", "AB", "A|B", "AB|#?", "A?B", "A.B", "A#B", "?B|A?", "AB|@?",
                              "A@B", ".B|A#");
         *c; c++)
        say(w, *c != '|' ? "%c" : w->depth && one_in(w, 2) ? "| -- |" : "|\n  |", *c);
    say(w, "|\n");
    say_selector(w, "legend = @");
    if (one_in(w, 4))
        say_selector(w, PICK(w, "  A", "  B"));
    MAYBE(w, 3, "rotate", "yes");
    MAYBE(w, 2, "mirror", "yes");
    MAYBE(w, 3, "steps", "2", "3");
}

static void write_moves(struct writer *w)
{
    write_move(w, "hop");
    write_move(w, "leap");
}

static void say_journey(struct writer *w)
{
    say_selector(w, "from");
    say_selector(w, "to");
    say_walk(w);
    if (!one_in(w, 3))
        say(w, "moves = %s\n", PICK(w, "hop", "hop leap", "hop leap", "step hop"));
    if (one_in(w, 3))
        say_selector(w, "deadly");
    MAYBE(w, 6, "wander", "0", "0.5", "1");
    if (one_in(w, 6))
        say_selector(w, "avoid");
}

static void write_travel(struct writer *w)
{
    write_moves(w);
    say(w, "[path]\n");
    say_journey(w);
    if (one_in(w, 5)) {
        say(w, "length = none\n");
        return;
    }
    MAYBE(w, 2, "length", "1", "2", "2..", "..2", "1..3");
    MAYBE(w, 2, "spread", "0", "1");
}

/* The parts take turns as gates and keys, so that none is both. */
static void write_quest(struct writer *w)
{
    const int first = below(w, w->part_count), locks = below(w, MIN(w->part_count / 2, 2) + 1);
    write_moves(w);
    for (int i = 0; i < locks; i++) {
        say(w, "[lock k%d]\ngate = %c\nkey = %c\n", i,
            w->parts[(first + 2 * i) % w->part_count].glyph,
            w->parts[(first + 2 * i + 1) % w->part_count].glyph);
        MAYBE(w, 2, "spent", "yes");
    }
    say(w, "[quest]\nlocks = %.*s\n", 3 * locks, "k0 k1 ");
    say_journey(w);
    if (one_in(w, 3))
        say_selector(w, "visit");
    MAYBE(w, 3, "traps", "yes");
    MAYBE(w, 2, "needed", "no");
    MAYBE(w, 2, "order", "yes");
}

void write_level_rules(struct writer *w)
{
    static void (*const rules[])(struct writer *) = {
        write_shapes,    write_shapes, write_area_count, write_area_confine, write_wide_spacing,
        write_wide_near, write_travel, write_quest,      write_quest,
    };
    rules[below(w, COUNT_OF(rules))](w);
}
