/*
 * Where every terrain comes in areas there is no ground to paint them on. So the map is divided as
 * a Voronoi diagram with ragged borders, and its provinces are coloured with the terrains.
 */
#include <stdlib.h>
#include <string.h>

#include "generate/areas/shaper.h"
#include "generate/board/masks.h"
#include "generate/odds/logarithm.h"
#include "generate/search/edits.h"
#include "generate/search/sites.h"

struct terrain_class {
    const struct recipe *recipe;
    int64_t count, cells; /* of its provinces, and in each on average */
};

struct province {
    uint32_t seed, class, first_class;
    int64_t radius, cells; /* the radius is in sixteenths of a cell */
    uint32_t neighbours[MOST_NEIGHBOURS], neighbour_count;
};

/* A cell that a growing province might take. */
struct province_claim {
    uint32_t cell, province;
};

struct mosaic {
    struct terrain_class classes[MOST_TERRAINS];
    uint32_t class_count;
    LIST(struct province) provinces;
    LIST(struct province_claim) claims;
    uint32_t *owners; /* of each cell: its province from 1, or in sow() how near a seed is */
    uint64_t noise;
    int32_t thickness;
};

static bool is_terrain(const struct recipe *recipe)
{
    const struct figure *figure = recipe->figure;
    return figure->layer == 0 && !figure->outer && figure->face != NO_FACE &&
           (figure->casting == FIGURE || figure->face == recipe->layer->background);
}

bool is_mosaic(const struct search *search)
{
    const struct board *board = search->board;
    const struct recipe *ground = NULL;
    uint32_t count = 0, bounded = 0;
    uint64_t heaviest = 0;
    int64_t largest = 0;
    EACH_RECIPE (each, search) {
        if (!is_terrain(each))
            continue;
        const struct area_shapes *shapes = each->shapes;
        if (shapes->is.high < (is_bounded(shapes) ? 1 : 2) || each->figure->is_box ||
            each->is_line || each->berth_count || each->figure->shore != NO_FACE ||
            shapes->loops.low > 0 || 2 * shapes->width.low > board->map->width ||
            2 * shapes->height.low > map_rows(board->map))
            return false;
        count++;
        bounded += is_bounded(shapes);
        if (each->figure->casting == FIGURE) {
            heaviest = MAX(heaviest, board->weights[each->figure->face]);
            largest = MAX(largest, each->most);
        } else {
            ground = each;
        }
    }
    return ground && count > 2 && count <= MOST_TERRAINS &&
           (is_bounded(ground->shapes)
                ? ground->most <= 4 * largest
                : !bounded && board->weights[ground->figure->face] <= 2 * heaviest);
}

/* Each class gets its fewest areas, and then more by its weight until they would cover the map. */
static int64_t plan_classes(struct search *search, struct mosaic *mosaic)
{
    const struct board *board = search->board;
    int64_t covered = 0, provinces = 0;
    EACH_RECIPE (each, search) {
        if (!is_terrain(each))
            continue;
        const int64_t cells = is_bounded(each->shapes)
                                  ? (each->least + each->most) / 2
                                  : MAX(2 * each->least, MIN(board->cells / 16, 4 * USUAL_CELLS));
        const int64_t count = MIN(MAX(each->shapes->is.low, 1), board->cells / cells + 1);
        mosaic->classes[mosaic->class_count++] = (struct terrain_class){each, count, cells};
        mosaic->thickness = MAX(mosaic->thickness, MIN(each->areas->thickness, THICKEST_PROVINCE));
        covered += count * cells;
        provinces += count;
    }
    while (covered < board->cells && board_spend(search->board, 1)) {
        struct terrain_class *drawn = NULL;
        uint64_t total = 0;
        for (struct terrain_class *each = mosaic->classes;
             each < mosaic->classes + mosaic->class_count; each++) {
            const uint64_t odds = each->count < each->recipe->shapes->is.high
                                      ? board->weights[each->recipe->figure->face] + 1
                                      : 0;
            total += odds;
            drawn = odds && random_below(&search->random, total) < odds ? each : drawn;
        }
        if (!drawn)
            break;
        drawn->count++;
        covered += drawn->cells;
        provinces++;
    }
    return provinces;
}

