/* Mends a [count]. */
#include "generate/mend/mend.h"

#include "generate/draft/things.h"

enum { MOST_DRAWS = 4096, CANDIDATES = 24 };

/* How many of the eight cells round one match. */
static uint32_t company(const struct board *board, const struct selector *of, uint32_t cell)
{
    const int32_t x = map_x(board->map, cell), y = map_y(board->map, cell);
    uint32_t count = 0;
    for (int32_t i = 0; i < 9; i++) {
        const uint32_t near = map_cell(board->map, x + i % 3 - 1, y + i / 3 - 1);
        count += i != 4 && board_matches(board, of, near == NO_CELL ? cell : near);
    }
    return count;
}

/*
 * A cell of a group that matches, or does not. Where noise makes patches, it is one at their edge,
 * so that they grow and shrink and are not speckled. A map that is grown takes one at a tip, and so
 * branches.
 */
static uint32_t draw_cell(struct editor *editor, const struct count_tracker *count,
                          const struct group *group, bool matching)
{
    struct board *board = editor->board;
    const bool in_patches =
        count->is_dense && (editor->odds->grows || (editor->odds->wishes && editor->stuck < 8));
    uint32_t best = NO_CELL, best_unlike = 0;
    for (uint32_t draws = 0, found = 0; draws < MIN(MOST_DRAWS, 8 * group->size); draws++) {
        const uint32_t cell = group_cell(count, group, board_draw(board, group->size));
        if (board_matches(board, &count->of, cell) != matching)
            continue;
        if (!in_patches)
            return cell;
        const uint32_t unlike =
            matching ? 8 - company(board, &count->of, cell) : company(board, &count->of, cell);
        if (editor->odds->grows && unlike >= 1 && unlike <= 2)
            return cell;
        if (best == NO_CELL || unlike > best_unlike) {
            best = cell;
            best_unlike = unlike;
        }
        if (++found >= CANDIDATES && best_unlike >= 3)
            break;
    }
    return best;
}

static bool draw_thing(struct editor *editor, const struct count_tracker *count,
                       const struct group *group, struct thing *thing)
{
    struct board *board = editor->board;
    if (!count->cells && count->things.count) {
        *thing = thing_of_key(board, roster_draw(board, &count->things));
        return true;
    }
    const uint32_t drawn = draw_cell(editor, count, group, true),
                   start = board_draw(board, group->size);
    for (uint32_t i = 0; drawn == NO_CELL && i < group->size; i++)
        if (thing_at(board, &count->of, group_cell(count, group, (start + i) % group->size),
                     NO_THING, thing))
            return true;
    return drawn != NO_CELL && thing_at(board, &count->of, drawn, NO_THING, thing);
}

/* A count of part of the map may be met by moving things in and out. */
bool count_adjust(struct editor *editor, struct count_tracker *count, uint32_t key, bool upward)
{
    struct board *board = editor->board;
    const struct group *group = &count->groups[key];
    if (group->size == 0)
        return false;
    const bool moves = count->cells && board_chance(board, 2);
    if (upward && count->is_dense && !board_chance(board, 8)) {
        const uint32_t cell = draw_cell(editor, count, group, false);
        return cell != NO_CELL && move_match(editor, cell, &count->of, board->layer_count);
    }
    if (upward)
        return move_bring(
            editor, &count->of,
            (struct sites){count->cells ? count->cells + group->first : NULL, group->size}, !moves);
    struct thing thing;
    if (!draw_thing(editor, count, group, &thing))
        return false;
    if (count->tracker.rule->group.is_share && editor->stuck > 2 && board_chance(board, 2))
        return move_unmatch(editor, sites_at(&thing.cell), &count->of);
    if (!move_remove(editor, thing, &count->of, false))
        return false;
    if (!moves)
        editor->evicted.count = 0;
    return true;
}

bool mend_count(struct editor *editor, struct tracker *tracker, uint32_t key)
{
    struct count_tracker *count = as_count(tracker);
    return count_adjust(editor, count, key,
                        count->groups[key].number < count->groups[key].bounds.low);
}
