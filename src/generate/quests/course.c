/* Chooses the ends of a course, and leads its stunts from one to the other and off to the sides. */
#include "generate/quests/course.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/cost/tally.h"
#include "generate/quests/paving.h"
#include "generate/quests/quests.h"
#include "generate/quests/side_view.h"
#include "generate/search/edits.h"

/* The ends */

static uint32_t first_face(const struct board *board, const struct selector *selector)
{
    for (uint32_t face = 1; face < board->scenario->face_count; face++) {
        const struct orientation *shape = orientation_of(board, face);
        /* A piece stands on its last row. */
        if (selector_has(selector, shape->part) && board->scenario->parts[shape->part].alone)
            return shape->first_face + shape->face_count - 1;
    }
    return NO_FACE;
}

/* Whether the counts of regions let the one start or goal lie in a cell. */
static bool is_in_counted_region(const struct board *board, uint32_t cell, uint32_t face)
{
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == SUM_GROUP && each->in.cells && each->group.per == PER_MAP &&
            selector_covers(&each->group.of, &board->scenario->faces[face]) &&
            (area_has(&each->in, cell) ? each->group.is.high == 0 : each->group.is.low > 0))
            return false;
    return true;
}

static bool may_hold_end(const struct course *course, uint32_t cell, uint32_t end)
{
    const struct board *board = course->search->board;
    const uint32_t face = course->faces[end];
    const struct layer *layer = &board->layers[board->scenario->faces[face].layer];
    const struct orientation *shape = orientation_of(board, face);
    if (course->mover->ends[end] != NO_CELL)
        return cell == course->mover->ends[end];
    if (map_is_hole(board->map, cell) || board_step(board, cell, SOUTH) == NO_CELL ||
        !(facts_at(course->mover, cell) & IS_OPEN))
        return false;
    for (uint32_t own = shape->first_face; own <= face; own++)
        if (face_cell(board, cell, face, own) == NO_CELL ||
            !masks_allow(board, layer, face_cell(board, cell, face, own), own))
            return false;
    return is_in_counted_region(board, cell, face);
}

/* One that is there already, or that a sketch pins. */
static uint32_t find_pinned_end(const struct course *course, uint32_t end)
{
    const struct board *board = course->search->board;
    const uint32_t face = course->faces[end];
    const struct layer *layer = &board->layers[board->scenario->faces[face].layer];
    for (uint32_t cell = 0; cell < board->cells; cell++)
        if (layer->states[cell] == CELL_KEPT
                ? layer->grid[cell] == face
                : masks_allow(board, layer, cell, face) && layer->background != NO_FACE &&
                      !masks_allow(board, layer, cell, layer->background) &&
                      (layer->number > 0 || layer->grid[cell] == face))
            return cell;
    return NO_CELL;
}

static struct box box_of_end(const struct course *course, uint32_t end)
{
    struct box box = {0};
    for (uint32_t cell = 0; cell < course->search->board->cells; cell++)
        if (may_hold_end(course, cell, end))
            box = box_union(box, cell_box(course->search->board->map, cell));
    return box;
}

/* The cell for an end that is nearest to a place. NO_CELL if there is none. */
static uint32_t end_near(const struct course *course, uint32_t end, int32_t on, int32_t over)
{
    uint32_t best = NO_CELL;
    int32_t least = INT32_MAX;
    for (uint32_t cell = 0; cell < course->search->board->cells; cell++) {
        const int32_t apart = abs(along(course, cell) - on) + abs(across(course, cell) - over);
        if (apart < least && may_hold_end(course, cell, end)) {
            least = apart;
            best = cell;
        }
    }
    return best;
}

