#include "prove/grid/company.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "prove/grid/packing.h"
#include "prove/grid/wording.h"

struct gathering {
    uint32_t part;
    struct vicinity vicinity;
    uint8_t *is_guest; /* a selector's marks: the parts that count and may be that near */
};

static bool has_all_guests(const struct grid *grid, const struct gathering *gathering,
                           const struct selector *selector)
{
    return parts_within(grid, &(struct selector){.parts = gathering->is_guest}, selector);
}

/* Leaves out the guests that a rule keeps further away. Returns its section, or NULL. */
static const char *send_away(struct grid *grid, const struct gathering *gathering)
{
    const char *last = NULL;
    EACH_SETS (sets, grid) {
        const struct vicinity_sum *sum = &sets->constraint->vicinity;
        if (!sets->keeps_apart || !vicinity_within(grid->map, gathering->vicinity, sets->vicinity))
            continue;
        const bool is_of = selector_has(&sum->of, gathering->part);
        const bool is_to = selector_has(&sum->to, gathering->part);
        for (uint32_t part = 1; part < grid->scenario->part_count; part++)
            if (gathering->is_guest[part] && ((is_of && selector_has(&sum->to, part)) ||
                                              (is_to && selector_has(&sum->of, part)))) {
                gathering->is_guest[part] = false;
                last = sets->section;
            }
    }
    return last;
}

static struct company bound_by_rules(struct grid *grid, const struct gathering *gathering,
                                     struct company company)
{
    EACH_SETS (sets, grid) {
        const struct vicinity_sum *sum = &sets->constraint->vicinity;
        if (sets->constraint->primitive == SUM_VICINITY &&
            selector_has(&sum->of, gathering->part) && has_all_guests(grid, gathering, &sum->to) &&
            vicinity_within(grid->map, gathering->vicinity, sets->vicinity))
            company = tighter(company, sum->is.high, sets->section);
    }
    EACH_TALLY (tally, grid) {
        const int64_t others = tally->total.high - tally_counts(tally, gathering->part);
        bool bounds_all =
            !tally->in->cells && !tally->sum->is_share && tally->total.high != RANGE_OPEN;
        for (uint32_t part = 1; bounds_all && part < grid->scenario->part_count; part++)
            bounds_all = !gathering->is_guest[part] || tally_counts(tally, part);
        if (bounds_all)
            company = tighter(company, MAX(others, 0), tally->section);
    }
    return company;
}

/* The most guests on one cell: of any, and of one that the thing itself covers. */
struct crowding {
    int64_t anywhere, on_own;
};

