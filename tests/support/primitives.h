/* Rules made of any constraints, such as no kind of rule lowers to. */
#ifndef INLAY_TESTS_PRIMITIVES_H
#define INLAY_TESTS_PRIMITIVES_H

#include "scenario/scenario.h"

/*
 * Makes `rule` hold when the constraints do, and marks them as its own. The verifier judges each by
 * the check of the kind that is most like it.
 */
void rule_of_constraints(struct rule *rule, struct constraint *constraints, uint32_t count);

#endif
