#include "generate/search/covering.h"

#include <string.h>

#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/search/columns.h"
#include "scenario/symmetry.h"

/* Stands for all pieces among a slot's rows. */
#define PIECE_ROW (NO_ROW - 1)

struct old_word {
    size_t place;
    uint64_t word;
};

struct branch {
    uint32_t slot, row;
    uint32_t first_piece, pieces_tried;
    size_t trail, changes, tasks, displaced;
    size_t first_pending, first_displaced; /* those before are decided */
    uint32_t top;
    int64_t spare;
};

static uint32_t across_tie(const struct board *board, uint32_t cell, uint32_t tie)
{
    const uint32_t sides = board->map->lattice->side_count;
    return tie >= sides ? map_image(board->map, cell, tie - sides)
                        : board_step(board, cell, (enum side)tie);
}

/* Propagation */

static void set_word(struct search *search, uint64_t *place, uint64_t word)
{
    struct window *window = search->window;
    if (*place != word && BOARD_PUSH(search->board, window->trail,
                                     (struct old_word){(size_t)(place - window->live.at), *place}))
        *place = word;
}

/* Gives a slot the tiles that its masks and its fixed neighbours leave. That is never undone. */
static void touch(struct search *search, uint32_t slot)
{
    const struct window *window = search->window;
    const struct layer *layer = window->layer;
    const uint32_t cell = window->slots.at[slot].cell, words = window->words;
    uint64_t *live = slot_live(window, slot);
    rows_copy(live, window->sets[layer->number].all, words);
    masks_narrow(search->board, layer, cell, live, words);
    for (uint32_t tie = 0; tie < tie_count(search->board); tie++) {
        const uint32_t far = across_tie(search->board, cell, tie);
        if (far == NO_CELL)
            rows_narrow(live, layer->at_border[tie], words);
        else if (far == cell)
            rows_narrow(live, layer->on_itself[tie], words);
        else if (slot_of(window, far) == NO_SLOT)
            rows_narrow(live, layer_fitting(layer, layer->stencil.ties[tie].back, layer->grid[far]),
                        words);
    }
    live[words] = IS_TOUCHED | (window->pieces.count ? MAY_BE_PIECE : 0);
}

void window_push_task(struct search *search, const struct local_column *column, uint32_t place)
{
    struct window *window = search->window;
    if (BOARD_PUSH(search->board, window->tasks, (struct broken_sum){column, place, window->top}))
        window->top = (uint32_t)window->tasks.count;
}

static bool keeps_its_face(const struct window *window, uint32_t slot)
{
    return bitset_has(slot_live(window, slot),
                      window->layer->rows[window->layer->grid[window->slots.at[slot].cell]]);
}

bool slot_narrow(struct search *search, uint32_t slot, const uint64_t *rows, bool inverts,
                 bool keeps_pieces)
{
    struct window *window = search->window;
    uint64_t *live = slot_live(window, slot), left = 0, lost = 0;
    const bool is_new = !(live[window->words] & IS_TOUCHED);
    if (is_new)
        touch(search, slot);
    const bool kept_its_face = is_new || keeps_its_face(window, slot);
    for (uint32_t w = 0; w < window->words; w++) {
        const uint64_t word = live[w] & (inverts ? ~rows[w] : rows[w]);
        left |= word;
        lost |= word ^ live[w];
        set_word(search, &live[w], word);
    }
    if (!keeps_pieces && (live[window->words] & MAY_BE_PIECE)) {
        set_word(search, &live[window->words], IS_TOUCHED);
        lost = 1;
    }
    if (lost && (!window->layer->is_free || search->board->map->symmetry))
        BOARD_PUSH(search->board, window->queue, slot);
    if (kept_its_face && !keeps_its_face(window, slot))
        BOARD_PUSH(search->board, window->displaced, slot);
    return left || (live[window->words] & MAY_BE_PIECE);
}

