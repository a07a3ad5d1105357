/* [spacing]: no thing of `to` is too close to one of `of`. */
#include "scenario/sight.h"
#include "verify/nearby.h"

static bool report_pair(void *data, const struct close_things *wrong)
{
    struct check *check = data;
    const struct spacing_rule *spacing = as_spacing(check->rule);
    const uint32_t other = wrong->last->cells[0];
    report(check, wrong->subject->cells[0], wrong->subject->layer,
           "'%s' is less than %d from '%s' at %s%s", wrong->subject->name, spacing->at_least,
           wrong->last->name, cell_name(check->map, other).text,
           spacing->blocked_by.parts ? ", and in sight of it" : "");
    return goes_on(check);
}

static void check_plainly(struct check *check, const struct vicinity_sum *sum)
{
    struct nearby nearby = {.selector = &sum->to,
                            .metric = sum->metric,
                            .distance = sum->radius,
                            .is_strict = true,
                            .is = {0, 0}};
    if (!nearby_start(&nearby, check))
        return;
    for (struct thing thing = {0}; next_thing(check, &sum->of, &thing);)
        if (!nearby_holds(&nearby, &thing))
            report(check, thing.cell, thing.layer, "'%s' is less than %d from '%s' at %s",
                   thing_name(check, &thing), sum->radius, thing_name(check, &nearby.last),
                   cell_name(check->map, nearby.last.cell).text);
}

/* It frees the scratch arena, so that many kinds take no more memory than one. */
static void check_between(struct check *check, struct selector of, struct area_classes of_areas,
                          struct selector to, struct area_classes to_areas)
{
    const struct spacing_rule *spacing = as_spacing(check->rule);
    const struct survey survey = survey_of(check);
    const struct sight_sum sight = {
        {of, to, {0, 0}, spacing->at_least, .is_strict = true, spacing->metric},
        of_areas,
        to_areas,
        spacing->blocked_by};
    if (is_plain_vicinity(&sight) && map_is_of_squares(check->map))
        check_plainly(check, &sight.sum);
    else
        find_wrong_vicinities(&survey, &sight, report_pair, check);
    check->out_of_memory |= check->scratch.failed;
    arena_free(&check->scratch);
}

void check_spacing(struct check *check)
{
    const struct spacing_rule *spacing = as_spacing(check->rule);
    if (!spacing->each) {
        check_between(check, spacing->of, spacing->of_areas, spacing->to, spacing->to_areas);
        return;
    }
    uint8_t *parts = ARENA_NEW(&check->lasting, uint8_t, check->scenario->part_count);
    const struct selector one = {parts, spacing->of.text};
    check->out_of_memory |= !parts;
    for (uint32_t part = 0; parts && part < check->scenario->part_count && goes_on(check); part++) {
        if (selector_has(&spacing->of, part)) {
            parts[part] = SELECTOR_CHOSEN;
            check_between(check, one, NO_AREAS, one, NO_AREAS);
            parts[part] = 0;
        }
    }
    for (uint32_t i = 0; i < spacing->of_areas.count && goes_on(check); i++) {
        const struct area_classes kind = {&spacing->of_areas.at[i], 1};
        check_between(check, one, kind, one, kind);
    }
}
