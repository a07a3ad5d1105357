/* The art, names and tags of the tiles of a Tiled tile set. */
#include "formats/import/importer.h"

#include <string.h>

#include "io/path.h"
#include "io/text.h"

static const struct bounds size_bounds = {1, MAX_DRAWN_TILE_SIZE},
                           gap_bounds = {0, MAX_DRAWN_TILE_SIZE};

static bool write_image(struct importer *importer, struct document *document, const json_t *node,
                        struct box *size)
{
    const char *name = document_text(document, node, "image");
    if (!*name)
        return document_error(document, node, "an image is missing, or is embedded in the file");
    return importer_image(importer, path_given_by(&importer->arena, document->path, name),
                          document_source(document, node), size);
}

static void write_transparent(struct importer *importer, struct document *document,
                              const json_t *node)
{
    const char *color = document_text(document, node, "transparentcolor");
    color += *color == '#';
    const size_t length = strspn(color, "0123456789abcdefABCDEF");
    if (color[length] || (length != 0 && length != 6 && length != 8))
        document_error(document, node, "the transparent colour is not of the form #rrggbb");
    else if (length > 0)
        stream_format(&importer->text, "transparent = #%s\n", color + length - 6);
}

bool tiled_art_start(struct importer *importer, const struct tiled_tileset *tileset,
                     struct tiled_art *art)
{
    struct document *document = tileset->document;
    const json_t *node = tileset->node;
    if (art->name)
        return true;
    art->name =
        importer_name(importer, ATLAS_NAMES, document_text(document, node, "name"), "tiles");
    art->is_atlas = json_object_get(node, "image") != NULL;
    if (!art->is_atlas)
        return !document->failed;
    const int width = (int)document_integer(document, node, "tilewidth", REQUIRED, size_bounds);
    const int height = (int)document_integer(document, node, "tileheight", REQUIRED, size_bounds);
    const int margin = (int)document_integer(document, node, "margin", 0, gap_bounds);
    const int spacing = (int)document_integer(document, node, "spacing", 0, gap_bounds);
    struct box image = {0};
    stream_format(&importer->text, "\n[atlas %s]\n", art->name);
    if (document->failed || !write_image(importer, document, node, &image))
        return false;
    stream_format(&importer->text, "tile-size = %dx%d\n", width, height);
    if (margin > 0 || spacing > 0)
        stream_format(&importer->text, "margin = %d\nspacing = %d\n", margin, spacing);
    write_transparent(importer, document, node);
    art->sprite_count = (uint32_t)tiles_along(image.width, width, margin, spacing) *
                        (uint32_t)tiles_along(image.height, height, margin, spacing);
    return !document->failed;
}

const char *tiled_art_tile_name(struct importer *importer, const struct tiled_tileset *tileset,
                                uint32_t id, const char *description)
{
    const char *class = tiled_class(tileset->document, tiled_tile(tileset, id));
    return importer_name(
        importer, TILE_NAMES,
        importer_format(importer, "%s-%u", *class ? class : description, (unsigned)id), "tile");
}

static void add_tag(struct importer *importer, struct names *tags, const char *text)
{
    const char *word = word_of_text(&importer->arena, text);
    if (word && *word)
        names_enter(&importer->arena, tags, word, 0);
}

/* Before version 1.2, JSON had a table of all tiles' properties. */
static void add_old_tags(struct importer *importer, struct names *tags,
                         const struct tiled_tileset *tileset, uint32_t id)
{
    const char *key = importer_format(importer, "%u", (unsigned)id);
    json_t *values = json_object_get(json_object_get(tileset->node, "tileproperties"), key);
    const json_t *types = json_object_get(json_object_get(tileset->node, "tilepropertytypes"), key);
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        const char *name = json_object_iter_key(at);
        const char *type = json_string_value(json_object_get(types, name));
        if (json_is_true(json_object_iter_value(at)) ||
            (type && strcmp(type, "bool") == 0 &&
             document_boolean(tileset->document, values, name)))
            add_tag(importer, tags, name);
    }
}

static void write_tags(struct importer *importer, const struct tiled_tileset *tileset, uint32_t id,
                       const char *tag)
{
    struct document *document = tileset->document;
    const json_t *tile = tiled_tile(tileset, id);
    struct names tags = {0};
    const json_t *properties = json_object_get(tile, "properties");
    add_tag(importer, &tags, tag ? tag : "");
    add_tag(importer, &tags, tiled_class(document, tile));
    for (size_t p = 0; p < json_array_size(properties); p++) {
        const json_t *property = json_array_get(properties, p);
        if (strcmp(document_text(document, property, "type"), "bool") == 0 &&
            document_boolean(document, property, "value"))
            add_tag(importer, &tags, document_text(document, property, "name"));
    }
    add_old_tags(importer, &tags, tileset, id);
    for (size_t t = 0; t < tags.count; t++)
        stream_format(&importer->text, "%s %s", t ? "" : "tags =", tags.at[t].text);
    stream_text(&importer->text, tags.count ? "\n" : "");
}

static bool write_own_image(struct importer *importer, struct document *document,
                            const json_t *tile)
{
    const struct bounds any = {0, INT32_MAX};
    struct box image = {0};
    if (!write_image(importer, document, tile, &image))
        return false;
    if (document_integer(document, tile, "width", image.width, any) != image.width ||
        document_integer(document, tile, "height", image.height, any) != image.height)
        document_error(document, tile, "a tile that is a part of its own image is not supported");
    return !document->failed;
}

bool tiled_art_write_tile(struct importer *importer, const struct tiled_tileset *tileset,
                          const struct tiled_art *art, uint32_t id, const char *tag)
{
    struct document *document = tileset->document;
    const json_t *tile = tiled_tile(tileset, id);
    if (art->is_atlas ? id >= art->sprite_count : !tile)
        return document_error(document, tileset->node, "the tile set '%s' has no tile %u",
                              document_text(document, tileset->node, "name"), (unsigned)id);
    write_tags(importer, tileset, id, tag);
    if (!art->is_atlas)
        return write_own_image(importer, document, tile);
    stream_format(&importer->text, "sprite = %s %u\n", art->name, (unsigned)id);
    return !document->failed;
}
