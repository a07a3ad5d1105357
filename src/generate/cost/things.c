#include "generate/cost/things.h"

#include <string.h>

struct box item_box(const struct board *board, struct item item)
{
    const struct face *face = &board->scenario->faces[item.face];
    const struct orientation *shape = orientation_of(board, item.face);
    const struct box box = cell_box(board->map, item.cell);
    if (!item.is_piece)
        return box;
    if (!map_is_of_hexagons(board->map))
        return (struct box){box.x - face->x, box.y - face->y, shape->width, shape->height};
    const struct placement placement =
        placement_showing(board->scenario, item.face, item.cell, item.layer);
    const struct cell_extent extent = placement_extent(board->scenario, &placement);
    return (struct box){extent.least.x, extent.least.y, extent.size.x, extent.size.y};
}

int32_t item_extent(const struct board *board, struct item item)
{
    const struct orientation *shape = orientation_of(board, item.face);
    if (!item.is_piece)
        return 0;
    if (map_is_of_hexagons(board->map))
        return shape->width + shape->height - 2;
    return MAX(MAX(shape->width, shape->height), shape->depth) - 1;
}

struct item placement_at(const struct board *board, uint32_t layer, uint32_t cell, uint32_t face)
{
    const uint32_t first = orientation_of(board, face)->first_face;
    return (struct item){face_cell(board, cell, face, first), first, layer,
                         board->scenario->faces[face].piece != BLANK};
}

uint32_t items_covering(const struct board *board, const struct selector *selector, uint32_t cell,
                        struct item items[MOST_ITEMS_IN_CELL])
{
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < board->layer_count; layer++) {
        const uint32_t number = board->layers[layer].grid[cell];
        if (selector_has(selector, board->scenario->faces[number].tile))
            items[count++] = (struct item){cell, number, layer, false};
        if (selector_has(selector, board->scenario->faces[number].piece))
            items[count++] = placement_at(board, layer, cell, number);
    }
    return count;
}

static bool choose_alike(const struct scenario *scenario, const struct selector *a,
                         const struct selector *b)
{
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (selector_has(a, part) != selector_has(b, part))
            return false;
    return true;
}

static bool add_planes(struct draft *draft, struct index *index)
{
    struct board *board = draft->board;
    uint64_t planes = 0;
    for (uint32_t face = 1; face < board->scenario->face_count; face++) {
        struct item items[2];
        for (uint32_t i = items_anchored(board, index->selector, 0, face, items); i-- > 0;) {
            index->extent = MAX(index->extent, item_extent(board, items[i]));
            index->layers |= 1U << items[i].layer;
            planes |= UINT64_C(1) << (2 * items[i].layer + items[i].is_piece);
            draft->indexed[face] |= UINT64_C(1) << draft->indexes.count % 64;
        }
    }
    index->planes = BOARD_NEW(board, struct thing_plane, word_count(planes));
    for (; index->planes && planes; planes &= planes - 1)
        index->planes[index->plane_count++] =
            (struct thing_plane){BOARD_NEW(board, uint64_t, bitset_words(board->cells)),
                                 word_lowest(planes) / 2, 0, word_lowest(planes) % 2};
    return !board->arena.failed;
}

struct index *index_for(struct draft *draft, const struct selector *selector)
{
    for (size_t i = 0; i < draft->indexes.count; i++)
        if (choose_alike(draft->board->scenario, draft->indexes.at[i]->selector, selector))
            return draft->indexes.at[i];
    struct index *index = BOARD_NEW(draft->board, struct index, 1);
    if (!index)
        return NULL;
    index->selector = selector;
    return add_planes(draft, index) && BOARD_PUSH(draft->board, draft->indexes, index) ? index
                                                                                       : NULL;
}

void index_clear(const struct board *board, struct index *index, uint32_t layer)
{
    for (struct thing_plane *plane = index->planes; plane < index->planes + index->plane_count;
         plane++)
        if (plane->layer == layer && plane->count) {
            memset(plane->cells, 0, bitset_words(board->cells) * sizeof *plane->cells);
            plane->count = 0;
        }
}

