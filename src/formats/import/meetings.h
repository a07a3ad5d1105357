/* A table of which sides of which tiles may meet, written as a label for each side and `meets`. */
#ifndef INLAY_FORMATS_IMPORT_MEETINGS_H
#define INLAY_FORMATS_IMPORT_MEETINGS_H

#include "formats/import/importer.h"

/*
 * A tile's sides are its slots: twice the side, plus 1 where it is read backward, as after a flip.
 * Its symmetry gives for each slot the first that looks the same.
 */
enum { SLOTS = 2 * MAX_SIDES };

struct sided_tile {
    const char *name;
    const uint8_t *symmetry;
};

/* A label is SLOTS times a tile's number, plus a slot. This is none, and is never added. */
#define EMPTY_SIDE UINT32_MAX

/* Pairs of numbers, each the high and the low half of a key. */
typedef LIST(uint64_t) pair_list;

struct meetings {
    struct importer *importer;
    const struct lattice *lattice;
    struct sided_tile *tiles;
    uint32_t tile_count;
    /* Tiles turn, so any side may come to face any other, and each label needs all its list. */
    bool turns;
    pair_list pairs; /* the caller frees it */
};

/* The label that a tile in a pose shows on a side. */
uint32_t meetings_label(const struct meetings *meetings, uint32_t tile, uint32_t pose,
                        uint32_t side);

/* The label that the same side shows after a flip. */
uint32_t meetings_reversed(const struct meetings *meetings, uint32_t label);

void meetings_add(struct meetings *meetings, uint32_t a, uint32_t b);
void meetings_write_edges(const struct meetings *meetings, uint32_t tile, uint32_t pose);

/* Writes the [edge] sections. */
void meetings_write(struct meetings *meetings);

void pairs_add(struct importer *importer, pair_list *pairs, uint32_t a, uint32_t b);

/* Sorts, and drops repeats. */
void pairs_sort(pair_list *pairs);

/* Adds a word to a list, on a new line where the last would grow too long. */
void write_list_word(struct stream *text, const char *word);

#endif
