/* Joins the tile sets of a new Tiled map to those of the map that it is written over. */
#include "base/names.h"
#include "formats/tiled/flags.h"
#include "formats/write/tiled_export.h"

struct joiner {
    struct layout_job *job;
    struct arena *arena;
    const struct base_map *base;
    uint32_t *old_firsts; /* the new first gid of each of the old sets */
    uint32_t *new_firsts; /* and of each of ours, or 0 until it has its place */
    size_t lost;
};

static const struct exported_set *set_of_gid(const struct tiled_export *map, uint32_t gid)
{
    const struct exported_set *set = map->sets.at + map->sets.count - 1;
    while (set->first_gid > (gid & TILED_ID_MASK))
        set--;
    return set;
}

/* Ids in RULES-tiles.png move as the rules change. Returns NO_NUMBER for one that is gone. */
static uint32_t moved_id(const struct joiner *joiner, const struct base_set *old, int64_t id)
{
    const struct tiled_export *map = joiner->job->tiled;
    if (!old || !old->sprites)
        return (uint32_t)id;
    const uint32_t sprite = id < old->id_count ? old->sprites[id] : BLANK;
    return map->gids[sprite] && !map->sprites[sprite].atlas ? map->sprites[sprite].id : NO_NUMBER;
}

/* Gives the tiles of `set` what they lack of those of `other`, which may be the old set `old`. */
static void join_tiles(const struct joiner *joiner, struct node *set, const struct node *other,
                       const struct base_set *old)
{
    const struct node *own = node_member(set, "tiles"), *others = node_member(other, "tiles");
    size_t count = 0;
    EACH_CHILD (tile, own)
        count++;
    struct node **tiles = ARENA_NEW(joiner->arena, struct node *, count);
    struct names places = {0};
    count = 0;
    for (struct node *tile = own ? own->first : NULL; tile && tiles; tile = tile->next) {
        const char *id = arena_format(joiner->arena, "%u", (unsigned)node_integer_of(tile, "id"));
        if (id && names_enter(joiner->arena, &places, id, (uint32_t)count))
            tiles[count++] = tile;
    }
    EACH_CHILD (tile, others) {
        const uint32_t id = moved_id(joiner, old, node_integer_of(tile, "id"));
        const char *key = arena_format(joiner->arena, "%u", (unsigned)id);
        if (joiner->arena->failed || id == NO_NUMBER)
            continue;
        const uint32_t place = names_find(&places, key);
        struct node *to =
            place == NO_NUMBER ? node_item(joiner->arena, set, "tiles") : tiles[place];
        node_integer(joiner->arena, to, "id", id);
        node_complete(joiner->arena, to, tile);
    }
}

/*
 * What the old map says of a plain sheet stands, since only a designer can have changed it. A file
 * that the atlas names, and the rules for the tiles that are drawn, are the newer word.
 */
static struct node *join_set(const struct joiner *joiner, const struct base_set *old,
                             const struct exported_set *ours)
{
    static const char *const image_keys[] = {"image", "imagewidth", "imageheight", "columns",
                                             "tilecount"};
    const bool old_stands = old->atlas && !old->atlas->tileset;
    struct node *set = old_stands ? old->tree : ours->node;
    const struct node *other = old_stands ? ours->node : old->tree;
    join_tiles(joiner, set, other, old_stands ? NULL : old);
    node_complete(joiner->arena, set, other);
    for (size_t k = 0; old_stands && k < COUNT_OF(image_keys); k++)
        if (node_member(other, image_keys[k]))
            node_add(joiner->arena, set, *node_member(other, image_keys[k]));
    return set;
}

static void add_set(const struct joiner *joiner, struct node *tree, uint64_t first_gid,
                    const struct node *set, const char *source)
{
    struct node *added = node_item(joiner->arena, tree, "tilesets");
    node_integer(joiner->arena, added, "firstgid", (int64_t)first_gid);
    if (source)
        node_text(joiner->arena, added, "source", source);
    else
        node_complete(joiner->arena, added, set);
}

static const struct exported_set *counterpart(const struct joiner *joiner,
                                              const struct base_set *old)
{
    const struct tiled_export *map = joiner->job->tiled;
    for (size_t s = 0; s < map->sets.count; s++) {
        const struct exported_set *ours = &map->sets.at[s];
        if (!joiner->new_firsts[s] &&
            (ours->atlas ? ours->atlas == old->atlas && ours->copy == old->copy
                         : old->sprites != NULL))
            return ours;
    }
    return NULL;
}

