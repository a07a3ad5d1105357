#include "io/csv.h"

#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/numbers.h"
#include "io/text.h"

enum { MAX_QUOTED_LENGTH = 40, MAX_CSV_SIDE = 1 << 24 };

struct csv_parser {
    const char *at;
    char separator;
    struct source source;
    struct csv *csv;
    struct messages *messages;
};

/* One separator serves the whole file, so that `0,5` among semicolons is no pair of cells. */
static char find_separator(const char *text)
{
    if (strchr(text, ';'))
        return ';';
    return strchr(text, ',') ? ',' : '\t';
}

static void skip_padding(struct csv_parser *parser)
{
    while (*parser->at == ' ' || (*parser->at == '\t' && parser->separator != '\t'))
        parser->at++;
}

static bool accept(struct csv_parser *parser, char c)
{
    if (*parser->at != c)
        return false;
    parser->at++;
    return true;
}

static bool read_number(struct csv_parser *parser, int32_t *value)
{
    const bool is_negative = accept(parser, '-');
    *value = CSV_EMPTY;
    if (!is_digit(*parser->at))
        return !is_negative;
    int64_t number = 0;
    while (is_digit(*parser->at) && number <= INT32_MAX)
        number = number * 10 + (*parser->at++ - '0');
    if (number > INT32_MAX)
        return false;
    /* Data tools write 3 as 3.0 in a column that has an empty cell. */
    if (parser->at[0] == '.' && parser->at[1] == '0')
        parser->at += 2;
    *value = (int32_t)(is_negative ? -number : number);
    return true;
}

static bool read_cell(struct csv_parser *parser, int32_t *value)
{
    skip_padding(parser);
    const bool is_quoted = accept(parser, '"');
    skip_padding(parser);
    if (!read_number(parser, value))
        return false;
    skip_padding(parser);
    if (is_quoted && !accept(parser, '"'))
        return false;
    skip_padding(parser);
    return *parser->at == parser->separator || *parser->at == '\n' || *parser->at == '\0';
}

static bool refuse_cell(const struct csv_parser *parser, const char *cell, size_t column)
{
    const char ends[] = {parser->separator, '\n', '\0'};
    const size_t length = utf8_cut(cell, strcspn(cell, ends), MAX_QUOTED_LENGTH);
    messages_error(parser->messages, parser->source, "'%.*s' in column %zu is not a tile index",
                   (int)length, cell, column + 1);
    messages_hint(parser->messages, "each cell holds a whole number or nothing; commas, "
                                    "semicolons or tabs part the cells");
    return false;
}

static bool refuse_size(const struct csv_parser *parser)
{
    return messages_error(parser->messages, parser->source,
                          "this table is past the limit of %d rows or columns", MAX_CSV_SIDE);
}

static bool read_row(struct csv_parser *parser)
{
    struct csv *csv = parser->csv;
    const size_t start = csv->values.count;
    size_t length = 0;
    do {
        const char *cell = parser->at;
        const size_t column = csv->values.count - start;
        int32_t value;
        if (column >= MAX_CSV_SIDE || csv->row_ends.count >= MAX_CSV_SIDE)
            return refuse_size(parser);
        if (!read_cell(parser, &value))
            return refuse_cell(parser, cell, column);
        if (!LIST_PUSH(csv->values, value))
            return messages_no_memory(parser->messages);
        if (value != CSV_EMPTY)
            length = column + 1;
    } while (accept(parser, parser->separator));
    csv->values.count = start + length;
    if (!LIST_PUSH(csv->row_ends, csv->values.count))
        return messages_no_memory(parser->messages);
    csv->width = MAX(csv->width, length);
    if (length > 0)
        csv->height = csv->row_ends.count;
    return true;
}

bool csv_parse(const char *text, const char *path, struct clock *clock, struct csv *csv,
               struct messages *messages)
{
    *csv = (struct csv){.first_line = 1};
    struct csv_parser parser = {text, find_separator(text), FILE_SOURCE(path), csv, messages};
    /* Spreadsheets may name their separator on a line of its own. */
    if (strncmp(text, "sep=", 4) == 0 && text[4] && strchr(",;\t|", text[4]) && text[5] == '\n') {
        parser.separator = text[4];
        parser.at += 6;
        csv->first_line = 2;
    }
    parser.source.line = csv->first_line;
    struct budget work = budget_with_grace(clock);
    do {
        const char *row = parser.at;
        if (!read_row(&parser) || !budget_allows(&work, (uint64_t)(parser.at - row) + 1, messages))
            return false;
        parser.source.line++;
    } while (accept(&parser, '\n') && *parser.at);
    return true;
}

void csv_free(struct csv *csv)
{
    free(csv->values.at);
    free(csv->row_ends.at);
    *csv = (struct csv){0};
}
