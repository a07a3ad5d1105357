/* [autotile]: a sprite for each cell by its neighbours, or for each corner by its four cells. */
#include "art/easel.h"
#include "scenario/chunks.h"

static const struct point neighbours[NEIGHBOURS] = {{.y = -1}, {1, -1, 0}, {.x = 1},  {1, 1, 0},
                                                    {.y = 1},  {-1, 1, 0}, {.x = -1}, {-1, -1, 0}};

struct tiler {
    struct easel *easel;
    const struct autotile *autotile;
    const struct map *map;
    uint64_t key;
    const uint64_t *joins;
    uint64_t *cells; /* those that are drawn */
    uint32_t layer;
    uint32_t *own; /* NULL if the cells keep their art */
};

/* The neighbourhood of cell `i` of a run. `joins` has a word of the run for each neighbour. */
static uint32_t neighbourhood(const uint64_t joins[NEIGHBOURS], uint32_t i)
{
    uint32_t sum = 0;
    for (uint32_t n = 0; n < NEIGHBOURS; n++)
        sum |= (uint32_t)(joins[n] >> i & 1) << n;
    return sum;
}

/* The row that chance goes by, `below` rows under a run. Round a seam it is the storey's first. */
static int64_t chance_row(const struct map *map, struct easel_run run, int32_t below)
{
    const int32_t y = below && map->wrap_y ? 0 : run.y % map_rows(map) + below;
    return world_row(map, y, run.y / map_rows(map));
}

static bool draw_cells(const struct tiler *tiler)
{
    const struct autotile *autotile = tiler->autotile;
    coat_list *over = &tiler->easel->stacks[tiler->layer].over;
    for (struct easel_run run = {0}; easel_next_run(tiler->easel, &run);) {
        uint64_t left = cells_from(tiler->map, tiler->cells, false, run, (struct point){0, 0, 0}) &
                        run_bits(run);
        const int64_t row = chance_row(tiler->map, run, 0);
        uint64_t joins[NEIGHBOURS] = {0};
        for (uint32_t n = 0; left && n < NEIGHBOURS; n++)
            joins[n] =
                cells_from(tiler->map, tiler->joins, autotile->outside_joins, run, neighbours[n]);
        for (; left; left &= left - 1) {
            const uint32_t i = word_lowest(left);
            const struct sprite_choice *choice = &autotile->choices[neighbourhood(joins, i)];
            if (choice->lottery.count == 0)
                continue;
            const uint32_t cell = (uint32_t)(run.y * tiler->map->width + run.x) + i;
            const uint32_t sprite =
                choose_sprite(choice, tiler->key, tiler->map->left + run.x + i, row);
            if (tiler->own)
                tiler->own[cell] = sprite;
            else if (!easel_put(tiler->easel, over, PLAIN_FINISH, cell, sprite))
                return false;
        }
    }
    return true;
}

/* How far a sprite is shifted to lie on the top left corner of the cell at the offset `past`. */
static struct point corner_offset(const struct scenario *scenario, struct point past)
{
    const int32_t width = scenario->tile_width, height = scenario->tile_height;
    if (scenario->map.grid == GRID_ISOMETRIC)
        return (struct point){(past.x - past.y) * width / 2, (past.x + past.y - 1) * height / 2, 0};
    return (struct point){past.x * width - width / 2, past.y * height - height / 2, 0};
}

/*
 * A plane has no room for the corners along the right and the bottom of the map. Those go on
 * further planes, which are shifted the other way.
 */
