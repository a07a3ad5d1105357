#include "generate/odds/wishes.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/board/roles.h"
#include "generate/odds/logarithm.h"
#include "generate/odds/terraces.h"
#include "generate/odds/tuning.h"

enum { UNLIKELY = 1 << 28, FULL_GRIP = 256 };

_Static_assert((MAX_SIDES + 1) * DISAGREEMENT_BITS < 64, "a weight is shifted by so much");

struct row_traits {
    uint32_t words[MAX_SIDES]; /* the first word of each edge: with corners, that at its start */
    uint64_t noises;           /* the noises that bear on it */
    uint32_t shunning;         /* the gaps that it may not stand in */
    bool is_plain;             /* a tile that fits itself */
};

struct wishes {
    uint8_t *cells; /* the terrain of each, or NO_TERRAIN where no noise reaches */
    struct row_traits *traits;
    struct terraces terraces;
    bool by_corners;
    int32_t rim_width, rim_drop; /* toward the border, what does not fit it loses this logarithm */
    int32_t *margins;            /* scratch for a sample of the cells */
    int64_t *samples;            /* the scores of those cells */
    uint64_t *allowed;           /* scratch */
};

static bool is_under_noise(const struct odds *odds, uint32_t cell)
{
    for (uint32_t i = 0; i < odds->drift_count; i++)
        if (odds->drifts[i].noise && (odds->drifts[i].layers & 1) &&
            area_has(&odds->drifts[i].steering->in, cell))
            return true;
    return false;
}

/* The masks may ask for one variant of a terrain, and then the others will do as wishes. */
static void find_allowed(const struct board *board, const struct wishes *wishes, uint32_t cell,
                         uint64_t *rows)
{
    const struct layer *ground = &board->layers[0];
    masks_for_fill(board, ground, cell, IGNORE_DOMAINS, rows);
    if (!wishes->by_corners ||
        !memcmp(rows, masks_base_rows(ground, 0), ground->words * sizeof *rows))
        return;
    for (uint32_t i = 0; i < wishes->terraces.count; i++) {
        const uint32_t own = wishes->terraces.terrains[i].row;
        FOR_EACH_ROW (row, rows, ground->words)
            if (!memcmp(wishes->traits[row].words, wishes->traits[own].words,
                        sizeof wishes->traits->words))
                bitset_add(rows, own);
    }
}

/* The side of a cell that looks toward one end of the map, as a cube names them. */
static enum side side_toward(const struct map *map, enum side end)
{
    static const enum side ON_HEXAGONS[2][SIDES] = {{0, 1, 3, 4}, {0, 2, 3, 5}};
    return map_is_of_hexagons(map) ? ON_HEXAGONS[map->grid == GRID_HEX_FLAT][end] : end;
}

/* Lowers the scores of the terrains that could not stand at one end of the map. */
static void lower_toward_rim(const struct odds *odds, struct point at, enum side end,
                             int64_t *scores)
{
    const struct board *board = odds->draft->board;
    const struct wishes *wishes = odds->wishes;
    const struct map *map = board->map;
    const struct point way = cube_lattice.steps[end];
    const int32_t steps = (int32_t[]){at.y, map->width - 1 - at.x,     map_rows(map) - 1 - at.y,
                                      at.x, map_depth(map) - 1 - at.z, at.z}[end];
    const int64_t width = way.z ? MIN(wishes->rim_width, map_depth(map) / 3) : wishes->rim_width;
    if (steps >= width || (way.x && map->wrap_x) || (way.y && map->wrap_y) || map->is_open)
        return;
    const uint32_t edge = map_locate(map, point_plus(at, point_times(way, steps)));
    const int64_t near = wishes->rim_drop * (width - steps) / width;
    rows_copy(wishes->allowed, board->layers->all, board->layers->words);
    if (edge != NO_CELL)
        find_allowed(board, wishes, edge, wishes->allowed);
    rows_narrow(wishes->allowed, board->layers->at_border[side_toward(map, end)],
                board->layers->words);
    for (uint32_t i = 0; i < wishes->terraces.count; i++)
        if (!bitset_has(wishes->allowed, wishes->terraces.terrains[i].row))
            scores[i] -= near * (width - steps) / width + near / (1 + steps);
}

