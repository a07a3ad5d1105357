/* Goes through the placements that the grid leaves, and keeps one of each kind as an unknown. */
#include <string.h>

#include "base/random.h"
#include "prove/grid/relaxation.h"
#include "scenario/symmetry.h"

enum { TABLE_SIZE = 2 * MAX_UNKNOWNS };

struct unknowns_survey {
    struct relaxation *lp;
    struct grid *grid;
    /* Whether a column, or a row, is just like the one that lies a period before it. */
    bool *plain_columns, *plain_rows;
    uint32_t *table; /* unknowns by their amounts, plus 1 */
    int64_t *bulks;  /* what each orientation adds at 0,0 to each inequality that has no area */
    bool is_complete;
};

static bool cells_alike(const struct unknowns_survey *survey, uint32_t cell, uint32_t other)
{
    const struct relaxation *lp = survey->lp;
    for (uint32_t layer = 0; layer < survey->grid->layers; layer++) {
        const uint32_t a = grid_slot(survey->grid, cell, layer),
                       b = grid_slot(survey->grid, other, layer);
        if (survey->grid->at[a] != survey->grid->at[b] || lp->zones[a] != lp->zones[b])
            return false;
    }
    for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
        if (lp->inequalities[i].area &&
            area_has(lp->inequalities[i].area, cell) != area_has(lp->inequalities[i].area, other))
            return false;
    return true;
}

/* A placement's image moves the other way, and near the axis it may be the placement itself. */
static void mirror_plainness(bool *plain, int32_t size, int32_t period)
{
    for (int32_t i = period; i < size; i++)
        plain[i] &= plain[size - 1 - i + period] &&
                    (i < size / 2 - period - 1 || i > size / 2 + period + 1);
}

static void find_plain(struct unknowns_survey *survey)
{
    const struct map *map = survey->grid->map;
    /* Every second line of hexagons is pushed aside. */
    const int32_t period = map_is_of_hexagons(map) ? 2 : survey->lp->colouring.period;
    for (int32_t x = period; x < map->width; x++)
        survey->plain_columns[x] = true;
    for (int32_t y = 0; y < map->height; y++) {
        survey->plain_rows[y] = y % map_rows(map) >= period;
        for (int32_t x = 0; x < map->width; x++) {
            const uint32_t cell = (uint32_t)(y * map->width + x);
            if (survey->plain_columns[x])
                survey->plain_columns[x] = cells_alike(survey, cell, cell - (uint32_t)period);
            if (survey->plain_rows[y])
                survey->plain_rows[y] =
                    cells_alike(survey, cell, cell - (uint32_t)(period * map->width));
        }
        if (!grid_work(survey->grid, (uint64_t)map->width * (2 + survey->lp->equations.count / 8)))
            return;
    }
    if (map->symmetry && map_is_3d(map)) {
        memset(survey->plain_columns, false, (size_t)map->width);
        memset(survey->plain_rows, false, (size_t)map->height);
        return;
    }
    /* A quarter turn takes columns to rows. */
    for (int32_t i = 0; map->symmetry == SYMMETRY_ROTATE_90 && i < map->width; i++)
        survey->plain_columns[i] = survey->plain_rows[i] &= survey->plain_columns[i];
    if (map->symmetry && map->symmetry != SYMMETRY_MIRROR_Y)
        mirror_plainness(survey->plain_columns, map->width, period);
    if (map->symmetry && map->symmetry != SYMMETRY_MIRROR_X)
        mirror_plainness(survey->plain_rows, map->height, period);
}

/* Whether a box that starts at `start`, and what lies round it, repeats an earlier one. */
static bool repeats(const bool *plain, int32_t size, int32_t start, int32_t length)
{
    return start > 0 && start + length < size &&
           !memchr(plain + start - 1, false, (size_t)length + 2);
}

static int64_t sign_at(const struct inequality *inequality, struct point at)
{
    return inequality->is_chequered && (at.x + at.y + at.z) % 2 ? -1 : 1;
}

