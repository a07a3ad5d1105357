/* Picks the writer for a name, and runs it for each file that the name stands for. */
#include "formats/write/write.h"

#include <stdlib.h>

#include "formats/ldtk/ldtk.h"
#include "formats/names.h"
#include "formats/write/writers.h"
#include "io/file.h"
#include "io/path.h"
#include "render/numbered.h"
#include "scenario/support.h"

/* The art of one layer may look at the others, so all are drawn. */
static bool prepare_png(struct layout_job *job)
{
    return job->layout.layer_count == job->whole->layer_count || prepare_artwork(job);
}

static void write_png(const struct layout_job *job)
{
    const struct writing *writing = job->writing;
    if (job->artwork.planes)
        picture_of_artwork(job->stream, job->scenario, &job->artwork, &writing->drawing,
                           writing->messages);
    else
        picture_of_layout(job->stream, job->scenario, job->whole, &writing->drawing,
                          writing->messages);
}

static void write_index_png(const struct layout_job *job)
{
    picture_of_indices(job->stream, job->scenario, &job->layout, &job->writing->drawing);
}

static void write_text(const struct layout_job *job)
{
    write_layout_text(job->stream, job->scenario, &job->layout);
}

struct output_format {
    const char *ending;
    bool (*prepare)(struct layout_job *job); /* or NULL */
    layout_writer *write;
    bool holds_one_layer;
    enum feature feature;
};

static const struct output_format formats[] = {
    {".txt", NULL, write_text, false, FEATURE_ANYWHERE},
    {".png", prepare_png, write_png, false, FEATURE_ANYWHERE},
    {".csv", prepare_indices, write_csv, true, FEATURE_ANYWHERE},
    {".json", prepare_json, write_json, false, FEATURE_ANYWHERE},
    {".tmx", prepare_tiled, write_tmx, false, FEATURE_ANYWHERE},
    {".tmj", prepare_tiled, write_tmj, false, FEATURE_ANYWHERE},
    {".lua", prepare_tiled, write_lua, false, FEATURE_ANYWHERE},
    {".ldtk", prepare_ldtk, write_ldtk, false, FEATURE_LDTK},
    {".vox", prepare_vox, write_vox, false, FEATURE_VOXELS}};

static const struct output_format index_png = {".png", NULL, write_index_png, true,
                                               FEATURE_ANYWHERE};

static const struct output_format *format_of(enum layout_file kind, const char *name)
{
    if (kind == LAYOUT_INDEX_PNG)
        return &index_png;
    for (size_t f = 0; f < COUNT_OF(formats); f++)
        if (path_has_ending(name, formats[f].ending))
            return &formats[f];
    return !*path_ending(name) && output_is_direct(name) ? &formats[0] : NULL;
}

static bool check_format(const struct writing *writing, const struct output_format *format,
                         const char *name)
{
    struct messages *messages = writing->messages;
    if (!format) {
        messages_error(messages, NO_SOURCE, "cannot write %s: its ending names no format", name);
        messages_hint(
            messages,
            "a layout's name ends in .png, .csv, .json, .txt, .tmx, .tmj, .lua, .ldtk or .vox");
        return false;
    }
    if (!grid_supports(&writing->scenario->map, format->feature, NO_SOURCE, messages)) {
        messages_hint(
            messages,
            "a layout of any grid can be written as .png, .json, .tmx, .tmj, .lua, .csv or .txt");
        return false;
    }
    if (format->holds_one_layer && writing->scenario->layer_count > 1 && !name_has_layer(name)) {
        messages_error(messages, NO_SOURCE,
                       "cannot write %s: it holds one layer, and the map has %u", name,
                       (unsigned)writing->scenario->layer_count);
        messages_hint(messages, "put {layer} in the name, as in map-{layer}%s", format->ending);
        return false;
    }
    if (format == &index_png && map_is_3d(&writing->scenario->map) && !name_has_storey(name)) {
        messages_error(messages, NO_SOURCE,
                       "cannot write %s: it holds one storey, and this is a 3D map", name);
        messages_hint(messages, "put {z} in the name, as in map-{z}.png");
        return false;
    }
    if (format->write == write_vox)
        return check_vox(writing->scenario, messages);
    return format->write != write_png ||
           picture_check(writing->scenario, &writing->drawing, messages);
}

static bool write_file(const struct output_format *format, struct layout_job *job)
{
    const struct writing *writing = job->writing;
    if (!format->prepare || format->prepare(job))
        job->stream = outputs_open(writing->outputs, job->path, writing->messages);
    if (job->stream)
        format->write(job);
    return !messages_failed(writing->messages) &&
           outputs_close(writing->outputs, writing->messages);
}

/* A picture of a 3D map with {z} in its name is a plan of each storey. False after the last file.
 */
static bool next_plan(struct writing *writing, const char *name, int32_t number)
{
    const struct map *map = &writing->scenario->map;
    if (!map_is_3d(map) || !name_has_storey(name) || !path_has_ending(name, ".png"))
        return number == 0;
    writing->drawing.is_plan = true;
    writing->drawing.storey = number;
    return number < map_depth(map);
}

static const int32_t *storey_named(const struct writing *writing, const char *name)
{
    return writing->drawing.is_plan && path_has_ending(name, ".png") ? &writing->drawing.storey
                                                                     : NULL;
}

/* Whether a file can keep what the designer has added to `over`. Warns if they would expect it to.
 */
