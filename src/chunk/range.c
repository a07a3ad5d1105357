/* The scenario of a range of chunks, and what an endless world cannot have. */
#include <stdlib.h>

#include "chunk/chunk.h"
#include "chunk/tuning.h"
#include "load/limits.h"
#include "render/painter.h"
#include "scenario/art.h"

/* Noise is defined for twice as far. */
#define FURTHEST_CELL (INT64_C(1) << 37)

static int32_t cells_for(int32_t pixels, int32_t tile)
{
    return (abs(pixels) + tile - 1) / tile;
}

/* By how many cells a sprite may reach past its own, with all that shifts it. */
static int32_t sprite_reach(const struct scenario *home)
{
    const struct art_rules *art = home->art;
    const int32_t width = home->tile_width, height = home->tile_height;
    int32_t own = 0, shift = 0;
    for (uint32_t sprite = 1; sprite < art->sprite_count; sprite++) {
        const struct box box = sprite_box(home, sprite);
        own = MAX(own, cells_for(MAX(MAX(-box.x, box.x + box.width - width), 0), width));
        own = MAX(own, cells_for(MAX(MAX(-box.y, box.y + box.height - height), 0), height));
    }
    for (const struct drawing_layer *at = art->layers; at < art->layers + art->layer_count; at++)
        shift = MAX(shift, MAX(cells_for(at->offset.x, width), cells_for(at->offset.y, height)));
    return own + shift;
}

/* How far a paint looks past a cell, and draws. */
static int32_t paint_reach(const struct scenario *home, const struct paint *paint)
{
    const struct posed_paint *pose = paint->poses;
    struct box box = {0, 0, 1, 1};
    for (const struct pattern_cell *at = pose->pattern.cells;
         at < pose->pattern.cells + pose->pattern.cell_count; at++)
        box = box_union(box, (struct box){at->x, at->y, 1, 1});
    for (const struct stamp *stamp = pose->stamps; stamp < pose->stamps + paint->lottery.count;
         stamp++)
        for (uint32_t i = 0; i < stamp->count; i++)
            box = box_union(box, (struct box){stamp->cells[i].x, stamp->cells[i].y, 1, 1});
    return MAX(box.width, box.height) - 1 +
           cells_for(MAX(abs(pose->offset.x), abs(pose->offset.y)),
                     MIN(home->tile_width, home->tile_height));
}

/* From how far a cell bears on the picture of another; at most a chunk. */
static int32_t art_reach(const struct scenario *home)
{
    const struct art_rules *art = home->art;
    const int32_t most = MIN(home->map.width, map_rows(&home->map));
    int32_t reach = sprite_reach(home) + (art->autotile_count ? 2 : 0);
    /* What one paint holds or covers bears on the next. */
    for (uint32_t i = 0; i < art->paint_count && reach < most; i++)
        reach += lines_spanned(&home->map, paint_reach(home, &art->paints[i]));
    return MIN(reach, most);
}

static struct scenario world_view(const struct scenario *home, struct extent at,
                                  struct arena *arena)
{
    struct scenario view = *home;
    view.arena = (struct arena){0};
    view.world = home;
    view.map = open_map(&home->map, at);
    view.rule_count = view.steering_count = 0;
    struct region *regions = arena_copy(arena, home->regions, home->region_count, sizeof *regions);
    struct art_rules *art = arena_copy(arena, home->art, 1, sizeof *art);
    struct paint *paints =
        arena_copy(arena, home->art->paints, home->art->paint_count, sizeof *paints);
    if (!regions || !art || !paints)
        return view;
    for (uint32_t i = 0; i < home->region_count; i++)
        regions[i].area = area_in_each_chunk(&home->map, &regions[i].area, &view.map, arena);
    for (uint32_t i = 0; i < art->paint_count; i++)
        paints[i].in = area_in_each_chunk(&home->map, &paints[i].in, &view.map, arena);
    art->paints = paints;
    view.regions = regions;
    view.art = art;
    return view;
}

static bool can_be_endless(const struct scenario *home, struct messages *messages)
{
    const struct map *map = &home->map;
    const struct source source = FILE_SOURCE(home->path);
    const char *key = map->wrap_x || map->wrap_y ? "wrap"
                      : map->holes               ? "holes"
                      : map->symmetry            ? "symmetry"
                                                 : NULL;
    if (home->world)
        return messages_error(messages, NO_SOURCE, "this scenario is a range of chunks already");
    if (key) {
        messages_error(messages, source, "a map with '%s' cannot be a chunk of an endless world",
                       key);
        messages_hint(messages, "take '%s' out of [map]", key);
        return false;
    }
    if (MIN(map->width, map_rows(map)) < SMALLEST_CHUNK)
        return messages_error(messages, source,
                              "a chunk must be at least %dx%d, and this map is %dx%d",
                              SMALLEST_CHUNK, SMALLEST_CHUNK, map->width, map_rows(map));
    const bool is_in_rows = map->grid == GRID_HEX;
    const int32_t lines = is_in_rows ? map->height : map->width;
    if (map_is_of_hexagons(map) && lines % 2)
        return messages_error(
            messages, source,
            "a chunk of these hexagons needs an even number of %s, and this map has %d",
            is_in_rows ? "rows" : "columns", lines);
    bool has_border = false;
    EACH_UPRIGHT_SIDE (side, map)
        has_border |= map->border[side] != LABEL_ANY;
    EACH_CONSTRAINT (each, home)
        has_border |= each->primitive == TABLE_WINDOWS && each->table.border % (1U << SIDES);
    if (has_border)
        messages_warning(messages, source,
                         "'border' is left aside, since an endless world has none");
    return true;
}

bool chunks_scenario(const struct scenario *home, struct box chunks, struct scenario *range,
                     struct messages *messages)
{
    const int64_t width = (int64_t)chunks.width * home->map.width,
                  height = (int64_t)chunks.height * map_rows(&home->map);
    struct extent at = chunk_extent(&home->map, chunks.x, chunks.y);
    if (!can_be_endless(home, messages))
        return false;
    if (chunks.width < 1 || chunks.height < 1)
        return messages_error(messages, NO_SOURCE, "a range of %dx%d chunks is empty", chunks.width,
                              chunks.height);
    if (MAX(width, height) > MAX_MAP_SIDE ||
        width * height * map_depth(&home->map) * home->layer_count > MAX_MAP_CELLS) {
        messages_error(messages, NO_SOURCE,
                       "%dx%d chunks are too many for one map, which may have %d cells on all "
                       "layers and %d along a side",
                       chunks.width, chunks.height, MAX_MAP_CELLS, MAX_MAP_SIDE);
        messages_hint(
            messages,
            "take fewer; with {x} and {y} in a name, generate writes any number as a file each");
        return false;
    }
    if (MAX(llabs(at.x) + width, llabs(at.y) + height) > FURTHEST_CELL)
        return messages_error(messages, NO_SOURCE,
                              "chunk %d,%d is too far out: a world ends 2^37 cells from its middle",
                              chunks.x, chunks.y);
    struct arena arena = {0};
    at.width = (int32_t)width;
    at.height = (int32_t)height;
    *range = world_view(home, at, &arena);
    const int32_t margin = art_reach(home);
    if (margin) {
        const struct scenario padded = world_view(home, extent_grown(at, margin), &arena);
        range->padded = arena_copy(&arena, &padded, 1, sizeof padded);
    }
    range->arena = arena;
    return !arena.failed || messages_no_memory(messages);
}
