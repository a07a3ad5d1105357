/*
 * The stunts of a course. A few are drawn, and the one is laid that heads the right way, breaks
 * least, and brings what the counts are behind with.
 */
#include <stdlib.h>

#include "generate/board/masks.h"
#include "generate/cost/tally.h"
#include "generate/quests/course.h"
#include "generate/quests/paving.h"
#include "generate/quests/side_view.h"
#include "generate/search/edits.h"

struct range extent_of(const struct board *board, uint32_t face, bool is_height, struct range usual)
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

/*
 * Whether a face would give a cell `facts`, and has none of `barred`. Only a hazard may be a piece,
 * a counted tile or on a higher layer.
 */
static bool gives(const struct course *course, uint32_t face, uint32_t cell, uint64_t facts,
                  uint64_t barred)
{
    const struct board *board = course->search->board;
    const struct face *own = &board->scenario->faces[face];
    return cell != NO_CELL && has_facts(facts_with(course->mover, cell, own->layer, face), facts) &&
           !(course->mover->facts[face].chosen & barred) &&
           (facts == IS_DEADLY
                ? own->layer <= course->search->draft->stage
                : own->layer == 0 && own->piece == BLANK && !(board->roles[face] & ROLE_SCARCE)) &&
           masks_allow(board, &board->layers[own->layer], cell, face);
}

static uint32_t draw_face_with(const struct course *course, uint32_t cell, uint64_t facts,
                               uint64_t barred)
{
    uint32_t drawn = NO_FACE, seen = 0;
    for (uint32_t face = 1; face < course->search->board->scenario->face_count; face++)
        if (gives(course, face, cell, facts, barred) && search_chance(course->search, ++seen))
            drawn = face;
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
static uint32_t run(const struct course *course, uint32_t cell, int32_t way, uint32_t material,
                    struct range usual)
{
    struct search *search = course->search;
    const struct stride *gait = find_gait(course->mover, way);
    for (int32_t left = draw_extent(search, material, false, usual); gait && left > 1; left--) {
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

/*
 * Something deadly under a jump, wherever it leaves the claims as they are. On a platform it takes
 * the place of the walk, and so heeds no claim to safety.
 */
static void lay_hazard(const struct course *course, uint32_t from, const struct stride *stride,
                       bool is_on_platform)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const struct draft *draft = search->draft;
    const int32_t dx = stride->needs->x;
    const int32_t dy =
        is_on_platform ? 0 : MAX(stride->needs->y, 0) + (int32_t)search_draw(search, 2);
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
                has_facts(facts_at(mover, own) | (is_on_platform ? IS_SAFE : 0),
                          mover->claims[own]) &&
                search->board->scenario->faces[draft->changes.at[i].old_face].piece == BLANK &&
                (!(facts_at(mover, own) & IS_DEADLY) ||
                 (is_on_platform ? own - MIN(from, from + (uint32_t)dx) - 1 < (uint32_t)abs(dx) - 1
                                 : (claim(search, mover, own, IS_DEADLY, NO_FACE) &&
                                    claim(search, mover, board_step(search->board, own, SOUTH),
                                          IS_SOLID, NO_FACE))));
        }
        if (!fits) {
            draft_rewind(search->draft, since);
            drop_claims(mover, claims);
        }
    }
}

/* Makes a row of cells deadly from wall to wall, on ground. It may open no other cell. */
static bool line_pit(const struct course *course, uint32_t first, int32_t width, uint32_t face)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const struct board *board = search->board;
    const size_t since = search->draft->changes.count;
    bool fits = true;
    for (int32_t x = 0; fits && x < width; x++) {
        const uint32_t cell = board_offset(board, first, x, 0);
        fits = (facts_at(mover, cell) & IS_DEADLY) ||
               (gives(course, face, cell, IS_DEADLY, IS_THING) && stamp(search, cell, face));
    }
    for (size_t i = since; fits && i < search->draft->changes.count; i++) {
        const struct face_change change = search->draft->changes.at[i];
        const uint64_t facts = facts_at(mover, change.cell);
        fits = has_facts(facts, mover->claims[change.cell]) &&
               board->scenario->faces[change.old_face].piece == BLANK &&
               (change.cell - first < (uint32_t)width ||
                facts_with(mover, change.cell, change.layer, change.old_face) == facts ||
                (facts & IS_SOLID));
    }
    for (int32_t x = 0; fits && x < width; x++) {
        uint32_t cell = board_offset(board, first, x, 0);
        fits = claim(search, mover, cell, IS_DEADLY, NO_FACE);
        for (int32_t depth = 0; fits && depth < board->map->height &&
                                (cell = board_step(board, cell, SOUTH)) != NO_CELL &&
                                (depth == 0 || (facts_at(mover, cell) & IS_OPEN) ||
                                 (facts_at(mover, board_step(board, cell, SOUTH)) & IS_OPEN));
             depth++)
            fits = pave(search, mover, cell, IS_SOLID, mover->rock);
    }
    return fits;
}

