/* Rules from a tile set of WaveFunctionCollapse: tiles with symmetry letters, and neighbours. */
#include "formats/import/meetings.h"

#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "io/text.h"

struct symmetry_letter {
    const char *letter;
    uint32_t orientations;
    uint8_t slots[SLOTS];
};

static const struct symmetry_letter letters[] = {
    {"X", 1, {0, 0, 0, 0, 0, 0, 0, 0}},  {"I", 2, {0, 0, 2, 2, 0, 0, 2, 2}},
    {"\\", 2, {0, 1, 1, 0, 0, 1, 1, 0}}, {"T", 4, {0, 0, 2, 3, 4, 4, 3, 2}},
    {"L", 4, {0, 1, 1, 0, 4, 5, 5, 4}},  {"F", 8, {0, 1, 2, 3, 4, 5, 6, 7}}};

#define LEFT_OUT (NO_NUMBER - 1)

struct wave_set {
    struct importer *importer;
    struct document *document;
    struct meetings meetings;
    struct names numbers; /* of each tile among the meetings, or LEFT_OUT */
    struct names chosen;  /* the tiles of the subset, if one is asked for */
    bool is_unique;       /* each orientation has an image */
};

/* Its orientations turn against the clock, and those from 4 on are flipped afterwards. */
static uint32_t pose_of_number(uint32_t number)
{
    return pose_after((POSES - number) % POSE_FLIP, number & POSE_FLIP);
}

static bool choose_subset(struct wave_set *set, const char *name)
{
    struct document *document = set->document;
    const json_t *subsets = document_list(document, document->root, "subsets");
    size_t s = 0;
    while (s < json_array_size(subsets) &&
           !text_same(name, document_text(document, json_array_get(subsets, s), "name")))
        s++;
    if (s == json_array_size(subsets))
        return importer_refuse_choice(document, "subset", name, subsets);
    const json_t *tiles = document_list(document, json_array_get(subsets, s), "tiles");
    for (size_t t = 0; t < json_array_size(tiles); t++)
        if (!names_enter(&set->importer->arena, &set->chosen,
                         document_text(document, json_array_get(tiles, t), "name"), 0))
            return messages_no_memory(document->messages);
    return true;
}

/* Images lie in a folder with the file's name or, in older sets, beside the file. */
static bool write_image(const struct wave_set *set, const json_t *tile, const char *suffix)
{
    struct importer *importer = set->importer;
    struct arena *arena = &importer->arena;
    const char *xml = set->document->path, *stem = path_stem(arena, xml);
    const char *name =
        importer_format(importer, "%s%s.png", document_text(set->document, tile, "name"), suffix);
    const char *inner = stem ? path_join(arena, stem, name) : NULL;
    const char *path = inner ? path_beside(arena, xml, inner) : NULL;
    const char *beside = path_beside(arena, xml, name);
    if (!path || !beside)
        return messages_no_memory(importer->messages);
    struct box size;
    const bool is_beside =
        !input_exists(path, importer->messages) && input_exists(beside, importer->messages);
    return importer_image(importer, is_beside ? beside : path, document_source(set->document, tile),
                          &size);
}

static bool write_tile(const struct wave_set *set, const json_t *node, uint32_t tile,
                       uint32_t orientations)
{
    struct importer *importer = set->importer;
    const char *name = set->meetings.tiles[tile].name;
    const double weight = document_real(set->document, node, "weight", 1);
    if (weight < 0)
        return document_error(set->document, node, "a weight cannot be negative");
    for (uint32_t o = 0; o < (set->is_unique ? orientations : 1); o++) {
        const char *suffix = set->is_unique ? importer_format(importer, " %u", (unsigned)o) : "";
        if (set->is_unique && orientations > 1)
            stream_format(&importer->text, "\n[tile %s]\ntags = %s\n",
                          importer_name(importer, TILE_NAMES,
                                        importer_format(importer, "%s%s", name, suffix), name),
                          name);
        else
            stream_format(&importer->text, "\n[tile %s]\n", name);
        meetings_write_edges(&set->meetings, tile, pose_of_number(o));
        if (!set->is_unique && orientations > 1)
            stream_text(&importer->text,
                        orientations == POSES ? "rotate = yes\nmirror = yes\n" : "rotate = yes\n");
        importer_weight(importer, set->is_unique ? weight : weight * orientations);
        if (!write_image(set, node, suffix))
            return false;
    }
    return !set->document->failed;
}

