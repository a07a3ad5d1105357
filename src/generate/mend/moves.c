#include "generate/mend/moves.h"

#include "generate/board/ties.h"
#include "generate/draft/pairs.h"
#include "generate/draft/things.h"
#include "generate/mend/mainland.h"
#include "generate/odds/wishes.h"

enum { NEARBY = 2, MOST_REFUSALS = 2000, MOST_REHOMED = 8 };

static uint32_t layers_begun(const struct editor *editor)
{
    return (uint32_t)((UINT64_C(2) << editor->draft->stage) - 1);
}

/* One of an orientation's faces that a thing of the selector covers, or BLANK. */
static uint32_t draw_covered_face(struct board *board, const struct selector *selector,
                                  const struct orientation *shape)
{
    const uint32_t start = board_draw(board, shape->face_count);
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const uint32_t face = shape->first_face + (start + i) % shape->face_count;
        if (selector_covers(selector, &board->scenario->faces[face]))
            return face;
    }
    return BLANK;
}

/*
 * Pieces that only contain a selected tile, and parts of weight 0, are for when nothing else is
 * selected, or nothing else has helped.
 */
uint32_t move_draw_face(struct editor *editor, const struct selector *selector, uint32_t layers)
{
    struct board *board = editor->board;
    const struct scenario *scenario = board->scenario;
    const bool evenly = editor->stuck > 4 && board_chance(board, 4);
    uint32_t chosen = BLANK;
    uint64_t total = 0;
    for (uint32_t pass = evenly ? 2 : 0; chosen == BLANK && pass < 3; pass++)
        for (uint32_t number = 1; number < scenario->orientation_count; number++) {
            const struct orientation *shape = &scenario->orientations[number];
            const struct part *part = &scenario->parts[shape->part];
            if (!(layers >> part->layer & 1) || !part->alone ||
                !(selector_has(selector, shape->part) || (pass > 0 && part->is_piece)))
                continue;
            const uint64_t weight = pass == 2 ? 1 : odds_weight(scenario, shape->first_face);
            const uint32_t face = weight ? draw_covered_face(board, selector, shape) : BLANK;
            if (face != BLANK && orientation_fits_map(scenario, number) &&
                random_below(&board->random, total += weight) < weight)
                chosen = face;
        }
    return chosen;
}

static uint32_t draw_stride(struct board *board, uint32_t count)
{
    for (;;) {
        const uint32_t stride = 1 + board_draw(board, count);
        if (gcd(count, stride) == 1)
            return stride;
    }
}

/* Goes through the sites from a random one by a random stride, which comes to each once. */
uint32_t move_draw_site(struct editor *editor, uint32_t face, struct sites sites)
{
    struct board *board = editor->board;
    if (sites.count == 0)
        return NO_CELL;
    const bool rudely =
        !editor->is_pinning && (sites.count == 1 || (editor->stuck > 2 && board_chance(board, 4)));
    const uint32_t stride = draw_stride(board, sites.count);
    uint32_t at = board_draw(board, sites.count), found = NO_CELL, tried = 0;
    for (uint32_t refusals = 0; tried < sites.count && refusals < MOST_REFUSALS; tried++) {
        at = at >= sites.count - stride ? at - (sites.count - stride) : at + stride;
        const uint32_t cell = sites.cells ? sites.cells[at] : at;
        if (!edit_has_room(editor, cell, face, rudely))
            continue;
        if (found == NO_CELL ||
            odds_drift(editor->odds, face, cell) > odds_drift(editor->odds, face, found))
            found = cell;
        if (odds_accept(editor->odds, face, cell) &&
            (rudely || (mainland_has(editor->draft, face, cell) &&
                        wishes_welcome(editor->odds, face, cell)))) {
            found = cell;
            break;
        }
        refusals++;
    }
    board_spend(board, tried / 32);
    return found;
}

uint32_t move_draw_wanted_site(struct editor *editor, uint32_t face)
{
    struct board *board = editor->board;
    const struct face *own = &board->scenario->faces[face];
    uint32_t cell = NO_CELL, offers = 0;
    for (size_t i = 0; i < editor->draft->trackers.count; i++) {
        const struct pairs_tracker *pairs = as_pairs(editor->draft->trackers.at[i]);
        if (!pairs || pairs->is.low == 0)
            continue;
        const bool helps_others =
            selector_covers(pairs->to.selector, own) && pairs->tracker.faults.count;
        const struct roster *roster = helps_others ? &pairs->tracker.faults : &pairs->to.things;
        const bool helps_itself = selector_covers(pairs->of.selector, own) && !editor->is_pinning;
        if ((helps_others || helps_itself) && roster->count && board_chance(board, ++offers))
            cell = pairs_draw_cell(board, pairs, thing_of_key(board, roster_draw(board, roster)),
                                   !helps_others);
    }
    return cell;
}

