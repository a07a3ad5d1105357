/* Selectors that match cells, the layers on which that is decided, and the cells of a sum. */
#ifndef INLAY_COMPILE_MATCHING_H
#define INLAY_COMPILE_MATCHING_H

#include "compile/builder.h"

/* A bit for each layer. A cell matches if it is chosen on some layer and barred on none. */
struct deciding_layers {
    uint32_t choosing, barring;
};

/* Among the lowest `layer_count` layers. Those that cannot change the answer are left out. */
struct deciding_layers deciding_layers(const struct scenario *scenario,
                                       const struct selector *selector, uint32_t layer_count);

/* Whether a cell matches just when one face of it does, so that rows can add up the matches. */
bool decided_on_one_layer(const struct scenario *scenario, const struct selector *selector);

/*
 * Adds 1 for each row that makes the cell match, for such a selector and its choosing `layers`.
 * False if there is none.
 */
bool column_add_matches(struct builder *builder, uint32_t cell, const struct selector *selector,
                        uint32_t layers);

/* Adds 1 for each row that leaves the cell unchosen on one of `layers`. */
void column_add_unchosen(struct builder *builder, uint32_t cell, const struct selector *selector,
                         uint32_t layers);

/* The selector with only `part` chosen, or all for BLANK. `parts` is room for its marks. */
struct selector selector_of_one(const struct scenario *scenario, const struct selector *selector,
                                uint32_t part, uint8_t *parts);

/* The cells of group g are listed from starts[g] to starts[g + 1]. */
struct group_cells {
    uint32_t total;
    uint32_t *starts, *cells;
};

/*
 * Of `count` cells, or for NULL cells 0 to count - 1, those in the area. A failed allocation
 * shows in the arena.
 */
void list_groups(const struct map *map, const struct constraint *sum, const uint32_t *cells,
                 size_t count, struct arena *arena, struct group_cells *groups);

/* The cell of a pattern whose cell `known` lies at x, y; NO_CELL outside the area. */
static inline uint32_t pattern_cell_at(const struct map *map, const struct area *in,
                                       const struct pattern_cell *wanted,
                                       const struct pattern_cell *known, uint32_t at)
{
    const uint32_t cell =
        at == NO_CELL ? NO_CELL : map_shift(map, at, pattern_offset(known, wanted));
    return cell != NO_CELL && area_has(in, cell) ? cell : NO_CELL;
}

bool selectors_same(const struct scenario *scenario, const struct selector *a,
                    const struct selector *b);

#endif
