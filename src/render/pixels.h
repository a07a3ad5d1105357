/* Arithmetic on pixels, in integers, so that a picture is the same on every machine. */
#ifndef INLAY_RENDER_PIXELS_H
#define INLAY_RENDER_PIXELS_H

#include <string.h>

#include "base/numbers.h"
#include "io/png.h"

enum { OPAQUE = 255 };

/* From 0xRRGGBB. */
static inline struct pixel pixel_rgb(uint32_t rgb)
{
    return (struct pixel){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, OPAQUE};
}

static inline uint8_t channel_toward(uint8_t from, uint8_t to, int32_t percent)
{
    return (uint8_t)(from + (to - from) * percent / 100);
}

/* Keeps the alpha of `from`. */
static inline struct pixel pixel_toward(struct pixel from, uint32_t rgb, int32_t percent)
{
    const struct pixel to = pixel_rgb(rgb);
    return (struct pixel){channel_toward(from.red, to.red, percent),
                          channel_toward(from.green, to.green, percent),
                          channel_toward(from.blue, to.blue, percent), from.alpha};
}

/* Lighter and warmer, or with a negative percentage darker and cooler. */
static inline struct pixel pixel_shade(struct pixel pixel, int32_t percent)
{
    return percent < 0 ? pixel_toward(pixel, 0x141020, -percent)
                       : pixel_toward(pixel, 0xFFFBE8, percent);
}

/* From 0 to 255. */
static inline int32_t pixel_brightness(struct pixel pixel)
{
    return (3 * pixel.red + 6 * pixel.green + pixel.blue) / 10;
}

/* value * share / 255, rounded as Tiled rounds it. */
static inline uint32_t channel_share(uint32_t value, uint32_t share)
{
    const uint32_t product = value * share;
    return (product + (product >> 8) + 128) >> 8;
}

static inline uint8_t channel_over(uint8_t top, uint32_t top_alpha, uint8_t below,
                                   uint32_t below_alpha)
{
    const uint32_t alpha = top_alpha + below_alpha;
    if (alpha == OPAQUE)
        return (uint8_t)(channel_share(top, top_alpha) + channel_share(below, below_alpha));
    return (uint8_t)((top * top_alpha + below * below_alpha + alpha / 2) / alpha);
}

static inline struct pixel pixel_over(struct pixel top, struct pixel below)
{
    if (top.alpha == 0)
        return below;
    const uint32_t rest = channel_share(below.alpha, OPAQUE - top.alpha);
    return (struct pixel){channel_over(top.red, top.alpha, below.red, rest),
                          channel_over(top.green, top.alpha, below.green, rest),
                          channel_over(top.blue, top.alpha, below.blue, rest),
                          (uint8_t)(top.alpha + rest)};
}

static inline struct pixel *image_at(const struct image *image, int32_t x, int32_t y)
{
    return image->pixels + (size_t)y * (size_t)image->width + (size_t)x;
}

/*
 * Repeats each of `width` pixels of `size` bytes, in place. It goes from the right, so that none
 * is overwritten before it is read.
 */
static inline void enlarge_row(uint8_t *row, size_t width, size_t size, size_t scale)
{
    const size_t run = scale * size;
    for (size_t x = width; scale > 1 && x-- > 0;) {
        uint8_t *to = memmove(row + x * run, row + x * size, size);
        for (size_t done = size; done < run; done *= 2)
            memcpy(to + done, to, MIN(done, run - done));
    }
}

#endif
