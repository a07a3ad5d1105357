/*
 * The lines that a next line can follow are the words of an automaton. Its state is a line's latest
 * row, and the rows that may come next on the line below. This builds it by the subset construction
 * and merges the states that no line tells apart. Few states are left: for many tile sets, one a
 * row.
 */
#include "cover/stencil/chain.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "cover/stencil/tuning.h"

struct chain_state {
    uint32_t row;
    uint32_t sibling;    /* the next state with this row, or 0 */
    uint32_t first_move; /* it has one for each row that fits ahead, in order */
    uint32_t group, next_group;
};

struct automaton {
    const struct stencil *grid;
    struct heading heading;
    uint64_t effort; /* left */
    uint32_t count, most;
    struct chain_state *states; /* one more than `most`, so that each has a next */
    uint64_t *open;             /* for each state, the rows that may come next below */
    LIST(uint32_t) moves;       /* to a state, or NO_ROW */
};

static uint64_t *open_of(const struct automaton *automaton, uint32_t state)
{
    return automaton->open + (size_t)state * automaton->grid->words;
}

/* Sets `open` to what fits ahead of those rows under `row` that are in `left` (NULL: all). */
static void find_open(struct automaton *automaton, uint32_t row, const uint64_t *left,
                      uint64_t *open)
{
    const struct stencil *grid = automaton->grid;
    memset(open, 0, grid->words * sizeof *open);
    FOR_EACH_ROW (under, stencil_fitting(grid, automaton->heading.below, row), grid->words) {
        if (left && !bitset_has(left, under))
            continue;
        const uint64_t *fitting = stencil_fitting(grid, automaton->heading.ahead, under);
        for (size_t w = 0; w < grid->words; w++)
            open[w] |= fitting[w];
        automaton->effort -= MIN(automaton->effort, grid->words);
    }
    if (automaton->heading.below_ahead != automaton->heading.below)
        rows_narrow(open, stencil_fitting(grid, automaton->heading.below_ahead, row), grid->words);
}

/* Where there is no room for a new state, it forgets what came before the row. */
static uint32_t move(struct automaton *automaton, uint32_t from, uint32_t row)
{
    const struct stencil *grid = automaton->grid;
    if (!bitset_meets(open_of(automaton, from),
                      stencil_fitting(grid, automaton->heading.below, row), grid->words))
        return NO_ROW;
    if (automaton->effort == 0)
        return row;
    uint64_t *open = open_of(automaton, automaton->count);
    find_open(automaton, row, open_of(automaton, from), open);
    uint32_t state = row;
    while (memcmp(open_of(automaton, state), open, grid->words * sizeof *open) != 0) {
        uint32_t *sibling = &automaton->states[state].sibling;
        if (!*sibling && automaton->count == automaton->most)
            return row;
        if (!*sibling) {
            *sibling = automaton->count++;
            automaton->states[*sibling] = (struct chain_state){.row = row, .group = row};
        }
        state = *sibling;
    }
    return state;
}

static bool explore(struct automaton *automaton)
{
    const struct stencil *grid = automaton->grid;
    for (uint32_t row = 0; row < grid->row_count; row++) {
        automaton->states[automaton->count++] = (struct chain_state){.row = row, .group = row};
        find_open(automaton, row, NULL, open_of(automaton, row));
    }
    for (uint32_t state = 0; state < automaton->count; state++) {
        automaton->states[state].first_move = (uint32_t)automaton->moves.count;
        FOR_EACH_ROW (row,
                      stencil_fitting(grid, automaton->heading.ahead, automaton->states[state].row),
                      grid->words)
            if (!LIST_PUSH(automaton->moves, move(automaton, state, row)))
                return false;
    }
    automaton->states[automaton->count].first_move = (uint32_t)automaton->moves.count;
    return true;
}

static uint32_t group_after(const struct automaton *automaton, uint32_t move)
{
    const uint32_t state = automaton->moves.at[move];
    return state == NO_ROW ? NO_ROW : automaton->states[state].group;
}

