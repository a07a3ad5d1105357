/* Text on pages such as a contact sheet, which are made one row of RGB pixels at a time. */
#ifndef INLAY_RENDER_LETTERING_H
#define INLAY_RENDER_LETTERING_H

#include "render/bitmaps.h"

/* In dots: from one letter to the next, and from one line to the next. */
enum { ADVANCE = LETTER_WIDTH + 1, LINE = LETTER_HEIGHT + 3 };

enum { PAPER = 0x1B1C22, CARD = 0x2B2D37, INK = 0xFFFFFF, PALE_INK = 0xC3C8D4, GOLD = 0xFFC83D };

/* One row of pixels, from some column on. */
struct pen {
    uint8_t *row;
    int32_t dot; /* its side in pixels */
    int32_t y;   /* in pixels from the top of a line of text */
};

void fill_run(uint8_t *row, int32_t x, int32_t width, uint32_t rgb);

/* Draws the pen's row of up to `most` letters. One that the font lacks shows as `?`. */
void write_letters(struct pen pen, int32_t x, const char *text, int32_t most, uint32_t rgb);

#endif
