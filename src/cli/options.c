/* The table of options, from which both parsing and help come, and the readers of their values. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/console.h"
#include "cli/progress.h"

static const double MAX_SECONDS = 1e12;

static bool refuse(const struct option_entry *option, const char *value, const char *wanted)
{
    return usage_error("--%s takes %s, not '%s'", option->name, wanted, value);
}

/* Reads digits and moves past them. */
static bool scan_number(const char **text, uint64_t *number)
{
    if (**text < '0' || **text > '9')
        return false;
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0;
}

/* Reads "A", which gives B too, or "A", `joint`, "B". */
static bool scan_pair(const char *text, const char *joint, uint64_t *a, uint64_t *b)
{
    if (!scan_number(&text, a))
        return false;
    *b = *a;
    if (strncasecmp(text, joint, strlen(joint)) != 0)
        return !*text;
    text += strlen(joint);
    return scan_number(&text, b) && !*text;
}

static bool set(struct request *request, inlay_option setting, uint64_t value)
{
    return succeeded(request, inlay_set_option(request->context, setting, value));
}

static bool read_positive(struct request *request, const struct option_entry *option,
                          const char *value)
{
    const char *rest = value;
    uint64_t number;
    if (!scan_number(&rest, &number) || *rest || number == 0)
        return refuse(option, value, "a whole number from 1");
    return set(request, option->setting, number);
}

static bool read_output(struct request *request, const struct option_entry *option,
                        const char *value)
{
    const bool is_index = option == &OPTION_TABLE[OPTION_INDEX_PNG];
    request->outputs[request->output_count++] =
        (struct named_output){is_index ? INLAY_INDEX_PNG : INLAY_BY_ENDING, value};
    return true;
}

static bool read_seed(struct request *request, const struct option_entry *option, const char *value)
{
    if (!scan_pair(value, "..", &request->first_seed, &request->last_seed) ||
        request->last_seed < request->first_seed)
        return refuse(option, value, "a number from 0 to 2^64-1, or a range such as 1..100");
    if (request->last_seed != request->first_seed && request->command != &COMMAND_TABLE[GENERATE])
        return usage_error("only generate takes a range of seeds");
    if (request->last_seed - request->first_seed >= MAX_BATCH_LENGTH)
        return usage_error("the batch %s is past the limit on batch length, %d seeds", value,
                           MAX_BATCH_LENGTH);
    return true;
}

static void note_loading(struct request *request, const char *option, const char *value)
{
    request->loading_arguments[request->loading_count++] = option;
    request->loading_arguments[request->loading_count++] = value;
}

static bool read_size(struct request *request, const struct option_entry *option, const char *value)
{
    char setting[128];
    if (snprintf(setting, sizeof setting, "map.size=%s", value) >= (int)sizeof setting)
        return refuse(option, value, "a size such as 64x48");
    note_loading(request, "--size", value);
    return succeeded(request, inlay_override(request->context, setting));
}

static bool read_text(struct request *request, const struct option_entry *option, const char *value)
{
    const bool is_setting = option == &OPTION_TABLE[OPTION_SET];
    note_loading(request, is_setting ? "--set" : "-I", value);
    return succeeded(request, is_setting ? inlay_override(request->context, value)
                                         : inlay_add_include_folder(request->context, value));
}

static bool read_tile_size(struct request *request, const struct option_entry *option,
                           const char *value)
{
    uint64_t width, height;
    if (!scan_pair(value, "x", &width, &height) || width == 0 || height == 0)
        return refuse(option, value, "a number of pixels such as 8 or 16x24");
    if (request->command == &COMMAND_TABLE[IMPORT])
        return set(request, INLAY_SCREENSHOT_TILE_WIDTH, width) &&
               set(request, INLAY_SCREENSHOT_TILE_HEIGHT, height);
    return set(request, INLAY_TILE_WIDTH, width) && set(request, INLAY_TILE_HEIGHT, height);
}

