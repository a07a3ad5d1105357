#include "generate/quests/mover.h"

#include <stdlib.h>
#include <string.h>

/* Facts */

static void note_selector(struct mover *mover, const struct selector *selector, uint64_t fact)
{
    const struct scenario *scenario = mover->draft->board->scenario;
    for (uint32_t number = 1; selector->parts && number < scenario->face_count; number++) {
        const struct face *face = &scenario->faces[number];
        const uint32_t marks = selector_marks(selector, face);
        mover->facts[number].chosen |= marks & SELECTOR_CHOSEN ? fact : 0;
        mover->facts[number].barred |= marks & SELECTOR_BARRED && !(fact & IS_THING) ? fact : 0;
        mover->stage = MAX(mover->stage, marks ? face->layer : 0);
        if ((marks & SELECTOR_CHOSEN) && !(fact & (IS_THING | IS_DEADLY)))
            mover->terrain |= 1U << face->layer;
    }
}

/* The bits of a cell's facts from FIRST_LEGEND up. */
enum { MOST_LEGENDS = 54 };

struct legends {
    const struct selector *at[MOST_LEGENDS];
    uint32_t count;
};

/* Selectors that are alike share a fact. 0 if there is none left. */
static uint64_t legend_fact(struct mover *mover, struct legends *legends,
                            const struct selector *selector)
{
    uint32_t i = 0;
    while (i < legends->count && memcmp(legends->at[i]->parts, selector->parts,
                                        mover->draft->board->scenario->part_count) != 0)
        i++;
    if (i == MOST_LEGENDS)
        return 0;
    if (i == legends->count) {
        legends->at[legends->count++] = selector;
        note_selector(mover, selector, (uint64_t)FIRST_LEGEND << i);
    }
    return (uint64_t)FIRST_LEGEND << i;
}

/* What is not merely walkable comes early, since that is where most tries fail. */
static bool start_stride(struct mover *mover, struct legends *legends,
                         const struct move_table *table, uint32_t number)
{
    const struct move_cell *cells = table->moves[number].cells;
    const uint32_t count = table->moves[number].cell_count;
    struct need *needs = BOARD_NEW(mover->draft->board, struct need, (size_t)count + 2);
    struct need start = {.facts = IS_OPEN};
    uint32_t used = 1;
    if (!needs)
        return false;
    needs[0] = (struct need){table->moves[number].dx, table->moves[number].dy,
                             table->moves[number].dz, IS_OPEN};
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < count; i++) {
            const struct move_cell *cell = &cells[i];
            const uint64_t fact = cell->need == NEED_MATCH
                                      ? legend_fact(mover, legends, cell->selector)
                                  : cell->need == NEED_WALKABLE ? IS_OPEN
                                                                : IS_SOLID;
            if (!fact)
                return false;
            if (points_equal(move_cell_offset(cell), need_offset(&start)))
                start.facts |= fact;
            else if (points_equal(move_cell_offset(cell), need_offset(needs)))
                needs->facts |= fact;
            else if ((fact == IS_OPEN) == pass)
                needs[used++] = (struct need){cell->x, cell->y, cell->z, fact};
        }
    needs[used++] = start;
    for (uint32_t i = 0; i < used; i++)
        mover->reach =
            MAX(mover->reach, (uint32_t)(abs(needs[i].x) + abs(needs[i].y) + abs(needs[i].z)));
    mover->is_uneven |= table->moves[number].steps != table->moves->steps;
    mover->has_steps |= table->moves[number].is_step;
    mover->strides[number] = (struct stride){needs, used, table->moves[number].steps,
                                             table->moves[number].is_step && mover->graph.walk->via
                                                 ? table->moves[number].side
                                                 : MAX_SIDES};
    return true;
}

static void list_palette(struct mover *mover)
{
    struct board *board = mover->draft->board;
    for (const struct layer *layer = board->layers; layer < board->layers + board->layer_count;
         layer++)
        for (uint32_t row = 0; row < layer->tile_count; row++) {
            const uint32_t face = layer->faces[row];
            const uint64_t chosen = mover->facts[face].chosen;
            if (face != BLANK && !(chosen & IS_THING) && (layer->number == 0 || chosen))
                BOARD_PUSH(board, mover->palette, face);
        }
}

