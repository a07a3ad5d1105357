/* Writes a layout as an LDtk project of one level. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/ldtk/export.h"
#include "formats/ldtk/ldtk.h"
#include "formats/write/notation.h"

#define LDTK_VERSION "1.5.3"

enum { LEVEL_UID = 0 };

static const char *const kind_names[] = {
    [INT_GRID] = "IntGrid", [TILES] = "Tiles", [ENTITIES] = "Entities"};

/* The fields of the level. A seed may not fit LDtk's numbers. */
static const struct field seed_field = {"seed", VALUE_TEXT},
                          generator_field = {"generator", VALUE_WHOLE};

/* Formats JSON that is spelled with ' for ". Users' text goes through put_text(). */
PRINTF_LIKE(2, 3) static void put(const struct ldtk_export *ldtk, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    char *at = stream_room(ldtk->stream, length + 1);
    if (at) {
        vsnprintf(at, length + 1, format, again);
        for (char *quote = at; (quote = strchr(quote, '\''));)
            *quote = '"';
        stream_advance(ldtk->stream, at + length);
    }
    va_end(again);
    va_end(arguments);
}

static void put_text(const struct ldtk_export *ldtk, const char *text)
{
    note_text(&(struct notation){.stream = ldtk->stream}, NULL, text);
}

/* What goes before an element of a list. */
static const char *comma(uint32_t *count)
{
    return (*count)++ ? ",\n" : "\n";
}

/* A UUID, made of the seed and a count. */
static void put_iid(struct ldtk_export *ldtk, const char *key)
{
    const uint64_t seed = ldtk->layout->seed;
    put(ldtk, "'%s': '%08" PRIx32 "-%04x-8000-8000-%012" PRIx64 "', ", key, ldtk->next_iid++,
        (unsigned)(seed >> 48), seed & ((UINT64_C(1) << 48) - 1));
}

static unsigned color_of(const struct scenario *scenario, uint32_t number)
{
    static const unsigned spare[] = {0xc0504a, 0x4f9a55, 0x4a78c0, 0xd0a040,
                                     0x8e5fb0, 0x45a5a5, 0xa0764e};
    const struct part *part = &scenario->parts[number];
    return part->has_color
               ? (unsigned)(part->color.red << 16 | part->color.green << 8 | part->color.blue)
               : spare[number % COUNT_OF(spare)];
}

static struct xy source_of(const struct ldtk_export *ldtk, uint32_t sheet, int32_t column,
                           int32_t row)
{
    const struct atlas *atlas = &ldtk->sheets.at[sheet].atlas;
    const int32_t step = ldtk->sheets.grid + atlas->spacing;
    return (struct xy){atlas->margin + column * step, atlas->margin + row * step};
}

static void put_icon(const struct ldtk_export *ldtk, const char *key,
                     const struct ldtk_sprite *icon)
{
    if (!icon->cells.width) {
        put(ldtk, "'%s': null, ", key);
        return;
    }
    const struct xy first = source_of(ldtk, icon->sheet, icon->column, icon->row);
    const struct xy last = source_of(ldtk, icon->sheet, icon->column + icon->cells.width - 1,
                                     icon->row + icon->cells.height - 1);
    put(ldtk, "'%s': {'tilesetUid': %u, 'x': %d, 'y': %d, 'w': %d, 'h': %d}, ", key,
        sheet_uid(icon->sheet), first.x, first.y, last.x - first.x + ldtk->sheets.grid,
        last.y - first.y + ldtk->sheets.grid);
}

static void put_uid(const struct ldtk_export *ldtk, const char *key, bool is_set, uint32_t uid)
{
    put(ldtk, is_set ? "'%s': %u, " : "'%s': null, ", key, uid);
}

static void put_look(const struct ldtk_export *ldtk, const struct exported_layer *layer,
                     const char *opacity_key, const char *offset_key)
{
    const struct plane *plane = layer->plane;
    const uint32_t opacity = layer->kind == INT_GRID ? FULL_OPACITY : plane->opacity;
    const int64_t grid = layer->kind == TILES ? ldtk->sheets.grid : 0;
    put(ldtk, "'%s': %u.%03u, '%sX': %" PRId64 ", '%sY': %" PRId64 ", ", opacity_key,
        opacity / FULL_OPACITY, opacity % FULL_OPACITY, offset_key,
        plane->offset.x * grid / ldtk->scenario->tile_width, offset_key,
        plane->offset.y * grid / ldtk->scenario->tile_height);
}

