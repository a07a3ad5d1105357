/* Things on the board, and indexes that find those of a selector. */
#ifndef INLAY_GENERATE_THINGS_H
#define INLAY_GENERATE_THINGS_H

#include "generate/cost/draft.h"

/* A tile, or a piece known by its first face and the cell of that. */
struct item {
    uint32_t cell, face, layer;
    bool is_piece;
};

static inline uint32_t item_key(const struct board *board, struct item item)
{
    return (2 * item.layer + item.is_piece) * board->cells + item.cell;
}

static inline struct item item_of_key(const struct board *board, uint64_t key)
{
    const uint32_t plane = (uint32_t)(key / board->cells), cell = (uint32_t)(key % board->cells);
    return (struct item){cell, board->layers[plane / 2].grid[cell], plane / 2, plane % 2};
}

static inline uint32_t item_part(const struct board *board, struct item item)
{
    const struct face *face = &board->scenario->faces[item.face];
    return item.is_piece ? face->piece : face->tile;
}

static inline uint32_t item_size(const struct board *board, struct item item)
{
    return item.is_piece ? orientation_of(board, item.face)->face_count : 1;
}

/* NO_CELL only for a piece that the fill has begun and will take back. */
static inline uint32_t item_cell(const struct board *board, struct item item, uint32_t i)
{
    return i ? face_cell(board, item.cell, item.face, item.face + i) : item.cell;
}

/* How many columns, rows or storeys a cell of it can be from its first. */
int32_t item_extent(const struct board *board, struct item item);
/* It may reach past the edges of the map. In 3D it is that of its lowest storey. */
struct box item_box(const struct board *board, struct item item);

/* The whole tile or piece that has a face in a cell. */
struct item placement_at(const struct board *board, uint32_t layer, uint32_t cell, uint32_t face);

/* The things of a selector that are known by this face in this cell. Returns how many. */
static inline uint32_t items_anchored(const struct board *board, const struct selector *selector,
                                      uint32_t cell, uint32_t number, struct item items[2])
{
    const struct face *face = &board->scenario->faces[number];
    uint32_t count = 0;
    if (selector_has(selector, face->tile))
        items[count++] = (struct item){cell, number, face->layer, false};
    if (selector_has(selector, face->piece) && orientation_of(board, number)->first_face == number)
        items[count++] = (struct item){cell, number, face->layer, true};
    return count;
}

enum { MOST_ITEMS_IN_CELL = 2 * MAX_LAYERS };

/* The things of a selector that cover a cell. Returns how many. */
uint32_t items_covering(const struct board *board, const struct selector *selector, uint32_t cell,
                        struct item items[MOST_ITEMS_IN_CELL]);

/* A bit for each cell by which a tile, or a piece, of one layer is known. */
struct thing_plane {
    uint64_t *cells;
    uint32_t layer, count;
    bool is_piece;
};

/* Where the things of a selector are. */
struct index {
    const struct selector *selector;
    struct thing_plane *planes;
    uint32_t plane_count;
    uint32_t layers; /* a bit for each that has a plane */
    int32_t extent;  /* how far a cell of a thing can be from its first */
};

/* Selectors that choose the same parts share one. NULL when memory runs out. */
struct index *index_for(struct draft *draft, const struct selector *selector);

/* Forgets the things of one layer. */
void index_clear(const struct board *board, struct index *index, uint32_t layer);
uint32_t index_count(const struct index *index);

/* Tells the indexes that a face has come to a cell or gone. The second is the quick way in. */
void indexes_mark(struct draft *draft, uint32_t face, uint32_t cell, bool is_there);

static inline void indexes_see(struct draft *draft, uint32_t face, uint32_t cell, bool is_there)
{
    if (draft->indexed[face])
        indexes_mark(draft, face, cell, is_there);
}

/* The first cell of a plane from `from` up to `end`, or `end`. */
static inline uint32_t plane_next(const struct thing_plane *plane, uint32_t from, uint32_t end)
{
    for (; from < end; from = (from | 63) + 1) {
        const uint64_t word = plane->cells[from / 64] >> from % 64;
        if (word)
            return MIN(from + word_lowest(word), end);
    }
    return end;
}

static inline struct item plane_item(const struct board *board, const struct thing_plane *plane,
                                     uint32_t cell)
{
    return (struct item){cell, board->layers[plane->layer].grid[cell], plane->layer,
                         plane->is_piece};
}

/* False ends the scan. */
typedef bool item_visitor(void *data, struct item item);

/* Visits the things of a plane up to `reach` columns, rows and storeys from an item, and perhaps
 * more. False if the visitor ended it. */
bool plane_scan_round(const struct board *board, const struct thing_plane *plane, struct item item,
                      int32_t reach, item_visitor *visit, void *data);

/* The same for all of an index's things that may touch the box. */
bool index_scan(const struct board *board, const struct index *index, struct box box,
                item_visitor *visit, void *data);

#endif
