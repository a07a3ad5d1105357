#include "base/messages.h"

#include <stdio.h>
#include <stdlib.h>

/* Covers C0, DEL, and C1 as UTF-8 spells it. */
static void defuse(char *text)
{
    unsigned char *to = (unsigned char *)text;
    for (const unsigned char *from = to; *from; from++) {
        const bool is_c1 = from[0] == 0xC2 && from[1] >= 0x80 && from[1] < 0xA0;
        if (is_c1)
            from++;
        if (*from == '\t')
            *to++ = ' ';
        else
            *to++ = is_c1 || *from < 0x20 || *from == 0x7F ? '?' : *from;
    }
    *to = '\0';
}

void format_line(char *line, size_t size, const char *format, va_list arguments)
{
    vsnprintf(line, size, format, arguments);
    defuse(line);
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = arena_new(arena, length < 0 ? SIZE_MAX : (size_t)length + 1, 1);
    if (text)
        format_line(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

PRINTF_LIKE(4, 0)
static void add(struct messages *messages, bool is_error, struct source source, const char *format,
                va_list arguments)
{
    size_t *count = is_error ? &messages->errors : &messages->warnings;
    messages->last_was_kept = false;
    if (++*count > MAX_MESSAGES)
        return;
    struct arena *arena = &messages->arena;
    struct message message = {.is_error = is_error, .source.line = source.line};
    message.text = arena_vformat(arena, format, arguments);
    if (source.file)
        message.source.file = arena_format(arena, "%s", source.file);
    if (source.text)
        message.source.text = arena_format(arena, "%s", source.text);
    messages->last_was_kept = !arena->failed && LIST_PUSH(messages->list, message);
    if (!messages->last_was_kept)
        messages->out_of_memory = true;
}

bool messages_error(struct messages *messages, struct source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(messages, true, source, format, arguments);
    va_end(arguments);
    return false;
}

void messages_warning(struct messages *messages, struct source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(messages, false, source, format, arguments);
    va_end(arguments);
}

void messages_hint(struct messages *messages, const char *format, ...)
{
    if (!messages->last_was_kept)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *hint = arena_vformat(&messages->arena, format, arguments);
    va_end(arguments);
    messages->list.at[messages->list.count - 1].hint = hint;
    if (!hint)
        messages->out_of_memory = true;
}

bool messages_no_memory(struct messages *messages)
{
    messages->out_of_memory = true;
    return false;
}

bool messages_failed(const struct messages *messages)
{
    return messages->errors > 0 || messages->out_of_memory;
}

void messages_free(struct messages *messages)
{
    arena_free(&messages->arena);
    free(messages->list.at);
    *messages = (struct messages){0};
}