static void define_layer(const struct ldtk_export *ldtk, const struct exported_layer *layer)
{
    const struct scenario *scenario = ldtk->scenario;
    const char *kind = kind_names[layer->kind];
    put(ldtk, "{'identifier': '%s', '__type': '%s', 'type': '%s', 'uid': %u, 'gridSize': %d, ",
        layer->identifier, kind, kind, layer_uid(ldtk, layer), ldtk->sheets.grid);
    put_look(ldtk, layer, "displayOpacity", "pxOffset");
    put_uid(ldtk, "tilesetDefUid", layer->kind == TILES, sheet_uid(layer->sheet));
    put(ldtk, "'doc': null, 'uiColor': null, 'guideGridWid': 0, 'guideGridHei': 0, "
              "'inactiveOpacity': 1, 'hideInList': false, 'hideFieldsWhenInactive': true, "
              "'canSelectWhenInactive': true, 'renderInWorldView': true, 'parallaxFactorX': 0, "
              "'parallaxFactorY': 0, 'parallaxScaling': true, 'requiredTags': [], "
              "'excludedTags': [], 'uiFilterTags': [], 'useAsyncRender': false, "
              "'autoRuleGroups': [], 'autoSourceLayerDefUid': null, 'tilePivotX': 0, "
              "'tilePivotY': 0, 'intGridValuesGroups': [], 'intGridValues': [");
    for (uint32_t index = 0, count = 0; layer->kind == INT_GRID && index < scenario->index_count;
         index++) {
        const struct face *face = &scenario->faces[scenario->index_faces[index]];
        const uint32_t value = index + ldtk->identifiers.first_value;
        if (face != scenario->faces && face->layer == layer->plane->layer->layer && value > 0)
            put(ldtk,
                "%s  {'value': %u, 'identifier': '%s', 'color': '#%06X', 'tile': null, 'groupUid': "
                "0}",
                comma(&count), value, ldtk->identifiers.indices.at[index].text,
                color_of(scenario, part_shown(face)));
    }
    put(ldtk, "]}");
}

static const char *const type_names[] = {[VALUE_WHOLE] = "Int",
                                         [VALUE_DECIMAL] = "Float",
                                         [VALUE_BOOLEAN] = "Bool",
                                         [VALUE_TEXT] = "String"};

static void define_field(const struct ldtk_export *ldtk, struct field field, uint32_t uid)
{
    const char *type = type_names[field.type];
    put(ldtk, "{'identifier': ");
    put_text(ldtk, field.name);
    put(ldtk,
        ", '__type': '%s', 'type': 'F_%s', 'uid': %u, 'isArray': false, 'canBeNull': %s, "
        "'defaultOverride': null, 'editorDisplayMode': 'Hidden', 'editorDisplayScale': 1, "
        "'editorDisplayPos': 'Above', 'editorLinkStyle': 'StraightArrow', "
        "'editorAlwaysShow': false, 'editorShowInWorld': true, 'editorCutLongValues': true, "
        "'useForSmartColor': false, 'exportToToc': false, 'searchable': false, "
        "'symmetricalRef': false, 'autoChainRef': true, 'allowOutOfLevelRef': true, "
        "'allowedRefs': 'OnlySame', 'allowedRefTags': []}",
        type, type, uid, field.type == VALUE_TEXT ? "true" : "false");
}

static void put_tags(const struct ldtk_export *ldtk, const struct part *part)
{
    put(ldtk, "[");
    for (uint32_t t = 0; t < part->tag_count; t++) {
        stream_text(ldtk->stream, t ? ", " : "");
        put_text(ldtk, part->tags[t]);
    }
    put(ldtk, "]");
}

