/* Reads a Tiled map as a layout. */
#include "formats/read/tiled_reader.h"

#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/places.h"
#include "io/text.h"
#include "scenario/placement.h"

static bool read_layer(struct tiled_reader *map, const json_t *node, uint32_t layer)
{
    uint32_t *grid = layout_layer(map->reader->layout, layer) + map->first_cell;
    if (!tiled_chunk_gids(&map->tiled, node, node, map->box, grid) ||
        !find_faces(map, node, layer, grid))
        return false;
    const uint32_t clear = layer == 0 ? clear_face(map->scenario) : BLANK;
    for (uint32_t cell = 0; clear != BLANK && cell < cells_read(map); cell++)
        if (grid[cell] == BLANK && !map_is_hole(&map->scenario->map, map->first_cell + cell) &&
            !(map->reader->leniency && open_cells(map->reader, layer)[map->first_cell + cell]))
            grid[cell] = clear;
    return true;
}

static const json_t *own_property(struct document *document, const json_t *object, const char *name)
{
    const json_t *property = tiled_property(document, object, name);
    return property ? property : tiled_property(document, object, name + strlen(OWN_PREFIX));
}

/* Takes the shift of a tile object out of its place, and its rotation into its flags. */
static void place_tile_object(const struct tiled *tiled, const json_t *node,
                              const struct tiled_tileset *set, struct object_place *place,
                              uint32_t *gid)
{
    struct document *document = tiled->document;
    const struct lattice *lattice = tiled->lattice;
    const uint32_t turns =
        projection_is_of_hexagons(&tiled->view)
            ? 0
            : (uint32_t)nearest_whole(document_real(document, node, "rotation", 0) / 90) % 4;
    const struct object_place size = {document_real(document, node, "width", tiled->tile_width),
                                      document_real(document, node, "height", tiled->tile_height)};
    const struct object_place shift = tile_object_shift(
        &tiled->view, document_text(set->document, set->node, "objectalignment"), size, turns);
    *place = (struct object_place){place->x - shift.x, place->y - shift.y};
    *gid = (*gid & TILED_ID_MASK) |
           flags_of_pose(lattice, lattice_pose_after(lattice, pose_of_flags(lattice, *gid), turns));
}

/* An object that was dragged without snapping counts for the nearest cell. */
struct map_object read_object(const struct tiled_reader *map, const json_t *node,
                              bool always_has_pose)
{
    const struct tiled *tiled = &map->tiled;
    struct document *document = tiled->document;
    struct object_place place = {document_real(document, node, "x", 0),
                                 document_real(document, node, "y", 0)};
    struct map_object object = {
        document_text(document, node, "name"),
        {.source = document_source(document, node),
         .z = (int32_t)document_integer(document, tiled_property(document, node, OWN_PREFIX "z"),
                                        "value", map->storey, (struct bounds){0, MAX_TILED_SIDE})},
        (uint32_t)document_integer(document, node, "gid", 0, (struct bounds){0, UINT32_MAX})};
    const char *class = tiled_class(document, node);
    if (*class && find_part(map->reader, object.name) == BLANK)
        object.name = !*object.name || find_part(map->reader, class) ? class : object.name;
    object.place.part = find_part(map->reader, object.name);
    if (always_has_pose || map->scenario->parts[object.place.part].orientation_count > 1)
        object.place.pose =
            read_pose(document, tiled->lattice, own_property(document, node, OWN_PREFIX "turn"),
                      "value", own_property(document, node, OWN_PREFIX "flip"), "value");
    const struct tiled_tileset *set = tiled_tileset_of(tiled, object.gid);
    if (set)
        place_tile_object(tiled, node, set, &place, &object.gid);
    const struct point cell = cell_of_place(&tiled->view, place);
    object.place.x = cell.x;
    object.place.y = cell.y;
    return object;
}

bool is_named_for_class(struct document *document, const json_t *node)
{
    const char *name = document_text(document, node, "name");
    return *name && strcmp(name, tiled_class(document, node)) == 0;
}

bool is_listed_piece(const struct tiled_reader *map, const json_t *node,
                     const struct map_object *object)
{
    return object->place.part != BLANK ||
           own_property(map->tiled.document, node, OWN_PREFIX "turn");
}

static void warn_of_object(const struct tiled_reader *map, const struct map_object *object)
{
    if (!map->reader->leniency)
        messages_warning(map->reader->messages, object->place.source,
                         "the object '%s' is left out, since the rules do not have it",
                         object->name);
}

static bool read_pieces(const struct tiled_reader *map, const json_t *layer)
{
    struct document *document = map->tiled.document;
    const json_t *objects = document_list(document, layer, "objects");
    for (size_t o = 0; o < json_array_size(objects); o++) {
        const struct map_object object = read_object(map, json_array_get(objects, o), true);
        if (!is_listed_piece(map, json_array_get(objects, o), &object))
            warn_of_object(map, &object);
        else if (document->failed || !list_piece(map->reader, object.name, object.place))
            return false;
    }
    return !document->failed;
}

