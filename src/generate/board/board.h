/* The map that one attempt works on: each layer's faces, and its rows and their ties. */
#ifndef INLAY_GENERATE_BOARD_H
#define INLAY_GENERATE_BOARD_H

#include <assert.h>

#include "base/tuning.h"
#include "cover/stencil/stencil.h"
#include "generate/board/sampling.h"

#define NO_FACE UINT32_MAX

enum cell_state {
    CELL_OPEN, /* the fill has yet to come to it */
    CELL_FILLED,
    CELL_KEPT /* never changes; holes too */
};

/* Where a tie leads. Those to images follow the sides, one for each motion. */
struct tie_reach {
    bool to_image;
    struct point offset;
};

/*
 * A row is a face that can be placed. Tiles come first, after the blank of a higher layer. Then
 * come the pieces that the fill may place, each a row in each of its cells, held together by
 * colours of its own. These rows make up the stencil. Last come the pieces that are held back.
 * A lowest layer without tiles has a blank too, which its masks exclude, to show during a move.
 */
struct layer {
    uint32_t number;
    uint32_t *grid;  /* in the layout. Open cells are blank */
    uint8_t *states; /* enum cell_state */
    bool has_kept;
    bool is_sampled;     /* it was filled to match a table */
    uint32_t background; /* the face of an empty map: a tile that fits itself, or NO_FACE */

    uint32_t tile_count, row_count;
    const uint32_t *faces; /* of each row */
    const uint32_t *rows;  /* of each face, or NO_ROW */

    struct stencil stencil;
    uint32_t side_count; /* so many of its ties are the sides */
    uint32_t words;      /* of a set of the stencil's rows, as are all sets here */
    struct tie_reach reaches[MAX_TIES];
    const uint32_t *colours[MAX_TIES];   /* of each face of the layer */
    const uint64_t *at_border[MAX_TIES]; /* the rows whose tie may lead off the map */
    const uint64_t *on_itself[MAX_TIES]; /* the rows whose tie may lead back to their own cell */
    const uint64_t *all;
    bool is_free; /* every row fits every other */

    struct masks *masks;
    struct domains *domains;
};

struct board {
    const struct scenario *scenario;
    const struct map *map;
    const struct sampling *sampling;
    struct budget *budget;
    struct sample_report *report;
    struct arena arena;
    bool out_of_memory; /* stays set; whoever loops must stop */

    uint32_t cells, layer_count;
    uint32_t most_words; /* of a set of all rows of any layer */
    struct layer *layers;
    const uint64_t *weights; /* of each face, with the [weight] sections that hold everywhere */
    const uint8_t *roles;    /* of each face: see roles.h */
    const bool *is_learnt;   /* of each face: whether a table has its look */
    struct figure *figures;  /* see areas/plan.h */
    uint32_t figure_count;
    bool ways_wait; /* some ways of the lowest layer are laid only with the things of higher ones */

    /* After board_survey() */
    const uint8_t *clearances;  /* of each cell: all offsets up to this long lead to plain cells */
    int32_t strides[MAX_SIDES]; /* what a step across each side then adds to a cell */
    const uint32_t *neighbours; /* off squares, where no cell is clear: MAX_SIDES for each cell */
};

/* False when memory runs out or the clock stops, here and wherever a function sets something up. */
bool board_start(struct board *board, struct layout *layout);

/* Prepares board_step() and the like, which a plain fill can do without. */
bool board_survey(struct board *board);
void board_free(struct board *board);

/* Charges work to the budget. False when the attempt must end. */
static inline bool board_spend(struct board *board, uint64_t nodes)
{
    return budget_spend(board->budget, nodes) && !board->out_of_memory && !board->arena.failed;
}

/*
 * The same for a loop whose steps are too small to be nodes, and have no say in the budget. Once it
 * has failed so does board_spend(), for what the loop left half done must not be used.
 */
static inline bool board_goes_on(struct board *board)
{
    if (!clock_running(board->budget->clock))
        board->budget->next_poll = 0;
    return board_spend(board, 0);
}

/* The same in a pass over all cells, which asks only now and then. */
static inline bool board_polls(struct board *board, uint32_t cell)
{
    return cell % CELLS_BETWEEN_POLLS || board_goes_on(board);
}

/* Passes `enough` on, and remembers a lack of memory. */
static inline bool board_had_memory(struct board *board, bool enough)
{
    board->out_of_memory |= !enough;
    return enough;
}

#define BOARD_NEW(board, type, count) ARENA_NEW(&(board)->arena, type, count)
#define BOARD_PUSH(board, list, ...) board_had_memory((board), LIST_PUSH(list, __VA_ARGS__))

/* The stream of one purpose in this attempt. No stream depends on how much another has given. */
static inline struct random board_stream(const struct board *board, uint64_t purpose)
{
    return random_stream(board->sampling->seed, purpose, board->sampling->attempt);
}

/* A purpose that goes by a text, which other sections do not shift as they would a number. */
uint64_t purpose_of(uint64_t purpose, const char *text);

static inline enum side board_opposite(const struct board *board, enum side side)
{
    return board->map->lattice->opposites[side];
}

