/* Reading a layout from a file, and its cells and pieces from a layout. */
#include "api/layout.h"

#include <stdlib.h>
#include <string.h>

#include "formats/names.h"
#include "formats/read/read.h"
#include "formats/write/write.h"
#include "io/path.h"

static bool add_piece(inlay_layout *layout, const struct placed_piece *placed)
{
    const struct orientation *orientation = placed->orientation;
    const inlay_piece piece = {
        .name = placed->part->name,
        .tags = placed->part->tags,
        .layer = placed->part->layer,
        .x = placed->x,
        .y = placed->y,
        .width = placed->size.x,
        .height = placed->size.y,
        .turn = turn_degrees(layout->scenario->inner.map.lattice, orientation->turn),
        .flip = orientation->flip,
        .z = placed->z,
        .depth = placed->size.z};
    return LIST_PUSH(layout->pieces, piece);
}

bool list_pieces(inlay_layout *layout)
{
    const struct scenario *scenario = &layout->scenario->inner;
    layout->pieces.count = 0;
    if (first_piece(scenario) != BLANK)
        for (struct placed_piece placed = {0}; next_piece(&layout->inner, scenario, &placed);)
            if (!add_piece(layout, &placed))
                return false;
    return true;
}

inlay_layout *layout_publish(const inlay_scenario *scenario, struct layout *inner)
{
    inlay_layout *layout = memory_new(1, sizeof *layout);
    if (!layout)
        return NULL;
    layout->scenario = scenario;
    layout->inner = *inner;
    *inner = (struct layout){0};
    if (list_pieces(layout))
        return layout;
    inlay_layout_free(layout);
    return NULL;
}

static bool set_origin(inlay_layout *layout, const char *name, struct point at)
{
    layout->at = at;
    layout->origin = memory_new(strlen(name) + 1, 1);
    return layout->origin && memcpy(layout->origin, name, strlen(name) + 1);
}

inlay_layout *layout_like(const inlay_layout *model, const struct layout *inner)
{
    struct layout copy;
    inlay_layout *layout = layout_copy(&copy, inner, &model->scenario->inner)
                               ? layout_publish(model->scenario, &copy)
                               : NULL;
    layout_free(&copy);
    if (!layout || !model->origin || set_origin(layout, model->origin, model->at))
        return layout;
    inlay_layout_free(layout);
    return NULL;
}

/* With a place `at`, it reads leniently. */
static bool fill_layout(inlay_context *context, inlay_layout *layout, const char *name,
                        const struct point *at, struct texts *files)
{
    const struct scenario *scenario = &layout->scenario->inner;
    struct messages *messages = &context->messages;
    if (at && refuses_chunks(layout->scenario, "repaired", messages))
        return false;
    const bool is_joined = scenario->world && name_has_chunk(name);
    layout->is_of_glyphs = path_has_ending(name, ".txt");
    if (at)
        layout->is_unknown =
            memory_new(map_cells(&scenario->map), scenario->layer_count * sizeof(bool));
    if ((at && !layout->is_unknown) ||
        (!is_joined && !set_origin(layout, name, at ? *at : (struct point){0})))
        return messages_no_memory(messages);
    return (at ? read_layout_leniently(name, scenario, *at, &layout->inner, layout->is_unknown,
                                       files, &context->clock, messages)
               : read_layout(name, scenario, &layout->inner, files, &context->clock, messages)) &&
           context_note_inputs(context, files->list.at, files->list.count) &&
           (list_pieces(layout) || messages_no_memory(messages));
}

static inlay_status read_any(inlay_context *context, const inlay_scenario *scenario,
                             const char *name, const struct point *at, inlay_layout **layout)
{
    call_begin(context);
    work_clock(context, scenario, "reading the layout");
    struct texts files = {0};
    *layout = memory_new(1, sizeof **layout);
    if (*layout)
        (*layout)->scenario = scenario;
    const bool was_read = *layout ? fill_layout(context, *layout, name, at, &files)
                                  : messages_no_memory(&context->messages);
    texts_free(&files);
    const inlay_status status = call_end(context, status_if(was_read));
    if (status != INLAY_OK) {
        inlay_layout_free(*layout);
        *layout = NULL;
    }
    return status;
}

inlay_status inlay_read_layout(inlay_context *context, const inlay_scenario *scenario,
                               const char *name, inlay_layout **layout)
{
    return read_any(context, scenario, name, NULL, layout);
}

inlay_status inlay_read_old_layout(inlay_context *context, const inlay_scenario *scenario,
                                   const char *name, int32_t x, int32_t y, inlay_layout **layout)
{
    return read_any(context, scenario, name, &(struct point){x, y, 0}, layout);
}

void inlay_layout_free(inlay_layout *layout)
{
    if (!layout)
        return;
    layout_free(&layout->inner);
    free(layout->pieces.at);
    free(layout->is_unknown);
    free(layout->origin);
    free(layout);
}

const inlay_tile *inlay_tile_at(const inlay_layout *layout, uint32_t layer, int32_t x, int32_t y)
{
    return inlay_tile_at_3d(layout, layer, x, y, 0);
}

const inlay_tile *inlay_tile_at_3d(const inlay_layout *layout, uint32_t layer, int32_t x, int32_t y,
                                   int32_t z)
{
    const uint32_t cell = cell_within(&layout->scenario->inner.map, (struct point){x, y, z});
    if (layer >= layout->inner.layer_count || cell == NO_CELL)
        return NULL;
    const uint32_t face = layout_layer(&layout->inner, layer)[cell];
    return face == BLANK ? NULL : &layout->scenario->tiles[face];
}

bool check_layer_size(const inlay_layout *layout, uint32_t layer, size_t count,
                      struct messages *messages)
{
    if (layer >= layout->inner.layer_count)
        return messages_error(messages, NO_SOURCE, "the map has no layer %u: its highest is %u",
                              layer, layout->inner.layer_count - 1);
    return count == layout->inner.cells ||
           messages_error(messages, NO_SOURCE, "a layer has %u cells, not %zu", layout->inner.cells,
                          count);
}

inlay_status inlay_copy_indices(inlay_context *context, const inlay_layout *layout, uint32_t layer,
                                int32_t *indices, size_t count)
{
    call_begin(context);
    const struct face *faces = layout->scenario->inner.faces;
    if (check_layer_size(layout, layer, count, &context->messages))
        for (size_t cell = 0; cell < count; cell++)
            indices[cell] = faces[layout_layer(&layout->inner, layer)[cell]].index;
    return call_end(context, INLAY_OK);
}

uint64_t inlay_seed(const inlay_layout *layout)
{
    return layout->inner.seed;
}

const inlay_piece *inlay_piece_at(const inlay_layout *layout, size_t number)
{
    return number < layout->pieces.count ? &layout->pieces.at[number] : NULL;
}

inlay_status inlay_layout_text(inlay_context *context, const inlay_layout *layout,
                               const char **text)
{
    call_begin(context);
    struct stream stream = MEMORY_STREAM;
    stream.clock = work_clock(context, layout->scenario, "writing");
    write_layout_text(&stream, &layout->scenario->inner, &layout->inner);
    return call_end_with_text(context, INLAY_OK, &stream, text);
}
