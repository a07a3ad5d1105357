/* The objects of a Tiled map: pieces, areas, and things with their properties. */
#include "formats/write/tiled_export.h"

#include <errno.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/tileset_file.h"
#include "formats/tiled/tree.h"

enum { OBJECTS_AT_ONCE = 64 };

struct feeder {
    const struct layout_job *job;
    object_writer *write;
    void *to;
    struct arena arena;
    size_t count;
    const struct object_feed *feed;
    const struct node *old; /* what the latest object was in the old map, or NULL */
    int64_t new_count;
};

bool layer_has_objects(const struct scenario *scenario, uint32_t layer)
{
    const struct drawing_layer *drawn = scenario->art->layers;
    while (drawn->layer != layer)
        drawn++;
    return drawn->has_objects;
}

uint32_t object_sprite(const struct layout_job *job, const struct plane *plane,
                       const struct game_thing *thing)
{
    const uint32_t sprite = plane->sprites[thing->cell];
    const bool is_whole = !job->scenario->parts[thing->part].is_piece ||
                          (thing->box.width * thing->box.height * thing->depth == 1 &&
                           job->scenario->faces[thing->face].tile == BLANK);
    return is_whole && job->tiled->gids[sprite] ? sprite : BLANK;
}

static const char *place_key(struct arena *arena, const char *name, struct point at)
{
    const char *key = arena_format(arena, "%d %d %d %s", (int)at.x, (int)at.y, (int)at.z, name);
    return key ? key : "";
}

void keep_objects(struct object_feed *feed, const struct base_layer *old, struct arena *arena)
{
    feed->old = arena_copy(arena, old, 1, sizeof *old);
    feed->heirs = ARENA_NEW(arena, int64_t, old->own_count);
    for (size_t o = 0; feed->heirs && o < old->own_count; o++)
        names_enter(arena, &feed->places, place_key(arena, old->own[o].name, old->own[o].at),
                    (uint32_t)o);
}

static int64_t id_over_old(struct feeder *feeder, int64_t id, const char *name, struct point at)
{
    const struct object_feed *feed = feeder->feed;
    const uint32_t o = names_find(&feed->places, place_key(&feeder->arena, name, at));
    feeder->old = NULL;
    if (o != NO_NUMBER && (feed->heirs[o] == 0 || feed->heirs[o] == id)) {
        feed->heirs[o] = id;
        feeder->old = feed->old->own[o].node;
    }
    id = node_integer_of(feeder->old, "id");
    return id ? id : feed->first_id + feeder->new_count++;
}

static void set_place(struct arena *arena, struct node *object, const char *x, const char *y,
                      struct object_place place)
{
    node_add(arena, object, tree_number(arena, x, place.x));
    node_add(arena, object, tree_number(arena, y, place.y));
}

/* For an object of a list, which lies in no storey's group. */
static void add_storeys(struct feeder *feeder, struct node *object, int32_t z, int32_t depth)
{
    if (!map_is_3d(&feeder->job->scenario->map))
        return;
    node_int_property(&feeder->arena, object, OWN_PREFIX "z", z);
    node_int_property(&feeder->arena, object, OWN_PREFIX "depth", depth);
}

static struct node *start_object(struct feeder *feeder, size_t id, const char *name, struct box box,
                                 int32_t z)
{
    const struct tiled_export *map = feeder->job->tiled;
    struct arena *arena = &feeder->arena;
    struct node *object = node_add(arena, NULL, (struct node){0});
    node_integer(arena, object, "id",
                 feeder->feed->is_over
                     ? id_over_old(feeder, (int64_t)id, name, (struct point){box.x, box.y, z})
                     : (int64_t)id);
    node_text(arena, object, "name", name);
    node_text(arena, object, "type", name);
    set_place(arena, object, "x", "y", place_of_cell(&map->view, box.x, box.y));
    set_place(arena, object, "width", "height", size_of_cells(&map->view, box.width, box.height));
    return object;
}

/* False once the stream has failed. */
static bool finish_object(struct feeder *feeder, struct node *object)
{
    const struct node *properties = node_member(feeder->old, "properties");
    struct node kept = {0};
    if (properties)
        node_add(&feeder->arena, &kept, *properties);
    node_complete(&feeder->arena, object, &kept);
    if (feeder->arena.failed)
        stream_fail(feeder->job->stream, ENOMEM);
    else
        feeder->write(feeder->to, object);
    if (++feeder->count % OBJECTS_AT_ONCE == 0)
        arena_free(&feeder->arena);
    return !feeder->job->stream->error;
}

