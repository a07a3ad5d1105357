/* [near]: each thing of `of` has the right number of `to` close by. */
#include <inttypes.h>
#include <stdio.h>

#include "verify/nearby.h"

static struct phrase sides_phrase(uint32_t sides)
{
    struct phrase phrase = {""};
    size_t length = 0;
    for (enum side side = NORTH; side < SIDES; side++)
        if (sides & 1U << side)
            length += (size_t)snprintf(phrase.text + length, sizeof phrase.text - length, " %s %s",
                                       length ? "or" : "to the", side_name(side));
    return phrase;
}

void check_near(struct check *check)
{
    const struct vicinity_sum *near = &as_near(check->rule)->sum;
    struct nearby nearby = {.selector = &near->to,
                            .metric = near->metric,
                            .sides = near->sides,
                            .distance = near->radius,
                            .is = near->is};
    if (!nearby_start(&nearby, check))
        return;
    for (struct thing thing = {0}; next_thing(check, &near->of, &thing);)
        if (!nearby_holds(&nearby, &thing))
            report(check, thing.cell, thing.layer,
                   "'%s' has %" PRId64 "%s of '%s' within %d%s, and must have %s",
                   thing_name(check, &thing), nearby.count,
                   nearby.count > near->is.high ? " or more" : "", near->to.text, near->radius,
                   sides_phrase(near->sides).text, range_phrase(near->is).text);
}
