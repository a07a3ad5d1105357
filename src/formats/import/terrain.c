/* Rules from a terrain set of Tiled: its colours become corners or edges. */
#include "formats/import/importer.h"

#include <stdlib.h>

#include "formats/tiled/wang.h"
#include "io/text.h"

struct terrain_set {
    struct importer *importer;
    struct document *document;
    struct wang_set set;
    struct tiled_art art;
    const char *words[1 + MAX_WANG_COLORS];
    bool rotates, flips_across, flips_down, prefers_unturned;
    uint64_t *drawn; /* the colours of each tile as it is drawn, sorted */
};

static uint64_t colors_in_pose(const struct wang_tile *tile, uint32_t pose)
{
    uint64_t colors = 0;
    for (uint32_t place = 0; place < WANG_PLACES; place++) {
        const uint32_t unturned = (place + 2 * (POSES - pose)) % WANG_PLACES;
        colors = colors << 8 |
                 tile->colors[pose_flips(pose) ? (WANG_PLACES - unturned) % WANG_PLACES : unturned];
    }
    return colors;
}

static bool read_transformations(struct terrain_set *terrain)
{
    struct document *document = terrain->document;
    const json_t *node = json_object_get(terrain->set.tileset->node, "transformations");
    terrain->rotates = document_boolean(document, node, "rotate");
    terrain->flips_across = document_boolean(document, node, "hflip");
    terrain->flips_down = document_boolean(document, node, "vflip");
    terrain->prefers_unturned = document_boolean(document, node, "preferuntransformed");
    const size_t count = terrain->set.tiles.count;
    terrain->drawn = ARENA_NEW(&terrain->importer->arena, uint64_t, count);
    if (!terrain->drawn)
        return messages_no_memory(document->messages);
    for (size_t t = 0; t < count; t++)
        terrain->drawn[t] = colors_in_pose(&terrain->set.tiles.at[t], 0);
    qsort(terrain->drawn, count, sizeof *terrain->drawn, compare_uint64);
    return !document->failed;
}

/* Sets of poses, with a bit for each. */
enum {
    TURNS = 0x0E,
    HALF_TURN = 1 << 2,
    FLIPS = 0xF0,
    FLIP_ACROSS = 1 << POSE_FLIP,
    FLIP_DOWN = 1 << (POSE_FLIP + 2)
};

/* Whether one of the poses gives what the artist has not drawn, or would not mind. */
static bool is_wanted(const struct terrain_set *terrain, const struct wang_tile *tile,
                      uint32_t poses)
{
    for (uint32_t pose = 0; pose < POSES; pose++) {
        const uint64_t colors = colors_in_pose(tile, pose);
        if (poses >> pose & 1 && (!terrain->prefers_unturned ||
                                  !bsearch(&colors, terrain->drawn, terrain->set.tiles.count,
                                           sizeof colors, compare_uint64)))
            return true;
    }
    return false;
}

/* The poses of a tile, besides the one in which it is drawn. */
static uint32_t choose_poses(const struct terrain_set *terrain, const struct wang_tile *tile)
{
    const bool flips = terrain->flips_across || terrain->flips_down;
    if (terrain->rotates && is_wanted(terrain, tile, TURNS))
        return flips && is_wanted(terrain, tile, FLIPS) ? TURNS | FLIPS : TURNS;
    const bool across = (terrain->flips_across || (flips && terrain->rotates)) &&
                        is_wanted(terrain, tile, FLIP_ACROSS);
    const bool down = terrain->flips_down && is_wanted(terrain, tile, FLIP_DOWN);
    if ((across && down) ||
        (terrain->flips_across && terrain->flips_down && is_wanted(terrain, tile, HALF_TURN)))
        return FLIP_ACROSS | FLIP_DOWN | HALF_TURN;
    return (across ? FLIP_ACROSS : 0U) | (down ? FLIP_DOWN : 0U);
}

