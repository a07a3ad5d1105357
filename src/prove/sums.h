/* A matrix as bounds on sums, and a Farkas certificate: a multiplier for each sum. */
#ifndef INLAY_PROVE_SUMS_H
#define INLAY_PROVE_SUMS_H

#include "compile/compile.h"
#include "cover/certificate.h"

/* What one row, or one choice of a colour, adds to a sum. */
struct addend {
    uint32_t row;
    int32_t amount;
};

/* Its addends end where those of the next sum start. */
struct sum {
    struct range bounds;
    uint32_t column, first_addend;
};

/*
 * Starts zeroed. Colours are expanded: past the matrix's own rows comes one for each colour of a
 * secondary column, which a solution takes when it gives the column that colour.
 */
struct linear {
    LIST(struct sum) sums; /* and one more, where the addends end */
    LIST(struct addend) addends;
    uint32_t sum_count, row_count;
    uint64_t negative_addends;
};

/* FOUND, NO_MEMORY, or UNDECIDED if the clock stops or there would be too many addends. */
enum outcome linear_from_matrix(const struct compiled *compiled, struct clock *clock,
                                struct linear *linear);
void linear_free(struct linear *linear);

/* Multipliers are at most this large either way. */
enum { LARGEST_MULTIPLIER = 1 << 24 };

/*
 * NONE if, with each sum multiplied, the rows that add more than 0 together add less than the
 * bounds demand, so that there is no solution. It uses integers only.
 */
enum outcome check_farkas(const struct linear *linear, const int32_t *multipliers);

/* The sums with a multiplier, and the rows that add to them, with names. False without memory. */
bool export_farkas(const struct compiled *compiled, const struct linear *linear,
                   const int32_t *multipliers, struct sums *sums);

#endif
