/* Mends a [path]: moves one of its ends to the right distance, opens a way, or blocks one. */
#include "generate/mend/mend.h"

#include "generate/draft/path.h"
#include "generate/draft/things.h"
#include "generate/mend/bend.h"
#include "generate/mend/cut.h"
#include "generate/mend/route.h"

/* How often moving things must have failed before a way is bent, or a wall is built. */
enum { BENDS_AFTER = 8, WALLS_AFTER = 24 };

struct walk_at_fault {
    struct editor *editor;
    const struct walk_tracker *walker;
    struct thing from;
};

static uint32_t toll_at(void *data, uint32_t cell)
{
    const struct walk_at_fault *fault = data;
    const struct board *board = fault->editor->board;
    struct thing found;
    return (fault->walker->links[cell] & AT_END) && thing_at(board, fault->walker->ends[TO], cell,
                                                             thing_key(board, fault->from), &found)
               ? 0
               : NO_GOAL;
}

static struct sites listed_sites(const struct editor *editor)
{
    return (struct sites){editor->sites.at, (uint32_t)editor->sites.count};
}

/*
 * Floods on from what has been added, and lists the cells at a distance that would do. Where none
 * is far enough, it lists the farthest. For `none` it lists the cells that are not reached.
 */
static struct sites sites_at_length(struct editor *editor, const struct walk_tracker *walker)
{
    const struct distance *path = &walker->tracker.rule->distance;
    const struct flood *flood = editor->draft->flood;
    flood_run(editor->draft, walker->links, UINT32_MAX);
    editor->sites.count = 0;
    for (uint32_t cell = 0; path->none && cell < editor->board->cells; cell++)
        if (walker->links[cell] && !flood_has(flood, cell))
            BOARD_PUSH(editor->board, editor->sites, cell);
    for (uint32_t place = 0; !path->none && place < flood->count; place++) {
        const uint32_t steps = flood->values[flood->queue[place]];
        if (steps <= path->length.high &&
            (steps >= path->length.low || place >= flood->count - flood->count / 8))
            BOARD_PUSH(editor->board, editor->sites, flood->queue[place]);
    }
    return listed_sites(editor);
}

static bool move_end(const struct walk_at_fault *fault, uint32_t end, struct thing thing)
{
    struct editor *editor = fault->editor;
    const struct roster *to = &fault->walker->things[TO];
    flood_begin(editor->draft);
    if (end == TO)
        flood_add_thing(editor->draft, fault->from);
    for (uint32_t i = 0; end == FROM && i < to->count; i++)
        if (to->members[i] != thing_key(editor->board, thing))
            flood_add_thing(editor->draft, thing_of_key(editor->board, to->members[i]));
    const struct sites sites = sites_at_length(editor, fault->walker);
    const bool is_needed = edit_leaves_alone(&editor->board->layers[thing.layer], thing.cell) ||
                           board_chance(editor->board, 2);
    return move_remove(editor, thing, fault->walker->ends[end], is_needed) &&
           move_rehome(editor, sites);
}

/* Lists the cells of one shortest walk to the cell at which the latest flood ended. */
static struct sites sites_on_the_way(struct editor *editor, const struct walk_tracker *walker,
                                     uint32_t cell)
{
    const struct flood *flood = editor->draft->flood;
    editor->sites.count = 0;
    while (flood->values[cell] > 1) {
        uint32_t side = board_draw(editor->board, SIDES);
        while (!(walker->links[cell] >> side & 1) || !flood_has(flood, flood->next[cell][side]) ||
               flood->values[flood->next[cell][side]] + 1 != flood->values[cell])
            side = (side + 1) % SIDES;
        cell = flood->next[cell][side];
        BOARD_PUSH(editor->board, editor->sites, cell);
    }
    return listed_sites(editor);
}

/* Blocks a shortest walk, and if that leaves none, opens another that avoids the block. */
static bool divert(struct walk_at_fault *fault, uint32_t end_cell)
{
    struct editor *editor = fault->editor;
    struct board *board = editor->board;
    const struct walk_tracker *walker = fault->walker;
    const struct sites way = sites_on_the_way(editor, walker, end_cell);
    const uint32_t key = thing_key(board, fault->from);
    if (!move_unmatch(editor, way, &walker->walk->through))
        return false;
    if (walker->tracker.rule->distance.none || editor->evicted.count ||
        !walker->things[FROM].places[key])
        return true;
    draft_measure(editor->draft);
    if (path_flood(editor->draft, walker, fault->from) != NO_CELL)
        return true;
    const struct flood *flood = editor->draft->flood;
    const uint32_t start =
        flood->queue[flood->count - 1 - board_draw(board, flood->count / 2 + 1) % flood->count];
    return route_build(editor, route_find(editor, &(struct route_request){walker, start, 0, false,
                                                                          toll_at, fault}));
}

static bool lengthen(struct walk_at_fault *fault, uint32_t end_cell)
{
    struct editor *editor = fault->editor;
    struct board *board = editor->board;
    const bool is_none = fault->walker->tracker.rule->distance.none;
    struct thing to = fault->from;
    thing_at(board, fault->walker->ends[TO], end_cell, thing_key(board, fault->from), &to);
    const uint32_t way = board_draw(board, is_none || editor->stuck > 8 ? 4 : 2);
    if (way < 2)
        return move_end(fault, way, way == FROM ? fault->from : to);
    if (is_none && editor->stuck > WALLS_AFTER && board_chance(board, 4))
        return board_chance(board, 2) ? cut_between(editor, fault->walker, fault->from, to)
                                      : cut_between(editor, fault->walker, to, fault->from);
    return divert(fault, end_cell);
}

/* Ends on higher layers move before a way is cut for them. */
static bool shorten(struct walk_at_fault *fault, bool has_way)
{
    struct editor *editor = fault->editor;
    struct board *board = editor->board;
    const struct walk_tracker *walker = fault->walker;
    const struct roster *to = &walker->things[TO];
    const uint32_t way = board_draw(board, fault->from.layer > 0 && editor->stuck < 6 ? 3 : 6);
    if (way == 0 || to->count == 0) {
        flood_begin(editor->draft);
        flood_add_thing(editor->draft, fault->from);
        return move_bring(editor, walker->ends[TO], sites_at_length(editor, walker), false);
    }
    if (way == 1)
        return move_end(fault, FROM, fault->from);
    if (way == 2)
        return move_end(fault, TO, thing_of_key(board, roster_draw(board, to)));
    const struct route_request request = {
        walker, thing_any_cell(board, fault->from), 0, has_way, toll_at, fault};
    return route_build(editor, route_find(editor, &request));
}

bool mend_path(struct editor *editor, struct tracker *tracker, uint32_t key)
{
    const struct distance *path = &tracker->rule->distance;
    struct walk_at_fault fault = {editor, (struct walk_tracker *)tracker,
                                  thing_of_key(editor->board, key)};
    const uint32_t end = path_flood(editor->draft, fault.walker, fault.from);
    const bool is_short = end != NO_CELL && editor->draft->flood->values[end] < path->length.low;
    if (end != NO_CELL && !path->none && editor->stuck >= BENDS_AFTER &&
        !board_chance(editor->board, path->walk.via ? 4 : 2))
        return bend_way(editor, fault.walker, sites_on_the_way(editor, fault.walker, end),
                        is_short);
    if (end != NO_CELL && (path->none || is_short))
        return lengthen(&fault, end);
    return shorten(&fault, end != NO_CELL);
}
