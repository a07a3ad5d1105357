/* A batch of seeds or chunks on all threads. What each has to say is printed in their order. */
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "cli/chunks.h"
#include "cli/generate.h"
#include "cli/progress.h"
#include "cli/results.h"
#include "cli/signals.h"
#include "cli/writes.h"

/* Enough for a search with its solvers. The usual 8 MiB each would add up to gigabytes. */
enum { STACK_BYTES = 2 << 20 };

struct result {
    bool is_ready;
    enum exit_code code;
    char *out, *err;
    struct targets written; /* only for a depfile */
};

struct batch {
    const struct request *request;
    struct series *series;
    pthread_mutex_t lock;    /* of all below, and of the terminal */
    struct result *results;  /* for each seed, or each chunk of each */
    size_t count;            /* cut short by a proof, which holds for every seed */
    size_t started, printed; /* how many of them */
    enum exit_code code;
    bool is_impossible;
    struct targets written;
};

struct batch_worker {
    struct batch *batch;
    inlay_context *context;
    size_t number; /* of the map in hand */
    pthread_t thread;
};

static bool watch_seed(void *data, const char *stage, double done)
{
    (void)stage, (void)done;
    const struct batch_worker *worker = data;
    struct batch *batch = worker->batch;
    /* Whoever has the lock may be waiting for a pipe. */
    if (pthread_mutex_trylock(&batch->lock) != 0)
        return !is_interrupted();
    const bool goes_on = progress_show(NULL, batch->request->splits_chunks ? "chunks" : "seeds",
                                       (double)batch->printed / (double)batch->count) &&
                         worker->number < batch->count;
    pthread_mutex_unlock(&batch->lock);
    return goes_on;
}

/* `place` counts the chunks of the request in reading order. */
static enum exit_code generate_chunk(struct cli_job job, struct series *series, uint64_t seed,
                                     int32_t place)
{
    struct request own = *job.request;
    const int32_t x = own.chunks.x + place % own.chunks.columns;
    const int32_t y = own.chunks.y + place / own.chunks.columns;
    const size_t start = own.first_seed == own.last_seed ? 0 : strlen(job.label);
    snprintf(job.label + start, sizeof job.label - start, "chunk %" PRId32 ",%" PRId32 ": ", x, y);
    job.request = &own;
    /* Its warnings were told once, for the first chunk. */
    const inlay_status status = inlay_chunks(job.context, own.world, x, y, 1, 1, &own.scenario);
    const enum exit_code code =
        status == INLAY_OK ? generate_seed(&job, series, seed) : tell(&job, status);
    inlay_scenario_free(own.scenario);
    return code;
}

static struct result run_seed(const struct batch_worker *worker)
{
    const struct request *request = worker->batch->request;
    struct result result = {.is_ready = true};
    size_t sizes[2];
    const uint64_t seed = request->first_seed + worker->number / maps_of_seed(request);
    struct cli_job job = {request, worker->context, open_memstream(&result.out, &sizes[0]),
                          open_memstream(&result.err, &sizes[1]), .label = ""};
    snprintf(job.label, sizeof job.label, "seed %" PRIu64 ": ", seed);
    inlay_set_option(job.context, INLAY_DEADLINE_MS, request->timeout_ms);
    if (!job.out || !job.err)
        result.code = print_no_memory();
    else if (request->splits_chunks)
        result.code = generate_chunk(job, worker->batch->series, seed,
                                     (int32_t)(worker->number % maps_of_seed(request)));
    else
        result.code = generate_seed(&job, worker->batch->series, seed);
    if (result.code == EXIT_YES && request->given[OPTION_DEPFILE] &&
        !targets_add_written(&result.written, job.context))
        result.code = print_no_memory();
    if (job.out)
        fclose(job.out);
    if (job.err)
        fclose(job.err);
    return result;
}

static void result_free(struct result *result)
{
    free(result->out);
    free(result->err);
    targets_free(&result->written);
    *result = (struct result){0};
}

static void print_text(const char *text, FILE *file)
{
    if (text && *text) {
        progress_erase();
        print_to(file, text);
    }
}

static void print_ready_results(struct batch *batch)
{
    while (batch->printed < batch->count && batch->results[batch->printed].is_ready) {
        struct result *result = &batch->results[batch->printed++];
        print_text(result->err, stderr);
        print_text(result->out, stdout);
        for (size_t i = 0; i < result->written.count; i++)
            if (!targets_add(&batch->written, result->written.at[i]))
                result->code = print_no_memory();
        if (result->code > batch->code)
            batch->code = result->code;
        batch->is_impossible = result->code == EXIT_NO;
        if (batch->is_impossible)
            batch->count = batch->printed;
        result_free(result);
    }
}

