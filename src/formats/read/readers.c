#include "formats/read/readers.h"

#include <stdio.h>
#include <string.h>

#include "io/text.h"
#include "render/picture.h"

struct map_text place_text(const struct layout_reader *reader, struct point at)
{
    struct map_text place;
    snprintf(place.text, sizeof place.text,
             map_is_3d(&reader->scenario->map) ? "%d, %d, %d" : "%d, %d", (int)at.x, (int)at.y,
             (int)at.z);
    return place;
}

bool check_storeys(const struct layout_reader *reader, size_t depth)
{
    const struct map *map = &reader->scenario->map;
    const int32_t wanted = map_depth(map);
    if (reader->takes_any_size && map_is_3d(map) && depth > 0 && depth != (size_t)wanted)
        return take_layout_size(reader, (size_t)map->width, (size_t)map_rows(map), depth);
    return depth == (size_t)wanted ||
           messages_error(reader->messages, FILE_SOURCE(reader->path),
                          "this layout has %zu storey%s, but the map has %d", depth,
                          depth == 1 ? "" : "s", (int)wanted);
}

bool check_layout_size(const struct layout_reader *reader, size_t width, size_t height)
{
    const struct map *map = &reader->scenario->map;
    if (width == (size_t)map->width && height == (size_t)map_rows(map))
        return true;
    if (reader->takes_any_size && width > 0 && height > 0)
        return take_layout_size(reader, width, height, (size_t)map_depth(map));
    if (width == 0 && height == 0)
        return messages_error(reader->messages, FILE_SOURCE(reader->path), "this layout is empty");
    messages_error(reader->messages, FILE_SOURCE(reader->path),
                   "this layout is %zux%zu, but the map is %dx%d", width, height, (int)map->width,
                   (int)map_rows(map));
    if (reader->scenario->world)
        messages_hint(reader->messages,
                      "a chunk is %s, and --chunk must name all that the file holds",
                      map_size_text(&reader->scenario->world->map).text);
    else if (width > 0 && height > 0 && !map_is_3d(map))
        messages_hint(reader->messages, "--size %zux%zu gives the map that size", width, height);
    return false;
}

bool may_end_early(const struct layout_reader *reader, uint32_t storey, size_t width, size_t height)
{
    const struct map *map = &reader->scenario->map;
    const uint32_t cells = (uint32_t)(map->width * map_rows(map));
    bool fits = width <= (size_t)map->width && height <= (size_t)map_rows(map);
    for (uint32_t cell = 0; fits && reader->file_layer == 0 && cell < cells; cell++)
        fits = map_is_hole(map, storey * cells + cell) ||
               ((size_t)map_x(map, cell) < width && (size_t)map_y(map, cell) < height);
    return fits;
}

bool refuse_empty_row(const struct layout_reader *reader, uint32_t line, size_t height)
{
    messages_error(reader->messages, (struct source){reader->path, line, NULL},
                   "this row is empty, and with it the layout has %zu rows for a map of %d", height,
                   (int)map_rows(&reader->scenario->map));
    messages_hint(reader->messages, "take out each empty line that is no row of the map");
    return false;
}

bool index_parts(struct layout_reader *reader)
{
    const struct scenario *scenario = reader->scenario;
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (!names_enter(&reader->arena, &reader->parts, scenario->parts[part].name, part))
            return messages_no_memory(reader->messages);
    return true;
}

uint32_t find_part(const struct layout_reader *reader, const char *name)
{
    const uint32_t part = names_find(&reader->parts, name);
    return part == NO_NUMBER ? BLANK : part;
}

bool claim_layer(struct layout_reader *reader, const char *name, size_t count, uint32_t *layer)
{
    const struct scenario *scenario = reader->scenario;
    const char *word = word_of_text(&reader->arena, name);
    *layer = count == 1 ? reader->file_layer : NO_LAYER;
    if (!word)
        return messages_no_memory(reader->messages);
    for (uint32_t l = 0; *layer == NO_LAYER && l < scenario->layer_count; l++)
        if (text_same(name, scenario->layers[l]) || text_same(word, scenario->layers[l]))
            *layer = l;
    if (*layer == NO_LAYER)
        messages_warning(reader->messages, FILE_SOURCE(reader->path),
                         "the layer '%s' is %s, since the rules do not have it", name,
                         reader->leniency ? "not looked at" : "left out");
    else if (reader->file_layer != NO_LAYER && *layer != reader->file_layer)
        *layer = NO_LAYER;
    else if (reader->has_layer[*layer])
        return messages_error(reader->messages, FILE_SOURCE(reader->path),
                              "two layers are called '%s'", name);
    else
        reader->has_layer[*layer] = true;
    return true;
}

