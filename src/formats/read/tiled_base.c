/* Reads what a Tiled map holds besides its layout, for a new layout to be written over it. */
#include <stdlib.h>
#include <string.h>

#include "formats/read/tiled_reader.h"
#include "formats/tiled/base_map.h"
#include "formats/tiled/flags.h"
#include "formats/tiled/places.h"
#include "formats/tiled/tileset_file.h"
#include "formats/tiled/tree.h"
#include "io/path.h"
#include "io/text.h"

enum { MAX_GROUP_DEPTH = 24, MAX_KEPT_CELLS = 1 << 28 };

/* Each word has a space on both sides. */
static const char NOT_OF_MAP[] = " layers tilesets type ";
static const char NOT_OF_LAYER[] = " chunks compression data encoding layers objects ";

static const struct bounds id_bounds = {0, INT32_MAX};

struct base_reader {
    struct tiled_reader map;
    const struct base_request *request;
    struct document *document;
    struct arena *arena;
    struct base_map *base;
    uint32_t *tile_claims, *object_claims;     /* the layer of the rules for each, or NO_LAYER */
    size_t tile_layers, object_layers, groups; /* how many have been met */
    uint64_t kept_cells;
};

static struct node *copy_of(const struct base_reader *reader, json_t *from, const char *skipped,
                            struct node *list)
{
    struct node *node = node_add(reader->arena, list, (struct node){0});
    tree_move(tree_of(reader->document, from, skipped, reader->arena), reader->document->path,
              reader->request->new_path, reader->arena, node);
    return node;
}

/* How far `at` moves an object. */
static struct object_place object_shift(const struct base_reader *reader)
{
    const struct point at = reader->request->at;
    const struct projection *view = &reader->map.tiled.view;
    const struct object_place end = place_of_cell(view, at.x, at.y),
                              start = place_of_cell(view, 0, 0);
    return (struct object_place){end.x - start.x, end.y - start.y};
}

/* An image goes by the screen, where each further row moves an isometric map to the right. */
static struct object_place image_shift(const struct base_reader *reader)
{
    const struct tiled *tiled = &reader->map.tiled;
    const double x = reader->request->at.x, y = reader->request->at.y;
    if (tiled->view.grid != GRID_ISOMETRIC)
        return object_shift(reader);
    const int32_t further_rows = map_rows(&reader->map.scenario->map) - tiled->height;
    return (struct object_place){(x - y + further_rows) * tiled->tile_width / 2,
                                 (x + y) * tiled->tile_height / 2};
}

static void shift(const struct base_reader *reader, const json_t *from, const char *key,
                  double pixels, struct node *to)
{
    if (pixels != 0)
        node_add(reader->arena, to,
                 tree_number(reader->arena, key,
                             document_real(reader->document, from, key, 0) + pixels));
}

/* A tile set need not say how many tiles it has. */
static void note_gid(const struct base_reader *reader, uint32_t gid)
{
    const struct tiled_tileset *given = tiled_tileset_of(&reader->map.tiled, gid);
    struct base_set *set =
        given ? &reader->base->sets[given - reader->map.tiled.tilesets.at] : NULL;
    if (set && !set->sprites)
        set->id_count = MAX(set->id_count, (gid & TILED_ID_MASK) - set->first_gid + 1);
}

static bool keep_cells(struct base_reader *reader, const json_t *node, struct base_layer *layer)
{
    const struct map *map = &reader->map.scenario->map;
    const struct box old = reader->map.box;
    const size_t cells = (size_t)old.width * (size_t)old.height;
    const size_t new_cells = (size_t)map->width * (size_t)map_rows(map);
    if ((reader->kept_cells += MAX(cells, new_cells)) > MAX_KEPT_CELLS)
        return document_error(reader->document, node,
                              "the layers to keep are past the limit of %d cells", MAX_KEPT_CELLS);
    layer->gids = ARENA_NEW(reader->arena, uint32_t, new_cells);
    uint32_t *gids = layer->gids ? memory_new(cells, sizeof *gids) : NULL;
    if (!gids)
        return messages_no_memory(reader->document->messages);
    const bool was_read = tiled_chunk_gids(&reader->map.tiled, node, node, old, gids);
    size_t cut = 0;
    for (size_t cell = 0; was_read && cell < cells; cell++) {
        const int64_t x = (int64_t)(cell % (size_t)old.width) + reader->request->at.x;
        const int64_t y = (int64_t)(cell / (size_t)old.width) + reader->request->at.y;
        if (x >= 0 && y >= 0 && x < map->width && y < map_rows(map))
            note_gid(reader, layer->gids[y * map->width + x] = gids[cell]);
        else
            cut += gids[cell] != 0;
    }
    free(gids);
    if (cut > 0)
        messages_warning(reader->document->messages, document_source(reader->document, node),
                         "what lies off the map is left out: %zu cell%s of the layer '%s'", cut,
                         cut == 1 ? "" : "s", node_text_of(layer->node, "name"));
    node_integer(reader->arena, layer->node, "width", map->width);
    node_integer(reader->arena, layer->node, "height", map_rows(map));
    return was_read && budget_allows(&reader->map.reader->work, cells, reader->document->messages);
}

