/* Edge labels, [edge], and which labels fit. */
#include "load/labels.h"

#include <string.h>

#include "load/steps.h"
#include "load/values.h"

static const struct key keys[] = {{.name = "color"}, {"meets", .may_be_empty = true}, {0}};

const struct section_kind edge_section = {"edge", NAME_ALWAYS, keys, NULL};

/* Finds or adds a label of these words. A label of one word is given none, and lists itself. */
static uint32_t add_label(struct loader *loader, const char *name, number_list words,
                          struct source source)
{
    const uint32_t known = names_find(&loader->label_numbers, name);
    if (known != NO_NUMBER)
        return known;
    const uint32_t number = (uint32_t)loader->labels.count;
    loader_limit(loader, source, "edge labels", number + 1, MAX_LABELS);
    if (words.count == 0)
        SCRATCH_PUSH(loader, words, number);
    const struct label label = {.name = keep_text(loader, name),
                                .reverse = number,
                                .turned = number,
                                .flipped = number,
                                .words = KEEP_LIST(loader, words),
                                .word_count = (uint32_t)words.count,
                                .source = source};
    SCRATCH_PUSH(loader, loader->labels, label);
    return names_add(loader, &loader->label_numbers, label.name, number);
}

static uint32_t add_word(struct loader *loader, const char *word, struct source source)
{
    return add_label(loader, word, (number_list){0}, source);
}

static uint32_t add_words(struct loader *loader, number_list words, struct source source)
{
    size_t size = 0;
    for (size_t i = 0; i < words.count; i++)
        size += strlen(loader->labels.at[words.at[i]].name) + 1;
    char *name = SCRATCH_NEW(loader, char, size), *end = name;
    for (size_t i = 0; i < words.count; i++)
        end = stpcpy(stpcpy(end, i ? "/" : ""), loader->labels.at[words.at[i]].name);
    return add_label(loader, name, words, source);
}

static uint32_t join_words(struct loader *loader, number_list words, struct source source)
{
    number_list reversed = {0};
    bool is_uniform = true, has_any = false;
    for (size_t i = words.count; i-- > 0;) {
        SCRATCH_PUSH(loader, reversed, words.at[i]);
        is_uniform &= words.at[i] == words.at[0];
        has_any |= words.at[i] == LABEL_ANY;
    }
    if (is_uniform)
        return words.at[0];
    if (has_any) {
        LOAD_ERROR(loader, source, "'*' stands for a whole edge, and cannot be a part of one");
        return LABEL_ANY;
    }
    const uint32_t label = add_words(loader, words, source);
    const uint32_t reverse = add_words(loader, reversed, source);
    loader->labels.at[label].reverse = reverse;
    loader->labels.at[reverse].reverse = label;
    return label;
}

/* A word must be known already if `must_exist`. NO_NUMBER after an error. */
static uint32_t read_word(struct loader *loader, const char *word, struct source source,
                          bool must_exist)
{
    if (strcmp(word, "*") != 0 && !check_name(loader, word, source)) {
        loader->incomplete = true;
        return NO_NUMBER;
    }
    return must_exist ? names_require(loader, &loader->label_numbers, "edge label", word, source)
                      : add_word(loader, word, source);
}

static uint32_t read_label(struct loader *loader, struct token label, bool must_exist)
{
    const uint32_t known = names_find(&loader->label_numbers, label.text);
    if (known != NO_NUMBER)
        return known;
    number_list words = {0};
    for (const char *start = label.text;; start++) {
        const size_t length = strcspn(start, "/");
        if (length == 0) {
            LOAD_ERROR(loader, *label.source, "'%s' is no label: a '/' joins two words",
                       label.text);
            return NO_NUMBER;
        }
        const uint32_t word =
            read_word(loader, scratch_text(loader, start, length), *label.source, must_exist);
        if (word == NO_NUMBER)
            return NO_NUMBER;
        SCRATCH_PUSH(loader, words, word);
        start += length;
        if (!*start)
            break;
    }
    bool is_uniform = true;
    for (size_t i = 1; i < words.count; i++)
        is_uniform &= words.at[i] == words.at[0];
    if (must_exist && !is_uniform)
        return names_require(loader, &loader->label_numbers, "edge label", label.text,
                             *label.source);
    return join_words(loader, words, *label.source);
}

