#include "cli/choice.h"

#include <inttypes.h>

bool choice_start(struct choice *choice, const struct request *request)
{
    const char *sheet = request->given[OPTION_SHEET], *table = request->given[OPTION_MEASURES];
    inlay_context *context = request->context;
    *choice = (struct choice){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (request->given[OPTION_MOST] && request->given[OPTION_LEAST])
        return usage_error("--most and --least each choose the one map: give one of them");
    if (sheet && (request->given[OPTION_SCALE] || request->given[OPTION_TILE_SIZE]) &&
        request->output_count == 0 && !request->given[OPTION_PICTURE]) {
        usage_error("--scale and --tile-size are for -o and --picture, and neither is given");
        return usage_hint("a sheet picks the size of its maps by their number");
    }
    if (chosen_by(request) &&
        !succeeded(request, inlay_find_measure(context, request->scenario, chosen_by(request),
                                               &choice->measure)))
        return false;
    if (!sheet && !table)
        return true;
    if (table && !inlay_measure_name(request->scenario, 0) && !request->given[OPTION_QUIET])
        print_warning(
            "there is nothing to measure: no [count], [path], [area] or [quest] has a name");
    return (!sheet || succeeded(request, inlay_check_file(context, sheet))) &&
           (!table || succeeded(request, inlay_check_file(context, table))) &&
           succeeded(request, inlay_sheet_new(context, request->scenario, request->first_seed,
                                              request->last_seed, sheet != NULL, &choice->sheet));
}

void choice_free(struct choice *choice)
{
    inlay_sheet_free(choice->sheet);
    inlay_layout_free(choice->best);
}

static bool is_better(const struct choice *choice, bool wants_most, int64_t value, uint64_t seed)
{
    if (!choice->best)
        return true;
    return value == choice->value ? seed < inlay_seed(choice->best)
                                  : (value > choice->value) == wants_most;
}

enum exit_code choice_add(struct choice *choice, const struct cli_job *job, inlay_layout **layout)
{
    const struct request *request = job->request;
    enum exit_code code = EXIT_YES;
    int64_t value;
    if (choice->sheet)
        code = tell(job, inlay_sheet_add(job->context, choice->sheet, *layout));
    if (code != EXIT_YES || !chosen_by(request))
        return code;
    code = tell(job, inlay_measure(job->context, *layout, choice->measure, &value));
    pthread_mutex_lock(&choice->lock);
    choice->has_map |= code == EXIT_YES;
    if (code == EXIT_YES && value >= 0 &&
        is_better(choice, request->given[OPTION_MOST] != NULL, value, inlay_seed(*layout))) {
        inlay_layout *worse = choice->best;
        choice->best = *layout;
        choice->value = value;
        *layout = worse;
    }
    pthread_mutex_unlock(&choice->lock);
    return code;
}

enum exit_code choice_write(const struct choice *choice, const struct cli_job *job)
{
    const char *sheet = job->request->given[OPTION_SHEET];
    const char *table = job->request->given[OPTION_MEASURES];
    const uint64_t seed = choice->best ? inlay_seed(choice->best) : 0;
    enum exit_code code = EXIT_YES;
    if (sheet)
        code = tell(job, inlay_write_sheet(job->context, choice->sheet, choice->best ? &seed : NULL,
                                           sheet));
    if (table && code == EXIT_YES)
        code = tell(job, inlay_write_measures(job->context, choice->sheet, table));
    return code;
}

enum exit_code choice_tell(const struct choice *choice, const struct cli_job *job)
{
    const struct request *request = job->request;
    const char *name = inlay_measure_name(request->scenario, choice->measure);
    if (choice->has_map && !choice->best) {
        usage_error("no map was chosen, since '%s' has no value on any", name);
        usage_hint("a way that does not exist has no length, and a count of no group no number");
        return EXIT_ERROR;
    }
    if (choice->best && !request->given[OPTION_QUIET])
        fprintf(job->err, "seed %" PRIu64 " has the %s '%s': %" PRId64 "\n",
                inlay_seed(choice->best), request->given[OPTION_MOST] ? "highest" : "lowest", name,
                choice->value);
    return EXIT_YES;
}
