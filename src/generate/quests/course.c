/*
 * A course is laid from start to goal in stunts. A stunt is a move or two, perhaps a fall, and a
 * run along a new platform, which floats or stands on the ground. A few are drawn, and the one is
 * laid that heads the right way, breaks least, and brings what the counts are behind with.
 */
#include <stdlib.h>

#include "generate/board/masks.h"
#include "generate/cost/tally.h"
#include "generate/quests/paving.h"
#include "generate/quests/plays.h"
#include "generate/quests/quests.h"
#include "generate/search/edits.h"

struct course {
    struct search *search;
    struct tracker *tracker;
    struct mover *mover;
    const struct stride *fall; /* or NULL */
    uint32_t faces[2];         /* of the start and of the goal */
    uint32_t air;              /* the tile that the layer is cleared to */
    struct box goals;          /* round the cells that the goal may have */
    bool is_upright;           /* whether it goes up or down, and not from side to side */
    bool is_spur;              /* whether the stunts at hand lead off it */
    uint32_t target;           /* that they head for, or NO_CELL */
    bool has_storeys; /* whether it must come by at many heights, so that nothing may be buried */
    LIST(uint32_t) stops;               /* where its stunts end */
    int32_t way;                        /* 1 or -1, along that axis */
    int32_t first, last;                /* where on it it begins and ends */
    int32_t aim;                        /* where it is heading on the other axis */
    int64_t shortfall, first_shortfall; /* of the counts' aims: before this stunt, and the first */
    int64_t aim_gap;                    /* before this stunt */
    int64_t *arrears;                   /* each tracker's total before the first stunt */
};

struct stunt {
    uint32_t end;
    const struct stride *first;
};

static int32_t along(const struct course *course, uint32_t cell)
{
    const struct map *map = course->search->board->map;
    return course->way * (course->is_upright ? map_y(map, cell) : map_x(map, cell));
}

static int32_t across(const struct course *course, uint32_t cell)
{
    const struct map *map = course->search->board->map;
    return course->is_upright ? map_x(map, cell) : map_y(map, cell);
}

static int32_t draw_between(struct search *search, int64_t low, int64_t high)
{
    return (int32_t)low + (int32_t)search_draw(search, (uint64_t)MAX(high - low, 0) + 1);
}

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
                      course->has_storeys ? 1 : (uint64_t)MIN(from.height / 4, LONGEST_DROP) + 1);
    const int32_t on = course->is_upright
                           ? (course->way > 0 ? from.y + 1 : 1 - from.y - from.height)
                           : (course->way > 0 ? from.x + 1 : 2 - from.x - from.width);
    return end_near(course, 0, on, over);
}

/* Stunts */

/* The lengths that the areas of a face may have along an axis, as near to `usual` as can be. */
static struct range extent_of(const struct board *board, uint32_t face, bool is_height,
                              struct range usual)
{
    EACH_CONSTRAINT (each, board->scenario) {
        if (each->primitive != GRAPH_AREAS || face == NO_FACE ||
            !selector_covers(&each->areas.of->walk.through, &board->scenario->faces[face]))
            continue;
        const struct range own = is_height ? each->areas.height : each->areas.width;
        usual.low = MIN(MAX(usual.low, own.low), own.high);
        usual.high = MIN(MAX(usual.high, usual.low + 2), own.high);
    }
    return usual;
}

static int32_t draw_extent(struct search *search, uint32_t face, bool is_height, struct range usual)
{
    const struct range range = extent_of(search->board, face, is_height, usual);
    return draw_between(search, range.low, range.high);
}

