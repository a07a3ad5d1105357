/* Classes of ASCII characters. Unlike those of <ctype.h>, they do not depend on the locale. */
#ifndef INLAY_BASE_ASCII_H
#define INLAY_BASE_ASCII_H

#include <stdbool.h>

#define DECIMAL_DIGITS "0123456789"
#define HEX_DIGITS DECIMAL_DIGITS "abcdefABCDEF"

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c)
{
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

/* Equal but for letter case. */
static inline bool text_same(const char *a, const char *b)
{
    for (; to_lower(*a) == to_lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

#endif
