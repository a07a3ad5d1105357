/*
 * Colour refinement, once for each pose of the tile set. A row's signature starts as its weight,
 * and each round adds the signatures of what fits at each side. A pose is taken for a symmetry if
 * it has the same signatures as no pose, and rows that have each other's then change places. A
 * wrong guess can only change how often rows come.
 */
#include "generate/odds/orbits.h"

#include <string.h>

#include "generate/board/masks.h"
#include "generate/odds/tuning.h"
#include "scenario/pose.h"

struct signatures {
    uint64_t in_pose[MAX_POSES];
};

struct refinement {
    const struct lattice *lattice;
    const struct stencil *stencil;
    struct signatures *of_rows;
    struct signatures *across[MAX_SIDES]; /* for each colour, the sum over the rows that fit it */
    bool *is_summed;                      /* for each colour of one side */
};

/* Whatever gives rows different odds tells them apart. */
static uint64_t first_signature(const struct odds *odds, const struct layer *layer, uint32_t row)
{
    const struct board *board = odds->draft->board;
    const uint32_t face = layer->faces[row];
    uint64_t signature =
        random_hash(board->weights[face], bitset_has(masks_base_rows(layer, 0), row));
    for (uint32_t i = 0; i < odds->drift_count; i++)
        if (selector_covers(&odds->drifts[i].steering->of, &board->scenario->faces[face]))
            signature = random_hash(signature, i);
    for (uint32_t i = 0; layer->number == 0 && i < odds->lean_count; i++)
        if (bitset_has(odds->leans[i].rows, row))
            signature = random_hash(signature, odds->drift_count + i);
    return signature;
}

static void sum_across(const struct refinement *refinement, enum side side)
{
    const struct stencil *stencil = refinement->stencil;
    memset(refinement->is_summed, 0, stencil->row_count * sizeof *refinement->is_summed);
    for (uint32_t row = 0; row < stencil->row_count; row++) {
        const uint32_t colour = stencil->ties[side].colours[row];
        if (refinement->is_summed[colour])
            continue;
        struct signatures sum = {0};
        FOR_EACH_ROW (other, stencil_fitting(stencil, side, row), stencil->words)
            for (uint32_t pose = 0; pose < lattice_pose_count(refinement->lattice); pose++)
                sum.in_pose[pose] += refinement->of_rows[other].in_pose[pose];
        refinement->across[side][colour] = sum;
        refinement->is_summed[colour] = true;
    }
}

/* One round. Returns a bit for each pose that may still be a symmetry. */
static uint32_t refine(const struct refinement *refinement)
{
    const struct stencil *stencil = refinement->stencil;
    const struct lattice *lattice = refinement->lattice;
    for (enum side side = 0; side < lattice->side_count; side++)
        sum_across(refinement, side);
    uint32_t poses = 0;
    struct signatures total = {0};
    for (uint32_t pose = 0; pose < lattice_pose_count(refinement->lattice); pose++) {
        for (uint32_t row = 0; row < stencil->row_count; row++) {
            uint64_t *signature = &refinement->of_rows[row].in_pose[pose];
            for (uint32_t side = 0; side < lattice->side_count; side++) {
                const uint32_t source =
                    side < lattice->turn_count ? lattice_source_side(lattice, pose, side) : side;
                const uint32_t colour = stencil->ties[source].colours[row];
                *signature =
                    random_hash(*signature, refinement->across[source][colour].in_pose[pose]);
            }
            total.in_pose[pose] += *signature;
        }
        poses |= (uint32_t)(total.in_pose[pose] == total.in_pose[0]) << pose;
    }
    return poses;
}

static bool fit_alike(const struct stencil *stencil, enum side side, uint32_t a, uint32_t b)
{
    const uint64_t *first = stencil_fitting(stencil, side, a),
                   *second = stencil_fitting(stencil, side, b);
    return *first == *second && !memcmp(first, second, stencil->words * sizeof *first);
}

/*
 * In a set that has every combination of edges, all rows have neighbours of the same kinds. They
 * may still differ in how many rows could take their place at each corner.
 */
