#include "io/deflate.h"

#include <string.h>
#include <zlib.h>

#include "base/numbers.h"
#include "base/threads.h"

enum { BANDS_PER_THREAD = 8, MEMORY_LEVEL = 8, SPARE_ROOM = 64 };

static const uint8_t zlib_header[] = {0x78, 0x01};

struct round {
    struct deflater *deflater;
    size_t last_band; /* of the whole stream, if it is among these */
    void (*refill)(void *);
    void *data;
};

bool deflater_init(struct deflater *deflater, size_t band_size, size_t total_bands,
                   uint32_t threads, int level)
{
    const size_t wanted = threads > 1 ? MIN((size_t)threads * BANDS_PER_THREAD, MAX_BANDS) : 1;
    *deflater = (struct deflater){.band_count = (uint32_t)MIN(wanted, total_bands),
                                  .threads = MAX(threads, 1),
                                  .packed_room = compressBound(band_size) + SPARE_ROOM,
                                  .level = level,
                                  .checksum = (uint32_t)adler32(0, NULL, 0)};
    for (uint32_t b = 0; b < deflater->band_count; b++) {
        deflater->bands[b].next.bytes = arena_new(&deflater->arena, band_size, 1);
        deflater->bands[b].plain.bytes = arena_new(&deflater->arena, band_size, 1);
        deflater->bands[b].packed = arena_new(&deflater->arena, deflater->packed_room, 1);
    }
    return !deflater->arena.failed;
}

/* Leaves `packed_size` at 0 when memory runs out. */
static void pack_band(const struct round *round, size_t number)
{
    const struct deflater *deflater = round->deflater;
    struct deflate_band *band = &round->deflater->bands[number];
    const size_t start = number == 0 && !deflater->has_started ? sizeof zlib_header : 0;
    z_stream stream = {.next_in = band->plain.bytes,
                       .avail_in = (uInt)band->plain.size,
                       .next_out = band->packed + start,
                       .avail_out = (uInt)(deflater->packed_room - start)};
    band->packed_size = 0;
    if (deflateInit2(&stream, deflater->level, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return;
    memcpy(band->packed, zlib_header, start);
    deflate(&stream, number == round->last_band ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    band->packed_size = start + stream.total_out;
    band->checksum =
        (uint32_t)adler32(adler32(0, NULL, 0), band->plain.bytes, (uInt)band->plain.size);
}

static void work_on_round(void *data, size_t task, uint32_t worker)
{
    const struct round *round = data;
    (void)worker;
    if (task > 0)
        pack_band(round, task - 1);
    else if (round->refill)
        round->refill(round->data);
}

bool deflater_run(struct deflater *deflater, uint32_t count, void (*refill)(void *), void *data)
{
    struct round round = {deflater, refill ? SIZE_MAX : count - 1, refill, data};
    for (struct deflate_band *band = deflater->bands; band < deflater->bands + count; band++) {
        const struct plain spare = band->plain;
        band->plain = band->next;
        band->next = spare;
    }
    threads_run(MIN(deflater->threads, count), count + 1, work_on_round, &round, NULL);
    deflater->has_started = true;
    for (uint32_t b = 0; b < count; b++) {
        struct deflate_band *band = &deflater->bands[b];
        if (band->packed_size == 0)
            return false;
        deflater->checksum = (uint32_t)adler32_combine(deflater->checksum, band->checksum,
                                                       (z_off_t)band->plain.size);
        for (int shift = 24; b == round.last_band && shift >= 0; shift -= 8)
            band->packed[band->packed_size++] = (uint8_t)(deflater->checksum >> shift);
    }
    return true;
}

void deflater_free(struct deflater *deflater)
{
    arena_free(&deflater->arena);
}
