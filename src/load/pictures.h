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

/* Rows between bars. No side may be longer than `longest`. */
struct picture read_picture(struct loader *loader, const struct entry *entry, int32_t longest);

/* A picture for each storey, the lowest first. */
struct storeys {
    LIST(struct picture) pictures; /* none where there is no picture, as after an error */
    struct size size;              /* which holds each of them */
};

/* The same, where a line `--` parts storeys. Unless it `may_be_3d`, that is an error. */
struct storeys read_storeys(struct loader *loader, const struct entry *entry, int32_t longest,
                            bool may_be_3d);

/*
 * A text file, with a row on each line. On a 3D map a line `--` parts storeys. There is one even
 * after an error. Cuts up `text` in place.
 */
struct storeys parse_storeys_file(struct loader *loader, const char *path, char *text);

/* The box round the cells that have none of the ASCII characters of `unused`. It may be empty. */
struct box picture_box(const struct picture *picture, const char *unused);

/* Short rows are padded with spaces, and so are low storeys. */
static inline uint32_t picture_at(const struct picture *picture, struct position position)
{
    if (position.y >= picture->size.height)
        return ' ';
    const struct picture_row *row = &picture->rows.at[position.y];
    return position.x < row->length ? row->cells[position.x] : ' ';
}

#endif
