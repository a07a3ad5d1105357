/* Layouts from files, in the format that a name's ending picks. */
#ifndef INLAY_FORMATS_READ_READ_H
#define INLAY_FORMATS_READ_READ_H

#include "base/budget.h"
#include "base/texts.h"
#include "scenario/layout.h"

/*
 * Reads a .json, .csv, .txt, .tmx or .tmj file, or with {layer} in its name one for each layer. For
 * a range of chunks, {x} and {y} read one for each chunk. The
 * layout may break any rule; cells of a piece that is not whole get faces that the verifier finds
 * broken. `files` (or NULL) gains each file that was read. `layout` ends with layout_free() either
 * way. The clock may be NULL.
 */
bool read_layout(const char *name, const struct scenario *scenario, struct layout *layout,
                 struct texts *files, struct clock *clock, struct messages *messages);

/*
 * The same for a layout that was made for earlier rules, or painted. It may have any size, and its
 * top left cell goes to `at`. `is_open` has a place for each cell of each layer, and gets whether
 * nothing is known of it; such a cell is BLANK. Each face lies on its own layer. Pieces that are
 * listed and whole get their faces, and their remains any face that has the index seen.
 */
bool read_layout_leniently(const char *name, const struct scenario *scenario, struct point at,
                           struct layout *layout, bool *is_open, struct texts *files,
                           struct clock *clock, struct messages *messages);

#define UNKNOWN_FACE UINT32_MAX

/* A Tiled map of any size, finite or infinite, as faces of the scenario. */
struct sample_map {
    int32_t width, height;
    uint32_t layers; /* a bit for each of the scenario's layers that the file has */
    /*
     * Each layer of the scenario in turn. An uncovered cell is BLANK. A cell that is no part of the
     * sample is UNKNOWN_FACE on all layers: one outside the chunks of an infinite map, or one that
     * is empty on the lowest layer where the rules have no transparent tile for that.
     */
    uint32_t *faces;
    int32_t top; /* its highest storey. Each layer has the cells of all, the lowest first */
};

/*
 * Hidden layers are left out. The scenario needs its parts, but no rules, and its map is not looked
 * at. `faces` lies in `arena`. `files` and the clock may be NULL.
 */
bool read_tiled_sample(const char *path, const struct scenario *scenario, struct arena *arena,
                       struct sample_map *sample, struct texts *files, struct clock *clock,
                       struct messages *messages);

#endif
