/* Counting layouts, and counting and solving bare exact-cover problems. */
#include <stdlib.h>

#include "api/context.h"
#include "api/scenario.h"
#include "decide/decide.h"
#include "formats/dlx.h"
#include "io/file.h"

struct inlay_problem {
    struct dlx_problem inner;
};

static inlay_status note_search(inlay_context *context, enum outcome outcome,
                                const struct search_stats *stats)
{
    context->stats = (inlay_stats){.engine = stats->engine == ENGINE_LINKS ? "links" : "bits",
                                   .nodes = stats->nodes,
                                   .updates = stats->updates};
    return search_status(context, outcome);
}

/* Counts for the scenario or, if that is NULL, for the problem. */
static inlay_status count_either(inlay_context *context, const inlay_scenario *scenario,
                                 const inlay_problem *problem, uint64_t *count)
{
    call_begin(context);
    const struct counting counting = {.limit = context->options[INLAY_COUNT_LIMIT],
                                      .shard = (uint32_t)context->options[INLAY_SHARD],
                                      .shards = (uint32_t)context->options[INLAY_SHARDS],
                                      .threads = inlay_threads(context)};
    *count = 0;
    if (refuses_chunks(scenario, "counted", &context->messages))
        return call_end(context, INLAY_ERROR);
    if (counting.shard >= MAX(counting.shards, 1)) {
        messages_error(&context->messages, NO_SOURCE, "the shard is not one of the shards");
        return call_end(context, INLAY_ERROR);
    }
    const struct search_options options = {.engine = context_engine(context)};
    struct budget budget =
        budget_new(search_clock(context, scenario, "counting"), context_max_nodes(context));
    struct search_stats stats = {0};
    const enum outcome outcome =
        scenario ? decide_count(&scenario->inner, options.engine, &counting, &budget, &stats,
                                &context->messages)
                 : search_count(&problem->inner.matrix, &options, &counting, &budget, &stats);
    *count = stats.solutions;
    return call_end(
        context, note_search(context, outcome == OUTCOME_NONE ? OUTCOME_FOUND : outcome, &stats));
}

inlay_status inlay_count(inlay_context *context, const inlay_scenario *scenario, uint64_t *count)
{
    return count_either(context, scenario, NULL, count);
}

inlay_status inlay_count_solutions(inlay_context *context, const inlay_problem *problem,
                                   uint64_t *count)
{
    return count_either(context, NULL, problem, count);
}

static bool read_problem(inlay_context *context, const char *path, inlay_problem *problem)
{
    struct messages *messages = &context->messages;
    struct bytes text;
    if (!problem)
        return messages_no_memory(messages);
    if (path ? !file_read(path, MAX_DLX_BYTES, NO_SOURCE, &text, messages)
             : !file_read_standard_input(MAX_DLX_BYTES, &text, messages))
        return false;
    const bool was_read =
        dlx_read(path ? path : "standard input", text.at, text.size, &problem->inner, messages);
    free(text.at);
    return was_read && (!path || context_note_inputs(context, &path, 1));
}

inlay_status inlay_read_problem(inlay_context *context, const char *path, inlay_problem **problem)
{
    call_begin(context);
    work_clock(context, NULL, "reading the problem");
    *problem = memory_new(1, sizeof **problem);
    const inlay_status status = call_end(context, status_if(read_problem(context, path, *problem)));
    if (status != INLAY_OK) {
        inlay_problem_free(*problem);
        *problem = NULL;
    }
    return status;
}

void inlay_problem_free(inlay_problem *problem)
{
    if (problem)
        dlx_free(&problem->inner);
    free(problem);
}

struct solving {
    const struct dlx_problem *problem;
    inlay_solution *callback;
    void *data;
    uint32_t *rows; /* both have room for every row */
    const char **texts;
};

static bool pass_solution(void *data, const uint32_t *rows, uint32_t row_count)
{
    const struct solving *solving = data;
    for (uint32_t i = 0; i < row_count; i++)
        solving->rows[i] = rows[i];
    qsort(solving->rows, row_count, sizeof *rows, compare_uint32);
    for (uint32_t i = 0; i < row_count; i++)
        solving->texts[i] = solving->problem->rows[solving->rows[i]];
    return solving->callback(solving->data, solving->texts, row_count);
}

inlay_status inlay_solve(inlay_context *context, const inlay_problem *problem, const uint64_t *seed,
                         inlay_solution *callback, void *data)
{
    call_begin(context);
    struct budget budget =
        budget_new(search_clock(context, NULL, "solving"), context_max_nodes(context));
    const struct matrix *matrix = &problem->inner.matrix;
    struct solving solving = {&problem->inner, callback, data,
                              ARENA_NEW(&context->scratch, uint32_t, matrix->row_count),
                              ARENA_NEW(&context->scratch, const char *, matrix->row_count)};
    const struct search_order order = {.seed = seed ? *seed : 0};
    const struct search_options options = {.engine = context_engine(context),
                                           .order = seed ? &order : NULL};
    struct search_stats stats = {0};
    const enum outcome outcome =
        context->scratch.failed
            ? OUTCOME_NO_MEMORY
            : search_each(matrix, &options, pass_solution, &solving, &budget, &stats);
    return call_end(context, note_search(context, outcome, &stats));
}
