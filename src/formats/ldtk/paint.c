/* The rules of LDtk's auto-layers, as [paint] sections. */
#include <string.h>

#include "formats/ldtk/importer.h"
#include "io/text.h"

enum {
    ANY_VALUE = 1000001, /* in a pattern. Group g is 1000 (g + 1), and a minus sign says "not" */
    GROUP_STEP = 1000,
    MAX_PATTERN_SIDE = 9,
    MAX_STAMP_SIDE = 64,
    PER_MILLE = 1000
};

enum loss { NOISE, JITTER, CUT_TILE, UNEVEN_STAMPS, LOSSES };

static const char *const losses[LOSSES] = {
    [NOISE] = "Perlin noise is replaced by other chances",
    [JITTER] = "random offsets are left out",
    [CUT_TILE] = "tiles that the image does not hold whole are left out",
    [UNEVEN_STAMPS] = "stamps of different sizes are up to a cell out of place"};

struct paint_importer {
    struct ldtk_importer *ldtk;
    struct document *document;
    struct stream *text;
    struct ldtk_atlas *sheets; /* for each tile set */
    struct names layer_names, paint_names;

    /* Of the layer in hand. */
    const struct ldtk_layer *layer;
    const struct ldtk_source *source;
    const struct ldtk_atlas *sheet;
    const char *name;    /* NULL until a rule draws on it */
    bool losses[LOSSES]; /* of the rule in hand */
};

static bool is_on(const json_t *node)
{
    return !json_is_false(json_object_get(node, "active"));
}

static bool lists(const json_t *list, const json_t *value)
{
    EACH_NODE (each, list)
        if (json_equal(each, value))
            return true;
    return json_equal(list, value);
}

/* A group for biomes needs one of its values in the level's field, or in mode 1 all of them. */
bool ldtk_group_is_on(const struct ldtk_project *project, const struct ldtk_layer *layer,
                      const json_t *group)
{
    const json_t *biomes = json_object_get(group, "requiredBiomeValues");
    const json_t *field =
        ldtk_find(json_object_get(project->level, "fieldInstances"), "defUid",
                  document_integer(project->document, layer->node, "biomeFieldUid", -1, ANY_UID));
    if (is_on(group) && field && json_array_size(biomes) > 0) {
        size_t count = 0;
        EACH_NODE (biome, biomes)
            count += lists(json_object_get(field, "__value"), biome);
        return document_boolean(project->document, group, "biomeRequirementMode")
                   ? count == json_array_size(biomes)
                   : count > 0;
    }
    return (is_on(group) && !document_boolean(project->document, group, "isOptional")) ||
           lists(json_object_get(ldtk_instance(project, layer), "optionalRules"),
                 json_object_get(group, "uid"));
}

int64_t ldtk_tileset_uid(const struct ldtk_project *project, const struct ldtk_layer *layer)
{
    int64_t uid = document_integer(project->document, layer->node, "tilesetDefUid", -1, ANY_UID);
    uid = document_integer(project->document, layer->node, "autoTilesetDefUid", uid, ANY_UID);
    return document_integer(project->level_document, ldtk_instance(project, layer),
                            "overrideTilesetUid", uid, ANY_UID);
}

/* A number from 0 to 1, in thousandths. */
static int32_t read_share(struct paint_importer *painter, const json_t *node, const char *key,
                          double usual)
{
    const double share = document_real(painter->document, node, key, usual);
    if (share < 0 || share > 1)
        document_error(painter->document, node, "'%s' must be from 0 to 1", key);
    return painter->document->failed ? 0 : (int32_t)(share * PER_MILLE + 0.75);
}

static void write_share(struct paint_importer *painter, const char *key, int32_t share)
{
    if (share < PER_MILLE)
        stream_format(painter->text, share % 10 ? "%s = %d.%d%%\n" : "%s = %d%%\n", key,
                      (int)share / 10, (int)share % 10);
}

static void write_pair(struct paint_importer *painter, const char *key, struct xy pair)
{
    if (pair.x || pair.y)
        stream_format(painter->text, "%s = %d %d\n", key, (int)pair.x, (int)pair.y);
}

