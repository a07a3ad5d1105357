#include "support/primitives.h"

#include <stdlib.h>

#include "scenario/sight.h"
#include "verify/nearby.h"

static void check_as(struct check *check, const struct rule_kind *kind, const void *data)
{
    const struct rule *own = check->rule;
    const struct rule alike = {own->section, own->source, .kind = kind, .data = data};
    struct faults *faults = check->faults;
    const size_t first = faults ? faults->list.count : 0;
    check->rule = &alike;
    kind->check(check);
    check->rule = own;
    for (size_t i = first; faults && i < faults->list.count; i++)
        faults->list.at[i].rule = own;
}

static bool report_subject(void *data, const struct close_things *wrong)
{
    report(data, wrong->subject->cells[0], wrong->subject->layer, "too few or too many are close");
    return goes_on(data);
}

/* No kind says every vicinity. Along a side, less than a radius is at most one step fewer. */
static void check_vicinity(struct check *check, const struct vicinity_sum *sum)
{
    if (!map_is_of_squares(check->map)) {
        const struct survey survey = survey_of(check);
        find_wrong_vicinities(&survey, &(struct sight_sum){.sum = *sum}, report_subject, check);
        return;
    }
    struct nearby nearby = {.selector = &sum->to,
                            .metric = sum->metric,
                            .sides = sum->sides,
                            .distance = MAX(sum->radius - (sum->sides && sum->is_strict), 0),
                            .is_strict = sum->is_strict && !sum->sides,
                            .is = sum->is};
    if (!nearby_start(&nearby, check))
        return;
    for (struct thing thing = {0}; next_thing(check, &sum->of, &thing);)
        if (!nearby_holds(&nearby, &thing))
            report(check, thing.cell, thing.layer, "too few or too many are close");
}

static void check_constraint(struct check *check, const struct constraint *constraint)
{
    const struct area in = constraint->in;
    const struct connectivity *joined = &constraint->connected;
    const struct distance *path = &constraint->distance;
    switch (constraint->primitive) {
    case MASK_PINS:
        check_as(check, &sketch_kind, &(struct sketch_rule){constraint->pins});
        break;
    case MASK_MATCH:
        check_as(check, &fill_kind, &(struct fill_rule){in, constraint->selector});
        break;
    case MASK_CONFINE:
        check_as(check, &confine_kind, &(struct confine_rule){in, .of = constraint->selector});
        break;
    case SUM_GROUP:
        check_as(check, &count_kind, &(struct count_rule){in, {.sum = constraint->group}});
        break;
    case SUM_VICINITY:
        check_vicinity(check, &constraint->vicinity);
        break;
    case SUM_PATTERN:
        check_as(check, &forbid_kind, &(struct forbid_rule){in, constraint->pattern});
        break;
    case TABLE_WINDOWS:
        check_as(check, &sample_kind, &(struct sample_rule){in, constraint->table});
        break;
    case GRAPH_CONNECTED:
        check_as(check, &connect_kind, &(struct connect_rule){joined->walk, joined->join});
        break;
    case GRAPH_DISTANCE:
        check_as(check, &path_kind,
                 &(struct path_rule){{*path, {.has_only_steps = true}, .spread = RANGE_OPEN}});
        break;
    case GRAPH_AREAS:
        check_as(check, &area_kind, &(struct area_rule){constraint->areas});
        break;
    case SUM_AREAS:
        check_as(check, &count_kind, &(struct count_rule){in, constraint->area_sum});
        break;
    case SUM_SIGHT:
        check_as(check, &near_kind, &(struct near_rule){constraint->sight});
        break;
    case GRAPH_TRAVEL:
        check_as(check, &path_kind, &(struct path_rule){constraint->travel});
        break;
    case GRAPH_QUEST:
        check_as(check, &quest_kind, &(struct quest_rule){constraint->quest});
        break;
    case PRIMITIVES:
        abort();
    }
}

static void check_constraints(struct check *check)
{
    for (uint32_t i = 0; i < check->rule->constraint_count && goes_on(check); i++)
        check_constraint(check, &check->rule->constraints[i]);
}

void rule_of_constraints(struct rule *rule, struct constraint *constraints, uint32_t count)
{
    static const struct rule_kind kind = {check_constraints};
    *rule = (struct rule){rule->section, rule->source, constraints, count, .kind = &kind};
    for (uint32_t i = 0; i < count; i++)
        constraints[i].rule = rule;
}
