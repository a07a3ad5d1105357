/* Reads Knuth's exact-cover text: a line that names the columns, and then a line for each row. */
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "formats/dlx.h"
#include "io/text.h"

static const char SPACES[] = " \t\v\f";
enum { MAX_BOUND = 1000000000, SHOWN_BYTES = 200 };

struct reader {
    struct dlx_problem *problem;
    struct messages *messages;
    struct arena scratch;
    struct source source;
    struct names columns, colors;
    struct matrix_draft draft;
    LIST(const char *) rows;
    uint32_t *latest_lines; /* for each column, the line that last had it */
};

static bool refuse(struct reader *reader, const char *word, const char *why)
{
    return messages_error(reader->messages, reader->source, "'%.*s' %s",
                          (int)utf8_cut(word, strlen(word), SHOWN_BYTES), word, why);
}

/* Returns what follows the digits, or NULL if they are no bound. */
static const char *read_bound(const char *digits, int64_t *bound)
{
    char *end;
    *bound = strtoll(digits, &end, 10);
    return is_digit(*digits) && *bound <= MAX_BOUND ? end : NULL;
}

/* The "k|" or "a:b|" that a word starts with. */
static bool read_bounds(struct reader *reader, const char *word, struct column *column)
{
    if (column->kind == COLUMN_SECONDARY)
        return refuse(reader, word, "has bounds, which only a primary column can have");
    const char *rest = read_bound(word, &column->low);
    column->high = column->low;
    if (rest && *rest == ':')
        rest = read_bound(rest + 1, &column->high);
    if (!rest || *rest != '|')
        return refuse(reader, word,
                      "must be k|name or a:b|name, with whole numbers up to 1000000000");
    if (column->low > column->high)
        return refuse(reader, word, "has a lower bound above its upper bound");
    if (column->low != 1 || column->high != 1)
        column->kind = COLUMN_BOUNDED;
    return true;
}

static bool read_column(struct reader *reader, const char *word, struct column column)
{
    const char *bar = strchr(word, '|'), *name = bar ? bar + 1 : word;
    if (bar && !read_bounds(reader, word, &column))
        return false;
    if (!*name || strpbrk(name, ":|"))
        return refuse(reader, word,
                      "is no name for a column, which cannot be empty or hold : or |");
    if (names_find(&reader->columns, name) != NO_NUMBER)
        return refuse(reader, name, "names two columns");
    return (names_enter(&reader->scratch, &reader->columns, name,
                        (uint32_t)reader->columns.count) &&
            LIST_PUSH(reader->draft.columns, column)) ||
           messages_no_memory(reader->messages);
}

static bool read_columns(struct reader *reader, char *line)
{
    struct column column = PRIMARY_COLUMN;
    for (char *rest, *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        const bool is_bar = *word == '|';
        if (is_bar && column.kind == COLUMN_SECONDARY)
            return refuse(reader, word, "may stand only once, before the secondary columns");
        if (is_bar)
            column = SECONDARY_COLUMN;
        if (word[is_bar] && !read_column(reader, word + is_bar, column))
            return false;
    }
    reader->latest_lines = ARENA_NEW(&reader->scratch, uint32_t, reader->columns.count);
    return reader->latest_lines || messages_no_memory(reader->messages);
}

static bool read_entry(struct reader *reader, char *word, bool *has_primary)
{
    char *colon = strchr(word, ':');
    if (colon)
        *colon = '\0'; /* for as long as only the name matters */
    const uint32_t column = names_find(&reader->columns, word);
    if (column >= reader->draft.columns.count)
        return refuse(reader, word, "is not among the columns that the first line names");
    if (reader->latest_lines[column] == reader->source.line)
        return refuse(reader, word, "stands twice in this row");
    const bool is_primary = reader->draft.columns.at[column].kind != COLUMN_SECONDARY;
    struct draft_entry entry = {reader->draft.row_count, column, is_primary};
    if (colon) {
        *colon = ':';
        if (is_primary)
            return refuse(reader, word, "has a colour, which only a secondary column can have");
        if (!colon[1])
            return refuse(reader, word, "lacks the colour after its colon");
        const struct name *color = names_enter(&reader->scratch, &reader->colors, colon + 1,
                                               (uint32_t)reader->colors.count + 1);
        if (!color)
            return messages_no_memory(reader->messages);
        entry.value = color->number;
    }
    reader->latest_lines[column] = reader->source.line;
    *has_primary |= is_primary;
    return LIST_PUSH(reader->draft.entries, entry) || messages_no_memory(reader->messages);
}

