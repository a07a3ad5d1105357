#include "support/random_writer.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/random_scenario.h"

void say(struct writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    w->length +=
        (size_t)vsnprintf(w->text + w->length, RANDOM_SCENARIO_SIZE - w->length, format, arguments);
    va_end(arguments);
    if (w->length >= RANDOM_SCENARIO_SIZE)
        abort();
}

static void say_term(struct writer *w, const char *prefix)
{
    const int tag = below(w, 8);
    if (tag < 2 && w->has_tag[tag])
        say(w, " %stag%d", prefix, tag);
    else
        say(w, " %s%c", prefix, tag == 2 && one_in(w, 2) ? '*' : any_part(w)->glyph);
}

void say_selector(struct writer *w, const char *key)
{
    const int form = below(w, 10);
    say(w, "%s =", key);
    say_term(w, form == 0 ? "!" : "");
    if (form > 0 && form < 5)
        say_term(w, form < 3 ? "!" : "");
    say(w, "\n");
}

void say_regions(struct writer *w, int odds)
{
    MAYBE(w, odds, "in", "r", "r", "s", "r s", "!r", "r !s", "border", "!border");
}

void say_walk(struct writer *w)
{
    say_selector(w, "through");
    if (w->has_edges || one_in(w, 8))
        MAYBE(w, 2, "via", "a", "a", "b", "a b", "a empty");
}

void say_sides_off_squares(struct writer *w, int odds)
{
    const struct lattice *lattice = w->depth              ? &cube_lattice
                                    : w->grid == GRID_HEX ? &hex_row_lattice
                                                          : &hex_column_lattice;
    if (!one_in(w, odds))
        return;
    say(w, "side =");
    for (int left = 1 + below(w, 2); left > 0; left--)
        say(w, " %s", lattice->side_names[below(w, MAX_SIDES)]);
    say(w, "\n");
}