/* A placed thing of the selector that a count holds to a number, and whether that is at its aim. */
static bool draw_counted(struct editor *editor, const struct selector *selector, uint32_t part,
                         struct thing *thing, bool *is_full)
{
    for (size_t i = 0; i < editor->draft->trackers.count; i++) {
        const struct count_tracker *count = as_count(editor->draft->trackers.at[i]);
        if (!count || !count->things.count || !selector_has(&count->of, part) ||
            count->tracker.rule->group.is.high == RANGE_OPEN)
            continue;
        *is_full = count->group_count > 1 || count->groups->number >= count->groups->bounds.high;
        for (uint32_t tries = 0; tries < 16; tries++) {
            *thing = thing_of_key(editor->board, roster_draw(editor->board, &count->things));
            if (selector_has(selector, thing_part(editor->board, *thing)))
                return true;
        }
    }
    return false;
}

bool move_bring(struct editor *editor, const struct selector *selector, struct sites sites,
                bool anew)
{
    struct board *board = editor->board;
    const uint32_t face = move_draw_face(editor, selector, layers_begun(editor));
    const uint32_t cell = face == BLANK ? NO_CELL : move_draw_site(editor, face, sites);
    if (cell == NO_CELL)
        return false;
    const struct face *own = &board->scenario->faces[face];
    struct thing spare;
    bool is_full;
    if (!anew &&
        draw_counted(editor, selector, selector_has(selector, own->tile) ? own->tile : own->piece,
                     &spare, &is_full) &&
        !board_chance(board, is_full ? 16 : 2)) {
        const size_t evicted = editor->evicted.count;
        if (!move_remove(editor, spare, selector, false))
            return false;
        editor->evicted.count = evicted;
    }
    return edit_put(editor, cell, face);
}

bool move_remove(struct editor *editor, struct thing thing, const struct selector *selector,
                 bool for_moving)
{
    struct board *board = editor->board;
    const struct layer *layer = &board->layers[thing.layer];
    const struct face *face = &board->scenario->faces[thing.face];
    const uint32_t part = thing_part(board, thing);
    if (for_moving && !edit_leaves_alone(layer, thing.cell))
        BOARD_PUSH(board, editor->evicted, (struct eviction){thing.cell, thing.face});
    for (uint32_t w = 0; w < layer->words; w++)
        editor->rows[w] = 0;
    const bool only_this = editor->stuck > 2 && face->piece != BLANK && board_chance(board, 2);
    for (uint32_t row = 0; row < layer->stencil.row_count; row++) {
        const struct face *other = &board->scenario->faces[layer->faces[row]];
        if (only_this
                ? other != face
                : other->tile != part && other->piece != part && !selector_covers(selector, other))
            bitset_add(editor->rows, row);
    }
    edit_begin(editor, thing.layer);
    return edit_demand(editor, thing.cell, editor->rows) && edit_settle(editor, SETTLE_GENTLY);
}

/* Close to where it was, where some rule wants it, or anywhere. */
static uint32_t draw_new_home(struct editor *editor, struct eviction eviction, uint32_t face)
{
    struct board *board = editor->board;
    const uint32_t way = board_draw(board, 4);
    for (uint32_t tries = 0; way < 3 && tries < 4; tries++) {
        const int32_t dx = (int32_t)board_draw(board, 2 * NEARBY + 1) - NEARBY;
        const int32_t dy = (int32_t)board_draw(board, 2 * NEARBY + 1) - NEARBY;
        const uint32_t cell = way == 0 ? map_offset(board->map, eviction.cell, dx, dy)
                                       : move_draw_wanted_site(editor, face);
        if (cell != NO_CELL && edit_has_room(editor, cell, face, false))
            return cell;
    }
    return move_draw_site(editor, face, sites_anywhere(board));
}

/* The same part, perhaps turned, and where it has to cover a site, by a face like the old one. */
static uint32_t draw_same_part(struct board *board, uint32_t face)
{
    const struct scenario *scenario = board->scenario;
    const struct part *part = &scenario->parts[orientation_of(board, face)->part];
    const uint32_t number = part->first_orientation + board_draw(board, part->orientation_count);
    const struct orientation *shape = &scenario->orientations[number];
    if (board_chance(board, 2) || !orientation_fits_map(scenario, number))
        return face;
    return shape->first_face + board_draw(board, shape->face_count);
}

/* Whether each count that speaks of a face has got another thing in its place. */
static bool is_replaced(const struct editor *editor, uint32_t face)
{
    bool is_counted = false;
    for (size_t i = 0; i < editor->draft->trackers.count; i++) {
        const struct count_tracker *count = as_count(editor->draft->trackers.at[i]);
        if (!count || count->is_dense ||
            !selector_covers(&count->of, &editor->board->scenario->faces[face]))
            continue;
        if (count->things.count < count->things_before)
            return false;
        is_counted = true;
    }
    return is_counted;
}