/* From where the rules put the start to where they put the goal; else rightward, or up a tower. */
static uint32_t choose_start(struct course *course)
{
    struct search *search = course->search;
    const struct map *map = search->board->map;
    const struct box from = box_of_end(course, 0), to = course->goals = box_of_end(course, 1);
    const int32_t dx = 2 * (to.x - from.x) + to.width - from.width;
    const int32_t dy = 2 * (to.y - from.y) + to.height - from.height;
    if (!from.width || !to.width)
        return NO_CELL;
    course->is_upright = MAX(abs(dx), abs(dy)) > 4 ? abs(dy) > abs(dx) : map->height > map->width;
    course->way = course->is_upright                        ? (dy > 4 ? 1 : -1)
                  : dx < -4 || !find_gait(course->mover, 1) ? -1
                                                            : 1;
    course->last = course->is_upright ? (course->way > 0 ? to.y + to.height - 1 : -to.y - 1)
                                      : (course->way > 0 ? to.x + to.width - 2 : -to.x - 1);
    const int32_t over =
        course->is_upright
            ? draw_between(search, from.x, from.x + from.width - 1)
            : from.y + from.height - 1 -
                  (int32_t)search_draw(
                      search,
                      course->has_storeys ? 1 : (uint64_t)MIN(from.height / 2, LONGEST_RUN) + 1);
    const int32_t on = course->is_upright
                           ? (course->way > 0 ? from.y + 1 : 1 - from.y - from.height)
                           : (course->way > 0 ? from.x + 1 : 2 - from.x - from.width);
    return end_near(course, 0, on, over);
}

/* Stunts */

static struct stunt latest(const struct course *course)
{
    return course->stunts.at[course->stunts.count - 1];
}

/* Whether all that the draft has made solid has room above it and under it. */
static bool floats_freely(const struct course *course)
{
    const struct draft *draft = course->search->draft;
    const struct map *map = draft->board->map;
    int32_t solids = 0;
    EACH_CHANGE (change, draft) {
        const bool is_solid = facts_at(course->mover, change->cell) & IS_SOLID;
        if (!is_solid &&
            !(facts_with(course->mover, change->cell, change->layer, change->old_face) & IS_OPEN))
            return false;
        for (int32_t dy = -2; is_solid && dy <= 1; dy++)
            if (dy && !(facts_at(course->mover, map_offset(map, change->cell, 0, dy)) & IS_OPEN))
                return false;
        solids += is_solid;
    }
    return solids > 1;
}

/* On the stunts from `first` on. */
static void lay_hazards(const struct course *course, size_t first)
{
    struct search *search = course->search;
    const size_t count = course->stunts.count - first;
    for (size_t try = 0;
         try < HAZARDS_TRIED * count && (draft_total(search->draft) || search->draft->aim_gap) &&
         board_spend(search->board, 1);
         try++)
        jump_a_hazard(course, course->stunts.at[first + search_draw(search, count)]);
}

/* Shares of the ground are met by closing in, and are no reason for a ledge. */
static void heed_shares(struct draft *draft, bool does)
{
    EACH_TRACKER (each, draft) {
        if (each->kind != SUM_GROUP || !each->tally->is_dense || each->stage != draft->stage)
            continue;
        each->is_active = false;
        if (does)
            draft_activate(draft, each);
    }
}

/* Ledges that lead up from the course: a few for their own sake, and those that the rules lack. */
static void lay_spurs(struct course *course)
{
    struct search *search = course->search;
    struct draft *draft = search->draft;
    const size_t stunts = course->stunts.count;
    size_t extras = course->is_upright ? 0 : stunts / STUNTS_FOR_A_SPUR;
    course->is_spur = true;
    for (size_t try = 0; try < stunts * STUNTS_TRIED && (extras || draft_total(draft)) &&
                         board_spend(search->board, 8);
         try++) {
        const struct stunt from = course->stunts.at[search_draw(search, course->stunts.count)];
        struct stunt stunt = draw_stunt(course, from);
        if (stunt.end != NO_CELL &&
            (map_y(search->board->map, stunt.end) > map_y(search->board->map, from.end) ||
             (extras && !stunt.first->needs->x) || !draft_gather(draft) || !floats_freely(course)))
            stunt.end = NO_CELL;
        if (keep_stunt(course, stunt, extras ? 0 : -1))
            extras -= extras > 0;
    }
    course->is_spur = false;
}

