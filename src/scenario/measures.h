/* The number by which a named [count], [path], [area] or [quest] tells layouts apart. */
#ifndef INLAY_SCENARIO_MEASURES_H
#define INLAY_SCENARIO_MEASURES_H

#include "base/budget.h"
#include "scenario/layout.h"

enum { NO_MEASURE = -1 };

/* Whether its kind has a measure; and whether it has a name besides. */
bool rule_could_measure(const struct rule *rule);
bool rule_has_measure(const struct rule *rule);

/*
 * The least, where the rule has several or the map is a range of chunks. NO_MEASURE where it has
 * none, and with a warning where a quest is past the limits. The layout may break any rule. False
 * after an error.
 */
bool measure_rule(const struct scenario *scenario, const struct layout *layout,
                  const struct rule *rule, struct clock *clock, struct messages *messages,
                  int64_t *value);

#endif