bool move_rehome(struct editor *editor, struct sites sites)
{
    for (size_t i = 0; i < editor->evicted.count && i < MOST_REHOMED; i++) {
        const struct eviction eviction = editor->evicted.at[i];
        if (is_replaced(editor, eviction.face))
            continue;
        const uint32_t face = draw_same_part(editor->board, eviction.face);
        const uint32_t cell = i == 0 && sites.count ? move_draw_site(editor, face, sites)
                                                    : draw_new_home(editor, eviction, face);
        if (cell == NO_CELL ? i == 0 && sites.count : !edit_put(editor, cell, face))
            return false;
    }
    editor->evicted.count = 0;
    return true;
}

/* Has one layer of a cell show a face with just these marks. */
static bool demand_marks(struct editor *editor, uint32_t layer, uint32_t cell,
                         const struct selector *selector, uint32_t mask, uint32_t marks)
{
    layer_rows_marked(editor->board, &editor->board->layers[layer], selector, mask, marks,
                      editor->rows);
    edit_begin(editor, layer);
    return edit_demand(editor, cell, editor->rows) && edit_settle(editor, SETTLE_GENTLY);
}

bool move_match(struct editor *editor, uint32_t cell, const struct selector *selector, uint32_t end)
{
    struct board *board = editor->board;
    for (uint32_t layer = 0; layer < end; layer++)
        if ((selector_marks(selector, board_face(board, layer, cell)) & SELECTOR_BARRED) &&
            !demand_marks(editor, layer, cell, selector, SELECTOR_BARRED, 0))
            return false;
    if (board_marks(board, selector, cell, end) & SELECTOR_CHOSEN)
        return true;
    const uint32_t face = move_draw_face(
        editor, selector, layers_begun(editor) & (uint32_t)((UINT64_C(1) << end) - 1));
    const struct face *own = &board->scenario->faces[face];
    if (face == BLANK)
        return false;
    if (own->piece != BLANK)
        return edit_put(editor, cell, face);
    return demand_marks(editor, own->layer, cell, selector, SELECTOR_CHOSEN | SELECTOR_BARRED,
                        SELECTOR_CHOSEN);
}

/* A selector of the parts on higher layers that this one bars. Valid until the next call. */
static bool find_barring(struct editor *editor, const struct selector *selector,
                         struct selector *barring)
{
    const struct scenario *scenario = editor->board->scenario;
    bool any = false;
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        const uint32_t layer = scenario->parts[part].layer;
        const bool bars =
            selector->parts[part] == SELECTOR_BARRED && layer > 0 && layer <= editor->draft->stage;
        editor->parts[part] = bars ? SELECTOR_CHOSEN : 0;
        any |= bars;
    }
    *barring = (struct selector){editor->parts, selector->text};
    return any;
}

bool move_bar(struct editor *editor, struct sites sites, const struct selector *selector)
{
    struct selector barring;
    return find_barring(editor, selector, &barring) && move_bring(editor, &barring, sites, false);
}

bool move_clear(struct editor *editor, uint32_t cell, const struct selector *selector)
{
    const struct board *board = editor->board;
    for (uint32_t layer = board->layer_count; layer-- > 0;)
        if ((selector_marks(selector, board_face(board, layer, cell)) & SELECTOR_CHOSEN) &&
            !demand_marks(editor, layer, cell, selector, SELECTOR_CHOSEN, 0))
            return false;
    return true;
}

/* The lowest layer is changed only where putting something on it has not helped. */
bool move_unmatch(struct editor *editor, struct sites sites, const struct selector *selector)
{
    struct selector barring;
    if (find_barring(editor, selector, &barring) &&
        !(editor->stuck > 24 && board_chance(editor->board, 3)))
        return move_bring(editor, &barring, sites, false);
    return sites.count &&
           move_clear(editor, sites.cells[board_draw(editor->board, sites.count)], selector);
}

bool move_demand_round(struct editor *editor, uint32_t cell)
{
    struct board *board = editor->board;
    const int32_t size = 2 + (int32_t)board_draw(board, 3);
    const int32_t x = map_x(board->map, cell) - (int32_t)board_draw(board, (uint32_t)size);
    const int32_t y = map_y(board->map, cell) - (int32_t)board_draw(board, (uint32_t)size);
    for (int32_t i = 0; i < size * size; i++) {
        const uint32_t own = map_cell(board->map, x + i % size, y + i / size);
        if (own != NO_CELL && !edit_leaves_alone(editor->layer, own) &&
            !edit_demand(editor, own, NULL))
            return false;
    }
    return true;
}

bool move_redraw(struct editor *editor, uint32_t cell)
{
    edit_begin(editor, board_draw(editor->board, editor->draft->stage + 1));
    return move_demand_round(editor, cell) && edit_settle(editor, SETTLE_AFRESH);
}
