#include "load/numbers.h"

#include <inttypes.h>
#include <string.h>

#include "base/ascii.h"
#include "io/text.h"
#include "load/values.h"

/*
 * A scanner moves `*text` past what it reads, and is false if that is not there. A number that is
 * too large comes out as TOO_LARGE, so that the message can name the limit.
 */
#define TOO_LARGE (INT64_MAX / 2)

enum { NANO = 1000000000 };

static int64_t append_digit(int64_t value, int digit)
{
    return value >= TOO_LARGE / 10 ? TOO_LARGE : value * 10 + digit;
}

static bool scan_mark(const char **text, const char *mark)
{
    const char *start = skip_blanks(*text);
    if (strncmp(start, mark, strlen(mark)) != 0)
        return false;
    *text = skip_blanks(start + strlen(mark));
    return true;
}

static bool scan_integer(const char **text, int64_t *value)
{
    const char *c = *text;
    const bool is_negative = *c == '-';
    c += is_negative || *c == '+';
    if (!is_digit(*c))
        return false;
    for (*value = 0; is_digit(*c); c++)
        *value = append_digit(*value, *c - '0');
    *value = is_negative ? -*value : *value;
    *text = c;
    return true;
}

/* Reads `2`, `0.5`, `.5` or `5e-3` in billionths. Only zero comes out as 0. */
static bool scan_decimal(const char **text, int64_t *value)
{
    const char *first = *text + (**text == '+'), *end = first + strspn(first, DECIMAL_DIGITS);
    int64_t places = end - first + 9, exponent = 0;
    if (end[0] == '.' && end[1] != '.')
        end += 1 + strspn(end + 1, DECIMAL_DIGITS);
    if (!is_digit(first[0]) && !(first[0] == '.' && is_digit(first[1])))
        return false;
    *text = end;
    const char *power = end + 1;
    if (to_lower(*end) == 'e' && scan_integer(&power, &exponent))
        *text = power;
    places += exponent;
    bool has_rest = false;
    *value = 0;
    for (const char *c = first; c < end; c++) {
        if (*c != '.' && places-- > 0)
            *value = append_digit(*value, *c - '0');
        else
            has_rest |= *c > '0';
    }
    for (; places > 0 && *value > 0 && *value < TOO_LARGE; places--)
        *value = append_digit(*value, 0);
    *value = MAX(*value, has_rest);
    return true;
}

static bool check_allowed(struct loader *loader, const char *what, struct source source,
                          int64_t value, struct range allowed)
{
    if (value < allowed.low)
        return LOAD_ERROR(loader, source, "'%s' must be at least %" PRId64, what, allowed.low);
    if (value > allowed.high)
        return LOAD_ERROR(loader, source, "'%s' is too large: the limit is %" PRId64, what,
                          allowed.high);
    return true;
}

static void report_form(struct loader *loader, const struct entry *entry, const char *form)
{
    const char *text = read_text(loader, entry);
    LOAD_ERROR(loader, entry->source, "'%s' must be %s, not '%s'", entry->key->name, form, text);
    if (strchr(text, '#'))
        LOAD_HINT(loader, "a comment after a value starts with a space and ';'");
}

int32_t token_integer(struct loader *loader, const char *what, struct token word,
                      struct range allowed)
{
    const char *rest = word.text;
    int64_t value;
    if (!scan_integer(&rest, &value) || *rest)
        LOAD_ERROR(loader, *word.source, "'%s' takes a whole number, not '%s'", what, word.text);
    else if (check_allowed(loader, what, *word.source, value, allowed))
        return (int32_t)value;
    return (int32_t)allowed.low;
}

int32_t read_integer(struct loader *loader, const struct entry *entry, struct range allowed,
                     int32_t fallback)
{
    if (!entry)
        return fallback;
    const struct token word = {read_text(loader, entry), &entry->source};
    return token_integer(loader, entry->key->name, word, allowed);
}

