/* Errors and warnings as values. The library collects them and never prints. */
#ifndef INLAY_BASE_MESSAGES_H
#define INLAY_BASE_MESSAGES_H

#include <stdarg.h>
#include <stdint.h>

#include "base/memory.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* A place in a file. Each member may be NULL or 0. */
struct source {
    const char *file;
    uint32_t line;
    const char *text; /* the line itself */
};

#define NO_SOURCE ((struct source){0})
#define FILE_SOURCE(path) ((struct source){.file = (path)})

/* Its strings are copies with no control characters left in them. */
struct message {
    bool is_error;
    struct source source;
    const char *text;
    const char *hint; /* or NULL */
};

/* Starts zeroed. Past MAX_MESSAGES of a kind, messages are only counted. */
struct messages {
    struct arena arena;
    LIST(struct message) list;
    size_t errors, warnings;
    bool out_of_memory;
    bool last_was_kept;
    /* Where the job's files come from, or NULL for the disk. Every reader has the messages. */
    const struct file_supplier *supplier;
    const struct file_watcher *watcher; /* or NULL */
};

enum { MAX_MESSAGES = 100 };

/* These two return false, for `return messages_error(...)`. */
bool messages_error(struct messages *messages, struct source source, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool messages_no_memory(struct messages *messages);

void messages_warning(struct messages *messages, struct source source, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Adds a hint to the latest message. */
void messages_hint(struct messages *messages, const char *format, ...) PRINTF_LIKE(2, 3);

bool messages_failed(const struct messages *messages);
void messages_free(struct messages *messages);

/* Formats text for a terminal: each control character becomes `?`. NULL when memory runs out. */
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The same into `size` bytes, cut short if need be. */
void format_line(char *line, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

#endif
