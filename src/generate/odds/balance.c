/*
 * This is stochastic approximation on the logarithms of the factors: each moves by its error,
 * relative to the count that is expected within the horizon. A share that cannot be met would drive
 * all the other factors down without end. So they are kept at a mean of 0 over the cells drawn.
 */
#include "generate/odds/balance.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/odds/logarithm.h"
#include "generate/odds/orbits.h"
#include "generate/odds/tuning.h"

/* Counts that are not whole are in CELL. */
enum { FRACTION_BITS = 24, FRACTION_ONE = 1 << FRACTION_BITS, CELL = 1 << 12 };

/* Leaves room for the sum of the weights of an orbit times FRACTION_ONE. */
enum { WEIGHT_SHIFT = 4 };

/* The fill takes the rows of later tiers only where it must. */
static bool is_drawn_by_weight(const struct odds *odds, const struct layer *layer, uint32_t row)
{
    const uint32_t face = layer->faces[row];
    return face != BLANK && odds->draft->board->weights[face] &&
           bitset_has(layer->number ? masks_base_rows(layer, 0) : odds->layers->tiers, row);
}

static int64_t fraction(int64_t part, int64_t whole)
{
    return part ? MAX(part * FRACTION_ONE / MAX(whole, 1), 1) : 0;
}

/* The cells of a piece divide its share. Returns whether some orbit has several rows. */
static bool set_fractions(struct balance *balance, const struct odds *odds)
{
    const struct layer *layer = balance->layer;
    const uint32_t count = layer->stencil.row_count;
    int64_t total = 0;
    bool has_orbit = false;
    for (uint32_t row = 0; row < count; row++) {
        if (!is_drawn_by_weight(odds, layer, row))
            continue;
        struct account *orbit = &balance->of_orbits[balance->orbits[row]];
        const uint32_t faces = orientation_of(odds->draft->board, layer->faces[row])->face_count;
        const int64_t weight = (int64_t)MAX(balance->own_weights[row] / faces >> WEIGHT_SHIFT, 1);
        has_orbit |= orbit->wanted > 0;
        balance->of_rows[row].wanted = weight;
        orbit->wanted += weight;
        total += weight;
    }
    for (uint32_t row = 0; row < count; row++)
        balance->of_rows[row].wanted =
            fraction(balance->of_rows[row].wanted, balance->of_orbits[balance->orbits[row]].wanted);
    for (uint32_t row = 0; row < count; row++)
        balance->of_orbits[row].wanted = fraction(balance->of_orbits[row].wanted, total);
    return has_orbit;
}

struct balance *balance_start(const struct odds *odds, const struct layer *layer)
{
    struct board *board = odds->draft->board;
    const uint32_t count = layer->stencil.row_count;
    if (layer->is_free || board->cells < FEWEST_BALANCED_CELLS || board->sampling->any_layout ||
        (layer->number == 0 && odds->wishes))
        return NULL;
    struct balance *balance = BOARD_NEW(board, struct balance, 1);
    if (!balance)
        return NULL;
    *balance = (struct balance){
        .layer = layer,
        .orbits = orbits_find(odds, layer),
        .of_rows = BOARD_NEW(board, struct account, count),
        .of_orbits = BOARD_NEW(board, struct account, count),
        .own_weights = odds->layers[layer->number].weights,
        .weights = BOARD_NEW(board, uint64_t, count),
        .tally = BOARD_NEW(board, uint32_t, count),
        .sums = BOARD_NEW(board, int64_t, count),
        .fits_shares = layer->number == 0 && board->map->weights_are_shares,
        .horizon = MAX(MIN(board->cells / HORIZONS_IN_A_MAP, LONGEST_HORIZON), SHORTEST_HORIZON),
        .period = MAX(count / 2, SHORTEST_PERIOD)};
    if (board->arena.failed)
        return NULL;
    memcpy(balance->weights, balance->own_weights, count * sizeof *balance->weights);
    return set_fractions(balance, odds) || balance->fits_shares ? balance : NULL;
}

