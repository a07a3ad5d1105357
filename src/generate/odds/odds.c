#include "generate/odds/odds.h"

#include <stdlib.h>

#include "generate/odds/logarithm.h"
#include "generate/odds/noise.h"
#include "generate/odds/ranks.h"
#include "generate/odds/wishes.h"

enum { HEAVIEST_BITS = 28, MOST_LEAN = 12 * LOG_TWO };

static bool holds_everywhere(const struct steering *steering)
{
    return !steering->noise && !steering->in.cells;
}

static bool start_drifts(struct odds *odds, struct board *board)
{
    const struct scenario *scenario = board->scenario;
    odds->drifts = BOARD_NEW(board, struct drift, scenario->steering_count);
    for (uint32_t i = 0; odds->drifts && i < scenario->steering_count; i++) {
        const struct steering *steering = &scenario->steerings[i];
        if (holds_everywhere(steering))
            continue;
        odds->drifts[odds->drift_count++] =
            (struct drift){steering, log_of_factor(steering->times),
                           steering->noise ? noise_draw(board, steering->noise) : NULL};
        for (uint32_t layers = selector_layers(scenario, &steering->of, SELECTOR_CHOSEN); layers;
             layers &= layers - 1)
            odds->layers[word_lowest(layers)].varies = true;
    }
    return !board->arena.failed;
}

uint64_t odds_weight(const struct scenario *scenario, uint32_t face)
{
    const struct face *own = &scenario->faces[face];
    uint64_t weight = face == BLANK
                          ? WEIGHT_ONE
                          : MIN(scenario->orientations[own->orientation].weight, MOST_WEIGHT);
    for (uint32_t i = 0; weight && i < scenario->steering_count; i++) {
        const struct steering *steering = &scenario->steerings[i];
        if (holds_everywhere(steering) && selector_covers(&steering->of, own))
            weight = steering->times ? log_scale(weight, log_of_factor(steering->times)) : 0;
    }
    return weight;
}

/* Scales the weights so that factors have room both ways. */
static bool start_layer(struct odds *odds, struct board *board, const struct layer *layer)
{
    struct layer_odds *own = &odds->layers[layer->number];
    own->weights = BOARD_NEW(board, uint64_t, layer->stencil.row_count);
    if (!own->weights)
        return false;
    uint64_t heaviest = 1;
    for (uint32_t row = 0; row < layer->stencil.row_count; row++) {
        own->weights[row] = odds_weight(board->scenario, layer->faces[row]);
        heaviest = MAX(heaviest, own->weights[row]);
    }
    if (!ranks_start(odds, layer))
        return false;
    const int64_t shift = HEAVIEST_BITS - log_of(heaviest) / LOG_TWO;
    for (uint32_t row = 0; row < layer->stencil.row_count; row++)
        own->weights[row] =
            log_scale(own->weights[row] ? own->weights[row] : heaviest, shift * LOG_TWO);
    return true;
}

/* The first guess at the factor is the one that would be right if every row fitted everywhere. */
static bool start_lean(struct odds *odds, struct board *board, const struct count_tracker *count)
{
    const struct layer *ground = &board->layers[0];
    struct lean lean = {.count = count,
                        .rows = BOARD_NEW(board, uint64_t, ground->words),
                        .decided = BOARD_NEW(board, uint32_t, count->group_count)};
    if (board->arena.failed)
        return false;
    layer_rows_marked(board, ground, &count->of, SELECTOR_CHOSEN, SELECTOR_CHOSEN, lean.rows);
    uint64_t weights[2] = {1, 1};
    for (uint32_t row = 0; row < ground->stencil.row_count; row++)
        weights[bitset_has(lean.rows, row)] += odds->layers[0].weights[row];
    int64_t size = 0;
    for (uint32_t key = 0; key < count->group_count; key++) {
        lean.wanted += count->groups[key].aim;
        size += count->groups[key].size;
    }
    const int32_t factor = log_of((uint64_t)lean.wanted + 1) -
                           log_of((uint64_t)MAX(size - lean.wanted, 1)) - log_of(weights[1]) +
                           log_of(weights[0]);
    lean.factor = MAX(MIN(factor, MOST_LEAN), -MOST_LEAN);
    odds->leans[odds->lean_count++] = lean;
    odds->layers[0].varies = true;
    return true;
}

/* Whether a dense count speaks of tiles that must all be connected. */
static bool has_connected_share(const struct odds *odds)
{
    const struct scenario *scenario = odds->draft->board->scenario;
    const struct layer *ground = odds->draft->board->layers;
    EACH_CONSTRAINT (rule, scenario)
        for (uint32_t i = 0; rule->primitive == GRAPH_CONNECTED && !rule->connected.walk.via &&
                             i < odds->lean_count;
             i++)
            FOR_EACH_ROW (row, odds->leans[i].rows, ground->words)
                if (selector_covers(&rule->connected.walk.through,
                                    &scenario->faces[ground->faces[row]]))
                    return true;
    return false;
}