/* How much a cell wishes for each terrain, apart from the leans. */
static void score_terrains(const struct odds *odds, uint32_t cell, int64_t *scores)
{
    const struct board *board = odds->draft->board;
    const struct wishes *wishes = odds->wishes;
    const bool can_wish = !map_is_hole(board->map, cell) && is_under_noise(odds, cell);
    find_allowed(board, wishes, cell, wishes->allowed);
    for (uint32_t i = 0; i < wishes->terraces.count; i++) {
        const struct terrace_tile *terrain = &wishes->terraces.terrains[i];
        scores[i] =
            can_wish && bitset_has(wishes->allowed, terrain->row)
                ? terrain->weight + odds_drift(odds, board->layers->faces[terrain->row], cell)
                : INT32_MIN;
    }
    const struct point at = map_position(board->map, cell);
    for (enum side end = NORTH; end < (map_is_3d(board->map) ? MAX_SIDES : SIDES); end++)
        lower_toward_rim(odds, at, end, scores);
}

/* How much of a lean a cell feels. It fades toward a rim that must match the world beyond. */
static int64_t grip_at(const struct odds *odds, uint32_t cell)
{
    const struct map *map = odds->draft->board->map;
    const int32_t width = odds->wishes->rim_width;
    return map->is_open ? FULL_GRIP * (MIN(rim_distance(map, cell), width) + 1) / (width + 1) + 1
                        : FULL_GRIP;
}

/* The best terrains of a cell outside and inside the rows of one lean, which is left out. */
struct choice_of_two {
    uint8_t terrains[2];
    int64_t scores[2];
};

static struct choice_of_two choose(const struct odds *odds, uint32_t cell, const int64_t *scores,
                                   const struct lean *apart)
{
    const struct wishes *wishes = odds->wishes;
    struct choice_of_two best = {{NO_TERRAIN, NO_TERRAIN}, {-UNLIKELY, -UNLIKELY}};
    for (uint32_t i = 0; i < wishes->terraces.count; i++) {
        const uint32_t row = wishes->terraces.terrains[i].row;
        int64_t score = scores[i];
        for (const struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++)
            if (lean != apart && bitset_has(lean->rows, row) &&
                area_has(&lean->tracker->constraint->in, cell))
                score += lean->factor * grip_at(odds, cell) / FULL_GRIP;
        const bool inside = apart && bitset_has(apart->rows, row);
        if (score > best.scores[inside]) {
            best.scores[inside] = MIN(score, UNLIKELY);
            best.terrains[inside] = (uint8_t)i;
        }
    }
    return best;
}

/* The cells from which the factors are fitted are spread over the map. */
static uint32_t sample_cell(const struct board *board, uint32_t number)
{
    const uint64_t samples = MIN(board->cells, WISH_SAMPLES);
    return (uint32_t)((number * (uint64_t)board->cells +
                       (samples < board->cells ? random_hash(number, 0) % board->cells : 0)) /
                      samples);
}

/* Bisects the factor of a lean until as many cells wish for its rows as it wants. */
static void tune(const struct odds *odds, struct lean *lean)
{
    struct board *board = odds->draft->board;
    const struct area *area = &lean->tracker->constraint->in;
    int32_t *margins = odds->wishes->margins;
    uint32_t count = 0, open = 0;
    for (uint32_t i = 0; i < MIN(board->cells, WISH_SAMPLES) && board_spend(board, i % 4 == 0);
         i++) {
        const uint32_t cell = sample_cell(board, i);
        const struct choice_of_two best = choose(
            odds, cell, odds->wishes->samples + (size_t)i * odds->wishes->terraces.count, lean);
        if ((best.terrains[0] != NO_TERRAIN || best.terrains[1] != NO_TERRAIN) &&
            area_has(area, cell))
            margins[count++] = (int32_t)MAX(
                MIN((best.scores[0] - best.scores[1]) * FULL_GRIP / grip_at(odds, cell), INT32_MAX),
                INT32_MIN);
        open += best.terrains[0] != NO_TERRAIN && best.terrains[1] != NO_TERRAIN;
    }
    if (!open)
        return;
    const int64_t wanted = lean->wanted * count / MAX(area->size, 1);
    int32_t low = lean->tracker->tally->has_aim ? -32 * LOG_TWO : 0, high = 32 * LOG_TWO;
    while (high - low > 16) {
        const int32_t middle = (low + high) / 2;
        uint32_t wishing = 0;
        for (uint32_t i = 0; i < count; i++)
            wishing += margins[i] < middle;
        *(wishing < wanted ? &low : &high) = middle;
    }
    lean->factor = high;
}

