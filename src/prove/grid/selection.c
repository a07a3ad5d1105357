#include "prove/grid/selection.h"

static bool is_selected(const struct selector *selector, uint32_t only, uint32_t part)
{
    return selector_has(selector, part) && (only == BLANK || only == part);
}

struct selection selection_of_part(struct grid *grid, const struct selector *selector,
                                   uint32_t only)
{
    const struct scenario *scenario = grid->scenario;
    struct facesets *sets = grid->sets;
    struct selection selection = {0};
    if (!selector || !selector->parts)
        return selection;
    for (uint32_t f = 0; f < scenario->face_count; f++)
        if (selector_marks(selector, &scenario->faces[f]) & SELECTOR_BARRED)
            faceset_draft(sets, f);
    selection.barred = faceset_finish(sets);
    for (uint32_t f = 0; f < scenario->face_count; f++)
        if (is_selected(selector, only, scenario->faces[f].tile))
            faceset_draft(sets, f);
    selection.tiles = faceset_finish(sets);
    for (uint32_t f = 0; f < scenario->face_count; f++)
        if (is_selected(selector, only, scenario->faces[f].piece))
            faceset_draft(sets, f);
    selection.pieces = faceset_finish(sets);
    for (uint32_t o = 0; o < scenario->orientation_count; o++)
        if (faceset_has(sets, selection.pieces, scenario->orientations[o].first_face))
            faceset_draft(sets, scenario->orientations[o].first_face);
    selection.anchors = faceset_finish(sets);
    sets->work += scenario->face_count;

    selection.chosen = faceset_or(sets, selection.tiles, selection.pieces);
    selection.covering.one = selection.chosen;
    selection.covering.two = faceset_and(sets, selection.tiles, selection.pieces);
    selection.anchored.one = faceset_or(sets, selection.tiles, selection.anchors);
    selection.anchored.two = faceset_and(sets, selection.tiles, selection.anchors);
    return selection;
}

struct selection selection_new(struct grid *grid, const struct selector *selector)
{
    return selection_of_part(grid, selector, BLANK);
}

faceset part_faces(struct grid *grid, uint32_t part)
{
    for (uint32_t f = 0; f < grid->scenario->face_count; f++)
        if (grid->scenario->faces[f].tile == part || grid->scenario->faces[f].piece == part)
            faceset_draft(grid->sets, f);
    grid->sets->work += grid->scenario->face_count / 4;
    return faceset_finish(grid->sets);
}

bool parts_within(const struct grid *grid, const struct selector *inner,
                  const struct selector *outer)
{
    for (uint32_t part = 1; part < grid->scenario->part_count; part++)
        if (grid->live_parts[part] && selector_has(inner, part) && !selector_has(outer, part))
            return false;
    return true;
}

uint32_t only_layer(struct grid *grid, faceset faces)
{
    faces = faceset_and(grid->sets, faces, grid->all_live);
    for (uint32_t layer = 0; faces != NO_FACES && layer < grid->layers; layer++)
        if (faceset_within(grid->sets, faces, grid->live[layer]))
            return layer;
    return MAX_LAYERS;
}

bool cell_may_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                    uint32_t layers)
{
    bool may_be_chosen = false;
    for (uint32_t layer = 0; layer < layers; layer++) {
        const faceset left =
            faceset_minus(grid->sets, grid_at(grid, cell, layer), selection->barred);
        if (left == NO_FACES)
            return false;
        may_be_chosen |= faceset_meets(grid->sets, left, selection->chosen);
    }
    return may_be_chosen;
}

bool cell_must_match(struct grid *grid, const struct selection *selection, uint32_t cell)
{
    return !cell_may_show(grid, selection->barred, cell) &&
           cell_must_show(grid, selection->chosen, cell);
}

/* How many layers may show one of the faces. `*last` is the highest of them, if there is one. */
static uint32_t layers_showing(struct grid *grid, faceset faces, uint32_t cell, uint32_t layers,
                               uint32_t *last)
{
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < layers; layer++)
        if (faceset_meets(grid->sets, grid_at(grid, cell, layer), faces)) {
            *last = layer;
            count++;
        }
    return count;
}

