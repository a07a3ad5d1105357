/* Writes a Tiled map as XML. */
#include "formats/write/tiled_export.h"

#include <inttypes.h>
#include <string.h>

static void text_attribute(struct stream *stream, const char *name, const char *text)
{
    static const char specials[] = "&<>\"\t\n";
    static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;"};
    stream_format(stream, " %s=\"", name);
    for (; *text; text++) {
        const char *special = strchr(specials, *text);
        if (special)
            stream_text(stream, escapes[special - specials]);
        else
            stream_char(stream, *text);
    }
    stream_char(stream, '"');
}

static void number_attribute(struct stream *stream, const char *name, int64_t number)
{
    stream_format(stream, " %s=\"%" PRId64 "\"", name, number);
}

static void write_property(struct stream *stream, const char *name, const char *type,
                           const char *value)
{
    stream_text(stream, "    <property");
    text_attribute(stream, "name", name);
    text_attribute(stream, "type", type);
    text_attribute(stream, "value", value);
    stream_text(stream, "/>\n");
}

static void write_tile(struct stream *stream, const struct exported_tile *tile)
{
    stream_text(stream, "  <tile");
    number_attribute(stream, "id", tile->id);
    text_attribute(stream, "type", tile->part->name);
    if (tile->part->tag_count == 0) {
        stream_text(stream, "/>\n");
        return;
    }
    stream_text(stream, ">\n   <properties>\n");
    for (uint32_t t = 0; t < tile->part->tag_count; t++)
        write_property(stream, tile->part->tags[t], "bool", "true");
    stream_text(stream, "   </properties>\n  </tile>\n");
}

static void write_embedded_tileset(struct stream *stream, const struct exported_tileset *set)
{
    stream_text(stream, " <tileset");
    number_attribute(stream, "firstgid", set->first_gid);
    text_attribute(stream, "name", set->name);
    for (size_t m = 0; m < TILESET_MEASURES; m++)
        number_attribute(stream, set->measures[m].name, set->measures[m].value);
    stream_text(stream, ">\n  <image");
    text_attribute(stream, "source", set->image);
    if (set->transparent[0])
        text_attribute(stream, "trans", set->transparent + 1);
    number_attribute(stream, "width", set->image_width);
    number_attribute(stream, "height", set->image_height);
    stream_text(stream, "/>\n");
    for (size_t t = 0; t < set->used_count; t++)
        write_tile(stream, &set->tiles[t]);
    stream_text(stream, " </tileset>\n");
}

static void write_layer(struct stream *stream, const struct layout_job *job,
                        const struct tiled_export *map, uint32_t layer)
{
    stream_text(stream, " <layer");
    number_attribute(stream, "id", layer + 1);
    text_attribute(stream, "name", job->scenario->layers[job->first_layer + layer]);
    number_attribute(stream, "width", job->scenario->map.width);
    number_attribute(stream, "height", job->scenario->map.height);
    stream_text(stream, ">\n  <data encoding=\"csv\">\n");
    write_grid(job, stream, layer, map->gids, (struct grid_layout){"", true});
    stream_text(stream, "</data>\n </layer>\n");
}

static void write_pieces(struct stream *stream, const struct layout_job *job,
                         const struct tiled_export *map)
{
    static const char *const degrees[] = {"0", "90", "180", "270"};
    int64_t id = 0;
    stream_format(stream, " <objectgroup id=\"%" PRIu32 "\" name=\"" PIECES_LAYER "\">\n",
                  map->layer_count);
    for (struct placed_piece piece = {0};
         !stream->error && next_piece(&job->layout, job->scenario, &piece);) {
        const struct box box = piece_in_pixels(map, &piece);
        stream_text(stream, "  <object");
        number_attribute(stream, "id", ++id);
        text_attribute(stream, "name", piece.part->name);
        text_attribute(stream, "type", piece.part->name);
        number_attribute(stream, "x", box.x);
        number_attribute(stream, "y", box.y);
        number_attribute(stream, "width", box.width);
        number_attribute(stream, "height", box.height);
        stream_text(stream, ">\n   <properties>\n");
        write_property(stream, "layer", "string", job->scenario->layers[piece.part->layer]);
        write_property(stream, "turn", "int", degrees[piece.orientation->turn]);
        write_property(stream, "flip", "bool", piece.orientation->flip ? "true" : "false");
        for (uint32_t t = 0; t < piece.part->tag_count; t++)
            if (!is_piece_property(piece.part->tags[t]))
                write_property(stream, piece.part->tags[t], "bool", "true");
        stream_text(stream, "   </properties>\n  </object>\n");
    }
    stream_text(stream, " </objectgroup>\n");
}

bool write_tmx(const struct layout_job *job)
{
    struct tiled_export map;
    struct stream *stream = tiled_export_start(job, &map);
    if (!stream)
        return false;
    stream_text(stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"" TILED_VERSION
                        "\" orientation=\"orthogonal\" renderorder=\"right-down\"");
    number_attribute(stream, "width", job->scenario->map.width);
    number_attribute(stream, "height", job->scenario->map.height);
    number_attribute(stream, "tilewidth", map.tile_width);
    number_attribute(stream, "tileheight", map.tile_height);
    number_attribute(stream, "infinite", 0);
    number_attribute(stream, "nextlayerid", map.layer_count + 1);
    number_attribute(stream, "nextobjectid", map.object_count + 1);
    stream_format(stream,
                  ">\n <properties>\n  <property name=\"generator\" type=\"int\" value=\"%" PRIu32
                  "\"/>\n  <property name=\"seed\" value=\"%s\"/>\n </properties>\n",
                  job->writing->generator, map.seed);
    for (size_t s = 0; s < map.tileset_count; s++)
        write_embedded_tileset(stream, &map.tilesets[s]);
    for (uint32_t layer = 0; layer < job->layout.layer_count; layer++)
        write_layer(stream, job, &map, layer);
    if (map.has_pieces)
        write_pieces(stream, job, &map);
    stream_text(stream, "</map>\n");
    return true;
}
