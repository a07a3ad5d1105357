/*
 * Writes a PNG in bands of rows. Each is packed by itself and ends on a byte boundary, so together
 * they are one zlib stream. libpng could only pack them on one thread.
 */
#include "io/png.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/numbers.h"
#include "io/bands.h"

/*
 * Pictures of maps repeat whole rows of a tile, which a quick search finds and filters only hide.
 * Indices are close to noise, where searching longer gains little.
 */
enum { PICTURE_LEVEL = 2, INDEX_LEVEL = 1, BAND_SIZE = 1 << 18, MEMORY_LEVEL = 8, SPARE_ROOM = 64 };

struct saver {
    const struct png_rows *rows;
    struct clock *clock;
    size_t row_size; /* with the byte that names its filter */
    size_t band_height, last_band;
    uLong *checksums; /* of each band before it is packed */
};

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
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, rows->width, rows->height, rows->format == PIXELS_GREY_16 ? 16 : 8,
                 color_types[rows->format], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (rows->format == PIXELS_PALETTE)
        set_palette(png, info, rows);
    png_write_info(png, info);
}

static void write_guarded(png_structp png, png_infop info, const struct saver *saver, size_t band,
                          const uint8_t *packed, size_t size)
{
    if (setjmp(png_jmpbuf(png)) != 0)
        return;
    if (band == 0)
        write_header(png, info, saver->rows);
    png_write_chunk(png, (png_const_bytep) "IDAT", packed, size);
    if (band == saver->last_band)
        png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

/* The first band comes with the file's header, and the last with its end. */
static void write_chunks(struct stream *out, const struct saver *saver, size_t band,
                         const uint8_t *packed, size_t size)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, out, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info) {
        png_set_write_fn(png, out, on_write, NULL);
        write_guarded(png, info, saver, band, packed, size);
    } else {
        stream_fail(out, ENOMEM);
    }
    png_destroy_write_struct(&png, &info);
}

/* `plain` starts zeroed, which names no filter. Returns how much of it is filled. */
static size_t fill_band(const struct saver *saver, size_t band, uint8_t *plain)
{
    const struct png_rows *rows = saver->rows;
    const size_t first = band * saver->band_height, repeats = MAX(rows->repeats, 1);
    uint8_t *row = plain;
    for (size_t y = first; y < MIN(first + saver->band_height, rows->height); y++) {
        if (y == first || y % repeats == 0)
            rows->fill(rows->data, y / repeats, row + 1);
        else
            memcpy(row, row - saver->row_size, saver->row_size);
        row += saver->row_size;
    }
    return (size_t)(row - plain);
}

static uint32_t whole_checksum(const struct saver *saver, size_t last_size)
{
    uLong sum = adler32(0, NULL, 0);
    for (size_t band = 0; band <= saver->last_band; band++) {
        const size_t size =
            band < saver->last_band ? saver->band_height * saver->row_size : last_size;
        sum = adler32_combine(sum, saver->checksums[band], (z_off_t)size);
    }
    return (uint32_t)sum;
}

static void write_band(const void *data, size_t band, struct stream *out)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    const struct saver *saver = data;
    const int level = saver->rows->format == PIXELS_GREY_16 ? INDEX_LEVEL : PICTURE_LEVEL;
    const size_t plain_room = saver->band_height * saver->row_size;
    const size_t packed_room = compressBound(plain_room) + SPARE_ROOM;
    uint8_t *plain = memory_new(plain_room + packed_room, 1);
    z_stream packer = {0};
    if (!clock_running(saver->clock)) {
        stream_fail(out, ECANCELED);
    } else if (!plain || deflateInit2(&packer, level, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                                      Z_DEFAULT_STRATEGY) != Z_OK) {
        stream_fail(out, ENOMEM);
    } else {
        uint8_t *packed = plain + plain_room;
        const size_t size = fill_band(saver, band, plain);
        size_t length = band == 0 ? sizeof zlib_header : 0;
        saver->checksums[band] = adler32(adler32(0, NULL, 0), plain, (uInt)size);
        memcpy(packed, zlib_header, length);
        packer.next_in = plain;
        packer.avail_in = (uInt)size;
        packer.next_out = packed + length;
        packer.avail_out = (uInt)(packed_room - length);
        deflate(&packer, band == saver->last_band ? Z_FINISH : Z_SYNC_FLUSH);
        deflateEnd(&packer);
        length += packer.total_out;
        if (band == saver->last_band) {
            png_save_uint_32(packed + length, whole_checksum(saver, size));
            length += sizeof(uint32_t);
        }
        write_chunks(out, saver, band, packed, length);
    }
    free(plain);
}

void png_save(struct stream *stream, const struct png_rows *rows)
{
    const size_t pixel_bytes = (size_t)rows->width * rows->format;
    const size_t band_height = MIN(BAND_SIZE / pixel_bytes + 1, rows->height);
    struct saver saver = {rows, stream->clock, pixel_bytes + 1, band_height,
                          .last_band = (rows->height - 1) / band_height};
    saver.checksums = memory_new(saver.last_band + 1, sizeof *saver.checksums);
    if (!saver.checksums) {
        stream_fail(stream, ENOMEM);
        return;
    }
    /* The last band ends with the checksum of all, so it waits for the others. */
    stream_bands(stream,
                 &(struct bands){saver.last_band, write_band, &saver, rows->threads, "drawing"});
    write_band(&saver, saver.last_band, stream);
    free(saver.checksums);
}
