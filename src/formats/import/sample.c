/* Rules from a sample map: tiles may meet as they do there, and come up about as often. */
#include "formats/import/meetings.h"

#include <stdlib.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/painting.h"

#define NO_TILE UINT32_MAX

static const uint8_t unflipped_slots[SLOTS] = {0, 0, 2, 2, 4, 4, 6, 6};
static const uint8_t flipped_slots[SLOTS] = {0, 1, 2, 3, 4, 5, 6, 7};

struct sample_tile {
    uint32_t count, poses; /* how often it occurs, and a bit for each pose that it has */
};

struct sample {
    struct importer *importer;
    const struct tiled *tiled;
    struct painting painting;
    size_t cells;
    uint32_t
        *grids; /* each layer's gids; then POSES times a tile's number plus its pose, or NO_TILE */
    const char *layers[MAX_LAYERS];
    size_t filled[MAX_LAYERS]; /* cells */
    uint32_t layer_count;
    pair_list
        keys; /* for each tile, its layer and its gid. An empty cell of the lowest is a tile */
    struct sample_tile *tiles;
    struct tiled_art *arts; /* for each tile set */
    struct meetings meetings;
    pair_list beneath; /* a tile, and one that it was seen on */
};

static void add_layer(struct sample *sample, const struct painted_layer *painted)
{
    const uint32_t layer = sample->layer_count++;
    uint32_t *grid = sample->grids + layer * sample->cells;
    sample->layers[layer] = painted->name;
    for (size_t cell = 0; cell < sample->cells; cell++) {
        grid[cell] = painted->gids[cell];
        sample->filled[layer] += grid[cell] != 0;
        if ((layer == 0 || grid[cell]) && (cell == 0 || grid[cell] != grid[cell - 1]))
            pairs_add(sample->importer, &sample->keys, layer, grid[cell] & TILED_ID_MASK);
    }
}

static bool read_layers(struct sample *sample)
{
    const struct tiled *tiled = sample->tiled;
    struct arena *arena = &sample->importer->arena;
    if (MAX(tiled->tile_width, tiled->tile_height) > MAX_DRAWN_TILE_SIZE)
        return document_error(tiled->document, NULL,
                              "this map's tiles are past the limit of %d pixels a side",
                              MAX_DRAWN_TILE_SIZE);
    if (!painting_read(tiled, arena, &sample->painting))
        return false;
    sample->cells = sample->painting.cells;
    sample->grids = ARENA_NEW(arena, uint32_t, sample->cells * sample->painting.layer_count);
    for (uint32_t l = 0; sample->grids && l < sample->painting.layer_count; l++)
        add_layer(sample, &sample->painting.layers[l]);
    pairs_sort(&sample->keys);
    if (!arena->failed && !importer_check_tile_count(tiled->document, sample->keys.count))
        return false;
    sample->meetings.tile_count = (uint32_t)sample->keys.count;
    sample->meetings.tiles = ARENA_NEW(arena, struct sided_tile, sample->keys.count);
    sample->tiles = ARENA_NEW(arena, struct sample_tile, sample->keys.count);
    sample->arts = ARENA_NEW(arena, struct tiled_art, tiled->tilesets.count);
    return !arena->failed || messages_no_memory(sample->importer->messages);
}

static void count_tiles(struct sample *sample)
{
    for (size_t place = 0; place < sample->cells * sample->layer_count; place++) {
        const uint32_t gid = sample->grids[place],
                       pose = gid & TILED_ID_MASK ? pose_of_flags(gid) : 0;
        const uint64_t key = (uint64_t)(place / sample->cells) << 32 | (gid & TILED_ID_MASK);
        const uint64_t *found =
            bsearch(&key, sample->keys.at, sample->keys.count, sizeof key, compare_uint64);
        sample->grids[place] = NO_TILE;
        if (!found)
            continue;
        const uint32_t tile = (uint32_t)(found - sample->keys.at);
        sample->grids[place] = tile * POSES + pose;
        sample->tiles[tile].count++;
        sample->tiles[tile].poses |= 1U << pose;
        sample->meetings.turns |= pose != 0;
    }
}

static bool is_turned(const struct sample_tile *tile)
{
    return (tile->poses & ~(1U | 1U << POSE_FLIP)) != 0;
}

static bool is_flipped(const struct sample_tile *tile)
{
    return tile->poses >> POSE_FLIP != 0;
}

static bool name_tile(struct sample *sample, uint32_t tile)
{
    const uint32_t gid = (uint32_t)sample->keys.at[tile];
    const struct tiled_tileset *tileset = tiled_tileset_of(sample->tiled, gid);
    struct sided_tile *sided = &sample->meetings.tiles[tile];
    sided->symmetry = is_flipped(&sample->tiles[tile]) ? flipped_slots : unflipped_slots;
    if (gid == 0) {
        sided->name = importer_name(sample->importer, TILE_NAMES, "blank", "blank");
        return true;
    }
    if (!tileset)
        return document_error(sample->tiled->document, NULL, "no tile set holds the tile %u",
                              (unsigned)gid);
    struct tiled_art *art = &sample->arts[tileset - sample->tiled->tilesets.at];
    if (!tiled_art_start(sample->importer, tileset, art))
        return false;
    sided->name =
        tiled_art_tile_name(sample->importer, tileset, gid - tileset->first_gid, art->name);
    return true;
}

