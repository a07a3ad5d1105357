/* Thickness, lines of sight and vicinities of areas on random layouts, against their definitions.
 */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "scenario/areas.h"
#include "scenario/kinds.h"
#include "scenario/sight.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"

enum { WIDTH = 9, HEIGHT = 7, CELLS = WIDTH * HEIGHT };

/* The line passes through the inside of a cell if the cell has corners on both sides of it. */
static bool lies_between(int32_t dx, int32_t dy, int32_t x, int32_t y)
{
    return x >= MIN(dx, 0) && x <= MAX(dx, 0) && y >= MIN(dy, 0) && y <= MAX(dy, 0) &&
           2 * abs(x * dy - y * dx) < abs(dx) + abs(dy) && (x || y) && (x != dx || y != dy);
}

START_TEST(a_line_of_sight_has_the_cells_whose_inside_it_passes_through)
{
    for (int32_t i = 0; i < 17 * 17; i++) {
        struct sight_line line = {.dx = i % 17 - 8, .dy = i / 17 - 8};
        int32_t left = 0;
        for (int32_t cell = 0; cell < 17 * 17; cell++)
            left += lies_between(line.dx, line.dy, cell % 17 - 8, cell / 17 - 8);
        while (sight_line_next(&line))
            left -= lies_between(line.dx, line.dy, line.x, line.y) ? 1 : CELLS;
        ck_assert_int_eq(left, 0);
    }
}
END_TEST

/* It crosses sides only at whole 24ths of its way, so a look between each two misses no cell. */
START_TEST(a_line_of_sight_through_storeys_has_the_cells_that_its_points_lie_in)
{
    for (int32_t i = 0; i < 9 * 9 * 9; i++) {
        const struct point end = {i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4};
        struct sight_line line = {.dx = end.x, .dy = end.y, .dz = end.z};
        bool is_right = true;
        for (int32_t t = 1; t < 48; t += 2) {
            const struct point at = {(t * end.x + 216) / 48 - 4, (t * end.y + 216) / 48 - 4,
                                     (t * end.z + 216) / 48 - 4};
            if (!points_equal(at, (struct point){line.x, line.y, line.z}))
                is_right &= sight_line_next(&line) != points_equal(at, end);
            is_right &= points_equal(at, (struct point){line.x, line.y, line.z});
        }
        ck_assert(is_right);
    }
}
END_TEST

static bool is_thick(const struct map *map, const uint32_t *numbers, uint32_t cell, int32_t size)
{
    for (int32_t corner = 0; corner < size * size; corner++) {
        int32_t own = 0;
        for (int32_t i = 0; i < size * size; i++) {
            const uint32_t other =
                map_offset(map, cell, i % size - corner % size, i / size - corner / size);
            own += other != NO_CELL && numbers[other] == numbers[cell];
        }
        if (own == size * size)
            return true;
    }
    return false;
}

static void expect_measures(const struct survey *survey, const struct area_shapes *shapes)
{
    const struct map *map = &survey->scenario->map;
    struct area_labels labels;
    label_areas(survey, shapes->of, &labels);
    const struct area_measures *areas =
        measure_areas(survey, shapes->of, &labels, shapes->thickness);
    for (uint32_t a = 0; a < labels.count; a++) {
        const struct box box = areas[a].box;
        uint32_t thin = NO_CELL, outside = 0;
        for (uint32_t cell = CELLS; cell-- > 0;) {
            if (labels.numbers[cell] != a)
                continue;
            thin = is_thick(map, labels.numbers, cell, shapes->thickness) ? thin : cell;
            outside += modulo(map_x(map, cell) - box.x, WIDTH) >= box.width ||
                       modulo(map_y(map, cell) - box.y, HEIGHT) >= box.height;
        }
        ck_assert(areas[a].thin_cell == thin && outside == 0);
    }
}

static int32_t shortest(int32_t offset, int32_t size, bool wraps)
{
    return wraps ? MIN(abs(offset), size - abs(offset)) : offset;
}

