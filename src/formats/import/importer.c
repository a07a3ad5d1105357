#include "formats/import/importer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/names.h"
#include "formats/tiled/painting.h"
#include "io/path.h"
#include "io/png.h"
#include "io/text.h"

enum { MILLION = 1000000, HEAVIEST_WEIGHT = 1000000000, MAX_CHOICES_LISTED = 20 };

const char *importer_format(struct importer *importer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&importer->arena, format, arguments);
    va_end(arguments);
    return text ? text : "";
}

const char *importer_name(struct importer *importer, enum name_space space, const char *text,
                          const char *fallback)
{
    return unused_name(&importer->arena, &importer->names[space], text, fallback);
}

void importer_start_sized(struct importer *importer, const char *subject, int32_t width,
                          int32_t height)
{
    const char *source = word_of_text(&importer->arena, path_name(importer->request->paths[0]));
    stream_format(&importer->text,
                  "; Imported from %s%s: %s.\n"
                  "; Edit it as you like, or include it from a file with the rules of a level.\n\n"
                  "[map]\nsize = %dx%d%s\n",
                  source ? source : "", importer->request->path_count > 1 ? " and others" : "",
                  subject, (int)width, (int)height,
                  importer->depth ? importer_format(importer, "x%d", (int)importer->depth) : "");
    const struct projection *view = &importer->view;
    if (view->grid != GRID_SQUARE)
        stream_format(&importer->text, "grid = %s\n", GRID_NAMES[view->grid]);
    if (projection_is_of_hexagons(view))
        stream_format(&importer->text, "stagger = %s\nhex-side = %d\n",
                      view->staggers_even ? "even" : "odd", (int)view->side);
}

void importer_start(struct importer *importer, const char *subject)
{
    importer_start_sized(importer, subject, IMPORTED_MAP_SIDE, IMPORTED_MAP_SIDE);
}

void importer_weight(struct importer *importer, double weight)
{
    const double bounded = MIN(weight, HEAVIEST_WEIGHT);
    int64_t millionths = weight > 0 ? (int64_t)(bounded * MILLION + 0.75) : 0;
    millionths += weight > 0 && millionths == 0;
    if (millionths == MILLION)
        return;
    stream_format(&importer->text, "weight = %" PRId64, millionths / MILLION);
    int digits = 6;
    int64_t fraction = millionths % MILLION;
    for (; fraction > 0 && fraction % 10 == 0; fraction /= 10)
        digits--;
    if (fraction > 0)
        stream_format(&importer->text, ".%0*" PRId64, digits, fraction);
    stream_char(&importer->text, '\n');
}

/* Only quotes keep ` ;` from starting a comment, and they have no escapes. */
static bool fits_a_line(const char *path)
{
    if (strstr(path, " ;") && (strchr(path, '"') || *path == ' '))
        return false;
    while (*path) {
        const uint32_t character = utf8_next(&path);
        if (character == NO_CODE_POINT || character < ' ' ||
            (character >= 0x7F && character < 0xA0))
            return false;
    }
    return true;
}

bool importer_path(struct importer *importer, const char *path, struct source named_at)
{
    const char *rules = importer->request->rules;
    const char *relative =
        path_relative(&importer->arena, output_is_direct(rules) ? "" : rules, path);
    if (!relative)
        return file_error(importer->messages, NO_SOURCE, "write", rules, errno);
    if (!fits_a_line(relative))
        return messages_error(
            importer->messages, named_at,
            "a rule file cannot name %s: rename it without its unusual characters", path);
    const char *quote = strpbrk(relative, " ;'\"") || *relative == '#' ? "\"" : "";
    stream_format(&importer->text, "%s%s%s", quote, relative, quote);
    return true;
}

bool importer_measure(struct importer *importer, const char *path, struct source named_at,
                      struct box *size)
{
    struct arena pixels = {0};
    struct image image;
    if (!texts_add(importer->files, path))
        return messages_no_memory(importer->messages);
    const bool is_png = png_load(path, named_at, &pixels, &image, importer->messages);
    arena_free(&pixels);
    if (is_png)
        *size = (struct box){.width = image.width, .height = image.height};
    return is_png;
}

