#include "render/painter.h"

#include <stdlib.h>
#include <string.h>

#include "render/model.h"
#include "render/outline.h"
#include "render/relief.h"

enum { GRID_LINE_SHADE = -9, SMALLEST_LINED_HEXAGON = 12, SINE_ONE = 1 << 16, SINE_60 = 56756 };

/* A picture within a larger one: the pixel at x, y is first[x * across + y * down]. */
struct pixel_view {
    const uint8_t *first;
    ptrdiff_t across, down; /* in bytes */
    int32_t width, height;
};

static struct pixel_view flipped(struct pixel_view view)
{
    view.first += (view.width - 1) * view.across;
    view.across = -view.across;
    return view;
}

static struct pixel_view turned(struct pixel_view view)
{
    return (struct pixel_view){view.first + (view.height - 1) * view.down, -view.down, view.across,
                               view.height, view.width};
}

static struct pixel_view view_of(const void *pixels, int32_t stride, int32_t width, int32_t height)
{
    const ptrdiff_t size = sizeof(struct pixel);
    return (struct pixel_view){pixels, size, stride * size, width, height};
}

static struct pixel_view view_of_image(const struct image *image)
{
    return view_of(image->pixels, image->width, image->width, image->height);
}

/* On hexagons it leaves out what is less than a half turn. */
static struct pixel_view view_of_art(const struct scenario *scenario, const struct art *art)
{
    const struct cutout cutout = atlas_sprite(art->atlas, art->sprite);
    struct pixel_view view = view_of(cutout.pixels, cutout.stride, cutout.width, cutout.height);
    if (art->flip)
        view = flipped(view);
    const int32_t quarters = map_is_of_hexagons(&scenario->map) ? art->turn / 3 * 2 : art->turn;
    for (int32_t turn = 0; turn < quarters; turn++)
        view = turned(view);
    return view;
}

/* Weighs colours by their alpha, so that what is unseen tints nothing. */
static struct pixel average(const struct pixel_view *view, struct box box)
{
    uint64_t sums[3] = {0}, alpha = 0;
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            const uint8_t *channels = view->first + x * view->across + y * view->down;
            for (size_t c = 0; c < COUNT_OF(sums); c++)
                sums[c] += (uint64_t)channels[c] * channels[3];
            alpha += channels[3];
        }
    }
    if (alpha == 0)
        return (struct pixel){0};
    return (struct pixel){(uint8_t)(sums[0] / alpha), (uint8_t)(sums[1] / alpha),
                          (uint8_t)(sums[2] / alpha),
                          (uint8_t)(alpha / ((uint64_t)box.width * (uint64_t)box.height))};
}

static int32_t rescale(int32_t position, int32_t from, int32_t to)
{
    return (int32_t)((int64_t)position * to / from);
}

/* Enlarging repeats pixels, which keeps pixel art sharp; shrinking averages them. */
static void resample(const struct pixel_view *view, const struct image *image, struct clock *clock)
{
    for (int32_t y = 0; y < image->height && clock_running(clock); y++) {
        const int32_t top = rescale(y, image->height, view->height);
        const int32_t bottom = rescale(y + 1, image->height, view->height);
        for (int32_t x = 0; x < image->width; x++) {
            const int32_t left = rescale(x, image->width, view->width);
            const int32_t right = rescale(x + 1, image->width, view->width);
            *image_at(image, x, y) =
                average(view, (struct box){left, top, MAX(right - left, 1), MAX(bottom - top, 1)});
        }
    }
}

/* Boxes */

struct point pixels_in_view(const struct scenario *scenario, const struct projection *view,
                            int32_t x, int32_t y)
{
    x *= view->tile_width;
    y *= view->tile_height;
    return (struct point){(x - modulo(x, scenario->tile_width)) / scenario->tile_width,
                          (y - modulo(y, scenario->tile_height)) / scenario->tile_height, 0};
}

