/* The ways to flip and turn a picture: eight on squares and cubes, and twelve on hexagons. */
#ifndef INLAY_SCENARIO_POSE_H
#define INLAY_SCENARIO_POSE_H

#include "scenario/tiles.h"

/*
 * A pose is a number of turns clockwise, plus a full circle of them for a flip before them. What
 * takes no lattice here is for squares.
 */
enum { POSE_FLIP = 4, POSES = 8, MAX_POSES = 12 };

static inline uint32_t pose_of(uint8_t turn, bool flip)
{
    return turn + (flip ? POSE_FLIP : 0U);
}

static inline uint8_t pose_turn(uint32_t pose)
{
    return pose % POSE_FLIP;
}

static inline bool pose_flips(uint32_t pose)
{
    return pose >= POSE_FLIP;
}

static inline uint32_t orientation_pose(const struct orientation *orientation)
{
    return pose_of(orientation->turn, orientation->flip);
}

static inline uint32_t lattice_pose_count(const struct lattice *lattice)
{
    return 2 * lattice->turn_count;
}

static inline uint32_t lattice_pose(const struct lattice *lattice, uint32_t turn, bool flip)
{
    return turn + (flip ? lattice->turn_count : 0);
}

static inline uint32_t lattice_pose_of(const struct lattice *lattice,
                                       const struct orientation *orientation)
{
    return lattice_pose(lattice, orientation->turn, orientation->flip);
}

static inline uint8_t lattice_turn(const struct lattice *lattice, uint32_t pose)
{
    return (uint8_t)(pose % lattice->turn_count);
}

static inline bool lattice_flips(const struct lattice *lattice, uint32_t pose)
{
    return pose >= lattice->turn_count;
}

/* The pose of what has `first`, and is then flipped and turned by `then`. */
static inline uint32_t lattice_pose_after(const struct lattice *lattice, uint32_t first,
                                          uint32_t then)
{
    const bool flips = lattice_flips(lattice, then);
    const uint32_t turn = flips ? then + lattice_pose_count(lattice) - first : then + first;
    return lattice_pose(lattice, lattice_turn(lattice, turn),
                        lattice_flips(lattice, first) != flips);
}

static inline uint32_t pose_after(uint32_t first, uint32_t then)
{
    return lattice_pose_after(&square_lattice, first, then);
}

/* The upright side of the unturned tile that comes to lie on `side`. */
static inline uint32_t lattice_source_side(const struct lattice *lattice, uint32_t pose,
                                           uint32_t side)
{
    const uint32_t count = lattice->turn_count, unturned = (side + 2 * count - pose) % count;
    return lattice_flips(lattice, pose) ? (lattice->mirror + count - unturned) % count : unturned;
}

static inline uint32_t pose_source_side(uint32_t pose, uint32_t side)
{
    return lattice_source_side(&square_lattice, pose, side);
}

static inline struct point offset_mapped(struct point offset, const struct point images[2])
{
    return (struct point){offset.x * images[0].x + offset.y * images[1].x,
                          offset.x * images[0].y + offset.y * images[1].y, offset.z};
}

static inline struct point offset_in_pose(const struct lattice *lattice, struct point offset,
                                          uint32_t pose)
{
    if (lattice_flips(lattice, pose))
        offset = offset_mapped(offset, lattice->flipped);
    for (uint32_t turn = lattice_turn(lattice, pose); turn > 0; turn--)
        offset = offset_mapped(offset, lattice->turned);
    return offset;
}

/* A flip reverses the label of each upright side too. Sides that the lattice lacks get 0. */
static inline void turn_edges(const struct lattice *lattice, const struct label *labels,
                              const uint32_t edges[MAX_SIDES], uint32_t pose,
                              uint32_t turned[MAX_SIDES])
{
    const bool flips = lattice_flips(lattice, pose);
    const uint32_t turns = flips ? pose - lattice->turn_count : pose;
    for (uint32_t side = 0; side < lattice->turn_count; side++) {
        const uint32_t label = edges[lattice_source_side(lattice, pose, side)];
        turned[side] = flips ? labels[label].reverse : label;
    }
    for (uint32_t side = lattice->turn_count; side < MAX_SIDES; side++) {
        turned[side] = side < lattice->side_count ? edges[side] : LABEL_ANY;
        turned[side] = flips ? labels[turned[side]].flipped : turned[side];
        for (uint32_t turn = 0; turn < turns; turn++)
            turned[side] = labels[turned[side]].turned;
    }
}

#endif
