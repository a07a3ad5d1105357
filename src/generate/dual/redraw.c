/*
 * A move of the search knows nothing of tables. Afterwards, a frame of the dual is searched round
 * what it has changed: outward from there, each window taking the pattern that changes least. The
 * frame grows until that succeeds.
 */
#include "generate/board/masks.h"
#include "generate/board/roles.h"
#include "generate/dual/dual.h"
#include "generate/odds/logarithm.h"

/* What a cell must go on showing. It is a key of `dual->demands`. */
enum demand_kind { SAME_MARKS, SAME_LOOK, SAME_PART, OTHER_PART };
enum { KIND, SUBJECT, VALUE, OFFSET, DEMAND_LENGTH };

struct redrawing {
    struct dual *dual;
    struct draft *draft;
    const struct constraint *focus;
    size_t changes; /* of the draft that are to be kept */
    struct random *random;
    bool minds_old;
};

/* False where there is no window. A stack that the table lacks is NO_TUPLE. */
static bool read_window(const struct dual *dual, uint32_t cell, uint32_t *stacks)
{
    if (cell == NO_CELL || !dual_window(dual, cell, stacks))
        return false;
    for (uint32_t i = 0; i < dual->table->patterns.length; i++)
        stacks[i] = table_stack_at(dual->primal->scenario, dual->table, dual->primal->layers->grid,
                                   stacks[i]);
    return true;
}

/* The dual's face for what a window shows, or BLANK if that is no pattern that may lie there. */
static uint32_t face_shown(const struct dual *dual, uint32_t window, const uint32_t *stacks)
{
    const struct window_table *table = dual->table;
    const uint32_t pattern = tuples_find(&table->patterns, stacks);
    const uint32_t sides =
        table->border ? table_sides_at(dual->primal->map, table, dual_start(dual, window)) : 0;
    return pattern != NO_TUPLE && pattern_lies_at(table, pattern, sides) ? dual->faces[pattern]
                                                                         : BLANK;
}

/* The dual's cell whose window has a cell of the map as that number, or NO_CELL. */
static uint32_t window_over(const struct dual *dual, uint32_t cell, uint32_t number)
{
    const struct map *map = dual->primal->map;
    return map_locate(
        &dual->scenario.map,
        point_minus(table_start(map, dual->table, map_position(map, cell), number), dual->origin));
}

/* A box of one storey round all of those. The stagger may push them by a cell. */
static struct box windows_over(const struct dual *dual, uint32_t cell)
{
    const struct map *map = dual->primal->map;
    const struct window_table *table = dual->table;
    const struct point at = point_minus(map_position(map, cell), dual->origin);
    return box_grown((struct box){at.x - table->width + 1, at.y - table->height + 1, table->width,
                                  table->height},
                     map_is_of_hexagons(map));
}

static bool is_broken_at(const struct dual *dual, uint32_t cell)
{
    uint32_t stacks[MAX_WINDOW_CELLS];
    for (uint32_t i = 0; i < dual->table->patterns.length; i++) {
        const uint32_t window = window_over(dual, cell, i);
        if (read_window(dual, window, stacks) && face_shown(dual, window, stacks) == BLANK)
            return true;
    }
    return false;
}

static void catch_up(const struct dual *dual, uint32_t cell)
{
    const struct layer *layer = dual->board.layers;
    uint32_t stacks[MAX_WINDOW_CELLS];
    if (!read_window(dual, cell, stacks))
        return;
    layer->grid[cell] = face_shown(dual, cell, stacks);
    layer->states[cell] = layer->grid[cell] == BLANK ? CELL_OPEN : CELL_FILLED;
}

/* Demands */

/* What a constraint's selectors make of a stack, as one number. */
static uint32_t marks_of(const struct dual *dual, const struct constraint *focus,
                         const uint32_t *looks)
{
    const struct profile profile = constraint_profile(focus);
    const struct selector *const selectors[] = {profile.of, profile.to,
                                                profile.walk ? &profile.walk->through : NULL};
    uint32_t all = 0;
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        uint32_t marks = 0;
        for (uint32_t layer = 0;
             selectors[i] && selectors[i]->parts && layer < dual->table->stacks.length; layer++)
            marks |= selectors[i]->parts[dual->primal->scenario->orientations[looks[layer]].part];
        all = all << 1 | marks_match(marks);
    }
    return all;
}

