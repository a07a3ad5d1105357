/*
 * The warnings of `inlay check`: what is legal in a rule file, and unlikely to be meant. None says
 * whether the rules can hold, which is for the proofs.
 */
#ifndef INLAY_WARN_WARN_H
#define INLAY_WARN_WARN_H

#include "scenario/scenario.h"

/* Adds a warning for each flaw. False only when memory runs out. */
bool warn_of_flaws(const struct scenario *scenario, struct messages *messages);

#endif