bool slot_drop(struct search *search, uint32_t slot, uint32_t row)
{
    uint64_t *dropped = search->window->scratch;
    memset(dropped, 0, search->window->words * sizeof *dropped);
    if (row != PIECE_ROW)
        bitset_add(dropped, row);
    return slot_narrow(search, slot, dropped, true, row != PIECE_ROW);
}

/* Many tiles show one colour, so each colour is joined once. None is numbered above its tiles. */
static void join_colours(const struct stencil *stencil, uint32_t tie, const uint64_t *rows,
                         const struct window *window, uint64_t *fitting)
{
    const struct tie *own = &stencil->ties[tie];
    const uint32_t words = window->words;
    uint64_t *colours = window->scratch;
    memset(colours, 0, words * sizeof *colours);
    FOR_EACH_ROW (row, rows, words)
        bitset_add(colours, own->colours[row]);
    FOR_EACH_ROW (colour, colours, words)
        for (uint32_t w = 0; w < words; w++)
            fitting[w] |= own->fits[(size_t)colour * stencil->words + w];
}

/* The tiles that fit across each tie of some tile of a set. */
static const uint64_t *fitting_of_set(struct search *search, const uint64_t *rows)
{
    const struct window *window = search->window;
    const struct layer *layer = window->layer;
    struct memo *memo = &window->sets[layer->number].fitting;
    const uint32_t words = window->words, ties = tie_count(search->board);
    const uint64_t *record = memo_guess(memo, rows, words);
    if (memo_matches(record, rows, words))
        return record + words;
    bool is_new;
    uint64_t *fitting = memo_enter(memo, rows, &is_new);
    if (is_new) {
        memset(fitting, 0, (size_t)ties * words * sizeof *fitting);
        for (uint32_t tie = 0; tie < ties; tie++)
            join_colours(&layer->stencil, tie, rows, window, fitting + (size_t)tie * words);
    }
    return fitting;
}

/* A slot that may be a piece lets its neighbours be anything that fits some piece. */
static bool narrow_neighbours(struct search *search, uint32_t slot)
{
    const struct window *window = search->window;
    const struct tile_sets *sets = &window->sets[window->layer->number];
    const uint32_t words = window->words;
    const uint64_t *live = slot_live(window, slot);
    const bool has_tiles = bitset_meets(live, live, words),
               may_be_piece = live[words] & MAY_BE_PIECE;
    const uint64_t *fitting = has_tiles ? fitting_of_set(search, live) : NULL;
    uint64_t *rows = window->scratch;
    for (uint32_t tie = 0; tie < tie_count(search->board); tie++) {
        const uint32_t far = across_tie(search->board, window->slots.at[slot].cell, tie);
        const uint32_t other = far == NO_CELL ? NO_SLOT : undecided_slot(window, far);
        if (other == NO_SLOT || other == slot)
            continue;
        uint64_t excluded = 0;
        for (uint32_t w = 0; w < words; w++) {
            rows[w] = (has_tiles ? fitting[tie * words + w] : 0) |
                      (may_be_piece && tie < window->layer->side_count
                           ? sets->beside_piece[tie * words + w]
                           : 0);
            excluded |= sets->all[w] & ~rows[w];
        }
        const bool keeps_pieces =
            may_be_piece || !window->pieces.count ||
            (tie < window->layer->side_count &&
             bitset_meets(
                 live, sets->beside_piece + (size_t)window->layer->stencil.ties[tie].back * words,
                 words));
        if ((excluded || !keeps_pieces) && !slot_narrow(search, other, rows, false, keeps_pieces))
            return false;
    }
    return true;
}

static bool propagate(struct search *search, bool is_alive)
{
    struct window *window = search->window;
    for (size_t i = 0; is_alive && i < window->queue.count; i++)
        if (!slot_is_decided(window, window->queue.at[i]))
            is_alive = narrow_neighbours(search, window->queue.at[i]);
    board_spend(search->board, 1 + window->queue.count / 4);
    window->queue.count = 0;
    return is_alive;
}

