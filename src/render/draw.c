/* Turns a plan into pixels: textures, shores and outlines, and an emblem on top. */
#include "render/plan.h"

enum { OUTLINE_RGB = 0x241E2E, SAND_RGB = 0xE5CF8F, FOAM_RGB = 0xF2FAFF, MASONRY_RGB = 0x7E8298 };
enum { BORDER_REACH = 3, TOKEN_RADIUS = 7 * DOT, DIRECTIONS = 8, LIGHT = 140 };

/* The characters of bitmaps that stand for a shade of the surface's colour, or a fixed colour. */
static const int32_t ink_shades[128] = {
    ['-'] = -9, ['='] = -30, ['#'] = -65, ['+'] = 10, ['*'] = 24, ['A'] = -28, ['h'] = 28};
static const uint32_t ink_colors[128] = {
    ['k'] = OUTLINE_RGB, ['w'] = 0xFAF6EA, ['g'] = 0xB0B3C0, ['G'] = 0x6A6D80, ['y'] = 0xF6D049,
    ['Y'] = 0xC08F2A,    ['r'] = 0xDD4444, ['b'] = 0x5A9BDC, ['n'] = 0x96602F, ['N'] = 0x5E3A22,
    ['t'] = 0xE9C49A,    ['l'] = 0x58A84B, ['L'] = 0x336E38};

struct canvas {
    const struct plan *plan;
    const struct image *image;
    const uint8_t *surfaces; /* for each pixel */
    int32_t span_x, span_y;  /* the pixels that TILE_DOTS dots take */
};

/* The nearest other surface. */
struct border {
    const struct surface *other; /* NULL where there is none within reach */
    int32_t distance;            /* in dots */
    int32_t slope;               /* negative where it lies to the north or west */
};

static struct pixel ink(char dot, struct pixel own)
{
    const uint32_t fixed = ink_colors[(unsigned char)dot];
    return fixed ? pixel_rgb(fixed) : pixel_shade(own, ink_shades[(unsigned char)dot]);
}

struct pixel surface_texel(const struct surface *surface, int32_t x, int32_t y)
{
    const struct bitmap texture = texture_bitmap(surface->texture);
    return ink(bitmap_at(&texture, modulo(x, TILE_DOTS), modulo(y, TILE_DOTS)), surface->color);
}

/* The position of a pixel's centre. */
static int32_t position(int32_t pixel, int32_t size)
{
    return (2 * pixel + 1) * (TILE_SPAN / 2) / size;
}

static int32_t dot_of(int32_t position)
{
    return (position - modulo(position, DOT)) / DOT;
}

/* The same among the dots, which on a hexagon are square and lie round its middle. */
static struct point dot_position(const struct canvas *canvas, int32_t x, int32_t y)
{
    return (struct point){
        position(x - (canvas->image->width - canvas->span_x) / 2, canvas->span_x),
        position(y - (canvas->image->height - canvas->span_y) / 2, canvas->span_y), 0};
}

/* What lies beyond a side is taken to be what lies just within it. */
static uint8_t surface_near(const struct canvas *canvas, int32_t x, int32_t y, int32_t dx,
                            int32_t dy)
{
    const int32_t width = canvas->image->width, height = canvas->image->height;
    x += (dx * canvas->span_x + (dx < 0 ? -HALF_SPAN : HALF_SPAN)) / TILE_SPAN;
    y += (dy * canvas->span_y + (dy < 0 ? -HALF_SPAN : HALF_SPAN)) / TILE_SPAN;
    return canvas->surfaces[MAX(0, MIN(y, height - 1)) * width + MAX(0, MIN(x, width - 1))];
}

static struct border find_border(const struct canvas *canvas, int32_t x, int32_t y)
{
    enum { SLANT = DOT * 7 / 10 };
    static const int32_t steps[DIRECTIONS][2] = {{0, -DOT},       {0, DOT},         {-DOT, 0},
                                                 {DOT, 0},        {-SLANT, -SLANT}, {SLANT, SLANT},
                                                 {SLANT, -SLANT}, {-SLANT, SLANT}};
    const struct plan *plan = canvas->plan;
    const uint8_t here = surface_near(canvas, x, y, 0, 0);
    /* In small tiles a slanted step is a whole pixel each way, which would thicken outlines. */
    const bool is_small = canvas->span_x < 2 * TILE_DOTS;
    for (int32_t distance = 1; plan->surface_count > 1 && distance <= BORDER_REACH; distance++) {
        for (int32_t d = 0; d < (is_small && distance == 1 ? SIDES : DIRECTIONS); d++) {
            const int32_t dx = steps[d][0] * distance, dy = steps[d][1] * distance;
            const uint8_t there = surface_near(canvas, x, y, dx, dy);
            if (there != here)
                return (struct border){&plan->surfaces[there], distance, dx + 2 * dy};
        }
    }
    return (struct border){0};
}

static bool is_wet(const struct surface *surface)
{
    return surface->role == ROLE_WATER || surface->role == ROLE_STREAM;
}

