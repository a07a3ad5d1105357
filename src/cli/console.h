/* What the program says, and how a status becomes an exit code. */
#ifndef INLAY_CLI_CONSOLE_H
#define INLAY_CLI_CONSOLE_H

#include "cli/request.h"

/* One piece of work, and where it speaks. A seed of a batch speaks into memory. */
struct cli_job {
    const struct request *request;
    inlay_context *context;
    FILE *out, *err;
    char label[64];   /* begins each line about a search: "seed 7: " in a batch */
    uint64_t ends_ms; /* by now_ms(), where its searches have a time limit */
};

static inline struct cli_job main_job(const struct request *request)
{
    return (struct cli_job){request, request->context, stdout, stderr, .label = ""};
}

/*
 * Prints the messages of the call that gave `status`, and returns its exit code. After Ctrl-C that
 * is EXIT_UNDECIDED, whatever the call found.
 */
enum exit_code tell(const struct cli_job *job, inlay_status status);

/* The same for the main job, where only INLAY_OK will do. */
bool succeeded(const struct request *request, inlay_status status);

/* A build stays quiet on success. A person at a terminal is told, unless --quiet is given. */
bool speaks_to_a_person(const struct request *request);

/* Before a search, for --trace. The job must last as long as the search. */
void watch_search(struct cli_job *job);

/* After a search, if --stats asks for them. */
void tell_stats(const struct cli_job *job);

/* For work that has no report to say so. */
void tell_undecided(const struct cli_job *job, const char *detail);

/* On standard output, as JSON if --json asks for it. */
void print_report(const struct request *request, const inlay_report *report);

/* Both return false. */
bool usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool usage_hint(const char *format, ...) __attribute__((format(printf, 1, 2)));

void print_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

enum exit_code print_no_memory(void);

/* At once. finish_output() reports a failure. */
void print_to(FILE *file, const char *text);

/* Flushes standard output. False, after saying so, if anything could not be written to it. */
bool finish_output(void);

#endif
