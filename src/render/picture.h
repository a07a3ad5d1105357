/*
 * Pictures of layouts and tile sets, streamed as PNG. False comes after an error: the picture is
 * past a limit, memory ran out, or the clock stopped. What fails once the rows are being written is
 * left in the stream.
 */
#ifndef INLAY_RENDER_PICTURE_H
#define INLAY_RENDER_PICTURE_H

#include "io/stream.h"
#include "render/drawing.h"
#include "scenario/layout.h"

/* What is at fault. */
struct marks {
    const uint64_t *cells;             /* a bit for each cell to tint, or NULL */
    struct box box;                    /* framed, unless it is empty */
    int32_t first_storey, last_storey; /* those in which it is framed */
};

/* Whether a picture of the whole map is within the limits. */
bool picture_check(const struct scenario *scenario, const struct drawing *drawing,
                   struct messages *messages);

struct artwork;

bool picture_of_artwork(struct stream *stream, const struct scenario *scenario,
                        const struct artwork *artwork, const struct drawing *drawing,
                        struct messages *messages);
bool picture_of_layout(struct stream *stream, const struct scenario *scenario,
                       const struct layout *layout, const struct drawing *drawing,
                       struct messages *messages);

/* The same picture as four bytes for each pixel, with `stride` bytes from one row to the next. */
bool picture_pixels(const struct scenario *scenario, const struct layout *layout,
                    const struct drawing *drawing, uint8_t *rgba, size_t stride,
                    struct messages *messages);

/*
 * The layout may be partly blank. Without one (NULL, or no `faces`) the picture shows the map's
 * shape and what sketches and fills pin. Unless a tile size is given, a large map gets small tiles.
 */
bool picture_with_marks(struct stream *stream, const struct scenario *scenario,
                        const struct layout *layout, const struct marks *marks,
                        const struct drawing *drawing, struct messages *messages);

/* One 16-bit grey pixel for each cell of the lowest layer in one storey: its index, or 65535. */
void picture_of_indices(struct stream *stream, const struct scenario *scenario,
                        const struct layout *layout, const struct drawing *drawing);

/*
 * The atlas whose cell i is index i. The cells of a piece without art share an index but differ in
 * their outlines; `with_outlines` adds a cell for each of them, after the indices.
 */
struct tileset {
    const uint32_t *faces; /* for each cell, or BLANK. After the indices, any sprite will do */
    uint32_t count;
    int32_t columns, rows;
};

/* False when memory runs out. */
bool tileset_init(struct tileset *tileset, const struct scenario *scenario, bool with_outlines,
                  struct arena *arena);

/* What each cell shows, from the origin of a cell of the map. Off squares it may be larger. */
struct box tileset_box(const struct scenario *scenario, const struct tileset *tileset,
                       const struct drawing *drawing);

bool picture_of_tileset(struct stream *stream, const struct scenario *scenario,
                        const struct tileset *tileset, const struct drawing *drawing,
                        struct messages *messages);

/* A grid of any sprites. As on a map, one may overhang: see sprite_box() in render/painter.h. */
bool picture_of_plane(struct stream *stream, const struct scenario *scenario,
                      const uint32_t *sprites, int32_t columns, int32_t rows,
                      const struct drawing *drawing, struct messages *messages);

#endif