/* Gives the gap between two cliffs a deadly floor: a few cells down, or as deep as it must lie. */
static void lay_pit(const struct course *course, uint32_t from, const struct stride *stride)
{
    struct search *search = course->search;
    const struct board *board = search->board;
    const size_t since = search->draft->changes.count, claims = course->mover->claimed.count;
    const uint32_t faces = board->scenario->face_count, offset = search_draw(search, faces);
    const int32_t dx = stride->needs->x, top = MAX(stride->needs->y, 0) + 1;
    for (int32_t dy = top, least = top + draw_between(search, 0, LONGEST_DROP - 1);
         dy < board->map->height; dy++) {
        const uint32_t first = board_offset(board, from, MIN(dx, 0) + 1, dy);
        const bool is_last = !(facts_at(course->mover, first) & IS_OPEN);
        if (first == NO_CELL || (facts_at(course->mover, first) & IS_DEADLY))
            return;
        if (dy < least && !is_last &&
            (facts_at(course->mover, board_step(board, first, SOUTH)) & IS_OPEN))
            continue;
        for (uint32_t i = 0, face = offset; i < faces; i++, face = (face + 1) % faces) {
            if (face && gives(course, face, first, IS_DEADLY, IS_THING) &&
                line_pit(course, first, abs(dx) - 1, face))
                return;
            draft_rewind(search->draft, since);
            drop_claims(course->mover, claims);
        }
        if (is_last)
            return;
    }
}

/* Carries all that has become solid down to the ground, unless the course passes under it. */
static bool ground(const struct course *course)
{
    struct search *search = course->search;
    const struct board *board = search->board;
    const size_t end = search->draft->changes.count;
    const int32_t deepest =
        course->is_upright || course->has_storeys ? LONGEST_DROP : board->map->height;
    for (size_t i = 0; i < end; i++) {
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
                return false;
            }
    }
    return true;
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

static const struct range LONG_RUN = {SHORTEST_RUN, LONGEST_RUN};

bool lay_platform(struct course *course, uint32_t cell, int32_t way, bool is_start)
{
    const uint32_t material = draw_material(course, cell);
    struct stunt stunt = {.end = cell, .landing = cell};
    if (stand(course, cell, material)) {
        if (is_start && !course->is_upright)
            run(course, cell, -way, material, LONG_RUN);
        stunt.end = run(course, cell, way, material, LONG_RUN);
    }
    stunt.is_grounded =
        (is_start || course->stunts.at[course->stunts.count - 1].is_grounded) && ground(course);
    fit_edges(course->search, course->mover, 0);
    return keep_stunt(course, stunt, TOO_COSTLY - 1);
}

static int32_t draw_way(const struct course *course, uint32_t cell)
{
    const int32_t toward = course->aim > across(course, cell) ? 1 : -1;
    return course->is_spur                    ? draw_between(course->search, 0, 1) * 2 - 1
           : !course->is_upright              ? course->way
           : search_chance(course->search, 4) ? -toward
                                              : toward;
}