struct balance *balance_twin(const struct balance *balance, struct board *board)
{
    const uint32_t count = balance->layer->stencil.row_count;
    struct balance *twin = BOARD_NEW(board, struct balance, 1);
    struct account *accounts = BOARD_NEW(board, struct account, (size_t)2 * count);
    uint64_t *weights = BOARD_NEW(board, uint64_t, count);
    if (board->arena.failed)
        return NULL;
    *twin = *balance;
    twin->of_rows = memcpy(accounts, balance->of_rows, count * sizeof *accounts);
    twin->of_orbits = memcpy(accounts + count, balance->of_orbits, count * sizeof *accounts);
    twin->weights = memcpy(weights, balance->weights, count * sizeof *weights);
    return twin;
}

void balance_step(struct balance *balance, uint32_t row, int32_t sign)
{
    balance->of_rows[row].recent += sign;
    if (++balance->steps >= balance->period && sign > 0)
        balance_refit(balance, MAX(balance->horizon, balance->period));
}

/* Sets `tally` to the cells of each row in every `stride`th line of a box. */
static void tally_box(const struct balance *balance, const struct map *map, struct box box,
                      int32_t stride)
{
    const struct layer *layer = balance->layer;
    const uint32_t count = layer->stencil.row_count, *rows = layer->rows;
    uint32_t *tally = balance->tally;
    memset(tally, 0, count * sizeof *tally);
    for (int32_t y = box.y; y < box.y + box.height; y += stride) {
        const uint32_t *faces = layer->grid + (size_t)y * (size_t)map->width + box.x;
        for (int32_t x = 0; x < box.width; x++)
            if (rows[faces[x]] < count)
                tally[rows[faces[x]]]++;
    }
}

uint32_t balance_count(struct balance *balance, const struct map *map, struct box box)
{
    /* An odd stride, since many tile sets repeat after two or four lines. */
    tally_box(balance, map, box, (box.width * box.height - 1) / MOST_COUNTED_CELLS | 1);
    uint32_t cells = 0;
    for (uint32_t row = 0; row < balance->layer->stencil.row_count; row++) {
        balance->of_rows[row].recent += balance->tally[row];
        cells += balance->tally[row];
    }
    return cells;
}

/* In CELL, how far a count is behind its wanted fraction of `whole`. */
static int64_t shortfall(const struct account *account, int64_t count, int64_t whole)
{
    return account->wanted * whole / (FRACTION_ONE / CELL) - count * CELL;
}

static int64_t doublings(int64_t count)
{
    return count * LOG_TWO;
}

static int64_t within(int64_t factor, int64_t most)
{
    return MAX(MIN(factor, most), -most);
}

/* `expected` is the mean of the fractions of all cells that the account should have and has had. */
static void correct(struct account *account, int64_t whole, int64_t expected, uint32_t horizon)
{
    const int64_t scale =
        expected * horizon / (FRACTION_ONE / CELL) + (int64_t)FEWEST_EXPECTED * CELL;
    const int64_t step = shortfall(account, account->recent, whole) * LOG_TWO / scale;
    account->factor += within(step, doublings(MOST_STEP_DOUBLINGS));
}

/* Sums the rows up in their orbits, and returns those of all. */
static struct account sum_up(const struct balance *balance)
{
    struct account all = {.seen = 1};
    for (uint32_t row = 0; row < balance->layer->stencil.row_count; row++) {
        struct account *own = &balance->of_rows[row];
        struct account *orbit = &balance->of_orbits[balance->orbits[row]];
        if (balance->orbits[row] == row)
            orbit->recent = orbit->seen = 0;
        own->recent = own->wanted ? own->recent : 0;
        own->seen = MAX(own->seen + own->recent, 0);
        orbit->recent += own->recent;
        orbit->seen += own->seen;
        all.recent += own->recent;
        all.seen += own->seen;
    }
    return all;
}

/*
 * How far the factor of an orbit may go: the further, the more its share is missed. Shares that the
 * rules do not allow would otherwise take all chance out of the fill, and its balance with it.
 */
static int64_t leeway_of(const struct account *orbit, const struct account *all)
{
    const int64_t miss = log_of((uint64_t)(orbit->seen + 1) * FRACTION_ONE) -
                         log_of((uint64_t)(orbit->wanted * all->seen + FRACTION_ONE));
    return doublings(ORBIT_DOUBLINGS) + llabs(miss);
}

