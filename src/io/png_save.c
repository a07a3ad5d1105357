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

static void write_chunk(struct stream *stream, const char *type, const uint8_t *bytes, size_t size)
{
    uint8_t number[4];
    png_save_uint_32(number, (uint32_t)size);
    stream_write(stream, number, sizeof number);
    stream_text(stream, type);
    stream_write(stream, bytes, size);
    png_save_uint_32(number, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size));
    stream_write(stream, number, sizeof number);
}

static void write_palette(struct stream *stream, const struct png_rows *rows)
{
    uint8_t colors[3 * MAX_PALETTE_SIZE] = {0}, alphas[MAX_PALETTE_SIZE];
    size_t alpha_count = 0;
    for (size_t i = 0; i < rows->palette_size; i++) {
        memcpy(colors + 3 * i, &rows->palette[i], 3);
        alphas[i] = rows->palette[i].alpha;
        if (alphas[i] != UINT8_MAX)
            alpha_count = i + 1;
    }
    write_chunk(stream, "PLTE", colors, 3 * (size_t)rows->palette_size);
    if (alpha_count > 0)
        write_chunk(stream, "tRNS", alphas, alpha_count);
}

static void write_header(struct stream *stream, const struct png_rows *rows)
{
    static const uint8_t color_types[] = {[PIXELS_PALETTE] = PNG_COLOR_TYPE_PALETTE,
                                          [PIXELS_GREY_16] = PNG_COLOR_TYPE_GRAY,
                                          [PIXELS_RGB] = PNG_COLOR_TYPE_RGB,
                                          [PIXELS_RGBA] = PNG_COLOR_TYPE_RGBA};
    uint8_t header[13] = {0};
    png_save_uint_32(header, rows->width);
    png_save_uint_32(header + 4, rows->height);
    header[8] = rows->format == PIXELS_GREY_16 ? 16 : 8;
    header[9] = color_types[rows->format];
    stream_text(stream, "\x89PNG\r\n\x1A\n");
    write_chunk(stream, "IHDR", header, sizeof header);
    if (rows->format == PIXELS_PALETTE)
        write_palette(stream, rows);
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
        write_chunk(out, "IDAT", packed, length);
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
    write_header(stream, rows);
    /* The last band ends with the checksum of all, so it waits for the others. */
    stream_bands(stream,
                 &(struct bands){saver.last_band, write_band, &saver, rows->threads, "drawing"});
    write_band(&saver, saver.last_band, stream);
    write_chunk(stream, "IEND", (const uint8_t *)"", 0);
    free(saver.checksums);
}
