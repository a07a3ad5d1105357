#include "generate/search/looks.h"

#include "generate/areas/tuning.h"
#include "generate/cost/graph.h"
#include "generate/cost/proximity.h"
#include "generate/odds/logarithm.h"

enum { HEAVIEST_ODDS_BITS = 32, LIGHTEST_ODDS = 1 << 12 };

static uint8_t arms_of(const struct board *board, uint32_t face)
{
    const uint32_t background = board->layers[board->scenario->faces[face].layer].background;
    uint32_t arms = 0;
    EACH_SIDE (side, board->map)
        if (background != NO_FACE && board->scenario->faces[face].inner[side] == BLANK)
            arms |= (uint32_t)!faces_fit(board->scenario, face, side, background) << side;
    return (uint8_t)arms;
}

/* What a sum counts is held by its aim, and what a sample shows belongs there. */
static uint8_t clutter_of(const struct search *search, uint32_t face)
{
    const struct board *board = search->board;
    const struct face_looks *own = &search->looks[face];
    const bool is_extra = board->scenario->faces[face].layer > 0 || (board->roles[face] & ROLE_WAY);
    if ((board->roles[face] & (ROLE_SCARCE | ROLE_SHAPED)) || board->is_learnt[face])
        return 0;
    if (!board->weights[face])
        return LAST_RESORT_CLUTTER;
    return is_extra ? (uint8_t)(CLUTTER + (own->arms ? own->rarity + word_count(own->arms) : 0))
                    : 0;
}

static void note_rules(const struct draft *draft, struct face_looks *looks, uint32_t number)
{
    const struct face *face = &draft->board->scenario->faces[number];
    for (uint64_t left = draft->interests[number]; left; left &= left - 1)
        for (uint32_t i = word_lowest(left); i < draft->tracker_count; i += 64) {
            const struct tracker *tracker = &draft->trackers[i];
            const struct vicinity_sum *sum =
                tracker->kind == SUM_VICINITY ? &tracker->constraint->vicinity : NULL;
            if (graph_of(tracker) && selector_covers(&graph_of(tracker)->walk->through, face))
                looks->walks |= tracker->interest;
            if (sum && sum->is.high == 0 && selector_covers(&sum->of, face) &&
                selector_covers(&sum->to, face))
                looks->spacing =
                    (uint8_t)MAX(looks->spacing, MIN(tracker->proximity->reach + 1, UINT8_MAX));
        }
}

/* A bend is rare by how much less it weighs than the heaviest tile that has a label of its arms. */
static uint8_t rarity_of(const struct board *board, const uint64_t *heaviest, uint32_t face,
                         uint32_t arms)
{
    int32_t lighter = 0;
    for (; arms && board->weights[face]; arms &= arms - 1)
        lighter =
            MAX(lighter, log_of(heaviest[board->scenario->faces[face].edges[word_lowest(arms)]]) -
                             log_of(board->weights[face]));
    return (uint8_t)MIN((lighter + LOG_TWO / 2) / LOG_TWO, MOST_RARITY);
}

bool looks_start(struct search *search)
{
    struct board *board = search->board;
    const struct scenario *scenario = board->scenario;
    uint64_t heaviest = 1, *by_label = BOARD_NEW(board, uint64_t, scenario->label_count);
    struct face_looks *looks = search->looks =
        BOARD_NEW(board, struct face_looks, scenario->face_count);
    if (board->arena.failed)
        return false;
    for (uint32_t face = 1; face < scenario->face_count; face++) {
        const bool is_way =
            scenario->faces[face].piece == BLANK && !(board->roles[face] & ROLE_SCARCE);
        looks[face].arms = arms_of(board, face);
        heaviest = MAX(heaviest, board->weights[face]);
        for (uint32_t arms = is_way ? looks[face].arms : 0; arms; arms &= arms - 1) {
            uint64_t *own = &by_label[scenario->faces[face].edges[word_lowest(arms)]];
            *own = MAX(*own, board->weights[face]);
        }
    }
    EACH_TRACKER (tracker, search->draft)
        search->severing |= tracker->kind == GRAPH_DISTANCE && tracker->constraint->distance.none
                                ? tracker->interest
                                : 0;
    looks[BLANK].odds = UINT64_C(1) << HEAVIEST_ODDS_BITS;
    for (uint32_t face = 1; face < scenario->face_count; face++) {
        looks[face].odds =
            MAX(log_scale(board->weights[face], HEAVIEST_ODDS_BITS * LOG_TWO - log_of(heaviest)),
                LIGHTEST_ODDS);
        looks[face].rarity = rarity_of(board, by_label, face, looks[face].arms);
        if (board->figure_count && (board->roles[face] & (ROLE_WAY | ROLE_FRINGE)) == ROLE_WAY)
            looks[face].odds = MAX(looks[face].odds >> STRAY_HALVINGS, 1);
        if (board->roles[face] & ROLE_SHAPED)
            looks[face].rarity = MOST_RARITY;
        looks[face].clutter = clutter_of(search, face);
        note_rules(search->draft, &looks[face], face);
        search->reach = MAX(search->reach, looks[face].arms ? looks[face].spacing : 0U);
    }
    return true;
}

bool looks_remember_terrain(struct search *search, const struct layer *layer)
{
    if (layer->number == 0 && !search->odds->wishes)
        return true;
    search->terrain[layer->number] =
        arena_copy(&search->board->arena, layer->grid, search->board->cells, sizeof *layer->grid);
    return search->terrain[layer->number] != NULL;
}

uint32_t resting_face(const struct search *search, const struct layer *layer, uint32_t cell)
{
    const uint32_t *terrain = search->terrain[layer->number];
    if (terrain && layer->rows[terrain[cell]] < layer->tile_count &&
        !search->board->roles[terrain[cell]])
        return terrain[cell];
    return layer->background != NO_FACE ? layer->background : layer->faces[0];
}

/*
 * Patches of terrain are to keep smooth outlines, so a tile unlike its neighbours costs something.
 */
static int64_t roughness(const struct board *board, uint32_t cell, uint32_t face)
{
    int64_t unlike = 0;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, cell, side);
        unlike += next != NO_CELL &&
                  board_face(board, 0, next)->tile != board->scenario->faces[face].tile;
    }
    return unlike;
}

int64_t clutter_added(const struct search *search, bool minds_terrain)
{
    const struct draft *draft = search->draft;
    const uint32_t *terrain = minds_terrain ? search->terrain[0] : NULL;
    int64_t added = 0;
    EACH_CHANGE (change, draft) {
        const uint32_t face = change_new_face(draft, change), cell = change->cell;
        added += search->looks[face].clutter - search->looks[change->old_face].clutter;
        if (terrain && change->layer == 0)
            added += (face != terrain[cell]) - (change->old_face != terrain[cell]) +
                     ROUGHNESS * (roughness(search->board, cell, face) -
                                  roughness(search->board, cell, change->old_face));
    }
    return added;
}
