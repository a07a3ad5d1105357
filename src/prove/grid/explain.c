#include "prove/grid/explain.h"

#include "prove/grid/wording.h"

static const char *edge_text(struct grid *grid, const struct change *change)
{
    const enum side side = (enum side)change->cause.kind;
    const uint32_t layer = change->slot / grid->cells;
    const uint32_t other = map_neighbour(grid->map, change->slot % grid->cells, side);
    const char *shown = labels_text(grid, change->before, side);
    if (other == NO_CELL)
        return grid_text(
            grid, "Its %s edge is then %s, which does not fit the border (%s).", side_name(side),
            shown, grid->scenario->labels[layer ? LABEL_EMPTY : grid->map->border[side]].name);
    const faceset faces = grid_at(grid, other, layer);
    return grid_text(
        grid,
        "Its %s edge is then %s, which does not fit cell %s: that can only be %s, showing %s.",
        side_name(side), shown, cell_text(grid, other), faces_text(grid, faces),
        labels_text(grid, faces, side_opposite(side)));
}

static const char *cause_text(struct grid *grid, const struct contradiction *contradiction)
{
    const struct change *change = &contradiction->change;
    const uint32_t cell = change->slot % grid->cells;
    if (change->cause.kind < SIDES)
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

static const char *empty_slot_text(struct grid *grid)
{
    const struct change *change = &grid->contradiction.change;
    const char *layer =
        grid->layers > 1
            ? grid_text(grid, " of layer %s", grid->scenario->layers[change->slot / grid->cells])
            : "";
    return grid_text(grid, "Cell %s%s can only be %s. %s",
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
static bool trace_change(struct tracing *tracing, const struct change *change, faceset faces)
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
        for (int32_t dy = -cause.radius; dy <= cause.radius; dy++)
            for (int32_t dx = -cause.radius; dx <= cause.radius; dx++)
                for (uint32_t l = 0; l < grid->layers; l++)
                    need(tracing, map_offset(grid->map, cause.cell, dx, dy), l,
                         tracing->everything);
    } else if (cause.kind != CAUSE_GIVEN) {
        return false;
    }
    grid_work(grid, 1 + 4 * (uint64_t)cause.radius * (uint64_t)cause.radius);
    return !grid->is_stopped;
}

uint64_t *trace_contradiction(struct grid *grid, struct arena *arena)
{
    const struct change *last = &grid->contradiction.change;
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
        const struct change *change = &grid->trail.at[i];
        const faceset removed = faceset_minus(grid->sets, change->before, change->after);
        const faceset needed = faceset_and(grid->sets, removed, tracing.needed[change->slot]);
        is_local = needed == NO_FACES || trace_change(&tracing, change, needed);
    }
    return is_local ? tracing.cells : NULL;
}