/* Returns how many orientations differ. */
static uint32_t write_orientations(const struct terrain_set *terrain, const struct wang_tile *tile)
{
    struct stream *text = &terrain->importer->text;
    const uint32_t poses = choose_poses(terrain, tile);
    const bool rotates = (poses & TURNS) == TURNS;
    uint32_t repeats = 1;
    for (uint32_t pose = 1; pose < POSES; pose++)
        repeats += poses >> pose & 1 && colors_in_pose(tile, pose) == colors_in_pose(tile, 0);
    stream_text(text, rotates ? "rotate = yes\n" : "");
    if (!rotates && poses & FLIP_DOWN)
        stream_format(text, "mirror = %s\n", poses & FLIP_ACROSS ? "both" : "vertical");
    else if (poses & FLIPS)
        stream_text(text, "mirror = yes\n");
    return (1 + word_count(poses)) / repeats;
}

static double read_probability(struct document *document, const json_t *node)
{
    const double probability = document_real(document, node, "probability", 1);
    if (probability < 0)
        document_error(document, node, "a probability cannot be negative");
    return probability;
}

static double probability_of(const struct terrain_set *terrain, const struct wang_tile *tile)
{
    double probability =
        read_probability(terrain->document, tiled_tile(terrain->set.tileset, tile->id));
    for (size_t place = 0; place < WANG_PLACES; place++)
        probability *=
            read_probability(terrain->document, terrain->set.colors[tile->colors[place]]);
    return probability;
}

static bool place_counts(const struct wang_set *set, size_t place)
{
    return place % 2 ? set->has_corners : set->has_edges;
}

/* The tile's terrains in the set's order, joined by `-`. */
static const char *describe(const struct terrain_set *terrain, const struct wang_tile *tile,
                            size_t *count)
{
    bool shows[1 + MAX_WANG_COLORS] = {0};
    const char *text = "";
    for (size_t place = 0; place < WANG_PLACES; place++)
        shows[tile->colors[place]] |= place_counts(&terrain->set, place);
    *count = 0;
    for (size_t color = 0; color <= terrain->set.color_count; color++)
        if (shows[color])
            text = importer_format(terrain->importer, "%s%s%s", text, (*count)++ ? "-" : "",
                                   terrain->words[color]);
    return text;
}

static void write_edges(const struct terrain_set *terrain, const struct wang_tile *tile,
                        bool is_plain)
{
    struct stream *text = &terrain->importer->text;
    const struct wang_set *set = &terrain->set;
    stream_text(text, set->has_edges ? "edges =" : "corners =");
    for (size_t side = 0; side < (is_plain ? 1 : SIDES); side++) {
        const char *start =
            terrain->words[tile->colors[(2 * side + WANG_PLACES - 1) % WANG_PLACES]];
        const char *middle = terrain->words[tile->colors[2 * side]];
        const char *end = terrain->words[tile->colors[2 * side + 1]];
        if (set->has_edges && set->has_corners && (start != middle || middle != end))
            stream_format(text, " %s/%s/%s", start, middle, end);
        else
            stream_format(text, " %s", set->has_edges ? middle : start);
    }
    stream_char(text, '\n');
}

static bool write_tile(const struct terrain_set *terrain, const struct wang_tile *tile)
{
    struct importer *importer = terrain->importer;
    size_t terrains;
    const char *description = describe(terrain, tile, &terrains);
    stream_format(&importer->text, "\n[tile %s]\n",
                  tiled_art_tile_name(importer, terrain->set.tileset, tile->id, description));
    write_edges(terrain, tile, terrains == 1);
    const uint32_t orientations = write_orientations(terrain, tile);
    importer_weight(importer, probability_of(terrain, tile) * orientations);
    return tiled_art_write_tile(importer, terrain->set.tileset, &terrain->art, tile->id,
                                description);
}

/* Where terrain ends on nothing, the nothing is an empty cell. */
static void write_blank(const struct terrain_set *terrain)
{
    const struct wang_set *set = &terrain->set;
    struct importer *importer = terrain->importer;
    bool is_met = false;
    EACH_IN (const struct wang_tile, tile, set->tiles)
        for (size_t place = 0; place < WANG_PLACES; place += 2)
            is_met |= !tile->colors[place] && !tile->colors[place + 1] &&
                      !tile->colors[(place + WANG_PLACES - 1) % WANG_PLACES];
    if (is_met)
        stream_format(&importer->text, "\n[tile %s]\n%s = %s\ntags = %s\ncolor = #00000000\n",
                      importer_name(importer, TILE_NAMES, "blank", "blank"),
                      set->has_edges ? "edges" : "corners", terrain->words[0], terrain->words[0]);
}

