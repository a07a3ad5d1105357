/*
 * Readers of values. Each takes an entry, or NULL for a key that is not given. It then returns the
 * fallback or an empty value, as it does after reporting an error.
 */
#ifndef INLAY_LOAD_VALUES_H
#define INLAY_LOAD_VALUES_H

#include "load/sections.h"

/* What stands between the quotes, straight or curly, round all of a text; or else the text. */
const char *without_quotes(struct loader *loader, const char *text);

/* The lines of a value, joined by spaces. */
const char *read_text(struct loader *loader, const struct entry *entry);

/* Words that are separated by spaces or commas. */
token_list read_list(struct loader *loader, const struct entry *entry);
token_list read_separated(struct loader *loader, const struct entry *entry, const char *separators);

/* The terms of a selector or a list of regions are `name` and `!name`. */
static inline bool is_negated(struct token term)
{
    return term.text[0] == '!';
}

bool are_all_negated(token_list terms);

/* The number of a term's name, or NO_NUMBER after an error. */
uint32_t find_term(struct loader *loader, const struct names *names, const char *what,
                   struct token term);

/* Reports it if the text is no name. */
bool check_name(struct loader *loader, const char *text, struct source source);

/* The place of a word among `choices`, which end with NULL. 0 is the fallback. */
uint32_t read_keyword(struct loader *loader, const struct entry *entry, const char *const *choices);
uint32_t token_keyword(struct loader *loader, const char *what, struct token word,
                       const char *const *choices);

bool read_boolean(struct loader *loader, const struct entry *entry, bool fallback);

/* The last two are only for the `mirror` of a tile or piece. */
enum turning { TURNING_NO, TURNING_YES, TURNING_ALWAYS, TURNING_VERTICAL, TURNING_BOTH };

/* `rotate` and `mirror`. */
enum turning read_turning(struct loader *loader, const struct entry *entry);
enum turning read_part_mirror(struct loader *loader, const struct entry *entry);

/* A bit for each pose that a section's `rotate` and `mirror` allow. */
uint32_t read_poses(struct loader *loader, const struct section *section);

struct wrap {
    bool x, y;
};

struct wrap read_wrap(struct loader *loader, const struct entry *entry);

/* Reports a key, if it is given, that means something only on a map with storeys. */
void require_storeys(struct loader *loader, const struct entry *entry);

enum metric read_metric(struct loader *loader, const struct entry *entry);

/* False if there is none. */
bool read_color(struct loader *loader, const struct entry *entry, struct pixel *color);

#endif
