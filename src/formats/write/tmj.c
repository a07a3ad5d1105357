/* Writes a Tiled map as JSON or as Lua, which differ in little but their notation. */
#include <stdio.h>
#include <string.h>

#include "formats/write/notation.h"
#include "formats/write/tiled_export.h"

/* In Lua a property is just a key with its value. */
static void note_property(void *to, const char *name, const char *type, const char *value)
{
    struct notation *notation = to;
    if (!notation->is_lua) {
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_text(notation, "name", name);
        note_text(notation, "type", type);
    }
    const char *key = notation->is_lua ? name : "value";
    (strcmp(type, "string") == 0 ? note_text : note_literal)(notation, key, value);
    if (!notation->is_lua)
        note_close(notation);
}

/* Lua loaders take for granted the members that Tiled always writes there. */
static void note_no_properties(struct notation *notation)
{
    if (notation->is_lua) {
        note_open(notation, "properties", ONE_LINE_LIST);
        note_close(notation);
    }
}

static void note_tile(struct notation *notation, const struct exported_tile *tile)
{
    note_open(notation, NULL, ONE_LINE_OBJECT);
    note_number(notation, "id", tile->id);
    note_text(notation, "type", tile->part->name);
    if (tile->part->tag_count > 0) {
        note_open(notation, "properties", ONE_LINE_LIST);
        for (uint32_t t = 0; t < tile->part->tag_count; t++)
            note_property(notation, tile->part->tags[t], "bool", "true");
        note_close(notation);
    }
    note_close(notation);
}

static void note_tileset(struct notation *notation, const struct exported_tileset *set)
{
    note_open(notation, NULL, AN_OBJECT);
    note_number(notation, "firstgid", set->first_gid);
    note_text(notation, "name", set->sheet.name);
    note_number(notation, "tilewidth", set->sheet.tile_width);
    note_number(notation, "tileheight", set->sheet.tile_height);
    note_number(notation, "spacing", set->sheet.spacing);
    note_number(notation, "margin", set->sheet.margin);
    note_number(notation, "tilecount", (int64_t)set->sheet.columns * set->sheet.rows);
    note_number(notation, "columns", set->sheet.columns);
    note_text(notation, "image", set->image);
    note_number(notation, "imagewidth", set->sheet.width);
    note_number(notation, "imageheight", set->sheet.height);
    if (set->transparent[0])
        note_text(notation, "transparentcolor", set->transparent);
    if (notation->is_lua) {
        note_open(notation, "tileoffset", ONE_LINE_OBJECT);
        note_number(notation, "x", 0);
        note_number(notation, "y", 0);
        note_close(notation);
    }
    note_no_properties(notation);
    note_open(notation, "tiles", A_LIST);
    for (size_t t = 0; t < set->used_count; t++)
        note_tile(notation, &set->tiles[t]);
    note_close(notation);
    note_close(notation);
}

static void open_layer(struct notation *notation, const char *type, uint32_t id, const char *name)
{
    note_open(notation, NULL, AN_OBJECT);
    note_text(notation, "type", type);
    note_number(notation, "id", id);
    note_text(notation, "name", name);
    note_number(notation, "x", 0);
    note_number(notation, "y", 0);
    note_boolean(notation, "visible",
                 strcmp(type, "objectgroup") != 0 || strcmp(name, AREAS_LAYER) != 0);
    note_number(notation, "opacity", 1);
    if (notation->is_lua) {
        note_number(notation, "offsetx", 0);
        note_number(notation, "offsety", 0);
        note_number(notation, "parallaxx", 1);
        note_number(notation, "parallaxy", 1);
    }
    note_no_properties(notation);
}

static void note_layer(struct notation *notation, const struct layout_job *job, uint32_t layer)
{
    open_layer(notation, "tilelayer", layer + 1, job->layers[layer]);
    note_number(notation, "width", job->scenario->map.width);
    note_number(notation, "height", job->scenario->map.height);
    if (notation->is_lua)
        note_text(notation, "encoding", "lua");
    note_grid(notation, "data", job, layer);
    note_close(notation);
}