static void note_things(struct mover *mover, const struct constraint *constraint)
{
    const struct quest *quest = &constraint->quest;
    note_selector(mover, &mover->graph.walk->through, IS_THROUGH);
    note_selector(mover, mover->graph.ends[0], IS_START);
    note_selector(mover, mover->graph.ends[1], IS_GOAL);
    if (constraint->primitive == GRAPH_TRAVEL) {
        note_selector(mover, &constraint->travel.deadly, IS_DEADLY);
        return;
    }
    note_selector(mover, &quest->deadly, IS_DEADLY);
    note_selector(mover, &quest->visit, IS_VISIT);
    for (uint32_t i = 0; i < quest->lock_count; i++) {
        note_selector(mover, &quest->locks[i].key, IS_KEY);
        note_selector(mover, &quest->locks[i].gate, IS_GATE);
    }
}

bool mover_start(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    const struct constraint *constraint = tracker->constraint;
    const struct profile profile = constraint_profile(constraint);
    const bool is_quest = tracker->kind == GRAPH_QUEST;
    const struct move_table *table =
        is_quest ? &constraint->quest.moves : &constraint->travel.moves;
    struct mover *mover = tracker->mover = BOARD_NEW(board, struct mover, 1);
    struct legends legends = {0};
    if (!mover)
        return false;
    *mover =
        (struct mover){draft,
                       {is_quest ? &constraint->quest.walk : &constraint->travel.distance.walk,
                        .ends = {profile.of, profile.to}},
                       .facts = BOARD_NEW(board, struct face_facts, board->scenario->face_count),
                       .strides = BOARD_NEW(board, struct stride, table->count),
                       .stride_count = table->count,
                       .has_only_steps = table->has_only_steps,
                       .blocked = BOARD_NEW(board, uint64_t, bitset_words(board->cells)),
                       .places = BOARD_NEW(board, uint32_t, board->cells),
                       .claims = BOARD_NEW(board, uint64_t, board->cells),
                       .rock = NO_FACE,
                       .ends = {NO_CELL, NO_CELL}};
    mover->from = index_for(draft, profile.of);
    mover->to = index_for(draft, profile.to);
    if (board->arena.failed || !mover->from || !mover->to ||
        !graph_start(draft, tracker, &mover->graph))
        return false;
    note_things(mover, constraint);
    for (uint32_t i = 0; i < table->count; i++)
        if (!start_stride(mover, &legends, table, i))
            return false;
    for (uint32_t face = 1; face < board->scenario->face_count; face++)
        if (mover->facts[face].chosen | mover->facts[face].barred)
            draft->interests[face] |= tracker->interest;
    mover->side_count =
        mover->has_steps ? board->map->lattice->side_count : board->map->lattice->turn_count;
    list_palette(mover);
    tracker->stage = mover->stage;
    return !board->out_of_memory;
}

void mover_free(struct mover *mover)
{
    if (!mover)
        return;
    free(mover->visits.at);
    free(mover->heap.at);
    free(mover->palette.at);
    free(mover->claimed.at);
}

bool mover_is_concerned(const struct mover *mover, uint64_t ignored)
{
    const struct draft *draft = mover->draft;
    const struct face *faces = draft->board->scenario->faces;
    EACH_CHANGE (change, draft) {
        const uint32_t face = change_new_face(draft, change), old = change->old_face;
        const struct face_facts before = mover->facts[old], after = mover->facts[face];
        const uint64_t things = (before.chosen | after.chosen) & IS_THING;
        if (((before.chosen ^ after.chosen) & ~ignored) || before.barred != after.barred ||
            (things & ~ignored) ||
            ((mover->graph.traits[old] ^ mover->graph.traits[face]) & SIDE_BITS) ||
            (things && (faces[old].piece || faces[face].piece ||
                        !(facts_at(mover, change->cell) & IS_THROUGH))))
            return true;
    }
    return false;
}

void draft_clear_reports(struct draft *draft, struct tracker *tracker)
{
    const struct violations *violations = &tracker->violations;
    while (violations->list.count && !draft->board->out_of_memory)
        draft_report(draft, tracker, violations->list.at[violations->list.count - 1].key, 0);
}

/* Arcs */

bool mover_crosses(const struct mover *mover, uint32_t cell, enum side side)
{
    const struct board *board = mover->draft->board;
    return graph_crosses(board, &mover->graph, cell, side, board_step(board, cell, side));
}