/* A collection has the size of its largest image, which need not be a terrain's. */
static void write_cell_size(const struct terrain_set *terrain)
{
    const json_t *tile = tiled_tile(terrain->set.tileset, terrain->set.tiles.at->id);
    const struct bounds any = {0, MAX_DRAWN_TILE_SIZE};
    const bool is_part = json_object_get(tile, "width") != NULL;
    const struct projection *view = &terrain->importer->view;
    const int64_t width =
        view->grid == GRID_ISOMETRIC
            ? view->tile_width
            : document_integer(terrain->document, tile, is_part ? "width" : "imagewidth", 0, any);
    const int64_t height =
        view->grid == GRID_ISOMETRIC
            ? view->tile_height
            : document_integer(terrain->document, tile, is_part ? "height" : "imageheight", 0, any);
    if (width > 0 && height > 0)
        stream_format(&terrain->importer->text, "tile-size = %dx%d\n", (int)width, (int)height);
}

static bool write_terrain(struct terrain_set *terrain, const struct tiled *tiled)
{
    struct importer *importer = terrain->importer;
    const struct wang_set *set = &terrain->set;
    terrain->document = set->tileset->document;
    for (size_t color = 1; color <= set->color_count; color++)
        terrain->words[color] =
            importer_name(importer, EDGE_NAMES,
                          document_text(terrain->document, set->colors[color], "name"), "terrain");
    terrain->words[0] = importer_name(importer, EDGE_NAMES, "none", "none");
    importer_start(importer, importer_format(importer, "the terrain set '%s'", set->name));
    write_cell_size(terrain);
    if (!read_transformations(terrain) ||
        !tiled_art_start(importer, tiled, set->tileset, &terrain->art))
        return false;
    for (size_t t = 0; t < set->tiles.count; t++)
        if (!write_tile(terrain, &set->tiles.at[t]))
            return false;
    write_blank(terrain);
    return true;
}

/* Reads the set called `name`, or with NULL the first that has tiles, from any of the tile sets. */
static bool choose_set(const struct tiled *tiled, const char *name, struct wang_set *set)
{
    const json_t *known = NULL;
    const char *skipped = NULL;
    for (size_t s = 0; s < tiled->tilesets.count; s++) {
        const struct tiled_tileset *tileset = &tiled->tilesets.at[s];
        struct document *document = tileset->document;
        for (size_t w = 0; w < wang_set_count(tileset); w++) {
            if (name && !text_same(name, wang_set_name(tileset, w)))
                continue;
            if (!wang_read(tileset, w, set))
                return false;
            if (skipped && set->tiles.count > 0)
                messages_warning(document->messages, FILE_SOURCE(document->path),
                                 "the terrain set '%s' has no tiles, so '%s' is taken", skipped,
                                 set->name);
            if (name || set->tiles.count > 0)
                return importer_check_tile_count(document, set->tiles.count);
            skipped = skipped ? skipped : set->name;
        }
        if (document->failed)
            return false;
        known = known ? known : json_object_get(tileset->node, "wangsets");
    }
    if (name) {
        importer_refuse_choice(tiled->document, "terrain set", name, known);
        return false;
    }
    document_error(tiled->document, NULL, "%s, so nothing says which tiles fit",
                   skipped ? "the terrain sets of this tile set have no tiles"
                           : "this tile set has no terrain set (Wang set)");
    messages_hint(tiled->document->messages,
                  "mark terrains on it in Tiled, or paint a sample map with it and import that");
    return false;
}

bool import_terrain(struct importer *importer, const struct tiled *tiled)
{
    struct terrain_set terrain = {.importer = importer};
    const bool imported = choose_set(tiled, importer->request->wangset, &terrain.set) &&
                          write_terrain(&terrain, tiled);
    free(terrain.set.tiles.at);
    return imported;
}