bool odds_start(struct odds *odds, struct draft *draft)
{
    struct board *board = draft->board;
    *odds = (struct odds){.draft = draft,
                          .layers = BOARD_NEW(board, struct layer_odds, board->layer_count),
                          .leans = BOARD_NEW(board, struct lean, draft->trackers.count)};
    if (board->arena.failed || !start_drifts(odds, board))
        return false;
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        if (!start_layer(odds, board, &board->layers[layer]))
            return false;
    for (size_t i = 0; i < draft->trackers.count; i++) {
        const struct count_tracker *count = as_count(draft->trackers.at[i]);
        if (count && count->is_dense && !start_lean(odds, board, count))
            return false;
    }
    if (!wishes_start(odds))
        return false;
    odds->grows = board->tactics.grows && !odds->wishes && has_connected_share(odds);
    return true;
}

int64_t odds_drift(const struct odds *odds, uint32_t face, uint32_t cell)
{
    const struct face *own = &odds->draft->board->scenario->faces[face];
    int64_t factor = 0;
    for (const struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count;
         drift++)
        if (selector_covers(&drift->steering->of, own) && area_has(&drift->steering->in, cell))
            factor += drift->noise ? (int64_t)drift->times * drift->noise[cell] / NOISE_MOST
                                   : drift->times;
    return factor;
}

bool odds_accept(const struct odds *odds, uint32_t face, uint32_t cell)
{
    struct board *board = odds->draft->board;
    int64_t most = 0;
    for (const struct drift *drift = odds->drifts; drift < odds->drifts + odds->drift_count;
         drift++)
        if (selector_covers(&drift->steering->of, &board->scenario->faces[face]))
            most += drift->noise ? abs(drift->times) : MAX(drift->times, 0);
    const int64_t shortfall = odds_drift(odds, face, cell) - most;
    return shortfall == 0 ||
           random_below(&board->random, MOST_WEIGHT) < log_scale(MOST_WEIGHT, shortfall);
}

void odds_decide(struct odds *odds, uint32_t cell, int32_t sign)
{
    for (struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++) {
        const struct constraint *rule = lean->count->tracker.rule;
        uint32_t keys[2];
        if (!area_has(&rule->in, cell))
            continue;
        count_groups_of(&rule->group, odds->draft->board->map, cell, keys);
        draft_store(odds->draft, &lean->decided[keys[0]], lean->decided[keys[0]] + (uint32_t)sign);
    }
}

/* While filling, the factor also grows with how far the cell's group has fallen behind its aim. */
static int64_t lean_at(const struct odds *odds, const struct lean *lean, uint32_t cell)
{
    const struct constraint *rule = lean->count->tracker.rule;
    if (!area_has(&rule->in, cell))
        return 0;
    int64_t factor = lean->factor;
    if (odds->is_filling && !odds->wishes) {
        uint32_t keys[2];
        count_groups_of(&rule->group, odds->draft->board->map, cell, keys);
        const struct group *group = &lean->count->groups[keys[0]];
        const int64_t behind = group->aim * lean->decided[keys[0]] / group->size - group->number;
        const int64_t by_size =
            MAX(MIN(INT64_C(200) * LOG_TWO / group->size, LOG_TWO / 4), LOG_TWO / 256);
        const int64_t by_aim = MIN(INT64_C(16) * LOG_TWO / MAX(group->aim, 1), LOG_TWO);
        factor += behind * MAX(by_size, by_aim);
    }
    return MAX(MIN(factor, MOST_LEAN), lean->count->has_aim ? -MOST_LEAN : 0);
}

static void weigh(void *data, uint32_t place, const uint64_t *rows, uint64_t *weights)
{
    const struct odds_view *view = data;
    const struct odds *odds = view->odds;
    const struct layer *layer = view->window->layer;
    const uint32_t cell = view->window->cells.at[place];
    FOR_EACH_ROW (row, rows, layer->words)
        weights[row] = log_scale(odds->layers[layer->number].weights[row],
                                 odds_drift(odds, layer->faces[row], cell));
    if (layer->number > 0)
        return;
    for (const struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++) {
        const int64_t factor = lean_at(odds, lean, cell);
        FOR_EACH_ROW (row, rows, layer->words)
            if (bitset_has(lean->rows, row))
                weights[row] = log_scale(weights[row], factor);
    }
    if (odds->wishes)
        wishes_weigh(odds, cell, rows, weights);
}

struct shuffle odds_shuffle(struct odds_view *view)
{
    const struct layer_odds *own = &view->odds->layers[view->window->layer->number];
    return (struct shuffle){.tiers = own->tiers,
                            .tier_count = own->tier_count,
                            .weights = own->weights,
                            .hooks = {.data = view, .weigh = own->varies ? weigh : NULL}};
}
