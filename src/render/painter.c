#include "render/painter.h"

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

static struct pixel_view view_of_art(const struct art *art)
{
    const struct cutout cutout = atlas_sprite(art->atlas, art->sprite);
    struct pixel_view view = view_of(cutout.pixels, cutout.stride, cutout.width, cutout.height);
    if (art->flip)
        view = flipped(view);
    for (uint8_t turn = 0; turn < art->turn; turn++)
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

/* A small tile is drawn at a multiple of its size, and then shrunk. */
static int32_t canvas_side(int32_t side)
{
    return side * ((TILE_DOTS + side - 1) / side);
}

static bool prepare_drawing(struct painter *painter, const struct image *image)
{
    struct image *canvas = &painter->canvas;
    *canvas = (struct image){canvas_side(image->width), canvas_side(image->height), NULL};
    const size_t area = (size_t)canvas->width * (size_t)canvas->height;
    canvas->pixels = ARENA_NEW(&painter->arena, struct pixel, area);
    painter->scratch = ARENA_NEW(&painter->arena, uint8_t, area);
    return style_init(&painter->style, painter->scenario, &painter->arena) &&
           !painter->arena.failed;
}

bool painter_paint(struct painter *painter, uint32_t sprite, enum setting setting,
                   const struct image *image)
{
    const struct art *art = sprite_art(painter->scenario, sprite);
    struct pixel_view view;
    if (art->atlas) {
        view = view_of_art(art);
    } else {
        if (!painter->scratch && !prepare_drawing(painter, image))
            return false;
        const struct plan plan = plan_of_face(&painter->style, sprite, setting);
        const struct image *canvas = &painter->canvas;
        draw_plan(&plan, canvas, painter->scratch, painter->clock);
        view = view_of(canvas->pixels, canvas->width, canvas->width, canvas->height);
    }
    resample(&view, image, painter->clock);
    return true;
}

struct box sprite_box(const struct scenario *scenario, uint32_t sprite)
{
    const struct art *art = sprite_art(scenario, sprite);
    if (!art->atlas || !art->atlas->overhangs)
        return (struct box){0, 0, scenario->tile_width, scenario->tile_height};
    const struct pixel_view view = view_of_art(art);
    return (struct box){art->atlas->offset_x,
                        art->atlas->offset_y + scenario->tile_height - view.height, view.width,
                        view.height};
}

void painter_free(struct painter *painter)
{
    arena_free(&painter->arena);
}