static void add_corners(const struct refinement *refinement)
{
    const struct stencil *stencil = refinement->stencil;
    const uint32_t sides = refinement->lattice->turn_count;
    for (uint32_t row = 0; row < stencil->row_count; row++) {
        uint32_t rivals[1 << MAX_SIDES] = {0}; /* for each pair of sides */
        for (uint32_t other = 0; other < stencil->row_count; other++) {
            uint32_t alike = 0;
            for (enum side side = 0; side < sides; side++)
                alike |= (uint32_t)fit_alike(stencil, side, row, other) << side;
            for (uint32_t side = 0; alike && side < sides; side++) {
                const uint32_t pair = 1U << side | 1U << (side + 1) % sides;
                rivals[pair] += (alike & pair) == pair;
            }
        }
        for (uint32_t pose = 0; pose < lattice_pose_count(refinement->lattice); pose++)
            for (uint32_t side = 0; side < sides; side++) {
                uint64_t *signature = &refinement->of_rows[row].in_pose[pose];
                *signature = random_hash(
                    *signature, rivals[1U << lattice_source_side(refinement->lattice, pose, side) |
                                       1U << lattice_source_side(refinement->lattice, pose,
                                                                 (side + 1) % sides)]);
            }
    }
}

/* The least signature of a row in any of the poses, or 0 if it has only one. */
static uint64_t orbit_key(const struct signatures *signatures, uint32_t poses)
{
    uint64_t least = signatures->in_pose[0], most = least;
    for (; poses; poses &= poses - 1) {
        least = MIN(least, signatures->in_pose[word_lowest(poses)]);
        most = MAX(most, signatures->in_pose[word_lowest(poses)]);
    }
    return least == most ? 0 : least;
}

static const struct part *part_of_row(const struct board *board, const struct layer *layer,
                                      uint32_t row)
{
    return &board->scenario->parts[orientation_of(board, layer->faces[row])->part];
}

static void join_symmetric_rows(const struct odds *odds, const struct layer *layer,
                                uint32_t *orbits)
{
    struct board *board = odds->draft->board;
    const uint32_t count = layer->stencil.row_count;
    struct refinement refinement = {board->map->lattice, &layer->stencil,
                                    BOARD_NEW(board, struct signatures, count),
                                    .is_summed = BOARD_NEW(board, bool, count)};
    uint64_t *keys = BOARD_NEW(board, uint64_t, count);
    EACH_SIDE (side, board->map)
        refinement.across[side] =
            BOARD_NEW(board, struct signatures, layer->stencil.ties[side].colour_count);
    if (board->arena.failed)
        return;
    for (uint32_t row = 0; row < count; row++) {
        const uint64_t signature = first_signature(odds, layer, row);
        for (uint32_t pose = 0; pose < MAX_POSES; pose++)
            refinement.of_rows[row].in_pose[pose] = signature;
    }
    if (count <= MOST_CORNERED_ROWS)
        add_corners(&refinement);
    uint32_t poses = UINT32_MAX;
    for (uint32_t round = 0; round < REFINEMENTS && poses != 1; round++)
        poses = refine(&refinement);
    for (uint32_t row = 0; row < count; row++) {
        if (part_of_row(board, layer, row)->orientation_count == 1)
            keys[row] = orbit_key(&refinement.of_rows[row], poses);
        for (uint32_t first = 0; keys[row] && first < orbits[row]; first++)
            if (keys[first] == keys[row])
                orbits[row] = first;
    }
}

const uint32_t *orbits_find(const struct odds *odds, const struct layer *layer)
{
    struct board *board = odds->draft->board;
    const uint32_t count = layer->stencil.row_count;
    uint32_t *orbits = BOARD_NEW(board, uint32_t, count), unturned = 0;
    if (!orbits)
        return NULL;
    /* The rows of a part follow each other. */
    for (uint32_t row = 0; row < count; row++) {
        const struct part *part = part_of_row(board, layer, row);
        const bool goes_on = row > 0 && part == part_of_row(board, layer, row - 1);
        orbits[row] = goes_on && part->orientation_count > 1 ? orbits[row - 1] : row;
        unturned += part->orientation_count == 1;
    }
    if (unturned > 1 && count <= MOST_REFINED_ROWS)
        join_symmetric_rows(odds, layer, orbits);
    return board->arena.failed ? NULL : orbits;
}
