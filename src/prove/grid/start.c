/* What each slot may show before any slot has heard from another. */
#include "prove/grid/deduction.h"
#include "prove/grid/flood.h"
#include "scenario/symmetry.h"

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
static bool suits_axis(const struct scenario *scenario, uint32_t face, uint32_t motion,
                       uint32_t direction)
{
    for (uint32_t i = 0; i < face_image_count(scenario, face, motion); i++) {
        const uint32_t image = face_image(scenario, face, motion, i);
        if (direction == TOWARD_IMAGE ? image == face
                                      : faces_fit(scenario, face, (enum side)direction, image))
            return true;
    }
    return false;
}

/* The faces that suit the border on each side, and those that suit the axis of symmetry. */
struct margins {
    faceset border[MAX_SIDES], axis[MAX_MOTIONS][TOWARD_IMAGE + 1];
};

static struct margins margins_new(struct grid *grid)
{
    const struct scenario *scenario = grid->scenario;
    struct margins margins = {0};
    EACH_SIDE (side, grid->map) {
        for (uint32_t f = 0; f < scenario->face_count; f++)
            if (face_fits_border(scenario, f, side))
                faceset_draft(grid->sets, f);
        margins.border[side] = faceset_finish(grid->sets);
    }
    EACH_MOTION (motion, grid->map)
        for (uint32_t direction = 0; direction <= TOWARD_IMAGE; direction++) {
            if (direction < TOWARD_IMAGE && direction >= grid->map->lattice->side_count)
                continue;
            for (uint32_t f = 0; f < scenario->face_count; f++)
                if (suits_axis(scenario, f, motion, direction))
                    faceset_draft(grid->sets, f);
            margins.axis[motion][direction] = faceset_finish(grid->sets);
        }
    return margins;
}

static void start_slot(struct grid *grid, const struct margins *margins, uint32_t slot)
{
    const uint32_t cell = slot % grid->cells;
    EACH_SIDE (side, grid->map) {
        const uint32_t neighbour = map_neighbour(grid->map, cell, side);
        if (neighbour == NO_CELL)
            grid_keep(grid, slot, margins->border[side], (struct cause){.kind = side});
        EACH_MOTION (motion, grid->map)
            if (neighbour == map_image(grid->map, cell, motion))
                grid_keep(grid, slot, margins->axis[motion][side], GIVEN);
    }
    grid_enqueue(grid, slot);
    EACH_MOTION (motion, grid->map)
        if (cell == map_image(grid->map, cell, motion))
            grid_keep(grid, slot, margins->axis[motion][TOWARD_IMAGE], GIVEN);
}

static void start_layer(struct grid *grid, uint32_t layer)
{
    const faceset faces = grid->live[layer] = layer_faces(grid, layer);
    for (uint32_t cell = 0; cell < grid->cells && grid_goes_on(grid); cell++) {
        if (cell % CELLS_BETWEEN_POLLS == 0)
            grid->is_stopped = !budget_left(grid->budget);
        if (map_is_hole(grid->map, cell))
            continue;
        if (faces == NO_FACES)
            grid_refute(grid, "No tile or piece can be placed on the lowest layer.");
        grid->at[grid_slot(grid, cell, layer)] = faces;
    }
}

static faceset pin_faces(struct grid *grid, const struct pin *pin)
{
    for (uint32_t f = 0; f < grid->scenario->face_count; f++)
        if (pin_holds(pin, &grid->scenario->faces[f]))
            faceset_draft(grid->sets, f);
    grid->sets->work += grid->scenario->face_count / 4;
    return faceset_finish(grid->sets);
}

static bool asks_the_same(const struct pin *a, const struct pin *b)
{
    return !a->is_edge && !b->is_edge && a->glyph == b->glyph && a->index == b->index;
}

static void start_pins(struct grid *grid, struct constraint_sets *sets)
{
    const struct pin_mask *mask = &sets->constraint->pins;
    faceset faces = NO_FACES;
    for (uint32_t i = 0; i < mask->pin_count && grid_work(grid, 1); i++) {
        const struct pin *pin = &mask->pins[i];
        if (i == 0 || !asks_the_same(pin, pin - 1))
            faces = pin_faces(grid, pin);
        grid_keep(grid, grid_slot(grid, pin->cell, pin->layer), faces, GIVEN);
    }
}

