#include "generate/areas/geometry.h"

#include "base/random.h"
#include "generate/board/stagger.h"
#include "generate/odds/logarithm.h"

struct prism offset_from(const struct map *map, uint32_t seed, uint32_t cell)
{
    const struct point at = point_minus(map_position(map, cell), map_position(map, seed));
    const int32_t rows = map_rows(map);
    return (struct prism){{offset_along(0, at.x, map->width, map->wrap_x),
                           offset_along(0, at.y, rows, map->wrap_y), 1, 1},
                          at.z,
                          1};
}

/* Lines of hexagons lie seven eighths of a cell apart. */
struct point halves_from(const struct map *map, uint32_t seed, uint32_t cell)
{
    const struct prism at = offset_from(map, seed, cell);
    struct point halves = {2 * at.box.x, 2 * at.box.y, 2 * at.z};
    if (map->grid == GRID_HEX) {
        halves.x += line_is_pushed(map, map_y(map, cell)) - line_is_pushed(map, map_y(map, seed));
        halves.y = halves.y * 7 / 8;
    } else if (map->grid == GRID_HEX_FLAT) {
        halves.y += line_is_pushed(map, map_x(map, cell)) - line_is_pushed(map, map_x(map, seed));
        halves.x = halves.x * 7 / 8;
    }
    return halves;
}

int64_t square_root(int64_t number)
{
    return number > 0 ? (int64_t)log_scale(16, log_of((uint64_t)number) / 2) / 16 : 0;
}

int64_t noise_at(uint64_t seed, int32_t x, int32_t y, int32_t wave, int64_t height)
{
    const int32_t across = modulo(x, wave), down = modulo(y, wave);
    int64_t sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        const uint64_t point = (uint64_t)(uint32_t)(x - across + i % 2 * wave) << 32 |
                               (uint32_t)(y - down + i / 2 * wave);
        sum += ((int64_t)(random_hash(seed, point) % 513) - 256) *
               (i % 2 ? across : wave - across) * (i / 2 ? down : wave - down);
    }
    return sum * height / 256 / wave / wave;
}
