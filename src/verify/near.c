/* [near]: each thing of `of` has the right number of `to` close by. */
#include <inttypes.h>
#include <stdio.h>

#include "scenario/sight.h"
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

static void report_count(struct check *check, const char *name, uint32_t cell, uint32_t layer,
                         int64_t count)
{
    const struct sight_sum *sight = &as_near(check->rule)->sum;
    const struct vicinity_sum *near = &sight->sum;
    report(check, cell, layer, "'%s' has %" PRId64 "%s of '%s' %swithin %d%s, and must have %s",
           name, count, count > near->is.high ? " or more" : "", near->to.text,
           sight->blocked_by.parts ? "in sight " : "", near->radius, sides_phrase(near->sides).text,
           range_phrase(near->is).text);
}

static bool report_subject(void *data, const struct close_things *wrong)
{
    const struct listed_thing *subject = wrong->subject;
    report_count(data, subject->name, subject->cells[0], subject->layer, wrong->count);
    return goes_on(data);
}

void check_near(struct check *check)
{
    const struct sight_sum *sight = &as_near(check->rule)->sum;
    const struct vicinity_sum *near = &sight->sum;
    if (!is_plain_vicinity(sight)) {
        const struct survey survey = survey_of(check);
        find_wrong_vicinities(&survey, sight, report_subject, check);
        return;
    }
    struct nearby nearby = {.selector = &near->to,
                            .metric = near->metric,
                            .sides = near->sides,
                            .distance = near->radius,
                            .is = near->is};
    if (!nearby_start(&nearby, check))
        return;
    for (struct thing thing = {0}; next_thing(check, &near->of, &thing);)
        if (!nearby_holds(&nearby, &thing))
            report_count(check, thing_name(check, &thing), thing.cell, thing.layer, nearby.count);
}