/* Poisson-disc sampling: each seed keeps the others off a square, which shrinks if need be. */
static void sow(struct search *search, struct mosaic *mosaic, int64_t count)
{
    struct board *board = search->board;
    const int32_t reach = (int32_t)(square_root(board->cells / MAX(count, 1)) * 2 / 3);
    for (uint32_t kind = 0; kind < mosaic->class_count; kind++)
        for (int64_t i = 0; i < mosaic->classes[kind].count && board_spend(board, 1); i++) {
            uint32_t seed = NO_CELL;
            for (uint32_t try = 0; try < SEED_TRIES; try++) {
                const uint32_t cell = draw_cell(search, map_box(board->map));
                if (seed == NO_CELL ||
                    (cell != NO_CELL && mosaic->owners[cell] < mosaic->owners[seed]))
                    seed = cell;
                if (seed != NO_CELL && !mosaic->owners[seed])
                    break;
            }
            if (seed == NO_CELL)
                continue;
            for (int32_t dy = -reach; dy <= reach; dy++)
                for (int32_t dx = -reach; dx <= reach; dx++) {
                    const uint32_t cell = board_offset(board, seed, dx, dy);
                    const uint32_t nearness = (uint32_t)(reach + 1 - MAX(abs(dx), abs(dy)));
                    if (cell != NO_CELL)
                        mosaic->owners[cell] = MAX(mosaic->owners[cell], nearness);
                }
            BOARD_PUSH(
                board, mosaic->provinces,
                ((struct province){seed, kind, kind,
                                   .radius = square_root(mosaic->classes[kind].cells * 85)}));
        }
}

static void offer(struct search *search, struct mosaic *mosaic, uint32_t number, uint32_t cell)
{
    if (cell == NO_CELL || mosaic->owners[cell])
        return;
    const struct province *province = &mosaic->provinces.at[number];
    const struct box at = offset_from(search->board->map, province->seed, cell).box;
    const struct point far = halves_from(search->board->map, province->seed, cell);
    const int32_t wave = (int32_t)clamped(province->radius / 20, 3, LONGEST_WAVE);
    const int64_t cost =
        square_root(64 *
                    ((int64_t)far.x * far.x + (int64_t)far.y * far.y + (int64_t)far.z * far.z)) *
            RIM_COST / MAX(province->radius, 1) +
        noise_at(mosaic->noise + number, at.x, at.y, wave, BROAD_NOISE / 2) +
        noise_at(~mosaic->noise + number, at.x + at.y / 2, at.y - at.x / 2, 4, FINE_NOISE * 2 / 3);
    if (BOARD_PUSH(search->board, mosaic->claims, (struct province_claim){cell, number}))
        frontier_push(search, cell == province->seed ? 0 : (uint32_t)(cost + RIM_COST),
                      (uint32_t)mosaic->claims.count - 1);
}

static void grow(struct search *search, struct mosaic *mosaic)
{
    struct shaper *shaper = search->shaper;
    mosaic->claims.count = shaper->heap.count = 0;
    memset(mosaic->owners, 0, search->board->cells * sizeof *mosaic->owners);
    for (uint32_t i = 0; i < mosaic->provinces.count; i++)
        offer(search, mosaic, i, mosaic->provinces.at[i].seed);
    while (shaper->heap.count && board_spend(search->board, 1)) {
        const struct province_claim claim = mosaic->claims.at[frontier_pop(shaper)];
        if (mosaic->owners[claim.cell])
            continue;
        mosaic->owners[claim.cell] = claim.province + 1;
        EACH_SIDE (side, search->board->map)
            offer(search, mosaic, claim.province, board_step(search->board, claim.cell, side));
    }
}

/* Whether a cell would lie in a block of one province, if it were of that province. */
static bool is_in_block(const struct board *board, const struct mosaic *mosaic, uint32_t cell,
                        uint32_t owner)
{
    const int32_t side = mosaic->thickness, size = brush_size(board->map, side);
    bool is_whole = false;
    for (int32_t place = 0; !is_whole && place < size; place++) {
        is_whole = true;
        for (int32_t i = 0; is_whole && i < size; i++) {
            const uint32_t next = brush_cell(board, side, cell, place, i);
            is_whole = next == cell || (next != NO_CELL && mosaic->owners[next] == owner);
        }
    }
    return is_whole;
}

/* A cell of a spike goes to a neighbour: one in which it is none, or now and then to any. */
static void blunt_spikes(struct search *search, const struct mosaic *mosaic)
{
    struct board *board = search->board;
    uint32_t *owners = mosaic->owners;
    bool has_spikes = true;
    for (uint32_t pass = 0; has_spikes && pass < BLUNTING_PASSES; pass++) {
        has_spikes = false;
        for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 8 == 0); cell++) {
            if (!owners[cell] || is_in_block(board, mosaic, cell, owners[cell]))
                continue;
            has_spikes = true;
            EACH_SIDE (side, board->map) {
                const uint32_t next = board_step(board, cell, side);
                if (next == NO_CELL)
                    continue;
                const bool fits = is_in_block(board, mosaic, cell, owners[next]);
                if (fits || search_chance(search, 4))
                    owners[cell] = owners[next];
                if (fits)
                    break;
            }
        }
    }
}

