#include "formats/import/wang.h"

#include <stdlib.h>
#include <string.h>

#include "formats/import/importer.h"
#include "formats/tiled/flags.h"
#include "io/text.h"

enum { TERRAIN_CORNERS = 4, UNSET = -1 };

static bool add_colors(struct wang_set *set, const json_t *node, const char *key)
{
    struct document *document = set->tileset->document;
    const json_t *colors = document_list(document, node, key);
    if (set->color_count + json_array_size(colors) > MAX_WANG_COLORS)
        return document_error(document, node, "this terrain set is past the limit of %d terrains",
                              MAX_WANG_COLORS);
    for (size_t c = 0; c < json_array_size(colors); c++)
        set->colors[++set->color_count] = json_array_get(colors, c);
    return !document->failed;
}

/* From a list, or from text with commas, where nothing stands for UNSET. */
static bool read_numbers(const json_t *value, size_t count, int64_t *numbers)
{
    const char *text = json_string_value(value);
    for (size_t i = 0; i < count; i++) {
        if (!text) {
            if (!json_whole_number(json_array_get(value, i),
                                   (struct bounds){UNSET, MAX_WANG_COLORS}, &numbers[i]))
                return false;
            continue;
        }
        char *end;
        numbers[i] = strtol(text, &end, 10);
        numbers[i] = end == text ? UNSET : numbers[i];
        if (*end != (i + 1 < count ? ',' : '\0') || numbers[i] < UNSET ||
            numbers[i] > MAX_WANG_COLORS)
            return false;
        text = end + 1;
    }
    return text || json_array_size(value) == count;
}

/* Before version 1.5, XML had a hexadecimal digit for each place, the top one last. */
static bool read_wang_id(const json_t *value, int64_t numbers[WANG_PLACES])
{
    const char *text = json_string_value(value);
    if (!text || strncmp(text, "0x", 2) != 0)
        return read_numbers(value, WANG_PLACES, numbers);
    char *end;
    const unsigned long long digits = strtoull(text, &end, 16);
    for (size_t place = 0; place < WANG_PLACES; place++)
        numbers[place] = (int64_t)(digits >> (4 * place) & 0xF);
    return !*end && digits <= UINT32_MAX;
}

static bool add_tile(struct wang_set *set, const json_t *node, uint32_t id,
                     const int64_t numbers[WANG_PLACES])
{
    struct document *document = set->tileset->document;
    struct wang_tile tile = {.id = id};
    bool has_color = false;
    for (size_t place = 0; place < WANG_PLACES; place++) {
        if (numbers[place] < 0 || (size_t)numbers[place] > set->color_count)
            return document_error(document, node, "tile %u has a terrain that the set lacks",
                                  (unsigned)id);
        tile.colors[place] = (uint8_t)numbers[place];
        has_color |= numbers[place] > 0;
        *(place % 2 ? &set->has_corners : &set->has_edges) |= numbers[place] > 0;
    }
    return !has_color || LIST_PUSH(set->tiles, tile) || messages_no_memory(document->messages);
}

static bool read_wang_tile(struct wang_set *set, const json_t *node, const char *type,
                           size_t corner_offset)
{
    struct document *document = set->tileset->document;
    const int64_t id =
        document_integer(document, node, "tileid", REQUIRED, (struct bounds){0, TILED_ID_MASK});
    int64_t numbers[WANG_PLACES];
    if (!read_wang_id(json_object_get(node, "wangid"), numbers))
        return document_error(document, node, "a 'wangid' is eight numbers");
    /* Old versions listed flipped copies of a tile; Tiled itself now leaves them out. */
    if (document_boolean(document, node, "hflip") || document_boolean(document, node, "vflip") ||
        document_boolean(document, node, "dflip"))
        return true;
    for (size_t place = 0; place < WANG_PLACES; place++) {
        if (strcmp(type, place % 2 ? "edge" : "corner") == 0)
            numbers[place] = 0;
        else if (place % 2 && numbers[place] > 0)
            numbers[place] += (int64_t)corner_offset;
    }
    return !document->failed && add_tile(set, node, (uint32_t)id, numbers);
}

