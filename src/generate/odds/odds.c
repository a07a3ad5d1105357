#include "generate/odds/odds.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/board/roles.h"
#include "generate/odds/logarithm.h"
#include "generate/odds/noise.h"
#include "generate/odds/tuning.h"
#include "generate/odds/wishes.h"

/* Weights are scaled so that factors have room both ways. */
enum { HEAVIEST_BITS = 28, MOST_LEAN = MOST_LEAN_DOUBLINGS * LOG_TWO };
enum { LAST_RESORT = MAX_SIDES + 2, RANKS = 2 * LAST_RESORT };

static struct drift *drift_for(struct odds *odds, const struct steering *steering)
{
    struct board *board = odds->draft->board;
    for (struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count; drift++)
        if (drift->steering->in.cells == steering->in.cells && !drift->noise == !steering->noise &&
            !drift->steering->mask && !steering->mask &&
            strcmp(drift->steering->of.text, steering->of.text) == 0)
            return drift;
    odds->drifts[odds->drift_count] =
        (struct drift){steering, selector_layers(board->scenario, &steering->of, SELECTOR_CHOSEN),
                       .noise = steering->noise ? BOARD_NEW(board, int32_t, board->cells) : NULL};
    return &odds->drifts[odds->drift_count++];
}

/* Noise goes by its selector, and by how many sections before it have the same. */
static bool start_drifts(struct odds *odds, struct board *board)
{
    const struct scenario *scenario = board->scenario;
    odds->drifts = BOARD_NEW(board, struct drift, scenario->steering_count);
    for (uint32_t i = 0; i < scenario->steering_count && board_goes_on(board); i++) {
        const struct steering *steering = &scenario->steerings[i];
        if (!steering->noise && !steering->in.cells && !steering->mask)
            continue;
        struct drift *drift = drift_for(odds, steering);
        const int32_t times = log_of_factor(steering->times);
        uint64_t twins = 0;
        drift->most += steering->noise ? abs(times) : times;
        drift->size = MAX(drift->size, steering->noise);
        for (uint32_t j = 0; drift->noise && j < i; j++)
            twins += strcmp(scenario->steerings[j].of.text, steering->of.text) == 0;
        /* The noise of an endless world is the same in each of its parts, and in each attempt. */
        const uint64_t purpose = purpose_of(twins, steering->of.text);
        const struct random stream = board->map->is_open ? random_stream(scenario->seed, purpose, 0)
                                                         : board_stream(board, purpose);
        if (drift->noise)
            noise_add(board, stream.state, steering->noise, times, steering->in.box, drift->noise);
    }
    return board_goes_on(board);
}

static uint32_t rank_of(const struct board *board, const struct layer *layer, uint32_t face)
{
    uint32_t rank = board->weights[face] ? 0 : LAST_RESORT;
    if (face == BLANK || (layer->number == 0 && !(board->roles[face] & ROLE_WAY)))
        return rank;
    EACH_SIDE (side, board->map)
        rank += layer->background != NO_FACE &&
                !faces_fit(board->scenario, face, side, layer->background);
    return rank + 1;
}

static bool start_layer(struct odds *odds, struct board *board, const struct layer *layer)
{
    struct layer_odds *own = &odds->layers[layer->number];
    const uint32_t count = layer->stencil.row_count, words = layer->words;
    uint64_t *weights = BOARD_NEW(board, uint64_t, count);
    own->weights = weights;
    own->tiers = BOARD_NEW(board, uint64_t, (size_t)(RANKS + 1) * words);
    if (board->arena.failed)
        return false;
    uint64_t heaviest = 1;
    for (uint32_t row = 0; row < count; row++)
        heaviest = MAX(heaviest, board->weights[layer->faces[row]]);
    const int64_t shift = HEAVIEST_BITS - log_of(heaviest) / LOG_TWO;
    for (uint32_t row = 0; row < count; row++) {
        const uint64_t weight = board->weights[layer->faces[row]];
        weights[row] = log_scale(weight ? weight : heaviest, shift * LOG_TWO);
        if (bitset_has(masks_base_rows(layer, 0), row))
            bitset_add(own->tiers + (size_t)rank_of(board, layer, layer->faces[row]) * words, row);
    }
    for (const uint64_t *tier = own->tiers; tier < own->tiers + (size_t)RANKS * words;
         tier += words)
        if (bitset_meets(tier, tier, words))
            rows_copy(own->tiers + (size_t)own->tier_count++ * words, tier, words);
    rows_copy(own->tiers + (size_t)own->tier_count * words, layer->all, words);
    return true;
}

