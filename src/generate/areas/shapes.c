/* Tracks the number of the areas of a class, and the measures of each. */
#include "generate/areas/trackers.h"
#include "generate/areas/tuning.h"

static void measure(struct draft *draft, struct tracker *tracker, uint32_t label)
{
    const struct area_shapes *shapes = &tracker->constraint->areas;
    const struct area_tract *own = &tracker->areas->tracts.at[label];
    uint64_t amount = range_gap(shapes->cells, own->cells) +
                      (uint64_t)range_gap(shapes->loops, tract_loops(own)) * UNIT;
    if (own->spans[0])
        amount += (range_gap(shapes->width, own->spans[0]) +
                   (uint64_t)range_gap(shapes->height, own->spans[1]) +
                   range_gap(shapes->depth, MAX(own->spans[2], 1))) *
                  FINE_UNIT;
    if (shapes->is_rectangle)
        amount += (uint64_t)tract_volume(own) - own->cells;
    if (label)
        draft_report(draft, tracker, key_of(WRONG_SHAPE, label),
                     own->cells && amount ? (uint32_t)MIN(amount + FLAW_AMOUNT, INT32_MAX) : 0);
}

static void measure_cell(struct draft *draft, struct tracker *tracker, uint32_t cell)
{
    draft_report(draft, tracker, key_of(THIN_CELL, cell),
                 tracker->areas->cells[cell].bits & IS_THIN ? FINE_UNIT : 0);
}

static void measure_number(struct draft *draft, struct tracker *tracker)
{
    draft_report(draft, tracker, WRONG_NUMBER,
                 range_gap(tracker->constraint->areas.is, tracker->areas->count) * UNIT);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    uint32_t latest[2] = {0};
    EACH_RELABELLING (each, tracker->areas) {
        const struct labelled now = tracker->areas->cells[each->cell];
        if (each->old.label != latest[0])
            measure(draft, tracker, latest[0] = each->old.label);
        if (now.label != latest[1])
            measure(draft, tracker, latest[1] = now.label);
        if ((now.bits ^ each->old.bits) & IS_THIN)
            measure_cell(draft, tracker, each->cell);
    }
    measure_number(draft, tracker);
    return true;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    for (uint32_t label = 1; label < tracker->areas->tracts.count; label++) {
        measure(draft, tracker, label);
        if (tracker->constraint->areas.thickness > 1)
            EACH_CELL_OF (cell, tracker->areas, label)
                measure_cell(draft, tracker, cell);
    }
    measure_number(draft, tracker);
}

/* Whole areas are painted on the lowest of their layers. One that is to be whole waits for all. */
static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct area_shapes *shapes = &tracker->constraint->areas;
    const uint32_t layers =
        selector_layers(draft->board->scenario, &shapes->of->walk.through, SELECTOR_CHOSEN);
    tracker->stage = shapes->is.high == 1 || !layers ? class_stage(draft->board, shapes->of)
                                                     : word_lowest(layers);
    tracker->areas = labelling_for(draft, tracker, shapes->of);
    return tracker->areas != NULL;
}

const struct tracker_steps shape_steps = {start, recount, .update = update};