/* That of a sprite that is not aslant. */
static struct box upright_box(const struct scenario *scenario, const struct projection *view,
                              uint32_t sprite)
{
    const struct art art = art_as_seen(scenario, sprite);
    if (view->grid == GRID_ISOMETRIC && sprite != BLANK && (view->is_of_cubes || !art.atlas))
        return (struct box){0, -view->tile_height, view->tile_width, 2 * view->tile_height};
    if (!art_hangs(scenario, &art))
        return (struct box){0, 0, view->tile_width, view->tile_height};
    const struct pixel_view size = view_of_art(scenario, &art);
    const int32_t left = art.atlas->offset_x, bottom = art.atlas->offset_y + scenario->tile_height;
    const struct point start = pixels_in_view(scenario, view, left, bottom - size.height);
    const struct point end = pixels_in_view(scenario, view, left + size.width, bottom);
    return (struct box){start.x, start.y, MAX(end.x - start.x, 1), MAX(end.y - start.y, 1)};
}

/* In turns of 60 degrees, past any half turn. */
static int32_t slant_of(const struct scenario *scenario, const struct art *art)
{
    return art->atlas && map_is_of_hexagons(&scenario->map) ? art->turn % 3 : 0;
}

/* Tiled turns a sprite of an atlas whole. Other art is cut off at its box, as on a sheet. */
struct box sprite_box_in(const struct scenario *scenario, const struct projection *view,
                         uint32_t sprite)
{
    const struct art *art = sprite_art(scenario, sprite);
    struct box box = upright_box(scenario, view, sprite);
    if (slant_of(scenario, art) && art->atlas->name) {
        const int32_t x = MAX((box.height * 7 / 8 - box.width / 2) / 2 + 1, 0);
        const int32_t y = MAX((box.width * 7 / 8 - box.height / 2) / 2 + 1, 0);
        box = (struct box){box.x - x, box.y - y, box.width + 2 * x, box.height + 2 * y};
    }
    /* Tiled rounds the height of a hexagon down to an even number. */
    box.y -= projection_is_of_hexagons(view) ? view->tile_height % 2 : 0;
    return box;
}

struct box sprite_box(const struct scenario *scenario, uint32_t sprite)
{
    const struct projection view = own_projection(scenario);
    return sprite_box_in(scenario, &view, sprite);
}

struct box sheet_box(const struct scenario *scenario, const struct projection *view,
                     const uint32_t *sprites, size_t count)
{
    struct box box = upright_box(scenario, view, BLANK);
    for (size_t s = 0; view->grid != GRID_SQUARE && s < count; s++)
        box = box_union(box, upright_box(scenario, view, sprites[s]));
    box.y -= projection_is_of_hexagons(view) ? view->tile_height % 2 : 0;
    return box;
}

/* Pictures */

/* A clear image in one of the painter's lists. It has no pixels when memory runs out. */
#define IMAGE_IN(list, width, height)                                                              \
    cleared((struct image){                                                                        \
        width, height, LIST_RESERVE(list, (size_t)(width) * (size_t)(height)) ? (list).at : NULL})

static struct image cleared(struct image image)
{
    if (image.pixels)
        memset(image.pixels, 0, (size_t)image.width * (size_t)image.height * sizeof *image.pixels);
    return image;
}

/* Turns a picture about its middle, which is that of the image. */
static void turn_aslant(const struct image *from, int32_t turns, const struct image *image)
{
    const int64_t sine = SINE_60, cosine = turns == 1 ? SINE_ONE / 2 : -SINE_ONE / 2;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const int64_t dx = 2 * x + 1 - image->width, dy = 2 * y + 1 - image->height;
            const int64_t u = dx * cosine + dy * sine + (int64_t)from->width * SINE_ONE;
            const int64_t v = dy * cosine - dx * sine + (int64_t)from->height * SINE_ONE;
            if (u >= 0 && v >= 0 && u / 2 / SINE_ONE < from->width &&
                v / 2 / SINE_ONE < from->height)
                *image_at(image, x, y) =
                    *image_at(from, (int32_t)(u / 2 / SINE_ONE), (int32_t)(v / 2 / SINE_ONE));
        }
    }
}

static bool paint_art(struct painter *painter, uint32_t sprite, const struct image *image)
{
    const struct art art = art_as_seen(painter->scenario, sprite);
    const struct pixel_view view = view_of_art(painter->scenario, &art);
    const int32_t slant = slant_of(painter->scenario, &art);
    const struct box box = upright_box(painter->scenario, &painter->view, sprite);
    const struct image upright = slant ? IMAGE_IN(painter->canvas, box.width, box.height) : *image;
    if (!upright.pixels)
        return false;
    resample(&view, &upright, painter->clock);
    if (slant)
        turn_aslant(&upright, slant, image);
    return true;
}

