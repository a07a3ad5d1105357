/*
 * Counting, in shards and on threads. Trial runs find a depth at which the tree falls into enough
 * parts. Shard i of n has every nth part, and shard 0 the top too; threads take a shard's parts as
 * they come. The figures of the top and the parts add up to those of one plain run.
 */
#include <stdlib.h>

#include "base/numbers.h"
#include "base/threads.h"
#include "cover/driver.h"
#include "cover/tuning.h"

struct count_job {
    const struct matrix *matrix;
    const struct search_options *options;
    struct budget allowance; /* each thread may spend it all: the sum decides */
    uint64_t limit;
    uint32_t shard, shards, forks;
    struct search_stats top;
    struct counter *counters;
    atomic_uint_fast64_t tickets, found;
    atomic_bool called_off;
};

/* One thread's share. */
struct counter {
    struct count_job *job;
    struct driver *driver;
    uint64_t next_part; /* of the ticket that it holds, or UINT64_MAX */
    uint64_t reported;  /* of its solutions, those in the job's `found` */
    struct search_stats stats;
    bool is_complete, out_of_memory;
};

static uint64_t claim_nothing(void *data, uint64_t part)
{
    (void)data;
    (void)part;
    return 0;
}

/* Sets `forks` and `top`, from the matrix and the number of shards alone. */
static bool plan_split(struct count_job *job, struct driver *driver)
{
    const uint64_t wanted = MAX(LEAST_PARTS, (uint64_t)PARTS_OF_A_SHARD * job->shards);
    const struct search_stats root = driver_stats(driver);
    do {
        const struct search_stats before = driver_stats(driver);
        job->forks += 1 + job->forks / 16;
        *driver->tally.budget = job->allowance;
        driver->split = (struct split){.forks = job->forks, .claim = claim_nothing};
        const bool is_complete = driver_run(driver);
        job->top = root;
        stats_add(&job->top, before, driver_stats(driver));
        if (!is_complete)
            return false;
    } while (driver->split.parts > 0 && driver->split.parts < wanted &&
             driver->nodes < wanted * TRIAL_NODES_OF_A_PART);
    return true;
}

/* Adds the counter's new solutions to those of the job, and returns how many are still wanted. */
static uint64_t report(struct counter *counter)
{
    struct count_job *job = counter->job;
    const uint64_t fresh = counter->driver->split.inside.solutions - counter->reported;
    const uint64_t found = atomic_fetch_add(&job->found, fresh) + fresh;
    counter->reported += fresh;
    if (found >= job->limit)
        atomic_store(&job->called_off, true);
    return job->limit - MIN(found, job->limit);
}

/* Tickets rise, and each thread meets the parts in order, so none passes the part of its ticket. */
static uint64_t claim_by_ticket(void *data, uint64_t part)
{
    struct counter *counter = data;
    struct count_job *job = counter->job;
    if (counter->next_part == UINT64_MAX)
        counter->next_part = atomic_fetch_add(&job->tickets, 1) * job->shards + job->shard;
    if (part != counter->next_part)
        return 0;
    counter->next_part = UINT64_MAX;
    return report(counter);
}

static void count_parts(void *data, size_t task, uint32_t worker)
{
    struct count_job *job = data;
    struct counter *counter = &job->counters[task];
    struct budget budget = job->allowance;
    struct driver driver;
    (void)worker;
    *counter = (struct counter){.job = job, .driver = &driver, .next_part = UINT64_MAX};
    counter->out_of_memory = !driver_open(&driver, job->matrix, job->options, &budget);
    if (!counter->out_of_memory) {
        driver.tally.called_off = &job->called_off;
        driver.split = (struct split){job->forks, claim_by_ticket, counter, 0, {0}};
        counter->is_complete = driver_run(&driver);
        counter->stats = driver.split.inside;
        report(counter);
    }
    if (!counter->is_complete)
        atomic_store(&job->called_off, true);
    counter->driver = NULL;
    driver_close(&driver);
}

/* FOUND if every part of the shard was counted to its end. */
static enum outcome count_shard(struct count_job *job, uint32_t threads, struct search_stats *stats)
{
    job->counters = memory_new(threads, sizeof *job->counters);
    if (!job->counters)
        return OUTCOME_NO_MEMORY;
    atomic_init(&job->found, stats->solutions);
    threads_run(threads, threads, count_parts, job, job->allowance.clock);
    enum outcome outcome = OUTCOME_FOUND;
    for (uint32_t t = 0; t < threads; t++) {
        if (job->counters[t].out_of_memory)
            outcome = OUTCOME_NO_MEMORY;
        else
            stats_add(stats, (struct search_stats){0}, job->counters[t].stats);
        if (!job->counters[t].is_complete && outcome == OUTCOME_FOUND)
            outcome = OUTCOME_UNDECIDED;
    }
    free(job->counters);
    return outcome;
}

/* FOUND if the count is complete. */
static enum outcome count_job(struct count_job *job, uint32_t threads, struct search_stats *stats)
{
    const bool is_split = threads > 1 || job->shards > 1;
    struct budget budget = job->allowance;
    struct driver driver;
    if (!driver_open(&driver, job->matrix, job->options, &budget)) {
        driver_close(&driver);
        return OUTCOME_NO_MEMORY;
    }
    driver.tally.solution_limit = is_split ? UINT64_MAX : job->limit;
    const bool is_complete = is_split ? plan_split(job, &driver) : driver_run(&driver);
    const bool has_parts = driver.split.parts > 0;
    *stats = is_split ? job->top : driver_stats(&driver);
    driver_close(&driver);
    if (job->shard > 0)
        stats->solutions = 0;
    if (!is_complete)
        return OUTCOME_UNDECIDED;
    return has_parts ? count_shard(job, threads, stats) : OUTCOME_FOUND;
}

enum outcome search_count(const struct matrix *matrix, const struct search_options *options,
                          const struct counting *counting, struct budget *budget,
                          struct search_stats *stats)
{
    struct count_job job = {.matrix = matrix,
                            .options = options,
                            .allowance = budget_part(budget, NO_NODE_LIMIT),
                            .limit = counting->limit ? counting->limit : UINT64_MAX,
                            .shard = counting->shard,
                            .shards = MAX(counting->shards, 1)};
    /* Which of two limits comes first would depend on the pace of the threads. */
    const bool is_race = counting->limit > 0 && budget->limit != NO_NODE_LIMIT;
    const uint32_t affordable =
        MIN(1 + ENTRIES_OF_ALL_THREADS / (matrix->entry_count + 1), MAX_THREADS);
    const uint32_t threads = is_race ? 1 : MIN(MAX(counting->threads, 1), affordable);
    *stats = (struct search_stats){0};
    enum outcome outcome = count_job(&job, threads, stats);
    budget->spent += stats->nodes;
    if (stats->solutions >= job.limit) {
        stats->solutions = job.limit;
        return OUTCOME_FOUND;
    }
    if (outcome == OUTCOME_FOUND && stats->nodes > job.allowance.limit)
        outcome = OUTCOME_UNDECIDED;
    return outcome == OUTCOME_FOUND && stats->solutions == 0 ? OUTCOME_NONE : outcome;
}