static bool read_tile_layer(struct base_reader *reader, const json_t *node,
                            struct base_layer *layer)
{
    const struct tiled_layer *given = &reader->map.tiled.tile_layers.at[reader->tile_layers];
    const uint32_t stands_for = reader->tile_claims[reader->tile_layers++];
    if (given->is_art)
        layer->role = node_text_of(layer->node, "name");
    else if (stands_for != NO_LAYER)
        layer->role = arena_format(reader->arena, "%s%s", reader->map.scenario->layers[stands_for],
                                   given->has_tiles_ending ? TILES_ENDING : "");
    return layer->role || keep_cells(reader, node, layer);
}

/* The objects of `things` and `areas` are not read as a part of the layout, so their form tells. */
static bool is_own_object(const struct base_reader *reader, const char *role, const json_t *node,
                          const struct map_object *object)
{
    struct document *document = reader->document;
    if (!role || strcmp(role, HEADROOM_LAYER) == 0)
        return false;
    if (strcmp(role, OWN_PREFIX PIECES_LAYER) == 0)
        return is_listed_piece(&reader->map, node, object);
    if (strcmp(role, OWN_PREFIX AREAS_LAYER) == 0)
        return is_named_for_class(document, node) && tiled_property(document, node, "cells");
    if (strcmp(role, OWN_PREFIX THINGS_LAYER) == 0)
        return is_named_for_class(document, node) &&
               tiled_property(document, document->root, "generator");
    return is_thing(&reader->map, node, object);
}

static const char *role_of_objects(struct base_reader *reader)
{
    static const char *const lists[] = {OWN_PREFIX PIECES_LAYER, OWN_PREFIX THINGS_LAYER,
                                        OWN_PREFIX AREAS_LAYER};
    const char *name = reader->map.tiled.object_layers.at[reader->object_layers].name;
    const uint32_t layer = reader->object_claims[reader->object_layers++];
    if (layer != NO_LAYER) {
        reader->map.layer = layer;
        return reader->map.scenario->layers[layer];
    }
    if (strcmp(name, HEADROOM_LAYER) == 0)
        return HEADROOM_LAYER;
    for (size_t l = 0; l < COUNT_OF(lists); l++)
        if (text_same(name, lists[l]) || text_same(name, lists[l] + strlen(OWN_PREFIX)))
            return lists[l];
    return NULL;
}

static bool read_objects(struct base_reader *reader, const json_t *node, struct base_layer *layer)
{
    const json_t *objects = document_list(reader->document, node, "objects");
    const struct scenario *scenario = reader->map.scenario;
    layer->role = role_of_objects(reader);
    reader->map.storey = layer->storey;
    layer->others = node_add(reader->arena, NULL, (struct node){"objects", .kind = NODE_LIST});
    layer->own = ARENA_NEW(reader->arena, struct base_object, json_array_size(objects));
    for (size_t o = 0; !reader->arena->failed && o < json_array_size(objects); o++) {
        json_t *given = json_array_get(objects, o);
        const struct map_object object = read_object(&reader->map, given, false);
        const bool is_own = is_own_object(reader, layer->role, given, &object);
        struct node *copy = copy_of(reader, given, "", is_own ? NULL : layer->others);
        const int64_t id = document_integer(reader->document, given, "id", 0, id_bounds);
        reader->base->next_object_id = MAX(reader->base->next_object_id, id + 1);
        if (is_own) {
            const uint32_t face = object_face(&reader->map, &object);
            const struct face *shown = face == NO_FACE ? NULL : &scenario->faces[face];
            layer->own[layer->own_count++] = (struct base_object){
                copy,
                shown && object.place.part == BLANK
                    ? scenario->parts[part_shown(shown)].name
                    : arena_text(reader->arena, object.name, strlen(object.name)),
                point_plus((struct point){object.place.x, object.place.y, object.place.z},
                           (struct point){reader->request->at.x, reader->request->at.y, 0})};
        } else {
            shift(reader, given, "x", object_shift(reader).x, copy);
            shift(reader, given, "y", object_shift(reader).y, copy);
            note_gid(reader, object.gid);
        }
        if (reader->document->failed || !reader_goes_on(reader->map.reader))
            return false;
    }
    return true;
}