/* A face that would give a cell some facts, and none of some others. Only a hazard is counted. */
static uint32_t draw_face_with(const struct course *course, uint32_t cell, uint64_t facts,
                               uint64_t barred)
{
    const struct board *board = course->search->board;
    uint32_t drawn = NO_FACE, seen = 0;
    for (uint32_t face = 1; cell != NO_CELL && face < board->scenario->face_count; face++) {
        const struct face *own = &board->scenario->faces[face];
        const uint64_t has = facts_with(course->mover, cell, own->layer, face);
        if (has_facts(has, facts) && !(course->mover->facts[face].chosen & barred) &&
            (facts == IS_DEADLY
                 ? own->layer <= course->search->draft->stage
                 : own->layer == 0 && own->piece == BLANK && !(board->roles[face] & ROLE_SCARCE)) &&
            masks_allow(board, &board->layers[own->layer], cell, face) &&
            search_chance(course->search, ++seen))
            drawn = face;
    }
    return drawn;
}

/* What a platform is made of: anything that bears a walk, but for what one climbs in. */
static uint32_t draw_material(const struct course *course, uint32_t cell)
{
    const struct mover *mover = course->mover;
    const struct stride *gait = find_gait(mover, 0);
    uint64_t facts = 0, climbed = IS_THING | IS_DEADLY;
    for (uint32_t i = 0; i < gait->need_count; i++)
        facts |= gait->needs[i].x == 0 && gait->needs[i].y == 1 ? gait->needs[i].facts : 0;
    for (const struct stride *stride = mover->strides;
         stride < mover->strides + mover->stride_count; stride++)
        if (stride->needs->x == 0 && stride->needs->y == -1)
            climbed |= (stride->needs->facts | stride->needs[stride->need_count - 1].facts) &
                       ~(uint64_t)IS_OPEN;
    return draw_face_with(course, cell, facts, climbed & ~facts);
}

/* Claims what one stands on, and room for the head. */
static bool stand(const struct course *course, uint32_t cell, uint32_t material)
{
    const struct board *board = course->search->board;
    const struct stride *gait = find_gait(course->mover, 0);
    for (const struct need *need = gait->needs; need < gait->needs + gait->need_count; need++) {
        const uint32_t own = need_cell(course->mover, cell, need);
        const bool is_new = need->y > 0 && !has_facts(facts_at(course->mover, own), need->facts);
        if (need->x == 0 && (!claim(course->search, course->mover, own,
                                    need->facts | (need->y ? 0 : IS_SAFE), material) ||
                             (is_new && board->layers->grid[own] != material &&
                              !(facts_at(course->mover, own) & IS_SOLID))))
            return false;
        if (need->x == 0 && (facts_at(course->mover, own) & IS_SOLID))
            claim(course->search, course->mover, own, IS_SOLID, NO_FACE);
    }
    claim(course->search, course->mover, board_step(board, cell, NORTH), IS_OPEN, NO_FACE);
    return true;
}

/* Runs along a new platform, which may end early at a wall or at the goal. */
static uint32_t run(const struct course *course, uint32_t cell, int32_t way, uint32_t material)
{
    struct search *search = course->search;
    const struct stride *gait = find_gait(course->mover, way);
    for (int32_t left =
             draw_extent(search, material, false, (struct range){SHORTEST_RUN, LONGEST_RUN});
         gait && left > 1; left--) {
        const size_t changes = search->draft->changes.count, claims = course->mover->claimed.count;
        const uint32_t next = claim_stride(search, course->mover, gait, cell, material);
        if (next == NO_CELL ||
            map_x(search->board->map, next) != map_x(search->board->map, cell) + way ||
            !stand(course, next, material)) {
            draft_rewind(search->draft, changes);
            drop_claims(course->mover, claims);
            break;
        }
        cell = next;
    }
    return cell;
}

