#include "generate/repair/revert.h"

#include <inttypes.h>
#include <stdlib.h>

#include "generate/repair/tuning.h"
#include "generate/search/anneal.h"
#include "generate/search/edits.h"

struct reverting {
    struct search *search;
    struct board *board;
    struct draft *draft;
    const struct original *original;
    LIST(uint32_t) changed; /* cells, cluster after cluster, each outward from one of its own */
    LIST(uint32_t) ends;    /* of each cluster */
    uint64_t *is_listed;
};

/* Whether a cell differs from the original on a layer, and may go back. */
static bool is_astray(const struct reverting *reverting, uint32_t layer, uint32_t cell)
{
    const struct layer *own = &reverting->board->layers[layer];
    const size_t slot = (size_t)layer * reverting->board->cells + cell;
    return own->grid[cell] != reverting->original->whole.faces[slot] &&
           !reverting->original->is_open[slot] && own->states[cell] != CELL_KEPT;
}

static void list_if_changed(struct reverting *reverting, uint32_t cell)
{
    for (uint32_t layer = 0; cell != NO_CELL && layer < reverting->board->layer_count; layer++)
        if (is_astray(reverting, layer, cell) && !bitset_has(reverting->is_listed, cell) &&
            BOARD_PUSH(reverting->board, reverting->changed, cell))
            bitset_add(reverting->is_listed, cell);
}

static void list_cluster(struct reverting *reverting, uint32_t first)
{
    const int32_t side = 2 * CLUSTER_REACH + 1,
                  storeys = map_is_3d(reverting->board->map) ? side : 1;
    const size_t start = reverting->changed.count;
    list_if_changed(reverting, first);
    for (size_t next = start; next < reverting->changed.count; next++) {
        const uint32_t cell = reverting->changed.at[next];
        for (int32_t i = 0; i < side * side * storeys; i++) {
            const struct point offset = {i % side - side / 2, i / side % side - side / 2,
                                         i / side / side - storeys / 2};
            list_if_changed(reverting, board_shift(reverting->board, cell, offset));
        }
        EACH_MOTION (motion, reverting->board->map)
            list_if_changed(reverting, map_image(reverting->board->map, cell, motion));
    }
    if (reverting->changed.count > start)
        BOARD_PUSH(reverting->board, reverting->ends, (uint32_t)reverting->changed.count);
}

/* Lists them anew, in random order. Only cells that were listed or are in the journal can differ.
 */
static void list_clusters(struct reverting *reverting)
{
    struct search *search = reverting->search;
    search->cells.count = 0;
    for (size_t i = 0; i < reverting->changed.count; i++) {
        bitset_remove(reverting->is_listed, reverting->changed.at[i]);
        BOARD_PUSH(search->board, search->cells, reverting->changed.at[i]);
    }
    for (size_t i = 0; i < reverting->draft->journal.count; i++)
        BOARD_PUSH(search->board, search->cells, reverting->draft->journal.at[i].cell);
    reverting->changed.count = reverting->ends.count = 0;
    for (size_t left = search->cells.count; left > 0; left--) {
        uint32_t *drawn = &search->cells.at[search_draw(search, left)];
        list_cluster(reverting, *drawn);
        *drawn = search->cells.at[left - 1];
    }
    board_spend(search->board, 1 + search->cells.count / 4);
}

/* Puts back what the original has in some of the listed cells. */
static bool restore(struct reverting *reverting, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        for (uint32_t layer = 0; layer < reverting->board->layer_count; layer++) {
            const uint32_t cell = reverting->changed.at[i];
            const uint32_t face = layout_layer(&reverting->original->whole, layer)[cell];
            if (is_astray(reverting, layer, cell) &&
                !(face == BLANK ? lift(reverting->search, layer, cell)
                                : stamp(reverting->search, cell, face)))
                return false;
        }
    return board_spend(reverting->board, end - start);
}

/* Restores cells and makes their neighbours fit. Keeps that if it breaks nothing and changes less.
 */
static bool try_restoring(struct reverting *reverting, size_t start, size_t end)
{
    struct search *search = reverting->search;
    const int64_t before = reverting->draft->changed;
    bool is_made = restore(reverting, start, end) && reverting->draft->changes.count;
    for (uint32_t layer = 0; is_made && layer < search->board->layer_count; layer++)
        is_made = !has_misfit(search, layer, 0) || heal_within(search, layer, 0, 1);
    is_made = is_made && mend_tables(search, NULL) && reverting->draft->changed < before;
    return keep_within(search, is_made, 0);
}

