/*
 * Dancing links for a stencil.
 *
 * Each cell has a block of nodes, all blocks in one array. A node is two 32-bit indices, up and
 * down, counted from the start of its block, so that setting up a cell is one copy. A block has:
 *
 *   node 0        the head of the cell's primary column
 *   colour heads  for each tie and colour, the head of the list of rows with that colour
 *   row nodes     for each row, a node in the primary column and one in a list of each tie
 *   partners      for each colour head, how many colours that it fits still have live rows
 *
 * A colour left without partners has its rows hidden. The trail lists hidden rows, and undoing it
 * backward restores each link and count.
 */
#include "cover/stencil/driver.h"

struct row_link {
    uint32_t up, down;
};

struct links_tables {
    uint32_t first_row_node, node_count, block_size; /* the last in 32-bit words */
    uint32_t first_head[MAX_TIES + 1];
    uint32_t *block;      /* as it is with every row live */
    uint32_t *node_rows;  /* the row of each node */
    uint32_t *fit_starts; /* for each head, where its part of `fit_heads` starts */
    uint32_t *fit_heads;  /* the heads that it fits, in the block across its tie */
    bool has_loners;      /* whether some colour fits none */
};

ALWAYS_INLINE const struct links_tables *tables_of(const struct run *run)
{
    return run->search->stencil->tables;
}

ALWAYS_INLINE struct row_link *nodes_of(const struct run *run, uint32_t cell)
{
    return (struct row_link *)(run->search->nodes.at + (size_t)cell * tables_of(run)->block_size);
}

ALWAYS_INLINE uint32_t *partners_of(const struct run *run, uint32_t cell)
{
    return (uint32_t *)(nodes_of(run, cell) + tables_of(run)->node_count);
}

/* A colour has lost its last row: queues the colours across the tie that had no other partner. */
ALWAYS_INLINE void withdraw(struct run *run, uint32_t far, uint32_t head)
{
    const struct links_tables *tables = tables_of(run);
    uint32_t *partners = partners_of(run, far), *queue = run->search->queue.at;
    const struct row_link *nodes = nodes_of(run, far);
    size_t count = run->search->queue.count;
    for (uint32_t i = tables->fit_starts[head], end = tables->fit_starts[head + 1]; i < end; i++) {
        const uint32_t other = tables->fit_heads[i];
        queue[count] = far;
        queue[count + 1] = other;
        count += (size_t)2 * ((--partners[other] == 0) & (nodes[other].down != other));
    }
    run->search->queue.count = count;
}

static void hide(struct run *run, uint32_t cell, uint32_t row)
{
    const uint32_t ties = run->search->stencil->tie_count;
    const uint32_t *next = run->patch.next + (size_t)cell * ties;
    struct row_link *nodes = nodes_of(run, cell);
    const struct row_link *node = nodes + tables_of(run)->first_row_node + (size_t)row * (ties + 1);
    run->search->trail.at[run->search->trail.count++] = (uint64_t)cell << 32 | row;
    uint32_t emptied = 0;
    for (uint32_t i = 0; i <= ties; i++) {
        const struct row_link own = node[i];
        nodes[own.up].down = own.down;
        nodes[own.down].up = own.up;
        emptied |= i < ties ? (uint32_t)(own.up == own.down) << i : 0;
    }
    for (; emptied; emptied &= emptied - 1) {
        const uint32_t tie = word_lowest(emptied);
        withdraw(run, next[tie], node[tie].up);
    }
}

static void unhide(struct run *run, uint32_t cell, uint32_t row)
{
    const struct links_tables *tables = tables_of(run);
    const uint32_t ties = run->search->stencil->tie_count;
    struct row_link *nodes = nodes_of(run, cell);
    const uint32_t first = tables->first_row_node + row * (ties + 1);
    for (uint32_t i = 0; i <= ties; i++) {
        const struct row_link own = nodes[first + i];
        nodes[own.up].down = first + i;
        nodes[own.down].up = first + i;
        if (i == ties || own.up != own.down)
            continue;
        uint32_t *partners = partners_of(run, run->patch.next[(size_t)cell * ties + i]);
        for (uint32_t f = tables->fit_starts[own.up]; f < tables->fit_starts[own.up + 1]; f++)
            partners[tables->fit_heads[f]]++;
    }
}

