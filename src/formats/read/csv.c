/* Reads one layer from a table of indices. */
#include "formats/read/readers.h"

#include <stdlib.h>

#include "io/csv.h"
#include "io/text.h"

/* Which rows of a table are no rows of the map. */
enum gaps { GAPS_NONE, GAPS_BLANK_LINES, GAPS_EMPTY_ROWS };

/* Where the layout lies in a table. */
struct table_frame {
    enum gaps gaps;
    size_t left, width, height;
};

static bool is_gap(const struct csv *csv, enum gaps gaps, size_t y)
{
    return y < csv->rows.count && ((gaps == GAPS_BLANK_LINES && csv->rows.at[y].is_blank) ||
                                   (gaps == GAPS_EMPTY_ROWS && csv_row_length(csv, y) == 0));
}

static size_t count_rows(const struct csv *csv, enum gaps gaps, size_t end)
{
    size_t count = 0;
    for (size_t y = 0; y < end; y++)
        count += !is_gap(csv, gaps, y);
    return count;
}

/* How many of the first `most` columns are empty, counted from the left. */
static size_t count_margin(const struct csv *csv, size_t most)
{
    for (size_t y = 0; y < csv->height; y++)
        for (size_t x = 0; x < MIN(most, csv_row_length(csv, y)); x++)
            if (csv_at(csv, x, y) != CSV_EMPTY)
                most = x;
    return most;
}

/* Empty rows and columns are taken or left so that the table has the size of the map, if it can. */
static struct table_frame find_frame(const struct layout_reader *reader, const struct csv *csv)
{
    const size_t width = (size_t)reader->scenario->map.width;
    const size_t height = (size_t)reader->scenario->map.height;
    struct table_frame frame = {GAPS_NONE, 0, csv->width, csv->height};
    if (csv->width > width && count_margin(csv, csv->width - width) == csv->width - width)
        frame = (struct table_frame){GAPS_NONE, csv->width - width, width, csv->height};
    if (csv->full_width > 1 && count_rows(csv, GAPS_BLANK_LINES, csv->rows.count) == height)
        frame.gaps = GAPS_BLANK_LINES;
    else if (count_rows(csv, GAPS_EMPTY_ROWS, csv->height) == height)
        frame.gaps = GAPS_EMPTY_ROWS;
    frame.height = count_rows(csv, frame.gaps, csv->height);
    if (csv->full_width >= width && csv->rows.count >= height &&
        may_end_early(reader, 0, frame.width, frame.height))
        return (struct table_frame){frame.gaps, frame.left, width, height};
    return frame;
}

static bool check_frame(const struct layout_reader *reader, const struct csv *csv,
                        struct table_frame frame)
{
    const size_t height = (size_t)reader->scenario->map.height;
    if (frame.height != height && reader->takes_any_size)
        csv_warn_of_blank_line(csv, reader->path, reader->messages);
    for (uint32_t y = 0; frame.height > height && !reader->takes_any_size && y < csv->height; y++)
        if (csv_row_length(csv, y) == 0)
            return refuse_empty_row(reader, csv->first_line + y, frame.height);
    return check_layout_size(reader, frame.width, frame.height);
}

static bool fill_layer(struct layout_reader *reader, const struct csv *csv,
                       struct table_frame frame)
{
    uint32_t *faces = layout_layer(reader->layout, reader->file_layer);
    for (uint32_t y = 0, cell = 0; cell < frame.width * frame.height; y++) {
        if (is_gap(csv, frame.gaps, y))
            continue;
        for (size_t x = frame.left; x < frame.left + frame.width; x++, cell++) {
            const int32_t index = csv_at(csv, x, y);
            const uint32_t found =
                index == CSV_EMPTY ? BLANK : face_of_index(reader->scenario, index);
            if (found == NO_FACE && !leave_open(reader, reader->file_layer, cell, NULL))
                return messages_error(reader->messages,
                                      (struct source){reader->path, csv->first_line + y, NULL},
                                      "no tile has the index %d, in column %zu", (int)index, x + 1);
            if (!reader_goes_on(reader))
                return false;
            faces[cell] = found == NO_FACE ? BLANK : found;
        }
    }
    return true;
}

/* An empty line parts storeys. */
static bool read_storeys(struct layout_reader *reader, const struct csv *csv)
{
    size_t depth = 0;
    for (size_t y = 0; y < csv->height; y++)
        depth += csv_row_length(csv, y) > 0 && (y == 0 || csv_row_length(csv, y - 1) == 0);
    if (!check_storeys(reader, depth))
        return false;
    for (size_t y = 0, first = 0; y <= csv->height; y++) {
        if (y < csv->height && csv_row_length(csv, y) > 0)
            continue;
        if (y > first && !check_layout_size(reader, csv->width, y - first))
            return false;
        reader->takes_any_size &=
            y == first; /* the other storeys must have the size of the first */
        first = y + 1;
    }
    const struct table_frame frame = {GAPS_EMPTY_ROWS, 0, csv->width,
                                      (size_t)reader->scenario->map.height};
    return fill_layer(reader, csv, frame);
}

static bool read_table(struct layout_reader *reader, const struct csv *csv)
{
    if (map_is_3d(&reader->scenario->map))
        return read_storeys(reader, csv);
    const struct table_frame frame = find_frame(reader, csv);
    return check_frame(reader, csv, frame) && fill_layer(reader, csv, frame);
}

bool read_csv(struct layout_reader *reader)
{
    struct bytes text;
    struct csv csv;
    if (!text_read(reader->path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE, &text, reader->messages))
        return false;
    const bool was_read =
        csv_parse(text.at, reader->path, reader->work.clock, &csv, reader->messages) &&
        read_table(reader, &csv);
    csv_free(&csv);
    free(text.at);
    return was_read;
}
