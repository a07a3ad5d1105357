/* The sprites of a scenario, and pictures as pixels in the caller's memory. */
#include <string.h>

#include "api/layout.h"
#include "render/painter.h"
#include "render/picture.h"

static inlay_sprite public_sprite(const struct scenario *scenario, uint32_t number)
{
    const struct art seen = art_as_seen(scenario, number), *art = &seen;
    const struct box box = sprite_box(scenario, number);
    return (inlay_sprite){.x = box.x,
                          .y = box.y,
                          .width = box.width,
                          .height = box.height,
                          .index =
                              number < scenario->face_count ? scenario->faces[number].index : -1,
                          .atlas = art->atlas ? art->atlas->name : NULL,
                          .cell = art->sprite,
                          .turn = turn_degrees(scenario->map.lattice, art->turn),
                          .flip = art->flip};
}

bool list_sprites(inlay_scenario *scenario)
{
    struct scenario *inner = &scenario->inner;
    inlay_sprite *sprites = ARENA_NEW(&inner->arena, inlay_sprite, inner->art->sprite_count);
    for (uint32_t s = 0; sprites && s < inner->art->sprite_count; s++)
        sprites[s] = public_sprite(inner, s);
    scenario->sprites = sprites;
    return sprites;
}

const inlay_sprite *inlay_sprite_at(const inlay_scenario *scenario, size_t number)
{
    return number < scenario->inner.art->sprite_count ? &scenario->sprites[number] : NULL;
}

static bool check_room(size_t width, size_t height, size_t stride, size_t size,
                       struct messages *messages)
{
    const size_t row = width * sizeof(struct pixel);
    return (stride >= row && size >= row && (size - row) / stride >= height - 1) ||
           messages_error(messages, NO_SOURCE,
                          "a picture of %zux%zu does not fit %zu bytes with a stride of %zu", width,
                          height, size, stride);
}

inlay_status inlay_copy_pixels(inlay_context *context, const inlay_layout *layout, uint8_t *rgba,
                               size_t stride, size_t size)
{
    call_begin(context);
    struct messages *messages = &context->messages;
    const struct scenario *scenario = &layout->scenario->inner;
    const struct drawing asked = context_drawing(context, layout->scenario, "drawing");
    const struct drawing drawing = drawing_for(scenario, &asked);
    const struct projection view = drawing_view(scenario, &drawing);
    const struct picture_size picture = projection_size(&view);
    return call_end(
        context,
        status_if(picture_check(scenario, &drawing, messages) &&
                  check_room((size_t)(picture.width * drawing.scale),
                             (size_t)(picture.height * drawing.scale), stride, size, messages) &&
                  picture_pixels(scenario, &layout->inner, &drawing, rgba, stride, messages)));
}

inlay_status inlay_picture_size(inlay_context *context, const inlay_scenario *scenario,
                                int32_t *width, int32_t *height)
{
    call_begin(context);
    const struct drawing asked = context_drawing(context, scenario, "drawing");
    const struct drawing drawing = drawing_for(&scenario->inner, &asked);
    const struct projection view = drawing_view(&scenario->inner, &drawing);
    const bool fits = picture_check(&scenario->inner, &drawing, &context->messages);
    *width = fits ? (int32_t)projection_size(&view).width * drawing.scale : 0;
    *height = fits ? (int32_t)projection_size(&view).height * drawing.scale : 0;
    return call_end(context, status_if(fits));
}

size_t inlay_cell_outline(const inlay_context *context, const inlay_scenario *scenario, int32_t x,
                          int32_t y, int32_t z, int32_t points[12])
{
    const struct drawing asked = picture_options(context, &scenario->inner);
    const struct drawing drawing = drawing_for(&scenario->inner, &asked);
    const struct projection view = drawing_view(&scenario->inner, &drawing);
    const struct picture_size size = projection_size(&view);
    const struct point at = {x, y, z};
    if (cell_within(&scenario->inner.map, at) == NO_CELL || z < view.first_storey ||
        z >= view.first_storey + view.storeys ||
        MAX(size.width, size.height) * drawing.scale > INT32_MAX / 2)
        return 0;
    const struct point origin = cell_origin(&view, at);
    struct point corners[MAX_CORNERS];
    cell_corners(&view, corners);
    for (size_t c = 0; c < projection_sides(&view); c++) {
        points[2 * c] = (origin.x + corners[c].x) * drawing.scale;
        points[2 * c + 1] = (origin.y + corners[c].y) * drawing.scale;
    }
    return projection_sides(&view);
}

static bool copy_sprite(struct painter *painter, uint32_t number, uint8_t *rgba, size_t stride)
{
    const struct box box = sprite_box(painter->scenario, number);
    const struct image image = {
        box.width, box.height,
        ARENA_NEW(&painter->arena, struct pixel, (size_t)box.width * (size_t)box.height)};
    if (!image.pixels ||
        (number != BLANK && !painter_paint(painter, number, FACE_IN_PIECE, &image)))
        return false;
    for (int32_t y = 0; y < box.height; y++)
        memcpy(rgba + (size_t)y * stride, image_at(&image, 0, y),
               (size_t)box.width * sizeof *image.pixels);
    return true;
}

inlay_status inlay_copy_sprite(inlay_context *context, const inlay_scenario *scenario,
                               size_t number, uint8_t *rgba, size_t stride, size_t size)
{
    call_begin(context);
    work_clock(context, scenario, "drawing");
    struct messages *messages = &context->messages;
    const inlay_sprite *sprite = inlay_sprite_at(scenario, number);
    struct painter painter = {.scenario = &scenario->inner,
                              .view = own_projection(&scenario->inner)};
    if (!sprite)
        messages_error(messages, NO_SOURCE, "there is no sprite %zu: the last is %u", number,
                       scenario->inner.art->sprite_count - 1);
    else if (check_room((size_t)sprite->width, (size_t)sprite->height, stride, size, messages) &&
             !copy_sprite(&painter, (uint32_t)number, rgba, stride))
        messages_no_memory(messages);
    painter_free(&painter);
    return call_end(context, INLAY_OK);
}
