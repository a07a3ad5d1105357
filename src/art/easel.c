#include "art/easel.h"

enum { MAX_PLANE_CELLS = 1 << 29 /* of all planes together */ };

static void *needed(struct easel *easel, void *memory)
{
    if (!memory)
        messages_no_memory(easel->messages);
    return memory;
}

uint64_t *easel_cell_set(struct easel *easel)
{
    return needed(easel,
                  ARENA_NEW(&easel->scratch, uint64_t, bitset_words(easel->layout->cells) + 1));
}

const uint64_t *easel_matching(struct easel *easel, const struct selector *selector)
{
    const struct scenario *scenario = easel->scenario;
    const struct layout *layout = easel->layout;
    for (size_t m = 0; m < easel->matchings.count; m++)
        if (easel->matchings.at[m].parts == selector->parts)
            return easel->matchings.at[m].cells;
    uint64_t *cells = easel_cell_set(easel);
    if (!cells || !budget_allows(&easel->work, layout->cells, easel->messages))
        return NULL;
    uint8_t *marks = easel->marks;
    for (uint32_t face = 0; face < scenario->face_count; face++)
        marks[face] = (uint8_t)selector_marks(selector, &scenario->faces[face]);
    for (uint32_t first = 0; first < layout->cells; first += 64) {
        const uint32_t count = MIN(64, layout->cells - first);
        uint64_t chosen = 0, barred = 0;
        for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
            const uint32_t *faces = layout_layer(layout, layer) + first;
            for (uint32_t i = 0; i < count; i++) {
                chosen |= (uint64_t)(marks[faces[i]] & SELECTOR_CHOSEN) << i;
                barred |= (uint64_t)(marks[faces[i]] / SELECTOR_BARRED) << i;
            }
        }
        cells[first / 64] = chosen & ~barred;
    }
    const bool is_kept = LIST_PUSH(easel->matchings, (struct matching){selector->parts, cells});
    return needed(easel, is_kept ? cells : NULL);
}

bool easel_next_run(struct easel *easel, struct easel_run *run)
{
    const struct map *map = &easel->scenario->map;
    run->x += run->count;
    if (run->x == map->width)
        *run = (struct easel_run){.y = run->y + 1};
    run->count = MIN(64, map->width - run->x);
    return run->y < map->height && budget_spend(&easel->work, 1);
}

uint64_t cells_from(const struct map *map, const uint64_t *set, bool outside, struct easel_run run,
                    struct point offset)
{
    const int32_t x = run.x + offset.x, y = run.y + offset.y;
    uint64_t bits = 0;
    if (map_is_of_squares(map) && x >= 0 && x + run.count <= map->width && y >= 0 &&
        y < map->height && !(outside && map->holes)) {
        const size_t first = (size_t)y * (size_t)map->width + (size_t)x, shift = first % 64;
        return set[first / 64] >> shift | set[first / 64 + 1] << 1 << (63 - shift);
    }
    for (int32_t i = 0; i < run.count; i++) {
        const uint32_t cell = cell_beside(map, run.x + i, run.y, offset);
        bits |= (uint64_t)(cell == NO_CELL ? outside : bitset_has(set, cell)) << i;
    }
    return bits;
}

uint32_t *easel_own(struct easel *easel, uint32_t layer)
{
    struct stack *stack = &easel->stacks[layer];
    const uint32_t *faces = layout_layer(easel->layout, easel->scenario->art->layers[layer].layer);
    if (!stack->own)
        stack->own = arena_copy(easel->arena, faces, easel->layout->cells, sizeof *faces);
    return needed(easel, stack->own);
}

uint32_t *easel_coat(struct easel *easel, coat_list *coats, struct finish finish)
{
    const uint32_t cells = easel->layout->cells, limit = MIN(MAX_PLANES, MAX_PLANE_CELLS / cells);
    if (++easel->plane_count > limit) {
        messages_error(easel->messages, FILE_SOURCE(easel->scenario->path),
                       "the art of this map is past the limit of %u grids of sprites", limit);
        messages_hint(easel->messages, "each sprite in one cell needs a grid, and so does each "
                                       "change of 'offset' or 'opacity'");
        return NULL;
    }
    uint32_t *sprites = ARENA_NEW(easel->arena, uint32_t, cells);
    const bool is_kept = sprites && LIST_PUSH(*coats, (struct coat){sprites, finish});
    return needed(easel, is_kept ? sprites : NULL);
}

bool easel_put(struct easel *easel, coat_list *coats, struct finish finish, uint32_t cell,
               uint32_t sprite)
{
    uint32_t *sprites = NULL;
    for (size_t c = coats->count; c-- > 0;) {
        const struct coat *coat = &coats->at[c];
        if (coat->sprites[cell] != BLANK || coat->finish.offset.x != finish.offset.x ||
            coat->finish.offset.y != finish.offset.y)
            break;
        sprites = coat->finish.opacity == finish.opacity ? coat->sprites : sprites;
    }
    if (!sprites && !(sprites = easel_coat(easel, coats, finish)))
        return false;
    sprites[cell] = sprite;
    return true;
}
