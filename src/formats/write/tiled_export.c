/* The tree of a Tiled map, and its layers. */
#include "formats/write/tiled_export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"

struct stacker {
    struct layout_job *job;
    struct arena *arena;
    struct node *tree; /* or the group of the storey */
    int32_t storey;
    uint32_t first_cell, cells; /* of the storey */
    uint32_t layer_count;
};

static struct node *add_layer(struct stacker *stacker, const char *type, const char *name)
{
    struct node *layer = node_item(stacker->arena, stacker->tree, "layers");
    node_text(stacker->arena, layer, "type", type);
    node_integer(stacker->arena, layer, "id", ++stacker->layer_count);
    node_text(stacker->arena, layer, "name", name);
    return layer;
}

static void hide(const struct stacker *stacker, struct node *layer)
{
    node_literal(stacker->arena, layer, "visible", "false");
}

static void give_look(const struct stacker *stacker, struct node *layer, const struct plane *plane)
{
    const struct tiled_export *map = stacker->job->tiled;
    const struct scenario *scenario = stacker->job->scenario;
    struct arena *arena = stacker->arena;
    if (!plane->layer->is_visible)
        hide(stacker, layer);
    if (plane->opacity != FULL_OPACITY)
        node_literal(arena, layer, "opacity", spell_opacity(arena, plane->opacity));
    if (plane->offset.x == 0 && plane->offset.y == 0)
        return;
    node_integer(arena, layer, "offsetx",
                 (int64_t)plane->offset.x * map->tile_width / scenario->tile_width);
    node_integer(arena, layer, "offsety",
                 (int64_t)plane->offset.y * map->tile_height / scenario->tile_height);
}

/* Art that tells no tiles has a checksum, which shows a reader whether it has been painted on. */
static struct node *add_grid(struct stacker *stacker, const char *name, const uint32_t *sprites,
                             bool is_art)
{
    const struct layout_job *job = stacker->job;
    struct node *layer = add_layer(stacker, "tilelayer", name);
    node_integer(stacker->arena, layer, "width", job->scenario->map.width);
    node_integer(stacker->arena, layer, "height", map_rows(&job->scenario->map));
    uint32_t sum = 0;
    for (uint32_t cell = 0; is_art && cell < stacker->cells; cell++)
        sum = art_checksum(sum, job->tiled->gids[sprites[cell]],
                           job->tiled->sprites[sprites[cell]].id);
    if (is_art)
        node_int_property(stacker->arena, layer, ART_PROPERTY, sum);
    node_add(stacker->arena, layer, (struct node){"data", NODE_GRID, .cells = sprites});
    return layer;
}

static struct node *add_objects(struct stacker *stacker, const char *name, struct object_feed feed)
{
    struct node *layer = add_layer(stacker, "objectgroup", name);
    struct object_feed *kept = arena_copy(stacker->arena, &feed, 1, sizeof feed);
    node_add(stacker->arena, layer, (struct node){"objects", NODE_OBJECTS, .feed = kept});
    return layer;
}

/* A variant tells its tile too, if it is in an atlas. */
static bool tells_tiles(const struct stacker *stacker, const struct plane *plane)
{
    const struct layout_job *job = stacker->job;
    const struct sprite_choice *variants = job->scenario->art->variants;
    const uint32_t *faces = layout_layer(job->whole, plane->layer->layer);
    for (uint32_t cell = stacker->first_cell;
         !plane->tells_tiles && cell < stacker->first_cell + stacker->cells; cell++) {
        const uint32_t sprite = plane->sprites[cell], look = job->scenario->faces[faces[cell]].look;
        if (sprite != faces[cell] && sprite != look &&
            !(variants && sprite - variants[look].first < variants[look].lottery.count &&
              job->tiled->sprites[sprite].atlas))
            return false;
    }
    return true;
}

