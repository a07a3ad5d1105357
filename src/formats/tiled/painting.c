#include "formats/tiled/painting.h"

#include <stdlib.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "io/text.h"

struct painting_reader {
    const struct tiled *tiled;
    struct arena *arena;
    struct painting *painting;
    struct box inked;   /* round the tiles so far, from the corner of the painting */
    struct names names; /* of the layers so far in the storey in hand */
};

static bool refuse_size(const struct tiled *tiled)
{
    return document_error(tiled->document, NULL,
                          "this sample is past the limit of %d cells in all its layers",
                          MAX_SAMPLE_CELLS);
}

/* A layer of a finite map is its own one chunk. NULL after the last. */
static const json_t *chunk_of(const struct tiled *tiled, const json_t *layer, size_t number)
{
    if (!tiled->is_infinite)
        return number == 0 ? layer : NULL;
    return json_array_get(document_list(tiled->document, layer, "chunks"), number);
}

static struct box box_of_chunk(const struct tiled *tiled, const json_t *chunk)
{
    static const struct bounds places = {-MAX_TILED_SIDE, MAX_TILED_SIDE},
                               sides = {1, MAX_TILED_SIDE};
    struct box box = {0, 0, tiled->width, tiled->height};
    if (tiled->is_infinite) {
        box.x = (int32_t)document_integer(tiled->document, chunk, "x", REQUIRED, places);
        box.y = (int32_t)document_integer(tiled->document, chunk, "y", REQUIRED, places);
        box.width = (int32_t)document_integer(tiled->document, chunk, "width", REQUIRED, sides);
        box.height = (int32_t)document_integer(tiled->document, chunk, "height", REQUIRED, sides);
    }
    return box;
}

static uint64_t cells_of(struct box box)
{
    return (uint64_t)box.width * (uint64_t)box.height;
}

static void set_box(struct painting *painting, struct box box)
{
    painting->box = box;
    painting->storey_cells = (size_t)cells_of(box);
    painting->cells = painting->storey_cells * (size_t)MAX(painting->depth, 1);
}

/* Chunks that lie on each other count twice, so that no file costs more than the limit. */
static bool measure(const struct tiled *tiled, struct painting *painting)
{
    uint64_t stored = 0, layers = 0;
    for (size_t l = 0; l < tiled->tile_layers.count; l++) {
        const struct tiled_layer *layer = &tiled->tile_layers.at[l];
        const json_t *chunk;
        size_t c = 0;
        for (; layer->is_sampled && (chunk = chunk_of(tiled, layer->node, c)); c++) {
            const struct box box = box_of_chunk(tiled, chunk);
            painting->box = box_union(painting->box, box);
            stored += cells_of(box);
            if (stored > MAX_SAMPLE_CELLS)
                return refuse_size(tiled);
        }
        layers += c > 0;
    }
    if (cells_of(painting->box) > MAX_SAMPLE_CELLS / MAX(MAX(layers, 1), (uint64_t)painting->depth))
        return refuse_size(tiled);
    set_box(painting, painting->box);
    return !tiled->document->failed;
}

static bool paint_chunk(struct painting_reader *reader, const json_t *layer, const json_t *chunk,
                        uint32_t *storey, bool *has_tiles)
{
    const struct painting *painting = reader->painting;
    const struct box box = box_of_chunk(reader->tiled, chunk);
    uint32_t *gids = memory_new((size_t)cells_of(box), sizeof *gids);
    if (!gids)
        return messages_no_memory(reader->tiled->document->messages);
    const bool was_read = tiled_chunk_gids(reader->tiled, layer, chunk, box, gids);
    for (int32_t place = 0; was_read && place < box.width * box.height; place++) {
        const int32_t x = box.x - painting->box.x + place % box.width;
        const int32_t y = box.y - painting->box.y + place / box.width;
        painting->is_outside[y * painting->box.width + x] = false;
        if (gids[place] & TILED_ID_MASK) {
            storey[y * painting->box.width + x] = gids[place];
            reader->inked = box_union(reader->inked, (struct box){x, y, 1, 1});
            *has_tiles = true;
        }
    }
    free(gids);
    return was_read;
}

/* Layers keep the order in which their names first come, even if they are empty there. */
static const struct tiled_layer *first_of_name(const struct tiled *tiled,
                                               const struct tiled_layer *given)
{
    const struct tiled_layer *first = tiled->tile_layers.at;
    while (first < given && !(first->is_sampled && text_same(first->name, given->name)))
        first++;
    return first;
}

