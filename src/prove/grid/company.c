#include "prove/grid/company.h"

#include <stdlib.h>
#include <string.h>

#include "prove/grid/packing.h"

struct gathering {
    struct deduction *deduction;
    uint32_t part;
    struct vicinity vicinity;
    bool *is_guest; /* for each part, whether it counts and may be that near */
    struct company *company;
};

static void tighten(struct gathering *gathering, int64_t most, const char *section)
{
    if (most < gathering->company->most)
        *gathering->company = (struct company){most, section};
}

static bool has_all_guests(const struct gathering *gathering, const struct selector *selector)
{
    for (uint32_t part = 1; part < gathering->deduction->grid.scenario->part_count; part++)
        if (gathering->is_guest[part] && !selector_has(selector, part))
            return false;
    return true;
}

/* Leaves out the guests that a rule keeps further away. Returns its section, or NULL. */
static const char *send_away(struct gathering *gathering)
{
    const struct scenario *scenario = gathering->deduction->grid.scenario;
    const char *last = NULL;
    EACH_SETS (sets, gathering->deduction) {
        const struct vicinity_sum *sum = &sets->constraint->vicinity;
        if (!sets->keeps_apart ||
            !vicinity_within(&scenario->map, gathering->vicinity, sets->vicinity))
            continue;
        const bool is_of = selector_has(&sum->of, gathering->part);
        const bool is_to = selector_has(&sum->to, gathering->part);
        for (uint32_t part = 1; part < scenario->part_count; part++)
            if (gathering->is_guest[part] && ((is_of && selector_has(&sum->to, part)) ||
                                              (is_to && selector_has(&sum->of, part)))) {
                gathering->is_guest[part] = false;
                last = sets->section;
            }
    }
    return last;
}

static void bound_by_rules(struct gathering *gathering)
{
    const struct deduction *deduction = gathering->deduction;
    const struct scenario *scenario = deduction->grid.scenario;
    EACH_SETS (sets, deduction) {
        const struct vicinity_sum *sum = &sets->constraint->vicinity;
        if (sets->constraint->primitive == SUM_VICINITY &&
            selector_has(&sum->of, gathering->part) && has_all_guests(gathering, &sum->to) &&
            vicinity_within(&scenario->map, gathering->vicinity, sets->vicinity))
            tighten(gathering, sum->is.high, sets->section);
    }
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        bool bounds_all =
            !tally->in->cells && !tally->sum->is_share && tally->total.high != RANGE_OPEN;
        for (uint32_t part = 1; bounds_all && part < scenario->part_count; part++)
            bounds_all = !gathering->is_guest[part] || tally_counts(tally, part);
        if (bounds_all)
            tighten(gathering, MAX(tally->total.high - tally_counts(tally, gathering->part), 0),
                    tally->section);
    }
}

/* The most guests on one cell: of any, and of one that the thing itself covers. */
struct crowding {
    int64_t anywhere, on_own;
};

static struct crowding crowding_of(const struct gathering *gathering)
{
    const struct deduction *deduction = gathering->deduction;
    const struct scenario *scenario = deduction->grid.scenario;
    struct crowding crowding = {0, 0};
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++) {
        int64_t anywhere = 0, on_own = 0;
        EACH_FACE (f, deduction->grid.sets, deduction->live[layer]) {
            const struct face *face = &scenario->faces[f];
            anywhere =
                MAX(anywhere, gathering->is_guest[face->tile] + gathering->is_guest[face->piece]);
            on_own |= (face->tile == gathering->part && gathering->is_guest[face->piece]) ||
                      (face->piece == gathering->part && gathering->is_guest[face->tile]);
        }
        crowding.anywhere += anywhere;
        crowding.on_own += layer == scenario->parts[gathering->part].layer ? on_own : anywhere;
    }
    return crowding;
}

