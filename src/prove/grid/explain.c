#include "prove/grid/explain.h"

#include <stdlib.h>
#include <string.h>

#include "prove/grid/wording.h"

static const char *edge_text(struct grid *grid, const struct narrowing *change)
{
    const enum side side = (enum side)change->cause.kind;
    const uint32_t layer = change->slot / grid->cells;
    const uint32_t other = map_neighbour(grid->map, change->slot % grid->cells, side);
    const char *shown = labels_text(grid, change->before, side);
    if (other == NO_CELL)
        return grid_text(
            grid, "Its %s edge is then %s, which does not fit the border (%s).",
            map_side_name(grid->map, side), shown,
            grid->scenario->labels[layer ? LABEL_EMPTY : grid->map->border[side]].name);
    const faceset faces = grid_at(grid, other, layer);
    return grid_text(
        grid,
        "Its %s edge is then %s, which does not fit cell %s: that can only be %s, showing %s.",
        map_side_name(grid->map, side), shown, cell_text(grid, other), faces_text(grid, faces),
        labels_text(grid, faces, map_opposite(grid->map, side)));
}

static const char *cause_text(struct grid *grid, const struct contradiction *contradiction)
{
    const struct narrowing *change = &contradiction->change;
    const uint32_t cell = change->slot % grid->cells;
    if (change->cause.kind < TOWARD_IMAGE)
        return edge_text(grid, change);
    if (change->cause.kind < DIRECTIONS) {
        const uint32_t image = map_image(grid->map, cell, change->cause.kind - TOWARD_IMAGE);
        return grid_text(grid, "By symmetry it must be the image of cell %s, which can only be %s.",
                         cell_text(grid, image),
                         faces_text(grid, grid_at(grid, image, change->slot / grid->cells)));
    }
    if (contradiction->applied && change->cause.kind == CAUSE_AROUND && change->cause.cell != cell)
        return grid_text(grid, "[%s] does not allow that with what lies at %s.",
                         contradiction->applied->section, cell_text(grid, change->cause.cell));
    if (contradiction->applied)
        return grid_text(grid, "[%s] does not allow that there.", contradiction->applied->section);
    if (change->cause.kind == CAUSE_AROUND)
        return "That does not agree with the other layers of the cell, by an `on`.";
    return grid->map->symmetry ? "That does not suit the axis of symmetry, or what is to be kept."
                               : "That is not what is to be kept there.";
}

/* Whether a change lies in the radius round the cause of a later one, on the same layer. */
static bool is_involved(const struct grid *grid, const struct narrowing *earlier,
                        const struct narrowing *later)
{
    const struct map *map = grid->map;
    if (later->cause.kind != CAUSE_AROUND || earlier->slot == later->slot ||
        earlier->slot / grid->cells != later->slot / grid->cells)
        return false;
    const struct point way = point_minus(map_position(map, earlier->slot % grid->cells),
                                         map_position(map, later->cause.cell));
    return MAX(MAX(abs(way.x), abs(way.y)), abs(way.z)) <= later->cause.radius;
}

/* Whether a change may have led to a later one: it lies where that has its cause. */
static bool may_cause(const struct grid *grid, const struct narrowing *earlier,
                      const struct narrowing *later)
{
    const struct map *map = grid->map;
    const struct cause cause = later->cause;
    const uint32_t cell = later->slot % grid->cells, other = earlier->slot % grid->cells;
    if (earlier->slot == later->slot || earlier->slot - other != later->slot - cell)
        return false;
    if (cause.kind < TOWARD_IMAGE)
        return other == map_neighbour(map, cell, (enum side)cause.kind);
    if (cause.kind < DIRECTIONS)
        return other == map_image(map, cell, cause.kind - TOWARD_IMAGE);
    return cause.kind == CAUSE_AROUND &&
           (cause.cell == cell ? is_involved(grid, earlier, later) : other == cause.cell);
}

/* Steps that a reason lists, and other slots whose steps it looks at. */
enum { STEPS_LISTED = 5, MOST_LINEAGES = 4 };

