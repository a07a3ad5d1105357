/* What the files that load tiles and pieces share. */
#ifndef INLAY_LOAD_PARTS_PARTS_H
#define INLAY_LOAD_PARTS_PARTS_H

#include "load/shapes.h"
#include "load/values.h"
#include "scenario/pose.h"

/* A tile or piece as it was written, before it is turned. */
struct part_draft {
    const struct section *section;
    uint32_t edges[MAX_SIDES];
    enum turning rotate, mirror;
    number_list glyphs;
    number_list tags; /* numbers in `loader->things`, in order, each once */

    struct size picture; /* of one storey. A tile's is one cell */
    int32_t storeys;
    struct box box; /* round the cells of the picture; it is empty after an error */
    /* In each pose, or NULL. The value of a cell is a tile's face, or BLANK for the own look. */
    struct lattice_shape *shapes;
    bool has_own_look;
    bool is_doubtful; /* after an error, its number of orientations may not be the one meant */

    number_list sprites; /* those that may serve as indices */
};

/* orientations.c */
bool may_have_pose(const struct lattice *lattice, enum turning rotate, enum turning mirror,
                   uint32_t pose);
void orient_part(struct loader *loader, uint32_t number);
/* Whether two poses give a shape the same cells, tiles and edges. */
bool shapes_alike(const struct loader *loader, const struct part_draft *draft, uint32_t a,
                  uint32_t b);

/* Whether a key has one value, or one for each orientation of the part. Reports it if not. */
bool check_per_orientation(struct loader *loader, uint32_t number, const struct entry *entry,
                           size_t values);

/* glyphs.c */
void read_glyphs(struct loader *loader, uint32_t part);
void show_glyphs(struct loader *loader, uint32_t part);
/* The part with that glyph, or NO_NUMBER after an error. `reported` keeps errors from repeating. */
uint32_t require_glyph(struct loader *loader, uint32_t glyph, struct source source,
                       struct names *reported);

/* art.c */
void load_art(struct loader *loader, uint32_t part);

/* models.c */
void load_model(struct loader *loader, uint32_t number);

/* Whether a face shows the look of its own part, and not that of a tile inside a piece. */
static inline bool is_own_look(const struct face *face)
{
    return face->tile == BLANK || face->piece == BLANK;
}

/* From 0 to 2: how well art in one pose serves for another. Most art is its own mirror image. */
static inline int pose_likeness(const struct lattice *lattice, uint32_t a, uint32_t b)
{
    return lattice_turn(lattice, a) == lattice_turn(lattice, b) ? 1 + (a == b) : 0;
}

static inline struct size turn_size(struct size size, uint32_t pose)
{
    return pose_turn(pose) % 2 ? (struct size){size.height, size.width} : size;
}

#endif
