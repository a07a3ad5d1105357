/* Watches a share of cells whose match is decided on two layers. */
#include "compile/matching.h"
#include "compile/primitives.h"

struct share_watch {
    const struct group_sum *sum;
    const struct sensor *sensor;
    struct group_cells groups;
};

static bool allows(struct watch_board *board, void *data)
{
    const struct share_watch *watch = data;
    const uint32_t *starts = watch->groups.starts;
    board->inquiry->work += 4 * (uint64_t)board->place_count;
    for (uint32_t g = 0; g < watch->groups.total; g++) {
        const struct range bounds = count_bounds(watch->sum, starts[g + 1] - starts[g]);
        uint32_t least = 0, most = 0, place = 0;
        for (uint32_t i = starts[g]; i < starts[g + 1]; i++) {
            place = compiled_place(board->compiled, watch->groups.cells[i]);
            least += sensor_matches(board, watch->sensor, place, SURELY);
            most += sensor_matches(board, watch->sensor, place, MAYBE);
        }
        if (MAX(bounds.low, least) > MIN(bounds.high, most))
            return board_blame(board, place);
    }
    return true;
}

void watch_share(struct watch_board *board, const struct constraint *constraint)
{
    const struct scenario *scenario = board->scenario;
    const struct group_sum *sum = &constraint->group;
    struct group_cells groups;
    list_groups(&scenario->map, constraint, NULL, map_cells(&scenario->map), &board->arena,
                &groups);
    uint8_t *marks = ARENA_NEW(&board->arena, uint8_t, scenario->part_count);
    for (uint32_t part = 0; marks && part < scenario->part_count; part++) {
        if (!part_has_sum(sum, part))
            continue;
        const struct selector of = selector_of_one(scenario, &sum->of, part, marks);
        struct share_watch *watch = ARENA_NEW(&board->arena, struct share_watch, 1);
        board_watch(board, constraint, allows, watch);
        if (watch)
            *watch = (struct share_watch){sum, board_sense(board, (struct senses){.match = &of}),
                                          groups};
    }
}