static bool counts_visits(const struct course *course, const struct tracker *tracker)
{
    const struct scenario *scenario = course->search->board->scenario;
    for (uint32_t face = 1; tracker->kind == SUM_GROUP && face < scenario->face_count; face++)
        if ((course->mover->facts[face].chosen & (IS_VISIT | IS_KEY)) &&
            selector_covers(&tracker->constraint->group.of, &scenario->faces[face]))
            return tracker->tally->groups->bounds.low > 0;
    return false;
}

/* Whether the course has footholds in a group for as many things as it asks for. */
static bool comes_by(const struct course *course, const struct tracker *tracker, uint32_t group)
{
    const struct board *board = course->search->board;
    const struct box box = tracker->tally->groups[group].box;
    int64_t lack = tracker->tally->groups[group].bounds.low;
    for (int32_t i = 0; lack > 0 && i < box.width * box.height; i++) {
        const uint32_t cell = map_cell(board->map, box.x + i % box.width, box.y + i / box.width);
        lack -= cell != NO_CELL && (course->mover->claims[cell] & IS_SAFE) &&
                tally_group_has(board, tracker, group, cell) &&
                (facts_at(course->mover, board_step(board, cell, SOUTH)) & IS_SOLID);
    }
    return lack <= 0;
}

/* Leads a branch from the nearest stop into a group that must hold something to visit. */
static void lay_branch(struct course *course, const struct tracker *tracker, uint32_t group)
{
    struct search *search = course->search;
    const struct map *map = search->board->map;
    const struct box box = tracker->tally->groups[group].box;
    course->is_spur = true;
    course->may_harm = false;
    course->target = (uint32_t)((box.y + box.height / 2) * map->width + box.x + box.width / 2);
    for (uint32_t failures = 0; failures < COURSE_TRIES && !comes_by(course, tracker, group);) {
        struct stunt from = *course->stunts.at;
        uint32_t least = UINT32_MAX;
        for (size_t i = 0; i < course->stunts.count; i++) {
            const uint32_t apart = cells_apart(map, course->stunts.at[i].end, course->target) +
                                   search_draw(search, 1 + failures * SHORTEST_RUN);
            from = apart < least ? course->stunts.at[i] : from;
            least = MIN(apart, least);
        }
        failures +=
            !lay_stunt(course, from) || cells_apart(map, latest(course).end, course->target) >=
                                            cells_apart(map, from.end, course->target);
    }
    course->is_spur = false;
}

/* Now here and now there, and toward the end to where the goal may be. */
static void take_aim(struct course *course, uint32_t cell)
{
    const struct map *map = course->search->board->map;
    const struct box goals = course->goals;
    const struct way_wishes *wishes = &course->mover->graph.walk->wishes;
    const int32_t size = course->is_upright ? map->width : map->height, at = across(course, cell);
    const int32_t low = course->is_upright ? goals.x : goals.y;
    const int32_t high = low + (course->is_upright ? goals.width : goals.height) - 1;
    if (abs(at - course->aim) <= (course->is_upright ? LONGEST_RUN / 2 : 1) ||
        search_chance(course->search, LONGEST_RUN))
        course->aim = course->is_upright
                          ? (2 * at < size ? size - 1 : 0)
                          : draw_between(course->search, MIN(size / 4 + 1, SKY_ROWS * 2), size - 3);
    if (wishes->has_wander && !course->is_upright)
        course->aim =
            at + (int32_t)((int64_t)(course->aim - at) * wishes->wander / (int64_t)WEIGHT_ONE);
    if (course->last - along(course, cell) < (course->is_upright ? LONGEST_RUN : 2 * size))
        course->aim = MIN(MAX(course->aim, low), high);
}

