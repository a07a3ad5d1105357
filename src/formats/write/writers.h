/* What the writers of layout files share. */
#ifndef INLAY_FORMATS_WRITE_WRITERS_H
#define INLAY_FORMATS_WRITE_WRITERS_H

#include "art/artwork.h"
#include "formats/write/write.h"

/* A number and its comma, spelled once and copied many times. */
struct spelling {
    char text[15];
    uint8_t length;
};

struct listed_area {
    const char *name;
    struct box box;
    uint32_t cells;
    int32_t z, depth;
};

/* One file to write. */
struct layout_job {
    const struct writing *writing;
    const struct scenario *scenario;
    struct layout layout;      /* only the layers for this file */
    const char *const *layers; /* their names */
    const struct layout *whole;
    const char *path;
    bool writes_storeys_apart; /* each grid is one storey */
    struct arena arena;
    const struct spelling *spellings; /* for each face or sprite; NULL for bare numbers */
    struct tiled_export *tiled;       /* in a format of Tiled's */
    struct artwork artwork;           /* like `things`, only of the layers for this file */
    struct game_things things;
    LIST(struct listed_area) areas;
    bool has_areas; /* in the rules */
    struct ldtk_export *ldtk;
    struct voxel_export *voxels;
    struct stream *stream;
    const char *over; /* the file to write over, or NULL */
    struct point over_at;
    bool embeds_all; /* the format cannot point at a tile set's file */
};

/* What a format needs before its file is opened. False after an error. */
bool prepare_indices(struct layout_job *job);
bool prepare_json(struct layout_job *job);
bool prepare_vox(struct layout_job *job);
bool prepare_artwork(struct layout_job *job);
bool list_game_things(struct layout_job *job);
bool list_areas(struct layout_job *job);
bool prepare_tiled(struct layout_job *job); /* writes RULES-tiles.png where it is needed */

/* Each leaves a failure in the job's stream or its messages. */
typedef void layout_writer(const struct layout_job *job);
layout_writer write_csv, write_json, write_tmx, write_tmj, write_lua, write_vox;

/* False, with an error, if the scene would be too large. */
bool check_vox(const struct scenario *scenario, struct messages *messages);

bool write_tileset_as(const struct writing *writing, const struct tileset *tileset,
                      const char *path);

/* RULES and an ending, such as RULES-tiles.png, beside the job's file. NULL when memory runs out.
 */
const char *path_of_sheet(struct layout_job *job, const char *ending);

/* The way from the job's file to one that it names. NULL after an error. */
const char *way_from_job(struct layout_job *job, const char *target);

/* False, with an error, if a map with a side of so many pixels is too large for an editor. */
bool check_pixel_side(const struct layout_job *job, int64_t side);

/* Such as 0.25. NULL when memory runs out. */
const char *spell_opacity(struct arena *arena, uint32_t opacity);

/* Gives each sprite its number, or without `numbers` each face its index. False after an error. */
bool spell_numbers(struct layout_job *job, const uint32_t *numbers);

/* A face or sprite for each cell, a line for each row. With `joins_rows` a comma ends all but the
 * last. */
void write_grid(const struct layout_job *job, const uint32_t *cells, const char *row_start,
                bool joins_rows);

#endif