static void start_confine(struct grid *grid, struct constraint_sets *sets)
{
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if (!map_is_hole(grid->map, cell) && !area_has(&sets->constraint->in, cell))
            cell_remove(grid, sets->of.chosen, cell, GIVEN);
}

static void start_constraint(struct grid *grid, const struct constraint *constraint)
{
    static constraint_step *const STARTS[PRIMITIVES] = {
        [MASK_PINS] = start_pins,          [MASK_MATCH] = add_local,
        [MASK_CONFINE] = start_confine,    [SUM_GROUP] = prepare_tallies,
        [SUM_VICINITY] = prepare_vicinity, [SUM_PATTERN] = prepare_patterns,
        [TABLE_WINDOWS] = prepare_table,   [GRAPH_CONNECTED] = prepare_walk,
        [GRAPH_DISTANCE] = prepare_walk,   [GRAPH_AREAS] = prepare_areas,
        [SUM_SIGHT] = prepare_sight,       [GRAPH_TRAVEL] = prepare_travel,
        [GRAPH_QUEST] = prepare_quest,
    };
    const struct profile profile = constraint_profile(constraint);
    const enum primitive primitive = constraint->primitive;
    /* To leave a constraint out is always sound. */
    if (primitive == SUM_VICINITY &&
        !has_reach(grid->map, vicinity_of(grid->map, &constraint->vicinity)))
        return;
    struct constraint_sets *sets = &grid->constraints[grid->constraint_count++];
    *sets =
        (struct constraint_sets){constraint, constraint->rule->section, .walk = profile.walk,
                                 .path = primitive == GRAPH_DISTANCE ? &constraint->distance : NULL,
                                 .within = &constraint->in};
    sets->of = selection_new(grid, profile.of);
    sets->to = selection_new(grid, profile.to);
    grid->applied = sets;
    if (STARTS[constraint->primitive])
        STARTS[constraint->primitive](grid, sets);
    grid->applied = NULL;
}

/* A plain constraint that follows from one on areas or sight. False if there is none. */
static bool weaken(const struct constraint *constraint, struct constraint *plain)
{
    const struct area_sum *count = &constraint->area_sum;
    const struct sight_sum *sight = &constraint->sight;
    *plain = (struct constraint){.in = constraint->in, .rule = constraint->rule};
    if (constraint->primitive == SUM_AREAS && !groups_are_things(count)) {
        plain->primitive = SUM_GROUP;
        plain->group = count->sum;
        plain->group.is.low = count->sum.each ? count->sum.is.low : 0;
        return !count->sum.is_share;
    }
    if (constraint->primitive != SUM_SIGHT)
        return false;
    plain->primitive = SUM_VICINITY;
    plain->vicinity = sight->sum;
    /* Tiles and pieces are no more than they are with the areas, and nothing hides a neighbour. */
    plain->vicinity.is.low = 0;
    if (sight->blocked_by.parts && sight->sum.radius - sight->sum.is_strict > 1)
        plain->vicinity.radius = 1 + sight->sum.is_strict;
    return sight->sum.is.high != RANGE_OPEN;
}

static void start_constraints(struct grid *grid, const struct constraint *constraint)
{
    struct constraint plain;
    start_constraint(grid, constraint);
    if (!weaken(constraint, &plain))
        return;
    struct constraint *kept = ARENA_NEW(&grid->arena, struct constraint, 1);
    if (grid_has_memory(grid, kept)) {
        *kept = plain;
        start_constraint(grid, kept);
    }
}

void start_grid(struct grid *grid)
{
    grid->constraints = ARENA_NEW(&grid->arena, struct constraint_sets,
                                  2 * (size_t)count_constraints(grid->scenario));
    grid_has_memory(grid, grid->constraints);
    for (uint32_t layer = 0; layer < grid->layers && grid_goes_on(grid); layer++)
        start_layer(grid, layer);
    EACH_CONSTRAINT (constraint, grid->scenario)
        if (grid_work(grid, 1))
            start_constraints(grid, constraint);
    prepare_footings(grid);
    const struct margins margins = margins_new(grid);
    for (uint32_t slot = 0; slot < grid->slots && grid_work(grid, 2); slot++)
        if (grid->at[slot] != NO_FACES)
            start_slot(grid, &margins, slot);
    EACH_SETS (sets, grid)
        if (sets->table && grid->is_explaining)
            explain_table(grid, sets);
}
