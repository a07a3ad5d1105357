/* A tile of a Tiled map is known by its image and its place in it. */
#include "formats/read/tiled_reader.h"

#include <stdlib.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/tileset_file.h"
#include "io/path.h"
#include "io/text.h"

enum { CACHE_BITS = 16, MAX_DRAWN_TILES = 1 << 21 };

struct known_gid {
    uint32_t gid, face;
};

/* The very file is best. A map that was moved still has the image's name. */
static uint32_t atlas_of_image(const struct tiled_reader *map, const struct document *document,
                               const char *image, bool is_atlas)
{
    const char *path = path_given_by(&map->reader->arena, document->path, image);
    uint32_t found = NO_ATLAS;
    for (uint32_t a = 0; path && a < map->scenario->atlas_count; a++) {
        const struct atlas *atlas = &map->scenario->atlases[a];
        if (!atlas->path || (atlas->name != NULL) != is_atlas ||
            strcmp(path_name(atlas->path), path_name(path)) != 0)
            continue;
        if (file_same(atlas->path, path))
            return a;
        found = MIN(found, a);
    }
    return found;
}

uint32_t copy_named(const struct atlas *atlas, const char *name)
{
    const char *own = atlas->tileset ? node_text_of(atlas->tileset->tree, "name") : "";
    const size_t length = strlen(own);
    if (length == 0 || strncmp(own, name, length) != 0)
        return NO_NUMBER;
    if (strncmp(name + length, " (", 2) == 0)
        return (uint32_t)strtoul(name + length + 2, NULL, 10) - 1;
    return name[length] ? NO_NUMBER : 0;
}

/* Several atlases may be cut from one image; the tile set's name then tells which is meant. */
static void find_atlas(const struct tiled_reader *map, const struct tiled_tileset *tileset,
                       const char *image, struct meaning *meaning)
{
    const char *name = document_text(tileset->document, tileset->node, "name");
    const char *word = word_of_text(&map->reader->arena, name);
    const size_t length = strcspn(name, " ");
    bool is_named = false;
    meaning->atlas = atlas_of_image(map, tileset->document, image, true);
    for (uint32_t a = 0;
         word && meaning->atlas != NO_ATLAS && !is_named && a < map->scenario->atlas_count; a++) {
        const struct atlas *atlas = &map->scenario->atlases[a];
        if (!atlas->name || !atlas->path ||
            !file_same(atlas->path, map->scenario->atlases[meaning->atlas].path))
            continue;
        is_named = strcmp(atlas->name, word) == 0 || copy_named(atlas, name) != NO_NUMBER;
        if (is_named || (strncmp(atlas->name, name, length) == 0 && !atlas->name[length]))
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
        if (*name)
            meaning->faces[id] = legend_next(&legend, find_part(map->reader, name));
        else if (tiled_property(document, tiled_tile(tileset, id), ATLAS_PROPERTY))
            meaning->faces[id] = NO_FACE;
        else
            meaning->faces[id] = face_of_index(map->scenario, id);
    }
    return !document->failed;
}

static bool is_drawn_tiles(const char *image)
{
    const size_t length = strlen(image), ending = strlen(DRAWN_TILES_ENDING);
    return length >= ending && strcmp(image + length - ending, DRAWN_TILES_ENDING) == 0;
}

bool find_meanings(struct tiled_reader *map)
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
    const struct lattice *lattice = map->tiled.lattice;
    for (uint32_t pose = 0; use && pose < lattice_pose_count(lattice); pose++)
        if (lattice_pose_after(lattice, use->pose, pose) == wanted.pose)
            return face_in_pose(map->scenario, use->face,
                                pose_on_ground(map->scenario->map.grid, pose));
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

/* Two tile sets with one name and one image became two atlases, or their tiles share pictures. */
static uint32_t face_in_any_atlas(const struct tiled_reader *map, struct sprite_use wanted)
{
    const uint32_t face = face_of_sprite(map, wanted);
    if (wanted.atlas == NO_ATLAS || belongs_here(map, face))
        return face;
    const struct atlas *given = &map->scenario->atlases[wanted.atlas];
    for (wanted.atlas = 0; wanted.atlas < map->scenario->atlas_count; wanted.atlas++) {
        const struct atlas *atlas = &map->scenario->atlases[wanted.atlas];
        if (!atlas->path || strcmp(atlas->path, given->path) != 0 ||
            atlas->tile_width != given->tile_width || atlas->tile_height != given->tile_height ||
            atlas->margin != given->margin || atlas->spacing != given->spacing)
            continue;
        const uint32_t other = face_of_sprite(map, wanted);
        if (belongs_here(map, other))
            return other;
    }
    return face;
}

