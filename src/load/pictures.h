/* Pictures: rows of characters. */
#ifndef INLAY_LOAD_PICTURES_H
#define INLAY_LOAD_PICTURES_H

#include "load/numbers.h"

struct picture_row {
    const uint32_t *cells;
    int32_t length;
    struct source source;
};

struct picture {
    LIST(struct picture_row) rows;
    struct size size; /* 0x0 where there is none, as after an error */
};

/* A picture for each storey, the lowest first. */
struct storeys {
    LIST(struct picture) pictures; /* none where there is no picture, as after an error */
    struct size size;              /* which holds each of them */
};

/* Rows between bars, of which no side may be longer than `longest`. In 3D `--` parts storeys. */
struct storeys read_storeys(struct loader *loader, const struct entry *entry, int32_t longest);

/* The same for the `outline` of [map], which itself says whether the map has storeys. */
struct storeys read_outline(struct loader *loader, const struct entry *entry);

/*
 * A text file, with a row on each line. On a 3D map a line `--` parts storeys. There is one even
 * after an error. Cuts up `text` in place.
 */
struct storeys parse_storeys_file(struct loader *loader, const char *path, char *text);

/* The box round the cells of all storeys, less those with an ASCII character of `unused`. */
struct box drawn_box(const struct storeys *storeys, const char *unused);

/* Short rows are padded with spaces, and so are low storeys. */
static inline uint32_t picture_at(const struct picture *picture, struct position position)
{
    if (position.y >= picture->size.height)
        return ' ';
    const struct picture_row *row = &picture->rows.at[position.y];
    return position.x < row->length ? row->cells[position.x] : ' ';
}

struct drawn_cell {
    struct point at;
    uint32_t character;
    const struct source *source; /* of its row */
};

/* Moves on to the first cell from `cell->at` that some row has. False if there is none. */
static inline bool find_drawn_cell(const struct storeys *storeys, struct drawn_cell *cell)
{
    for (struct point *at = &cell->at; (size_t)at->z < storeys->pictures.count;
         at->z++, at->y = 0) {
        const struct picture *picture = &storeys->pictures.at[at->z];
        for (; at->y < picture->size.height; at->y++, at->x = 0) {
            const struct picture_row *row = &picture->rows.at[at->y];
            if (at->x < row->length) {
                cell->character = row->cells[at->x];
                cell->source = &row->source;
                return true;
            }
        }
    }
    return false;
}

/* In reading order, from the lowest storey. It leaves out the padding of short rows. */
#define EACH_DRAWN_CELL(cell, storeys)                                                             \
    for (struct drawn_cell(cell) = {0}; find_drawn_cell(storeys, &(cell)); (cell).at.x++)

/* In most pictures these two say nothing of their cell. */
static inline bool is_free_cell(uint32_t character)
{
    return character == ' ' || character == '?';
}

#endif
