#include "generate/search/columns.h"

#include <stdlib.h>

#include "generate/cost/proximity.h"

struct term_watch {
    const struct local_column *column;
    uint32_t term;
};

/* Whether a cell matches a selector, or on one layer has a tile of it. */
struct literal {
    const struct selector *selector;
    uint32_t layers;
    uint8_t *marks;        /* of each face */
    uint32_t piece_layers; /* those on which a piece may make it hold */
    /* For each layer, the tiles that make it hold: by themselves, and with another layer's help. */
    uint64_t *tiles;
    LIST(struct term_watch) watches[2]; /* the terms to look at when it fails, and when it holds */
};

struct sum_term {
    struct point offset;
    struct literal *literal;
};

/* The guard is term 0, and no part of the sum. */
struct local_column {
    const struct tracker *tracker;
    uint64_t first_key; /* the tracker's key for it, less the guard's cell */
    struct range is;
    bool is_whole; /* whether it holds where a term is off the map or the area; else that one fails
                    */
    uint32_t term_count;
    struct sum_term *terms;
};

struct columns {
    LIST(struct literal *) literals;
    LIST(const struct tracker *) spacings; /* those too wide for a column for each pair */
    uint64_t vetoes;                       /* the trackers that have no columns */
};

enum truth { FAILS, HOLDS, OPEN };

/* What a term comes to in one cell. */
struct term_reading {
    enum truth truth;
    bool holds_now; /* with the face that the cell has for the time being */
    uint32_t slot;
    const uint64_t *tiles;
};

static uint32_t marks_on(const struct board *board, const struct literal *literal, uint32_t layers,
                         uint32_t cell)
{
    uint32_t marks = 0;
    for (layers &= literal->layers; layers; layers &= layers - 1)
        marks |= literal->marks[board->layers[word_lowest(layers)].grid[cell]];
    return marks;
}

ALWAYS_INLINE struct term_reading read_literal(const struct search *search,
                                               const struct literal *literal, uint32_t cell)
{
    const struct window *window = search->window;
    const uint32_t own = 1U << window->layer->number, words = window->words;
    const uint32_t others = marks_on(search->board, literal, ~own, cell);
    const bool holds = marks_match(others | literal->marks[window->layer->grid[cell]]);
    const uint32_t slot = (literal->layers & own) && !(others & SELECTOR_BARRED)
                              ? undecided_slot(window, cell)
                              : NO_SLOT;
    if (slot == NO_SLOT)
        return (struct term_reading){holds ? HOLDS : FAILS, holds, NO_SLOT, NULL};
    const uint64_t *live = slot_live(window, slot);
    const uint64_t *tiles =
        literal->tiles + (size_t)(2 * window->layer->number + others) * search->board->most_words;
    uint64_t can_hold = 0, can_fail = 0;
    for (uint32_t w = 0; w < words; w++) {
        can_hold |= live[w] & tiles[w];
        can_fail |= live[w] & ~tiles[w];
    }
    const bool is_open = live[words] != IS_TOUCHED || (can_hold && can_fail);
    return (struct term_reading){is_open    ? OPEN
                                 : can_hold ? HOLDS
                                            : FAILS,
                                 is_open ? holds : can_hold != 0, slot, tiles};
}

/* How many terms of a sum hold for sure, may yet hold, and hold for the time being. */
struct sum_reading {
    struct term_reading terms[1 + MOST_COLUMN_TERMS];
    int64_t sure, possible, now;
};

/* False if the column is sure to have nothing to say. */
static bool read_column(const struct search *search, const struct local_column *column,
                        uint32_t anchor, struct sum_reading *sum)
{
    const struct area *in = &column->tracker->constraint->in;
    sum->terms[0] = read_literal(search, column->terms->literal, anchor);
    if (sum->terms[0].truth == FAILS || !area_has(in, anchor))
        return false;
    sum->sure = sum->possible = sum->now = 0;
    for (uint32_t i = 1; i < column->term_count; i++) {
        const struct sum_term *term = &column->terms[i];
        const uint32_t cell = board_shift(search->board, anchor, term->offset);
        const bool is_there = cell != NO_CELL && area_has(in, cell);
        if (!is_there && column->is_whole)
            return false;
        sum->terms[i] = is_there ? read_literal(search, term->literal, cell)
                                 : (struct term_reading){.truth = FAILS};
        sum->sure += sum->terms[i].truth == HOLDS;
        sum->possible += sum->terms[i].truth != FAILS;
        sum->now += sum->terms[i].holds_now;
        const int64_t unread = column->term_count - 1 - i;
        if (column->is.low == 0 &&
            (sum->possible + unread <= column->is.high ||
             (sum->now + unread <= column->is.high && sum->sure + unread < column->is.high)))
            return false;
    }
    return true;
}

