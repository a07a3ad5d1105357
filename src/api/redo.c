/* Drawing a part of a layout anew. */
#include "api/layout.h"
#include "api/places.h"
#include "api/search.h"
#include "scenario/support.h"

/* Keeps the placement whose first face is at `first`, if it is whole and none of it is redone. */
static void keep_placement(const struct scenario *scenario, const uint32_t *faces, uint32_t first,
                           const bool *redo, bool *keep)
{
    const struct face *head = &scenario->faces[faces[first]];
    const struct orientation *orientation = &scenario->orientations[head->orientation];
    if (faces[first] != orientation->first_face)
        return;
    for (int is_keeping = 0; is_keeping < 2; is_keeping++)
        for (uint32_t i = 0; i < orientation->face_count; i++) {
            const struct face *face = head + i;
            const uint32_t cell = sibling_cell(&scenario->map, first, head, face);
            if (cell == NO_CELL || faces[cell] != faces[first] + i || redo[cell])
                return;
            if (is_keeping)
                keep[cell] = true;
        }
}

/* Warns where the same map would come back: nothing is redone, or symmetry fixes all that is. */
static void warn_of_fixed_area(const struct scenario *scenario, const bool *redo,
                               struct messages *messages)
{
    const uint32_t cells = map_cells(&scenario->map);
    bool is_empty = true;
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++, redo += cells)
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (!redo[cell])
                continue;
            uint32_t orbit[MAX_ORBIT], left = map_orbit(&scenario->map, cell, orbit);
            while (left && redo[orbit[left - 1]])
                left--;
            if (left == 0)
                return;
            is_empty = false;
        }
    if (is_empty) {
        messages_warning(messages, NO_SOURCE, "the regions to redo have no cell of this map");
    } else {
        messages_warning(messages, NO_SOURCE,
                         "the map is symmetric, and the image of the regions to redo is kept");
        messages_hint(messages, "redo the regions on the other side too");
    }
}

/*
 * For each cell of each layer, whether it stays. An uncovered cell does, but for one of the lowest
 * layer. NULL after an error.
 */
static const bool *cells_to_keep(inlay_context *context, const inlay_layout *from, const bool *redo)
{
    const struct scenario *scenario = &from->scenario->inner;
    const struct layout *layout = &from->inner;
    if (!redo)
        return NULL;
    warn_of_fixed_area(scenario, redo, &context->messages);
    bool *keep = ARENA_NEW(&context->scratch, bool, layout_slots(layout));
    if (!keep) {
        messages_no_memory(&context->messages);
        return NULL;
    }
    for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
        const uint32_t *faces = layout_layer(layout, layer);
        const size_t start = (size_t)layer * layout->cells;
        for (uint32_t cell = 0; cell < layout->cells; cell++)
            if (layer > 0 || faces[cell] != BLANK)
                keep_placement(scenario, faces, cell, redo + start, keep + start);
    }
    return keep;
}

static inlay_status redo_places(inlay_context *context, const inlay_layout *from, const bool *redo,
                                uint64_t seed, inlay_layout **layout, inlay_report **report)
{
    struct deciding deciding = {.seed = seed, .kept = &from->inner};
    if (!refuses_chunks(from->scenario, "drawn anew in part", &context->messages))
        deciding.keep = cells_to_keep(context, from, redo);
    return search_for_layout(context, from->scenario, decide_generate, deciding, layout, report);
}

inlay_status inlay_redo(inlay_context *context, const inlay_layout *from, const char *regions,
                        uint64_t seed, inlay_layout **layout, inlay_report **report)
{
    call_begin(context);
    work_clock(context, from->scenario, "preparing the search");
    const bool *places = listed_places(context, &from->scenario->inner, regions);
    return redo_places(context, from, places, seed, layout, report);
}

inlay_status inlay_redo_cells(inlay_context *context, const inlay_layout *from, const bool *redo,
                              size_t count, uint64_t seed, inlay_layout **layout,
                              inlay_report **report)
{
    call_begin(context);
    work_clock(context, from->scenario, "preparing the search");
    const bool *places = flagged_places(context, &from->scenario->inner, redo, count);
    return redo_places(context, from, places, seed, layout, report);
}
