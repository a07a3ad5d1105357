/* Rules from an LDtk project: a tile for each IntGrid value, and its levels as a sample. */
#include <string.h>

#include "base/ascii.h"
#include "base/tuples.h"
#include "formats/import/lesson.h"
#include "formats/import/meetings.h"
#include "formats/ldtk/importer.h"
#include "formats/ldtk/ldtk.h"
#include "io/text.h"

/* An IntGrid has so few values that smaller windows do not see the shapes that they form. */
enum { USUAL_LDTK_WINDOW_SIDE = 4 };

static int32_t grid_of(const struct ldtk_importer *ldtk, const struct ldtk_layer *layer)
{
    return (int32_t)document_integer(ldtk->document, layer->node, "gridSize", REQUIRED,
                                     (struct bounds){1, MAX_DRAWN_TILE_SIZE});
}

static size_t count_rules(const struct ldtk_layer *layer)
{
    size_t count = 0;
    EACH_NODE (group, json_object_get(layer->node, "autoRuleGroups"))
        count += json_array_size(json_object_get(group, "rules"));
    return count;
}

/* That of the layer with the most rules, or else of the lowest IntGrid. */
static int32_t choose_grid(const struct ldtk_importer *ldtk)
{
    const struct ldtk_project *project = &ldtk->project;
    int32_t grid = 0;
    size_t most = 0;
    for (size_t l = 0; l < project->layer_count; l++) {
        const struct ldtk_layer *layer = &project->layers[l];
        const size_t score = count_rules(layer) + (layer->value_count > 1);
        bool has_source = false;
        for (size_t s = 0; score > most && s < project->layer_count; s++)
            has_source |= project->layers[s].value_count > 1 &&
                          grid_of(ldtk, &project->layers[s]) == grid_of(ldtk, layer);
        grid = has_source ? grid_of(ldtk, layer) : grid;
        most = has_source ? score : most;
    }
    return grid;
}

static bool choose_sources(struct ldtk_importer *ldtk)
{
    const struct ldtk_project *project = &ldtk->project;
    size_t tiles = 1;
    ldtk->grid = choose_grid(ldtk);
    for (size_t l = 0; l < project->layer_count; l++) {
        const struct ldtk_layer *layer = &project->layers[l];
        if (layer->value_count == 1)
            continue;
        if (grid_of(ldtk, layer) != ldtk->grid) {
            LDTK_WARN(ldtk, "the layer '%s' is left out: its cells have %d pixels, not %d",
                      layer->identifier, (int)grid_of(ldtk, layer), (int)ldtk->grid);
        } else if (ldtk->source_count == MAX_LAYERS) {
            return document_error(ldtk->document, NULL,
                                  "this project is past the limit of %d IntGrid layers",
                                  MAX_LAYERS);
        } else {
            ldtk->sources[ldtk->source_count++].layer = layer;
            tiles += layer->value_count - 1;
        }
    }
    if (ldtk->source_count > 0 || ldtk->document->failed)
        return !ldtk->document->failed && importer_check_tile_count(ldtk->document, tiles);
    document_error(ldtk->document, NULL, "this project has no IntGrid values to make tiles of");
    messages_hint(ldtk->importer->messages,
                  "for tiles that were placed by hand, turn on \"Save as Tiled\" in LDtk's project "
                  "settings, and import a .tmx file that it writes");
    return false;
}

const struct ldtk_source *ldtk_source_of(const struct ldtk_importer *ldtk,
                                         const struct ldtk_layer *layer)
{
    const int64_t uid = layer->is_intgrid ? layer->uid
                                          : document_integer(ldtk->document, layer->node,
                                                             "autoSourceLayerDefUid", -1, ANY_UID);
    for (uint32_t s = 0; s < ldtk->source_count; s++)
        if (ldtk->sources[s].layer->uid == uid && grid_of(ldtk, layer) == ldtk->grid)
            return &ldtk->sources[s];
    return NULL;
}

/* A kind of cell is a value on each layer. */
static bool read_level(struct ldtk_importer *ldtk, const struct input *input, struct tuples *kinds,
                       struct sample_grid *grid)
{
    struct importer *importer = ldtk->importer;
    struct sample_grid layers[MAX_LAYERS] = {0};
    int32_t width, height;
    if (!ldtk_grid_size(&ldtk->project, ldtk->sources[0].layer, &width, &height))
        return false;
    for (uint32_t s = 0; s < ldtk->source_count; s++)
        if (!importer_start_grid(importer, input, (struct point){width, height, 0}, &layers[s]) ||
            !ldtk_read_grid(&ldtk->project, ldtk->sources[s].layer, width, height, layers[s].cells))
            return false;
    *grid = layers[0];
    for (int32_t cell = 0; cell < grid->width * grid->height; cell++) {
        uint32_t values[MAX_LAYERS];
        for (uint32_t s = 0; s < ldtk->source_count; s++)
            values[s] = layers[s].cells[cell];
        grid->cells[cell] = tuples_enter(&importer->arena, kinds, values);
        if (!importer_goes_on(importer, ldtk->source_count))
            return false;
    }
    return !importer->arena.failed || messages_no_memory(importer->messages);
}

