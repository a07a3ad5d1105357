#include "load/map/cells.h"

/* The canvas, which is about to be drawn on within a box. */
static uint64_t *touch(struct loader *loader, struct box box)
{
    if (!loader->canvas)
        loader->canvas =
            SCRATCH_NEW(loader, uint64_t, bitset_words(map_cells(&loader->scenario->map)));
    if (box.height > 0)
        loader->touched = box_union(loader->touched, box);
    return loader->canvas;
}

/* The bits of the word that holds cell `first`, from there up to cell `end` at most. */
static uint64_t run_mask(uint32_t first, uint32_t end)
{
    const uint32_t length = MIN(end - first, 64);
    return ~UINT64_C(0) >> (64 - length) << first % 64;
}

static uint32_t next_word_start(uint32_t cell)
{
    return (cell / 64 + 1) * 64;
}

void cells_add_box(struct loader *loader, struct box box)
{
    uint64_t *cells = touch(loader, box);
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        const uint32_t first = (uint32_t)(y * loader->scenario->map.width + box.x);
        const uint32_t end = first + (uint32_t)box.width;
        for (uint32_t cell = first; cell < end; cell = next_word_start(cell))
            cells[cell / 64] |= run_mask(cell, end);
    }
    loader_work(loader, (uint64_t)box.height);
}

void cells_add_area(struct loader *loader, const struct area *area)
{
    span_add_to(area->cells, touch(loader, area->box));
}

void cells_remove_area(struct loader *loader, const struct area *area)
{
    uint64_t *cells = touch(loader, (struct box){0}) + area->cells->first_word;
    for (uint32_t w = 0; w < area->cells->word_count; w++)
        cells[w] &= ~area->cells->words[w];
}

/* The box round the cells that are set within another. */
static struct box tight_box(const uint64_t *cells, const struct map *map, struct box loose)
{
    struct box box = {0};
    for (int32_t y = loose.y; y < loose.y + loose.height; y++) {
        const uint32_t row = (uint32_t)(y * map->width);
        const uint32_t first = row + (uint32_t)loose.x, end = first + (uint32_t)loose.width;
        for (uint32_t cell = first; cell < end; cell = next_word_start(cell)) {
            const uint64_t word = cells[cell / 64] & run_mask(cell, end);
            if (!word)
                continue;
            const int32_t low = (int32_t)word_lowest(word), high = 63 - __builtin_clzll(word);
            const int32_t x = (int32_t)(cell / 64 * 64) + low - (int32_t)row;
            box = box_union(box, (struct box){x, y, high - low + 1, 1});
        }
    }
    return box;
}

struct area cells_take(struct loader *loader, struct source source)
{
    const struct map *map = &loader->scenario->map;
    const struct box rows = loader->touched;
    uint64_t *cells = touch(loader, rows);
    const uint32_t first = (uint32_t)(rows.y * map->width) / 64;
    const uint32_t end =
        (uint32_t)bitset_words((size_t)(rows.y + rows.height) * (size_t)map->width);
    /* In a narrow map it is the rows that take the time. */
    loader_charge(loader, source, MAX(end - first, (uint32_t)rows.height) * sizeof *cells);
    struct cell_span *span = loader_need(
        loader, arena_new(loader->arena, 1, sizeof *span + (end - first) * sizeof *cells));
    *span = (struct cell_span){first, end - first};
    for (uint32_t w = first; map->holes && w < end; w++)
        cells[w] &= ~map->holes[w];
    const struct box box = tight_box(cells, map, rows);
    for (uint32_t w = first; w < end; w++) {
        span->words[w - first] = cells[w];
        cells[w] = 0;
    }
    loader->touched = (struct box){0};
    return (struct area){span, box, (uint32_t)bitset_count(span->words, span->word_count)};
}
