/* Picks the importer for some files, and writes what it made. */
#include "formats/import/import.h"

#include <stdlib.h>
#include <string.h>

#include "formats/import/importer.h"
#include "formats/ldtk/ldtk.h"
#include "io/path.h"
#include "io/png.h"
#include "io/text.h"
#include "io/vox.h"

enum source_kind { TERRAIN_SET, TILED_MAP, WAVE_SET, LDTK_PROJECT, PICTURES, SCENES, LEVELS };

static const char *const kind_names[] = {[TERRAIN_SET] = "a Tiled terrain set",
                                         [TILED_MAP] = "a Tiled map",
                                         [WAVE_SET] = "a tile set of WaveFunctionCollapse",
                                         [LDTK_PROJECT] = "an LDtk project",
                                         [PICTURES] = "a picture",
                                         [SCENES] = "a .vox file",
                                         [LEVELS] = "a text level"};

static bool check_options(const struct importer *importer, enum source_kind kind)
{
    const struct import_request *request = importer->request;
    const bool is_sample = kind != TERRAIN_SET && kind != WAVE_SET;
    const struct {
        bool is_misplaced;
        const char *name, *use;
    } options[] = {
        {request->wangset && kind != TERRAIN_SET, "--wangset", "picks a terrain set of Tiled's"},
        {request->subset && kind != WAVE_SET, "--subset", "picks a subset of WaveFunctionCollapse"},
        {request->tile_width && kind != PICTURES, "--tile-size", "cuts a picture into tiles"},
        {request->window_width && !is_sample, "--patterns", "sets the window of a sample"},
        {request->wants_pairs && kind != TILED_MAP, "--pairs", "is for a Tiled map"}};
    for (size_t o = 0; o < COUNT_OF(options); o++)
        if (options[o].is_misplaced)
            return messages_error(importer->messages, FILE_SOURCE(request->paths[0]),
                                  "%s %s, but this is %s", options[o].name, options[o].use,
                                  kind_names[kind]);
    return !(request->wants_pairs && request->window_width) ||
           messages_error(importer->messages, NO_SOURCE, "give --pairs or --patterns, not both");
}

static bool import_tiled(struct importer *importer, const struct input *input,
                         struct document *document)
{
    struct tiled tiled;
    bool imported = tiled_read(&tiled, document, importer->files);
    importer->view = tiled.view;
    if (imported && importer->request->wangset && projection_is_of_hexagons(&tiled.view))
        imported = document_error(document, NULL,
                                  "a terrain set has four sides, and this map has hexagons");
    if (imported && tiled.is_map && !importer->request->wangset)
        imported = check_options(importer, TILED_MAP) && import_map(importer, input, &tiled);
    else if (imported)
        imported = check_options(importer, TERRAIN_SET) && import_terrain(importer, &tiled);
    tiled_free(&tiled);
    return imported;
}

static bool import_document(struct importer *importer, const struct input *input)
{
    struct document document;
    bool imported = document_parse(&document, input->path, &input->bytes, importer->work.clock,
                                   importer->messages);
    if (imported && ldtk_is_document(&document))
        imported = check_options(importer, LDTK_PROJECT) && import_ldtk(importer, input, &document);
    else if (imported && tiled_is_document(&document))
        imported = import_tiled(importer, input, &document);
    else if (imported && strcmp(document_text(&document, document.root, ELEMENT_NAME), "set") == 0)
        imported =
            check_options(importer, WAVE_SET) && import_wave_function_collapse(importer, &document);
    else if (imported)
        imported = document_error(
            &document, NULL,
            "this is not a Tiled tile set or map, nor a tile set of WaveFunctionCollapse");
    document_free(&document);
    return imported;
}

static bool has_any_ending(const char *path, const char *const *endings)
{
    while (*endings && !path_has_ending(path, *endings))
        endings++;
    return *endings != NULL;
}

/* A level may start with `<` or `{` too, but it goes on as no XML or JSON does. */
static bool is_document(const struct input *input)
{
    static const char *const endings[] = {".tmx",  ".tsx", ".tmj",  ".tsj",
                                          ".json", ".xml", ".ldtk", NULL};
    static const char *const starts[] = {"<?xml", "<!--", "<!DOCTYPE", "<map", "<tileset", "<set"};
    const char *text = input->bytes.at + strspn(input->bytes.at, " \t\n");
    for (size_t s = 0; s < COUNT_OF(starts); s++)
        if (strncmp(text, starts[s], strlen(starts[s])) == 0)
            return true;
    return (*text == '{' && text[1 + strspn(text + 1, " \t\n")] == '"') ||
           has_any_ending(input->path, endings);
}

