/* An artwork in the making: the stacks of planes, and which cells match each selector. */
#ifndef INLAY_ART_EASEL_H
#define INLAY_ART_EASEL_H

#include "art/artwork.h"
#include "art/chance.h"

/* How the sprites of a plane are drawn, apart from what its layer says. */
struct finish {
    uint32_t opacity;
    struct point offset;
};

#define PLAIN_FINISH ((struct finish){.opacity = FULL_OPACITY})

struct coat {
    uint32_t *sprites;
    struct finish finish;
};

typedef LIST(struct coat) coat_list;

/* The planes of one drawing layer. */
struct stack {
    uint32_t *own;         /* NULL while the faces of the layout serve */
    coat_list over, under; /* each from the own plane outward */
    uint64_t *held;        /* the cells that a final [paint] holds, or NULL */
};

struct matching {
    const uint8_t *parts;
    const uint64_t *cells;
};

/* A function that takes an easel returns false or NULL after an error. */
struct easel {
    const struct scenario *scenario;
    const struct layout *layout;
    struct arena *arena; /* of the artwork */
    struct arena scratch;
    struct messages *messages;
    struct budget work;
    struct stack *stacks; /* for each drawing layer */
    uint32_t plane_count;
    LIST(struct matching) matchings;
    uint8_t *marks;  /* room for each face */
    uint64_t *spare; /* room for two sets of cells */
};

/* An empty set of cells. It ends with a spare word, for cells_from(). */
uint64_t *easel_cell_set(struct easel *easel);

const uint64_t *easel_matching(struct easel *easel, const struct selector *selector);

/* Some cells of a row, side by side. */
struct easel_run {
    int32_t x, y, count; /* up to 64 */
};

/* Starts zeroed, and steps through the map. False after the last run, or once the clock stops. */
bool easel_next_run(struct easel *easel, struct easel_run *run);

/*
 * A bit for each cell of a run that is moved by an offset: whether it is in the set. The outside
 * and holes are in it if `outside` says so. The bits past the run mean nothing.
 */
uint64_t cells_from(const struct map *map, const uint64_t *set, bool outside, struct easel_run run,
                    struct point offset);

/* The cell at an offset from a column and a row of all storeys, or NO_CELL. */
static inline uint32_t cell_beside(const struct map *map, int32_t x, int32_t y, struct point offset)
{
    return map_is_of_squares(map) ? map_cell(map, x + offset.x, y + offset.y)
                                  : map_shift(map, (uint32_t)(y * map->width + x), offset);
}

static inline uint64_t run_bits(struct easel_run run)
{
    return ~UINT64_C(0) >> (64 - run.count);
}

/* The own plane of a layer of the map, to be changed. */
uint32_t *easel_own(struct easel *easel, uint32_t layer);

/* A new, empty plane at the outer end of the list. */
uint32_t *easel_coat(struct easel *easel, coat_list *coats, struct finish finish);

/* Puts a sprite on the innermost plane of the list that lies outside all that it may overlap. */
bool easel_put(struct easel *easel, coat_list *coats, struct finish finish, uint32_t cell,
               uint32_t sprite);

bool draw_autotile(struct easel *easel, const struct autotile *autotile); /* autotile.c */
bool draw_paint(struct easel *easel, const struct paint *paint);          /* paint.c */

#endif
