/*
 * Watches areas, and the sums in which they or sight take part. An area holds each sure component
 * that it touches, and lies within one component of the cells that may match.
 */
#include "scenario/areas.h"

#include <string.h>

#include "compile/primitives.h"
#include "compile/surveyor.h"
#include "scenario/groups.h"
#include "scenario/sight.h"

static enum outcome judge_areas(const struct survey *survey, struct watch_board *board,
                                const struct constraint *constraint, void *data)
{
    const struct area_shapes *shapes = &constraint->areas;
    struct area_labels labels;
    (void)data;
    if (!label_areas(survey, shapes->of, &labels) || !range_has(shapes->is, labels.count))
        return survey_outcome(survey, false);
    const struct area_measures *areas =
        measure_areas(survey, shapes->of, &labels, shapes->thickness);
    for (uint32_t a = 0; areas && a < labels.count; a++)
        if (area_flaw(shapes, &areas[a]) != AREA_FITS)
            return survey_outcome(
                survey, board_blame(board, compiled_place(board->compiled, areas[a].first_cell)));
    return survey_outcome(survey, true);
}

struct area_watch {
    const struct sensor *sensor;
    struct area_class any; /* of any face, with any side open */
};

struct components {
    struct area_labels labels;
    const struct area_measures *measures; /* NULL if the survey failed */
};

static struct components find_components(const struct survey *survey,
                                         const struct watch_board *board,
                                         const struct area_watch *watch, enum certainty certainty,
                                         int32_t thickness)
{
    struct components found = {0};
    for (uint32_t place = 0; place < board->place_count; place++)
        survey->layout->faces[compiled_cell(board->compiled, place)] =
            sensor_matches(board, watch->sensor, place, certainty) ? BLANK + 1 : BLANK;
    if (label_areas(survey, &watch->any, &found.labels))
        found.measures = measure_areas(survey, &watch->any, &found.labels, thickness);
    return found;
}

static bool may_fill_box(const struct map *map, const struct area_labels *maybe, struct box box,
                         int32_t z)
{
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            const uint32_t cell = map_locate(map, (struct point){x, y, z});
            if (cell == NO_CELL || maybe->numbers[cell] == NO_AREA)
                return false;
        }
    }
    return true;
}

/* With `via`, a sure component may yet fall apart. */
static bool may_become_area(const struct survey *survey, const struct area_shapes *shapes,
                            const struct components both[2], uint32_t number)
{
    const struct area_measures *least = &both[SURELY].measures[number];
    const struct area_measures *most =
        &both[MAYBE].measures[both[MAYBE].labels.numbers[least->first_cell]];
    if (most->cells < shapes->cells.low || most->box.width < shapes->width.low ||
        most->box.height < shapes->height.low ||
        (most->thin_cell != NO_CELL && both[SURELY].labels.numbers[most->thin_cell] != NO_AREA))
        return false;
    if (shapes->of->walk.via)
        return true;
    if (least->cells == most->cells)
        return area_flaw(shapes, most) == AREA_FITS;
    return least->cells <= shapes->cells.high && least->box.width <= shapes->width.high &&
           least->box.height <= shapes->height.high &&
           (!shapes->is_rectangle ||
            may_fill_box(&survey->scenario->map, &both[MAYBE].labels, least->box, least->z));
}

static enum outcome bound_areas(const struct survey *survey, struct watch_board *board,
                                const struct constraint *constraint, void *data)
{
    const struct area_shapes *shapes = &constraint->areas;
    struct components both[2];
    both[MAYBE] = find_components(survey, board, data, MAYBE, shapes->thickness);
    both[SURELY] = find_components(survey, board, data, SURELY, 1);
    const struct area_labels *maybe = &both[MAYBE].labels, *sure = &both[SURELY].labels;
    bool *is_taken = SURVEY_NEW(survey, bool, maybe->count);
    if (!both[MAYBE].measures || !both[SURELY].measures || !is_taken)
        return OUTCOME_UNDECIDED;
    int64_t fewest = 0, most = 0;
    for (uint32_t a = 0; a < sure->count; a++) {
        const uint32_t cell = both[SURELY].measures[a].first_cell;
        if (!may_become_area(survey, shapes, both, a))
            return survey_outcome(survey,
                                  board_blame(board, compiled_place(board->compiled, cell)));
        fewest += !is_taken[maybe->numbers[cell]];
        is_taken[maybe->numbers[cell]] = true;
    }
    for (uint32_t a = 0; a < maybe->count; a++)
        most += both[MAYBE].measures[a].cells / MAX(shapes->cells.low, 1);
    if (!shapes->of->walk.via)
        most = MIN(most, sure->count + maybe->starts[maybe->count] - sure->starts[sure->count]);
    return survey_outcome(survey, fewest <= shapes->is.high && most >= shapes->is.low);
}

