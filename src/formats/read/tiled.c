/* Reads a Tiled map as a layout or a sample. A tile is known by its image and its place in it. */
#include "formats/read/readers.h"

#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/painting.h"
#include "formats/tiled/sprite_uses.h"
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
    struct box box;           /* of the cells that are read, in Tiled's coordinates */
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
    const char *word = word_of_text(&map->reader->arena, name);
    const size_t length = strcspn(name, " ");
    bool is_named = false;
    meaning->atlas = atlas_of_image(map, tileset->document, image, true);
    for (uint32_t a = 0;
         word && meaning->atlas != NO_ATLAS && !is_named && a < map->scenario->atlas_count; a++) {
        const struct atlas *atlas = &map->scenario->atlases[a];
        if (!atlas->name || !file_same(atlas->path, map->scenario->atlases[meaning->atlas].path))
            continue;
        is_named = strcmp(atlas->name, word) == 0;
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

/* Two tile sets with one name and one image became two atlases, or their tiles share pictures. */
static uint32_t face_in_any_atlas(const struct tiled_reader *map, struct sprite_use wanted)
{
    const uint32_t face = face_of_sprite(map, wanted);
    if (wanted.atlas == NO_ATLAS || belongs_here(map, face))
        return face;
    const struct atlas *given = &map->scenario->atlases[wanted.atlas];
    for (wanted.atlas = 0; wanted.atlas < map->scenario->atlas_count; wanted.atlas++) {
        const struct atlas *atlas = &map->scenario->atlases[wanted.atlas];
        if (strcmp(atlas->path, given->path) != 0 || atlas->tile_width != given->tile_width ||
            atlas->tile_height != given->tile_height || atlas->margin != given->margin ||
            atlas->spacing != given->spacing)
            continue;
        const uint32_t other = face_of_sprite(map, wanted);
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
        return face_in_any_atlas(map,
                                 (struct sprite_use){meaning->atlas, meaning->copy, id, pose, 0});
    const char *image = document_text(tileset->document, tiled_tile(tileset, id), "image");
    const uint32_t atlas = atlas_of_image(map, tileset->document, image, false);
    return face_in_any_atlas(map, (struct sprite_use){atlas, 0, 0, pose, 0});
}

static bool refuse_gid(const struct tiled_reader *map, const json_t *layer, uint32_t cell,
                       uint32_t gid)
{
    const struct tiled_tileset *tileset = tiled_tileset_of(&map->tiled, gid);
    struct document *document = map->tiled.document;
    if (map->reader->arena.failed)
        return messages_no_memory(document->messages);
    const char *fault = "is no tile of the rules";
    if (face_of_gid(map, gid) != NO_FACE)
        fault = "is of another layer in the rules";
    else if (face_of_gid(map, gid & TILED_ID_MASK) != NO_FACE)
        fault = "is flipped or turned in a way that the rules do not allow";
    return document_error(document, layer,
                          "tile %u of the tile set '%s', at %d, %d on the layer '%s', %s",
                          (unsigned)((gid & TILED_ID_MASK) - (tileset ? tileset->first_gid : 0)),
                          tileset ? document_text(tileset->document, tileset->node, "name") : "",
                          (int)(map->box.x + (int32_t)cell % map->box.width),
                          (int)(map->box.y + (int32_t)cell / map->box.width),
                          document_text(document, layer, "name"), fault);
}

/* Turns gids into faces. A layout may have a tile on the wrong layer: the verifier says so. */
static bool find_faces(struct tiled_reader *map, const json_t *node, uint32_t layer, uint32_t *grid)
{
    const uint32_t cells = (uint32_t)map->box.width * (uint32_t)map->box.height;
    map->layer = layer;
    memset(map->cache, 0, sizeof *map->cache << CACHE_BITS);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t gid = grid[cell];
        struct known_gid *known = &map->cache[(gid ^ gid >> CACHE_BITS) % (1U << CACHE_BITS)];
        if (known->gid != gid)
            *known = (struct known_gid){gid, face_of_gid(map, gid)};
        grid[cell] = known->face;
        if (known->face == NO_FACE ||
            (!map->reader->layout && known->face != BLANK && !belongs_here(map, known->face)))
            return refuse_gid(map, node, cell, gid);
        if (!reader_goes_on(map->reader))
            return false;
    }
    return true;
}

static bool read_layer(struct tiled_reader *map, const json_t *node, uint32_t layer)
{
    uint32_t *grid = layout_layer(map->reader->layout, layer);
    if (!tiled_chunk_gids(&map->tiled, node, node, map->box, grid) ||
        !find_faces(map, node, layer, grid))
        return false;
    const uint32_t clear = layer == 0 ? clear_face(map->scenario) : BLANK;
    for (uint32_t cell = 0; clear != BLANK && cell < map->reader->layout->cells; cell++)
        if (grid[cell] == BLANK && !map_is_hole(&map->scenario->map, cell))
            grid[cell] = clear;
    return true;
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

static uint32_t layer_named(const struct scenario *scenario, const char *name)
{
    for (uint32_t layer = 0; name && layer < scenario->layer_count; layer++)
        if (text_same(name, scenario->layers[layer]))
            return layer;
    return NO_LAYER;
}

/* Import numbers the layers that share a name, so the rules may know this one by that number. */
static const char *layer_name(const struct tiled_reader *map, const struct tiled_layer *layer,
                              struct names *taken)
{
    const char *name = document_text(map->tiled.document, layer->node, "name");
    const uint32_t named = layer_named(map->scenario, name);
    const char *numbered =
        layer->shows ? unused_name(&map->reader->arena, taken, name, "layer") : NULL;
    return (named == NO_LAYER || map->reader->has_layer[named]) &&
                   layer_named(map->scenario, numbered) != NO_LAYER
               ? numbered
               : name;
}

static bool read_map(struct tiled_reader *map)
{
    const struct tiled *tiled = &map->tiled;
    struct document *document = tiled->document;
    if (tiled->is_infinite) {
        document_error(document, document->root, "infinite maps are not supported as layouts");
        messages_hint(document->messages, "in Tiled, untick Infinite under Map Properties");
        return false;
    }
    map->box = map_box(&map->scenario->map);
    if (!check_layout_size(map->reader, (size_t)tiled->width, (size_t)tiled->height) ||
        !find_meanings(map))
        return false;
    struct names taken = {0};
    for (size_t l = 0; l < tiled->tile_layers.count; l++) {
        const json_t *node = tiled->tile_layers.at[l].node;
        uint32_t layer;
        if (!claim_layer(map->reader, layer_name(map, &tiled->tile_layers.at[l], &taken),
                         tiled->tile_layers.count, &layer) ||
            (layer != NO_LAYER && !read_layer(map, node, layer)))
            return false;
    }
    for (size_t l = 0; l < tiled->object_layers.count; l++) {
        const json_t *node = tiled->object_layers.at[l].node;
        if (text_same(document_text(document, node, "name"), PIECES_LAYER) &&
            !read_pieces(map, node))
            return false;
    }
    return !document->failed;
}

static bool open_map(struct tiled_reader *map, struct document *document)
{
    if (!tiled_is_document(document)) {
        document_error(document, NULL, "this is not a Tiled map");
        return false;
    }
    return tiled_read(&map->tiled, document, map->reader->files) &&
           (map->tiled.is_map || document_error(document, NULL, "this is a tile set, not a map"));
}

bool read_tiled(struct layout_reader *reader, struct document *document)
{
    struct tiled_reader map = {.reader = reader, .scenario = reader->scenario};
    const bool was_read = open_map(&map, document) && read_map(&map);
    tiled_free(&map.tiled);
    return was_read;
}

/* The only layer of a file may have any name. Its first tile then tells which it is. */
static uint32_t layer_of_painted(struct tiled_reader *map, const struct painting *painting,
                                 const struct painted_layer *painted)
{
    uint32_t layer =
        layer_named(map->scenario, document_text(map->tiled.document, painted->node, "name"));
    if (layer == NO_LAYER || map->reader->has_layer[layer])
        layer = layer_named(map->scenario, painted->name);
    if (layer != NO_LAYER || painting->layer_count > 1)
        return layer;
    const uint32_t *gid = painted->gids;
    while (*gid == 0)
        gid++;
    const uint32_t face = face_of_gid(map, *gid);
    return face == NO_FACE ? 0 : map->scenario->faces[face].layer;
}

static bool read_painted(struct tiled_reader *map, const struct painting *painting,
                         const struct painted_layer *painted, struct sample_map *sample)
{
    struct document *document = map->tiled.document;
    const char *name = document_text(document, painted->node, "name");
    const uint32_t layer = layer_of_painted(map, painting, painted);
    if (layer == NO_LAYER) {
        document_error(document, painted->node, "the rules have no layer '%s'", painted->name);
        messages_hint(document->messages, "add it to 'layers' in [map], or hide '%s' in Tiled",
                      name);
        return false;
    }
    if (map->reader->has_layer[layer])
        return document_error(document, painted->node, "two layers are called '%s'", name);
    map->reader->has_layer[layer] = true;
    sample->layers |= 1U << layer;
    uint32_t *grid = sample->faces + layer * painting->cells;
    memcpy(grid, painted->gids, painting->cells * sizeof *grid);
    return find_faces(map, painted->node, layer, grid);
}

static void settle_empty_cells(const struct scenario *scenario, const struct painting *painting,
                               struct sample_map *sample)
{
    const uint32_t clear = clear_face(scenario);
    for (size_t cell = 0; cell < painting->cells; cell++) {
        const bool is_empty = sample->layers & 1 && sample->faces[cell] == BLANK;
        if (is_empty)
            sample->faces[cell] = clear;
        if (painting->is_outside[cell] || (is_empty && clear == BLANK))
            for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
                sample->faces[layer * painting->cells + cell] = UNKNOWN_FACE;
    }
}

static bool read_sample(struct tiled_reader *map, struct arena *arena, struct sample_map *sample)
{
    struct document *document = map->tiled.document;
    struct painting painting;
    if (!painting_read(&map->tiled, &map->reader->arena, &painting) || !find_meanings(map))
        return false;
    if (painting.layer_count == 0)
        return document_error(document, NULL, "this map has no tile on a layer that shows");
    map->box = painting.box;
    *sample = (struct sample_map){
        painting.box.width, painting.box.height, 0,
        ARENA_NEW(arena, uint32_t, painting.cells * map->scenario->layer_count)};
    if (!sample->faces)
        return messages_no_memory(document->messages);
    for (uint32_t l = 0; l < painting.layer_count; l++)
        if (!read_painted(map, &painting, &painting.layers[l], sample))
            return false;
    /* An empty layer says that nothing is on it. */
    for (size_t l = 0; l < map->tiled.tile_layers.count; l++) {
        const struct tiled_layer *given = &map->tiled.tile_layers.at[l];
        const char *name = document_text(document, given->node, "name");
        const uint32_t layer = layer_named(map->scenario, word_of_text(&map->reader->arena, name));
        if (given->shows && layer != NO_LAYER)
            sample->layers |= 1U << layer;
    }
    settle_empty_cells(map->scenario, &painting, sample);
    return !map->reader->arena.failed || messages_no_memory(document->messages);
}

bool read_tiled_sample(const char *path, const struct scenario *scenario, struct arena *arena,
                       struct sample_map *sample, struct texts *files, struct clock *clock,
                       struct messages *messages)
{
    struct texts unwanted = {0};
    struct layout_reader reader = {.scenario = scenario,
                                   .messages = messages,
                                   .work = budget_with_grace(clock),
                                   .files = files ? files : &unwanted};
    struct tiled_reader map = {.reader = &reader, .scenario = scenario};
    struct document document = {0};
    reader.path = texts_add(reader.files, path);
    const bool was_read =
        (reader.path || messages_no_memory(messages)) && index_parts(&reader) &&
        document_read(&document, path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE, clock, messages) &&
        open_map(&map, &document) && read_sample(&map, arena, sample);
    tiled_free(&map.tiled);
    document_free(&document);
    arena_free(&reader.arena);
    texts_free(&unwanted);
    return was_read;
}