static bool read_wang_set(struct wang_set *set, const json_t *node)
{
    struct document *document = set->tileset->document;
    const json_t *tiles = document_list(document, node, "wangtiles");
    const char *type = document_text(document, node, "type");
    set->name = document_text(document, node, "name");
    if (!add_colors(set, node, "edgecolors"))
        return false;
    const size_t corner_offset = set->color_count;
    if (!add_colors(set, node, "cornercolors") || !add_colors(set, node, "colors"))
        return false;
    for (size_t t = 0; t < json_array_size(tiles); t++)
        if (!read_wang_tile(set, json_array_get(tiles, t), type, corner_offset))
            return false;
    return true;
}

static bool read_terrains(struct wang_set *set)
{
    static const size_t places[TERRAIN_CORNERS] = {7, 1, 5, 3};
    struct document *document = set->tileset->document;
    json_t *tiles = set->tileset->tiles;
    set->name = "Terrains";
    if (!add_colors(set, set->tileset->node, "terrains"))
        return false;
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at)) {
        const json_t *tile = json_object_iter_value(at),
                     *terrain = json_object_get(tile, "terrain");
        const unsigned long id = strtoul(json_object_iter_key(at), NULL, 10);
        int64_t corners[TERRAIN_CORNERS], numbers[WANG_PLACES] = {0};
        if (!terrain)
            continue;
        if (!read_numbers(terrain, TERRAIN_CORNERS, corners))
            return document_error(document, tile, "a tile's 'terrain' is four numbers");
        for (size_t corner = 0; corner < TERRAIN_CORNERS; corner++)
            numbers[places[corner]] = corners[corner] + 1;
        if (!add_tile(set, tile, (uint32_t)MIN(id, TILED_ID_MASK), numbers))
            return false;
    }
    return true;
}

static int by_id(const void *a, const void *b)
{
    const struct wang_tile *first = a, *second = b;
    if (first->id != second->id)
        return first->id < second->id ? -1 : 1;
    return memcmp(first->colors, second->colors, WANG_PLACES);
}

/* `skipped` is the first set that was passed over, or NULL. */
static bool sort_tiles(struct wang_set *set, const char *skipped)
{
    if (skipped)
        messages_warning(set->tileset->document->messages,
                         FILE_SOURCE(set->tileset->document->path),
                         "the terrain set '%s' has no tiles, so '%s' is taken", skipped, set->name);
    if (!importer_check_tile_count(set->tileset->document, set->tiles.count))
        return false;
    qsort(set->tiles.at, set->tiles.count, sizeof *set->tiles.at, by_id);
    return true;
}

bool wang_read(const struct tiled *tiled, const char *name, struct wang_set *set)
{
    const json_t *known = NULL;
    const char *skipped = NULL;
    for (size_t s = 0; s < tiled->tilesets.count; s++) {
        *set = (struct wang_set){.tileset = &tiled->tilesets.at[s]};
        struct document *document = set->tileset->document;
        const json_t *sets = document_list(document, set->tileset->node, "wangsets");
        for (size_t w = 0; w < json_array_size(sets); w++) {
            const json_t *node = json_array_get(sets, w);
            if (name && !text_same(name, document_text(document, node, "name")))
                continue;
            *set = (struct wang_set){.tileset = set->tileset};
            if (!read_wang_set(set, node))
                return false;
            if (name || set->tiles.count > 0)
                return sort_tiles(set, skipped);
            skipped = skipped ? skipped : set->name;
        }
        *set = (struct wang_set){.tileset = set->tileset};
        if (json_array_size(document_list(document, set->tileset->node, "terrains")) > 0 &&
            (!name || text_same(name, "Terrains")))
            return read_terrains(set) && sort_tiles(set, skipped);
        if (document->failed)
            return false;
        known = known ? known : sets;
    }
    if (name)
        return importer_refuse_choice(tiled->document, "terrain set", name, known);
    document_error(tiled->document, NULL, "%s, so nothing says which tiles fit",
                   skipped ? "the terrain sets of this tile set have no tiles"
                           : "this tile set has no terrain set (Wang set)");
    messages_hint(tiled->document->messages,
                  "mark terrains on it in Tiled, or paint a sample map with it and import that");
    return false;
}