/* All may go further while the rows of each orbit are easily kept level. */
static int64_t slack_of(const struct balance *balance)
{
    int64_t strain = 0;
    for (uint32_t row = 0; row < balance->layer->stencil.row_count; row++)
        if (balance->of_rows[row].seen)
            strain = MAX(strain, llabs(balance->of_rows[row].factor));
    return MAX(doublings(SLACK_DOUBLINGS) - strain, 0);
}

static void refit_orbits(const struct balance *balance, const struct account *all, uint32_t horizon)
{
    struct account *end = balance->of_orbits + balance->layer->stencil.row_count;
    int64_t sum = 0;
    for (struct account *orbit = balance->of_orbits; orbit < end; orbit++) {
        if (!orbit->wanted)
            continue;
        correct(orbit, all->recent, (orbit->wanted + fraction(orbit->seen, all->seen)) / 2,
                horizon);
        sum += orbit->factor * orbit->seen;
    }
    const int64_t mean = sum / all->seen, slack = slack_of(balance);
    for (struct account *orbit = balance->of_orbits; orbit < end; orbit++)
        if (orbit->wanted)
            orbit->factor = within(orbit->factor - mean, leeway_of(orbit, all) + slack);
}

void balance_refit(struct balance *balance, uint32_t horizon)
{
    const uint32_t count = balance->layer->stencil.row_count;
    const struct account all = sum_up(balance);
    const int64_t one_seen = ((int64_t)FRACTION_ONE << 16) / all.seen;
    if (balance->fits_shares)
        refit_orbits(balance, &all, horizon);
    memset(balance->sums, 0, count * sizeof *balance->sums);
    for (uint32_t row = 0; row < count; row++) {
        struct account *own = &balance->of_rows[row];
        const struct account *orbit = &balance->of_orbits[balance->orbits[row]];
        const int64_t twice_seen = own->wanted * orbit->seen / FRACTION_ONE + own->seen;
        if (orbit->recent)
            correct(own, orbit->recent, twice_seen * one_seen >> 17, horizon);
        balance->sums[balance->orbits[row]] += own->factor * own->seen;
    }
    const bool forgets = all.seen > (int64_t)HORIZONS_REMEMBERED * horizon;
    for (uint32_t row = 0; row < count; row++) {
        struct account *own = &balance->of_rows[row];
        const struct account *orbit = &balance->of_orbits[balance->orbits[row]];
        int64_t *mean = &balance->sums[balance->orbits[row]];
        if (balance->orbits[row] == row)
            *mean /= MAX(orbit->seen, 1);
        if (own->wanted) {
            own->factor = within(own->factor - *mean, doublings(MOST_ROW_DOUBLINGS));
            balance->weights[row] =
                log_scale(balance->own_weights[row], orbit->factor + own->factor);
        }
        own->recent = 0;
        own->seen = (own->seen + forgets) >> forgets;
    }
    balance->steps = 0;
}

bool balance_publish(const struct balance *balance, struct odds *odds)
{
    const uint32_t count = balance->layer->stencil.row_count;
    uint64_t *weights = BOARD_NEW(odds->draft->board, uint64_t, count);
    if (!weights)
        return false;
    memcpy(weights, balance->weights, count * sizeof *weights);
    odds->layers[balance->layer->number].weights = weights;
    return true;
}

uint32_t balance_error(struct balance *balance, const struct board *board)
{
    const uint32_t count = balance->layer->stencil.row_count;
    const int64_t weight = balance->fits_shares ? LEAN_WEIGHT : 1;
    int64_t all = 0, error = 0;
    tally_box(balance, board->map, map_box(board->map), 1);
    memset(balance->sums, 0, count * sizeof *balance->sums);
    for (uint32_t row = 0; row < count; row++)
        if (balance->of_rows[row].wanted) {
            balance->sums[balance->orbits[row]] += balance->tally[row];
            all += balance->tally[row];
        }
    for (uint32_t row = 0; row < count; row++) {
        if (balance->of_rows[row].wanted)
            error += weight * llabs(shortfall(&balance->of_rows[row], balance->tally[row],
                                              balance->sums[balance->orbits[row]]));
        if (balance->fits_shares)
            error += llabs(shortfall(&balance->of_orbits[row], balance->sums[row], all));
    }
    return (uint32_t)(error / CELL / 2);
}
