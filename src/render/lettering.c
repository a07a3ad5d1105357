#include "render/lettering.h"

#include <string.h>

#include "io/text.h"
#include "render/pixels.h"

void fill_run(uint8_t *row, int32_t x, int32_t width, uint32_t rgb)
{
    const struct pixel pixel = pixel_rgb(rgb);
    for (int32_t i = x; i < x + width; i++)
        memcpy(row + (ptrdiff_t)i * PIXELS_RGB, &pixel, PIXELS_RGB);
}

void write_letters(struct pen pen, int32_t x, const char *text, int32_t most, uint32_t rgb)
{
    for (; *text && most-- > 0; x += ADVANCE * pen.dot) {
        const uint32_t glyph = utf8_next(&text);
        struct bitmap letter = letter_bitmap(glyph);
        if (letter.width == 0 && glyph != ' ')
            letter = letter_bitmap('?');
        for (int32_t i = 0; i < letter.width; i++)
            if (bitmap_at(&letter, i, pen.y / pen.dot - 2) != '.')
                fill_run(pen.row, x + i * pen.dot, pen.dot, rgb);
    }
}
