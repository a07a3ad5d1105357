/* The stencil search and its engines against dumb twins, on random stencils. */
#include <stdlib.h>

#include "cover/stencil/chain.h"
#include "cover/stencil/guide.h"
#include "scenario/map.h"
#include "support/suite.h"

enum {
    MOST_ROWS = 1280,
    MOST_WORDS = MOST_ROWS / 64,
    FEW_COLOURS = 6,
    MOST_COLOURS = 200,
    MOST_TIES = 6,
    MOST_CELLS = 81
};

static const enum engine ENGINES[] = {ENGINE_LINKS, ENGINE_BITS, ENGINE_PORTABLE_BITS};

/* The sides, and two that run along a diagonal. */
static const struct {
    int32_t dx, dy;
    uint32_t back;
} REACHES[MOST_TIES] = {{0, -1, SOUTH}, {1, 0, WEST}, {0, 1, NORTH},
                        {-1, 0, EAST},  {1, 1, 5},    {-1, -1, 4}};

struct problem {
    struct random random;
    struct stencil stencil;
    uint32_t colours[MOST_TIES][MOST_ROWS];
    uint64_t fits[MOST_TIES][MOST_COLOURS * MOST_WORDS];
    uint64_t weights[MOST_ROWS], all[MOST_WORDS];
    uint32_t cell_count, order[MOST_CELLS], next[(MOST_CELLS + 1) * MOST_TIES];
    uint64_t given[(MOST_CELLS + 1) * MOST_WORDS];
    bool is_chain;
    bool is_guarded;   /* the caller refuses a row that clashes with an earlier one */
    bool is_colouring; /* neighbours differ in one of three colours, which takes real search */
};

struct result {
    enum outcome outcome;
    uint64_t nodes, stream;
    uint32_t failures, rows[MOST_CELLS + 1];
    uint64_t live[(MOST_CELLS + 1) * MOST_WORDS];
};

static uint32_t below(struct problem *problem, uint32_t bound)
{
    return (uint32_t)random_below(&problem->random, bound);
}

/* Draws the colours of a tie and of its way back, and which of them fit. */
static void draw_ties(struct problem *problem, uint32_t tie, uint32_t back, uint32_t percent)
{
    struct stencil *stencil = &problem->stencil;
    const uint32_t count = problem->is_colouring
                               ? 3
                               : 1 + below(problem, MIN(stencil->row_count, (uint32_t)FEW_COLOURS));
    const uint32_t ends[] = {tie, back};
    bool fit[FEW_COLOURS][FEW_COLOURS] = {{false}};
    for (uint32_t i = 0; i < count * count; i++)
        fit[i / count][i % count] =
            problem->is_colouring ? i / count != i % count : below(problem, 100) < percent;
    for (size_t end = 0; end < 2; end++) {
        uint32_t *colours = problem->colours[ends[end]];
        for (uint32_t row = 0; row < stencil->row_count; row++)
            colours[row] =
                row < count || problem->is_colouring ? row % count : below(problem, count);
        if (!problem->is_colouring)
            random_shuffle(&problem->random, colours, stencil->row_count);
        stencil->ties[ends[end]] =
            (struct tie){ends[!end], count, colours, problem->fits[ends[end]]};
    }
    for (size_t colour = 0; colour < count; colour++)
        for (uint32_t row = 0; row < stencil->row_count; row++) {
            if (fit[colour][problem->colours[back][row]])
                bitset_add(problem->fits[tie] + colour * stencil->words, row);
            if (fit[problem->colours[tie][row]][colour])
                bitset_add(problem->fits[back] + colour * stencil->words, row);
        }
}

