#include "cli/console.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "cli/progress.h"
#include "cli/signals.h"

enum exit_code tell(const struct cli_job *job, inlay_status status)
{
    static const enum exit_code CODES[] = {[INLAY_OK] = EXIT_YES,
                                           [INLAY_IMPOSSIBLE] = EXIT_NO,
                                           [INLAY_BROKEN] = EXIT_NO,
                                           [INLAY_ERROR] = EXIT_ERROR,
                                           [INLAY_UNDECIDED] = EXIT_UNDECIDED};
    if (job->err == stderr)
        progress_erase();
    if (is_interrupted())
        return EXIT_UNDECIDED;
    const inlay_message *message;
    for (size_t i = 0; (message = inlay_message_at(job->context, i)); i++)
        if (message->is_error || !job->request->given[OPTION_QUIET])
            fputs(message->formatted, job->err);
    return CODES[status];
}

bool succeeded(const struct request *request, inlay_status status)
{
    const struct cli_job job = main_job(request);
    return tell(&job, status) == EXIT_YES;
}

bool speaks_to_a_person(const struct request *request)
{
    return !request->given[OPTION_QUIET] && isatty(STDERR_FILENO);
}

static void tell_step(void *data, double seconds, const char *line)
{
    const struct cli_job *job = data;
    if (job->err == stderr)
        progress_erase();
    fprintf(job->err, "%s%7.3f s  %s\n", job->label, seconds, line);
}

void watch_search(struct cli_job *job)
{
    if (job->request->given[OPTION_TRACE])
        inlay_set_trace(job->context, tell_step, job);
}

void tell_stats(const struct cli_job *job)
{
    if (!job->request->given[OPTION_STATS])
        return;
    const inlay_stats *stats = inlay_latest_stats(job->context);
    fprintf(job->err, "%sengine: %s, nodes: %" PRIu64, job->label, stats->engine, stats->nodes);
    /* The commands that can offer fixes are those that draw a layout. */
    if (option_applies(&OPTION_TABLE[OPTION_NO_FIX], job->request->command))
        fprintf(job->err, ", restarts: %" PRIu64 ", repairs: %" PRIu64 ", attempts: %" PRIu64,
                stats->restarts, stats->repairs, stats->attempts);
    else if (strcmp(stats->engine, "links") == 0)
        fprintf(job->err, ", updates: %" PRIu64, stats->updates);
    fprintf(job->err, ", time: %.3f s\n", stats->seconds);
}

void tell_undecided(const struct cli_job *job, const char *detail)
{
    const char *cause = inlay_latest_stats(job->context)->stopped_by;
    if (cause)
        fprintf(job->err, "undecided: stopped by %s%s\n", cause, detail);
}

void print_report(const struct request *request, const inlay_report *report)
{
    const bool as_json = request->given[OPTION_JSON];
    print_to(stdout, as_json ? inlay_report_json(report) : inlay_report_text(report));
}

/* An argument may come from a file's name, so control characters are not passed on. */
__attribute__((format(printf, 2, 0))) static void print_line(const char *start, const char *format,
                                                             va_list arguments)
{
    char line[512];
    vsnprintf(line, sizeof line, format, arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';
    fprintf(stderr, "%s%s\n", start, line);
}

bool usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("inlay: error: ", format, arguments);
    va_end(arguments);
    return false;
}

bool usage_hint(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("  hint: ", format, arguments);
    va_end(arguments);
    return false;
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    progress_erase();
    print_line("inlay: warning: ", format, arguments);
    va_end(arguments);
}

enum exit_code print_no_memory(void)
{
    usage_error("out of memory");
    return EXIT_ERROR;
}

/* Why the first write to standard output failed, or 0. */
static int output_error;

void print_to(FILE *file, const char *text)
{
    if ((fputs(text, file) == EOF || fflush(file) != 0) && file == stdout && !output_error)
        output_error = errno;
}

bool finish_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return usage_error("cannot write standard output: %s",
                       strerror(output_error ? output_error : errno));
}
