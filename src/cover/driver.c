/* Depth-first search with an explicit stack, for a tree can be as deep as a map has cells. */
#include "cover/driver.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "cover/tuning.h"

bool search_propagates(const struct matrix *matrix, const struct search_options *options)
{
    uint64_t colors = 0;
    for (uint32_t c = 0; c < matrix->column_count; c++)
        colors += matrix->columns[c].fits ? matrix->columns[c].fits->color_count : 0;
    const bool is_small =
        matrix_count_columns(matrix, COLUMN_PRIMARY) <= MOST_COLUMNS_WITHOUT_SUPPORT &&
        colors <= MOST_COLORS_WITHOUT_SUPPORT;
    return options->watcher || matrix_count_columns(matrix, COLUMN_BOUNDED) > 0 ||
           (colors > 0 && (options->order || !is_small));
}

bool driver_open(struct driver *driver, const struct matrix *matrix,
                 const struct search_options *options, struct budget *budget)
{
    const size_t most_levels = (size_t)matrix->row_count + matrix->column_count + 1;
    *driver = (struct driver){
        .matrix = matrix, .options = *options, .patience = DEAD_ENDS_BEFORE_RESTART};
    driver->tally = (struct search_tally){.budget = budget, .solution_limit = UINT64_MAX};
    driver->random.state = options->order ? random_hash(options->order->seed, 0) : 0;
    driver->levels = memory_new(most_levels, sizeof *driver->levels);
    driver->rows = memory_new(matrix->row_count, sizeof *driver->rows);
    driver->tally.solution = memory_new(matrix->row_count, sizeof *driver->tally.solution);
    driver->state = bits_is_chosen(matrix, options)
                        ? bits_open(matrix, options->engine == ENGINE_PORTABLE_BITS)
                        : links_open(matrix, options);
    if (!driver->levels || !driver->rows || !driver->tally.solution || !driver->state)
        return false;
    driver->state->inquiry.clock = budget->clock;
    driver->root_holds = !driver->state->kind->start || driver->state->kind->start(driver->state);
    return true;
}

void driver_close(struct driver *driver)
{
    if (driver->state)
        driver->state->kind->close(driver->state);
    free(driver->levels);
    free(driver->rows);
    free(driver->tally.solution);
}

struct search_stats driver_stats(const struct driver *driver)
{
    return (struct search_stats){.engine = driver->state->kind->engine,
                                 .solutions = driver->tally.solutions,
                                 .nodes = driver->nodes,
                                 .updates = driver->state->updates};
}

void stats_add(struct search_stats *sum, struct search_stats before, struct search_stats after)
{
    sum->engine = after.engine;
    sum->solutions += after.solutions - before.solutions;
    sum->nodes += after.nodes - before.nodes;
    sum->updates += after.updates - before.updates;
}

/* Knuth's estimate, which takes the branches of a node to be equally large. Only for show. */
static double share_done(const struct driver *driver)
{
    double done = 0, share = 1;
    for (uint32_t i = 0; i < driver->level_count && i < LEVELS_OF_PROGRESS; i++) {
        share /= driver->levels[i].branch_count;
        done += share * (driver->levels[i].branches_taken - 1);
    }
    return done;
}

/* False when the search must end. Slow nodes poll the clock sooner than the budget would. */
static bool charge_node(struct driver *driver)
{
    const uint64_t work = driver->state->inquiry.work + driver->state->updates;
    uint64_t cost = 1;
    if (driver->options.charge_work) {
        cost += work / WORK_OF_A_NODE - driver->work_charged;
        driver->work_charged = work / WORK_OF_A_NODE;
    }
    if (work - driver->work_polled > DRIVER_WORK_BETWEEN_POLLS) {
        driver->work_polled = work;
        driver->tally.budget->next_poll = 0;
        if (!driver->tally.callback)
            clock_progress(driver->tally.budget->clock, "counting", share_done(driver));
    }
    driver->nodes++;
    return tally_spend(&driver->tally, cost);
}

static void note_dead_end(struct driver *driver, uint32_t column)
{
    driver->dead_ends++;
    if (driver->options.failures && column != NO_COLUMN &&
        driver->options.failures[column] < UINT32_MAX)
        driver->options.failures[column]++;
}

