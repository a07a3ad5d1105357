#include "render/scene.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_SPRITE_AREA = 1 << 27, PALETTE_SLOT_BITS = 10 };

/* The colours met so far, in a hash table, while there are few enough. */
struct palette {
    struct pixel colors[MAX_PALETTE_SIZE];
    uint32_t size;                          /* past MAX_PALETTE_SIZE once there are too many */
    uint16_t slots[1 << PALETTE_SLOT_BITS]; /* a colour's number + 1, or 0 */
};

struct sprite {
    bool is_lowest, is_upper; /* where it is used */
    struct pixel *pixels;
    const uint8_t *bytes; /* the same in the format of the file */
};

struct renderer {
    const struct scene *scene;
    struct drawing drawing;
    struct messages *messages;
    struct arena arena;
    struct sprite *sprites;
    uint32_t sprite_count;
    size_t sprite_area;
    struct palette palette;
    struct png_rows png;
};

struct scene scene_of_layout(const struct scenario *scenario, const struct layout *layout,
                             const struct drawing *drawing)
{
    struct scene scene = {.scenario = scenario,
                          .width = scenario->map.width,
                          .height = scenario->map.height,
                          .drawing = *drawing};
    for (; scene.grid_count < layout->layer_count; scene.grid_count++)
        scene.grids[scene.grid_count] = layout_layer(layout, scene.grid_count);
    return scene;
}

bool scene_check(const struct scene *scene, struct messages *messages)
{
    const struct drawing drawing = drawing_for(scene->scenario, &scene->drawing);
    if (drawing.scale < 1 || drawing.scale > MAX_SCALE)
        return messages_error(messages, NO_SOURCE, "the scale must be from 1 to the limit of %d",
                              MAX_SCALE);
    if (MIN(drawing.tile_width, drawing.tile_height) < 1 ||
        MAX(drawing.tile_width, drawing.tile_height) > MAX_DRAWN_TILE_SIZE)
        return messages_error(messages, NO_SOURCE,
                              "the tile size must be from 1 to the limit of %d pixels",
                              MAX_DRAWN_TILE_SIZE);
    const uint64_t width = (uint64_t)scene->width * (uint64_t)(drawing.tile_width * drawing.scale);
    const uint64_t height =
        (uint64_t)scene->height * (uint64_t)(drawing.tile_height * drawing.scale);
    if (MAX(width, height) <= MAX_IMAGE_SIDE && width * height <= MAX_PICTURE_AREA)
        return true;
    messages_error(messages, NO_SOURCE,
                   "a picture of %" PRIu64 "x%" PRIu64
                   " is past the limit on picture size, %" PRIu64 " pixels and %d a side",
                   width, height, MAX_PICTURE_AREA, MAX_IMAGE_SIDE);
    messages_hint(messages, "draw smaller tiles with --tile-size, or write --index-png");
    return false;
}

/* The colour's number, which is of no use once the palette has overflowed. */
static uint8_t palette_add(struct palette *palette, struct pixel color)
{
    uint32_t key;
    memcpy(&key, &color, sizeof key);
    uint32_t slot = key * 0x9E3779B1U >> (32 - PALETTE_SLOT_BITS);
    for (; palette->slots[slot]; slot = (slot + 1) % COUNT_OF(palette->slots))
        if (memcmp(&palette->colors[palette->slots[slot] - 1], &color, sizeof color) == 0)
            return (uint8_t)(palette->slots[slot] - 1);
    if (palette->size < MAX_PALETTE_SIZE) {
        palette->colors[palette->size] = color;
        palette->slots[slot] = (uint16_t)(palette->size + 1);
    }
    palette->size += palette->size <= MAX_PALETTE_SIZE;
    return (uint8_t)(palette->size - 1);
}

