/* Picks the reader for a name, and runs it for each file that the name stands for. */
#include "formats/read/read.h"

#include <stdlib.h>

#include "formats/ldtk/ldtk.h"
#include "formats/names.h"
#include "formats/read/readers.h"
#include "formats/tiled/tiled.h"
#include "io/path.h"
#include "scenario/chunks.h"
#include "scenario/support.h"

static bool read_tree(struct layout_reader *reader)
{
    struct document document;
    const bool was_read = document_read(&document, reader->path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE,
                                        reader->work.clock, reader->messages) &&
                          (tiled_is_document(&document) || !path_has_ending(reader->path, ".json")
                               ? read_tiled(reader, &document)
                               : read_json(reader, &document));
    document_free(&document);
    return was_read;
}

struct input_format {
    const char *ending;
    bool (*read)(struct layout_reader *reader);
    bool holds_one_layer;
};

static const struct input_format formats[] = {
    {".ldtk", read_ldtk, false}, {".json", read_tree, false}, {".tmx", read_tree, false},
    {".tmj", read_tree, false},  {".csv", read_csv, true},    {".txt", read_txt, true}};

static bool refuse_layer(const struct layout_reader *reader, const char *name, uint32_t layer)
{
    messages_error(reader->messages, FILE_SOURCE(name), "this layout lacks the layer '%s'",
                   reader->scenario->layers[layer]);
    messages_hint(reader->messages, "a .json, .tmx or .tmj file holds every layer; a name with "
                                    "{layer} in it reads a file for each");
    return false;
}

static bool read_files(struct layout_reader *reader, const struct input_format *format,
                       const char *name)
{
    const struct scenario *scenario = reader->scenario;
    const bool is_split = name_has_layer(name);
    if (format->holds_one_layer && !is_split && scenario->layer_count > 1 && !reader->leniency)
        return refuse_layer(reader, name, 1);
    if (!index_parts(reader))
        return false;
    for (uint32_t layer = 0; layer < (is_split ? scenario->layer_count : 1); layer++) {
        const struct name_values values = {NULL, scenario->layers[layer], .scenario = scenario};
        const char *path = is_split || (scenario->world && name_has_chunk(name))
                               ? name_fill(&reader->arena, name, values, reader->messages)
                               : name;
        if (!path)
            return false;
        if (reader->leniency && layer > 0 && !input_exists(path, reader->messages))
            continue;
        reader->path = texts_add(reader->files, path);
        reader->file_layer =
            is_split || scenario->layer_count == 1 || format->holds_one_layer ? layer : NO_LAYER;
        if (!reader->path)
            return messages_no_memory(reader->messages);
        if (!format->read(reader))
            return false;
        reader->has_layer[layer] |= format->holds_one_layer;
        reader->takes_any_size = false;
    }
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
        if (!reader->has_layer[layer] && !reader->leniency)
            return refuse_layer(reader, name, layer);
    return settle_pieces(reader);
}

bool run_reader(struct layout_reader *reader, const char *name)
{
    const struct input_format *format = formats;
    /* A level may follow the name of an LDtk project, which is the first format. */
    while (!ldtk_path_length(name) && format < formats + COUNT_OF(formats) &&
           !path_has_ending(name, format->ending))
        format++;
    if (format == formats + COUNT_OF(formats)) {
        messages_error(reader->messages, NO_SOURCE, "cannot read %s as a layout", name);
        messages_hint(reader->messages,
                      "layouts are read from .json, .csv, .txt, .tmx, .tmj and .ldtk files");
        return false;
    }
    if (format->read == read_ldtk &&
        !grid_supports(&reader->scenario->map, FEATURE_LDTK, NO_SOURCE, reader->messages))
        return false;
    struct texts unwanted = {0}, *files = reader->files;
    reader->files = files ? files : &unwanted;
    const bool was_read = read_files(reader, format, name);
    reader->files = files;
    free(reader->pieces.at);
    texts_free(&unwanted);
    return was_read;
}

static bool read_one_map(const char *name, const struct scenario *scenario, struct layout *layout,
                         struct texts *files, struct clock *clock, struct messages *messages)
{
    struct layout_reader reader = {.scenario = scenario,
                                   .layout = layout,
                                   .messages = messages,
                                   .work = budget_with_grace(clock),
                                   .files = files};
    const bool was_read = (layout_init(layout, scenario) || messages_no_memory(messages)) &&
                          run_reader(&reader, name);
    arena_free(&reader.arena);
    return was_read;
}

/* The range has the seed of its first chunk. */
static bool read_each_chunk(const char *name, const struct scenario *range, struct layout *layout,
                            struct texts *files, struct clock *clock, struct messages *messages)
{
    const struct map *home = &range->world->map;
    bool goes_on = layout_init(layout, range) || messages_no_memory(messages);
    for (int32_t y = 0; goes_on && y < map_rows(&range->map); y += map_rows(home))
        for (int32_t x = 0; goes_on && x < range->map.width; x += home->width) {
            struct scenario chunk = *range;
            struct layout own;
            chunk.map = chunk_map(range, x, y);
            goes_on = read_one_map(name, &chunk, &own, files, clock, messages);
            if (goes_on)
                layout_paste(layout, &range->map, &own, &chunk.map);
            if (goes_on && x + y == 0)
                layout->seed = own.seed;
            layout_free(&own);
        }
    return goes_on;
}

bool read_layout(const char *name, const struct scenario *scenario, struct layout *layout,
                 struct texts *files, struct clock *clock, struct messages *messages)
{
    return (scenario->world && name_has_chunk(name) ? read_each_chunk : read_one_map)(
        name, scenario, layout, files, clock, messages);
}