uint32_t index_count(const struct index *index)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < index->plane_count; i++)
        count += index->planes[i].count;
    return count;
}

static void mark(const struct board *board, struct index *index, uint32_t face, uint32_t cell,
                 bool is_there)
{
    struct item items[2];
    for (uint32_t i = items_anchored(board, index->selector, cell, face, items); i-- > 0;) {
        struct thing_plane *plane = index->planes;
        while (plane->layer != items[i].layer || plane->is_piece != items[i].is_piece)
            plane++;
        const bool was_there = bitset_has(plane->cells, cell);
        plane->cells[cell / 64] ^= (uint64_t)(was_there != is_there) << cell % 64;
        plane->count += (uint32_t)(is_there - was_there);
    }
}

void indexes_mark(struct draft *draft, uint32_t face, uint32_t cell, bool is_there)
{
    for (uint64_t left = draft->indexed[face]; left; left &= left - 1)
        for (size_t i = word_lowest(left); i < draft->indexes.count; i += 64)
            mark(draft->board, draft->indexes.at[i], face, cell, is_there);
}

static bool scan_cells(const struct board *board, const struct thing_plane *plane, uint32_t from,
                       uint32_t end, item_visitor *visit, void *data)
{
    for (uint32_t cell = plane_next(plane, from, end); cell < end;
         cell = plane_next(plane, cell + 1, end))
        if (!visit(data, plane_item(board, plane, cell)))
            return false;
    return true;
}

/* Visits the things of a plane that are known by a cell in a box. False if it was ended. */
static bool plane_scan(const struct board *board, const struct thing_plane *plane, struct box box,
                       item_visitor *visit, void *data)
{
    const struct map *map = board->map;
    box = box_clipped(map, box);
    const int32_t x = modulo(box.x, map->width), before_seam = MIN(box.width, map->width - x);
    for (int32_t i = 0, y = modulo(box.y, map->height);
         plane->count && box.width > 0 && i < box.height;
         i++, y = y + 1 < map->height ? y + 1 : 0) {
        const uint32_t line = (uint32_t)(y * map->width), from = line + (uint32_t)x;
        if (!scan_cells(board, plane, from, from + (uint32_t)before_seam, visit, data) ||
            !scan_cells(board, plane, line, line + (uint32_t)(box.width - before_seam), visit,
                        data))
            return false;
    }
    return true;
}

/* Round a seam it takes all rows of a storey. */
bool plane_scan_round(const struct board *board, const struct thing_plane *plane, struct item item,
                      int32_t reach, item_visitor *visit, void *data)
{
    const struct map *map = board->map;
    if (map_is_of_squares(map))
        return plane_scan(board, plane, box_grown(item_box(board, item), reach), visit, data);
    const struct point at = map_position(map, item.cell);
    reach += item_extent(board, item);
    struct box box = box_grown((struct box){at.x, at.y, 1, 1}, reach);
    if (map_is_3d(map) && map->wrap_y)
        box = (struct box){box.x, 0, box.width, map_rows(map)};
    box = box_clipped_to_storey(map, box);
    for (int32_t z = MAX(at.z - reach, 0); z <= MIN(at.z + reach, map_depth(map) - 1); z++)
        if (!plane_scan(board, plane,
                        (struct box){box.x, box.y + z * map_rows(map), box.width, box.height},
                        visit, data))
            return false;
    return true;
}

bool index_scan(const struct board *board, const struct index *index, struct box box,
                item_visitor *visit, void *data)
{
    for (const struct thing_plane *plane = index->planes;
         plane < index->planes + index->plane_count; plane++)
        if (!plane_scan(board, plane, box_grown(box, plane->is_piece ? index->extent : 0), visit,
                        data))
            return false;
    return true;
}
