/* Writes layers as rows of numbers or glyphs: all of .csv and .txt, and the bulk of the others. */
#include "formats/write/writers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/threads.h"
#include "io/text.h"

enum { CELLS_AT_ONCE = 4096, CELLS_IN_BAND = 1 << 15, BANDS = 8 };

const struct spelling *spell_numbers(const struct layout_job *job, const uint32_t *numbers)
{
    const struct scenario *scenario = job->scenario;
    struct spelling *spellings = ARENA_NEW(job->arena, struct spelling, scenario->face_count);
    if (!spellings)
        messages_no_memory(job->writing->messages);
    for (uint32_t f = 0; spellings && f < scenario->face_count; f++) {
        const int64_t number = numbers ? (int64_t)numbers[f] : scenario->faces[f].index;
        spellings[f].length =
            (uint8_t)snprintf(spellings[f].text, sizeof spellings[f].text, "%" PRId64 ",", number);
    }
    return spellings;
}

/* Copies each spelling whole, which takes one instruction, and lets the next overwrite its tail. */
static void write_row(struct stream *stream, const uint32_t *faces, size_t width,
                      const struct spelling *spellings, bool ends_in_comma)
{
    for (size_t start = 0; start < width; start += CELLS_AT_ONCE) {
        const size_t end = MIN(start + CELLS_AT_ONCE, width);
        char *at = stream_room(stream, (end - start) * sizeof *spellings);
        if (!at)
            return;
        for (size_t x = start; x < end; x++) {
            const struct spelling *spelling = &spellings[faces[x]];
            memcpy(at, spelling, sizeof *spelling);
            at += spelling->length;
        }
        stream_advance(stream, at - (end == width && !ends_in_comma));
    }
    stream_char(stream, '\n');
}

/* Threads spell one batch of bands while the caller, which takes the signals, writes the last. */
struct spelling_round {
    struct stream *stream, *written, *spelled;
    const uint32_t *faces;
    size_t width, height, band_height, first_row;
    const struct spelling *spellings;
    struct grid_layout form;
};

static void write_bands(struct stream *stream, struct stream *bands)
{
    for (struct stream *band = bands; band < bands + BANDS; band++) {
        if (band->error)
            stream_fail(stream, band->error);
        else if (band->buffer.count)
            stream_write(stream, band->buffer.at, band->buffer.count);
        band->buffer.count = 0;
    }
}

static void work_on_round(void *data, size_t task, uint32_t worker)
{
    const struct spelling_round *round = data;
    (void)worker;
    if (task == 0) {
        write_bands(round->stream, round->written);
        return;
    }
    struct stream band = round->spelled[task - 1];
    const size_t first = round->first_row + (task - 1) * round->band_height;
    for (size_t y = first; y < MIN(first + round->band_height, round->height); y++) {
        stream_text(&band, round->form.row_start);
        write_row(&band, round->faces + y * round->width, round->width, round->spellings,
                  round->form.joins_rows && y + 1 < round->height);
    }
    round->spelled[task - 1] = band;
}

void write_grid(const struct layout_job *job, struct stream *stream, uint32_t layer,
                const struct spelling *spellings, struct grid_layout form)
{
    const struct drawing *drawing = &job->writing->drawing;
    const size_t width = (size_t)job->scenario->map.width;
    struct stream bands[2 * BANDS];
    for (size_t i = 0; i < COUNT_OF(bands); i++)
        bands[i] = MEMORY_STREAM;
    struct spelling_round round = {stream,
                                   bands,
                                   bands + BANDS,
                                   layout_layer(&job->layout, layer),
                                   width,
                                   (size_t)job->scenario->map.height,
                                   CELLS_IN_BAND / width + 1,
                                   0,
                                   spellings,
                                   form};
    for (; round.first_row < round.height && !stream->error;
         round.first_row += BANDS * round.band_height) {
        threads_run(round.height > round.band_height ? drawing->threads : 1, BANDS + 1,
                    work_on_round, &round, NULL);
        struct stream *spelled = round.spelled;
        round.spelled = round.written;
        round.written = spelled;
        clock_progress(drawing->clock, "writing", (double)round.first_row / (double)round.height);
    }
    write_bands(stream, round.written);
    for (size_t i = 0; i < COUNT_OF(bands); i++)
        stream_free(&bands[i]);
}

bool write_csv(const struct layout_job *job)
{
    const struct spelling *spellings = spell_numbers(job, NULL);
    struct stream *stream = spellings ? job_open(job) : NULL;
    if (stream)
        write_grid(job, stream, 0, spellings, (struct grid_layout){"", false});
    return stream != NULL;
}

static uint32_t topmost_glyph(const struct scenario *scenario, const struct layout *layout,
                              size_t cell)
{
    for (uint32_t layer = layout->layer_count; layer-- > 0;)
        if (layout_layer(layout, layer)[cell] != BLANK)
            return scenario->faces[layout_layer(layout, layer)[cell]].glyph;
    return ' ';
}

void write_layout_text(struct stream *stream, const struct scenario *scenario,
                       const struct layout *layout)
{
    const size_t width = (size_t)scenario->map.width;
    for (size_t row = 0; row < layout->cells; row += width) {
        char *at = stream_room(stream, width * UTF8_MAX_LENGTH + 1);
        if (!at)
            return;
        for (size_t cell = row; cell < row + width; cell++)
            at += utf8_encode(topmost_glyph(scenario, layout, cell), at);
        *at++ = '\n';
        stream_advance(stream, at);
    }
}