/* Stencils take turns at the sizes of each kernel, and weights at being close and far apart. */
static void start_problem(struct problem *problem, uint32_t seed, uint32_t ties)
{
    *problem =
        (struct problem){.random = random_stream(seed, ties, 0), .is_colouring = seed % 5 < 2};
    const uint32_t rows = 3 + below(problem, seed % 3 ? 12 : seed % 7 > 1 ? 254 : MOST_ROWS - 2);
    problem->stencil = (struct stencil){rows, (uint32_t)bitset_words(rows), .tie_count = ties};
    for (uint32_t row = 0; row < rows; row++) {
        problem->weights[row] =
            1 + random_below(&problem->random, seed % 2 ? 3 : UINT64_C(1) << 40);
        bitset_add(problem->all, row);
    }
}

static void draw_cells(struct problem *problem, uint32_t count, uint32_t rows_a_cell)
{
    const struct stencil *stencil = &problem->stencil;
    problem->cell_count = count + 1;
    for (uint32_t cell = 1; cell <= count; cell++) {
        problem->order[cell - 1] = cell;
        uint32_t row = below(problem, stencil->row_count);
        for (uint32_t i = problem->is_colouring ? 2 + below(problem, rows_a_cell / 8 + 1)
                                                : rows_a_cell;
             i > 0; i--) {
            bitset_add(problem->given + (size_t)cell * stencil->words, row);
            row = problem->is_colouring ? (row + 1) % stencil->row_count
                                        : below(problem, stencil->row_count);
        }
    }
}

static void draw_grid(struct problem *problem, uint32_t seed, int32_t side, uint32_t rows_a_cell)
{
    const uint32_t ties = seed % 4 ? SIDES : MOST_TIES;
    start_problem(problem, seed, ties);
    draw_cells(problem, (uint32_t)(side * side), rows_a_cell);
    for (uint32_t tie = 0; tie < ties; tie++) {
        if (tie < REACHES[tie].back)
            draw_ties(problem, tie, REACHES[tie].back, 40 + below(problem, 45));
        for (int32_t i = 0; i < side * side; i++) {
            const int32_t x = i % side + REACHES[tie].dx, y = i / side + REACHES[tie].dy;
            if (MIN(x, y) >= 0 && MAX(x, y) < side)
                problem->next[(uint32_t)(i + 1) * ties + tie] = (uint32_t)(1 + y * side + x);
        }
    }
}

/*
 * As with the patterns of a sample: many colours, of which each fits itself, and cells that have
 * nearly all rows. With `is_loose`, some colours fit another too, or nothing.
 */
static void draw_patterns(struct problem *problem, uint32_t seed, uint32_t rows, bool is_loose)
{
    struct stencil *stencil = &problem->stencil;
    const uint32_t count = MIN(rows / 6, (uint32_t)MOST_COLOURS),
                   words = (uint32_t)bitset_words(rows);
    draw_grid(problem, seed, 4, 1);
    stencil->row_count = rows;
    stencil->words = words;
    memset(problem->fits, 0, sizeof problem->fits);
    memset(problem->given, 0, sizeof problem->given);
    for (uint32_t row = 0; row < rows; row++) {
        problem->weights[row] = 1 + below(problem, 9);
        bitset_add(problem->all, row);
        for (uint32_t tie = 0; tie < stencil->tie_count; tie++)
            problem->colours[tie][row] = row < count ? row : below(problem, count);
        for (size_t cell = 1; cell < problem->cell_count; cell++)
            if (cell % 4 || below(problem, 8))
                bitset_add(problem->given + cell * words, row);
    }
    for (uint32_t tie = 0; tie < stencil->tie_count; tie++) {
        const uint32_t back = stencil->ties[tie].back;
        stencil->ties[tie].colour_count = count;
        for (uint32_t row = 0; row < rows; row++) {
            const uint32_t colour = problem->colours[back][row];
            if (!is_loose || colour != 2)
                bitset_add(problem->fits[tie] + (size_t)colour * words, row);
            if (is_loose && colour % 4 < 2 && (colour ^ 1) < count)
                bitset_add(problem->fits[tie] + (size_t)(colour ^ 1) * words, row);
        }
    }
}

