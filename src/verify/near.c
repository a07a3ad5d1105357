/* [near]: each thing of `of` has the right number of `to` close by. */
#include <inttypes.h>
#include <stdio.h>

#include "scenario/sight.h"
#include "verify/nearby.h"

static struct phrase sides_phrase(const struct map *map, uint32_t sides)
{
    struct phrase phrase = {""};
    size_t length = 0;
    EACH_SIDE (side, map)
        if (sides & 1U << side)
            length += (size_t)snprintf(phrase.text + length, sizeof phrase.text - length, " %s %s",
                                       length ? "or" : "to the", map_side_name(map, side));
    return phrase;
}

static void report_count(struct check *check, const char *name, uint32_t cell, uint32_t layer,
                         int64_t count)
{
    const struct sight_sum *sight = &as_near(check->rule)->sum;
    const struct vicinity_sum *near = &sight->sum;
    report(check, cell, layer, "'%s' has %" PRId64 "%s of '%s' %swithin %d%s, and must have %s",
           name, count, count > near->is.high ? " or more" : "", near->to.text,
           sight->blocked_by.parts ? "in sight " : "", near->radius,
           sides_phrase(check->map, near->sides).text, range_phrase(near->is).text);
}

/* On an open map, what a thing lacks may lie past the rim. */
static bool may_be_served(const struct check *check, uint32_t cell, int64_t count)
{
    const struct vicinity_sum *near = &as_near(check->rule)->sum.sum;
    return check->map->is_open && count < near->is.low &&
           rim_distance(check->map, cell) < MAX(near->radius, 1);
}

static bool report_subject(void *data, const struct close_things *wrong)
{
    const struct listed_thing *subject = wrong->subject;
    const struct sight_sum *sight = &as_near(((struct check *)data)->rule)->sum;
    for (uint32_t i = 0; sight->of_areas.count + sight->to_areas.count == 0 && i < subject->size;
         i++)
        if (may_be_served(data, subject->cells[i], wrong->count))
            return goes_on(data);
    report_count(data, subject->name, subject->cells[0], subject->layer, wrong->count);
    return goes_on(data);
}

void check_near(struct check *check)
{
    const struct sight_sum *sight = &as_near(check->rule)->sum;
    const struct vicinity_sum *near = &sight->sum;
    if (!is_plain_vicinity(sight) || !map_is_of_squares(check->map)) {
        const struct survey survey = survey_of(check);
        find_wrong_vicinities(&survey, sight, report_subject, check);
        return;
    }
    struct nearby nearby = {.selector = &near->to,
                            .metric = near->metric,
                            .sides = near->sides,
                            .distance = near->radius,
                            .is_strict = near->is_strict,
                            .is = near->is};
    if (!nearby_start(&nearby, check))
        return;
    for (struct thing thing = {0}; next_thing(check, &near->of, &thing);) {
        bool holds = nearby_holds(&nearby, &thing);
        for (uint32_t i = 0; !holds && i < thing.size; i++)
            holds = may_be_served(check, thing_cell(check, &thing, i), nearby.count);
        if (!holds)
            report_count(check, thing_name(check, &thing), thing.cell, thing.layer, nearby.count);
    }
}