/* A small tile is drawn at a multiple of its size, and then shrunk. */
static bool paint_plan(struct painter *painter, const struct plan *plan, const struct image *image)
{
    const int32_t least = plan->corners ? HEXAGON_DOTS : TILE_DOTS;
    const int32_t across = (least + image->width - 1) / image->width;
    const int32_t down = (least + image->height - 1) / image->height;
    const int32_t width = image->width * (plan->corners ? MAX(across, down) : across);
    const int32_t height = image->height * (plan->corners ? MAX(across, down) : down);
    const struct image canvas = IMAGE_IN(painter->canvas, width, height);
    if (!canvas.pixels || !LIST_RESERVE(painter->scratch, (size_t)width * (size_t)height))
        return false;
    draw_plan(plan, &canvas, painter->scratch.at, painter->clock);
    const struct pixel_view view = view_of_image(&canvas);
    resample(&view, image, painter->clock);
    return true;
}

/* A faint line runs along half of its sides, but not within a piece. */
static bool paint_hexagon(struct painter *painter, struct plan plan, const struct image *image)
{
    const struct outline outline = outline_of(&painter->view);
    const int32_t below = image->height % 2;
    struct point corners[MAX_CORNERS];
    for (size_t c = 0; c < MAX_CORNERS; c++)
        corners[c] = (struct point){outline.corners[c].x * TILE_SPAN / image->width,
                                    (outline.corners[c].y + below) * TILE_SPAN / image->height, 0};
    plan.corners = corners;
    if (!paint_plan(painter, &plan, image))
        return false;
    const bool has_line = plan.kind != PLAN_BLOCK && image->width >= SMALLEST_LINED_HEXAGON;
    const uint32_t lined = has_line ? 0xE : 0;
    const int32_t shade = plan.kind == PLAN_WEDGES ? -60 : GRID_LINE_SHADE;
    for (int32_t y = 0; y < image->height && clock_running(painter->clock); y++) {
        for (int32_t x = 0; x < image->width; x++) {
            struct pixel *pixel = image_at(image, x, y);
            if (!outline_has(&outline, x, y - below))
                *pixel = (struct pixel){0};
            else if (pixel->alpha && sides_within(&outline, x, y - below, 1) & lined)
                *pixel = pixel_shade(*pixel, shade);
        }
    }
    return true;
}

/* Takes out of a plan what stands upright in an isometric view. It may have no emblem. */
static struct plan take_figure(struct plan *plan)
{
    struct plan figure = {.surface_count = 1, .own = plan->own, .letter = plan->letter};
    const struct surface *middle = &plan->surfaces[plan_surface_at(plan, HALF_SPAN, HALF_SPAN)];
    const bool is_box = plan->kind == PLAN_BLOCK && plan->own.icon == ICON_CRATE;
    if (plan->emblem != EMBLEM_LETTER && !is_box && !plan->emblem_x && !plan->emblem_y) {
        figure.emblem = plan->emblem;
        plan->emblem = EMBLEM_NONE;
    }
    if (figure.emblem == EMBLEM_NONE && plan->kind == PLAN_CORNERS && middle->role == ROLE_GROVE) {
        figure.own = *middle;
        figure.emblem = EMBLEM_ICON;
    }
    for (uint8_t s = 0; s < plan->surface_count; s++)
        plan->surfaces[s].icon = ICON_NONE;
    return figure;
}

