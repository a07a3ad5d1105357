/* Each pixel is a ray, which goes from voxel to voxel until one is not empty. */
#include "render/model.h"

#include "scenario/models.h"

enum { AXES = 3, SPAN = 1 << 20 /* a side of the cell */, LOWEST_SHADE = -40 };

static struct pixel color_at(const struct scenario *scenario, const struct face *face,
                             struct point at)
{
    return scenario->parts[part_shown(face)].model->palette[face_voxel(scenario, face, at)];
}

void draw_model_from_above(const struct scenario *scenario, const struct face *face,
                           const struct image *image, struct clock *clock)
{
    const struct point size = scenario->voxel_size;
    for (int32_t y = 0; y < image->height && clock_running(clock); y++) {
        for (int32_t x = 0; x < image->width; x++) {
            struct point at = {(2 * x + 1) * size.x / (2 * image->width),
                               (2 * y + 1) * size.y / (2 * image->height), size.z - 1};
            while (at.z > 0 && !face_voxel(scenario, face, at))
                at.z--;
            const struct pixel color = color_at(scenario, face, at);
            *image_at(image, x, y) =
                color.alpha ? pixel_shade(color, LOWEST_SHADE * (size.z - 1 - at.z) / size.z)
                            : color;
        }
    }
}

/* The ray has the points `base` + t on each axis, and comes from the greatest t. */
static struct pixel cast(const struct scenario *scenario, const struct face *face,
                         const int64_t base[AXES])
{
    static const int32_t SHADES[AXES] = {-42, -22, 0}; /* of the east, south and upper sides */
    const int64_t size[AXES] = {scenario->voxel_size.x, scenario->voxel_size.y,
                                scenario->voxel_size.z};
    int64_t at[AXES];
    uint32_t side = AXES - 1;
    for (uint32_t i = AXES; i-- > 0;)
        side = base[i] > base[side] ? i : side;
    for (uint32_t i = 0; i < AXES; i++) {
        const int64_t entry = base[i] + SPAN - 1 - base[side];
        if (entry < 0)
            return (struct pixel){0};
        at[i] = entry * size[i] / SPAN;
    }
    do {
        const struct pixel color = color_at(
            scenario, face, (struct point){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]});
        if (color.alpha)
            return pixel_shade(color, SHADES[side]);
        side = AXES - 1;
        for (uint32_t i = AXES - 1; i-- > 0;)
            if (at[i] * SPAN / size[i] - base[i] > at[side] * SPAN / size[side] - base[side])
                side = i;
    } while (at[side]-- > 0);
    return (struct pixel){0};
}

void draw_model_aslant(const struct scenario *scenario, const struct face *face,
                       const struct image *image, struct clock *clock)
{
    for (int32_t y = 0; y < image->height && clock_running(clock); y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const int64_t across = (int64_t)(2 * x + 1 - image->width) * SPAN / 2 / image->width;
            const int64_t down = (int64_t)(2 * y + 1 - image->height) * SPAN / image->height;
            *image_at(image, x, y) =
                cast(scenario, face, (int64_t[]){down + across, down - across, 0});
        }
    }
}
