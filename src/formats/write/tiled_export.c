#include "formats/write/tiled_export.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/sprite_uses.h"
#include "io/path.h"
#include "io/text.h"

enum { MAX_TILED_PIXELS = 1 << 30 };

struct exporter {
    struct layout_job *job;
    const struct scenario *scenario;
    struct messages *messages;
    struct tiled_export *map;
    uint32_t *gids;
    struct exported_tile *tiles; /* room for those still to come */
    uint64_t next_gid;
};

struct box piece_in_pixels(const struct tiled_export *map, const struct placed_piece *piece)
{
    return (struct box){piece->x * map->tile_width, piece->y * map->tile_height,
                        piece->orientation->width * map->tile_width,
                        piece->orientation->height * map->tile_height};
}

/* A tag with the name of one of the first three is left out. */
void write_piece_properties(const struct scenario *scenario, const struct placed_piece *piece,
                            property_writer *write, void *to)
{
    static const char *const degrees[] = {"0", "90", "180", "270"};
    write(to, "layer", "string", scenario->layers[piece->part->layer]);
    write(to, "turn", "int", degrees[piece->orientation->turn]);
    write(to, "flip", "bool", piece->orientation->flip ? "true" : "false");
    for (const char *const *tag = piece->part->tags; *tag; tag++)
        if (strcmp(*tag, "layer") != 0 && strcmp(*tag, "turn") != 0 && strcmp(*tag, "flip") != 0)
            write(to, *tag, "bool", "true");
}

/* Tiled neither stretches a sprite to fit its cell, nor turns one that is not square within it. */
static bool tiled_can_draw(const struct scenario *scenario, const struct art *art)
{
    const struct atlas *atlas = art->atlas;
    return atlas && atlas->name && atlas->tile_width == scenario->tile_width &&
           atlas->tile_height == scenario->tile_height &&
           (art->turn % 2 == 0 || atlas->tile_width == atlas->tile_height);
}

/* A transparent tile needs none: it is an empty cell. */
static bool all_art_is_in_atlases(const struct scenario *scenario)
{
    const uint32_t clear = clear_face(scenario);
    for (uint32_t f = 1; f < scenario->face_count; f++)
        if (scenario->faces[f].look != clear && !tiled_can_draw(scenario, &scenario->faces[f].art))
            return false;
    return scenario->atlas_count > 0;
}

/* XML can hold no control character, and JSON nothing but UTF-8. */
static bool is_plain_text(const char *text)
{
    while (*text) {
        const uint32_t point = utf8_next(&text);
        if (point == NO_CODE_POINT || point == 0xFFFE || point == 0xFFFF ||
            (point < ' ' && point != '\t' && point != '\n'))
            return false;
    }
    return true;
}

static struct exported_tileset *add_tileset(struct exporter *exporter, const struct atlas *sheet)
{
    struct exported_tileset *set = &exporter->map->tilesets[exporter->map->tileset_count++];
    *set = (struct exported_tileset){
        .sheet = *sheet,
        .image = path_relative(&exporter->job->arena, exporter->job->path, sheet->path),
        .first_gid = (uint32_t)exporter->next_gid,
        .tiles = exporter->tiles};
    exporter->next_gid += (uint64_t)sheet->columns * (uint64_t)sheet->rows;
    if (sheet->has_transparent)
        snprintf(set->transparent, sizeof set->transparent, "#%02x%02x%02x", sheet->transparent.red,
                 sheet->transparent.green, sheet->transparent.blue);
    if (!set->image)
        file_error(exporter->messages, NO_SOURCE, "write", exporter->job->path, errno);
    else if (!is_plain_text(set->image))
        messages_error(exporter->messages, NO_SOURCE,
                       "cannot write %s: the path of its image is not plain UTF-8 text",
                       exporter->job->path);
    else if (exporter->next_gid > TILED_ID_MASK)
        messages_error(exporter->messages, NO_SOURCE,
                       "cannot write %s: the atlases are past Tiled's limit of %u tiles",
                       exporter->job->path, (unsigned)TILED_ID_MASK);
    else
        return set;
    return NULL;
}

static void add_tile(struct exporter *exporter, struct exported_tileset *set, uint32_t id,
                     uint32_t face)
{
    const struct scenario *scenario = exporter->scenario;
    if (set->used_count > 0 && set->tiles[set->used_count - 1].id == id)
        return;
    *exporter->tiles++ =
        (struct exported_tile){id, &scenario->parts[part_shown(&scenario->faces[face])]};
    set->used_count++;
}