void start_labels(struct loader *loader)
{
    add_word(loader, "*", NO_SOURCE);
    add_word(loader, "empty", NO_SOURCE);
}

/* Makes what a label of the up or down side becomes in each pose. Its words are NW NE SE SW. */
static void add_poses(struct loader *loader, uint32_t label, struct source source)
{
    if (loader->labels.at[label].word_count != SIDES || loader->labels.at[label].turned != label)
        return;
    const uint32_t *words = loader->labels.at[label].words;
    uint32_t turned[] = {words[3], words[0], words[1], words[2]};
    uint32_t flipped[] = {words[1], words[0], words[3], words[2]};
    const uint32_t after_turn = join_words(loader, (number_list){turned, SIDES, SIDES}, source);
    const uint32_t after_flip = join_words(loader, (number_list){flipped, SIDES, SIDES}, source);
    loader->labels.at[label].turned = after_turn;
    loader->labels.at[label].flipped = after_flip;
    add_poses(loader, after_turn, source);
    add_poses(loader, after_flip, source);
}

static void report_count(struct loader *loader, const struct entry *entry, bool are_corners,
                         size_t count)
{
    static const char *const sides[] = {[GRID_SQUARE] = "four for north, east, south and west",
                                        [GRID_ISOMETRIC] = "four for north, east, south and west",
                                        [GRID_HEX] = "six, clockwise from north-east",
                                        [GRID_HEX_FLAT] = "six, clockwise from north"};
    static const char *const corners[] = {[GRID_SQUARE] = "four for NW NE SE SW",
                                          [GRID_ISOMETRIC] = "four for NW NE SE SW",
                                          [GRID_HEX] = "six, clockwise from the top corner",
                                          [GRID_HEX_FLAT] =
                                              "six, clockwise from the upper left corner"};
    const struct map *map = &loader->scenario->map;
    LOAD_ERROR(loader, entry->source, "'%s' takes one word, or %s%s; this has %zu",
               entry->key->name, (are_corners ? corners : sides)[map->grid],
               map_is_3d(map) && !are_corners ? ", or six with up and down" : "", count);
}

/* False where there are none, as after an error. Sides that the words leave out get `*`. */
static bool read_sides(struct loader *loader, const struct entry *entry, bool are_corners,
                       uint32_t labels[MAX_SIDES])
{
    const struct lattice *lattice = loader->scenario->map.lattice;
    const uint32_t most = are_corners ? lattice->turn_count : lattice->side_count;
    const token_list words = read_list(loader, entry);
    const bool is_read =
        words.count == 1 || words.count == lattice->turn_count || words.count == most;
    memset(labels, 0, MAX_SIDES * sizeof *labels);
    for (size_t i = 0; i < words.count; i++) {
        const struct token word = words.at[i];
        labels[i % most] = are_corners ? read_word(loader, word.text, *word.source, false)
                                       : read_label(loader, word, false);
        if (labels[i % most] == NO_NUMBER)
            return false;
    }
    if (!is_read && words.count > 0)
        report_count(loader, entry, are_corners, words.count);
    for (uint32_t side = 1; words.count == 1 && side < most; side++)
        labels[side] = labels[0];
    return is_read;
}

void read_edges(struct loader *loader, const struct entry *entry, uint32_t edges[MAX_SIDES])
{
    uint32_t labels[MAX_SIDES];
    if (!read_sides(loader, entry, false, labels))
        return;
    for (enum side side = UP; map_is_3d(&loader->scenario->map) && side <= DOWN; side++) {
        const struct label *label = &loader->labels.at[labels[side]];
        if (label->word_count != 1 && label->word_count != SIDES) {
            LOAD_ERROR(loader, entry->source,
                       "a label for up or down is one word, or four for NW/NE/SE/SW, and not '%s'",
                       label->name);
            return;
        }
        add_poses(loader, labels[side], entry->source);
    }
    memcpy(edges, labels, sizeof labels);
}

