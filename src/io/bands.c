#include "io/bands.h"

#include "base/numbers.h"
#include "base/threads.h"

enum { BANDS_PER_THREAD = 8, MAX_BANDS = 32 };

/* Threads make one round of bands while the caller, which takes the signals, writes the last. */
struct round {
    struct stream *stream;
    const struct bands *bands;
    size_t first, size;
    struct stream *making, *made; /* `size` of each */
};

static void write_made(const struct round *round)
{
    for (struct stream *band = round->made; band < round->made + round->size; band++) {
        if (band->error)
            stream_fail(round->stream, band->error);
        else if (band->buffer.count)
            stream_write(round->stream, band->buffer.at, band->buffer.count);
        band->buffer.count = 0;
    }
}

static void work_on_round(void *data, size_t task, uint32_t worker)
{
    const struct round *round = data;
    (void)worker;
    if (task == 0) {
        write_made(round);
        return;
    }
    /* A copy, so that threads share no cache line. */
    struct stream band = round->making[task - 1];
    round->bands->make(round->bands->data, round->first + task - 1, &band);
    round->making[task - 1] = band;
}

void stream_bands(struct stream *stream, const struct bands *bands)
{
    struct stream buffers[2 * MAX_BANDS];
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffers[i] = MEMORY_STREAM;
    const size_t size = bands->threads > 1 ? MIN(bands->threads * BANDS_PER_THREAD, MAX_BANDS) : 1;
    struct round round = {stream, bands, 0, size, buffers, buffers + size};
    for (; round.first < bands->count && !stream->error; round.first += size) {
        const uint32_t count = (uint32_t)MIN(size, bands->count - round.first);
        clock_progress(stream->clock, bands->stage, (double)round.first / (double)bands->count);
        threads_run(MIN(bands->threads, count), count + 1, work_on_round, &round, NULL);
        struct stream *made = round.making;
        round.making = round.made;
        round.made = made;
    }
    write_made(&round);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        stream_free(&buffers[i]);
}