uint64_t read_seed(struct loader *loader, const struct entry *entry, uint64_t fallback)
{
    uint64_t seed = 0;
    for (const char *c = read_text(loader, entry); *c; c++) {
        if (!is_digit(*c) || seed > (UINT64_MAX - (uint64_t)(*c - '0')) / 10) {
            report_form(loader, entry, "a whole number from 0 to 18446744073709551615");
            return fallback;
        }
        seed = seed * 10 + (uint64_t)(*c - '0');
    }
    return entry ? seed : fallback;
}

uint64_t read_weight(struct loader *loader, const struct entry *entry)
{
    if (!entry)
        return WEIGHT_ONE;
    const char *rest = read_text(loader, entry);
    int64_t value;
    if (!scan_decimal(&rest, &value) || *rest) {
        report_form(loader, entry, "a decimal number, 0 or more");
        if (*rest == ',')
            LOAD_HINT(loader, "a number has no comma in it: a half is 0.5, and a thousand is 1000");
        return WEIGHT_ONE;
    }
    if (!check_allowed(loader, entry->key->name, entry->source, (value + NANO - 1) / NANO,
                       (struct range){0, MAX_WEIGHT}))
        return WEIGHT_ONE;
    const uint64_t whole = (uint64_t)value / NANO, fraction = (uint64_t)value % NANO;
    const uint64_t weight = whole * WEIGHT_ONE + (fraction * WEIGHT_ONE + NANO / 2) / NANO;
    return weight == 0 && value > 0 ? 1 : weight;
}

static bool scan_times(const char **text)
{
    return scan_mark(text, "x") || scan_mark(text, "X") || scan_mark(text, "×");
}

struct size read_size(struct loader *loader, const struct entry *entry, int32_t longest,
                      bool may_be_square)
{
    if (!entry)
        return (struct size){0};
    const char *rest = read_text(loader, entry);
    int64_t width = 0;
    bool is_read = scan_integer(&rest, &width);
    int64_t height = width;
    if (is_read && scan_times(&rest))
        is_read = scan_integer(&rest, &height);
    else
        is_read &= may_be_square;
    const struct range allowed = {1, longest};
    if (!is_read || *rest)
        report_form(loader, entry, may_be_square ? "a size such as 16 or 16x24" : "WIDTHxHEIGHT");
    else if (check_allowed(loader, entry->key->name, entry->source, width, allowed) &&
             check_allowed(loader, entry->key->name, entry->source, height, allowed))
        return (struct size){(int32_t)width, (int32_t)height};
    return (struct size){0};
}