/* Something deadly under a jump, wherever it leaves the claims as they are. */
static void lay_hazard(const struct course *course, uint32_t from, const struct stride *stride)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const struct draft *draft = search->draft;
    const int32_t dx = stride->needs->x,
                  dy = MAX(stride->needs->y, 0) + (int32_t)search_draw(search, 2);
    const uint32_t face = draw_face_with(
        course, board_offset(search->board, from, MIN(dx, 0) + 1, dy), IS_DEADLY, IS_THING);
    for (int32_t x = MIN(dx, 0) + 1; face != NO_FACE && x < MAX(dx, 0); x++) {
        const uint32_t cell = board_offset(search->board, from, x, dy);
        const size_t since = draft->changes.count, claims = mover->claimed.count;
        bool fits =
            cell != NO_CELL && !(facts_at(mover, cell) & IS_DEADLY) && stamp(search, cell, face);
        for (size_t i = since, end = draft->changes.count; fits && i < end; i++) {
            const uint32_t own = draft->changes.at[i].cell;
            fits =
                has_facts(facts_at(mover, own), mover->claims[own]) &&
                search->board->scenario->faces[draft->changes.at[i].old_face].piece == BLANK &&
                (!(facts_at(mover, own) & IS_DEADLY) ||
                 (claim(search, mover, own, IS_DEADLY, NO_FACE) &&
                  claim(search, mover, board_step(search->board, own, SOUTH), IS_SOLID, NO_FACE)));
        }
        if (!fits) {
            draft_rewind(search->draft, since);
            drop_claims(mover, claims);
        }
    }
}

/* Carries all that has become solid down to the ground, unless the course passes under it. */
static void ground(const struct course *course, size_t since)
{
    struct search *search = course->search;
    const struct board *board = search->board;
    const size_t end = search->draft->changes.count;
    const int32_t deepest =
        course->is_upright || course->has_storeys ? LONGEST_DROP : board->map->height;
    for (size_t i = since; i < end; i++) {
        uint32_t cell = search->draft->changes.at[i].cell;
        if (!(facts_at(course->mover, cell) & IS_SOLID))
            continue;
        const uint32_t material = course->mover->rock;
        if (material != NO_FACE && !is_fixture(board, board->layers, cell) &&
            masks_allow(board, board->layers, cell, material) &&
            has_facts(facts_with(course->mover, cell, 0, material), course->mover->claims[cell]))
            stamp(search, cell, material);
        for (int32_t depth = 0;
             facts_at(course->mover, cell = board_step(board, cell, SOUTH)) & IS_OPEN; depth++)
            if (depth == deepest || !pave(search, course->mover, cell, IS_SOLID, material)) {
                draft_rewind(search->draft, end);
                return;
            }
    }
}

/* A move that goes straight up or down by one cell is a climb, and is made several times. */
static uint32_t make_move(const struct course *course, uint32_t cell, const struct stride *stride,
                          uint32_t material)
{
    struct search *search = course->search;
    const size_t since = search->draft->changes.count;
    const bool is_climb = stride->needs->x == 0 && abs(stride->needs->y) == 1;
    uint32_t end = claim_stride(search, course->mover, stride, cell, material);
    const uint32_t face = is_climb && search->draft->changes.count > since
                              ? change_new_face(search->draft, &search->draft->changes.at[since])
                              : NO_FACE;
    for (int32_t left = face == NO_FACE ? 0
                                        : draw_extent(search, face, true,
                                                      (struct range){LONGEST_DROP, LONGEST_RUN});
         left > 1 && end != NO_CELL; left--)
        end = claim_stride(search, course->mover, stride, end, material);
    return end;
}

