/*
 * An endless world, as docs/chunks.md describes it. It starts as a background that repeats. Three
 * rounds then draw blocks of it anew: the corners of the chunks, strips along the seams, and the
 * chunks themselves. The blocks of a round do not overlap, and each depends on the rounds before.
 * A pass, as through mountains, is ground that is favoured for the ways from chunk to chunk.
 */
#ifndef INLAY_CHUNK_WORLD_H
#define INLAY_CHUNK_WORLD_H

#include "chunk/excerpt.h"
#include "decide/decide.h"
#include "verify/verify.h"

enum block_kind { BLOCK_CORNER, BLOCK_NORTH, BLOCK_WEST, BLOCK_CHUNK };

/* The top left corner of a chunk, the strip along one of its seams, or the chunk. */
struct block {
    enum block_kind kind;
    int64_t x, y;
};

/* A corner or a strip. */
struct drawn_block {
    struct block block;
    struct tract tract; /* it has no faces until it is drawn */
};

struct world {
    const struct scenario *home; /* that of the rule file, with the world's seed */
    const struct deciding *deciding;
    struct arena arena;
    int32_t strip_x, strip_y;         /* how far a strip reaches from its seam, along each axis */
    int32_t spare;                    /* how far a corner reaches past the part of it that lasts */
    const struct constraint *passing; /* the [connect] that has passes, or NULL */
    struct steering passes;           /* the factor on its ground in the middle of one */
    struct tract background;          /* one period; it has no faces if none was found */

    /* What stands in for the counts under noise: a factor for each, the same all over the world. */
    struct steering *climate;
    const struct constraint **climate_counts;
    uint32_t climate_size;

    struct drawn_block *drawn; /* the latest of each kind, for two rows of so many columns */
    uint32_t columns;
    struct decision_stats stats;
    uint64_t quest_steps; /* as in struct verifying */
    bool out_of_memory;
};

/* False once memory, the time or the caller's nodes have run out. All that is drawn is then void.
 */
bool world_goes_on(const struct world *world);

/* Passes `enough` on, and remembers a lack of memory. */
static inline bool world_had_memory(struct world *world, bool enough)
{
    world->out_of_memory |= !enough;
    return enough;
}

struct extent block_extent(const struct world *world, struct block block);

/* One attempt of the sampler at an excerpt, in a number of nodes. `layout` is as for that. */
enum outcome world_sample(struct world *world, const struct excerpt *excerpt, struct block block,
                          uint32_t attempt, uint64_t nodes, struct layout *layout);

/* Verifies what was drawn of a block, and traces its first faults. `faults` must be freed. */
enum outcome world_verify(struct world *world, const struct excerpt *excerpt,
                          const struct layout *layout, struct faults *faults);

/* background.c: sets `background`. */
void find_background(struct world *world);

/* climate.c: sets `climate`. */
void fit_climate(struct world *world);

/* Gives an excerpt the [weight] sections, the passes and, if asked, the climate. */
void world_steer(const struct world *world, struct excerpt *excerpt, bool with_climate);

/* passes.c: sets `passing` and `passes`. */
void find_passes(struct world *world);

/* For each cell of an open map, how much of their factor it has. NULL when memory runs out. */
const uint8_t *mask_of_passes(const struct world *world, const struct map *map,
                              struct arena *arena);

/* seams.c */

/* The world in and round a strip or a chunk, before that is drawn. False unless it goes on. */
bool world_before(struct world *world, struct block block, struct tract *before);

/* A step across a seam. */
struct gate {
    uint32_t cell; /* or NO_CELL for none */
    enum side side;
};

/* Where a [connect] leaves a chunk across one of its four seams. */
struct gate gate_of(struct world *world, struct block chunk, enum side seam,
                    const struct connectivity *net);

/* inside.c: as decide_generate(), for one chunk. */
enum outcome draw_chunk(struct world *world, struct block chunk, struct decision *decision);

/* endless.c: true if the rules are proved not to go on for ever. `decision` then says why. */
bool refute_by_tiles(struct world *world, struct decision *decision);
bool refute_by_search(struct world *world, struct decision *decision);

#endif
