#include "scenario/measures.h"

#include <string.h>

#include "scenario/areas.h"
#include "scenario/chunks.h"
#include "scenario/groups.h"
#include "scenario/kinds.h"
#include "scenario/moves.h"
#include "scenario/quest/quest.h"

/* Lowers `*least`, which starts as NO_LENGTH. False if the survey fails or a limit is passed. */
typedef bool measurer(const struct survey *survey, const struct rule *rule, int64_t *least);

static bool note_amount(void *data, const struct wrong_amount *wrong)
{
    int64_t *least = data;
    *least = MIN(*least, wrong->amount);
    return true;
}

static bool is_one_sum_of_tiles(const struct scenario *scenario, const struct area_sum *sum)
{
    for (uint32_t part = 0; part < scenario->part_count; part++)
        if (scenario->parts[part].is_piece && selector_has(&sum->sum.of, part))
            return false;
    return sum->sum.per == PER_MAP && !sum->sum.each && !sum->of_areas.count &&
           !groups_are_things(sum);
}

static bool measure_count(const struct survey *survey, const struct rule *rule, int64_t *least)
{
    const struct count_rule *count = as_count(rule);
    struct area_sum sum = count->sum;
    /* With bounds that nothing meets, each amount is reported. */
    sum.sum.is = (struct range){1, 0};
    sum.sum.is_share = sum.sum.is_nearest = false;
    if (!is_one_sum_of_tiles(survey->scenario, &sum))
        return find_wrong_amounts(survey, &sum, &count->in, note_amount, least);
    /* These may be millions, so they are not listed. */
    int64_t number = 0;
    for (uint32_t layer = 0; layer < survey->layout->layer_count; layer++)
        EACH_CELL (cell, &count->in, &survey->scenario->map) {
            number += selector_has(&sum.sum.of, survey_face(survey, layer, cell)->tile);
            if (!survey_goes_on(survey, 1))
                return false;
        }
    *least = MIN(*least, number);
    return true;
}

static bool measure_path(const struct survey *survey, const struct rule *rule, int64_t *least)
{
    struct roster from;
    const int64_t *lengths = travel_lengths(survey, &as_path(rule)->travel, &from);
    for (uint32_t t = 0; lengths && t < from.count; t++)
        *least = MIN(*least, lengths[t]);
    return lengths;
}

static bool measure_area(const struct survey *survey, const struct rule *rule, int64_t *least)
{
    struct area_labels labels;
    if (!label_areas(survey, as_area(rule)->shapes.of, &labels))
        return false;
    *least = MIN(*least, labels.count);
    return true;
}

static bool measure_quest(const struct survey *survey, const struct rule *rule, int64_t *least)
{
    int64_t steps = NO_LENGTH;
    const enum outcome outcome = shortest_winning_play(survey, &as_quest(rule)->quest, &steps);
    *least = MIN(*least, steps);
    return outcome <= OUTCOME_NONE;
}

static measurer *measurer_of(const struct rule *rule)
{
    static const struct {
        const struct rule_kind *kind;
        measurer *measure;
    } KINDS[] = {{&count_kind, measure_count},
                 {&path_kind, measure_path},
                 {&area_kind, measure_area},
                 {&quest_kind, measure_quest}};
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        if (KINDS[k].kind == rule->kind)
            return KINDS[k].measure;
    return NULL;
}

bool rule_could_measure(const struct rule *rule)
{
    return measurer_of(rule);
}

bool rule_has_measure(const struct rule *rule)
{
    return measurer_of(rule) && strchr(rule->section, ' ');
}

bool measure_rule(const struct scenario *scenario, const struct layout *layout,
                  const struct rule *rule, struct clock *clock, struct messages *messages,
                  int64_t *value)
{
    struct arena arena = {0};
    struct budget work = budget_with_grace(clock);
    int64_t least = NO_LENGTH;
    const struct survey whole = {scenario, layout, &arena, &work};
    bool is_known = true;
    for (struct chunk_survey chunk = {0}; is_known && next_chunk(&whole, &chunk);)
        is_known = measurer_of(rule)(&chunk.survey, rule, &least);
    const bool has_memory = !arena.failed;
    arena_free(&arena);
    *value = is_known && least != NO_LENGTH ? least : NO_MEASURE;
    if (!has_memory)
        return messages_no_memory(messages);
    if (!is_known && !clock_allows(clock, messages))
        return false;
    if (!is_known)
        messages_warning(messages, rule->source,
                         "[%s] is not measured for seed %ju: it has too many gates, keys or plays",
                         rule->section, (uintmax_t)layout->seed);
    return true;
}
