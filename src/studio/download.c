#include "studio/download.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "studio/grid.h"

static const struct format {
    const char *title, *ending;
    const char *layered_ending; /* for a map of several layers, where a file holds only one */
    inlay_format format;
} FORMATS[] = {
    {"Picture (.png)", .ending = ".png"},
    {"Tiled (.tmx)", .ending = ".tmx"},
    {"Tiled (.tmj)", .ending = ".tmj"},
    {"LDtk (.ldtk)", .ending = ".ldtk"},
    {"Layout (.json)", .ending = ".json"},
    {"Lua (.lua)", .ending = ".lua"},
    {"MagicaVoxel (.vox)", .ending = ".vox"},
    {"Indices (.csv)", ".csv", "-{layer}.csv", INLAY_BY_ENDING},
    {"Indices as a picture (.png)", "-index.png", "-index-{layer}.png", INLAY_INDEX_PNG},
    {"Text (.txt)", .ending = ".txt"},
};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

static const char *ending_of(const struct format *format, const inlay_scenario *scenario)
{
    return format->layered_ending && count_layers(scenario) > 1 ? format->layered_ending
                                                                : format->ending;
}

static const char *without_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Maps name their art by a relative path, which is then right for a file beside the rules. */
static void find_stem(const char *path, char stem[PATH_MAX])
{
    snprintf(stem, PATH_MAX, "%s", path);
    char *name = stem + (without_folder(stem) - stem), *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    while ((name = strpbrk(name, "{}")))
        *name = '-';
}

static bool take_file(void *data, const char *path, const void *bytes, size_t size)
{
    struct reply *reply = data;
    reply_push(reply, reply_list(reply, "files"),
               json_pack("{s:o, s:o}", "name", text_value(without_folder(path)), "bytes",
                         reply_block(reply, bytes, size)));
    return !reply->has_failed;
}

void files_into_reply(struct call *call)
{
    reply_list(&call->reply, "files");
    inlay_set_file_writer(call->context, take_file, &call->reply);
}

void describe_formats(struct call *call, const inlay_scenario *scenario)
{
    char stem[PATH_MAX];
    json_t *list = reply_list(&call->reply, "formats");
    find_stem(call->workshop->options.path, stem);
    reply_set(&call->reply, "stem", text_value(stem));
    for (const struct format *format = FORMATS; format < FORMATS + FORMAT_COUNT; format++)
        reply_push(&call->reply, list,
                   json_pack("{s:s, s:s, s:s}", "title", format->title, "ending",
                             ending_of(format, scenario), "option",
                             format->format == INLAY_INDEX_PNG ? "--index-png" : "-o"));
}

enum answer job_download(struct call *call)
{
    const struct item *result = call->result;
    char stem[PATH_MAX], name[PATH_MAX + 64];
    size_t number;
    if (!call_number(call, "format", FORMAT_COUNT, &number))
        return MALFORMED;
    find_stem(call->workshop->options.path, stem);
    snprintf(name, sizeof name, "%s-%" PRIu64 "%s%s", stem, inlay_seed(result->layout),
             result->is_edited ? "-edited" : "",
             ending_of(&FORMATS[number], call->rules->scenario));
    files_into_reply(call);
    call_note(call,
              inlay_write_layout(call->context, result->layout, FORMATS[number].format, name));
    return ANSWERED;
}
