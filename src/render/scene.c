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
    struct box box;           /* from its cell's top left */
    struct pixel *pixels;
    const uint8_t *bytes; /* the same in the format of the file */
};

/* A plane that is laid over the lowest. */
struct overlay {
    const uint32_t *sprites;
    uint32_t alpha;
    int32_t x, y;
    int32_t top, bottom; /* round the boxes of its sprites */
};

struct renderer {
    const struct scene *scene;
    struct drawing drawing;
    struct messages *messages;
    struct arena arena;
    struct sprite *sprites;
    uint32_t sprite_count;
    const uint32_t
        *lowest; /* a plane that is copied, since its sprites fill their cells; or NULL */
    struct overlay *overlays;
    uint32_t overlay_count;
    struct palette palette;
    struct png_rows png;
};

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

static size_t area_of(const struct sprite *sprite)
{
    return (size_t)sprite->box.width * (size_t)sprite->box.height;
}

/* From pixels of the scenario's tile size to those of the drawing's, rounded down. */
static struct point rescale(const struct renderer *renderer, int32_t x, int32_t y)
{
    const struct scenario *scenario = renderer->scene->scenario;
    x *= renderer->drawing.tile_width;
    y *= renderer->drawing.tile_height;
    return (struct point){(x - modulo(x, scenario->tile_width)) / scenario->tile_width,
                          (y - modulo(y, scenario->tile_height)) / scenario->tile_height, 0};
}

static struct box box_of(const struct renderer *renderer, uint32_t sprite)
{
    const struct scenario *scenario = renderer->scene->scenario;
    if (renderer->scene->fits_cells || sprite >= scenario->art->sprite_count)
        return (struct box){0, 0, renderer->drawing.tile_width, renderer->drawing.tile_height};
    const struct box box = sprite_box(scenario, sprite);
    const struct point start = rescale(renderer, box.x, box.y);
    const struct point end = rescale(renderer, box.x + box.width, box.y + box.height);
    return (struct box){start.x, start.y, MAX(end.x - start.x, 1), MAX(end.y - start.y, 1)};
}

/* The cells of a row of a plane, from the picture's first column. It may be a row of the margin. */
static const uint32_t *row_of(const struct scene *scene, const uint32_t *sprites, int32_t row)
{
    const int32_t margin = scene->margin;
    return sprites + (size_t)(row + margin) * (size_t)(scene->width + 2 * margin) + margin;
}

/* `used` has room for each sprite. */
static void add_plane(struct renderer *renderer, const struct plane *plane, bool *used)
{
    const struct scene *scene = renderer->scene;
    const struct point offset = rescale(renderer, plane->offset.x, plane->offset.y);
    const struct box cell = box_of(renderer, BLANK);
    /* Tiled rounds an opacity down twice. */
    struct overlay overlay = {
        plane->sprites, plane->opacity * 256 / FULL_OPACITY * OPAQUE / 256, offset.x, offset.y, 0,
        cell.height};
    bool is_lowest = !renderer->lowest && renderer->overlay_count == 0 && !offset.x && !offset.y &&
                     overlay.alpha == OPAQUE;
    memset(used, 0, renderer->sprite_count);
    const int32_t more = 2 * scene->margin;
    for (size_t c = 0; c < (size_t)(scene->width + more) * (size_t)(scene->height + more); c++)
        used[plane->sprites[c]] = true;
    for (uint32_t s = 0; s < renderer->sprite_count; s++) {
        if (!used[s])
            continue;
        const struct box box = renderer->sprites[s].box = box_of(renderer, s);
        is_lowest &= memcmp(&box, &cell, sizeof box) == 0;
        overlay.top = MIN(overlay.top, box.y);
        overlay.bottom = MAX(overlay.bottom, box.y + box.height);
    }
    for (uint32_t s = 0; s < renderer->sprite_count; s++) {
        renderer->sprites[s].is_lowest |= used[s] && is_lowest;
        renderer->sprites[s].is_upper |= used[s] && !is_lowest && s != BLANK;
    }
    if (is_lowest)
        renderer->lowest = plane->sprites;
    else
        renderer->overlays[renderer->overlay_count++] = overlay;
}

