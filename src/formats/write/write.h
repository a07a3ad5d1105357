/* Layouts and pictures to files, in the format that a name's ending picks. */
#ifndef INLAY_FORMATS_WRITE_WRITE_H
#define INLAY_FORMATS_WRITE_WRITE_H

#include "io/output.h"
#include "render/picture.h"

/* Files are added to `outputs`, for the caller to commit. */
struct writing {
    const struct scenario *scenario;
    struct drawing drawing; /* its clock is polled for every format */
    uint32_t generator;     /* GENERATOR_NUMBER */
    struct outputs *outputs;
    struct messages *messages;
};

enum layout_file {
    LAYOUT_BY_ENDING, /* a pipe or a device with no ending, such as /dev/stdout, gets text */
    LAYOUT_INDEX_PNG
};

/*
 * Reports, before any search, what write_layout() is sure to refuse for that seed: an unknown
 * ending or {word}, a missing {layer} or folder, a picture that is too large, an input's name.
 */
bool check_layout_name(const struct writing *writing, enum layout_file kind, const char *name,
                       uint64_t seed);

/*
 * Fills in {seed}, {seed:03} and {layer}. With {layer} it writes a file for each layer, which holds
 * that layer alone. A Tiled map may bring RULES-tiles.png with it.
 */
bool write_layout(const struct writing *writing, enum layout_file kind, const char *name,
                  const struct layout *layout);

/*
 * The same, by the name's ending, for a layout that came from the file `over` (or NULL), whose top
 * left cell lay at `at`. Where both are Tiled maps, the new one keeps all of the old that inlay
 * does not know.
 */
bool write_layout_over(const struct writing *writing, const char *name, const struct layout *layout,
                       const char *over, struct point at);

/* The topmost glyph of each cell, as in a .txt file. For a string, use MEMORY_STREAM. */
void write_layout_text(struct stream *stream, const struct scenario *scenario,
                       const struct layout *layout);

bool write_tileset(const struct writing *writing, const char *path);

/* See picture_of_sprite_numbers(). */
bool write_sprite_numbers(const struct writing *writing, const char *path);

/* See picture_with_marks(). {seed} in the name becomes `seed`. */
bool write_marked_picture(const struct writing *writing, const char *name, uint64_t seed,
                          const struct layout *layout, const struct marks *marks);

#endif
