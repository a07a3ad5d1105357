/*
 * Writes a matrix as Knuth's exact-cover text. An edge whose colours pair off is one column with
 * colours. Any other is a column for each colour of its near side, which the rows of that colour
 * share with the rows of the far side that do not fit it.
 */
#include <errno.h>
#include <string.h>

#include "base/numbers.h"
#include "formats/dlx.h"

/* Knuth's programs take a colour of one character, and a name of eight. */
static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
enum { BASE = sizeof DIGITS - 1, LONGEST_NAME = 8, LONGEST_SUFFIX = 3, NO_SUFFIX = -1 };

struct writer {
    struct stream *stream;
    const struct matrix *matrix;
    const char *const *names;
    bool at_line_start;
    const struct fit_table *table; /* the latest that was asked about */
    bool pairs_off;
};

/* Whether no colour fits two others. */
static bool pairs_off(struct writer *writer, const struct fit_table *table)
{
    if (table != writer->table) {
        writer->table = table;
        writer->pairs_off = true;
        for (uint32_t color = 0; color < table->color_count; color++)
            writer->pairs_off &=
                bitset_count(fit_partners(table, color), bitset_words(table->color_count)) <= 1;
    }
    return writer->pairs_off;
}

/* The lowest digit comes first. */
static void write_number(struct writer *writer, char mark, uint32_t number)
{
    stream_char(writer->stream, mark);
    do
        stream_char(writer->stream, DIGITS[number % BASE]);
    while (number /= BASE);
}

static bool is_plain(char c)
{
    return (unsigned char)c > ' ' && !strchr(":|~\x7F", c);
}

/* A name that is too long, or holds what the format gives a meaning to, gives way to a number. */
static bool keeps_name(struct writer *writer, uint32_t c)
{
    const struct column *column = &writer->matrix->columns[c];
    const bool has_suffix =
        column->kind == COLUMN_BOUNDED || (column->fits && !pairs_off(writer, column->fits));
    size_t length = 0;
    while (is_plain(writer->names[c][length]))
        length++;
    return length > 0 && writer->names[c][length] == '\0' &&
           length + (has_suffix ? LONGEST_SUFFIX : 0) <= LONGEST_NAME;
}

static void write_name(struct writer *writer, uint32_t column, int64_t suffix)
{
    if (keeps_name(writer, column))
        stream_text(writer->stream, writer->names[column]);
    else
        write_number(writer, '~', column);
    if (suffix != NO_SUFFIX)
        write_number(writer, '~', (uint32_t)suffix);
}

/* A comment for each number that stands for a name. */
static void write_legend(struct writer *writer)
{
    for (uint32_t column = 0; column < writer->matrix->column_count; column++) {
        if (keeps_name(writer, column))
            continue;
        stream_text(writer->stream, "| ");
        write_name(writer, column, NO_SUFFIX);
        stream_text(writer->stream, " is ");
        for (const char *c = writer->names[column]; *c; c++)
            stream_char(writer->stream, (char)((unsigned char)*c < ' ' ? '?' : *c));
        stream_char(writer->stream, '\n');
    }
}

static void start_word(struct writer *writer)
{
    if (!writer->at_line_start)
        stream_char(writer->stream, ' ');
    writer->at_line_start = false;
}

static void write_word(struct writer *writer, uint32_t column, int64_t suffix)
{
    start_word(writer);
    write_name(writer, column, suffix);
}

static void end_line(struct writer *writer)
{
    stream_char(writer->stream, '\n');
    writer->at_line_start = true;
}

/* A primary or bounded column in rows, not in amounts. Bounds that no number meets stay empty. */
static struct column in_rows(const struct matrix *matrix, uint32_t c)
{
    struct column column = matrix->columns[c];
    const uint32_t first = matrix->column_starts[c], size = matrix->column_starts[c + 1] - first;
    const int64_t amount = size > 0 ? matrix->members[first].value : 1;
    column.low = (MAX(column.low, 0) + amount - 1) / amount;
    column.high = column.high < 0 ? -1 : MIN(column.high / amount, MAX(size, 1));
    return column;
}

