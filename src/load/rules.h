/* What the file of a kind of rule, in rules/, is given to load a section and to lower it. */
#ifndef INLAY_LOAD_RULES_H
#define INLAY_LOAD_RULES_H

#include "load/map/regions.h"
#include "load/numbers.h"
#include "load/parts/selectors.h"
#include "load/values.h"
#include "scenario/kinds.h"

/* Gives the rule its kind and its zeroed data. For `fill`, that is a struct fill_rule *. */
#define RULE_DATA(loader, rule, name)                                                              \
    ((struct name##_rule *)start_rule(loader, rule, &name##_kind, sizeof(struct name##_rule)))
void *start_rule(struct loader *loader, struct rule *rule, const struct rule_kind *kind,
                 size_t size);

/* Adds a constraint to the rule being loaded. An area that is left out is the whole map. */
void lower_to(struct loader *loader, struct constraint constraint);

/* `blocked-by`. */
struct selector read_blockers(struct loader *loader, const struct section *section);

/* Lowers a sum over what is near to SUM_VICINITY. What areas or blockers add becomes SUM_SIGHT. */
void lower_sight(struct loader *loader, struct sight_sum sight, struct source source);

#endif
