/* The place of a conflict, and a reason for the methods that give none of their own. */
#include <string.h>

#include "decide/shrink.h"

static void mark_box(const struct map *map, struct box box, uint64_t *cells)
{
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            if (map_cell(map, x, y) != NO_CELL)
                bitset_add(cells, map_cell(map, x, y));
}

/* Marks the pins and the regions that the rules name. False if they name none. */
static bool mark_rules(const struct scenario *scenario, uint64_t *cells)
{
    const size_t words = bitset_words(map_cells(&scenario->map));
    EACH_CONSTRAINT (constraint, scenario) {
        for (uint32_t i = 0; constraint->primitive == MASK_PINS && i < constraint->pins.pin_count;
             i++)
            bitset_add(cells, constraint->pins.pins[i].cell);
        span_add_to(constraint->in.cells, cells);
    }
    return bitset_next(cells, words, 0) != BITSET_END;
}

static bool is_confined(const struct scenario *scenario, const struct selector *things)
{
    EACH_CONSTRAINT (constraint, scenario)
        if (constraint->primitive == MASK_CONFINE &&
            selectors_overlap(scenario, things, &constraint->selector))
            return true;
    return false;
}

/* Whether a count asks for things that might be anywhere. */
static bool needs_whole_map(const struct scenario *scenario)
{
    EACH_CONSTRAINT (constraint, scenario)
        if (constraint->primitive == SUM_GROUP && constraint->group.is.low > 0 &&
            !constraint->in.cells && !is_confined(scenario, &constraint->group.of))
            return true;
    return false;
}

static struct box box_round(const struct map *map, const uint64_t *cells)
{
    const size_t words = bitset_words(map_cells(map));
    struct box box = {0};
    for (uint32_t cell = bitset_next(cells, words, 0); cell != BITSET_END;
         cell = bitset_next(cells, words, cell + 1))
        box = box_union(box, (struct box){map_x(map, cell), map_position(map, cell).y, 1, 1});
    return box;
}

static void locate(const struct scenario *scenario, const struct proof *proof, uint64_t *cells,
                   struct conflict *conflict)
{
    const struct map *map = &scenario->map;
    const struct box whole = map_box(map);
    bool is_everywhere = false;
    if (proof->cells)
        memcpy(cells, proof->cells, bitset_words(map_cells(map)) * sizeof *cells);
    else if (!is_deduction(proof->method) && proof->window.width)
        mark_box(map, proof->window, cells);
    else if (mark_rules(scenario, cells))
        is_everywhere = !is_deduction(proof->method) || needs_whole_map(scenario);
    if (box_round(map, cells).width == 0) {
        mark_box(map, whole, cells);
        is_everywhere = true;
    }
    const size_t words = bitset_words(map_cells(map));
    conflict->where =
        is_everywhere ? (struct box){0, 0, map->width, map_rows(map)} : box_round(map, cells);
    conflict->storey = is_everywhere ? 0 : map_position(map, bitset_next(cells, words, 0)).z;
    uint32_t last = map_cells(map) - 1;
    while (!is_everywhere && !bitset_has(cells, last))
        last--;
    conflict->storeys = map_position(map, last).z - conflict->storey + 1;
}

static const char *plain_reason(const struct question *question, const struct proof *proof,
                                const struct conflict *conflict, struct arena *arena)
{
    const struct scenario *scenario = question->scenario;
    const struct map *map = &scenario->map;
    const char *place = conflict_is_everywhere(conflict, map)
                            ? "the map"
                            : arena_format(arena, "cells %s to %s",
                                           position_text(map, conflict_first(conflict)).text,
                                           position_text(map, conflict_last(conflict)).text);
    if (!place)
        return NULL;
    if (is_deduction(proof->method))
        return arena_format(
            arena, "Nothing can fill %s. A limit was reached before the reason was put into words.",
            place);
    if (proof->method == METHOD_FARKAS)
        return arena_format(
            arena,
            "A counting argument rules out %s: its cells and rules can be given weights that no "
            "choice of placements adds up to.",
            place);
    const char *reason =
        arena_format(arena, "Every way to fill %s %s.", place,
                     scenario->rule_count
                         ? "breaks one of these rules, or leaves a gap or an edge that does not fit"
                         : "leaves a gap or an edge that does not fit");
    if (!reason || proof->worst_cell == NO_CELL || proof->method == METHOD_CLAUSES)
        return reason;
    return arena_format(arena, "%s Most often nothing fits cell %s.", reason,
                        cell_name(map, proof->worst_cell).text);
}

bool describe_conflict(const struct question *question, const struct proof *proof,
                       struct arena *arena, struct conflict *conflict)
{
    uint64_t *cells = ARENA_NEW(arena, uint64_t, bitset_words(map_cells(&question->scenario->map)));
    if (!cells)
        return false;
    locate(question->scenario, proof, cells, conflict);
    conflict->cells = cells;
    conflict->method = proof->method;
    conflict->reason = proof->reason ? arena_text(arena, proof->reason, strlen(proof->reason))
                                     : plain_reason(question, proof, conflict, arena);
    return conflict->reason != NULL;
}
