/*
 * One zlib stream from several threads. The input is cut into bands, each packed by itself and
 * ended on a byte boundary, so the result is the same for any number of threads.
 */
#ifndef INLAY_IO_DEFLATE_H
#define INLAY_IO_DEFLATE_H

#include <stdint.h>

#include "base/memory.h"

enum { MAX_BANDS = 32 };

struct plain {
    uint8_t *bytes;
    size_t size;
};

struct deflate_band {
    struct plain next; /* the caller fills it for the next run */
    struct plain plain;
    uint8_t *packed;
    size_t packed_size;
    uint32_t checksum;
};

struct deflater {
    struct arena arena;
    struct deflate_band bands[MAX_BANDS];
    uint32_t band_count, threads;
    size_t packed_room;
    int level;
    bool has_started;
    uint32_t checksum; /* of all bands so far */
};

/* Each is false when memory runs out. It ends with deflater_free() either way. */
bool deflater_init(struct deflater *deflater, size_t band_size, size_t total_bands,
                   uint32_t threads, int level);

/*
 * Packs the first `count` bands. Their packed bytes, in order, are the next part of the stream.
 * Meanwhile this thread calls `refill`, which is NULL for the last run.
 */
bool deflater_run(struct deflater *deflater, uint32_t count, void (*refill)(void *), void *data);

void deflater_free(struct deflater *deflater);

#endif