static bool read_tile(struct wave_set *set, const json_t *node)
{
    struct document *document = set->document;
    const char *name = document_text(document, node, "name");
    const char *letter =
        json_object_get(node, "symmetry") ? document_text(document, node, "symmetry") : "X";
    const bool is_chosen =
        !set->importer->request->subset || names_find(&set->chosen, name) != NO_NUMBER;
    const uint32_t tile = set->meetings.tile_count;
    size_t l = 0;
    while (l < COUNT_OF(letters) && !text_same(letter, letters[l].letter))
        l++;
    if (l == COUNT_OF(letters))
        return document_error(document, node, "the symmetry '%s' is none of X, I, \\, T, L and F",
                              letter);
    if (!*name || names_find(&set->numbers, name) != NO_NUMBER)
        return document_error(document, node, "each tile needs a name of its own");
    if (!names_enter(&set->importer->arena, &set->numbers, name, is_chosen ? tile : LEFT_OUT))
        return messages_no_memory(document->messages);
    if (!is_chosen)
        return true;
    set->meetings.tiles[set->meetings.tile_count++] = (struct sided_tile){
        importer_name(set->importer, TILE_NAMES, name, "tile"), letters[l].slots};
    return write_tile(set, node, tile, letters[l].orientations);
}

/* Reads "NAME" or "NAME NUMBER". A tile outside the subset gives EMPTY_SIDE. */
static uint32_t read_side(const struct wave_set *set, const json_t *neighbor, const char *key,
                          enum side side)
{
    const char *text = document_text(set->document, neighbor, key);
    const char *space = strrchr(text, ' ');
    const bool has_number = space && space[1] >= '0' && space[1] < '0' + POSES && !space[2];
    size_t length = has_number ? (size_t)(space - text) : strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    const char *name = arena_text(&set->importer->arena, text, length);
    const uint32_t number = name ? names_find(&set->numbers, name) : LEFT_OUT;
    if (number == NO_NUMBER)
        document_error(set->document, neighbor,
                       "'%s' is not a tile, or a tile and a number from 0 to 7", text);
    if (number == NO_NUMBER || number == LEFT_OUT)
        return EMPTY_SIDE;
    return meetings_label(&set->meetings, number,
                          pose_of_number(has_number ? (uint32_t)(space[1] - '0') : 0), side);
}

/* A pair holds however both are turned, which labels give for free, and when both are flipped. */
static bool read_neighbors(struct wave_set *set)
{
    struct meetings *meetings = &set->meetings;
    const json_t *neighbors = document_list(set->document, set->document->root, "neighbors");
    for (size_t n = 0; n < json_array_size(neighbors) && !set->document->failed; n++) {
        const uint32_t left = read_side(set, json_array_get(neighbors, n), "left", EAST);
        const uint32_t right = read_side(set, json_array_get(neighbors, n), "right", WEST);
        if (left != EMPTY_SIDE && right != EMPTY_SIDE) {
            meetings_add(meetings, left, right);
            meetings_add(meetings, meetings_reversed(meetings, left),
                         meetings_reversed(meetings, right));
        }
    }
    return !set->document->failed;
}

static bool write_set(struct wave_set *set)
{
    struct importer *importer = set->importer;
    const char *subset = importer->request->subset;
    const json_t *tiles = document_list(set->document, set->document->root, "tiles");
    if (!importer_check_tile_count(set->document, json_array_size(tiles)) ||
        (subset && !choose_subset(set, subset)))
        return false;
    set->meetings.tiles = ARENA_NEW(&importer->arena, struct sided_tile, json_array_size(tiles));
    if (!set->meetings.tiles)
        return messages_no_memory(importer->messages);
    importer_start(importer, subset ? importer_format(importer, "the subset '%s'", subset)
                                    : "a tile set of WaveFunctionCollapse");
    for (size_t t = 0; t < json_array_size(tiles); t++)
        if (!read_tile(set, json_array_get(tiles, t)))
            return false;
    if (!importer_check_tile_count(set->document, set->meetings.tile_count) || !read_neighbors(set))
        return false;
    meetings_write(&set->meetings);
    return true;
}

bool import_wave_function_collapse(struct importer *importer, struct document *document)
{
    struct wave_set set = {
        .importer = importer,
        .document = document,
        .meetings = {.importer = importer, .lattice = &square_lattice, .turns = true},
        .numbers.keeps_case = true,
        .chosen.keeps_case = true,
        .is_unique = document_boolean(document, document->root, "unique")};
    const bool imported = write_set(&set);
    free(set.meetings.pairs.at);
    return imported;
}