/* What a placement adds to an inequality, if it has neighbours all round. */
static int64_t amount_of(struct grid *grid, const struct inequality *inequality,
                         const struct placement *placement)
{
    const struct orientation *shape = &grid->scenario->orientations[placement->orientation];
    int64_t amount = 0;
    bool touches = false;
    for (uint32_t i = 0, f = shape->first_face; i < shape->face_count; i++, f++) {
        const struct face *face = &grid->scenario->faces[f];
        if (inequality->area &&
            !area_has(inequality->area, placement_cell(grid->scenario, placement, i)))
            continue;
        amount += inequality->amounts[f];
        touches |= faceset_has(grid->sets, inequality->touching, f);
        for (enum side side = NORTH; inequality->side_amounts && side < MAX_SIDES; side++)
            amount +=
                sign_at(inequality, point_plus(placement_corner(placement), face_offset(face))) *
                inequality->side_amounts[f * MAX_SIDES + side];
    }
    grid->sets->work += inequality->area ? shape->face_count / 2 : 0;
    return amount + touches;
}

/* Takes back what the bulk holds for the sides of a face that have no neighbour. */
static void remove_outer_sides(const struct unknowns_survey *survey, uint32_t face, uint32_t cell,
                               int64_t *amounts)
{
    const struct relaxation *lp = survey->lp;
    EACH_SIDE (side, survey->grid->map) {
        if (map_neighbour(survey->grid->map, cell, side) != NO_CELL)
            continue;
        for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
            if (lp->inequalities[i].side_amounts)
                amounts[i] -= sign_at(&lp->inequalities[i], map_position(survey->grid->map, cell)) *
                              lp->inequalities[i].side_amounts[face * MAX_SIDES + side];
    }
}

/* Adds a placement's amounts. False, with them spoilt, if the grid does not allow it. */
static bool add_placement(const struct unknowns_survey *survey, const struct placement *placement,
                          int64_t *amounts)
{
    struct grid *grid = survey->grid;
    const struct relaxation *lp = survey->lp;
    const struct orientation *shape = &grid->scenario->orientations[placement->orientation];
    const bool is_inland = map_is_of_squares(grid->map) && !grid->map->holes && placement->x > 0 &&
                           placement->y > 0 && placement->x + shape->width < grid->map->width &&
                           placement->y + shape->height < grid->map->height;
    for (uint32_t f = shape->first_face; f < shape->first_face + shape->face_count; f++) {
        const uint32_t cell = placement_cell(grid->scenario, placement, f - shape->first_face);
        grid->sets->work++;
        if (cell == NO_CELL || !faceset_has(grid->sets, grid_at(grid, cell, placement->layer), f))
            return false;
        amounts[lp->zones[grid_slot(grid, cell, placement->layer)]]++;
        if (!is_inland)
            remove_outer_sides(survey, f, cell, amounts);
    }
    const int64_t *bulk = survey->bulks + (size_t)placement->orientation * lp->equations.count;
    for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
        amounts[i] += lp->inequalities[i].area
                          ? amount_of(grid, &lp->inequalities[i], placement)
                          : sign_at(&lp->inequalities[i], placement_corner(placement)) * bulk[i];
    grid->sets->work += lp->equations.count / 2;
    return true;
}

static void add_unknown(struct unknowns_survey *survey, const int64_t *amounts)
{
    struct equations *equations = &survey->lp->equations;
    const size_t count = equations->count, size = count * sizeof *amounts;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = hash * 0x100000001B3U + (uint64_t)amounts[i];
    uint32_t *place;
    for (hash = random_hash(hash, 0); *(place = &survey->table[hash % TABLE_SIZE]); hash++)
        if (!memcmp(equations->amounts.at + (*place - 1) * count, amounts, size))
            return;
    survey->is_complete &= equations->unknown_count < MAX_UNKNOWNS;
    if (!survey->is_complete ||
        !grid_has_memory(survey->grid,
                         LIST_RESERVE(equations->amounts, (equations->unknown_count + 1) * count)))
        return;
    memcpy(equations->amounts.at + equations->unknown_count * count, amounts, size);
    *place = ++equations->unknown_count;
}

