/* [connect]: the walkable cells are one island, or one island touches each thing of `join`. */
#include <stdlib.h>

#include "scenario/chunks.h"
#include "verify/walk.h"

struct island {
    uint32_t first_cell;
    uint32_t score;      /* its cells or, with `join`, the things that it touches */
    uint32_t last_thing; /* the id of the last of those, plus 1 */
    /* On an open map */
    uint32_t exits; /* a bit for each side that it leads out across */
    bool is_spared; /* it lies wholly in pieces that the rim cuts, and is reached from outside */
};

struct islands {
    LIST(struct island) list;
    uint32_t *numbers; /* for each cell: its island, from 1, or 0 */
};

/* Numbers the cells that can be reached from `start`, and returns how many there are. */
static uint32_t flood(const struct ground *ground, uint32_t start, uint32_t number,
                      uint32_t *numbers, uint32_t *queue)
{
    uint32_t count = 1, next[MAX_SIDES];
    numbers[queue[0] = start] = number;
    for (uint32_t done = 0; done < count && goes_on(ground->check); done++)
        for (uint32_t i = ground_steps(ground, queue[done], next); i-- > 0;)
            if (numbers[next[i]] == 0)
                numbers[queue[count++] = next[i]] = number;
    return count;
}

static void see_rim(const struct ground *ground, const uint32_t *cells, uint32_t count,
                    struct island *island)
{
    const struct check *check = ground->check;
    island->is_spared = true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t open = 0;
        bool is_cut = false;
        for (uint32_t layer = 0; layer < check->layout.layer_count; layer++) {
            const struct face *face = face_at(check, layer, cells[i]);
            is_cut |= check->scenario->orientations[face->orientation].is_cut;
            EACH_SIDE (side, check->map)
                open |= (uint32_t)(is_cut || !ground->via || ground->via[face->edges[side]])
                        << side;
        }
        island->is_spared &= is_cut;
        EACH_SIDE (side, check->map)
            if (open >> side & 1)
                island->exits |= 1U << seam_crossed(check->map, cells[i], side);
    }
}

static bool find_islands(struct check *check, struct islands *islands)
{
    const struct connect_rule *connect = as_connect(check->rule);
    struct ground ground;
    uint32_t *queue = check_new(check, check->layout.cells, sizeof *queue);
    islands->numbers = check_new(check, check->layout.cells, sizeof *islands->numbers);
    if (!queue || !islands->numbers ||
        !ground_start(&ground, check, &connect->walk, (struct selector[2]){connect->join}))
        return false;
    for (uint32_t cell = 0; cell < check->layout.cells && goes_on(check); cell++) {
        if (!ground.walkable[cell] || islands->numbers[cell])
            continue;
        const uint32_t size =
            flood(&ground, cell, (uint32_t)islands->list.count + 1, islands->numbers, queue);
        struct island island = {cell, .score = connect->join.parts ? 0 : size};
        if (check->map->is_open)
            see_rim(&ground, queue, size, &island);
        if (!LIST_PUSH(islands->list, island)) {
            check->out_of_memory = true;
            return false;
        }
    }
    return true;
}

static const struct island *best_island(const struct islands *islands)
{
    const struct island *best = islands->list.at;
    for (const struct island *other = best + 1; other < islands->list.at + islands->list.count;
         other++)
        if (other->is_spared != best->is_spared ? best->is_spared
            : other->score != best->score       ? other->score > best->score
                                          : word_count(other->exits) > word_count(best->exits))
            best = other;
    return best;
}

static void check_all_cells(struct check *check, const struct islands *islands)
{
    const struct island *best = best_island(islands);
    for (size_t i = 0; i < islands->list.count && goes_on(check); i++) {
        const struct island *island = &islands->list.at[i];
        if (island != best && !island->is_spared)
            report(check, island->first_cell, 0, "%u walkable %s cut off from the %u at %s",
                   island->score, island->score == 1 ? "cell is" : "cells are", best->score,
                   cell_name(check->map, best->first_cell).text);
    }
}

static struct island *island_at(const struct check *check, const struct islands *islands,
                                const struct thing *thing, uint32_t number)
{
    return &islands->list.at[islands->numbers[thing_cell(check, thing, number)] - 1];
}

/* A piece may touch several islands, so the best is the one that touches the most things. */
static void check_joined(struct check *check, const struct islands *islands)
{
    const struct selector *join = &as_connect(check->rule)->join;
    for (struct thing thing = {0}; next_thing(check, join, &thing);) {
        for (uint32_t i = 0; i < thing.size; i++) {
            struct island *island = island_at(check, islands, &thing, i);
            if (island->score == 0)
                island->first_cell = thing_cell(check, &thing, i);
            island->score += island->last_thing != thing.id + 1;
            island->last_thing = thing.id + 1;
        }
    }
    const struct island *best = best_island(islands);
    for (struct thing thing = {0}; next_thing(check, join, &thing);) {
        bool is_joined = false, is_spared = true;
        for (uint32_t i = 0; i < thing.size; i++) {
            is_joined |= island_at(check, islands, &thing, i) == best;
            is_spared &= island_at(check, islands, &thing, i)->is_spared;
        }
        if (!is_joined && !is_spared)
            report(check, thing.cell, thing.layer, "'%s' is cut off from what is at %s",
                   thing_name(check, &thing), cell_name(check->map, best->first_cell).text);
    }
}

void check_connect(struct check *check)
{
    struct islands islands = {0};
    if (find_islands(check, &islands) && islands.list.count > 1) {
        if (as_connect(check->rule)->join.parts)
            check_joined(check, &islands);
        else
            check_all_cells(check, &islands);
    }
    const uint32_t exits = islands.list.count ? best_island(&islands)->exits : 0;
    for (enum side side = NORTH; check->map->is_open && side < SIDES && goes_on(check); side++)
        if (!(exits >> side & 1))
            report(check, NO_CELL, 0, "no way leads out of the chunk to the %s", side_name(side));
    free(islands.list.at);
}
