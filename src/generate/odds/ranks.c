#include "generate/odds/ranks.h"

#include "generate/board/limits.h"
#include "generate/draft/connect.h"

enum { LAST_RESORT = 6, RANKS = 2 * LAST_RESORT };

/* For a tile that stands alone: its sides that are open to the walk, or 1 if any side will do. */
static uint32_t way_size(const struct board *board, const struct walk_tracker *walker,
                         uint32_t face)
{
    const struct face *own = &board->scenario->faces[face];
    if (own->piece != BLANK || !selector_covers(&walker->walk->through, own))
        return 0;
    return walker->walk->via ? word_count(walk_face_sides(walker, face)) : 1;
}

/* Whether ways weigh less than the tiles that could fill the map in their place. */
static bool ways_are_outweighed(const struct board *board, const struct walk_tracker *walker,
                                bool by_any)
{
    const struct layer *ground = &board->layers[0];
    uint64_t ways = 0, filler = 0;
    for (uint32_t row = 0; row < ground->stencil.row_count; row++) {
        const uint32_t face = ground->faces[row];
        if (way_size(board, walker, face))
            ways += odds_weight(board->scenario, face);
        else if (layer_tiles_alone(ground, row))
            filler += odds_weight(board->scenario, face);
    }
    return filler > (by_any ? 0 : ways);
}

static bool joins_pieces(const struct scenario *scenario, const struct walk_tracker *walker)
{
    for (const struct face *face = scenario->faces; face < scenario->faces + scenario->face_count;
         face++)
        if (face->piece != BLANK &&
            (selector_covers(walker->ends[0], face) ||
             (face->layer == 0 && selector_covers(&walker->walk->through, face))))
            return true;
    return false;
}

static bool lays_anyway(const struct board *board, const struct walk_tracker *walker)
{
    return board->tactics.lays_all_ways && walker->walk->via && limits_have_scarce(board->layers);
}

bool ways_are_wanted(const struct odds *odds, const struct walk_tracker *walker)
{
    const struct board *board = odds->draft->board;
    const struct layer *ground = &board->layers[0];
    for (uint32_t row = 0; row < ground->stencil.row_count; row++) {
        const struct face *face = &board->scenario->faces[ground->faces[row]];
        if (!way_size(board, walker, ground->faces[row]))
            continue;
        for (size_t i = 0; i < odds->draft->trackers.count; i++) {
            const struct count_tracker *count = as_count(odds->draft->trackers.at[i]);
            if (count && count->is_dense && count->tracker.rule->group.is.low > 0 &&
                (count->tracker.rule->group.is_share || !lays_anyway(board, walker)) &&
                selector_covers(&count->of, face))
                return true;
        }
        for (uint32_t i = 0; i < odds->drift_count; i++)
            if (odds->drifts[i].noise && selector_covers(&odds->drifts[i].steering->of, face))
                return true;
    }
    return false;
}

bool ways_are_sparse(const struct odds *odds, const struct walk_tracker *walker)
{
    const struct board *board = odds->draft->board;
    return (joins_pieces(board->scenario, walker) || lays_anyway(board, walker)) &&
           ways_are_outweighed(board, walker, walker->walk->via != NULL) &&
           !ways_are_wanted(odds, walker);
}

bool ways_are_rare(const struct odds *odds, const struct layer *layer,
                   const struct walk_tracker *walker)
{
    return layer->number > 0 || ways_are_sparse(odds, walker) ||
           ways_are_outweighed(odds->draft->board, walker, false);
}

static void rank_ways(struct odds *odds, const struct layer *ground)
{
    struct layer_odds *own = &odds->layers[0];
    for (size_t i = 0; i < odds->draft->trackers.count; i++) {
        const struct connect_tracker *connect = as_connect(odds->draft->trackers.at[i]);
        if (!connect || !ways_are_sparse(odds, &connect->walker))
            continue;
        own->is_sparse = true;
        for (uint32_t row = 0; row < ground->stencil.row_count; row++)
            own->ranks[row] =
                (uint8_t)MAX(own->ranks[row],
                             way_size(odds->draft->board, &connect->walker, ground->faces[row]));
    }
}

static void rank_against_blank(struct odds *odds, const struct layer *layer)
{
    struct layer_odds *own = &odds->layers[layer->number];
    own->is_sparse = true;
    for (uint32_t row = 1; row < layer->stencil.row_count; row++) {
        own->ranks[row] = 1;
        for (enum side side = NORTH; side < SIDES; side++)
            if (!bitset_has(layer_fitting(layer, side, BLANK), row))
                own->ranks[row]++;
    }
}

bool ranks_start(struct odds *odds, const struct layer *layer)
{
    struct board *board = odds->draft->board;
    struct layer_odds *own = &odds->layers[layer->number];
    own->ranks = BOARD_NEW(board, uint8_t, layer->stencil.row_count);
    own->tiers = BOARD_NEW(board, uint64_t, (size_t)RANKS * layer->words);
    if (board->arena.failed)
        return false;
    if (layer->number > 0)
        rank_against_blank(odds, layer);
    else
        rank_ways(odds, layer);
    for (uint32_t row = 0; row < layer->stencil.row_count; row++)
        if (!own->weights[row])
            own->ranks[row] += LAST_RESORT;
    for (uint32_t rank = 0; rank < RANKS; rank++) {
        uint64_t *tier = own->tiers + (size_t)own->tier_count * layer->words;
        for (uint32_t row = 0; row < layer->stencil.row_count; row++)
            if (own->ranks[row] == rank)
                bitset_add(tier, row);
        own->tier_count += bitset_meets(tier, tier, layer->words);
    }
    return true;
}
