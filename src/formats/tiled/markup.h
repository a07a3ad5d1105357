/* Writes a tree as Tiled's XML. */
#ifndef INLAY_FORMATS_TILED_MARKUP_H
#define INLAY_FORMATS_TILED_MARKUP_H

#include "formats/tiled/node.h"
#include "io/stream.h"

struct markup {
    struct stream *stream;
    void (*write_bulk)(struct markup *markup, const struct node *node); /* a grid, or objects */
    const void *data;
    uint32_t depth;
    bool has_dropped; /* a character that XML cannot hold */
};

void markup_element(struct markup *markup, const char *element, const struct node *node);

/* A whole file. It warns if text had to be changed. */
void markup_file(struct markup *markup, const char *element, const struct node *root,
                 const char *path, struct messages *messages);

#endif