/* Depth first. The more often it has been stuck without getting further, the more is taken back. */
static void lead_to_goal(struct course *course)
{
    int32_t furthest = course->first;
    for (uint32_t failures = 0; board_spend(course->search->board, 0);) {
        const uint32_t end = latest(course).end;
        if (course->last - along(course, end) < SHORTEST_RUN && may_hold_end(course, end, 1))
            return;
        failures = along(course, end) > furthest ? 0 : failures;
        furthest = MAX(furthest, along(course, end));
        course->may_harm = failures > MOST_DEAD_ENDS / 2;
        take_aim(course, end);
        if (lay_stunt(course, latest(course)))
            continue;
        if (++failures > MOST_DEAD_ENDS)
            return;
        const size_t back = 1 + search_draw(course->search, 1 + failures / 2);
        drop_stunts(course, course->stunts.count - MIN(back, course->stunts.count - 1));
    }
}

/* The whole layer */

/* The ends go in at once, on whatever layer, so that the search keeps the course as it goes on. */
static void put_ends(const struct course *course, const uint32_t ends[2])
{
    for (uint32_t end = 0; end < 2; end++)
        if (ends[end] != NO_CELL &&
            !(facts_at(course->mover, ends[end]) & (uint64_t)IS_START << end))
            keep_within(course->search, stamp(course->search, ends[end], course->faces[end]),
                        TOO_COSTLY - 1);
}

/* No ledge is to hang close over the start or the goal. */
static void keep_sky_over(const struct course *course, const uint32_t ends[2])
{
    for (uint32_t end = 0; end < 2; end++)
        for (int32_t dy = -SKY_ROWS; ends[end] != NO_CELL && dy < 0; dy++) {
            const uint32_t cell = board_offset(course->search->board, ends[end], 0, dy);
            if (facts_at(course->mover, cell) & IS_OPEN)
                claim(course->search, course->mover, cell, IS_OPEN, NO_FACE);
        }
    course->stunts.at[course->stunts.count - 1].claims = course->mover->claimed.count;
}

/*
 * Turns the trackers of paths and quests off or, if they have both their ends, on. Returns the sum
 * of their violations.
 */
static int64_t watch_course(struct search *search, bool does)
{
    int64_t total = 0;
    EACH_TRACKER (each, search->draft) {
        struct mover *mover = mover_of(each);
        if (!mover || top_layer(mover->terrain) > search->draft->stage)
            continue;
        each->is_active = false;
        if (does && index_count(mover->from) && index_count(mover->to)) {
            each->stage = MIN(each->stage, search->draft->stage);
            draft_activate(search->draft, each);
            total += each->total;
        }
    }
    return total;
}

/* The first `length` stunts are those of the course itself. */
static void mark_lanes(const struct course *course, size_t length)
{
    const struct board *board = course->search->board;
    memset(course->mover->lanes, LANE_NONE, board->cells);
    for (size_t i = 0; i < course->stunts.count; i++) {
        const struct stunt *stunt = &course->stunts.at[i];
        memset(course->mover->lanes + MIN(stunt->landing, stunt->end),
               i < length ? LANE_COURSE : LANE_SPUR,
               MAX(stunt->landing, stunt->end) - MIN(stunt->landing, stunt->end) + 1);
    }
}