static bool may_stay_piece(const struct search *search, const struct sum_term *term, bool holds)
{
    return !holds || (term->literal->piece_layers >> search->window->layer->number & 1);
}

static bool impose(struct search *search, const struct sum_term *term, struct term_reading reading,
                   bool holds)
{
    return reading.truth != OPEN || slot_narrow(search, reading.slot, reading.tiles, !holds,
                                                may_stay_piece(search, term, holds));
}

/* A violation that was there before the move, and that the window cannot mend, is no dead end. */
static bool propagate_column(struct search *search, const struct local_column *column,
                             uint32_t anchor)
{
    struct sum_reading sum;
    if (!read_column(search, column, anchor, &sum))
        return true;
    const struct term_reading guard = sum.terms[0];
    if (sum.sure > column->is.high || sum.possible < column->is.low)
        return guard.truth == OPEN
                   ? impose(search, column->terms, guard, false)
                   : violations_get(&column->tracker->violations, column->first_key + anchor) > 0;
    if (guard.truth == HOLDS && (sum.sure == column->is.high || sum.possible == column->is.low)) {
        for (uint32_t i = 1; i < column->term_count; i++)
            if (!impose(search, &column->terms[i], sum.terms[i], sum.sure < column->is.high))
                return false;
        if (search->window->pieces.count == 0)
            return true;
    }
    if (guard.holds_now && !range_has(column->is, sum.now))
        window_push_task(search, column, anchor);
    return true;
}

/* A tile that is too close and not yet decided must make way. */
static bool displace(void *data, struct item item)
{
    struct search *search = data;
    const struct window *window = search->window;
    const uint32_t slot = item.layer == window->layer->number && !item.is_piece
                              ? undecided_slot(window, item.cell)
                              : NO_SLOT;
    return slot != NO_SLOT && slot_drop(search, slot, window->layer->rows[item.face]);
}

static bool keep_apart(struct search *search, const struct tracker *tracker, uint32_t cell)
{
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    const bool is_mutual = tracker->proximity->of == tracker->proximity->to && !sum->sides;
    struct item items[2];
    for (uint32_t backward = 0; backward < (is_mutual ? 1 : 2); backward++)
        for (uint32_t i = items_anchored(search->board, backward ? &sum->to : &sum->of, cell,
                                         search->window->layer->grid[cell], items);
             i-- > 0;)
            if (!proximity_scan(search->board, tracker->proximity, items[i], backward, displace,
                                search))
                return false;
    return true;
}

bool columns_propagate(struct search *search, uint32_t cell)
{
    const struct board *board = search->board;
    const struct columns *columns = search->columns;
    const uint32_t layer = search->window->layer->number;
    if (draft_clashes(search->draft, columns->vetoes, layer, cell))
        return false;
    for (size_t i = 0; i < columns->spacings.count; i++)
        if ((search->draft->interests[search->window->layer->grid[cell]] &
             columns->spacings.at[i]->interest) &&
            !keep_apart(search, columns->spacings.at[i], cell))
            return false;
    for (size_t i = 0; i < columns->literals.count; i++) {
        const struct literal *literal = columns->literals.at[i];
        if (!(literal->layers >> layer & 1))
            continue;
        const bool holds = marks_match(marks_on(board, literal, UINT32_MAX, cell));
        const struct term_watch *watch = literal->watches[holds].at;
        for (size_t left = literal->watches[holds].count; left; left--, watch++) {
            const struct sum_term *term = &watch->column->terms[watch->term];
            const uint32_t anchor = board_shift(board, cell, point_times(term->offset, -1));
            if (anchor != NO_CELL && watch->column->tracker->stage <= search->draft->stage &&
                !propagate_column(search, watch->column, anchor))
                return false;
        }
        board_spend(search->board, literal->watches[holds].count / 6);
    }
    return true;
}