/* A wish that no neighbour shares would be a speck, so it gives way to the best of theirs. */
static void despeckle(const struct odds *odds, uint32_t cell)
{
    const struct board *board = odds->draft->board;
    uint8_t *cells = odds->wishes->cells, best = NO_TERRAIN;
    int64_t scores[MAX_TERRAINS];
    EACH_SIDE (side, board->map) {
        const uint32_t next = map_step(board->map, cell, side, 1);
        if (next != NO_CELL && cells[next] == cells[cell])
            return;
    }
    score_terrains(odds, cell, scores);
    EACH_SIDE (side, board->map) {
        const uint32_t next = map_step(board->map, cell, side, 1);
        const uint8_t other = next == NO_CELL ? NO_TERRAIN : cells[next];
        if (other != NO_TERRAIN && scores[other] > (best == NO_TERRAIN ? -UNLIKELY : scores[best]))
            best = other;
    }
    cells[cell] = best == NO_TERRAIN ? cells[cell] : best;
}

/* Terraces are cut out of what no count speaks of. */
static void make_wishes(const struct odds *odds)
{
    struct wishes *wishes = odds->wishes;
    for (uint32_t round = 0; round < MIN(odds->lean_count, 3); round++)
        for (uint32_t i = 0; i < odds->lean_count; i++)
            if (odds->leans[i].is_wished)
                tune(odds, &odds->leans[i]);
    for (uint32_t cell = 0; cell < odds->draft->board->cells && board_spend(odds->draft->board, 1);
         cell++) {
        int64_t scores[MAX_TERRAINS];
        score_terrains(odds, cell, scores);
        wishes->cells[cell] = choose(odds, cell, scores, NULL).terrains[0];
    }
    for (uint32_t cell = 0;
         cell < odds->draft->board->cells && board_polls(odds->draft->board, cell); cell++)
        despeckle(odds, cell);
    uint8_t base = (uint8_t)(wishes->terraces.count - 1);
    while (base > 0 && !(odds->lean_count &&
                         bitset_has(odds->leans->rows, wishes->terraces.terrains[base].row)))
        base--;
    terraces_build(odds->draft->board, &wishes->terraces, base, wishes->cells);
}

static void describe_row(const struct odds *odds, struct wishes *wishes, uint32_t row)
{
    const struct board *board = odds->draft->board;
    const struct face *face = &board->scenario->faces[board->layers[0].faces[row]];
    struct row_traits *traits = &wishes->traits[row];
    EACH_SIDE (side, board->map) {
        const struct label *label = &board->scenario->labels[face->edges[side]];
        traits->words[side] = face->inner[side] != BLANK || face->edges[side] == LABEL_ANY
                                  ? LABEL_ANY
                                  : label->words[0];
        wishes->by_corners |= label->word_count > 1 && side_is_upright(board->map->lattice, side);
    }
    for (uint32_t i = 0; i < odds->drift_count; i++)
        if (odds->drifts[i].noise && selector_covers(&odds->drifts[i].steering->of, face))
            traits->noises |= UINT64_C(1) << i % 64;
    traits->shunning = gaps_shunning(&wishes->terraces.gaps, face);
    traits->is_plain = face->piece == BLANK && layer_tiles_alone(&board->layers[0], row);
}

/* Returns whether the row could be a terrain on which noise bears. */
static bool offer_terrain(const struct board *board, struct wishes *wishes, uint32_t row)
{
    const struct scenario *scenario = board->scenario;
    const struct row_traits *traits = &wishes->traits[row];
    const uint32_t face = board->layers[0].faces[row];
    const struct part *part = &scenario->parts[scenario->faces[face].tile];
    const uint64_t weight = board->weights[face];
    if (!traits->is_plain || !weight || (board->roles[face] & ROLE_SHAPED) ||
        !bitset_has(masks_base_rows(board->layers, 0), row) ||
        scenario->faces[face].orientation != part->first_orientation)
        return false;
    const struct terrace_tile offered = {row, log_of(weight * part->orientation_count),
                                         gaps_round(&wishes->terraces.gaps, &scenario->faces[face]),
                                         traits->shunning};
    if (wishes->terraces.count < MAX_TERRAINS) {
        wishes->terraces.terrains[wishes->terraces.count++] = offered;
        return traits->noises != 0;
    }
    struct terrace_tile *lightest = NULL;
    for (struct terrace_tile *old = wishes->terraces.terrains;
         old < wishes->terraces.terrains + MAX_TERRAINS; old++)
        if (!wishes->traits[old->row].noises && (!lightest || old->weight < lightest->weight))
            lightest = old;
    if (lightest && (traits->noises || lightest->weight < offered.weight))
        *lightest = offered;
    return traits->noises != 0;
}

