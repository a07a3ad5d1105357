#include "scenario/symmetry.h"

uint32_t face_image(const struct scenario *scenario, uint32_t face, uint32_t motion,
                    uint32_t number)
{
    const struct face *own = &scenario->faces[face];
    const struct orientation *shape = &scenario->orientations[own->orientation];
    const struct box at = box_in_pose((struct box){own->x, own->y, 1, 1}, shape->width,
                                      shape->height, motions_of(&scenario->map)->poses[motion]);
    return orientation_face(scenario, shape->images[motion].orientations[number],
                            (struct point){at.x, at.y, own->z});
}

bool face_has_image(const struct scenario *scenario, uint32_t face, uint32_t motion, uint32_t image)
{
    const struct image_list *images =
        &scenario->orientations[scenario->faces[face].orientation].images[motion];
    for (uint32_t i = 0; i < images->count; i++)
        if (images->orientations[i] == scenario->faces[image].orientation)
            return face_image(scenario, face, motion, i) == image;
    return false;
}

static struct placement moved(const struct scenario *scenario, struct placement placement,
                              uint32_t motion, uint32_t number)
{
    const struct map *map = &scenario->map;
    const struct orientation *shape = &scenario->orientations[placement.orientation];
    const struct box box =
        box_in_pose((struct box){placement.x, placement.y, shape->width, shape->height}, map->width,
                    map_rows(map), motions_of(map)->poses[motion]);
    return within_seams(map, (struct placement){shape->images[motion].orientations[number],
                                                placement.layer, box.x, box.y, placement.z});
}

static bool has_image_in(const struct scenario *scenario, const struct placement_orbit *orbit,
                         struct placement placement, uint32_t motion)
{
    for (uint32_t i = 0; i < scenario->orientations[placement.orientation].images[motion].count;
         i++) {
        const struct placement image = moved(scenario, placement, motion, i);
        for (uint32_t other = 0; other < orbit->count; other++)
            if (same_placement(&image, &orbit->placements[other]))
                return true;
    }
    return false;
}

/* Two that lie in one box overlap, unless they have many gaps. */
static bool surely_overlaps(const struct scenario *scenario, const struct placement_orbit *orbit,
                            struct placement placement)
{
    const struct orientation *shape = &scenario->orientations[placement.orientation];
    for (const struct placement *other = orbit->placements;
         other < orbit->placements + orbit->count; other++)
        if (other->x == placement.x && other->y == placement.y && other->z == placement.z &&
            scenario->orientations[other->orientation].width == shape->width &&
            (int64_t)shape->face_count * 2 > (int64_t)shape->width * shape->height * shape->depth)
            return true;
    return false;
}

/* Branches on the first image that is missing. */
static bool complete(const struct scenario *scenario, struct placement_orbit orbit,
                     orbit_visitor *visit, void *data)
{
    const uint32_t motions = motions_of(&scenario->map)->count, count = orbit.count;
    for (uint32_t step = 0; step < count * motions; step++) {
        const struct placement from = orbit.placements[step / motions];
        const uint32_t motion = step % motions;
        if (has_image_in(scenario, &orbit, from, motion))
            continue;
        for (uint32_t i = 0;
             count < MAX_ORBIT && i < scenario->orientations[from.orientation].images[motion].count;
             i++) {
            struct placement_orbit grown = orbit;
            grown.placements[grown.count++] = moved(scenario, from, motion, i);
            if (!surely_overlaps(scenario, &orbit, grown.placements[count]) &&
                !complete(scenario, grown, visit, data))
                return false;
        }
        return true;
    }
    return visit(data, &orbit);
}

bool visit_orbits(const struct scenario *scenario, struct placement placement, orbit_visitor *visit,
                  void *data)
{
    return complete(scenario, (struct placement_orbit){{placement}, 1}, visit, data);
}

static bool keep_first(void *data, const struct placement_orbit *orbit)
{
    *(struct placement_orbit *)data = *orbit;
    return false;
}

struct placement_orbit likest_orbit(const struct scenario *scenario, struct placement placement)
{
    struct placement_orbit orbit = {0};
    visit_orbits(scenario, placement, keep_first, &orbit);
    return orbit;
}
