/* Reads inlay's own .json layout. */
#include "formats/read/readers.h"

#include <string.h>

#include "formats/tiled/tiled.h"
#include "scenario/chunks.h"

enum { MAX_JSON_INDEX = 1 << 20 };

struct json_tile {
    uint32_t face;
    const json_t *node; /* NULL where the file does not list the index */
};

struct json_reader {
    struct layout_reader *reader;
    struct document *document;
    struct json_tile *tiles; /* by the file's indices */
    size_t tile_count;
};

static const struct bounds index_bounds = {-1, MAX_JSON_INDEX};
static const struct bounds position_bounds = {-MAX_TILED_SIDE, MAX_TILED_SIDE};

static bool find_face(struct json_reader *json, struct legend *legend, struct json_tile *tile)
{
    const struct scenario *scenario = json->reader->scenario;
    const uint32_t pose =
        read_pose(json->document, scenario->map.lattice, tile->node, "turn", tile->node, "flip");
    const uint32_t part =
        find_part(json->reader, document_text(json->document, tile->node, "name"));
    const uint32_t unturned =
        scenario->orientations[scenario->parts[part].first_orientation].first_face;
    if (part == BLANK)
        tile->face = NO_FACE;
    else if (scenario->parts[part].is_piece)
        tile->face = legend_next(legend, orientation_with_pose(scenario, part, pose));
    else
        tile->face = face_in_pose(scenario, unturned, pose);
    return !json->document->failed;
}

static bool read_tiles(struct json_reader *json)
{
    struct document *document = json->document;
    const json_t *tiles = document_list(document, document->root, "tiles");
    const struct bounds bounds = {0, MAX_JSON_INDEX};
    for (size_t t = 0; t < json_array_size(tiles); t++) {
        const int64_t index =
            document_integer(document, json_array_get(tiles, t), "index", REQUIRED, bounds);
        json->tile_count = MAX(json->tile_count, (size_t)index + 1);
    }
    struct legend legend;
    if (document->failed || !legend_init(&legend, json->reader, BY_ORIENTATION))
        return false;
    json->tiles = ARENA_NEW(&json->reader->arena, struct json_tile, json->tile_count);
    if (!json->tiles)
        return messages_no_memory(document->messages);
    for (size_t t = 0; t < json_array_size(tiles); t++) {
        const json_t *node = json_array_get(tiles, t);
        json->tiles[document_integer(document, node, "index", REQUIRED, bounds)].node = node;
    }
    for (size_t index = 0; index < json->tile_count; index++)
        if (json->tiles[index].node && !find_face(json, &legend, &json->tiles[index]))
            return false;
    return true;
}

static struct map_text cell_text(const struct json_reader *json, uint32_t cell)
{
    return place_text(json->reader, map_position(&json->reader->scenario->map, cell));
}

static bool read_cell(const struct json_reader *json, const json_t *value, uint32_t layer,
                      uint32_t cell)
{
    const struct scenario *scenario = json->reader->scenario;
    int64_t index;
    if (!json_whole_number(value, index_bounds, &index))
        return document_error(json->document, NULL,
                              "the cell %s of the layer '%s' holds no tile index",
                              cell_text(json, cell).text, scenario->layers[layer]);
    const bool is_listed =
        index >= 0 && (size_t)index < json->tile_count && json->tiles[index].node;
    const uint32_t face = is_listed ? json->tiles[index].face : face_of_index(scenario, index);
    if (face != NO_FACE) {
        layout_layer(json->reader->layout, layer)[cell] = face;
        return true;
    }
    const char *name =
        is_listed ? document_text(json->document, json->tiles[index].node, "name") : NULL;
    if (leave_open(json->reader, layer, cell, name))
        return true;
    if (!is_listed)
        return document_error(json->document, NULL, "no tile has the index %d, at %s", (int)index,
                              cell_text(json, cell).text);
    return document_error(json->document, NULL,
                          "the rules have no tile '%s' that lies as the one at %s", name,
                          cell_text(json, cell).text);
}

static bool read_layers(const struct json_reader *json)
{
    struct document *document = json->document;
    const json_t *layers = document_list(document, document->root, "layers");
    const uint32_t cells = json->reader->layout->cells;
    for (size_t l = 0; l < json_array_size(layers); l++) {
        const char *name = document_text(document, json_array_get(layers, l), "name");
        const json_t *data = document_list(document, json_array_get(layers, l), "data");
        uint32_t layer;
        if (document->failed || !claim_layer(json->reader, name, json_array_size(layers), &layer))
            return false;
        if (layer != NO_LAYER && json_array_size(data) != cells)
            return document_error(document, NULL,
                                  "the layer '%s' has %zu cells, but the map has %u", name,
                                  json_array_size(data), (unsigned)cells);
        for (uint32_t cell = 0; layer != NO_LAYER && cell < cells; cell++)
            if (!read_cell(json, json_array_get(data, cell), layer, cell))
                return false;
    }
    return !document->failed;
}