static void draw_chain(struct problem *problem, uint32_t seed)
{
    start_problem(problem, seed, CHAIN_TIES);
    draw_cells(problem, 1 + below(problem, MOST_CELLS), 20);
    draw_ties(problem, CHAIN_AHEAD, CHAIN_BACK, 50);
    problem->is_chain = true;
    for (uint32_t cell = 2; cell < problem->cell_count; cell++) {
        problem->next[(cell - 1) * CHAIN_TIES + CHAIN_AHEAD] = cell;
        problem->next[cell * CHAIN_TIES + CHAIN_BACK] = cell - 1;
    }
}

static struct patch patch_of(const struct problem *problem, struct result *result)
{
    memcpy(result->live, problem->given, sizeof result->live);
    return (struct patch){problem->cell_count,     problem->next, result->live,     problem->order,
                          problem->cell_count - 1, result->rows,  problem->is_chain};
}

static bool clashes(const uint32_t *rows, uint32_t cell, uint32_t row)
{
    return cell > 2 && rows[cell - 2] % 3 == row % 3;
}

struct guard {
    uint32_t taken, rows[MOST_CELLS + 1];
};

static bool take_unless_it_clashes(void *data, uint32_t cell, uint32_t row, bool last)
{
    struct guard *guard = data;
    (void)last;
    ck_assert_uint_eq(cell, guard->taken + 1);
    if (clashes(guard->rows, cell, row))
        return false;
    guard->rows[++guard->taken] = row;
    return true;
}

static void release_latest(void *data, uint32_t cell)
{
    struct guard *guard = data;
    ck_assert_uint_eq(cell, guard->taken--);
}

/* With `max_failures` 0 it only propagates. */
static struct result solve(struct problem *problem, enum engine engine, uint32_t max_failures)
{
    struct arena arena = {0};
    struct result result = {0};
    ck_assert(stencil_prepare(&problem->stencil, engine, &arena));
    ck_assert(stencil_uses_links(&problem->stencil) == (engine == ENGINE_LINKS));
    struct stencil_search search = {.stencil = &problem->stencil};
    const struct patch patch = patch_of(problem, &result);
    struct shuffle shuffle = {.tiers = problem->all, .tier_count = 1, .weights = problem->weights};
    struct guard guard = {0};
    if (problem->is_guarded)
        shuffle.hooks =
            (struct stencil_hooks){&guard, NULL, take_unless_it_clashes, release_latest};
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct random random = problem->random;
    result.outcome = max_failures
                         ? stencil_solve(&search, &patch, &shuffle, &random, max_failures, &budget)
                         : stencil_propagate(&search, &patch);
    result.nodes = budget.spent;
    result.stream = random.state;
    result.failures = search.failures;
    stencil_search_free(&search);
    arena_free(&arena);
    return result;
}

/* Whether a cell may have its row, given those of the cells before it. */
static bool row_holds(const struct problem *problem, const uint32_t *rows, uint32_t cell)
{
    const struct stencil *stencil = &problem->stencil;
    bool holds = bitset_has(problem->given + (size_t)cell * stencil->words, rows[cell]) &&
                 !(problem->is_guarded && clashes(rows, cell, rows[cell]));
    for (uint32_t tie = 0; holds && tie < stencil->tie_count; tie++) {
        const uint32_t far = problem->next[cell * stencil->tie_count + tie];
        holds = far == ABSENT || far > cell ||
                bitset_has(stencil_fitting(stencil, tie, rows[cell]), rows[far]);
    }
    return holds;
}

static bool has_cover(const struct problem *problem, uint32_t *rows, uint32_t cell)
{
    if (cell == problem->cell_count)
        return true;
    for (rows[cell] = 0; rows[cell] < problem->stencil.row_count; rows[cell]++)
        if (row_holds(problem, rows, cell) && has_cover(problem, rows, cell + 1))
            return true;
    return false;
}

