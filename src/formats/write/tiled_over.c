/* Puts the layers of a new Tiled map among those of the map that it is written over. */
#include <string.h>

#include "formats/write/tiled_export.h"
#include "io/text.h"

/* One of the new map's layers. Those of the map itself form one list, and those of each storey
 * another. */
struct new_layer {
    struct node *node;
    struct object_feed *feed;        /* of an object layer that inlay fills */
    const struct base_layer *old;    /* its counterpart, or NULL */
    struct new_layer *lowest, *next; /* in its list */
    struct new_layer *group;         /* that of its storey, or NULL */
    struct new_layer *inner;         /* the lowest within a storey's group */
    bool is_placed;
};

enum { ANY_STOREY = -1 };

struct weaver {
    struct layout_job *job;
    struct arena *arena;
    struct base_map *base;
    struct new_layer **heirs; /* for each old layer, its counterpart or NULL */
};

static bool is_of_type(const struct node *layer, const char *type)
{
    return strcmp(node_text_of(layer, "type"), type) == 0;
}

static const char *role_of(const struct new_layer *layer)
{
    static const char *const lists[] = {[FEED_PIECES] = OWN_PREFIX PIECES_LAYER,
                                        [FEED_THINGS] = OWN_PREFIX THINGS_LAYER,
                                        [FEED_AREAS] = OWN_PREFIX AREAS_LAYER};
    if (layer->feed && layer->feed->kind != FEED_LAYER)
        return lists[layer->feed->kind];
    return is_of_type(layer->node, "group") ? STOREY_PROPERTY : node_text_of(layer->node, "name");
}

static void find_counterpart(const struct weaver *weaver, struct new_layer *layer, int32_t storey)
{
    const char *role = role_of(layer), *type = node_text_of(layer->node, "type");
    for (size_t o = 0; !layer->old && o < weaver->base->layers.count; o++) {
        const struct base_layer *old = &weaver->base->layers.at[o];
        if (old->role && !weaver->heirs[o] && (storey == ANY_STOREY || old->storey == storey) &&
            is_of_type(old->node, type) && text_same(old->role, role)) {
            layer->old = old;
            weaver->heirs[o] = layer;
        }
    }
}

/* Takes the layers out of the map or out of a storey's group. Returns the lowest. */
/* NOLINTNEXTLINE(misc-no-recursion): a storey holds no group */
static struct new_layer *take_layers(const struct weaver *weaver, struct node *parent,
                                     struct new_layer *group, int32_t storey)
{
    struct node *list = node_member(parent, "layers");
    struct new_layer *lowest = NULL, **link = &lowest;
    int32_t groups = 0;
    EACH_CHILD (node, list) {
        const struct node *objects = node_member(node, "objects");
        const bool is_group = is_of_type(node, "group");
        struct new_layer *layer = *link = ARENA_NEW(weaver->arena, struct new_layer, 1);
        if (!layer)
            break;
        *layer = (struct new_layer){node, objects ? objects->feed : NULL, .lowest = lowest,
                                    .group = group};
        find_counterpart(weaver, layer, is_group ? groups : storey);
        if (is_group)
            layer->inner = take_layers(weaver, node, layer, groups++);
        link = &layer->next;
    }
    if (list)
        list->first = list->last = NULL;
    return lowest;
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
    if (!layer->feed && layer->old->others && layer->old->others->first)
        node_add(weaver->arena, ours, *layer->old->others);
    node_complete(weaver->arena, ours, old);
    return ours;
}

/* Returns the list of its layers, if it is a storey. A new storey comes with all of those. */
/* NOLINTNEXTLINE(misc-no-recursion): a storey holds no group */
static struct node *add_layer(const struct weaver *weaver, struct new_layer *layer,
                              struct node *list)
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
    layer->is_placed = true;
    node_add(weaver->arena, list, *(layer->old ? joined_layer(weaver, layer) : layer->node));
    struct node *inner = node_member(layer->node, "layers");
    for (struct new_layer *each = layer->inner; each && !layer->old; each = each->next)
        add_layer(weaver, each, inner);
    return inner;
}

/* Adds those from `first` on that are new, up to the next that has an old place. */
static void add_new_layers(const struct weaver *weaver, struct new_layer *first, struct node *list)
{
    for (; first && !first->old; first = first->next)
        if (!first->is_placed)
            add_layer(weaver, first, list);
}