static bool can_write_over(const struct writing *writing, const struct output_format *format,
                           const char *name, const char *over)
{
    if (format->prepare == prepare_ldtk && ldtk_path_length(over))
        messages_warning(writing->messages, FILE_SOURCE(over),
                         "the new project has only the layout: layers, entities and levels of your "
                         "own are not kept");
    if (format->prepare != prepare_tiled)
        return false;
    if (name_has_layer(over) == name_has_layer(name))
        return true;
    if (path_has_ending(over, ".tmx") || path_has_ending(over, ".tmj"))
        messages_warning(
            writing->messages, FILE_SOURCE(over),
            "layers and objects of your own are kept only if both names have {layer}, or neither");
    return false;
}

/* Without `faces` in the layout it only checks. */
static bool visit_layers(const struct writing *writing, enum layout_file kind, const char *name,
                         const struct layout *layout, const char *over, struct point at)
{
    const struct scenario *scenario = writing->scenario;
    const struct output_format *format = format_of(kind, name);
    const bool is_split = name_has_layer(name);
    bool goes_on = check_format(writing, format, name);
    if (goes_on && over && !can_write_over(writing, format, name, over))
        over = NULL;
    for (uint32_t layer = 0; goes_on && layer < (is_split ? scenario->layer_count : 1); layer++) {
        const struct name_values values = {&layout->seed, scenario->layers[layer], scenario,
                                           storey_named(writing, name)};
        struct layout_job job = {writing,
                                 scenario,
                                 *layout,
                                 scenario->layers + layer,
                                 .whole = layout,
                                 .over_at = at,
                                 .embeds_all = format->write == write_lua};
        job.path = name_fill(&job.arena, name, values, writing->messages);
        job.over = over && is_split ? name_fill(&job.arena, over, values, writing->messages) : over;
        if (job.over && is_split && !input_exists(job.over, writing->messages))
            job.over = NULL;
        if (!job.path) {
            goes_on = false;
        } else if (!layout->faces) {
            goes_on = outputs_check(writing->outputs, job.path, writing->messages);
        } else {
            job.layout.faces = layout_layer(layout, layer);
            job.layout.layer_count = is_split ? 1 : layout->layer_count;
            goes_on = write_file(format, &job);
        }
        free(job.areas.at);
        arena_free(&job.arena);
    }
    return goes_on;
}

static bool visit_files(const struct writing *writing, enum layout_file kind, const char *name,
                        const struct layout *layout, const char *over, struct point at)
{
    struct writing each = *writing;
    for (int32_t z = 0; next_plan(&each, name, z); z++)
        if (!visit_layers(&each, kind, name, layout, over, at))
            return false;
    return true;
}

bool check_layout_name(const struct writing *writing, enum layout_file kind, const char *name,
                       uint64_t seed)
{
    return visit_files(writing, kind, name, &(struct layout){.seed = seed}, NULL,
                       (struct point){0});
}

bool write_layout(const struct writing *writing, enum layout_file kind, const char *name,
                  const struct layout *layout)
{
    return visit_files(writing, kind, name, layout, NULL, (struct point){0});
}

bool write_layout_over(const struct writing *writing, const char *name, const struct layout *layout,
                       const char *over, struct point at)
{
    return visit_files(writing, LAYOUT_BY_ENDING, name, layout, over, at);
}

static struct stream *open_picture(const struct writing *writing, const char *path)
{
    if (path_has_ending(path, ".png") || output_is_direct(path))
        return outputs_open(writing->outputs, path, writing->messages);
    messages_error(writing->messages, NO_SOURCE, "cannot write %s: a picture's name ends in .png",
                   path);
    return NULL;
}

bool write_tileset_as(const struct writing *writing, const struct tileset *tileset,
                      const char *path)
{
    struct stream *stream = open_picture(writing, path);
    return stream &&
           picture_of_tileset(stream, writing->scenario, tileset, &writing->drawing,
                              writing->messages) &&
           outputs_close(writing->outputs, writing->messages);
}

bool write_tileset(const struct writing *writing, const char *path)
{
    struct arena arena = {0};
    struct tileset tileset;
    const bool written = tileset_init(&tileset, writing->scenario, false, &arena)
                             ? write_tileset_as(writing, &tileset, path)
                             : messages_no_memory(writing->messages);
    arena_free(&arena);
    return written;
}

bool write_sprite_numbers(const struct writing *writing, const char *path)
{
    struct stream *stream = open_picture(writing, path);
    return stream &&
           picture_of_sprite_numbers(stream, writing->scenario, &writing->drawing,
                                     writing->messages) &&
           outputs_close(writing->outputs, writing->messages);
}

static bool write_marked_file(const struct writing *writing, const char *name, uint64_t seed,
                              const struct layout *layout, const struct marks *marks)
{
    struct arena arena = {0};
    const char *path =
        name_fill(&arena, name,
                  (struct name_values){&seed, NULL, writing->scenario, storey_named(writing, name)},
                  writing->messages);
    struct stream *stream = path ? open_picture(writing, path) : NULL;
    arena_free(&arena);
    return stream &&
           picture_with_marks(stream, writing->scenario, layout, marks, &writing->drawing,
                              writing->messages) &&
           outputs_close(writing->outputs, writing->messages);
}

bool write_marked_picture(const struct writing *writing, const char *name, uint64_t seed,
                          const struct layout *layout, const struct marks *marks)
{
    struct writing each = *writing;
    for (int32_t z = 0; next_plan(&each, name, z); z++)
        if (!write_marked_file(&each, name, seed, layout, marks))
            return false;
    return true;
}