/* The one with that name, which is added unless a lower storey had it. NULL after an error. */
static struct painted_layer *layer_for(struct painting_reader *reader,
                                       const struct tiled_layer *given, const char *name)
{
    struct painting *painting = reader->painting;
    struct document *document = reader->tiled->document;
    for (uint32_t l = 0; l < painting->layer_count; l++)
        if (strcmp(painting->layers[l].name, name) == 0)
            return &painting->layers[l];
    if (painting->layer_count == MAX_LAYERS) {
        document_error(document, given->node, "this map is past the limit of %d layers",
                       MAX_LAYERS);
        return NULL;
    }
    if (painting->cells * (painting->layer_count + 1) > MAX_SAMPLE_CELLS) {
        refuse_size(reader->tiled);
        return NULL;
    }
    const struct painted_layer added = {painting->depth ? first_of_name(reader->tiled, given)
                                                        : given,
                                        name, ARENA_NEW(reader->arena, uint32_t, painting->cells)};
    if (reader->arena->failed) {
        messages_no_memory(document->messages);
        return NULL;
    }
    struct painted_layer *place = &painting->layers[painting->layer_count++];
    for (; place > painting->layers && place[-1].given > added.given; place--)
        *place = place[-1];
    *place = added;
    return place;
}

static bool paint_layer(struct painting_reader *reader, const struct tiled_layer *given, int32_t z)
{
    const size_t cells = reader->painting->storey_cells;
    uint32_t *gids = memory_new(cells, sizeof *gids);
    if (!gids)
        return messages_no_memory(reader->tiled->document->messages);
    bool goes_on = true, has_tiles = false;
    const json_t *chunk;
    for (size_t c = 0; goes_on && (chunk = chunk_of(reader->tiled, given->node, c)); c++)
        goes_on = paint_chunk(reader, given->node, chunk, gids, &has_tiles);
    if (goes_on && has_tiles) {
        const struct painted_layer *layer = layer_for(
            reader, given, unused_name(reader->arena, &reader->names, given->name, "layer"));
        if (layer)
            memcpy(layer->gids + (size_t)z * cells, gids, cells * sizeof *gids);
        goes_on = layer != NULL;
    }
    free(gids);
    return goes_on && !reader->tiled->document->failed;
}

static bool paint_storeys(struct painting_reader *reader)
{
    const struct tiled *tiled = reader->tiled;
    const int32_t depth = reader->painting->depth;
    struct budget work = budget_with_grace(tiled->document->clock);
    for (int32_t z = 0; z < MAX(depth, 1); z++) {
        reader->names = (struct names){0};
        EACH_IN (const struct tiled_layer, layer, tiled->tile_layers)
            if (layer->is_sampled && (!depth || layer->storey == z) &&
                chunk_of(tiled, layer->node, 0) && !paint_layer(reader, layer, z))
                return false;
        if (!budget_allows(&work, tiled->tile_layers.count, tiled->document->messages))
            return false;
    }
    return true;
}

/* `kept` is from the corner of the painting. */
static void crop(struct painting *painting, struct box kept)
{
    const size_t width = (size_t)kept.width, rows = (size_t)kept.height;
    for (size_t y = 0; y < rows * (size_t)MAX(painting->depth, 1); y++) {
        const size_t from = y / rows * painting->storey_cells +
                            (y % rows + (size_t)kept.y) * (size_t)painting->box.width +
                            (size_t)kept.x;
        if (y < rows)
            memmove(painting->is_outside + y * width, painting->is_outside + from,
                    width * sizeof(bool));
        for (uint32_t l = 0; l < painting->layer_count; l++)
            memmove(painting->layers[l].gids + y * width, painting->layers[l].gids + from,
                    width * sizeof(uint32_t));
    }
    set_box(painting, (struct box){painting->box.x + kept.x, painting->box.y + kept.y, kept.width,
                                   kept.height});
}

/* Hexagons must keep their stagger, so a line of cells that are outside may stay. */
static void crop_to_tiles(struct painting *painting, struct box inked, enum grid_kind grid)
{
    const int32_t left = grid == GRID_HEX_FLAT && inked.x > 0 && (painting->box.x + inked.x) & 1;
    const int32_t top = grid == GRID_HEX && inked.y > 0 && (painting->box.y + inked.y) & 1;
    const struct box kept = {inked.x - left, inked.y - top, inked.width + left, inked.height + top};
    crop(painting, kept);
    for (int32_t cell = 0; cell < kept.width * kept.height; cell++)
        painting->is_outside[cell] |= cell % kept.width < left || cell / kept.width < top;
}

bool painting_read(const struct tiled *tiled, bool is_3d, struct arena *arena,
                   struct painting *painting)
{
    struct painting_reader reader = {.tiled = tiled, .arena = arena, .painting = painting};
    *painting = (struct painting){.depth = is_3d ? tiled->storey_count : 0};
    if (!measure(tiled, painting))
        return false;
    painting->is_outside = ARENA_NEW(arena, bool, painting->storey_cells);
    if (!painting->is_outside)
        return messages_no_memory(tiled->document->messages);
    for (size_t cell = 0; cell < painting->storey_cells; cell++)
        painting->is_outside[cell] = true;
    if (!paint_storeys(&reader))
        return false;
    if (tiled->is_infinite)
        crop_to_tiles(painting, reader.inked, tiled->view.grid);
    return true;
}
