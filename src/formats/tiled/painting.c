#include "formats/tiled/painting.h"

#include <stdlib.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "io/text.h"

struct painter {
    const struct tiled *tiled;
    struct arena *arena;
    struct painting *painting;
    struct box inked; /* round the tiles so far, from the corner of the painting */
    struct names names;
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
    if (cells_of(painting->box) > MAX_SAMPLE_CELLS / MAX(layers, 1))
        return refuse_size(tiled);
    painting->cells = (size_t)cells_of(painting->box);
    return !tiled->document->failed;
}

static bool paint_chunk(struct painter *painter, struct painted_layer *layer, const json_t *chunk,
                        bool *has_tiles)
{
    const struct painting *painting = painter->painting;
    const struct box box = box_of_chunk(painter->tiled, chunk);
    uint32_t *gids = memory_new((size_t)cells_of(box), sizeof *gids);
    if (!gids)
        return messages_no_memory(painter->tiled->document->messages);
    const bool was_read = tiled_chunk_gids(painter->tiled, layer->given->node, chunk, box, gids);
    for (int32_t place = 0; was_read && place < box.width * box.height; place++) {
        const int32_t x = box.x - painting->box.x + place % box.width;
        const int32_t y = box.y - painting->box.y + place / box.width;
        painting->is_outside[y * painting->box.width + x] = false;
        if (gids[place] & TILED_ID_MASK) {
            layer->gids[y * painting->box.width + x] = gids[place];
            painter->inked = box_union(painter->inked, (struct box){x, y, 1, 1});
            *has_tiles = true;
        }
    }
    free(gids);
    return was_read;
}

static bool paint_layer(struct painter *painter, const struct tiled_layer *given)
{
    const json_t *node = given->node;
    struct painting *painting = painter->painting;
    struct document *document = painter->tiled->document;
    struct painted_layer layer = {given, NULL,
                                  ARENA_NEW(painter->arena, uint32_t, painting->cells)};
    bool has_tiles = false;
    const json_t *chunk;
    for (size_t c = 0; layer.gids && (chunk = chunk_of(painter->tiled, node, c)); c++)
        if (!paint_chunk(painter, &layer, chunk, &has_tiles))
            return false;
    if (has_tiles && painting->layer_count == MAX_LAYERS)
        return document_error(document, node, "this map is past the limit of %d layers",
                              MAX_LAYERS);
    if (has_tiles) {
        layer.name = unused_name(painter->arena, &painter->names, given->name, "layer");
        painting->layers[painting->layer_count++] = layer;
    }
    return painter->arena->failed ? messages_no_memory(document->messages) : !document->failed;
}

static void crop(struct painting *painting, struct box kept)
{
    const size_t width = (size_t)kept.width;
    for (size_t y = 0; y < (size_t)kept.height; y++) {
        const size_t from = (y + (size_t)kept.y) * (size_t)painting->box.width + (size_t)kept.x;
        memmove(painting->is_outside + y * width, painting->is_outside + from,
                width * sizeof(bool));
        for (uint32_t l = 0; l < painting->layer_count; l++)
            memmove(painting->layers[l].gids + y * width, painting->layers[l].gids + from,
                    width * sizeof(uint32_t));
    }
    painting->box =
        (struct box){painting->box.x + kept.x, painting->box.y + kept.y, kept.width, kept.height};
    painting->cells = (size_t)cells_of(kept);
}

bool painting_read(const struct tiled *tiled, struct arena *arena, struct painting *painting)
{
    struct painter painter = {.tiled = tiled, .arena = arena, .painting = painting};
    *painting = (struct painting){0};
    if (!measure(tiled, painting))
        return false;
    painting->is_outside = ARENA_NEW(arena, bool, painting->cells);
    if (!painting->is_outside)
        return messages_no_memory(tiled->document->messages);
    for (size_t cell = 0; cell < painting->cells; cell++)
        painting->is_outside[cell] = true;
    for (size_t l = 0; l < tiled->tile_layers.count; l++) {
        const struct tiled_layer *layer = &tiled->tile_layers.at[l];
        if (layer->is_sampled && chunk_of(tiled, layer->node, 0) && !paint_layer(&painter, layer))
            return false;
    }
    /* Hexagons keep their stagger. */
    struct box kept = painter.inked;
    if (tiled->view.grid == GRID_HEX && kept.y > 0 && (painting->box.y + kept.y) & 1)
        kept = (struct box){kept.x, kept.y - 1, kept.width, kept.height + 1};
    if (tiled->view.grid == GRID_HEX_FLAT && kept.x > 0 && (painting->box.x + kept.x) & 1)
        kept = (struct box){kept.x - 1, kept.y, kept.width + 1, kept.height};
    const struct box inked = {painting->box.x + painter.inked.x, painting->box.y + painter.inked.y,
                              painter.inked.width, painter.inked.height};
    if (!tiled->is_infinite)
        return true;
    crop(painting, kept);
    for (size_t cell = 0; cell < painting->cells; cell++)
        painting->is_outside[cell] |= !box_has(inked, painting->box.x + (int32_t)cell % kept.width,
                                               painting->box.y + (int32_t)cell / kept.width);
    return true;
}