static bool has_property(const struct game_thing *thing, const char *name)
{
    for (uint32_t p = 0; thing && p < thing->property_count; p++)
        if (strcmp(thing->properties[p].name, name) == 0)
            return true;
    return false;
}

static void add_properties(struct arena *arena, struct node *object, const struct game_thing *thing)
{
    static const char *const types[] = {[VALUE_WHOLE] = "int",
                                        [VALUE_DECIMAL] = "float",
                                        [VALUE_BOOLEAN] = "bool",
                                        [VALUE_TEXT] = "string"};
    for (uint32_t p = 0; thing && p < thing->property_count; p++) {
        const struct value *given = &thing->properties[p].value;
        struct node value = {.kind = given->type == VALUE_TEXT ? NODE_TEXT : NODE_LITERAL,
                             .text = given->text};
        if (given->type == VALUE_WHOLE)
            value = (struct node){.kind = NODE_INTEGER, .integer = given->number};
        else if (given->type == VALUE_BOOLEAN)
            value = truth_node(NULL, given->number != 0);
        node_property(arena, object, thing->properties[p].name, types[given->type], value);
    }
}

/* A name that the rules give to a property is theirs. */
static void add_pose(struct feeder *feeder, struct node *object, const struct game_thing *thing,
                     const struct orientation *orientation)
{
    struct arena *arena = &feeder->arena;
    const int32_t turn = turn_degrees(feeder->job->scenario->map.lattice, orientation->turn);
    node_int_property(arena, object, has_property(thing, "turn") ? OWN_PREFIX "turn" : "turn",
                      turn);
    node_bool_property(arena, object, has_property(thing, "flip") ? OWN_PREFIX "flip" : "flip",
                       orientation->flip);
}

/* Things come in the order of the pieces, so `*next` only moves on. */
static const struct game_thing *thing_of_piece(const struct layout_job *job,
                                               const struct placed_piece *piece, uint32_t *next)
{
    const struct part *parts = job->scenario->parts;
    const struct game_thing *things = job->things.at;
    while (*next < job->things.count && !parts[things[*next].part].is_piece)
        ++*next;
    return *next < job->things.count && &parts[things[*next].part] == piece->part
               ? &things[(*next)++]
               : NULL;
}

/* A tag that has the name of a property is left out. */
static void feed_pieces(struct feeder *feeder)
{
    const struct layout_job *job = feeder->job;
    struct arena *arena = &feeder->arena;
    uint32_t next = 0;
    for (struct placed_piece piece = {0}; next_piece(&job->layout, job->scenario, &piece);) {
        const struct game_thing *thing = thing_of_piece(job, &piece, &next);
        if (thing && layer_has_objects(job->scenario, thing->layer))
            continue;
        const struct box box = {piece.x, piece.y, piece.size.x, piece.size.y};
        struct node *object =
            start_object(feeder, feeder->count + 1, piece.part->name, box, piece.z);
        if (!has_property(thing, "layer"))
            node_string_property(arena, object, "layer", job->scenario->layers[piece.part->layer]);
        add_storeys(feeder, object, piece.z, piece.size.z);
        add_pose(feeder, object, thing, piece.orientation);
        for (const char *const *tag = piece.part->tags; *tag; tag++)
            if (strcmp(*tag, "layer") != 0 && strcmp(*tag, "turn") != 0 &&
                strcmp(*tag, "flip") != 0 && !has_property(thing, *tag))
                node_bool_property(arena, object, *tag, true);
        add_properties(arena, object, thing);
        if (!finish_object(feeder, object))
            return;
    }
}