static bool is_solid(const struct surface *surface)
{
    return surface->role == ROLE_ROCK || surface->role == ROLE_WALL;
}

static struct pixel shade_block(struct pixel pixel, const struct surface *surface,
                                struct border border)
{
    if (border.distance == 1)
        return pixel_shade(surface->color, -62);
    if (border.distance == 2)
        return pixel_shade(surface->color, border.slope < 0 ? 28 : -22);
    return pixel;
}

static struct pixel shade_water(struct pixel pixel, const struct surface *surface,
                                struct border border)
{
    if (is_wet(border.other))
        return pixel;
    if (surface->role == ROLE_STREAM)
        return border.distance == 1 ? pixel_toward(surface->color, FOAM_RGB, 35) : pixel;
    return pixel_toward(surface->color, FOAM_RGB, border.distance == 1 ? 65 : 22);
}

static struct pixel shade_terrain(struct pixel pixel, const struct surface *surface,
                                  struct border border)
{
    const struct surface *other = border.other;
    if (is_wet(surface))
        return shade_water(pixel, surface, border);
    if (surface->role == ROLE_ROCK && (other->role == ROLE_HALL || other->role == ROLE_FLOOR))
        return pixel_shade(pixel_toward(surface->color, MASONRY_RGB, 85),
                           border.distance == BORDER_REACH ? -45 : 0);
    if (is_solid(surface) && !is_solid(other))
        return shade_block(pixel, surface, border);
    if (is_solid(other) && surface->role != ROLE_SKY)
        return border.distance == 1 ? pixel_shade(surface->color, border.slope < 0 ? -32 : -14)
                                    : pixel;
    if (surface->role == ROLE_LAND && other->role == ROLE_WATER)
        return border.distance < BORDER_REACH ? pixel_toward(surface->color, SAND_RGB, 90)
                                              : pixel_shade(surface->color, -12);
    const bool is_above = surface->role == other->role
                              ? pixel_brightness(surface->color) < pixel_brightness(other->color)
                              : surface->role > other->role && surface->role != ROLE_GROVE;
    return is_above && border.distance == 1 ? pixel_shade(surface->color, -24) : pixel;
}

static struct pixel shade(const struct plan *plan, struct pixel pixel,
                          const struct surface *surface, struct border border)
{
    if (plan->kind == PLAN_BLOCK)
        return surface == &plan->surfaces[1] ? shade_block(pixel, surface, border) : pixel;
    if (plan->has_rim && border.distance == 1)
        return plan->own.color;
    if (plan->kind == PLAN_CORNERS)
        return shade_terrain(pixel, surface, border);
    return border.distance == 1 && border.slope > 0 ? pixel_shade(pixel, -20) : pixel;
}

/* Tiles that stand for numbers or puzzle pieces show where one ends and the next begins. */
static struct pixel shade_frame(const struct plan *plan, struct pixel pixel, int32_t x, int32_t y)
{
    const bool is_framed =
        (plan->kind == PLAN_WEDGES && plan->has_wedge[NORTH] && plan->has_wedge[EAST]) ||
        (plan->kind == PLAN_CORNERS && plan->emblem == EMBLEM_LETTER);
    if (plan->kind == PLAN_CAP && y < DOT)
        return pixel_shade(pixel, 25);
    if (is_framed && MAX(x, y) >= TILE_SPAN - DOT)
        return pixel_shade(pixel, plan->kind == PLAN_WEDGES ? -60 : -25);
    return pixel;
}

static struct pixel surface_pixel(const struct canvas *canvas, int32_t x, int32_t y)
{
    const struct plan *plan = canvas->plan;
    const struct surface *surface = &plan->surfaces[surface_near(canvas, x, y, 0, 0)];
    if (surface->color.alpha == 0)
        return (struct pixel){0};
    const struct point at = dot_position(canvas, x, y);
    struct pixel pixel = surface_texel(surface, dot_of(at.x), dot_of(at.y));
    if (surface->role == ROLE_GROVE)
        pixel = pixel_shade(pixel, -12);
    const struct border border = find_border(canvas, x, y);
    if (border.other)
        pixel = shade(plan, pixel, surface, border);
    return plan->corners ? pixel : shade_frame(plan, pixel, at.x, at.y);
}

/* Lays an icon with an outline over a pixel. x and y are in dots from the icon's middle. */
static void stamp_icon(struct pixel *pixel, const struct surface *surface, int32_t x, int32_t y)
{
    const struct bitmap icon = icon_bitmap(surface->icon);
    x += ICON_DOTS / 2;
    y += ICON_DOTS / 2;
    if (bitmap_at(&icon, x, y) != '.') {
        *pixel = pixel_over(ink(bitmap_at(&icon, x, y), surface->color), *pixel);
        return;
    }
    for (enum side side = NORTH; side < SIDES; side++)
        if (bitmap_at(&icon, x + side_dx(side), y + side_dy(side)) != '.')
            *pixel = surface->role == ROLE_GROVE ? pixel_shade(surface->color, -55)
                                                 : pixel_rgb(OUTLINE_RGB);
}

