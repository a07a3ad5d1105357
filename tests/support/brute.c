/*
 * The first cell that is not decided gets each face in turn, with the rest of its placement. What
 * cannot be mended later is cut off early: overlaps, edges that do not fit, and images that do not
 * match. Everything, those too, is then up to the verifier.
 */
#include "support/brute.h"

#include <check.h>
#include <stdlib.h>

#include "verify/verify.h"

#define OPEN UINT32_MAX

struct brute {
    const struct scenario *scenario;
    struct layout layout; /* OPEN where a cell is not decided */
    layout_visitor *visit;
    void *data;
    uint64_t count;
    bool is_stopped;
};

static bool may_be_image(const struct scenario *scenario, uint32_t face, uint32_t motion,
                         uint32_t image)
{
    const struct image_list *images =
        &scenario->orientations[scenario->faces[face].orientation].images[motion];
    for (uint32_t i = 0; i < images->count; i++)
        if (images->orientations[i] == scenario->faces[image].orientation)
            return true;
    return false;
}

static bool suits_its_cell(const struct scenario *scenario, const uint32_t *grid, uint32_t cell)
{
    EACH_SIDE (side, &scenario->map) {
        const uint32_t other = map_neighbour(&scenario->map, cell, side);
        if (other == NO_CELL
                ? !face_fits_border(scenario, grid[cell], side)
                : grid[other] != OPEN && !faces_fit(scenario, grid[cell], side, grid[other]))
            return false;
    }
    EACH_MOTION (motion, &scenario->map) {
        const uint32_t image = grid[map_image(&scenario->map, cell, motion)];
        if (image != OPEN && !may_be_image(scenario, grid[cell], motion, image))
            return false;
    }
    return true;
}

static void search(struct brute *brute, uint32_t place);

/* Lays the faces of a placement from `next` on, where `face` is at `place`, and searches on. */
static void lay(struct brute *brute, uint32_t place, uint32_t face, uint32_t next)
{
    const struct scenario *scenario = brute->scenario;
    const struct face *faces = scenario->faces;
    const struct orientation *orientation = &scenario->orientations[faces[face].orientation];
    if (next == orientation->first_face + orientation->face_count) {
        search(brute, place + 1);
        return;
    }
    uint32_t *grid = layout_layer(&brute->layout, place / brute->layout.cells);
    const uint32_t cell =
        sibling_cell(&scenario->map, place % brute->layout.cells, &faces[face], &faces[next]);
    if (cell == NO_CELL || grid[cell] != OPEN)
        return;
    grid[cell] = next;
    if (suits_its_cell(scenario, grid, cell))
        lay(brute, place, face, next + 1);
    grid[cell] = OPEN;
}

static void finish(struct brute *brute)
{
    const enum outcome outcome = verify_layout(brute->scenario, &brute->layout, NULL);
    if (outcome == OUTCOME_NO_MEMORY)
        ck_abort_msg("out of memory");
    if (outcome == OUTCOME_FOUND) {
        brute->count++;
        brute->is_stopped = brute->visit && !brute->visit(brute->data, &brute->layout);
    }
}

static void search(struct brute *brute, uint32_t place)
{
    const struct scenario *scenario = brute->scenario;
    const uint32_t end = brute->layout.cells * brute->layout.layer_count;
    while (place < end && brute->layout.faces[place] != OPEN)
        place++;
    if (place == end) {
        finish(brute);
        return;
    }
    const uint32_t layer = place / brute->layout.cells;
    for (uint32_t face = 0; face < scenario->face_count && !brute->is_stopped; face++) {
        const struct orientation *orientation =
            &scenario->orientations[scenario->faces[face].orientation];
        const struct part *part = &scenario->parts[orientation->part];
        if (face == BLANK ? layer > 0 : part->layer == layer && part->alone)
            lay(brute, place, face, orientation->first_face);
    }
}

uint64_t brute_visit(const struct scenario *scenario, layout_visitor *visit, void *data)
{
    struct brute brute = {.scenario = scenario, .visit = visit, .data = data};
    if (!layout_init(&brute.layout, scenario))
        ck_abort_msg("out of memory");
    for (uint32_t place = 0; place < brute.layout.cells * brute.layout.layer_count; place++)
        if (!map_is_hole(&scenario->map, place % brute.layout.cells))
            brute.layout.faces[place] = OPEN;
    search(&brute, 0);
    layout_free(&brute.layout);
    return brute.count;
}

uint64_t brute_count(const struct scenario *scenario)
{
    return brute_visit(scenario, NULL, NULL);
}

static bool stop(void *data, const struct layout *layout)
{
    (void)data, (void)layout;
    return false;
}

bool brute_exists(const struct scenario *scenario)
{
    return brute_visit(scenario, stop, NULL) > 0;
}
