#include "formats/tiled/tiled.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "formats/tiled/flags.h"
#include "io/path.h"

enum { ID_TEXT_SIZE = 16 };

static const struct bounds side_bounds = {1, MAX_TILED_SIDE};

static bool is_root(const struct document *document, const char *element, const char *member)
{
    const char *name = json_string_value(json_object_get(document->root, ELEMENT_NAME));
    return name ? strcmp(name, element) == 0 : json_object_get(document->root, member) != NULL;
}

static bool is_map(const struct document *document)
{
    return is_root(document, "map", "tilesets");
}

bool tiled_is_document(const struct document *document)
{
    return is_map(document) || is_root(document, "tileset", "tilewidth");
}

bool tiled_check_tileset(struct document *document)
{
    return (tiled_is_document(document) && !is_map(document)) ||
           document_error(document, NULL, "this is not a Tiled tile set");
}

const char *tiled_class(struct document *document, const json_t *node)
{
    return document_text(document, node, json_object_get(node, "class") ? "class" : "type");
}

const json_t *tiled_property(struct document *document, const json_t *node, const char *name)
{
    const json_t *properties = json_object_get(node, "properties");
    for (size_t p = 0; p < json_array_size(properties); p++)
        if (strcmp(document_text(document, json_array_get(properties, p), "name"), name) == 0)
            return json_array_get(properties, p);
    return NULL;
}

const json_t *tiled_tile(const struct tiled_tileset *tileset, uint32_t id)
{
    char key[ID_TEXT_SIZE];
    snprintf(key, sizeof key, "%" PRIu32, id);
    return json_object_get(tileset->tiles, key);
}

static bool index_tiles(struct tiled_tileset *tileset)
{
    struct document *document = tileset->document;
    json_t *tiles = json_object_get(tileset->node, "tiles");
    /* Before version 1.2, JSON had them in this very form. */
    tileset->tiles = json_is_object(tiles) ? json_incref(tiles) : json_object();
    if (!tileset->tiles)
        return messages_no_memory(document->messages);
    for (size_t t = 0; t < json_array_size(tiles) && !document->failed; t++) {
        char key[ID_TEXT_SIZE];
        json_t *tile = json_array_get(tiles, t);
        snprintf(
            key, sizeof key, "%" PRId64,
            document_integer(document, tile, "id", REQUIRED, (struct bounds){0, TILED_ID_MASK}));
        if (json_object_set(tileset->tiles, key, tile) != 0)
            return messages_no_memory(document->messages);
    }
    return !document->failed;
}

/* Of a map, or of the `grid` of a tile set. */
static bool read_grid(struct tiled *tiled, const json_t *node)
{
    struct document *document = tiled->document;
    struct projection *view = &tiled->view;
    const char *orientation = document_text(document, node, "orientation");
    tiled->lattice = &square_lattice;
    if (strcmp(orientation, "isometric") == 0) {
        const struct bounds any = {0, MAX_TILED_SIDE};
        view->grid = GRID_ISOMETRIC;
        if (!tiled->is_map) {
            view->tile_width = (int32_t)document_integer(document, node, "width", 0, any);
            view->tile_height = (int32_t)document_integer(document, node, "height", 0, any);
        }
    } else if (strcmp(orientation, "hexagonal") == 0 && tiled->is_map) {
        const bool is_flat = strcmp(document_text(document, node, "staggeraxis"), "x") == 0;
        view->grid = is_flat ? GRID_HEX_FLAT : GRID_HEX;
        view->staggers_even = strcmp(document_text(document, node, "staggerindex"), "even") == 0;
        tiled->lattice = is_flat ? &hex_column_lattice : &hex_row_lattice;
    } else if (*orientation && strcmp(orientation, "orthogonal") != 0) {
        return document_error(
            document, node,
            "%s maps are not supported, only orthogonal, isometric and hexagonal ones",
            orientation);
    }
    return !document->failed;
}

