/*
 * What ends a search. A budget counts nodes and gives the same outcome on every machine. A clock
 * holds the deadline and the caller's callback, and may only ever stop the whole job.
 */
#ifndef INLAY_BASE_BUDGET_H
#define INLAY_BASE_BUDGET_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/messages.h"

enum outcome {
    OUTCOME_FOUND,
    OUTCOME_NONE, /* proved: there is nothing to find */
    OUTCOME_UNDECIDED,
    OUTCOME_NO_MEMORY
};

enum stop_reason { STOP_NOT, STOP_TIMEOUT, STOP_CANCELLED };

/* `done` is from 0 to 1, or negative when unknown. Returning false cancels the job. */
typedef bool progress_callback(void *data, const char *stage, double done);

typedef void trace_callback(void *data, double seconds, const char *line);

/* One for each job. Any thread may poll it; only the thread that started it calls back. */
struct clock {
    double started, timeout, last_report;
    progress_callback *callback;
    void *data;
    trace_callback *trace; /* NULL until it is set, after clock_start() */
    void *trace_data;
    pthread_t owner;
    const char *stage;
    double done;
    atomic_int stop_reason;
};

/* Seconds since some fixed moment. */
double clock_now(void);

/* A timeout of 0 is none. The callback may be NULL. */
void clock_start(struct clock *clock, double timeout, progress_callback *callback, void *data);
double clock_seconds(const struct clock *clock);

/* Polls: false once the job must stop. The clock may be NULL, here and below. */
bool clock_running(struct clock *clock);

/* The same for work that has no outcome but done or failed: once stopped, it adds an error. */
bool clock_allows(struct clock *clock, struct messages *messages);

/* What became of a step that fails only if the clock stops or memory runs out. */
static inline enum outcome outcome_of_failure(struct clock *clock)
{
    return clock_running(clock) ? OUTCOME_NO_MEMORY : OUTCOME_UNDECIDED;
}

/*
 * Sets what the callback is told. `stage` is a string literal that can follow "out of memory
 * while", as the latest one does if memory runs out. So set it before a stage allocates.
 */
void clock_progress(struct clock *clock, const char *stage, double done);

/* A line for --trace, without its newline. Only the thread that started the clock is heard. */
void clock_trace(struct clock *clock, const char *format, ...) PRINTF_LIKE(2, 3);

/* For a line that takes work to make. */
static inline bool clock_is_traced(const struct clock *clock)
{
    return clock && clock->trace;
}

#define NO_NODE_LIMIT UINT64_MAX

/* Belongs to one thread. */
struct budget {
    struct clock *clock;
    uint64_t spent, limit;
    uint64_t next_poll;
};

static inline struct budget budget_new(struct clock *clock, uint64_t limit)
{
    return (struct budget){.clock = clock, .limit = limit};
}

enum { STEPS_OF_GRACE = 1 << 20 };

/*
 * For work that is no search, in steps such as a byte or a cell. There is no limit, and no poll in
 * the first milliseconds: a small job ends whatever the clock says.
 */
static inline struct budget budget_with_grace(struct clock *clock)
{
    return (struct budget){.clock = clock, .limit = NO_NODE_LIMIT, .next_poll = STEPS_OF_GRACE};
}

/* A budget for one step: at most `nodes` of what is left. Charge its `spent` back afterwards. */
struct budget budget_part(const struct budget *whole, uint64_t nodes);

/* False once more than the limit is spent or the clock has stopped. */
bool budget_left(struct budget *budget);

/* Charges nodes; false when the work must end. Polls the clock every few hundred nodes. */
static inline bool budget_spend(struct budget *budget, uint64_t nodes)
{
    budget->spent += nodes;
    return budget->spent < budget->next_poll || budget_left(budget);
}

/* The same for a budget with no limit. It adds the error of clock_allows(). */
static inline bool budget_allows(struct budget *budget, uint64_t nodes, struct messages *messages)
{
    return budget_spend(budget, nodes) || clock_allows(budget->clock, messages);
}

#endif