/* False if another course should be tried. Sets the ends, or NO_CELL where there is no room. */
static bool try_course(struct course *course, uint32_t ends[2])
{
    struct search *search = course->search;
    const struct board *board = search->board;
    watch_course(search, false);
    drop_claims(course->mover, 0);
    course->stunts.count = course->changes.count = 0;
    clear_layers(course);
    ends[0] = choose_start(course);
    ends[1] = NO_CELL;
    if (ends[0] == NO_CELL)
        return true;
    EACH_TRACKER (each, search->draft)
        course->arrears[each - search->draft->trackers] = each->total;
    course->first_shortfall = search->draft->shortfall;
    course->first = along(course, ends[0]);
    course->aim = across(course, ends[0]);
    const int32_t way = !course->is_upright                   ? course->way
                        : 2 * course->aim < board->map->width ? 1
                                                              : -1;
    if (!lay_platform(course, ends[0], way, true))
        return true;
    lead_to_goal(course);
    ends[1] =
        end_near(course, 1, along(course, latest(course).end), across(course, latest(course).end));
    /* The ground of the course may have buried each cell that the goal can have. */
    if (ends[1] == NO_CELL)
        return false;
    lay_platform(course, ends[1], way, false);
    keep_sky_over(course, ends);
    const size_t length = course->stunts.count;
    EACH_TRACKER (each, search->draft)
        for (uint32_t group = 0; counts_visits(course, each) && group < each->tally->group_count;
             group++)
            lay_branch(course, each, group);
    put_ends(course, ends);
    watch_course(search, true);
    fill_pits(course);
    watch_course(search, false);
    heed_shares(search->draft, false);
    lay_hazards(course, 0);
    const size_t before_spurs = course->stunts.count;
    lay_spurs(course);
    lay_hazards(course, before_spurs);
    heed_shares(search->draft, true);
    mark_lanes(course, length);
    close_in(course);
    watch_course(search, true);
    fill_pits(course);
    fill_hollows(course);
    return watch_course(search, true) == 0;
}

/*
 * The tile for the air, or for the ground. It can fill the map, and no area keeps it flat. Then it
 * had better be one that could not hang in the air, be heavy, and be named by few legends.
 */
static uint32_t find_bulk(const struct course *course, uint64_t facts)
{
    const struct board *board = course->search->board;
    uint32_t best = NO_FACE;
    uint64_t highest = 0;
    for (uint32_t row = 0; row < board->layers->tile_count; row++) {
        const uint32_t face = board->layers->faces[row];
        const uint64_t own = course->mover->facts[face].chosen;
        const bool sinks = !facts && !faces_fit(board->scenario, face, SOUTH, course->air);
        const uint64_t rank =
            (uint64_t)sinks << 62 | (board->weights[face] * 64 + 64 - word_count(own));
        if ((own & (IS_OPEN - 1)) == facts && layer_tiles_alone(board->layers, row) &&
            !(board->roles[face] & ROLE_SCARCE) && rank > highest &&
            extent_of(board, face, true, (struct range){LONGEST_DROP, LONGEST_DROP}).high >=
                LONGEST_DROP) {
            highest = rank;
            best = face;
        }
    }
    return best;
}

/* Terrain that noise or a sample has drawn is the user's, and routes are paved on it instead. */
static bool start_course(struct course *course)
{
    const struct search *search = course->search;
    struct board *board = search->board;
    struct mover *mover = course->mover;
    if (!mover || !find_gait(mover, 0) || search->odds->wishes || search->duals ||
        board->layers->has_kept || top_layer(mover->terrain) != search->draft->stage)
        return false;
    for (uint32_t i = 0; i < mover->stride_count; i++) {
        const struct stride *stride = &mover->strides[i];
        if (stride->needs->x == 0 && stride->needs->y == 1 && stride->need_count == 2 &&
            (!course->fall ||
             word_count(stride->needs[0].facts | stride->needs[1].facts) <
                 word_count(course->fall->needs[0].facts | course->fall->needs[1].facts)))
            course->fall = stride;
    }
    course->air = find_bulk(course, IS_THROUGH);
    if (course->air == NO_FACE)
        return false;
    mover->rock = find_bulk(course, 0);
    for (uint32_t end = 0; end < 2; end++) {
        if (course->faces[end] == NO_FACE)
            return false;
        mover->ends[end] = find_pinned_end(course, end);
    }
    EACH_TRACKER (each, search->draft)
        course->has_storeys |= counts_visits(course, each) && each->tally->group_count > 1 &&
                               2 * each->tally->groups->box.height <= board->map->height;
    course->arrears = BOARD_NEW(board, int64_t, search->draft->tracker_count);
    mover->lanes = BOARD_NEW(board, uint8_t, board->cells);
    return course->arrears && mover->lanes;
}

