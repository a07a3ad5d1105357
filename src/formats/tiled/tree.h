/* Copies a tile set or a part of a map into nodes, with the types that XML does not give. */
#ifndef INLAY_FORMATS_TILED_TREE_H
#define INLAY_FORMATS_TILED_TREE_H

#include "formats/tiled/node.h"
#include "formats/tiled/tiled.h"

/* In today's form, whichever version of Tiled saved it. Warns of what it cannot hold. */
const struct node *tileset_tree(const struct tiled_tileset *tileset, struct arena *arena);

/*
 * The same for an object of a map. For a layer or the map itself, `skipped` has the members to
 * leave out, with a space on both sides of each.
 */
const struct node *tree_of(struct document *document, json_t *from, const char *skipped,
                           struct arena *arena);

/* Gives `to` all that a tree of the file `from` holds, with paths as they must be in `path`. */
void tree_move(const struct node *tree, const char *from, const char *path, struct arena *arena,
               struct node *to);

/* An integer, if the value is whole. */
struct node tree_number(struct arena *arena, const char *key, double value);

#endif
