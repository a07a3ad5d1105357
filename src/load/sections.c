#include "load/sections.h"

#include <string.h>

#include "io/text.h"
#include "load/values.h"

#define LIST_SECTION(name, ...) , &name##_section
static const struct section_kind *const kinds[] = {
    &include_section,
    &map_section,
    &tile_section,
    &piece_section,
    &edge_section,
    &atlas_section,
    &region_section RULE_KINDS(LIST_SECTION),
    &move_section,
    &lock_section,
    &weight_section,
    &layer_section,
    &autotile_section,
    &paint_section,
    &property_section,
};

static const struct key enabled_key = {.name = "enabled"};

static const struct section_kind *find_kind(struct loader *loader, const char *word,
                                            struct source source)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_same(word, kinds[i]->name))
            return kinds[i];
    struct names known = {0};
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        names_add(loader, &known, kinds[i]->name, i);
    const uint32_t meant = report_unknown(loader, &known, "section", word, source);
    return meant == NO_NUMBER ? NULL : kinds[meant];
}

/* False if the section is of no use. */
static bool check_section_name(struct loader *loader, const struct section_kind *kind,
                               const char *name, struct source source)
{
    if (!*name) {
        if (kind->naming != NAME_ALWAYS)
            return true;
        LOAD_ERROR(loader, source, "[%s] needs a name", kind->name);
        LOAD_HINT(loader, "write [%s NAME]", kind->name);
        return false;
    }
    if (kind->naming == NAME_NEVER) {
        LOAD_ERROR(loader, source, "[%s] takes no name", kind->name);
        return true;
    }
    if (kind != &edge_section && !check_name(loader, name, source))
        loader->incomplete = true;
    return true;
}

struct section *section_new(struct loader *loader, char *header, struct source source)
{
    char *word = trim(header), *name = word + strcspn(word, " \t");
    if (*name)
        *name++ = '\0';
    name = trim(name);
    const struct section_kind *kind = find_kind(loader, word, source);
    if (!kind || !check_section_name(loader, kind, name, source)) {
        loader->incomplete = true;
        return NULL;
    }
    struct section *section = SCRATCH_NEW(loader, struct section, 1);
    *section = (struct section){.kind = kind, .title = kind->name, .source = source};
    if (*name && kind->naming != NAME_NEVER) {
        section->title = keep_text(loader, scratch_join(loader, kind->name, " ", name));
        section->name = section->title + strlen(kind->name) + 1;
    }
    return section;
}

static const struct key *find_key(const struct section_kind *kind, const char *word)
{
    if (text_same(word, "colour"))
        word = "color";
    for (const struct key *key = kind->keys; key->name; key++)
        if (text_same(word, key->name))
            return key;
    return kind->naming != NAME_NEVER && text_same(word, enabled_key.name) ? &enabled_key : NULL;
}

/* What people write for a key that they have not looked up. The first that the section has wins. */
static const struct {
    const char *word, *key, *example;
} other_words[] = {
    {"min", "at-least", "3"},         {"min", "is", "3.."},          {"max", "is", "..5"},
    {"min", "length", "3.."},         {"max", "length", "..5"},      {"count", "is", "3"},
    {"distance", "within", "3"},      {"distance", "at-least", "3"}, {"distance", "length", "3..5"},
    {"probability", "weight", "0.5"}, {"width", "size", "24x16"},    {"height", "size", "24x16"},
};

/* Reports an unknown key. Returns the one that was meant, or NULL. */
static const struct key *guess_key(struct loader *loader, const struct section_kind *kind,
                                   const char *word, struct source source)
{
    for (size_t i = 0; i < COUNT_OF(other_words); i++) {
        if (text_same(word, other_words[i].word) && find_key(kind, other_words[i].key)) {
            LOAD_ERROR(loader, source, "unknown key '%s'", word);
            LOAD_HINT(loader, "did you mean '%s', as in '%s = %s'?", other_words[i].key,
                      other_words[i].key, other_words[i].example);
            return NULL;
        }
    }
    struct names known = {0};
    for (uint32_t i = 0; kind->keys[i].name; i++)
        names_add(loader, &known, kind->keys[i].name, i);
    if (kind->naming != NAME_NEVER)
        names_add(loader, &known, enabled_key.name, NO_NUMBER);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (find_key(kinds[i], word)) {
            LOAD_ERROR(loader, source, "unknown key '%s' in [%s]: it is a key of [%s]", word,
                       kind->name, kinds[i]->name);
            hint_choices(loader, &known);
            return NULL;
        }
    }
    const uint32_t meant = report_unknown(loader, &known, "key", word, source);
    return meant == NO_NUMBER ? NULL : &kind->keys[meant];
}

/* Takes a key out of its section. Returns its entry, or NULL. */
static const struct entry *remove_key(struct section *section, const char *key)
{
    for (struct entry **link = &section->entries; *link; link = &(*link)->next) {
        const struct entry *entry = *link;
        if (strcmp(entry->key->name, key) == 0) {
            *link = entry->next;
            return entry;
        }
    }
    return NULL;
}

