/* A rule file as sections and keys, before any value is read. */
#ifndef INLAY_LOAD_SECTIONS_H
#define INLAY_LOAD_SECTIONS_H

#include "load/loader.h"
#include "scenario/kinds.h"

struct key {
    const char *name;
    /* The keys that are dropped when this one overrides its section: KEY_NAMES(), or NULL. */
    const char *const *replaces;
    /* For fixes: its default if that is a bound, its looser word, and how it can be loosened. */
    const char *usual, *word;
    enum slack slack;
    bool is_required, may_be_empty;
    bool keeps_quotes; /* they mean something in its value */
};

#define KEY_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum naming { NAME_NEVER, NAME_ALWAYS, NAME_OPTIONAL };

struct section_kind {
    const char *name;
    enum naming naming;
    const struct key *keys; /* up to one with no name */
    /* For a rule: reads its data and lowers it, by load/rules.h. */
    void (*load_rule)(struct loader *loader, const struct section *section, struct rule *rule);
};

extern const struct section_kind include_section, map_section, tile_section, piece_section,
    edge_section, atlas_section, region_section, weight_section, move_section, lock_section,
    layer_section, autotile_section, paint_section, property_section;

#define DECLARE_SECTION(name, ...) extern const struct section_kind name##_section;
RULE_KINDS(DECLARE_SECTION)

/* A line of a value, or a word of it. */
struct token {
    const char *text;
    const struct source *source;
};

typedef LIST(struct token) token_list;

struct entry {
    const struct key *key;
    struct source source;
    token_list lines; /* without blanks round them or comments; none is empty */
    bool is_guess;    /* its key was mistyped */
    struct entry *next;
};

struct section {
    const struct section_kind *kind;
    const char *name;  /* or NULL */
    const char *title; /* kind and name; the scenario may keep both */
    struct source source;
    struct entry *entries;
    bool is_damaged; /* one of its lines was not understood, so a missing key may be no mistake */
    bool is_disabled;
};

/* From the text between the brackets. NULL after an error, unless the meaning can be guessed. */
struct section *section_new(struct loader *loader, char *header, struct source source);

/* Adds a key with no value yet. After an error the entry may be in no section. */
struct entry *section_add(struct loader *loader, struct section *section, char *key,
                          struct source source);

/* Quotes round the whole of `text` are dropped. */
void entry_add_line(struct loader *loader, struct entry *entry, const char *text,
                    struct source source);

/* NULL if the key is not given. Each reader of values takes NULL, and gives its default. */
const struct entry *section_key(const struct section *section, const char *key);

/* Whether its title means this section alone, so that a later one with it overrides it. */
static inline bool section_is_unique(const struct section *section)
{
    return section->name || section->kind == &map_section;
}

/* Moves the keys of `newer` into `section`. */
void section_override(struct section *section, struct section *newer);

/* Reports keys that are empty or missing, and reads `enabled`. */
void section_settle(struct loader *loader, struct section *section);

/* Reports it if both keys are given. */
void section_either(struct loader *loader, const struct section *section, const char *one,
                    const char *other);

/* The same, and also if neither is. */
void section_needs_either(struct loader *loader, const struct section *section, const char *one,
                          const char *other);

/* Those that are enabled, in the order of the files. */
section_list sections_of(struct loader *loader, const struct section_kind *kind);

/* A section of that name which is left out, or NULL. */
const struct section *find_disabled(struct loader *loader, const char *name);

#endif
