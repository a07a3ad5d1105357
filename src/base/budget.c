#include "base/budget.h"

#include <time.h>

#include "base/numbers.h"

enum { NODES_BETWEEN_POLLS = 512, MAX_TRACE_BYTES = 512 };
static const double SECONDS_BETWEEN_REPORTS = 0.02;

double clock_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void clock_start(struct clock *clock, double timeout, progress_callback *callback, void *data)
{
    clock->started = clock_now();
    clock->timeout = timeout;
    clock->last_report = -SECONDS_BETWEEN_REPORTS;
    clock->callback = callback;
    clock->data = data;
    clock->trace = NULL;
    clock->owner = pthread_self();
    clock->stage = "starting";
    clock->done = -1;
    atomic_init(&clock->stop_reason, STOP_NOT);
}

double clock_seconds(const struct clock *clock)
{
    return clock_now() - clock->started;
}

static bool is_owner(const struct clock *clock)
{
    return pthread_equal(clock->owner, pthread_self());
}

bool clock_running(struct clock *clock)
{
    if (!clock)
        return true;
    if (atomic_load(&clock->stop_reason) != STOP_NOT)
        return false;
    const double seconds = clock_seconds(clock);
    if (clock->timeout > 0 && seconds > clock->timeout) {
        atomic_store(&clock->stop_reason, STOP_TIMEOUT);
        return false;
    }
    if (clock->callback && is_owner(clock) &&
        seconds >= clock->last_report + SECONDS_BETWEEN_REPORTS) {
        clock->last_report = seconds;
        if (!clock->callback(clock->data, clock->stage, clock->done)) {
            atomic_store(&clock->stop_reason, STOP_CANCELLED);
            return false;
        }
    }
    return true;
}

bool clock_allows(struct clock *clock, struct messages *messages)
{
    if (clock_running(clock))
        return true;
    const bool is_late = atomic_load(&clock->stop_reason) == STOP_TIMEOUT;
    return messages_error(messages, NO_SOURCE, "stopped by %s while %s",
                          is_late ? "the time limit" : "cancelling", clock->stage);
}

void clock_progress(struct clock *clock, const char *stage, double done)
{
    if (clock && is_owner(clock)) {
        clock->stage = stage;
        clock->done = done;
    }
}

void clock_trace(struct clock *clock, const char *format, ...)
{
    if (!clock_is_traced(clock) || !is_owner(clock))
        return;
    char line[MAX_TRACE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, sizeof line, format, arguments);
    va_end(arguments);
    clock->trace(clock->trace_data, clock_seconds(clock), line);
}

struct budget budget_part(const struct budget *whole, uint64_t nodes)
{
    const uint64_t left = whole->limit - MIN(whole->spent, whole->limit);
    return budget_new(whole->clock, MIN(nodes, left));
}

bool budget_left(struct budget *budget)
{
    budget->next_poll = 0;
    if (budget->spent > budget->limit || !clock_running(budget->clock))
        return false;
    const uint64_t left = budget->limit - budget->spent;
    budget->next_poll = budget->spent + 1 + MIN(left, NODES_BETWEEN_POLLS);
    return true;
}