static bool meets_demand(const struct redrawing *work, const uint32_t *demand,
                         const uint32_t *looks)
{
    const struct orientation *orientations = work->dual->primal->scenario->orientations;
    if (demand[KIND] == SAME_MARKS)
        return marks_of(work->dual, work->focus, looks) == demand[VALUE];
    const uint32_t look = looks[demand[SUBJECT]];
    return demand[KIND] == SAME_LOOK
               ? look == demand[VALUE]
               : (orientations[look].part == demand[VALUE]) == (demand[KIND] == SAME_PART);
}

static const uint64_t *rows_meeting(const struct redrawing *work, const uint32_t *demand)
{
    struct dual *dual = work->dual;
    const struct window_table *table = dual->table;
    const struct layer *layer = dual->board.layers;
    dual->demands.length = DEMAND_LENGTH;
    const uint32_t number = tuples_enter(&dual->primal->arena, &dual->demands, demand);
    if (number < dual->demanded.count)
        return dual->demanded.at[number];
    uint64_t *rows = BOARD_NEW(dual->primal, uint64_t, layer->words);
    if (dual->primal->arena.failed || !BOARD_PUSH(dual->primal, dual->demanded, rows))
        return layer->all;
    for (uint32_t row = 0; row < layer->stencil.row_count; row++) {
        const uint32_t *stacks = tuple_at(&table->patterns, dual->patterns[layer->faces[row]]);
        if (meets_demand(work, demand, tuple_at(&table->stacks, stacks[demand[OFFSET]])))
            bitset_add(rows, row);
    }
    board_spend(dual->primal, layer->stencil.row_count / 16);
    return rows;
}

static uint32_t number_of_tracker(const struct draft *draft, const struct constraint *constraint)
{
    uint32_t number = 0;
    while (number < draft->tracker_count && draft->trackers[number].constraint != constraint)
        number++;
    return number;
}

/* A thing that has come must stay, and one that has gone must not come back. */
static void find_demand(const struct redrawing *work, const struct face_change *change,
                        uint32_t *demand)
{
    const struct dual *dual = work->dual;
    const struct board *board = dual->primal;
    const struct face *faces = board->scenario->faces;
    const uint32_t face = change_new_face(work->draft, change);
    uint32_t looks[MAX_LAYERS] = {0};
    for (uint32_t left = dual->table->layers; left; left &= left - 1)
        looks[word_lowest(left)] =
            look_of(faces, board->layers[word_lowest(left)].grid[change->cell]);
    const uint32_t marks = work->focus ? marks_of(dual, work->focus, looks) : 0;
    const struct walk *walk = work->focus ? constraint_profile(work->focus).walk : NULL;
    looks[change->layer] = look_of(faces, change->old_face);
    demand[SUBJECT] = change->layer;
    if (faces[face].piece != BLANK || (walk && walk->via)) {
        demand[KIND] = SAME_LOOK;
        demand[VALUE] = look_of(faces, face);
    } else if (work->focus && marks != marks_of(dual, work->focus, looks)) {
        demand[KIND] = SAME_MARKS;
        demand[SUBJECT] = number_of_tracker(work->draft, work->focus);
        demand[VALUE] = marks;
    } else {
        const bool is_removal = face == board->layers[change->layer].background &&
                                !(board->roles[face] & ROLE_SCARCE) && change->old_face != face;
        demand[KIND] = is_removal ? OTHER_PART : SAME_PART;
        demand[VALUE] = part_shown(&faces[is_removal ? change->old_face : face]);
    }
}

/* The search of a frame */

static bool apply_demands(const struct redrawing *work)
{
    struct dual *dual = work->dual;
    const uint32_t words = dual->board.layers->words;
    for (size_t c = 0; c < work->changes; c++) {
        const struct face_change *change = &work->draft->changes.at[c];
        uint32_t demand[DEMAND_LENGTH] = {0};
        bool is_known = false;
        for (uint32_t i = dual->table->patterns.length;
             table_has_layer(dual->table, change->layer) && i-- > 0;) {
            const uint32_t place = dual_place(dual, window_over(dual, change->cell, i));
            if (place == ABSENT)
                continue;
            if (!is_known)
                find_demand(work, change, demand);
            is_known = true;
            demand[OFFSET] = i;
            dual_put_next(dual, place);
            if (!rows_narrow(frame_live(&dual->frame, place), rows_meeting(work, demand), words))
                return false;
        }
    }
    return true;
}