static bool propagate(struct run *run)
{
    struct stencil_search *search = run->search;
    const uint32_t *node_rows = tables_of(run)->node_rows;
    bool alive = true;
    for (size_t at = 0; alive && at < search->queue.count; at += 2) {
        const uint32_t cell = search->queue.at[at], head = search->queue.at[at + 1];
        const struct row_link *nodes = nodes_of(run, cell);
        if (nodes[head].down == head)
            continue;
        while (nodes[head].down != head)
            hide(run, cell, node_rows[nodes[head].down]);
        alive = nodes[0].down != 0 && run_goes_on(run, 1);
    }
    search->queue.count = 0;
    return alive;
}

/* An absent cell has only empty lists, so nothing that is withdrawn from it has any effect. */
static void set_up_cell(struct run *run, uint32_t cell)
{
    const struct links_tables *tables = tables_of(run);
    const uint32_t words = run->search->stencil->words;
    const uint64_t *live = run->patch.live + (size_t)cell * words;
    struct row_link *nodes = nodes_of(run, cell);
    memcpy(nodes, tables->block, tables->block_size * sizeof *tables->block);
    if (!bitset_meets(live, live, words))
        for (uint32_t head = 0; head < tables->first_row_node; head++)
            nodes[head] = (struct row_link){head, head};
}

static void queue_loners(struct run *run, uint32_t cell)
{
    const struct links_tables *tables = tables_of(run);
    struct stencil_search *search = run->search;
    for (uint32_t tie = 0; tie < search->stencil->tie_count; tie++) {
        const uint32_t far = run->patch.next[(size_t)cell * search->stencil->tie_count + tie];
        if (nodes_of(run, far)[0].down == 0)
            continue;
        for (uint32_t head = tables->first_head[tie]; head < tables->first_head[tie + 1]; head++)
            if (tables->fit_starts[head] == tables->fit_starts[head + 1]) {
                search->queue.at[search->queue.count++] = cell;
                search->queue.at[search->queue.count++] = head;
            }
    }
}

static void hide_rows_left_out(struct run *run, uint32_t cell)
{
    const struct stencil *stencil = run->search->stencil;
    for (uint32_t w = 0; w < stencil->words; w++)
        for (uint64_t out = ~run->patch.live[(size_t)cell * stencil->words + w]; out;
             out &= out - 1) {
            const uint32_t row = w * 64 + word_lowest(out);
            if (row >= stencil->row_count)
                return;
            hide(run, cell, row);
        }
}

static bool load(struct run *run)
{
    struct stencil_search *search = run->search;
    const struct links_tables *tables = tables_of(run);
    const size_t cells = run->patch.cell_count;
    run->out_of_memory = !LIST_RESERVE(search->nodes, cells * tables->block_size) ||
                         !LIST_RESERVE(search->trail, cells * search->stencil->row_count) ||
                         !LIST_RESERVE(search->queue, 2 * cells * tables->first_row_node + 2);
    if (run->out_of_memory)
        return false;
    search->nodes.count = cells * tables->block_size;
    search->trail.count = search->queue.count = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!run_goes_on(run, search->stencil->row_count))
            return false;
        set_up_cell(run, cell);
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (nodes_of(run, cell)[0].down == 0)
            continue;
        if (!run_goes_on(run, search->stencil->row_count))
            return false;
        if (tables->has_loners)
            queue_loners(run, cell);
        hide_rows_left_out(run, cell);
    }
    return propagate(run);
}

static bool choose(struct run *run, uint32_t cell, uint32_t row)
{
    const struct row_link *nodes = nodes_of(run, cell);
    const uint32_t *node_rows = tables_of(run)->node_rows;
    for (uint32_t node = nodes[0].down; node != 0; node = nodes[node].down)
        if (node_rows[node] != row)
            hide(run, cell, node_rows[node]);
    return propagate(run);
}

static bool drop(struct run *run, uint32_t cell, uint32_t row)
{
    hide(run, cell, row);
    return propagate(run);
}

static void undo(struct run *run, size_t mark)
{
    while (run->search->trail.count > mark) {
        const uint64_t hidden = run->search->trail.at[--run->search->trail.count];
        unhide(run, (uint32_t)(hidden >> 32), (uint32_t)hidden);
    }
}

