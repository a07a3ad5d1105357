/* The `links` engine: Knuth's dancing links. It serves every matrix, and is the reference. */
#include "cover/links.h"

#include <stdlib.h>

#include "base/numbers.h"

static struct links *links_of(struct state *state)
{
    return (struct links *)state;
}

static void close_links(struct state *state)
{
    struct links *links = links_of(state);
    if (links->watching)
        links->watcher->close(links->watching);
    arena_free(&links->arena);
    free(links);
}

static bool start(struct state *state)
{
    return !links_of(state)->propagates || links_propagate_root(links_of(state));
}

/* Knuth's branching degree: the rows that can be the first of those that the column needs. */
static uint32_t bounded_ways(const struct links *links, uint32_t column)
{
    const union tracking *bound = &links->tracking[column];
    const int64_t need = links->matrix->columns[column].low - bound->sum;
    const uint32_t size = links->nodes[column].size;
    return need <= 0 ? size + 1 : size - (uint32_t)((need - 1) / bound->largest);
}

/* Lower goes first. */
static uint64_t rank_of(const struct search_options *options, uint32_t column, uint32_t ways)
{
    const struct search_order *order = options->order;
    if (!order || ways < 2)
        return ways;
    uint64_t rank = (uint64_t)ways << 16;
    if (order->follows_failures && options->failures[column] > 0)
        rank = 2 + rank / (1 + (uint64_t)options->failures[column]);
    return rank + (order->column_tiers ? (uint64_t)order->column_tiers[column] << 48 : 0);
}

/* Propagation leaves no empty column, so that one with a single way cannot be beaten. */
static struct branching fewest_of_any(struct links *links, const struct search_options *options)
{
    const struct matrix *matrix = links->matrix;
    const size_t words = bitset_words(matrix->column_count);
    struct branching best = {NO_COLUMN, 0};
    uint64_t best_rank = UINT64_MAX;
    for (uint32_t w = 0; w < words; w++) {
        links->state.inquiry.work += 1 + word_count(links->active[w]);
        for (uint64_t word = links->active[w]; word; word &= word - 1) {
            const uint32_t c = w * 64 + word_lowest(word);
            const bool bounded = links->has_bounds && matrix->columns[c].kind == COLUMN_BOUNDED;
            const uint32_t ways = bounded ? bounded_ways(links, c) : links->nodes[c].size;
            const uint64_t rank = rank_of(options, c, ways);
            if (rank >= best_rank)
                continue;
            best = (struct branching){c, ways};
            best_rank = rank;
            if (ways <= links->propagates)
                return best;
        }
    }
    return best;
}

/* The same for primary columns alone, with no branch that depends on a size. */
static struct branching fewest_of_primary(struct links *links)
{
    const size_t words = bitset_words(links->matrix->column_count);
    const struct link_node *nodes = links->nodes;
    uint64_t best = UINT64_MAX;
    for (uint32_t w = 0; w < words && best >> 32; w++) {
        for (uint64_t word = links->active[w]; word; word &= word - 1) {
            const uint32_t c = w * 64 + word_lowest(word);
            const uint64_t rank = (uint64_t)nodes[c].size << 32 | c;
            best = MIN(best, rank);
        }
        links->state.inquiry.work += links->active[w] ? 32 : 1;
    }
    return (struct branching){(uint32_t)best, (uint32_t)(best >> 32)};
}

static struct branching fewest(struct state *state, const struct search_options *options)
{
    struct links *links = links_of(state);
    const struct branching best = links->propagates || options->order
                                      ? fewest_of_any(links, options)
                                      : fewest_of_primary(links);
    /* The paper covers an empty column before it turns back. */
    state->updates += best.column != NO_COLUMN && best.ways == 0;
    return best;
}

static uint32_t list_rows(const struct state *state, uint32_t column, uint32_t *rows)
{
    const struct link_node *nodes = ((const struct links *)state)->nodes;
    uint32_t count = 0;
    for (uint32_t n = nodes[column].down; n != column; n = nodes[n].down)
        rows[count++] = nodes[n].row;
    return count;
}

static struct links *begin_step(struct state *state)
{
    struct links *links = links_of(state);
    links->marks[links->mark_count++] = links->now;
    return links;
}

static bool is_primary(const struct links *links, uint32_t column)
{
    return column != NO_COLUMN && links->matrix->columns[column].kind == COLUMN_PRIMARY;
}

