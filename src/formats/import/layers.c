/* How the layers of a Tiled map are shown, which are taken, and what is left out. */
#include "formats/import/importer.h"

#include <string.h>

#include "formats/tiled/painting.h"
#include "io/text.h"

static int rounded(double number)
{
    const double bounded = MAX(-MAX_DRAWN_TILE_SIZE, MIN(number, MAX_DRAWN_TILE_SIZE));
    return (int)(bounded + (bounded < 0 ? -0.5 : 0.5));
}

void tiled_layer_write(struct importer *importer, const struct painted_layer *layer)
{
    const struct tiled_layer *given = layer->given;
    const int thousandths = rounded(MIN(given->opacity, 1) * 1000);
    const int x = rounded(given->offset_x), y = rounded(given->offset_y);
    const bool is_hidden = !given->shows && !given->has_tiles_ending;
    const bool is_faded = given->opacity > 0 && thousandths < 1000;
    if (is_hidden || is_faded || x || y)
        stream_format(&importer->text, "\n[layer %s]\n%s", layer->name,
                      is_hidden ? "visible = no\n" : "");
    if (is_faded)
        stream_format(&importer->text,
                      thousandths % 10 ? "opacity = 0.%03d\n" : "opacity = 0.%02d\n",
                      thousandths % 10 ? thousandths : thousandths / 10);
    if (x || y)
        stream_format(&importer->text, "offset = %d %d\n", x, y);
}

static void warn_of(struct importer *importer, const struct tiled *tiled, const json_t *node,
                    const char *what)
{
    messages_warning(importer->messages, document_source(tiled->document, node),
                     "import leaves out %s", what);
}

static void warn_of_effects(struct importer *importer, const struct tiled *tiled,
                            const struct tiled_layer *layer)
{
    static const char *const effects[][2] = {
        {"tintcolor", "tint"}, {"parallaxx", "parallax"}, {"parallaxy", "parallax"}};
    const json_t *properties = json_object_get(layer->node, "properties");
    const bool is_only_marked = json_array_size(properties) == 1 &&
                                tiled_property(tiled->document, layer->node, STOREY_PROPERTY);
    const char *lost = "";
    for (size_t e = 0; e < COUNT_OF(effects); e++)
        if (json_object_get(layer->node, effects[e][0]) && !strstr(lost, effects[e][1]))
            lost = importer_format(importer, "%s%s%s", lost, *lost ? " and " : "", effects[e][1]);
    if (properties && !is_only_marked)
        lost = importer_format(importer, "%s%sproperties", lost, *lost ? " and " : "");
    if (*lost)
        warn_of(importer, tiled, layer->node,
                importer_format(importer, "the %s of the layer '%s'", lost, layer->name));
}

void tiled_layers_warn(struct importer *importer, const struct tiled *tiled)
{
    const json_t *root = tiled->document->root;
    const char *order = document_text(tiled->document, root, "renderorder");
    EACH_IN (const struct tiled_layer, layer, tiled->tile_layers) {
        if (layer->is_sampled)
            warn_of_effects(importer, tiled, layer);
        else
            warn_of(importer, tiled, layer->node,
                    importer_format(importer, "the %s '%s'",
                                    layer->is_art ? "art layer" : "hidden layer", layer->name));
    }
    EACH_IN (const struct tiled_layer, group, tiled->groups)
        warn_of_effects(importer, tiled, group);
    for (size_t l = 0; l < tiled->object_layers.count; l++) {
        const struct tiled_layer *layer = &tiled->object_layers.at[l];
        if (json_array_size(json_object_get(layer->node, "objects")) > 0)
            warn_of(importer, tiled, layer->node,
                    importer_format(importer, "the objects of the layer '%s'", layer->name));
    }
    if (tiled->has_image_layers)
        warn_of(importer, tiled, NULL, "the image layers");
    if (json_object_get(root, "properties") && !tiled_property(tiled->document, root, "generator"))
        warn_of(importer, tiled, NULL, "the properties of the map");
    if (json_object_get(root, "backgroundcolor"))
        warn_of(importer, tiled, NULL, "the background colour");
    if (*order && strcmp(order, "right-down") != 0)
        warn_of(importer, tiled, NULL, "the order of drawing, which is always right-down");
}

/*
 * A hidden layer often says where one cannot walk. It is taken where that cannot make the import
 * fail, and where its name tells it from all others.
 */
void tiled_layers_take_hidden(struct importer *importer, struct tiled *tiled)
{
    const size_t count = tiled->tile_layers.count;
    struct tiled_layer *layers = tiled->tile_layers.at;
    struct names names = {0};
    bool has_hidden = false, has_shown = false;
    if (count > MAX_LAYERS ||
        (uint64_t)tiled->width * (uint64_t)tiled->height * count > MAX_SAMPLE_CELLS)
        return;
    for (size_t l = 0; l < count; l++) {
        const char *word = word_of_text(&importer->arena, layers[l].name);
        struct name *name = word ? names_enter(&importer->arena, &names, word, 0) : NULL;
        if (!name)
            return;
        name->number += *word ? 1 : 2;
        has_shown |= layers[l].is_sampled;
        has_hidden |= !layers[l].is_sampled && !layers[l].is_art;
    }
    for (size_t s = 0; has_hidden && s < tiled->tilesets.count; s++)
        has_hidden = tiled_art_is_there(importer, &tiled->tilesets.at[s]);
    for (size_t l = 0; has_hidden && has_shown && l < count; l++) {
        const char *word = word_of_text(&importer->arena, layers[l].name);
        layers[l].is_sampled |= word && !layers[l].is_art && names_find(&names, word) == 1;
    }
}