static bool read_window(struct request *request, const struct option_entry *option,
                        const char *value)
{
    uint64_t width, height;
    if (!scan_pair(value, "x", &width, &height) || width == 0 || height == 0)
        return refuse(option, value, "a number of cells such as 3 or 3x2");
    return set(request, INLAY_WINDOW_WIDTH, width) && set(request, INLAY_WINDOW_HEIGHT, height);
}

/* Reads a whole number of either sign and moves past it. */
static bool scan_coordinate(const char **text, int32_t *coordinate)
{
    const bool is_negative = **text == '-';
    uint64_t size;
    *text += is_negative;
    if (!scan_number(text, &size) || size > INT32_MAX)
        return false;
    *coordinate = is_negative ? -(int32_t)size : (int32_t)size;
    return true;
}

static bool read_place(struct request *request, const struct option_entry *option,
                       const char *value)
{
    const char *rest = value;
    return (scan_coordinate(&rest, &request->at_x) && *rest++ == ',' &&
            scan_coordinate(&rest, &request->at_y) && !*rest) ||
           refuse(option, value, "a cell such as 8,4 or -8,0");
}

/* Reads "A" or "A..B" and moves past it. */
static bool scan_span(const char **text, int32_t *first, int32_t *count)
{
    if (!scan_coordinate(text, first))
        return false;
    int32_t last = *first;
    if (strncmp(*text, "..", 2) == 0) {
        *text += 2;
        if (!scan_coordinate(text, &last) || last < *first)
            return false;
    }
    const int64_t more = (int64_t)last - *first;
    *count = more < INT32_MAX ? (int32_t)more + 1 : INT32_MAX;
    return true;
}

static bool read_chunks(struct request *request, const struct option_entry *option,
                        const char *value)
{
    struct chunk_range *chunks = &request->chunks;
    const char *rest = value;
    if (scan_span(&rest, &chunks->x, &chunks->columns) && *rest++ == ',') {
        rest += strspn(rest, " ");
        if (scan_span(&rest, &chunks->y, &chunks->rows) && !*rest)
            return true;
    }
    refuse(option, value, "a place such as 3,-1, or ranges such as -2..2,0..4");
    return usage_hint("a range rises, and a number is at most 2147483647 either way");
}

static bool read_port(struct request *request, const struct option_entry *option, const char *value)
{
    const char *rest = value;
    uint64_t port;
    if (!scan_number(&rest, &port) || *rest || port > UINT16_MAX)
        return refuse(option, value, "a number from 0 to 65535");
    request->port = (uint16_t)port;
    return true;
}

static bool read_shard(struct request *request, const struct option_entry *option,
                       const char *value)
{
    uint64_t shard, shards;
    if (!strchr(value, '/') || !scan_pair(value, "/", &shard, &shards) || shard == 0 ||
        shard > shards)
        return refuse(option, value, "I/N with I from 1 to N, such as 3/16");
    return set(request, INLAY_SHARDS, shards) && set(request, INLAY_SHARD, shard - 1);
}

/* The program never leaves the C locale, so the decimal sign is a point. */
static bool read_timeout(struct request *request, const struct option_entry *option,
                         const char *value)
{
    char *end;
    const double seconds = strtod(value, &end);
    if (*end || value[strspn(value, "0123456789.")] || seconds > MAX_SECONDS)
        return refuse(option, value, "a number of seconds such as 30 or 0.5");
    const uint64_t milliseconds = (uint64_t)(seconds * 1000);
    request->timeout_ms = milliseconds == 0 && seconds > 0 ? 1 : milliseconds;
    request->search_ms = request->timeout_ms;
    request->started_ms = now_ms();
    return set(request, INLAY_TIMEOUT_MS, 0) &&
           set(request, INLAY_DEADLINE_MS, request->timeout_ms);
}

static bool read_engine(struct request *request, const struct option_entry *option,
                        const char *value)
{
    static const char *const NAMES[] = {
        [INLAY_ENGINE_AUTO] = "auto", [INLAY_ENGINE_LINKS] = "links", [INLAY_ENGINE_BITS] = "bits"};
    for (uint64_t engine = 0; engine < sizeof NAMES / sizeof *NAMES; engine++)
        if (strcasecmp(value, NAMES[engine]) == 0)
            return set(request, INLAY_ENGINE, engine);
    return refuse(option, value, "auto, links or bits");
}