static bool draw_corner_run(const struct tiler *tiler, struct easel_run run, struct point past,
                            uint32_t *planes[4])
{
    const struct map *map = tiler->map;
    const struct scenario *scenario = tiler->easel->scenario;
    uint64_t left = 0, joins[NEIGHBOURS] = {0};
    for (uint32_t n = 1; n < NEIGHBOURS; n += 2) {
        const int32_t dx = past.x + MIN(neighbours[n].x, 0), dy = past.y + MIN(neighbours[n].y, 0);
        const uint64_t drawn = cells_from(map, tiler->cells, false, run, (struct point){dx, dy, 0});
        joins[n] = drawn | cells_from(map, tiler->joins, tiler->autotile->outside_joins, run,
                                      (struct point){dx, dy, 0});
        left |= drawn & run_bits(run);
    }
    uint32_t **plane = &planes[past.x + 2 * past.y];
    const struct point offset = corner_offset(scenario, past);
    const int64_t row = chance_row(map, run, past.y);
    if (left && !*plane &&
        !(*plane = easel_coat(tiler->easel, &tiler->easel->stacks[tiler->layer].over,
                              (struct finish){FULL_OPACITY, offset})))
        return false;
    for (; left; left &= left - 1) {
        const int32_t i = (int32_t)word_lowest(left), x = run.x + i;
        (*plane)[run.y * map->width + x] =
            choose_sprite(&tiler->autotile->choices[neighbourhood(joins, (uint32_t)i)], tiler->key,
                          past.x && map->wrap_x ? 0 : map->left + x + past.x, row);
    }
    return true;
}

static bool draw_corners(const struct tiler *tiler)
{
    const struct map *map = tiler->map;
    uint32_t *planes[4] = {0};
    for (int32_t y = 0; y < map->height && budget_spend(&tiler->easel->work, (uint64_t)map->width);
         y++) {
        for (int32_t below = 0; below <= ((y + 1) % map_rows(map) == 0); below++) {
            for (int32_t x = 0; x < map->width; x += 64)
                if (!draw_corner_run(tiler, (struct easel_run){x, y, MIN(64, map->width - x)},
                                     (struct point){0, below, 0}, planes))
                    return false;
            if (!draw_corner_run(tiler, (struct easel_run){map->width - 1, y, 1},
                                 (struct point){1, below, 0}, planes))
                return false;
        }
    }
    for (uint32_t cell = 0; tiler->own && cell < map_cells(map); cell++)
        tiler->own[cell] = bitset_has(tiler->cells, cell) ? BLANK : tiler->own[cell];
    return true;
}

/* Chooses the matching cells that the tiler's layer draws. False if there is none. */
static bool find_cells(const struct tiler *tiler, const uint64_t *matching)
{
    const struct scenario *scenario = tiler->easel->scenario;
    const struct autotile *autotile = tiler->autotile;
    const uint32_t layer = scenario->art->layers[tiler->layer].layer;
    const bool takes_all = autotile->layer == tiler->layer;
    bool has_part = false;
    for (uint32_t part = 1; part < scenario->part_count; part++)
        has_part |= selector_has(&autotile->of, part) && scenario->parts[part].layer == layer;
    if (!takes_all && (autotile->layer != NO_LAYER || !has_part))
        return false;
    const uint32_t *faces = takes_all ? NULL : layout_layer(tiler->easel->layout, layer);
    uint64_t any = 0;
    for (size_t w = 0; w < bitset_words(map_cells(tiler->map)); w++) {
        tiler->cells[w] = matching[w];
        for (uint64_t left = faces ? matching[w] : 0; left; left &= left - 1)
            if (!selector_covers(&autotile->of,
                                 &scenario->faces[faces[64 * w + word_lowest(left)]]))
                bitset_remove(tiler->cells, 64 * w + word_lowest(left));
        any |= tiler->cells[w];
    }
    return any != 0;
}

bool draw_autotile(struct easel *easel, const struct autotile *autotile)
{
    const uint64_t *matching = easel_matching(easel, &autotile->of);
    struct tiler tiler = {easel, autotile, &easel->scenario->map,
                          random_hash(easel->layout->seed, autotile->salt), .cells = easel->spare};
    if (!matching || !(tiler.joins = easel_matching(easel, &autotile->joins)))
        return false;
    for (; tiler.layer < easel->scenario->art->layer_count; tiler.layer++) {
        if (!find_cells(&tiler, matching))
            continue;
        if (autotile->layer == NO_LAYER && !(tiler.own = easel_own(easel, tiler.layer)))
            return false;
        if (!(autotile->is_dual ? draw_corners : draw_cells)(&tiler))
            return false;
    }
    return true;
}
