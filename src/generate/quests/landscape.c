/* The terrain round a course: cleared before it is laid, and filled in afterwards. */
#include "generate/board/masks.h"
#include "generate/cost/tally.h"
#include "generate/quests/course.h"
#include "generate/quests/paving.h"
#include "generate/quests/plays.h"
#include "generate/quests/routes.h"
#include "generate/quests/side_view.h"
#include "generate/search/edits.h"

void clear_layers(const struct course *course)
{
    struct search *search = course->search;
    const struct board *board = search->board;
    for (uint32_t cell = 0; cell < board->cells && board_spend(search->board, cell % 4 == 0);
         cell++) {
        if (map_is_hole(board->map, cell))
            continue;
        for (uint32_t layer = 0; layer < board->layer_count; layer++) {
            const struct layer *own = &board->layers[layer];
            const uint32_t plain = layer ? BLANK : course->air;
            if (own->grid[cell] != plain && own->states[cell] != CELL_KEPT &&
                masks_allow(board, own, cell, plain) && lift(search, layer, cell) && !layer)
                stamp(search, cell, plain);
        }
    }
    keep_within(search, true, TOO_COSTLY - 1);
}

void fill_pits(const struct course *course)
{
    struct search *search = course->search;
    const struct violations *flaws = &course->tracker->violations;
    for (bool has_filled = course->mover->plays; has_filled;) {
        has_filled = false;
        for (size_t i = 0; i < flaws->list.count; i++)
            if (flaw_of(flaws->list.at[i].key) == FLAW_TRAP)
                has_filled |=
                    fill_pit(search, course->mover, (uint32_t)flaws->list.at[i].key, IS_SOLID);
        fit_edges(search, course->mover, 0);
        has_filled = keep_within(search, has_filled, TOO_COSTLY - 1);
    }
    for (uint32_t failures = 0;
         course->mover->plays && flaws->list.count && failures < COURSE_TRIES;) {
        const uint64_t key = flaws->list.at[search_draw(search, flaws->list.count)].key;
        const int64_t total = course->tracker->total;
        keep_within(
            search,
            flaw_of(key) == FLAW_TRAP && pave_way_out(search, course->tracker, (uint32_t)key), -1);
        failures += course->tracker->total >= total;
    }
}

void fill_hollows(const struct course *course)
{
    struct search *search = course->search;
    const struct board *board = search->board;
    const struct flood *flood = flood_begin(search->draft);
    for (size_t i = 0; flood && i < course->mover->claimed.count; i++)
        if (facts_at(course->mover, course->mover->claimed.at[i].cell) & IS_OPEN)
            flood_add(search->draft, course->mover->claimed.at[i].cell, 0);
    for (size_t i = 0; flood && i < flood->queue.count && board_spend(search->board, i % 8 == 0);
         i++)
        EACH_SIDE (side, board->map)
            if (facts_at(course->mover, board_step(board, flood->queue.at[i].cell, side)) & IS_OPEN)
                flood_add(search->draft, board_step(board, flood->queue.at[i].cell, side), 0);
    for (uint32_t cell = 0; flood && cell < board->cells; cell++)
        if (!flood_find(flood, cell) && (facts_at(course->mover, cell) & IS_OPEN))
            pave(search, course->mover, cell, IS_SOLID, course->mover->rock);
    fit_edges(search, course->mover, 0);
    keep_within(search, true, 0);
}

void close_in(const struct course *course)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const struct board *board = search->board;
    EACH_TRACKER (each, search->draft) {
        const struct group_tally *tally = each->kind == SUM_GROUP ? each->tally : NULL;
        const bool is_of_air = tally && selector_covers(&each->constraint->group.of,
                                                        &board->scenario->faces[course->air]);
        if (!tally || !tally->is_dense || tally->subject_count > 1)
            continue;
        mover_begin(mover);
        for (size_t i = 0; i < mover->claimed.count; i++)
            mover_offer(mover, (struct visit){mover->claimed.at[i].cell, .before = NO_VISIT});
        search->cells.count = 0;
        for (uint32_t place; (place = mover_next(mover)) != NO_VISIT;) {
            const struct visit at = mover->visits.at[place];
            BOARD_PUSH(search->board, search->cells, at.cell);
            EACH_SIDE (side, board->map)
                if (board_step(board, at.cell, side) != NO_CELL)
                    mover_offer(mover,
                                (struct visit){board_step(board, at.cell, side),
                                               .length = at.length + (side == NORTH ? 2 : 3)});
        }
        for (size_t i = search->cells.count; i-- > 0;) {
            const uint32_t cell = search->cells.at[i], key = tally_key_at(board, each, BLANK, cell);
            const size_t since = search->draft->changes.count;
            const int64_t lack =
                key == NO_KEY ? 0 : (int64_t)tally->counters[key].aim - tally->counters[key].number;
            if ((is_of_air ? lack < 0 : lack > 0) &&
                pave(search, mover, cell, IS_SOLID, mover->rock) && !is_of_air &&
                !board_matches(board, &each->constraint->group.of, cell))
                draft_rewind(search->draft, since);
        }
        fit_edges(search, mover, 0);
        keep_within(search, true, TOO_COSTLY - 1);
    }
}
