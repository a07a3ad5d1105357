#include "formats/write/notation.h"

#include <inttypes.h>
#include <string.h>

static const char *indentation(uint32_t depth)
{
    static const char spaces[] = "                ";
    return spaces + sizeof spaces - 1 - MIN(2 * (size_t)depth, sizeof spaces - 1);
}

static void write_text(const struct notation *notation, const char *text)
{
    static const char specials[] = "\"\\\t\n", json_escapes[] = "\"\\tn";
    stream_char(notation->stream, '"');
    for (; *text; text++) {
        const char *special = strchr(specials, *text);
        if (notation->is_lua && (special || *text == 0x7F || (unsigned char)*text < ' '))
            stream_format(notation->stream, "\\%03d", *text);
        else if (special)
            stream_format(notation->stream, "\\%c", json_escapes[special - specials]);
        else if ((unsigned char)*text < ' ')
            stream_format(notation->stream, "\\u%04x", (unsigned)*text);
        else
            stream_char(notation->stream, *text);
    }
    stream_char(notation->stream, '"');
}

/* In Lua a key between brackets can be any text, a keyword too. */
static void write_key(const struct notation *notation, const char *key)
{
    stream_text(notation->stream, notation->is_lua ? "[" : "");
    write_text(notation, key);
    stream_text(notation->stream, notation->is_lua ? "] = " : ": ");
}

static void start_value(struct notation *notation, const char *key)
{
    if (notation->depth == 0)
        return;
    const bool is_first = !notation->open[notation->depth - 1].has_members;
    notation->open[notation->depth - 1].has_members = true;
    if (notation->open[notation->depth - 1].is_one_line) {
        stream_text(notation->stream, is_first ? "" : ", ");
    } else {
        stream_text(notation->stream, is_first ? "\n" : ",\n");
        stream_text(notation->stream, indentation(notation->depth));
    }
    if (key)
        write_key(notation, key);
}

void note_open(struct notation *notation, const char *key, enum container container)
{
    const bool is_list = container == A_LIST || container == ONE_LINE_LIST;
    const char *brackets = is_list && !notation->is_lua ? "[]" : "{}";
    start_value(notation, key);
    stream_char(notation->stream, brackets[0]);
    notation->open[notation->depth].closer = brackets[1];
    notation->open[notation->depth].is_one_line = container >= ONE_LINE_OBJECT;
    notation->open[notation->depth++].has_members = false;
}

void note_close(struct notation *notation)
{
    const uint32_t depth = --notation->depth;
    if (notation->open[depth].has_members && !notation->open[depth].is_one_line) {
        stream_char(notation->stream, '\n');
        stream_text(notation->stream, indentation(depth));
    }
    stream_char(notation->stream, notation->open[depth].closer);
    if (depth == 0)
        stream_char(notation->stream, '\n');
}

void note_number(struct notation *notation, const char *key, int64_t number)
{
    start_value(notation, key);
    stream_number(notation->stream, number);
}

void note_unsigned(struct notation *notation, const char *key, uint64_t number)
{
    start_value(notation, key);
    stream_format(notation->stream, "%" PRIu64, number);
}

void note_literal(struct notation *notation, const char *key, const char *value)
{
    start_value(notation, key);
    stream_text(notation->stream, value);
}

void note_boolean(struct notation *notation, const char *key, bool value)
{
    note_literal(notation, key, value ? "true" : "false");
}

void note_text(struct notation *notation, const char *key, const char *text)
{
    start_value(notation, key);
    write_text(notation, text);
}

void note_grid(struct notation *notation, const char *key, const struct layout_job *job,
               const uint32_t *cells)
{
    note_open(notation, key, A_LIST);
    stream_char(notation->stream, '\n');
    write_grid(job, cells, indentation(notation->depth), true);
    stream_text(notation->stream, indentation(notation->depth - 1));
    note_close(notation);
}