/* The first guess at the factor is the one that would be right if every row fitted everywhere. */
static bool start_lean(struct odds *odds, const struct tracker *tracker, uint32_t subject)
{
    struct board *board = odds->draft->board;
    const struct layer *ground = &board->layers[0];
    const struct group_tally *tally = tracker->tally;
    const uint32_t part = tally->parts[subject];
    struct lean lean = {tracker, tally->counters + (size_t)subject * tally->group_count,
                        BOARD_NEW(board, uint64_t, ground->words),
                        .decided = BOARD_NEW(board, uint32_t, tally->group_count)};
    if (board->arena.failed)
        return false;
    uint64_t weights[2] = {1, 1};
    for (uint32_t row = 0; row < ground->stencil.row_count; row++) {
        const struct face *face = &board->scenario->faces[ground->faces[row]];
        if (part ? face->tile == part || face->piece == part
                 : selector_covers(&tracker->constraint->group.of, face))
            bitset_add(lean.rows, row);
        weights[bitset_has(lean.rows, row)] += odds->layers[0].weights[row];
    }
    int64_t size = 0;
    for (uint32_t group = 0; group < tally->group_count; group++) {
        lean.wanted += lean.counters[group].aim;
        size += tally->groups[group].size;
    }
    const int32_t factor = log_of((uint64_t)lean.wanted + 1) -
                           log_of((uint64_t)MAX(size - lean.wanted, 1)) - log_of(weights[1]) +
                           log_of(weights[0]);
    lean.factor = MAX(MIN(factor, MOST_LEAN), -MOST_LEAN);
    if (bitset_meets(lean.rows, lean.rows, ground->words))
        odds->leans[odds->lean_count++] = lean;
    return true;
}

static uint32_t dense_subjects(const struct tracker *tracker)
{
    return tracker->kind == SUM_GROUP && tracker->tally->is_dense ? tracker->tally->subject_count
                                                                  : 0;
}

bool odds_start(struct odds *odds, struct draft *draft)
{
    struct board *board = draft->board;
    size_t leans = 0;
    EACH_TRACKER (tracker, draft)
        leans += dense_subjects(tracker);
    *odds = (struct odds){.draft = draft,
                          .layers = BOARD_NEW(board, struct layer_odds, board->layer_count),
                          .leans = BOARD_NEW(board, struct lean, leans)};
    if (board->arena.failed || !start_drifts(odds, board))
        return false;
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        if (!start_layer(odds, board, &board->layers[layer]))
            return false;
    EACH_TRACKER (tracker, draft)
        for (uint32_t subject = 0; subject < dense_subjects(tracker); subject++)
            if (!start_lean(odds, tracker, subject))
                return false;
    return wishes_start(odds);
}

/* A mask takes the factor from 1 to `times`, or noise from nothing to its full height. */
static int64_t drift_at(const struct drift *drift, uint32_t cell)
{
    const uint64_t white = drift->steering->mask ? drift->steering->mask[cell] : MASK_WHITE;
    if (drift->noise)
        return drift->noise[cell] * (int64_t)white / MASK_WHITE;
    return white == MASK_WHITE ? drift->most
                               : log_of_factor((drift->steering->times * white +
                                                WEIGHT_ONE * (MASK_WHITE - white)) /
                                               MASK_WHITE);
}

