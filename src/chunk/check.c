/* Checks a range of chunks: as one map for what runs across seams, and each chunk for the rest. */
#include "chunk/chunk.h"
#include "chunk/terms.h"
#include "chunk/ways.h"

struct checking {
    const struct scenario *range, *home;
    struct tract tract;
    struct verifying how;
    enum outcome outcome;
};

bool binds_each_chunk(const struct scenario *home, const struct rule *rule)
{
    for (uint32_t i = 0; i < rule->constraint_count; i++)
        if (policy_of(home, &rule->constraints[i]) == POLICY_NONE)
            return true;
    return false;
}

static bool goes_on(const struct checking *checking)
{
    return checking->outcome == OUTCOME_FOUND ||
           (checking->outcome == OUTCOME_NONE && checking->how.faults);
}

/* `chunk` is NULL for a fault that needs no chunk named. */
static void add_fault(struct checking *checking, struct fault fault, const struct extent *chunk)
{
    struct faults *faults = checking->how.faults;
    const struct map *home = &checking->home->map;
    checking->outcome = OUTCOME_NONE;
    if (!faults || ++faults->total > MAX_FAULTS)
        return;
    fault.text = chunk ? arena_format(&faults->arena, "in chunk %d,%d, %s",
                                      (int32_t)(chunk->x / home->width),
                                      (int32_t)(chunk->y / map_rows(home)), fault.text)
                       : arena_format(&faults->arena, "%s", fault.text);
    if (!fault.text || !LIST_PUSH(faults->list, fault))
        checking->outcome = OUTCOME_NO_MEMORY;
}

/* The edges and the cover of a chunk were checked with the whole. */
static void add_faults(struct checking *checking, const struct excerpt *excerpt,
                       const struct faults *found, bool is_chunk)
{
    const struct map *map = &excerpt->scenario.map, *whole = &checking->range->map;
    const struct extent at = map_extent(map);
    for (size_t i = 0; i < found->list.count && goes_on(checking); i++) {
        struct fault fault = found->list.at[i];
        if (is_chunk && !fault.rule)
            continue;
        fault.rule = excerpt_source(excerpt, fault.rule);
        if (fault.cell != NO_CELL)
            fault.cell = same_cell(whole, map, fault.cell);
        add_fault(checking, fault, is_chunk ? &at : NULL);
    }
    if (checking->how.faults && !is_chunk)
        checking->how.faults->total = found->total;
    if (checking->how.faults && found->undecided)
        checking->how.faults->undecided = excerpt_source(excerpt, found->undecided);
}

static void check_extent(struct checking *checking, struct extent at, bool is_chunk)
{
    const struct scenario *home = checking->home;
    struct excerpt excerpt;
    struct faults found = {0};
    struct verifying how = checking->how;
    enum outcome outcome = OUTCOME_NO_MEMORY;
    how.faults = &found;
    if (excerpt_start(&excerpt, home, &checking->tract, at)) {
        for (const struct rule *rule = home->rules; rule < home->rules + home->rule_count; rule++)
            if (binds_each_chunk(home, rule) == is_chunk)
                excerpt_take(&excerpt, rule);
        if (is_chunk && excerpt.scenario.rule_count == 0)
            outcome = OUTCOME_FOUND;
        else
            outcome = verify(&excerpt.scenario, &excerpt.layout, how);
    }
    if (outcome == OUTCOME_NO_MEMORY || excerpt.arena.failed) {
        checking->outcome = OUTCOME_NO_MEMORY;
    } else {
        add_faults(checking, &excerpt, &found, is_chunk);
        if (outcome == OUTCOME_UNDECIDED &&
            (checking->outcome == OUTCOME_FOUND || !found.undecided))
            checking->outcome = outcome;
    }
    faults_free(&found);
    excerpt_free(&excerpt);
}

/* The seam north or west of a chunk, whose first cell is at x, y. */
static void check_crossing(struct checking *checking, const struct constraint *connect, int32_t x,
                           int32_t y, enum side seam)
{
    const struct ways ways = {checking->range, &checking->tract.layout, &connect->connected};
    const struct map *map = &checking->range->map, *home = &checking->home->map;
    const struct map chunk = chunk_map(checking->range, x, y);
    for (uint32_t i = 0; i < rim_size(home); i++) {
        const uint32_t own = rim_cell(home, i), cell = same_cell(map, &chunk, own);
        EACH_SIDE (side, home)
            if (seam_crossed(home, own, side) == seam && ways_have(&ways, cell) &&
                ways_step(&ways, cell, side) != NO_CELL)
                return;
    }
    const struct extent at = {map->left + x, map->top + y, home->width, map_rows(home)};
    add_fault(checking,
              (struct fault){FAULT_RULE, connect->rule, map_cell(map, x, y), 0,
                             seam == NORTH ? "no way crosses the north seam"
                                           : "no way crosses the west seam"},
              &at);
}

/* Each chunk takes it that a piece across its rim may be reached from the other side. */
static void check_straddlers(struct checking *checking, const struct constraint *connect)
{
    const struct ways ways = {checking->range, &checking->tract.layout, &connect->connected};
    const struct selector *join = &connect->connected.join;
    struct arena arena = {0};
    const bool *is_reached = ways_reached(&ways, &checking->home->map, &arena);
    if (!is_reached)
        checking->outcome = OUTCOME_NO_MEMORY;
    for (uint32_t cell = 0; is_reached && cell < ways.layout->cells && goes_on(checking); cell++)
        if (!is_reached[cell] &&
            (join->parts ? layout_covers(ways.scenario, ways.layout, join, cell)
                         : ways_have(&ways, cell)))
            add_fault(checking,
                      (struct fault){FAULT_RULE, connect->rule, cell, 0,
                                     "this piece is cut off on both sides of its seam"},
                      NULL);
    arena_free(&arena);
}

enum outcome verify_map_or_chunks(const struct scenario *scenario, const struct layout *layout,
                                  struct verifying how)
{
    if (!scenario->world)
        return verify(scenario, layout, how);
    const struct map *map = &scenario->map, *home = &scenario->world->map;
    struct checking checking = {
        scenario, scenario->world, {map_extent(map), *layout}, how, OUTCOME_FOUND};
    check_extent(&checking, map_extent(map), false);
    for (int32_t y = 0; y < map_rows(map); y += map_rows(home))
        for (int32_t x = 0; x < map->width && goes_on(&checking); x += home->width) {
            check_extent(&checking,
                         (struct extent){map->left + x, map->top + y, home->width, map_rows(home)},
                         true);
            EACH_CONSTRAINT (each, checking.home) {
                if (each->primitive == GRAPH_CONNECTED && y > 0 && goes_on(&checking))
                    check_crossing(&checking, each, x, y, NORTH);
                if (each->primitive == GRAPH_CONNECTED && x > 0 && goes_on(&checking))
                    check_crossing(&checking, each, x, y, WEST);
            }
        }
    EACH_CONSTRAINT (each, checking.home)
        if (each->primitive == GRAPH_CONNECTED && first_piece(scenario) != BLANK &&
            goes_on(&checking))
            check_straddlers(&checking, each);
    return checking.outcome;
}
