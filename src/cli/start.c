/* inlay import and inlay init, which start a rule file. */
#include "cli/commands.h"
#include "cli/writes.h"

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
    const struct cli_job job = main_job(request);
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
    if (code == EXIT_YES && speaks_to_a_person(request))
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
    const struct cli_job job = main_job(request);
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