static bool read_external(struct tiled *tiled, struct tiled_tileset *tileset, const char *source)
{
    struct document *map = tiled->document;
    const char *path = texts_add(tiled->files, path_given_by(&tiled->arena, map->path, source));
    struct document *document = ARENA_NEW(&tiled->arena, struct document, 1);
    if (!path || !document)
        return messages_no_memory(map->messages);
    tileset->document = document;
    if (!document_read(document, path, MAX_LAYOUT_FILE_SIZE, document_source(map, tileset->node),
                       map->clock, map->messages))
        return false;
    tiled->size += document->size;
    if (tiled->size > MAX_LAYOUT_FILE_SIZE)
        return document_error(map, tileset->node,
                              "with its tile sets this map is past the limit on file size, %d MiB",
                              MAX_LAYOUT_FILE_SIZE >> 20);
    tileset->node = document->root;
    return tiled_check_tileset(document);
}

static bool add_tileset(struct tiled *tiled, json_t *node)
{
    struct document *document = tiled->document;
    const size_t count = tiled->tilesets.count;
    const struct bounds gids = {count ? tiled->tilesets.at[count - 1].first_gid : 1, TILED_ID_MASK};
    const uint32_t first_gid =
        (uint32_t)document_integer(document, node, "firstgid", gids.low, gids);
    const char *source = tiled->is_map ? document_text(document, node, "source") : "";
    if (count == MAX_TILED_TILESETS)
        return document_error(document, node, "this map is past the limit of %d tile sets",
                              MAX_TILED_TILESETS);
    if (!LIST_PUSH(tiled->tilesets, (struct tiled_tileset){document, node, first_gid, NULL}))
        return messages_no_memory(document->messages);
    struct tiled_tileset *tileset = &tiled->tilesets.at[count];
    return !document->failed && (!*source || read_external(tiled, tileset, source)) &&
           (tiled->is_map || read_grid(tiled, json_object_get(node, "grid"))) &&
           index_tiles(tileset);
}

static struct tiled_layer layer_in(struct tiled *tiled, const struct tiled_layer *group,
                                   const json_t *node)
{
    struct document *document = tiled->document;
    struct tiled_layer layer = {
        node,
        document_text(document, node, "name"),
        .is_art = tiled_property(document, node, ART_PROPERTY) != NULL,
        .opacity = group->opacity * document_real(document, node, "opacity", 1),
        .offset_x = group->offset_x + document_real(document, node, "offsetx", 0),
        .offset_y = group->offset_y + document_real(document, node, "offsety", 0),
        .storey = group->storey};
    layer.shows =
        group->shows && layer.opacity > 0 &&
        (!json_object_get(node, "visible") || document_boolean(document, node, "visible"));
    layer.is_sampled = layer.shows && !layer.is_art;
    const size_t length = strlen(layer.name), ending = strlen(TILES_ENDING);
    if (length > ending && strcmp(layer.name + length - ending, TILES_ENDING) == 0) {
        layer.name = arena_text(&tiled->arena, layer.name, length - ending);
        layer.is_sampled = layer.has_tiles_ending = true;
    }
    return layer;
}

static bool is_marked_storey(struct document *document, const json_t *node)
{
    const char *name = document_text(document, node, "name");
    const size_t length = strlen(STOREY_NAME);
    return strcmp(document_text(document, node, "type"), "group") == 0 &&
           (tiled_property(document, node, STOREY_PROPERTY) ||
            (strncmp(name, STOREY_NAME, length) == 0 && is_digit(name[length])));
}

static void number_storey(struct tiled *tiled, struct tiled_layer *group)
{
    const bool is_marked = is_marked_storey(tiled->document, group->node);
    group->is_storey = is_marked || !tiled->has_marked_storeys;
    if (group->is_storey)
        group->storey = tiled->storey_count++;
    if (is_marked) /* the offset only raises it in Tiled's picture */
        group->offset_x = group->offset_y = 0;
}