int64_t odds_drift(const struct odds *odds, uint32_t face, uint32_t cell)
{
    const struct face *own = &odds->draft->board->scenario->faces[face];
    int64_t factor = 0;
    for (const struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count;
         drift++)
        if (selector_covers(&drift->steering->of, own) && area_has(&drift->steering->in, cell))
            factor += drift_at(drift, cell);
    return factor;
}

bool odds_accept(const struct odds *odds, struct random *random, uint32_t face, uint32_t cell)
{
    int64_t shortfall = odds_drift(odds, face, cell);
    for (const struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count;
         drift++)
        if (selector_covers(&drift->steering->of, &odds->draft->board->scenario->faces[face]))
            shortfall -= MAX(drift->most, 0);
    return shortfall == 0 || random_below(random, MOST_WEIGHT) < log_scale(MOST_WEIGHT, shortfall);
}

static uint32_t first_group(const struct odds *odds, const struct lean *lean, uint32_t cell)
{
    uint32_t groups[2];
    count_groups_of(&lean->tracker->constraint->group, odds->draft->board->map, cell, groups);
    return groups[0];
}

void odds_decide(struct odds *odds, uint32_t cell, int32_t sign)
{
    for (struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++)
        if (area_has(&lean->tracker->constraint->in, cell))
            lean->decided[first_group(odds, lean, cell)] += (uint32_t)sign;
}

/* While filling, the factor also grows with how far the cell's group has fallen behind its aim. */
static int64_t lean_at(const struct odds *odds, const struct lean *lean, uint32_t cell)
{
    if (!area_has(&lean->tracker->constraint->in, cell))
        return 0;
    int64_t factor = lean->factor;
    if (odds->is_filling && !lean->is_wished) {
        const uint32_t group = first_group(odds, lean, cell);
        const int64_t aim = lean->counters[group].aim,
                      size = lean->tracker->tally->groups[group].size;
        const int64_t behind = aim * lean->decided[group] / size - lean->counters[group].number;
        const int64_t by_size = MAX(MIN(INT64_C(200) * LOG_TWO / size, LOG_TWO / 4), LOG_TWO / 256);
        const int64_t by_aim = MIN(INT64_C(16) * LOG_TWO / MAX(aim, 1), LOG_TWO);
        factor += behind * MAX(by_size, by_aim);
    }
    return MAX(MIN(factor, MOST_LEAN), lean->tracker->tally->has_aim ? -MOST_LEAN : 0);
}

/* Round a seam it says yes more often than it must. */
static bool boxes_meet(const struct map *map, struct box a, struct box b)
{
    return ((a.x < b.x + b.width && b.x < a.x + a.width) ||
            (map->wrap_x && (a.x < 0 || a.x + a.width > map->width))) &&
           ((a.y < b.y + b.height && b.y < a.y + a.height) ||
            (map->wrap_y && (a.y < 0 || a.y + a.height > map->height)));
}

bool odds_vary(const struct odds *odds, const struct layer *layer, struct box box)
{
    const struct map *map = odds->draft->board->map;
    for (const struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count;
         drift++)
        if ((drift->layers >> layer->number & 1) &&
            (map->symmetry || map_is_3d(map) || boxes_meet(map, box, drift->steering->in.box)))
            return true;
    return layer->number == 0 && odds->lean_count;
}

void odds_adjust(const struct odds *odds, const struct layer *layer, uint32_t cell,
                 const uint64_t *rows, uint32_t words, uint64_t *weights)
{
    if (odds->drift_count)
        FOR_EACH_ROW (row, rows, words)
            weights[row] = log_scale(weights[row], odds_drift(odds, layer->faces[row], cell));
    if (layer->number > 0)
        return;
    for (const struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++) {
        const int64_t factor = lean_at(odds, lean, cell);
        FOR_EACH_ROW (row, rows, words)
            if (bitset_has(lean->rows, row))
                weights[row] = log_scale(weights[row], factor);
    }
    if (odds->wishes)
        wishes_weigh(odds, cell, rows, words, weights);
}
