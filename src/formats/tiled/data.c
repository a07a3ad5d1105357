/* Decodes the cells of a Tiled layer. Nothing is unpacked beyond the room that the map needs. */
#include "formats/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/ascii.h"
#include "base/numbers.h"

enum verdict { DATA_GOOD, DATA_DAMAGED, DATA_SHORT, DATA_LONG, DATA_FOLLOWED, DATA_NO_MEMORY };

struct byte_span {
    uint8_t *at;
    size_t size;
};

static enum verdict compare_sizes(size_t found, size_t expected)
{
    if (found == expected)
        return DATA_GOOD;
    return found < expected ? DATA_SHORT : DATA_LONG;
}

static enum verdict read_list(const json_t *list, uint32_t *gids, size_t cells)
{
    for (size_t cell = 0; cell < MIN(cells, json_array_size(list)); cell++) {
        int64_t gid;
        if (!json_whole_number(json_array_get(list, cell), (struct bounds){0, UINT32_MAX}, &gid))
            return DATA_DAMAGED;
        gids[cell] = (uint32_t)gid;
    }
    return compare_sizes(json_array_size(list), cells);
}

static enum verdict read_commas(const char *text, uint32_t *gids, size_t cells)
{
    static const char blanks[] = " \t\n\r";
    size_t count = 0;
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        const char *start = text;
        uint64_t gid = 0;
        while (is_digit(*text) && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        if (text == start || gid > UINT32_MAX)
            return DATA_DAMAGED;
        if (count == cells)
            return DATA_LONG;
        gids[count++] = (uint32_t)gid;
        text += strspn(text, blanks);
        text += *text == ',';
    }
    return compare_sizes(count, cells);
}

static bool decode_base64(const char *text, struct byte_span *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, bit_count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\n\r", *text))
            return false;
        if (!digit)
            continue;
        bits = (bits & 0xFF) << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->at[bytes->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

static enum verdict unpack_nothing(struct byte_span packed, struct byte_span plain)
{
    memcpy(plain.at, packed.at, MIN(packed.size, plain.size));
    return compare_sizes(packed.size, plain.size);
}

static enum verdict unpack_deflate(struct byte_span packed, struct byte_span plain)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.at,
                       .avail_in = (uInt)packed.size,
                       .next_out = plain.at,
                       .avail_out = (uInt)plain.size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return DATA_NO_MEMORY;
    const int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_STREAM_END)
        return stream.avail_in > 0 ? DATA_FOLLOWED : compare_sizes(stream.total_out, plain.size);
    if (result == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0)
        return DATA_LONG;
    return result == Z_MEM_ERROR ? DATA_NO_MEMORY : DATA_DAMAGED;
}

static enum verdict unpack_zstd(struct byte_span packed, struct byte_span plain)
{
    const size_t result = ZSTD_decompress(plain.at, plain.size, packed.at, packed.size);
    if (!ZSTD_isError(result))
        return compare_sizes(result, plain.size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
        return DATA_LONG;
    return ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation ? DATA_NO_MEMORY
                                                                     : DATA_DAMAGED;
}

typedef enum verdict unpacker(struct byte_span packed, struct byte_span plain);

static const struct {
    const char *name;
    unpacker *unpack;
} compressions[] = {{"", unpack_nothing},
                    {"zlib", unpack_deflate},
                    {"gzip", unpack_deflate},
                    {"zstd", unpack_zstd}};

static enum verdict read_base64(const char *text, unpacker *unpack, uint32_t *gids, size_t cells)
{
    struct byte_span packed = {memory_new(strlen(text), 1), 0};
    if (!packed.at)
        return DATA_NO_MEMORY;
    const struct byte_span plain = {(uint8_t *)gids, cells * sizeof *gids};
    const enum verdict verdict =
        decode_base64(text, &packed) ? unpack(packed, plain) : DATA_DAMAGED;
    free(packed.at);
    for (size_t cell = 0; verdict == DATA_GOOD && cell < cells; cell++) {
        const uint8_t *bytes = plain.at + cell * sizeof *gids;
        gids[cell] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                     (uint32_t)bytes[3] << 24;
    }
    return verdict;
}

static bool report(const struct tiled *tiled, const json_t *layer, struct box box,
                   enum verdict verdict)
{
    static const char *const faults[] = {[DATA_DAMAGED] = "is damaged, and does not give",
                                         [DATA_SHORT] = "is shorter than",
                                         [DATA_LONG] =
                                             "is past the limit on its decompressed size:",
                                         [DATA_FOLLOWED] = "goes on after the end of"};
    struct document *document = tiled->document;
    if (verdict == DATA_GOOD || verdict == DATA_NO_MEMORY)
        return verdict == DATA_GOOD || messages_no_memory(document->messages);
    return document_error(document, layer, "the data of the layer '%s' %s %s %dx%d cells",
                          document_text(document, layer, "name"), faults[verdict],
                          tiled->is_infinite ? "a chunk's" : "the map's", (int)box.width,
                          (int)box.height);
}

bool tiled_chunk_gids(const struct tiled *tiled, const json_t *layer, const json_t *chunk,
                      struct box box, uint32_t *gids)
{
    struct document *document = tiled->document;
    const size_t cells = (size_t)box.width * (size_t)box.height;
    if (json_is_array(json_object_get(chunk, "data")))
        return report(tiled, layer, box, read_list(json_object_get(chunk, "data"), gids, cells));
    const char *text = document_text(document, chunk, "data");
    const char *encoding = document_text(document, layer, "encoding");
    const char *compression = document_text(document, layer, "compression");
    if (document->failed)
        return false;
    if (!*encoding || strcmp(encoding, "csv") == 0)
        return report(tiled, layer, box, read_commas(text, gids, cells));
    for (size_t c = 0; strcmp(encoding, "base64") == 0 && c < COUNT_OF(compressions); c++)
        if (strcmp(compression, compressions[c].name) == 0)
            return report(tiled, layer, box,
                          read_base64(text, compressions[c].unpack, gids, cells));
    return document_error(document, layer, "the layer encoding '%s %s' is not supported", encoding,
                          compression);
}