static struct stunt draw_stunt(const struct course *course, uint32_t cell)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const struct map *map = search->board->map;
    const int32_t toward = course->aim > across(course, cell) ? 1 : -1;
    const int32_t way = course->is_spur            ? draw_between(search, 0, 1) * 2 - 1
                        : !course->is_upright      ? course->way
                        : search_chance(search, 4) ? -toward
                                                   : toward;
    const uint32_t material = draw_material(course, cell);
    struct stunt stunt = {cell, NULL};
    const struct stride *stride = NULL;
    uint32_t from = cell;
    for (uint32_t moves = 0;; moves++) {
        do
            stride = &mover->strides[search_draw(search, mover->stride_count)];
        while ((stride == course->fall || stride->needs->x * way < 0) &&
               !search_chance(search, 64));
        from = stunt.end;
        stunt =
            (struct stunt){make_move(course, from, stride, material), moves ? stunt.first : stride};
        if (stunt.end == NO_CELL || moves == 2 || cells_apart(map, from, stunt.end) == 0 ||
            map_x(map, stunt.end) != map_x(map, from) + stride->needs->x)
            return (struct stunt){NO_CELL, NULL};
        for (int32_t left = stride == find_gait(mover, way) ||
                                    (stride->needs->x && search_chance(search, 3))
                                ? draw_between(search, 1, LONGEST_DROP)
                                : 0;
             course->fall && left > 0 && stunt.end != NO_CELL; left--)
            stunt.end = claim_stride(search, mover, course->fall, stunt.end, material);
        if (stunt.end == NO_CELL)
            return stunt;
        if (stand(course, stunt.end, material))
            break;
    }
    stunt.end = run(course, stunt.end, way, material);
    if (abs(stride->needs->x) > 1 && search_chance(search, 2))
        lay_hazard(course, from, stride);
    if (!course->is_spur && (stunt.first->needs->x == 0 || search_chance(search, 2)))
        ground(course, 0);
    fit_edges(search, mover, 0);
    return stunt;
}

/* Evaluates the draft. A violation should shrink as the course grows, and be gone before its end.
 */
static int64_t score_stunt(const struct course *course, struct stunt before, struct stunt stunt)
{
    struct search *search = course->search;
    struct draft *draft = search->draft;
    const int64_t gain = along(course, stunt.end) - along(course, before.end);
    const int64_t whole = MAX(course->last - course->first, 1);
    const int64_t left = MAX(course->last - along(course, stunt.end) - whole / 4, 0);
    int64_t score =
        search_draw(search, STUNT_WHIM) + (stunt.first == before.first ? REPEAT_SCORE : 0);
    const struct map *map = search->board->map;
    const int64_t nearer = course->is_spur ? (int64_t)cells_apart(map, before.end, course->target) -
                                                 cells_apart(map, stunt.end, course->target)
                                           : 0;
    if ((course->is_spur ? nearer < -SHORTEST_RUN
                         : gain < !course->is_upright ||
                               (!course->is_upright &&
                                across(course, stunt.end) < MIN(SKY_ROWS, course->aim))) ||
        !draft_gather(draft) || draft_evaluate(draft, TOO_COSTLY - 1) == TOO_COSTLY)
        return TOO_COSTLY;
    score += course->is_spur      ? (LONGEST_RUN - nearer) * STRAY_SCORE
             : course->is_upright ? (gain ? 0 : REPEAT_SCORE)
                                  : abs(across(course, stunt.end) - course->aim) * STRAY_SCORE;
    score += MAX(draft->aim_gap - course->aim_gap, 0) * UNIT * HARM_SCORE / 4;
    if (draft->shortfall < course->shortfall &&
        course->shortfall * whole * 3 > course->first_shortfall * left * 2)
        score -= UNIT * ARREARS_SCORE / 2;
    EACH_TRACKER (each, draft) {
        const int64_t change = each->total - each->settled_total;
        if (each->kind == SUM_GROUP && each->tally->is_dense)
            continue;
        if (change > 0)
            score += change * HARM_SCORE;
        else if (each->settled_total * whole * 3 >
                 course->arrears[each - draft->trackers] * left * 4)
            score += MAX(change, -UNIT) * ARREARS_SCORE;
    }
    return score;
}

