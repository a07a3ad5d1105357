/* Things that ways must join keep to the largest stretch of ground that can bear those ways. */
#include "generate/board/masks.h"
#include "generate/cost/graph.h"
#include "generate/search/construct.h"

/*
 * Labels the stretches of cells in which a graph could have nodes on the highest layer. Returns the
 * largest.
 */
static uint32_t label_lands(struct search *search, const struct graph *graph, uint32_t *labels)
{
    struct board *board = search->board;
    const struct layer *layer = &board->layers[search->draft->stage];
    const uint32_t words = tile_words(layer);
    uint64_t *ways = BOARD_NEW(board, uint64_t, words);
    uint32_t largest = 0;
    size_t most = 0;
    if (ways)
        layer_tiles_marked(board, layer, &graph->walk->through, SELECTOR_CHOSEN, SELECTOR_CHOSEN,
                           ways);
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 2); cell++) {
        rows_copy(search->rows, ways, words);
        masks_narrow(board, layer, cell, search->rows, words);
        labels[cell] = bitset_meets(search->rows, ways, words) || graph_openings(board, graph, cell)
                           ? NO_CELL
                           : 0;
    }
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, 0); cell++) {
        const struct flood *flood = labels[cell] == NO_CELL ? flood_begin(search->draft) : NULL;
        if (!flood || !flood_add(search->draft, cell, 0))
            continue;
        for (uint32_t i = 0; i < flood->queue.count && board_polls(board, i + 1); i++) {
            labels[flood->queue.at[i].cell] = cell + 1;
            EACH_SIDE (side, board->map) {
                const uint32_t next = board_step(board, flood->queue.at[i].cell, side);
                if (next != NO_CELL && labels[next] == NO_CELL)
                    flood_add(search->draft, next, 0);
            }
        }
        largest = flood->queue.count > most ? cell + 1 : largest;
        most = MAX(most, flood->queue.count);
    }
    return largest;
}

int64_t toll_off_mainland(struct search *search, const void *data, uint32_t cell)
{
    (void)data;
    return search->lands[cell] && search->lands[cell] != search->mainland ? VIOLATION : 0;
}

void find_mainland(struct search *search)
{
    const uint32_t stage = search->draft->stage;
    search->lands = NULL;
    EACH_TRACKER (tracker, search->draft)
        if (stage > 0 && !search->lands && tracker->kind == GRAPH_CONNECTED &&
            graph_of(tracker)->passable == 1U << stage) {
            search->lands = BOARD_NEW(search->board, uint32_t, search->board->cells);
            search->mainland =
                search->lands ? label_lands(search, graph_of(tracker), search->lands) : 0;
        }
}
