#include "scenario/original.h"

#include "scenario/placement.h"

static struct placement placement_in(const struct scenario *scenario, uint32_t face, size_t slot)
{
    const uint32_t cells = map_cells(&scenario->map);
    return placement_showing(scenario, face, (uint32_t)(slot % cells), (uint32_t)(slot / cells));
}

static bool may_be_placed(const struct scenario *scenario, uint32_t face)
{
    const struct orientation *shape = &scenario->orientations[scenario->faces[face].orientation];
    return scenario->parts[shape->part].alone && !shape->overlaps_itself;
}

static bool is_known(const struct original *original, size_t slot)
{
    return !original->is_unknown || !original->is_unknown[slot];
}

struct likeness {
    uint32_t faces, looks; /* in how many cells it has what is stored */
};

/* Of the placement with a face in a slot. 0 if it leaves the open slots or alters a fixed one. */
static struct likeness likeness_of(const struct original *original, const bool *is_fixed,
                                   uint32_t face, size_t slot)
{
    const struct scenario *scenario = original->scenario;
    const struct placement placement = placement_in(scenario, face, slot);
    const uint32_t first = scenario->orientations[placement.orientation].first_face;
    struct likeness likeness = {0};
    for (uint32_t i = 0; i < placement_size(scenario, &placement); i++) {
        const uint32_t cell = placement_cell(scenario, &placement, i);
        const size_t at = (size_t)placement.layer * original->stored->cells + cell;
        if (cell == NO_CELL || !original->is_open[at])
            return (struct likeness){0};
        const uint32_t stored = original->stored->faces[at];
        const bool is_alike = is_known(original, at) &&
                              scenario->faces[stored].look == scenario->faces[first + i].look;
        if (!is_alike && is_fixed && is_fixed[at] && is_known(original, at))
            return (struct likeness){0};
        likeness.looks += is_alike;
        likeness.faces += is_alike && stored == first + i;
    }
    return likeness;
}

static uint32_t size_of(const struct scenario *scenario, uint32_t face)
{
    return scenario->orientations[scenario->faces[face].orientation].face_count;
}

static void place(struct original *original, uint32_t face, size_t slot)
{
    const struct placement placement = placement_in(original->scenario, face, slot);
    layout_lay(&original->whole, original->scenario, &placement);
    for (uint32_t i = 0; i < placement_size(original->scenario, &placement); i++)
        original->is_open[(size_t)placement.layer * original->whole.cells +
                          placement_cell(original->scenario, &placement, i)] = false;
}

static void take_whole_piece(struct original *original, const bool *is_fixed, size_t slot)
{
    const struct scenario *scenario = original->scenario;
    const uint32_t face = original->stored->faces[slot];
    if (scenario->faces[face].piece != BLANK && may_be_placed(scenario, face) &&
        scenario->orientations[scenario->faces[face].orientation].first_face == face &&
        likeness_of(original, is_fixed, face, slot).faces == size_of(scenario, face))
        place(original, face, slot);
}

/* A fixed look that cannot stand alone takes the likest piece, however little is left of that. */
static void mend_piece(struct original *original, const bool *is_fixed, size_t slot)
{
    const struct scenario *scenario = original->scenario;
    const struct face *stored = &scenario->faces[original->stored->faces[slot]];
    const bool stands_alone = stored->tile != BLANK && may_be_placed(scenario, stored->look);
    const bool is_needed = is_fixed && is_fixed[slot] && !stands_alone;
    uint32_t best = BLANK, most = 0;
    for (uint32_t face = 1;
         (stored->piece != BLANK || !stands_alone) && face < scenario->face_count; face++) {
        if (scenario->faces[face].look != stored->look || scenario->faces[face].piece == BLANK ||
            !may_be_placed(scenario, face))
            continue;
        const struct likeness likeness = likeness_of(original, is_fixed, face, slot);
        if (likeness.looks + likeness.faces > most &&
            (is_needed || 2 * likeness.looks > size_of(scenario, face))) {
            most = likeness.looks + likeness.faces;
            best = face;
        }
    }
    if (best != BLANK)
        place(original, best, slot);
}

static void take_tile(struct original *original, const bool *is_fixed, size_t slot)
{
    const struct scenario *scenario = original->scenario;
    const struct face *stored = &scenario->faces[original->stored->faces[slot]];
    (void)is_fixed;
    if (stored->tile != BLANK && may_be_placed(scenario, stored->look))
        place(original, stored->look, slot);
}

bool original_assemble(struct original *original, const bool *is_fixed, struct arena *arena)
{
    static void (*const PASSES[])(struct original *, const bool *,
                                  size_t) = {take_whole_piece, mend_piece, take_tile};
    const struct layout *stored = original->stored;
    const struct scenario *scenario = original->scenario;
    original->whole = *stored;
    original->whole.faces = ARENA_NEW(arena, uint32_t, layout_slots(stored));
    original->is_open = ARENA_NEW(arena, bool, layout_slots(stored));
    if (arena->failed)
        return false;
    for (size_t slot = 0; slot < layout_slots(stored); slot++)
        original->is_open[slot] = !map_is_hole(&scenario->map, (uint32_t)(slot % stored->cells));
    for (size_t pass = 0; pass < COUNT_OF(PASSES); pass++)
        for (size_t slot = 0; slot < layout_slots(stored); slot++)
            if (original->is_open[slot] && is_known(original, slot) &&
                stored->faces[slot] != BLANK &&
                scenario->faces[stored->faces[slot]].layer == slot / stored->cells)
                PASSES[pass](original, is_fixed, slot);
    /* A higher layer may be left uncovered. */
    for (size_t slot = stored->cells; slot < layout_slots(stored); slot++)
        original->is_open[slot] &= !is_known(original, slot) || stored->faces[slot] != BLANK;
    return true;
}

void spread_over_placements(const struct scenario *scenario, const struct layout *layout,
                            bool *marks, bool mark)
{
    struct placed_piece piece = {0};
    while (next_piece(layout, scenario, &piece)) {
        const struct placement placement =
            placement_from_least(scenario, (uint32_t)(piece.orientation - scenario->orientations),
                                 (struct point){piece.x, piece.y, piece.z});
        bool *own = marks + (size_t)placement.layer * layout->cells, has_mark = false;
        for (uint32_t i = 0; i < piece.orientation->face_count; i++)
            has_mark |= own[placement_cell(scenario, &placement, i)] == mark;
        for (uint32_t i = 0; has_mark && i < piece.orientation->face_count; i++)
            own[placement_cell(scenario, &placement, i)] = mark;
    }
}

uint32_t original_changes(const struct original *original, const uint32_t *faces)
{
    uint32_t changes = 0;
    for (uint32_t cell = 0; cell < original->stored->cells; cell++)
        changes += original_differs(original, faces, cell);
    return changes;
}
