#include "render/scene.h"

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
struct upper_plane {
    const uint32_t *sprites;
    uint32_t alpha;
    int32_t x, y;
};

struct renderer {
    const struct scene *scene;
    struct drawing drawing;
    struct messages *messages;
    struct arena arena;
    struct sprite *sprites;
    uint32_t sprite_count;
    /* A plane that is copied, since its sprites fill their cells; or NULL. */
    const uint32_t *lowest;
    struct upper_plane *uppers;
    uint32_t upper_count;
    uint32_t first_top;  /* the first of them that lies over all storeys */
    int32_t top, bottom; /* round the boxes of their sprites */
    int32_t width;       /* of the picture, before the scale */
    struct palette palette;
    struct png_rows png;
};

bool scene_check(const struct scene *scene, struct messages *messages)
{
    const struct drawing drawing = drawing_for(scene->scenario, &scene->drawing);
    if (drawing.scale < 1 || drawing.scale > MAX_SCALE)
        return messages_error(messages, NO_SOURCE, "the scale must be from 1 to the limit of %d",
                              MAX_SCALE);
    if (drawing.storey >= map_depth(&scene->scenario->map))
        return messages_error(messages, NO_SOURCE, "there is no storey %d: the highest is %d",
                              drawing.storey, map_depth(&scene->scenario->map) - 1);
    if (MIN(drawing.tile_width, drawing.tile_height) < 1 ||
        MAX(drawing.tile_width, drawing.tile_height) > MAX_DRAWN_TILE_SIZE)
        return messages_error(messages, NO_SOURCE,
                              "the tile size must be from 1 to the limit of %d pixels",
                              MAX_DRAWN_TILE_SIZE);
    const struct picture_size size = projection_size(&scene->cells);
    if (picture_fits((uint64_t)(size.width * drawing.scale),
                     (uint64_t)(size.height * drawing.scale), messages))
        return true;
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

static struct box box_of(const struct renderer *renderer, uint32_t sprite)
{
    const struct scene *scene = renderer->scene;
    if (scene->fits_cells || sprite >= scene->scenario->art->sprite_count)
        return (struct box){0, 0, scene->cells.tile_width, scene->cells.tile_height};
    return sprite_box_in(scene->scenario, &scene->view, sprite);
}

/* The cells of a row of a plane, from the picture's first column. It may be a row of the margin. */
static const uint32_t *row_of(const struct scene *scene, const uint32_t *sprites, int32_t row,
                              int32_t storey)
{
    const int32_t margin = scene->margin;
    const int32_t rows = scene->cells.rows + 2 * margin,
                  columns = scene->cells.columns + 2 * margin;
    return sprites + (size_t)(storey * rows + row + margin) * (size_t)columns + margin;
}

/* `used` has room for each sprite. */
static void add_plane(struct renderer *renderer, const struct plane *plane, bool *used)
{
    const struct scene *scene = renderer->scene;
    const struct point offset =
        pixels_in_view(scene->scenario, &scene->view, plane->offset.x, plane->offset.y);
    const struct box cell = box_of(renderer, BLANK);
    /* Tiled rounds an opacity down twice. */
    struct upper_plane upper = {plane->sprites, plane->opacity * 256 / FULL_OPACITY * OPAQUE / 256,
                                offset.x, offset.y};
    bool is_lowest = scene->cells.grid == GRID_SQUARE && !renderer->lowest &&
                     renderer->upper_count == 0 && !offset.x && !offset.y && upper.alpha == OPAQUE;
    memset(used, 0, renderer->sprite_count);
    const int32_t more = 2 * scene->margin;
    const uint32_t *first =
        row_of(scene, plane->sprites, -scene->margin, scene->cells.first_storey) - scene->margin;
    const size_t rows = (size_t)scene->cells.storeys * (size_t)(scene->cells.rows + more);
    for (size_t c = 0; c < (size_t)(scene->cells.columns + more) * rows; c++)
        used[first[c]] = true;
    for (uint32_t s = 0; s < renderer->sprite_count; s++) {
        if (!used[s])
            continue;
        const struct box box = renderer->sprites[s].box = box_of(renderer, s);
        is_lowest &= memcmp(&box, &cell, sizeof box) == 0;
        renderer->top = MIN(renderer->top, box.y + offset.y);
        renderer->bottom = MAX(renderer->bottom, offset.y + box.y + box.height);
    }
    for (uint32_t s = 0; s < renderer->sprite_count; s++) {
        renderer->sprites[s].is_lowest |= used[s] && is_lowest;
        renderer->sprites[s].is_upper |= used[s] && !is_lowest && s != BLANK;
    }
    if (is_lowest)
        renderer->lowest = plane->sprites;
    else
        renderer->uppers[renderer->upper_count++] = upper;
}

static bool find_used_sprites(struct renderer *renderer)
{
    const struct scene *scene = renderer->scene;
    renderer->sprite_count = scene->scenario->art->sprite_count + scene->extra_count;
    renderer->sprites = ARENA_NEW(&renderer->arena, struct sprite, renderer->sprite_count);
    renderer->uppers = ARENA_NEW(&renderer->arena, struct upper_plane, scene->plane_count);
    bool *used = ARENA_NEW(&renderer->arena, bool, renderer->sprite_count);
    if (renderer->arena.failed)
        return messages_no_memory(renderer->messages);
    for (uint32_t p = 0; p < scene->plane_count; p++) {
        if (!scene->planes[p].layer || scene->planes[p].layer->is_visible)
            add_plane(renderer, &scene->planes[p], used);
        if (p + scene->top_count < scene->plane_count)
            renderer->first_top = renderer->upper_count;
    }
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
        return renderer->scene->paint_extra(renderer->scene, painter, number - first_extra, &image);
    if (number != BLANK && renderer->scene->fits_cells)
        return painter_paint_from(painter, number, FACE_IN_PIECE, renderer->scene->corner, &image);
    return number == BLANK || painter_paint(painter, number, FACE_IN_PIECE, &image);
}

static bool paint_sprites(struct renderer *renderer)
{
    struct painter painter = {.scenario = renderer->scene->scenario,
                              .view = renderer->scene->view,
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
    for (uint32_t o = 0; o < renderer->upper_count; o++)
        has_blends |= renderer->uppers[o].alpha != OPAQUE;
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
    const size_t start = (size_t)y * (size_t)sprite->box.width;
    const int32_t end = MIN(sprite->box.width, renderer->width - x);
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

/* A row of pixels in the making, and the storey whose turn it is. */
struct scanline {
    uint8_t *row;
    int32_t y, storey;
};

static void compose_line(const struct renderer *renderer, const struct upper_plane *upper,
                         int32_t number, struct scanline scan)
{
    const struct scene *scene = renderer->scene;
    struct cell_line line = projection_line(&scene->cells, number);
    line.first.x -= scene->margin;
    line.first.z = scan.storey;
    const uint32_t *cells = row_of(scene, upper->sprites, line.first.y, scan.storey) + line.first.x;
    const ptrdiff_t stride = line.step.x + (ptrdiff_t)line.step.y * scene->cells.columns;
    const struct point origin = cell_origin(&scene->cells, line.first);
    const int32_t pitch =
        cell_origin(&scene->cells, point_plus(line.first, line.step)).x - origin.x;
    for (int32_t i = 0; i < line.count + 2 * scene->margin; i++) {
        if (cells[i * stride] == BLANK)
            continue;
        const struct sprite *sprite = &renderer->sprites[cells[i * stride]];
        const int32_t within = scan.y - origin.y - upper->y - sprite->box.y;
        if (within >= 0 && within < sprite->box.height)
            lay_over(renderer, sprite, upper->alpha,
                     origin.x + i * pitch + upper->x + sprite->box.x, within, scan.row);
    }
}

/*
 * Lines are drawn from the top, so what overhangs covers those above. As in Tiled, each plane is
 * done before the next. Cubes are not Tiled's, and hide what stands behind them on any plane.
 */
static void compose_planes(const struct renderer *renderer, uint32_t first, uint32_t end,
                           struct scanline scan)
{
    const struct projection *cells = &renderer->scene->cells;
    const int32_t pitch = projection_double_pitch(cells), margin = renderer->scene->margin;
    const int32_t y = scan.y - (cells->first_storey + cells->storeys - scan.storey) * cells->rise;
    const int32_t from = y < renderer->bottom ? -margin : 2 * (y - renderer->bottom) / pitch + 1;
    const int32_t to =
        MIN((2 * (y - renderer->top) + 1) / pitch, projection_line_count(cells) + margin - 1);
    const uint32_t together = cells->is_of_cubes ? end - first : 1;
    for (; first < end; first += together)
        for (int32_t line = from; line <= to; line++)
            for (uint32_t o = first; o < first + together; o++)
                compose_line(renderer, &renderer->uppers[o], line, scan);
}

static void compose_row(const void *data, size_t y, uint8_t *row)
{
    const struct renderer *renderer = data;
    const struct scene *scene = renderer->scene;
    const struct projection *cells = &scene->cells;
    const size_t size = renderer->png.format;
    if (renderer->lowest) {
        const size_t run = (size_t)cells->tile_width * size, height = (size_t)cells->tile_height;
        const size_t offset = y % height * run, columns = (size_t)cells->columns;
        const uint32_t *lowest =
            row_of(scene, renderer->lowest, (int32_t)(y / height), cells->first_storey);
        for (size_t x = 0; x < columns; x++)
            memcpy(row + x * run, renderer->sprites[lowest[x]].bytes + offset, run);
    } else {
        memset(row, *renderer->sprites[BLANK].bytes, (size_t)renderer->width * size);
    }
    const int32_t end = cells->first_storey + cells->storeys;
    for (int32_t z = cells->first_storey; z < end; z++)
        compose_planes(renderer, 0, renderer->first_top, (struct scanline){row, (int32_t)y, z});
    for (int32_t z = cells->first_storey; z < end; z++)
        compose_planes(renderer, renderer->first_top, renderer->upper_count,
                       (struct scanline){row, (int32_t)y, z});
    enlarge_row(row, (size_t)renderer->width, size, (size_t)renderer->drawing.scale);
}

static bool prepare_rows(struct renderer *renderer, enum pixel_format format)
{
    const struct drawing *drawing = &renderer->drawing;
    const struct picture_size size = projection_size(&renderer->scene->cells);
    renderer->width = (int32_t)size.width;
    renderer->png = (struct png_rows){.width = (uint32_t)(size.width * drawing->scale),
                                      .height = (uint32_t)(size.height * drawing->scale),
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