static void define_entity(const struct ldtk_export *ldtk, uint32_t part)
{
    const struct entity_kind *kind = &ldtk->kinds[part];
    const struct part *given = &ldtk->scenario->parts[part];
    const struct orientation *shape = &ldtk->scenario->orientations[given->first_orientation];
    const bool has_icon = kind->icon.cells.width > 0;
    const char *resizes = given->is_piece || part == BLANK ? "true" : "false";
    put(ldtk,
        "{'identifier': '%s', 'uid': %u, 'width': %d, 'height': %d, 'color': '#%06X', "
        "'resizableX': %s, 'resizableY': %s, 'renderMode': '%s', ",
        ldtk->identifiers.parts.at[part].text, kind->uid, MAX(shape->width, 1) * ldtk->sheets.grid,
        MAX(shape->height, 1) * ldtk->sheets.grid, color_of(ldtk->scenario, part), resizes, resizes,
        has_icon ? "Tile" : "Rectangle");
    put_uid(ldtk, "tilesetId", has_icon, sheet_uid(kind->icon.sheet));
    put_icon(ldtk, "tileRect", &kind->icon);
    put(ldtk,
        "'uiTileRect': null, 'doc': null, 'exportToToc': false, 'allowOutOfBounds': true, "
        "'keepAspectRatio': false, 'tileOpacity': 1, 'fillOpacity': 0.08, 'lineOpacity': 0.5, "
        "'hollow': false, 'showName': true, 'tileRenderMode': 'FitInside', "
        "'nineSliceBorders': [], 'maxCount': 0, 'limitScope': 'PerLevel', "
        "'limitBehavior': 'MoveLastOne', 'pivotX': 0, 'pivotY': 0, 'tags': ");
    put_tags(ldtk, given);
    put(ldtk, ", 'fieldDefs': [");
    for (uint32_t f = 0, count = 0; f < kind->field_count; f++) {
        put(ldtk, "%s  ", comma(&count));
        define_field(ldtk, kind->fields[f], kind->uid + 1 + f);
    }
    put(ldtk, "]}");
}

static void define_tileset(const struct ldtk_export *ldtk, uint32_t number)
{
    const struct ldtk_sheet *sheet = &ldtk->sheets.at[number];
    put(ldtk, "{'identifier': '%s', 'uid': %u, 'relPath': ", sheet->atlas.name, sheet_uid(number));
    put_text(ldtk, sheet->image);
    put(ldtk,
        ", '__cWid': %d, '__cHei': %d, 'pxWid': %d, 'pxHei': %d, 'tileGridSize': %d, "
        "'spacing': %d, 'padding': %d, 'embedAtlas': null, 'tags': [], 'tagsSourceEnumUid': null, "
        "'enumTags': [], 'customData': [], 'savedSelections': [], 'cachedPixelData': null}",
        sheet->columns, sheet->rows, sheet->atlas.width, sheet->atlas.height, ldtk->sheets.grid,
        sheet->atlas.spacing, sheet->atlas.margin);
}

static void write_definitions(const struct ldtk_export *ldtk)
{
    put(ldtk, "'defs': {'layers': [");
    for (uint32_t l = ldtk->layer_count, count = 0; l-- > 0;) {
        put(ldtk, "%s ", comma(&count));
        define_layer(ldtk, &ldtk->layers[l]);
    }
    put(ldtk, "],\n'entities': [");
    for (uint32_t part = 0, count = 0; part < ldtk->scenario->part_count; part++)
        if (ldtk->kinds[part].fields) {
            put(ldtk, "%s ", comma(&count));
            define_entity(ldtk, part);
        }
    put(ldtk, "],\n'tilesets': [");
    for (uint32_t sheet = 0, count = 0; sheet < ldtk->sheets.count; sheet++) {
        put(ldtk, "%s ", comma(&count));
        define_tileset(ldtk, sheet);
    }
    put(ldtk, "],\n'enums': [], 'externalEnums': [], 'levelFields': [\n ");
    define_field(ldtk, seed_field, ldtk->next_uid);
    put(ldtk, ",\n ");
    define_field(ldtk, generator_field, ldtk->next_uid + 1);
    put(ldtk, "]},\n");
}

static void put_value(const struct ldtk_export *ldtk, enum value_type type, struct value value)
{
    char number[sizeof "-2147483648"];
    snprintf(number, sizeof number, "%d", (int)value.number);
    const char *text = value.type == VALUE_WHOLE     ? number
                       : value.type != VALUE_BOOLEAN ? value.text
                       : value.number                ? "true"
                                                     : "false";
    if (type == VALUE_TEXT)
        put_text(ldtk, text);
    else
        stream_text(ldtk->stream, text);
}

static void write_field(const struct ldtk_export *ldtk, struct field field, uint32_t uid,
                        struct value value)
{
    put(ldtk, "{'__identifier': ");
    put_text(ldtk, field.name);
    put(ldtk, ", '__type': '%s', '__tile': null, 'defUid': %u, '__value': ", type_names[field.type],
        uid);
    put_value(ldtk, field.type, value);
    put(ldtk, ", 'realEditorValues': [{'id': 'V_%s', 'params': [", type_names[field.type]);
    put_value(ldtk, field.type, value);
    put(ldtk, "]}]}");
}

