/* Sampling: draws a layout quickly, and never proves anything. */
#ifndef INLAY_GENERATE_GENERATE_H
#define INLAY_GENERATE_GENERATE_H

#include "base/budget.h"
#include "generate/board/sampling.h"

/* Goes up in a release that changes which layout a seed gives. */
enum { GENERATOR_NUMBER = 2 };

/*
 * Makes one attempt, which ends by itself or with the budget. `layout`, zeroed or old, is made
 * anew. OUTCOME_FOUND is still to be verified. With OUTCOME_UNDECIDED the layout is what the
 * attempt reached, and cells that it could not fill are blank. Never returns OUTCOME_NONE.
 */
enum outcome generate_attempt(const struct scenario *scenario, const struct sampling *sampling,
                              struct budget *budget, struct layout *layout,
                              struct sample_report *report);

#endif