/* Returns the result that all engines share, whose cover holds. */
static struct result solve_on_all(struct problem *problem, uint32_t max_failures)
{
    const struct result first = solve(problem, ENGINES[0], max_failures);
    for (size_t i = 1; i < COUNT_OF(ENGINES); i++) {
        const struct result other = solve(problem, ENGINES[i], max_failures);
        ck_assert(other.outcome == first.outcome && other.nodes == first.nodes &&
                  other.stream == first.stream && other.failures == first.failures);
        ck_assert(first.outcome != OUTCOME_FOUND ||
                  !memcmp(other.rows, first.rows, sizeof first.rows));
    }
    for (uint32_t cell = 1; first.outcome == OUTCOME_FOUND && cell < problem->cell_count; cell++)
        ck_assert(row_holds(problem, first.rows, cell));
    return first;
}

START_TEST(every_engine_finds_a_cover_exactly_where_brute_force_does)
{
    struct problem problem;
    uint32_t found = 0, refuted_by_search = 0, rows[MOST_CELLS + 1];
    for (uint32_t seed = 0; seed < 1500; seed++) {
        draw_grid(&problem, seed, 3, 5);
        problem.is_guarded = _i == 1;
        const struct result result = solve_on_all(&problem, UINT32_MAX);
        ck_assert_int_eq(result.outcome,
                         has_cover(&problem, rows, 1) ? OUTCOME_FOUND : OUTCOME_NONE);
        found += result.outcome == OUTCOME_FOUND;
        refuted_by_search += result.outcome == OUTCOME_NONE && result.nodes > 0;
    }
    ck_assert_uint_gt(found, 100);
    ck_assert_uint_gt(refuted_by_search, 5);
}
END_TEST

START_TEST(engines_make_the_same_choices_in_long_searches)
{
    struct problem problem;
    uint32_t long_ones = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        draw_grid(&problem, seed, 9, 16 + seed % 64);
        random_shuffle(&problem.random, problem.order, problem.cell_count - 1);
        long_ones += solve_on_all(&problem, 200).failures > 2 * FAILURES_BEFORE_RETREAT;
    }
    ck_assert_uint_gt(long_ones, 2);
}
END_TEST

START_TEST(each_kernel_makes_the_choices_of_links_among_many_colours)
{
    struct problem problem;
    const uint32_t rows = 64 * (uint32_t)_i + 40;
    uint32_t found = 0, failures = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        draw_patterns(&problem, seed, rows, seed % 3);
        random_shuffle(&problem.random, problem.order, problem.cell_count - 1);
        const struct result result = solve_on_all(&problem, 20);
        found += result.outcome == OUTCOME_FOUND;
        failures += result.failures;
    }
    ck_assert(found > 0 && failures > 0);
}
END_TEST

START_TEST(a_propagation_that_the_clock_stops_proves_nothing)
{
    struct problem problem;
    struct result result;
    struct arena arena = {0};
    struct clock clock;
    draw_patterns(&problem, 1, _i % 2 ? MOST_ROWS : 500, false);
    ck_assert(stencil_prepare(&problem.stencil, ENGINES[_i / 2], &arena));
    clock_start(&clock, 0, NULL, NULL);
    atomic_store(&clock.stop_reason, STOP_TIMEOUT);
    problem.stencil.clock = &clock;
    struct stencil_search search = {.stencil = &problem.stencil};
    struct run run = {&search, patch_of(&problem, &result), .work = WORK_BETWEEN_POLLS};
    ck_assert_int_eq(problem.stencil.engine(&run), OUTCOME_UNDECIDED);
    stencil_search_free(&search);
    arena_free(&arena);
}
END_TEST

START_TEST(the_chain_kernel_makes_the_choices_of_the_driver)
{
    struct problem problem;
    uint32_t found = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        draw_chain(&problem, seed);
        const struct result result = solve_on_all(&problem, 1);
        ck_assert_uint_eq(result.failures, 0);
        found += result.outcome == OUTCOME_FOUND;
    }
    ck_assert(found > 50 && found < 300);
}
END_TEST

