/* Reads one layer from a table of indices. */
#include "formats/read/readers.h"

#include <stdlib.h>

#include "io/csv.h"
#include "io/text.h"

static bool fill_layer(struct layout_reader *reader, const struct csv *csv)
{
    uint32_t *face = layout_layer(reader->layout, reader->file_layer);
    for (size_t y = 0; y < csv->height; y++) {
        for (size_t x = 0; x < csv->width; x++, face++) {
            const int32_t index = csv_at(csv, x, y);
            const uint32_t found =
                index == CSV_EMPTY ? BLANK : face_of_index(reader->scenario, index);
            if (found == NO_FACE &&
                !leave_open(reader, reader->file_layer, (uint32_t)(y * csv->width + x), NULL))
                return messages_error(
                    reader->messages,
                    (struct source){reader->path, csv->first_line + (uint32_t)y, NULL},
                    "no tile has the index %d, in column %zu", (int)index, x + 1);
            if (!reader_goes_on(reader))
                return false;
            *face = found == NO_FACE ? BLANK : found;
        }
    }
    return true;
}

bool read_csv(struct layout_reader *reader)
{
    struct bytes text;
    struct csv csv;
    if (!text_read(reader->path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE, &text, reader->messages))
        return false;
    const bool was_read =
        csv_parse(text.at, reader->path, reader->work.clock, &csv, reader->messages) &&
        check_layout_size(reader, csv.width, csv.height) && fill_layer(reader, &csv);
    csv_free(&csv);
    free(text.at);
    return was_read;
}