static uint32_t row_tier(const struct search_order *order, uint32_t row)
{
    return order->row_tiers ? order->row_tiers[row] : 0;
}

/* The odds of a row in a draw among those of one tier. */
static uint64_t row_odds(const struct search_order *order, uint32_t row, uint32_t tier)
{
    if (row_tier(order, row) != tier)
        return 0;
    return order->weights ? order->weights[row] : 1;
}

/* Draws one of the rows, by weight among those of the lowest tier, and moves it to the front. */
static void draw_first(struct driver *driver, uint32_t *rows, uint32_t count)
{
    const struct search_order *order = driver->options.order;
    if (!order || count < 2)
        return;
    uint32_t tier = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++)
        if (row_tier(order, rows[i]) < tier)
            tier = row_tier(order, rows[i]);
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += row_odds(order, rows[i], tier);
    uint32_t drawn = 0;
    for (uint64_t rest = random_below(&driver->random, total);
         rest >= row_odds(order, rows[drawn], tier); drawn++)
        rest -= row_odds(order, rows[drawn], tier);
    const uint32_t row = rows[drawn];
    rows[drawn] = rows[0];
    rows[0] = row;
    driver->state->inquiry.work += 2 * (uint64_t)count;
}

/* Copies what the watcher urges, if the order heeds that, and returns how many rows it is. */
static uint32_t list_urged(const struct driver *driver, uint32_t *rows)
{
    const struct search_order *order = driver->options.order;
    const uint32_t *urged = NULL;
    const uint32_t count =
        order && order->column_tiers ? driver->state->kind->urge(driver->state, &urged) : 0;
    for (uint32_t i = 0; i < count; i++)
        rows[i] = urged[i];
    return count;
}

/* The rows of a level are dropped for all levels below it, so `rows` never holds one twice. */
static void open_level(struct driver *driver, struct branching next, uint32_t chosen,
                       uint32_t forks)
{
    struct level *level = &driver->levels[driver->level_count++];
    const uint32_t first = level > driver->levels ? level[-1].first_row + level[-1].row_count : 0;
    struct state *state = driver->state;
    uint32_t count = next.ways > 1 ? list_urged(driver, driver->rows + first) : 0;
    const uint32_t column = count > 0 ? NO_COLUMN : next.column;
    if (column != NO_COLUMN)
        count = state->kind->list_rows(state, column, driver->rows + first);
    *level = (struct level){column, first, count, count, 0, chosen, forks};
    if (column == NO_COLUMN || driver->matrix->columns[column].kind == COLUMN_BOUNDED) {
        draw_first(driver, driver->rows + first, count);
        state->inquiry.work += count;
        level->row_count = count > 0;
        level->branch_count = level->row_count + 1;
    }
    if (state->kind->enter)
        state->kind->enter(state, column);
}

static enum subtree try_short_cut(struct driver *driver, uint32_t chosen)
{
    const bool in_top = driver->split.forks > 0 && driver->part_level == 0;
    /* The first levels stay with the driver, which tells the progress from them. */
    if (driver->options.order || in_top || driver->level_count < LEVELS_OF_THE_DRIVER ||
        !driver->state->kind->search_below)
        return SUBTREE_DECLINED;
    const uint64_t before = driver->tally.budget->spent;
    const enum subtree subtree =
        driver->state->kind->search_below(driver->state, &driver->tally, chosen);
    driver->nodes += driver->tally.budget->spent - before;
    driver->state->inquiry.work += driver->tally.budget->spent - before;
    return subtree;
}

/* Arrives at a node, which is a leaf or opens a level. False when the search must end. */
static bool visit(struct driver *driver, bool holds, uint32_t chosen, uint32_t forks)
{
    if (!charge_node(driver))
        return false;
    if (!holds) {
        note_dead_end(driver, driver->state->inquiry.blamed);
        return true;
    }
    const enum subtree subtree = try_short_cut(driver, chosen);
    if (subtree != SUBTREE_DECLINED)
        return subtree == SUBTREE_SEARCHED;
    const struct branching next = driver->state->kind->fewest(driver->state, &driver->options);
    if (next.column == NO_COLUMN)
        return tally_solution(&driver->tally, chosen);
    if (next.ways == 0)
        note_dead_end(driver, next.column);
    else
        open_level(driver, next, chosen, forks);
    return true;
}

