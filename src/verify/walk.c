#include "verify/walk.h"

bool ground_start(struct ground *ground, struct check *check, const struct walk *walk,
                  const struct selector ends[2])
{
    *ground =
        (struct ground){check, walk->via, check_new(check, check->layout.cells, sizeof(bool))};
    if (!ground->walkable)
        return false;
    for (uint32_t cell = 0; cell < check->layout.cells && goes_on(check); cell++)
        ground->walkable[cell] = matches(check, &walk->through, cell);
    for (size_t e = 0; e < 2; e++)
        for (struct thing thing = {0}; ends[e].parts && next_thing(check, &ends[e], &thing);)
            for (uint32_t i = 0; i < thing.size; i++)
                ground->walkable[thing_cell(check, &thing, i)] = true;
    return true;
}

static bool is_open(const struct ground *ground, uint32_t cell, enum side side, uint32_t other)
{
    for (uint32_t layer = 0; layer < ground->check->layout.layer_count; layer++) {
        const struct face *near = face_at(ground->check, layer, cell);
        const struct face *far = face_at(ground->check, layer, other);
        if (ground->via[near->edges[side]] &&
            ground->via[far->edges[map_opposite(ground->check->map, side)]])
            return true;
        if (near->inner[side] != BLANK && near->tile == BLANK && far->tile == BLANK)
            return true;
    }
    return false;
}

uint32_t ground_steps(const struct ground *ground, uint32_t cell, uint32_t next[MAX_SIDES])
{
    const struct map *map = ground->check->map;
    uint32_t count = 0;
    EACH_SIDE (side, map) {
        const uint32_t other = map_neighbour(map, cell, side);
        if (other != NO_CELL && ground->walkable[other] &&
            (!ground->via || is_open(ground, cell, side, other)))
            next[count++] = other;
    }
    return count;
}