/* On squares an object has no flag for a quarter turn. It is rotated about its anchor. */
static void show_sprite(struct feeder *feeder, struct node *object, struct box cell,
                        uint32_t sprite)
{
    const struct tiled_export *map = feeder->job->tiled;
    const struct atlas *atlas = map->sprites[sprite].atlas;
    const struct lattice *lattice = feeder->job->scenario->map.lattice;
    struct arena *arena = &feeder->arena;
    const uint32_t gid = map->gids[sprite], pose = pose_of_flags(lattice, gid);
    const uint32_t turns = projection_is_of_hexagons(&map->view) ? 0 : pose % 2;
    struct object_place size = map->drawn_size, place = place_of_cell(&map->view, cell.x, cell.y);
    if (atlas) {
        const struct cutout cutout = atlas_sprite(atlas, map->sprites[sprite].id & TILED_ID_MASK);
        size = (struct object_place){cutout.width, cutout.height};
    }
    const struct object_place shift = tile_object_shift(
        &map->view,
        node_text_of(atlas && atlas->tileset ? atlas->tileset->tree : NULL, "objectalignment"),
        size, turns);
    place = (struct object_place){place.x + shift.x, place.y + shift.y};
    /* Flags do for all but one quarter turn. */
    node_integer(arena, object, "gid",
                 (gid & TILED_ID_MASK) |
                     flags_of_pose(lattice, turns ? pose_after(pose, 3) : pose));
    set_place(arena, object, "x", "y", place);
    set_place(arena, object, "width", "height", size);
    if (turns)
        node_integer(arena, object, "rotation", 90);
}

static void feed_things(struct feeder *feeder, const struct plane *plane)
{
    const struct layout_job *job = feeder->job;
    const struct scenario *scenario = job->scenario;
    for (uint32_t t = 0; t < job->things.count; t++) {
        const struct game_thing *thing = &job->things.at[t];
        if (plane ? thing->layer != plane->layer->layer || thing->z != feeder->feed->storey
                  : !is_loose_thing(scenario, thing))
            continue;
        const struct part *part = &scenario->parts[thing->part];
        const struct face *face = &scenario->faces[thing->face];
        const uint32_t sprite = plane ? object_sprite(job, plane, thing) : BLANK;
        struct node *object = start_object(feeder, (size_t)job->tiled->piece_count + t + 1,
                                           part->name, thing->box, thing->z);
        if (sprite != BLANK)
            show_sprite(feeder, object, thing->box, sprite);
        else if (plane)
            node_literal(&feeder->arena, object, "visible", "false");
        if (!plane)
            add_storeys(feeder, object, thing->z, thing->depth);
        if (part->orientation_count > 1)
            add_pose(feeder, object, thing,
                     &scenario->orientations[(part->is_piece ? face : &scenario->faces[face->look])
                                                 ->orientation]);
        add_properties(&feeder->arena, object, thing);
        if (!finish_object(feeder, object))
            return;
    }
}

static void feed_areas(struct feeder *feeder)
{
    const struct layout_job *job = feeder->job;
    const size_t first_id = (size_t)job->tiled->piece_count + job->things.count + 1;
    for (size_t a = 0; a < job->areas.count; a++) {
        const struct listed_area *area = &job->areas.at[a];
        struct node *object = start_object(feeder, first_id + a, area->name, area->box, area->z);
        add_storeys(feeder, object, area->z, area->depth);
        node_int_property(&feeder->arena, object, "cells", area->cells);
        if (!finish_object(feeder, object))
            return;
    }
}

static int64_t feed_own(const struct layout_job *job, const struct object_feed *feed,
                        object_writer *write, void *to)
{
    struct feeder feeder = {job, write, .to = to, .feed = feed};
    if (feed->kind == FEED_PIECES)
        feed_pieces(&feeder);
    else if (feed->kind == FEED_AREAS)
        feed_areas(&feeder);
    else
        feed_things(&feeder, feed->plane);
    arena_free(&feeder.arena);
    return feeder.new_count;
}

void feed_objects(const struct layout_job *job, const struct object_feed *feed,
                  object_writer *write, void *to)
{
    feed_own(job, feed, write, to);
    for (const struct node *at = feed->old ? feed->old->others->first : NULL; at; at = at->next)
        write(to, at);
}

static void write_nowhere(void *to, const struct node *object)
{
    (void)to;
    (void)object;
}

int64_t count_new_objects(struct layout_job *job, const struct object_feed *feed)
{
    struct stream nowhere = MEMORY_STREAM;
    struct layout_job trial = *job;
    trial.stream = &nowhere;
    const int64_t count = job->arena.failed ? 0 : feed_own(&trial, feed, write_nowhere, NULL);
    job->arena.failed |= nowhere.error != 0;
    return count;
}
