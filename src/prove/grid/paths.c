/*
 * Distances. Steps that may be open give a lower bound on a walk, and so refute an upper length.
 * Steps that must be open give an upper bound, and so refute `none` and a lower length.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/arcs.h"

struct walking {
    bool certain;         /* which steps the floods take */
    struct range allowed; /* for a thing's distance, with UNREACHED as a number */
    uint32_t closest;     /* to being allowed, of the distances that were not */
    bool may_be_source;   /* a thing at distance 0 may be where the flood began */
    uint32_t floods;
};

static bool allows(struct walking *walking, uint32_t distance)
{
    if (range_has(walking->allowed, distance))
        return true;
    walking->closest =
        walking->certain ? MAX(walking->closest, distance) : MIN(walking->closest, distance);
    return false;
}

static bool is_at_allowed_distance(struct grid *grid, void *data, const struct placement *thing)
{
    struct walking *walking = data;
    const uint32_t distance = bfs_distance(&grid->bfs, thing);
    return (distance == 0 && walking->may_be_source) || allows(walking, distance);
}

static bool is_placed(struct grid *grid, const struct constraint_sets *sets,
                      const struct placement *thing)
{
    const faceset faces = grid_at(grid, placement_cell(grid->scenario, thing, 0), thing->layer);
    return thing->orientation == BLANK ? faceset_within(grid->sets, faces, sets->of.tiles)
                                       : faceset_size(grid->sets, faces) == 1;
}

/* Whether a cell may, or must, hold a thing of `to` other than the one where the flood began. */
static bool holds_other(struct grid *grid, const struct walking *walking,
                        const struct placement *thing, uint32_t cell)
{
    const struct selection *to = &grid->applied->to;
    const faceset beside_itself = thing->orientation == BLANK ? to->pieces : to->tiles;
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const bool is_own = layer == thing->layer && grid->bfs.distances[cell] == 0;
        const faceset faces = grid_at(grid, cell, layer),
                      others = is_own ? beside_itself : to->chosen;
        if (walking->certain ? faceset_within(grid->sets, faces, others)
                             : faceset_meets(grid->sets, faces, others))
            return true;
    }
    return false;
}

static bool has_other_at_allowed_distance(struct grid *grid, void *data,
                                          const struct placement *thing)
{
    struct walking *walking = data;
    struct bfs *bfs = &grid->bfs;
    if (walking->floods == OWN_FLOODS || !is_placed(grid, grid->applied, thing))
        return true;
    walking->floods++;
    bfs_begin_on(bfs, thing);
    for (uint32_t cell; grid_work(grid, 2) && (cell = bfs_next(bfs, grid->exits)) != NO_CELL;)
        if (holds_other(grid, walking, thing, cell))
            return allows(walking, bfs->distances[cell]);
    return allows(walking, UNREACHED);
}

static const char *distance_text(struct grid *grid, const struct walking *walking, uint32_t slack)
{
    const struct distance *path = grid->applied->path;
    const char *section = grid->applied->section;
    const struct move_table *moves = grid->applied->moves;
    const char *walk = grid_text(grid, "walk through %s from %s to %s%s%s", path->walk.through.text,
                                 path->from.text, path->to.text, moves ? " by " : "",
                                 moves ? moves_text(grid, moves) : "");
    if (walking->certain && path->none)
        return grid_text(grid, "[%s] forbids a %s, and nothing can block one.", section, walk);
    if (walking->certain)
        return grid_text(grid,
                         "[%s] asks for %" PRId64 " steps, and nothing can block a %s of %" PRIu32
                         " or fewer.",
                         section, path->length.low, walk, walking->closest + slack);
    if (walking->closest == UNREACHED)
        return grid_text(grid, "[%s] needs a %s, and the way is cut off.", section, walk);
    return grid_text(grid, "[%s] allows %" PRId64 " steps, and a %s takes %" PRIu32 " or more.",
                     section, path->length.high, walk, walking->closest);
}

