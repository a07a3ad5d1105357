/* The flags with which Tiled spells a pose in the top bits of a tile number. */
#ifndef INLAY_FORMATS_TILED_FLAGS_H
#define INLAY_FORMATS_TILED_FLAGS_H

#include "scenario/pose.h"

#define TILED_ID_MASK UINT32_C(0x0FFFFFFF)

/* On hexagons the third bit from the top is a turn of 60 degrees, and the fourth one of 120. */
static inline uint32_t flags_of_pose(const struct lattice *lattice, uint32_t pose)
{
    static const uint8_t on_squares[POSES] = {0x0, 0xA, 0xC, 0x6, 0x8, 0xE, 0x4, 0x2};
    static const uint8_t on_hexagons[MAX_POSES] = {0x0, 0x2, 0x1, 0xC, 0xE, 0xD,
                                                   0x8, 0xA, 0x9, 0x4, 0x6, 0x5};
    return (uint32_t)(lattice->turn_count == SIDES ? on_squares : on_hexagons)[pose] << 28;
}

/* On squares the fourth bit means nothing. On hexagons both turns together are both flips. */
static inline uint32_t pose_of_flags(const struct lattice *lattice, uint32_t gid)
{
    uint32_t flags = gid >> 28, pose = 0;
    if (lattice->turn_count == SIDES)
        flags &= 0xE;
    else if ((flags & 0x3) == 0x3)
        flags ^= 0xF;
    while (flags_of_pose(lattice, pose) >> 28 != flags)
        pose++;
    return pose;
}

#endif
