#include "load/parts/selectors.h"

#include "base/typos.h"
#include "io/text.h"
#include "load/parts/parts.h"

uint32_t add_member(struct loader *loader, const char *name, uint32_t part)
{
    const uint32_t end = (uint32_t)loader->members.count;
    const uint32_t number = names_add(loader, &loader->things, name, end);
    if (number == end)
        SCRATCH_PUSH(loader, loader->members, (number_list){0});
    number_list *members = &loader->members.at[number];
    if (members->count > 0 && members->at[members->count - 1] == part)
        return NO_NUMBER;
    SCRATCH_PUSH(loader, *members, part);
    return number;
}

static uint8_t *new_marks(struct loader *loader, struct source source)
{
    loader_charge(loader, source, loader->scenario->part_count);
    return KEEP_NEW(loader, uint8_t, loader->scenario->part_count);
}

/* A part that is barred stays so, wherever the `!` term stands. */
static void mark(uint8_t *marks, uint32_t part, bool is_barred)
{
    if (marks[part] != SELECTOR_BARRED)
        marks[part] = is_barred ? SELECTOR_BARRED : SELECTOR_CHOSEN;
}

static uint32_t find_area_name(const struct loader *loader, struct token term)
{
    return names_find(&loader->area_names, term.text + is_negated(term));
}

/* Whether an unknown term was reported as a mistyped name of an area. */
static bool report_area_typo(struct loader *loader, struct token term)
{
    if (loader->incomplete || is_negated(term) || loader->messages->errors > MAX_MESSAGES ||
        names_find(&loader->things, term.text) != NO_NUMBER)
        return false;
    const size_t most = typo_distance(term.text);
    for (size_t i = 0; i < loader->area_names.count; i++) {
        if (edit_distance(term.text, loader->area_names.at[i].text, most + 1) <= most) {
            report_unknown(loader, &loader->area_names, "tile, piece, tag or area", term.text,
                           *term.source);
            return true;
        }
    }
    return false;
}

static void apply_term(struct loader *loader, uint8_t *marks, struct token term)
{
    if (names_find(&loader->things, EVERY_TILE) == NO_NUMBER &&
        text_same(term.text + is_negated(term), EVERY_TILE))
        return; /* there is no tile, which is an error of its own */
    if (find_area_name(loader, term) != NO_NUMBER) {
        LOAD_ERROR(loader, *term.source, "the area '%s' cannot stand %s",
                   term.text + is_negated(term), is_negated(term) ? "after '!'" : "here");
        LOAD_HINT(loader, "areas are things in 'of' and 'to' of [count], [spacing], [near] and "
                          "[confine]; elsewhere, name the tiles that they are made of");
        return;
    }
    const uint32_t name = find_term(loader, &loader->things, "tile, piece or tag", term);
    if (name == NO_NUMBER)
        return;
    const number_list members = loader->members.at[name];
    loader_charge(loader, *term.source, members.count * sizeof *members.at);
    for (size_t i = 0; i < members.count; i++)
        mark(marks, members.at[i], is_negated(term));
}

struct selector read_selector(struct loader *loader, const struct entry *entry)
{
    if (!entry)
        return (struct selector){0};
    const char *text = read_text(loader, entry);
    const uint32_t known = names_find(&loader->selector_texts, text);
    if (known != NO_NUMBER)
        return loader->selectors.at[known];

    const size_t errors = loader->messages->errors;
    const token_list terms = read_list(loader, entry);
    uint8_t *marks = new_marks(loader, entry->source);
    if (are_all_negated(terms))
        apply_term(loader, marks, (struct token){EVERY_TILE, &entry->source});
    for (size_t i = 0; i < terms.count; i++)
        apply_term(loader, marks, terms.at[i]);
    const struct selector selector = {marks, keep_text(loader, text)};
    if (loader->messages->errors == errors) {
        names_add(loader, &loader->selector_texts, text, (uint32_t)loader->selectors.count);
        SCRATCH_PUSH(loader, loader->selectors, selector);
    }
    return selector;
}

struct selector read_things(struct loader *loader, const struct entry *entry,
                            struct area_classes *areas)
{
    const token_list terms = read_list(loader, entry);
    token_list others = {0};
    LIST(const struct area_class *) classes = {0};
    struct names met = {0};
    for (size_t i = 0; i < terms.count; i++) {
        const struct token term = terms.at[i];
        const uint32_t number = is_negated(term) ? NO_NUMBER : find_area_name(loader, term);
        if (number == NO_NUMBER && !report_area_typo(loader, term))
            SCRATCH_PUSH(loader, others, term);
        else if (number != NO_NUMBER && names_add(loader, &met, term.text, (uint32_t)i) == i)
            SCRATCH_PUSH(loader, classes, &loader->area_classes[number]);
    }
    *areas = (struct area_classes){0};
    if (others.count == terms.count)
        return read_selector(loader, entry);
    *areas = (struct area_classes){KEEP_LIST(loader, classes), (uint32_t)classes.count};
    uint8_t *marks = new_marks(loader, entry->source);
    for (size_t i = 0; i < others.count; i++)
        apply_term(loader, marks, others.at[i]);
    return (struct selector){marks, keep_text(loader, read_text(loader, entry))};
}

struct selector part_selector(struct loader *loader, uint32_t part, struct source source)
{
    uint8_t *marks = new_marks(loader, source);
    if (part != BLANK)
        marks[part] = SELECTOR_CHOSEN;
    return (struct selector){marks, loader->parts[part].name};
}

struct selector pieces_named(struct loader *loader, const char *name, struct source source)
{
    const uint32_t number = names_find(&loader->things, name);
    const number_list members = number == NO_NUMBER ? (number_list){0} : loader->members.at[number];
    uint8_t *marks = NULL;
    for (size_t i = 0; i < members.count; i++) {
        if (!loader->parts[members.at[i]].is_piece)
            continue;
        marks = marks ? marks : new_marks(loader, source);
        marks[members.at[i]] = SELECTOR_CHOSEN;
    }
    return (struct selector){marks, keep_text(loader, name)};
}

bool chooses_some(const struct loader *loader, const struct selector *selector)
{
    for (uint32_t part = 0; part < loader->scenario->part_count; part++)
        if (selector_has(selector, part))
            return true;
    return false;
}

/* Choosing a piece would take in the tiles inside it, so those are barred. */
struct selector look_selector(struct loader *loader, uint32_t part, struct source source)
{
    const struct part_draft *draft = &loader->drafts[part];
    uint8_t *marks = new_marks(loader, source);
    const size_t cells = draft->shapes ? draft->shapes->count : 0;
    loader_charge(loader, source, cells);
    for (size_t i = 0; i < cells; i++)
        if (draft->shapes->cells[i].value != BLANK)
            marks[loader->faces.at[draft->shapes->cells[i].value].tile] = SELECTOR_BARRED;
    marks[part] = SELECTOR_CHOSEN;
    return (struct selector){marks, loader->parts[part].name};
}

const struct selector *keep_selector(struct loader *loader, struct selector selector)
{
    struct selector *kept = KEEP_NEW(loader, struct selector, 1);
    *kept = selector;
    return kept;
}
