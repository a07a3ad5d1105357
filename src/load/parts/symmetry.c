/* The images of each orientation under the map's symmetry. */
#include <stdio.h>

#include "load/parts/parts.h"
#include "load/steps.h"

static void find_own_images(struct loader *loader, struct orientation *orientation, uint32_t motion)
{
    const uint32_t symmetry = motions_of(&loader->scenario->map)->poses[motion];
    const struct part *part = &loader->parts[orientation->part];
    const uint32_t ideal = pose_after(orientation_pose(orientation), symmetry);
    uint32_t *images = KEEP_NEW(loader, uint32_t, part->orientation_count);
    for (int likeness = 2; likeness >= 0; likeness--) {
        for (uint32_t i = 0; i < part->orientation_count; i++) {
            const uint32_t other = part->first_orientation + i;
            const uint32_t pose = orientation_pose(&loader->orientations.at[other]);
            if (pose_likeness(&square_lattice, pose, ideal) == likeness &&
                shapes_alike(loader, &loader->drafts[orientation->part], pose, ideal))
                images[orientation->images[motion].count++] = other;
        }
    }
    orientation->images[motion].orientations = images;
}

/* Numbers as text, to serve as a name in a table. */
static const char *numbers_name(struct loader *loader, const uint32_t *numbers, size_t count)
{
    const size_t width = sizeof "ffffffff";
    char *name = SCRATCH_NEW(loader, char, count *width + 1), *end = name;
    for (size_t i = 0; i < count; i++)
        end += snprintf(end, width + 1, "%x ", numbers[i]);
    return name;
}

/* Tiles that lack an image of their own, grouped by layer, tags and edges. */
struct twins {
    struct names tag_sets, group_numbers;
    LIST(number_list) groups;
};

static uint32_t group_of(struct loader *loader, struct twins *twins, uint32_t orientation,
                         uint32_t pose)
{
    const struct face *face = &loader->faces.at[loader->orientations.at[orientation].first_face];
    const number_list tags = loader->drafts[face->tile].tags;
    uint32_t key[MAX_SIDES + 2];
    turn_edges(loader->scenario->map.lattice, loader->labels.at, face->edges, pose, key);
    key[MAX_SIDES] = face->layer;
    key[MAX_SIDES + 1] =
        names_add(loader, &twins->tag_sets, numbers_name(loader, tags.at, tags.count), orientation);
    const uint32_t end = (uint32_t)twins->groups.count;
    const uint32_t group =
        names_add(loader, &twins->group_numbers, numbers_name(loader, key, COUNT_OF(key)), end);
    if (group == end)
        SCRATCH_PUSH(loader, twins->groups, (number_list){0});
    return group;
}

/* A tile with an image of its own must take it, so only those without can pair up. */
static void find_twins(struct loader *loader, const number_list lacking[MAX_MOTIONS],
                       uint32_t motion)
{
    const struct motions *motions = motions_of(&loader->scenario->map);
    const number_list sources = lacking[motion], targets = lacking[motions->backs[motion]];
    struct twins twins = {0};
    uint32_t *wanted = SCRATCH_NEW(loader, uint32_t, sources.count);
    for (size_t i = 0; i < targets.count; i++) {
        const uint32_t group = group_of(loader, &twins, targets.at[i], 0);
        SCRATCH_PUSH(loader, twins.groups.at[group], targets.at[i]);
    }
    for (size_t i = 0; i < sources.count; i++)
        wanted[i] = group_of(loader, &twins, sources.at[i], motions->poses[motion]);
    for (size_t g = 0; g < twins.groups.count; g++)
        twins.groups.at[g].at = KEEP_LIST(loader, twins.groups.at[g]);
    for (size_t i = 0; twins.groups.at && i < sources.count; i++)
        loader->orientations.at[sources.at[i]].images[motion] = (struct image_list){
            twins.groups.at[wanted[i]].at, (uint32_t)twins.groups.at[wanted[i]].count};
}

void find_images(struct loader *loader)
{
    number_list lacking[MAX_MOTIONS] = {0};
    EACH_MOTION (motion, &loader->scenario->map)
        for (uint32_t o = 1; o < loader->orientations.count; o++) {
            struct orientation *orientation = &loader->orientations.at[o];
            const struct part *part = &loader->parts[orientation->part];
            find_own_images(loader, orientation, motion);
            if (orientation->images[motion].count == 0 && !part->is_piece && part->alone)
                SCRATCH_PUSH(loader, lacking[motion], o);
        }
    EACH_MOTION (motion, &loader->scenario->map)
        find_twins(loader, lacking, motion);
}
