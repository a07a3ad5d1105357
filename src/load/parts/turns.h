/* What a pose does to a picture. */
#ifndef INLAY_LOAD_PARTS_TURNS_H
#define INLAY_LOAD_PARTS_TURNS_H

#include "load/numbers.h"
#include "scenario/pose.h"

/* How well art that went through one serves for the other. Most art is its own mirror image. */
static inline int pose_likeness(const struct lattice *lattice, uint32_t a, uint32_t b)
{
    return lattice_turn(lattice, a) == lattice_turn(lattice, b) ? 1 + (a == b) : 0;
}

static inline struct size turn_size(struct size size, uint32_t pose)
{
    return pose_turn(pose) % 2 ? (struct size){size.height, size.width} : size;
}

/* Where a cell of a turned picture came from. `size` is that of the picture before. */
static inline struct position turn_back(struct position position, struct size size, uint32_t pose)
{
    size = turn_size(size, pose);
    for (uint32_t i = 0; i < pose_turn(pose); i++) {
        position = (struct position){position.y, size.width - 1 - position.x};
        size = (struct size){size.height, size.width};
    }
    if (pose_flips(pose))
        position.x = size.width - 1 - position.x;
    return position;
}

#endif
