/* Making a layout in memory, and changing its cells and pieces. */
#include <string.h>

#include "api/layout.h"
#include "formats/read/readers.h"
#include "io/text.h"
#include "scenario/pose.h"

inlay_status inlay_layout_new(inlay_context *context, const inlay_scenario *scenario,
                              inlay_layout **layout)
{
    call_begin(context);
    work_clock(context, scenario, "making a layout");
    struct layout inner;
    *layout = layout_init(&inner, &scenario->inner) ? layout_publish(scenario, &inner) : NULL;
    layout_free(&inner);
    return call_end(context, status_if(*layout || messages_no_memory(&context->messages)));
}

inlay_status inlay_layout_copy(inlay_context *context, const inlay_layout *from,
                               inlay_layout **layout)
{
    call_begin(context);
    work_clock(context, from->scenario, "copying a layout");
    const size_t size = layout_slots(&from->inner) * sizeof(bool);
    inlay_layout *copy = layout_like(from, &from->inner);
    if (copy && from->is_unknown) {
        copy->is_unknown = memory_new(size, 1);
        if (copy->is_unknown) {
            memcpy(copy->is_unknown, from->is_unknown, size);
        } else {
            inlay_layout_free(copy);
            copy = NULL;
        }
    }
    *layout = copy;
    return call_end(context, status_if(copy || messages_no_memory(&context->messages)));
}

void inlay_set_seed(inlay_layout *layout, uint64_t seed)
{
    layout->inner.seed = seed;
}

/* Of the piece over a cell, only the tiles that it shows are left. False if there is no piece. */
static bool dissolve_piece(const struct scenario *scenario, uint32_t *faces, uint32_t cell)
{
    const struct face *known = &scenario->faces[faces[cell]];
    const struct orientation *shape = &scenario->orientations[known->orientation];
    if (known->piece == BLANK)
        return false;
    for (uint32_t f = shape->first_face; f < shape->first_face + shape->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const uint32_t other = sibling_cell(&scenario->map, cell, known, face);
        if (other != NO_CELL && faces[other] == f)
            faces[other] = face->tile == BLANK ? BLANK : face->look;
    }
    return true;
}

/* Whether a cell can be given an index: that of a tile of its layer, or -1. */
static bool can_show(const struct scenario *scenario, uint32_t layer, uint32_t cell, int32_t index,
                     struct messages *messages)
{
    const uint32_t number = face_of_index(scenario, index);
    const struct map_text at = cell_name(&scenario->map, cell);
    if (number == BLANK)
        return true;
    if (number == NO_FACE)
        return messages_error(messages, NO_SOURCE, "no tile has the index %d, at %s", index,
                              at.text);
    const struct face *face = &scenario->faces[number];
    const char *name = scenario->parts[part_shown(face)].name;
    if (map_is_hole(&scenario->map, cell))
        return messages_error(messages, NO_SOURCE, "%s is a hole, and cannot hold '%s'", at.text,
                              name);
    if (face->layer != layer)
        return messages_error(messages, NO_SOURCE, "'%s' at %s belongs on the layer '%s'", name,
                              at.text, scenario->layers[face->layer]);
    if (face->piece == BLANK)
        return true;
    messages_error(messages, NO_SOURCE, "the index %d at %s is a part of the piece '%s'", index,
                   at.text, name);
    messages_hint(messages, "inlay_place_piece() places a piece");
    return false;
}

/* Gives `count` cells from `first` their indices: all of them, or after an error none. */
static bool paint(inlay_layout *layout, uint32_t layer, uint32_t first, const int32_t *indices,
                  uint32_t count, struct messages *messages)
{
    const struct scenario *scenario = &layout->scenario->inner;
    uint32_t *faces = layout_layer(&layout->inner, layer);
    for (uint32_t i = 0; i < count; i++)
        if (scenario->faces[faces[first + i]].index != indices[i] &&
            !can_show(scenario, layer, first + i, indices[i], messages))
            return false;
    bool has_dissolved = false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t face = face_of_index(scenario, indices[i]);
        /* The second case is a cell that has just lost its piece. */
        if (scenario->faces[faces[first + i]].index == indices[i] ||
            scenario->faces[face].piece != BLANK)
            continue;
        has_dissolved |= dissolve_piece(scenario, faces, first + i);
        faces[first + i] = face;
    }
    return !has_dissolved || list_pieces(layout) || messages_no_memory(messages);
}

