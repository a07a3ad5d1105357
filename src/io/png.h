/* PNG files as pixels. */
#ifndef INLAY_IO_PNG_H
#define INLAY_IO_PNG_H

#include "base/pixel.h"
#include "io/file.h"
#include "io/stream.h"

enum {
    MAX_IMAGE_AREA = 1 << 26, /* pixels of an image that is read */
    MAX_IMAGE_FILE_SIZE = 1 << 28,
    MAX_IMAGE_SIDE = 1000000, /* what libpng, and so most programs, will open */
    MAX_PALETTE_SIZE = 256
};

struct image {
    int32_t width, height;
    struct pixel *pixels;
};

/*
 * Reads any colour type and depth into the arena. No gamma or profile is applied; 16-bit samples
 * are rounded to 8. `named_at` is as for file_read().
 */
bool png_load(const char *path, struct source named_at, struct arena *arena, struct image *image,
              struct messages *messages);

/* The same for a file that has been read. */
bool png_decode(const struct bytes *file, const char *path, struct source named_at,
                struct arena *arena, struct image *image, struct messages *messages);

bool png_has_signature(const struct bytes *file);

/* The bytes of one pixel in a row. */
enum pixel_format { PIXELS_PALETTE = 1, PIXELS_GREY_16 = 2, PIXELS_RGB = 3, PIXELS_RGBA = 4 };

struct png_rows {
    uint32_t width, height; /* from 1 to MAX_IMAGE_SIDE */
    enum pixel_format format;
    const struct pixel *palette;
    uint32_t palette_size;
    /* Makes row `y`, on any thread. 16-bit samples are big-endian. */
    void (*fill)(const void *data, size_t y, uint8_t *row);
    const void *data;
    uint32_t threads; /* never changes the bytes; 0 is 1 */
    uint32_t repeats; /* how many of the `height` rows each of those gives; 0 is 1 */
};

/* Holds a few megabytes of rows at a time. A failure, or a stop of its clock, is left in the
 * stream. */
void png_save(struct stream *stream, const struct png_rows *rows);

#endif
