#include "generate/quests/chart.h"

#include "generate/quests/plays.h"

static bool is_safe_ground(const struct mover *mover, uint32_t cell)
{
    return has_facts(facts_at(mover, cell), IS_OPEN | IS_SAFE);
}

static bool leads_back(const struct mover *mover, const struct stride *there, uint32_t cell)
{
    for (const struct stride *back = mover->strides;
         !mover->has_only_steps && back < mover->strides + mover->stride_count; back++)
        if (strides_are_opposed(back, there) && stride_fits(mover, back, cell))
            return true;
    return mover->has_only_steps;
}

/* The search's `chain` holds the two cells of each move that leaves a district or a gate. */
static void list_link(struct search *search, uint32_t from, uint32_t to)
{
    BOARD_PUSH(search->board, search->chain, from);
    BOARD_PUSH(search->board, search->chain, to);
}

/* Its `cells` holds the district at hand. */
static void spread_from(struct chart *chart, struct search *search, const struct mover *mover,
                        uint32_t cell)
{
    const uint8_t label = chart->labels[cell];
    for (const struct stride *stride = mover->strides;
         stride < mover->strides + mover->stride_count; stride++) {
        const uint32_t next = need_cell(mover, cell, stride->needs);
        if (next != NO_CELL && chart->labels[next] != label && is_safe_ground(mover, next) &&
            stride_fits(mover, stride, cell)) {
            if (label >= FIRST_GATE_LABEL || chart->labels[next] ||
                !leads_back(mover, stride, next))
                list_link(search, cell, next);
            else if (BOARD_PUSH(search->board, search->cells, next))
                chart->labels[next] = label;
        }
        const uint32_t last = stride_source(mover, stride, cell);
        if (!mover->has_only_steps && last != NO_CELL && !chart->labels[last] &&
            is_safe_ground(mover, last) && stride_fits(mover, stride, last) &&
            !leads_back(mover, stride, cell))
            list_link(search, last, cell);
    }
}

static bool label_district(struct chart *chart, struct search *search, const struct mover *mover,
                           uint32_t cell)
{
    if (chart->labels[cell])
        return true;
    search->cells.count = 0;
    if (chart->district_count == MOST_DISTRICTS || !BOARD_PUSH(search->board, search->cells, cell))
        return false;
    struct district *district = &chart->districts[chart->district_count++];
    chart->labels[cell] = (uint8_t)chart->district_count;
    for (size_t i = 0; i < search->cells.count && board_spend(search->board, i % 4 == 0); i++) {
        district->box = box_union(district->box, cell_box(search->board->map, search->cells.at[i]));
        spread_from(chart, search, mover, search->cells.at[i]);
    }
    district->size = (uint32_t)search->cells.count;
    return true;
}

static bool label_gates(struct chart *chart, const struct board *board,
                        const struct tracker *tracker)
{
    for (uint32_t lock = 0; lock < tracker->constraint->quest.lock_count; lock++)
        EACH_THING (item, board, lock_things(tracker->mover, lock, false)) {
            if (chart->gate_count == MAX_QUEST_GATES)
                return false;
            for (uint32_t i = 0; i < item_size(board, item); i++)
                chart->labels[item_cell(board, item, i)] =
                    (uint8_t)(FIRST_GATE_LABEL + chart->gate_count);
            chart->gates[chart->gate_count++] = (struct passage_gate){item, .lock = lock};
        }
    return true;
}

static void join(struct chart *chart, uint32_t from, uint32_t to)
{
    const uint32_t first = chart->labels[from], second = chart->labels[to];
    if (first >= FIRST_GATE_LABEL) {
        chart->gates[first - FIRST_GATE_LABEL].behind |= district_at(chart, to);
    } else if (second >= FIRST_GATE_LABEL) {
        chart->gates[second - FIRST_GATE_LABEL].before |= district_at(chart, from);
    } else {
        chart->districts[first - 1].onward |= district_at(chart, to);
        chart->districts[second - 1].back |= district_at(chart, from);
    }
}

bool chart_draw(struct chart *chart, struct search *search, const struct tracker *tracker,
                uint32_t start)
{
    struct board *board = search->board;
    const struct mover *mover = tracker->mover;
    *chart = (struct chart){.labels = memory_new(board->cells, sizeof *chart->labels)};
    search->chain.count = 0;
    if (!board_had_memory(board, chart->labels) || !label_gates(chart, board, tracker) ||
        !label_district(chart, search, mover, start))
        return false;
    for (uint32_t gate = 0; gate < chart->gate_count; gate++)
        for (uint32_t i = 0; i < item_size(board, chart->gates[gate].item); i++)
            spread_from(chart, search, mover, item_cell(board, chart->gates[gate].item, i));
    for (size_t i = 0; i + 1 < search->chain.count; i += 2) {
        const uint32_t from = search->chain.at[i], to = search->chain.at[i + 1];
        if (!label_district(chart, search, mover, from) ||
            !label_district(chart, search, mover, to))
            return false;
        join(chart, from, to);
    }
    return board_spend(board, 0);
}

uint64_t chart_reach(const struct chart *chart, uint64_t from, uint64_t open, bool is_backward)
{
    for (uint64_t done = 0; done != from;) {
        const uint64_t fresh = from & ~done;
        done = from;
        for (uint64_t left = fresh; left; left &= left - 1) {
            const struct district *district = &chart->districts[word_lowest(left)];
            from |= is_backward ? district->back : district->onward;
        }
        for (uint64_t left = open; left; left &= left - 1) {
            const struct passage_gate *gate = &chart->gates[word_lowest(left)];
            if (from & (is_backward ? gate->behind : gate->before)) {
                from |= is_backward ? gate->before : gate->behind;
                open &= ~(left & (0 - left));
            }
        }
    }
    return from;
}
