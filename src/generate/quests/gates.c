#include "generate/quests/gates.h"

#include "generate/board/masks.h"
#include "generate/quests/paving.h"
#include "generate/quests/walls.h"
#include "generate/search/edits.h"
#include "generate/search/looks.h"
#include "generate/search/placing.h"

void set_blocked(struct mover *mover, struct item item, bool does)
{
    for (uint32_t i = 0; i < item_size(mover->draft->board, item); i++)
        (does ? bitset_add : bitset_remove)(mover->blocked,
                                            item_cell(mover->draft->board, item, i));
}

bool may_move(const struct search *search, struct item item)
{
    const struct layer *layer = &search->board->layers[item.layer];
    return search_may_change(search, 1U << item.layer) && layer->states[item.cell] != CELL_KEPT &&
           (item.is_piece || search->board->scenario->faces[item.face].piece == BLANK) &&
           masks_allow(search->board, layer, item.cell, resting_face(search, layer, item.cell));
}

uint32_t far_side(const struct mover *mover, struct item gate, bool *is_cut)
{
    const struct board *board = mover->draft->board;
    const struct visit *far = NULL;
    for (uint32_t i = 0; i < item_size(board, gate); i++)
        EACH_OPEN_SIDE (side, mover) {
            const uint32_t cell = item_cell(board, gate, i), next = board_step(board, cell, side);
            const struct visit *visit = visit_of(mover, next);
            *is_cut |=
                !visit && (facts_at(mover, next) & IS_OPEN) && mover_crosses(mover, cell, side);
            far = visit && (!far || visit->length > far->length) ? visit : far;
        }
    return far ? (uint32_t)(far - mover->visits.at) : NO_VISIT;
}

/* It leaves the flood from the start with the gate shut. */
uint32_t seal_gate(struct search *search, struct mover *mover, uint32_t start, struct item gate)
{
    const size_t since = search->draft->changes.count;
    enum side along = EAST;
    const struct box box = item_box(search->board, gate);
    if (box.width == box.height || map_is_of_hexagons(search->board->map))
        narrowest_run(mover, gate.cell, &along);
    else if (box.height > box.width)
        along = SOUTH;
    along = mover->has_course ? SOUTH : along;
    uint32_t walls = 0;
    set_blocked(mover, gate, true);
    for (uint32_t cuts = 0; walls < NO_CUT; cuts++) {
        bool is_cut = false;
        mover_reach(mover, start);
        const uint32_t far = far_side(mover, gate, &is_cut);
        if (is_cut || far == NO_VISIT)
            break;
        set_blocked(mover, gate, false);
        const uint32_t beside = cuts ? 0 : wall_run(search, mover, gate.cell, along);
        set_blocked(mover, gate, true);
        walls += beside                  ? beside
                 : cuts == MOST_BYPASSES ? NO_CUT
                                         : wall_walk(search, mover, far, gate.cell);
    }
    set_blocked(mover, gate, false);
    if (walls && walls < NO_CUT)
        fit_edges(search, mover, since);
    return MIN(walls, NO_CUT);
}

bool lift_gate(struct search *search, struct mover *mover, struct item gate, bool leaves_way)
{
    const size_t since = search->draft->changes.count;
    if (!may_move(search, gate) || !lift(search, gate.layer, gate.cell))
        return false;
    for (size_t i = since, end = search->draft->changes.count; gate.layer == 0 && i < end; i++)
        pave(search, mover, search->draft->changes.at[i].cell,
             leaves_way ? IS_OPEN | IS_SAFE : IS_SOLID, NO_FACE);
    fit_edges(search, mover, since);
    return true;
}

struct item put_gate(struct search *search, struct item gate, struct wanted wanted)
{
    const size_t since = search->draft->changes.count;
    wanted.part = item_part(search->board, gate);
    const struct item item = stamp_thing(search, &wanted);
    if (item.cell == NO_CELL || !heal(search, item.layer, since))
        return (struct item){.cell = NO_CELL};
    return placement_at(search->board, item.layer, item.cell, item.face);
}

/* On a course a gate stands on a platform, where its wall crosses few others. */
static int64_t toll_of_doorway(struct search *search, const struct mover *mover, uint32_t cell)
{
    const struct board *board = search->board;
    int64_t toll = search_draw(search, WALL_SCORE);
    for (int32_t dx = -1; dx <= 1; dx++) {
        const uint32_t own = board_offset(board, cell, dx, 0);
        if ((facts_at(mover, own) & (IS_OPEN | IS_DEADLY | IS_THING)) != IS_OPEN ||
            mover->lanes[own] != LANE_COURSE)
            return TOO_COSTLY;
    }
    for (int32_t y = 0; y < board->map->height; y++) {
        const uint32_t own = map_cell(board->map, map_x(board->map, cell), y);
        if (own != cell && visit_of(mover, own) &&
            !(facts_at(mover, board_step(board, own, SOUTH)) & IS_OPEN))
            toll += INT64_C(4) * WALL_SCORE;
    }
    return toll;
}

