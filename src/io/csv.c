#include "io/csv.h"

#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/numbers.h"
#include "io/text.h"

enum { MAX_QUOTED_LENGTH = 40, MAX_CSV_SIDE = 1 << 24, MAX_EXPONENT = 100, MAX_TITLE_LINES = 100 };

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

static int32_t read_exponent(struct csv_parser *parser)
{
    const char *sign = parser->at + 1;
    if (to_lower(*parser->at) != 'e' || !is_digit(sign[*sign == '+' || *sign == '-']))
        return 0;
    int32_t exponent = 0;
    for (parser->at = sign + !is_digit(*sign); is_digit(*parser->at) && exponent < MAX_EXPONENT;)
        exponent = exponent * 10 + (*parser->at++ - '0');
    return *sign == '-' ? -exponent : exponent;
}

/* Data tools write 30 as 30.0, 30,00 or 3.0e+01. Only 30.000 is refused: it may be 30000. */
static bool read_number(struct csv_parser *parser, int32_t *value)
{
    const bool is_negative = accept(parser, '-');
    *value = CSV_EMPTY;
    if (!is_digit(*parser->at))
        return !is_negative;
    const char *digit = parser->at, *point = digit + strspn(digit, DECIMAL_DIGITS), *end = point;
    if ((*point == '.' || (*point == ',' && parser->separator == ';')) && is_digit(point[1]))
        end += 1 + strspn(point + 1, DECIMAL_DIGITS);
    parser->at = end;
    ptrdiff_t places = point - digit + read_exponent(parser);
    if (end - point == sizeof "000" && parser->at == end && *digit != '0')
        return false;
    int64_t number = 0;
    for (; (digit < end || places > 0) && number <= INT32_MAX; places--) {
        digit += digit == point && digit < end;
        const int figure = digit < end ? *digit++ - '0' : 0;
        if (places > 0)
            number = number * 10 + figure;
        else if (figure != 0)
            return false;
    }
    if (number > INT32_MAX)
        return false;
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
    messages_hint(parser->messages,
                  "each cell holds a whole number or nothing; commas, "
                  "semicolons or tabs part the cells%s",
                  parser->csv->height == 0 ? ". If this line is a title, take it out" : "");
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
    const char *first = parser->at + strspn(parser->at, " ");
    size_t length = 0;
    do {
        const char *cell = parser->at;
        const size_t column = csv->values.count - start;
        int32_t value;
        if (column >= MAX_CSV_SIDE || csv->rows.count >= MAX_CSV_SIDE)
            return refuse_size(parser);
        if (!read_cell(parser, &value))
            return refuse_cell(parser, cell, column);
        if (!LIST_PUSH(csv->values, value))
            return messages_no_memory(parser->messages);
        if (value != CSV_EMPTY)
            length = column + 1;
    } while (accept(parser, parser->separator));
    const size_t cells = csv->values.count - start;
    csv->full_width = MAX(csv->full_width, cells);
    csv->values.count = start + length;
    const struct csv_row row = {(uint32_t)csv->values.count,
                                cells == 1 && length == 0 && *first != '"'};
    if (!LIST_PUSH(csv->rows, row))
        return messages_no_memory(parser->messages);
    csv->width = MAX(csv->width, length);
    if (length > 0)
        csv->height = csv->rows.count;
    return true;
}

enum line_kind { LINE_EMPTY, LINE_TEXT, LINE_NUMBERS };

/* Whatever the separator is: a line has numbers if one of its cells looks like one. */
static enum line_kind classify(const char *line)
{
    const bool is_comment = line[0] == '#' && is_blank(line[1]);
    enum line_kind kind = LINE_EMPTY;
    for (const char *cell = line;; cell++) {
        cell += strspn(cell, " \"");
        const size_t length = strcspn(cell, ",;\t|\n");
        if (!is_comment && is_digit(cell[*cell == '-']) &&
            strspn(cell, DECIMAL_DIGITS "+-.eE \"") == length)
            return LINE_NUMBERS;
        kind = length > 0 ? LINE_TEXT : kind;
        cell += length;
        if (*cell == '\n' || *cell == '\0')
            return kind;
    }
}

/* Moves on to the first row with a number, if there is text above it. */
static void skip_title(struct csv_parser *parser)
{
    struct source source = parser->source, title = NO_SOURCE;
    const char *line = parser->at;
    for (enum line_kind kind; (kind = classify(line)) != LINE_NUMBERS; line++, source.line++) {
        if (kind == LINE_TEXT && !title.file)
            title = source;
        line = strchr(line, '\n');
        if (!line || source.line > MAX_TITLE_LINES)
            return;
    }
    if (!title.file)
        return;
    messages_warning(parser->messages, title,
                     "this is taken for a title: the table starts on line %u", source.line);
    parser->at = line;
    parser->source = source;
}

bool csv_parse(const char *text, const char *path, struct clock *clock, struct csv *csv,
               struct messages *messages)
{
    *csv = (struct csv){0};
    struct csv_parser parser = {text, '\0', {path, 1, NULL}, csv, messages};
    /* Spreadsheets may name their separator on a line of its own. */
    if (strncmp(text, "sep=", 4) == 0 && text[4] && strchr(",;\t|", text[4]) && text[5] == '\n') {
        parser.separator = text[4];
        parser.at += 6;
        parser.source.line++;
    }
    skip_title(&parser);
    if (!parser.separator)
        parser.separator = find_separator(parser.at);
    csv->first_line = parser.source.line;
    struct budget work = budget_with_grace(clock);
    do {
        const char *row = parser.at;
        if (!read_row(&parser) || !budget_allows(&work, (uint64_t)(parser.at - row) + 1, messages))
            return false;
        parser.source.line++;
    } while (accept(&parser, '\n') && *parser.at);
    return true;
}

void csv_warn_of_blank_line(const struct csv *csv, const char *path, struct messages *messages)
{
    for (uint32_t y = 0; y < csv->height && csv->full_width > 1; y++) {
        if (!csv->rows.at[y].is_blank)
            continue;
        messages_warning(messages, (struct source){path, csv->first_line + y, NULL},
                         "this blank line is taken for a row of empty cells");
        messages_hint(messages, "take it out, or write a separator on it if that is meant");
        return;
    }
}

void csv_free(struct csv *csv)
{
    free(csv->values.at);
    free(csv->rows.at);
    *csv = (struct csv){0};
}
