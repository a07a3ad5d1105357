/* Where each sprite lies in the tile sets of a project that is written. */
#ifndef INLAY_FORMATS_LDTK_SHEETS_H
#define INLAY_FORMATS_LDTK_SHEETS_H

#include "formats/write/writers.h"

struct ldtk_sheet {
    struct atlas atlas;
    const char *image;     /* from the project's folder */
    int32_t columns, rows; /* as LDtk counts them */
};

/* A block of tiles. It is larger than one where the sprite overhangs. */
struct ldtk_sprite {
    struct box cells; /* that it covers, from its own. Empty if it shows nothing */
    int32_t column, row;
    uint32_t sheet, flips;
};

struct ldtk_sheets {
    int32_t grid; /* the side of a tile */
    struct ldtk_sheet *at;
    uint32_t count;
    struct ldtk_sprite *sprites;
};

/* Writes RULES-ldtk.png if an atlas will not do for some sprite. False after an error. */
bool ldtk_sheets_init(struct ldtk_sheets *sheets, struct layout_job *job);

#endif
