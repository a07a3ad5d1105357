/*
 * Tiles and pieces, as integers.
 *
 *   part         a [tile] or a [piece]
 *   orientation  a part, flipped and turned
 *   face         one cell of one orientation
 *
 * Number 0 of each is the blank: what a hole or an uncovered cell holds. It has one cell, shows
 * `empty` on each side, has index -1 and is in no selector. A face says which placement covers its
 * cell, so a grid of faces is a whole layout.
 */
#ifndef INLAY_SCENARIO_TILES_H
#define INLAY_SCENARIO_TILES_H

#include "base/messages.h"
#include "base/voxels.h"
#include "scenario/map.h"

enum { BLANK = 0 };
enum { LABEL_ANY = 0, LABEL_EMPTY = 1 };

/* A weight or factor of 1. One that is above 0 never rounds to 0, and none exceeds 2^52. */
#define WEIGHT_ONE (UINT64_C(1) << 20)

/*
 * Two labels without `meets` fit if one is the reverse of the other, or is `*`. Any other two fit
 * if the `meets` of one lists the other. Up and down, "the same as" takes the place of "the reverse
 * of".
 */
struct label {
    const char *name;      /* its words, joined by `/` */
    uint32_t reverse;      /* the label read the other way */
    const uint32_t *words; /* the label of each word; a label of one word lists itself */
    uint32_t word_count;
    uint32_t turned, flipped; /* what it becomes on the up or down side of a cell */
    struct source source;     /* its [edge], or else where it was first named */
    const uint32_t *partners; /* in rising order: those that it lists, and those that list it */
    uint32_t partner_count;
    bool has_meets;
    bool is_met;    /* whether some `meets` lists it */
    bool has_color; /* whether the rule file gave `color` */
    struct pixel color;
};

enum { SELECTOR_CHOSEN = 1, SELECTOR_BARRED = 2 };

/* For each part: CHOSEN if it is selected, else BARRED if a `!` term names it, else 0. */
struct selector {
    const uint8_t *parts; /* NULL where the key was not given */
    const char *text;     /* as it was written */
};

/* A part of an image. */
struct cutout {
    const struct pixel *pixels;
    int32_t stride, width, height;
};

/* An [atlas], the `image` of one part, or the tiles that are put together from an A2 sheet. */
struct atlas {
    const char *name; /* NULL for the image of a part */
    const char *path; /* of its PNG, as it can be opened. NULL if no one file has its pixels */
    const struct tileset_file *tileset; /* in which a sprite is a tile's id; or NULL */
    struct source source;
    int32_t width, height;
    const struct pixel *pixels; /* with the transparent colour cleared */
    /* In place of those, for a collection of images: one row of sprites, some with no pixels. */
    const struct cutout *collection;
    int32_t tile_width, tile_height, margin, spacing, columns, rows;
    bool has_transparent;
    struct pixel transparent;
    bool overhangs; /* its sprites keep their size, and hang from a cell's bottom left */
    int32_t offset_x, offset_y; /* by which its tile set shifts each sprite, in pixels */
};

static inline struct cutout atlas_sprite(const struct atlas *atlas, uint32_t sprite)
{
    if (atlas->collection)
        return atlas->collection[sprite];
    const ptrdiff_t column = sprite % (uint32_t)atlas->columns;
    const ptrdiff_t row = sprite / (uint32_t)atlas->columns;
    const ptrdiff_t x = atlas->margin + column * (atlas->tile_width + atlas->spacing);
    const ptrdiff_t y = atlas->margin + row * (atlas->tile_height + atlas->spacing);
    return (struct cutout){atlas->pixels + y * atlas->width + x, atlas->width, atlas->tile_width,
                           atlas->tile_height};
}

/* How many tiles fit along a side of an atlas. As in Tiled, the far margin need not be there. */
static inline int32_t tiles_along(int32_t pixels, int32_t tile, int32_t margin, int32_t spacing)
{
    return MAX(pixels - margin + spacing, 0) / (tile + spacing);
}