/* The format has no empty bounds; a column that no row has stands in. */
static void write_primary(struct writer *writer, uint32_t c)
{
    const struct column column = in_rows(writer->matrix, c);
    start_word(writer);
    if (column.low > column.high) {
        write_name(writer, c, 0);
        start_word(writer);
    } else if (column.low != column.high) {
        stream_format(writer->stream, "%lld:%lld|", (long long)column.low, (long long)column.high);
    } else if (column.low != 1) {
        stream_format(writer->stream, "%lld|", (long long)column.low);
    }
    write_name(writer, c, NO_SUFFIX);
}

static bool is_primary(const struct column *column)
{
    return column->kind == COLUMN_PRIMARY || column->kind == COLUMN_BOUNDED;
}

static void write_columns(struct writer *writer)
{
    const struct matrix *matrix = writer->matrix;
    bool has_bar = false;
    for (uint32_t c = 0; c < matrix->column_count; c++)
        if (is_primary(&matrix->columns[c]))
            write_primary(writer, c);
    /* A line that starts with a bar would be a comment. */
    if (writer->at_line_start) {
        start_word(writer);
        stream_text(writer->stream, "0:1|~");
    }
    for (uint32_t c = 0; c < matrix->column_count; c++) {
        const struct column *column = &matrix->columns[c];
        if (is_primary(column))
            continue;
        stream_text(writer->stream, has_bar ? "" : " |");
        has_bar = true;
        if (column->kind == COLUMN_SECONDARY || pairs_off(writer, column->fits))
            write_word(writer, c, NO_SUFFIX);
        else
            for (uint32_t color = 0; color < column->fits->near_count; color++)
                write_word(writer, c, color);
    }
    end_line(writer);
}

enum { UNCOLORED = -1 };

static int64_t color_of(struct writer *writer, struct row_entry entry)
{
    const struct column *column = &writer->matrix->columns[entry.column];
    if (column->kind == COLUMN_SECONDARY && entry.value != NO_COLOR)
        return entry.value;
    if (column->kind != COLUMN_EDGE || !pairs_off(writer, column->fits))
        return UNCOLORED;
    const uint32_t partner = bitset_next(fit_partners(column->fits, entry.value),
                                         bitset_words(column->fits->color_count), 0);
    return partner == BITSET_END ? (int64_t)UNCOLORED : MIN(partner, entry.value);
}

static void write_entry(struct writer *writer, struct row_entry entry)
{
    const struct column *column = &writer->matrix->columns[entry.column];
    const struct fit_table *table = column->fits;
    if (column->kind != COLUMN_EDGE || pairs_off(writer, table)) {
        const int64_t color = color_of(writer, entry);
        write_word(writer, entry.column, NO_SUFFIX);
        if (color != UNCOLORED)
            write_number(writer, ':', (uint32_t)color);
    } else if (entry.value < table->near_count) {
        write_word(writer, entry.column, entry.value);
    } else {
        for (uint32_t color = 0; color < table->near_count; color++)
            if (!bitset_has(fit_partners(table, entry.value), color))
                write_word(writer, entry.column, color);
    }
}

void dlx_warn(const struct matrix *matrix, const char *path, struct messages *messages)
{
    struct writer writer = {.matrix = matrix};
    for (uint32_t e = 0; e < matrix->row_starts[matrix->row_count]; e++) {
        if (color_of(&writer, matrix->entries[e]) < BASE)
            continue;
        messages_warning(messages, FILE_SOURCE(path),
                         "this file needs more than %d colours, so some have two characters or "
                         "more, which Knuth's dlx2 and dlx3 do not read",
                         BASE);
        messages_hint(messages, "'inlay cover' reads it");
        return;
    }
}

bool dlx_write(struct stream *stream, const struct matrix *matrix, const char *const *names)
{
    struct writer writer = {
        .stream = stream, .matrix = matrix, .names = names, .at_line_start = true};
    write_legend(&writer);
    write_columns(&writer);
    for (uint32_t row = 0; row < matrix->row_count && !stream->error; row++) {
        for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++)
            write_entry(&writer, matrix->entries[e]);
        end_line(&writer);
    }
    return stream->error != ENOMEM;
}
