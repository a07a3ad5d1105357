/* Writes a Tiled map as XML. A name of a rule file has no character that XML must escape. */
#include "formats/write/tiled_export.h"

#include <string.h>

/* For text that comes from a path. */
static void write_escaped(struct stream *stream, const char *text)
{
    static const char specials[] = "&<>\"\t\n";
    static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;"};
    for (; *text; text++) {
        const char *special = strchr(specials, *text);
        if (special)
            stream_text(stream, escapes[special - specials]);
        else
            stream_char(stream, *text);
    }
}

static void write_property(void *stream, const char *name, const char *type, const char *value)
{
    stream_format(stream, "    <property name=\"%s\" type=\"%s\" value=\"%s\"/>\n", name, type,
                  value);
}

static void write_tile(struct stream *stream, const struct exported_tile *tile)
{
    stream_format(stream, "  <tile id=\"%u\" type=\"%s\"", tile->id, tile->part->name);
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
    const struct atlas *sheet = &set->sheet;
    stream_format(stream, " <tileset firstgid=\"%u\" name=\"", set->first_gid);
    write_escaped(stream, sheet->name);
    stream_format(stream, "\" tilewidth=\"%d\" tileheight=\"%d\" spacing=\"%d\" margin=\"%d\"",
                  sheet->tile_width, sheet->tile_height, sheet->spacing, sheet->margin);
    stream_format(stream, " tilecount=\"%d\" columns=\"%d\">\n", sheet->columns * sheet->rows,
                  sheet->columns);
    stream_text(stream, "  <image source=\"");
    write_escaped(stream, set->image);
    if (set->transparent[0])
        stream_format(stream, "\" trans=\"%s", set->transparent + 1);
    stream_format(stream, "\" width=\"%d\" height=\"%d\"/>\n", sheet->width, sheet->height);
    for (size_t t = 0; t < set->used_count; t++)
        write_tile(stream, &set->tiles[t]);
    stream_text(stream, " </tileset>\n");
}

static void write_layer(const struct layout_job *job, uint32_t layer)
{
    stream_format(job->stream, " <layer id=\"%u\" name=\"%s\" width=\"%d\" height=\"%d\">\n",
                  layer + 1, job->layers[layer], job->scenario->map.width,
                  job->scenario->map.height);
    stream_text(job->stream, "  <data encoding=\"csv\">\n");
    write_grid(job, layer, "", true);
    stream_text(job->stream, "</data>\n </layer>\n");
}

static void write_pieces(const struct layout_job *job)
{
    struct stream *stream = job->stream;
    uint32_t id = 0;
    stream_format(stream, " <objectgroup id=\"%u\" name=\"" PIECES_LAYER "\">\n",
                  job->layout.layer_count + 1);
    for (struct placed_piece piece = {0};
         !stream->error && next_piece(&job->layout, job->scenario, &piece);) {
        const struct box box = piece_in_pixels(job->tiled, &piece);
        stream_format(stream, "  <object id=\"%u\" name=\"%s\" type=\"%s\"", ++id, piece.part->name,
                      piece.part->name);
        stream_format(stream, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n", box.x, box.y,
                      box.width, box.height);
        stream_text(stream, "   <properties>\n");
        write_piece_properties(job->scenario, &piece, write_property, stream);
        stream_text(stream, "   </properties>\n  </object>\n");
    }
    stream_text(stream, " </objectgroup>\n");
}

static void write_areas(const struct layout_job *job)
{
    const struct tiled_export *map = job->tiled;
    uint32_t id = map->object_count - (uint32_t)job->areas.count;
    stream_format(job->stream, " <objectgroup id=\"%u\" name=\"" AREAS_LAYER "\" visible=\"0\">\n",
                  map->layer_count);
    for (size_t a = 0; a < job->areas.count; a++) {
        const struct listed_area *area = &job->areas.at[a];
        stream_format(job->stream,
                      "  <object id=\"%u\" name=\"%s\" type=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\""
                      " height=\"%d\">\n   <properties>\n"
                      "    <property name=\"cells\" type=\"int\" value=\"%u\"/>\n"
                      "   </properties>\n  </object>\n",
                      ++id, area->name, area->name, area->box.x * map->tile_width,
                      area->box.y * map->tile_height, area->box.width * map->tile_width,
                      area->box.height * map->tile_height, area->cells);
    }
    stream_text(job->stream, " </objectgroup>\n");
}

void write_tmx(const struct layout_job *job)
{
    const struct tiled_export *map = job->tiled;
    stream_format(job->stream,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<map version=\"%s\" orientation=\"orthogonal\" renderorder=\"right-down\""
                  " width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\""
                  " infinite=\"0\" nextlayerid=\"%u\" nextobjectid=\"%u\">\n"
                  " <properties>\n"
                  "  <property name=\"generator\" type=\"int\" value=\"%s\"/>\n"
                  "  <property name=\"seed\" value=\"%s\"/>\n"
                  " </properties>\n",
                  TILED_VERSION, job->scenario->map.width, job->scenario->map.height,
                  map->tile_width, map->tile_height, map->layer_count + 1, map->object_count + 1,
                  map->generator, map->seed);
    for (size_t s = 0; s < map->tileset_count; s++)
        write_embedded_tileset(job->stream, &map->tilesets[s]);
    for (uint32_t layer = 0; layer < job->layout.layer_count; layer++)
        write_layer(job, layer);
    if (map->has_pieces)
        write_pieces(job);
    if (job->has_areas)
        write_areas(job);
    stream_text(job->stream, "</map>\n");
}
