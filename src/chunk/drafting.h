/* What the files that draw a corner or a strip share. */
#ifndef INLAY_CHUNK_DRAFTING_H
#define INLAY_CHUNK_DRAFTING_H

#include "chunk/ways.h"
#include "chunk/world.h"

/* A gap in a long side of a strip. */
struct opening {
    int32_t along, z; /* the first is 0 for none */
};

/* What the tries at one block share. */
struct drafting {
    struct world *world;
    struct block block;
    struct tract *tract;  /* the best so far */
    struct scenario view; /* `home` on the block's map */
    struct arena arena;
    struct tract before;
    int32_t *depths;
    uint32_t try;
    bool *is_free;                 /* the gaps in the rim through which ways are made to cross */
    struct opening (*openings)[2]; /* for each rule and each long side */
    const uint8_t *passes;         /* or NULL */
    bool *is_shut_in;              /* ways that a chunk could not have reached */
    bool mends;                    /* this try changes `tract` only round those */
    bool is_crowded;               /* the seams had too many things for some count */
};

/* Whether a block keeps what the ways of the passes join in them. */
static inline bool keeps_to_passes(const struct world *world)
{
    return world->passing && world->passing->connected.join.parts;
}

/* seam_ways.c */

/* The step south or east across a strip's seam at which both chunks can best take up a way. */
struct gate find_gate(struct world *world, const struct ways *ways, enum block_kind kind);

/* Nothing lasts of the long sides of a strip, so one that is hard to draw need not fit there. */
void free_long_sides(const struct drafting *drafting);

/* Before the first try: frees the rim where ways are to cross it. */
void prepare_strip(struct drafting *drafting);

/* Adds a [connect] to a try, with the openings that its ways must join. */
void aim_at_ways(const struct drafting *drafting, struct excerpt *excerpt,
                 const struct constraint *connect);

/* Whether each chunk can join the ways of the block. If not, it prepares the next try. */
bool review_ways(struct drafting *drafting, const struct constraint *connect);

/* seam_counts.c */

/* Asks for as many things to a cell as a chunk has. */
void aim_at_count(const struct drafting *drafting, struct excerpt *excerpt,
                  const struct constraint *count);

/* Whether the block leaves each chunk room for its own things. */
bool review_count(struct drafting *drafting, const struct constraint *count);

/*
 * The seams would cut them, and a chunk cannot change the cells that a sample holds at its rim.
 * Those that the background is made of are left alone.
 */
void keep_areas_off_seams(const struct drafting *drafting, struct excerpt *excerpt,
                          const struct constraint *areas);

#endif