/* Text is left clean. */
static bool read_input(struct importer *importer, const char *path, struct input *input)
{
    static const char *const pictures[] = {".jpg", ".jpeg", ".gif", ".bmp", ".webp", NULL};
    static const char *const others[] = {".csv", ".ini", ".dlx", NULL};
    struct messages *messages = importer->messages;
    if (ldtk_path_length(path) &&
        !(path = arena_text(&importer->arena, path, ldtk_path_length(path))))
        return messages_no_memory(messages);
    *input = (struct input){path, .stem = path_stem(&importer->arena, path)};
    if (!input->stem)
        return messages_no_memory(messages);
    if (!file_read(path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE, &input->bytes, messages))
        return false;
    input->is_picture = png_has_signature(&input->bytes) || path_has_ending(path, ".png");
    input->is_scene =
        !input->is_picture && (vox_has_signature(&input->bytes) || path_has_ending(path, ".vox"));
    if (input->is_picture || input->is_scene)
        return true;
    if (has_any_ending(path, pictures))
        return messages_error(messages, FILE_SOURCE(path), "a picture must be saved as a PNG");
    if (!text_clean(&input->bytes, path, messages))
        return false;
    input->is_document = is_document(input);
    if (input->is_document || !has_any_ending(path, others))
        return true;
    messages_error(messages, FILE_SOURCE(path), "a %s file cannot be imported", path_ending(path));
    messages_hint(messages,
                  "import takes Tiled's and LDtk's files, tile sets of WaveFunctionCollapse, PNG "
                  "pictures, .vox files and text levels");
    return false;
}

static bool import_inputs(struct importer *importer, struct input *inputs, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const char *path = importer->request->paths[i];
        if (!read_input(importer, path, &inputs[i]))
            return false;
        size += inputs[i].bytes.size;
        if (size > MAX_LAYOUT_FILE_SIZE)
            return messages_error(importer->messages, FILE_SOURCE(path),
                                  "together these files are past the limit on file size, %d MiB",
                                  MAX_LAYOUT_FILE_SIZE >> 20);
        if (count > 1 && (inputs[i].is_document || inputs[i].is_picture != inputs->is_picture ||
                          inputs[i].is_scene != inputs->is_scene))
            return messages_error(importer->messages, FILE_SOURCE(path),
                                  "files that are imported together must be all text levels, "
                                  "all pictures or all .vox files");
    }
    if (inputs->is_document)
        return import_document(importer, inputs);
    if (inputs->is_scene)
        return check_options(importer, SCENES) && import_voxels(importer, inputs, count);
    return check_options(importer, inputs->is_picture ? PICTURES : LEVELS) &&
           (inputs->is_picture ? import_pictures : import_levels)(importer, inputs, count);
}

static bool write_rules(struct importer *importer)
{
    struct messages *messages = importer->messages;
    if (importer->arena.failed || importer->text.error)
        return messages_no_memory(messages);
    struct stream *stream = outputs_open(importer->outputs, importer->request->rules, messages);
    if (stream)
        stream_write(stream, importer->text.buffer.at, importer->text.buffer.count);
    return stream && outputs_close(importer->outputs, messages);
}

bool import_rules(const struct import_request *request, struct outputs *outputs,
                  struct messages *messages)
{
    const size_t count = request->path_count;
    if (count == 0 || count > MAX_IMPORTED_FILES)
        return messages_error(messages, NO_SOURCE, "import has a limit of 1 to %d files",
                              MAX_IMPORTED_FILES);
    struct importer importer = {.request = request,
                                .messages = messages,
                                .outputs = outputs,
                                .work = budget_with_grace(outputs->stream.clock),
                                .files = &outputs->inputs,
                                .text = MEMORY_STREAM};
    struct input *inputs = ARENA_NEW(&importer.arena, struct input, count);
    /* `empty` has a meaning of its own among edge labels. */
    importer_name(&importer, EDGE_NAMES, "empty", "empty");
    const bool imported = (inputs || messages_no_memory(messages)) &&
                          outputs_check(outputs, request->rules, messages) &&
                          outputs_protect(outputs, request->paths, count, messages) &&
                          import_inputs(&importer, inputs, count) && !messages_failed(messages) &&
                          write_rules(&importer);
    for (size_t i = 0; inputs && i < count; i++)
        free(inputs[i].bytes.at);
    stream_free(&importer.text);
    arena_free(&importer.arena);
    return imported;
}
