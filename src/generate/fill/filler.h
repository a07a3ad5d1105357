/* What the parts of a fill in blocks share. */
#ifndef INLAY_GENERATE_FILLER_H
#define INLAY_GENERATE_FILLER_H

#include "generate/fill/block.h"

enum { LOWEST_BLOCK = 8 };

/* The sampler: when a balance is fitted. Work is as work_of() counts it. */
enum {
    MOST_STEERED_CELLS = 1 << 14, /* on a map of so many, the balance follows each cell, */
    LARGEST_SPIRAL = 1 << 21,     /* and with so many rows in all cells the fill is one spiral */
    SPIRAL_FAILURES = 100,        /* dead ends that it may meet, */
    CELLS_FOR_A_FAILURE = 16,     /* and one more for so many cells */
    MOST_BALANCED_FILLS = 8,      /* of such a map, of which the best is kept, */
    CELLS_FOR_AN_ERROR = 64,      /* until no more than one in so many is out of balance */
    WORK_FOR_SHARES = 40000,      /* for all of them, */
    WORK_FOR_ORBITS = 16000,      /* and where weights are odds */
    EASY_WORK = 4,                /* times the least, after which a second fill is always made */
    CELLS_IN_A_FAILURE = 16,      /* the work of a dead end */
    EPOCHS = 16,                  /* of a larger map, after each of which the balance is refitted */
    PILOTS = 2,                   /* in blocks, before such a map, */
    PILOT_SIDE = 96,
    PILOT_WORK = 100000,      /* for all of them */
    PILOT_WIDTH = 64,         /* of the pilot bands of a sweep, */
    CELLS_FOR_A_PILOT = 4096, /* of which the map gets one for so many cells */
    FEWEST_PILOT_BANDS = 12,
    MOST_PILOT_BANDS = 40 /* which is what shares always get */
};

/* The sampler: a stretch of a sweep that has failed. */
enum {
    MENDED_PIECE = 16, /* it is filled in pieces so long, and those that fail too are mended, */
    MENDS_A_STEP = 12  /* up to so many for each step of a band; then the sweep gives up */
};

/* A way to cut a layer into blocks and to search them. */
struct care {
    int32_t width, height;
    /* How far past a block cells are kept, then searched, then propagated. */
    int32_t kept, searched, propagated;
    uint32_t max_failures, tries; /* the latter for a block that has failed, in attempt 0 */
    uint32_t scan;
    bool is_fenced; /* as in a frame's plan */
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