static void survey_provinces(const struct board *board, struct mosaic *mosaic)
{
    for (size_t i = 0; i < mosaic->provinces.count; i++)
        mosaic->provinces.at[i].cells = mosaic->provinces.at[i].neighbour_count = 0;
    for (uint32_t cell = 0; mosaic->provinces.at && cell < board->cells; cell++) {
        if (!mosaic->owners[cell])
            continue;
        struct province *province = &mosaic->provinces.at[mosaic->owners[cell] - 1];
        province->cells++;
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, cell, side);
            const uint32_t other = next == NO_CELL ? 0 : mosaic->owners[next];
            bool is_new = other && other != mosaic->owners[cell];
            for (uint32_t i = 0; is_new && i < province->neighbour_count; i++)
                is_new = province->neighbours[i] != other - 1;
            if (is_new && province->neighbour_count < MOST_NEIGHBOURS)
                province->neighbours[province->neighbour_count++] = other - 1;
        }
    }
}

/* A province of the wrong size is to grow faster or slower. Returns whether there was one. */
static bool adjust_radii(struct mosaic *mosaic)
{
    bool has_changed = false;
    EACH_IN (struct province, province, mosaic->provinces) {
        const struct recipe *recipe = mosaic->classes[province->class].recipe;
        const int64_t sign = (province->cells < recipe->least) - (province->cells > recipe->most);
        province->radius += sign * (province->radius / 5);
        has_changed |= sign != 0;
    }
    return has_changed;
}

/* What is wrong with giving a class to a province, which the classes' counts leave out for now. */
static int64_t misfit_of(const struct search *search, const struct mosaic *mosaic,
                         const struct province *province, uint32_t number)
{
    const struct terrain_class *class = &mosaic->classes[number];
    const struct recipe *recipe = class->recipe;
    const struct range is = recipe->shapes->is;
    int64_t faults =
        !range_has((struct range){recipe->least, recipe->most}, province->cells) +
        (class->count >= is.high) - (class->count < is.low) +
        (masks_allow(search->board, recipe->layer, province->seed, recipe->figure->face) ? 0 : 4);
    for (uint32_t i = 0; i < province->neighbour_count; i++)
        faults += mosaic->provinces.at[province->neighbours[i]].class == number &&
                  (is_bounded(recipe->shapes) || class->count <= is.low);
    return faults * COLOURING_FAULT +
           (number != province->first_class) * COLOURING_FAULT /
               (is_bounded(recipe->shapes) ? 16 : 4) -
           odds_drift(search->odds, recipe->figure->face, province->seed) * COLOURING_FAULT / 4 /
               LOG_TWO;
}

/* Min-conflicts, with noise that dies away. */
static void colour(struct search *search, struct mosaic *mosaic)
{
    for (uint32_t pass = COLOURING_PASSES; pass-- > 0;)
        for (size_t i = 0; i < mosaic->provinces.count && board_spend(search->board, 1); i++) {
            struct province *province = &mosaic->provinces.at[i];
            int64_t least = INT64_MAX;
            mosaic->classes[province->class].count--;
            for (uint32_t kind = 0; kind < mosaic->class_count; kind++) {
                const int64_t misfit =
                    misfit_of(search, mosaic, province, kind) +
                    search_draw(search, pass < 2 ? 1
                                                 : COLOURING_FAULT +
                                                       COLOURING_FAULT * pass / COLOURING_PASSES);
                province->class = misfit < least ? kind : province->class;
                least = MIN(least, misfit);
            }
            mosaic->classes[province->class].count++;
        }
}

static void paint_provinces(struct search *search, const struct mosaic *mosaic)
{
    const struct board *board = search->board;
    for (uint32_t cell = 0; cell < board->cells && board_spend(search->board, cell % 4 == 0);
         cell++) {
        if (!mosaic->owners[cell] || is_fixture(board, board->layers, cell))
            continue;
        const struct recipe *recipe =
            mosaic->classes[mosaic->provinces.at[mosaic->owners[cell] - 1].class].recipe;
        const uint32_t face = draw_own(search, recipe, cell);
        if (masks_allow(board, board->layers, cell, face))
            stamp(search, cell, face);
    }
    keep_within(search, true, TOO_COSTLY - 1);
}

int64_t lay_mosaic(struct search *search)
{
    struct board *board = search->board;
    struct mosaic mosaic = {.owners = memory_new(board->cells, sizeof *mosaic.owners),
                            .noise = random_next(&search->random),
                            .thickness = 2};
    int64_t flaws = 0;
    if (board_had_memory(board, mosaic.owners)) {
        sow(search, &mosaic, plan_classes(search, &mosaic));
        for (uint32_t round = 0; round < MOSAIC_GROWTHS && (round == 0 || adjust_radii(&mosaic));
             round++) {
            grow(search, &mosaic);
            survey_provinces(board, &mosaic);
        }
        blunt_spikes(search, &mosaic);
        survey_provinces(board, &mosaic);
        colour(search, &mosaic);
        paint_provinces(search, &mosaic);
    }
    free(mosaic.owners);
    free(mosaic.provinces.at);
    free(mosaic.claims.at);
    EACH_RECIPE (each, search)
        if (each->tracker && is_terrain(each))
            flaws += each->tracker->total;
    return flaws / UNIT;
}
