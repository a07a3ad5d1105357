#include "formats/tiled/tileset_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "formats/tiled/tree.h"
#include "io/path.h"

enum { MAX_SIDE = 4096, MAX_TERRAINS = 1 << 16 };

static const char *image_of(struct document *document, const json_t *node, struct arena *arena)
{
    const char *name = document_text(document, node, "image");
    if (!*name)
        document_error(document, node, "an image is missing, or is embedded in the file");
    return path_given_by(arena, document->path, name);
}

static void read_transparent(const struct tiled_tileset *tileset, struct tileset_file *file)
{
    const char *color = document_text(tileset->document, tileset->node, "transparentcolor");
    color += *color == '#';
    const size_t length = strspn(color, HEX_DIGITS);
    if (color[length] || (length != 0 && length != 6 && length != 8))
        document_error(tileset->document, tileset->node,
                       "the transparent colour is not of the form #rrggbb");
    const unsigned long rgb = strtoul(color, NULL, 16);
    file->has_transparent = length > 0;
    file->transparent =
        (struct pixel){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

static int32_t pixels(struct document *document, const json_t *node, const char *key, int32_t least,
                      int32_t most)
{
    return (int32_t)document_integer(document, node, key, least > 0 ? REQUIRED : 0,
                                     (struct bounds){least, most});
}

static void read_images(const struct tiled_tileset *tileset, struct arena *arena,
                        struct tileset_file *file)
{
    struct document *document = tileset->document;
    json_t *tiles = tileset->tiles;
    struct tileset_image *images = ARENA_NEW(arena, struct tileset_image, json_object_size(tiles));
    for (void *at = json_object_iter(tiles); images && at; at = json_object_iter_next(tiles, at)) {
        const json_t *tile = json_object_iter_value(at);
        if (!json_object_get(tile, "image"))
            continue;
        struct tileset_image *image = &images[file->image_count++];
        image->id = (uint32_t)strtoul(json_object_iter_key(at), NULL, 10);
        image->path = image_of(document, tile, arena);
        image->part.x = pixels(document, tile, "x", 0, MAX_TILED_SIDE);
        image->part.y = pixels(document, tile, "y", 0, MAX_TILED_SIDE);
        image->part.width = pixels(document, tile, "width", 0, MAX_TILED_SIDE);
        image->part.height = pixels(document, tile, "height", 0, MAX_TILED_SIDE);
    }
    if (images && file->image_count == 0)
        image_of(document, tileset->node, arena);
    if (images)
        qsort(images, file->image_count, sizeof *images, compare_uint32);
    file->images = images;
}

static const char *kept(struct arena *arena, const char *text)
{
    return arena_text(arena, text, strlen(text));
}

static void read_terrains(const struct tiled_tileset *tileset, struct arena *arena,
                          struct tileset_file *file)
{
    struct document *document = tileset->document;
    LIST(struct tileset_terrain) terrains = {0};
    for (size_t s = 0; s < wang_set_count(tileset) && !document->failed; s++) {
        struct wang_set set;
        const bool was_read = wang_read(tileset, s, &set);
        struct tileset_terrain terrain = {
            kept(arena, set.name), .has_edges = set.has_edges, .has_corners = set.has_corners,
            .tiles = arena_copy(arena, set.tiles.at, set.tiles.count, sizeof *set.tiles.at),
            .tile_count = (uint32_t)set.tiles.count};
        while (was_read && terrain.color < set.color_count) {
            terrain.name =
                kept(arena, document_text(document, set.colors[++terrain.color], "name"));
            arena->failed |= !LIST_PUSH(terrains, terrain);
        }
        free(set.tiles.at);
        if (terrains.count > MAX_TERRAINS)
            document_error(document, tileset->node, "this is past the limit of %d terrains",
                           MAX_TERRAINS);
    }
    file->terrains = arena_copy(arena, terrains.at, terrains.count, sizeof *terrains.at);
    file->terrain_count = (uint32_t)terrains.count;
    free(terrains.at);
}

const struct tileset_file *tileset_file_of(const struct tiled_tileset *tileset, struct arena *arena)
{
    struct document *document = tileset->document;
    const json_t *node = tileset->node, *offset = json_object_get(node, "tileoffset");
    struct tileset_file file = {.path = kept(arena, document->path)};
    if (json_object_get(node, "image")) {
        file.image = image_of(document, node, arena);
        file.tile_width = pixels(document, node, "tilewidth", 1, MAX_SIDE);
        file.tile_height = pixels(document, node, "tileheight", 1, MAX_SIDE);
        file.margin = pixels(document, node, "margin", 0, MAX_SIDE);
        file.spacing = pixels(document, node, "spacing", 0, MAX_SIDE);
        read_transparent(tileset, &file);
    } else {
        read_images(tileset, arena, &file);
        file.tile_width = pixels(document, node, "tilewidth", 0, MAX_TILED_SIDE);
        file.tile_height = pixels(document, node, "tileheight", 0, MAX_TILED_SIDE);
    }
    file.offset_x = pixels(document, offset, "x", -MAX_SIDE, MAX_SIDE);
    file.offset_y = pixels(document, offset, "y", -MAX_SIDE, MAX_SIDE);
    read_terrains(tileset, arena, &file);
    file.tree = tileset_tree(tileset, arena);
    const struct tileset_file *copy = arena_copy(arena, &file, 1, sizeof file);
    if (arena->failed)
        messages_no_memory(document->messages);
    return document->failed || document->messages->out_of_memory ? NULL : copy;
}

const struct tileset_file *read_tileset_file(const char *path, struct source named_at,
                                             struct arena *arena, struct clock *clock,
                                             struct messages *messages)
{
    struct document document;
    struct tiled tiled = {0};
    const struct tileset_file *file = NULL;
    if (document_read(&document, path, MAX_LAYOUT_FILE_SIZE, named_at, clock, messages) &&
        tiled_check_tileset(&document) && tiled_read(&tiled, &document, NULL))
        file = tileset_file_of(tiled.tilesets.at, arena);
    tiled_free(&tiled);
    document_free(&document);
    return file;
}