/* Each is drawn from a stream of its own, so the best can be drawn again. */
static struct stunt lay_stunt(const struct course *course, struct stunt before)
{
    struct search *search = course->search;
    struct random random = {random_next(&search->random)}, best = random;
    const size_t claims = course->mover->claimed.count;
    int64_t least = TOO_COSTLY;
    for (uint32_t try = 0, fitted = 0;
         try < STUNTS_TRIED && fitted < STUNTS_COMPARED && board_spend(search->board, 8); try++) {
        const struct random own = search->random = (struct random){random_next(&random)};
        const struct stunt stunt = draw_stunt(course, before.end);
        const int64_t score =
            stunt.end == NO_CELL ? TOO_COSTLY : score_stunt(course, before, stunt);
        draft_settle(search->draft, false);
        drop_claims(course->mover, claims);
        fitted += score < STUNT_WHIM + UNIT * HARM_SCORE / 2;
        best = score < least ? own : best;
        least = MIN(score, least);
    }
    search->random = best;
    const struct stunt stunt =
        least == TOO_COSTLY ? (struct stunt){NO_CELL, NULL} : draw_stunt(course, before.end);
    return keep_within(search, stunt.end != NO_CELL, TOO_COSTLY - 1)
               ? stunt
               : (struct stunt){NO_CELL, NULL};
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

/* Ledges that lead up from the course: a few for their own sake, and those that the rules lack. */
static void lay_spurs(struct course *course)
{
    struct search *search = course->search;
    struct draft *draft = search->draft;
    const size_t stunts = course->stops.count;
    size_t extras = course->is_upright ? 0 : stunts / STUNTS_FOR_A_SPUR;
    course->is_spur = true;
    for (size_t try = 0; try < stunts * STUNTS_TRIED && (extras || draft_total(draft)) &&
                         board_spend(search->board, 8);
         try++) {
        const uint32_t from = course->stops.at[search_draw(search, course->stops.count)];
        const size_t claims = course->mover->claimed.count;
        const struct stunt stunt = draw_stunt(course, from);
        const bool is_made =
            stunt.end != NO_CELL &&
            map_y(search->board->map, stunt.end) <= map_y(search->board->map, from) &&
            (stunt.first->needs->x || !extras) && draft_gather(draft) && floats_freely(course);
        if (keep_within(search, is_made, extras ? 0 : -1)) {
            extras -= extras > 0;
            BOARD_PUSH(search->board, course->stops, stunt.end);
        } else {
            drop_claims(course->mover, claims);
        }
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
    course->target = (uint32_t)((box.y + box.height / 2) * map->width + box.x + box.width / 2);
    for (uint32_t failures = 0; failures < COURSE_TRIES && !comes_by(course, tracker, group);) {
        uint32_t from = NO_CELL, least = UINT32_MAX;
        for (size_t i = 0; i < course->stops.count; i++) {
            const uint32_t apart = cells_apart(map, course->stops.at[i], course->target) +
                                   search_draw(search, 1 + failures * SHORTEST_RUN);
            from = apart < least ? course->stops.at[i] : from;
            least = MIN(apart, least);
        }
        const uint32_t end = lay_stunt(course, (struct stunt){from, NULL}).end;
        failures += end == NO_CELL || !BOARD_PUSH(search->board, course->stops, end) ||
                    cells_apart(map, end, course->target) >= cells_apart(map, from, course->target);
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

/* The whole layer */

static void clear_layers(const struct course *course)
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

/* Raises the floor of each pit until one can get out. One that the course goes through gets a
 * route. */
static void fill_pits(const struct course *course)
{
    struct search *search = course->search;
    const struct violations *flaws = &course->tracker->violations;
    for (bool has_filled = course->mover->plays; has_filled;) {
        has_filled = false;
        for (size_t i = 0; i < flaws->list.count; i++)
            if (flaws->list.at[i].key >> 32 == FLAW_TRAP)
                has_filled |=
                    fill_pit(search, course->mover, (uint32_t)flaws->list.at[i].key, IS_SOLID);
        fit_edges(search, course->mover, 0);
        has_filled = keep_within(search, has_filled, TOO_COSTLY - 1);
    }
    for (uint32_t failures = 0;
         course->mover->plays && flaws->list.count && failures < COURSE_TRIES;) {
        const uint64_t key = flaws->list.at[search_draw(search, flaws->list.count)].key;
        const int64_t total = course->tracker->total;
        keep_within(search,
                    key >> 32 == FLAW_TRAP && pave_way_out(search, course->tracker, (uint32_t)key),
                    -1);
        failures += course->tracker->total >= total;
    }
}

/* Fills what has been shut in under the course. */
static void fill_hollows(const struct course *course)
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

/* Where a count asks for more rock, it closes in from as far off the course as can be. */
static void close_in(const struct course *course)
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

/* The ends go in at once, on whatever layer, so that the search keeps the course as it goes on. */
static void put_ends(const struct course *course, const uint32_t ends[2])
{
    for (uint32_t end = 0; end < 2; end++)
        if (ends[end] != NO_CELL && !(facts_at(course->mover, ends[end]) & IS_START << end))
            keep_within(course->search, stamp(course->search, ends[end], course->faces[end]),
                        TOO_COSTLY - 1);
}

/* Returns the total of the paths and quests that now have both their ends. */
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

static bool try_course(struct course *course, uint32_t ends[2])
{
    struct search *search = course->search;
    const struct board *board = search->board;
    watch_course(search, false);
    drop_claims(course->mover, 0);
    course->stops.count = 0;
    clear_layers(course);
    struct stunt stunt = {ends[0] = choose_start(course), NULL};
    ends[1] = NO_CELL;
    if (stunt.end == NO_CELL)
        return true;
    EACH_TRACKER (each, search->draft)
        course->arrears[each - search->draft->trackers] = each->total;
    course->first_shortfall = search->draft->shortfall;
    course->first = along(course, stunt.end);
    course->aim = across(course, stunt.end);
    const uint32_t material = draw_material(course, stunt.end);
    const int32_t way = !course->is_upright                   ? course->way
                        : 2 * course->aim < board->map->width ? 1
                                                              : -1;
    stand(course, stunt.end, material);
    if (!course->is_upright)
        run(course, stunt.end, -way, material);
    stunt.end = run(course, stunt.end, way, material);
    ground(course, 0);
    fit_edges(search, course->mover, 0);
    keep_within(search, true, TOO_COSTLY - 1);
    for (struct stunt next = stunt; next.end != NO_CELL; next = lay_stunt(course, stunt)) {
        stunt = next;
        BOARD_PUSH(search->board, course->stops, stunt.end);
        course->aim_gap = search->draft->aim_gap;
        course->shortfall = search->draft->shortfall;
        if (course->last - along(course, stunt.end) < SHORTEST_RUN &&
            may_hold_end(course, stunt.end, 1))
            break;
        take_aim(course, stunt.end);
    }
    ends[1] = end_near(course, 1, along(course, stunt.end), across(course, stunt.end));
    if (stand(course, ends[1], material) && !course->is_upright)
        run(course, ends[1], way, board->layers->grid[board_step(board, ends[1], SOUTH)]);
    keep_within(search, true, TOO_COSTLY - 1);
    EACH_TRACKER (each, search->draft)
        for (uint32_t group = 0;
             course->stops.count && counts_visits(course, each) && group < each->tally->group_count;
             group++)
            lay_branch(course, each, group);
    put_ends(course, ends);
    watch_course(search, true);
    fill_pits(course);
    watch_course(search, false);
    lay_spurs(course);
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
    return course->arrears != NULL;
}

/* A quest leads the way, or else the path that has the most moves. */
bool lay_course(struct search *search)
{
    struct course course = {.search = search};
    uint32_t ends[2], most = 0;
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
        if (course.mover && course.mover->has_course)
            watch_course(search, true);
        return false;
    }
    search->lowest = search->lowest_changed = 0;
    search->draft->horizon = UINT32_MAX;
    for (uint32_t try = 1;
         !try_course(&course, ends) && try < COURSE_TRIES && board_spend(search->board, 0); try++)
        ;
    drop_claims(course.mover, 0);
    free(course.stops.at);
    course.mover->ends[0] = ends[0];
    course.mover->ends[1] = ends[1];
    course.mover->has_course = true;
    search->terrain[0] = NULL;
    search->lowest = search->draft->stage;
    search->draft->horizon = FIRST_HORIZON;
    return true;
}
