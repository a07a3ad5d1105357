/* What lies at one cell of a map, and what one rule speaks of. */
#include <string.h>

#include "studio/pieces.h"

static json_t *property_value(const inlay_property *property)
{
    if (property->type == INLAY_TEXT)
        return text_value(property->text);
    return property->type == INLAY_BOOLEAN ? json_boolean(property->number != 0)
                                           : json_real(property->number);
}

static void describe_things(struct call *call, struct cell_position at)
{
    struct reply *reply = &call->reply;
    json_t *list = reply_list(reply, "properties");
    const inlay_thing *thing;
    const inlay_property *property;
    for (size_t t = 0; (thing = inlay_thing_at(call->result->contents, t)); t++) {
        if (!inlay_property_at(thing, 0) || !thing_covers(call, thing, at))
            continue;
        for (size_t p = 0; (property = inlay_property_at(thing, p)); p++)
            reply_push(reply, list,
                       json_pack("{s:o, s:o, s:o}", "of", text_value(thing->name), "name",
                                 text_value(property->name), "value", property_value(property)));
    }
}

/* The areas of one name are listed together, so each name is asked for once. */
static void describe_areas(struct call *call, struct cell_position at)
{
    const inlay_contents *contents = call->result->contents;
    json_t *list = reply_list(&call->reply, "areas");
    const inlay_area *listed;
    const char *name = "";
    for (size_t i = 0; (listed = inlay_area_at(contents, i)); i++) {
        if (strcmp(listed->name, name) == 0)
            continue;
        name = listed->name;
        const inlay_area *area = inlay_area_of_cell_3d(contents, name, at.x, at.y, at.z);
        if (area)
            reply_push(&call->reply, list,
                       json_pack("{s:o, s:i, s:i, s:I}", "name", text_value(name), "width",
                                 area->width, "height", area->height, "cells",
                                 (json_int_t)area->cells));
    }
}

enum answer job_cell(struct call *call)
{
    const inlay_scenario *scenario = call->rules->scenario;
    size_t cell;
    if (!call_number(call, "cell", count_cells(scenario), &cell))
        return MALFORMED;
    const struct cell_position at = position_of(scenario, cell);
    json_t *indices = reply_list(&call->reply, "indices");
    for (uint32_t layer = 0; inlay_layer_name(scenario, layer); layer++) {
        const inlay_tile *tile = tile_of_cell(scenario, call->result->layout, layer, cell);
        reply_push(&call->reply, indices, json_integer(tile ? tile->index : -1));
    }
    describe_things(call, at);
    describe_areas(call, at);
    return ANSWERED;
}

enum answer job_rule(struct call *call)
{
    const inlay_scenario *scenario = call->rules->scenario;
    const inlay_layout *layout = call->result ? call->result->layout : NULL;
    struct reply *reply = &call->reply;
    const inlay_rule_view *view;
    size_t number;
    if (!call_number(call, "rule", SIZE_MAX, &number) || !inlay_rule_at(scenario, number))
        return MALFORMED;
    if (call_note(call, inlay_view_rule(call->context, scenario, layout, number, &view))) {
        reply_set(reply, "roles", reply_block(reply, view->roles, count_cells(scenario)));
        reply_set(reply, "steps",
                  reply_block(reply, view->steps, 2 * view->step_count * sizeof *view->steps));
    }
    return ANSWERED;
}