/* Trees stand in the middle and on the corners, where four tiles each show a quarter of one. */
static void stamp_groves(const struct plan *plan, struct pixel *pixel, int32_t x, int32_t y)
{
    static const int32_t places[][2] = {
        {0, 0}, {TILE_SPAN, 0}, {HALF_SPAN, HALF_SPAN}, {0, TILE_SPAN}, {TILE_SPAN, TILE_SPAN}};
    for (size_t p = 0; p < COUNT_OF(places); p++) {
        const int32_t at_x = places[p][0], at_y = places[p][1];
        const struct surface *surface = &plan->surfaces[plan_surface_at(plan, at_x, at_y)];
        if (surface->role == ROLE_GROVE)
            stamp_icon(pixel, surface, (x / DOT) - at_x / DOT, (y / DOT) - at_y / DOT);
    }
}

/* The same from the top down, where three hexagons share each corner. `x` and `y` are pixels. */
static void stamp_hexagon_groves(const struct canvas *canvas, int32_t x, int32_t y)
{
    static const uint32_t order[] = {0, 1, 5, MAX_CORNERS, 2, 4, 3};
    const struct plan *plan = canvas->plan;
    const struct image *image = canvas->image;
    const int32_t dot = canvas->span_x / TILE_DOTS;
    for (size_t p = 0; p < COUNT_OF(order); p++) {
        const struct point at = order[p] < MAX_CORNERS ? plan->corners[order[p]]
                                                       : (struct point){HALF_SPAN, HALF_SPAN, 0};
        const struct surface *surface = &plan->surfaces[plan_surface_at(plan, at.x, at.y)];
        const int32_t across = x - (at.x * image->width + HALF_SPAN) / TILE_SPAN;
        const int32_t down = y - (at.y * image->height + HALF_SPAN) / TILE_SPAN;
        if (surface->role == ROLE_GROVE)
            stamp_icon(image_at(image, x, y), surface, (across - modulo(across, dot)) / dot,
                       (down - modulo(down, dot)) / dot);
    }
}

static void stamp_token(struct pixel *pixel, struct pixel color, int32_t x, int32_t y)
{
    /* Letters have an odd size, so the disc's centre is that of a dot. */
    x -= HALF_SPAN - DOT / 2;
    y -= HALF_SPAN - DOT / 2;
    const int32_t distance = x * x + y * y, inner = TOKEN_RADIUS - DOT * 3 / 2;
    if (distance < inner * inner)
        *pixel = pixel_over(color, *pixel);
    else if (distance < (inner + DOT) * (inner + DOT))
        *pixel = pixel_shade(color, -62);
}

static void stamp_emblem(const struct plan *plan, struct pixel *pixel, int32_t x, int32_t y)
{
    const int32_t dot_x = dot_of(x) - TILE_DOTS / 2 - plan->emblem_x;
    const int32_t dot_y = dot_of(y) - TILE_DOTS / 2 - plan->emblem_y;
    if (plan->emblem == EMBLEM_ICON) {
        stamp_icon(pixel, &plan->own, dot_x, dot_y);
        return;
    }
    if (plan->emblem == EMBLEM_TOKEN)
        stamp_token(pixel, plan->own.color, x, y);
    const struct bitmap letter = letter_bitmap(plan->letter);
    if (bitmap_at(&letter, dot_x + (LETTER_WIDTH + 1) / 2, dot_y + (LETTER_HEIGHT + 1) / 2) != '.')
        *pixel = pixel_shade(plan->own.color, pixel_brightness(plan->own.color) > LIGHT ? -80 : 92);
}

void draw_plan(const struct plan *plan, const struct image *image, uint8_t *scratch,
               struct clock *clock)
{
    const int32_t span = MAX(MIN(image->width, image->height) / HEXAGON_DOTS, 1) * TILE_DOTS;
    const struct canvas canvas = {plan, image, scratch, plan->corners ? span : image->width,
                                  plan->corners ? span : image->height};
    bool has_grove = false;
    for (uint8_t s = 0; s < plan->surface_count; s++)
        has_grove |= plan->kind == PLAN_CORNERS && plan->surfaces[s].icon &&
                     plan->surfaces[s].role == ROLE_GROVE;
    for (int32_t y = 0; y < image->height && clock_running(clock); y++)
        for (int32_t x = 0; x < image->width; x++)
            *scratch++ =
                plan_surface_at(plan, position(x, image->width), position(y, image->height));
    for (int32_t y = 0; y < image->height && clock_running(clock); y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const struct point at = dot_position(&canvas, x, y);
            struct pixel *pixel = image_at(image, x, y);
            *pixel = surface_pixel(&canvas, x, y);
            if (has_grove && plan->corners)
                stamp_hexagon_groves(&canvas, x, y);
            else if (has_grove)
                stamp_groves(plan, pixel, at.x, at.y);
            if (plan->emblem != EMBLEM_NONE)
                stamp_emblem(plan, pixel, at.x, at.y);
        }
    }
}