/* The art of a face: cell `sprite` of an atlas, flipped and then turned. */
struct art {
    const struct atlas *atlas; /* NULL: drawn from colour, edges and corners */
    uint32_t sprite;
    uint8_t turn;
    bool flip;
};

struct part {
    const char *name;
    struct source source;
    bool is_piece;
    bool alone;       /* whether it may be placed: false only for a tile with `alone = no` */
    bool has_corners; /* its edges were given as `corners` */
    bool has_color;   /* whether the rule file gave `color`; else drawing picks one */
    bool has_glyph;   /* whether the rule file gave it; else its glyph is for output only */
    uint32_t layer;
    uint64_t weight;
    const char *const *tags; /* NULL follows the last */
    uint32_t tag_count;
    struct selector on;
    struct pixel color;
    uint32_t first_orientation, orientation_count;
    const struct voxels *model; /* of the box round its first orientation; or NULL */
};

/*
 * The orientations that the image of one may have under a motion of the map's symmetry. Each lists
 * that one under the motion back. A placement that lies on its own image must list itself. The
 * first is the one whose art is most like the mirrored or turned art.
 */
struct image_list {
    const uint32_t *orientations;
    uint32_t count;
};

struct orientation {
    uint32_t part;
    uint8_t turn; /* turns of the lattice, clockwise, after the flip */
    bool flip;
    bool overlaps_itself; /* round a seam of this map, so that it can never be placed */
    bool is_cut;          /* what lies on an open map of a piece across its rim; never placed */
    int32_t width, height, depth;    /* of the box round the offsets of its faces */
    uint32_t first_face, face_count; /* in the order of point_compare() */
    uint64_t weight;                 /* its share of the part's */
    struct image_list images[MAX_MOTIONS];
};

struct face {
    uint32_t orientation;
    int32_t x, y, z; /* its offset from the corner of the orientation's box */
    uint32_t tile;   /* the part of the tile that it shows; BLANK for a piece's own look */
    uint32_t piece;  /* the part of the piece that it lies in, or BLANK */
    uint32_t look;   /* for a tile in a piece, the face of that tile alone; else the face itself */
    uint32_t layer;
    uint32_t edges[MAX_SIDES];
    /* The face across each side within the same placement, round a seam too, or BLANK. */
    uint32_t inner[MAX_SIDES];
    uint32_t glyph; /* a code point */
    int32_t index;
    struct art art;
};

static inline struct point face_offset(const struct face *face)
{
    return (struct point){face->x, face->y, face->z};
}

/* Where another face of a placement lies, if `face` lies in `cell`. May be NO_CELL. */
static inline uint32_t sibling_cell(const struct map *map, uint32_t cell, const struct face *face,
                                    const struct face *other)
{
    return map_shift(map, cell, point_minus(face_offset(other), face_offset(face)));
}

/* The tile that a face shows, or the piece whose own look it has. */
static inline uint32_t part_shown(const struct face *face)
{
    return face->tile != BLANK ? face->tile : face->piece;
}

/* The marks of the things that cover a face: its tile and its piece. */
static inline uint32_t selector_marks(const struct selector *selector, const struct face *face)
{
    return selector->parts[face->tile] | selector->parts[face->piece];
}

/* Whether a cell matches, given selector_marks() of its layers joined by `|`. */
static inline bool marks_match(uint32_t marks)
{
    return marks == SELECTOR_CHOSEN;
}

static inline bool selector_has(const struct selector *selector, uint32_t part)
{
    return selector->parts && selector->parts[part] == SELECTOR_CHOSEN;
}

/* Whether a thing of the selector covers a face, whatever else does. */
static inline bool selector_covers(const struct selector *selector, const struct face *face)
{
    return selector_has(selector, face->tile) || selector_has(selector, face->piece);
}

#endif
