/* [count]: each group of cells has the right number of things, or share of cells that match. */
#include <stdio.h>

#include "scenario/groups.h"
#include "verify/things.h"

struct cell_group {
    uint32_t size;       /* its cells in the regions */
    uint32_t first_cell; /* of those */
    uint32_t last_thing; /* the id of the last that it counted, plus 1 */
};

struct group_amount {
    uint32_t amount;
    uint32_t last_cell;
};

/* There is a tally for each group and each subject: the whole selector or, with `each`, a part. */
struct group_counter {
    struct check *check;
    const struct group_sum *count;
    const struct area *in;
    struct cell_group *groups;
    struct group_amount *tallies;
    uint32_t group_count, subject_count;
    uint32_t *subjects; /* for each part */
};

/* The groups that hold a cell, which is no hole, within the regions. Returns how many. */
static uint32_t groups_at(const struct group_counter *counter, uint32_t cell, uint32_t groups[2])
{
    const struct check *check = counter->check;
    if (!area_has(counter->in, cell))
        return 0;
    groups[0] = 0;
    return counter->group_count == 1 ? 1
                                     : count_groups_of(counter->count, check->map, cell, groups);
}

static struct group_amount *tally_of(const struct group_counter *counter, uint32_t part,
                                     uint32_t group)
{
    return &counter->tallies[(size_t)counter->subjects[part] * counter->group_count + group];
}

static bool start_counter(struct group_counter *counter)
{
    struct check *check = counter->check;
    const struct group_sum *count = counter->count;
    counter->subjects = check_new(check, check->scenario->part_count, sizeof *counter->subjects);
    if (!counter->subjects)
        return false;
    counter->subject_count = !count->each;
    for (uint32_t part = 0; count->each && part < check->scenario->part_count; part++)
        if (selector_has(&count->of, part))
            counter->subjects[part] = counter->subject_count++;
    counter->group_count = count_group_total(count, check->map);
    counter->groups = check_new(check, counter->group_count, sizeof *counter->groups);
    counter->tallies =
        check_new(check, counter->group_count, counter->subject_count * sizeof *counter->tallies);
    return counter->groups && counter->tallies;
}

static void add_one(struct group_counter *counter, uint32_t part, uint32_t group, uint32_t cell)
{
    struct group_amount *tally = tally_of(counter, part, group);
    tally->amount++;
    tally->last_cell = cell;
}

/* Whether `cell` is the first of the cells of a thing that lies in the regions. */
static bool is_first_within(const struct group_counter *counter, const struct thing *thing,
                            uint32_t cell)
{
    const struct check *check = counter->check;
    const ptrdiff_t number =
        face_at(check, thing->layer, cell) - face_at(check, thing->layer, thing->cell);
    for (uint32_t i = (uint32_t)number; i-- > 0;)
        if (area_has(counter->in, thing_cell(check, thing, i)))
            return false;
    return true;
}

/* A thing counts once in each group that it touches. */
static void tally_thing(struct group_counter *counter, const struct thing *thing)
{
    for (uint32_t i = 0, groups[2]; i < thing->size; i++) {
        const uint32_t cell = thing_cell(counter->check, thing, i);
        for (uint32_t g = groups_at(counter, cell, groups); g-- > 0;) {
            if (counter->groups[groups[g]].last_thing != thing->id + 1)
                add_one(counter, thing->part, groups[g], cell);
            counter->groups[groups[g]].last_thing = thing->id + 1;
        }
    }
}

static void tally_cell(struct group_counter *counter, uint32_t cell)
{
    const struct check *check = counter->check;
    const struct group_sum *count = counter->count;
    struct thing things[MAX_THINGS_IN_CELL];
    uint32_t groups[2];
    const uint32_t group_count = groups_at(counter, cell, groups);
    for (uint32_t g = 0; g < group_count; g++)
        if (counter->groups[groups[g]].size++ == 0)
            counter->groups[groups[g]].first_cell = cell;
    if (!count->is_share) {
        for (uint32_t t = things_at(check, &count->of, cell, things); t-- > 0;)
            if (is_first_within(counter, &things[t], cell))
                tally_thing(counter, &things[t]);
    } else if (matches(check, &count->of, cell)) {
        things[0].part = BLANK;
        for (uint32_t t = count->each ? things_at(check, &count->of, cell, things) : 1; t-- > 0;)
            for (uint32_t g = 0; g < group_count; g++)
                add_one(counter, things[t].part, groups[g], cell);
    }
}