bool stride_fits(const struct mover *mover, const struct stride *stride, uint32_t cell)
{
    for (const struct need *need = stride->needs; need < stride->needs + stride->need_count; need++)
        if (!has_facts(facts_at(mover, need_cell(mover, cell, need)), need->facts))
            return false;
    return stride->side == MAX_SIDES || mover_crosses(mover, cell, (enum side)stride->side);
}

/* Floods */

void mover_begin(struct mover *mover)
{
    mover->visits.count = mover->heap.count = 0;
    mover->horizon = UINT32_MAX;
}

/* Returns its place, or NO_VISIT if there is one that is no longer. */
static uint32_t note_visit(struct mover *mover, struct visit visit)
{
    const struct visit *known = visit_of(mover, visit.cell);
    const size_t place = known ? (size_t)(known - mover->visits.at) : mover->visits.count;
    if (known ? known->length <= visit.length
              : !BOARD_PUSH(mover->draft->board, mover->visits, visit))
        return NO_VISIT;
    mover->visits.at[place] = visit;
    return mover->places[visit.cell] = (uint32_t)place;
}

void mover_offer(struct mover *mover, struct visit visit)
{
    const uint32_t place = note_visit(mover, visit);
    if (place != NO_VISIT)
        heap_push(mover->draft->board, &mover->heap, (uint64_t)visit.length << 32 | place);
}

void mover_seed(struct mover *mover, struct item item)
{
    for (uint32_t i = 0; i < item_size(mover->draft->board, item); i++)
        mover_offer(mover,
                    (struct visit){item_cell(mover->draft->board, item, i), .before = NO_VISIT});
}

uint32_t mover_next(struct mover *mover)
{
    while (mover->heap.count && board_spend(mover->draft->board, mover->heap.count % 4 == 0)) {
        const uint64_t entry = heap_pop(&mover->heap);
        if (mover->visits.at[(uint32_t)entry].length == entry >> 32)
            return (uint32_t)entry;
    }
    return NO_VISIT;
}

/* Where all moves are of one length, visits come in order and need no heap. */
static uint32_t next_in_flood(struct mover *mover, uint32_t last)
{
    if (mover->is_uneven)
        return mover_next(mover);
    return ++last < mover->visits.count && board_spend(mover->draft->board, last % 4 == 0)
               ? last
               : NO_VISIT;
}

uint32_t mover_flood(struct mover *mover, bool is_backward, uint64_t until)
{
    for (uint32_t place = NO_VISIT; (place = next_in_flood(mover, place)) != NO_VISIT;) {
        const struct visit at = mover->visits.at[place];
        const uint64_t facts = facts_at(mover, at.cell);
        if (at.length && (facts & until))
            return place;
        for (uint32_t i = 0; i < mover->stride_count && (is_backward || !(facts & IS_DEADLY));
             i++) {
            const struct stride *stride = &mover->strides[i];
            const uint32_t next = is_backward ? stride_source(mover, stride, at.cell)
                                              : need_cell(mover, at.cell, stride->needs);
            const uint32_t length = (uint32_t)MIN((uint64_t)at.length + stride->steps, INT32_MAX);
            const struct visit *known = visit_of(mover, next);
            if (next == NO_CELL || length > mover->horizon || (known && known->length <= length) ||
                !stride_fits(mover, stride, is_backward ? next : at.cell) ||
                (is_backward && (facts_at(mover, next) & IS_DEADLY)))
                continue;
            if (mover->is_uneven)
                mover_offer(mover, (struct visit){next, length, place, i});
            else
                note_visit(mover, (struct visit){next, length, place, i});
        }
    }
    return NO_VISIT;
}

uint32_t mover_reach(struct mover *mover, uint32_t cell)
{
    mover_begin(mover);
    mover_offer(mover, (struct visit){cell, .before = NO_VISIT});
    mover_flood(mover, false, 0);
    return (uint32_t)mover->visits.count;
}

bool index_next(const struct board *board, const struct index *index, struct item *item)
{
    bool has_begun = item->cell == NO_CELL;
    for (const struct thing_plane *plane = index->planes;
         plane < index->planes + index->plane_count; plane++) {
        const bool is_own = plane->layer == item->layer && plane->is_piece == item->is_piece;
        const uint32_t from = has_begun ? 0 : is_own ? item->cell + 1 : board->cells;
        const uint32_t cell = plane_next(plane, from, board->cells);
        if (cell < board->cells) {
            *item = plane_item(board, plane, cell);
            return true;
        }
        has_begun |= is_own;
    }
    return false;
}