static void write_entity(struct ldtk_export *ldtk, uint32_t number)
{
    const struct game_thing *thing = &ldtk->things[number];
    const struct entity_kind *kind = &ldtk->kinds[thing->part];
    const struct scenario *scenario = ldtk->scenario;
    const struct orientation *pose =
        &scenario->orientations[scenario->faces[thing->face].orientation];
    const struct box box = thing->box;
    const int grid = ldtk->sheets.grid;
    put(ldtk,
        "{'__identifier': '%s', 'defUid': %u, '__grid': [%d, %d], 'px': [%d, %d], "
        "'__worldX': %d, '__worldY': %d, 'width': %d, 'height': %d, '__pivot': [0, 0], "
        "'__smartColor': '#%06X', ",
        ldtk->identifiers.parts.at[thing->part].text, kind->uid, box.x, box.y, box.x * grid,
        box.y * grid, box.x * grid, box.y * grid, box.width * grid, box.height * grid,
        color_of(scenario, thing->part));
    put_iid(ldtk, "iid");
    put_icon(ldtk, "__tile", &ldtk->icons[number]);
    put(ldtk, "'__tags': ");
    put_tags(ldtk, &scenario->parts[thing->part]);
    put(ldtk, ", 'fieldInstances': [");
    for (uint32_t f = 0, count = 0; f < kind->field_count; f++) {
        struct value value = {f ? VALUE_BOOLEAN : VALUE_WHOLE,
                              .number = f ? pose->flip : 90 * pose->turn};
        for (uint32_t p = 0; p < thing->property_count; p++)
            if (thing->properties[p].name == kind->fields[f].name)
                value = thing->properties[p].value;
        put(ldtk, "%s   ", comma(&count));
        write_field(ldtk, kind->fields[f], kind->uid + 1 + f, value);
    }
    put(ldtk, "]}");
}

static void write_tiles(const struct ldtk_export *ldtk, const struct exported_layer *layer)
{
    const struct map *map = &ldtk->scenario->map;
    const int grid = ldtk->sheets.grid;
    for (uint32_t cell = 0, count = 0; cell < ldtk->layout->cells && !ldtk->stream->error; cell++) {
        const struct ldtk_sprite *sprite = sprite_at(ldtk, layer->plane, cell);
        const struct box box =
            sprite && sprite->sheet == layer->sheet ? sprite->cells : (struct box){0};
        for (int32_t at = 0; at < box.width * box.height; at++) {
            const int x = map_x(map, cell) + box.x + at % box.width;
            const int y = map_y(map, cell) + box.y + at / box.width;
            const int column = sprite->column + at % box.width, row = sprite->row + at / box.width;
            const struct xy source = source_of(ldtk, layer->sheet, column, row);
            if (x >= 0 && y >= 0 && x < map->width && y < map->height)
                stream_format(ldtk->stream,
                              "%s  {\"px\": [%d, %d], \"src\": [%d, %d], \"f\": %u, \"t\": %d, "
                              "\"d\": [%d], \"a\": 1}",
                              comma(&count), x * grid, y * grid, source.x, source.y, sprite->flips,
                              row * ldtk->sheets.at[layer->sheet].columns + column,
                              y * map->width + x);
        }
    }
}