static void note_rectangle(struct notation *notation, const char *name, struct box box)
{
    note_text(notation, "name", name);
    note_text(notation, "type", name);
    if (notation->is_lua)
        note_text(notation, "shape", "rectangle");
    note_number(notation, "x", box.x);
    note_number(notation, "y", box.y);
    note_number(notation, "width", box.width);
    note_number(notation, "height", box.height);
    note_number(notation, "rotation", 0);
    note_boolean(notation, "visible", true);
}

static void note_pieces(struct notation *notation, const struct layout_job *job)
{
    int64_t id = 0;
    open_layer(notation, "objectgroup", job->layout.layer_count + 1, PIECES_LAYER);
    note_text(notation, "draworder", "topdown");
    note_open(notation, "objects", A_LIST);
    for (struct placed_piece piece = {0};
         !notation->stream->error && next_piece(&job->layout, job->scenario, &piece);) {
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_number(notation, "id", ++id);
        note_rectangle(notation, piece.part->name, piece_in_pixels(job->tiled, &piece));
        note_open(notation, "properties", ONE_LINE_LIST);
        write_piece_properties(job->scenario, &piece, note_property, notation);
        note_close(notation);
        note_close(notation);
    }
    note_close(notation);
    note_close(notation);
}

static void note_areas(struct notation *notation, const struct layout_job *job)
{
    const struct tiled_export *map = job->tiled;
    int64_t id = map->object_count - (uint32_t)job->areas.count;
    open_layer(notation, "objectgroup", map->layer_count, AREAS_LAYER);
    note_text(notation, "draworder", "topdown");
    note_open(notation, "objects", A_LIST);
    for (size_t a = 0; a < job->areas.count; a++) {
        const struct listed_area *area = &job->areas.at[a];
        char cells[16];
        snprintf(cells, sizeof cells, "%u", area->cells);
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_number(notation, "id", ++id);
        note_rectangle(notation, area->name,
                       (struct box){area->box.x * map->tile_width, area->box.y * map->tile_height,
                                    area->box.width * map->tile_width,
                                    area->box.height * map->tile_height});
        note_open(notation, "properties", ONE_LINE_LIST);
        note_property(notation, "cells", "int", cells);
        note_close(notation);
        note_close(notation);
    }
    note_close(notation);
    note_close(notation);
}

static void note_header(struct notation *notation, const struct layout_job *job)
{
    note_text(notation, notation->is_lua ? "luaversion" : "type", notation->is_lua ? "5.1" : "map");
    note_text(notation, "version", TILED_VERSION);
    note_text(notation, "orientation", "orthogonal");
    note_text(notation, "renderorder", "right-down");
    note_number(notation, "width", job->scenario->map.width);
    note_number(notation, "height", job->scenario->map.height);
    note_number(notation, "tilewidth", job->tiled->tile_width);
    note_number(notation, "tileheight", job->tiled->tile_height);
    note_boolean(notation, "infinite", false);
    note_number(notation, "nextlayerid", job->tiled->layer_count + 1);
    note_number(notation, "nextobjectid", job->tiled->object_count + 1);
    note_open(notation, "properties", A_LIST);
    note_property(notation, "generator", "int", job->tiled->generator);
    note_property(notation, "seed", "string", job->tiled->seed);
    note_close(notation);
}

static void write_map(const struct layout_job *job, bool is_lua)
{
    struct notation notation = {.stream = job->stream, .is_lua = is_lua};
    stream_text(notation.stream, is_lua ? "return " : "");
    note_open(&notation, NULL, AN_OBJECT);
    note_header(&notation, job);
    note_open(&notation, "tilesets", A_LIST);
    for (size_t s = 0; s < job->tiled->tileset_count; s++)
        note_tileset(&notation, &job->tiled->tilesets[s]);
    note_close(&notation);
    note_open(&notation, "layers", A_LIST);
    for (uint32_t layer = 0; layer < job->layout.layer_count; layer++)
        note_layer(&notation, job, layer);
    if (job->tiled->has_pieces)
        note_pieces(&notation, job);
    if (job->has_areas)
        note_areas(&notation, job);
    note_close(&notation);
    note_close(&notation);
}

void write_tmj(const struct layout_job *job)
{
    write_map(job, false);
}

void write_lua(const struct layout_job *job)
{
    write_map(job, true);
}