bool importer_image(struct importer *importer, const char *path, struct source named_at,
                    struct box *size)
{
    if (!importer_measure(importer, path, named_at, size))
        return false;
    stream_text(&importer->text, "image = ");
    const bool was_written = importer_path(importer, path, named_at);
    stream_char(&importer->text, '\n');
    return was_written;
}

bool importer_allows_tiles(struct importer *importer, const struct input *input, size_t count)
{
    return count <= MAX_IMPORTED_TILES ||
           messages_error(importer->messages, FILE_SOURCE(input->path),
                          "this is past the limit of %d tiles to import", MAX_IMPORTED_TILES);
}

bool importer_start_grid(struct importer *importer, const struct input *input, struct point size,
                         struct sample_grid *grid)
{
    const uint64_t cells = (uint64_t)size.x * (uint64_t)size.y * (uint64_t)MAX(size.z, 1);
    if (cells > MAX_SAMPLE_CELLS - importer->sample_cells)
        return messages_error(importer->messages, FILE_SOURCE(input->path),
                              "this is past the limit of %d cells in the samples of one import",
                              MAX_SAMPLE_CELLS);
    if (MAX(size.x, (int64_t)size.y * MAX(size.z, 1)) > MAX_IMAGE_SIDE)
        return messages_error(importer->messages, FILE_SOURCE(input->path),
                              "this sample is past the limit of %d cells a side", MAX_IMAGE_SIDE);
    importer->sample_cells += (size_t)cells;
    *grid = (struct sample_grid){input->path, size.x, size.y,
                                 ARENA_NEW(&importer->arena, uint32_t, (size_t)cells), size.z};
    return grid->cells || messages_no_memory(importer->messages);
}

bool importer_can_name(const struct importer *importer, const struct input *input,
                       const char *ending)
{
    struct stat status;
    return path_has_ending(input->path, ending) && !name_has_layer(input->path) &&
           fits_a_line(input->path) &&
           (importer->messages->supplier ||
            (stat(input->path, &status) == 0 && S_ISREG(status.st_mode)));
}

struct stream *importer_open_beside(struct importer *importer, const char *name, const char *ending,
                                    const char **path)
{
    const char *rules = importer->request->rules;
    if (output_is_direct(rules)) {
        messages_error(importer->messages, NO_SOURCE,
                       "these rules need a %s file beside them, so -o must name a plain file",
                       ending);
        return NULL;
    }
    const char *stem = path_stem(&importer->arena, rules);
    const char *word = importer_name(
        importer, FILE_NAMES, importer_format(importer, "%s-%s", stem ? stem : "", name), "sample");
    *path = path_beside(&importer->arena, rules, importer_format(importer, "%s%s", word, ending));
    if (importer->arena.failed) {
        messages_no_memory(importer->messages);
        return NULL;
    }
    return outputs_open(importer->outputs, *path, importer->messages);
}

bool importer_place_sample(struct importer *importer, const struct input *input, const char *ending,
                           struct sample_grid *grid)
{
    if (importer_can_name(importer, input, ending))
        return true;
    struct stream *stream = importer_open_beside(importer, input->stem, ending, &grid->file);
    if (stream)
        stream_write(stream, input->bytes.at, input->bytes.size);
    return stream != NULL;
}

bool importer_check_tile_count(struct document *document, size_t count)
{
    if (count == 0)
        return document_error(document, NULL, "there are no tiles to import");
    return count <= MAX_IMPORTED_TILES ||
           document_error(document, NULL, "this is past the limit of %d tiles to import",
                          MAX_IMPORTED_TILES);
}

bool importer_refuse_choice(struct document *document, const char *kind, const char *wanted,
                            const json_t *known)
{
    struct stream list = MEMORY_STREAM;
    for (size_t i = 0; i < MIN(json_array_size(known), MAX_CHOICES_LISTED); i++)
        stream_format(&list, "%s'%s'", i ? ", " : "",
                      document_text(document, json_array_get(known, i), "name"));
    stream_char(&list, '\0');
    document_error(document, NULL, "there is no %s '%s'", kind, wanted);
    if (!list.error)
        messages_hint(document->messages, "this file has %s",
                      *list.buffer.at ? list.buffer.at : "none");
    stream_free(&list);
    return false;
}
