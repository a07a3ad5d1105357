#include "scenario/chunks.h"

struct map chunk_map(const struct scenario *range, int32_t x, int32_t y)
{
    struct map map = range->map;
    map.width = rules_of(range)->map.width;
    map.height = rules_of(range)->map.height;
    map.storey_height = rules_of(range)->map.storey_height;
    map.left += x;
    map.top += y;
    return map;
}

bool next_chunk(const struct survey *whole, struct chunk_survey *chunk)
{
    const struct box chunks = chunks_of(whole->scenario);
    const struct map *map = &chunk->scenario.map;
    const int32_t number = (int32_t)chunk->next++;
    if (number == chunks.width * chunks.height)
        return false;
    chunk->survey = (struct survey){&chunk->scenario, &chunk->layout, whole->arena, whole->work};
    chunk->scenario = *rules_of(whole->scenario);
    chunk->x = number % chunks.width * map->width;
    chunk->y = number / chunks.width * map_rows(map);
    chunk->scenario.map = chunk_map(whole->scenario, chunk->x, chunk->y);
    chunk->layout = *whole->layout;
    if (chunks.width * chunks.height == 1)
        return true;
    chunk->layout.cells = map_cells(map);
    chunk->layout.faces =
        SURVEY_NEW(whole, uint32_t, (size_t)map_cells(map) * whole->layout->layer_count);
    if (!chunk->layout.faces)
        return false;
    layout_paste(&chunk->layout, map, whole->layout, &whole->scenario->map);
    return true;
}
