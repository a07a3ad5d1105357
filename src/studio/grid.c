#include "studio/grid.h"

size_t count_cells(const inlay_scenario *scenario)
{
    return (size_t)inlay_width(scenario) * (size_t)inlay_height(scenario) *
           (size_t)inlay_depth(scenario);
}

uint32_t count_layers(const inlay_scenario *scenario)
{
    uint32_t count = 1;
    while (inlay_layer_name(scenario, count))
        count++;
    return count;
}

size_t count_slots(const inlay_scenario *scenario)
{
    return count_cells(scenario) * count_layers(scenario);
}

struct cell_position position_of(const inlay_scenario *scenario, size_t cell)
{
    const size_t width = (size_t)inlay_width(scenario), height = (size_t)inlay_height(scenario);
    return (struct cell_position){(int32_t)(cell % width), (int32_t)(cell / width % height),
                                  (int32_t)(cell / width / height)};
}

const inlay_tile *tile_of_cell(const inlay_scenario *scenario, const inlay_layout *layout,
                               uint32_t layer, size_t cell)
{
    const struct cell_position at = position_of(scenario, cell);
    return inlay_tile_at_3d(layout, layer, at.x, at.y, at.z);
}

/* A cell's outline, within the box round it. */
struct cell_shape {
    size_t corner_count; /* 0 for a cell that the map lacks */
    int32_t corners[12];
    int32_t start[2], size[2];
};

static struct cell_shape shape_of(const inlay_context *context, const inlay_scenario *scenario,
                                  int32_t x, int32_t y)
{
    struct cell_shape shape = {0};
    shape.corner_count = inlay_cell_outline(context, scenario, x, y, 0, shape.corners);
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t low = shape.corners[axis], high = low;
        for (size_t i = axis; i < 2 * shape.corner_count; i += 2) {
            low = shape.corners[i] < low ? shape.corners[i] : low;
            high = shape.corners[i] > high ? shape.corners[i] : high;
        }
        for (size_t i = axis; i < 2 * shape.corner_count; i += 2)
            shape.corners[i] -= low;
        shape.start[axis] = low;
        shape.size[axis] = high - low;
    }
    return shape;
}

/* Where the first three cells along an axis start. With fewer, the line goes on straight. */
static json_t *line_value(const inlay_context *context, const inlay_scenario *scenario, int32_t dx,
                          int32_t dy)
{
    const struct cell_shape first = shape_of(context, scenario, 0, 0);
    struct cell_shape second = shape_of(context, scenario, dx, dy),
                      third = shape_of(context, scenario, 2 * dx, 2 * dy);
    for (size_t axis = 0; axis < 2; axis++) {
        if (second.corner_count == 0)
            second.start[axis] = first.start[axis] + first.size[axis] * (axis ? dy : dx);
        if (third.corner_count == 0)
            third.start[axis] = 2 * second.start[axis] - first.start[axis];
    }
    return json_pack("[[ii][ii][ii]]", first.start[0], first.start[1], second.start[0],
                     second.start[1], third.start[0], third.start[1]);
}

void describe_geometry(struct call *call, const inlay_scenario *scenario)
{
    inlay_context *context = call->context;
    inlay_set_option(context, INLAY_PLAN, 1);
    const struct cell_shape shape = shape_of(context, scenario, 0, 0);
    json_t *outline = json_array();
    for (size_t i = 0; i < shape.corner_count; i++)
        reply_push(&call->reply, outline,
                   json_pack("[ii]", shape.corners[2 * i], shape.corners[2 * i + 1]));
    reply_set(&call->reply, "geometry",
              json_pack("{s:i, s:i, s:i, s:[ii], s:o, s:o, s:o}", "width", inlay_width(scenario),
                        "height", inlay_height(scenario), "depth", inlay_depth(scenario), "tile",
                        shape.size[0], shape.size[1], "alongRow",
                        line_value(context, scenario, 1, 0), "alongColumn",
                        line_value(context, scenario, 0, 1), "outline", outline));
}