static uint32_t label_at(const struct sample *sample, uint32_t layer, int32_t x, int32_t y,
                         enum side side)
{
    const struct box box = sample->painting.box;
    if (x < 0 || y < 0 || x >= box.width || y >= box.height)
        return EMPTY_SIDE;
    const uint32_t placed =
        sample->grids[layer * sample->cells + (size_t)y * (size_t)box.width + (size_t)x];
    return placed == NO_TILE
               ? EMPTY_SIDE
               : meetings_label(&sample->meetings, placed / POSES, placed % POSES, side);
}

/* The outside shows `empty` to an upper layer, and is not checked on the lowest. */
static void find_meetings(struct sample *sample, uint32_t layer)
{
    for (int32_t y = -1; y < sample->painting.box.height; y++) {
        for (int32_t x = -1; x < sample->painting.box.width; x++) {
            for (enum side side = EAST; side <= SOUTH; side++) {
                const uint32_t near = label_at(sample, layer, x, y, side);
                const uint32_t far = label_at(sample, layer, x + side_dx(side), y + side_dy(side),
                                              side_opposite(side));
                if (layer > 0 || (near != EMPTY_SIDE && far != EMPTY_SIDE))
                    meetings_add(&sample->meetings, near, far);
            }
        }
    }
}

static void find_beneath(struct sample *sample)
{
    for (size_t place = sample->cells; place < sample->cells * sample->layer_count; place++) {
        size_t below = place - sample->cells;
        while (sample->grids[place] != NO_TILE && sample->grids[below] == NO_TILE)
            below -= sample->cells;
        if (sample->grids[place] != NO_TILE)
            pairs_add(sample->importer, &sample->beneath, sample->grids[place] / POSES,
                      sample->grids[below] / POSES);
    }
    pairs_sort(&sample->beneath);
}

/* `next` is the first of the pairs in `beneath` that has not been written. */
static bool write_tile(const struct sample *sample, uint32_t tile, size_t *next)
{
    struct stream *text = &sample->importer->text;
    const struct sample_tile *seen = &sample->tiles[tile];
    const uint32_t layer = (uint32_t)(sample->keys.at[tile] >> 32),
                   gid = (uint32_t)sample->keys.at[tile];
    stream_format(text, "\n[tile %s]\n", sample->meetings.tiles[tile].name);
    if (layer > 0) {
        stream_format(text, "layer = %s\non =", sample->layers[layer]);
        for (; *next < sample->beneath.count && sample->beneath.at[*next] >> 32 == tile; ++*next)
            write_list_word(text, sample->meetings.tiles[(uint32_t)sample->beneath.at[*next]].name);
        stream_char(text, '\n');
    }
    meetings_write_edges(&sample->meetings, tile, 0);
    stream_text(text, is_turned(seen) ? "rotate = always\n" : "");
    stream_text(text, is_flipped(seen) ? "mirror = always\n" : "");
    const uint32_t orientations = (is_turned(seen) ? 4U : 1U) * (is_flipped(seen) ? 2U : 1U);
    importer_weight(sample->importer, (double)seen->count * orientations / word_count(seen->poses));
    const struct tiled_tileset *tileset = tiled_tileset_of(sample->tiled, gid);
    if (!tileset) {
        stream_text(text, "color = #00000000\n");
        return true;
    }
    return tiled_art_write_tile(sample->importer, tileset,
                                &sample->arts[tileset - sample->tiled->tilesets.at],
                                gid - tileset->first_gid, layer > 0 ? sample->layers[layer] : NULL);
}

/* An upper layer holds only what a rule calls for. */
static void write_counts(const struct sample *sample)
{
    struct stream *text = &sample->importer->text;
    for (uint32_t layer = 1; layer < sample->layer_count; layer++) {
        const size_t hundredths = sample->filled[layer] * 10000 / sample->cells;
        const size_t low = MAX(hundredths * 3 / 4, 1), high = MIN(hundredths * 5 / 4 + 100, 10000);
        stream_format(text,
                      "\n; About as much of this layer is covered as in the sample.\n"
                      "[count %s]\nof = %s\nis = %zu.%02zu%%..%zu%%\n",
                      sample->layers[layer], sample->layers[layer], low / 100, low % 100,
                      high / 100);
    }
}

static bool write_sample(struct sample *sample)
{
    struct importer *importer = sample->importer;
    importer_start(importer, "tiles meet as they do in that map, and weigh how often they occur");
    stream_format(&importer->text, "tile-size = %dx%d\nlayers =", (int)sample->tiled->tile_width,
                  (int)sample->tiled->tile_height);
    for (uint32_t layer = 0; layer < sample->layer_count; layer++)
        write_list_word(&importer->text, sample->layers[layer]);
    stream_char(&importer->text, '\n');
    count_tiles(sample);
    for (uint32_t tile = 0; tile < sample->keys.count; tile++)
        if (!name_tile(sample, tile))
            return false;
    for (uint32_t layer = 0; layer < sample->layer_count; layer++)
        find_meetings(sample, layer);
    find_beneath(sample);
    size_t next = 0;
    for (uint32_t tile = 0; tile < sample->keys.count; tile++)
        if (!write_tile(sample, tile, &next))
            return false;
    write_counts(sample);
    meetings_write(&sample->meetings);
    return true;
}

bool import_sample(struct importer *importer, const struct tiled *tiled)
{
    struct sample sample = {.importer = importer, .tiled = tiled, .meetings.importer = importer};
    const bool imported = read_layers(&sample) && write_sample(&sample);
    free(sample.keys.at);
    free(sample.beneath.at);
    free(sample.meetings.pairs.at);
    return imported;
}
