/* A scenario as clauses, for `inlay compile -o F.cnf`. */
#ifndef INLAY_PROVE_EXPORT_H
#define INLAY_PROVE_EXPORT_H

#include "compile/compile.h"
#include "cover/certificate.h"

/*
 * Makes clauses with exactly as many models as the scenario has layouts. False, with an error, for
 * a rule that clauses cannot hold, a scenario that is too large, or a clock that stopped. `clauses`
 * ends with clauses_free() either way.
 */
bool export_clauses(const struct scenario *scenario, struct clock *clock, struct clauses *clauses,
                    struct messages *messages);

/* All but graphs. UNDECIDED if the clock stops or the clauses would be too many. */
enum outcome encode_matrix(const struct compiled *compiled, struct clock *clock,
                           struct clauses *clauses);

/* Adds a comment for each variable that stands for a row. False if memory or time runs out. */
bool name_row_variables(const struct compiled *compiled, struct clock *clock,
                        struct clauses *clauses);

#endif