static struct crowding crowding_of(const struct grid *grid, const struct gathering *gathering)
{
    const struct scenario *scenario = grid->scenario;
    struct crowding crowding = {0, 0};
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++) {
        int64_t anywhere = 0, on_own = 0;
        EACH_FACE (f, grid->sets, grid->live[layer]) {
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

/* `vacant` is NULL, or the shape in the middle if no guest can lie on that. */
static int64_t pack_reach(struct grid *grid, const struct reach *reach,
                          const struct orientation *vacant, struct vicinity apart)
{
    const struct cell_patch patch = patch_of_size(grid, reach->size);
    if (!patch.cells)
        return 0;
    for (uint32_t r = 0; r < reach->run_count; r++) {
        const struct row_run *run = &reach->runs[r];
        memset(patch_at(&patch, point_minus((struct point){run->x, run->y, run->z}, reach->least)),
               true, (size_t)run->length);
    }
    for (uint32_t i = 0; vacant && i < vacant->face_count; i++) {
        const struct face *face = &grid->scenario->faces[vacant->first_face + i];
        const struct point at = point_minus(face_offset(face), reach->least);
        *patch_at(&patch, (struct point){at.x % patch.width, at.y % patch.rows, at.z}) = false;
    }
    const int64_t most = most_apart(grid, &patch, apart).most;
    free(patch.cells);
    return most;
}

/* The bound for one orientation, from its reach and from the rules that keep guests apart. */
static struct company bound_by_room(struct grid *grid, const struct gathering *gathering,
                                    struct crowding crowding, uint32_t orientation)
{
    const struct orientation *shape = &grid->scenario->orientations[orientation];
    const struct reach reach = reach_new(grid, gathering->vicinity, orientation);
    const int64_t own = gathering->vicinity.sides ? 0 : shape->face_count;
    struct company company = {MAX(reach.cells - own, 0) * crowding.anywhere + own * crowding.on_own,
                              NULL};
    if ((int64_t)reach.size.x * reach.size.y * reach.size.z > LARGEST_PACKED)
        return company;
    const struct orientation *vacant = crowding.on_own ? NULL : shape;
    EACH_SETS (sets, grid) {
        const struct vicinity_sum *sum = &sets->constraint->vicinity;
        if (sets->keeps_apart && vicinity_has(sets->vicinity, 0, 0) &&
            has_all_guests(grid, gathering, &sum->of) && has_all_guests(grid, gathering, &sum->to))
            company =
                tighter(company, pack_reach(grid, &reach, vacant, sets->vicinity), sets->section);
    }
    return company;
}

static struct company bound_by_shape(struct grid *grid, const struct gathering *gathering)
{
    const struct part *part = &grid->scenario->parts[gathering->part];
    const struct crowding crowding = crowding_of(grid, gathering);
    struct company roomiest = {-1, NULL};
    for (uint32_t i = 0; i < (part->is_piece ? part->orientation_count : 1); i++) {
        const struct company company = bound_by_room(
            grid, gathering, crowding, part->is_piece ? part->first_orientation + i : BLANK);
        if (company.most > roomiest.most)
            roomiest = company;
    }
    return roomiest;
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
static faceset faces_at(struct grid *grid, struct surroundings *around, uint32_t layer, int32_t dx,
                        int32_t dy)
{
    struct facesets *sets = grid->sets;
    faceset faces = grid->live[layer];
    if (grid->map->holes && abs(dx) + abs(dy) > 1)
        return faces;
    for (enum side side = NORTH; side < SIDES; side++)
        if (dx * side_dx(side) + dy * side_dy(side) > 0) {
            const faceset nearer = *surrounding(around, dx - side_dx(side), dy - side_dy(side));
            faces = faceset_and(sets, faces, faceset_partners(sets, nearer, side));
        }
    return faces;
}

/* The most guests of one layer that are near a cell with that face on it, itself included. */
static int64_t guests_round(struct grid *grid, struct vicinity vicinity,
                            const struct selection *guests, uint32_t face)
{
    const int32_t radius = vicinity.distance;
    struct surroundings around;
    int64_t most = 0;
    /* Offsets go 0, 1, -1, 2, -2 and so on. */
    for (int32_t dy = 0; dy <= radius; dy = (dy <= 0) - dy)
        for (int32_t dx = 0; dx <= radius; dx = (dx <= 0) - dx) {
            faceset *faces = surrounding(&around, dx, dy);
            *faces = dx || dy ? faces_at(grid, &around, grid->scenario->faces[face].layer, dx, dy)
                              : faceset_of(grid->sets, face);
            if (vicinity_has(vicinity, dx, dy))
                most += weight_at_most(grid->sets, *faces, guests->covering);
            grid->sets->work += 2;
        }
    return most;
}

/* The same on any lattice, where only the neighbours are near. */
static int64_t guests_beside(struct grid *grid, struct vicinity vicinity,
                             const struct selection *guests, uint32_t face)
{
    struct facesets *sets = grid->sets;
    const faceset own = faceset_of(sets, face),
                  live = grid->live[grid->scenario->faces[face].layer];
    int64_t most = vicinity.sides ? 0 : weight_at_most(sets, own, guests->covering);
    EACH_SIDE (side, grid->map)
        if (!vicinity.sides || vicinity.sides >> side & 1)
            most += weight_at_most(sets, faceset_and(sets, live, faceset_partners(sets, own, side)),
                                   guests->covering);
    return most;
}

/* Where all guests are on the layer of a tile or of what it stands on, edges say what is near. */
static struct company bound_by_surroundings(struct grid *grid, const struct gathering *gathering,
                                            const struct selector *others, struct company known)
{
    const struct part *part = &grid->scenario->parts[gathering->part];
    const struct selection guests = selection_new(grid, others);
    const uint32_t layer = only_layer(grid, guests.chosen);
    const bool is_on_squares = map_is_of_squares(grid->map);
    if (part->is_piece || gathering->vicinity.distance > LARGEST_SURVEYED || layer == MAX_LAYERS ||
        !(is_on_squares || is_beside(grid->map, gathering->vicinity)))
        return known;
    faceset centres = layer == part->layer ? part_faces(grid, gathering->part)
                                           : selection_new(grid, &part->on).chosen;
    if (only_layer(grid, centres) != layer)
        return known;
    centres = faceset_and(grid->sets, centres, grid->live[layer]);
    int64_t most = 0;
    EACH_FACE (f, grid->sets, centres) {
        const int64_t guest_count =
            (is_on_squares ? guests_round : guests_beside)(grid, gathering->vicinity, &guests, f);
        most = MAX(most, guest_count);
        if (!grid_work(grid, 1) || most >= known.most)
            return known;
    }
    return tighter(known, most, NULL);
}

struct company bound_company(struct grid *grid, uint32_t part, const struct selector *others,
                             struct vicinity vicinity)
{
    const uint32_t parts = grid->scenario->part_count;
    const struct gathering gathering = {part, vicinity, grid_scratch(grid, parts, 1)};
    struct company company = {RANGE_OPEN, NULL};
    if (!gathering.is_guest)
        return company;
    for (uint32_t other = 1; other < parts; other++)
        gathering.is_guest[other] = grid->live_parts[other] && selector_has(others, other);
    company.section = send_away(grid, &gathering);
    if (!memchr(gathering.is_guest, true, parts))
        company.most = 0;
    company = bound_by_rules(grid, &gathering, company);
    if (company.most > 0) {
        const struct company by_shape = bound_by_shape(grid, &gathering);
        company = tighter(company, by_shape.most, by_shape.section);
        company = bound_by_surroundings(grid, &gathering, others, company);
    }
    free(gathering.is_guest);
    grid_work(grid, grid->scenario->face_count + (uint64_t)grid->constraint_count * parts / 4);
    return company;
}

/* With `only` other than BLANK, for that part of the selector alone. */
static struct company most_by_tallies(struct grid *grid, const struct selector *selector,
                                      uint32_t only, struct company known)
{
    EACH_TALLY (tally, grid) {
        bool bounds_all = !tally->in->cells && !tally->sum->is_share;
        for (uint32_t part = 1; bounds_all && part < grid->scenario->part_count; part++)
            bounds_all = tally_counts(tally, part) || !grid->live_parts[part] ||
                         !selector_has(selector, part) || (only != BLANK && part != only);
        if (bounds_all)
            known = tighter(known, tally->total.high, tally->section);
    }
    grid_work(grid, grid->tallies.count * grid->scenario->part_count / 4);
    return known;
}

struct company most_things(struct grid *grid, const struct selector *selector)
{
    const struct selection things = selection_new(grid, selector);
    struct company places = {0, NULL}, parts = {0, NULL};
    for (uint32_t slot = 0; things.chosen != NO_FACES && slot < grid->slots && grid_work(grid, 1);
         slot++)
        places.most += weight_at_most(grid->sets, grid->at[slot], things.anchored);
    for (uint32_t part = 1; part < grid->scenario->part_count && grid_goes_on(grid); part++)
        if (grid->live_parts[part] && selector_has(selector, part)) {
            const struct company own = most_by_tallies(grid, selector, part, places);
            parts = (struct company){parts.most + own.most, own.section};
        }
    return most_by_tallies(grid, selector, BLANK, tighter(places, parts.most, parts.section));
}

const char *company_text(struct grid *grid, struct company company)
{
    return company.section ? grid_text(grid, " under [%s]", company.section) : "";
}

const char *shortage_text(struct grid *grid, int64_t needed, const char *guests,
                          struct vicinity vicinity, const char *subject, struct company company)
{
    return grid_text(grid, "needs %" PRId64 " of %s %s of each %s, and %s can be there%s", needed,
                     guests, vicinity_text(grid, vicinity), subject,
                     company.most ? grid_text(grid, "only %" PRId64, company.most) : "none",
                     company_text(grid, company));
}