static bool has_ending(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

/* These files are written when the search has ended: a wrong name must not wait for that. */
static bool read_picture(struct request *request, const struct option_entry *option,
                         const char *value)
{
    (void)request;
    return has_ending(value, ".png") || refuse(option, value, "the name of a .png file");
}

static bool read_table(struct request *request, const struct option_entry *option,
                       const char *value)
{
    (void)request;
    return has_ending(value, ".csv") || strncmp(value, "/dev/", 5) == 0 ||
           refuse(option, value, "the name of a .csv file");
}

static bool read_certificate(struct request *request, const struct option_entry *option,
                             const char *value)
{
    (void)request;
    return has_ending(value, ".cnf") || has_ending(value, ".txt") ||
           refuse(option, value, "the name of a .cnf or a .txt file");
}

#define IN(command) (1U << (command))

enum {
    DECIDING = IN(GENERATE) | IN(REFUTE) | IN(REPAIR),
    COUNTING = IN(COUNT) | IN(COVER),
    SEARCHING = DECIDING | COUNTING,
    DRAWING = DECIDING | IN(CHECK) | IN(DRAW) | IN(TILESET),
    LOADING = DRAWING | IN(COUNT) | IN(COMPILE) | IN(STUDIO),
    BUILDING = DECIDING | IN(DRAW) | IN(TILESET) | IN(IMPORT) | IN(COMPILE),
    EVERY = IN(COMMANDS) - 1
};

const struct option_entry OPTION_TABLE[OPTIONS] = {
    [OPTION_OUTPUT] = {"output", "FILE", BUILDING | IN(INIT),
                       "write this file, in the format of its ending", .read = read_output,
                       .letter = 'o'},
    [OPTION_INDEX_PNG] = {"index-png", "FILE", DECIDING | IN(DRAW),
                          "write a 16-bit grey pixel for each cell: its index",
                          .read = read_output},
    [OPTION_SEED] = {"seed", "N", DECIDING | IN(DRAW) | IN(COVER) | IN(STUDIO),
                     "which one to draw; generate takes a batch too: A..B", .read = read_seed},
    [OPTION_CHUNK] = {"chunk", "X,Y", IN(GENERATE) | IN(CHECK) | IN(DRAW),
                      "a chunk of an endless world, or a range: -2..2,0..4", .read = read_chunks},
    [OPTION_SIZE] = {"size", "WxH", LOADING, "override the map's size", .read = read_size},
    [OPTION_SET] = {"set", "SECTION.KEY=VALUE", LOADING, "override a key: map.wrap=both",
                    .read = read_text},
    [OPTION_INCLUDE] = {"include", "DIR", LOADING, "look for included files here too",
                        .read = read_text, .letter = 'I'},
    [OPTION_SCALE] = {"scale", "N", DRAWING, "enlarge pictures N times", .read = read_positive,
                      .setting = INLAY_SCALE},
    [OPTION_TILE_SIZE] = {"tile-size", "N", DRAWING | IN(IMPORT),
                          "tiles in pictures are N pixels wide, or WxH", .read = read_tile_size},
    [OPTION_FROM] = {"from", "LAYOUT", IN(GENERATE), .help = "start from this map, and ..."},
    [OPTION_REDO] = {"redo", "LIST", IN(GENERATE),
                     .help = "... draw anew only what touches these regions and layers"},
    [OPTION_KEEP] = {"keep", "LIST", IN(REPAIR),
                     .help = "these regions and layers must not change"},
    [OPTION_WAS] = {"was", "OLD", IN(REPAIR),
                    .help = "what was painted since this map must not change"},
    [OPTION_AT] = {"at", "X,Y", IN(REPAIR), "where a layout of another size lies on the map",
                   .read = read_place},
    [OPTION_MOST] = {"most", "SECTION", IN(GENERATE),
                     .help = "of a batch, write only the map with the highest measure"},
    [OPTION_LEAST] = {"least", "SECTION", IN(GENERATE), .help = "... or with the lowest"},
    [OPTION_SHEET] = {"sheet", "F.png", IN(GENERATE),
                      "draw all maps of a batch, with their measures", .read = read_picture},
    [OPTION_MEASURES] = {"measures", "F.csv", IN(GENERATE), "write the measures of each seed",
                         .read = read_table},
    [OPTION_PICTURE] = {"picture", "F.png", DECIDING | IN(CHECK),
                        "draw faults or changes, or else areas and a winning play",
                        .read = read_picture},
    [OPTION_CERTIFICATE] = {"certificate", "FILE", IN(REFUTE),
                            "write the proof as clauses (.cnf) or weights (.txt)",
                            .read = read_certificate},
    [OPTION_JSON] = {"json", NULL, IN(REFUTE) | IN(CHECK) | IN(REPAIR),
                     .help = "print the report as JSON"},
    [OPTION_NO_FIX] = {"no-fix", NULL, DECIDING,
                       .help = "where no map is found, do not look for a change that gives one"},
    [OPTION_DEPFILE] = {"depfile", "FILE", BUILDING | IN(CHECK),
                        .help = "list the files that were read, for Make or Ninja"},
    [OPTION_COUNT] = {"count", NULL, IN(COVER), .help = "print the number of solutions"},
    [OPTION_ALL] = {"all", NULL, IN(COVER), .help = "print each solution"},
    [OPTION_LIMIT] = {"limit", "N", COUNTING, "stop at N", .read = read_positive,
                      .setting = INLAY_COUNT_LIMIT},
    [OPTION_SHARD] = {"shard", "I/N", COUNTING, "count part I of N; the parts add up to the whole",
                      .read = read_shard},
    [OPTION_SPRITES] = {"sprites", NULL, IN(TILESET),
                        .help = "draw each [atlas] instead, with the numbers of its sprites"},
    [OPTION_PATTERNS] = {"patterns", "N", IN(IMPORT),
                         "learn a sample's windows of N by N cells, or WxH", .read = read_window},
    [OPTION_PAIRS] = {"pairs", NULL, IN(IMPORT),
                      .help = "learn only which tiles of a Tiled map meet"},
    [OPTION_WANGSET] = {"wangset", "NAME", IN(IMPORT),
                        .help = "which terrain set of Tiled's (default: the first)"},
    [OPTION_SUBSET] = {"subset", "NAME", IN(IMPORT),
                       .help = "which subset of a WFC tile set (default: all tiles)"},
    [OPTION_FORCE] = {"force", NULL, IN(IMPORT) | IN(INIT),
                      .help = "replace a rule file that exists"},
    [OPTION_PORT] = {"port", "N", IN(STUDIO), "serve on this port (default: any that is free)",
                     .read = read_port},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", SEARCHING | IN(COMPILE) | IN(STUDIO),
                        "for the whole run; 0 is none (default: 60 for a search, none for a count)",
                        .read = read_timeout},
    [OPTION_MAX_NODES] = {"max-nodes", "N", SEARCHING | IN(STUDIO),
                          "a limit that ends alike on every machine", .read = read_positive,
                          .setting = INLAY_MAX_NODES},
    [OPTION_THREADS] = {"threads", "N", EVERY, "default: all processors; never changes a result",
                        .read = read_positive, .setting = INLAY_THREADS},
    [OPTION_ENGINE] = {"engine", "NAME", SEARCHING, "auto, links or bits; never changes a result",
                       .read = read_engine},
    [OPTION_STATS] = {"stats", NULL, SEARCHING, .help = "report the engine, nodes and time"},
    [OPTION_TRACE] = {"trace", NULL, DECIDING | IN(COUNT),
                      .help = "tell each step of the search, with its time"},
    [OPTION_QUIET] = {"quiet", NULL, EVERY, "show no progress and no warnings", .letter = 'q'},
    [OPTION_HELP] = {"help", NULL, EVERY, "show this help", .letter = 'h'},
    [OPTION_VERSION] = {"version", NULL, EVERY,
                        .help = "show the version and the generator number"},
};