static bool are_alike(const struct automaton *automaton, const struct chain_state *a,
                      const struct chain_state *b)
{
    bool alike = a->group == b->group;
    for (uint32_t i = 0; alike && a->first_move + i < a[1].first_move; i++)
        alike =
            group_after(automaton, a->first_move + i) == group_after(automaton, b->first_move + i);
    return alike;
}

/* Splits the groups whose states move to different ones (Moore). Returns how many there are. */
static uint32_t split_groups(const struct automaton *automaton)
{
    struct chain_state *states = automaton->states, *end = states + automaton->count;
    uint32_t groups = 0;
    for (struct chain_state *state = states; state < end; state++) {
        const struct chain_state *like = &states[state->row];
        while (like != state && !are_alike(automaton, like, state))
            like = &states[like->sibling];
        state->next_group = like == state ? groups++ : like->next_group;
    }
    for (struct chain_state *state = states; state < end; state++)
        state->group = state->next_group;
    return groups;
}

/* Turns a set for each row, in place, into a set for each colour. */
static void share_colours(const struct stencil *stencil, struct tie *tie, uint64_t *sets,
                          uint32_t *colours)
{
    const size_t words = stencil->words;
    for (uint32_t row = 0; row < stencil->row_count; row++) {
        uint32_t colour = 0;
        while (colour < tie->colour_count &&
               memcmp(sets + colour * words, sets + row * words, words * sizeof *sets) != 0)
            colour++;
        if (colour == tie->colour_count)
            rows_copy(sets + tie->colour_count++ * words, sets + row * words, stencil->words);
        colours[row] = colour;
    }
    tie->colours = colours;
    tie->fits = sets;
}

/* A row for each group. */
static bool build(const struct automaton *automaton, struct chain *chain, struct arena *arena)
{
    uint32_t rows = automaton->grid->row_count;
    for (uint32_t groups; (groups = split_groups(automaton)) > rows;)
        rows = groups;
    const size_t words = bitset_words(rows);
    uint64_t *sets = ARENA_NEW(arena, uint64_t, CHAIN_TIES * words * rows);
    uint32_t *colours = ARENA_NEW(arena, uint32_t, (size_t)CHAIN_TIES * rows);
    uint32_t *grid_rows = ARENA_NEW(arena, uint32_t, rows);
    if (arena->failed)
        return false;
    for (const struct chain_state *state = automaton->states;
         state < automaton->states + automaton->count; state++) {
        grid_rows[state->group] = state->row;
        for (uint32_t move = state->first_move; move < state[1].first_move; move++) {
            const uint32_t next = group_after(automaton, move);
            if (next == NO_ROW)
                continue;
            bitset_add(sets + (CHAIN_AHEAD * rows + state->group) * words, next);
            bitset_add(sets + (CHAIN_BACK * rows + next) * words, state->group);
        }
    }
    *chain = (struct chain){
        {.row_count = rows,
         .words = (uint32_t)words,
         .tie_count = CHAIN_TIES,
         .ties = {[CHAIN_AHEAD] = {.back = CHAIN_BACK}, [CHAIN_BACK] = {.back = CHAIN_AHEAD}}},
        grid_rows};
    for (size_t tie = 0; tie < CHAIN_TIES; tie++)
        share_colours(&chain->stencil, &chain->stencil.ties[tie], sets + tie * rows * words,
                      colours + tie * rows);
    return true;
}

bool chain_of_grid(const struct stencil *grid, struct heading heading, uint64_t effort,
                   struct chain *chain, struct arena *arena)
{
    const size_t most = (size_t)STATES_A_ROW * grid->row_count;
    struct automaton automaton = {.grid = grid,
                                  .heading = heading,
                                  .effort = effort,
                                  .most = (uint32_t)most,
                                  .states = ARENA_NEW(arena, struct chain_state, most + 1),
                                  .open = ARENA_NEW(arena, uint64_t, (most + 1) * grid->words)};
    arena->failed = arena->failed || !explore(&automaton) || !build(&automaton, chain, arena);
    free(automaton.moves.at);
    return !arena->failed;
}
