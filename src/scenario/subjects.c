#include "scenario/subjects.h"

#include "scenario/areas.h"
#include "scenario/kinds.h"
#include "scenario/quest/quest.h"

struct marker {
    const struct survey *survey;
    struct subjects *subjects;
};

/* A rule for the whole map has no region. */
static void mark_region(const struct marker *marker, const struct area *in)
{
    if (in->cells)
        EACH_CELL (cell, in, &marker->survey->scenario->map)
            marker->subjects->roles[cell] |= ROLE_REGION;
}

/* The cells that things cover or, for ROLE_WALKABLE, that match. `in` may be NULL. */
static void mark(const struct marker *marker, const struct selector *selector,
                 const struct area *in, enum role role)
{
    const struct survey *survey = marker->survey;
    if (!survey->layout || !selector->parts)
        return;
    EACH_CELL (cell, in ? in : &(struct area){0}, &survey->scenario->map) {
        if (!survey_goes_on(survey, 1))
            return;
        if (role == ROLE_WALKABLE ? survey_matches(survey, selector, cell)
                                  : survey_covers(survey, selector, cell))
            marker->subjects->roles[cell] |= (uint8_t)role;
    }
}

static void mark_areas(const struct marker *marker, const struct area_class *class, enum role role)
{
    struct area_labels labels;
    if (marker->survey->layout && class && label_areas(marker->survey, class, &labels))
        for (uint32_t i = 0; i < labels.starts[labels.count]; i++)
            marker->subjects->roles[labels.cells[i]] |= (uint8_t)role;
}

static void mark_things(const struct marker *marker, const struct selector *selector,
                        struct area_classes classes, const struct area *in, enum role role)
{
    mark(marker, selector, in, role);
    for (uint32_t i = 0; i < classes.count; i++)
        mark_areas(marker, classes.at[i], role);
}

static void mark_sketch(const struct marker *marker, const struct rule *rule)
{
    const struct pin_mask *drawn = &as_sketch(rule)->drawn;
    for (uint32_t i = 0; i < drawn->pin_count; i++)
        marker->subjects->roles[drawn->pins[i].cell] |= ROLE_REGION;
}

static void mark_fill(const struct marker *marker, const struct rule *rule)
{
    const struct fill_rule *fill = as_fill(rule);
    mark_region(marker, &fill->in);
    if (!fill->in.cells)
        mark(marker, &fill->with, NULL, ROLE_SUBJECT);
}

static void mark_confine(const struct marker *marker, const struct rule *rule)
{
    const struct confine_rule *confine = as_confine(rule);
    mark_region(marker, &confine->in);
    mark_things(marker, &confine->of, confine->areas, NULL, ROLE_SUBJECT);
}

static void mark_count(const struct marker *marker, const struct rule *rule)
{
    const struct count_rule *count = as_count(rule);
    mark_region(marker, &count->in);
    mark_things(marker, &count->sum.sum.of, count->sum.of_areas, &count->in, ROLE_SUBJECT);
    mark_areas(marker, count->sum.per_area, ROLE_AREA);
    mark(marker, &count->sum.per_piece, NULL, ROLE_AREA);
}

static void mark_spacing(const struct marker *marker, const struct rule *rule)
{
    const struct spacing_rule *spacing = as_spacing(rule);
    mark_things(marker, &spacing->of, spacing->of_areas, NULL, ROLE_SUBJECT);
    mark_things(marker, &spacing->to, spacing->to_areas, NULL, ROLE_OBJECT);
}

static void mark_near(const struct marker *marker, const struct rule *rule)
{
    const struct sight_sum *sum = &as_near(rule)->sum;
    mark_things(marker, &sum->sum.of, sum->of_areas, NULL, ROLE_SUBJECT);
    mark_things(marker, &sum->sum.to, sum->to_areas, NULL, ROLE_OBJECT);
}

/* The patterns are poses of one shape, so the first names every tile. */
static void mark_forbid(const struct marker *marker, const struct rule *rule)
{
    const struct forbid_rule *forbid = as_forbid(rule);
    const struct pattern *shape = forbid->shapes.patterns;
    mark_region(marker, &forbid->in);
    for (uint32_t i = 0; forbid->shapes.pattern_count > 0 && i < shape->cell_count; i++)
        mark(marker, shape->cells[i].selector, &forbid->in, ROLE_SUBJECT);
}

static void mark_sample(const struct marker *marker, const struct rule *rule)
{
    mark_region(marker, &as_sample(rule)->in);
}

static void mark_connect(const struct marker *marker, const struct rule *rule)
{
    mark(marker, &as_connect(rule)->walk.through, NULL, ROLE_WALKABLE);
    mark(marker, &as_connect(rule)->join, NULL, ROLE_SUBJECT);
}

static void mark_path(const struct marker *marker, const struct rule *rule)
{
    const struct travel *travel = &as_path(rule)->travel;
    mark(marker, &travel->distance.walk.through, NULL, ROLE_WALKABLE);
    mark(marker, &travel->distance.from, NULL, ROLE_SUBJECT);
    mark(marker, &travel->distance.to, NULL, ROLE_OBJECT);
    if (marker->survey->layout)
        list_shortest_walks(marker->survey, travel, &marker->subjects->steps);
}

static void mark_area(const struct marker *marker, const struct rule *rule)
{
    const struct area_class *class = as_area(rule)->shapes.of;
    mark_region(marker, &class->in);
    mark_areas(marker, class, ROLE_AREA);
}

/* A quest that is past a limit of the search gets no play. */
static void mark_quest(const struct marker *marker, const struct rule *rule)
{
    const struct quest *quest = &as_quest(rule)->quest;
    struct play play = {0};
    mark(marker, &quest->walk.through, NULL, ROLE_WALKABLE);
    mark(marker, &quest->from, NULL, ROLE_SUBJECT);
    mark(marker, &quest->to, NULL, ROLE_OBJECT);
    mark(marker, &quest->visit, NULL, ROLE_OBJECT);
    for (uint32_t i = 0; i < quest->lock_count; i++) {
        mark(marker, &quest->locks[i].key, NULL, ROLE_OBJECT);
        mark(marker, &quest->locks[i].gate, NULL, ROLE_OBJECT);
    }
    if (marker->survey->layout)
        find_winning_play(marker->survey, quest, &play);
    for (uint32_t i = 1; i < play.count; i++)
        marker->survey->arena->failed |= !LIST_PUSH(
            marker->subjects->steps, ((struct cell_step){play.cells[i - 1], play.cells[i]}));
}

bool find_subjects(const struct survey *survey, const struct rule *rule, struct subjects *subjects)
{
    /* A kind that is not here shows nothing. */
    static const struct {
        const struct rule_kind *kind;
        void (*mark)(const struct marker *marker, const struct rule *rule);
    } KINDS[] = {
        {&sketch_kind, mark_sketch}, {&fill_kind, mark_fill},       {&confine_kind, mark_confine},
        {&count_kind, mark_count},   {&spacing_kind, mark_spacing}, {&near_kind, mark_near},
        {&forbid_kind, mark_forbid}, {&sample_kind, mark_sample},   {&connect_kind, mark_connect},
        {&path_kind, mark_path},     {&area_kind, mark_area},       {&quest_kind, mark_quest}};
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        if (KINDS[k].kind == rule->kind)
            KINDS[k].mark(&(struct marker){survey, subjects}, rule);
    return survey_goes_on(survey, 1);
}
