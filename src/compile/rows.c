/* The rows: each placement that fits the map, with its images under the map's symmetry. */
#include "compile/builder.h"

/* A face in its cell. */
struct cell_face {
    uint32_t cell, face;
};

/* The faces of one row while it is tried. */
struct row_trial {
    uint32_t *shown; /* for each cell of the map, 1 + its face; or 0 */
    struct cell_face *spots;
    uint32_t count;
};

static void clip(int32_t *start, int32_t *length, int32_t size, bool wraps)
{
    const int64_t end = (int64_t)*start + MAX(*length, 0);
    if (wraps) {
        *length = MIN(MAX(*length, 0), size);
        *start = *length == size ? 0 : modulo(*start, size);
    } else {
        *start = MIN(MAX(*start, 0), size);
        *length = (int32_t)MAX(MIN(end, size) - *start, 0);
    }
}

struct box compiled_box(const struct map *map, const struct box *box)
{
    struct box result = box ? *box : map_box(map);
    clip(&result.x, &result.width, map->width, map->wrap_x);
    clip(&result.y, &result.height, map->height, map->wrap_y);
    return result;
}

static bool is_placed(const struct scenario *scenario, uint32_t orientation)
{
    return orientation != BLANK && scenario->parts[scenario->orientations[orientation].part].alone;
}

static uint32_t labelled_sides(const struct face *face)
{
    uint32_t sides = 0;
    for (enum side side = NORTH; side < MAX_SIDES; side++)
        sides += face->inner[side] == BLANK && face->edges[side] != LABEL_ANY;
    return sides;
}

uint64_t compile_estimate(const struct scenario *scenario, const struct box *box)
{
    const struct box inside = compiled_box(&scenario->map, box);
    uint64_t entries = scenario->layer_count - 1;
    for (uint32_t f = 0; f < scenario->face_count; f++)
        if (is_placed(scenario, scenario->faces[f].orientation))
            entries += 1 + labelled_sides(&scenario->faces[f]);
    return entries * (uint64_t)inside.width * (uint64_t)inside.height;
}

static void give_place(struct builder *builder, uint32_t cell)
{
    if (cell != NO_CELL && builder->places[cell] == 0 &&
        builder_has_memory(builder, LIST_PUSH(builder->cells, cell)))
        builder->places[cell] = (uint32_t)builder->cells.count;
}

