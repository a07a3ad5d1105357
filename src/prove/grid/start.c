/* What each slot may show before any slot has heard from another. */
#include "prove/grid/deduction.h"

static faceset layer_faces(struct grid *grid, uint32_t layer)
{
    const struct scenario *scenario = grid->scenario;
    if (layer > 0)
        faceset_draft(grid->sets, BLANK);
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        if (face->layer == layer && (face->piece != BLANK || scenario->parts[face->tile].alone))
            faceset_draft(grid->sets, f);
    }
    return faceset_finish(grid->sets);
}

/* Whether a face may have its own image across a side or, for TOWARD_IMAGE, be that image. */
static bool suits_axis(const struct scenario *scenario, uint32_t face, uint32_t direction)
{
    const struct orientation *own = &scenario->orientations[scenario->faces[face].orientation];
    for (uint32_t i = 0; face != BLANK && i < own->image_count; i++) {
        const uint32_t image = mirrored_face(scenario, face, own->images[i]);
        if (direction == TOWARD_IMAGE ? image == face
                                      : faces_fit(scenario, face, (enum side)direction, image))
            return true;
    }
    return face == BLANK;
}

/* The faces that suit the border on each side, and those that suit the axis of symmetry. */
struct margins {
    faceset border[SIDES], axis[DIRECTIONS];
};

static struct margins margins_new(struct grid *grid)
{
    const struct scenario *scenario = grid->scenario;
    struct margins margins = {0};
    for (enum side side = NORTH; side < SIDES; side++) {
        for (uint32_t f = 0; f < scenario->face_count; f++)
            if (face_fits_border(scenario, f, side))
                faceset_draft(grid->sets, f);
        margins.border[side] = faceset_finish(grid->sets);
    }
    for (uint32_t direction = 0; grid->map->symmetry && direction < DIRECTIONS; direction++) {
        for (uint32_t f = 0; f < scenario->face_count; f++)
            if (suits_axis(scenario, f, direction))
                faceset_draft(grid->sets, f);
        margins.axis[direction] = faceset_finish(grid->sets);
    }
    return margins;
}

static bool start_slot(struct grid *grid, const struct margins *margins, uint32_t cell,
                       uint32_t slot)
{
    const uint32_t image = grid->map->symmetry ? map_image(grid->map, cell) : NO_CELL;
    for (enum side side = NORTH; side < SIDES; side++) {
        const uint32_t neighbour = map_neighbour(grid->map, cell, side);
        if (neighbour == NO_CELL) {
            if (!grid_keep(grid, slot, margins->border[side], (struct cause){.kind = side}))
                return false;
        } else if (neighbour == image && !grid_keep(grid, slot, margins->axis[side], GIVEN)) {
            return false;
        }
    }
    grid_enqueue(grid, slot);
    return cell != image || grid_keep(grid, slot, margins->axis[TOWARD_IMAGE], GIVEN);
}

static bool start_margins(struct grid *grid)
{
    const struct margins margins = margins_new(grid);
    for (uint32_t slot = 0; slot < grid->cells * grid->layers; slot++)
        if (!grid_work(grid, 2) ||
            (grid->at[slot] != NO_FACES && !start_slot(grid, &margins, slot % grid->cells, slot)))
            return false;
    return true;
}

static bool start_layers(struct grid *grid)
{
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const faceset faces = layer_faces(grid, layer);
        for (uint32_t cell = 0; cell < grid->cells; cell++) {
            if (cell % CELLS_BETWEEN_POLLS == 0 && !budget_left(grid->budget))
                return false;
            if (map_is_hole(grid->map, cell))
                continue;
            if (faces == NO_FACES)
                return grid_refute(grid, "No tile or piece can be placed on the lowest layer.");
            grid->at[grid_slot(grid, cell, layer)] = faces;
        }
    }
    return true;
}

static faceset pin_faces(struct grid *grid, const struct pin *pin)
{
    for (uint32_t f = 0; f < grid->scenario->face_count; f++)
        if (pin_holds(pin, &grid->scenario->faces[f]))
            faceset_draft(grid->sets, f);
    grid->sets->work += grid->scenario->face_count / 4;
    return faceset_finish(grid->sets);
}

static bool start_pins(struct grid *grid, const struct constraint_sets *sets)
{
    const struct pin_mask *mask = &sets->constraint->pins;
    faceset faces = NO_FACES;
    for (uint32_t i = 0; i < mask->pin_count; i++) {
        const struct pin *pin = &mask->pins[i];
        if (i == 0 || pin->glyph != pin[-1].glyph || pin->index != pin[-1].index)
            faces = pin_faces(grid, pin);
        if (!grid_work(grid, 1) ||
            !grid_keep(grid, grid_slot(grid, pin->cell, pin->layer), faces, GIVEN))
            return false;
    }
    return true;
}

static bool start_confine(struct grid *grid, const struct constraint_sets *sets)
{
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        if (!grid_work(grid, 1) || (!grid_in(grid, &sets->constraint->in, cell) &&
                                    !cell_remove(grid, sets->of.chosen, cell, GIVEN)))
            return false;
    return true;
}

/* A tile and the piece that it lies in are no distance apart. */
static bool start_apart(struct grid *grid, const struct constraint_sets *sets)
{
    if (!sets->keeps_apart || !vicinity_has(sets->vicinity, 0, 0))
        return true;
    const faceset clashing =
        faceset_or(grid->sets, faceset_and(grid->sets, sets->of.tiles, sets->to.pieces),
                   faceset_and(grid->sets, sets->of.pieces, sets->to.tiles));
    if (clashing != NO_FACES)
        grid_note(grid, "[%s] cannot hold between a piece and its own tiles.", sets->section);
    return grid_banish(grid, clashing);
}

bool start_grid(struct deduction *deduction)
{
    static bool (*const STARTS[PRIMITIVES])(struct grid *, const struct constraint_sets *) = {
        [MASK_PINS] = start_pins, [MASK_CONFINE] = start_confine, [SUM_VICINITY] = start_apart};
    struct grid *grid = &deduction->grid;
    if (!start_layers(grid))
        return false;
    EACH_SETS (sets, deduction) {
        grid->constraint = sets->constraint;
        if (STARTS[grid->constraint->primitive] && !STARTS[grid->constraint->primitive](grid, sets))
            return false;
    }
    grid->constraint = NULL;
    return start_margins(grid);
}

bool keep_placements(struct grid *grid, const uint32_t *faces, const bool *keep)
{
    for (uint32_t slot = 0; slot < grid->cells * grid->layers; slot++)
        if (!grid_work(grid, 1) ||
            (keep[slot] && !grid_keep(grid, slot, faceset_of(grid->sets, faces[slot]), GIVEN)))
            return false;
    return true;
}
