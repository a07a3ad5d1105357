/* [count]: each group of cells has the right number of things, or share of cells that match. */
#include <stdio.h>

#include "verify/things.h"

struct group {
    uint32_t size;       /* its cells in the regions */
    uint32_t first_cell; /* of those */
    uint32_t last_thing; /* the id of the last that it counted, plus 1 */
};

struct tally {
    uint32_t amount;
    uint32_t last_cell;
};

/* There is a tally for each group and each subject: the whole selector or, with `each`, a part. */
struct census {
    struct check *check;
    const struct group_sum *count;
    struct group *groups;
    struct tally *tallies;
    uint32_t group_count, subject_count;
    uint32_t *subjects; /* for each part */
};

/* The groups that hold a cell within the regions. Returns how many. */
static uint32_t groups_at(const struct census *census, uint32_t cell, uint32_t groups[2])
{
    const struct check *check = census->check;
    if (!is_within(check, &as_count(check->rule)->in, cell))
        return 0;
    groups[0] = 0;
    return census->group_count == 1 ? 1 : count_groups_of(census->count, check->map, cell, groups);
}

static struct tally *tally_of(const struct census *census, uint32_t part, uint32_t group)
{
    return &census->tallies[(size_t)census->subjects[part] * census->group_count + group];
}

static bool start_census(struct census *census)
{
    struct check *check = census->check;
    const struct group_sum *count = census->count;
    census->subjects = check_new(check, check->scenario->part_count, sizeof *census->subjects);
    if (!census->subjects)
        return false;
    census->subject_count = !count->each;
    for (uint32_t part = 0; count->each && part < check->scenario->part_count; part++)
        if (selector_has(&count->of, part))
            census->subjects[part] = census->subject_count++;
    census->group_count = count_group_total(count, check->map);
    census->groups = check_new(check, census->group_count, sizeof *census->groups);
    census->tallies =
        check_new(check, census->group_count, census->subject_count * sizeof *census->tallies);
    if (!census->groups || !census->tallies)
        return false;
    for (uint32_t cell = 0, groups[2]; cell < check->layout.cells; cell++)
        for (uint32_t g = groups_at(census, cell, groups); g-- > 0;)
            if (census->groups[groups[g]].size++ == 0)
                census->groups[groups[g]].first_cell = cell;
    return true;
}

static void add_one(struct census *census, uint32_t part, uint32_t group, uint32_t cell)
{
    struct tally *tally = tally_of(census, part, group);
    tally->amount++;
    tally->last_cell = cell;
}

static void tally_things(struct census *census)
{
    const struct check *check = census->check;
    for (struct thing thing = {0}; next_thing(check, &census->count->of, &thing);) {
        for (uint32_t i = 0, groups[2]; i < thing.size; i++) {
            const uint32_t cell = thing_cell(check, &thing, i);
            for (uint32_t g = groups_at(census, cell, groups); g-- > 0;) {
                if (census->groups[groups[g]].last_thing != thing.id + 1)
                    add_one(census, thing.part, groups[g], cell);
                census->groups[groups[g]].last_thing = thing.id + 1;
            }
        }
    }
}

static void tally_cells(struct census *census)
{
    const struct check *check = census->check;
    const struct group_sum *count = census->count;
    for (uint32_t cell = 0, groups[2]; cell < check->layout.cells; cell++) {
        if (!matches(check, &count->of, cell))
            continue;
        struct thing things[MAX_THINGS_IN_CELL];
        things[0].part = BLANK;
        const uint32_t subjects = count->each ? things_at(check, &count->of, cell, things) : 1;
        for (uint32_t g = groups_at(census, cell, groups); g-- > 0;)
            for (uint32_t s = 0; s < subjects; s++)
                add_one(census, things[s].part, groups[g], cell);
    }
}

static struct phrase group_phrase(const struct census *census, const struct group *group)
{
    const struct check *check = census->check;
    const int32_t x = map_x(check->map, group->first_cell),
                  y = map_y(check->map, group->first_cell);
    const enum grouping per = census->count->per;
    struct phrase phrase;
    if (per == PER_MAP)
        snprintf(phrase.text, sizeof phrase.text, "the %s",
                 as_count(check->rule)->in.cells ? "region" : "map");
    else if (per == PER_ROW || per == PER_COLUMN)
        snprintf(phrase.text, sizeof phrase.text, "%s %d", per == PER_ROW ? "row" : "column",
                 per == PER_ROW ? y : x);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s from %d,%d",
                 per == PER_BLOCK ? "the block" : "a diagonal", x, y);
    return phrase;
}

/* Too many are shown at the last of them, and too few at the start of their group. */
static void judge(struct census *census, uint32_t part, const char *subject)
{
    struct check *check = census->check;
    const struct group_sum *count = census->count;
    for (uint32_t g = 0; g < census->group_count && goes_on(check); g++) {
        const struct group *group = &census->groups[g];
        const struct tally *tally = tally_of(census, part, g);
        const struct range bounds = count_bounds(count, group->size);
        if ((group->size == 0 && count->per != PER_MAP) || range_has(bounds, tally->amount))
            continue;
        uint32_t cell =
            count->per == PER_MAP && (!as_count(check->rule)->in.cells || group->size == 0)
                ? NO_CELL
                : group->first_cell;
        if (tally->amount > bounds.high)
            cell = tally->last_cell;
        const struct phrase where = group_phrase(census, group);
        if (bounds.low > bounds.high)
            report(check, cell, 0, "%s has %u cells, and no whole number is that share of them",
                   where.text, group->size);
        else if (count->is_share)
            report(check, cell, 0, "%s has '%s' in %u of its %u cells, and must have it in %s",
                   where.text, subject, tally->amount, group->size, range_phrase(bounds).text);
        else
            report(check, cell, 0, "%s has %u of '%s', and must have %s", where.text, tally->amount,
                   subject, range_phrase(bounds).text);
    }
}

void check_count(struct check *check)
{
    const struct group_sum *count = &as_count(check->rule)->sum;
    struct census census = {.check = check, .count = count};
    if (!start_census(&census))
        return;
    if (count->is_share)
        tally_cells(&census);
    else
        tally_things(&census);
    if (!count->each)
        judge(&census, BLANK, count->of.text);
    for (uint32_t part = 0; count->each && part < check->scenario->part_count; part++)
        if (selector_has(&count->of, part))
            judge(&census, part, check->scenario->parts[part].name);
}