/* As map_step() and map_offset(), and quick away from borders, seams and holes. */
static inline uint32_t board_step(const struct board *board, uint32_t cell, enum side side)
{
    if (board->clearances[cell])
        return cell + (uint32_t)board->strides[side];
    return board->neighbours ? board->neighbours[(size_t)cell * MAX_SIDES + side]
                             : map_neighbour(board->map, cell, side);
}

static inline uint32_t board_offset(const struct board *board, uint32_t cell, int32_t dx,
                                    int32_t dy)
{
    const int32_t clear = board->clearances[cell];
    if (MAX(dx, -dx) <= clear && MAX(dy, -dy) <= clear)
        return cell + (uint32_t)(dy * board->map->width + dx);
    return map_offset(board->map, cell, dx, dy);
}

static inline uint32_t board_shift(const struct board *board, uint32_t cell, struct point offset)
{
    return offset.z ? map_shift(board->map, cell, offset)
                    : board_offset(board, cell, offset.x, offset.y);
}

static inline const struct face *board_face(const struct board *board, uint32_t layer,
                                            uint32_t cell)
{
    return &board->scenario->faces[board->layers[layer].grid[cell]];
}

static inline const struct orientation *orientation_of(const struct board *board, uint32_t face)
{
    return &board->scenario->orientations[board->scenario->faces[face].orientation];
}

/* Where `other`, a face of the same orientation, lies if `face` lies in `cell`. May be NO_CELL. */
static inline uint32_t face_cell(const struct board *board, uint32_t cell, uint32_t face,
                                 uint32_t other)
{
    const struct face *from = &board->scenario->faces[face], *to = &board->scenario->faces[other];
    return board_shift(board, cell, point_minus(face_offset(to), face_offset(from)));
}

/* The marks of a cell on the layers below `end`. */
static inline uint32_t board_marks(const struct board *board, const struct selector *selector,
                                   uint32_t cell, uint32_t end)
{
    uint32_t marks = 0;
    for (uint32_t layer = 0; layer < end; layer++)
        marks |= selector_marks(selector, board_face(board, layer, cell));
    return marks;
}

static inline bool board_matches(const struct board *board, const struct selector *selector,
                                 uint32_t cell)
{
    return marks_match(board_marks(board, selector, cell, board->layer_count));
}

/* Whether a face in a cell would fit what is across a side. */
static inline bool board_fits(const struct board *board, const struct layer *layer, uint32_t cell,
                              uint32_t face, enum side side)
{
    const uint32_t next = board_step(board, cell, side);
    return next == NO_CELL ? face_fits_border(board->scenario, face, side)
                           : faces_fit(board->scenario, face, side, layer->grid[next]);
}

/* A bit for each layer that has a part with one of these marks. */
uint32_t selector_layers(const struct scenario *scenario, const struct selector *selector,
                         uint32_t marks);

/* Adds to `rows` the tiles whose selector_marks() are `marks`, in the bits of `mask`. */
void layer_tiles_marked(const struct board *board, const struct layer *layer,
                        const struct selector *selector, uint32_t mask, uint32_t marks,
                        uint64_t *rows);

/* The highest layer in a set of them, or 0. */
static inline uint32_t top_layer(uint32_t layers)
{
    return layers ? 31 - (uint32_t)__builtin_clz(layers) : 0;
}

/* The rows that fit at the other end of a tie of a face. */
static inline const uint64_t *layer_fitting(const struct layer *layer, uint32_t tie, uint32_t face)
{
    return layer->stencil.ties[tie].fits + (size_t)layer->colours[tie][face] * layer->words;
}

/* The rows that fit in a cell beside what is across one of its sides now. */
static inline const uint64_t *rows_fitting_across(const struct board *board,
                                                  const struct layer *layer, uint32_t cell,
                                                  enum side side)
{
    const uint32_t next = board_step(board, cell, side);
    return next == NO_CELL ? layer->at_border[side]
                           : layer_fitting(layer, board_opposite(board, side), layer->grid[next]);
}

/* Whether a row fits itself on all sides, and so could fill the map. */
static inline bool layer_tiles_alone(const struct layer *layer, uint32_t row)
{
    for (uint32_t side = 0; side < layer->side_count; side++)
        if (!bitset_has(layer->on_itself[side], row))
            return false;
    return true;
}

/* Whether some row may not have the outside or a hole across a side. */
static inline bool layer_border_limits(const struct layer *layer, enum side side)
{
    return bitset_count(layer->at_border[side], layer->words) < layer->stencil.row_count;
}

/* Whether a cell lies in a box, round the seams too. */
bool box_holds(const struct map *map, struct box box, uint32_t cell);

/* The same for a box of one storey, which stands for its cells in all of them. */
bool box_holds_in_any_storey(const struct map *map, struct box box, uint32_t cell);

/* The fewest steps between two cells, round the seams too. */
uint32_t cells_apart(const struct map *map, uint32_t a, uint32_t b);

/* The part of a box that is on the map, with no cell in it twice. */
struct box box_clipped(const struct map *map, struct box box);
/* The same within one storey. */
struct box box_clipped_to_storey(const struct map *map, struct box box);

#endif