/* Drops each row that lacks a partner, once over. Returns whether there was any. */
static bool drop_lonely_rows(const struct problem *problem, uint64_t *live)
{
    const struct stencil *stencil = &problem->stencil;
    const size_t words = stencil->words, ties = stencil->tie_count;
    bool dropped = false;
    for (size_t i = ties; i < problem->cell_count * ties; i++)
        FOR_EACH_ROW (row, live + i / ties * words, words)
            if (problem->next[i] != ABSENT &&
                !bitset_meets(stencil_fitting(stencil, (uint32_t)(i % ties), row),
                              live + problem->next[i] * words, words)) {
                bitset_remove(live + i / ties * words, row);
                dropped = true;
            }
    return dropped;
}

START_TEST(propagation_leaves_the_rows_that_have_partners)
{
    struct problem problem;
    for (uint32_t seed = 0; seed < 200; seed++) {
        draw_grid(&problem, seed, 5, 12);
        const struct result result = solve(&problem, ENGINES[_i], 0);
        while (drop_lonely_rows(&problem, problem.given))
            continue;
        const bool is_alive = bitset_count(problem.given, COUNT_OF(problem.given)) > 0;
        ck_assert_int_eq(result.outcome, is_alive ? OUTCOME_FOUND : OUTCOME_NONE);
        ck_assert(!is_alive || !memcmp(result.live, problem.given, sizeof result.live));
    }
}
END_TEST

/* Chooses or drops a row in each cell until a dead end, and undoes each step in turn. */
static uint32_t dance(struct problem *problem, struct run *run, uint32_t cell)
{
    const struct engine_steps *steps = &LINKS_STEPS;
    const struct stencil_search *search = run->search;
    if (cell == problem->cell_count)
        return 0;
    const size_t mark = search->trail.count, bytes = search->nodes.count * sizeof(uint32_t);
    const uint64_t *live = steps->live(run, cell);
    const uint32_t words = problem->stencil.words;
    const uint32_t row = draw_row(live, words, problem->weights, &problem->random);
    const bool drops = only_row(live, words) == NO_ROW && below(problem, 2);
    void *before = memory_new(bytes, 1);
    ck_assert_ptr_nonnull(before);
    memcpy(before, search->nodes.at, bytes);
    const bool is_alive = drops ? steps->drop(run, cell, row) : steps->choose(run, cell, row);
    const uint32_t changes = (memcmp(before, search->nodes.at, bytes) != 0) +
                             (is_alive ? dance(problem, run, cell + 1) : 0);
    steps->undo(run, mark);
    const bool is_restored = memcmp(before, search->nodes.at, bytes) == 0;
    free(before);
    ck_assert(is_restored);
    return changes;
}

START_TEST(uncovering_restores_every_link)
{
    struct problem problem;
    uint32_t changes = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        struct arena arena = {0};
        struct result result;
        draw_grid(&problem, seed, 4, 12);
        ck_assert(stencil_prepare(&problem.stencil, ENGINE_LINKS, &arena));
        struct stencil_search search = {.stencil = &problem.stencil};
        struct run run = {.search = &search, .patch = patch_of(&problem, &result)};
        if (LINKS_STEPS.load(&run))
            changes += dance(&problem, &run, 1);
        stencil_search_free(&search);
        arena_free(&arena);
    }
    ck_assert_uint_gt(changes, 500);
}
END_TEST

START_TEST(guides_draw_as_weights_do_after_their_memo_has_filled_up)
{
    struct problem problem;
    start_problem(&problem, (uint32_t)_i, SIDES);
    problem.stencil.row_count = 64;
    problem.stencil.words = 1;
    for (uint32_t row = 0; row < 64; row++)
        problem.weights[row] = 1 + random_below(&problem.random, _i ? 3 : UINT64_C(1) << 50);
    struct stencil_search search = {.stencil = &problem.stencil};
    struct run run = {.search = &search, .shuffle = &(struct shuffle){.weights = problem.weights}};
    ck_assert(guides_open(&run));
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < 200000; i++) {
        const uint64_t rows = random_hash(i / 20, 0) >> i / 20 % 64 | 1;
        const uint32_t guided = guided_draw(&run, &rows, 1, problem.random);
        wrong += guided != draw_row(&rows, 1, problem.weights, &problem.random);
    }
    stencil_search_free(&search);
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

