#include "scenario/groups.h"

#include <string.h>

/* There is a tally for each subject: the whole selector or, with `each`, a part or a class. */
struct group_tallies {
    const struct survey *survey;
    const struct area_sum *sum;
    const struct area *in;
    struct roster things;
    struct roster_index index;
    uint32_t *subjects; /* for each thing */
    uint32_t *stamps;   /* for each thing, the latest group that counted it, from 1 */
    const char **names; /* for each subject */
    uint32_t *amounts, *last_cells;
    uint32_t subject_count;
};

/* The rows, columns, diagonals or blocks of the regions, or all of their cells as one group. */
static bool list_plain_groups(const struct survey *survey, const struct group_sum *sum,
                              const struct area *in, struct roster *groups)
{
    const struct map *map = &survey->scenario->map;
    const uint32_t total = count_group_total(sum, map);
    uint32_t *ends = SURVEY_NEW(survey, uint32_t, total), numbers[2];
    uint32_t *cells =
        SURVEY_NEW(survey, uint32_t, (size_t)in->size * (sum->per == PER_DIAGONAL ? 2 : 1));
    *groups = (struct roster){SURVEY_NEW(survey, struct listed_thing, total), total};
    if (!survey_goes_on(survey, 2 * (uint64_t)in->size))
        return false;
    EACH_CELL (cell, in, map)
        for (uint32_t g = count_groups_of(sum, map, cell, numbers); g-- > 0;)
            groups->at[numbers[g]].size++;
    for (uint32_t g = 0, start = 0; g < total; start += groups->at[g++].size)
        groups->at[g].cells = cells + (ends[g] = start);
    EACH_CELL (cell, in, map)
        for (uint32_t g = count_groups_of(sum, map, cell, numbers); g-- > 0;)
            cells[ends[numbers[g]]++] = cell;
    return true;
}

static bool name_subjects(struct group_tallies *tallies)
{
    const struct survey *survey = tallies->survey;
    const struct scenario *scenario = survey->scenario;
    const struct area_sum *sum = tallies->sum;
    const size_t most = sum->sum.each ? (size_t)scenario->part_count + sum->of_areas.count : 1;
    uint32_t *of_parts = SURVEY_NEW(survey, uint32_t, most);
    tallies->names = SURVEY_NEW(survey, const char *, most);
    tallies->amounts = SURVEY_NEW(survey, uint32_t, most);
    tallies->last_cells = SURVEY_NEW(survey, uint32_t, most);
    tallies->subjects = SURVEY_NEW(survey, uint32_t, tallies->things.count);
    if (!survey_goes_on(survey, most))
        return false;
    if (!sum->sum.each) {
        tallies->names[tallies->subject_count++] = sum->sum.of.text;
        return true;
    }
    for (uint32_t c = 0; c < sum->of_areas.count; c++)
        tallies->names[tallies->subject_count++] = sum->of_areas.at[c]->name;
    for (uint32_t part = 0; part < scenario->part_count; part++)
        if (selector_has(&sum->sum.of, part))
            tallies->names[of_parts[part] = tallies->subject_count++] = scenario->parts[part].name;
    for (uint32_t t = 0, c = 0; t < tallies->things.count; t++) {
        const struct listed_thing *thing = &tallies->things.at[t];
        while (thing->area && thing->area != sum->of_areas.at[c])
            c++;
        tallies->subjects[t] = thing->area ? c : of_parts[thing->part];
    }
    return true;
}

static void tally_cell(struct group_tallies *tallies, uint32_t cell, uint32_t stamp)
{
    const struct group_sum *sum = &tallies->sum->sum;
    if (sum->is_share && survey_marks(tallies->survey, &sum->of, cell) & SELECTOR_BARRED)
        return;
    for (uint32_t i = tallies->index.starts[cell]; i < tallies->index.starts[cell + 1]; i++) {
        const uint32_t thing = tallies->index.numbers[i], subject = tallies->subjects[thing];
        tallies->amounts[subject] +=
            sum->is_share ? tallies->last_cells[subject] != cell : tallies->stamps[thing] != stamp;
        tallies->last_cells[subject] = cell;
        tallies->stamps[thing] = stamp;
    }
}

/* Returns the group with its size and first cell. */
static struct wrong_amount tally_group(struct group_tallies *tallies, struct roster groups,
                                       uint32_t number)
{
    struct wrong_amount found = {&groups.at[number], .first_cell = NO_CELL};
    memset(tallies->amounts, 0, tallies->subject_count * sizeof *tallies->amounts);
    memset(tallies->last_cells, 0xFF, tallies->subject_count * sizeof *tallies->last_cells);
    for (uint32_t i = 0; i < found.group->size && survey_goes_on(tallies->survey, 1); i++) {
        const uint32_t cell = found.group->cells[i];
        if (!area_has(tallies->in, cell))
            continue;
        found.size++;
        found.first_cell = MIN(found.first_cell, cell);
        tally_cell(tallies, cell, number + 1);
    }
    return found;
}

bool find_wrong_amounts(const struct survey *survey, const struct area_sum *sum,
                        const struct area *in, amount_reporter *reporter, void *data)
{
    struct group_tallies tallies = {.survey = survey, sum, in};
    struct roster groups;
    const struct area_classes per_area = {&sum->per_area, sum->per_area != NULL};
    if (!(groups_are_things(sum) ? roster_of(survey, &sum->per_piece, per_area, &groups)
                                 : list_plain_groups(survey, &sum->sum, in, &groups)) ||
        !roster_of(survey, &sum->sum.of, sum->of_areas, &tallies.things) ||
        !index_roster(survey, tallies.things, &tallies.index) || !name_subjects(&tallies))
        return false;
    tallies.stamps = SURVEY_NEW(survey, uint32_t, tallies.things.count);
    const bool is_whole_map = sum->sum.per == PER_MAP && !groups_are_things(sum);
    for (uint32_t g = 0; g < groups.count; g++) {
        struct wrong_amount wrong = tally_group(&tallies, groups, g);
        if (!survey_goes_on(survey, tallies.subject_count))
            return false;
        wrong.bounds = count_bounds(&sum->sum, wrong.size);
        for (uint32_t s = 0; s < tallies.subject_count && (wrong.size > 0 || is_whole_map); s++) {
            wrong.subject = tallies.names[s];
            wrong.amount = tallies.amounts[s];
            if (!range_has(wrong.bounds, wrong.amount) && !reporter(data, &wrong))
                return false;
        }
    }
    return survey_goes_on(survey, 1);
}
