/* Repair: the search, started from a stored layout and charged for each cell that it changes. */
#ifndef INLAY_GENERATE_REPAIR_H
#define INLAY_GENERATE_REPAIR_H

#include "base/budget.h"
#include "generate/board/sampling.h"
#include "scenario/original.h"

/*
 * As generate_attempt(). What `sampling` keeps must be placements of the original. `faults` has the
 * cells round which later attempts draw anew.
 */
enum outcome repair_attempt(const struct original *original, const struct sampling *sampling,
                            const uint32_t *faults, size_t fault_count, struct budget *budget,
                            struct layout *layout, struct sample_report *report);

/* The same from `layout`, which may be far from the original. Its blank ground is filled in. */
enum outcome repair_from(const struct original *original, const struct sampling *sampling,
                         struct budget *budget, struct layout *layout,
                         struct sample_report *report);

#endif
