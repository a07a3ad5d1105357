/* A matrix and its watched constraints as clauses. Variable r + 1 says that row r is chosen. */
#ifndef INLAY_PROVE_CLAUSES_ENCODING_H
#define INLAY_PROVE_CLAUSES_ENCODING_H

#include "prove/clauses/formula.h"
#include "prove/members.h"

/* A thing that a layout may have: the selected tile on one slot, or one placed piece. */
struct possible_thing {
    literal is_there;
    struct placement placement;
    uint32_t number; /* the same on each of its cells, and below thing_numbers() */
    bool is_first;   /* of its cells */
};

static inline size_t thing_numbers(const struct compiled *compiled)
{
    return MAX_ORBIT * (size_t)compiled->matrix.row_count + compiled->matrix.column_count;
}

/* The things of one selector. Those over place p are listed from starts[p] to starts[p + 1]. */
struct thing_list {
    const struct possible_thing *things;
    uint32_t count;
    const uint32_t *starts;
};

/* A constraint that the clauses do not say. Only a walk of steps has the literals. */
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
 * Says all but graphs, areas and sight, which are left to cuts and to the watchers. FOUND,
 * NO_MEMORY, or UNDECIDED if the clock stops or there would be more than `most_literals`. Always
 * call encoding_free().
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
literal define_faces(struct encoding *encoding, uint32_t place, uint32_t layer, face_test *test,
                     const void *data);
literal define_match(struct encoding *encoding, uint32_t place, const struct selector *selector);
struct thing_list list_things(struct encoding *encoding, const struct selector *selector);

/* watched.c */
void encode_share(struct encoding *encoding, const struct constraint *constraint);
void encode_vicinity(struct encoding *encoding, const struct constraint *constraint);
void encode_patterns(struct encoding *encoding, const struct constraint *constraint);

/* table.c */
void encode_table(struct encoding *encoding, const struct constraint *constraint);

/* cuts.c */
void encode_walk(struct encoding *encoding, const struct constraint *constraint);

/* For each variable: whether a model sets it, and whether all models are known to agree. */
struct sat_model {
    const bool *is_true, *is_fixed;
};

/* Adds clauses that each layout keeps and the model breaks, if it breaks a walk in a plain way. */
void add_cuts(struct encoding *encoding, const struct sat_model *model);

#endif