/* The first from `layer` on that has an old place, or NULL. */
static const struct new_layer *first_with_place(const struct new_layer *layer)
{
    while (layer && !layer->old)
        layer = layer->next;
    return layer;
}

/* A new layer follows the one that it follows in a plain map. Returns as add_layer() does. */
static struct node *replace_layer(const struct weaver *weaver, struct new_layer *heir,
                                  struct node *list)
{
    if (first_with_place(heir->lowest) == heir)
        add_new_layers(weaver, heir->lowest, list);
    struct node *inner = add_layer(weaver, heir, list);
    if (!first_with_place(heir->inner))
        add_new_layers(weaver, heir->inner, inner);
    add_new_layers(weaver, heir->next, list);
    return inner;
}

/* Of a storey that the map has lost, the designer's layers stay, in a group that is no storey. */
static void unmark_storey(const struct weaver *weaver, struct node *group)
{
    struct node *properties = node_member(group, "properties");
    node_remove(properties, node_named(properties, STOREY_PROPERTY));
    if (properties && !properties->first)
        node_remove(group, properties);
    node_text(weaver->arena, group, "name",
              arena_format(weaver->arena, "former %s", node_text_of(group, "name")));
}

static bool is_storey(const struct base_layer *old)
{
    return old->role && is_of_type(old->node, "group");
}

/* Whether an old layer with no counterpart is worth keeping, not counting the layers within it. */
static bool is_designers(const struct base_layer *old)
{
    return !old->role || (old->others && (old->others->first || old->own_count == 0));
}

/* Whether the storey at that place among the old layers has such a layer in it. */
static bool holds_designers(const struct base_map *base, size_t storey)
{
    for (size_t o = storey + 1; o < base->layers.count && base->layers.at[o].group != NO_GROUP;
         o++) {
        const struct base_layer *old = &base->layers.at[o];
        if (!old->role || (old->others && old->others->first))
            return true;
    }
    return false;
}

/* For an old layer with no counterpart. Returns the list of its layers, if it is a group that
 * stays. */
static struct node *keep_layer(const struct weaver *weaver, size_t place, struct node *list)
{
    const struct base_layer *old = &weaver->base->layers.at[place];
    if (!list || !(is_storey(old) ? holds_designers(weaver->base, place) : is_designers(old)))
        return NULL;
    struct node *layer = node_add(weaver->arena, list, *old->node);
    if (node_integer_of(layer, "id") == 0)
        node_integer(weaver->arena, layer, "id", weaver->base->next_layer_id++);
    if (is_storey(old))
        unmark_storey(weaver, layer);
    if (old->gids)
        node_add(weaver->arena, layer, (struct node){"data", NODE_GIDS, .cells = old->gids});
    if (old->others)
        node_add(weaver->arena, layer, *old->others);
    return is_of_type(layer, "group")
               ? node_add(weaver->arena, layer, (struct node){"layers", .kind = NODE_LIST})
               : NULL;
}

void weave_layers(struct layout_job *job, struct base_map *base, struct node *tree)
{
    struct arena *arena = &job->arena;
    const struct weaver weaver = {job, arena, base,
                                  ARENA_NEW(arena, struct new_layer *, base->layers.count)};
    struct node **lists = ARENA_NEW(arena, struct node *, base->layers.count);
    struct node *root = node_member(tree, "layers");
    struct new_layer *lowest = arena->failed ? NULL : take_layers(&weaver, tree, NULL, ANY_STOREY);
    if (arena->failed)
        return;
    if (!first_with_place(lowest))
        add_new_layers(&weaver, lowest, root);
    for (size_t o = 0; !arena->failed && o < base->layers.count; o++) {
        const size_t group = base->layers.at[o].group;
        struct node *list = group == NO_GROUP ? root : lists[group];
        struct new_layer *heir = weaver.heirs[o];
        if (!heir)
            lists[o] = keep_layer(&weaver, o, list);
        else if (heir->group && !heir->group->old) /* a flat map gains storeys */
            add_new_layers(&weaver, heir->group, root);
        else
            lists[o] = replace_layer(&weaver, heir, list ? list : root);
    }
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
