/* Writes a large file in bands, which threads make. The bytes are the same for any number of them.
 */
#ifndef INLAY_IO_BANDS_H
#define INLAY_IO_BANDS_H

#include "io/stream.h"

struct bands {
    size_t count;
    /* Runs on any thread. `out` is a memory stream, and a failure is left in it. */
    void (*make)(const void *data, size_t band, struct stream *out);
    const void *data;
    uint32_t threads;
    const char *stage; /* what the stream's clock is told, with the progress */
};

void stream_bands(struct stream *stream, const struct bands *bands);

#endif
