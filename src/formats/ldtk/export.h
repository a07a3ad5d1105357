/* What a layout comes to in LDtk's terms. */
#ifndef INLAY_FORMATS_LDTK_EXPORT_H
#define INLAY_FORMATS_LDTK_EXPORT_H

#include "art/artwork.h"
#include "base/bitset.h"
#include "formats/ldtk/identifiers.h"
#include "formats/ldtk/project.h"
#include "formats/ldtk/sheets.h"

enum layer_kind { INT_GRID, TILES, ENTITIES };

/* A layer has one tile set, so a plane makes a layer for each that it draws from. */
struct exported_layer {
    enum layer_kind kind;
    const char *identifier;
    const struct plane *plane;
    uint32_t sheet;
};

struct field {
    const char *name;
    enum value_type type;
};

struct entity_kind {
    struct field *fields; /* a piece's first two are its turn and flip. NULL: it is no entity */
    uint32_t field_count, uid; /* the uids of its fields follow */
    struct ldtk_sprite icon;
};

struct ldtk_export {
    const struct scenario *scenario;
    const struct layout *layout;
    struct stream *stream;
    struct ldtk_identifiers identifiers;
    struct ldtk_sheets sheets;
    struct artwork artwork;
    struct game_thing *things; /* with all pieces and areas */
    struct ldtk_sprite *icons; /* for each, the art that it shows in place of tiles */
    uint32_t thing_count;
    uint64_t *in_icon;             /* a bit for each cell of each layer */
    struct entity_kind *kinds;     /* for each part. That of BLANK is for areas */
    struct exported_layer *layers; /* the lowest first */
    uint32_t layer_count, next_uid, next_iid;
};

static inline uint32_t sheet_uid(uint32_t sheet)
{
    return 1 + sheet;
}

static inline uint32_t layer_uid(const struct ldtk_export *ldtk, const struct exported_layer *layer)
{
    return ldtk->next_uid - ldtk->layer_count + (uint32_t)(layer - ldtk->layers);
}

/* NULL where a tile layer shows nothing. */
static inline const struct ldtk_sprite *sprite_at(const struct ldtk_export *ldtk,
                                                  const struct plane *plane, uint32_t cell)
{
    const struct ldtk_sprite *sprite = &ldtk->sheets.sprites[plane->sprites[cell]];
    const bool is_taken =
        plane->is_own &&
        bitset_has(ldtk->in_icon, (size_t)plane->layer->layer * ldtk->layout->cells + cell);
    return sprite->cells.width > 0 && !is_taken ? sprite : NULL;
}

#endif
