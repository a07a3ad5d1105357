#include "formats/import/meetings.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_LENGTH = 96 };

void pairs_add(struct importer *importer, pair_list *pairs, uint32_t a, uint32_t b)
{
    const uint64_t key = (uint64_t)a << 32 | b;
    if (!LIST_PUSH(*pairs, key))
        importer->arena.failed = true;
}

void pairs_sort(pair_list *pairs)
{
    size_t kept = 0;
    if (pairs->count > 0)
        qsort(pairs->at, pairs->count, sizeof *pairs->at, compare_uint64);
    for (size_t p = 0; p < pairs->count; p++)
        if (kept == 0 || pairs->at[p] != pairs->at[kept - 1])
            pairs->at[kept++] = pairs->at[p];
    pairs->count = kept;
}

void write_list_word(struct stream *text, const char *word)
{
    size_t column = 0;
    while (column < MIN(text->buffer.count, LINE_LENGTH) &&
           text->buffer.at[text->buffer.count - column - 1] != '\n')
        column++;
    stream_text(text, column + strlen(word) < LINE_LENGTH ? " " : "\n    ");
    stream_text(text, word);
}

static uint32_t label_of_slot(const struct meetings *meetings, uint32_t tile, uint32_t slot)
{
    return tile * SLOTS + meetings->tiles[tile].symmetry[slot];
}

uint32_t meetings_label(const struct meetings *meetings, uint32_t tile, uint32_t pose,
                        uint32_t side)
{
    return label_of_slot(meetings, tile,
                         2 * lattice_source_side(meetings->lattice, pose, side) +
                             lattice_flips(meetings->lattice, pose));
}

uint32_t meetings_reversed(const struct meetings *meetings, uint32_t label)
{
    return label_of_slot(meetings, label / SLOTS, label % SLOTS ^ 1);
}

/* A side that differs from its mirror image has a word for each half. */
static const char *label_name(const struct meetings *meetings, uint32_t label)
{
    const char *tile = meetings->tiles[label / SLOTS].name;
    const char *name = meetings->lattice->side_names[label % SLOTS / 2], *dash = strchr(name, '-');
    const char side[] = {name[0], (char)(dash ? dash[1] : 0), 0};
    if (meetings_reversed(meetings, label) == label)
        return importer_format(meetings->importer, "%s.%s", tile, side);
    const int first = label % 2 ? 2 : 1;
    return importer_format(meetings->importer, "%s.%s%d/%s.%s%d", tile, side, first, tile, side,
                           3 - first);
}

void meetings_add(struct meetings *meetings, uint32_t a, uint32_t b)
{
    pairs_add(meetings->importer, &meetings->pairs, a, b);
    if (meetings->turns)
        pairs_add(meetings->importer, &meetings->pairs, b, a);
}

void meetings_write_edges(const struct meetings *meetings, uint32_t tile, uint32_t pose)
{
    struct stream *text = &meetings->importer->text;
    stream_text(text, "edges =");
    for (uint32_t side = 0; side < meetings->lattice->side_count; side++)
        write_list_word(text, label_name(meetings, meetings_label(meetings, tile, pose, side)));
    stream_char(text, '\n');
}

void meetings_write(struct meetings *meetings)
{
    struct stream *text = &meetings->importer->text;
    const pair_list *pairs = &meetings->pairs;
    const uint32_t label_count = meetings->tile_count * SLOTS;
    const char **names = ARENA_NEW(&meetings->importer->arena, const char *, label_count);
    for (uint32_t label = 0; names && label < label_count; label++)
        names[label] =
            label % SLOTS / 2 < meetings->lattice->side_count ? label_name(meetings, label) : NULL;
    pairs_sort(&meetings->pairs);
    stream_format(text, "\n; Which sides may meet. TILE.%s side of a tile before it is turned.\n",
                  meetings->lattice == &hex_row_lattice ? "e is the east" : "n is the north");
    size_t p = 0;
    for (uint32_t label = 0; names && label < label_count; label++) {
        const bool has_partner = p < pairs->count && pairs->at[p] >> 32 == label;
        if (!names[label] || label_of_slot(meetings, label / SLOTS, label % SLOTS) != label ||
            (!has_partner && !meetings->turns))
            continue;
        stream_format(text, "\n[edge %s]\nmeets =", names[label]);
        for (; p < pairs->count && pairs->at[p] >> 32 == label; p++)
            write_list_word(text, names[(uint32_t)pairs->at[p]]);
        stream_char(text, '\n');
    }
}