/* An unknown is a placement with the images that it has in one of its orbits. */
static bool add_orbit(void *data, const struct placement_orbit *orbit)
{
    struct unknowns_survey *survey = data;
    int64_t amounts[MAX_INEQUALITIES];
    uint32_t added = 0;
    memset(amounts, 0, survey->lp->equations.count * sizeof *amounts);
    while (added < orbit->count && add_placement(survey, &orbit->placements[added], amounts))
        added++;
    if (added == orbit->count)
        add_unknown(survey, amounts);
    return added > 0 && grid_goes_on(survey->grid);
}

static void survey_orientation(struct unknowns_survey *survey, uint32_t orientation, uint32_t layer)
{
    const struct map *map = survey->grid->map;
    const struct orientation *shape = &survey->grid->scenario->orientations[orientation];
    for (int32_t y = 0; y < map->height && grid_goes_on(survey->grid); y++) {
        if (repeats(survey->plain_rows, map->height, y, shape->height))
            continue;
        for (int32_t x = 0; x < map->width && survey->is_complete && grid_work(survey->grid, 1);
             x++) {
            if (!repeats(survey->plain_columns, map->width, x, shape->width))
                visit_orbits(survey->grid->scenario,
                             (struct placement){orientation, layer, x, y, 0}, add_orbit, survey);
        }
    }
}

/* Off squares a placement is found by its first cell, and lies within its span of that. */
static void survey_on_lattice(struct unknowns_survey *survey, uint32_t orientation, uint32_t layer)
{
    const struct scenario *scenario = survey->grid->scenario;
    const struct map *map = &scenario->map;
    const struct orientation *shape = &scenario->orientations[orientation];
    const int32_t span = shape_span(shape), rows = map_rows(map);
    for (int32_t y = 0; y < map->height && grid_goes_on(survey->grid); y++) {
        bool is_repeat = true;
        for (int32_t up = -shape->depth; up <= shape->depth; up++) {
            const int32_t z = y / rows + up;
            is_repeat &= z < 0 || z >= map_depth(map) ||
                         repeats(survey->plain_rows + (size_t)z * (size_t)rows, rows,
                                 y % rows - span, 2 * span + 1);
        }
        for (int32_t x = 0;
             !is_repeat && x < map->width && survey->is_complete && grid_work(survey->grid, 1); x++)
            if (!repeats(survey->plain_columns, map->width, x - span, 2 * span + 1))
                visit_orbits(scenario,
                             placement_showing(scenario, shape->first_face,
                                               (uint32_t)(y * map->width + x), layer),
                             add_orbit, survey);
    }
}

bool find_unknowns(struct relaxation *lp)
{
    struct grid *grid = lp->grid;
    struct unknowns_survey survey = {
        .lp = lp,
        .grid = grid,
        .plain_columns = ARENA_NEW(&lp->arena, bool, (size_t)grid->map->width),
        .plain_rows = ARENA_NEW(&lp->arena, bool, (size_t)grid->map->height),
        .table = ARENA_NEW(&lp->arena, uint32_t, TABLE_SIZE),
        .bulks = ARENA_NEW(&lp->arena, int64_t,
                           (size_t)grid->scenario->orientation_count * lp->equations.count),
        .is_complete = true,
    };
    if (!grid_has_memory(grid, !lp->arena.failed) || !grid_goes_on(grid))
        return false;
    for (uint32_t o = 0; o < grid->scenario->orientation_count; o++)
        for (uint32_t i = lp->zone_count; i < lp->equations.count; i++)
            if (!lp->inequalities[i].area)
                survey.bulks[(size_t)o * lp->equations.count + i] =
                    amount_of(grid, &lp->inequalities[i], &(struct placement){.orientation = o});
    find_plain(&survey);
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        for (uint32_t o = 0; o < grid->scenario->orientation_count; o++)
            if (faceset_has(grid->sets, lp->grid->live[layer],
                            grid->scenario->orientations[o].first_face))
                (map_is_of_squares(grid->map) ? survey_orientation : survey_on_lattice)(&survey, o,
                                                                                        layer);
    return survey.is_complete && grid_goes_on(grid);
}
