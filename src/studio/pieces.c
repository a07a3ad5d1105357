#include "studio/pieces.h"

/* A map with nothing but that piece, whose size and layer are not read. NULL if it does not fit. */
static inlay_layout *place_alone(struct call *call, inlay_piece piece)
{
    inlay_layout *layout;
    if (inlay_layout_new(call->context, call->rules->scenario, &layout) == INLAY_OK &&
        inlay_place_piece_3d(call->context, layout, piece.name, piece.x, piece.y, piece.z,
                             piece.turn, piece.flip) == INLAY_OK)
        return layout;
    inlay_layout_free(layout);
    return NULL;
}

/* The x, y and index of each cell of a piece's lowest storey, in the top left corner of the map. */
static json_t *shape_value(struct call *call, const inlay_tile *pose)
{
    inlay_layout *alone =
        place_alone(call, (inlay_piece){pose->name, .turn = pose->turn, .flip = pose->flip});
    const inlay_piece *box = alone ? inlay_piece_at(alone, 0) : NULL;
    json_t *cells = json_array();
    for (int32_t y = 0; box && y < box->height; y++)
        for (int32_t x = 0; x < box->width; x++) {
            const inlay_tile *tile = inlay_tile_at(alone, box->layer, x, y);
            if (tile)
                reply_push(&call->reply, cells, json_pack("[iii]", x, y, tile->index));
        }
    inlay_layout_free(alone);
    return cells;
}

enum answer job_shapes(struct call *call)
{
    const json_t *numbers = json_object_get(call->request, "tiles");
    json_t *shapes = reply_list(&call->reply, "shapes");
    for (size_t i = 0; i < json_array_size(numbers) && call_is_wanted(call); i++) {
        const json_t *number = json_array_get(numbers, i);
        const inlay_tile *pose =
            inlay_listed_tile_at(call->rules->scenario, (size_t)json_integer_value(number));
        if (!json_is_integer(number) || !pose || !pose->is_piece)
            return MALFORMED;
        reply_push(&call->reply, shapes, shape_value(call, pose));
    }
    return json_is_array(numbers) ? ANSWERED : MALFORMED;
}

/* A box may reach over a seam of the map. */
static bool spans(int32_t first, int32_t length, int32_t at, int32_t size)
{
    return (at - first + size) % size < length;
}

bool thing_covers(struct call *call, const inlay_thing *thing, struct cell_position at)
{
    const inlay_scenario *scenario = call->rules->scenario;
    if (!spans(thing->x, thing->width, at.x, inlay_width(scenario)) ||
        !spans(thing->y, thing->height, at.y, inlay_height(scenario)) ||
        !spans(thing->z, thing->depth, at.z, inlay_depth(scenario)))
        return false;
    if (thing->width == 1 && thing->height == 1 && thing->depth == 1)
        return true;
    inlay_layout *alone =
        place_alone(call, (inlay_piece){thing->name, .x = thing->x, .y = thing->y, .z = thing->z,
                                        .turn = thing->turn, .flip = thing->flip});
    const bool covers = alone && inlay_tile_at_3d(alone, thing->layer, at.x, at.y, at.z);
    inlay_layout_free(alone);
    return covers;
}
