/* The tile sets of a Tiled map: the atlases as they are, and a drawn sheet for other sprites. */
#include "formats/write/tiled_export.h"

#include <stdlib.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/sprite_uses.h"
#include "formats/tiled/tileset_file.h"
#include "formats/tiled/tree.h"
#include "io/path.h"
#include "io/text.h"

struct exporter {
    struct layout_job *job;
    const struct scenario *scenario;
    struct arena *arena;
    struct tiled_export *map;
    struct node *tree;
    uint64_t next_gid;
    /* The latest tile set. */
    struct node *set, **tiles; /* those that it describes, by id */
    uint32_t first_gid, id_count;
};

/* Tiled neither stretches a sprite to fit its cell, nor turns one that is not square within it. */
static bool tiled_can_draw(const struct scenario *scenario, const struct art *art)
{
    const struct atlas *atlas = art->atlas;
    if (!atlas || !atlas->name || !(atlas->path || atlas->tileset))
        return false;
    const struct cutout box = atlas_sprite(atlas, art->sprite);
    const bool is_sideways = art->turn % 2 && !map_is_of_hexagons(&scenario->map);
    return art_hangs(scenario, art) ||
           (!atlas->offset_x && !atlas->offset_y && box.width == scenario->tile_width &&
            box.height == scenario->tile_height && (!is_sideways || box.width == box.height));
}

/* Where atlases only give the tiles their art, the map has one kind of tile set or the other. */
static bool keeps_atlases(const struct scenario *scenario)
{
    bool keeps = scenario->art->sprite_count > scenario->face_count;
    for (uint32_t a = 0; a < scenario->atlas_count; a++)
        keeps |= scenario->atlases[a].tileset || scenario->atlases[a].overhangs;
    return keeps;
}

/* Returns whether all have one. A transparent tile needs none: it is an empty cell. */
static bool find_atlases(const struct exporter *exporter)
{
    const struct scenario *scenario = exporter->scenario;
    const uint32_t clear = clear_face(scenario);
    const struct atlas *warned = NULL;
    bool have_all = scenario->atlas_count > 0;
    for (uint32_t s = 1; s < scenario->art->sprite_count; s++) {
        const struct art seen = art_as_seen(scenario, s), *art = &seen;
        if (tiled_can_draw(scenario, art))
            exporter->map->sprites[s].atlas = art->atlas;
        else
            have_all &= s < scenario->face_count && scenario->faces[s].look == clear;
        if (exporter->map->sprites[s].atlas || !art->atlas || !art->atlas->tileset ||
            art->atlas == warned)
            continue;
        warned = art->atlas;
        messages_warning(exporter->job->writing->messages, warned->source,
                         "Tiled cannot fit sprite %u of '%s' to a cell, so it is drawn anew, "
                         "without what its tile set says of it",
                         (unsigned)art->sprite, warned->name);
        if (!art->atlas->overhangs)
            messages_hint(exporter->job->writing->messages,
                          "with 'overhang = yes' it keeps its size");
    }
    return have_all;
}

static void describe_sheet(const struct exporter *exporter, const struct atlas *sheet,
                           const char *image)
{
    struct arena *arena = exporter->arena;
    struct node *set = exporter->set;
    node_integer(arena, set, "tilewidth", sheet->tile_width);
    node_integer(arena, set, "tileheight", sheet->tile_height);
    node_integer(arena, set, "spacing", sheet->spacing);
    node_integer(arena, set, "margin", sheet->margin);
    node_integer(arena, set, "tilecount", exporter->id_count);
    node_integer(arena, set, "columns", sheet->columns);
    node_text(arena, set, "image", image);
    node_integer(arena, set, "imagewidth", sheet->width);
    node_integer(arena, set, "imageheight", sheet->height);
    if (!sheet->tileset && sheet->overhangs && (sheet->offset_x || sheet->offset_y)) {
        struct node *offset =
            node_add(arena, set, (struct node){"tileoffset", .kind = NODE_OBJECT});
        node_integer(arena, offset, "x", sheet->offset_x);
        node_integer(arena, offset, "y", sheet->offset_y);
    }
    if (sheet->has_transparent)
        node_text(arena, set, "transparentcolor",
                  arena_format(arena, "#%02x%02x%02x", sheet->transparent.red,
                               sheet->transparent.green, sheet->transparent.blue));
}

