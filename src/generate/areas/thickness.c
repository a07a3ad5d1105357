/* Finds the cells of areas that lie in no block of the thickness. */
#include "generate/areas/labels.h"
#include "generate/board/brush.h"
#include "generate/cost/graph.h"

/* Adds to the flood the block that a cell heads or else the heads of all blocks that hold it. */
static void flood_block(struct draft *draft, const struct labelling *areas, uint32_t cell,
                        bool is_head)
{
    const int32_t side = areas->thickness;
    for (int32_t i = 0; i < side * side && board_spend(draft->board, i % 16 == 15); i++) {
        const uint32_t other =
            brush_cell(draft->board, side, cell, is_head ? 0 : i, is_head ? i : 0);
        if (other != NO_CELL)
            flood_add(draft, other, 0);
    }
}

static bool heads_block(const struct board *board, const struct labelling *areas, uint32_t cell)
{
    const int32_t side = areas->thickness;
    const uint32_t label = label_at(areas, cell);
    for (int32_t i = 1; label && i < side * side; i++)
        if (label_at(areas, brush_cell(board, side, cell, 0, i)) != label)
            return false;
    return label != 0;
}

static bool is_thin_square(const struct board *board, const struct labelling *areas, uint32_t cell)
{
    const int32_t side = areas->thickness;
    if (!label_at(areas, cell))
        return false;
    for (int32_t place = 0; place < side * side; place++) {
        const uint32_t head = brush_cell(board, side, cell, place, 0);
        if (head != NO_CELL && (areas->cells[head].bits & HEADS_BLOCK))
            return false;
    }
    return true;
}

/* Looks at each block over a touched cell. The heads of those that have come or gone join
 * `touched`. */
static void find_blocks(struct draft *draft, struct labelling *areas)
{
    struct board *board = draft->board;
    const struct flood *flood = draft->flood;
    for (size_t n = 0; n < areas->touched.count; n++)
        flood_block(draft, areas, areas->touched.at[n], false);
    for (size_t n = 0; n < flood->queue.count && board_spend(board, n % 2); n++) {
        const uint32_t cell = flood->queue.at[n].cell;
        const bool is_head = heads_block(board, areas, cell);
        if (is_head != !!(areas->cells[cell].bits & HEADS_BLOCK))
            BOARD_PUSH(board, areas->touched, cell);
        labelling_set_bit(draft, areas, cell, HEADS_BLOCK, is_head);
    }
}

/* Only a touched cell, or one in a block that has come or gone, can become thin or cease to be. */
static void find_thin_squares(struct draft *draft, struct labelling *areas)
{
    struct board *board = draft->board;
    const size_t touched = areas->touched.count;
    find_blocks(draft, areas);
    const struct flood *flood = flood_begin(draft);
    for (size_t n = 0; n < touched; n++)
        flood_add(draft, areas->touched.at[n], 0);
    for (size_t n = touched; n < areas->touched.count; n++)
        flood_block(draft, areas, areas->touched.at[n], true);
    for (size_t n = 0; n < flood->queue.count && board_spend(board, n % 2); n++) {
        const uint32_t cell = flood->queue.at[n].cell;
        labelling_set_bit(draft, areas, cell, IS_THIN, is_thin_square(board, areas, cell));
    }
}

/* A bit for each side across which a cell has that label. */
static uint32_t sides_labelled(const struct board *board, const struct labelling *areas,
                               uint32_t cell, uint32_t label)
{
    uint32_t sides = 0;
    EACH_SIDE (side, board->map)
        sides |= (uint32_t)(label_at(areas, board_step(board, cell, side)) == label) << side;
    return sides;
}

static bool is_thin_hexagon(const struct board *board, const struct labelling *areas, uint32_t cell)
{
    const uint32_t label = label_at(areas, cell);
    uint32_t sides = label ? sides_labelled(board, areas, cell, label) : SIDE_BITS;
    if (sides == SIDE_BITS || areas->thickness == 2)
        return !(sides & (sides >> 1 | sides << (MAX_SIDES - 1)));
    while (sides)
        if (sides_labelled(board, areas, next_linked(board, cell, &sides), label) == SIDE_BITS)
            return false;
    return true;
}

/* A cell has a say in the thickness of those up to one step less than that away. */
static void find_thin_hexagons(struct draft *draft, struct labelling *areas)
{
    struct board *board = draft->board;
    const struct flood *flood = draft->flood;
    for (size_t n = 0; n < areas->touched.count; n++)
        flood_add(draft, areas->touched.at[n], 1);
    for (size_t n = 0; n < flood->queue.count && board_spend(board, n % 2); n++) {
        const struct flooded at = flood->queue.at[n];
        labelling_set_bit(draft, areas, at.cell, IS_THIN, is_thin_hexagon(board, areas, at.cell));
        EACH_SIDE (side, board->map)
            if ((int32_t)at.value < areas->thickness && board_step(board, at.cell, side) != NO_CELL)
                flood_add(draft, board_step(board, at.cell, side), at.value + 1);
    }
}

void find_thin_cells(struct draft *draft, struct labelling *areas)
{
    if (!flood_begin(draft))
        return;
    /* With `via` a block can fall apart far from any change, where its cells get different labels.
     */
    for (size_t n = 0; areas->class->walk.via && n < areas->log.count; n++)
        BOARD_PUSH(draft->board, areas->touched, areas->log.at[n].cell);
    if (map_is_of_hexagons(draft->board->map))
        find_thin_hexagons(draft, areas);
    else
        find_thin_squares(draft, areas);
}
