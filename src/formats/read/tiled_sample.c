/* Reads a Tiled map as a sample. */
#include "formats/read/tiled_reader.h"

#include <string.h>

#include "formats/tiled/painting.h"
#include "io/text.h"

/* The only layer of a file may have any name. Its first tile then tells which it is. */
static uint32_t layer_of_painted(struct tiled_reader *map, const struct painting *painting,
                                 const struct painted_layer *painted)
{
    uint32_t layer = layer_named(map->scenario, painted->given->name);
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
    const char *name = painted->given->name;
    const uint32_t layer = layer_of_painted(map, painting, painted);
    if (layer == NO_LAYER) {
        document_error(document, painted->given->node, "the rules have no layer '%s'",
                       painted->name);
        messages_hint(document->messages, "add it to 'layers' in [map], or hide '%s' in Tiled",
                      name);
        return false;
    }
    if (map->reader->has_layer[layer])
        return document_error(document, painted->given->node, "two layers are called '%s'", name);
    map->reader->has_layer[layer] = true;
    sample->layers |= 1U << layer;
    uint32_t *grid = sample->faces + layer * painting->cells;
    memcpy(grid, painted->gids, painting->cells * sizeof *grid);
    for (map->storey = 0; map->storey <= sample->top; map->storey++, grid += painting->storey_cells)
        if (!find_faces(map, painted->given->node, layer, grid))
            return false;
    return true;
}

static void settle_empty_cells(const struct scenario *scenario, const struct painting *painting,
                               struct sample_map *sample)
{
    const uint32_t clear = clear_face(scenario);
    const size_t cells = painting->cells;
    for (size_t cell = 0; cell < cells; cell++) {
        const bool is_empty = sample->layers & 1 && sample->faces[cell] == BLANK;
        if (is_empty)
            sample->faces[cell] = clear;
        if (painting->is_outside[cell % painting->storey_cells] || (is_empty && clear == BLANK))
            for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
                sample->faces[layer * cells + cell] = UNKNOWN_FACE;
    }
}

/* A hidden layer is part of the sample if the rules hide it too. */
static void take_hidden_layers(struct tiled_reader *map)
{
    const struct art_rules *art = map->scenario->art;
    for (size_t l = 0; l < map->tiled.tile_layers.count; l++) {
        struct tiled_layer *given = &map->tiled.tile_layers.at[l];
        const uint32_t layer =
            layer_named(map->scenario, word_of_text(&map->reader->arena, given->name));
        for (uint32_t d = 0; layer != NO_LAYER && !given->is_art && d < art->layer_count; d++)
            given->is_sampled |= art->layers[d].layer == layer &&
                                 (!art->layers[d].is_visible || art->layers[d].opacity == 0);
    }
}

static bool read_sample(struct tiled_reader *map, struct arena *arena, struct sample_map *sample)
{
    struct document *document = map->tiled.document;
    struct painting painting;
    take_hidden_layers(map);
    if (!painting_read(&map->tiled, map_is_3d(&map->scenario->map), &map->reader->arena,
                       &painting) ||
        !find_meanings(map))
        return false;
    if (painting.layer_count == 0)
        return document_error(document, NULL, "this map has no tile on a layer that shows");
    map->box = painting.box;
    *sample = (struct sample_map){painting.box.width, painting.box.height,
                                  .top = MAX(painting.depth - 1, 0)};
    sample->faces = ARENA_NEW(arena, uint32_t, painting.cells * map->scenario->layer_count);
    if (!sample->faces)
        return messages_no_memory(document->messages);
    for (uint32_t l = 0; l < painting.layer_count; l++)
        if (!read_painted(map, &painting, &painting.layers[l], sample))
            return false;
    /* An empty layer says that nothing is on it. */
    for (size_t l = 0; l < map->tiled.tile_layers.count; l++) {
        const struct tiled_layer *given = &map->tiled.tile_layers.at[l];
        const uint32_t layer =
            layer_named(map->scenario, word_of_text(&map->reader->arena, given->name));
        if (given->is_sampled && layer != NO_LAYER)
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
        open_tiled_map(&map, &document) && read_sample(&map, arena, sample);
    tiled_free(&map.tiled);
    document_free(&document);
    arena_free(&reader.arena);
    texts_free(&unwanted);
    return was_read;
}
