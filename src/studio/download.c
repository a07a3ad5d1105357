#include "studio/download.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "studio/grid.h"

static const struct format {
    const char *title, *extension;
    bool holds_one_layer;
    inlay_format format; /* an index PNG also holds only one storey */
} FORMATS[] = {
    {"Picture (.png)", .extension = ".png"},
    {"Tiled (.tmx)", .extension = ".tmx"},
    {"Tiled (.tmj)", .extension = ".tmj"},
    {"LDtk (.ldtk)", .extension = ".ldtk"},
    {"Layout (.json)", .extension = ".json"},
    {"Lua (.lua)", .extension = ".lua"},
    {"MagicaVoxel (.vox)", .extension = ".vox"},
    {"Indices (.csv)", ".csv", .holds_one_layer = true},
    {"Indices as a picture (.png)", ".png", .holds_one_layer = true, INLAY_INDEX_PNG},
    {"Text (.txt)", .extension = ".txt"},
};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

/* What follows the seed in a file's name. */
struct ending {
    char text[32];
};

static struct ending ending_of(const struct format *format, const inlay_scenario *scenario)
{
    const bool is_index = format->format == INLAY_INDEX_PNG;
    struct ending ending;
    snprintf(ending.text, sizeof ending.text, "%s%s%s%s", is_index ? "-index" : "",
             format->holds_one_layer && count_layers(scenario) > 1 ? "-{layer}" : "",
             is_index && inlay_depth(scenario) > 1 ? "-{z}" : "", format->extension);
    return ending;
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

/* Why the format cannot hold the scenario's maps, or JSON's null. */
static json_t *refusal_value(struct call *call, const struct format *format,
                             const inlay_scenario *scenario)
{
    char name[64];
    snprintf(name, sizeof name, "studio download%s", ending_of(format, scenario).text);
    const bool is_refused =
        inlay_check_output(call->context, scenario, format->format, name, 0, 0) != INLAY_OK;
    const inlay_message *message = is_refused ? inlay_message_at(call->context, 0) : NULL;
    return text_value(message ? message->text : NULL);
}

void describe_formats(struct call *call, const inlay_scenario *scenario)
{
    char stem[PATH_MAX];
    json_t *list = reply_list(&call->reply, "formats");
    find_stem(call->workshop->options.path, stem);
    reply_set(&call->reply, "stem", text_value(stem));
    /* With a writer of its own, the library does not ask whether the disk would take a file. */
    inlay_set_file_writer(call->context, take_file, &call->reply);
    for (const struct format *format = FORMATS; format < FORMATS + FORMAT_COUNT; format++)
        reply_push(&call->reply, list,
                   json_pack("{s:s, s:s, s:s, s:o}", "title", format->title, "ending",
                             ending_of(format, scenario).text, "option",
                             format->format == INLAY_INDEX_PNG ? "--index-png" : "-o", "refusal",
                             refusal_value(call, format, scenario)));
}

enum answer job_download(struct call *call)
{
    const struct shelf_item *result = call->result;
    char stem[PATH_MAX], name[PATH_MAX + 64];
    size_t number;
    if (!call_number(call, "format", FORMAT_COUNT, &number))
        return MALFORMED;
    find_stem(call->workshop->options.path, stem);
    snprintf(name, sizeof name, "%s-%" PRIu64 "%s%s", stem, inlay_seed(result->layout),
             result->is_edited ? "-edited" : "",
             ending_of(&FORMATS[number], call->rules->scenario).text);
    files_into_reply(call);
    call_note(call,
              inlay_write_layout(call->context, result->layout, FORMATS[number].format, name));
    return ANSWERED;
}
