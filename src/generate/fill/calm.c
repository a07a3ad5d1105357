/* Sorts rows by how calm they are, and at random among equals. */
#include "generate/fill/calm.h"

enum calmness { FILLS_THE_MAP, TILES_ALONE, NEEDS_OTHERS, DISFAVOURED, CALMNESSES };

static enum calmness calmness_of(const struct odds *odds, const struct layer *layer, uint32_t row)
{
    const struct map *map = odds->draft->board->map;
    if (!layer_tiles_alone(layer, row))
        return bitset_has(odds->layers[layer->number].tiers, row) ? NEEDS_OTHERS : DISFAVOURED;
    EACH_SIDE (side, map)
        if (map_has_border(map, side) && !bitset_has(layer->at_border[side], row))
            return TILES_ALONE;
    return FILLS_THE_MAP;
}

const uint64_t *calm_tiers(const struct odds *odds, const struct layer *layer, uint64_t seed)
{
    struct board *board = odds->draft->board;
    const uint32_t count = layer->stencil.row_count;
    uint32_t *rows = BOARD_NEW(board, uint32_t, count);
    uint64_t *tiers = BOARD_NEW(board, uint64_t, (size_t)count * layer->words), *tier = tiers;
    if (board->arena.failed)
        return NULL;
    for (uint32_t row = 0; row < count; row++)
        rows[row] = row;
    random_shuffle(&(struct random){seed}, rows, count);
    for (enum calmness calmness = FILLS_THE_MAP; calmness < CALMNESSES; calmness++)
        for (uint32_t i = 0; i < count; i++)
            if (calmness_of(odds, layer, rows[i]) == calmness) {
                bitset_add(tier, rows[i]);
                tier += layer->words;
            }
    return tiers;
}
