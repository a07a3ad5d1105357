#include "formats/tiled/wang.h"

#include <stdlib.h>
#include <string.h>

#include "formats/tiled/flags.h"

enum { UNSET = -1 };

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

bool wang_numbers(struct document *document, const json_t *node, bool is_wang,
                  int64_t numbers[WANG_PLACES])
{
    if (is_wang ? read_wang_id(json_object_get(node, "wangid"), numbers)
                : read_numbers(json_object_get(node, "terrain"), TERRAIN_CORNERS, numbers))
        return true;
    document_error(document, node,
                   is_wang ? "a 'wangid' is eight numbers" : "a tile's 'terrain' is four numbers");
    return false;
}

static bool add_tile(struct wang_set *set, const json_t *node, uint32_t id,
                     const int64_t numbers[WANG_PLACES])
{
    struct document *document = set->tileset->document;
    const double probability =
        document_real(document, tiled_tile(set->tileset, id), "probability", 1);
    struct wang_tile tile = {.id = id};
    if (probability > 0)
        tile.thousandths = (uint32_t)MAX(1, MIN(probability, 1e6) * 1000 + 0.5);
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
    if (!wang_numbers(document, node, true, numbers))
        return false;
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
    if (!add_colors(set, set->tileset->node, "terrains"))
        return false;
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at)) {
        const json_t *tile = json_object_iter_value(at);
        const unsigned long id = strtoul(json_object_iter_key(at), NULL, 10);
        int64_t corners[WANG_PLACES], numbers[WANG_PLACES] = {0};
        if (!json_object_get(tile, "terrain"))
            continue;
        if (!wang_numbers(document, tile, false, corners))
            return false;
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

static const json_t *set_node(const struct tiled_tileset *tileset, size_t number)
{
    return json_array_get(document_list(tileset->document, tileset->node, "wangsets"), number);
}

size_t wang_set_count(const struct tiled_tileset *tileset)
{
    const size_t old = json_array_size(document_list(tileset->document, tileset->node, "terrains"));
    return json_array_size(document_list(tileset->document, tileset->node, "wangsets")) + (old > 0);
}

const char *wang_set_name(const struct tiled_tileset *tileset, size_t number)
{
    const json_t *node = set_node(tileset, number);
    return node ? document_text(tileset->document, node, "name") : "Terrains";
}

bool wang_read(const struct tiled_tileset *tileset, size_t number, struct wang_set *set)
{
    const json_t *node = set_node(tileset, number);
    *set = (struct wang_set){tileset, .name = wang_set_name(tileset, number)};
    if (!(node ? read_wang_set(set, node) : read_terrains(set)))
        return false;
    if (set->tiles.count > 0)
        qsort(set->tiles.at, set->tiles.count, sizeof *set->tiles.at, by_id);
    return true;
}