/* One who turns round may go on from where the run began, for lack of room to jump back. */
struct stunt draw_stunt(const struct course *course, struct stunt before)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const struct map *map = search->board->map;
    const int32_t way = draw_way(course, before.end);
    const bool turns = (map_x(map, before.end) - map_x(map, before.landing)) * way < 0;
    const uint32_t material = draw_material(course, before.end);
    struct stunt stunt = {.landing =
                              turns && search_chance(search, 2) ? before.landing : before.end};
    stunt.length = before.length + (int64_t)cells_apart(map, before.landing, stunt.landing) *
                                       find_gait(mover, 0)->steps;
    const struct stride *stride = NULL;
    uint32_t from = NO_CELL;
    for (uint32_t moves = 0; !moves || !stand(course, stunt.landing, material); moves++) {
        do
            stride = &mover->strides[search_draw(search, mover->stride_count)];
        while ((stride == course->fall || stride->needs->x * way < 0) &&
               !search_chance(search, 64));
        from = stunt.landing;
        stunt.first = moves ? stunt.first : stride;
        stunt.landing = moves < 2 ? make_move(course, from, stride, material) : NO_CELL;
        if (stunt.landing == NO_CELL || stunt.landing == from ||
            map_x(map, stunt.landing) != map_x(map, from) + stride->needs->x)
            return (struct stunt){.end = NO_CELL};
        for (int32_t left = stride == find_gait(mover, way) ||
                                    (stride->needs->x && search_chance(search, 3))
                                ? draw_between(search, 1, LONGEST_DROP)
                                : 0;
             course->fall && left > 0 && stunt.landing != NO_CELL; left--)
            stunt.landing = claim_stride(search, mover, course->fall, stunt.landing, material);
        if (stunt.landing == NO_CELL)
            return (struct stunt){.end = NO_CELL};
        stunt.length += (int64_t)stride->steps * (abs(stride->needs->x) + abs(stride->needs->y) == 1
                                                      ? cells_apart(map, from, stunt.landing)
                                                      : 1);
    }
    stunt.has_gap = abs(stride->needs->x) > 1;
    const bool floats = course->is_spur || search_chance(search, stunt.has_gap ? 2 : 4);
    stunt.end = run(course, stunt.landing, way, material,
                    floats ? (struct range){SHORTEST_RUN, LONGEST_LEDGE} : LONG_RUN);
    if (stunt.has_gap && !course->is_spur && (!floats || course->is_upright) &&
        search_chance(search, 2))
        lay_hazard(course, from, stride, false);
    stunt.is_grounded = !floats && ground(course);
    if (stunt.has_gap && stunt.is_grounded && before.is_grounded && stride == stunt.first &&
        !search_chance(search, 4))
        lay_pit(course, from, stride);
    fit_edges(search, mover, 0);
    return stunt;
}

/* By how many steps the course would be too short or too long, for how far it has come. */
static int64_t steps_off_pace(const struct course *course, struct stunt stunt)
{
    const int64_t whole = MAX(course->last - course->first, 1),
                  done = along(course, stunt.end) - course->first;
    const int64_t length =
        stunt.length + cells_apart(course->search->board->map, stunt.landing, stunt.end) / 2;
    return MAX(course->length.low * done / whole - length, 0) +
           MAX(length - course->length.high * done / whole, 0);
}

/* Evaluates the draft. A violation should shrink as the course grows, and end before it does. */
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
    /* A ledge that touches the platform before it makes a roof, and no jump. */
    score += stunt.has_gap ? 0 : stunt.is_grounded || course->is_upright ? STEP_SCORE : SHELF_SCORE;
    score += course->is_spur
                 ? 0
                 : (steps_off_pace(course, stunt) - steps_off_pace(course, before)) * PACE_SCORE;
    score += MAX(draft->aim_gap - course->aim_gap, 0) * UNIT * HARM_SCORE / 4;
    if (draft->shortfall < course->shortfall &&
        course->shortfall * whole * 3 > course->first_shortfall * left * 2)
        score -= UNIT * ARREARS_SCORE / 2;
    EACH_TRACKER (each, draft) {
        const int64_t change = each->total - each->settled_total;
        if (each->kind == SUM_GROUP && each->tally->is_dense)
            continue;
        if (change > 0 && !course->may_harm)
            return TOO_COSTLY;
        if (change > 0)
            score += change * HARM_SCORE;
        else if ((each->settled_total - UNIT / 2) * whole * 3 >
                 course->arrears[each - draft->trackers] * left * 4)
            score += MAX(change, -UNIT) * ARREARS_SCORE;
    }
    return score;
}

static bool is_harmless(struct draft *draft, int64_t most)
{
    bool is = draft_gather(draft) && draft_evaluate(draft, most) != TOO_COSTLY;
    EACH_TRACKER (each, draft)
        is &= !each->is_active || each->total <= each->settled_total;
    return is;
}