/*
 * An image may be in several collections, and in one twice. A tile of the layer in hand is best,
 * then one of a set of the same name, then one with the same id.
 */
static uint32_t face_in_collection(const struct tiled_reader *map,
                                   const struct tiled_tileset *tileset, const char *image,
                                   uint32_t id, uint32_t pose)
{
    const char *name = document_text(tileset->document, tileset->node, "name");
    const char *path = path_given_by(&map->reader->arena, tileset->document->path, image);
    uint32_t best = NO_FACE, best_rank = 0;
    for (uint32_t a = 0; path && a < map->scenario->atlas_count; a++) {
        const struct tileset_file *file = map->scenario->atlases[a].tileset;
        const uint32_t copy = copy_named(&map->scenario->atlases[a], name);
        for (uint32_t i = 0; file && i < file->image_count; i++) {
            if (strcmp(path_name(file->images[i].path), path_name(path)) != 0)
                continue;
            const uint32_t face =
                face_of_sprite(map, (struct sprite_use){a, copy == NO_NUMBER ? 0 : copy,
                                                        file->images[i].id, .pose = pose});
            const uint32_t rank = 1 + 4U * belongs_here(map, face) + 2U * (copy != NO_NUMBER) +
                                  (file->images[i].id == id);
            if (face != NO_FACE && rank > best_rank) {
                best = face;
                best_rank = rank;
            }
        }
    }
    return best;
}

uint32_t face_of_gid(const struct tiled_reader *map, uint32_t gid)
{
    const struct tiled_tileset *tileset = tiled_tileset_of(&map->tiled, gid);
    if (!tileset)
        return (gid & TILED_ID_MASK) == 0 ? BLANK : NO_FACE;
    const struct meaning *meaning = &map->meanings[tileset - map->tiled.tilesets.at];
    const uint32_t id = (gid & TILED_ID_MASK) - tileset->first_gid,
                   pose = pose_of_flags(map->tiled.lattice, gid);
    if (meaning->faces)
        return id < meaning->face_count && meaning->faces[id] != NO_FACE
                   ? face_in_pose(map->scenario, meaning->faces[id],
                                  pose_on_ground(map->scenario->map.grid, pose))
                   : NO_FACE;
    if (meaning->atlas != NO_ATLAS)
        return face_in_any_atlas(
            map, (struct sprite_use){meaning->atlas, meaning->copy, id, .pose = pose});
    const char *image = document_text(tileset->document, tiled_tile(tileset, id), "image");
    const uint32_t atlas = atlas_of_image(map, tileset->document, image, false);
    return atlas == NO_ATLAS ? face_in_collection(map, tileset, image, id, pose)
                             : face_in_any_atlas(map, (struct sprite_use){atlas, .pose = pose});
}

struct named_sprite sprite_of_gid(const struct tiled_reader *map, uint32_t gid)
{
    const struct tiled_tileset *set = tiled_tileset_of(&map->tiled, gid);
    if (!set)
        return (struct named_sprite){gid ? NULL : "", 0};
    struct document *document = set->document;
    const struct meaning *meaning = &map->meanings[set - map->tiled.tilesets.at];
    const uint32_t id = (gid & TILED_ID_MASK) - set->first_gid;
    if (meaning->atlas != NO_ATLAS)
        return (struct named_sprite){map->scenario->atlases[meaning->atlas].name, id};
    if (meaning->faces) {
        const json_t *atlas = tiled_property(document, tiled_tile(set, id), ATLAS_PROPERTY);
        const json_t *sprite = tiled_property(document, tiled_tile(set, id), SPRITE_PROPERTY);
        return (struct named_sprite){json_string_value(json_object_get(atlas, "value")),
                                     (uint32_t)document_integer(document, sprite, "value", 0,
                                                                (struct bounds){0, INT32_MAX})};
    }
    for (uint32_t a = 0; a < map->scenario->atlas_count; a++)
        if (copy_named(&map->scenario->atlases[a], document_text(document, set->node, "name")) !=
            NO_NUMBER)
            return (struct named_sprite){map->scenario->atlases[a].name, id};
    return (struct named_sprite){NULL, 0};
}