/* The lengths that the paths between the ends of the course ask for. */
static struct range length_asked(const struct course *course)
{
    const struct scenario *scenario = course->search->board->scenario;
    struct range asked = {0, INT32_MAX};
    EACH_CONSTRAINT (each, scenario) {
        const struct distance *path = &each->travel.distance;
        if (each->primitive == GRAPH_TRAVEL && !path->none &&
            selector_covers(&path->from, &scenario->faces[course->faces[0]]) &&
            selector_covers(&path->to, &scenario->faces[course->faces[1]]))
            asked = (struct range){MAX(asked.low, MIN(path->length.low, INT32_MAX)),
                                   MIN(asked.high, path->length.high)};
    }
    return asked;
}

/* The shortest walk cuts corners, so the course is made longer, by what earlier tries lacked. */
static void try_courses(struct course *course, uint32_t ends[2])
{
    const struct range asked = length_asked(course);
    struct mover *mover = course->mover;
    int64_t extra = asked.low / 4;
    for (uint32_t try = 0; try < COURSE_TRIES && board_spend(course->search->board, 0); try++) {
        course->length = (struct range){asked.low + extra, MAX(asked.high, asked.low + extra)};
        if (try_course(course, ends))
            return;
        mover_reach(mover, ends[0]);
        const struct visit *goal = visit_of(mover, ends[1]);
        if (goal && !range_has(asked, goal->length))
            extra += goal->length < asked.low ? asked.low - goal->length
                                              : MAX(asked.high - goal->length, -asked.low - extra);
    }
}

/* A gate would be a flaw wherever it was put, until the locks are arranged. */
static void wait_for_locks(const struct course *course)
{
    if (course->mover->plays && course->tracker->constraint->quest.lock_count &&
        course->mover->stage == course->search->draft->stage)
        course->tracker->is_active = false;
}

/* A quest leads the way, or else the path that has the most moves. */
bool lay_course(struct search *search)
{
    struct course course = {.search = search};
    uint32_t ends[2] = {NO_CELL, NO_CELL}, most = 0;
    EACH_TRACKER (each, search->draft) {
        const struct mover *mover = mover_of(each);
        const uint32_t rank = !mover || !find_gait(mover, 0)           ? 0
                              : mover->plays                           ? UINT32_MAX
                              : each->constraint->travel.distance.none ? 0
                                                                       : mover->stride_count;
        if (rank > most)
            course = (struct course){search, each, .mover = each->mover};
        most = MAX(most, rank);
    }
    for (uint32_t end = 0; course.mover && end < 2; end++)
        course.faces[end] = first_face(search->board, course.mover->graph.ends[end]);
    if (!start_course(&course)) {
        /* A higher layer that begins, or begins again, may have lost them. */
        if (course.mover && course.mover->has_course && !index_count(course.mover->from))
            put_ends(&course, course.mover->ends);
        if (course.mover && course.mover->has_course) {
            watch_course(search, true);
            wait_for_locks(&course);
        }
        return false;
    }
    search->lowest = search->lowest_changed = 0;
    search->draft->horizon = UINT32_MAX;
    try_courses(&course, ends);
    drop_claims(course.mover, 0);
    free(course.stunts.at);
    free(course.changes.at);
    course.mover->ends[0] = ends[0];
    course.mover->ends[1] = ends[1];
    course.mover->has_course = true;
    wait_for_locks(&course);
    search->terrain[0] = NULL;
    search->lowest = search->draft->stage;
    search->draft->horizon = FIRST_HORIZON;
    return true;
}
