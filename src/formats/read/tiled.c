/* Reads a Tiled map as a layout. A tile is known by its image and its place in it. */
#include "formats/read/readers.h"

#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/sprite_uses.h"
#include "formats/tiled/tiled.h"
#include "io/path.h"
#include "io/text.h"

enum { CACHE_BITS = 16, MAX_DRAWN_TILES = 1 << 21 };

#define NO_ATLAS UINT32_MAX

/* What one of the map's tile sets is to the rules. */
struct meaning {
    uint32_t atlas, copy;
    uint32_t *faces; /* for RULES-tiles.png, by id; else NULL */
    uint32_t face_count;
};

struct known_gid {
    uint32_t gid, face;
};

struct tiled_reader {
    struct layout_reader *reader;
    const struct scenario *scenario;
    struct tiled tiled;
    struct sprite_uses uses;
    struct meaning *meanings; /* for each tile set */
    uint32_t layer;           /* that is being read */
    struct known_gid *cache;  /* for that layer */
};

/* The very file is best. A map that was moved still has the image's name. */
static uint32_t atlas_of_image(const struct tiled_reader *map, const struct document *document,
                               const char *image, bool is_atlas)
{
    const char *path = path_given_by(&map->reader->arena, document->path, image);
    uint32_t found = NO_ATLAS;
    for (uint32_t a = 0; path && a < map->scenario->atlas_count; a++) {
        const struct atlas *atlas = &map->scenario->atlases[a];
        if ((atlas->name != NULL) != is_atlas ||
            strcmp(path_name(atlas->path), path_name(path)) != 0)
            continue;
        if (file_same(atlas->path, path))
            return a;
        found = MIN(found, a);
    }
    return found;
}

/* Several atlases may be cut from one image; the tile set's name then tells which is meant. */
static void find_atlas(const struct tiled_reader *map, const struct tiled_tileset *tileset,
                       const char *image, struct meaning *meaning)
{
    const char *name = document_text(tileset->document, tileset->node, "name");
    const size_t length = strcspn(name, " ");
    meaning->atlas = atlas_of_image(map, tileset->document, image, true);
    for (uint32_t a = 0; meaning->atlas != NO_ATLAS && a < map->scenario->atlas_count; a++) {
        const struct atlas *atlas = &map->scenario->atlases[a];
        if (atlas->name && strncmp(atlas->name, name, length) == 0 && !atlas->name[length] &&
            file_same(atlas->path, map->scenario->atlases[meaning->atlas].path))
            meaning->atlas = a;
    }
    for (const struct meaning *earlier = map->meanings; earlier < meaning; earlier++)
        meaning->copy += earlier->atlas == meaning->atlas;
}

static bool read_drawn_tiles(const struct tiled_reader *map, const struct tiled_tileset *tileset,
                             struct meaning *meaning)
{
    struct document *document = tileset->document;
    struct legend legend;
    meaning->face_count =
        (uint32_t)document_integer(document, tileset->node, "tilecount", map->scenario->index_count,
                                   (struct bounds){0, MAX_DRAWN_TILES});
    meaning->faces = ARENA_NEW(&map->reader->arena, uint32_t, meaning->face_count);
    if (!meaning->faces)
        return messages_no_memory(document->messages);
    if (!legend_init(&legend, map->reader, BY_PART))
        return false;
    for (uint32_t id = 0; id < meaning->face_count; id++) {
        const char *name = tiled_class(document, tiled_tile(tileset, id));
        meaning->faces[id] = *name ? legend_next(&legend, find_part(map->reader, name))
                                   : face_of_index(map->scenario, id);
    }
    return !document->failed;
}

static bool is_drawn_tiles(const char *image)
{
    const size_t length = strlen(image), ending = strlen(DRAWN_TILES_ENDING);
    return length >= ending && strcmp(image + length - ending, DRAWN_TILES_ENDING) == 0;
}

