/* What the measures of a finished layout share: matching, crossing, and lists of things. */
#ifndef INLAY_SCENARIO_SURVEY_H
#define INLAY_SCENARIO_SURVEY_H

#include "base/budget.h"
#include "scenario/layout.h"

/*
 * Each piece of the layout must be whole. Results live in the arena. A function that takes a survey
 * returns false or NULL if the arena has failed or the budget is spent.
 */
struct survey {
    const struct scenario *scenario;
    const struct layout *layout;
    struct arena *arena;
    struct budget *work; /* roughly one step for each cell that is looked at */
};

#define SURVEY_NEW(survey, type, count) ARENA_NEW((survey)->arena, type, count)

static inline bool survey_goes_on(const struct survey *survey, uint64_t steps)
{
    return !survey->arena->failed && budget_spend(survey->work, steps);
}

static inline const struct face *survey_face(const struct survey *survey, uint32_t layer,
                                             uint32_t cell)
{
    return &survey->scenario->faces[layout_layer(survey->layout, layer)[cell]];
}

/* selector_marks() of all layers. 0 for a selector that was not given. */
static inline uint32_t survey_marks(const struct survey *survey, const struct selector *selector,
                                    uint32_t cell)
{
    uint32_t marks = 0;
    for (uint32_t layer = 0; selector->parts && layer < survey->layout->layer_count; layer++)
        marks |= selector_marks(selector, survey_face(survey, layer, cell));
    return marks;
}

static inline bool survey_matches(const struct survey *survey, const struct selector *selector,
                                  uint32_t cell)
{
    return marks_match(survey_marks(survey, selector, cell));
}

static inline bool survey_covers(const struct survey *survey, const struct selector *selector,
                                 uint32_t cell)
{
    return layout_covers(survey->scenario, survey->layout, selector, cell);
}

/* Whether `via`, which may be NULL, opens the side of a cell that has `other` across it. */
bool survey_crosses(const struct survey *survey, const bool *via, uint32_t cell, enum side side,
                    uint32_t other);

/* A tile, a placed piece or an area. */
struct listed_thing {
    const char *name;
    const struct area_class *area; /* or NULL */
    uint32_t part, layer;          /* BLANK and 0 for an area */
    uint32_t size;
    const uint32_t *cells;
};

struct roster {
    struct listed_thing *at;
    uint32_t count;
};

static inline bool same_thing(const struct listed_thing *a, const struct listed_thing *b)
{
    return a->area == b->area && a->part == b->part && a->cells[0] == b->cells[0];
}

#define NO_AREAS ((struct area_classes){0})

/* The things of a selector, which need not be given, and then the areas of some classes. */
bool roster_of(const struct survey *survey, const struct selector *selector,
               struct area_classes classes, struct roster *roster);

/* The things over cell c are numbers[starts[c]] up to numbers[starts[c + 1]]. */
struct roster_index {
    uint32_t *starts, *numbers;
};

bool index_roster(const struct survey *survey, struct roster roster, struct roster_index *index);

#endif