/* Whether some cell is open beside one, between a side and the one opposite, going clockwise. */
static bool opens_beside(const struct mover *mover, uint32_t cell, enum side along)
{
    const struct board *board = mover->draft->board;
    const uint32_t turns = board->map->lattice->turn_count;
    for (uint32_t turn = 1; turn < turns / 2; turn++)
        if (facts_at(mover, board_step(board, cell, (along + turn) % turns)) & IS_OPEN)
            return true;
    return false;
}

static int64_t toll_of_width(struct search *search, const void *data, uint32_t cell)
{
    const struct mover *mover = data;
    enum side along = EAST;
    if (!visit_of(mover, cell) || (facts_at(mover, cell) & (IS_THING | IS_DEADLY)))
        return TOO_COSTLY;
    if (mover->has_course)
        return toll_of_doorway(search, mover, cell);
    const uint32_t width = narrowest_run(mover, cell, &along);
    /* One must be able to go in at one side and out at the other. */
    if ((!mover->graph.walk->via || map_is_3d(search->board->map)) &&
        !(opens_beside(mover, cell, along) &&
          opens_beside(mover, cell, board_opposite(search->board, along))))
        return TOO_COSTLY;
    return (width - 1) * WALL_SCORE + search_draw(search, WALL_SCORE);
}

static bool is_way_through(const struct mover *mover, struct item gate)
{
    uint32_t reached = 0;
    EACH_UPRIGHT_SIDE (side, mover->draft->board->map)
        reached += visit_of(mover, board_step(mover->draft->board, gate.cell, side)) != NULL;
    return reached > 1;
}

/* The new one comes first, since an opening left by the old would make sites slow to judge. */
struct item move_gate(struct search *search, struct mover *mover, struct item gate)
{
    const struct board *board = search->board;
    const struct wanted wanted = {.box = map_box(board->map), .toll = toll_of_width, .data = mover};
    const struct item none = {.cell = NO_CELL};
    search->usual_harms[item_part(board, gate)] = VIOLATION / 2 + WALL_SCORE;
    const struct item item = may_move(search, gate) ? put_gate(search, gate, wanted) : none;
    search->usual_harms[item_part(board, gate)] = 0;
    return item.cell != NO_CELL && board->layers[gate.layer].grid[gate.cell] == gate.face &&
                   lift_gate(search, mover, gate, is_way_through(mover, gate)) &&
                   board->layers[item.layer].grid[item.cell] == item.face
               ? item
               : none;
}

/* Where they differ in size, each is fitted into the wall round the other's place. */
struct item swap_gates(struct search *search, struct mover *mover, struct item gate,
                       struct item other)
{
    const struct board *board = search->board;
    const struct item none = {.cell = NO_CELL};
    if (item_part(board, gate) == item_part(board, other))
        return other;
    const int32_t more = (int32_t)item_size(board, gate) - (int32_t)item_size(board, other);
    const struct wanted there = {.box = box_grown(item_box(board, other), MAX(more, 0))};
    const struct wanted here = {.part = item_part(board, other),
                                .box = box_grown(item_box(board, gate), MAX(-more, 0))};
    if (more ? !lift_gate(search, mover, gate, false) || !lift_gate(search, mover, other, false)
             : !may_move(search, gate) || !may_move(search, other) ||
                   !lift(search, gate.layer, gate.cell) || !lift(search, other.layer, other.cell))
        return none;
    if (stamp_thing(search, &here).cell == NO_CELL)
        return none;
    gate = put_gate(search, gate, there);
    return heal(search, other.layer, 0) ? gate : none;
}

bool lift_prize(struct search *search, struct mover *mover, struct item item)
{
    return may_move(search, item) &&
           is_fixture(search->board, &search->board->layers[item.layer], item.cell) &&
           keep_within(search,
                       item.layer ? remove_thing(search, item)
                                  : lift_gate(search, mover, item, true),
                       TOO_COSTLY - 1);
}

void put_prize(struct search *search, const struct wanted *wanted)
{
    const struct wanted anywhere = {.part = wanted->part, .box = map_box(search->board->map)};
    search->usual_harms[wanted->part] = INT32_MIN;
    if (!keep_within(search, add_thing(search, wanted), TOO_COSTLY - 1))
        keep_within(search, add_thing(search, &anywhere), TOO_COSTLY - 1);
    search->usual_harms[wanted->part] = 0;
}