bool keep_stunt(struct course *course, struct stunt stunt, int64_t most)
{
    struct search *search = course->search;
    const size_t count = course->changes.count;
    const bool is_there = stunt.end != NO_CELL && !draft_gather(search->draft);
    for (size_t i = 0; stunt.end != NO_CELL && i < search->draft->changes.count; i++)
        BOARD_PUSH(search->board, course->changes, search->draft->changes.at[i]);
    stunt.changes = course->changes.count;
    stunt.claims = course->mover->claimed.count;
    const bool is_kept = stunt.end != NO_CELL && !is_there &&
                         (most > 0 ? draft_evaluate(search->draft, most) != TOO_COSTLY
                                   : is_harmless(search->draft, most));
    draft_settle(search->draft, is_kept);
    if (is_kept || is_there)
        return BOARD_PUSH(search->board, course->stunts, stunt);
    course->changes.count = count;
    drop_claims(course->mover,
                course->stunts.count ? course->stunts.at[course->stunts.count - 1].claims : 0);
    return false;
}

void jump_a_hazard(const struct course *course, struct stunt stunt)
{
    struct search *search = course->search;
    struct mover *mover = course->mover;
    const int32_t length = (int32_t)stunt.end - (int32_t)stunt.landing;
    const struct stride *jump = NULL;
    uint32_t seen = 0;
    for (const struct stride *stride = mover->strides;
         stride < mover->strides + mover->stride_count; stride++)
        if (stride->needs->y == 0 && stride->needs->x * length > 0 && abs(stride->needs->x) > 1 &&
            abs(stride->needs->x) <= abs(length) && search_chance(search, ++seen))
            jump = stride;
    if (!jump)
        return;
    const int32_t spare = length - jump->needs->x;
    const uint32_t from = board_offset(search->board, stunt.landing,
                                       draw_between(search, MIN(spare, 0), MAX(spare, 0)), 0);
    for (int32_t x = MIN(length, 0); x <= MAX(length, 0); x++)
        if (facts_at(mover, board_offset(search->board, stunt.landing, x, 0)) &
            (IS_DEADLY | IS_THING))
            return;
    const int64_t total = draft_total(search->draft), aim_gap = search->draft->aim_gap;
    lay_hazard(course, from, jump, true);
    fit_edges(search, mover, 0);
    draft_settle(search->draft,
                 stride_fits(mover, jump, from) && is_harmless(search->draft, 0) &&
                     (draft_total(search->draft) < total || search->draft->aim_gap < aim_gap));
}

void drop_stunts(struct course *course, size_t count)
{
    const struct stunt *last = &course->stunts.at[count - 1];
    while (course->changes.count > last->changes) {
        const struct face_change change = course->changes.at[--course->changes.count];
        draft_put(course->search->draft, change.layer, change.cell, change.old_face);
    }
    keep_within(course->search, true, TOO_COSTLY - 1);
    drop_claims(course->mover, last->claims);
    course->stunts.count = count;
}

/* Each is drawn from a stream of its own, so the best can be drawn again. */
bool lay_stunt(struct course *course, struct stunt before)
{
    struct search *search = course->search;
    struct random random = {random_next(&search->random)}, best = random;
    const size_t claims = course->mover->claimed.count;
    int64_t least = TOO_COSTLY;
    course->aim_gap = search->draft->aim_gap;
    course->shortfall = search->draft->shortfall;
    for (uint32_t try = 0, fitted = 0;
         try < STUNTS_TRIED && fitted < STUNTS_COMPARED && board_spend(search->board, 8); try++) {
        const struct random own = search->random = (struct random){random_next(&random)};
        const struct stunt stunt = draw_stunt(course, before);
        const int64_t score =
            stunt.end == NO_CELL ? TOO_COSTLY : score_stunt(course, before, stunt);
        draft_settle(search->draft, false);
        drop_claims(course->mover, claims);
        fitted += score < STUNT_WHIM + UNIT * HARM_SCORE / 2;
        best = score < least ? own : best;
        least = MIN(score, least);
    }
    search->random = best;
    return least != TOO_COSTLY && keep_stunt(course, draw_stunt(course, before), TOO_COSTLY - 1);
}