static bool add_tileset(struct exporter *exporter, const struct atlas *sheet, uint32_t copy)
{
    struct arena *arena = exporter->arena;
    struct messages *messages = exporter->job->writing->messages;
    const struct tileset_file *file = sheet->tileset;
    exporter->id_count = sheet->path ? (uint32_t)sheet->columns * (uint32_t)sheet->rows
                                     : file->images[file->image_count - 1].id + 1;
    exporter->first_gid = (uint32_t)exporter->next_gid;
    exporter->next_gid += exporter->id_count;
    if (exporter->next_gid > TILED_ID_MASK)
        return messages_error(messages, NO_SOURCE,
                              "cannot write %s: the atlases are past Tiled's limit of %u tiles",
                              exporter->job->path, (unsigned)TILED_ID_MASK);
    const char *way = way_from_job(exporter->job, sheet->path ? sheet->path : file->path);
    if (!way)
        return false;
    struct node *set = exporter->set = node_item(arena, exporter->tree, "tilesets");
    node_integer(arena, set, "firstgid", exporter->first_gid);
    node_text(arena, set, "name", sheet->name);
    if (sheet->path)
        describe_sheet(exporter, sheet, way);
    if (file)
        tree_move(file->tree, file->path, exporter->job->path, arena, set);
    if (file && sheet->path)
        describe_sheet(exporter, sheet,
                       way); /* the image may have grown since the file was saved */
    if (copy > 0)
        node_text(arena, set, "name",
                  arena_format(arena, "%s (%u)", node_text_of(set, "name"), (unsigned)copy + 1));
    free(exporter->tiles);
    exporter->tiles = memory_new(exporter->id_count, sizeof(struct node *));
    const struct exported_set exported = {set, sheet, copy, exporter->first_gid,
                                          exporter->id_count};
    if (!exporter->tiles || arena->failed || !LIST_PUSH(exporter->map->sets, exported))
        return messages_no_memory(messages);
    const struct node *tiles = node_member(set, "tiles");
    EACH_CHILD (tile, tiles)
        if (node_member(tile, "id")->integer < exporter->id_count)
            exporter->tiles[node_member(tile, "id")->integer] = tile;
    return true;
}

/* Import makes tags of a tile's class and properties, in small letters. */
static bool says_tag(struct arena *arena, const struct node *tile, const char *tag)
{
    const struct node *properties = node_member(tile, "properties");
    bool says = false;
    for (const struct node *at = properties ? properties->first : NULL; at && !says;
         at = at->next) {
        const char *name = node_text_of(at, "name"), *word = word_of_text(arena, name);
        says = text_same(name, tag) || (word && text_same(word, tag));
    }
    return says;
}

/* What the tile set's own file says of a tile stands. */
static void describe_tile(const struct exporter *exporter, uint32_t id, uint32_t face)
{
    struct arena *arena = exporter->arena;
    const struct part *part =
        &exporter->scenario->parts[part_shown(&exporter->scenario->faces[face])];
    struct node *tile = exporter->tiles[id];
    if (!tile) {
        tile = exporter->tiles[id] = node_item(arena, exporter->set, "tiles");
        node_integer(arena, tile, "id", id);
    }
    if (!*node_text_of(tile, "type"))
        node_text(arena, tile, "type", part->name);
    const struct node *own = node_member(tile, "properties");
    bool *is_said = own ? ARENA_NEW(arena, bool, part->tag_count) : NULL;
    for (uint32_t t = 0; is_said && t < part->tag_count; t++)
        is_said[t] = says_tag(arena, tile, part->tags[t]);
    for (uint32_t t = 0; t < part->tag_count; t++)
        if (!is_said || !is_said[t])
            node_bool_property(arena, tile, part->tags[t], true);
}

static void describe_sprite(const struct exporter *exporter, uint32_t id, const struct art *art)
{
    struct arena *arena = exporter->arena;
    struct node *tile = node_item(arena, exporter->set, "tiles");
    node_integer(arena, tile, "id", id);
    node_string_property(arena, tile, ATLAS_PROPERTY, art->atlas->name);
    node_int_property(arena, tile, SPRITE_PROPERTY, art->sprite);
}

static void place_sprite(const struct exporter *exporter, uint32_t sprite, uint32_t id)
{
    exporter->map->sprites[sprite].id = id;
    exporter->map->gids[sprite] = exporter->first_gid + id;
}

static bool add_atlases(struct exporter *exporter)
{
    const struct scenario *scenario = exporter->scenario;
    struct sprite_uses uses;
    if (!sprite_uses_find(scenario, exporter->arena, &uses))
        return messages_no_memory(exporter->job->writing->messages);
    const struct sprite_use *last = NULL, *named = NULL;
    for (const struct sprite_use *use = uses.all; use < uses.all + uses.all_count; use++) {
        if (!exporter->map->sprites[use->number].atlas)
            continue;
        if (!last || use->atlas != last->atlas || use->copy != last->copy) {
            named = NULL;
            if (!add_tileset(exporter, &scenario->atlases[use->atlas], use->copy))
                return false;
        }
        if (use->face != BLANK && (!named || named->sprite != use->sprite)) {
            describe_tile(exporter, use->sprite, use->face);
            named = use;
        }
        place_sprite(exporter, use->number,
                     use->sprite | flags_of_pose(scenario->map.lattice, use->pose));
        last = use;
    }
    return true;
}