/* By its name and its properties; or, as when a tile was put down in Tiled, by its art. */
uint32_t object_face(const struct tiled_reader *map, const struct map_object *object)
{
    const struct scenario *scenario = map->scenario;
    const struct part *part = &scenario->parts[object->place.part];
    if (object->place.part == BLANK)
        return object->gid ? face_of_gid(map, object->gid) : NO_FACE;
    const uint32_t exact = orientation_with_pose(scenario, object->place.part, object->place.pose);
    const uint32_t face =
        scenario->orientations[exact ? exact : part->first_orientation].first_face;
    return exact || part->is_piece ? face : face_in_pose(scenario, face, object->place.pose);
}

bool is_thing(const struct tiled_reader *map, const json_t *node, const struct map_object *object)
{
    struct document *document = map->tiled.document;
    const bool is_hidden =
        json_object_get(node, "visible") && !document_boolean(document, node, "visible");
    return object->place.part != BLANK || object_face(map, object) != NO_FACE ||
           (is_named_for_class(document, node) && (object->gid || is_hidden));
}

/* Pieces come first, since the tiles within a piece are objects too. */
static bool place_object(const struct tiled_reader *map, const json_t *node, bool wants_pieces,
                         uint64_t *taken)
{
    const struct scenario *scenario = map->scenario;
    struct document *document = map->tiled.document;
    struct map_object object = read_object(map, node, false);
    const uint32_t first = object_face(map, &object);
    const struct point least = {object.place.x, object.place.y, object.place.z};
    const uint32_t corner = map_locate(&scenario->map, least);
    if (first == NO_FACE && map->reader->leniency) {
        if (wants_pieces && corner != NO_CELL && is_thing(map, node, &object))
            leave_open(map->reader, map->layer, corner, object.name);
        return !document->failed;
    }
    if (first == NO_FACE && object.place.part != BLANK)
        return document_error(document, node, "the rules do not let '%s' lie so", object.name);
    if (first == NO_FACE && wants_pieces)
        warn_of_object(map, &object);
    if (first == NO_FACE || (scenario->faces[first].piece != BLANK) != wants_pieces)
        return !document->failed;
    const struct orientation *shape = &scenario->orientations[scenario->faces[first].orientation];
    const char *name = scenario->parts[shape->part].name;
    const struct placement placement =
        placement_from_least(scenario, scenario->faces[first].orientation, least);
    for (uint32_t f = shape->first_face; f < shape->first_face + shape->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const struct point at =
            position_shifted(&scenario->map, placement_corner(&placement), face_offset(face));
        const uint32_t cell = map_locate(&scenario->map, at);
        if (cell == NO_CELL &&
            (map->reader->leniency || (scenario->map.is_open && shape->face_count > 1)))
            continue;
        if (cell == NO_CELL || (bitset_has(taken, cell) && !map->reader->leniency))
            return document_error(document, node, "the object '%s' lies %s, at %s", name,
                                  cell == NO_CELL ? "off the map" : "on another",
                                  place_text(map->reader, at).text);
        bitset_add(taken, cell);
        layout_layer(map->reader->layout, map->layer)[cell] = face->look;
    }
    object.place.pose = lattice_pose_of(scenario->map.lattice, shape);
    return !document->failed && reader_goes_on(map->reader) &&
           (!wants_pieces || list_piece(map->reader, name, object.place));
}

static bool read_layer_of_objects(const struct tiled_reader *map, const json_t *node)
{
    const json_t *objects = document_list(map->tiled.document, node, "objects");
    for (int pass = 0; pass < 2; pass++) {
        uint64_t *taken =
            ARENA_NEW(&map->reader->arena, uint64_t, bitset_words(map->reader->layout->cells));
        if (!taken)
            return messages_no_memory(map->reader->messages);
        for (size_t o = 0; o < json_array_size(objects); o++)
            if (!place_object(map, json_array_get(objects, o), pass == 0, taken))
                return false;
    }
    return !map->reader->arena.failed || messages_no_memory(map->reader->messages);
}

bool claim_object_layer(struct tiled_reader *map, const char *name)
{
    struct layout_reader *reader = map->reader;
    const uint32_t layer = layer_named(map->scenario, name);
    if (layer == NO_LAYER || reader->has_layer[layer] ||
        (reader->file_layer != NO_LAYER && reader->file_layer != layer))
        return false;
    reader->has_layer[layer] = true;
    map->layer = layer;
    return true;
}