/* An object shows one sprite. The art of larger pieces stays behind on a tile layer. */
static void add_layer_of_objects(struct stacker *stacker, const struct plane *plane)
{
    const struct layout_job *job = stacker->job;
    uint32_t *rest = arena_copy(stacker->arena, plane->sprites + stacker->first_cell,
                                stacker->cells, sizeof *rest);
    if (!rest)
        return;
    for (uint32_t t = 0; t < job->things.count; t++) {
        const struct game_thing *thing = &job->things.at[t];
        if (thing->layer == plane->layer->layer && thing->z == stacker->storey &&
            object_sprite(job, plane, thing) != BLANK)
            rest[thing->cell - stacker->first_cell] = BLANK;
    }
    uint32_t cell = 0;
    while (cell < stacker->cells && !job->tiled->gids[rest[cell]])
        cell++;
    if (cell < stacker->cells)
        give_look(
            stacker,
            add_grid(stacker, arena_format(stacker->arena, "%s (art)", plane->name), rest, true),
            plane);
    struct node *layer =
        add_objects(stacker, plane->name,
                    (struct object_feed){FEED_LAYER, .plane = plane, .storey = stacker->storey});
    node_text(stacker->arena, layer, "draworder", "index");
    give_look(stacker, layer, plane);
}

static void add_plane(struct stacker *stacker, const struct plane *plane)
{
    const struct layout_job *job = stacker->job;
    if (plane->is_own && plane->layer->has_objects) {
        add_layer_of_objects(stacker, plane);
        return;
    }
    const bool is_art = !plane->is_own || !tells_tiles(stacker, plane);
    if (plane->is_own && is_art)
        hide(stacker,
             add_grid(stacker, arena_format(stacker->arena, "%s" TILES_ENDING, plane->name),
                      layout_layer(job->whole, plane->layer->layer) + stacker->first_cell, false));
    give_look(stacker, add_grid(stacker, plane->name, plane->sprites + stacker->first_cell, is_art),
              plane);
}

/* One of inlay's own. It gives up its name to a layer of objects of the rules. */
static struct node *add_list(struct stacker *stacker, const char *name, struct object_feed feed)
{
    const struct art_rules *art = stacker->job->scenario->art;
    const char *bare = name + strlen(OWN_PREFIX);
    bool is_taken = false;
    for (uint32_t l = 0; l < art->layer_count; l++)
        is_taken |= art->layers[l].has_objects && text_same(art->layers[l].name, bare);
    return add_objects(stacker, is_taken ? name : bare, feed);
}

/* Each storey of a 3D map is a group. An empty layer makes room in Tiled's picture for the top one.
 */
static void add_storeys(struct stacker *stacker)
{
    const struct layout_job *job = stacker->job;
    const struct map *map = &job->scenario->map;
    const int64_t rise = job->tiled->view.rise;
    struct node *root = stacker->tree;
    stacker->cells = (uint32_t)(map->width * map_rows(map));
    for (; stacker->storey < map_depth(map); stacker->storey++) {
        if (map_is_3d(map)) {
            stacker->tree = add_layer(
                stacker, "group", arena_format(stacker->arena, STOREY_NAME "%d", stacker->storey));
            node_bool_property(stacker->arena, stacker->tree, STOREY_PROPERTY, true);
        }
        if (rise && stacker->storey)
            node_integer(stacker->arena, stacker->tree, "offsety", -rise * stacker->storey);
        for (uint32_t p = 0; p < job->artwork.plane_count; p++)
            add_plane(stacker, &job->artwork.planes[p]);
        stacker->first_cell += stacker->cells;
        stacker->tree = root;
    }
    if (rise)
        node_integer(stacker->arena, add_layer(stacker, "objectgroup", HEADROOM_LAYER), "offsety",
                     -rise * map_depth(map));
}

static void add_layers(struct stacker *stacker)
{
    const struct layout_job *job = stacker->job;
    const struct scenario *scenario = job->scenario;
    add_storeys(stacker);
    bool has_pieces = false, has_things = false;
    for (uint32_t p = 1; p < scenario->part_count; p++) {
        const struct part *part = &scenario->parts[p];
        if (layer_has_objects(scenario, part->layer))
            continue;
        has_pieces |= part->is_piece;
        has_things |= !part->is_piece && selector_has(&scenario->art->things, p);
    }
    struct node *pieces = has_pieces ? add_list(stacker, OWN_PREFIX PIECES_LAYER,
                                                (struct object_feed){.kind = FEED_PIECES})
                                     : NULL;
    if (pieces &&
        (job->tiled->has_art || scenario->map.grid != GRID_SQUARE || map_is_3d(&scenario->map)))
        hide(stacker, pieces);
    if (has_things)
        hide(stacker,
             add_list(stacker, OWN_PREFIX THINGS_LAYER, (struct object_feed){.kind = FEED_THINGS}));
    if (job->has_areas)
        hide(stacker,
             add_list(stacker, OWN_PREFIX AREAS_LAYER, (struct object_feed){.kind = FEED_AREAS}));
}