/* Two terrains are joined if they fit, or some tile has the words of both. */
static bool edges_join(const struct layer *ground, const struct wishes *wishes, uint32_t a,
                       uint32_t b)
{
    if (bitset_has(layer_fitting(ground, EAST, ground->faces[a]), b))
        return true;
    for (const struct row_traits *traits = wishes->traits;
         traits < wishes->traits + ground->stencil.row_count; traits++) {
        bool has_a = false, has_b = false;
        for (enum side side = 0; side < ground->side_count; side++) {
            has_a |= traits->words[side] == wishes->traits[a].words[side];
            has_b |= traits->words[side] == wishes->traits[b].words[side];
        }
        if (has_a && has_b)
            return true;
    }
    return false;
}

static void plan_terraces(const struct layer *ground, struct wishes *wishes)
{
    struct terraces *terraces = &wishes->terraces;
    for (uint32_t a = 0; a < terraces->count; a++)
        for (uint32_t b = 0; b < a; b++) {
            const struct terrace_tile *one = &terraces->terrains[a],
                                      *other = &terraces->terrains[b];
            terraces->steps[a][b] = terraces->steps[b][a] =
                !(one->round & other->shunning) && !(other->round & one->shunning) &&
                edges_join(ground, wishes, one->row, other->row);
        }
    terraces_plan(terraces);
}

static void plan_rim(const struct odds *odds, struct wishes *wishes)
{
    const struct map *map = odds->draft->board->map;
    for (const struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count;
         drift++)
        if (drift->noise && (drift->layers & 1)) {
            wishes->rim_width = MAX(wishes->rim_width, drift->size);
            wishes->rim_drop = MAX(wishes->rim_drop, (int32_t)MIN(drift->most, UNLIKELY));
        }
    wishes->rim_width = MIN(wishes->rim_width, MIN(map->width, map_rows(map)) / 3);
}

bool wishes_start(struct odds *odds)
{
    struct board *board = odds->draft->board;
    const struct layer *ground = &board->layers[0];
    if (odds->drift_count == 0)
        return true;
    struct wishes *wishes = BOARD_NEW(board, struct wishes, 1);
    struct row_traits *traits = BOARD_NEW(board, struct row_traits, ground->stencil.row_count);
    if (board->arena.failed)
        return false;
    gaps_list(board->scenario, &wishes->terraces.gaps);
    wishes->traits = traits;
    bool is_noisy = false;
    for (uint32_t row = 0; row < ground->stencil.row_count; row++) {
        describe_row(odds, wishes, row);
        is_noisy |= offer_terrain(board, wishes, row);
    }
    if (!is_noisy)
        return true;
    wishes->terraces.reach = map_is_of_hexagons(board->map) && wishes->by_corners ? 2 : 1;
    plan_terraces(ground, wishes);
    plan_rim(odds, wishes);
    wishes->cells = BOARD_NEW(board, uint8_t, board->cells);
    wishes->margins = BOARD_NEW(board, int32_t, MIN(board->cells, WISH_SAMPLES));
    wishes->allowed = BOARD_NEW(board, uint64_t, ground->words);
    wishes->samples =
        BOARD_NEW(board, int64_t, (size_t)MIN(board->cells, WISH_SAMPLES) * wishes->terraces.count);
    if (wishes->terraces.gaps.count)
        wishes->terraces.gaps.cells = BOARD_NEW(board, uint32_t, board->cells);
    if (board->arena.failed)
        return false;
    odds->wishes = wishes;
    for (struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++)
        FOR_EACH_ROW (row, lean->rows, ground->words)
            lean->is_wished |= wishes->by_corners || traits[row].noises;
    for (uint32_t i = 0; odds->lean_count && i < MIN(board->cells, WISH_SAMPLES); i++)
        score_terrains(odds, sample_cell(board, i),
                       wishes->samples + (size_t)i * wishes->terraces.count);
    make_wishes(odds);
    return true;
}