uint32_t columns_find_remedy(struct search *search, const struct local_column *column,
                             uint32_t anchor, uint64_t *rows, bool *or_piece)
{
    const struct window *window = search->window;
    struct sum_reading sum;
    if (!read_column(search, column, anchor, &sum) || !sum.terms[0].holds_now ||
        range_has(column->is, sum.now))
        return NO_SLOT;
    const uint32_t first = search_draw(search, column->term_count);
    for (uint32_t turn = 0; turn < column->term_count; turn++) {
        const uint32_t i = (first + turn) % column->term_count;
        const struct term_reading term = sum.terms[i];
        const bool must_hold = i > 0 && sum.now < column->is.low;
        if (term.truth != OPEN || term.holds_now == must_hold ||
            !slot_narrow(search, term.slot, search->window->layer->all, false, true))
            continue;
        const uint64_t *live = slot_live(window, term.slot);
        for (uint32_t w = 0; w < window->words; w++)
            rows[w] = live[w] & (must_hold ? term.tiles[w] : ~term.tiles[w]);
        *or_piece = (live[window->words] & MAY_BE_PIECE) &&
                    may_stay_piece(search, &column->terms[i], must_hold);
        if (*or_piece || bitset_meets(rows, rows, window->words))
            return term.slot;
    }
    return NO_SLOT;
}

/* Building */

static void describe_literal(const struct board *board, struct literal *literal, bool matches_cells)
{
    for (uint32_t number = 1; number < board->scenario->face_count; number++) {
        const struct face *face = &board->scenario->faces[number];
        if (literal->layers >> face->layer & 1)
            literal->marks[number] =
                (uint8_t)(matches_cells ? selector_marks(literal->selector, face)
                                        : selector_has(literal->selector, face->tile));
        if (face->piece != BLANK &&
            (literal->marks[number] == SELECTOR_CHOSEN || word_count(literal->layers) > 1))
            literal->piece_layers |= 1U << face->layer;
    }
    for (const struct layer *layer = board->layers; layer < board->layers + board->layer_count;
         layer++)
        for (uint32_t row = 0; row < layer->tile_count; row++) {
            uint64_t *tiles = literal->tiles + (size_t)2 * layer->number * board->most_words;
            if (literal->marks[layer->faces[row]] == SELECTOR_CHOSEN)
                bitset_add(tiles, row);
            if (!(literal->marks[layer->faces[row]] & SELECTOR_BARRED))
                bitset_add(tiles + board->most_words, row);
        }
}

/* With `layers` 0 it matches cells. NULL when memory runs out. */
static struct literal *literal_for(struct search *search, const struct selector *selector,
                                   uint32_t layers)
{
    struct board *board = search->board;
    struct columns *columns = search->columns;
    const bool matches_cells = layers == 0;
    if (matches_cells)
        layers = selector_layers(board->scenario, selector, SELECTOR_CHOSEN | SELECTOR_BARRED);
    for (size_t i = columns->literals.count; i-- > 0;)
        if (columns->literals.at[i]->selector == selector &&
            columns->literals.at[i]->layers == layers)
            return columns->literals.at[i];
    struct literal *literal = BOARD_NEW(board, struct literal, 1);
    if (!literal)
        return NULL;
    *literal = (struct literal){
        selector, layers, BOARD_NEW(board, uint8_t, board->scenario->face_count),
        .tiles = BOARD_NEW(board, uint64_t, (size_t)2 * board->layer_count * board->most_words)};
    if (!board_goes_on(board) || !BOARD_PUSH(board, columns->literals, literal))
        return NULL;
    describe_literal(board, literal, matches_cells);
    return literal;
}

static bool add_column(struct search *search, struct local_column start,
                       const struct sum_term *terms)
{
    struct board *board = search->board;
    struct local_column *column = BOARD_NEW(board, struct local_column, 1);
    start.terms = BOARD_NEW(board, struct sum_term, start.term_count);
    if (board->arena.failed)
        return false;
    *column = start;
    for (uint32_t i = 0; i < start.term_count; i++) {
        struct literal *literal = terms[i].literal;
        column->terms[i] = terms[i];
        if (!literal ||
            ((i == 0 || start.is.high < start.term_count - 1) &&
             !BOARD_PUSH(board, literal->watches[true], (struct term_watch){column, i})) ||
            (i > 0 && start.is.low > 0 &&
             !BOARD_PUSH(board, literal->watches[false], (struct term_watch){column, i})))
            return false;
    }
    return true;
}