static struct phrase group_phrase(const struct check *check, const struct wrong_amount *wrong)
{
    const struct count_rule *count = as_count(check->rule);
    const struct point at = map_position(check->map, wrong->first_cell);
    const struct map_text name = position_text(check->map, at);
    const enum grouping per = count->sum.sum.per;
    struct phrase phrase;
    if (groups_are_things(&count->sum))
        snprintf(phrase.text, sizeof phrase.text, "the '%.200s' at %s", wrong->group->name,
                 name.text);
    else if (per == PER_MAP)
        snprintf(phrase.text, sizeof phrase.text, "the %s", count->in.cells ? "region" : "map");
    else if (per == PER_STOREY)
        snprintf(phrase.text, sizeof phrase.text, "storey %d", at.z);
    else if (per == PER_ROW || per == PER_COLUMN)
        snprintf(phrase.text, sizeof phrase.text,
                 map_is_3d(check->map) ? "%s %d of storey %d" : "%s %d",
                 per == PER_ROW ? "row" : "column", per == PER_ROW ? at.y : at.x, at.z);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s from %s",
                 per == PER_BLOCK ? "the block" : "a diagonal", name.text);
    return phrase;
}

static void report_amount(struct check *check, const struct wrong_amount *wrong, uint32_t cell)
{
    const struct phrase where = group_phrase(check, wrong), bounds = range_phrase(wrong->bounds);
    if (wrong->bounds.low > wrong->bounds.high)
        report(check, cell, 0, "%s has %u cells, and no whole number is that share of them",
               where.text, wrong->size);
    else if (as_count(check->rule)->sum.sum.is_share)
        report(check, cell, 0, "%s has '%s' in %u of its %u cells, and must have it in %s",
               where.text, wrong->subject, wrong->amount, wrong->size, bounds.text);
    else
        report(check, cell, 0, "%s has %u of '%s', and must have %s", where.text, wrong->amount,
               wrong->subject, bounds.text);
}

static bool report_group(void *data, const struct wrong_amount *wrong)
{
    struct check *check = data;
    const struct count_rule *count = as_count(check->rule);
    const bool is_all =
        count->sum.sum.per == PER_MAP && !groups_are_things(&count->sum) && !count->in.cells;
    report_amount(check, wrong, is_all ? NO_CELL : wrong->first_cell);
    return goes_on(check);
}

/* Too many are shown at the last of them, and too few at the start of their group. */
static void judge(struct group_counter *counter, uint32_t part, const char *subject)
{
    struct check *check = counter->check;
    const struct group_sum *count = counter->count;
    for (uint32_t g = 0; g < counter->group_count && goes_on(check); g++) {
        const struct cell_group *group = &counter->groups[g];
        const struct group_amount *tally = tally_of(counter, part, g);
        const struct range bounds = count_bounds(count, group->size);
        if ((group->size == 0 && count->per != PER_MAP) || range_has(bounds, tally->amount))
            continue;
        uint32_t cell = count->per == PER_MAP && (!counter->in->cells || group->size == 0)
                            ? NO_CELL
                            : group->first_cell;
        if (tally->amount > bounds.high)
            cell = tally->last_cell;
        const struct wrong_amount wrong = {&(struct listed_thing){0},
                                           group->size,
                                           group->first_cell,
                                           subject,
                                           tally->amount,
                                           bounds};
        report_amount(check, &wrong, cell);
    }
}

void check_count(struct check *check)
{
    const struct area_sum *sum = &as_count(check->rule)->sum;
    const struct group_sum *count = &sum->sum;
    if (sum->of_areas.count > 0 || groups_are_things(sum)) {
        const struct survey survey = survey_of(check);
        find_wrong_amounts(&survey, sum, &as_count(check->rule)->in, report_group, check);
        return;
    }
    struct group_counter counter = {
        .check = check, .count = count, .in = &as_count(check->rule)->in};
    if (!start_counter(&counter))
        return;
    EACH_CELL (cell, counter.in, check->map) {
        if (!goes_on(check))
            return;
        tally_cell(&counter, cell);
    }
    if (!count->each)
        judge(&counter, BLANK, count->of.text);
    for (uint32_t part = 0; count->each && part < check->scenario->part_count; part++)
        if (selector_has(&count->of, part))
            judge(&counter, part, check->scenario->parts[part].name);
}