/* Square art is the top of a cube on the lowest layer, and stands upright on the others. */
static bool paint_relief(struct painter *painter, uint32_t sprite, uint32_t face, struct plan plan,
                         const struct image *image)
{
    const struct scenario *scenario = painter->scenario;
    const bool is_art = sprite_art(scenario, sprite)->atlas;
    const bool is_upper = face == BLANK || scenario->faces[face].layer > 0;
    const struct plan figure = take_figure(&plan);
    const int32_t side = MAX(image->width / 2, 1);
    const struct image top = IMAGE_IN(painter->shrunk, side, side);
    const struct relief relief = {&plan, &top, is_art, map_is_3d(&scenario->map)};
    if (!top.pixels ||
        !(is_art ? paint_art(painter, sprite, &top) : paint_plan(painter, &plan, &top)))
        return false;
    if (is_art && is_upper) {
        stand_on_relief(&(struct relief){&(struct plan){.surface_count = 1}, &top, false, false},
                        &top, image);
        return true;
    }
    draw_relief(&relief, image, painter->clock);
    if (is_art || figure.emblem == EMBLEM_NONE)
        return true;
    const int32_t size = side < TILE_DOTS ? side : side * 3 / 2 / TILE_DOTS * TILE_DOTS;
    const struct image upright = {size, size,
                                  memory_new((size_t)size * (size_t)size, sizeof *upright.pixels)};
    const bool is_painted = upright.pixels && paint_plan(painter, &figure, &upright);
    if (is_painted)
        stand_on_relief(&relief, &upright, image);
    free(upright.pixels);
    return is_painted;
}

static bool autotile_has(const struct autotile *autotile, uint32_t sprite)
{
    for (const struct sprite_choice *at = autotile->choices;
         at < autotile->choices + NEIGHBOURHOODS; at++)
        if (sprite - at->first < at->lottery.count)
            return true;
    return false;
}

/* A face that a sprite stands for, as its variant or its autotile; or else BLANK. */
static uint32_t face_of_sprite(const struct scenario *scenario, uint32_t sprite)
{
    const struct sprite_choice *variants = scenario->art->variants;
    if (sprite < scenario->face_count)
        return sprite;
    for (uint32_t face = 1; variants && face < scenario->face_count; face++)
        if (sprite - variants[face].first < variants[face].lottery.count)
            return face;
    const struct autotile *first = scenario->art->autotiles;
    for (uint32_t a = 0; a < scenario->art->autotile_count; a++) {
        const bool has_it = autotile_has(&first[a], sprite);
        for (uint32_t face = 1; has_it && face < scenario->face_count; face++)
            if (selector_covers(&first[a].of, &scenario->faces[face]))
                return face;
    }
    return BLANK;
}

bool painter_paint(struct painter *painter, uint32_t sprite, enum setting setting,
                   const struct image *image)
{
    const struct scenario *scenario = painter->scenario;
    const bool is_art = sprite_art(scenario, sprite)->atlas;
    if (is_art && !painter->view.is_of_cubes)
        return paint_art(painter, sprite, image);
    const uint32_t face = face_of_sprite(scenario, sprite);
    if (!is_art && scenario->parts[part_shown(&scenario->faces[face])].model) {
        (painter->view.grid == GRID_ISOMETRIC ? draw_model_aslant : draw_model_from_above)(
            scenario, &scenario->faces[face], image, painter->clock);
        return true;
    }
    if (!painter->style.parts && !style_init(&painter->style, scenario, &painter->arena))
        return false;
    const struct plan plan = face == BLANK ? (struct plan){.surface_count = 1}
                                           : plan_of_face(&painter->style, face, setting);
    if (painter->view.grid == GRID_ISOMETRIC)
        return paint_relief(painter, sprite, face, plan, image);
    if (projection_is_of_hexagons(&painter->view))
        return paint_hexagon(painter, plan, image);
    return paint_plan(painter, &plan, image);
}

bool painter_paint_from(struct painter *painter, uint32_t sprite, enum setting setting,
                        struct point corner, const struct image *image)
{
    if (painter->view.grid == GRID_SQUARE)
        return painter_paint(painter, sprite, setting, image);
    const struct box box = sprite_box_in(painter->scenario, &painter->view, sprite);
    const struct image own = IMAGE_IN(painter->framed, box.width, box.height);
    if (!own.pixels || !painter_paint(painter, sprite, setting, &own))
        return false;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            if (box_has(box, corner.x + x, corner.y + y))
                *image_at(image, x, y) =
                    *image_at(&own, corner.x + x - box.x, corner.y + y - box.y);
    return true;
}

void painter_free(struct painter *painter)
{
    free(painter->canvas.at);
    free(painter->shrunk.at);
    free(painter->framed.at);
    free(painter->scratch.at);
    arena_free(&painter->arena);
}
