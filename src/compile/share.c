/* Watches a share of cells whose match is decided on two layers. */
#include <string.h>

#include "compile/matching.h"
#include "compile/primitives.h"

struct group_tally {
    uint32_t cells, matches[2]; /* by certainty */
    uint32_t place;             /* of one of its cells */
};

struct share_watch {
    const struct constraint *constraint;
    const struct sensor *sensor;
    struct group_tally *groups;
};

static bool allows(struct board *board, void *data)
{
    const struct share_watch *watch = data;
    const struct group_sum *count = &watch->constraint->group;
    const struct map *map = &board->scenario->map;
    const uint32_t total = count_group_total(count, map);
    memset(watch->groups, 0, total * sizeof *watch->groups);
    for (uint32_t place = 0; place < board->place_count; place++) {
        const uint32_t cell = board_cell(board, place);
        uint32_t groups[2];
        if (!area_has(&watch->constraint->in, cell))
            continue;
        for (uint32_t g = count_groups_of(count, map, cell, groups); g-- > 0;) {
            struct group_tally *group = &watch->groups[groups[g]];
            group->cells++;
            group->place = place;
            group->matches[MAYBE] += sensor_matches(board, watch->sensor, place, MAYBE);
            group->matches[SURELY] += sensor_matches(board, watch->sensor, place, SURELY);
        }
    }
    board->inquiry->work += 4 * (uint64_t)board->place_count;
    for (const struct group_tally *group = watch->groups; group < watch->groups + total; group++) {
        const struct range bounds = count_bounds(count, group->cells);
        if (MAX(bounds.low, group->matches[SURELY]) > MIN(bounds.high, group->matches[MAYBE]))
            return board_blame(board, group->place);
    }
    return true;
}

void watch_share(struct board *board, const struct constraint *constraint)
{
    const struct scenario *scenario = board->scenario;
    const struct group_sum *count = &constraint->group;
    struct group_tally *groups =
        ARENA_NEW(&board->arena, struct group_tally, count_group_total(count, &scenario->map));
    uint8_t *parts = ARENA_NEW(&board->arena, uint8_t, scenario->part_count);
    for (uint32_t part = 0; parts && part < scenario->part_count; part++) {
        if (!part_has_sum(count, part))
            continue;
        const struct selector of = selector_of_one(scenario, &count->of, part, parts);
        struct share_watch *watch = ARENA_NEW(&board->arena, struct share_watch, 1);
        board_watch(board, constraint, allows, watch);
        if (watch)
            *watch = (struct share_watch){
                constraint, board_sense(board, (struct senses){.match = &of}), groups};
    }
}
