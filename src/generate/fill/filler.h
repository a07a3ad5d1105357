/* What the parts of a fill in blocks share. */
#ifndef INLAY_GENERATE_FILLER_H
#define INLAY_GENERATE_FILLER_H

#include "generate/fill/block.h"
#include "generate/fill/tuning.h"

/* A way to cut a layer into blocks and to search them. */
struct care {
    int32_t width, height;
    /* How far past a block cells are kept, then searched, then propagated. */
    int32_t kept, searched, propagated;
    uint32_t max_failures, tries; /* the latter for a block that has failed, in attempt 0 */
    bool is_fenced;               /* as in a frame's plan */
    bool is_spiral;
    bool stirs; /* it draws filled cells again, and a block that fails stays as it was */
};

struct filler {
    struct odds *odds;
    struct board *board;
    struct layer *layer;
    uint64_t seed;
    const struct care *care;
    bool is_watched;
    bool can_take_more_care;   /* than `care` */
    bool can_fence;            /* should this fill fail */
    const uint64_t *calm;      /* as in a block's try */
    uint32_t blocks, restarts; /* at this care, */
    uint64_t stubborn_work;    /* and the work of those restarts */
    struct balance *balance;   /* or NULL */
    struct balance *upright;   /* as in a block's try; NULL if the fill is to make no spiral */
    bool is_steered;           /* whether that follows each cell, or only whole waves */
    uint32_t counted;          /* cells of such waves since the last refit */
    uint64_t work, most_work;  /* done, and after which it gives up */
    int32_t width, height;     /* of the part to fill, from the top left corner */
    uint32_t threads;
    struct frame *frames; /* for each thread */
    struct block_try *wave;
};

/* A measure of time that takes the size of the tile set into account, as nodes do not. */
static inline uint64_t work_of(const struct layer *layer, uint64_t cells)
{
    return cells * (layer->words + 1);
}

/* `number` counts the tries at a block, from 0. */
struct block_try filler_plan(const struct filler *filler, struct box block, uint32_t number);

/* Charges a try to the board. False when the attempt must end. */
bool filler_account(struct filler *filler, const struct block_try *try);

/* Fills the open cells by the first of the ways in fill.c that succeeds. */
bool fill_in_blocks(struct filler *filler);

/* The same with a balance, which is fitted in pilot fills. */
bool fill_balanced(struct filler *filler);

enum waves_end { WAVES_DONE, WAVES_NEED_CARE, WAVES_STUCK };

/* Goes over the whole layer with the filler's care. */
enum waves_end fill_in_waves(struct filler *filler);

/* Tries a block again and again, reaching further back over its neighbours and giving up more. */
bool fill_stubborn_block(struct filler *filler, struct box block);

#endif
