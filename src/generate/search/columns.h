/*
 * Local sums as columns of a window. A column is a few terms at fixed offsets, and bounds how many
 * of them hold wherever its guard does. It is propagated as a cardinality constraint. A sum too
 * large for that, or over pieces, vetoes the rows that take it past its upper end.
 */
#ifndef INLAY_GENERATE_COLUMNS_H
#define INLAY_GENERATE_COLUMNS_H

#include "generate/search/covering.h"

bool columns_start(struct search *search);
void columns_free(struct search *search);

/* After a cell of the window's layer is decided or fixed. False at a dead end. */
bool columns_propagate(struct search *search, uint32_t cell);

/*
 * Where the faces as they are break a column: a slot that could help, with the rows of it that
 * would. NO_SLOT if the column holds, or nothing can help.
 */
uint32_t columns_find_remedy(struct search *search, const struct local_column *column,
                             uint32_t anchor, uint64_t *rows, bool *or_piece);

#endif