/* Whether some line fits below this one, after the row `left` or NO_ROW. */
static bool has_line_below(const struct stencil *grid, const uint32_t *line, uint32_t length,
                           uint32_t left)
{
    if (length == 0)
        return true;
    FOR_EACH_ROW (row, stencil_fitting(grid, SOUTH, *line), grid->words)
        if ((left == NO_ROW || bitset_has(stencil_fitting(grid, EAST, left), row)) &&
            has_line_below(grid, line + 1, length - 1, row))
            return true;
    return false;
}

static bool covers_chain(const struct chain *chain, const uint32_t *line, uint32_t length)
{
    const struct stencil *stencil = &chain->stencil;
    uint32_t latest = line[0];
    for (uint32_t i = 1; i < length && latest != NO_ROW; i++) {
        const uint64_t *ahead = stencil_fitting(stencil, CHAIN_AHEAD, latest);
        latest = NO_ROW;
        FOR_EACH_ROW (row, ahead, stencil->words)
            if (chain->grid_rows[row] == line[i]) {
                ck_assert_uint_eq(latest, NO_ROW);
                latest = row;
            }
    }
    return latest != NO_ROW;
}

/* With no effort, or past its room for states, a chain may take a line that has no next. */
START_TEST(a_chain_takes_every_line_that_has_a_next_and_hardly_any_other)
{
    enum { LENGTH = 4 };
    struct problem problem;
    uint32_t doomed = 0, taken_though_doomed = 0;
    for (uint32_t seed = 1; seed < 900; seed += 3) {
        struct arena arena = {0};
        struct chain chain, hasty;
        draw_grid(&problem, seed, 1, 1);
        const struct stencil *grid = &problem.stencil;
        const struct heading heading = {EAST, SOUTH, SOUTH};
        ck_assert(chain_of_grid(grid, heading, UINT64_MAX, &chain, &arena) &&
                  chain_of_grid(grid, heading, 0, &hasty, &arena));
        for (uint32_t try = 0; try < 60; try++) {
            uint32_t line[LENGTH];
            bool fits = true;
            for (uint32_t i = 0; i < LENGTH; i++) {
                line[i] = below(&problem, grid->row_count);
                fits = fits &&
                       (i == 0 || bitset_has(stencil_fitting(grid, EAST, line[i - 1]), line[i]));
            }
            const bool is_taken = covers_chain(&chain, line, LENGTH);
            const bool has_next = fits && has_line_below(grid, line, LENGTH, NO_ROW);
            ck_assert(has_next ? is_taken && covers_chain(&hasty, line, LENGTH)
                               : fits || !is_taken);
            doomed += fits && !has_next;
            taken_though_doomed += is_taken && !has_next;
        }
        arena_free(&arena);
    }
    ck_assert(doomed > 200 && taken_though_doomed < doomed / 50);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_engine_finds_a_cover_exactly_where_brute_force_does, 0, 2);
    tcase_add_test(tests, engines_make_the_same_choices_in_long_searches);
    tcase_add_loop_test(tests, each_kernel_makes_the_choices_of_links_among_many_colours, 0,
                        MOST_WORDS);
    tcase_add_loop_test(tests, a_propagation_that_the_clock_stops_proves_nothing, 0,
                        2 * (int)COUNT_OF(ENGINES));
    tcase_add_test(tests, the_chain_kernel_makes_the_choices_of_the_driver);
    tcase_add_loop_test(tests, propagation_leaves_the_rows_that_have_partners, 0,
                        (int)COUNT_OF(ENGINES));
    tcase_add_test(tests, uncovering_restores_every_link);
    tcase_add_loop_test(tests, guides_draw_as_weights_do_after_their_memo_has_filled_up, 0, 2);
    tcase_add_test(tests, a_chain_takes_every_line_that_has_a_next_and_hardly_any_other);
}
