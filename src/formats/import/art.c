/* The art, names and tags of the tiles of a Tiled tile set. */
#include "formats/import/importer.h"

#include <string.h>

#include "formats/tiled/markup.h"
#include "formats/tiled/tileset_file.h"
#include "formats/tiled/tree.h"
#include "io/path.h"
#include "io/png.h"
#include "io/text.h"

/* A collection of images is of use only if each can be read. */
static bool has_all_images(struct importer *importer, const struct tileset_file *file,
                           struct box *smallest, struct box *largest)
{
    *smallest = (struct box){.width = INT32_MAX, .height = INT32_MAX};
    *largest = (struct box){0};
    bool has_all = true;
    for (uint32_t i = 0; has_all && i < (file->image ? 1 : file->image_count); i++) {
        struct messages unwanted = {.supplier = importer->messages->supplier};
        struct arena pixels = {0};
        struct image image = {0};
        has_all = png_load(file->image ? file->image : file->images[i].path, NO_SOURCE, &pixels,
                           &image, &unwanted);
        struct box size = {.width = image.width, .height = image.height};
        if (file->image)
            size = (struct box){.width = file->tile_width, .height = file->tile_height};
        else if (file->images[i].part.width > 0)
            size = (struct box){0, 0, file->images[i].part.width, file->images[i].part.height};
        *largest = box_union(*largest, size);
        smallest->width = MIN(smallest->width, size.width);
        smallest->height = MIN(smallest->height, size.height);
        importer->arena.failed |= unwanted.out_of_memory;
        arena_free(&pixels);
        messages_free(&unwanted);
    }
    return has_all && MAX(largest->width, largest->height) <= MAX_DRAWN_TILE_SIZE;
}

bool tiled_art_is_there(struct importer *importer, const struct tiled_tileset *tileset)
{
    struct messages unwanted = {0};
    struct document document = *tileset->document;
    struct tiled_tileset copy = *tileset;
    struct box smallest, largest;
    document.messages = &unwanted;
    copy.document = &document;
    const struct tileset_file *file = tileset_file_of(&copy, &importer->arena);
    importer->arena.failed |= unwanted.out_of_memory;
    messages_free(&unwanted);
    return file && has_all_images(importer, file, &smallest, &largest);
}

/* Whether there is more to it than an [atlas] can say. */
static bool holds_more(const struct tileset_file *file)
{
    static const char *const keys[] = {"tiles", "properties", "wangsets",        "terrains",
                                       "class", "tileoffset", "objectalignment", "transformations"};
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        if (node_member(file->tree, keys[k]))
            return true;
    return false;
}

/* The file that an [atlas] can name, or NULL. A tile set within a map is saved beside the rules. */
static const char *tileset_path(struct importer *importer, const struct tiled_tileset *tileset,
                                const struct tileset_file *file, const char *name)
{
    if (tileset->node == tileset->document->root &&
        importer_can_name(importer, &(struct input){.path = file->path}, path_ending(file->path)))
        return file->path;
    const char *path = NULL;
    if (!holds_more(file))
        return NULL;
    if (output_is_direct(importer->request->rules)) {
        messages_warning(importer->messages, document_source(tileset->document, tileset->node),
                         "what the tile set '%s' says of its tiles is left out, unless -o names a "
                         "plain file",
                         name);
        return NULL;
    }
    struct stream *stream = importer_open_beside(importer, name, ".tsx", &path);
    struct node tree = {0};
    if (!stream)
        return NULL;
    node_text(&importer->arena, &tree, "version", "1.8");
    tree_move(file->tree, file->path, path, &importer->arena, &tree);
    if (!importer->arena.failed)
        markup_file(&(struct markup){.stream = stream}, "tileset", &tree, path, importer->messages);
    return path;
}

static bool write_sheet(struct importer *importer, const struct tileset_file *file,
                        struct source source)
{
    struct box size;
    if (!importer_image(importer, file->image, source, &size))
        return false;
    stream_format(&importer->text, "tile-size = %dx%d\n", file->tile_width, file->tile_height);
    if (file->margin > 0 || file->spacing > 0)
        stream_format(&importer->text, "margin = %d\nspacing = %d\n", file->margin, file->spacing);
    if (file->has_transparent)
        stream_format(&importer->text, "transparent = #%02x%02x%02x\n", file->transparent.red,
                      file->transparent.green, file->transparent.blue);
    return true;
}

bool tiled_art_start(struct importer *importer, const struct tiled *tiled,
                     const struct tiled_tileset *tileset, struct tiled_art *art)
{
    struct document *document = tileset->document;
    const struct source source = document_source(document, tileset->node);
    if (art->name)
        return true;
    art->name = importer_name(importer, ATLAS_NAMES, document_text(document, tileset->node, "name"),
                              "tiles");
    const struct tileset_file *file = tileset_file_of(tileset, &importer->arena);
    struct box smallest, largest, image = {0};
    if (!file || (file->image && !importer_measure(importer, file->image, source, &image)))
        return false;
    if (file->image)
        art->sprite_count =
            (uint32_t)tiles_along(image.width, file->tile_width, file->margin, file->spacing) *
            (uint32_t)tiles_along(image.height, file->tile_height, file->margin, file->spacing);
    const bool is_whole = has_all_images(importer, file, &smallest, &largest);
    const char *path = is_whole ? tileset_path(importer, tileset, file, art->name) : NULL;
    art->is_atlas = path || file->image;
    if (!art->is_atlas && !is_whole)
        messages_warning(importer->messages, source,
                         "not each image of the tile set '%s' is a PNG that can be read, so its "
                         "art is scaled to the cells, and what it says of its tiles is left out",
                         art->name);
    if (!art->is_atlas)
        return true;
    stream_format(&importer->text, "\n[atlas %s]\n%s", art->name, path ? "tileset = " : "");
    if (!(path ? importer_path(importer, path, source) : write_sheet(importer, file, source)))
        return false;
    for (uint32_t i = 0; i < file->image_count; i++)
        importer->arena.failed |= !texts_add(importer->files, file->images[i].path);
    const int32_t width = tiled->is_map ? tiled->tile_width : largest.width;
    const int32_t height = tiled->is_map ? tiled->tile_height : largest.height;
    const bool fits = smallest.width == width && largest.width == width &&
                      smallest.height == height && largest.height == height;
    const bool is_scaled = strcmp(node_text_of(file->tree, "tilerendersize"), "grid") == 0;
    stream_text(&importer->text, path ? "\n" : "");
    if (!is_scaled && (!fits || file->offset_x || file->offset_y))
        stream_text(&importer->text, "overhang = yes\n");
    return true;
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
    const char *path =
        path_given_by(&importer->arena, document->path, document_text(document, tile, "image"));
    if (!importer_image(importer, path, document_source(document, tile), &image))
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
    if (json_object_get(tileset->node, "image") ? id >= art->sprite_count
                                                : !json_object_get(tile, "image"))
        return document_error(document, tileset->node, "the tile set '%s' has no tile %u",
                              document_text(document, tileset->node, "name"), (unsigned)id);
    write_tags(importer, tileset, id, tag);
    if (!art->is_atlas)
        return write_own_image(importer, document, tile);
    stream_format(&importer->text, "sprite = %s %u\n", art->name, (unsigned)id);
    return !document->failed;
}