uint32_t face_of_index(const struct scenario *scenario, int64_t index)
{
    if (index == -1)
        return BLANK;
    const bool is_used =
        index >= 0 && index < scenario->index_count && scenario->index_faces[index];
    return is_used ? scenario->index_faces[index] : NO_FACE;
}

bool legend_init(struct legend *legend, struct layout_reader *reader, enum legend_key key)
{
    const struct scenario *scenario = reader->scenario;
    struct tileset tileset;
    if (!tileset_init(&tileset, scenario, key == BY_PART, &reader->arena))
        return messages_no_memory(reader->messages);
    legend->faces = tileset.faces;
    legend->firsts = ARENA_NEW(&reader->arena, uint32_t,
                               key == BY_PART ? scenario->part_count : scenario->orientation_count);
    legend->nexts = ARENA_NEW(&reader->arena, uint32_t, tileset.count);
    if (!legend->firsts || !legend->nexts)
        return messages_no_memory(reader->messages);
    for (uint32_t place = tileset.count; place-- > 0;) {
        const struct face *face = &scenario->faces[tileset.faces[place]];
        uint32_t *first = &legend->firsts[key == BY_PART ? part_shown(face) : face->orientation];
        legend->nexts[place] = *first;
        *first = place + 1;
    }
    return true;
}

uint32_t legend_next(struct legend *legend, uint32_t key)
{
    if (key == BLANK || legend->firsts[key] == 0)
        return NO_FACE;
    const uint32_t place = legend->firsts[key] - 1;
    legend->firsts[key] = legend->nexts[place];
    return legend->faces[place];
}

uint32_t read_pose(struct document *document, const struct lattice *lattice,
                   const json_t *turn_node, const char *turn_key, const json_t *flip_node,
                   const char *flip_key)
{
    const int32_t turn = turn_degrees(lattice, 1);
    const int64_t degrees =
        document_integer(document, turn_node, turn_key, 0, (struct bounds){0, 360 - turn});
    if (degrees % turn != 0)
        document_error(document, turn_node, "a turn is %s",
                       turn == 90 ? "0, 90, 180 or 270" : "0, 60, 120, 180, 240 or 300");
    return lattice_pose(lattice, (uint32_t)(degrees / turn),
                        document_boolean(document, flip_node, flip_key));
}

uint32_t orientation_with_pose(const struct scenario *scenario, uint32_t part, uint32_t pose)
{
    const uint32_t first = scenario->parts[part].first_orientation;
    for (uint32_t o = first; o < first + scenario->parts[part].orientation_count; o++)
        if (lattice_pose_of(scenario->map.lattice, &scenario->orientations[o]) == pose)
            return o;
    return BLANK;
}

uint32_t face_in_pose(const struct scenario *scenario, uint32_t face, uint32_t pose)
{
    const struct face *given = &scenario->faces[face];
    if (pose == 0 || given->piece != BLANK)
        return pose == 0 ? face : NO_FACE;
    const struct lattice *lattice = scenario->map.lattice;
    const struct orientation *now = &scenario->orientations[given->orientation];
    const uint32_t exact = orientation_with_pose(
        scenario, given->tile, lattice_pose_after(lattice, lattice_pose_of(lattice, now), pose));
    if (exact != BLANK)
        return scenario->orientations[exact].first_face;
    uint32_t edges[MAX_SIDES];
    turn_edges(lattice, scenario->labels, given->edges, pose, edges);
    const struct part *tile = &scenario->parts[given->tile];
    for (uint32_t o = 0; o < tile->orientation_count; o++) {
        const uint32_t other = scenario->orientations[tile->first_orientation + o].first_face;
        if (memcmp(edges, scenario->faces[other].edges, sizeof edges) == 0)
            return other;
    }
    return NO_FACE;
}

bool list_piece(struct layout_reader *reader, const char *name, struct listed_piece piece)
{
    piece.part = find_part(reader, name);
    const struct part *part = &reader->scenario->parts[piece.part];
    if (piece.part == BLANK || !part->is_piece)
        return reader->leniency ||
               messages_error(reader->messages, piece.source, "the rules have no piece '%s'", name);
    if (reader->file_layer != NO_LAYER && part->layer != reader->file_layer &&
        reader->scenario->layer_count > 1)
        return true;
    return LIST_PUSH(reader->pieces, piece) || messages_no_memory(reader->messages);
}