static bool add_layers(struct tiled *tiled, const struct tiled_layer *group)
{
    const json_t *layers = document_list(tiled->document, group->node, "layers");
    for (size_t l = 0; l < json_array_size(layers); l++) {
        struct tiled_layer layer = layer_in(tiled, group, json_array_get(layers, l));
        const char *type = document_text(tiled->document, layer.node, "type");
        const bool is_group = strcmp(type, "group") == 0;
        if (is_group && group->node == tiled->document->root)
            number_storey(tiled, &layer);
        tiled->has_image_layers |= strcmp(type, "imagelayer") == 0;
        if (!layer.name || (is_group && !LIST_PUSH(tiled->groups, layer)) ||
            (strcmp(type, "tilelayer") == 0 && !LIST_PUSH(tiled->tile_layers, layer)) ||
            (strcmp(type, "objectgroup") == 0 && !LIST_PUSH(tiled->object_layers, layer)))
            return messages_no_memory(tiled->document->messages);
        if (is_group && !add_layers(tiled, &layer))
            return false;
    }
    return !tiled->document->failed;
}

bool tiled_read(struct tiled *tiled, struct document *document, struct texts *files)
{
    json_t *root = document->root;
    *tiled = (struct tiled){
        .document = document, .files = files, .is_map = is_map(document), .size = document->size};
    if (!tiled->is_map)
        return add_tileset(tiled, root);
    if (!read_grid(tiled, root))
        return false;
    tiled->is_infinite = document_boolean(document, root, "infinite");
    if (!tiled->is_infinite) {
        tiled->width = (int32_t)document_integer(document, root, "width", REQUIRED, side_bounds);
        tiled->height = (int32_t)document_integer(document, root, "height", REQUIRED, side_bounds);
    }
    tiled->tile_width =
        (int32_t)document_integer(document, root, "tilewidth", REQUIRED, side_bounds);
    tiled->tile_height =
        (int32_t)document_integer(document, root, "tileheight", REQUIRED, side_bounds);
    tiled->view.tile_width = tiled->tile_width;
    tiled->view.tile_height = tiled->tile_height;
    if (projection_is_of_hexagons(&tiled->view))
        set_hexagon_side(&tiled->view,
                         (int32_t)document_integer(document, root, "hexsidelength", 0,
                                                   (struct bounds){0, MAX_TILED_SIDE}));
    const json_t *tilesets = document_list(document, root, "tilesets");
    for (size_t s = 0; s < json_array_size(tilesets); s++)
        if (!add_tileset(tiled, json_array_get(tilesets, s)))
            return false;
    const json_t *layers = document_list(document, root, "layers");
    for (size_t l = 0; l < json_array_size(layers); l++)
        tiled->has_marked_storeys |= is_marked_storey(document, json_array_get(layers, l));
    const bool was_read =
        add_layers(tiled, &(struct tiled_layer){root, .shows = true, .opacity = 1});
    tiled->storey_count = MAX(tiled->storey_count, 1);
    return was_read;
}

void tiled_free(struct tiled *tiled)
{
    for (size_t s = 0; s < tiled->tilesets.count; s++) {
        json_decref(tiled->tilesets.at[s].tiles);
        if (tiled->tilesets.at[s].document != tiled->document)
            document_free(tiled->tilesets.at[s].document);
    }
    free(tiled->tilesets.at);
    free(tiled->tile_layers.at);
    free(tiled->object_layers.at);
    free(tiled->groups.at);
    arena_free(&tiled->arena);
}

const struct tiled_tileset *tiled_tileset_of(const struct tiled *tiled, uint32_t gid)
{
    size_t low = 0, high = tiled->tilesets.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (tiled->tilesets.at[middle].first_gid <= (gid & TILED_ID_MASK))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &tiled->tilesets.at[low - 1] : NULL;
}