static bool cells_are_close(const struct survey *survey, const struct sight_sum *sight,
                            uint32_t from, uint32_t to)
{
    const struct map *map = &survey->scenario->map;
    const struct vicinity_sum *sum = &sight->sum;
    bool is_close =
        !sum->sides &&
        metric_compare(sum->metric, shortest(map_x(map, to) - map_x(map, from), WIDTH, map->wrap_x),
                       shortest(map_y(map, to) - map_y(map, from), HEIGHT, map->wrap_y),
                       sum->radius) <= 0;
    EACH_SIDE (side, map)
        for (int32_t steps = 1; sum->sides >> side & 1 && steps <= sum->radius; steps++)
            is_close |= map_step(map, from, side, steps) == to;
    return is_close && is_in_sight(survey, &sight->blocked_by, from, to);
}

static bool things_are_close(const struct survey *survey, const struct sight_sum *sight,
                             const struct listed_thing *a, const struct listed_thing *b)
{
    for (uint32_t i = 0; i < a->size * b->size; i++)
        if (cells_are_close(survey, sight, a->cells[i % a->size], b->cells[i / a->size]))
            return !same_thing(a, b);
    return false;
}

static bool note_count(void *data, const struct close_things *wrong)
{
    int64_t **next = data;
    *(*next)++ = wrong->count;
    return true;
}

/* No subject has as many as the rule asks for, so each is told of. */
static void expect_vicinities(const struct survey *survey, const struct sight_sum *sight)
{
    struct roster subjects, objects;
    int64_t counts[2 * CELLS], *next = counts;
    roster_of(survey, &sight->sum.of, sight->of_areas, &subjects);
    roster_of(survey, &sight->sum.to, sight->to_areas, &objects);
    ck_assert(find_wrong_vicinities(survey, sight, note_count, &next));
    ck_assert_int_eq(next - counts, subjects.count);
    for (uint32_t s = 0; s < subjects.count; s++) {
        for (uint32_t o = 0; o < objects.count; o++)
            counts[s] -= things_are_close(survey, sight, &subjects.at[s], &objects.at[o]);
        ck_assert_int_eq(counts[s], 0);
    }
}

START_TEST(areas_are_measured_and_counted_as_their_definitions_say)
{
    static const char *const wraps[] = {"none", "x", "none", "y", "none", "both"};
    static const char *const looks[] = {"metric = manhattan", "metric = chebyshev",
                                        "metric = euclidean", "side = north", "side = west south"};
    struct random random = random_stream((uint64_t)_i, 0, 0);
    struct scenario scenario;
    scenario_from_text(
        &scenario,
        test_text("[map]\nsize = 9x7\nwrap = %s\n[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n"
                  "[tile lamp]\nglyph = L\n[area room]\nof = floor lamp\nthickness = %d\n"
                  "[area block]\nof = wall\n"
                  "[near]\nof = room lamp\nto = room block lamp\nis = 1000\nwithin = %d\n%s\n%s",
                  wraps[_i % 6], 2 + _i / 6 % 3, _i % 7, looks[_i % 5],
                  _i % 6 == 0 || _i % 6 == 2 ? "blocked-by = wall" : ""));
    char rows[CELLS + HEIGHT] = "";
    const uint64_t kinds = 3 + random_below(&random, 14);
    for (size_t i = 0; i + 1 < sizeof rows; i++)
        rows[i] = "##.L............"[random_below(&random, kinds)];
    for (size_t i = WIDTH; i + 1 < sizeof rows; i += WIDTH + 1)
        rows[i] = '|';
    struct layout layout;
    struct arena arena = {0};
    struct budget work = budget_new(NULL, NO_NODE_LIMIT);
    const struct survey survey = {&scenario, &layout, &arena, &work};
    layout_from_text(&layout, &scenario, rows);
    expect_measures(&survey, &as_area(&scenario.rules[0])->shapes);
    expect_vicinities(&survey, &as_near(&scenario.rules[2])->sum);
    arena_free(&arena);
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_of_sight_has_the_cells_whose_inside_it_passes_through);
    tcase_add_test(tests, a_line_of_sight_through_storeys_has_the_cells_that_its_points_lie_in);
    tcase_add_loop_test(tests, areas_are_measured_and_counted_as_their_definitions_say, 0, 210);
}