static const uint64_t *live(struct run *run, uint32_t cell)
{
    const uint32_t words = run->search->stencil->words;
    const struct row_link *nodes = nodes_of(run, cell);
    uint64_t *rows = run->patch.live + (size_t)cell * words;
    for (uint32_t w = 0; w < words; w++)
        rows[w] = 0;
    for (uint32_t node = nodes[0].down; node != 0; node = nodes[node].down)
        bitset_add(rows, tables_of(run)->node_rows[node]);
    return rows;
}

static uint32_t draw(struct run *run, const uint64_t *rows)
{
    return draw_row(rows, run->search->stencil->words, run->shuffle->weights, &run->random);
}

const struct engine_steps LINKS_STEPS = {load, choose, drop, undo, live, draw};

static enum outcome solve(struct run *run)
{
    return drive(run, &LINKS_STEPS, run->search->stencil->words);
}

bool stencil_uses_links(const struct stencil *stencil)
{
    return stencil->engine == solve;
}

static void link_rows(const struct stencil *stencil, struct links_tables *tables)
{
    struct row_link *nodes = (struct row_link *)tables->block;
    for (uint32_t head = 0; head < tables->first_row_node; head++)
        nodes[head] = (struct row_link){head, head};
    uint32_t node = tables->first_row_node;
    for (uint32_t row = 0; row < stencil->row_count; row++)
        for (uint32_t i = 0; i <= stencil->tie_count; i++, node++) {
            const uint32_t head =
                i < stencil->tie_count ? tables->first_head[i] + stencil->ties[i].colours[row] : 0;
            nodes[node] = (struct row_link){nodes[head].up, head};
            nodes[nodes[head].up].down = node;
            nodes[head].up = node;
            tables->node_rows[node] = row;
        }
}

/* Fills `fit_starts` and the partner counts, and `fit_heads` once it is there. */
static void list_fits(const struct stencil *stencil, struct links_tables *tables)
{
    const struct row_link *nodes = (const struct row_link *)tables->block;
    uint32_t *partners = tables->block + (size_t)2 * tables->node_count, count = 0;
    for (uint32_t t = 0; t < stencil->tie_count; t++) {
        const struct tie *tie = &stencil->ties[t];
        for (uint32_t colour = 0; colour < tie->colour_count; colour++) {
            const uint32_t head = tables->first_head[t] + colour;
            const uint64_t *fits = tie->fits + (size_t)colour * stencil->words;
            for (uint32_t row = bitset_next(fits, stencil->words, 0); row != NO_ROW;
                 row = bitset_next(fits, stencil->words, row + 1)) {
                const uint32_t other =
                    tables->first_head[tie->back] + stencil->ties[tie->back].colours[row];
                if (tables->node_rows[nodes[other].down] != row)
                    continue;
                if (tables->fit_heads)
                    tables->fit_heads[count] = other;
                count++;
            }
            tables->fit_starts[head + 1] = count;
            partners[head] = count - tables->fit_starts[head];
            tables->has_loners |= partners[head] == 0;
        }
    }
}

bool links_prepare(struct stencil *stencil, struct arena *arena)
{
    struct links_tables *tables = ARENA_NEW(arena, struct links_tables, 1);
    if (!tables)
        return false;
    tables->first_head[0] = 1;
    for (uint32_t tie = 0; tie < stencil->tie_count; tie++)
        tables->first_head[tie + 1] = tables->first_head[tie] + stencil->ties[tie].colour_count;
    const uint32_t heads = tables->first_row_node = tables->first_head[stencil->tie_count];
    tables->node_count = heads + stencil->row_count * (stencil->tie_count + 1);
    tables->block_size = 2 * tables->node_count + heads;
    tables->block = ARENA_NEW(arena, uint32_t, tables->block_size);
    tables->node_rows = ARENA_NEW(arena, uint32_t, tables->node_count);
    tables->fit_starts = ARENA_NEW(arena, uint32_t, heads + 1);
    if (arena->failed)
        return false;
    link_rows(stencil, tables);
    list_fits(stencil, tables);
    tables->fit_heads = ARENA_NEW(arena, uint32_t, tables->fit_starts[heads]);
    if (arena->failed)
        return false;
    list_fits(stencil, tables);
    stencil->engine = solve;
    stencil->tables = tables;
    return true;
}
