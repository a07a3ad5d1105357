#include "load/values.h"

#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "io/text.h"

/* A quote with a blank inside it is a glyph, and one that occurs again ends only a word. */
const char *without_quotes(struct loader *loader, const char *text)
{
    static const char *const pairs[][2] = {
        {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (strncmp(text, pairs[i][0], strlen(pairs[i][0])) != 0)
            continue;
        const char *start = text + strlen(pairs[i][0]), *end = strstr(start, pairs[i][1]);
        if (end && !end[strlen(pairs[i][1])] && !is_blank(*start) && !is_blank(end[-1]))
            return scratch_text(loader, start, (size_t)(end - start));
    }
    return text;
}

const char *read_text(struct loader *loader, const struct entry *entry)
{
    if (!entry || entry->lines.count == 0)
        return "";
    size_t size = 0;
    for (size_t i = 0; i < entry->lines.count; i++)
        size += strlen(entry->lines.at[i].text) + 1;
    char *text = SCRATCH_NEW(loader, char, size), *end = text;
    for (size_t i = 0; i < entry->lines.count; i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), entry->lines.at[i].text);
    return text;
}

static size_t count_words(const char *text, const char *separators)
{
    size_t count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators), count++)
        text += strcspn(text, separators);
    return count;
}

token_list read_separated(struct loader *loader, const struct entry *entry, const char *separators)
{
    token_list words = {0};
    if (!entry)
        return words;
    for (size_t i = 0; i < entry->lines.count; i++)
        words.capacity += count_words(entry->lines.at[i].text, separators);
    words.at = SCRATCH_NEW(loader, struct token, words.capacity);
    for (size_t i = 0; i < entry->lines.count; i++) {
        const struct token line = entry->lines.at[i];
        char *rest, *copy = scratch_text(loader, line.text, strlen(line.text));
        for (const char *word = strtok_r(copy, separators, &rest); word;
             word = strtok_r(NULL, separators, &rest)) {
            const char *bare = without_quotes(loader, word);
            SCRATCH_PUSH(loader, words, (struct token){*bare ? bare : word, line.source});
        }
    }
    return words;
}

token_list read_list(struct loader *loader, const struct entry *entry)
{
    const token_list words = read_separated(loader, entry, " \t,");
    if (entry && words.count == 0 && !entry->key->may_be_empty)
        LOAD_ERROR(loader, entry->source, "'%s' has no value", entry->key->name);
    return words;
}

bool are_all_negated(token_list terms)
{
    for (size_t i = 0; i < terms.count; i++)
        if (!is_negated(terms.at[i]))
            return false;
    return true;
}

uint32_t find_term(struct loader *loader, const struct names *names, const char *what,
                   struct token term)
{
    const char *name = term.text + is_negated(term);
    if (!*name)
        LOAD_ERROR(loader, *term.source, "'!' stands right before a name, with no space between");
    else if (names_find(names, name) != NO_NUMBER || check_name(loader, name, *term.source))
        return names_require(loader, names, what, name, *term.source);
    return NO_NUMBER;
}

bool check_name(struct loader *loader, const char *text, struct source source)
{
    for (const char *rest = text; *rest;) {
        const uint32_t character = utf8_next(&rest);
        if (is_name_character(character))
            continue;
        if (character == ' ')
            LOAD_ERROR(loader, source, "'%s' is no name: it has a space in it", text);
        else if (is_invisible(character))
            LOAD_ERROR(loader, source, "'%s' is no name: it has the unseen character U+%04X in it",
                       text, character);
        else
            LOAD_ERROR(loader, source, "'%s' is no name: it has '%s' in it", text,
                       spell(character).text);
        LOAD_HINT(loader, "%s",
                  character == '#' || character == ';'
                      ? "a comment after a value starts with a space and ';'"
                      : "a name is made of letters, digits, '_', '-' and '.'");
        return false;
    }
    return true;
}

static uint32_t find_keyword(const char *word, const char *const *choices)
{
    for (uint32_t i = 0; choices[i]; i++)
        if (text_same(word, choices[i]))
            return i;
    return NO_NUMBER;
}

