/* The commands that search for nothing: check, tileset, compile, import and init. */
#include <unistd.h>

#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/writes.h"

typedef inlay_status scenario_writer(inlay_context *, const inlay_scenario *, const char *path);

/* A build stays quiet on success; a person is told. */
static bool is_watched(const struct request *request)
{
    return !request->given[OPTION_QUIET] && isatty(STDERR_FILENO);
}

static enum exit_code report_check(const struct task *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    const char *picture = request->given[OPTION_PICTURE];
    inlay_report *report;
    enum exit_code code = tell(job, inlay_check(job->context, request->scenario, layout, &report));
    if (code == EXIT_YES && !inlay_message_at(job->context, 0) && is_watched(request))
        fputs("all is well\n", stderr);
    if (report && !is_interrupted())
        print_report(request, report);
    if (code <= EXIT_NO && picture && writes_begin(job)) {
        const enum exit_code drawn =
            writes_end(job, tell(job, inlay_write_picture(job->context, report, picture)),
                       request->given[OPTION_DEPFILE]);
        code = drawn == EXIT_YES ? code : drawn;
    }
    inlay_report_free(report);
    return code;
}

enum exit_code run_check(const struct request *request)
{
    const struct task job = main_job(request);
    const char *name = request->operands[1];
    inlay_layout *layout = NULL;
    enum exit_code code = EXIT_YES;
    if (name) {
        code = tell(&job, inlay_read_layout(job.context, request->scenario, name, &layout));
    } else if (request->given[OPTION_PICTURE]) {
        usage_error("--picture marks the faults of a layout: name one after the rule file");
        code = EXIT_ERROR;
    }
    if (code == EXIT_YES)
        code = report_check(&job, layout);
    inlay_layout_free(layout);
    return code;
}

static enum exit_code write_outputs(const struct task *job, scenario_writer *write_one)
{
    const struct request *request = job->request;
    if (!writes_begin(job))
        return EXIT_UNDECIDED;
    enum exit_code code = EXIT_YES;
    for (size_t i = 0; code == EXIT_YES && i < request->output_count; i++)
        code = tell(job, write_one(job->context, request->scenario, request->outputs[i].name));
    return writes_end(job, code, request->given[OPTION_DEPFILE]);
}

enum exit_code run_tileset(const struct request *request)
{
    const struct task job = main_job(request);
    if (request->output_count > 0)
        return write_outputs(&job, inlay_write_tileset);
    usage_error("tileset needs a file to write: -o tiles.png");
    return EXIT_ERROR;
}

enum exit_code run_compile(const struct request *request)
{
    const struct task job = main_job(request);
    const char *size;
    enum exit_code code = write_outputs(&job, inlay_write_matrix);
    if (code == EXIT_YES)
        code = tell(&job, inlay_describe_matrix(job.context, request->scenario, &size));
    if (code == EXIT_YES)
        fputs(size, stdout);
    if (code == EXIT_UNDECIDED)
        tell_undecided(&job, "");
    return code;
}

static inlay_status import(const struct request *request, const char *rules)
{
    inlay_set_option(request->context, INLAY_PAIRS, request->given[OPTION_PAIRS] != NULL);
    if (request->operand_count > 1)
        return inlay_import_samples(request->context, request->operands, request->operand_count,
                                    rules);
    return inlay_import(request->context, request->operands[0], request->given[OPTION_WANGSET],
                        request->given[OPTION_SUBSET], rules);
}

/* Writes `rules` from what the operands name. */
static enum exit_code start_rules(const struct request *request, const char *rules)
{
    const struct task job = main_job(request);
    const char *const *given = request->given;
    if (request->output_count > 1) {
        usage_error("%s writes one rule file, so it takes one -o", request->command->name);
        return EXIT_ERROR;
    }
    inlay_set_option(job.context, INLAY_FORCE, given[OPTION_FORCE] != NULL);
    if (!writes_begin(&job))
        return EXIT_UNDECIDED;
    const inlay_status status = request->command == &COMMAND_TABLE[INIT]
                                    ? inlay_init(job.context, request->operands[0], rules)
                                    : import(request, rules);
    const enum exit_code code = writes_end(&job, tell(&job, status), given[OPTION_DEPFILE]);
    if (code == EXIT_YES && is_watched(request))
        fprintf(stderr, "Wrote %s. To draw a map: inlay generate %s -o map.png\n", rules, rules);
    return code;
}

enum exit_code run_import(const struct request *request)
{
    if (request->output_count == 0)
        usage_error("import needs a file to write: -o rules.ini");
    else if (request->operand_count > 1 &&
             (request->given[OPTION_WANGSET] || request->given[OPTION_SUBSET]))
        usage_error("--wangset and --subset choose from one tile set, so name one file");
    else
        return start_rules(request, request->outputs[0].name);
    return EXIT_ERROR;
}

static enum exit_code list_templates(const struct request *request)
{
    const struct task job = main_job(request);
    const char *list;
    if (request->output_count > 0 || request->given[OPTION_FORCE]) {
        usage_error("name a template to start from; 'inlay init' alone lists them");
        return EXIT_ERROR;
    }
    const enum exit_code code = tell(&job, inlay_list_templates(job.context, &list));
    if (code == EXIT_YES)
        fputs(list, stdout);
    return code;
}

enum exit_code run_init(const struct request *request)
{
    const char *name = request->operands[0];
    char rules[256];
    if (!name)
        return list_templates(request);
    snprintf(rules, sizeof rules, "%s.ini", name);
    return start_rules(request, request->output_count ? request->outputs[0].name : rules);
}