static bool find_meanings(struct tiled_reader *map)
{
    struct arena *arena = &map->reader->arena;
    bool has_drawn_tiles = false;
    map->meanings = ARENA_NEW(arena, struct meaning, map->tiled.tilesets.count);
    map->cache = ARENA_NEW(arena, struct known_gid, (size_t)1 << CACHE_BITS);
    if (!sprite_uses_find(map->scenario, arena, &map->uses) || arena->failed)
        return messages_no_memory(map->reader->messages);
    for (size_t s = 0; s < map->tiled.tilesets.count; s++) {
        const struct tiled_tileset *tileset = &map->tiled.tilesets.at[s];
        const char *image = document_text(tileset->document, tileset->node, "image");
        find_atlas(map, tileset, image, &map->meanings[s]);
        if (arena->failed)
            return messages_no_memory(map->reader->messages);
        if (map->meanings[s].atlas == NO_ATLAS && !has_drawn_tiles && is_drawn_tiles(image)) {
            has_drawn_tiles = true;
            if (!read_drawn_tiles(map, tileset, &map->meanings[s]))
                return false;
        }
        if (tileset->document->failed)
            return false;
    }
    return true;
}

static uint32_t face_of_use(const struct tiled_reader *map, struct sprite_use wanted)
{
    const struct sprite_use *use = sprite_uses_get(&map->uses, wanted);
    for (uint32_t pose = 0; use && pose < POSES; pose++)
        if (pose_after(use->pose, pose) == wanted.pose)
            return face_in_pose(map->scenario, use->face, pose);
    return NO_FACE;
}

static bool belongs_here(const struct tiled_reader *map, uint32_t face)
{
    return face != NO_FACE && map->scenario->faces[face].layer == map->layer;
}

/* A map that inlay did not write has one copy of each atlas, so the layer and the pose decide. */
static uint32_t face_of_sprite(const struct tiled_reader *map, struct sprite_use wanted)
{
    const uint32_t face = face_of_use(map, wanted);
    for (wanted.copy = 0; !belongs_here(map, face) && sprite_uses_get(&map->uses, wanted);
         wanted.copy++) {
        const uint32_t other = face_of_use(map, wanted);
        if (belongs_here(map, other))
            return other;
    }
    return face;
}

static uint32_t face_of_gid(const struct tiled_reader *map, uint32_t gid)
{
    const struct tiled_tileset *tileset = tiled_tileset_of(&map->tiled, gid);
    if (!tileset)
        return (gid & TILED_ID_MASK) == 0 ? BLANK : NO_FACE;
    const struct meaning *meaning = &map->meanings[tileset - map->tiled.tilesets.at];
    const uint32_t id = (gid & TILED_ID_MASK) - tileset->first_gid, pose = pose_of_flags(gid);
    if (meaning->faces)
        return id < meaning->face_count && meaning->faces[id] != NO_FACE
                   ? face_in_pose(map->scenario, meaning->faces[id], pose)
                   : NO_FACE;
    if (meaning->atlas != NO_ATLAS)
        return face_of_sprite(map, (struct sprite_use){meaning->atlas, meaning->copy, id, pose, 0});
    const char *image = document_text(tileset->document, tiled_tile(tileset, id), "image");
    const uint32_t atlas = atlas_of_image(map, tileset->document, image, false);
    return face_of_sprite(map, (struct sprite_use){atlas, 0, 0, pose, 0});
}

static bool refuse_gid(const struct tiled_reader *map, const json_t *layer, uint32_t cell,
                       uint32_t gid)
{
    const struct tiled_tileset *tileset = tiled_tileset_of(&map->tiled, gid);
    struct document *document = map->tiled.document;
    if (map->reader->arena.failed)
        return messages_no_memory(document->messages);
    const bool is_known = face_of_gid(map, gid & TILED_ID_MASK) != NO_FACE;
    return document_error(
        document, layer, "tile %u of the tile set '%s', at %d, %d on the layer '%s', %s",
        (unsigned)((gid & TILED_ID_MASK) - (tileset ? tileset->first_gid : 0)),
        tileset ? document_text(tileset->document, tileset->node, "name") : "",
        (int)map_x(&map->scenario->map, cell), (int)map_y(&map->scenario->map, cell),
        document_text(document, layer, "name"),
        is_known ? "is flipped or turned in a way that the rules do not allow"
                 : "is no tile of the rules");
}