static bool find_used_sprites(struct renderer *renderer)
{
    const struct scene *scene = renderer->scene;
    const size_t cells = (size_t)scene->width * (size_t)scene->height;
    renderer->sprite_count = scene->scenario->face_count + scene->extra_count;
    renderer->sprites = ARENA_NEW(&renderer->arena, struct sprite, renderer->sprite_count);
    if (!renderer->sprites)
        return messages_no_memory(renderer->messages);
    for (size_t cell = 0; cell < cells; cell++)
        renderer->sprites[scene->grids[0][cell]].is_lowest = true;
    for (uint32_t g = 1; g < scene->grid_count; g++)
        for (size_t cell = 0; cell < cells; cell++)
            renderer->sprites[scene->grids[g][cell]].is_upper = true;
    renderer->sprites[BLANK].is_upper = false;
    uint64_t area = 0;
    for (uint32_t s = 0; s < renderer->sprite_count; s++)
        if (renderer->sprites[s].is_lowest || renderer->sprites[s].is_upper)
            area += renderer->sprite_area;
    if (area <= MAX_SPRITE_AREA)
        return true;
    messages_error(renderer->messages, NO_SOURCE,
                   "the tiles of this picture are past the limit of %d pixels in all",
                   MAX_SPRITE_AREA);
    messages_hint(renderer->messages, "draw smaller tiles with --tile-size");
    return false;
}

static bool paint_sprite(struct renderer *renderer, struct painter *painter, uint32_t number)
{
    const uint32_t face_count = renderer->scene->scenario->face_count;
    const struct image image = {renderer->drawing.tile_width, renderer->drawing.tile_height,
                                ARENA_NEW(&renderer->arena, struct pixel, renderer->sprite_area)};
    renderer->sprites[number].pixels = image.pixels;
    if (!image.pixels)
        return false;
    if (number >= face_count)
        return renderer->scene->paint_extra(painter, number - face_count, &image);
    return number == BLANK || painter_paint(painter, number, FACE_IN_PIECE, &image);
}

static bool paint_sprites(struct renderer *renderer)
{
    struct painter painter = {.scenario = renderer->scene->scenario,
                              .clock = renderer->drawing.clock};
    bool goes_on = true;
    for (uint32_t s = 0; goes_on && s < renderer->sprite_count; s++)
        if (renderer->sprites[s].is_lowest || renderer->sprites[s].is_upper)
            goes_on =
                clock_allows(renderer->drawing.clock, renderer->messages) &&
                (paint_sprite(renderer, &painter, s) || messages_no_memory(renderer->messages));
    painter_free(&painter);
    return goes_on;
}

/* The fewest bytes a pixel that lose nothing. */
static enum pixel_format choose_format(struct renderer *renderer)
{
    bool has_gaps = false, has_blends = false;
    for (uint32_t s = 0; s < renderer->sprite_count && clock_running(renderer->drawing.clock);
         s++) {
        const struct sprite *sprite = &renderer->sprites[s];
        for (size_t p = 0; sprite->pixels && p < renderer->sprite_area; p++) {
            const uint8_t alpha = sprite->pixels[p].alpha;
            has_gaps |= sprite->is_lowest && alpha != OPAQUE;
            has_blends |= sprite->is_upper && alpha != OPAQUE && alpha != 0;
            if (sprite->is_lowest || alpha != 0)
                palette_add(&renderer->palette, sprite->pixels[p]);
        }
    }
    if (!has_blends && renderer->palette.size <= MAX_PALETTE_SIZE)
        return PIXELS_PALETTE;
    return has_gaps || has_blends ? PIXELS_RGBA : PIXELS_RGB;
}

static bool encode_sprite(struct renderer *renderer, struct sprite *sprite)
{
    const size_t size = renderer->png.format;
    sprite->bytes = (const uint8_t *)sprite->pixels;
    if (!sprite->pixels || size == PIXELS_RGBA)
        return true;
    uint8_t *bytes = arena_new(&renderer->arena, renderer->sprite_area, size);
    for (size_t p = 0; bytes && p < renderer->sprite_area; p++) {
        if (size == PIXELS_RGB)
            memcpy(bytes + p * size, &sprite->pixels[p], size);
        else if (sprite->is_lowest || sprite->pixels[p].alpha != 0)
            bytes[p] = palette_add(&renderer->palette, sprite->pixels[p]);
    }
    sprite->bytes = bytes;
    return bytes != NULL;
}

