/* [property]: a value that a game reads from some things. */
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "io/text.h"
#include "load/art/art.h"
#include "load/parts/selectors.h"
#include "load/walks.h"

enum { MAX_DECIMAL_LENGTH = 64, MAX_EXPONENT_DIGITS = 2 };

static const struct key keys[] = {
    {"of", .is_required = true},
    {"value", .is_required = true, .keeps_quotes = true},
    {"name", .keeps_quotes = true},
    {.name = "from"},
    {.name = "through"},
    {.name = "via"},
    {.name = "moves"},
    {0},
};

const struct section_kind property_section = {"property", NAME_ALWAYS, keys, NULL};

static bool is_quoted(const char *text)
{
    return text[0] == '"' && text[1] && text[strlen(text) - 1] == '"';
}

static const char *keep_unquoted(struct loader *loader, const char *text)
{
    return keep_text(loader,
                     is_quoted(text) ? scratch_text(loader, text + 1, strlen(text) - 2) : text);
}

/* Each returns the end of what it reads, or NULL. A number is as JSON has it, so `007` is none. */
static const char *skip_whole(const char *text)
{
    text += *text == '-';
    const size_t digits = strspn(text, DECIMAL_DIGITS);
    return digits == 1 || (digits > 1 && *text != '0') ? text + digits : NULL;
}

static const char *skip_decimal(const char *text)
{
    const char *end = skip_whole(text);
    if (end && end[0] == '.' && is_digit(end[1]))
        end += 1 + strspn(end + 1, DECIMAL_DIGITS);
    if (!end || to_lower(*end) != 'e')
        return end;
    end += 1 + (end[1] == '-' || end[1] == '+');
    const size_t digits = strspn(end, DECIMAL_DIGITS);
    return digits > 0 && digits <= MAX_EXPONENT_DIGITS ? end + digits : NULL;
}

static struct value read_value(struct loader *loader, const char *text)
{
    const char *end = text + strlen(text);
    const long long whole = strtoll(text, NULL, 10);
    if (skip_whole(text) == end && whole >= INT32_MIN && whole <= INT32_MAX)
        return (struct value){VALUE_WHOLE, (int32_t)whole, NULL};
    if (skip_decimal(text) == end && end - text <= MAX_DECIMAL_LENGTH)
        return (struct value){VALUE_DECIMAL, 0, keep_text(loader, text)};
    if (text_same(text, "true") || text_same(text, "false"))
        return (struct value){VALUE_BOOLEAN, text_same(text, "true"), NULL};
    return (struct value){VALUE_TEXT, 0, keep_unquoted(loader, text)};
}

/* The words of a choice, each of which is `VALUE:WEIGHT`. None if the text is anything else. */
static token_list split_choice(struct loader *loader, const char *text, const struct source *source)
{
    token_list words = {0};
    while (*text) {
        const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
        const char *mark = quote ? quote + 1 : text + strcspn(text, ": \t,");
        const char *end = *mark == ':' ? mark + 1 + strspn(mark + 1, DECIMAL_DIGITS ".") : mark;
        if (mark == text || end <= mark + 1 || !strchr(" \t,", *end))
            return (token_list){0};
        SCRATCH_PUSH(loader, words,
                     (struct token){scratch_text(loader, text, (size_t)(end - text)), source});
        text = end + strspn(end, " \t,");
    }
    return words.count == 1 && is_digit(words.at[0].text[0]) ? (token_list){0} : words;
}

static bool is_range(const char *text)
{
    return strstr(text, "..") && strpbrk(text, DECIMAL_DIGITS) &&
           !text[strspn(text, DECIMAL_DIGITS "-+. \t")];
}

static void load_value(struct loader *loader, const struct entry *entry, struct property_rule *rule)
{
    static const uint64_t certain = 1;
    const char *text = read_text(loader, entry);
    if (is_range(text)) {
        const size_t errors = loader->messages->errors;
        const struct bound_pair ends = read_bounds(loader, entry);
        rule->range = (struct range){ends.low.value, ends.high.value};
        if (loader->messages->errors == errors &&
            (!ends.low.is_given || !ends.high.is_given || ends.low.value > ends.high.value))
            LOAD_ERROR(loader, entry->source, "this range needs both ends, and the lower first");
        return;
    }
    const token_list words = split_choice(loader, text, &entry->source);
    rule->lottery =
        words.count ? read_lottery(loader, entry, words) : (struct lottery){&certain, 1};
    struct value *values = KEEP_NEW(loader, struct value, rule->lottery.count);
    for (uint32_t i = 0; i < rule->lottery.count; i++)
        values[i] = read_value(loader, words.count ? words.at[i].text : text);
    rule->values = values;
}