/* Equal for levels in which the same rules draw in the same way. */
static uint64_t look_of_level(struct ldtk_importer *ldtk)
{
    const struct ldtk_project *project = &ldtk->project;
    const uint64_t base = 1099511628211U;
    uint64_t look = 0;
    for (const struct ldtk_layer *layer = project->layers;
         layer < project->layers + project->layer_count; layer++) {
        const json_t *groups = json_object_get(layer->node, "autoRuleGroups");
        if (json_array_size(groups) == 0 ||
            !importer_goes_on(ldtk->importer, json_array_size(groups)))
            continue;
        const json_t *instance = ldtk_instance(project, layer);
        const int64_t facts[] = {
            ldtk_tileset_uid(project, layer), json_is_false(json_object_get(instance, "visible")),
            document_integer(project->level_document, instance, "pxOffsetX", 0, ANY_OFFSET),
            document_integer(project->level_document, instance, "pxOffsetY", 0, ANY_OFFSET)};
        for (size_t f = 0; f < COUNT_OF(facts); f++)
            look = look * base + (uint64_t)facts[f];
        EACH_NODE (group, groups)
            look = look * base + ldtk_group_is_on(project, layer, group);
    }
    return look;
}

/* What the levels have that rules cannot hold. */
struct leavings {
    size_t tiles[MAX_LDTK_LAYERS], entities[MAX_LDTK_LAYERS];
    size_t pictures, fields, other_looks;
    const char *other_level; /* the first with another look */
};

static void count_leavings(const struct ldtk_project *project, struct leavings *left)
{
    for (size_t l = 0; l < project->layer_count; l++) {
        const json_t *instance = ldtk_instance(project, &project->layers[l]);
        left->tiles[l] += json_array_size(json_object_get(instance, "gridTiles"));
        left->entities[l] += json_array_size(json_object_get(instance, "entityInstances"));
    }
    left->pictures += json_object_get(project->level, "bgRelPath") != NULL;
    left->fields += json_array_size(json_object_get(project->level, "fieldInstances"));
}

static void warn_of_leavings(const struct ldtk_importer *ldtk, const struct leavings *left)
{
    const struct ldtk_project *project = &ldtk->project;
    for (size_t l = 0; l < project->layer_count; l++)
        if (left->tiles[l] + left->entities[l] > 0)
            LDTK_WARN(ldtk, "the layer '%s' is left out: it has %s (%zu)",
                      project->layers[l].identifier,
                      left->tiles[l] ? "tiles that were placed by hand" : "entities",
                      left->tiles[l] + left->entities[l]);
    if (left->pictures > 0)
        LDTK_WARN(ldtk, "the background images of levels are left out");
    if (left->fields > 0)
        LDTK_WARN(ldtk, "the fields of levels are left out");
    if (left->other_looks == 0)
        return;
    LDTK_WARN(ldtk,
              "the art is that of the level '%s'. Other optional rules, biomes, tile sets or "
              "settings of layers, which %zu of %zu levels have, are left out",
              document_text(ldtk->document, project->levels.at[0], "identifier"), left->other_looks,
              project->levels.count);
    messages_hint(ldtk->importer->messages, "for the art of another level, import %s#%s",
                  ldtk->document->path, left->other_level);
}

static bool read_levels(struct ldtk_importer *ldtk, const struct input *input,
                        struct lesson *lesson)
{
    struct ldtk_project *project = &ldtk->project;
    struct tuples kinds = {.length = ldtk->source_count};
    struct leavings left = {0};
    struct sample_grid *grids =
        ARENA_NEW(&ldtk->importer->arena, struct sample_grid, project->levels.count);
    uint64_t first_look = 0;
    if (!grids)
        return messages_no_memory(ldtk->importer->messages);
    for (size_t level = 0; level < project->levels.count; level++) {
        if (!ldtk_open_level(project, level) || !read_level(ldtk, input, &kinds, &grids[level]))
            return false;
        count_leavings(project, &left);
        const uint64_t look = look_of_level(ldtk);
        first_look = level == 0 ? look : first_look;
        if (look != first_look && left.other_looks++ == 0)
            left.other_level =
                document_text(ldtk->document, project->levels.at[level], "identifier");
    }
    warn_of_leavings(ldtk, &left);
    *lesson = (struct lesson){{grids, project->levels.count, kinds.count}, .is_level = true};
    return !messages_failed(ldtk->importer->messages);
}

static const char *new_tag(struct ldtk_importer *ldtk, const char *text, const char *fallback)
{
    return unused_name(&ldtk->project.arena, &ldtk->project.tile_names, text, fallback);
}

const char *ldtk_group_tag(const struct ldtk_importer *ldtk, const struct ldtk_source *source,
                           int64_t uid)
{
    const uint32_t place =
        names_find(&source->groups, importer_format(ldtk->importer, "%d", (int)uid));
    return place == NO_NUMBER ? NULL : source->group_tags[place];
}