/* Decisions */

static void decide(struct search *search, uint32_t slot, uint32_t face)
{
    struct window *window = search->window;
    const struct selector *wanted = window->style.wanted;
    uint64_t *state = &slot_live(window, slot)[window->words];
    if (!(*state & IS_TOUCHED))
        touch(search, slot);
    set_word(search, state, *state | IS_DECIDED);
    draft_put(search->draft, window->layer->number, window->slots.at[slot].cell, face);
    window->spare -= wanted && !selector_covers(wanted, &search->board->scenario->faces[face]);
    window->spare -=
        window->style.is_jigsaw && window->layer->rows[face] < window->layer->tile_count;
}

/* Narrows the neighbours and the local sums of a cell that is decided or fixed. */
static bool announce(struct search *search, uint32_t cell)
{
    const struct window *window = search->window;
    const struct layer *layer = window->layer;
    const uint32_t face = layer->grid[cell];
    const bool is_piece = layer->rows[face] >= layer->tile_count;
    for (uint32_t tie = 0; tie < tie_count(search->board); tie++) {
        const uint32_t far = layer->is_free && tie < window->layer->side_count && !is_piece
                                 ? NO_CELL
                                 : across_tie(search->board, cell, tie);
        const uint32_t other = far == NO_CELL ? NO_SLOT : undecided_slot(window, far);
        if (other != NO_SLOT && !slot_narrow(search, other, layer_fitting(layer, tie, face), false,
                                             tie < window->layer->side_count))
            return false;
    }
    return window->style.is_soft || columns_propagate(search, cell);
}

static bool is_within_sums(struct search *search)
{
    return search->window->spare >= 0 && search->draft->surplus <= search->window->surplus;
}

static bool place_tile(struct search *search, uint32_t slot, uint32_t row)
{
    const struct window *window = search->window;
    decide(search, slot, window->layer->faces[row]);
    return is_within_sums(search) && announce(search, window->slots.at[slot].cell);
}

/* Whether a face of a piece could go in a cell, going by that cell and what is settled round it. */
static bool admits(const struct search *search, uint32_t cell, uint32_t face)
{
    const struct board *board = search->board;
    const struct window *window = search->window;
    const uint32_t slot = cell == NO_CELL ? NO_SLOT : undecided_slot(window, cell);
    if (slot == NO_SLOT || slot_live(window, slot)[window->words] == IS_TOUCHED)
        return false;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, cell, side);
        if (board->scenario->faces[face].inner[side] == BLANK &&
            (next == NO_CELL || undecided_slot(window, next) == NO_SLOT) &&
            !board_fits(board, window->layer, cell, face, side))
            return false;
    }
    return masks_allow(board, window->layer, cell, face) && !masks_unmet_on(board, cell, face);
}

static bool has_room_for(const struct search *search, uint32_t cell, uint32_t face)
{
    const struct board *board = search->board;
    const struct orientation *shape = orientation_of(board, face);
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++) {
        const uint32_t at = face_cell(board, cell, face, own);
        if (at == NO_CELL || undecided_slot(search->window, at) == NO_SLOT)
            return false;
    }
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++)
        if (!admits(search, face_cell(board, cell, face, own), own))
            return false;
    return true;
}

static void decide_piece(struct search *search, uint32_t cell, uint32_t face)
{
    const struct orientation *shape = orientation_of(search->board, face);
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++)
        decide(search, slot_of(search->window, face_cell(search->board, cell, face, own)), own);
}