static void enter(struct state *state, uint32_t column)
{
    struct links *links = begin_step(state);
    if (is_primary(links, column))
        links_cover(links, column);
}

/* Knuth's "purify": only the rows of that colour stay. */
static void purify(struct links *links, struct row_entry entry)
{
    links_close_column(links, entry.column);
    for (uint32_t n = links->nodes[entry.column].down; n != entry.column; n = links->nodes[n].down)
        if (links_value(links, n) != entry.value)
            links_drop(links, links->nodes[n].row);
}

static void commit(struct links *links, struct row_entry entry)
{
    if (!links->nodes[entry.column].is_open)
        return;
    const enum column_kind kind = links->matrix->columns[entry.column].kind;
    if (kind == COLUMN_PRIMARY || (kind == COLUMN_SECONDARY && entry.value == NO_COLOR))
        links_cover(links, entry.column);
    else if (kind == COLUMN_SECONDARY)
        purify(links, entry);
    else if (kind == COLUMN_BOUNDED)
        links_commit_bound(links, entry);
    else
        links_commit_edge(links, entry);
}

/* The entries are taken round the row from `column`, as in the paper: the updates depend on it. */
static bool choose(struct state *state, uint32_t column, uint32_t row)
{
    struct links *links = begin_step(state);
    const struct matrix *matrix = links->matrix;
    if (!is_primary(links, column))
        links_drop(links, row);
    const struct row_entry *entries = matrix->entries + matrix->row_starts[row];
    const uint32_t count = matrix->row_starts[row + 1] - matrix->row_starts[row];
    uint32_t e = 0;
    for (uint32_t i = 0; i < count; i++)
        e = entries[i].column == column ? i : e;
    for (uint32_t i = 0; i < count; i++, e = e + 1 == count ? 0 : e + 1)
        commit(links, entries[e]);
    if (!links->propagates)
        return true;
    links->is_chosen[row] = true;
    links->chosen[links->now.chosen++] = row;
    return links_propagate(links);
}

static bool reject(struct state *state, uint32_t column, uint32_t row)
{
    struct links *links = begin_step(state);
    if (row == NO_ROW)
        links_retire(links, column);
    else
        links_drop(links, row);
    return links_propagate(links);
}

static uint32_t urge(struct state *state, const uint32_t **rows)
{
    const struct links *links = links_of(state);
    return links->watcher ? links->watcher->urge(links->watching, rows) : 0;
}

/* The dance: a node that was taken out still knows where it goes. */
static void relink(struct links *links, uint32_t kept)
{
    struct link_node *const nodes = links->nodes;
    const uint32_t *starts = links->matrix->row_starts;
    const uint32_t first_entry = links->first_entry;
    for (const uint32_t *row = links->dropped + links->now.dropped; row > links->dropped + kept;) {
        row--;
        uint32_t n = first_entry + starts[*row];
        const uint32_t end = first_entry + starts[*row + 1];
        do {
            const struct link_node node = nodes[n];
            nodes[node.up].down = n;
            nodes[node.down].up = n;
            nodes[node.list].size++;
        } while (++n < end);
    }
}

static void undo(struct state *state)
{
    struct links *links = links_of(state);
    const struct mark mark = links->marks[--links->mark_count];
    if (links->propagates)
        links_forget(links, &mark);
    relink(links, mark.dropped);
    for (uint32_t i = mark.closed; i < links->now.closed; i++)
        links->nodes[links->closed[i]].is_open = 1;
    for (uint32_t i = mark.retired; i < links->now.retired; i++)
        bitset_add(links->active, links->retired[i]);
    links->now = mark;
}

static const struct engine_kind LINKS = {.engine = ENGINE_LINKS,
                                         .close = close_links,
                                         .start = start,
                                         .fewest = fewest,
                                         .list_rows = list_rows,
                                         .enter = enter,
                                         .choose = choose,
                                         .reject = reject,
                                         .urge = urge,
                                         .undo = undo};

struct state *links_open(const struct matrix *matrix, const struct search_options *options)
{
    struct links *links = memory_new(1, sizeof *links);
    if (!links)
        return NULL;
    *links = (struct links){.state.kind = &LINKS,
                            .matrix = matrix,
                            .watcher = options->watcher,
                            .propagates = search_propagates(matrix, options)};
    if (links_build(links))
        return &links->state;
    close_links(&links->state);
    return NULL;
}