static struct xy read_pair(struct document *document, const json_t *node, const char *x_key,
                           const char *y_key)
{
    const int64_t x = document_integer(document, node, x_key, 0, ANY_OFFSET);
    return (struct xy){(int32_t)x, (int32_t)document_integer(document, node, y_key, 0, ANY_OFFSET)};
}

/* The selector for an entry of a pattern, or NULL if no cell can match it. */
static const char *selector_of(struct paint_importer *painter, int64_t entry)
{
    const struct ldtk_source *source = painter->source;
    const int64_t number = entry < 0 ? -entry : entry;
    const uint32_t place = ldtk_find_value(source->layer, number);
    const char *name = number == ANY_VALUE ? source->tag
                       : number >= GROUP_STEP
                           ? ldtk_group_tag(painter->ldtk, source, number / GROUP_STEP - 1)
                       : place != NO_NUMBER ? source->layer->values[place].name
                                            : NULL;
    if (number == ANY_VALUE && !name)
        return entry < 0 ? EMPTY_TILE : "!" EMPTY_TILE;
    if (entry > 0)
        return name;
    return name ? importer_format(painter->ldtk->importer, "!%s", name) : "*";
}

struct picture_of_rule {
    int32_t side;
    struct xy least, most; /* of the cells that it looks at, and its middle */
    char glyphs[MAX_PATTERN_SIDE][MAX_PATTERN_SIDE];
    struct names legend; /* selectors */
};

/* False if it can match nowhere, too. */
static bool read_pattern(struct paint_importer *painter, const json_t *rule,
                         struct picture_of_rule *picture)
{
    struct document *document = painter->document;
    const int32_t side = picture->side = (int32_t)document_integer(
        document, rule, "size", REQUIRED, (struct bounds){1, MAX_PATTERN_SIDE});
    const json_t *pattern = document_list(document, rule, "pattern");
    if (side % 2 == 0 || json_array_size(pattern) != (size_t)side * (size_t)side)
        return document_error(document, rule, "'pattern' is not a square with an odd 'size'");
    picture->least = picture->most = (struct xy){side / 2, side / 2};
    for (int32_t cell = 0; cell < side * side; cell++) {
        const struct xy at = {cell % side, cell / side};
        int64_t entry;
        if (!json_whole_number(json_array_get(pattern, (size_t)cell),
                               (struct bounds){-INT32_MAX, INT32_MAX}, &entry))
            return document_error(document, rule, "'pattern' holds what is not a whole number");
        if (entry == 0)
            continue;
        const char *selector = selector_of(painter, entry);
        const struct name *key =
            selector ? names_enter(&painter->ldtk->importer->arena, &picture->legend, selector,
                                   (uint32_t)picture->legend.count)
                     : NULL;
        if (!key)
            return false;
        picture->glyphs[at.y][at.x] = (char)(key->number + 1);
        picture->least = (struct xy){MIN(picture->least.x, at.x), MIN(picture->least.y, at.y)};
        picture->most = (struct xy){MAX(picture->most.x, at.x), MAX(picture->most.y, at.y)};
    }
    return true;
}

/* Small letters for the first entries of a legend, and then letters from U+0100 on. */
static struct character_text legend_glyph(uint32_t number)
{
    return spell(number < 26 ? 'a' + number : 0x100 + number);
}

/* Returns the anchor. */
static struct xy write_picture(struct paint_importer *painter,
                               const struct picture_of_rule *picture)
{
    struct stream *text = painter->text;
    for (uint32_t key = 0; key < picture->legend.count; key++)
        stream_format(text, "%s  %s = %s\n", key ? "" : "legend =\n", legend_glyph(key).text,
                      picture->legend.at[key].text);
    stream_text(text, "shape =\n");
    for (int32_t y = picture->least.y; y <= picture->most.y; y++) {
        stream_text(text, "  |");
        for (int32_t x = picture->least.x; x <= picture->most.x; x++)
            stream_text(text, picture->glyphs[y][x]
                                  ? legend_glyph((uint32_t)picture->glyphs[y][x] - 1).text
                                  : "?");
        stream_text(text, "|\n");
    }
    return (struct xy){picture->side / 2 - picture->least.x, picture->side / 2 - picture->least.y};
}

