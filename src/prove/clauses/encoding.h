/* A matrix and its watched constraints as clauses. Variable r + 1 says that row r is chosen. */
#ifndef INLAY_PROVE_CLAUSES_ENCODING_H
#define INLAY_PROVE_CLAUSES_ENCODING_H

#include "prove/clauses/formula.h"
#include "prove/members.h"

/* A thing that a layout may have: the selected tile on one slot, or one placed piece. */
struct possible_thing {
    literal is_there;
    uint32_t cell, face; /* of a piece, its first face and where that lies; BLANK for a tile */
    uint32_t layer;
};

/* Then, in a layout that has both, they are one and the same thing. */
static inline bool share_one_slot(const struct possible_thing *a, const struct possible_thing *b)
{
    return a->cell == b->cell && a->layer == b->layer && a->face == b->face;
}

/* The things of one selector. Those over place p are listed from starts[p] to starts[p + 1]. */
struct thing_list {
    const struct possible_thing *things;
    uint32_t count;
    const uint32_t *starts, *over;
};

/* A graph. */
struct walk_literals {
    const struct constraint *constraint;
    literal *walkable; /* for each cell */
    literal *steps;    /* for each side of each cell */
    struct thing_list from, to;
};

struct encoding {
    const struct compiled *compiled;
    struct formula formula;
    struct arena arena;
    LIST(struct walk_literals) walks;
};

/*
 * Says all but graphs, which are left to cuts. FOUND, NO_MEMORY, or UNDECIDED if the
 * clock stops or there would be more than `most_literals`. Always call encoding_free().
 */
enum outcome encode(const struct compiled *compiled, uint64_t most_literals, struct clock *clock,
                    struct clauses *clauses, struct encoding *encoding);
enum outcome encoding_outcome(const struct encoding *encoding);
void encoding_free(struct encoding *encoding);

bool needs_cuts(const struct constraint *constraint);

/* cells.c */

typedef bool face_test(const struct face *face, const void *data);

/* Pushes each row that shows a face which passes the test. */
void push_faces(struct encoding *encoding, uint32_t place, uint32_t layer, face_test *test,
                const void *data);
literal define_match(struct encoding *encoding, uint32_t place, const struct selector *selector);
struct thing_list list_things(struct encoding *encoding, const struct selector *selector);
uint32_t possible_thing_size(const struct scenario *scenario, const struct possible_thing *thing);
uint32_t possible_thing_cell(const struct scenario *scenario, const struct possible_thing *thing,
                             uint32_t i);

/* watched.c */
void encode_share(struct encoding *encoding, const struct constraint *constraint);
void encode_vicinity(struct encoding *encoding, const struct constraint *constraint);
void encode_patterns(struct encoding *encoding, const struct constraint *constraint);

/* cuts.c */
void encode_walk(struct encoding *encoding, const struct constraint *constraint);

/* For each variable: whether a model sets it, and whether all models are known to agree. */
struct model {
    const bool *is_true, *is_fixed;
};

/* Adds clauses that each layout keeps and the model breaks, if it breaks a walk in a plain way. */
void add_cuts(struct encoding *encoding, const struct model *model);

#endif
