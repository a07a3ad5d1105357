#include "formats/import/importer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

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

void importer_start(struct importer *importer, const char *subject)
{
    const char *source = word_of_text(&importer->arena, path_name(importer->request->path));
    stream_format(&importer->text,
                  "; Imported from %s: %s.\n"
                  "; Edit it as you like, or include it from a file with the rules of a level.\n\n"
                  "[map]\nsize = %dx%d\n",
                  source ? source : "", subject, IMPORTED_MAP_SIDE, IMPORTED_MAP_SIDE);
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

bool importer_image(struct importer *importer, const char *path, struct source named_at,
                    struct box *size)
{
    struct arena pixels = {0};
    struct image image;
    if (!texts_add(importer->files, path))
        return messages_no_memory(importer->messages);
    const bool is_png = png_load(path, named_at, &pixels, &image, importer->messages);
    arena_free(&pixels);
    if (!is_png)
        return false;
    *size = (struct box){.width = image.width, .height = image.height};
    const char *rules = importer->request->rules;
    const char *relative =
        path_relative(&importer->arena, output_is_direct(rules) ? "" : rules, path);
    if (!relative)
        return file_error(importer->messages, NO_SOURCE, "write", rules, errno);
    if (!fits_a_line(relative))
        return messages_error(
            importer->messages, named_at,
            "a rule file cannot name %s: rename it without its unusual characters", path);
    const char *quote = strpbrk(relative, " ;'\"") ? "\"" : "";
    stream_format(&importer->text, "image = %s%s%s\n", quote, relative, quote);
    return true;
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
