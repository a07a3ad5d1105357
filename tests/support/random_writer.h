/* What the files that write a random scenario share. */
#ifndef INLAY_TESTS_RANDOM_WRITER_H
#define INLAY_TESTS_RANDOM_WRITER_H

#include "base/messages.h"
#include "base/numbers.h"
#include "base/random.h"
#include "scenario/map.h"

enum { MOST_PARTS = 10, MOST_LAYERS = 3, LONGEST_LARGE_SIDE = 14 };

struct random_part {
    char glyph; /* and its name */
    int layer;
    bool is_piece;
    bool is_supple; /* it can turn with any piece */
};

struct writer {
    struct random random;
    char *text;
    size_t length;
    bool is_large, has_edges, has_corners, wraps, has_tag[2];
    int layers, part_count;
    struct random_part parts[MOST_PARTS];
    uint64_t ways[MOST_LAYERS]; /* to fill a cell, in ONE_WAY */
    int symmetry, width, height;
    enum grid_kind grid;
    int depth; /* 0 on a flat map */
    bool holes[LONGEST_LARGE_SIDE][LONGEST_LARGE_SIDE];
};

void say(struct writer *w, const char *format, ...) PRINTF_LIKE(2, 3);

/* A call of say() draws at most once, since C leaves the order of arguments open. */
static inline int below(struct writer *w, int bound)
{
    return (int)random_below(&w->random, (uint64_t)bound);
}

static inline bool one_in(struct writer *w, int odds)
{
    return below(w, odds) == 0;
}

#define PICK(w, ...)                                                                               \
    (((const char *[]){__VA_ARGS__})[below(w, (int)COUNT_OF(((const char *[]){__VA_ARGS__})))])

/* Now and then, a line with one of the values. */
#define MAYBE(w, odds, key, ...)                                                                   \
    (one_in(w, odds) ? say(w, key " = %s\n", PICK(w, __VA_ARGS__)) : (void)0)

static inline const struct random_part *any_part(struct writer *w)
{
    return &w->parts[below(w, w->part_count)];
}

static inline bool on_hexagons(const struct writer *w)
{
    return w->grid == GRID_HEX || w->grid == GRID_HEX_FLAT;
}

static inline bool on_squares(const struct writer *w)
{
    return !on_hexagons(w) && !w->depth;
}

/* Now and then, a `side` of the grid, or two. */
void say_sides_off_squares(struct writer *w, int odds);

/* Each writes a line, or now and then none: a selector, `in`, and `through` with `via`. */
void say_selector(struct writer *w, const char *key);
void say_regions(struct writer *w, int odds);
void say_walk(struct writer *w);

/* random_rules.c: one rule. */
void write_rule(struct writer *w);

/* random_levels.c: areas, moves, a quest or the like, with what they need. At most once. */
void write_level_rules(struct writer *w);

#endif
