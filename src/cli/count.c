/* inlay count and inlay cover. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/progress.h"

/* What follows a search that found `found` things. */
static enum exit_code conclude(const struct cli_job *job, inlay_status status, uint64_t found)
{
    const enum exit_code code = tell(job, status);
    char detail[64];
    snprintf(detail, sizeof detail, ", with %" PRIu64 " found so far", found);
    if (code == EXIT_UNDECIDED)
        tell_undecided(job, detail);
    if (code != EXIT_ERROR)
        tell_stats(job);
    return code;
}

static enum exit_code conclude_count(const struct cli_job *job, inlay_status status, uint64_t count)
{
    const enum exit_code code = conclude(job, status, count);
    if (code == EXIT_YES)
        printf("%" PRIu64 "\n", count);
    return code;
}

enum exit_code run_count(const struct request *request)
{
    struct cli_job job = main_job(request);
    uint64_t count;
    watch_search(&job);
    const inlay_status status = inlay_count(job.context, request->scenario, &count);
    return conclude_count(&job, status, count);
}

struct printing {
    uint64_t printed, limit;
};

/* A row a line, and an empty line between solutions. */
static bool print_solution(void *data, const char *const *rows, size_t row_count)
{
    struct printing *printing = data;
    progress_erase();
    if (printing->printed++ > 0)
        putchar('\n');
    for (size_t i = 0; i < row_count; i++)
        puts(rows[i]);
    return printing->printed != printing->limit && !ferror(stdout);
}

static enum exit_code print_solutions(const struct cli_job *job, const inlay_problem *problem)
{
    const char *const *given = job->request->given;
    struct printing printing = {.limit = given[OPTION_ALL] ? 0 : 1};
    if (given[OPTION_LIMIT])
        printing.limit = strtoull(given[OPTION_LIMIT], NULL, 10);
    const uint64_t *seed = given[OPTION_SEED] ? &job->request->first_seed : NULL;
    const inlay_status status = inlay_solve(job->context, problem, seed, print_solution, &printing);
    const enum exit_code code = conclude(job, status, printing.printed);
    if (code == EXIT_NO)
        fputs("no solution\n", stderr);
    return code;
}

static bool check_cover(const char *const *given)
{
    if (given[OPTION_COUNT] && (given[OPTION_ALL] || given[OPTION_SEED]))
        return usage_error("--count goes with neither --all nor --seed");
    if (given[OPTION_SHARD] && !given[OPTION_COUNT])
        return usage_error("--shard needs --count");
    if (given[OPTION_LIMIT] && !given[OPTION_COUNT] && !given[OPTION_ALL])
        return usage_error("--limit needs --count or --all");
    return true;
}

enum exit_code run_cover(const struct request *request)
{
    const struct cli_job job = main_job(request);
    const char *path = strcmp(request->operands[0], "-") == 0 ? NULL : request->operands[0];
    inlay_problem *problem;
    /* Only links has updates to count. */
    if (request->given[OPTION_STATS] && !request->given[OPTION_ENGINE])
        inlay_set_option(job.context, INLAY_ENGINE, INLAY_ENGINE_LINKS);
    if (!check_cover(request->given))
        return EXIT_ERROR;
    enum exit_code code = tell(&job, inlay_read_problem(job.context, path, &problem));
    if (code == EXIT_YES && request->given[OPTION_COUNT]) {
        uint64_t count;
        const inlay_status status = inlay_count_solutions(job.context, problem, &count);
        code = conclude_count(&job, status, count);
    } else if (code == EXIT_YES) {
        code = print_solutions(&job, problem);
    }
    inlay_problem_free(problem);
    return code;
}
