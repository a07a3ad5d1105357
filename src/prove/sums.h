/* A matrix as bounds on sums, and a Farkas certificate: a multiplier for each sum. */
#ifndef INLAY_PROVE_SUMS_H
#define INLAY_PROVE_SUMS_H

#include "compile/compile.h"
#include "cover/certificate.h"

/*
 * Colours are expanded: past the matrix's own rows comes one for each colour of a secondary column,
 * which a solution takes when it gives the column that colour. FOUND, NO_MEMORY, or UNDECIDED if
 * the clock stops or there would be too many entries.
 */
enum outcome sums_from_matrix(const struct compiled *compiled, struct clock *clock,
                              struct sums *sums);

/* Multipliers are at most this large either way. */
enum { LARGEST_MULTIPLIER = 1 << 24 };

/*
 * NONE if, with each sum multiplied, the rows that add more than 0 together add less than the
 * bounds demand, so that there is no solution. It uses integers only.
 */
enum outcome check_farkas(const struct sums *sums);

/* Copies the sums with a multiplier and the rows that add to them. False without memory. */
bool export_farkas(const struct compiled *compiled, const struct sums *all,
                   struct sums *certificate);

#endif
