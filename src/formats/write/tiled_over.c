/* Puts the layers of a new Tiled map among those of the map that it is written over. */
#include <string.h>

#include "formats/write/tiled_export.h"
#include "io/text.h"

/* One of the new map's layers. */
struct new_layer {
    struct node *node;
    struct object_feed *feed; /* of an object layer */
    const struct base_layer *old;
};

struct weaver {
    struct layout_job *job;
    struct arena *arena;
    struct base_map *base;
    struct new_layer *layers;
    size_t count;
};

static const char *role_of(const struct new_layer *layer)
{
    static const char *const lists[] = {[FEED_PIECES] = OWN_PREFIX PIECES_LAYER,
                                        [FEED_THINGS] = OWN_PREFIX THINGS_LAYER,
                                        [FEED_AREAS] = OWN_PREFIX AREAS_LAYER};
    return layer->feed && layer->feed->kind != FEED_LAYER ? lists[layer->feed->kind]
                                                          : node_text_of(layer->node, "name");
}

static void find_counterparts(const struct weaver *weaver)
{
    for (size_t o = 0; o < weaver->base->layers.count; o++) {
        const struct base_layer *old = &weaver->base->layers.at[o];
        for (struct new_layer *at = weaver->layers;
             old->role && at < weaver->layers + weaver->count; at++)
            if (!at->old && !at->feed == !old->others && text_same(old->role, role_of(at))) {
                at->old = old;
                break;
            }
    }
}

/* A designer's name and look for a layer stand, unless the layer is art or the rules give a look.
 */
static struct node *joined_layer(const struct weaver *weaver, const struct new_layer *layer)
{
    static const char *const looks[] = {"visible", "opacity", "offsetx", "offsety"};
    struct node *ours = layer->node, *old = layer->old->node;
    struct node *was_art = node_named(node_member(old, "properties"), ART_PROPERTY);
    const bool is_art = node_named(node_member(ours, "properties"), ART_PROPERTY) != NULL;
    for (size_t k = 0; (is_art || was_art) && k < COUNT_OF(looks); k++)
        node_remove(old, node_member(old, looks[k]));
    node_remove(node_member(old, "properties"), was_art);
    if (layer->feed && layer->feed->kind != FEED_LAYER)
        node_remove(ours, node_member(ours, "visible"));
    if (!is_art && !layer->feed)
        node_text(weaver->arena, ours, "name", node_text_of(old, "name"));
    node_complete(weaver->arena, ours, old);
    return ours;
}

static void add_layer(const struct weaver *weaver, const struct new_layer *layer, struct node *list)
{
    struct base_map *base = weaver->base;
    const int64_t id = layer->old ? node_integer_of(layer->old->node, "id") : 0;
    node_integer(weaver->arena, layer->node, "id", id ? id : base->next_layer_id++);
    if (layer->feed) {
        layer->feed->is_over = true;
        layer->feed->first_id = base->next_object_id;
        if (layer->old)
            keep_objects(layer->feed, layer->old, weaver->arena);
        base->next_object_id += count_new_objects(weaver->job, layer->feed);
    }
    node_add(weaver->arena, list, *(layer->old ? joined_layer(weaver, layer) : layer->node));
}

/* Adds those from `first` on that are new, up to the next that has an old place. */
static void add_new_layers(const struct weaver *weaver, size_t first, struct node *list)
{
    for (size_t l = first; l < weaver->count && !weaver->layers[l].old; l++)
        add_layer(weaver, &weaver->layers[l], list);
}

/* Returns the list of its layers, if it is a group. */
static struct node *keep_layer(const struct weaver *weaver, const struct base_layer *old,
                               struct node *list)
{
    if (old->role && (!old->others || (!old->others->first && old->own_count > 0)))
        return NULL;
    struct node *layer = node_add(weaver->arena, list, *old->node);
    if (node_integer_of(layer, "id") == 0)
        node_integer(weaver->arena, layer, "id", weaver->base->next_layer_id++);
    if (old->gids)
        node_add(weaver->arena, layer, (struct node){"data", NODE_GIDS, .data = old->gids});
    if (old->others)
        node_add(weaver->arena, layer, *old->others);
    return strcmp(node_text_of(layer, "type"), "group") == 0
               ? node_add(weaver->arena, layer, (struct node){"layers", .kind = NODE_LIST})
               : NULL;
}

/* A new layer follows the one that it follows in a plain map. */
static void weave(const struct weaver *weaver, struct node *root)
{
    const struct base_map *base = weaver->base;
    struct node **lists = ARENA_NEW(weaver->arena, struct node *, base->layers.count);
    size_t lowest = 0;
    while (lowest < weaver->count && !weaver->layers[lowest].old)
        lowest++;
    if (lowest == weaver->count)
        add_new_layers(weaver, 0, root);
    for (size_t o = 0; !weaver->arena->failed && o < base->layers.count; o++) {
        const struct base_layer *old = &base->layers.at[o];
        struct node *list = old->group == NO_GROUP ? root : lists[old->group];
        size_t l = old->role ? 0 : weaver->count;
        while (l < weaver->count && weaver->layers[l].old != old)
            l++;
        if (l == weaver->count) {
            lists[o] = keep_layer(weaver, old, list);
            continue;
        }
        if (l == lowest)
            add_new_layers(weaver, 0, list);
        add_layer(weaver, &weaver->layers[l], list);
        add_new_layers(weaver, l + 1, list);
    }
}

void weave_layers(struct layout_job *job, struct base_map *base, struct node *tree,
                  struct object_feed *const *feeds)
{
    struct arena *arena = &job->arena;
    struct node *layers = node_member(tree, "layers");
    struct weaver weaver = {job, arena, .base = base};
    for (const struct node *layer = layers ? layers->first : NULL; layer; layer = layer->next)
        weaver.count++;
    weaver.layers = ARENA_NEW(arena, struct new_layer, weaver.count);
    if (!layers || arena->failed)
        return;
    struct new_layer *next = weaver.layers;
    for (struct node *layer = layers->first; layer; layer = layer->next)
        *next++ =
            (struct new_layer){layer, .feed = node_member(layer, "objects") ? *feeds++ : NULL};
    find_counterparts(&weaver);
    layers->first = layers->last = NULL;
    weave(&weaver, layers);
}

void join_header(struct layout_job *job, const struct base_map *base)
{
    struct arena *arena = &job->arena;
    struct tiled_export *map = job->tiled;
    node_integer(arena, map->tree, "nextlayerid", base->next_layer_id);
    node_integer(arena, map->tree, "nextobjectid", base->next_object_id);
    if (node_member(base->tree, "renderorder"))
        node_add(arena, map->tree, *node_member(base->tree, "renderorder"));
    node_complete(arena, map->tree, base->tree);
    if (map->tile_width != base->tile_width || map->tile_height != base->tile_height)
        messages_warning(job->writing->messages, FILE_SOURCE(job->path),
                         "cells were %dx%d pixels and are now %dx%d; your own objects and images "
                         "keep their places in pixels",
                         (int)base->tile_width, (int)base->tile_height, (int)map->tile_width,
                         (int)map->tile_height);
}