/* The indices and outlines, and then each further sprite that no atlas can show. */
static bool plan_drawn_tiles(const struct exporter *exporter, struct tileset *tileset)
{
    const struct scenario *scenario = exporter->scenario;
    if (!tileset_init(tileset, scenario, true, exporter->arena))
        return false;
    uint32_t *cells =
        ARENA_NEW(exporter->arena, uint32_t, (size_t)tileset->count + scenario->art->sprite_count);
    if (!cells)
        return false;
    tileset->faces = memcpy(cells, tileset->faces, tileset->count * sizeof *cells);
    for (uint32_t s = scenario->face_count; s < scenario->art->sprite_count; s++)
        if (!exporter->map->sprites[s].atlas)
            cells[tileset->count++] = s;
    tileset->rows = MAX(tileset->rows, ((int32_t)tileset->count - 1) / tileset->columns + 1);
    return true;
}

static bool add_drawn_tiles(struct exporter *exporter, bool is_alone)
{
    struct layout_job *job = exporter->job;
    const struct scenario *scenario = exporter->scenario;
    struct tiled_export *map = exporter->map;
    struct writing writing = *job->writing;
    if (!is_alone) {
        writing.drawing.tile_width = writing.drawing.tile_height = writing.drawing.scale = 0;
    } else if (!writing.drawing.tile_width && writing.drawing.scale <= 1) {
        writing.drawing.tile_width = map->tile_width;
        writing.drawing.tile_height = map->tile_height;
    }
    const struct drawing drawing = drawing_for(scenario, &writing.drawing);
    const char *stem = path_stem(&job->arena, scenario->path);
    const char *path = stem ? path_of_sheet(job, DRAWN_TILES_ENDING) : NULL;
    struct tileset tileset;
    if (!path || !plan_drawn_tiles(exporter, &tileset))
        return messages_no_memory(writing.messages);
    if (!outputs_have_shared(writing.outputs, path)) {
        if (!write_tileset_as(&writing, &tileset, path))
            return false;
        outputs_share(writing.outputs);
    }
    map->tile_width = drawing.tile_width * drawing.scale;
    map->tile_height = drawing.tile_height * drawing.scale;
    const struct box box = tileset_box(scenario, &tileset, &drawing);
    const int32_t bottom = map->tile_height & ~(int32_t)map_is_of_hexagons(&scenario->map);
    const struct atlas sheet = {.name = stem,
                                .path = path,
                                .width = tileset.columns * box.width * drawing.scale,
                                .height = tileset.rows * box.height * drawing.scale,
                                .tile_width = box.width * drawing.scale,
                                .tile_height = box.height * drawing.scale,
                                .overhangs = true,
                                .offset_x = box.x * drawing.scale,
                                .offset_y = (box.y + box.height) * drawing.scale - bottom,
                                .columns = tileset.columns,
                                .rows = tileset.rows};
    map->drawn_size = (struct object_place){sheet.tile_width, sheet.tile_height};
    if (!add_tileset(exporter, &sheet, 0))
        return false;
    map->sets.at[map->sets.count - 1].atlas = NULL;
    const uint32_t clear = is_alone ? BLANK : clear_face(scenario);
    for (uint32_t f = 1; f < scenario->face_count; f++)
        if (!map->sprites[f].atlas && f != clear)
            place_sprite(exporter, f, (uint32_t)scenario->faces[f].index);
    for (uint32_t cell = 0; cell < tileset.count; cell++) {
        const uint32_t sprite = tileset.faces[cell];
        if (sprite != BLANK && sprite < scenario->face_count)
            describe_tile(exporter, cell, sprite);
        else if (sprite != BLANK)
            describe_sprite(exporter, cell, sprite_art(scenario, sprite));
        if (sprite != BLANK && sprite != clear && !map->sprites[sprite].atlas)
            place_sprite(exporter, sprite, cell);
    }
    return true;
}

bool export_tilesets(struct layout_job *job, struct node *tree)
{
    const struct scenario *scenario = job->scenario;
    struct tiled_export *map = job->tiled;
    struct exporter exporter = {job, scenario, &job->arena, map, tree, .next_gid = 1};
    const bool have_all = find_atlases(&exporter);
    map->has_art = keeps_atlases(scenario);
    const bool has_atlases = have_all || map->has_art;
    if (!has_atlases)
        memset(map->sprites, 0, scenario->art->sprite_count * sizeof *map->sprites);
    if (has_atlases || !map->tile_width ||
        MAX(map->tile_width, map->tile_height) > MAX_DRAWN_TILE_SIZE) {
        map->tile_width = scenario->tile_width;
        map->tile_height = scenario->tile_height;
    }
    const bool were_added = (!has_atlases || add_atlases(&exporter)) &&
                            (have_all || add_drawn_tiles(&exporter, !has_atlases));
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        map->gids[f] = map->gids[scenario->faces[f].look];
        map->sprites[f] = map->sprites[scenario->faces[f].look];
    }
    map->view = projection_of(scenario, map->tile_width, map->tile_height, 0);
    free(exporter.tiles);
    return were_added;
}
