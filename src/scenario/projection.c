#include "scenario/projection.h"

/* As in Tiled, a hexagon's box has an even size. */
void set_hexagon_side(struct projection *view, int32_t side)
{
    const int32_t even =
        MAX((view->grid == GRID_HEX ? view->tile_height : view->tile_width) & ~1, 2);
    view->side = MAX(MIN(side, even), 1);
    view->slant = (even - view->side) / 2;
}

struct projection projection_of(const struct scenario *scenario, int32_t tile_width,
                                int32_t tile_height, int32_t storey)
{
    const struct map *map = &scenario->map;
    struct projection view = {map->grid,
                              map->staggers_even,
                              .columns = map->width,
                              .rows = map_rows(map),
                              .first_storey = MAX(storey, 0),
                              .storeys = storey == ALL_STOREYS ? map_depth(map) : 1,
                              .tile_width = tile_width,
                              .tile_height = tile_height};
    if (map_is_3d(map) && map->grid == GRID_SQUARE && storey == ALL_STOREYS) {
        view.grid = GRID_ISOMETRIC;
        view.is_of_cubes = true;
        view.tile_height = tile_width + tile_width % 2;
        view.tile_width = 2 * view.tile_height;
    }
    if (map_is_3d(map) && view.grid == GRID_ISOMETRIC)
        view.rise = view.tile_height;
    const int32_t own = map->grid == GRID_HEX ? scenario->tile_height : scenario->tile_width;
    const int64_t drawn = map->grid == GRID_HEX ? tile_height : tile_width;
    if (map_is_of_hexagons(map))
        set_hexagon_side(&view, (int32_t)(map->hex_side ? map->hex_side * drawn / own : drawn / 2));
    return view;
}

/* Half of a hexagon's length along its line. */
static int32_t half_step(const struct projection *view)
{
    return MAX((view->grid == GRID_HEX ? view->tile_width : view->tile_height) / 2, 1);
}

struct picture_size projection_size(const struct projection *view)
{
    const int64_t columns = view->columns, rows = view->rows, pitch = view->side + view->slant;
    switch (view->grid) {
    case GRID_ISOMETRIC:
        return (struct picture_size){(columns + rows) * view->tile_width / 2,
                                     (columns + rows) * view->tile_height / 2 +
                                         (int64_t)view->storeys * view->rise};
    case GRID_HEX:
        return (struct picture_size){(2 * columns + (rows > 1)) * half_step(view),
                                     rows * pitch + view->slant};
    case GRID_HEX_FLAT:
        return (struct picture_size){columns * pitch + view->slant,
                                     (2 * rows + (columns > 1)) * half_step(view)};
    case GRID_SQUARE:
        break;
    }
    return (struct picture_size){columns * view->tile_width, rows * view->tile_height};
}

struct point cell_origin(const struct projection *view, struct point at)
{
    const int32_t pitch = view->side + view->slant;
    switch (view->grid) {
    case GRID_ISOMETRIC:
        return (struct point){(at.x - at.y + view->rows - 1) * view->tile_width / 2,
                              (at.x + at.y) * view->tile_height / 2 +
                                  (view->first_storey + view->storeys - at.z) * view->rise,
                              0};
    case GRID_HEX:
        return (struct point){(2 * at.x + ((at.y + view->staggers_even) & 1)) * half_step(view),
                              at.y * pitch, 0};
    case GRID_HEX_FLAT:
        return (struct point){at.x * pitch,
                              (2 * at.y + ((at.x + view->staggers_even) & 1)) * half_step(view), 0};
    case GRID_SQUARE:
        break;
    }
    return (struct point){at.x * view->tile_width, at.y * view->tile_height, 0};
}

void cell_corners(const struct projection *view, struct point corners[MAX_CORNERS])
{
    const int32_t w = view->tile_width, h = view->tile_height, half = half_step(view);
    const int32_t near = view->slant, far = near + view->side, end = far + near;
    const int32_t shapes[][2 * MAX_CORNERS] = {
        [GRID_SQUARE] = {0, 0, w, 0, w, h, 0, h},
        [GRID_ISOMETRIC] = {w / 2, 0, w, h / 2, w / 2, h, 0, h / 2},
        [GRID_HEX] = {half, 0, 2 * half, near, 2 * half, far, half, end, 0, far, 0, near},
        [GRID_HEX_FLAT] = {near, 0, far, 0, end, half, far, 2 * half, near, 2 * half, 0, half}};
    for (size_t c = 0; c < MAX_CORNERS; c++)
        corners[c] = (struct point){shapes[view->grid][2 * c], shapes[view->grid][2 * c + 1], 0};
}

struct cell_line projection_line(const struct projection *view, int32_t number)
{
    if (view->grid == GRID_ISOMETRIC) {
        const int32_t x = MAX(number - view->rows + 1, 0);
        return (struct cell_line){
            {x, number - x, 0}, {1, -1, 0}, MIN(number + 1, view->columns) - x};
    }
    if (view->grid == GRID_HEX_FLAT) {
        const int32_t x = (number + view->staggers_even) % 2;
        return (struct cell_line){{x, number / 2, 0}, {2, 0, 0}, (view->columns - x + 1) / 2};
    }
    return (struct cell_line){{0, number, 0}, {1, 0, 0}, view->columns};
}

int32_t projection_line_count(const struct projection *view)
{
    if (view->grid == GRID_ISOMETRIC)
        return view->columns + view->rows - 1;
    return view->grid == GRID_HEX_FLAT ? 2 * view->rows : view->rows;
}

int32_t projection_double_pitch(const struct projection *view)
{
    if (view->grid == GRID_HEX)
        return 2 * (view->side + view->slant);
    if (view->grid == GRID_HEX_FLAT)
        return 2 * half_step(view);
    return view->grid == GRID_ISOMETRIC ? view->tile_height : 2 * view->tile_height;
}

bool art_hangs(const struct scenario *scenario, const struct art *art)
{
    const struct atlas *atlas = art->atlas;
    if (!atlas || !atlas->overhangs)
        return false;
    const struct cutout size = atlas_sprite(atlas, art->sprite);
    return scenario->map.grid != GRID_ISOMETRIC || atlas->offset_x || atlas->offset_y ||
           size.width != scenario->tile_width || size.height != scenario->tile_height;
}

/*
 * On an isometric map the mirror from east to west runs aslant. Art that hangs there stands on the
 * ground and cannot lie on its side, so its mirror image serves for a quarter turn.
 */
struct art art_as_seen(const struct scenario *scenario, uint32_t sprite)
{
    struct art art = *sprite_art(scenario, sprite);
    if (scenario->map.grid != GRID_ISOMETRIC)
        return art;
    art.turn = (uint8_t)((art.turn + art.flip) % SIDES);
    if (art_hangs(scenario, &art)) {
        art.flip ^= art.turn % 2;
        art.turn = 0;
    }
    return art;
}