static void *work(void *data)
{
    struct batch_worker *worker = data;
    struct batch *batch = worker->batch;
    pthread_mutex_lock(&batch->lock);
    while (batch->started < batch->count && !is_interrupted()) {
        worker->number = batch->started++;
        pthread_mutex_unlock(&batch->lock);
        const struct result result = run_seed(worker);
        pthread_mutex_lock(&batch->lock);
        batch->results[worker->number] = result;
        if (result.code == EXIT_NO && worker->number < batch->count)
            batch->count = worker->number + 1;
        print_ready_results(batch);
    }
    pthread_mutex_unlock(&batch->lock);
    return NULL;
}

static bool worker_open(struct batch_worker *worker, struct batch *batch, uint64_t threads)
{
    *worker = (struct batch_worker){.batch = batch,
                                    .context = inlay_context_copy(batch->request->context)};
    if (!worker->context)
        return false;
    inlay_set_progress(worker->context, watch_seed, worker);
    return inlay_set_option(worker->context, INLAY_THREADS, threads) == INLAY_OK;
}

/* This thread is worker 0. Where another cannot be started, the rest do its share. */
static bool run_workers(struct batch *batch)
{
    const size_t threads = inlay_threads(batch->request->context);
    const size_t wanted = threads < batch->count ? threads : batch->count;
    struct batch_worker *workers = calloc(wanted, sizeof *workers);
    pthread_attr_t attributes;
    if (!workers || pthread_attr_init(&attributes) != 0) {
        free(workers);
        return false;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool can_work = worker_open(&workers[0], batch, threads / wanted);
    size_t running = 1;
    while (can_work && running < wanted &&
           worker_open(&workers[running], batch, threads / wanted) &&
           pthread_create(&workers[running].thread, &attributes, work, &workers[running]) == 0)
        running++;
    pthread_attr_destroy(&attributes);
    if (can_work)
        work(&workers[0]);
    for (size_t i = 1; i < running; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < wanted; i++)
        inlay_context_free(workers[i].context);
    free(workers);
    return can_work;
}

/* What waits for the last seed: the chosen map, the sheet, the measures and the depfile. */
static enum exit_code conclude_batch(struct batch *batch)
{
    const struct request *request = batch->request;
    const struct cli_job job = main_job(request);
    const struct choice *choice = &batch->series->choice;
    const char *depfile = request->given[OPTION_DEPFILE];
    const bool is_whole = batch->printed == batch->count && !batch->is_impossible;
    inlay_set_option(job.context, INLAY_DEADLINE_MS,
                     is_choosing(request) ? request->timeout_ms : 0);
    if (!writes_begin(&job))
        return is_choosing(request) ? EXIT_UNDECIDED : EXIT_YES;
    enum exit_code code = is_whole ? choice_write(choice, &job) : EXIT_YES;
    if (code == EXIT_YES && is_whole && choice->best)
        code = write_layout_as_asked(&job, choice->best);
    if (code == EXIT_YES && depfile)
        code = targets_add_written(&batch->written, job.context)
                   ? write_depfile_for(&job, depfile, &batch->written)
                   : print_no_memory();
    code = writes_end(&job, code, NULL);
    if (code == EXIT_YES && is_whole && choice->best && request->output_count == 0)
        code = print_layout(&job, choice->best);
    return code == EXIT_YES && is_whole ? choice_tell(choice, &job) : code;
}

enum exit_code generate_batch(const struct request *request, struct series *series)
{
    struct batch batch = {.request = request,
                          .series = series,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .count = ((size_t)(request->last_seed - request->first_seed) + 1) *
                                   maps_of_seed(request)};
    batch.results = calloc(batch.count, sizeof *batch.results);
    if (!batch.results || !run_workers(&batch))
        batch.code = print_no_memory();
    progress_erase();
    const enum exit_code code = conclude_batch(&batch);
    batch.code = code > batch.code ? code : batch.code;
    for (size_t i = batch.printed; batch.results && i < batch.started; i++)
        result_free(&batch.results[i]);
    free(batch.results);
    targets_free(&batch.written);
    return batch.code;
}
