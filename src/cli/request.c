/* Reads the command line into a request. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

enum { DEFAULT_TIMEOUT_MS = 60000 };

/* What getopt_long() gives for an operand, and for long option 0. */
enum { OPERAND = 1, FIRST_LONG = 256 };

/* An option with its value or, where `option` is NULL, an operand. */
struct argument {
    const struct option_entry *option;
    const char *text;
};

struct argument_list {
    struct argument *at;
    size_t count;
};

static bool refuse_option(const char *argument)
{
    const char *names[OPTIONS];
    char name[64];
    for (size_t i = 0; i < OPTIONS; i++)
        names[i] = OPTION_TABLE[i].name;
    const int length = (int)strcspn(argument, "=");
    const int dashes = (int)strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", length - dashes, argument + dashes);
    const char *nearest = inlay_nearest_word(name, names, OPTIONS);
    for (size_t i = 0; !nearest && strlen(name) > 1 && i < OPTIONS; i++)
        if (strncmp(names[i], name, strlen(name)) == 0)
            nearest = names[i];
    if (nearest && dashes == 2 && strcmp(nearest, name) == 0)
        return usage_error("--%s takes no value", name);
    usage_error("unknown option '%.*s'", length, argument);
    return nearest ? usage_hint("did you mean '--%s'?", nearest)
                   : usage_hint("'inlay COMMAND --help' lists the options");
}

/* NULL for an unknown option, and for a shortened one, which a later option could change. */
static const struct option_entry *find_option(int code, const char *argument)
{
    if (code >= FIRST_LONG) {
        const struct option_entry *option = &OPTION_TABLE[code - FIRST_LONG];
        return strcspn(argument + 2, "=") == strlen(option->name) ? option : NULL;
    }
    for (size_t i = 0; i < OPTIONS; i++)
        if (OPTION_TABLE[i].letter && OPTION_TABLE[i].letter == code)
            return &OPTION_TABLE[i];
    return NULL;
}

static void describe_options(struct option *longs, char *letters)
{
    letters = stpcpy(letters, "-:");
    for (int i = 0; i < OPTIONS; i++) {
        const struct option_entry *option = &OPTION_TABLE[i];
        longs[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, FIRST_LONG + i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->value)
            *letters++ = ':';
    }
}

/* Options without a value are only noted in `given`, so `words` needs room for argc. */
static bool split_words(struct request *request, int argc, char **argv, struct argument_list *words)
{
    struct option longs[OPTIONS + 1] = {0};
    char letters[2 * OPTIONS + 3] = {0};
    describe_options(longs, letters);
    for (int at = optind, code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;
         at = optind) {
        const struct option_entry *option = find_option(code == ':' ? optopt : code, argv[at]);
        if (code != OPERAND && !option)
            return refuse_option(argv[at]);
        if (option && option->value && (code == ':' || !*optarg || strncmp(optarg, "--", 2) == 0))
            return usage_error("%s needs a value: %s", argv[at], option->value);
        if (option)
            request->given[option - OPTION_TABLE] = option->value ? optarg : "";
        if (!option || option->value)
            words->at[words->count++] = (struct argument){option, optarg};
    }
    while (optind < argc)
        words->at[words->count++] = (struct argument){NULL, argv[optind++]};
    return true;
}

static bool choose_command(struct request *request, const char *name)
{
    const char *names[COMMANDS];
    if (strcmp(name, "help") == 0) {
        request->given[OPTION_HELP] = "";
        return true;
    }
    for (size_t i = 0; i < COMMANDS; i++) {
        names[i] = COMMAND_TABLE[i].name;
        if (strcmp(name, names[i]) == 0) {
            request->command = &COMMAND_TABLE[i];
            return true;
        }
    }
    const char *nearest = inlay_nearest_word(name, names, COMMANDS);
    usage_error("unknown command '%s'", name);
    if (strchr(name, '.'))
        return usage_hint("to draw a map: inlay generate %s", name);
    return nearest ? usage_hint("did you mean '%s'?", nearest)
                   : usage_hint("'inlay --help' lists the commands");
}

static bool only_asks_for_text(const struct request *request)
{
    return request->given[OPTION_HELP] || request->given[OPTION_VERSION];
}

static bool hint_usage(const struct command *command)
{
    return usage_hint("usage: inlay %s %s [OPTIONS]", command->name, command->operands);
}

static bool take_operands(struct request *request, const struct argument_list *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const struct argument *word = &words->at[i];
        if (word->option)
            continue;
        if (!request->command) {
            if (!choose_command(request, word->text))
                return false;
        } else if (request->command->takes_many_operands ||
                   request->operand_count < (request->command->takes_two_operands ? 2 : 1)) {
            request->operands[request->operand_count++] = word->text;
        } else if (!only_asks_for_text(request)) {
            usage_error("one name too many: '%s'", word->text);
            return hint_usage(request->command);
        }
    }
    if (!request->command || only_asks_for_text(request) || request->operand_count > 0 ||
        request->command->needs_no_operand)
        return true;
    usage_error("%s needs a file to read", request->command->name);
    return hint_usage(request->command);
}

static bool take_options(struct request *request, const struct argument_list *words)
{
    const struct command *command = request->command;
    request->search_ms = command->is_timed ? DEFAULT_TIMEOUT_MS : 0;
    inlay_set_option(request->context, INLAY_TIMEOUT_MS, request->search_ms);
    for (size_t i = 0; i < OPTIONS; i++) {
        const struct option_entry *option = &OPTION_TABLE[i];
        if (request->given[i] && !option_applies(option, command)) {
            usage_error("%s does not take --%s", command->name, option->name);
            return usage_hint("'inlay %s --help' lists its options", command->name);
        }
    }
    for (size_t i = 0; i < words->count; i++) {
        const struct option_entry *option = words->at[i].option;
        if (option && option->read && !option->read(request, option, words->at[i].text))
            return false;
    }
    if (request->given[OPTION_DEPFILE] && request->output_count == 0 &&
        !request->given[OPTION_PICTURE] && !request->given[OPTION_CERTIFICATE] &&
        !request->given[OPTION_SHEET] && !request->given[OPTION_MEASURES])
        return usage_error("--depfile needs a file to be written, such as -o FILE");
    return true;
}

bool request_parse(struct request *request, int argc, char **argv)
{
    struct argument_list words = {calloc((size_t)argc + 1, sizeof *words.at), 0};
    request->outputs = calloc((size_t)argc + 1, sizeof *request->outputs);
    request->operands = calloc((size_t)argc + 1, sizeof *request->operands);
    request->loading_arguments = calloc(2 * (size_t)argc + 1, sizeof *request->loading_arguments);
    request->argv = argv;
    request->context = inlay_context_new();
    bool is_well = words.at && request->outputs && request->operands &&
                   request->loading_arguments && request->context;
    if (!is_well)
        print_no_memory();
    is_well = is_well && split_words(request, argc, argv, &words) && take_operands(request, &words);
    if (is_well && request->command && !only_asks_for_text(request))
        is_well = take_options(request, &words);
    free(words.at);
    return is_well;
}

void request_free(struct request *request)
{
    inlay_scenario_free(request->scenario);
    inlay_scenario_free(request->world);
    inlay_context_free(request->context);
    free(request->outputs);
    free(request->operands);
    free(request->loading_arguments);
}