/* The old sets keep their order, and their gids too unless one before them has grown. */
static bool list_sets(const struct joiner *joiner, struct node *tree)
{
    const struct tiled_export *map = joiner->job->tiled;
    uint64_t next = 1;
    for (size_t s = 0; s < joiner->base->set_count; s++) {
        const struct base_set *old = &joiner->base->sets[s];
        const struct exported_set *ours = counterpart(joiner, old);
        if (old->sprites && !ours)
            continue;
        next = MAX(next, old->first_gid);
        joiner->old_firsts[s] = (uint32_t)next;
        if (ours)
            joiner->new_firsts[ours - map->sets.at] = (uint32_t)next;
        add_set(joiner, tree, next, ours ? join_set(joiner, old, ours) : old->tree,
                old->sprites || joiner->job->embeds_all ? NULL : old->source);
        next += MAX(MAX(old->sprites ? 0 : old->id_count, ours ? ours->id_count : 0), 1);
    }
    for (size_t s = 0; s < map->sets.count; s++) {
        if (joiner->new_firsts[s])
            continue;
        joiner->new_firsts[s] = (uint32_t)next;
        add_set(joiner, tree, next, map->sets.at[s].node, NULL);
        next += map->sets.at[s].id_count;
    }
    return next <= TILED_ID_MASK ||
           messages_error(joiner->job->writing->messages, NO_SOURCE,
                          "cannot write %s: the tile sets are past Tiled's limit of %u tiles",
                          joiner->job->path, (unsigned)TILED_ID_MASK);
}

static uint32_t moved_gid(struct joiner *joiner, uint32_t gid)
{
    const struct base_set *sets = joiner->base->sets;
    size_t low = 0, high = joiner->base->set_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (sets[middle].first_gid <= (gid & TILED_ID_MASK))
            low = middle + 1;
        else
            high = middle;
    }
    if (low-- == 0)
        return 0;
    const uint32_t id = (gid & TILED_ID_MASK) - sets[low].first_gid;
    if (!sets[low].sprites)
        return (gid & ~TILED_ID_MASK) | (joiner->old_firsts[low] + id);
    const uint32_t now =
        joiner->job->tiled->gids[id < sets[low].id_count ? sets[low].sprites[id] : BLANK];
    const struct lattice *lattice = joiner->job->scenario->map.lattice;
    joiner->lost += now == 0;
    return now ? (now & TILED_ID_MASK) |
                     flags_of_pose(lattice, lattice_pose_after(lattice, pose_of_flags(lattice, now),
                                                               pose_of_flags(lattice, gid)))
               : 0;
}

static void move_gids(struct joiner *joiner, const struct base_layer *layer)
{
    const struct map *map = &joiner->job->scenario->map;
    for (int32_t cell = 0; layer->gids && cell < map->width * map_rows(map); cell++)
        layer->gids[cell] = layer->gids[cell] ? moved_gid(joiner, layer->gids[cell]) : 0;
    EACH_CHILD (at, layer->others)
        if (node_member(at, "gid"))
            node_integer(joiner->arena, at, "gid",
                         moved_gid(joiner, (uint32_t)node_integer_of(at, "gid")));
}

bool join_tilesets(struct layout_job *job, const struct base_map *base, struct node *tree)
{
    struct tiled_export *map = job->tiled;
    struct messages *messages = job->writing->messages;
    struct joiner joiner = {job, &job->arena, base,
                            ARENA_NEW(&job->arena, uint32_t, base->set_count),
                            .new_firsts = ARENA_NEW(&job->arena, uint32_t, map->sets.count)};
    if (job->arena.failed)
        return messages_no_memory(messages);
    if (!list_sets(&joiner, tree))
        return false;
    for (uint32_t s = 1; s < job->scenario->art->sprite_count; s++) {
        const struct exported_set *set = map->gids[s] ? set_of_gid(map, map->gids[s]) : NULL;
        if (set)
            map->gids[s] += joiner.new_firsts[set - map->sets.at] - set->first_gid;
    }
    for (size_t l = 0; l < base->layers.count; l++)
        move_gids(&joiner, &base->layers.at[l]);
    if (joiner.lost > 0)
        messages_warning(messages, FILE_SOURCE(job->path),
                         "tiles that the rules no longer draw are left out of your own layers and "
                         "objects, %zu in all",
                         joiner.lost);
    return !job->arena.failed || messages_no_memory(messages);
}
