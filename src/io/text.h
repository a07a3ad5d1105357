/* UTF-8 text, as people save it. Nothing here depends on the locale. */
#ifndef INLAY_IO_TEXT_H
#define INLAY_IO_TEXT_H

#include "base/ascii.h"
#include "base/names.h"
#include "io/file.h"

enum { UTF8_MAX_LENGTH = 4 };
#define NO_CODE_POINT UINT32_MAX

/*
 * The code point at `*text`, which is moved past it. The text ends in a NUL. A byte that starts no
 * valid sequence gives NO_CODE_POINT.
 */
uint32_t utf8_next(const char **text);

/* Returns the number of bytes. Writes no NUL. */
size_t utf8_encode(uint32_t code_point, char bytes[UTF8_MAX_LENGTH]);

/* How many of `length` bytes are left when at most `most` are kept, and no character is split. */
size_t utf8_cut(const char *text, size_t length, size_t most);

/* Whether a name in a rule file may hold it. */
bool is_name_character(uint32_t character);

/* Control characters, spaces of any width, and marks that only change their neighbour. */
bool is_invisible(uint32_t character);

const char *skip_blanks(const char *text);

/* Cuts the blanks off both ends, in place. */
char *trim(char *text);

/* One character as text. */
struct character_text {
    char text[UTF8_MAX_LENGTH + 1];
};

struct character_text spell(uint32_t character);

/* Ends the line at `*cursor` in place and moves on. NULL after the last. */
char *next_line(char **cursor);

/*
 * Another tool's name as one of a rule file: in small letters, with one `-` for each run of
 * characters that a name cannot hold, and none at either end.
 * "Tile Layer 1" gives "tile-layer-1". It may be empty. NULL when memory runs out.
 */
char *word_of_text(struct arena *arena, const char *text);

/*
 * That word, or else `fallback`, with a number after it if `taken` has it. `taken` gains it. When
 * memory runs out it is harmless, and the arena has failed.
 */
const char *unused_name(struct arena *arena, struct names *taken, const char *text,
                        const char *fallback);

/*
 * Drops a byte order mark and makes each line end a newline, in place: CRLF, CR, or the CRCRLF of
 * a file that was converted twice. What is not UTF-8, or holds a NUL, is an error in the file
 * `path`.
 */
bool text_clean(struct bytes *text, const char *path, struct messages *messages);

/* file_read(), then text_clean(). */
bool text_read(const char *path, size_t limit, struct source named_at, struct bytes *text,
               struct messages *messages);

#endif