inlay_status inlay_set_tile(inlay_context *context, inlay_layout *layout, uint32_t layer, int32_t x,
                            int32_t y, int32_t index)
{
    return inlay_set_tile_3d(context, layout, layer, x, y, 0, index);
}

inlay_status inlay_set_tile_3d(inlay_context *context, inlay_layout *layout, uint32_t layer,
                               int32_t x, int32_t y, int32_t z, int32_t index)
{
    call_begin(context);
    struct messages *messages = &context->messages;
    const struct map *map = &layout->scenario->inner.map;
    const struct point at = {x, y, z};
    if (cell_within(map, at) == NO_CELL)
        messages_error(messages, NO_SOURCE, "%s is outside the map of %s",
                       position_text(map, at).text, map_size_text(map).text);
    else if (check_layer_size(layout, layer, layout->inner.cells, messages))
        paint(layout, layer, cell_within(map, at), &index, 1, messages);
    return call_end(context, INLAY_OK);
}

inlay_status inlay_set_indices(inlay_context *context, inlay_layout *layout, uint32_t layer,
                               const int32_t *indices, size_t count)
{
    call_begin(context);
    if (check_layer_size(layout, layer, count, &context->messages))
        paint(layout, layer, 0, indices, layout->inner.cells, &context->messages);
    return call_end(context, INLAY_OK);
}

/* BLANK after an error. */
static uint32_t find_orientation(const struct scenario *scenario, const char *name, int32_t turn,
                                 bool flip, struct messages *messages)
{
    uint32_t part = scenario->part_count - 1;
    while (part != BLANK &&
           !(scenario->parts[part].is_piece && text_same(scenario->parts[part].name, name)))
        part--;
    const struct lattice *lattice = scenario->map.lattice;
    const int32_t step = turn_degrees(lattice, 1);
    const uint32_t orientation =
        part != BLANK && turn % step == 0
            ? orientation_with_pose(
                  scenario, part, lattice_pose(lattice, (uint32_t)(modulo(turn, 360) / step), flip))
            : BLANK;
    if (part == BLANK) {
        messages_error(messages, NO_SOURCE, "the rules have no piece '%s'", name);
    } else if (orientation == BLANK) {
        messages_error(messages, NO_SOURCE, "'%s' has no orientation with a turn of %d and %s flip",
                       name, turn, flip ? "a" : "no");
        messages_hint(messages, "the rules must allow it, and of poses that look alike only the "
                                "first counts");
    }
    return orientation;
}

static bool place(inlay_layout *layout, uint32_t orientation, struct point least,
                  struct messages *messages)
{
    const struct scenario *scenario = &layout->scenario->inner;
    const struct orientation *shape = &scenario->orientations[orientation];
    bool fits = cell_within(&scenario->map, least) != NO_CELL && !shape->overlaps_itself;
    const struct placement placement =
        placement_from_least(scenario, orientation, fits ? least : (struct point){0});
    for (uint32_t i = 0; fits && i < shape->face_count; i++)
        fits = placement_cell(scenario, &placement, i) != NO_CELL;
    if (!fits)
        return messages_error(messages, NO_SOURCE, "'%s' does not fit on the map at %s",
                              scenario->parts[shape->part].name,
                              position_text(&scenario->map, least).text);
    if (!LIST_RESERVE(layout->pieces, layout->pieces.count + 1))
        return messages_no_memory(messages);
    for (uint32_t i = 0; i < shape->face_count; i++)
        dissolve_piece(scenario, layout_layer(&layout->inner, placement.layer),
                       placement_cell(scenario, &placement, i));
    return layout_lay(&layout->inner, scenario, &placement) && list_pieces(layout);
}

inlay_status inlay_place_piece(inlay_context *context, inlay_layout *layout, const char *name,
                               int32_t x, int32_t y, int32_t turn, bool flip)
{
    return inlay_place_piece_3d(context, layout, name, x, y, 0, turn, flip);
}

inlay_status inlay_place_piece_3d(inlay_context *context, inlay_layout *layout, const char *name,
                                  int32_t x, int32_t y, int32_t z, int32_t turn, bool flip)
{
    call_begin(context);
    work_clock(context, layout->scenario, "placing a piece");
    const uint32_t orientation =
        find_orientation(&layout->scenario->inner, name, turn, flip, &context->messages);
    return call_end(context, status_if(orientation != BLANK &&
                                       place(layout, orientation, (struct point){x, y, z},
                                             &context->messages)));
}