static void heed_classes(struct surveyor *surveyor, const struct watch_board *board,
                         struct area_classes classes)
{
    for (uint32_t i = 0; i < classes.count; i++)
        surveyor_heed(surveyor, board, &classes.at[i]->walk.through, classes.at[i]->walk.via);
}

void watch_areas(struct watch_board *board, const struct constraint *constraint)
{
    const struct area_class *class = constraint->areas.of;
    const uint32_t part_count = board->scenario->part_count;
    struct surveyor *surveyor = surveyor_new(board, constraint, judge_areas);
    struct area_watch *watch = ARENA_NEW(&board->arena, struct area_watch, 1);
    uint8_t *parts = ARENA_NEW(&board->arena, uint8_t, part_count);
    if (!surveyor || !watch || !parts)
        return;
    memset(parts + 1, SELECTOR_CHOSEN, part_count - 1);
    watch->any = (struct area_class){class->name, .walk.through.parts = parts, .in = class->in};
    watch->sensor = board_sense(board, (struct senses){.match = &class->walk.through});
    surveyor->judge_board = bound_areas;
    surveyor->data = watch;
    heed_classes(surveyor, board, (struct area_classes){&class, 1});
    surveyor_finish(surveyor, board);
}

static bool blame_group(void *data, const struct wrong_amount *wrong)
{
    struct watch_board *board = data;
    return wrong->size > 0 &&
           board_blame(board, compiled_place(board->compiled, wrong->first_cell));
}

static enum outcome judge_area_sum(const struct survey *survey, struct watch_board *board,
                                   const struct constraint *constraint, void *data)
{
    (void)data;
    return survey_outcome(survey, find_wrong_amounts(survey, &constraint->area_sum, &constraint->in,
                                                     blame_group, board));
}

void watch_area_sum(struct watch_board *board, const struct constraint *constraint)
{
    const struct area_sum *sum = &constraint->area_sum;
    struct surveyor *surveyor = surveyor_new(board, constraint, judge_area_sum);
    if (!surveyor)
        return;
    surveyor_heed(surveyor, board, &sum->sum.of, NULL);
    surveyor_heed(surveyor, board, &sum->per_piece, NULL);
    heed_classes(surveyor, board, sum->of_areas);
    heed_classes(surveyor, board, (struct area_classes){&sum->per_area, sum->per_area != NULL});
    surveyor_finish(surveyor, board);
}

static bool blame_subject(void *data, const struct close_things *wrong)
{
    struct watch_board *board = data;
    return board_blame(board, compiled_place(board->compiled, wrong->subject->cells[0]));
}

static enum outcome judge_sight(const struct survey *survey, struct watch_board *board,
                                const struct constraint *constraint, void *data)
{
    (void)data;
    return survey_outcome(survey,
                          find_wrong_vicinities(survey, &constraint->sight, blame_subject, board));
}

void watch_sight(struct watch_board *board, const struct constraint *constraint)
{
    const struct sight_sum *sight = &constraint->sight;
    struct surveyor *surveyor = surveyor_new(board, constraint, judge_sight);
    if (!surveyor)
        return;
    surveyor_heed(surveyor, board, &sight->sum.of, NULL);
    surveyor_heed(surveyor, board, &sight->sum.to, NULL);
    surveyor_heed(surveyor, board, &sight->blocked_by, NULL);
    heed_classes(surveyor, board, sight->of_areas);
    heed_classes(surveyor, board, sight->to_areas);
    surveyor_finish(surveyor, board);
}
