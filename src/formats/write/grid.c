/* Writes layers as rows of numbers or glyphs: all of .csv and .txt, and the bulk of the others. */
#include "formats/write/writers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "io/bands.h"
#include "io/text.h"

enum { CELLS_AT_ONCE = 4096, CELLS_IN_BAND = 1 << 15 };

bool spell_numbers(struct layout_job *job, const uint32_t *numbers)
{
    const struct scenario *scenario = job->scenario;
    const uint32_t count = numbers ? scenario->art->sprite_count : scenario->face_count;
    struct spelling *spellings = ARENA_NEW(&job->arena, struct spelling, count);
    for (uint32_t f = 0; spellings && f < count; f++) {
        const int64_t number = numbers ? (int64_t)numbers[f] : scenario->faces[f].index;
        spellings[f].length =
            (uint8_t)snprintf(spellings[f].text, sizeof spellings[f].text, "%" PRId64 ",", number);
    }
    job->spellings = spellings;
    return spellings || messages_no_memory(job->writing->messages);
}

bool prepare_indices(struct layout_job *job)
{
    return spell_numbers(job, NULL);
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

static void write_numbers(struct stream *stream, const uint32_t *numbers, size_t width,
                          bool ends_in_comma)
{
    for (size_t x = 0; x < width; x++) {
        stream_number(stream, numbers[x]);
        stream_text(stream, x + 1 < width || ends_in_comma ? "," : "");
    }
    stream_char(stream, '\n');
}

struct text_grid {
    const uint32_t *faces;
    size_t width, height, band_height;
    const struct spelling *spellings;
    const char *row_start;
    bool joins_rows;
    size_t storey_height; /* after which comes an empty line; or 0 */
};

static void write_band(const void *data, size_t band, struct stream *out)
{
    const struct text_grid *grid = data;
    const size_t first = band * grid->band_height;
    for (size_t y = first; y < MIN(first + grid->band_height, grid->height); y++) {
        if (grid->storey_height && y > 0 && y % grid->storey_height == 0)
            stream_char(out, '\n');
        stream_text(out, grid->row_start);
        const uint32_t *row = grid->faces + y * grid->width;
        const bool ends_in_comma = grid->joins_rows && y + 1 < grid->height;
        if (grid->spellings)
            write_row(out, row, grid->width, grid->spellings, ends_in_comma);
        else
            write_numbers(out, row, grid->width, ends_in_comma);
    }
}

void write_grid(const struct layout_job *job, const uint32_t *cells, const char *row_start,
                bool joins_rows)
{
    const size_t width = (size_t)job->scenario->map.width;
    const size_t height = (size_t)(job->writes_storeys_apart ? map_rows(&job->scenario->map)
                                                             : job->scenario->map.height);
    const struct text_grid grid = {
        cells,          width,     height,     CELLS_IN_BAND / width + 1,
        job->spellings, row_start, joins_rows, (size_t)job->scenario->map.storey_height};
    stream_bands(job->stream, &(struct bands){(height - 1) / grid.band_height + 1, write_band,
                                              &grid, job->writing->drawing.threads, "writing"});
}

void write_csv(const struct layout_job *job)
{
    write_grid(job, job->layout.faces, "", false);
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
        if (row > 0 && row / width % (size_t)map_rows(&scenario->map) == 0)
            stream_text(stream, "--\n");
        char *at = stream_room(stream, width * UTF8_MAX_LENGTH + 1);
        if (!at)
            return;
        for (size_t cell = row; cell < row + width; cell++)
            at += utf8_encode(topmost_glyph(scenario, layout, cell), at);
        *at++ = '\n';
        stream_advance(stream, at);
    }
}