/* One entry of `tileRectsIds`. */
struct tile_block {
    const json_t *ids;     /* a list, or one id */
    struct box box;        /* in the tile set */
    struct xy cell, pixel; /* of its top left corner, from the anchor: the sum of both */
    bool has_opaque, has_sprite;
};

static size_t id_count(const struct tile_block *block)
{
    return json_is_array(block->ids) ? json_array_size(block->ids) : 1;
}

static int32_t id_at(struct paint_importer *painter, const json_t *rule,
                     const struct tile_block *block, size_t i)
{
    int64_t id = 0;
    if (!json_whole_number(json_is_array(block->ids) ? json_array_get(block->ids, i) : block->ids,
                           (struct bounds){0, 1 << 30}, &id))
        document_error(painter->document, rule, "a tile of this rule is not a number from 0 up");
    return painter->document->failed ? 0 : (int32_t)id;
}

/* Splits the shift of a stamp along one axis into cells and pixels. */
static void shift_stamp(struct paint_importer *painter, const json_t *rule, const char *rule_key,
                        const char *layer_key, int32_t length, int32_t *cell, int32_t *pixel)
{
    const int32_t grid = painter->ldtk->grid;
    const int32_t shift = read_share(painter, painter->layer->node, layer_key, 0) -
                          read_share(painter, rule, rule_key, 0) * (length - 1);
    *cell = shift / PER_MILLE;
    *pixel = shift % PER_MILLE * grid / PER_MILLE;
}