/* Transitions take cells from the patches, so the fill has fewer or more than was wished for. */
bool wishes_correct(struct odds *odds)
{
    bool is_far_out = false;
    for (struct lean *lean = odds->leans; odds->wishes && lean < odds->leans + odds->lean_count;
         lean++) {
        const struct group_tally *tally = lean->tracker->tally;
        int64_t number = 0, aim = 0, low = 0, high = 0;
        for (uint32_t group = 0; group < tally->group_count; group++) {
            number += lean->counters[group].number;
            aim += lean->counters[group].aim;
            low += MIN(tally->groups[group].bounds.low, tally->groups[group].size);
            high += MIN(tally->groups[group].bounds.high, tally->groups[group].size);
        }
        const int64_t slack = lean->tracker->constraint->in.size / 200;
        const int64_t inset = MIN(slack, (high - low) / 2);
        is_far_out |= lean->is_wished && (number < low - slack || number > high + slack ||
                                          (tally->has_aim && llabs(number - aim) > 10 * slack));
        if (tally->has_aim || number < low)
            lean->wanted += MAX(MIN(aim, high - inset), low + inset) - number;
    }
    if (is_far_out)
        make_wishes(odds);
    return is_far_out;
}

static uint32_t gaps_at(const struct wishes *wishes, uint32_t cell)
{
    return wishes->terraces.gaps.count ? wishes->terraces.gaps.cells[cell] : 0;
}

/* What the wishes ask of one cell. */
struct wished {
    uint32_t sides, gaps;
    uint32_t words[MAX_SIDES];
    uint64_t noises;
};

static uint32_t disagreement(const struct row_traits *own, const struct wished *wished)
{
    if (own->shunning & wished->gaps)
        return wished->sides + 1;
    uint32_t count = 0;
    for (uint32_t side = 0; side < wished->sides; side++) {
        const uint32_t word = wished->words[side];
        count += word != own->words[side] && word != LABEL_ANY && own->words[side] != LABEL_ANY;
    }
    return count == 0 && own->is_plain && own->noises != wished->noises ? 2 : count;
}

/* The wish at an offset from a position, or `own` where there is none. */
static uint8_t wish_beside(const struct odds *odds, struct point at, struct point offset,
                           uint8_t own)
{
    const struct map *map = odds->draft->board->map;
    const uint32_t cell = map_locate(map, position_shifted(map, at, offset));
    return cell != NO_CELL && odds->wishes->cells[cell] != NO_TERRAIN ? odds->wishes->cells[cell]
                                                                      : own;
}

/*
 * The terrain for the first word of one edge. An edge goes by the later of its two cells. A corner
 * of a square goes by the cell whose top left it is, and one of a hexagon by most of its three
 * cells.
 */
static uint8_t wish_for_side(const struct odds *odds, struct point at, enum side side, uint8_t own)
{
    static const struct point CORNERS[SIDES] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const struct map *map = odds->draft->board->map;
    const struct lattice *lattice = map->lattice;
    if (!odds->wishes->by_corners || !side_is_upright(lattice, side))
        return side_leads_on(lattice, side) ? wish_beside(odds, at, lattice->steps[side], own)
                                            : own;
    if (!map_is_of_hexagons(map))
        return wish_beside(odds, at, CORNERS[side], own);
    const uint8_t first =
        wish_beside(odds, at, lattice->steps[(side + MAX_SIDES - 1) % MAX_SIDES], own);
    const uint8_t second = wish_beside(odds, at, lattice->steps[side], own);
    if (first == second || first == own || second == own)
        return first == second ? first : own;
    return MIN(own, MIN(first, second));
}

void wishes_weigh(const struct odds *odds, uint32_t cell, const uint64_t *rows, uint32_t words,
                  uint64_t *weights)
{
    const struct map *map = odds->draft->board->map;
    const struct wishes *wishes = odds->wishes;
    const struct terrace_tile *terrains = wishes->terraces.terrains;
    const uint8_t own = wishes->cells[cell];
    if (own == NO_TERRAIN)
        return;
    const struct point at = map_position(map, cell);
    struct wished wished = {map->lattice->side_count, gaps_at(wishes, cell),
                            .noises = wishes->traits[terrains[own].row].noises};
    EACH_SIDE (side, map)
        wished.words[side] =
            wishes->traits[terrains[wish_for_side(odds, at, side, own)].row].words[side];
    uint32_t least = UINT32_MAX;
    FOR_EACH_ROW (row, rows, words)
        least = MIN(least, disagreement(&wishes->traits[row], &wished));
    FOR_EACH_ROW (row, rows, words) {
        const uint32_t excess = disagreement(&wishes->traits[row], &wished) - least;
        weights[row] = MAX(weights[row] >> DISAGREEMENT_BITS * excess, 1);
    }
}
