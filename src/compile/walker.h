/* Breadth-first walks over a board, on the cells that may be walked or that surely can be. */
#ifndef INLAY_COMPILE_WALKER_H
#define INLAY_COMPILE_WALKER_H

#include "compile/board.h"

struct walker {
    const struct sensor *sensor;
    bool has_via;
    uint32_t *neighbours; /* for each side of each place */
    uint8_t *steps[2]; /* by certainty, for each place, a bit for each side that can be crossed */
    struct sure_thing *subjects;

    enum certainty certainty;
    uint32_t *distances;
    uint32_t *queue; /* the places reached, in order of distance */
    uint32_t count, next;
};

/* Adds its sensor to the latest watch. A failed allocation shows in the board's arena. */
void walker_init(struct walker *walker, struct board *board, const struct walk *walk,
                 const struct selector *subjects, const struct selector *objects);

/* Takes in the sensor's changes. */
void walker_refresh(struct walker *walker, struct board *board);

/* Forgets the latest walk. */
void walker_begin(struct walker *walker, enum certainty certainty);
void walker_start_at(struct walker *walker, uint32_t place);

/* The next place of the walk, the nearest first; or NO_PLACE. */
uint32_t walker_next(struct walker *walker, struct board *board);
void walker_finish(struct walker *walker, struct board *board);

/* The distance of a thing's nearest cell, or UNREACHED. */
uint32_t walker_distance(const struct walker *walker, struct board *board, struct sure_thing thing);

#endif