static bool pack_reach(struct grid *grid, const struct reach *reach, uint32_t vacant_shape,
                       struct vicinity apart, int64_t *most)
{
    struct cell_set patch;
    if (!patch_new(grid, reach->box.width, reach->box.height, &patch))
        return false;
    for (uint32_t r = 0; r < reach->run_count; r++) {
        const struct row_run *run = &reach->runs[r];
        const int32_t start = (run->y - reach->box.y) * patch.width + run->x - reach->box.x;
        memset(patch.cells + start, true, (size_t)run->length);
    }
    if (vacant_shape != UINT32_MAX) {
        const struct orientation *shape = &grid->scenario->orientations[vacant_shape];
        for (uint32_t f = shape->first_face; f < shape->first_face + shape->face_count; f++) {
            const int32_t x = (grid->scenario->faces[f].x - reach->box.x) % patch.width;
            const int32_t y = (grid->scenario->faces[f].y - reach->box.y) % patch.height;
            patch.cells[y * patch.width + x] = false;
        }
    }
    struct packing packing = {0};
    const bool going = most_apart(grid, &patch, apart, &packing);
    *most = packing.most;
    free(patch.cells);
    return going;
}

/* The bound for one orientation, from its reach and from the rules that keep guests apart. */
static bool bound_by_room(const struct gathering *gathering, struct crowding crowding,
                          uint32_t orientation, struct company *company)
{
    struct grid *grid = &gathering->deduction->grid;
    const struct scenario *scenario = grid->scenario;
    struct reach reach;
    if (!reach_new(grid, gathering->vicinity, orientation, &reach))
        return false;
    const int64_t own =
        gathering->vicinity.sides ? 0 : scenario->orientations[orientation].face_count;
    *company = (struct company){
        MAX(reach.cells - own, 0) * crowding.anywhere + own * crowding.on_own, NULL};
    if ((int64_t)reach.box.width * reach.box.height > LARGEST_PACKED)
        return true;
    EACH_SETS (sets, gathering->deduction) {
        const struct vicinity_sum *sum = &sets->constraint->vicinity;
        int64_t most;
        if (!sets->keeps_apart || !vicinity_has(sets->vicinity, 0, 0) ||
            !has_all_guests(gathering, &sum->of) || !has_all_guests(gathering, &sum->to))
            continue;
        if (!pack_reach(grid, &reach, crowding.on_own ? UINT32_MAX : orientation, sets->vicinity,
                        &most))
            return false;
        if (most < company->most)
            *company = (struct company){most, sets->section};
    }
    return true;
}

static bool bound_by_shape(struct gathering *gathering)
{
    const struct part *part = &gathering->deduction->grid.scenario->parts[gathering->part];
    const struct crowding crowding = crowding_of(gathering);
    struct company roomiest = {-1, NULL};
    for (uint32_t i = 0; i < (part->is_piece ? part->orientation_count : 1); i++) {
        struct company company;
        if (!bound_by_room(gathering, crowding,
                           part->is_piece ? part->first_orientation + i : BLANK, &company))
            return false;
        if (company.most > roomiest.most)
            roomiest = company;
    }
    tighten(gathering, roomiest.most, roomiest.section);
    return true;
}

/* The faces that may lie at an offset from `centre`, by the edges on the way there. */
struct surroundings {
    faceset at[2 * LARGEST_SURVEYED + 1][2 * LARGEST_SURVEYED + 1];
};

static faceset *surrounding(struct surroundings *around, int32_t dx, int32_t dy)
{
    return &around->at[LARGEST_SURVEYED + dy][LARGEST_SURVEYED + dx];
}

