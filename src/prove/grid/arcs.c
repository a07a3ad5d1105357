#include "prove/grid/arcs.h"

#include <string.h>

void prepare_moves(struct grid *grid, struct constraint_sets *sets, const struct move_table *moves,
                   const struct selector *deadly)
{
    prepare_walk(grid, sets);
    sets->moves = moves;
    sets->deadly = selection_new(grid, deadly);
    sets->patterns = ARENA_NEW(&grid->arena, struct selection *, moves->count);
    for (uint32_t m = 0; sets->patterns && m < moves->count; m++) {
        const struct posed_move *move = &moves->moves[m];
        sets->patterns[m] = ARENA_NEW(&grid->arena, struct selection, move->cell_count);
        for (uint32_t i = 0; sets->patterns[m] && i < move->cell_count && grid_work(grid, 1); i++)
            if (move->cells[i].need == NEED_MATCH)
                sets->patterns[m][i] = selection_new(grid, move->cells[i].selector);
    }
    if (!grid->ground)
        grid->ground = ARENA_NEW(&grid->arena, uint8_t, grid->cells);
    grid_has_memory(grid, !grid->arena.failed);
}

static bool matches(struct grid *grid, const struct selection *selection, bool certain,
                    uint32_t cell)
{
    return selection->chosen != NO_FACES &&
           (certain ? cell_must_match(grid, selection, cell)
                    : cell_may_match(grid, selection, cell, grid->layers));
}

/* A gate may be open or shut, so it is neither walkable nor solid for certain. */
static bool is_walkable(struct grid *grid, const struct constraint_sets *sets, bool certain,
                        uint32_t cell)
{
    if (sets->gates != NO_FACES && cell_may_show(grid, sets->gates, cell))
        return !certain;
    return matches(grid, &sets->through, certain, cell) ||
           matches(grid, &sets->deadly, certain, cell) ||
           (certain ? cell_must_show : cell_may_show)(grid, sets->trodden, cell);
}

void map_ground(struct grid *grid, const struct constraint_sets *sets, bool certain)
{
    const bool ends_at_goal = sets->constraint->primitive == GRAPH_QUEST;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 4 * (uint64_t)grid->layers);
         cell++) {
        const bool is_final = matches(grid, &sets->deadly, !certain, cell) ||
                              (ends_at_goal && (certain ? cell_may_show : cell_must_show)(
                                                   grid, sets->to.chosen, cell));
        grid->ground[cell] =
            (uint8_t)((is_walkable(grid, sets, certain, cell) ? GROUND_WALKABLE : 0) |
                      (is_walkable(grid, sets, !certain, cell) ? 0 : GROUND_SOLID) |
                      (is_final ? GROUND_FINAL : 0));
    }
}

static bool picture_fits(struct grid *grid, const struct constraint_sets *sets, bool certain,
                         uint32_t number, uint32_t from, uint32_t to)
{
    const struct posed_move *move = &sets->moves->moves[number];
    const struct point at = map_position(grid->map, from);
    for (uint32_t i = 0; i < move->cell_count; i++) {
        const struct move_cell *need = &move->cells[i];
        const uint32_t cell =
            map_locate(grid->map, position_shifted(grid->map, at, move_cell_offset(need)));
        grid->sets->work++;
        if (cell == NO_CELL ||
            !(need->need == NEED_MATCH
                  ? matches(grid, &sets->patterns[number][i], certain, cell)
                  : grid->ground[cell] &
                        (need->need == NEED_WALKABLE ? GROUND_WALKABLE : GROUND_SOLID)))
            return false;
    }
    return !move->is_step || !sets->walk->via ||
           can_cross(grid, &sets->crossings, certain, from, move->side, to);
}

/* True if it shortened the way to a cell that had been reached. */
static bool leave_cell(struct grid *grid, const struct constraint_sets *sets, bool certain,
                       enum heading heading, uint32_t cell)
{
    struct bfs *bfs = &grid->bfs;
    const struct point at = map_position(grid->map, cell);
    const int32_t sign = heading == FORWARD ? 1 : -1;
    bool is_shortened = false;
    for (uint32_t m = 0; m < sets->moves->count; m++) {
        const struct posed_move *move = &sets->moves->moves[m];
        const uint32_t other = map_locate(
            grid->map, position_shifted(grid->map, at, point_times(move_offset(move), sign)));
        const uint32_t from = heading == FORWARD ? cell : other;
        const uint64_t sum = (uint64_t)bfs->distances[cell] + move->steps;
        /* A sum that does not fit is cut to a lower bound, and dropped as an upper one. */
        const uint32_t length = (uint32_t)MIN(sum, UNREACHED - (uint32_t)!certain);
        if (other == NO_CELL || length >= bfs->distances[other] ||
            grid->ground[from] & (GROUND_FINAL | GROUND_SHUT) ||
            !(certain || grid->ground[other] & GROUND_WALKABLE) ||
            !picture_fits(grid, sets, certain, m, from, heading == FORWARD ? other : cell))
            continue;
        is_shortened |= bfs->distances[other] != UNREACHED;
        bfs_start_at(bfs, other);
        bfs->distances[other] = length;
    }
    return is_shortened;
}

