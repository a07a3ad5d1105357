/* Lays a matrix out as linked lists. */
#include "cover/links.h"

#include "base/numbers.h"

/* Numbers the lists of the edges after those of the columns, and returns how many there are. */
static uint64_t plan_lists(struct links *links)
{
    const struct matrix *matrix = links->matrix;
    uint64_t lists = matrix->column_count;
    for (uint32_t c = 0; c < matrix->column_count; c++) {
        const struct column *column = &matrix->columns[c];
        if (column->kind == COLUMN_EDGE) {
            const uint32_t colors = column->fits->color_count;
            links->tracking[c].first_list = (uint32_t)lists;
            links->tracking[c].supported = ARENA_NEW(&links->arena, uint64_t, bitset_words(colors));
            lists += colors;
        }
        links->has_bounds |= column->kind == COLUMN_BOUNDED;
    }
    return lists;
}

static uint32_t first_primary_column(const struct matrix *matrix, uint32_t row)
{
    for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++)
        if (matrix->columns[matrix->entries[e].column].kind == COLUMN_PRIMARY)
            return matrix->entries[e].column;
    return NO_COLUMN;
}

/* The entry is not in its list yet. */
static void join_rivals(struct links *links, uint32_t index, uint32_t home)
{
    const struct row_entry entry = links->matrix->entries[index];
    const struct link_node *head = &links->nodes[entry.column];
    union tracking *bound = &links->tracking[entry.column];
    uint32_t group = head->size > 0 ? links->rivals_of[head->up - links->first_entry] : 0;
    if (head->size == 0 || home == NO_COLUMN || links->rivals[group].home != home)
        group = links->rivals_count++;
    struct rivals *rivals = &links->rivals[group];
    const uint32_t largest = MAX(rivals->largest, entry.value);
    bound->reach += largest - rivals->largest;
    bound->largest = MAX(bound->largest, (int64_t)largest);
    *rivals = (struct rivals){rivals->count + 1, largest, home};
    links->rivals_of[index] = group;
}

static void add_entry(struct links *links, uint32_t row, uint32_t index, uint32_t home)
{
    const struct row_entry entry = links->matrix->entries[index];
    const enum column_kind kind = links->matrix->columns[entry.column].kind;
    union tracking *tracking = &links->tracking[entry.column];
    uint32_t list = entry.column;
    if (kind == COLUMN_EDGE) {
        list = tracking->first_list + entry.value;
        bitset_add(tracking->supported, entry.value);
    } else if (kind == COLUMN_BOUNDED) {
        join_rivals(links, index, home);
    }
    struct link_node *head = &links->nodes[list];
    const uint32_t node = links->first_entry + index;
    links->nodes[node] = (struct link_node){.up = head->up, .down = list, .list = list, .row = row};
    links->nodes[head->up].down = node;
    head->up = node;
    head->size++;
}

static bool allocate(struct links *links, uint64_t lists)
{
    const struct matrix *matrix = links->matrix;
    const size_t rows = matrix->row_count, columns = matrix->column_count;
    struct arena *arena = &links->arena;
    if (lists + matrix->entry_count > UINT32_MAX)
        return false;
    links->first_entry = (uint32_t)lists;
    links->nodes = ARENA_NEW(arena, struct link_node, links->first_entry + matrix->entry_count);
    links->active = ARENA_NEW(arena, uint64_t, bitset_words(columns));
    links->dropped = ARENA_NEW(arena, uint32_t, rows);
    links->chosen = ARENA_NEW(arena, uint32_t, rows);
    links->is_chosen = ARENA_NEW(arena, bool, rows);
    links->closed = ARENA_NEW(arena, uint32_t, columns);
    links->retired = ARENA_NEW(arena, uint32_t, columns);
    links->rivals = ARENA_NEW(arena, struct rivals, links->has_bounds ? matrix->entry_count : 0);
    links->rivals_of = ARENA_NEW(arena, uint32_t, links->has_bounds ? matrix->entry_count : 0);
    /* Two steps a level. Each level settles a column or drops a row. */
    links->marks =
        ARENA_NEW(arena, struct mark, 2 * (columns + (links->propagates ? rows : 0) + 1));
    return !arena->failed;
}

bool links_build(struct links *links)
{
    const struct matrix *matrix = links->matrix;
    links->tracking = ARENA_NEW(&links->arena, union tracking, matrix->column_count);
    if (!links->tracking || !allocate(links, plan_lists(links)))
        return false;
    for (uint32_t list = 0; list < links->first_entry; list++)
        links->nodes[list] = (struct link_node){.up = list, .down = list, .is_open = 1};
    for (uint32_t c = 0; c < matrix->column_count; c++)
        if (matrix->columns[c].kind == COLUMN_PRIMARY || matrix->columns[c].kind == COLUMN_BOUNDED)
            bitset_add(links->active, c);
    for (uint32_t row = 0; row < matrix->row_count; row++) {
        const uint32_t home = first_primary_column(matrix, row);
        for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++)
            add_entry(links, row, e, home);
    }
    if (links->watcher)
        links->watching = links->watcher->open(links->watcher->source);
    return !links->watcher || links->watching;
}