/* Those nearer to the centre are known. A hole between the two would break the chain of edges. */
static faceset faces_at(struct deduction *deduction, struct surroundings *around, uint32_t layer,
                        int32_t dx, int32_t dy)
{
    struct facesets *sets = deduction->grid.sets;
    faceset faces = deduction->live[layer];
    if (deduction->grid.map->holes && abs(dx) + abs(dy) > 1)
        return faces;
    if (dx)
        faces =
            faceset_and(sets, faces,
                        faceset_partners(sets, *surrounding(around, dx > 0 ? dx - 1 : dx + 1, dy),
                                         dx > 0 ? EAST : WEST));
    if (dy)
        faces =
            faceset_and(sets, faces,
                        faceset_partners(sets, *surrounding(around, dx, dy > 0 ? dy - 1 : dy + 1),
                                         dy > 0 ? SOUTH : NORTH));
    return faces;
}

/* The most guests of one layer that are near a cell with that face on it, itself included. */
static int64_t guests_round(const struct gathering *gathering, const struct selection *guests,
                            uint32_t face)
{
    struct grid *grid = &gathering->deduction->grid;
    const int32_t radius = gathering->vicinity.distance;
    struct surroundings around;
    int64_t most = 0;
    /* Offsets go 0, 1, -1, 2, -2 and so on. */
    for (int32_t dy = 0; dy <= radius; dy = (dy <= 0) - dy)
        for (int32_t dx = 0; dx <= radius; dx = (dx <= 0) - dx) {
            faceset *faces = surrounding(&around, dx, dy);
            *faces = dx || dy ? faces_at(gathering->deduction, &around,
                                         grid->scenario->faces[face].layer, dx, dy)
                              : faceset_of(grid->sets, face);
            if (vicinity_has(gathering->vicinity, dx, dy))
                most += weight_at_most(grid->sets, *faces, guests->covering);
            grid->sets->work += 2;
        }
    return most;
}

/* Where all guests are on the layer of a tile or of what it stands on, edges say what is near. */
static bool bound_by_surroundings(struct gathering *gathering, const struct selector *others)
{
    struct deduction *deduction = gathering->deduction;
    struct grid *grid = &deduction->grid;
    const struct part *part = &grid->scenario->parts[gathering->part];
    const struct selection guests = selection_new(grid, others);
    const uint32_t layer = only_layer(deduction, guests.chosen);
    if (part->is_piece || gathering->vicinity.distance > LARGEST_SURVEYED || layer == MAX_LAYERS)
        return true;
    faceset centres = layer == part->layer ? part_faces(grid, gathering->part)
                                           : selection_new(grid, &part->on).chosen;
    if (only_layer(deduction, centres) != layer)
        return true;
    centres = faceset_and(grid->sets, centres, deduction->live[layer]);
    int64_t most = 0;
    EACH_FACE (f, grid->sets, centres) {
        const int64_t guest_count = guests_round(gathering, &guests, f);
        most = MAX(most, guest_count);
        if (!grid_work(grid, 1))
            return false;
        if (most >= gathering->company->most)
            return true;
    }
    tighten(gathering, most, NULL);
    return true;
}

bool bound_company(struct deduction *deduction, uint32_t part, const struct selector *others,
                   struct vicinity vicinity, struct company *company)
{
    struct grid *grid = &deduction->grid;
    const struct scenario *scenario = grid->scenario;
    bool *is_guest = grid_scratch(grid, scenario->part_count, sizeof *is_guest);
    if (!is_guest)
        return false;
    for (uint32_t other = 1; other < scenario->part_count; other++)
        is_guest[other] = deduction->live_parts[other] && selector_has(others, other);
    struct gathering gathering = {deduction, part, vicinity, is_guest, company};
    const char *sender = send_away(&gathering);
    *company =
        (struct company){memchr(is_guest, true, scenario->part_count) ? RANGE_OPEN : 0, sender};
    bound_by_rules(&gathering);
    const bool going = company->most == 0 ||
                       (bound_by_shape(&gathering) && bound_by_surroundings(&gathering, others));
    free(is_guest);
    return going && grid_work(grid, scenario->face_count + (uint64_t)deduction->constraint_count *
                                                               scenario->part_count / 4);
}

const char *company_text(struct grid *grid, struct company company)
{
    return company.section ? grid_text(grid, " under [%s]", company.section) : "";
}