static void put_key(struct section *section, struct entry *entry)
{
    remove_key(section, entry->key->name);
    entry->next = section->entries;
    section->entries = entry;
}

struct entry *section_add(struct loader *loader, struct section *section, char *key,
                          struct source source)
{
    for (char *c = strchr(key, '_'); c; c = strchr(c, '_'))
        *c = '-';
    struct entry *entry = SCRATCH_NEW(loader, struct entry, 1);
    *entry = (struct entry){.key = find_key(section->kind, key), .source = source};
    if (!entry->key) {
        entry->key = guess_key(loader, section->kind, key, source);
        entry->is_guess = section->is_damaged = true;
        if (!entry->key)
            return entry;
    }
    const struct entry *earlier = section_key(section, entry->key->name);
    if (!earlier || earlier->is_guess) {
        put_key(section, entry);
    } else if (!entry->is_guess) {
        LOAD_ERROR(loader, source, "'%s' is given twice in [%s]", key, section->title);
        LOAD_HINT(loader, "it is first given on line %u", earlier->source.line);
    }
    return entry;
}

void entry_add_line(struct loader *loader, struct entry *entry, const char *text,
                    struct source source)
{
    if (entry->key && !entry->key->keeps_quotes)
        text = without_quotes(loader, text);
    if (!*text)
        return;
    struct source *place = SCRATCH_NEW(loader, struct source, 1);
    *place = source;
    SCRATCH_PUSH(loader, entry->lines, (struct token){text, place});
}

const struct entry *section_key(const struct section *section, const char *key)
{
    const struct entry *entry = section->entries;
    while (entry && strcmp(entry->key->name, key) != 0)
        entry = entry->next;
    return entry;
}

void section_override(struct section *section, struct section *newer)
{
    for (const struct entry *entry = newer->entries; entry; entry = entry->next)
        for (const char *const *key = entry->key->replaces; key && *key; key++)
            remove_key(section, *key);
    while (newer->entries) {
        struct entry *entry = newer->entries;
        newer->entries = entry->next;
        put_key(section, entry);
    }
    section->is_damaged |= newer->is_damaged;
}

void section_settle(struct loader *loader, struct section *section)
{
    for (const struct entry *entry = section->entries; entry; entry = entry->next) {
        if (entry->lines.count > 0 || entry->key->may_be_empty)
            continue;
        remove_key(section, entry->key->name);
        if (!section->is_damaged) {
            LOAD_ERROR(loader, entry->source, "'%s' has no value", entry->key->name);
            if (strchr(entry->source.text, ';'))
                LOAD_HINT(loader, "a ';' after a space starts a comment");
            else if (text_same(entry->key->name, "shape") || text_same(entry->key->name, "outline"))
                LOAD_HINT(
                    loader,
                    "rows stand between bars, as |#.#|: a line that starts with '#' is a comment");
        }
        section->is_damaged = true;
    }
    section->is_disabled = !read_boolean(loader, section_key(section, enabled_key.name), true);
    if (section->is_disabled || section->is_damaged || loader->incomplete)
        return;
    for (const struct key *key = section->kind->keys; key->name; key++)
        if (key->is_required && !section_key(section, key->name))
            LOAD_ERROR(loader, section->source, "[%s] needs '%s'", section->title, key->name);
}

void section_either(struct loader *loader, const struct section *section, const char *one,
                    const char *other)
{
    const struct entry *first = section_key(section, one), *second = section_key(section, other);
    if (first && second)
        LOAD_ERROR(loader, (first->source.line > second->source.line ? first : second)->source,
                   "[%s] takes '%s' or '%s', not both", section->title, one, other);
}

void section_needs_either(struct loader *loader, const struct section *section, const char *one,
                          const char *other)
{
    section_either(loader, section, one, other);
    if (!section_key(section, one) && !section_key(section, other) && !section->is_damaged &&
        !loader->incomplete)
        LOAD_ERROR(loader, section->source, "[%s] needs '%s' or '%s'", section->title, one, other);
}

section_list sections_of(struct loader *loader, const struct section_kind *kind)
{
    section_list found = {0};
    for (size_t i = 0; i < loader->sections.count; i++) {
        struct section *section = loader->sections.at[i];
        if (section->kind == kind && !section->is_disabled)
            SCRATCH_PUSH(loader, found, section);
    }
    return found;
}

const struct section *find_disabled(struct loader *loader, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(kinds) && loader->messages->errors <= MAX_MESSAGES; i++) {
        const char *title = scratch_join(loader, kinds[i]->name, " ", name);
        const uint32_t place = names_find(&loader->titles, title);
        if (place != NO_NUMBER && loader->sections.at[place]->is_disabled)
            return loader->sections.at[place];
    }
    return NULL;
}
