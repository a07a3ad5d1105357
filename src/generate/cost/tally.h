/* Tracks a group sum. A key is one group's count of one subject: the selector, or a part of it. */
#ifndef INLAY_GENERATE_TALLY_H
#define INLAY_GENERATE_TALLY_H

#include "generate/cost/things.h"

struct tally_group {
    struct range bounds;
    struct box box;
    uint32_t size;
    uint32_t seen; /* the latest piece that was counted in it */
};

struct tally_counter {
    uint32_t number;
    uint32_t aim; /* a number within the bounds that construction tries for */
};

struct group_tally {
    const struct index *things;
    struct tally_group *groups;
    struct tally_counter *counters; /* for each key: subject * group_count + group */
    uint32_t group_count, subject_count;
    uint32_t *subjects; /* of each part */
    uint32_t *parts;    /* of each subject; BLANK without `each` */
    uint32_t pieces_seen;
    bool is_dense, is_chained;
    bool has_aim;         /* else any number from `aim` up is as good */
    uint32_t latest_over; /* the key that last went further above its upper end */
};

static inline const struct tally_group *tally_group(const struct group_tally *tally, uint64_t key)
{
    return &tally->groups[key % tally->group_count];
}

static inline uint32_t tally_keys(const struct group_tally *tally)
{
    return tally->subject_count * tally->group_count;
}

/* The layer on which the things of one subject are placed. */
static inline uint32_t subject_layer(const struct board *board, const struct group_tally *tally,
                                     uint32_t subject)
{
    const uint32_t part = tally->parts[subject];
    return part ? board->scenario->parts[part].layer : top_layer(tally->things->layers);
}

/* Whether one more of a part would take a sum past its upper end, wherever it went. */
bool tallies_are_full(const struct draft *draft, uint32_t part);

/* The same for its aim. */
bool tallies_have_aim(const struct draft *draft, uint32_t part);

/* The key that counts a part in a cell, or the first of two. NO_KEY outside the area. */
#define NO_KEY UINT32_MAX
uint32_t tally_key_at(const struct board *board, const struct tracker *tracker, uint32_t part,
                      uint32_t cell);

/* Whether a cell lies in the area, and in the group of a key. */
bool tally_group_has(const struct board *board, const struct tracker *tracker, uint64_t key,
                     uint32_t cell);

#endif