/* Whole clusters first, then ever smaller runs of their cells, until nothing more goes back. */
static void trim(struct reverting *reverting)
{
    reverting->draft->horizon = UINT32_MAX;
    for (bool again = true; again && board_spend(reverting->board, 0);) {
        again = false;
        list_clusters(reverting);
        for (size_t cluster = 0; cluster < reverting->ends.count; cluster++) {
            const size_t first = cluster ? reverting->ends.at[cluster - 1] : 0,
                         end = reverting->ends.at[cluster];
            for (size_t length = end - first; length > 0;
                 length = length > 1 ? (length + 3) / 4 : 0)
                for (size_t start = first; start < end; start += length)
                    again |= try_restoring(reverting, start, MIN(start + length, end));
        }
    }
}

/* Whatever the budget says, since the layout must be whole again. */
static void undo_journal(struct reverting *reverting)
{
    struct draft *draft = reverting->draft;
    struct budget *own = reverting->board->budget,
                  unlimited = budget_new(own->clock, NO_NODE_LIMIT);
    reverting->board->budget = &unlimited;
    for (size_t i = draft->journal.count; i-- > 0;)
        draft_put(draft, draft->journal.at[i].layer, draft->journal.at[i].cell,
                  draft->journal.at[i].old_face);
    draft->horizon = UINT32_MAX;
    draft_settle(draft, draft_gather(draft) && draft_evaluate(draft, TOO_COSTLY - 1) != TOO_COSTLY);
    reverting->board->budget = own;
    budget_spend(own, unlimited.spent);
}

/* Takes a few clusters back, or part of one, and mends what that breaks in some other way. */
static void retry(struct reverting *reverting)
{
    struct search *search = reverting->search;
    struct draft *draft = reverting->draft;
    struct budget *whole = search->board->budget;
    const int64_t before = draft->changed;
    const size_t count = (size_t)search_draw_size(search, 1, (int32_t)reverting->ends.count);
    size_t end = reverting->ends.at[count - 1];
    if (count == 1 && search_chance(search, 2))
        end = 1 + search_draw(search, end);
    struct budget part = budget_part(whole, RETRY_NODES + RETRY_NODES_FOR_A_CELL * end);
    draft->journal.count = 0;
    draft->horizon = UINT32_MAX;
    search->most_changed = before + (int64_t)end / 2;
    const bool is_restored = restore(reverting, 0, end) && draft_gather(draft) &&
                             draft_evaluate(draft, TOO_COSTLY - 1) != TOO_COSTLY;
    draft_settle(draft, is_restored);
    search->board->budget = &part;
    const bool is_mended = is_restored && anneal(search, UINT32_MAX, part.limit);
    search->board->budget = whole;
    budget_spend(whole, part.spent);
    if (is_mended && draft->changed > 1)
        trim(reverting);
    if (!is_mended || draft->changed > before)
        undo_journal(reverting);
    list_clusters(reverting);
}

void revert_changes(struct search *search)
{
    struct board *board = search->board;
    struct draft *draft = search->draft;
    const uint64_t slots = (uint64_t)board->cells * board->layer_count;
    struct reverting reverting = {search, board, draft, board->sampling->original,
                                  .is_listed =
                                      BOARD_NEW(board, uint64_t, bitset_words(board->cells))};
    const int64_t first = draft->changed;
    draft->journal.count = 0;
    for (uint32_t cell = 0; reverting.is_listed && cell < board->cells; cell++)
        list_if_changed(&reverting, cell);
    trim(&reverting);
    const int64_t trimmed = draft->changed;
    const uint64_t end = board->budget->spent + RETRYING_NODES + RETRYING_NODES_FOR_A_SLOT * slots;
    for (uint64_t failures = 0;
         draft->changed > 1 && reverting.ends.count && board->budget->spent < end &&
         failures <
             RETRIES * (reverting.changed.count - reverting.ends.count) + SMALL_RETRIES / slots &&
         board_spend(board, 0);) {
        const int64_t before = draft->changed;
        retry(&reverting);
        failures = draft->changed < before ? 0 : failures + 1;
    }
    clock_trace(board->budget->clock,
                "repair: %" PRId64 " cells were changed, %" PRId64 " after trimming, and %" PRId64
                " after retries",
                first, trimmed, draft->changed);
    free(reverting.changed.at);
    free(reverting.ends.at);
}