/* Names the group of a value, if it is the first in it. */
static const char *group_of(struct ldtk_importer *ldtk, struct ldtk_source *source,
                            const json_t *value)
{
    const int64_t uid = document_integer(ldtk->document, value, "groupUid", 0, ANY_UID);
    const json_t *group =
        ldtk_find(json_object_get(source->layer->node, "intGridValuesGroups"), "uid", uid);
    const uint32_t place = (uint32_t)source->groups.count;
    const char *key = importer_format(ldtk->importer, "%d", (int)uid);
    if (group && !ldtk_group_tag(ldtk, source, uid) &&
        names_enter(&ldtk->importer->arena, &source->groups, key, place))
        source->group_tags[place] =
            new_tag(ldtk, document_text(ldtk->document, group, "identifier"),
                    importer_format(ldtk->importer, "group-%s", key));
    return ldtk_group_tag(ldtk, source, uid);
}

/* On the lowest layer a tile's index is its value, so a .csv layout is an IntGrid. */
static bool write_tiles(struct ldtk_importer *ldtk, struct ldtk_source *source)
{
    enum { HIGHEST_KEPT_VALUE = 4096 };
    struct stream *text = &ldtk->importer->text;
    const struct ldtk_layer *layer = source->layer;
    const bool is_lowest = source == ldtk->sources;
    source->tag = is_lowest ? NULL : new_tag(ldtk, layer->name, "layer");
    source->group_tags = ARENA_NEW(&ldtk->importer->arena, const char *, layer->value_count);
    if (!source->group_tags)
        return messages_no_memory(ldtk->importer->messages);
    if (is_lowest)
        stream_text(text, "\n[tile " EMPTY_TILE "]\nindex = 0\nglyph = .\ncolor = #00000000\n");
    for (const struct ldtk_value *value = layer->values + 1;
         value < layer->values + layer->value_count; value++) {
        const char *group = group_of(ldtk, source, value->node);
        const char *color = document_text(ldtk->document, value->node, "color");
        stream_format(text, "\n[tile %s]\n", value->name);
        if (!is_lowest)
            stream_format(text, "layer = %s\ntags = %s%s%s\n", layer->name, source->tag,
                          group ? " " : "", group ? group : "");
        else if (group)
            stream_format(text, "tags = %s\n", group);
        if (is_lowest && value->number <= HIGHEST_KEPT_VALUE)
            stream_format(text, "index = %u\n", (unsigned)value->number);
        if (*color == '#' && strlen(color) == 7 && strspn(color + 1, HEX_DIGITS) == 6)
            stream_format(text, "color = %s\n", color);
        else if (*color)
            document_error(ldtk->document, value->node, "'color' is not of the form #rrggbb");
    }
    return !ldtk->document->failed;
}

static bool write_rules(struct ldtk_importer *ldtk, const struct input *input)
{
    struct importer *importer = ldtk->importer;
    struct lesson lesson;
    if (!read_levels(ldtk, input, &lesson) ||
        !lesson_learn(importer, &lesson, USUAL_LDTK_WINDOW_SIDE))
        return false;
    lesson_warn(importer, &lesson);
    importer_start_sized(importer, "its IntGrid values and auto-layers, and maps like its levels",
                         lesson.grids.at->width, lesson.grids.at->height);
    stream_format(&importer->text, "tile-size = %d\nlayers =", (int)ldtk->grid);
    for (uint32_t s = 0; s < ldtk->source_count; s++)
        write_list_word(&importer->text, ldtk->sources[s].layer->name);
    stream_char(&importer->text, '\n');
    lesson.grids.count = 1; /* the one file has them all */
    lesson.grids.at->file = importer->request->paths[0];
    if (!lesson_write(importer, &lesson))
        return false;
    for (uint32_t s = 0; s < ldtk->source_count; s++)
        if (!write_tiles(ldtk, &ldtk->sources[s]))
            return false;
    if (!ldtk_open_level(&ldtk->project, 0) || !ldtk_write_paint(ldtk))
        return false;
    for (uint32_t s = 0; ldtk->has_paint && s < ldtk->source_count; s++)
        stream_format(&importer->text, "\n[layer %s]\nvisible = no\n",
                      ldtk->sources[s].layer->name);
    return !ldtk->project.arena.failed || messages_no_memory(importer->messages);
}

bool import_ldtk(struct importer *importer, const struct input *input, struct document *document)
{
    struct ldtk_importer ldtk = {importer, document,
                                 .project = {document, .files = importer->files}};
    bool imported =
        (texts_add(importer->files, input->path) || messages_no_memory(importer->messages)) &&
        ldtk_read(&ldtk.project, importer->request->paths[0]) && choose_sources(&ldtk);
    if (imported && !importer_can_name(importer, input, ".ldtk")) {
        imported =
            document_error(document, NULL, "a rule file cannot name this project as its sample");
        messages_hint(importer->messages, "save it as a .ldtk file, with no braces in its path");
    }
    imported = imported && write_rules(&ldtk, input);
    ldtk_free(&ldtk.project);
    return imported;
}