static struct tile_block read_block(struct paint_importer *painter, const json_t *rule,
                                    const json_t *ids, bool is_stamp)
{
    const struct ldtk_atlas *sheet = painter->sheet;
    struct tile_block block = {.ids = ids};
    struct xy least = {INT32_MAX, INT32_MAX}, most = {0};
    for (size_t i = 0; i < id_count(&block); i++) {
        const int32_t id = id_at(painter, rule, &block, i);
        const struct xy at = {id % sheet->stored_columns, id / sheet->stored_columns};
        least = (struct xy){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (struct xy){MAX(most.x, at.x), MAX(most.y, at.y)};
        block.has_opaque |= (size_t)id < sheet->opaque_count && sheet->opaque[id] == '1';
        block.has_sprite |= at.x < sheet->columns && at.y < sheet->rows;
    }
    if (most.x >= sheet->columns || most.y >= sheet->rows)
        painter->losses[CUT_TILE] = true;
    if (MAX(most.x - least.x, most.y - least.y) >= MAX_STAMP_SIDE)
        document_error(painter->document, rule, "a stamp is past the limit of %d tiles a side",
                       MAX_STAMP_SIDE);
    if (!block.has_sprite || painter->document->failed)
        return (struct tile_block){0};
    block.box = (struct box){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
    if (is_stamp) {
        shift_stamp(painter, rule, "pivotX", "tilePivotX", block.box.width, &block.cell.x,
                    &block.pixel.x);
        shift_stamp(painter, rule, "pivotY", "tilePivotY", block.box.height, &block.cell.y,
                    &block.pixel.y);
    }
    return block;
}

/* Starts at `corner`, which is not to the right of or below the block's own. */
static void write_block(struct paint_importer *painter, const json_t *rule,
                        const struct tile_block *block, struct xy corner)
{
    const struct ldtk_atlas *sheet = painter->sheet;
    const struct box box = block->box;
    bool has[MAX_STAMP_SIDE][MAX_STAMP_SIDE] = {0};
    for (size_t i = 0; i < id_count(block); i++) {
        const int32_t id = id_at(painter, rule, block, i);
        has[id / sheet->stored_columns - box.y][id % sheet->stored_columns - box.x] = true;
    }
    const char *separator = box.width * box.height > 1 ? "\n  " : " ";
    for (int32_t y = corner.y - block->cell.y; y < box.height; y++, separator = "/")
        for (int32_t x = corner.x - block->cell.x; x < box.width; x++, separator = "+")
            if (x >= 0 && y >= 0 && has[y][x] && box.x + x < sheet->columns &&
                box.y + y < sheet->rows)
                stream_format(painter->text, "%s%d", separator,
                              (int)((box.y + y) * sheet->columns + box.x + x));
            else
                stream_format(painter->text, "%s?", separator);
}

struct tile_blocks {
    struct tile_block *at; /* those that have a sprite */
    size_t count;
    struct xy corner;
    bool are_opaque;
};

/* Before version 1.5 a rule had one list, `tileIds`: its choices, or its one stamp. */
static struct tile_blocks read_blocks(struct paint_importer *painter, const json_t *rule)
{
    struct document *document = painter->document;
    const bool is_stamp = strcmp(document_text(document, rule, "tileMode"), "Stamp") == 0;
    const json_t *old = document_list(document, rule, "tileIds");
    const json_t *list = old ? old : document_list(document, rule, "tileRectsIds");
    const size_t count = old && is_stamp ? 1 : json_array_size(list);
    struct tile_blocks blocks = {
        ARENA_NEW(&painter->ldtk->importer->arena, struct tile_block, count),
        .corner = {INT32_MAX, INT32_MAX}, .are_opaque = true};
    for (size_t b = 0; blocks.at && b < count; b++) {
        const struct tile_block block =
            read_block(painter, rule, old && is_stamp ? old : json_array_get(list, b), is_stamp);
        if (!block.has_sprite)
            continue;
        blocks.at[blocks.count++] = block;
        blocks.corner =
            (struct xy){MIN(blocks.corner.x, block.cell.x), MIN(blocks.corner.y, block.cell.y)};
        blocks.are_opaque &= block.has_opaque;
        painter->losses[UNEVEN_STAMPS] |=
            block.pixel.x != blocks.at->pixel.x || block.pixel.y != blocks.at->pixel.y;
    }
    return blocks;
}

/* Along the axis of a checker LDtk has no use for the offset. */
static void write_lattice(struct paint_importer *painter, const json_t *rule)
{
    struct document *document = painter->document;
    const struct bounds periods = {1, 4096};
    const int x = (int)document_integer(document, rule, "xModulo", 1, periods);
    const int y = (int)document_integer(document, rule, "yModulo", 1, periods);
    const char *checker = document_text(document, rule, "checker");
    const bool by_rows = strcmp(checker, "Horizontal") == 0,
               by_columns = strcmp(checker, "Vertical") == 0;
    const struct xy phase = read_pair(document, rule, "xOffset", "yOffset");
    if (x * y == 1)
        return;
    stream_format(painter->text, "every = %dx%d\n", x, y);
    write_pair(
        painter, "phase",
        (struct xy){by_rows ? 0 : (phase.x % x + x) % x, by_columns ? 0 : (phase.y % y + y) % y});
    if (by_rows || by_columns)
        stream_format(painter->text, "stagger = %s\n", by_rows ? "rows" : "columns");
}

static void write_matching(struct paint_importer *painter, const json_t *rule)
{
    static const char *const mirrors[] = {NULL, "yes", "vertical", "both"};
    struct document *document = painter->document;
    const struct ldtk_layer *layer = painter->source->layer;
    const uint32_t outside =
        ldtk_find_value(layer, document_integer(document, rule, "outOfBoundsValue", -1, ANY_UID));
    const bool flips_x = document_boolean(document, rule, "flipX");
    const char *mirror = mirrors[2 * document_boolean(document, rule, "flipY") + flips_x];
    const bool has_noise = document_boolean(document, rule, "perlinActive");
    if (mirror)
        stream_format(painter->text, "mirror = %s\n", mirror);
    if (outside != NO_NUMBER)
        stream_format(painter->text, "outside = %s\n", layer->values[outside].name);
    write_lattice(painter, rule);
    /* The noise lets half of the cells through. A rule that is sparse within them stays sparse. */
    const int32_t chance = read_share(painter, rule, "chance", 1);
    write_share(painter, "chance", has_noise ? (chance + 1) / 2 : chance);
    if (has_noise && chance >= PER_MILLE / 2)
        stream_format(painter->text, "patches = %d\n",
                      (int)(1 / MAX(document_real(document, rule, "perlinScale", 0.2), 0.01)) + 1);
    painter->losses[NOISE] |= has_noise;
}

/* LDtk's tiles hang from the top of a cell, and ours from its bottom. */
static void start_layer(struct paint_importer *painter)
{
    const struct ldtk_project *project = &painter->ldtk->project;
    const struct ldtk_layer *layer = painter->layer;
    const json_t *instance = ldtk_instance(project, layer);
    const struct xy all = read_pair(painter->document, layer->node, "pxOffsetX", "pxOffsetY");
    const struct xy own = read_pair(project->level_document, instance, "pxOffsetX", "pxOffsetY");
    painter->name = unused_name(
        &painter->ldtk->importer->arena, &painter->layer_names,
        importer_format(painter->ldtk->importer, layer->is_intgrid ? "%s-art" : "%s", layer->name),
        "art");
    stream_format(painter->text, "\n[layer %s]\nvisible = %s\n", painter->name,
                  json_is_false(json_object_get(instance, "visible")) ? "no" : "yes");
    write_share(painter, "opacity", read_share(painter, layer->node, "displayOpacity", 1));
    write_pair(
        painter, "offset",
        (struct xy){all.x + own.x, all.y + own.y + painter->sheet->side - painter->ldtk->grid});
    if (document_real(painter->document, layer->node, "parallaxFactorX", 0) != 0 ||
        document_real(painter->document, layer->node, "parallaxFactorY", 0) != 0)
        LDTK_WARN(painter->ldtk, "the parallax of the layer '%s' is left out", layer->identifier);
    if (json_object_get(layer->node, "autoTilesKilledByOtherLayerUid"))
        LDTK_WARN(painter->ldtk, "the layer '%s' is drawn even where another has tiles",
                  layer->identifier);
    painter->ldtk->has_paint = true;
}

/* An opaque tile that lies in its place ends the later rules there, as "break on match" does. */
static void write_rule(struct paint_importer *painter, const json_t *rule, const char *group)
{
    struct document *document = painter->document;
    struct importer *importer = painter->ldtk->importer;
    struct stream *text = painter->text;
    struct picture_of_rule picture = {0};
    if (!is_on(rule) || !read_pattern(painter, rule, &picture) ||
        read_share(painter, rule, "chance", 1) == 0)
        return;
    const struct tile_blocks blocks = read_blocks(painter, rule);
    if (blocks.count == 0)
        return;
    if (!painter->name)
        start_layer(painter);
    const int64_t uid = document_integer(document, rule, "uid", REQUIRED, ANY_UID);
    stream_format(text, "\n[paint %s]\nlayer = %s\nstack = under\n",
                  unused_name(&importer->arena, &painter->paint_names,
                              importer_format(importer, "%s-%d", group, (int)uid), "rule"),
                  painter->name);
    const struct xy anchor = write_picture(painter, &picture);
    stream_format(text, "anchor = %d %d\n", (int)anchor.x, (int)anchor.y);
    write_matching(painter, rule);
    stream_format(text, "sprites = %s", painter->sheet->name);
    for (size_t b = 0; b < blocks.count; b++)
        write_block(painter, rule, &blocks.at[b], blocks.corner);
    stream_char(text, '\n');
    write_pair(painter, "at", (struct xy){anchor.x + blocks.corner.x, anchor.y + blocks.corner.y});
    const struct xy shift = read_pair(document, rule, "tileXOffset", "tileYOffset");
    const struct xy least = read_pair(document, rule, "tileRandomXMin", "tileRandomYMin");
    const struct xy most = read_pair(document, rule, "tileRandomXMax", "tileRandomYMax");
    const int32_t alpha = read_share(painter, rule, "alpha", 1);
    write_pair(painter, "offset",
               (struct xy){blocks.at->pixel.x + shift.x + (least.x + most.x) / 2,
                           blocks.at->pixel.y + shift.y + (least.y + most.y) / 2});
    painter->losses[JITTER] |= least.x != most.x || least.y != most.y;
    write_share(painter, "opacity", alpha);
    if (document_boolean(document, rule, "breakOnMatch"))
        stream_text(text, "final = yes\n");
    else if (blocks.are_opaque && alpha == PER_MILLE &&
             !(shift.x || shift.y || least.x || least.y || most.x || most.y))
        stream_text(text, "final = after\n");
}

struct tally_of_losses {
    size_t count;
    const json_t *first;
};

static void write_groups(struct paint_importer *painter, const json_t *groups)
{
    struct document *document = painter->document;
    struct ldtk_importer *ldtk = painter->ldtk;
    struct tally_of_losses tallies[LOSSES] = {0};
    EACH_NODE (group, groups) {
        const char *name = document_text(document, group, "name");
        const json_t *rules = document_list(document, group, "rules");
        if (!ldtk_group_is_on(&ldtk->project, painter->layer, group)) {
            LDTK_WARN(ldtk, "the rules '%s' of the layer '%s' are left out: they are off%s", name,
                      painter->layer->identifier, is_on(group) ? " in this level" : "");
            continue;
        }
        EACH_NODE (rule, rules) {
            memset(painter->losses, 0, sizeof painter->losses);
            if (!importer_goes_on(ldtk->importer, MAX_STAMP_SIDE) || document->failed)
                return;
            write_rule(painter, rule, name);
            for (enum loss loss = 0; loss < LOSSES; loss++)
                if (painter->losses[loss] && tallies[loss].count++ == 0)
                    tallies[loss].first = group;
        }
    }
    for (enum loss loss = 0; loss < LOSSES; loss++)
        if (tallies[loss].count > 0)
            LDTK_WARN(ldtk, "%s, in %zu of the rules of the layer '%s', first in '%s'",
                      losses[loss], tallies[loss].count, painter->layer->identifier,
                      document_text(document, tallies[loss].first, "name"));
}

static bool write_layer(struct paint_importer *painter, const json_t *tilesets)
{
    const struct ldtk_layer *layer = painter->layer;
    const json_t *groups = document_list(painter->document, layer->node, "autoRuleGroups");
    if (json_array_size(groups) == 0)
        return true;
    const json_t *tileset =
        ldtk_find(tilesets, "uid", ldtk_tileset_uid(&painter->ldtk->project, layer));
    struct ldtk_atlas *sheet = painter->sheets;
    while (tileset && json_array_get(tilesets, (size_t)(sheet - painter->sheets)) != tileset)
        sheet++;
    painter->source = ldtk_source_of(painter->ldtk, layer);
    painter->sheet = sheet;
    painter->name = NULL;
    if (painter->source && tileset && !sheet->name &&
        !ldtk_write_atlas(painter->ldtk, tileset, sheet))
        return false;
    if (painter->source && tileset && *sheet->name)
        write_groups(painter, groups);
    else
        LDTK_WARN(painter->ldtk, "the rules of the layer '%s' are left out, for want of %s",
                  layer->identifier, painter->source ? "a tile set" : "an IntGrid");
    return !messages_failed(painter->ldtk->importer->messages);
}

bool ldtk_write_paint(struct ldtk_importer *ldtk)
{
    struct arena *arena = &ldtk->importer->arena;
    const json_t *tilesets = document_list(ldtk->document, ldtk->project.definitions, "tilesets");
    struct paint_importer painter = {
        ldtk, ldtk->document, &ldtk->importer->text,
        .sheets = ARENA_NEW(arena, struct ldtk_atlas, json_array_size(tilesets))};
    for (uint32_t s = 0; s < ldtk->source_count; s++)
        unused_name(arena, &painter.layer_names, ldtk->sources[s].layer->name, "layer");
    for (size_t l = 0; !arena->failed && l < ldtk->project.layer_count; l++) {
        painter.layer = &ldtk->project.layers[l];
        if (!write_layer(&painter, tilesets))
            return false;
    }
    return !arena->failed || messages_no_memory(ldtk->importer->messages);
}
