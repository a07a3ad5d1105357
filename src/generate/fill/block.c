#include "generate/fill/block.h"

#include "generate/board/masks.h"
#include "generate/fill/spiral.h"

static bool fill_brings(const struct board *board, const struct selector *selector)
{
    FOR_EACH_ROW (row, masks_base_rows(board->layers, 0), board->layers->words)
        if (selector_covers(selector, &board->scenario->faces[board->layers->faces[row]]))
            return true;
    return false;
}

bool fill_is_watched(const struct odds *odds, const struct layer *layer)
{
    const struct board *board = odds->draft->board;
    if (layer->number > 0)
        return false;
    EACH_TRACKER (tracker, odds->draft) {
        const struct vicinity_sum *sum =
            tracker->kind == SUM_VICINITY ? &tracker->constraint->vicinity : NULL;
        if (tracker->stage == 0 && (tracker->kind == SUM_PATTERN ||
                                    (sum && sum->is.high != RANGE_OPEN &&
                                     fill_brings(board, &sum->of) && fill_brings(board, &sum->to))))
            return true;
    }
    for (uint32_t i = 0; i < odds->lean_count; i++)
        if (!odds->leans[i].is_wished)
            return true;
    return false;
}

/* The data of a shuffle's hooks. */
struct block_view {
    struct odds *odds;
    const struct frame *frame;
    const struct block_try *try;
    bool varies;    /* as odds_vary() says */
    uint32_t taken; /* how many places of the order have a row */
};

static void put(struct odds *odds, uint32_t cell, uint32_t face)
{
    odds_decide(odds, cell, (face != BLANK) - (odds->draft->board->layers->grid[cell] != BLANK));
    draft_put(odds->draft, 0, cell, face);
}

static void take_back(struct odds *odds, size_t count)
{
    struct draft *draft = odds->draft;
    while (draft->changes.count > count) {
        const struct face_change *last = &draft->changes.at[draft->changes.count - 1];
        odds_decide(odds, last->cell,
                    (last->old_face != BLANK) - (change_new_face(draft, last) != BLANK));
        draft_rewind(draft, draft->changes.count - 1);
    }
}

/* Says no to a row that takes a sum past its upper end, unless it is the last offer. */
static bool draft_takes(const struct block_view *view, uint32_t place, uint32_t row, bool last)
{
    struct draft *draft = view->odds->draft;
    const uint32_t cell = view->frame->cells.at[place];
    const size_t count = draft->changes.count;
    const int64_t surplus = draft->surplus;
    put(view->odds, cell, view->frame->layer->faces[row]);
    if (last || (draft->surplus <= surplus && !draft_clashes(draft, draft->clashers, 0, cell)))
        return true;
    take_back(view->odds, count);
    return false;
}

static struct balance *balance_at(const struct block_view *view, uint32_t place)
{
    const struct block_try *try = view->try;
    return try->upright && view->frame->is_upright.at[place] ? try->upright : try->balance;
}

static bool take(void *data, uint32_t place, uint32_t row, bool last)
{
    struct block_view *view = data;
    if (view->try->is_watched && !draft_takes(view, place, row, last))
        return false;
    view->frame->rows.at[place] = row;
    view->taken++;
    if (view->try->balance)
        balance_step(balance_at(view, place), row, 1);
    return true;
}

static void release(void *data, uint32_t place)
{
    struct block_view *view = data;
    view->taken--;
    if (view->try->is_watched)
        put(view->odds, view->frame->cells.at[place], BLANK);
    if (view->try->balance)
        balance_step(balance_at(view, place), view->frame->rows.at[place], -1);
}

static void weigh(void *data, uint32_t place, const uint64_t *rows, uint64_t *weights)
{
    const struct block_view *view = data;
    const struct layer *layer = view->frame->layer;
    const uint64_t *own = view->try->balance ? balance_at(view, place)->weights
                                             : view->odds->layers[layer->number].weights;
    FOR_EACH_ROW (row, rows, layer->words)
        weights[row] = own[row];
    if (view->varies)
        odds_adjust(view->odds, layer, view->frame->cells.at[place], rows, layer->words, weights);
}

