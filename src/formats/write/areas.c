/* Lists the areas of a layout, for the formats that hold them. */
#include "formats/write/writers.h"

#include "scenario/areas.h"

bool list_areas(struct layout_job *job)
{
    struct budget work = budget_with_grace(job->writing->drawing.clock);
    bool goes_on = true;
    EACH_CONSTRAINT (constraint, job->scenario) {
        if (!goes_on || constraint->primitive != GRAPH_AREAS)
            continue;
        struct arena scratch = {0};
        const struct survey survey = {job->scenario, job->whole, &scratch, &work};
        const struct area_class *class = constraint->areas.of;
        struct area_labels labels;
        const struct area_measures *areas =
            label_areas(&survey, class, &labels) ? measure_areas(&survey, class, &labels, 1) : NULL;
        goes_on = areas && LIST_RESERVE(job->areas, job->areas.count + labels.count);
        for (uint32_t a = 0; goes_on && a < labels.count; a++)
            job->areas.at[job->areas.count++] =
                (struct listed_area){class->name, areas[a].box, areas[a].cells};
        job->has_areas = true;
        arena_free(&scratch);
    }
    return goes_on || (clock_allows(work.clock, job->writing->messages) &&
                       messages_no_memory(job->writing->messages));
}