/* The latest change of a slot, the latest before it that may have led to it, and so on back. */
struct lineage {
    struct narrowing first[STEPS_LISTED], last; /* the earliest first */
    uint32_t count;
};

/* Whether a mask made the change, and would have left more but for an earlier one on its slot. */
static bool builds_on_slot(struct grid *grid, const struct narrowing *change)
{
    return change->applied && change->applied->constraint->primitive == MASK_MATCH &&
           change->cause.kind == CAUSE_AROUND &&
           faceset_and(grid->sets, change->applied->of.chosen,
                       grid->live[change->slot / grid->cells]) != change->after;
}

static struct lineage lineage_of(struct grid *grid, uint32_t slot)
{
    struct lineage lineage = {0};
    for (size_t i = grid->trail.count; i-- > 0;) {
        const struct narrowing *change = &grid->trail.at[i];
        struct narrowing *earliest = lineage.first;
        if (lineage.count && change->slot == earliest->slot && builds_on_slot(grid, earliest) &&
            change->applied) {
            earliest->cause = change->cause;
            earliest->applied = change->applied;
        } else if (lineage.count ? may_cause(grid, change, earliest) : change->slot == slot) {
            memmove(earliest + 1, earliest, (STEPS_LISTED - 1) * sizeof *earliest);
            *earliest = *change;
            lineage.count++;
        }
        if (lineage.count == 1)
            lineage.last = *earliest;
    }
    return lineage;
}

static const char *step_text(struct grid *grid, const struct narrowing *change)
{
    const char *by = change->cause.kind < TOWARD_IMAGE ? " by its edges"
                     : change->cause.kind < DIRECTIONS ? " by symmetry"
                     : change->applied ? grid_text(grid, " by [%s]", change->applied->section)
                                       : "";
    return grid_text(grid, "%s is %s%s", cell_text(grid, change->slot % grid->cells),
                     faces_text(grid, change->after), by);
}

/* Up to `listed` steps from the first on, and the last. */
static const char *lineage_text(struct grid *grid, const struct lineage *lineage, uint32_t listed)
{
    const char *text = step_text(grid, &lineage->first[0]);
    for (uint32_t i = 1; i < MIN(listed, lineage->count - 1); i++)
        text = grid_text(grid, "%s, so %s", text, step_text(grid, &lineage->first[i]));
    return grid_text(grid, "%s, %s %s", text,
                     lineage->count > listed + 1 ? "and so on until" : "so",
                     step_text(grid, &lineage->last));
}

/*
 * Where it took several steps: those to the slot that was left empty, and to one that it clashes
 * with. It ends with a space.
 */
static const char *steps_text(struct grid *grid)
{
    const struct narrowing *clash = &grid->contradiction.change;
    /* The steps from one cell of a piece to the next would tell a reader nothing. */
    if (grid->scenario->faces[faceset_next(grid->sets, clash->before, 0)].piece != BLANK)
        return "";
    const struct lineage own = lineage_of(grid, clash->slot);
    const char *text =
        own.count > 2 ? grid_text(grid, "Cell %s. ", lineage_text(grid, &own, STEPS_LISTED)) : "";
    for (size_t i = grid->trail.count, tried = 0; i-- > 0 && tried < MOST_LINEAGES;) {
        const struct narrowing *change = &grid->trail.at[i];
        if (!(may_cause(grid, change, clash) || is_involved(grid, change, clash)) ||
            (own.count && may_cause(grid, change, &own.last)))
            continue;
        const struct lineage other = lineage_of(grid, change->slot);
        tried++;
        if (other.count > 2 && (own.count <= 2 || other.first[1].slot != own.first[1].slot))
            return grid_text(grid, "%s%s %s. ", text, *text ? "Likewise" : "Cell",
                             lineage_text(grid, &other, *text ? 3 : STEPS_LISTED));
    }
    return text;
}

static const char *empty_slot_text(struct grid *grid)
{
    const struct narrowing *change = &grid->contradiction.change;
    const char *layer =
        grid->layers > 1
            ? grid_text(grid, " of layer %s", grid->scenario->layers[change->slot / grid->cells])
            : "";
    return grid_text(grid, "%sCell %s%s can only be %s. %s", steps_text(grid),
                     cell_text(grid, change->slot % grid->cells), layer,
                     faces_text(grid, change->before), cause_text(grid, &grid->contradiction));
}

