/* The sprites of a scenario, and pictures as pixels in the caller's memory. */
#include <string.h>

#include "api/layout.h"
#include "render/painter.h"
#include "render/picture.h"
#include "scenario/support.h"

static inlay_sprite public_sprite(const struct scenario *scenario, uint32_t number)
{
    const struct art *art = sprite_art(scenario, number);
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
    const size_t across = (size_t)drawing.tile_width * (size_t)drawing.scale;
    const size_t down = (size_t)drawing.tile_height * (size_t)drawing.scale;
    return call_end(
        context,
        status_if(picture_check(scenario, &drawing, messages) &&
                  check_room(across * (size_t)scenario->map.width,
                             down * (size_t)scenario->map.height, stride, size, messages) &&
                  picture_pixels(scenario, &layout->inner, &drawing, rgba, stride, messages)));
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
    struct painter painter = {.scenario = &scenario->inner};
    if (!grid_supports(&scenario->inner.map, FEATURE_PICTURES, NO_SOURCE, messages))
        return call_end(context, INLAY_ERROR);
    if (!sprite)
        messages_error(messages, NO_SOURCE, "there is no sprite %zu: the last is %u", number,
                       scenario->inner.art->sprite_count - 1);
    else if (check_room((size_t)sprite->width, (size_t)sprite->height, stride, size, messages) &&
             !copy_sprite(&painter, (uint32_t)number, rgba, stride))
        messages_no_memory(messages);
    painter_free(&painter);
    return call_end(context, INLAY_OK);
}