static bool find_used_sprites(struct renderer *renderer)
{
    const struct scene *scene = renderer->scene;
    renderer->sprite_count = scene->scenario->art->sprite_count + scene->extra_count;
    renderer->sprites = ARENA_NEW(&renderer->arena, struct sprite, renderer->sprite_count);
    renderer->overlays = ARENA_NEW(&renderer->arena, struct overlay, scene->plane_count);
    bool *used = ARENA_NEW(&renderer->arena, bool, renderer->sprite_count);
    if (renderer->arena.failed)
        return messages_no_memory(renderer->messages);
    for (const struct plane *plane = scene->planes; plane < scene->planes + scene->plane_count;
         plane++)
        if (!plane->layer || plane->layer->is_visible)
            add_plane(renderer, plane, used);
    if (!renderer->lowest)
        renderer->sprites[BLANK] = (struct sprite){true, .box = box_of(renderer, BLANK)};
    uint64_t area = 0;
    for (uint32_t s = 0; s < renderer->sprite_count; s++)
        if (renderer->sprites[s].is_lowest || renderer->sprites[s].is_upper)
            area += area_of(&renderer->sprites[s]);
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
    const uint32_t first_extra = renderer->scene->scenario->art->sprite_count;
    struct sprite *sprite = &renderer->sprites[number];
    sprite->pixels = ARENA_NEW(&renderer->arena, struct pixel, area_of(sprite));
    const struct image image = {sprite->box.width, sprite->box.height, sprite->pixels};
    if (!image.pixels)
        return false;
    if (number >= first_extra)
        return renderer->scene->paint_extra(painter, number - first_extra, &image);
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
    for (uint32_t o = 0; o < renderer->overlay_count; o++)
        has_blends |= renderer->overlays[o].alpha != OPAQUE;
    for (uint32_t s = 0; s < renderer->sprite_count && clock_running(renderer->drawing.clock);
         s++) {
        const struct sprite *sprite = &renderer->sprites[s];
        for (size_t p = 0; sprite->pixels && p < area_of(sprite); p++) {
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
    uint8_t *bytes = arena_new(&renderer->arena, area_of(sprite), size);
    for (size_t p = 0; bytes && p < area_of(sprite); p++) {
        if (size == PIXELS_RGB)
            memcpy(bytes + p * size, &sprite->pixels[p], size);
        else if (sprite->is_lowest || sprite->pixels[p].alpha != 0)
            bytes[p] = palette_add(&renderer->palette, sprite->pixels[p]);
    }
    sprite->bytes = bytes;
    return bytes != NULL;
}

/* Lays row `y` of a sprite's box over a row of the picture, from pixel `x` of that on. */
static void lay_over(const struct renderer *renderer, const struct sprite *sprite, uint32_t alpha,
                     int32_t x, int32_t y, uint8_t *row)
{
    const size_t size = renderer->png.format;
    const int32_t width = renderer->scene->width * renderer->drawing.tile_width;
    const size_t start = (size_t)y * (size_t)sprite->box.width;
    const int32_t end = MIN(sprite->box.width, width - x);
    for (int32_t i = MAX(-x, 0); i < end; i++) {
        uint8_t *to = row + (size_t)(x + i) * size;
        struct pixel top = sprite->pixels[start + (size_t)i];
        if (top.alpha == 0)
            continue;
        if ((top.alpha & alpha) == OPAQUE) {
            memcpy(to, sprite->bytes + (start + (size_t)i) * size, size);
        } else {
            top.alpha = (uint8_t)channel_share(top.alpha, alpha);
            *(struct pixel *)to = pixel_over(top, *(struct pixel *)to);
        }
    }
}

/* Cells are drawn in reading order, so what overhangs covers the rows above. */
static void compose_overlay(const struct renderer *renderer, const struct overlay *overlay,
                            int32_t y, uint8_t *row)
{
    const struct scene *scene = renderer->scene;
    const int32_t tile_width = renderer->drawing.tile_width;
    const int32_t tile_height = renderer->drawing.tile_height;
    const int32_t margin = scene->margin;
    y += margin * tile_height - overlay->y;
    const int32_t last = MIN((y - overlay->top) / tile_height, scene->height + 2 * margin - 1);
    for (int32_t r = MAX((y - overlay->bottom + tile_height) / tile_height, 0); r <= last; r++) {
        const uint32_t *cells = row_of(scene, overlay->sprites, r - margin);
        for (int32_t x = -margin; x < scene->width + margin; x++) {
            if (cells[x] == BLANK)
                continue;
            const struct sprite *sprite = &renderer->sprites[cells[x]];
            const int32_t within = y - r * tile_height - sprite->box.y;
            if (within >= 0 && within < sprite->box.height)
                lay_over(renderer, sprite, overlay->alpha,
                         x * tile_width + overlay->x + sprite->box.x, within, row);
        }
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
    const size_t start = y % tile_height * tile_width;
    const size_t run = tile_width * renderer->png.format, offset = start * renderer->png.format;
    const uint32_t *lowest =
        renderer->lowest ? row_of(scene, renderer->lowest, (int32_t)(y / tile_height)) : NULL;
    for (size_t x = 0; x < width; x++)
        memcpy(row + x * run, renderer->sprites[lowest ? lowest[x] : BLANK].bytes + offset, run);
    for (uint32_t o = 0; o < renderer->overlay_count; o++)
        compose_overlay(renderer, &renderer->overlays[o], (int32_t)y, row);
    enlarge_row(renderer, row);
}

static bool prepare_rows(struct renderer *renderer, enum pixel_format format)
{
    const struct drawing *drawing = &renderer->drawing;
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
    return true;
}

/* It ends with arena_free() either way. */
static bool start_renderer(struct renderer *renderer, const struct scene *scene,
                           struct messages *messages)
{
    *renderer = (struct renderer){scene, drawing_for(scene->scenario, &scene->drawing),
                                  .messages = messages};
    clock_progress(renderer->drawing.clock, "drawing", 0);
    return scene_check(scene, messages) && find_used_sprites(renderer) && paint_sprites(renderer);
}

bool scene_save(struct stream *stream, const struct scene *scene, struct messages *messages)
{
    struct renderer renderer;
    const bool is_ready = start_renderer(&renderer, scene, messages) &&
                          prepare_rows(&renderer, choose_format(&renderer));
    if (is_ready)
        png_save(stream, &renderer.png);
    arena_free(&renderer.arena);
    return is_ready;
}

bool scene_copy(const struct scene *scene, uint8_t *rgba, size_t stride, struct messages *messages)
{
    struct renderer renderer;
    bool goes_on =
        start_renderer(&renderer, scene, messages) && prepare_rows(&renderer, PIXELS_RGBA);
    for (size_t y = 0; goes_on && y < renderer.png.height; y++, rgba += stride) {
        if (y % renderer.png.repeats == 0)
            compose_row(&renderer, y / renderer.png.repeats, rgba);
        else
            memcpy(rgba, rgba - stride, (size_t)renderer.png.width * PIXELS_RGBA);
        goes_on = clock_allows(renderer.drawing.clock, messages);
    }
    arena_free(&renderer.arena);
    return goes_on;
}