static bool place_piece(struct search *search, uint32_t cell, uint32_t face)
{
    const struct board *board = search->board;
    const struct draft *draft = search->draft;
    const size_t first = draft->changes.count;
    decide_piece(search, cell, face);
    if (!fits_image(board, search->window->layer, cell)) {
        const struct placement_orbit orbit =
            likest_orbit(board->scenario, placement_showing(board->scenario, face, cell,
                                                            search->window->layer->number));
        if (orbit.count < 2)
            return false;
        for (const struct placement *image = orbit.placements + 1;
             image < orbit.placements + orbit.count; image++) {
            const uint32_t at = placement_cell(board->scenario, image, 0),
                           own = board->scenario->orientations[image->orientation].first_face;
            if (at == NO_CELL || !has_room_for(search, at, own))
                return false;
            decide_piece(search, at, own);
        }
    }
    for (size_t i = first; i < draft->changes.count; i++)
        if (!is_within_sums(search) || !announce(search, draft->changes.at[i].cell))
            return false;
    return true;
}

/* The preferred face comes first, and then the window's pieces in turn from a random one. */
static uint32_t next_piece_face(struct search *search, struct branch *branch)
{
    const struct window *window = search->window;
    const struct slot *slot = &window->slots.at[branch->slot];
    const uint32_t count = (uint32_t)window->pieces.count;
    while (branch->pieces_tried <= MIN(count, MOST_PIECES_TRIED)) {
        const uint32_t turn = branch->pieces_tried++;
        const uint32_t face =
            turn ? window->pieces.at[(branch->first_piece + turn) % count] : slot->preferred;
        board_spend(search->board, turn % 8 == 0);
        if (face != NO_FACE && window->layer->rows[face] >= window->layer->tile_count &&
            (!turn || face != slot->preferred) && has_room_for(search, slot->cell, face) &&
            !tallies_are_full(search->draft, search->board->scenario->faces[face].piece))
            return face;
    }
    return NO_FACE;
}

/* Rows that fit the faces round a cell as they are now end a chain of changes sooner. */
static uint32_t draw_by_odds(struct search *search, uint32_t cell, const uint64_t *rows,
                             bool or_piece)
{
    const struct board *board = search->board;
    const struct window *window = search->window;
    const struct layer *layer = window->layer;
    const uint64_t *fitting[MAX_SIDES];
    uint32_t sides = 0;
    EACH_SIDE (side, board->map) {
        const uint32_t next = layer->is_free ? NO_CELL : board_step(board, cell, side);
        if (next != NO_CELL && undecided_slot(window, next) != NO_SLOT)
            fitting[sides++] = layer_fitting(layer, board_opposite(board, side), layer->grid[next]);
    }
    uint64_t total = or_piece ? window->piece_odds : 0;
    FOR_EACH_ROW (row, rows, window->words) {
        uint64_t odds = search->looks[window->style.is_even ? BLANK : layer->faces[row]].odds;
        for (uint32_t i = 0; i < sides; i++)
            odds >>= bitset_has(fitting[i], row) ? 0 : STICKINESS - window->style.looseness;
        total += window->odds[row] = odds + 1;
    }
    uint64_t left = random_below(&search->random, total);
    FOR_EACH_ROW (row, rows, window->words) {
        if (left < window->odds[row])
            return row;
        left -= window->odds[row];
    }
    return PIECE_ROW;
}

/* In a repair, the tile that a cell had. Else NO_ROW. */
static uint32_t stored_row(const struct search *search, uint32_t cell)
{
    const struct original *original = search->board->sampling->original;
    const struct layer *layer = search->window->layer;
    const uint32_t row =
        original ? layer->rows[layout_layer(&original->whole, layer->number)[cell]] : NO_ROW;
    return row < layer->tile_count ? row : NO_ROW;
}

