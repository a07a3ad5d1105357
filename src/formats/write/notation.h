/* Writes nested tables as JSON or as Lua, one value after the other, with none kept in memory. */
#ifndef INLAY_FORMATS_WRITE_NOTATION_H
#define INLAY_FORMATS_WRITE_NOTATION_H

#include "formats/write/writers.h"

enum { MAX_NOTATION_DEPTH = 96 /* room for groups, and classes within classes */ };

/* Starts as {stream, is_lua}. Below, a key is NULL for an element of a list. */
struct notation {
    struct stream *stream;
    bool is_lua;
    uint32_t depth;
    struct {
        char closer;
        bool is_one_line, has_members;
    } open[MAX_NOTATION_DEPTH];
};

enum container { AN_OBJECT, A_LIST, ONE_LINE_OBJECT, ONE_LINE_LIST };

void note_open(struct notation *notation, const char *key, enum container container);
void note_close(struct notation *notation);

void note_number(struct notation *notation, const char *key, int64_t number);
void note_unsigned(struct notation *notation, const char *key, uint64_t number);
void note_boolean(struct notation *notation, const char *key, bool value);

/* A value that is spelled already. */
void note_literal(struct notation *notation, const char *key, const char *value);

/* The text is UTF-8. */
void note_text(struct notation *notation, const char *key, const char *text);

/* A list of one layer's numbers, a row of the map on each line. */
void note_grid(struct notation *notation, const char *key, const struct layout_job *job,
               const uint32_t *cells);

#endif
