#include "io/text.h"

#include <stdlib.h>
#include <string.h>

struct character_span {
    uint32_t first, last;
};

static const struct character_span invisible[] = {
    {0x0000, 0x0020}, {0x007F, 0x00A0}, {0x00AD, 0x00AD}, {0x2000, 0x200F}, {0x2028, 0x202F},
    {0x205F, 0x206F}, {0x3000, 0x3000}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF},
};

/* Beyond ASCII, all is a letter but spaces, punctuation and symbols. Some scripts need joiners. */
static const struct character_span not_letters[] = {
    {0x0080, 0x00A9}, {0x00AB, 0x00B4}, {0x00B6, 0x00B6}, {0x00B8, 0x00B9}, {0x00BB, 0x00BF},
    {0x00D7, 0x00D7}, {0x00F7, 0x00F7}, {0x2000, 0x200B}, {0x200E, 0x20CF}, {0x2190, 0x2BFF},
    {0x3000, 0x3004}, {0xFEFF, 0xFEFF}, {0xFF01, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFFFC, 0xFFFF},
};

static bool in_spans(const struct character_span *spans, size_t count, uint32_t character)
{
    for (size_t i = 0; i < count; i++)
        if (character >= spans[i].first && character <= spans[i].last)
            return true;
    return false;
}

bool is_name_character(uint32_t character)
{
    if (character >= 0x80)
        return !in_spans(not_letters, COUNT_OF(not_letters), character);
    const char c = (char)character;
    return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.';
}

bool is_invisible(uint32_t character)
{
    return in_spans(invisible, COUNT_OF(invisible), character);
}

uint32_t utf8_next(const char **text)
{
    static const uint32_t lowest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return NO_CODE_POINT;
    const unsigned length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t point = bytes[0] & (0x7FU >> length);
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return NO_CODE_POINT;
        point = point << 6 | (bytes[i] & 0x3FU);
    }
    if (point < lowest_of_length[length] || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000))
        return NO_CODE_POINT;
    *text += length - 1;
    return point;
}

size_t utf8_encode(uint32_t code_point, char bytes[UTF8_MAX_LENGTH])
{
    static const uint32_t lead_of_length[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length =
        1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(lead_of_length[length] | code_point);
    return length;
}

size_t utf8_cut(const char *text, size_t length, size_t most)
{
    if (length <= most)
        return length;
    while (most > 0 && ((unsigned char)text[most] & 0xC0) == 0x80)
        most--;
    return most;
}

static bool refuse_encoding(const struct bytes *text, struct source source,
                            struct messages *messages)
{
    if (strncmp(text->at, "\x89PNG", 4) == 0)
        return messages_error(messages, FILE_SOURCE(source.file),
                              "this file is a PNG picture, not text");
    const bool is_wide =
        strncmp(text->at, "\xFF\xFE", 2) == 0 || strncmp(text->at, "\xFE\xFF", 2) == 0;
    messages_error(messages, source, "this file is %snot UTF-8 text", is_wide ? "UTF-16, " : "");
    messages_hint(messages, "save it with the encoding UTF-8");
    return false;
}

bool text_clean(struct bytes *text, const char *path, struct messages *messages)
{
    const char *from = text->at, *const end = text->at + text->size;
    char *to = text->at;
    uint32_t line = 1;
    if (strncmp(from, "\xEF\xBB\xBF", 3) == 0)
        from += 3;
    while (from < end) {
        const char *start = from;
        const uint32_t point = utf8_next(&from);
        if (point == 0 || point == NO_CODE_POINT)
            return refuse_encoding(text, (struct source){path, line, NULL}, messages);
        if (point == '\r' || point == '\n') {
            if (point == '\r' && from[from[0] == '\r'] == '\n')
                from += 1 + (from[0] == '\r');
            *to++ = '\n';
            line++;
        } else {
            while (start < from)
                *to++ = *start++;
        }
    }
    *to = '\0';
    text->size = (size_t)(to - text->at);
    return true;
}

bool text_read(const char *path, size_t limit, struct source named_at, struct bytes *text,
               struct messages *messages)
{
    if (!file_read(path, limit, named_at, text, messages))
        return false;
    if (text_clean(text, path, messages))
        return true;
    free(text->at);
    *text = (struct bytes){0};
    return false;
}

const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && is_blank(text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

struct character_text spell(uint32_t character)
{
    struct character_text spelling = {0};
    utf8_encode(character, spelling.text);
    return spelling;
}

char *next_line(char **cursor)
{
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\n");
    *cursor = end + (end[0] != '\0');
    *end = '\0';
    return line;
}

char *word_of_text(struct arena *arena, const char *text)
{
    char *word = arena_new(arena, strlen(text) + 1, 1);
    size_t length = 0;
    bool has_gap = false;
    while (word && *text) {
        const char *start = text;
        const uint32_t character = utf8_next(&text);
        if (character == NO_CODE_POINT || character == '-' || !is_name_character(character)) {
            has_gap = length > 0;
            continue;
        }
        if (has_gap)
            word[length++] = '-';
        has_gap = false;
        while (start < text)
            word[length++] = to_lower(*start++);
    }
    return word;
}

const char *unused_name(struct arena *arena, struct names *taken, const char *text,
                        const char *fallback)
{
    const char *word = word_of_text(arena, text);
    if (!word || !*word)
        word = fallback;
    /* Each name keeps the last number that was put after it, so that no search starts over. */
    const char *name = word;
    while (name && names_find(taken, name) != NO_NUMBER) {
        struct name *last = names_enter(arena, taken, word, 1);
        name = last ? arena_format(arena, "%s-%u", word, (unsigned)++last->number) : NULL;
    }
    return name && names_enter(arena, taken, name, 1) ? name : "";
}
