/* Works out a group sum in which areas or pieces take part. */
#ifndef INLAY_SCENARIO_GROUPS_H
#define INLAY_SCENARIO_GROUPS_H

#include "scenario/survey.h"

/* A sum that is out of its bounds. */
struct wrong_amount {
    const struct listed_thing *group; /* its `name` is NULL unless it is an area or a piece */
    uint32_t size, first_cell;        /* of its cells in the regions; NO_CELL if there is none */
    const char *subject;              /* the selector or, with `each`, one part or class */
    uint32_t amount;
    struct range bounds;
};

/* Returns whether to look for more. */
typedef bool amount_reporter(void *data, const struct wrong_amount *wrong);

/* Also false if the reporter ended it. */
bool find_wrong_amounts(const struct survey *survey, const struct area_sum *sum,
                        const struct area *in, amount_reporter *reporter, void *data);

#endif