static bool point_at_atlases(struct exporter *exporter)
{
    const struct scenario *scenario = exporter->scenario;
    struct arena *arena = &exporter->job->arena;
    struct sprite_uses uses;
    if (!sprite_uses_find(scenario, arena, &uses))
        return messages_no_memory(exporter->messages);
    size_t set_count = 1;
    for (size_t u = 1; u < uses.count; u++)
        set_count +=
            uses.at[u].atlas != uses.at[u - 1].atlas || uses.at[u].copy != uses.at[u - 1].copy;
    exporter->map->tilesets = ARENA_NEW(arena, struct exported_tileset, set_count);
    if (!exporter->map->tilesets)
        return messages_no_memory(exporter->messages);
    struct exported_tileset *set = NULL;
    for (const struct sprite_use *use = uses.at; use < uses.at + uses.count; use++) {
        if (!set || use->atlas != use[-1].atlas || use->copy != use[-1].copy) {
            struct atlas sheet = scenario->atlases[use->atlas];
            if (use->copy > 0)
                sheet.name = arena_format(arena, "%s (%u)", sheet.name, (unsigned)use->copy + 1);
            if (!sheet.name)
                return messages_no_memory(exporter->messages);
            if (!(set = add_tileset(exporter, &sheet)))
                return false;
        }
        add_tile(exporter, set, use->sprite, use->face);
        exporter->gids[use->face] = (set->first_gid + use->sprite) | flags_of_pose(use->pose);
    }
    for (uint32_t f = 1; f < scenario->face_count; f++)
        exporter->gids[f] = exporter->gids[scenario->faces[f].look];
    return true;
}

static const char *drawn_tiles_path(struct layout_job *job, const char *stem)
{
    char *name = arena_new(&job->arena, strlen(stem) + sizeof DRAWN_TILES_ENDING, 1);
    if (!name)
        return NULL;
    stpcpy(stpcpy(name, stem), DRAWN_TILES_ENDING);
    return path_beside(&job->arena, job->path, name);
}

static bool point_at_drawn_tiles(struct exporter *exporter)
{
    struct layout_job *job = exporter->job;
    const struct scenario *scenario = exporter->scenario;
    const struct drawing drawing = drawing_for(scenario, &job->writing->drawing);
    const char *stem = path_stem(&job->arena, scenario->path);
    const char *path = stem ? drawn_tiles_path(job, stem) : NULL;
    struct tiled_export *map = exporter->map;
    map->tilesets = ARENA_NEW(&job->arena, struct exported_tileset, 1);
    struct tileset tileset;
    if (!path || !map->tilesets || !tileset_init(&tileset, scenario, true, &job->arena))
        return messages_no_memory(exporter->messages);
    if (!outputs_have_shared(job->writing->outputs, path)) {
        if (!write_tileset_as(job->writing, &tileset, path))
            return false;
        outputs_share(job->writing->outputs);
    }
    map->tile_width = drawing.tile_width * drawing.scale;
    map->tile_height = drawing.tile_height * drawing.scale;
    struct exported_tileset *set =
        add_tileset(exporter, &(struct atlas){.name = stem,
                                              .path = path,
                                              .width = tileset.columns * map->tile_width,
                                              .height = tileset.rows * map->tile_height,
                                              .tile_width = map->tile_width,
                                              .tile_height = map->tile_height,
                                              .columns = tileset.columns,
                                              .rows = tileset.rows});
    if (!set)
        return false;
    for (uint32_t f = 1; f < scenario->face_count; f++)
        exporter->gids[f] = set->first_gid + (uint32_t)scenario->faces[f].index;
    for (uint32_t cell = 0; cell < tileset.count; cell++) {
        if (tileset.faces[cell] != BLANK) {
            add_tile(exporter, set, cell, tileset.faces[cell]);
            exporter->gids[tileset.faces[cell]] = set->first_gid + cell;
        }
    }
    return true;
}

static bool check_pixel_size(const struct exporter *exporter)
{
    const struct map *map = &exporter->scenario->map;
    return MAX((int64_t)map->width * exporter->map->tile_width,
               (int64_t)map->height * exporter->map->tile_height) <= MAX_TILED_PIXELS ||
           messages_error(exporter->messages, NO_SOURCE,
                          "cannot write %s: the map is past the limit of %d pixels a side",
                          exporter->job->path, MAX_TILED_PIXELS);
}

bool prepare_tiled(struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    struct tiled_export *map = job->tiled = ARENA_NEW(&job->arena, struct tiled_export, 1);
    struct exporter exporter = {job, scenario, job->writing->messages, map, .next_gid = 1};
    exporter.gids = ARENA_NEW(&job->arena, uint32_t, scenario->face_count);
    exporter.tiles = ARENA_NEW(&job->arena, struct exported_tile,
                               (size_t)scenario->face_count + scenario->index_count);
    const char *generator = arena_format(&job->arena, "%" PRIu32, job->writing->generator);
    const char *seed = arena_format(&job->arena, "%" PRIu64, job->layout.seed);
    if (job->arena.failed)
        return messages_no_memory(exporter.messages);
    *map = (struct tiled_export){scenario->tile_width, scenario->tile_height,
                                 .generator = generator, .seed = seed};
    if (!outputs_check(job->writing->outputs, job->path, exporter.messages) ||
        !(all_art_is_in_atlases(scenario) ? point_at_atlases : point_at_drawn_tiles)(&exporter) ||
        !check_pixel_size(&exporter) || !list_areas(job))
        return false;
    map->has_pieces = first_piece(scenario) != BLANK;
    for (struct placed_piece piece = {0};
         map->has_pieces && next_piece(&job->layout, job->scenario, &piece);)
        map->object_count++;
    map->object_count += (uint32_t)job->areas.count;
    map->layer_count = job->layout.layer_count + map->has_pieces + job->has_areas;
    return spell_numbers(job, exporter.gids);
}