/* Lengths are measured toward `from`, so each move is made from its B to its A. */
static struct move_table reverse_moves(struct loader *loader, struct move_table table)
{
    struct posed_move *moves = KEEP_NEW(loader, struct posed_move, table.count);
    for (uint32_t m = 0; m < table.count; m++) {
        struct posed_move *move = &moves[m];
        *move = table.moves[m];
        if (move->is_step)
            continue;
        loader_work(loader, move->cell_count);
        struct move_cell *cells = KEEP_NEW(loader, struct move_cell, move->cell_count);
        for (uint32_t c = 0; c < move->cell_count; c++) {
            cells[c] = move->cells[c];
            cells[c].x -= move->dx;
            cells[c].y -= move->dy;
            cells[c].z -= move->dz;
        }
        move->cells = cells;
        move->dx = -move->dx;
        move->dy = -move->dy;
        move->dz = -move->dz;
    }
    table.moves = moves;
    return table;
}

static void load_walk(struct loader *loader, const struct section *section,
                      struct property_rule *rule)
{
    const struct entry *from = section_key(section, "from");
    require_beside(loader, section, "through", "from");
    require_beside(loader, section, "via", "from");
    require_beside(loader, section, "moves", "from");
    if (!from)
        return;
    if (rule->lottery.count > 0)
        LOAD_ERROR(loader, from->source, "with 'from', the value must be a range such as 1..10");
    struct travel *travel = KEEP_NEW(loader, struct travel, 1);
    travel->distance.walk = read_walk(loader, section);
    travel->distance.from = rule->of;
    travel->distance.to = read_selector(loader, from);
    travel->moves = reverse_moves(loader, read_moves(loader, section));
    if (!section_key(section, "through")) {
        uint8_t *all = KEEP_NEW(loader, uint8_t, loader->scenario->part_count);
        memset(all + 1, SELECTOR_CHOSEN, loader->scenario->part_count - 1);
        travel->distance.walk.through = (struct selector){all, EVERY_TILE};
    }
    rule->travel = travel;
}

/* XML cannot hold a control character, nor U+FFFE and U+FFFF. */
static void check_plain(struct loader *loader, const struct entry *entry)
{
    for (const char *rest = read_text(loader, entry); entry && *rest;) {
        const uint32_t character = utf8_next(&rest);
        if ((character < ' ' && character != '\t') || character >> 1 == 0xFFFE >> 1) {
            LOAD_ERROR(loader, entry->source, "this text has the unseen character U+%04X in it",
                       character);
            return;
        }
    }
}

static void choose_things(struct loader *loader, struct art_rules *art)
{
    const uint32_t count = loader->scenario->part_count;
    uint8_t *marks = KEEP_NEW(loader, uint8_t, count);
    for (uint32_t part = 1; part < count; part++) {
        bool is_thing = false;
        loader_work(loader, art->layer_count + art->property_count);
        for (uint32_t l = 0; l < art->layer_count; l++)
            is_thing |=
                art->layers[l].has_objects && art->layers[l].layer == loader->parts[part].layer;
        for (uint32_t p = 0; p < art->property_count; p++)
            is_thing |= selector_has(&art->properties[p].of, part);
        marks[part] = is_thing ? SELECTOR_CHOSEN : 0;
        if (is_thing)
            art->things = (struct selector){marks, ""};
    }
}

void load_properties(struct art_loader *art)
{
    struct loader *loader = art->loader;
    const section_list sections = sections_of(loader, &property_section);
    struct property_rule *rules =
        KEEP_NEW(loader, struct property_rule, MIN(sections.count, MAX_RULES));
    struct names names = {.keeps_case = true};
    for (uint32_t i = 0; i < sections.count; i++) {
        const struct section *section = sections.at[i];
        const struct entry *name = section_key(section, "name");
        const struct entry *value = section_key(section, "value");
        loader_limit(loader, section->source, "[property] sections", i + 1, MAX_RULES);
        rules[i].name = name ? keep_unquoted(loader, read_text(loader, name)) : section->name;
        rules[i].name = rules[names_add(loader, &names, rules[i].name, i)].name;
        if (name && !*rules[i].name)
            LOAD_ERROR(loader, name->source, "'name' has no value");
        check_plain(loader, name);
        check_plain(loader, value);
        rules[i].salt = section_salt(section, i);
        rules[i].of = read_selector(loader, section_key(section, "of"));
        if (value)
            load_value(loader, value, &rules[i]);
        load_walk(loader, section, &rules[i]);
    }
    art->art->properties = rules;
    art->art->property_count = (uint32_t)sections.count;
    choose_things(loader, art->art);
}