static void make_places(struct builder *builder)
{
    const struct map *map = &builder->scenario->map;
    const struct box box = builder->box;
    for (int32_t y = box.y; y < box.y + box.height && builder_goes_on(builder); y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            give_place(builder, map_cell(map, x, y));
    for (size_t place = 0, count = builder->cells.count; place < count; place++) {
        uint32_t orbit[MAX_ORBIT];
        for (uint32_t i = 1, size = map_orbit(map, builder->cells.at[place], orbit); i < size; i++)
            give_place(builder, orbit[i]);
    }
    builder->compiled->place_count = (uint32_t)builder->cells.count;
}

/* Adds a placement to the trial. False if it leaves the map or overlaps what is there. */
static bool lay(const struct scenario *scenario, struct row_trial *trial,
                struct placement placement)
{
    const struct orientation *orientation = &scenario->orientations[placement.orientation];
    for (uint32_t i = 0, f = orientation->first_face; i < orientation->face_count; i++, f++) {
        const uint32_t cell = placement_cell(scenario, &placement, i);
        if (cell == NO_CELL || trial->shown[cell])
            return false;
        trial->shown[cell] = f + 1;
        trial->spots[trial->count++] = (struct cell_face){cell, f};
    }
    return true;
}

static bool lay_row(const struct scenario *scenario, struct row_trial *trial,
                    const struct placement_orbit *row)
{
    while (trial->count > 0)
        trial->shown[trial->spots[--trial->count].cell] = 0;
    for (uint32_t i = 0; i < row->count; i++)
        if (!lay(scenario, trial, row->placements[i]))
            return false;
    return true;
}

/* Whether the trial fits the border, and itself wherever it touches itself. */
static bool fits(const struct scenario *scenario, const struct row_trial *trial)
{
    for (const struct cell_face *spot = trial->spots; spot < trial->spots + trial->count; spot++) {
        EACH_SIDE (side, &scenario->map) {
            const uint32_t next = map_neighbour(&scenario->map, spot->cell, side);
            if (next == NO_CELL ? !face_fits_border(scenario, spot->face, side)
                                : trial->shown[next] && !faces_fit(scenario, spot->face, side,
                                                                   trial->shown[next] - 1))
                return false;
        }
    }
    return true;
}

static void try_row(struct builder *builder, struct row_trial *trial, struct placement_orbit row)
{
    const bool is_laid = lay_row(builder->scenario, trial, &row);
    builder->work += 4 * (uint64_t)trial->count;
    if (!is_laid || !fits(builder->scenario, trial) || !builder_take_room(builder, trial->count) ||
        !builder_has_memory(builder, LIST_PUSH(builder->rows, row)))
        return;
    for (uint32_t i = 0; i < trial->count; i++)
        give_place(builder, trial->spots[i].cell);
}

static int64_t compare(struct placement a, struct placement b)
{
    if (a.y != b.y)
        return a.y - b.y;
    return a.x != b.x ? a.x - b.x : (int64_t)a.orientation - b.orientation;
}

struct orbit_trial {
    struct builder *builder;
    struct row_trial *trial;
};

/* An orbit is met from each of its placements, and made from the first. */
static bool try_orbit(void *data, const struct placement_orbit *orbit)
{
    const struct orbit_trial *work = data;
    for (uint32_t i = 1; i < orbit->count; i++)
        if (compare(*orbit->placements, orbit->placements[i]) > 0)
            return builder_goes_on(work->builder);
    try_row(work->builder, work->trial, *orbit);
    return builder_goes_on(work->builder);
}

/* A placement is made at the first of its faces that lies inside. */
static bool is_first_inside(struct builder *builder, const struct placement *placement, uint32_t i)
{
    while (i-- > 0) {
        builder->work++;
        if (builder_is_inside(builder, placement_cell(builder->scenario, placement, i)))
            return false;
    }
    return true;
}

static void try_orientation(struct builder *builder, struct row_trial *trial, uint32_t cell,
                            uint32_t orientation, uint32_t layer)
{
    const struct scenario *scenario = builder->scenario;
    const struct orientation *shape = &scenario->orientations[orientation];
    const uint32_t count = builder->compiled->is_relaxed ? shape->face_count : 1;
    for (uint32_t i = 0; i < count && builder_goes_on(builder); i++) {
        const struct placement placement =
            placement_showing(scenario, shape->first_face + i, cell, layer);
        if (is_first_inside(builder, &placement, i))
            visit_orbits(scenario, placement, try_orbit, &(struct orbit_trial){builder, trial});
    }
}

static void try_cell(struct builder *builder, struct row_trial *trial, uint32_t cell)
{
    const struct scenario *scenario = builder->scenario;
    for (uint32_t layer = 1; layer < scenario->layer_count; layer++)
        try_orientation(builder, trial, cell, BLANK, layer);
    for (uint32_t o = 0; o < scenario->orientation_count; o++)
        if (is_placed(scenario, o))
            try_orientation(builder, trial, cell, o,
                            scenario->parts[scenario->orientations[o].part].layer);
}

/* Counts the occupants of each layer of each place or, once they have room, lists them. */
static void visit_occupants(struct builder *builder, struct row_trial *trial)
{
    const struct scenario *scenario = builder->scenario;
    for (uint32_t r = 0; r < builder->rows.count && builder_goes_on(builder); r++) {
        const struct placement_orbit *row = &builder->rows.at[r];
        lay_row(scenario, trial, row);
        for (uint32_t i = 0; i < trial->count; i++) {
            const struct cell_face spot = trial->spots[i];
            const size_t slot = (size_t)(builder->places[spot.cell] - 1) * scenario->layer_count +
                                row->placements[0].layer;
            const uint32_t member = i / (trial->count / row->count);
            if (builder->occupants)
                builder->occupants[builder->starts[slot + 1]++] =
                    (struct occupant){r, spot.face, MAX_ORBIT * r + member};
            else
                builder->starts[slot + 2]++;
        }
    }
}

static void index_rows(struct builder *builder, struct row_trial *trial)
{
    struct arena *scratch = &builder->scratch;
    const size_t rows = builder->rows.count;
    const size_t slots = builder->cells.count * builder->scenario->layer_count;
    builder->is_left_out = ARENA_NEW(scratch, bool, rows);
    builder->values = ARENA_NEW(scratch, uint32_t, rows);
    builder->members = ARENA_NEW(scratch, uint32_t, rows);
    builder->serials = ARENA_NEW(scratch, uint64_t, MAX_ORBIT * rows);
    builder->starts = ARENA_NEW(scratch, uint32_t, slots + 2);
    if (!builder_has_memory(builder, !scratch->failed))
        return;
    visit_occupants(builder, trial);
    sizes_to_starts(builder->starts, slots);
    builder->occupants = ARENA_NEW(scratch, struct occupant, builder->starts[slots + 1]);
    if (builder_has_memory(builder, builder->occupants))
        visit_occupants(builder, trial);
}

void builder_make_rows(struct builder *builder)
{
    const struct scenario *scenario = builder->scenario;
    const struct map *map = &scenario->map;
    const uint64_t room = builder->room;
    builder->box = compiled_box(map, builder->options->box);
    builder->compiled->is_relaxed =
        builder->box.width < map->width || builder->box.height < map->height;
    /* Holes, borders and symmetry can make the estimate a few times too large. */
    if (!builder_take_room(builder, compile_estimate(scenario, &builder->box) / 4))
        return;
    builder->room = room;
    builder->places = ARENA_NEW(&builder->compiled->matrix.arena, uint32_t, map_cells(map));
    builder->compiled->places = builder->places;
    struct row_trial trial = {
        ARENA_NEW(&builder->scratch, uint32_t, map_cells(map)),
        ARENA_NEW(&builder->scratch, struct cell_face, MAX_ORBIT * (size_t)scenario->face_count),
        0};
    if (!builder_has_memory(builder, builder->places && trial.shown && trial.spots))
        return;
    make_places(builder);
    for (uint32_t p = 0; p < builder->compiled->place_count && builder_goes_on(builder); p++)
        try_cell(builder, &trial, builder->cells.at[p]);
    if (builder_goes_on(builder))
        index_rows(builder, &trial);
    /* The columns of the cells take the room that their rows held for them. */
    builder->room = room;
}