/* Leaves one space between the words of a line, and none round them. */
static void tidy(char *line)
{
    char *end = line;
    for (const char *at = line + strspn(line, SPACES); *at; at += strspn(at, SPACES)) {
        const size_t length = strcspn(at, SPACES);
        if (end > line)
            *end++ = ' ';
        memmove(end, at, length);
        end += length;
        at += length;
    }
    *end = '\0';
}

/* Cuts up `line`. `text` is a copy of it that lasts. */
static bool read_row(struct reader *reader, char *line, const char *text)
{
    const size_t entries_before = reader->draft.entries.count;
    bool has_primary = false;
    for (char *rest, *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (!read_entry(reader, word, &has_primary))
            return false;
    if (!has_primary) {
        messages_warning(reader->messages, reader->source,
                         "this row has no primary column, and is dropped");
        reader->draft.entries.count = entries_before;
        return true;
    }
    reader->draft.row_count++;
    return LIST_PUSH(reader->rows, text) || messages_no_memory(reader->messages);
}

/* Goes on after a bad row, so that one run reports several. */
static bool read_lines(struct reader *reader, char *text)
{
    bool is_good = true;
    for (char *line; !reader->messages->out_of_memory && (line = next_line(&text));) {
        reader->source.line++;
        tidy(line);
        if (*line == '\0' || *line == '|')
            continue;
        const char *whole = arena_format(&reader->problem->matrix.arena, "%s", line);
        if (!whole)
            return messages_no_memory(reader->messages);
        reader->source.text = strlen(line) <= SHOWN_BYTES ? whole : NULL;
        if (reader->latest_lines)
            is_good &= read_row(reader, line, whole);
        else if (!read_columns(reader, line))
            return false;
    }
    if (!reader->latest_lines)
        return messages_error(reader->messages, FILE_SOURCE(reader->source.file),
                              "no line names the columns; a line that starts with | is a comment");
    return is_good && !reader->messages->out_of_memory;
}

static bool finish(struct reader *reader)
{
    struct dlx_problem *problem = reader->problem;
    problem->rows = arena_copy(&problem->matrix.arena, reader->rows.at, reader->rows.count,
                               sizeof *problem->rows);
    return matrix_finish(&problem->matrix, &reader->draft) || messages_no_memory(reader->messages);
}

bool dlx_read(const char *path, const char *text, size_t length, struct dlx_problem *problem,
              struct messages *messages)
{
    *problem = (struct dlx_problem){0};
    if (length > MAX_DLX_BYTES)
        return messages_error(messages, FILE_SOURCE(path),
                              "the file is larger than the limit of %d MB", MAX_DLX_BYTES >> 20);
    struct reader reader = {.problem = problem, .messages = messages, .source = FILE_SOURCE(path)};
    reader.columns.keeps_case = reader.colors.keeps_case = true;
    struct bytes copy = {arena_text(&reader.scratch, text, length), length};
    const bool is_read = copy.at ? text_clean(&copy, path, messages) &&
                                       read_lines(&reader, copy.at) && finish(&reader)
                                 : messages_no_memory(messages);
    arena_free(&reader.scratch);
    matrix_draft_free(&reader.draft);
    free(reader.rows.at);
    return is_read;
}

void dlx_free(struct dlx_problem *problem)
{
    matrix_free(&problem->matrix);
    problem->rows = NULL;
}
