#include "render/relief.h"

enum { FULL = 16, SLAB = 2, EAST_SHADE = -42, SOUTH_SHADE = -22, SEAM_SHADE = -14 };

/* In sixteenths of a storey. */
static int32_t height_of(const struct relief *relief, uint8_t number)
{
    const struct plan *plan = relief->plan;
    const enum role role = plan->surfaces[number].role;
    const bool is_block = plan->kind == PLAN_BLOCK && number == 1;
    if (!relief->has_storeys && (role == ROLE_ROCK || role == ROLE_WALL || role == ROLE_BUILDING))
        return FULL / 2;
    if (!relief->has_storeys)
        return is_block ? SLAB : 0;
    if (role == ROLE_NOTHING)
        return relief->is_art ? FULL : 0;
    if ((role == ROLE_ROAD || role == ROLE_STREAM) && number > 0 && !is_block)
        return height_of(relief, 0);
    if (role == ROLE_FLOOR || role == ROLE_HALL || role == ROLE_ROAD)
        return SLAB;
    return role == ROLE_WATER || role == ROLE_STREAM ? FULL - SLAB : FULL;
}

static struct pixel sample(const struct image *image, int32_t x, int32_t y)
{
    return *image_at(image, x * image->width / TILE_SPAN, y * image->height / TILE_SPAN);
}

/* A place on the ground, and what stands on it. */
struct pillar {
    int32_t u, v; /* east and south, from 0 to TILE_SPAN */
    uint8_t surface;
    int32_t height; /* in pixels; negative where there is nothing */
};

/* `y` counts from the top of the cell. */
static struct pillar pillar_at(const struct relief *relief, const struct image *image, int32_t x,
                               int32_t y)
{
    const int32_t width = image->width, rise = MAX(image->height / 2, 1);
    const int32_t across = (2 * x + 1 - width) * HALF_SPAN / width;
    const int32_t down = (2 * y + 1) * HALF_SPAN / rise;
    /* Cells of an odd size lie on whole pixels, and must overlap to leave no gap. */
    const int32_t spare = width % 2 || rise % 2 ? TILE_SPAN / rise : 0;
    struct pillar pillar = {down + across, down - across, 0, -1};
    if (MIN(pillar.u, pillar.v) < -spare || MAX(pillar.u, pillar.v) > TILE_SPAN + spare)
        return pillar;
    pillar.u = MAX(MIN(pillar.u, TILE_SPAN - 1), 0);
    pillar.v = MAX(MIN(pillar.v, TILE_SPAN - 1), 0);
    pillar.surface = plan_surface_at(relief->plan, pillar.u, pillar.v);
    if (sample(relief->top, pillar.u, pillar.v).alpha > 0)
        pillar.height = height_of(relief, pillar.surface) * rise / FULL;
    return pillar;
}

/* A side faces east where the same surface goes on to the south. */
static bool faces_east(const struct relief *relief, struct pillar pillar)
{
    const int32_t reach = 2 * DOT, u = pillar.u + reach, v = pillar.v + reach;
    const bool goes_east =
        u < TILE_SPAN && plan_surface_at(relief->plan, u, pillar.v) == pillar.surface;
    const bool goes_south =
        v < TILE_SPAN && plan_surface_at(relief->plan, pillar.u, v) == pillar.surface;
    return goes_east == goes_south ? pillar.u > pillar.v : goes_south;
}

/* `down` is from the top of the side, where TILE_SPAN is a storey. */
static struct pixel side_pixel(const struct relief *relief, struct pillar pillar, bool is_east,
                               int32_t down)
{
    const int32_t along = is_east ? TILE_SPAN - 1 - pillar.v : pillar.u;
    const struct surface *surface = &relief->plan->surfaces[pillar.surface];
    struct pixel pixel = relief->is_art ? sample(relief->top, along, down)
                                        : surface_texel(surface, along / DOT, down / DOT);
    if (pixel.alpha == 0)
        pixel = sample(relief->top, pillar.u, pillar.v);
    if (down >= TILE_SPAN - DOT)
        pixel = pixel_shade(pixel, SEAM_SHADE);
    return pixel_shade(pixel, is_east ? EAST_SHADE : SOUTH_SHADE);
}

/* Each column of pixels is drawn from the front, and only above what it has already. */
void draw_relief(const struct relief *relief, const struct image *image, struct clock *clock)
{
    const int32_t rise = MAX(image->height / 2, 1), top = image->height - rise;
    for (int32_t x = 0; x < image->width && clock_running(clock); x++) {
        int32_t drawn = image->height;
        for (int32_t y = image->height - 1; y >= top; y--) {
            const struct pillar pillar = pillar_at(relief, image, x, y - top);
            const int32_t peak = MAX(y - pillar.height, 0);
            if (pillar.height < 0 || peak >= drawn)
                continue;
            const bool is_east = faces_east(relief, pillar);
            for (int32_t at = MIN(y, drawn - 1); at > peak; at--)
                *image_at(image, x, at) =
                    side_pixel(relief, pillar, is_east, (2 * (at - peak) - 1) * HALF_SPAN / rise);
            *image_at(image, x, peak) = sample(relief->top, pillar.u, pillar.v);
            drawn = peak;
        }
    }
}

void stand_on_relief(const struct relief *relief, const struct image *figure,
                     const struct image *image)
{
    const int32_t rise = image->height / 2;
    const int32_t ground = MAX(pillar_at(relief, image, image->width / 2, rise / 2).height, 0);
    const int32_t left = (image->width - figure->width) / 2;
    const int32_t top = MAX(image->height - rise / 4 - ground - figure->height, 0);
    for (int32_t y = 0; y < MIN(figure->height, image->height - top); y++) {
        for (int32_t x = 0; x < figure->width; x++) {
            struct pixel *pixel = image_at(image, left + x, top + y);
            *pixel = pixel_over(*image_at(figure, x, y), *pixel);
        }
    }
}
