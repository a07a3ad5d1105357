/* Writes a PNG a band of rows at a time. libpng frames the chunks; threads pack the pixels. */
#include "io/png.h"

#include <errno.h>
#include <png.h>
#include <string.h>

#include "base/numbers.h"
#include "io/deflate.h"

/*
 * Pictures of maps repeat whole rows of a tile, which a quick search finds and filters only hide.
 * Indices are close to noise, where searching longer gains little.
 */
enum { PICTURE_LEVEL = 2, INDEX_LEVEL = 1, BAND_SIZE = 1 << 18 };

struct saver {
    struct stream *stream;
    const struct png_rows *rows;
    struct deflater deflater;
    size_t row_size, rows_in_band;
    uint32_t next_row, bands_filled;
    bool lacks_row;
};

/* With sizes in range and writes that never fail loudly, only memory can run out. */
static void on_warning(png_structp png, png_const_charp reason)
{
    (void)reason;
    stream_fail(png_get_error_ptr(png), ENOMEM);
}

static void on_error(png_structp png, png_const_charp reason)
{
    on_warning(png, reason);
    png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep bytes, size_t size)
{
    stream_write(png_get_io_ptr(png), bytes, size);
}

static void set_palette(png_structp png, png_infop info, const struct png_rows *rows)
{
    png_color colors[MAX_PALETTE_SIZE] = {{0}};
    png_byte alphas[MAX_PALETTE_SIZE];
    int alpha_count = 0;
    for (uint32_t i = 0; i < rows->palette_size; i++) {
        const struct pixel pixel = rows->palette[i];
        colors[i] = (png_color){pixel.red, pixel.green, pixel.blue};
        alphas[i] = pixel.alpha;
        if (pixel.alpha != UINT8_MAX)
            alpha_count = (int)i + 1;
    }
    png_set_PLTE(png, info, colors, (int)rows->palette_size);
    if (alpha_count > 0)
        png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static void write_header(png_structp png, png_infop info, const struct png_rows *rows)
{
    static const int color_types[] = {[PIXELS_PALETTE] = PNG_COLOR_TYPE_PALETTE,
                                      [PIXELS_GREY_16] = PNG_COLOR_TYPE_GRAY,
                                      [PIXELS_RGB] = PNG_COLOR_TYPE_RGB,
                                      [PIXELS_RGBA] = PNG_COLOR_TYPE_RGBA};
    png_set_IHDR(png, info, rows->width, rows->height, rows->format == PIXELS_GREY_16 ? 16 : 8,
                 color_types[rows->format], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (rows->format == PIXELS_PALETTE)
        set_palette(png, info, rows);
    png_write_info(png, info);
}

static bool fill_band(struct saver *saver, struct plain *band)
{
    const struct png_rows *rows = saver->rows;
    band->size = 0;
    for (size_t r = 0; r < saver->rows_in_band && saver->next_row < rows->height; r++) {
        const uint8_t *row = rows->row(rows->data, saver->next_row++);
        saver->lacks_row = !row;
        if (!row)
            return false;
        band->bytes[band->size++] = PNG_FILTER_VALUE_NONE;
        memcpy(band->bytes + band->size, row, saver->row_size);
        band->size += saver->row_size;
    }
    return true;
}

static void fill_bands(void *data)
{
    struct saver *saver = data;
    struct deflater *deflater = &saver->deflater;
    saver->bands_filled = 0;
    while (saver->bands_filled < deflater->band_count && saver->next_row < saver->rows->height &&
           fill_band(saver, &deflater->bands[saver->bands_filled].next))
        saver->bands_filled++;
}

static void write_chunks(png_structp png, png_infop info, struct saver *saver)
{
    struct deflater *deflater = &saver->deflater;
    const uint32_t height = saver->rows->height;
    png_set_write_fn(png, saver->stream, on_write, NULL);
    write_header(png, info, saver->rows);
    fill_bands(saver);
    for (bool is_last = false; !is_last && !saver->stream->error;) {
        if (saver->lacks_row)
            return;
        const uint32_t count = saver->bands_filled;
        is_last = saver->next_row == height;
        if (!deflater_run(deflater, count, is_last ? NULL : fill_bands, saver))
            png_error(png, "out of memory");
        for (const struct deflate_band *band = deflater->bands; band < deflater->bands + count;
             band++)
            png_write_chunk(png, (png_const_bytep) "IDAT", band->packed, band->packed_size);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static void write_guarded(png_structp png, png_infop info, struct saver *saver)
{
    if (setjmp(png_jmpbuf(png)) == 0)
        write_chunks(png, info, saver);
}

bool png_save(struct stream *stream, const struct png_rows *rows)
{
    struct saver saver = {stream, rows, .row_size = (size_t)rows->width * rows->format};
    saver.rows_in_band = MIN(BAND_SIZE / saver.row_size + 1, rows->height);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, stream, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info && deflater_init(&saver.deflater, saver.rows_in_band * (saver.row_size + 1),
                              (rows->height - 1) / saver.rows_in_band + 1, rows->threads,
                              rows->format == PIXELS_GREY_16 ? INDEX_LEVEL : PICTURE_LEVEL))
        write_guarded(png, info, &saver);
    else
        stream_fail(stream, ENOMEM);
    png_destroy_write_struct(&png, &info);
    deflater_free(&saver.deflater);
    return !saver.lacks_row;
}
