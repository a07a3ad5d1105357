/* What the files that load tiles and pieces share. */
#ifndef INLAY_LOAD_PARTS_PARTS_H
#define INLAY_LOAD_PARTS_PARTS_H

#include "load/parts/turns.h"
#include "load/shapes.h"
#include "load/values.h"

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
    struct lattice_shape
        *shapes; /* in each pose, or NULL. A value is a tile's face, or BLANK for the own look */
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
struct size usual_tile_size(const struct map *map);
void settle_tile_size(struct loader *loader);

/* Whether a face shows the look of its own part, and not that of a tile inside a piece. */
static inline bool is_own_look(const struct face *face)
{
    return face->tile == BLANK || face->piece == BLANK;
}

#endif