static struct shuffle shuffle_for(struct block_view *view, const struct block_try *try)
{
    const struct layer *layer = view->frame->layer;
    const struct layer_odds *own = &view->odds->layers[layer->number];
    const bool is_one_tier = own->tier_count == 1 && !(try->plan.leeway & ALLOW_SCARCE);
    const bool is_followed = try->is_watched || try->balance;
    return (struct shuffle){.tiers = try->calm     ? try->calm
                                     : is_one_tier ? layer->all
                                                   : own->tiers,
                            .tier_count = try->calm     ? layer->stencil.row_count
                                          : is_one_tier ? 1
                                                        : own->tier_count + 1,
                            .weights = own->weights,
                            .hooks = {view, view->varies || try->balance ? weigh : NULL,
                                      is_followed ? take : NULL, is_followed ? release : NULL}};
}

static bool is_in_core(const struct map *map, const struct frame_plan *plan, uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    for (uint32_t i = map_orbit(map, cell, orbit); i-- > 0;)
        if (box_holds_in_any_storey(map, plan->core, orbit[i]))
            return true;
    return false;
}

/* A watched search has written its rows already. */
static void keep_core(struct block_view *view, const struct frame_plan *plan)
{
    const struct frame *frame = view->frame;
    const struct layer *layer = frame->layer;
    const bool is_all_core =
        plan->core.width == plan->searched.width && plan->core.height == plan->searched.height;
    const uint32_t *cells = frame->cells.at, *rows = frame->rows.at, *faces = layer->faces;
    uint32_t *grid = layer->grid;
    uint8_t *states = layer->states;
    for (const uint32_t *place = frame->order.at, *end = place + frame->order.count; place < end;
         place++) {
        const uint32_t cell = cells[*place];
        if (is_all_core || is_in_core(frame->board->map, plan, cell)) {
            states[cell] = CELL_FILLED;
            grid[cell] = faces[rows[*place]];
        } else if (view->taken) {
            release(view, *place);
        }
    }
}

static void search(struct odds *odds, struct frame *frame, struct block_try *try)
{
    struct block_view view = {odds, frame, try, odds_vary(odds, frame->layer, try->plan.searched),
                              0};
    const struct shuffle shuffle = shuffle_for(&view, try);
    for (size_t i = 0; try->is_watched && i < frame->order.count; i++)
        put(odds, frame->cells.at[frame->order.at[i]], BLANK);
    const struct patch patch = frame_patch(frame);
    try->outcome = stencil_solve(&frame->search, &patch, &shuffle, &try->random, try->max_failures,
                                 &try->budget);
    try->failures = frame->search.failures;
    if (try->outcome == OUTCOME_FOUND)
        keep_core(&view, &try->plan);
    else if (try->is_watched)
        take_back(odds, 0);
    for (uint32_t i = 0; try->outcome != OUTCOME_FOUND && try->balance && i < view.taken; i++)
        balance_step(balance_at(&view, frame->order.at[i]), frame->rows.at[frame->order.at[i]], -1);
    if (try->is_watched)
        draft_settle(odds->draft, true);
}

void block_fill(struct odds *odds, struct frame *frame, const struct layer *layer,
                struct block_try *try)
{
    const bool is_ready = frame_over(frame, layer, &try->plan);
    try->failures = 0;
    if (!is_ready)
        try->outcome = frame->out_of_memory ? OUTCOME_NO_MEMORY : OUTCOME_NONE;
    else if (frame->order.count == 0)
        try->outcome = OUTCOME_FOUND;
    else if (try->upright && !spiral_order(frame, &try->plan))
        try->outcome = OUTCOME_NO_MEMORY;
    else
        search(odds, frame, try);
}

void block_clear(const struct map *map, const struct layer *layer, struct box box)
{
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t cell = y * map->width + box.x, end = cell + box.width; cell < end; cell++)
            if (layer->states[cell] == CELL_FILLED) {
                layer->grid[cell] = BLANK;
                layer->states[cell] = CELL_OPEN;
            }
}