static void read_group(struct base_reader *reader, struct base_layer *layer)
{
    const struct tiled_layer *given = &reader->map.tiled.groups.at[reader->groups++];
    if (given->is_storey && map_is_3d(&reader->map.scenario->map)) {
        layer->role = STOREY_PROPERTY;
        layer->storey = given->storey;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static bool read_layers(struct base_reader *reader, const json_t *parent, size_t group, int depth)
{
    struct document *document = reader->document;
    struct base_map *base = reader->base;
    const json_t *layers = document_list(document, parent, "layers");
    if (depth > MAX_GROUP_DEPTH)
        return document_error(document, parent, "this is past the limit of %d groups in each other",
                              MAX_GROUP_DEPTH);
    for (size_t l = 0; l < json_array_size(layers); l++) {
        json_t *node = json_array_get(layers, l);
        const char *type = document_text(document, node, "type");
        struct base_layer layer = {copy_of(reader, node, NOT_OF_LAYER, NULL), .group = group,
                                   .storey = group == NO_GROUP ? 0 : base->layers.at[group].storey};
        base->next_layer_id =
            MAX(base->next_layer_id, document_integer(document, node, "id", 0, id_bounds) + 1);
        if ((strcmp(type, "tilelayer") == 0 && !read_tile_layer(reader, node, &layer)) ||
            (strcmp(type, "objectgroup") == 0 && !read_objects(reader, node, &layer)))
            return false;
        if (strcmp(type, "imagelayer") == 0) {
            shift(reader, node, "offsetx", image_shift(reader).x, layer.node);
            shift(reader, node, "offsety", image_shift(reader).y, layer.node);
        }
        if (strcmp(type, "group") == 0)
            read_group(reader, &layer);
        if (reader->arena->failed || !LIST_PUSH(base->layers, layer))
            return messages_no_memory(document->messages);
        if (strcmp(type, "group") == 0 &&
            !read_layers(reader, node, base->layers.count - 1, depth + 1))
            return false;
    }
    return !document->failed;
}

static uint32_t sprite_named(const struct scenario *scenario, struct named_sprite wanted)
{
    for (uint32_t s = scenario->face_count; wanted.atlas && s < scenario->art->sprite_count; s++) {
        const struct art *art = sprite_art(scenario, s);
        if (art->sprite == wanted.number && strcmp(art->atlas->name, wanted.atlas) == 0)
            return s;
    }
    return BLANK;
}

static void find_sprites(const struct base_reader *reader, const struct meaning *meaning,
                         struct base_set *set)
{
    uint32_t *sprites = ARENA_NEW(reader->arena, uint32_t, meaning->face_count);
    for (uint32_t id = 0; sprites && id < meaning->face_count; id++)
        sprites[id] = meaning->faces[id] != NO_FACE
                          ? meaning->faces[id]
                          : sprite_named(reader->map.scenario,
                                         sprite_of_gid(&reader->map, set->first_gid + id));
    set->sprites = sprites;
    set->id_count = meaning->face_count;
}

/* A sheet must be cut as the atlas is, and a collection must be its file or have its name. */
static void find_atlas(const struct base_reader *reader, const struct tiled_tileset *given,
                       const struct meaning *meaning, struct base_set *set)
{
    const struct scenario *scenario = reader->map.scenario;
    if (meaning->atlas != NO_ATLAS) {
        const struct atlas *atlas = &scenario->atlases[meaning->atlas];
        if (node_integer_of(set->tree, "tilewidth") == atlas->tile_width &&
            node_integer_of(set->tree, "tileheight") == atlas->tile_height &&
            node_integer_of(set->tree, "margin") == atlas->margin &&
            node_integer_of(set->tree, "spacing") == atlas->spacing)
            set->atlas = atlas;
        set->copy = meaning->copy;
    }
    for (uint32_t a = 0;
         !node_member(set->tree, "image") && !set->atlas && a < scenario->atlas_count; a++) {
        const struct atlas *atlas = &scenario->atlases[a];
        if (!atlas->tileset || atlas->path)
            continue;
        set->copy = set->source ? 0 : copy_named(atlas, node_text_of(set->tree, "name"));
        if (set->source ? file_same(given->document->path, atlas->tileset->path)
                        : set->copy != NO_NUMBER)
            set->atlas = atlas;
    }
}

static bool read_sets(const struct base_reader *reader)
{
    const struct tiled *tiled = &reader->map.tiled;
    const char *to = reader->request->new_path;
    struct base_map *base = reader->base;
    base->sets = ARENA_NEW(reader->arena, struct base_set, tiled->tilesets.count);
    for (; !reader->arena->failed && base->set_count < tiled->tilesets.count; base->set_count++) {
        const struct tiled_tileset *given = &tiled->tilesets.at[base->set_count];
        const struct meaning *meaning = &reader->map.meanings[base->set_count];
        struct base_set *set = &base->sets[base->set_count];
        struct document *document = given->document;
        *set = (struct base_set){node_add(reader->arena, NULL, (struct node){0}),
                                 .first_gid = given->first_gid};
        tree_move(tileset_tree(given, reader->arena), document->path, to, reader->arena, set->tree);
        if (document != reader->document)
            set->source = path_relative(reader->arena, to, document->path);
        set->id_count = (uint32_t)document_integer(document, given->node, "tilecount", 1,
                                                   (struct bounds){0, TILED_ID_MASK});
        const struct node *tiles = node_member(set->tree, "tiles");
        EACH_CHILD (tile, tiles)
            set->id_count = MAX(set->id_count, (uint32_t)node_integer_of(tile, "id") + 1);
        if (meaning->faces)
            find_sprites(reader, meaning, set);
        else
            find_atlas(reader, given, meaning, set);
        if (document->failed)
            return false;
    }
    return !reader->arena->failed || messages_no_memory(reader->document->messages);
}

/* `claims` is room for those of the tile layers. */
static bool claim_storey(struct base_reader *reader, uint32_t *claims)
{
    struct tiled_reader *map = &reader->map;
    const struct tiled *tiled = &map->tiled;
    memset(map->reader->has_layer, 0, sizeof map->reader->has_layer);
    if (!claim_tile_layers(map, claims))
        return false;
    for (size_t l = 0; l < tiled->tile_layers.count; l++)
        if (is_in_storey(map, &tiled->tile_layers.at[l]))
            reader->tile_claims[l] = claims[l];
    for (size_t l = 0; l < tiled->object_layers.count; l++)
        if (is_in_storey(map, &tiled->object_layers.at[l]))
            reader->object_claims[l] =
                claim_object_layer(map, tiled->object_layers.at[l].name) ? map->layer : NO_LAYER;
    return true;
}

/* What there is to say of the layout's layers was said when it was read. */
static bool claim_quietly(struct base_reader *reader)
{
    struct tiled_reader *map = &reader->map;
    struct layout_reader *layout = map->reader;
    const int32_t depth = map_is_3d(&map->scenario->map) ? map->tiled.storey_count : 1;
    uint32_t *claims = ARENA_NEW(&layout->arena, uint32_t, map->tiled.tile_layers.count);
    reader->tile_claims = ARENA_NEW(&layout->arena, uint32_t, map->tiled.tile_layers.count);
    reader->object_claims = ARENA_NEW(&layout->arena, uint32_t, map->tiled.object_layers.count);
    if (layout->arena.failed)
        return messages_no_memory(layout->messages);
    struct messages unwanted = {0};
    layout->messages = &unwanted;
    while (map->storey < depth && claim_storey(reader, claims))
        map->storey++;
    layout->messages = reader->document->messages;
    if (unwanted.out_of_memory)
        messages_no_memory(layout->messages);
    else if (unwanted.errors > 0)
        document_error(reader->document, NULL, "two layers have the same name");
    messages_free(&unwanted);
    return map->storey == depth;
}

static bool read_base(struct base_reader *reader)
{
    struct document *document = reader->document;
    const struct tiled *tiled = &reader->map.tiled;
    struct base_map *base = reader->base;
    if (!open_finite_map(&reader->map, document) || !index_parts(reader->map.reader) ||
        !find_meanings(&reader->map) || !claim_quietly(reader))
        return false;
    reader->map.box = (struct box){0, 0, tiled->width, tiled->height};
    base->tile_width = tiled->tile_width;
    base->tile_height = tiled->tile_height;
    base->next_layer_id =
        MAX(1, document_integer(document, document->root, "nextlayerid", 1, id_bounds));
    base->next_object_id =
        MAX(1, document_integer(document, document->root, "nextobjectid", 1, id_bounds));
    base->tree = copy_of(reader, document->root, NOT_OF_MAP, NULL);
    return read_sets(reader) && read_layers(reader, document->root, NO_GROUP, 0) &&
           (!reader->map.reader->arena.failed || messages_no_memory(document->messages));
}

bool read_base_map(const struct base_request *request, const struct scenario *scenario,
                   struct arena *arena, struct base_map *map)
{
    const char *path = request->path;
    if (!path_has_ending(path, ".tmx") && !path_has_ending(path, ".tmj") &&
        !path_has_ending(path, ".json"))
        return true;
    struct texts files = {0};
    struct document document;
    struct layout_reader layout = {.scenario = scenario,
                                   .messages = request->messages,
                                   .work = budget_with_grace(request->clock),
                                   .files = &files,
                                   .path = path,
                                   .file_layer = request->layer};
    struct base_reader reader = {
        {.reader = &layout, .scenario = scenario}, request, &document, arena, .base = map};
    const bool was_read = document_read(&document, path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE,
                                        request->clock, request->messages) &&
                          (!tiled_is_document(&document) || read_base(&reader));
    tiled_free(&reader.map.tiled);
    document_free(&document);
    arena_free(&layout.arena);
    texts_free(&files);
    return was_read;
}