/* An IntGrid shows its colours, so it is hidden. */
static void write_layer(struct ldtk_export *ldtk, const struct layout_job *job,
                        const struct exported_layer *layer)
{
    const struct map *map = &ldtk->scenario->map;
    put(ldtk,
        "{'__identifier': '%s', '__type': '%s', 'layerDefUid': %u, 'levelId': %d, "
        "'__cWid': %d, '__cHei': %d, '__gridSize': %d, 'visible': %s, ",
        layer->identifier, kind_names[layer->kind], layer_uid(ldtk, layer), LEVEL_UID, map->width,
        map->height, ldtk->sheets.grid,
        layer->kind != INT_GRID && layer->plane->layer->is_visible ? "true" : "false");
    put_iid(ldtk, "iid");
    put_look(ldtk, layer, "__opacity", "__pxTotalOffset");
    put_uid(ldtk, "__tilesetDefUid", layer->kind == TILES, sheet_uid(layer->sheet));
    put(ldtk, "'__tilesetRelPath': %s", layer->kind == TILES ? "" : "null");
    if (layer->kind == TILES)
        put_text(ldtk, ldtk->sheets.at[layer->sheet].image);
    put(ldtk,
        ", 'overrideTilesetUid': null, 'pxOffsetX': 0, 'pxOffsetY': 0, 'optionalRules': [], "
        "'seed': 0, 'autoLayerTiles': [], 'intGridCsv': [%s",
        layer->kind == INT_GRID ? "\n" : "");
    if (layer->kind == INT_GRID)
        write_grid(job, layout_layer(&job->layout, layer->plane->layer->layer), "  ", true);
    put(ldtk, "], 'gridTiles': [");
    if (layer->kind == TILES)
        write_tiles(ldtk, layer);
    put(ldtk, "], 'entityInstances': [");
    for (uint32_t t = 0, count = 0;
         layer->kind == ENTITIES && t < ldtk->thing_count && !ldtk->stream->error; t++)
        if (ldtk->things[t].layer == layer->plane->layer->layer) {
            put(ldtk, "%s  ", comma(&count));
            write_entity(ldtk, t);
        }
    put(ldtk, "]}");
}

void write_ldtk(const struct layout_job *job)
{
    struct ldtk_export *ldtk = job->ldtk;
    const int grid = ldtk->sheets.grid;
    const int width = job->scenario->map.width * grid, height = job->scenario->map.height * grid;
    char seed[sizeof "18446744073709551615"];
    snprintf(seed, sizeof seed, "%" PRIu64, job->layout.seed);
    ldtk->stream = job->stream;
    put(ldtk, "{'__header__': {'fileType': 'LDtk Project JSON', 'app': 'LDtk', 'appVersion': "
              "'" LDTK_VERSION "'},\n");
    put_iid(ldtk, "iid");
    put_iid(ldtk, "dummyWorldIid");
    put(ldtk,
        "'jsonVersion': '" LDTK_VERSION "', 'appBuildId': 0, 'nextUid': %u, "
        "'identifierStyle': 'Free', 'toc': [], 'worlds': [], 'worldLayout': 'Free', "
        "'worldGridWidth': %d, 'worldGridHeight': %d, "
        "'defaultLevelWidth': %d, 'defaultLevelHeight': %d, 'defaultGridSize': %d, "
        "'defaultEntityWidth': %d, 'defaultEntityHeight': %d, 'defaultPivotX': 0, "
        "'defaultPivotY': 0, 'bgColor': '#40465B', 'defaultLevelBgColor': '#696A79', "
        "'minifyJson': false, 'externalLevels': false, 'exportTiled': false, "
        "'simplifiedExport': false, 'imageExportMode': 'None', 'exportLevelBg': true, "
        "'pngFilePattern': null, 'backupOnSave': false, 'backupLimit': 10, "
        "'levelNamePattern': 'Level_%%idx', 'customCommands': [], 'flags': [],\n",
        ldtk->next_uid + 2, width, height, width, height, grid, grid, grid);
    write_definitions(ldtk);
    put(ldtk, "'levels': [{'identifier': 'Level_0', 'uid': %d, 'pxWid': %d, 'pxHei': %d, ",
        LEVEL_UID, width, height);
    put_iid(ldtk, "iid");
    put(ldtk,
        "'worldX': 0, 'worldY': 0, 'worldDepth': 0, '__bgColor': '#696A79', 'bgColor': null, "
        "'useAutoIdentifier': true, 'bgRelPath': null, 'bgPos': null, '__bgPos': null, "
        "'bgPivotX': 0.5, 'bgPivotY': 0.5, '__smartColor': '#ADADB5', 'externalRelPath': null, "
        "'__neighbours': [], 'fieldInstances': [\n ");
    write_field(ldtk, seed_field, ldtk->next_uid, (struct value){VALUE_TEXT, .text = seed});
    put(ldtk, ",\n ");
    write_field(ldtk, generator_field, ldtk->next_uid + 1,
                (struct value){VALUE_WHOLE, .number = (int32_t)job->writing->generator});
    put(ldtk, "],\n'layerInstances': [");
    for (uint32_t l = ldtk->layer_count, count = 0; l-- > 0;) {
        put(ldtk, "%s ", comma(&count));
        write_layer(ldtk, job, &ldtk->layers[l]);
    }
    put(ldtk, "]}]}\n");
}