static void lay_over(const struct renderer *renderer, const struct sprite *sprite, size_t start,
                     uint8_t *to)
{
    const size_t size = renderer->png.format;
    for (size_t p = start; p < start + (size_t)renderer->drawing.tile_width; p++, to += size) {
        const struct pixel top = sprite->pixels[p];
        if (top.alpha == OPAQUE)
            memcpy(to, sprite->bytes + p * size, size);
        else if (top.alpha != 0)
            *(struct pixel *)to = pixel_over(top, *(struct pixel *)to);
    }
}

/* From the right, so that no pixel is overwritten before it is read. */
static void enlarge_row(const struct renderer *renderer, uint8_t *row)
{
    const size_t size = renderer->png.format, scale = (size_t)renderer->drawing.scale;
    const size_t run = scale * size;
    for (size_t x = renderer->png.width / scale; scale > 1 && x-- > 0;) {
        uint8_t *to = memmove(row + x * run, row + x * size, size);
        for (size_t done = size; done < run; done *= 2)
            memcpy(to + done, to, MIN(done, run - done));
    }
}

static void compose_row(const void *data, size_t y, uint8_t *row)
{
    const struct renderer *renderer = data;
    const struct scene *scene = renderer->scene;
    const size_t tile_width = (size_t)renderer->drawing.tile_width, width = (size_t)scene->width;
    const size_t tile_height = (size_t)renderer->drawing.tile_height;
    const size_t start = y % tile_height * tile_width, first_cell = y / tile_height * width;
    const size_t run = tile_width * renderer->png.format, offset = start * renderer->png.format;
    for (size_t x = 0; x < width; x++)
        memcpy(row + x * run, renderer->sprites[scene->grids[0][first_cell + x]].bytes + offset,
               run);
    for (uint32_t g = 1; g < scene->grid_count; g++)
        for (size_t x = 0; x < width; x++)
            if (scene->grids[g][first_cell + x] != BLANK)
                lay_over(renderer, &renderer->sprites[scene->grids[g][first_cell + x]], start,
                         row + x * run);
    enlarge_row(renderer, row);
}

static bool save_rows(struct renderer *renderer, struct stream *stream)
{
    const struct drawing *drawing = &renderer->drawing;
    const enum pixel_format format = choose_format(renderer);
    renderer->png = (struct png_rows){
        .width = (uint32_t)(renderer->scene->width * drawing->tile_width * drawing->scale),
        .height = (uint32_t)(renderer->scene->height * drawing->tile_height * drawing->scale),
        .format = format,
        .palette = renderer->palette.colors,
        .palette_size = renderer->palette.size,
        .fill = compose_row,
        .data = renderer,
        .threads = drawing->threads,
        .repeats = (uint32_t)drawing->scale};
    for (uint32_t s = 0; s < renderer->sprite_count; s++) {
        if (!clock_allows(drawing->clock, renderer->messages))
            return false;
        if (!encode_sprite(renderer, &renderer->sprites[s]))
            return messages_no_memory(renderer->messages);
    }
    png_save(stream, &renderer->png);
    return true;
}

bool scene_save(struct stream *stream, const struct scene *scene, struct messages *messages)
{
    struct renderer renderer = {.scene = scene,
                                .drawing = drawing_for(scene->scenario, &scene->drawing),
                                .messages = messages};
    renderer.sprite_area =
        (size_t)renderer.drawing.tile_width * (size_t)renderer.drawing.tile_height;
    clock_progress(renderer.drawing.clock, "drawing", 0);
    const bool saved = scene_check(scene, messages) && find_used_sprites(&renderer) &&
                       paint_sprites(&renderer) && save_rows(&renderer, stream);
    arena_free(&renderer.arena);
    return saved;
}