static bool read_layer(struct tiled_reader *map, const json_t *node, uint32_t layer)
{
    struct layout *layout = map->reader->layout;
    uint32_t *grid = layout_layer(layout, layer);
    map->layer = layer;
    memset(map->cache, 0, sizeof *map->cache << CACHE_BITS);
    bool goes_on = tiled_layer_gids(&map->tiled, node, grid);
    for (uint32_t cell = 0; goes_on && cell < layout->cells; cell++) {
        const uint32_t gid = grid[cell];
        struct known_gid *known = &map->cache[(gid ^ gid >> CACHE_BITS) % (1U << CACHE_BITS)];
        if (known->gid != gid)
            *known = (struct known_gid){gid, face_of_gid(map, gid)};
        grid[cell] = known->face;
        goes_on =
            known->face != NO_FACE ? reader_goes_on(map->reader) : refuse_gid(map, node, cell, gid);
    }
    return goes_on;
}

/* An object that was dragged without snapping counts for the nearest cell. */
static int32_t nearest_cell(struct document *document, const json_t *object, const char *key,
                            int32_t tile_size)
{
    const double cells = document_real(document, object, key, 0) / tile_size;
    const double bounded = MAX(-MAX_TILED_SIDE, MIN(cells, MAX_TILED_SIDE));
    return (int32_t)(bounded + (bounded < 0 ? -0.5 : 0.5));
}

static bool read_pieces(const struct tiled_reader *map, const json_t *layer)
{
    struct document *document = map->tiled.document;
    const json_t *objects = document_list(document, layer, "objects");
    map->reader->lists_pieces = true;
    for (size_t o = 0; o < json_array_size(objects); o++) {
        const json_t *object = json_array_get(objects, o);
        const char *name = document_text(document, object, "name");
        struct listed_piece piece = {.source = document_source(document, object)};
        piece.pose = read_pose(document, tiled_property(document, object, "turn"), "value",
                               tiled_property(document, object, "flip"), "value");
        piece.x = nearest_cell(document, object, "x", map->tiled.tile_width);
        piece.y = nearest_cell(document, object, "y", map->tiled.tile_height);
        if (!*name)
            name = tiled_class(document, object);
        if (document->failed || !list_piece(map->reader, name, piece))
            return false;
    }
    return !document->failed;
}

static bool read_map(struct tiled_reader *map)
{
    const struct tiled *tiled = &map->tiled;
    struct document *document = tiled->document;
    if (!tiled->is_map)
        return document_error(document, NULL, "this is a tile set, not a map");
    if (!check_layout_size(map->reader, (size_t)tiled->width, (size_t)tiled->height) ||
        !find_meanings(map))
        return false;
    for (size_t l = 0; l < tiled->tile_layers.count; l++) {
        const json_t *node = tiled->tile_layers.at[l];
        uint32_t layer;
        if (!claim_layer(map->reader, document_text(document, node, "name"),
                         tiled->tile_layers.count, &layer) ||
            (layer != NO_LAYER && !read_layer(map, node, layer)))
            return false;
    }
    for (size_t l = 0; l < tiled->object_layers.count; l++) {
        const json_t *node = tiled->object_layers.at[l];
        if (text_same(document_text(document, node, "name"), PIECES_LAYER) &&
            !read_pieces(map, node))
            return false;
    }
    return !document->failed;
}

bool read_tiled(struct layout_reader *reader, struct document *document)
{
    if (!tiled_is_document(document))
        return document_error(document, NULL, "this is not a Tiled map");
    struct tiled_reader map = {.reader = reader, .scenario = reader->scenario};
    const bool was_read = tiled_read(&map.tiled, document, reader->files) && read_map(&map);
    tiled_free(&map.tiled);
    return was_read;
}