struct point read_solid_size(struct loader *loader, const struct entry *entry, int32_t longest)
{
    const char *rest = read_text(loader, entry);
    int64_t sides[3] = {0};
    if (!scan_integer(&rest, &sides[0]) || !scan_times(&rest) || !scan_integer(&rest, &sides[1]) ||
        !scan_times(&rest)) {
        const struct size flat = read_size(loader, entry, longest, false);
        return (struct point){flat.width, flat.height, 0};
    }
    if (!scan_integer(&rest, &sides[2]) || *rest) {
        report_form(loader, entry, "WIDTHxHEIGHT or WIDTHxHEIGHTxDEPTH");
        return (struct point){0};
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (!check_allowed(loader, entry->key->name, entry->source, sides[i],
                           (struct range){1, longest}))
            return (struct point){0};
    return (struct point){(int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2]};
}

struct point read_cuboid(struct loader *loader, const struct entry *entry, int32_t longest)
{
    if (!entry)
        return (struct point){0};
    const char *rest = read_text(loader, entry);
    int64_t side = 0;
    if (scan_integer(&rest, &side) && !*rest) {
        const int32_t read = read_size(loader, entry, longest, true).width;
        return (struct point){read, read, read};
    }
    if (scan_times(&rest) && scan_integer(&rest, &side) && scan_times(&rest))
        return read_solid_size(loader, entry, longest);
    report_form(loader, entry, "a size in 3D, such as 3 or 3x3x2");
    return (struct point){0};
}

static struct bound scan_bound(const char **text)
{
    struct bound bound = {0};
    const char *rest = *text;
    if (scan_decimal(&rest, &bound.value) && scan_mark(&rest, "%")) {
        *text = rest;
        return (struct bound){true, true, bound.value / (NANO / (SHARE_WHOLE / 100))};
    }
    bound.value = 0;
    bound.is_given = scan_integer(text, &bound.value);
    return bound;
}

static bool check_bound(struct loader *loader, const struct entry *entry, struct bound bound)
{
    if (bound.is_share && bound.value > SHARE_WHOLE)
        return LOAD_ERROR(loader, entry->source, "a percentage cannot be above 100%%");
    return check_allowed(loader, entry->key->name, entry->source, bound.value,
                         (struct range){-MAX_NUMBER, MAX_NUMBER});
}

static bool check_order(struct loader *loader, const struct entry *entry, struct bound low,
                        struct bound high)
{
    const bool is_alike = low.is_share == high.is_share && (low.value < 0) == (high.value < 0);
    if (low.is_given && high.is_given && is_alike && low.value > high.value)
        return LOAD_ERROR(loader, entry->source, "this range is empty: its lower end comes first");
    return true;
}

struct bound_pair read_bounds(struct loader *loader, const struct entry *entry)
{
    if (!entry)
        return (struct bound_pair){0};
    const char *rest = read_text(loader, entry);
    struct bound_pair bounds = {.low = scan_bound(&rest)};
    bounds.is_single = !scan_mark(&rest, "..");
    const bool has_third_dot = *rest == '.';
    bounds.high = bounds.is_single ? bounds.low : scan_bound(&rest);
    if (*rest || has_third_dot)
        report_form(loader, entry,
                    strchr(entry->source.text, '%') ? "a range such as 25% or 20%..30%"
                                                    : "a range such as 3, 3..5, 3.. or ..5");
    else if (check_bound(loader, entry, bounds.low) && check_bound(loader, entry, bounds.high) &&
             check_order(loader, entry, bounds.low, bounds.high))
        return bounds;
    return (struct bound_pair){0};
}

struct range bounds_range(struct loader *loader, const struct entry *entry,
                          struct bound_pair bounds)
{
    if (bounds.low.value < 0 || bounds.high.value < 0)
        LOAD_ERROR(loader, entry->source, "'%s' cannot be negative", entry->key->name);
    return (struct range){bounds.low.value, bounds.high.is_given ? bounds.high.value : RANGE_OPEN};
}

struct range read_range(struct loader *loader, const struct entry *entry, struct range fallback)
{
    if (!entry)
        return fallback;
    const struct bound_pair bounds = read_bounds(loader, entry);
    if (bounds.low.is_share || bounds.high.is_share)
        report_form(loader, entry, "a range of whole numbers");
    return bounds_range(loader, entry, bounds);
}

struct point read_position(struct loader *loader, const struct entry *entry)
{
    const struct map *map = &loader->scenario->map;
    const token_list words = read_list(loader, entry);
    if (words.count != 2 && (words.count != 3 || !map_is_3d(map))) {
        if (words.count > 0)
            report_form(loader, entry,
                        map_is_3d(map) ? "three numbers, X, Y and Z" : "two numbers, X and Y");
        return (struct point){0};
    }
    const struct range allowed = {-MAX_MAP_SIDE, MAX_MAP_SIDE};
    const size_t errors = loader->messages->errors;
    int32_t at[] = {0, 0, 0};
    const int32_t sizes[] = {map->width, map_rows(map), map_depth(map)};
    for (size_t i = 0; i < words.count; i++) {
        at[i] = token_integer(loader, entry->key->name, words.at[i], allowed);
        at[i] += at[i] < 0 ? sizes[i] : 0;
    }
    return loader->messages->errors > errors ? (struct point){0}
                                             : (struct point){at[0], at[1], at[2]};
}
