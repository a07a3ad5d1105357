/* Rules from a Tiled map: its tiles, and either its windows or the pairs of tiles that meet in it.
 */
#include "formats/import/meetings.h"

#include <stdlib.h>

#include "formats/import/lesson.h"
#include "formats/tiled/flags.h"
#include "formats/tiled/painting.h"

/* A cell of a real map has tiles on several layers, so that windows of 3x3 seldom come twice. */
enum { USUAL_MAP_WINDOW_SIDE = 2, WIDEST_USUAL_WINDOW = 5 };

static const uint8_t unflipped_slots[SLOTS] = {0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 10, 10};
static const uint8_t flipped_slots[SLOTS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

struct painted_tile {
    uint32_t count, poses; /* how often it occurs, and a bit for each pose that it has */
};

struct painted_map {
    struct importer *importer;
    const struct tiled *tiled;
    struct painting painting;
    struct sample_grid grid;
    struct tuples stacks; /* the kinds of cell: a gid for each layer */
    struct lesson lesson;
    bool has_pairs; /* in place of a [sample] */
    pair_list keys; /* each tile's layer and gid. An empty cell of the lowest layer is a tile */
    struct painted_tile *tiles;
    struct tiled_art *arts; /* for each tile set */
    struct meetings meetings;
};

static bool find_stacks(struct painted_map *map)
{
    const struct painting *painting = &map->painting;
    struct importer *importer = map->importer;
    map->stacks.length = painting->layer_count;
    for (size_t cell = 0; cell < painting->cells; cell++) {
        uint32_t gids[MAX_LAYERS];
        for (uint32_t layer = 0; layer < painting->layer_count; layer++)
            gids[layer] = painting->layers[layer].gids[cell];
        map->grid.cells[cell] = painting->is_outside[cell % painting->storey_cells]
                                    ? NO_TUPLE
                                    : tuples_enter(&importer->arena, &map->stacks, gids);
        if (!importer_goes_on(importer, painting->layer_count))
            return false;
    }
    for (uint32_t stack = 0; stack < map->stacks.count; stack++)
        for (uint32_t layer = 0; layer < painting->layer_count; layer++)
            if (layer == 0 || tuple_at(&map->stacks, stack)[layer])
                pairs_add(importer, &map->keys, layer,
                          tuple_at(&map->stacks, stack)[layer] & TILED_ID_MASK);
    pairs_sort(&map->keys);
    map->lesson = (struct lesson){{&map->grid, 1, map->stacks.count}, .is_level = true};
    return !importer->arena.failed || messages_no_memory(importer->messages);
}

static bool read_map(struct painted_map *map, const struct input *input)
{
    const struct tiled *tiled = map->tiled;
    struct arena *arena = &map->importer->arena;
    if (MAX(tiled->tile_width, tiled->tile_height) > MAX_DRAWN_TILE_SIZE)
        return document_error(tiled->document, NULL,
                              "this map's tiles are past the limit of %d pixels a side",
                              MAX_DRAWN_TILE_SIZE);
    if (tiled->has_marked_storeys && projection_is_of_hexagons(&tiled->view))
        return document_error(tiled->document, NULL,
                              "this map has storeys, which a map of hexagons cannot have");
    if (!painting_read(tiled, tiled->has_marked_storeys, arena, &map->painting))
        return false;
    if (map->painting.layer_count == 0)
        return importer_check_tile_count(tiled->document, 0);
    if (!importer_start_grid(
            map->importer, input,
            (struct point){map->painting.box.width, map->painting.box.height, map->painting.depth},
            &map->grid) ||
        !find_stacks(map) || !importer_check_tile_count(tiled->document, map->keys.count))
        return false;
    map->meetings.tile_count = (uint32_t)map->keys.count;
    map->meetings.tiles = ARENA_NEW(arena, struct sided_tile, map->keys.count);
    map->tiles = ARENA_NEW(arena, struct painted_tile, map->keys.count);
    map->arts = ARENA_NEW(arena, struct tiled_art, tiled->tilesets.count);
    return !arena->failed || messages_no_memory(map->importer->messages);
}

static uint32_t tile_of(const struct painted_map *map, uint32_t layer, uint32_t gid)
{
    const uint64_t key = (uint64_t)layer << 32 | (gid & TILED_ID_MASK);
    const uint64_t *found =
        bsearch(&key, map->keys.at, map->keys.count, sizeof key, compare_uint64);
    return (uint32_t)(found - map->keys.at);
}

static uint32_t pose_of_gid(const struct painted_map *map, uint32_t gid)
{
    return pose_on_ground(map->tiled->view.grid, pose_of_flags(map->tiled->lattice, gid));
}

static void count_tiles(struct painted_map *map)
{
    for (uint32_t layer = 0; layer < map->painting.layer_count; layer++) {
        for (size_t cell = 0; cell < map->painting.cells; cell++) {
            const uint32_t gid = map->painting.layers[layer].gids[cell];
            if (map->grid.cells[cell] == NO_TUPLE || (layer > 0 && gid == 0))
                continue;
            struct painted_tile *tile = &map->tiles[tile_of(map, layer, gid)];
            tile->count++;
            tile->poses |= 1U << pose_of_gid(map, gid);
            map->meetings.turns |= pose_of_gid(map, gid) != 0;
        }
    }
}

static bool is_turned(const struct painted_map *map, const struct painted_tile *tile)
{
    return (tile->poses & ~(1U | 1U << map->tiled->lattice->turn_count)) != 0;
}

static bool is_flipped(const struct painted_map *map, const struct painted_tile *tile)
{
    return tile->poses >> map->tiled->lattice->turn_count != 0;
}

static bool name_tile(struct painted_map *map, uint32_t tile)
{
    const uint32_t gid = (uint32_t)map->keys.at[tile];
    const struct tiled_tileset *tileset = tiled_tileset_of(map->tiled, gid);
    struct sided_tile *sided = &map->meetings.tiles[tile];
    sided->symmetry = is_flipped(map, &map->tiles[tile]) ? flipped_slots : unflipped_slots;
    if (gid == 0) {
        sided->name = importer_name(map->importer, TILE_NAMES, "blank", "blank");
        return true;
    }
    if (!tileset)
        return document_error(map->tiled->document, NULL, "no tile set holds the tile %u",
                              (unsigned)gid);
    struct tiled_art *art = &map->arts[tileset - map->tiled->tilesets.at];
    if (!tiled_art_start(map->importer, map->tiled, tileset, art))
        return false;
    sided->name = tiled_art_tile_name(map->importer, tileset, gid - tileset->first_gid, art->name);
    return true;
}

static uint32_t label_at(const struct painted_map *map, uint32_t cell, enum side side)
{
    const uint32_t gid = map->painting.layers[0].gids[cell];
    return meetings_label(&map->meetings, tile_of(map, 0, gid), pose_of_gid(map, gid), side);
}

static void write_pairs(struct painted_map *map)
{
    const struct sample_grid *grid = &map->grid;
    const struct map cells = {map->tiled->lattice, grid->width, grid->height,
                              .grid = map->tiled->view.grid,
                              .staggers_even = map->tiled->view.staggers_even};
    for (uint32_t cell = 0; cell < map_cells(&cells); cell++) {
        EACH_SIDE (side, &cells) {
            const uint32_t next = map_neighbour(&cells, cell, side);
            if (side_leads_on(cells.lattice, side) && next != NO_CELL &&
                grid->cells[cell] != NO_TUPLE && grid->cells[next] != NO_TUPLE)
                meetings_add(&map->meetings, label_at(map, cell, side),
                             label_at(map, next, map_opposite(&cells, side)));
        }
    }
    meetings_write(&map->meetings);
}

static bool write_tile(const struct painted_map *map, uint32_t tile)
{
    struct stream *text = &map->importer->text;
    const struct painted_tile *seen = &map->tiles[tile];
    const uint32_t layer = (uint32_t)(map->keys.at[tile] >> 32), gid = (uint32_t)map->keys.at[tile];
    const char *layer_name = layer > 0 ? map->painting.layers[layer].name : NULL;
    const uint32_t orientations = (is_turned(map, seen) ? map->tiled->lattice->turn_count : 1U) *
                                  (is_flipped(map, seen) ? 2U : 1U);
    stream_format(text, "\n[tile %s]\n", map->meetings.tiles[tile].name);
    if (layer_name)
        stream_format(text, "layer = %s\n", layer_name);
    if (map->has_pairs)
        meetings_write_edges(&map->meetings, tile, 0);
    stream_text(text, is_turned(map, seen) ? "rotate = always\n" : "");
    stream_text(text, is_flipped(map, seen) ? "mirror = always\n" : "");
    if (map->has_pairs)
        importer_weight(map->importer,
                        (double)seen->count * orientations / word_count(seen->poses));
    const struct tiled_tileset *tileset = tiled_tileset_of(map->tiled, gid);
    if (!tileset) {
        stream_text(text, "color = #00000000\n");
        return true;
    }
    return tiled_art_write_tile(map->importer, tileset,
                                &map->arts[tileset - map->tiled->tilesets.at],
                                gid - tileset->first_gid, layer_name);
}

/* Where most art is several cells wide and high, neighbours lie that far apart. */
static int32_t usual_window_side(const struct painted_map *map)
{
    const struct tiled *tiled = map->tiled;
    const struct bounds any = {0, INT32_MAX};
    size_t tiles[WIDEST_USUAL_WINDOW + 1] = {0};
    int32_t side = USUAL_MAP_WINDOW_SIDE;
    for (size_t k = 0; k < map->keys.count; k++) {
        const struct tiled_tileset *set = tiled_tileset_of(tiled, (uint32_t)map->keys.at[k]);
        if (!set || !json_object_get(set->node, "image"))
            continue;
        const int64_t width = document_integer(set->document, set->node, "tilewidth", 0, any);
        const int64_t height = document_integer(set->document, set->node, "tileheight", 0, any);
        const int64_t span = MIN(width / tiled->tile_width, height / tiled->tile_height);
        if (2 * ++tiles[MIN(span + 1, WIDEST_USUAL_WINDOW)] > map->keys.count)
            side = (int32_t)MIN(span + 1, WIDEST_USUAL_WINDOW);
    }
    return MAX(side, map->lesson.every_pair_occurs ? USUAL_WINDOW_SIDE : USUAL_MAP_WINDOW_SIDE);
}

static bool can_name_map(const struct importer *importer, const struct input *input)
{
    return importer_can_name(importer, input, ".tmx") ||
           importer_can_name(importer, input, ".tmj") ||
           importer_can_name(importer, input, ".json");
}

static bool refuse_to_name(const struct painted_map *map)
{
    document_error(map->tiled->document, NULL, "a rule file cannot name this map as its sample");
    messages_hint(map->importer->messages,
                  "save it as a .tmx or .tmj file, with no braces in its path");
    return false;
}

/* Pairs ask less than any window, so they serve a map of one layer whose windows will not do. */
static bool choose_rule(struct painted_map *map, const struct input *input)
{
    struct importer *importer = map->importer;
    const struct import_request *request = importer->request;
    const struct source source = FILE_SOURCE(input->path);
    struct lesson *lesson = &map->lesson;
    const bool suits_pairs = map->painting.layer_count == 1 && !map->painting.depth;
    const bool can_be_named = can_name_map(importer, input);
    if (request->wants_pairs && map->painting.depth)
        return messages_error(importer->messages, source,
                              "--pairs takes a flat map, but this one has storeys");
    if (request->wants_pairs && !suits_pairs)
        return messages_error(importer->messages, source,
                              "--pairs takes a map of one layer, but this one shows %u",
                              (unsigned)map->painting.layer_count);
    if (!can_be_named && (!suits_pairs || request->window_width))
        return refuse_to_name(map);
    map->has_pairs = request->wants_pairs || !can_be_named;
    if (!find_every_pair(&lesson->grids, &lesson->every_pair_occurs, importer->work.clock,
                         importer->messages))
        return false;
    if (lesson->every_pair_occurs && !request->window_width) {
        messages_warning(importer->messages, source,
                         "every pair of tiles occurs in this sample, so pairs teach nothing");
        messages_hint(importer->messages, "%s",
                      map->has_pairs ? "try --patterns 3"
                                     : "it is imported as with --patterns 3; try 4 as well");
    }
    if (map->has_pairs)
        return true;
    if (!lesson_learn(importer, lesson, usual_window_side(map)))
        return false;
    map->has_pairs = suits_pairs && !request->window_width && !lesson->study.has_choice &&
                     !lesson->study.has_ground && lesson->grids.kinds > 1;
    if (!map->has_pairs) {
        lesson_warn(importer, lesson);
        return true;
    }
    messages_warning(importer->messages, source,
                     "the windows of this sample allow only copies of it, so it is imported as "
                     "with --pairs");
    messages_hint(importer->messages, "paint a larger sample, or try --patterns 2 and then "
                                      "--set sample.wrap=both");
    return true;
}

static bool write_map(struct painted_map *map)
{
    struct importer *importer = map->importer;
    if (map->has_pairs)
        importer_start(importer,
                       "tiles meet as they do in that map, and weigh how often they occur");
    else
        lesson_start(importer, &map->lesson, "its tiles, and maps like it");
    stream_format(&importer->text, "tile-size = %dx%d\nlayers =", (int)map->tiled->tile_width,
                  (int)map->tiled->tile_height);
    for (uint32_t layer = 0; layer < map->painting.layer_count; layer++)
        write_list_word(&importer->text, map->painting.layers[layer].name);
    stream_char(&importer->text, '\n');
    if (!map->has_pairs && !lesson_write(importer, &map->lesson))
        return false;
    for (uint32_t layer = 0; layer < map->painting.layer_count; layer++)
        tiled_layer_write(importer, &map->painting.layers[layer]);
    tiled_layers_warn(importer, map->tiled);
    count_tiles(map);
    for (uint32_t tile = 0; tile < map->keys.count; tile++)
        if (!name_tile(map, tile))
            return false;
    for (uint32_t tile = 0; tile < map->keys.count; tile++)
        if (!write_tile(map, tile))
            return false;
    if (map->has_pairs)
        write_pairs(map);
    return true;
}

bool import_map(struct importer *importer, const struct input *input, struct tiled *tiled)
{
    if (!importer->request->wants_pairs && can_name_map(importer, input))
        tiled_layers_take_hidden(importer, tiled);
    struct painted_map map = {
        .importer = importer, .tiled = tiled, .meetings = {importer, .lattice = tiled->lattice}};
    const bool imported = read_map(&map, input) && choose_rule(&map, input) && write_map(&map);
    free(map.keys.at);
    free(map.meetings.pairs.at);
    return imported;
}