void read_corners(struct loader *loader, const struct entry *entry, uint32_t edges[MAX_SIDES])
{
    const uint32_t count = loader->scenario->map.lattice->turn_count;
    uint32_t corners[MAX_SIDES + 1];
    if (!read_sides(loader, entry, true, corners))
        return;
    corners[count] = corners[0];
    const size_t errors = loader->messages->errors;
    for (uint32_t side = 0; side < count && loader->messages->errors == errors; side++)
        edges[side] = join_words(loader, (number_list){corners + side, 2, 2}, entry->source);
}

const bool *read_label_set(struct loader *loader, const struct entry *entry)
{
    if (!entry)
        return NULL;
    loader_charge(loader, entry->source, loader->labels.count);
    bool *set = KEEP_NEW(loader, bool, loader->labels.count);
    const token_list words = read_list(loader, entry);
    for (size_t i = 0; i < words.count; i++) {
        const uint32_t label = read_label(loader, words.at[i], true);
        if (label == LABEL_ANY)
            LOAD_ERROR(loader, *words.at[i].source,
                       "'%s' cannot list '*': leave the key out to cross any side",
                       entry->key->name);
        else if (label != NO_NUMBER)
            set[label] = true;
    }
    return set;
}

/* Adds to `pairs` the label and each that it meets, in turn. */
static void load_edge(struct loader *loader, const struct section *section, number_list *pairs)
{
    const uint32_t number =
        read_label(loader, (struct token){section->name, &section->source}, false);
    if (number == LABEL_ANY)
        LOAD_ERROR(loader, section->source, "'*' is built in, and takes no [edge]");
    if (number == LABEL_ANY || number == NO_NUMBER)
        return;
    const struct entry *meets = section_key(section, "meets");
    struct label *label = &loader->labels.at[number];
    label->source = section->source;
    label->has_color |= read_color(loader, section_key(section, "color"), &label->color);
    label->has_meets |= meets != NULL;
    const token_list words = read_list(loader, meets);
    for (size_t i = 0; i < words.count; i++) {
        const uint32_t other = read_label(loader, words.at[i], false);
        if (other != NO_NUMBER) {
            loader->labels.at[other].is_met = true;
            SCRATCH_PUSH(loader, *pairs, number);
            SCRATCH_PUSH(loader, *pairs, other);
        }
    }
}

/*
 * Lists each label of a pair as a partner of the other. The first pass groups them by label in any
 * order. The second goes through the labels in order, so that each list comes out sorted.
 */
static void list_partners(struct loader *loader, number_list pairs)
{
    struct label *labels = loader->labels.at;
    const size_t count = loader->labels.count;
    size_t *starts = SCRATCH_NEW(loader, size_t, count + 1);
    uint32_t *grouped = SCRATCH_NEW(loader, uint32_t, pairs.count);
    uint32_t *sorted = KEEP_NEW(loader, uint32_t, pairs.count);
    loader_work(loader, count + pairs.count);
    for (size_t i = 0; i < pairs.count; i++)
        starts[pairs.at[i]]++;
    for (size_t label = 0; label < count; label++)
        starts[label + 1] += starts[label];
    for (size_t i = 0; i < pairs.count; i++)
        grouped[--starts[pairs.at[i]]] = pairs.at[i ^ 1];
    for (uint32_t label = 0; label < count; label++) {
        labels[label].partners = sorted + starts[label];
        for (size_t i = starts[label]; i < starts[label + 1]; i++) {
            uint32_t *list = sorted + starts[grouped[i]], *size = &labels[grouped[i]].partner_count;
            if (*size == 0 || list[*size - 1] != label)
                list[(*size)++] = label;
        }
    }
}

void load_edges(struct loader *loader)
{
    const section_list sections = sections_of(loader, &edge_section);
    number_list pairs = {0};
    for (size_t i = 0; i < sections.count; i++)
        load_edge(loader, sections.at[i], &pairs);
    list_partners(loader, pairs);
    loader->scenario->labels = KEEP_LIST(loader, loader->labels);
    loader->scenario->label_count = (uint32_t)loader->labels.count;
}