const char *class_of_gid(const struct tiled_reader *map, uint32_t gid)
{
    const struct tiled_tileset *set = tiled_tileset_of(&map->tiled, gid);
    return set ? tiled_class(set->document, tiled_tile(set, (gid & TILED_ID_MASK) - set->first_gid))
               : "";
}

void start_layer(struct tiled_reader *map, uint32_t layer)
{
    map->layer = layer;
    memset(map->cache, 0, sizeof *map->cache << CACHE_BITS);
}

uint32_t known_face(const struct tiled_reader *map, uint32_t gid)
{
    struct known_gid *known = &map->cache[(gid ^ gid >> CACHE_BITS) % (1U << CACHE_BITS)];
    if (known->gid != gid)
        *known =
            (struct known_gid){gid, (map->reader->leniency ? guess_face : face_of_gid)(map, gid)};
    return known->face;
}

static bool refuse_gid(const struct tiled_reader *map, const json_t *layer, uint32_t cell,
                       uint32_t gid)
{
    const struct tiled_tileset *tileset = tiled_tileset_of(&map->tiled, gid);
    struct document *document = map->tiled.document;
    if (map->reader->arena.failed)
        return messages_no_memory(document->messages);
    const struct point at = {map->box.x + (int32_t)cell % map->box.width,
                             map->box.y + (int32_t)cell / map->box.width, map->storey};
    const char *fault = "is no tile of the rules";
    if (face_of_gid(map, gid) != NO_FACE)
        fault = "is of another layer in the rules";
    else if (face_of_gid(map, gid & TILED_ID_MASK) != NO_FACE)
        fault = "is flipped or turned in a way that the rules do not allow";
    return document_error(
        document, layer, "tile %u of the tile set '%s', at %s on the layer '%s', %s",
        (unsigned)((gid & TILED_ID_MASK) - (tileset ? tileset->first_gid : 0)),
        tileset ? document_text(tileset->document, tileset->node, "name") : "",
        place_text(map->reader, at).text, document_text(document, layer, "name"), fault);
}

bool find_faces(struct tiled_reader *map, const json_t *node, uint32_t layer, uint32_t *grid)
{
    const uint32_t cells = cells_read(map);
    start_layer(map, layer);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t gid = grid[cell], face = grid[cell] = known_face(map, gid);
        if (face == NO_FACE
                ? !leave_open(map->reader, layer, map->first_cell + cell, class_of_gid(map, gid))
                : !map->reader->layout && face != BLANK && !belongs_here(map, face))
            return refuse_gid(map, node, cell, gid);
        if (!reader_goes_on(map->reader))
            return false;
    }
    return true;
}

uint32_t layer_named(const struct scenario *scenario, const char *name)
{
    for (uint32_t layer = 0; name && layer < scenario->layer_count; layer++)
        if (text_same(name, scenario->layers[layer]))
            return layer;
    return NO_LAYER;
}

/* An isometric map has the cells of an orthogonal one. */
static bool check_grid(const struct tiled_reader *map)
{
    const struct projection *view = &map->tiled.view;
    const struct map *own = &map->scenario->map;
    const bool has_hexagons = projection_is_of_hexagons(view);
    if (has_hexagons ? view->grid == own->grid && view->staggers_even == own->staggers_even
                     : !map_is_of_hexagons(own))
        return true;
    return document_error(map->tiled.document, NULL,
                          "this map has 'grid = %s'%s, and the rules do not",
                          GRID_NAMES[view->grid],
                          !has_hexagons         ? ""
                          : view->staggers_even ? " with 'stagger = even'"
                                                : " with 'stagger = odd'");
}

bool open_tiled_map(struct tiled_reader *map, struct document *document)
{
    if (!tiled_is_document(document)) {
        document_error(document, NULL, "this is not a Tiled map");
        return false;
    }
    return tiled_read(&map->tiled, document, map->reader->files) &&
           (map->tiled.is_map || document_error(document, NULL, "this is a tile set, not a map")) &&
           check_grid(map);
}