/* `slack` is how much longer than a thing's distance in the flood its walk may be. */
static void sift_by_distance(struct grid *grid, struct walking walking,
                             const struct selection *things, thing_test *test, uint32_t slack)
{
    const struct distance *path = grid->applied->path;
    const uint64_t before = grid->changes;
    if (walking.certain)
        walking.allowed = (struct range){
            path->none ? UNREACHED : MIN(path->length.low - slack, UNREACHED), UNREACHED};
    else
        walking.allowed = (struct range){0, MIN(path->length.high, UNREACHED - 1)};
    walking.closest = walking.certain ? 0 : UNREACHED;
    sift_things(grid, things, test, &walking, -1);
    if (grid->changes != before)
        grid->applied->note = distance_text(grid, &walking, slack);
}

/* Floods from the cells that may, or must, hold one end, and sifts the things of the other. */
static void sift_from_cells(struct grid *grid, bool certain, const struct selection *sources,
                            const struct selection *things)
{
    const struct walking walking = {
        certain, .may_be_source = faceset_meets(grid->sets, sources->chosen, things->chosen)};
    flood_from(grid, sources->chosen, certain, sources == &grid->applied->of ? FORWARD : BACKWARD);
    sift_by_distance(grid, walking, things, is_at_allowed_distance, 0);
}

static uint32_t central_candidate(struct grid *grid, const struct tally *tally)
{
    const struct box box = candidate_box(grid, tally);
    uint32_t best = NO_CELL;
    int32_t best_distance = INT32_MAX;
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        const int32_t distance = abs(map_x(grid->map, cell) - box.x - box.width / 2) +
                                 abs(map_y(grid->map, cell) - box.y - box.height / 2);
        if (distance < best_distance && grid->is_walkable[cell] &&
            is_candidate(grid, tally, cell)) {
            best = cell;
            best_distance = distance;
        }
    }
    return best;
}

/* A thing that must exist is no further away than by a walk over the middle of its places. */
static void sift_from_demand(struct grid *grid, const struct tally *tally,
                             const struct selection *things)
{
    const uint32_t centre = central_candidate(grid, tally);
    if (centre == NO_CELL)
        return;
    bfs_clear(&grid->bfs);
    bfs_start_at(&grid->bfs, centre);
    flood_spread(grid);
    uint32_t radius = 0;
    EACH_CELL (cell, tally->in, grid->map)
        if (is_candidate(grid, tally, cell))
            radius = MAX(radius, grid->bfs.distances[cell]);
    if (radius != UNREACHED)
        sift_by_distance(grid, (struct walking){.certain = true}, things, is_at_allowed_distance,
                         radius);
}

/* Of one component. A link between two of its cells has two `sides`. */
struct walk_room {
    int64_t cells, sides;
};

struct rooms {
    struct walk_room *at;
    bool keeps_off_itself;    /* a shortest walk cannot run beside itself */
    struct walk_room largest; /* of those that were too small */
};

/* The links of a room are those of the walk, and those of the cells that it leaves out. */
static int64_t most_steps(const struct grid *grid, const struct rooms *rooms, struct walk_room room)
{
    const int64_t sides = grid->map->lattice->side_count;
    return (rooms->keeps_off_itself ? (sides * room.cells - room.sides / 2 - 1) / (sides - 1)
                                    : room.cells) -
           1;
}

static bool has_room_to_walk(struct grid *grid, void *data, const struct placement *thing)
{
    struct rooms *rooms = data;
    struct walk_room largest = rooms->largest;
    for (uint32_t i = 0; i < placement_size(grid->scenario, thing); i++) {
        const uint32_t component = grid->bfs.distances[placement_cell(grid->scenario, thing, i)];
        if (component == UNREACHED)
            continue;
        const struct walk_room room = rooms->at[component];
        if (most_steps(grid, rooms, room) >= grid->applied->path->length.low)
            return true;
        if (most_steps(grid, rooms, room) > most_steps(grid, rooms, largest))
            largest = room;
    }
    rooms->largest = largest;
    return false;
}