/* The first cell is the guard, and not all the others may match. */
static bool add_patterns(struct search *search, const struct tracker *tracker)
{
    const struct pattern_sum *sum = &tracker->constraint->pattern;
    struct sum_term terms[1 + MOST_COLUMN_TERMS];
    for (uint32_t p = 0; p < sum->pattern_count; p++) {
        const struct pattern_cell *cells = sum->patterns[p].cells;
        const uint32_t count = sum->patterns[p].cell_count;
        if (count > COUNT_OF(terms)) {
            search->columns->vetoes |= tracker->interest;
            continue;
        }
        for (uint32_t i = 0; i < count; i++)
            terms[i] = (struct sum_term){pattern_offset(cells, &cells[i]),
                                         literal_for(search, cells[i].selector, 0)};
        if (!add_column(search,
                        (struct local_column){tracker,
                                              (uint64_t)p * search->board->cells,
                                              {0, (int64_t)count - 2},
                                              true,
                                              .term_count = count},
                        terms))
            return false;
    }
    return true;
}

/* Returns how many terms there are with the guard, or 0 if there would be too many. */
static uint32_t list_vicinity(struct search *search, const struct tracker *tracker, uint32_t layer,
                              struct sum_term *terms)
{
    const struct proximity *proximity = tracker->proximity;
    const struct selector *to = &tracker->constraint->vicinity.to;
    uint32_t count = 1;
    for (uint32_t layers = proximity->to->layers; layers; layers &= layers - 1)
        for (int32_t dy = -proximity->reach; dy <= proximity->reach; dy++) {
            const struct line_span span = proximity->spans[proximity->reach + dy];
            for (int32_t dx = span.low; dx <= span.high; dx++) {
                if (!dx && !dy && (!proximity->has_centre || word_lowest(layers) == layer))
                    continue;
                if (count > MOST_COLUMN_TERMS)
                    return 0;
                terms[count++] = (struct sum_term){
                    {dx, dy, 0}, literal_for(search, to, 1U << word_lowest(layers))};
            }
        }
    return count;
}

static bool has_pieces(const struct index *index)
{
    for (uint32_t i = 0; i < index->plane_count; i++)
        if (index->planes[i].is_piece)
            return true;
    return false;
}

/* Where nothing may be close, each pair is a column of its own. */
static bool add_vicinity(struct search *search, const struct tracker *tracker)
{
    const struct map *map = search->board->map;
    const struct proximity *proximity = tracker->proximity;
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    const bool has_spans =
        map_is_of_squares(map) || (map_is_of_hexagons(map) && !map->wrap_x && !map->wrap_y);
    const bool is_simple = has_spans && !has_pieces(proximity->of) && !has_pieces(proximity->to) &&
                           (!map->wrap_x || 2 * proximity->reach < map->width) &&
                           (!map->wrap_y || 2 * proximity->reach < map->height);
    struct sum_term terms[1 + MOST_COLUMN_TERMS];
    for (uint32_t layers = proximity->of->layers; layers; layers &= layers - 1) {
        const uint32_t layer = word_lowest(layers);
        const uint32_t count = is_simple ? list_vicinity(search, tracker, layer, terms) : 0;
        struct local_column column = {tracker, (uint64_t)2 * layer * search->board->cells, sum->is,
                                      false, .term_count = count};
        if (sum->is.high == 0 && (count == 0 || count > 1 + MOST_PAIRED_TERMS))
            return BOARD_PUSH(search->board, search->columns->spacings, tracker);
        if (count == 0) {
            search->columns->vetoes |= tracker->interest;
            continue;
        }
        terms[0] = (struct sum_term){{0}, literal_for(search, &sum->of, 1U << layer)};
        if (sum->is.high > 0 && !add_column(search, column, terms))
            return false;
        column.term_count = 2;
        for (uint32_t i = 1; sum->is.high == 0 && i < count; i++)
            if (!add_column(search, column, (struct sum_term[]){terms[0], terms[i]}))
                return false;
    }
    return true;
}

bool columns_start(struct search *search)
{
    search->columns = BOARD_NEW(search->board, struct columns, 1);
    EACH_TRACKER (tracker, search->draft)
        if (!search->columns || (tracker->kind == SUM_PATTERN && !add_patterns(search, tracker)) ||
            (tracker->kind == SUM_VICINITY && !add_vicinity(search, tracker)))
            return false;
    return true;
}

void columns_free(struct search *search)
{
    for (size_t i = 0; search->columns && i < search->columns->literals.count; i++) {
        free(search->columns->literals.at[i]->watches[false].at);
        free(search->columns->literals.at[i]->watches[true].at);
    }
    if (search->columns) {
        free(search->columns->literals.at);
        free(search->columns->spacings.at);
    }
}
