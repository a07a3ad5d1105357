#include "load/map/masks.h"

#include "load/files.h"

/* In thousandths, with the weights of ITU-R BT.601. */
static uint32_t luma(struct pixel pixel)
{
    return 299U * pixel.red + 587U * pixel.green + 114U * pixel.blue;
}

static bool is_lit(struct pixel pixel)
{
    return pixel.alpha >= 128 && luma(pixel) >= 127500;
}

/* Along one side of a mask: the pixel under the centre of a cell. */
static size_t pixel_under(int32_t cell, int32_t cells, int32_t pixels)
{
    return (size_t)((2 * (int64_t)cell + 1) * pixels / (2 * (int64_t)cells));
}

/* The pixels under a row of the map. Each storey has the whole mask. */
static const struct pixel *row_under(const struct map *map, int32_t y, struct image mask)
{
    return mask.pixels +
           pixel_under(y % map_rows(map), map_rows(map), mask.height) * (size_t)mask.width;
}

void keep_mask(struct loader *loader, const struct entry *entry)
{
    const struct map *map = &loader->scenario->map;
    const struct image mask = load_image(loader, read_path(loader, entry), entry->source);
    const struct box box = loader->touched;
    if (!mask.pixels)
        return;
    loader_charge(loader, entry->source, ((size_t)box.height + sizeof(size_t)) * (size_t)box.width);
    size_t *columns = SCRATCH_NEW(loader, size_t, (size_t)box.width);
    for (int32_t x = 0; x < box.width; x++)
        columns[x] = pixel_under(box.x + x, map->width, mask.width);
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        const struct pixel *row = row_under(map, y, mask);
        loader_work(loader, (uint64_t)box.width);
        for (int32_t x = 0; x < box.width; x++)
            if (!is_lit(row[columns[x]]))
                bitset_remove(loader->canvas, (uint32_t)(y * map->width + box.x + x));
    }
}

const uint8_t *read_brightness(struct loader *loader, const struct entry *entry)
{
    const struct map *map = &loader->scenario->map;
    const struct image mask =
        entry ? load_image(loader, read_path(loader, entry), entry->source) : (struct image){0};
    if (!mask.pixels)
        return NULL;
    loader_charge(loader, entry->source, map_cells(map));
    uint8_t *cells = KEEP_NEW(loader, uint8_t, map_cells(map)), *next = cells;
    for (int32_t y = 0; y < map->height; y++) {
        const struct pixel *row = row_under(map, y, mask);
        loader_work(loader, (uint64_t)map->width);
        for (int32_t x = 0; x < map->width; x++) {
            const struct pixel pixel = row[pixel_under(x, map->width, mask.width)];
            *next++ = (uint8_t)((luma(pixel) * pixel.alpha + 127500) / 255000);
        }
    }
    return cells;
}
