/* A tile set of an LDtk project, as an [atlas]. */
#include <string.h>

#include "formats/ldtk/importer.h"
#include "io/path.h"

/* LDtk reads other formats too. A PNG of the same name then stands in. */
static const char *find_image(struct ldtk_importer *ldtk, const json_t *node)
{
    struct importer *importer = ldtk->importer;
    const char *name = document_text(ldtk->document, node, "relPath");
    const char *png = importer_format(importer, "%.*s.png",
                                      (int)(strlen(name) - strlen(path_ending(name))), name);
    const bool is_png = path_has_ending(name, ".png");
    const char *path = path_given_by(&importer->arena, ldtk->document->path, is_png ? name : png);
    const char *identifier = document_text(ldtk->document, node, "identifier");
    if (!path || is_png)
        return path;
    if (*name && input_exists(path, importer->messages)) {
        LDTK_WARN(ldtk, "%s is used in place of %s, since art must be PNG", png, name);
        return path;
    }
    LDTK_WARN(ldtk, "the tile set '%s' is left out: %s", identifier,
              *name ? "its image is not a PNG" : "it has no image file");
    if (*name)
        messages_hint(importer->messages, "save it as %s, and import again", png);
    return NULL;
}

static bool has_enum_tags(const json_t *node)
{
    EACH_NODE (tag, json_object_get(node, "enumTags"))
        if (json_array_size(json_object_get(tag, "tileIds")) > 0)
            return true;
    return false;
}

bool ldtk_write_atlas(struct ldtk_importer *ldtk, const json_t *node, struct ldtk_atlas *sheet)
{
    struct importer *importer = ldtk->importer;
    struct document *document = ldtk->document;
    const struct bounds gaps = {0, MAX_DRAWN_TILE_SIZE};
    const int side = (int)document_integer(document, node, "tileGridSize", REQUIRED,
                                           (struct bounds){1, MAX_DRAWN_TILE_SIZE});
    const int margin = (int)document_integer(document, node, "padding", 0, gaps);
    const int spacing = (int)document_integer(document, node, "spacing", 0, gaps);
    const char *path = find_image(ldtk, node);
    struct box image = {0};
    sheet->name = "";
    if (!path || document->failed)
        return !document->failed;
    sheet->name =
        importer_name(importer, ATLAS_NAMES, document_text(document, node, "identifier"), "tiles");
    stream_format(&importer->text, "\n[atlas %s]\n", sheet->name);
    if (!importer_image(importer, path, document_source(document, node), &image))
        return false;
    stream_format(&importer->text, "tile-size = %d\n%s", side,
                  side == ldtk->grid ? "" : "overhang = yes\n");
    if (margin > 0 || spacing > 0)
        stream_format(&importer->text, "margin = %d\nspacing = %d\n", margin, spacing);
    const int64_t width = document_integer(document, node, "pxWid", image.width, ANY_OFFSET);
    sheet->side = side;
    sheet->columns = tiles_along(image.width, side, margin, spacing);
    sheet->rows = tiles_along(image.height, side, margin, spacing);
    sheet->stored_columns = (int32_t)MAX(width - margin - margin - 1, 0) / (side + spacing) + 1;
    sheet->opaque =
        document_text(document, json_object_get(node, "cachedPixelData"), "opaqueTiles");
    sheet->opaque_count = strlen(sheet->opaque);
    if (json_array_size(json_object_get(node, "customData")) > 0 || has_enum_tags(node))
        LDTK_WARN(ldtk, "the custom data and enum tags of the tile set '%s' are left out",
                  document_text(document, node, "identifier"));
    if (sheet->columns == 0 || sheet->rows == 0)
        document_error(document, node, "%s is too small for a tile of %d pixels", path, side);
    return !document->failed;
}
