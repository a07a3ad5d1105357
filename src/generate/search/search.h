/* What the parts of the large-neighbourhood search share. */
#ifndef INLAY_GENERATE_SEARCH_H
#define INLAY_GENERATE_SEARCH_H

#include "generate/board/roles.h"
#include "generate/odds/odds.h"

/* How a face looks, as far as the search cares. */
struct face_looks {
    uint64_t odds;   /* its weight, scaled and above 0 */
    uint8_t clutter; /* what it costs where nothing asks for it */
    uint8_t rarity;  /* how many times the heaviest way of its kind is twice as heavy */
    uint8_t arms;    /* the sides on which it does not fit the background */
    uint8_t spacing; /* the fewest steps to another face that has one, or 0 */
    uint64_t walks;  /* the interest bits of the graphs that go through it */
};

/* What one thing out of place costs at first. */
enum { VIOLATION = UNIT * FIRST_WEIGHT };

struct search {
    struct board *board;
    struct draft *draft;
    struct odds *odds;
    struct duals *duals; /* or NULL */
    struct random random;
    uint64_t patience; /* in nodes, of a first attempt at a map of this size */

    int64_t most_changed; /* cells, in a repair */

    /* The move at hand */
    uint32_t lowest;     /* the lowest layer that it may change */
    uint32_t stall;      /* how often moves for its constraint have failed, for each violation */
    uint64_t scope;      /* the cells of the map for each of those violations */
    int32_t window_size; /* of its latest window, or to begin with of one that has helped */

    /* The highest layer */
    uint32_t round;          /* how often it has been begun anew */
    uint64_t below_from;     /* the nodes that must be spent before lower layers may change */
    bool gives_up;           /* on the attempt, since its terrain is past mending */
    uint32_t lowest_changed; /* the lowest layer that has */
    uint32_t *lands;         /* labels of the stretches of ground that can bear ways, or NULL */
    uint32_t mainland;       /* that of the largest */

    struct face_looks *looks;
    uint32_t *terrain[MAX_LAYERS]; /* what the fill drew, where that is worth going back to */
    uint64_t severing; /* the interest bits of the graphs in which things must be out of reach */
    uint32_t reach;    /* the widest spacing between tiles that have arms */

    struct window *window;
    struct columns *columns;
    struct router *router;
    struct shaper *shaper;
    struct schedule *schedules;         /* for each tracker */
    int64_t *usual_harms;               /* for each part: what its last placement cost */
    uint64_t *rows;                     /* scratch: a set of any layer's rows */
    LIST(uint32_t) cells, faces, chain; /* scratch */
};

/* From 0 to bound - 1. Draw only once in an expression: C leaves the order of two open. */
static inline uint32_t search_draw(struct search *search, uint64_t bound)
{
    return (uint32_t)random_below(&search->random, bound);
}

/* True once in `times`. */
static inline bool search_chance(struct search *search, uint32_t times)
{
    return search_draw(search, times) == 0;
}

/* From `least` to `most`, each doubling as likely as the next. */
static inline int32_t search_draw_size(struct search *search, int32_t least, int32_t most)
{
    const uint32_t doublings = top_layer((uint32_t)(most / least));
    const int32_t low = least << search_draw(search, doublings + 1);
    return low + (int32_t)search_draw(search, (uint64_t)(MIN(2 * low - 1, most) - low) + 1);
}

/* One member of a set of small numbers that is not empty. */
static inline uint32_t search_draw_bit(struct search *search, uint32_t bits)
{
    for (uint32_t skipped = search_draw(search, word_count(bits)); skipped; skipped--)
        bits &= bits - 1;
    return word_lowest(bits);
}

/* Those of a set of layers that the move may change. */
static inline uint32_t search_may_change(const struct search *search, uint32_t layers)
{
    return layers >> search->lowest << search->lowest & UINT32_MAX >> (31 - search->draft->stage);
}

static inline uint32_t tile_words(const struct layer *layer)
{
    return (uint32_t)MAX(bitset_words(layer->tile_count), 1);
}

/* Whether windows and routes leave a cell as it is, unless they are told to lift it. */
static inline bool is_fixture(const struct board *board, const struct layer *layer, uint32_t cell)
{
    return layer->states[cell] == CELL_KEPT ||
           layer->rows[layer->grid[cell]] >= layer->tile_count ||
           (board->roles[layer->grid[cell]] & ROLE_SCARCE);
}

#endif