static uint32_t cells_changed(const struct dual *dual, uint32_t pattern, const uint32_t *shown)
{
    const uint32_t *stacks = tuple_at(&dual->table->patterns, pattern);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < dual->table->patterns.length; i++)
        changed += stacks[i] != shown[i];
    return changed;
}

/* Each cell that a pattern would change takes much of its weight. */
static void weigh(void *data, uint32_t place, const uint64_t *rows, uint64_t *weights)
{
    const struct dual *dual = data;
    const struct layer *layer = dual->board.layers;
    const uint32_t length = dual->table->patterns.length;
    const uint32_t *shown = dual->shown.at + (size_t)place * length;
    uint32_t fewest = UINT32_MAX;
    FOR_EACH_ROW (row, rows, layer->words) {
        uint32_t changed = cells_changed(dual, dual->patterns[layer->faces[row]], shown);
        changed += 2U * (changed && (dual->board.roles[layer->faces[row]] & ROLE_SCARCE));
        weights[row] = changed + (changed ? 2 : 0);
        fewest = MIN(fewest, (uint32_t)weights[row]);
    }
    FOR_EACH_ROW (row, rows, layer->words)
        weights[row] = log_scale(MOST_WEIGHT,
                                 (log_of(dual->odds.layers->weights[row]) - 32 * LOG_TWO) / 2 -
                                     (int64_t)(weights[row] - fewest) * CHANGE_DOUBLINGS * LOG_TWO);
}

/* False if that would take a piece apart, or need one. */
static bool write_stack(const struct redrawing *work, uint32_t cell, uint32_t stack)
{
    const struct board *board = work->dual->primal;
    for (uint32_t left = work->dual->table->layers; left; left &= left - 1) {
        const struct layer *layer = &board->layers[word_lowest(left)];
        const uint32_t look = tuple_at(&work->dual->table->stacks, stack)[layer->number];
        const uint32_t face = face_alone(board, layer->number, look);
        if (look == look_of(board->scenario->faces, layer->grid[cell]))
            continue;
        if (face == NO_FACE || layer->states[cell] == CELL_KEPT ||
            board_face(board, layer->number, cell)->piece != BLANK)
            return false;
        draft_put(work->draft, layer->number, cell, face);
    }
    return true;
}

static bool write_frame(const struct redrawing *work)
{
    const struct dual *dual = work->dual;
    const uint32_t length = dual->table->patterns.length;
    const size_t before = work->draft->changes.count;
    uint32_t cells[MAX_WINDOW_CELLS];
    for (size_t n = 0; n < dual->order.count; n++) {
        const uint32_t place = dual->order.at[n],
                       face = dual->board.layers->faces[dual->frame.rows.at[place]];
        const uint32_t *stacks = tuple_at(&dual->table->patterns, dual->patterns[face]);
        if (face == dual->board.layers->grid[dual->frame.cells.at[place]] ||
            !dual_window(dual, dual->frame.cells.at[place], cells))
            continue;
        for (uint32_t i = 0; i < length; i++)
            if (!write_stack(work, cells[i], stacks[i])) {
                draft_rewind(work->draft, before);
                return false;
            }
    }
    return true;
}

static bool redraw_box(const struct redrawing *work, struct box box)
{
    struct dual *dual = work->dual;
    const struct map *map = &dual->scenario.map;
    const struct frame *frame = &dual->frame;
    const struct box ring = box_clipped_to_storey(map, box_grown(box, 1));
    const size_t length = dual->table->patterns.length;
    for (int32_t i = 0; ring.height > 0 && i < ring.width * ring.height * map_depth(map); i++) {
        const int32_t row = i / ring.width;
        const uint32_t cell =
            map_locate(map, (struct point){ring.x + i % ring.width, ring.y + row % ring.height,
                                           row / ring.height});
        uint32_t orbit[MAX_ORBIT];
        for (uint32_t n = cell == NO_CELL ? 0 : map_orbit(map, cell, orbit); n-- > 0;)
            catch_up(dual, orbit[n]);
    }
    if (!dual_open_frame(dual, box, ALLOW_SCARCE) || !apply_demands(work) ||
        !board_had_memory(dual->primal, LIST_RESERVE(dual->shown, frame->cells.count * length)))
        return false;
    for (size_t i = 0; work->minds_old && i < frame->order.count; i++)
        read_window(dual, frame->cells.at[frame->order.at[i]],
                    dual->shown.at + frame->order.at[i] * length);
    const struct stencil_hooks hooks = {dual, .weigh = work->minds_old ? weigh : NULL};
    return dual_solve_frame(dual, hooks, MENDING_FAILURES, work->random) && write_frame(work);
}

