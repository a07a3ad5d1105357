#include "generate/quests/paving.h"

#include <string.h>

#include "generate/board/masks.h"
#include "generate/search/edits.h"
#include "generate/search/window.h"

static bool may_stamp(const struct search *search, const struct mover *mover, uint32_t cell,
                      uint32_t face)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[board->scenario->faces[face].layer];
    const uint32_t old = layer->grid[cell];
    return layer->number >= search->lowest && layer->number <= search->draft->stage &&
           layer->states[cell] != CELL_KEPT && layer->rows[old] < layer->tile_count &&
           !(mover->facts[old].chosen & IS_THING) && masks_allow(board, layer, cell, face);
}

/* Of the tiles that do it: the one that is liked, or else has least else to it and blends in. */
static uint32_t choose_face(const struct search *search, const struct mover *mover, uint32_t cell,
                            uint64_t facts, uint32_t liked)
{
    const struct board *board = search->board;
    uint32_t best = NO_FACE;
    uint64_t highest = 0;
    for (size_t i = 0; i < mover->palette.count; i++) {
        const uint32_t face = mover->palette.at[i], layer = board->scenario->faces[face].layer;
        const uint64_t own = facts_with(mover, cell, layer, face);
        if (!has_facts(own, facts) || !may_stamp(search, mover, cell, face))
            continue;
        if (face == liked)
            return face;
        uint64_t alike = 0;
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, cell, side);
            alike |= next != NO_CELL && board->layers[layer].grid[next] == face;
        }
        const uint64_t rank =
            (uint64_t) !(board->roles[face] & ROLE_SCARCE) << 60 |
            (uint64_t) !(own & ~facts & (IS_DEADLY | IS_OPEN)) << 59 |
            (uint64_t)(64 - word_count(mover->facts[face].chosen)) << 50 |
            (uint64_t)layer_tiles_alone(&board->layers[layer], board->layers[layer].rows[face])
                << 49 |
            alike << 48 | search->looks[face].odds;
        best = rank > highest ? face : best;
        highest = MAX(rank, highest);
    }
    return best;
}

bool may_pave(const struct search *search, const struct mover *mover, uint32_t cell, uint64_t facts)
{
    const uint64_t plain = facts & (FIRST_LEGEND - 1);
    return choose_face(search, mover, cell, facts, NO_FACE) != NO_FACE ||
           (mover->terrain > 1 && plain && plain != facts &&
            !has_facts(facts_at(mover, cell), plain) && may_pave(search, mover, cell, plain) &&
            may_pave(search, mover, cell, facts & ~plain));
}

bool pave(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts, uint32_t liked)
{
    const struct board *board = search->board;
    if (cell == NO_CELL)
        return false;
    facts |= mover->claims[cell];
    /* What a legend names may lie on a higher layer than the ground that must be open under it. */
    for (uint32_t try = 0; try < 2 && !has_facts(facts_at(mover, cell), facts); try++) {
        uint32_t face = choose_face(search, mover, cell, facts, liked);
        if (face == NO_FACE && mover->terrain > 1 && (facts & IS_OPEN))
            face = choose_face(search, mover, cell, facts & (FIRST_LEGEND - 1), liked);
        const size_t since = search->draft->changes.count;
        if (face == NO_FACE || !stamp(search, cell, face) ||
            !lay_ground(search, board->scenario->faces[face].layer, since))
            return false;
    }
    /* What stood on the old ground goes with it, and a count that misses it puts it elsewhere. */
    for (uint32_t layer = 1; layer <= search->draft->stage; layer++)
        if (masks_unmet_on(board, cell, board->layers[layer].grid[cell]) &&
            !(mover->facts[board->layers[layer].grid[cell]].chosen & IS_THING))
            lift(search, layer, cell);
    return has_facts(facts_at(mover, cell), facts);
}

bool claim(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts,
           uint32_t liked)
{
    if (!pave(search, mover, cell, facts, liked) ||
        !BOARD_PUSH(search->board, mover->claimed, (struct old_claim){cell, mover->claims[cell]}))
        return false;
    mover->claims[cell] |= facts;
    return true;
}

void drop_claims(struct mover *mover, size_t count)
{
    while (mover->claimed.count > count) {
        const struct old_claim old = mover->claimed.at[--mover->claimed.count];
        mover->claims[old.cell] = old.facts;
    }
}

uint32_t claim_stride(struct search *search, struct mover *mover, const struct stride *stride,
                      uint32_t cell, uint32_t liked)
{
    for (uint32_t i = 0; i < stride->need_count; i++)
        if (!claim(search, mover, need_cell(mover, cell, &stride->needs[i]),
                   needed_facts(stride, i), liked))
            return NO_CELL;
    return need_cell(mover, cell, stride->needs);
}

static void force_facts(struct search *search, const struct mover *mover, const struct layer *layer,
                        uint32_t cell, bool keeps_all)
{
    const uint64_t facts = mover->claims[cell] |
                           (keeps_all ? facts_at(mover, cell) & (IS_OPEN | IS_SOLID | IS_SAFE) : 0);
    if (!facts || is_fixture(search->board, layer, cell))
        return;
    memset(search->rows, 0, tile_words(layer) * sizeof *search->rows);
    for (uint32_t row = 0; row < layer->tile_count; row++)
        if (has_facts(facts_with(mover, cell, layer->number, layer->faces[row]), facts) &&
            !(mover->facts[layer->faces[row]].chosen & IS_THING))
            bitset_add(search->rows, row);
    /* The ground of a course is of one piece, with no turf buried in it. */
    if (keeps_all && layer->number == 0 && mover->rock != NO_FACE && (facts & IS_SOLID) &&
        (facts_at(mover, board_step(search->board, cell, NORTH)) & IS_SOLID))
        rows_narrow(search->rows, layer_fitting(layer, SOUTH, mover->rock), tile_words(layer));
    window_force(search, cell, search->rows);
}

/* The first pass changes only which tile of its kind a cell shows. */
void fit_edges(struct search *search, struct mover *mover, size_t since)
{
    const struct board *board = search->board;
    const struct draft *draft = search->draft;
    for (uint32_t number = search->lowest; number <= draft->stage; number++)
        for (int32_t pass = 0; pass < 2 && !board->layers[number].is_free; pass++) {
            window_begin(search, number, since, (struct window_style){.is_soft = pass});
            for (size_t i = since; i < draft->changes.count; i++)
                if (draft->changes.at[i].layer == number)
                    window_add_box(
                        search,
                        box_grown(cell_box(board->map, draft->changes.at[i].cell), 1 + pass));
            for (size_t i = 0; i < search->window->slots.count; i++)
                force_facts(search, mover, &board->layers[number], search->window->slots.at[i].cell,
                            !pass);
            if (search->window->slots.count == 0 || window_solve(search))
                break;
        }
}