/* The figures of a part are those at its end less those at its start. */
static void begin_part(struct driver *driver, uint64_t wanted)
{
    struct search_tally *tally = &driver->tally;
    tally->solution_limit = tally->solutions + MIN(wanted, UINT64_MAX - tally->solutions);
    driver->part_level = driver->level_count;
    stats_add(&driver->split.inside, driver_stats(driver), (struct search_stats){0});
}

static void end_part(struct driver *driver)
{
    driver->tally.solution_limit = UINT64_MAX;
    driver->part_level = 0;
    stats_add(&driver->split.inside, (struct search_stats){0}, driver_stats(driver));
}

/* Passes over the branches that start a part of another thread. False if none is left. */
static bool find_branch(struct driver *driver, struct level *level)
{
    struct split *split = &driver->split;
    if (driver->part_level == driver->level_count)
        end_part(driver);
    if (level->branch_count > 1 && level->forks + 1 == split->forks) {
        for (; level->branches_taken < level->row_count; level->branches_taken++) {
            const uint64_t wanted = split->claim(split->data, split->parts++);
            if (wanted > 0) {
                begin_part(driver, wanted);
                break;
            }
        }
    }
    return level->branches_taken < level->branch_count;
}

static bool take_branch(struct driver *driver, struct level *level)
{
    struct state *state = driver->state;
    const uint32_t branch = level->branches_taken++;
    uint32_t *rows = driver->rows + level->first_row;
    if (branch == level->row_count) {
        const uint32_t row = level->row_count > 0 ? rows[0] : NO_ROW;
        return visit(driver, state->kind->reject(state, level->column, row), level->chosen,
                     level->forks);
    }
    draw_first(driver, rows + branch, level->row_count - branch);
    driver->tally.solution[level->chosen] = rows[branch];
    return visit(driver, state->kind->choose(state, level->column, rows[branch]), level->chosen + 1,
                 level->forks + (level->branch_count > 1));
}

static void close_level(struct driver *driver)
{
    if (driver->state->kind->enter)
        driver->state->kind->undo(driver->state);
    driver->level_count--;
}

/* The latest level has no branch taken. */
static bool restart(struct driver *driver)
{
    for (close_level(driver); driver->level_count > 0; close_level(driver))
        driver->state->kind->undo(driver->state);
    driver->dead_ends = 0;
    driver->patience += driver->patience / RESTART_GROWTH;
    return visit(driver, true, 0, 0);
}

bool driver_run(struct driver *driver)
{
    const bool restarts = driver->options.order && driver->options.order->restarts;
    bool goes_on = visit(driver, driver->root_holds, 0, 0);
    while (goes_on && driver->level_count > 0) {
        struct level *level = &driver->levels[driver->level_count - 1];
        if (level->branches_taken > 0)
            driver->state->kind->undo(driver->state);
        if (!find_branch(driver, level))
            close_level(driver);
        else if (restarts && driver->dead_ends > driver->patience)
            goes_on = restart(driver);
        else
            goes_on = take_branch(driver, level);
    }
    if (driver->part_level > 0)
        end_part(driver);
    return goes_on;
}

enum outcome search_each(const struct matrix *matrix, const struct search_options *options,
                         solution_callback *callback, void *data, struct budget *budget,
                         struct search_stats *stats)
{
    struct driver driver;
    enum outcome outcome = OUTCOME_NO_MEMORY;
    *stats = (struct search_stats){0};
    if (driver_open(&driver, matrix, options, budget)) {
        driver.tally.callback = callback;
        driver.tally.data = data;
        if (driver_run(&driver) || driver.tally.solutions == driver.tally.solution_limit)
            outcome = driver.tally.solutions > 0 ? OUTCOME_FOUND : OUTCOME_NONE;
        else
            outcome = OUTCOME_UNDECIDED;
        *stats = driver_stats(&driver);
    }
    driver_close(&driver);
    return outcome;
}