/* The windows over a change, and over the later ones that are close to it. */
static struct box gather_changes(const struct redrawing *work, size_t first)
{
    const struct dual *dual = work->dual;
    struct box box = windows_over(dual, work->draft->changes.at[first].cell);
    for (size_t c = first + 1; c < work->changes; c++) {
        const struct box own = windows_over(dual, work->draft->changes.at[c].cell),
                         both = box_union(box, own);
        if (table_has_layer(dual->table, work->draft->changes.at[c].layer) &&
            both.width <= MIN(box.width + 2 * own.width, WIDEST_MENDING) &&
            both.height <= MIN(box.height + 2 * own.height, WIDEST_MENDING))
            box = both;
    }
    return box;
}

static bool mend(const struct redrawing *work, int32_t most)
{
    for (size_t c = 0; c < work->changes; c++) {
        const struct face_change change = work->draft->changes.at[c];
        if (!table_has_layer(work->dual->table, change.layer) ||
            !is_broken_at(work->dual, change.cell))
            continue;
        const struct box box = gather_changes(work, c);
        for (int32_t margin = 0; !redraw_box(work, box_grown(box, margin)); margin = 2 * margin + 2)
            if (2 * margin + 2 > most || !board_spend(work->dual->primal, 0))
                return false;
    }
    return true;
}

bool duals_mend(struct duals *duals, struct draft *draft, const struct constraint *focus,
                int32_t margin, struct random *random)
{
    EACH_IN (struct dual, dual, *duals)
        if (word_lowest(dual->table->layers) <= draft->stage &&
            !mend(&(struct redrawing){dual, draft, focus, draft->changes.count, random, true},
                  margin))
            return false;
    return true;
}

/* The fewest cells in which a window differs from one of some rows, or UINT32_MAX. */
static uint32_t least_change(const struct dual *dual, uint32_t window, const uint64_t *rows)
{
    const struct layer *layer = dual->board.layers;
    const uint32_t sides = table_sides_at(dual->primal->map, dual->table, dual_start(dual, window));
    uint32_t shown[MAX_WINDOW_CELLS], fewest = UINT32_MAX, seen = 0;
    if (!read_window(dual, window, shown))
        return 0;
    FOR_EACH_ROW (row, rows, layer->words) {
        const uint32_t pattern = dual->patterns[layer->faces[row]];
        if (pattern_lies_at(dual->table, pattern, sides))
            fewest = MIN(fewest, cells_changed(dual, pattern, shown));
        seen++;
    }
    board_spend(dual->primal, 1 + seen / 16);
    return fewest;
}

/* It is the mean of the windows, since a cell at the rim has fewer. */
int64_t duals_upheaval(struct duals *duals, uint32_t cell, uint32_t face, int64_t harm)
{
    const struct face *faces = duals->at->primal->scenario->faces;
    int64_t sum = 0, windows = 0;
    EACH_IN (struct dual, dual, *duals) {
        uint32_t demand[DEMAND_LENGTH] = {SAME_LOOK, faces[face].layer, look_of(faces, face)};
        for (uint32_t i = dual->table->patterns.length;
             table_has_layer(dual->table, faces[face].layer) && i-- > 0;) {
            const uint32_t window = window_over(dual, cell, i);
            if (window == NO_CELL)
                continue;
            demand[OFFSET] = i;
            const uint32_t changed =
                least_change(dual, window, rows_meeting(&(struct redrawing){.dual = dual}, demand));
            if (changed == UINT32_MAX)
                return TOO_COSTLY;
            sum += MAX(changed, 1) - 1;
            windows++;
        }
    }
    return harm + sum * UNIT * FIRST_WEIGHT / MAX(windows, 1);
}

bool duals_redraw(struct duals *duals, struct draft *draft, const struct constraint *table,
                  struct box box, struct random *random)
{
    EACH_IN (struct dual, dual, *duals)
        if (dual->constraint == table)
            return redraw_box(&(struct redrawing){dual, draft, .random = random},
                              (struct box){box.x - dual->origin.x, box.y - dual->origin.y,
                                           box.width, box.height});
    return false;
}
