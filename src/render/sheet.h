/* A contact sheet: the maps of a range of seeds, small, each over its seed and its measures. */
#ifndef INLAY_RENDER_SHEET_H
#define INLAY_RENDER_SHEET_H

#include "io/stream.h"
#include "render/drawing.h"
#include "scenario/layout.h"

enum { MAX_SHEET_MAPS = 10000 };

/* Its maker fills in all but the thumbnails. Threads may work on different maps at once. */
struct contact_sheet {
    const struct scenario *scenario;
    uint64_t first_seed;
    size_t count;
    bool *has_map;            /* for each seed */
    const char *const *names; /* of the measures */
    uint32_t name_count;
    int64_t *measures; /* for each seed, one for each name; negative for none */

    struct {
        int32_t width, height;
        int32_t tile_width, tile_height, shrink; /* a map is drawn so, and then shrunk */
        uint8_t *rgb;                            /* of each seed in turn; or NULL */
    } thumbnails;
};

/* The more maps, the smaller each. False when memory runs out. */
bool sheet_reserve_thumbnails(struct contact_sheet *sheet, struct arena *arena);

/* The seed of the layout is one of the sheet's. False after an error, here and below. */
bool sheet_draw_thumbnail(const struct contact_sheet *sheet, const struct layout *layout,
                          struct clock *clock, struct messages *messages);

/* As a PNG. The map of the seed `chosen`, which may be NULL, gets a frame. */
bool sheet_save(struct stream *stream, const struct contact_sheet *sheet, const uint64_t *chosen,
                uint32_t threads, struct messages *messages);

#endif