/* Bellman and Ford's passes, over the cells in the order in which they were found. */
static void flood_moves(struct grid *grid, const struct constraint_sets *sets, bool certain,
                        enum heading heading)
{
    const bool is_measured =
        sets->path && !sets->path->none &&
        (certain ? sets->path->length.low > 0 : sets->path->length.high != RANGE_OPEN);
    bool is_shortened;
    do {
        is_shortened = false;
        for (uint32_t i = 0; i < grid->bfs.count && grid_work(grid, sets->moves->count); i++)
            if (grid->ground[grid->bfs.queue[i]] & GROUND_WALKABLE)
                is_shortened |= leave_cell(grid, sets, certain, heading, grid->bfs.queue[i]);
    } while (is_shortened && is_measured);
}

void flood_on(struct grid *grid, bool certain, enum heading heading)
{
    if (grid->applied->moves)
        flood_moves(grid, grid->applied, certain, heading);
    else
        flood_spread(grid);
}

void flood_from(struct grid *grid, faceset faces, bool certain, enum heading heading)
{
    bfs_clear(&grid->bfs);
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if ((certain ? cell_must_show : cell_may_show)(grid, faces, cell))
            bfs_start_at(&grid->bfs, cell);
    flood_on(grid, certain, heading);
}

static bool has_move(const struct constraint_sets *sets, const struct posed_move *move)
{
    for (uint32_t m = 0; sets->moves && m < sets->moves->count; m++) {
        const struct posed_move *own = &sets->moves->moves[m];
        if (move ? !strcmp(own->name, move->name) : own->is_step)
            return true;
    }
    return !sets->moves && (!move || move->is_step);
}

static bool moves_within(const struct constraint_sets *inner, const struct constraint_sets *outer)
{
    for (uint32_t m = 0; inner->moves && m < inner->moves->count; m++)
        if (!has_move(outer, &inner->moves->moves[m]))
            return false;
    return inner->moves || has_move(outer, NULL);
}

bool is_walked(struct grid *grid, const struct selection *cells, const struct constraint_sets *sets)
{
    faceset sure = sets->trodden;
    const struct selection *const grounds[] = {&sets->through, &sets->deadly};
    for (size_t i = 0; i < COUNT_OF(grounds); i++)
        if (faceset_within(grid->sets, faceset_and(grid->sets, grounds[i]->barred, grid->all_live),
                           faceset_or(grid->sets, cells->barred, sets->trodden)))
            sure = faceset_or(grid->sets, sure, grounds[i]->chosen);
    const faceset rest =
        faceset_minus(grid->sets, faceset_minus(grid->sets, cells->chosen, cells->barred), sure);
    return faces_imply_match(grid, rest, &(struct selection){.chosen = sure}) ||
           faces_imply_match(grid, rest, &sets->through);
}

static bool walkable_within(struct grid *grid, const struct constraint_sets *inner, faceset gates,
                            const struct constraint_sets *outer)
{
    const struct selection things = {.chosen = faceset_or(grid->sets, inner->trodden, gates)};
    /* A move that is more than a step may pass over a deadly cell. */
    return is_walked(grid, &inner->through, outer) && is_walked(grid, &things, outer) &&
           (has_only_steps(inner) || is_walked(grid, &inner->deadly, outer));
}

bool arcs_within(struct grid *grid, const struct constraint_sets *inner, faceset gates,
                 const struct constraint_sets *outer)
{
    const faceset deadly = faceset_and(grid->sets, outer->deadly.chosen, grid->all_live);
    if (!moves_within(inner, outer) ||
        !via_within(grid->scenario, inner->walk->via, outer->walk->via) ||
        !faceset_within(grid->sets, deadly, inner->deadly.chosen) ||
        (deadly != NO_FACES && inner->deadly.barred != outer->deadly.barred) ||
        !walkable_within(grid, inner, gates, outer))
        return false;
    /* A picture may ask for solid ground, which a further walkable cell would take away. */
    return has_only_steps(inner) || (!faceset_meets(grid->sets, inner->gates, grid->all_live) &&
                                     walkable_within(grid, outer, NO_FACES, inner));
}

const char *moves_text(struct grid *grid, const struct move_table *table)
{
    const char *text = "";
    for (uint32_t m = 0; m < table->count; m++) {
        const char *name = table->moves[m].name;
        if (m == 0)
            text = name;
        else if (strcmp(name, table->moves[m - 1].name) != 0)
            text =
                grid_text(grid, "%s%s%s", text,
                          strcmp(name, table->moves[table->count - 1].name) ? ", " : " and ", name);
    }
    return text;
}