const char *contradiction_text(struct grid *grid)
{
    const struct contradiction *contradiction = &grid->contradiction;
    const bool is_noted = contradiction->applied && contradiction->applied->note;
    const char *text = contradiction->text             ? contradiction->text
                       : contradiction->words          ? contradiction->words
                       : is_noted && grid->assumptions ? ""
                                                       : empty_slot_text(grid);
    for (uint32_t r = 0; r < grid->constraint_count; r++)
        if (grid->constraints[r].note)
            text = grid_text(grid, "%s%s%s", text, *text ? " " : "", grid->constraints[r].note);
    return text;
}

/* For each slot, the faces whose absence the contradiction rests on. */
struct tracing {
    struct grid *grid;
    faceset *needed;
    faceset everything;
    uint64_t *cells;
};

static void need(struct tracing *tracing, uint32_t cell, uint32_t layer, faceset faces)
{
    if (cell == NO_CELL)
        return;
    faceset *needed = &tracing->needed[grid_slot(tracing->grid, cell, layer)];
    *needed = faceset_or(tracing->grid->sets, *needed, faces);
}

/* Follows a change that took `faces` away back to its cause. */
static bool trace_change(struct tracing *tracing, const struct narrowing *change, faceset faces)
{
    struct grid *grid = tracing->grid;
    const struct cause cause = change->cause;
    const uint32_t cell = change->slot % grid->cells, layer = change->slot / grid->cells;
    bitset_add(tracing->cells, cell);
    if (cause.kind < DIRECTIONS) {
        const uint32_t other = cause.kind >= TOWARD_IMAGE
                                   ? map_image(grid->map, cell, cause.kind - TOWARD_IMAGE)
                                   : map_neighbour(grid->map, cell, (enum side)cause.kind);
        need(tracing, other, layer, faceset_partners(grid->sets, faces, cause.kind));
    } else if (cause.kind == CAUSE_AROUND && cause.radius <= LARGEST_TRACED_RADIUS) {
        bitset_add(tracing->cells, cause.cell);
        const int32_t storeys = MIN(cause.radius, map_depth(grid->map) - 1);
        for (struct point way = {.z = -storeys}; way.z <= storeys; way.z++)
            for (way.y = -cause.radius; way.y <= cause.radius; way.y++)
                for (way.x = -cause.radius; way.x <= cause.radius; way.x++)
                    for (uint32_t l = 0; l < grid->layers; l++)
                        need(tracing, map_shift(grid->map, cause.cell, way), l,
                             tracing->everything);
    } else if (cause.kind != CAUSE_GIVEN) {
        return false;
    }
    grid_work(grid, 1 + 4 * (uint64_t)cause.radius * (uint64_t)cause.radius);
    return !grid->is_stopped;
}

uint64_t *trace_contradiction(struct grid *grid, struct arena *arena)
{
    const struct narrowing *last = &grid->contradiction.change;
    if (grid->contradiction.text)
        return NULL;
    struct tracing tracing = {grid, ARENA_NEW(&grid->arena, faceset, grid->slots),
                              .cells = ARENA_NEW(arena, uint64_t, bitset_words(grid->cells))};
    if (!tracing.needed || !tracing.cells)
        return NULL;
    for (uint32_t f = 0; f < grid->scenario->face_count; f++)
        faceset_draft(grid->sets, f);
    tracing.everything = tracing.needed[last->slot] = faceset_finish(grid->sets);
    bool is_local = trace_change(&tracing, last, last->before);
    for (size_t i = grid->trail.count; is_local && i-- > 0;) {
        const struct narrowing *change = &grid->trail.at[i];
        const faceset removed = faceset_minus(grid->sets, change->before, change->after);
        const faceset needed = faceset_and(grid->sets, removed, tracing.needed[change->slot]);
        is_local = needed == NO_FACES || trace_change(&tracing, change, needed);
    }
    return is_local ? tracing.cells : NULL;
}
