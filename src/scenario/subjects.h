/* What a rule speaks of on a layout, to show it to people. Nothing here judges the rule. */
#ifndef INLAY_SCENARIO_SUBJECTS_H
#define INLAY_SCENARIO_SUBJECTS_H

#include "scenario/moves.h"

enum role { ROLE_REGION = 1, ROLE_SUBJECT = 2, ROLE_OBJECT = 4, ROLE_WALKABLE = 8, ROLE_AREA = 16 };

struct subjects {
    uint8_t *roles; /* for each cell, a sum of roles */
    step_list steps;
};

/* `roles` starts as zeros. A survey whose layout is NULL gives only the rule's region. */
bool find_subjects(const struct survey *survey, const struct rule *rule, struct subjects *subjects);

#endif