static const char *room_text(struct grid *grid, const struct rooms *rooms)
{
    const struct constraint_sets *sets = grid->applied;
    const int64_t steps = sets->path->length.low;
    if (rooms->largest.cells <= steps)
        return grid_text(
            grid, "[%s] asks for %" PRId64 " steps, and %s has fewer cells than that to walk on.",
            sets->section, steps, sets->path->from.text);
    return grid_text(
        grid,
        "[%s] asks for %" PRId64 " steps. A shortest walk never runs beside itself, and "
        "the walls for that leave it %" PRId64 " steps at most on the %" PRId64
        " cells that it may use.",
        sets->section, steps, most_steps(grid, rooms, rooms->largest), rooms->largest.cells);
}

static void sift_by_room(struct grid *grid, struct constraint_sets *sets)
{
    const struct map *map = grid->map;
    const uint64_t before = grid->changes;
    /* Round a short seam, two cells are linked twice. */
    struct rooms rooms = {grid_scratch(grid, find_components(grid), sizeof *rooms.at),
                          .keeps_off_itself = !sets->walk->via && map_is_of_squares(map) &&
                                              (!map->wrap_x || map->width > 2) &&
                                              (!map->wrap_y || map->height > 2)};
    for (uint32_t i = 0; rooms.at && grid_goes_on(grid) && i < grid->bfs.count; i++) {
        struct walk_room *room = &rooms.at[grid->bfs.distances[grid->bfs.queue[i]]];
        room->cells++;
        room->sides += word_count(grid->exits[grid->bfs.queue[i]]);
    }
    sift_things(grid, &sets->of, has_room_to_walk, &rooms, -1);
    if (grid->changes != before)
        sets->note = room_text(grid, &rooms);
    free(rooms.at);
}

static void sift_placed(struct grid *grid, const struct constraint_sets *sets, bool certain)
{
    if (faceset_meets(grid->sets, sets->of.chosen, sets->to.chosen))
        sift_by_distance(grid, (struct walking){.certain = certain}, &sets->of,
                         has_other_at_allowed_distance, 0);
}

void prepare_travel(struct grid *grid, struct constraint_sets *sets)
{
    const struct travel *travel = &sets->constraint->travel;
    sets->path = &travel->distance;
    sets->walk = &travel->distance.walk;
    prepare_moves(grid, sets, &travel->moves, &travel->deadly);
}

/* These hold with deadly cells too, since no walk goes on from one. */
static void sift_by_steps(struct grid *grid, struct constraint_sets *sets)
{
    sift_placed(grid, sets, false);
    if (sets->path->length.low >= 2)
        sift_by_room(grid, sets);
}

void sweep_travel(struct grid *grid, struct constraint_sets *sets)
{
    if (!sets->path->none) {
        map_ground(grid, sets, false);
        sift_from_cells(grid, false, &sets->to, &sets->of);
        sift_by_parity(grid, sets);
    }
    if (!sets->path->none && sets->moves->has_only_steps) {
        map_ways(grid, sets, false);
        sift_by_steps(grid, sets);
    }
    if ((sets->path->none || sets->path->length.low > 0) &&
        first_showing(grid, sets->trodden) != NO_CELL) {
        map_ground(grid, sets, true);
        sift_from_cells(grid, true, &sets->to, &sets->of);
        sift_from_cells(grid, true, &sets->of, &sets->to);
    }
}

void sweep_distance(struct grid *grid, struct constraint_sets *sets)
{
    const struct distance *path = sets->path;
    if (!path->none) {
        map_ways(grid, sets, false);
        sift_from_cells(grid, false, &sets->to, &sets->of);
        sift_by_steps(grid, sets);
        sift_by_parity(grid, sets);
    }
    if (!path->none && path->length.low == 0)
        return;
    map_ways(grid, sets, true);
    sift_from_cells(grid, true, &sets->to, &sets->of);
    sift_from_cells(grid, true, &sets->of, &sets->to);
    sift_placed(grid, sets, true);
    EACH_TALLY (tally, grid)
        if (demands_another(grid, tally, &path->to, &path->from))
            sift_from_demand(grid, tally, &sets->of);
    EACH_TALLY (tally, grid)
        if (demands_another(grid, tally, &path->from, &path->to))
            sift_from_demand(grid, tally, &sets->to);
}