/* The seed is a string, since Tiled's integers have 32 bits. */
static void add_header(struct layout_job *job, uint32_t layer_count)
{
    struct arena *arena = &job->arena;
    const struct tiled_export *map = job->tiled;
    struct node *tree = map->tree;
    node_text(arena, tree, "version", "1.8");
    node_text(arena, tree, "tiledversion", "1.8.0");
    static const char *const orientations[] = {[GRID_SQUARE] = "orthogonal",
                                               [GRID_ISOMETRIC] = "isometric",
                                               [GRID_HEX] = "hexagonal",
                                               [GRID_HEX_FLAT] = "hexagonal"};
    node_text(arena, tree, "orientation", orientations[map->view.grid]);
    node_text(arena, tree, "renderorder", "right-down");
    node_integer(arena, tree, "width", job->scenario->map.width);
    node_integer(arena, tree, "height", map_rows(&job->scenario->map));
    node_integer(arena, tree, "tilewidth", map->tile_width);
    node_integer(arena, tree, "tileheight", map->tile_height);
    if (projection_is_of_hexagons(&map->view)) {
        node_integer(arena, tree, "hexsidelength", map->view.side);
        node_text(arena, tree, "staggeraxis", map->view.grid == GRID_HEX ? "y" : "x");
        node_text(arena, tree, "staggerindex", map->view.staggers_even ? "even" : "odd");
    }
    node_literal(arena, tree, "infinite", "false");
    node_integer(arena, tree, "nextlayerid", layer_count + 1);
    node_integer(arena, tree, "nextobjectid",
                 (int64_t)job->areas.count + map->piece_count + job->things.count + 1);
    node_int_property(arena, tree, "generator", job->writing->generator);
    node_string_property(arena, tree, "seed", arena_format(arena, "%" PRIu64, job->layout.seed));
}

static bool check_pixel_size(const struct layout_job *job)
{
    const struct picture_size size = projection_size(&job->tiled->view);
    return check_pixel_side(job, MAX(size.width, size.height));
}

/* `base` has no tree unless there is a map to write over. */
static bool make_tree(struct layout_job *job, struct base_map *base)
{
    const struct scenario *scenario = job->scenario;
    struct arena *arena = &job->arena;
    struct tiled_export *map = job->tiled;
    struct node body = {0}, own_sets = {0};
    map->tile_width = base->tile_width;
    map->tile_height = base->tile_height;
    if (!export_tilesets(job, base->tree ? &own_sets : &body) ||
        (base->tree && !join_tilesets(job, base, &body)) || !check_pixel_size(job) ||
        !prepare_artwork(job) || !list_game_things(job) || !list_areas(job))
        return false;
    const bool has_pieces = first_piece(scenario) != BLANK;
    for (struct placed_piece piece = {0}; has_pieces && next_piece(&job->layout, scenario, &piece);)
        map->piece_count++;
    struct stacker stacker = {job, arena, .tree = &body};
    add_layers(&stacker);
    add_header(job, stacker.layer_count);
    if (base->tree) {
        weave_layers(job, base, &body);
        join_header(job, base);
    }
    node_complete(arena, map->tree, &body);
    return !arena->failed || messages_no_memory(job->writing->messages);
}

bool prepare_tiled(struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    struct messages *messages = job->writing->messages;
    struct arena *arena = &job->arena;
    struct tiled_export *map = job->tiled = ARENA_NEW(arena, struct tiled_export, 1);
    if (!map)
        return messages_no_memory(messages);
    map->gids = ARENA_NEW(arena, uint32_t, scenario->art->sprite_count);
    map->sprites = ARENA_NEW(arena, struct tiled_sprite, scenario->art->sprite_count);
    map->tree = node_add(arena, NULL, (struct node){0});
    if (arena->failed)
        return messages_no_memory(messages);
    job->writes_storeys_apart = true;
    const struct base_request request = {
        job->over,
        job->path,
        job->over_at,
        job->layout.layer_count == 1 ? (uint32_t)(job->layers - scenario->layers) : NO_LAYER,
        job->writing->drawing.clock,
        messages};
    struct base_map base = {0};
    const bool is_ready = outputs_check(job->writing->outputs, job->path, messages) &&
                          (!job->over || read_base_map(&request, scenario, arena, &base)) &&
                          make_tree(job, &base) && spell_numbers(job, map->gids);
    free(base.layers.at);
    free(map->sets.at);
    return is_ready;
}