static bool read_object_layer(struct tiled_reader *map, const struct tiled_layer *given)
{
    const bool is_layer = claim_object_layer(map, given->name);
    if (!is_layer && !text_same(given->name, PIECES_LAYER) &&
        !text_same(given->name, OWN_PREFIX PIECES_LAYER))
        return true;
    map->reader->lists_pieces = true;
    return (is_layer ? read_layer_of_objects : read_pieces)(map, given->node);
}

/* Import numbers the layers that share a name, so the rules may know this one by that number. */
static const char *layer_name(const struct tiled_reader *map, const struct tiled_layer *layer,
                              struct names *taken)
{
    const char *name = layer->name;
    const uint32_t named = layer_named(map->scenario, name);
    const char *numbered =
        layer->is_sampled ? unused_name(&map->reader->arena, taken, name, "layer") : NULL;
    return (named == NO_LAYER || map->reader->has_layer[named]) &&
                   layer_named(map->scenario, numbered) != NO_LAYER
               ? numbered
               : name;
}

bool claim_tile_layers(struct tiled_reader *map, uint32_t *layers)
{
    const struct tiled *tiled = &map->tiled;
    struct layout_reader *reader = map->reader;
    struct names taken = {0};
    size_t count = 0;
    EACH_IN (const struct tiled_layer, given, tiled->tile_layers)
        count += !given->is_art && is_in_storey(map, given);
    for (size_t l = 0; l < tiled->tile_layers.count; l++) {
        const struct tiled_layer *given = &tiled->tile_layers.at[l];
        layers[l] = NO_LAYER;
        if (!given->is_art && is_in_storey(map, given) &&
            !claim_layer(reader, layer_name(map, given, &taken), count, &layers[l]))
            return false;
    }
    return budget_allows(&reader->work, tiled->tile_layers.count + tiled->object_layers.count,
                         tiled->document->messages);
}

bool open_finite_map(struct tiled_reader *map, struct document *document)
{
    if (!open_tiled_map(map, document))
        return false;
    if (!map->tiled.is_infinite)
        return true;
    document_error(document, document->root, "infinite maps are not supported as layouts");
    messages_hint(document->messages, "in Tiled, untick Infinite under Map Properties");
    return false;
}

static bool read_storey(struct tiled_reader *map, uint32_t *layers)
{
    const struct tiled *tiled = &map->tiled;
    if (!claim_tile_layers(map, layers))
        return false;
    for (size_t l = 0; l < tiled->tile_layers.count; l++)
        if (layers[l] != NO_LAYER && !read_layer(map, tiled->tile_layers.at[l].node, layers[l]))
            return false;
    for (size_t l = 0; l < tiled->object_layers.count; l++)
        if (is_in_storey(map, &tiled->object_layers.at[l]) &&
            !read_object_layer(map, &tiled->object_layers.at[l]))
            return false;
    for (size_t l = 0; l < tiled->tile_layers.count; l++)
        if (tiled->tile_layers.at[l].is_art && is_in_storey(map, &tiled->tile_layers.at[l]) &&
            !read_art_layer(map, &tiled->tile_layers.at[l]))
            return false;
    return !tiled->document->failed;
}

/* Each storey of a 3D map may have every layer. */
static bool read_map(struct tiled_reader *map)
{
    const struct tiled *tiled = &map->tiled;
    struct document *document = tiled->document;
    struct layout_reader *reader = map->reader;
    if ((map_is_3d(&map->scenario->map) && !check_storeys(reader, (size_t)tiled->storey_count)) ||
        !check_layout_size(reader, (size_t)tiled->width, (size_t)tiled->height) ||
        !find_meanings(map) || (reader->leniency && !find_clues(map)))
        return false;
    map->box = (struct box){0, 0, tiled->width, tiled->height};
    reader->layout->seed =
        json_seed(json_object_get(tiled_property(document, document->root, "seed"), "value"),
                  reader->layout->seed);
    uint32_t *layers = ARENA_NEW(&reader->arena, uint32_t, tiled->tile_layers.count);
    if (!layers)
        return messages_no_memory(reader->messages);
    bool had[MAX_LAYERS], has[MAX_LAYERS] = {0};
    memcpy(had, reader->has_layer, sizeof had);
    for (; map->storey < map_depth(&map->scenario->map); map->storey++) {
        memcpy(reader->has_layer, had, sizeof had);
        if (!read_storey(map, layers))
            return false;
        for (size_t l = 0; l < MAX_LAYERS; l++)
            has[l] |= reader->has_layer[l];
        map->first_cell += cells_read(map);
    }
    memcpy(reader->has_layer, has, sizeof has);
    return true;
}

bool read_tiled(struct layout_reader *reader, struct document *document)
{
    struct tiled_reader map = {.reader = reader, .scenario = reader->scenario};
    const bool was_read = open_finite_map(&map, document) && read_map(&map);
    tiled_free(&map.tiled);
    return was_read;
}
