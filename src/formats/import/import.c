/* Picks the importer for a file, and writes what it made. */
#include "formats/import/import.h"

#include <string.h>

#include "formats/import/importer.h"

static bool import_tiled(struct importer *importer, struct document *document)
{
    if (importer->request->subset)
        return document_error(document, NULL,
                              "a Tiled file has no subsets; --wangset picks a terrain set");
    struct tiled tiled;
    const bool imported =
        tiled_read(&tiled, document, importer->files) &&
        (tiled.is_map && !importer->request->wangset ? import_sample : import_terrain)(importer,
                                                                                       &tiled);
    tiled_free(&tiled);
    return imported;
}

static bool import_document(struct importer *importer, struct document *document)
{
    if (tiled_is_document(document))
        return import_tiled(importer, document);
    if (strcmp(document_text(document, document->root, ELEMENT_NAME), "set") != 0)
        return document_error(
            document, NULL,
            "this is not a Tiled tile set or map, nor a tile set of WaveFunctionCollapse");
    if (importer->request->wangset)
        return document_error(
            document, NULL,
            "a set of WaveFunctionCollapse has no terrain sets; --subset picks a subset");
    return import_wave_function_collapse(importer, document);
}

static bool write_rules(struct importer *importer, struct outputs *outputs)
{
    struct messages *messages = importer->messages;
    if (importer->arena.failed || importer->text.error)
        return messages_no_memory(messages);
    struct stream *stream = outputs_open(outputs, importer->request->rules, messages);
    if (stream)
        stream_write(stream, importer->text.buffer.at, importer->text.buffer.count);
    return stream && outputs_close(outputs, messages);
}

bool import_rules(const struct import_request *request, struct outputs *outputs,
                  struct messages *messages)
{
    struct importer importer = {
        .request = request, .messages = messages, .files = &outputs->inputs, .text = MEMORY_STREAM};
    struct document document = {0};
    /* `empty` has a meaning of its own among edge labels. */
    importer_name(&importer, EDGE_NAMES, "empty", "empty");
    const bool imported = outputs_check(outputs, request->rules, messages) &&
                          outputs_protect(outputs, &request->path, 1, messages) &&
                          document_read(&document, request->path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE,
                                        outputs->stream.clock, messages) &&
                          import_document(&importer, &document) && !messages_failed(messages) &&
                          write_rules(&importer, outputs);
    document_free(&document);
    stream_free(&importer.text);
    arena_free(&importer.arena);
    return imported;
}
