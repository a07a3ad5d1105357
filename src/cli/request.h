/* What the command line asks for, and the tables of commands and options. */
#ifndef INLAY_CLI_REQUEST_H
#define INLAY_CLI_REQUEST_H

#include <stdio.h>

#include "inlay.h"

/* The higher, the worse: a batch exits with the highest. */
enum exit_code { EXIT_YES, EXIT_NO, EXIT_ERROR, EXIT_UNDECIDED };

enum command_id {
    GENERATE,
    REFUTE,
    COUNT,
    CHECK,
    DRAW,
    REPAIR,
    TILESET,
    IMPORT,
    INIT,
    COMPILE,
    COVER,
    STUDIO,
    COMMANDS
};

enum option_id {
    OPTION_OUTPUT,
    OPTION_INDEX_PNG,
    OPTION_SEED,
    OPTION_CHUNK,
    OPTION_SIZE,
    OPTION_SET,
    OPTION_INCLUDE,
    OPTION_SCALE,
    OPTION_TILE_SIZE,
    OPTION_FROM,
    OPTION_REDO,
    OPTION_KEEP,
    OPTION_WAS,
    OPTION_AT,
    OPTION_MOST,
    OPTION_LEAST,
    OPTION_SHEET,
    OPTION_MEASURES,
    OPTION_PICTURE,
    OPTION_CERTIFICATE,
    OPTION_JSON,
    OPTION_NO_FIX,
    OPTION_DEPFILE,
    OPTION_COUNT,
    OPTION_ALL,
    OPTION_LIMIT,
    OPTION_SHARD,
    OPTION_SPRITES,
    OPTION_PATTERNS,
    OPTION_PAIRS,
    OPTION_WANGSET,
    OPTION_SUBSET,
    OPTION_FORCE,
    OPTION_PORT,
    OPTION_TIMEOUT,
    OPTION_MAX_NODES,
    OPTION_THREADS,
    OPTION_ENGINE,
    OPTION_STATS,
    OPTION_TRACE,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTIONS
};

struct named_output {
    inlay_format format;
    const char *name;
};

enum { MAX_BATCH_LENGTH = 1000000 };

struct chunk_range {
    int32_t x, y, columns, rows;
};

struct request {
    const struct command *command; /* NULL where none was named */
    char **argv;
    const char **operands; /* NULL follows the last */
    size_t operand_count;
    const char *given[OPTIONS]; /* the last value of each option; "" for a flag; or NULL */
    struct named_output *outputs;
    size_t output_count;
    /* Each option that changes the rules and then its value, for the studio. NULL follows them. */
    const char **loading_arguments;
    size_t loading_count;
    uint64_t first_seed, last_seed;
    uint16_t port;
    int32_t at_x, at_y;
    uint64_t timeout_ms;      /* of --timeout, or 0 */
    uint64_t started_ms;      /* by now_ms(), when --timeout began to count */
    uint64_t search_ms;       /* the time limit of a search, by default or by --timeout; or 0 */
    inlay_context *context;   /* with the options applied */
    inlay_scenario *scenario; /* for a command whose first operand is a rule file */

    /* With --chunk, `scenario` is the chunks; or the first of them, if each gets its own files. */
    struct chunk_range chunks;
    inlay_scenario *world; /* the rule file then */
    bool splits_chunks;
};

/* The section of --most or --least, or NULL. */
static inline const char *chosen_by(const struct request *request)
{
    const char *most = request->given[OPTION_MOST];
    return most ? most : request->given[OPTION_LEAST];
}

static inline bool is_choosing(const struct request *request)
{
    return chosen_by(request) || request->given[OPTION_SHEET] || request->given[OPTION_MEASURES];
}

static inline bool is_batch(const struct request *request)
{
    return request->first_seed != request->last_seed || is_choosing(request) ||
           request->splits_chunks;
}

struct command {
    const char *name, *operands, *summary;
    const char *exits, *examples;
    bool needs_no_operand, takes_two_operands, takes_many_operands; /* else exactly one */
    bool loads_by_itself; /* its rule file, again and again */
    bool is_timed;        /* has a time limit unless told otherwise */
    enum exit_code (*run)(const struct request *request);
};

struct option_entry;

/* Reports its own errors. */
typedef bool option_reader(struct request *request, const struct option_entry *option,
                           const char *value);

struct option_entry {
    const char *name;
    const char *value; /* what the help calls it; NULL for a flag */
    uint32_t commands; /* a bit for each that takes it */
    const char *help;
    option_reader *read; /* NULL where `given` is enough, as for a flag */
    inlay_option setting;
    char letter;
};

extern const struct command COMMAND_TABLE[COMMANDS];
extern const struct option_entry OPTION_TABLE[OPTIONS];

static inline bool option_applies(const struct option_entry *option, const struct command *command)
{
    return (option->commands >> (command - COMMAND_TABLE)) & 1;
}

/* False after reporting an error. The request starts zeroed, and must be freed either way. */
bool request_parse(struct request *request, int argc, char **argv);
void request_free(struct request *request);

/* The help of a command or, for NULL, of the program. */
void print_help(FILE *file, const struct command *command);

#endif
