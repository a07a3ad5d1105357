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
    for (uint32_t f = 1; f < grid->scenario->face_count; f++)
        if (pin_holds(pin, &grid->scenario->faces[f]))
            faceset_draft(grid->sets, f);
    grid->sets->work += grid->scenario->face_count / 4;
    return faceset_finish(grid->sets);
}

static bool start_sketch(struct grid *grid, const struct pin_mask *sketch)
{
    faceset faces = NO_FACES;
    for (uint32_t i = 0; i < sketch->pin_count; i++) {
        const struct pin *pin = &sketch->pins[i];
        if (i == 0 || pin->glyph != pin[-1].glyph || pin->index != pin[-1].index)
            faces = pin_faces(grid, pin);
        if (!grid_work(grid, 1) ||
            !grid_keep(grid, grid_slot(grid, pin->cell, pin->layer), faces, GIVEN))
            return false;
    }
    return true;
}

static bool start_confine(struct grid *grid, const struct rule_sets *sets)
{
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        if (!grid_work(grid, 1) || (!grid_in(grid, &sets->rule->in, cell) &&
                                    !cell_remove(grid, sets->of.chosen, cell, GIVEN)))
            return false;
    return true;
}

/* A tile and the piece that it lies in are no distance apart. */
static bool start_apart(struct grid *grid, const struct rule_sets *sets)
{
    struct vicinity vicinity;
    if (!rule_keeps_apart(sets->rule, &vicinity) || !vicinity_has(vicinity, 0, 0))
        return true;
    const faceset clashing =
        faceset_or(grid->sets, faceset_and(grid->sets, sets->of.tiles, sets->to.pieces),
                   faceset_and(grid->sets, sets->of.pieces, sets->to.tiles));
    if (clashing != NO_FACES)
        grid_note(grid, "[%s] cannot hold between a piece and its own tiles.", sets->rule->section);
    return grid_banish(grid, clashing);
}

static bool start_rule(struct grid *grid, const struct rule_sets *sets)
{
    switch (sets->rule->kind) {
    case RULE_SKETCH:
        return start_sketch(grid, &sets->rule->sketch);
    case RULE_CONFINE:
        return start_confine(grid, sets);
    default:
        return start_apart(grid, sets);
    }
}

bool start_grid(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    if (!start_layers(grid))
        return false;
    for (uint32_t r = 0; r < grid->scenario->rule_count; r++) {
        grid->rule = deduction->rules[r].rule;
        if (!start_rule(grid, &deduction->rules[r]))
            return false;
    }
    grid->rule = NULL;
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