/* `rows` are those of the slot to choose from, and are used up. */
static uint32_t choose_row(struct search *search, uint32_t slot, uint64_t *rows, bool or_piece)
{
    const struct window *window = search->window;
    const struct slot *own = &window->slots.at[slot];
    const uint32_t preferred =
        own->preferred == NO_FACE ? NO_ROW : window->layer->rows[own->preferred];
    const uint64_t *wanted = window->wanted;
    const uint64_t *usual = window->sets[window->layer->number].usual;
    if (preferred < window->layer->tile_count ? bitset_has(rows, preferred)
                                              : preferred != NO_ROW && or_piece)
        return preferred < window->layer->tile_count ? preferred : PIECE_ROW;
    const uint32_t stored = stored_row(search, own->cell);
    if (stored != NO_ROW && !window->style.wanted && bitset_has(rows, stored))
        return stored;
    if (window->style.is_jigsaw &&
        (or_piece || bitset_has(rows, window->layer->rows[window->layer->background])))
        return or_piece ? PIECE_ROW : window->layer->rows[window->layer->background];
    if (window->style.wanted && bitset_meets(rows, wanted, window->words))
        rows_narrow(rows, wanted, window->words);
    else if (window->style.wanted && or_piece)
        return PIECE_ROW;
    else if (or_piece || bitset_meets(rows, usual, window->words))
        rows_narrow(rows, usual, window->words);
    return draw_by_odds(search, own->cell, rows, or_piece);
}

/* The search */

/* Of the undecided slots, the one with the fewest undecided neighbours: few pieces can reach it. */
static uint32_t most_enclosed_slot(struct search *search)
{
    const struct window *window = search->window;
    uint32_t best = NO_SLOT, fewest = UINT32_MAX;
    for (size_t i = 0; i < window->pending.count && fewest > 0; i++) {
        const uint32_t slot = window->pending.at[i];
        uint32_t open = 0;
        if (slot_is_decided(window, slot))
            continue;
        EACH_SIDE (side, search->board->map) {
            const uint32_t next = board_step(search->board, window->slots.at[slot].cell, side);
            open += next != NO_CELL && undecided_slot(window, next) != NO_SLOT;
        }
        best = open < fewest ? slot : best;
        fewest = MIN(open, fewest);
    }
    board_spend(search->board, window->pending.count / 16);
    return best;
}

/* The displaced slot with the fewest rows, else the next pending one, else NO_SLOT. */
static uint32_t next_slot(struct search *search, struct branch *branch)
{
    const struct window *window = search->window;
    uint32_t best = NO_SLOT;
    size_t fewest = SIZE_MAX, seen = 0;
    for (size_t i = branch->first_displaced;
         i < window->displaced.count && fewest > 1 && seen < MOST_COMPARED; i++) {
        const uint64_t *live = slot_live(window, window->displaced.at[i]);
        if (live[window->words] & IS_DECIDED) {
            branch->first_displaced += best == NO_SLOT;
            continue;
        }
        const size_t rows =
            bitset_count(live, window->words) + (live[window->words] & MAY_BE_PIECE);
        best = rows < fewest ? window->displaced.at[i] : best;
        fewest = MIN(rows, fewest);
        seen++;
    }
    for (; best == NO_SLOT && branch->first_pending < window->pending.count;
         branch->first_pending++)
        if (!slot_is_decided(window, window->pending.at[branch->first_pending]))
            return window->pending.at[branch->first_pending];
    return best;
}

/* False if nothing is left to decide. */
static bool next_branch(struct search *search, struct branch *branch)
{
    struct window *window = search->window;
    uint64_t *rows = window->choices;
    uint32_t slot =
        window->style.is_jigsaw ? most_enclosed_slot(search) : next_slot(search, branch);
    bool or_piece = false;
    if (slot != NO_SLOT) {
        rows_copy(rows, slot_live(window, slot), window->words);
        or_piece = slot_live(window, slot)[window->words] & MAY_BE_PIECE;
    }
    while (window->top && slot == NO_SLOT) {
        const struct broken_sum task = window->tasks.at[window->top - 1];
        slot = columns_find_remedy(search, task.column, task.place, rows, &or_piece);
        window->top = slot == NO_SLOT ? task.below : window->top;
    }
    if (slot == NO_SLOT)
        return false;
    const uint32_t row = choose_row(search, slot, rows, or_piece);
    *branch = (struct branch){slot,
                              row,
                              or_piece ? search_draw(search, window->pieces.count) : 0,
                              0,
                              window->trail.count,
                              search->draft->changes.count,
                              window->tasks.count,
                              window->displaced.count,
                              branch->first_pending,
                              branch->first_displaced,
                              window->top,
                              window->spare};
    return true;
}

