/* What quests and paths have to say about the cell in which the search puts a thing. */
#include "generate/board/roles.h"
#include "generate/quests/plays.h"
#include "generate/quests/quests.h"
#include "generate/quests/side_view.h"
#include "generate/quests/travel.h"
#include "generate/search/edits.h"

static int64_t toll_of_visit(const struct mover *mover, uint32_t cell)
{
    return !plays_enter(mover, cell) ? INT64_C(2) * VIOLATION
           : mover->has_course       ? toll_of_footing(mover, cell)
                                     : 0;
}

/* On a course a hazard lies on the ground, where one comes by. */
static int64_t toll_of_hazard(const struct mover *mover, uint32_t cell, uint32_t face)
{
    const struct board *board = mover->draft->board;
    const struct orientation *shape = orientation_of(board, face);
    int64_t toll = 0;
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++) {
        const uint32_t at = face_cell(board, cell, face, own);
        if (at != NO_CELL && (mover->facts[own].chosen & IS_DEADLY))
            toll +=
                facts_at(mover, board_step(board, at, SOUTH)) & IS_SOLID && plays_enter(mover, at)
                    ? mover->lanes[at] != LANE_COURSE
                    : VIOLATION / 4;
    }
    return toll;
}

/* Whether a move could be made with a tile that its legend names, such as a chute, in a cell. */
static bool serves_a_move(const struct mover *mover, uint32_t cell, uint64_t named)
{
    const struct board *board = mover->draft->board;
    for (const struct stride *stride = mover->strides;
         stride < mover->strides + mover->stride_count; stride++) {
        const struct need *end = stride->needs + stride->need_count;
        for (const struct need *own = stride->needs; own < end; own++) {
            bool fits = own->facts & named;
            for (const struct need *other = stride->needs; fits && other < end; other++)
                fits = (other->facts & named) ||
                       has_facts(facts_at(mover, board_shift(board, cell,
                                                             point_minus(need_offset(other),
                                                                         need_offset(own)))),
                                 other->facts);
            if (fits)
                return true;
        }
    }
    return false;
}

/* The course has laid all that is of use. More come only for a rule, and not in mid-air. */
static bool suits_course(const struct search *search, const struct mover *mover, uint32_t cell,
                         uint64_t named)
{
    return draft_total(search->draft) > 0 &&
           (facts_at(mover, board_step(search->board, cell, SOUTH)) & (IS_SOLID | named));
}

bool is_out_of_play(const struct search *search, uint32_t cell, uint32_t face)
{
    bool is_named = false;
    if (!(search->board->roles[face] & ROLE_SCARCE) ||
        search->board->scenario->faces[face].piece != BLANK || search->stall >= RESHAPING_STALL)
        return false;
    EACH_TRACKER (each, search->draft) {
        const uint64_t named =
            mover_of(each) ? each->mover->facts[face].chosen & ~(uint64_t)(FIRST_LEGEND - 1) : 0;
        if (named && serves_a_move(each->mover, cell, named) &&
            (!each->mover->has_course || suits_course(search, each->mover, cell, named)))
            return false;
        is_named |= named != 0;
    }
    return is_named;
}

bool is_visited_on_course(const struct search *search, uint32_t part)
{
    const struct scenario *scenario = search->board->scenario;
    const struct orientation *shape =
        &scenario->orientations[scenario->parts[part].first_orientation];
    EACH_TRACKER (each, search->draft)
        for (uint32_t i = 0;
             each->kind == GRAPH_QUEST && each->mover->has_course && i < shape->face_count; i++)
            if (each->mover->facts[shape->first_face + i].chosen & IS_VISIT)
                return true;
    return false;
}

int64_t toll_of_play(const struct search *search, uint32_t cell, uint32_t face)
{
    int64_t toll = 0;
    EACH_TRACKER (each, search->draft) {
        const struct mover *mover = mover_of(each);
        if (!mover)
            continue;
        const uint64_t facts = mover->facts[face].chosen;
        if (mover->plays && (each->is_active || mover->has_course))
            toll += facts & IS_VISIT    ? toll_of_visit(mover, cell)
                    : mover->has_course ? toll_of_hazard(mover, cell, face)
                                        : 0;
        else if (!mover->plays && (facts & (IS_START | IS_GOAL)) &&
                 mover->stage <= search->draft->stage &&
                 (each->is_active || index_count(mover->from) < MOST_FORECAST))
            toll += travel_forecast(each, cell, facts & (IS_START | IS_GOAL));
    }
    return toll;
}