static bool read_pieces(struct layout_reader *reader, struct document *document)
{
    const json_t *pieces = document_list(document, document->root, "pieces");
    reader->lists_pieces = pieces != NULL;
    for (size_t p = 0; p < json_array_size(pieces); p++) {
        const json_t *node = json_array_get(pieces, p);
        const char *name = document_text(document, node, "name");
        struct listed_piece piece = {
            .pose = read_pose(document, reader->scenario->map.lattice, node, "turn", node, "flip"),
            .source = FILE_SOURCE(reader->path)};
        piece.x = (int32_t)document_integer(document, node, "x", REQUIRED, position_bounds);
        piece.y = (int32_t)document_integer(document, node, "y", REQUIRED, position_bounds);
        piece.z = (int32_t)document_integer(document, node, "z", 0, position_bounds);
        if (document->failed || !list_piece(reader, name, piece))
            return false;
    }
    return !document->failed;
}

/* Says so if the file is another part of a world than it is taken for. */
static void compare_chunks(const struct layout_reader *reader, struct document *document)
{
    const json_t *node = json_object_get(document->root, "chunk");
    const struct bounds any = {-INT32_MAX, INT32_MAX};
    const struct box taken = chunks_of(reader->scenario);
    if (!node)
        return;
    const int x = (int)document_integer(document, node, "x", REQUIRED, any);
    const int y = (int)document_integer(document, node, "y", REQUIRED, any);
    if (document->failed || (reader->scenario->world && x == taken.x && y == taken.y))
        return;
    if (reader->scenario->world) {
        messages_warning(reader->messages, FILE_SOURCE(reader->path),
                         "this layout begins with chunk %d,%d, and is taken for chunk %d,%d", x, y,
                         (int)taken.x, (int)taken.y);
    } else {
        messages_warning(reader->messages, FILE_SOURCE(reader->path),
                         "this layout is a part of an endless world, and is taken for a whole map");
        messages_hint(reader->messages, "check and draw take --chunk; its first chunk is %d,%d", x,
                      y);
    }
}

/* A layout that does not name its grid or its stagger is taken to have the map's. */
static bool check_grid(const struct map *map, struct document *document)
{
    const char *grid = json_string_value(json_object_get(document->root, "grid"));
    const char *stagger = json_string_value(json_object_get(document->root, "stagger"));
    const char *own = map->staggers_even ? "even" : "odd";
    if (grid && strcmp(grid, GRID_NAMES[map->grid]) != 0)
        return document_error(document, NULL, "this layout has the grid '%s', but the map has '%s'",
                              grid, GRID_NAMES[map->grid]);
    return !stagger || !map_is_of_hexagons(map) || strcmp(stagger, own) == 0 ||
           document_error(document, NULL, "this layout has the stagger '%s', but the map has '%s'",
                          stagger, own);
}

bool read_json(struct layout_reader *reader, struct document *document)
{
    const json_t *root = document->root;
    const struct bounds positive = {1, INT32_MAX};
    if (!json_object_get(root, "layers"))
        return document_error(document, root, "this is not a layout: it has no 'layers'");
    const int64_t format = document_integer(document, root, "format", JSON_FORMAT, positive);
    if (format > JSON_FORMAT)
        return document_error(document, root,
                              "this layout has format %d, which needs a later inlay", (int)format);
    const size_t width = (size_t)document_integer(document, root, "width", REQUIRED, positive);
    const size_t height = (size_t)document_integer(document, root, "height", REQUIRED, positive);
    struct json_reader json = {.reader = reader, .document = document};
    compare_chunks(reader, document);
    const size_t depth = (size_t)document_integer(document, root, "depth", 1, positive);
    if (document->failed || !check_grid(&reader->scenario->map, document) ||
        !check_storeys(reader, depth) || !check_layout_size(reader, width, height))
        return false;
    reader->layout->seed = json_seed(json_object_get(root, "seed"), reader->layout->seed);
    return read_tiles(&json) && read_layers(&json) && read_pieces(reader, document);
}