void require_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                   uint32_t layers, struct cause cause)
{
    for (uint32_t layer = 0; layer < layers; layer++)
        grid_remove(grid, grid_slot(grid, cell, layer), selection->barred, cause);
    /* Where no layer can match, the slot that is emptied is one that the selector speaks of. */
    const uint32_t first = faceset_next(grid->sets, selection->chosen, 0);
    uint32_t only = first == BITSET_END ? 0 : grid->scenario->faces[first].layer;
    if (layers_showing(grid, selection->chosen, cell, layers, &only) <= 1)
        grid_keep(grid, grid_slot(grid, cell, only), selection->chosen, cause);
}

void prevent_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                   struct cause cause)
{
    uint32_t barring = 0;
    const uint32_t count = layers_showing(grid, selection->barred, cell, grid->layers, &barring);
    const uint32_t slot = grid_slot(grid, cell, barring);
    if (count == 0)
        cell_remove(grid, selection->chosen, cell, cause);
    else if (count == 1 && cell_must_show(grid, selection->chosen, cell))
        grid_keep(grid, slot, selection->barred, cause);
    else if (count == 1)
        grid_remove(grid, slot, faceset_minus(grid->sets, selection->chosen, selection->barred),
                    cause);
}

bool cell_may_show(struct grid *grid, faceset faces, uint32_t cell)
{
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        if (faceset_meets(grid->sets, grid_at(grid, cell, layer), faces))
            return true;
    return false;
}

bool cell_must_show(struct grid *grid, faceset faces, uint32_t cell)
{
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const faceset left = grid_at(grid, cell, layer);
        if (left != NO_FACES && faceset_within(grid->sets, left, faces))
            return true;
    }
    return false;
}

uint32_t first_showing(struct grid *grid, faceset faces)
{
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if (cell_must_show(grid, faces, cell))
            return cell;
    return NO_CELL;
}

void cell_remove(struct grid *grid, faceset faces, uint32_t cell, struct cause cause)
{
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        grid_remove(grid, grid_slot(grid, cell, layer), faces, cause);
}

static bool lies_on_map(const struct grid *grid, const struct placement *thing)
{
    for (uint32_t i = 0; i < placement_size(grid->scenario, thing); i++)
        if (placement_cell(grid->scenario, thing, i) == NO_CELL)
            return false;
    return true;
}

static struct cause looking(uint32_t cell, int32_t radius, const struct orientation *shape)
{
    return radius < 0
               ? GLOBAL
               : AROUND(cell, radius + MAX(MAX(shape->width, shape->height), shape->depth) - 1);
}

static void sift_slot(struct grid *grid, const struct selection *selection, thing_test *test,
                      void *data, int32_t radius, uint32_t slot)
{
    const struct scenario *scenario = grid->scenario;
    const uint32_t cell = slot % grid->cells, layer = slot / grid->cells;
    const struct placement tile = placement_showing(scenario, BLANK, cell, layer);
    if (faceset_meets(grid->sets, grid->at[slot], selection->tiles) && !test(grid, data, &tile))
        grid_remove(grid, slot, selection->tiles, looking(cell, radius, shape_of(grid, BLANK)));
    const faceset anchors = faceset_and(grid->sets, grid->at[slot], selection->anchors);
    EACH_FACE (f, grid->sets, anchors) {
        const struct placement piece = placement_showing(scenario, f, cell, layer);
        if (grid_work(grid, placement_size(scenario, &piece)) &&
            !(lies_on_map(grid, &piece) && test(grid, data, &piece)))
            grid_remove(grid, slot, faceset_of(grid->sets, f),
                        looking(cell, radius, shape_of(grid, f)));
    }
}

void sift_things(struct grid *grid, const struct selection *selection, thing_test *test, void *data,
                 int32_t radius)
{
    for (uint32_t slot = 0; slot < grid->slots && grid_work(grid, 1); slot++)
        if (faceset_meets(grid->sets, grid->at[slot], selection->anchored.one))
            sift_slot(grid, selection, test, data, radius, slot);
}