uint32_t token_keyword(struct loader *loader, const char *what, struct token word,
                       const char *const *choices)
{
    char *spelled = scratch_text(loader, word.text, strlen(word.text));
    for (char *c = strchr(spelled, '_'); c; c = strchr(c, '_'))
        *c = '-';
    uint32_t place = find_keyword(spelled, choices);
    if (place == NO_NUMBER) {
        struct names known = {0};
        for (uint32_t i = 0; choices[i]; i++)
            names_add(loader, &known, choices[i], i);
        place = report_unknown(loader, &known, what, word.text, *word.source);
    }
    return place == NO_NUMBER ? 0 : place;
}

uint32_t read_keyword(struct loader *loader, const struct entry *entry, const char *const *choices)
{
    if (!entry)
        return 0;
    const struct token word = {read_text(loader, entry), &entry->source};
    return token_keyword(loader, "value", word, choices);
}

/* Each yes is at an even place. */
#define BOOLEANS "yes", "no", "true", "false", "on", "off", "1", "0"

bool read_boolean(struct loader *loader, const struct entry *entry, bool fallback)
{
    static const char *const choices[] = {BOOLEANS, NULL};
    return entry ? read_keyword(loader, entry, choices) % 2 == 0 : fallback;
}

static enum turning choose_turning(struct loader *loader, const struct entry *entry,
                                   const char *const *choices)
{
    static const char *const booleans[] = {BOOLEANS};
    if (!entry)
        return TURNING_NO;
    const uint32_t place = read_keyword(loader, entry, choices);
    if (place >= COUNT_OF(booleans))
        return (enum turning)(TURNING_ALWAYS + place - COUNT_OF(booleans));
    return place % 2 ? TURNING_NO : TURNING_YES;
}

enum turning read_turning(struct loader *loader, const struct entry *entry)
{
    static const char *const choices[] = {BOOLEANS, "always", NULL};
    return choose_turning(loader, entry, choices);
}

enum turning read_part_mirror(struct loader *loader, const struct entry *entry)
{
    static const char *const choices[] = {BOOLEANS, "always", "vertical", "both", NULL};
    return choose_turning(loader, entry, choices);
}

uint32_t read_poses(struct loader *loader, const struct section *section)
{
    const uint32_t circle = loader->scenario->map.lattice->turn_count;
    const bool rotate = read_turning(loader, section_key(section, "rotate")) != TURNING_NO;
    const bool mirror = read_turning(loader, section_key(section, "mirror")) != TURNING_NO;
    const uint32_t turns = rotate ? (1U << circle) - 1 : 1;
    return turns | (mirror ? turns << circle : 0);
}

struct wrap read_wrap(struct loader *loader, const struct entry *entry)
{
    static const char *const choices[] = {"none", "x", "y", "both", NULL};
    const uint32_t place = read_keyword(loader, entry, choices);
    return (struct wrap){place & 1, place & 2};
}

void require_storeys(struct loader *loader, const struct entry *entry)
{
    if (entry && !map_is_3d(&loader->scenario->map) && loader->has_size)
        LOAD_ERROR(loader, entry->source, "this map has no storeys");
}

enum metric read_metric(struct loader *loader, const struct entry *entry)
{
    static const char *const choices[] = {"manhattan", "chebyshev", "euclidean", NULL};
    return (enum metric)read_keyword(loader, entry, choices);
}

bool read_color(struct loader *loader, const struct entry *entry, struct pixel *color)
{
    if (!entry)
        return false;
    const char *text = read_text(loader, entry);
    const size_t digits = text[0] == '#' ? strspn(text + 1, HEX_DIGITS) : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[digits + 1]) {
        LOAD_ERROR(loader, entry->source, "'%s' is no colour", text);
        LOAD_HINT(loader, "write #rgb, #rrggbb or #rrggbbaa");
        return false;
    }
    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3)
        bits = ((bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 0xF)) * 0x11;
    if (digits != 8)
        bits = bits << 8 | 0xFF;
    *color = (struct pixel){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                            (uint8_t)bits};
    return true;
}
