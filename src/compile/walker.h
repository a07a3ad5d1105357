/* The steps that a board may allow a walk, and those that it surely does. */
#ifndef INLAY_COMPILE_WALKER_H
#define INLAY_COMPILE_WALKER_H

#include "compile/board.h"

struct walker {
    const struct sensor *sensor;
    bool has_via;
    uint8_t *exits[2]; /* by certainty, as bfs_next() takes them */
};

/* For the graph of the latest watch. A failed allocation shows in the board's arena. */
struct walker walker_new(struct watch_board *board, const struct constraint *graph);

/* Takes in the sensor's changes. */
void walker_refresh(struct walker *walker, struct watch_board *board);

/* Takes the board's breadth-first search to its end. */
void walker_finish(const struct walker *walker, struct watch_board *board,
                   enum certainty certainty);

#endif
