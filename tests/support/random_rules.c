/* A random rule of each kind that needs no other section. */
#include "support/random_writer.h"

static void write_sketch(struct writer *w)
{
    const int x = below(w, w->width), y = below(w, w->height);
    say(w, "[sketch]\nat = %d %d\nshape = |", x, one_in(w, 3) ? y - w->height : y);
    for (int column = x; column < MIN(x + 3, w->width); column++)
        say(w, "%c",
            w->holes[y][column] || (column > x && !one_in(w, 3)) ? '?' : any_part(w)->glyph);
    say(w, "|\n");
}

static void write_fill(struct writer *w)
{
    say(w, "[fill]\n");
    say_selector(w, "with");
    say_regions(w, 1);
}

static void write_confine(struct writer *w)
{
    say(w, "[confine]\n");
    say_selector(w, "of");
    say_regions(w, 1);
}

static void write_count(struct writer *w)
{
    say(w, "[count]\nis = %s\n",
        one_in(w, 4)
            ? PICK(w, "50%", "25%", "20%..60%", "..40%", "30%..")
            : PICK(w, "1", "1", "2", "3", "0", "..1", "..2", "1..", "2..", "1..2", "2..4"));
    say_selector(w, "of");
    say_regions(w, 4);
    if (w->depth)
        MAYBE(w, 2, "per", "row", "column", "storey", "2x1x2", "1x2x1");
    else if (on_hexagons(w))
        MAYBE(w, 3, "per", "row", "column", "2x2");
    else
        MAYBE(w, 3, "per", "row", "column", "diagonal", "2x2", "2x1", "3x2");
    MAYBE(w, 4, "each", "yes");
}

static void write_spacing(struct writer *w)
{
    say(w, "[spacing]\nat-least = %s\n", PICK(w, "1", "2", "2", "2", "3", "3", "4"));
    say_selector(w, "of");
    if (one_in(w, 2))
        say_selector(w, "to");
    if (!on_hexagons(w))
        MAYBE(w, 2, "metric", "manhattan", "chebyshev", "euclidean");
}

static void write_near(struct writer *w)
{
    say(w, "[near]\n");
    say_selector(w, "of");
    say_selector(w, "to");
    MAYBE(w, 2, "within", "0", "1", "2", "2", "3");
    MAYBE(w, 2, "is", "0", "1", "2", "..1", "1..2", "2..");
    if (!on_hexagons(w))
        MAYBE(w, 3, "metric", "chebyshev", "euclidean");
    if (!on_squares(w))
        say_sides_off_squares(w, 3);
    else
        MAYBE(w, 3, "side", "north", "east", "south", "west", "east west", "south west");
}

static void write_forbid(struct writer *w)
{
    say(w, "[forbid]\n");
    say_selector(w, "legend = @");
    say(w, "shape =\n  |");
    for (const char *c = PICK(w, "oo", "oo", "o|o", "o?o", "oo|o", "?o|o", "oo|oo", "ooo"); *c;
         c++) {
        if (*c == 'o')
            say(w, "%c", one_in(w, 4) ? '@' : any_part(w)->glyph);
        else
            say(w, *c != '|' ? "?" : w->depth && one_in(w, 2) ? "| -- |" : "|\n  |");
    }
    say(w, "|\n");
    MAYBE(w, 3, "rotate", "yes");
    MAYBE(w, 3, "mirror", "yes");
    say_regions(w, 4);
}

/* Mostly of one tile, so that its windows often make up a map. */
static void write_sample(struct writer *w)
{
    const int layer = any_part(w)->layer, width = 3 + below(w, 3), height = 3 + below(w, 2);
    const struct random_part *common = NULL;
    say(w, "[sample]\nsize = %s\nshape =\n",
        w->depth         ? PICK(w, "1", "2", "2x1x2", "1x1x2", "2x2x1", "1x2x1")
        : on_hexagons(w) ? PICK(w, "1", "2", "2", "2x1", "1x2")
                         : PICK(w, "1", "2", "2", "2", "2x1", "1x2", "3x2", "3"));
    for (int cell = 0; cell < width * height * (w->depth ? 2 : 1); cell++) {
        const struct random_part *part = common && one_in(w, 2) ? common : any_part(w);
        while (part->layer != layer)
            part = any_part(w);
        common = common ? common : part;
        say(w, "%s%c%s",
            cell % width             ? ""
            : cell == width * height ? "  --\n  |"
                                     : "  |",
            cell % width > 2 && one_in(w, 6) ? '?' : part->glyph, (cell + 1) % width ? "" : "|\n");
    }
    MAYBE(w, 2, "rotate", "yes");
    MAYBE(w, 2, "mirror", "yes");
    if (!on_hexagons(w) || (width % 2 == 0 && height % 2 == 0))
        MAYBE(w, 2, "wrap", "x", "y", "both");
    if (w->depth)
        MAYBE(w, 4, "border", "down", "up", "down south");
    else if (on_squares(w))
        MAYBE(w, 4, "border", "south", "north", "east west", "south west");
    say_regions(w, 4);
}

static void write_connect(struct writer *w)
{
    say(w, "[connect]\n");
    say_walk(w);
    if (one_in(w, 2))
        say_selector(w, "join");
}

static void write_path(struct writer *w)
{
    say(w, "[path]\n");
    say_selector(w, "from");
    say_selector(w, "to");
    say_walk(w);
    if (!one_in(w, 4))
        say(w, "length = %s\n", PICK(w, "none", "none", "1", "2", "2..", "3..", "..1", "1..2"));
}

void write_rule(struct writer *w)
{
    static void (*const rules[])(struct writer *) = {
        write_sketch,  write_fill, write_confine, write_count,   write_count, write_count,
        write_spacing, write_near, write_forbid,  write_connect, write_path,  write_sample,
    };
    rules[below(w, COUNT_OF(rules))](w);
}
