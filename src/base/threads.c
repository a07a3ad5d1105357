#include "base/threads.h"

#include <time.h>
#include <unistd.h>

#include "base/numbers.h"

/* No task recurses deeply. The usual 8 MiB for each of many threads would reserve gigabytes. */
enum { STACK_BYTES = 1 << 20 };

struct team {
    thread_task *task;
    void *data;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock;
    pthread_cond_t worker_ended;
    uint32_t ended;
};

struct worker {
    struct team *team;
    uint32_t number;
    pthread_t thread;
};

uint32_t threads_available(void)
{
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    return processors < 1 ? 1 : (uint32_t)MIN(processors, MAX_THREADS);
}

static void take_tasks(struct team *team, uint32_t worker)
{
    for (size_t task; (task = atomic_fetch_add(&team->next, 1)) < team->count;)
        team->task(team->data, task, worker);
}

static void *work(void *argument)
{
    const struct worker *worker = argument;
    struct team *team = worker->team;
    take_tasks(team, worker->number);
    pthread_mutex_lock(&team->lock);
    team->ended++;
    pthread_cond_signal(&team->worker_ended);
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

static bool start(struct worker *worker)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool has_started = pthread_create(&worker->thread, &attributes, work, worker) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* Waits a moment, and says whether `workers` have ended. */
static bool have_ended(struct team *team, uint32_t workers)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += 20000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&team->lock);
    if (team->ended < workers)
        pthread_cond_timedwait(&team->worker_ended, &team->lock, &until);
    const bool ended = team->ended == workers;
    pthread_mutex_unlock(&team->lock);
    return ended;
}

void threads_run(uint32_t threads, size_t count, thread_task *task, void *data, struct clock *clock)
{
    struct team team = {.task = task,
                        .data = data,
                        .count = count,
                        .next = 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .worker_ended = PTHREAD_COND_INITIALIZER};
    struct worker workers[MAX_THREADS];
    const size_t wanted = MIN(count, MIN(threads, (uint32_t)MAX_THREADS));
    uint32_t started = 0;
    for (; started + 1 < wanted; started++) {
        workers[started] = (struct worker){.team = &team, .number = started + 1};
        if (!start(&workers[started]))
            break;
    }
    if (count > 0)
        task(data, 0, 0);
    take_tasks(&team, 0);
    while (started && !have_ended(&team, started))
        clock_running(clock);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    pthread_cond_destroy(&team.worker_ended);
    pthread_mutex_destroy(&team.lock);
}
