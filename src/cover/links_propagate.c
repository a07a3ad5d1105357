/*
 * What follows from dropped rows on `links`: bounds that can no longer be reached, edge colours
 * with no partner left (arc consistency), and the watcher's verdict. The trail of dropped rows is
 * the queue, so each row is noticed once, and forgotten again by the undo that covers it.
 */
#include "cover/links.h"

static bool fail(struct links *links, uint32_t column)
{
    links->state.inquiry.blamed = column;
    return false;
}

/* Drops the rows that would take a bounded column past its upper end. */
static void enforce_bound(struct links *links, uint32_t c)
{
    const struct column *column = &links->matrix->columns[c];
    const union tracking *bound = &links->tracking[c];
    const int64_t room = column->high - bound->sum;
    if (column->is_passive && bound->sum >= column->low)
        links_retire(links, c);
    if (room == 0) {
        links_cover(links, c);
    } else if (room < bound->largest) {
        links->state.inquiry.work += links->nodes[c].size;
        for (uint32_t n = links->nodes[c].down; n != c; n = links->nodes[n].down)
            if (links_value(links, n) > room)
                links_drop(links, links->nodes[n].row);
    }
}

void links_commit_bound(struct links *links, struct row_entry entry)
{
    links->tracking[entry.column].sum += entry.value;
    enforce_bound(links, entry.column);
}

/* Each row that stays fits the chosen one, so the edge needs no more care. */
void links_commit_edge(struct links *links, struct row_entry entry)
{
    const struct fit_table *table = links->matrix->columns[entry.column].fits;
    const bool is_near = entry.value < table->near_count;
    const uint32_t end = is_near ? table->color_count : table->near_count;
    const uint64_t *partners = fit_partners(table, entry.value);
    links_close_column(links, entry.column);
    for (uint32_t color = is_near ? table->near_count : 0; color < end; color++)
        if (!bitset_has(partners, color))
            links_drop_list(links, links->tracking[entry.column].first_list + color);
}

/* Drops the rows of each colour among `suspects` that no supported colour fits. */
static void revise_edge(struct links *links, uint32_t column, const uint64_t *suspects)
{
    const struct fit_table *table = links->matrix->columns[column].fits;
    const union tracking *edge = &links->tracking[column];
    const size_t words = bitset_words(table->color_count);
    for (uint32_t w = 0; w < words; w++) {
        for (uint64_t word = suspects[w] & edge->supported[w]; word; word &= word - 1) {
            const uint32_t color = w * 64 + word_lowest(word);
            links->state.inquiry.work++;
            if (!bitset_meets(fit_partners(table, color), edge->supported, words))
                links_drop_list(links, edge->first_list + color);
        }
    }
}

static bool column_can_hold(const struct links *links, uint32_t c)
{
    const struct column *column = &links->matrix->columns[c];
    if (column->kind == COLUMN_BOUNDED)
        return links->tracking[c].sum + links->tracking[c].reach >= column->low;
    return column->kind != COLUMN_PRIMARY || links->nodes[c].size > 0 || !links->nodes[c].is_open;
}

/* Sees to all entries of the row even after a failure, so that forgetting it is exact. */
static bool notice(struct links *links, uint32_t row)
{
    const struct matrix *matrix = links->matrix;
    bool holds = true;
    for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++) {
        const struct row_entry entry = matrix->entries[e];
        const struct column *column = &matrix->columns[entry.column];
        union tracking *tracking = &links->tracking[entry.column];
        if (column->kind == COLUMN_BOUNDED && --links->rivals[links->rivals_of[e]].count == 0)
            tracking->reach -= links->rivals[links->rivals_of[e]].largest;
        if (column->kind != COLUMN_EDGE) {
            holds = holds && (column_can_hold(links, entry.column) || fail(links, entry.column));
        } else if (links->nodes[entry.column].is_open &&
                   links->nodes[tracking->first_list + entry.value].size == 0 &&
                   bitset_has(tracking->supported, entry.value)) {
            bitset_remove(tracking->supported, entry.value);
            revise_edge(links, entry.column, fit_partners(column->fits, entry.value));
        }
    }
    links->state.inquiry.work += matrix->row_starts[row + 1] - matrix->row_starts[row];
    if (links->watcher && !links->is_chosen[row])
        links->watcher->drop(links->watching, row);
    return holds;
}

static void forget(struct links *links, uint32_t row)
{
    const struct matrix *matrix = links->matrix;
    for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++) {
        const struct row_entry entry = matrix->entries[e];
        const enum column_kind kind = matrix->columns[entry.column].kind;
        if (kind == COLUMN_BOUNDED && links->rivals[links->rivals_of[e]].count++ == 0)
            links->tracking[entry.column].reach += links->rivals[links->rivals_of[e]].largest;
        else if (kind == COLUMN_EDGE)
            bitset_add(links->tracking[entry.column].supported, entry.value);
    }
    if (links->watcher && !links->is_chosen[row])
        links->watcher->restore(links->watching, row);
}

static void unchoose(struct links *links, uint32_t row)
{
    const struct matrix *matrix = links->matrix;
    links->is_chosen[row] = false;
    for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++)
        if (matrix->columns[matrix->entries[e].column].kind == COLUMN_BOUNDED)
            links->tracking[matrix->entries[e].column].sum -= matrix->entries[e].value;
}

void links_forget(struct links *links, const struct mark *mark)
{
    for (uint32_t i = mark->noticed; i < links->now.noticed; i++)
        forget(links, links->dropped[i]);
    for (uint32_t i = mark->chosen; i < links->now.chosen; i++)
        unchoose(links, links->chosen[i]);
}

bool links_propagate(struct links *links)
{
    while (links->now.noticed < links->now.dropped)
        if (!notice(links, links->dropped[links->now.noticed++]))
            return false;
    links->state.inquiry.blamed = NO_COLUMN;
    return !links->watcher || links->watcher->allows(links->watching, &links->state.inquiry);
}

bool links_propagate_root(struct links *links)
{
    const struct matrix *matrix = links->matrix;
    for (uint32_t c = 0; c < matrix->column_count; c++) {
        const struct column *column = &matrix->columns[c];
        if (column->low > column->high || !column_can_hold(links, c))
            return fail(links, c);
        if (column->kind == COLUMN_BOUNDED)
            enforce_bound(links, c);
        else if (column->kind == COLUMN_EDGE)
            revise_edge(links, c, links->tracking[c].supported);
    }
    return links_propagate(links);
}