static void take_back(struct search *search, const struct branch *branch)
{
    struct window *window = search->window;
    while (window->trail.count > branch->trail) {
        const struct old_word old = window->trail.at[--window->trail.count];
        window->live.at[old.place] = old.word;
    }
    draft_rewind(search->draft, branch->changes);
    window->tasks.count = branch->tasks;
    window->top = branch->top;
    window->displaced.count = branch->displaced;
    window->spare = branch->spare;
}

/* Tries a branch's row or its next piece. Where there is none left, it drops that row instead. */
static bool go_on(struct search *search, struct branch *branch, bool is_first)
{
    struct window *window = search->window;
    const uint32_t face = branch->row == PIECE_ROW ? next_piece_face(search, branch) : NO_FACE;
    if (face != NO_FACE || (is_first && branch->row != PIECE_ROW))
        return BOARD_PUSH(search->board, window->branches, *branch) &&
               (face != NO_FACE ? place_piece(search, window->slots.at[branch->slot].cell, face)
                                : place_tile(search, branch->slot, branch->row));
    return slot_drop(search, branch->slot, branch->row);
}

/*
 * Depth first, until nothing is left to decide or it has met too many dead ends. A row that fails
 * before anything is propagated counts as an eighth of one.
 */
static bool cover(struct search *search)
{
    struct window *window = search->window;
    const uint64_t most_failures = 8 * (WINDOW_FAILURES + window->pending.count / 2);
    const struct budget *budget = search->board->budget;
    const uint64_t end = budget->spent + 16 * window->pending.count +
                         ((uint64_t)WINDOW_NODES << word_lowest(random_next(&search->random) | 16));
    struct branch branch = {0};
    for (uint64_t failures = 0; next_branch(search, &branch);) {
        for (bool is_first = true;; is_first = false) {
            const bool is_placed = go_on(search, &branch, is_first);
            if (!board_spend(search->board, 0) || budget->spent > end)
                return false;
            if (propagate(search, is_placed))
                break;
            failures += is_placed || !is_first ? 8 : 1;
            if (window->branches.count == 0 || failures > most_failures)
                return false;
            branch = window->branches.at[--window->branches.count];
            take_back(search, &branch);
        }
    }
    return true;
}

/* A forced row may take a sum past its upper end, for the move to make good elsewhere. */
static bool apply_demands(struct search *search)
{
    struct window *window = search->window;
    const uint64_t *all = window->sets[window->layer->number].all;
    window->surplus = search->draft->surplus + (window->forces.count ? window->style.excess : 0);
    for (size_t i = 0; i < window->pending.count; i++) {
        if (!slot_narrow(search, window->pending.at[i], all, false, true))
            return false;
        if (!window->layer->is_free)
            BOARD_PUSH(search->board, window->queue, window->pending.at[i]);
    }
    for (size_t i = window->since; i < search->draft->changes.count; i++) {
        const struct face_change change = search->draft->changes.at[i];
        if (change.layer == window->layer->number && slot_of(window, change.cell) == NO_SLOT &&
            !announce(search, change.cell))
            return false;
    }
    for (size_t i = 0; i < window->forces.count; i += window->words + 1) {
        const uint32_t slot = (uint32_t)window->forces.at[i + window->words];
        if (slot == NO_SLOT || !slot_narrow(search, slot, window->forces.at + i, false, false))
            return false;
    }
    return true;
}

bool window_cover(struct search *search)
{
    return propagate(search, apply_demands(search)) && cover(search);
}
