/* Which voxels of its part's model a face shows. */
#ifndef INLAY_SCENARIO_MODELS_H
#define INLAY_SCENARIO_MODELS_H

#include "scenario/pose.h"
#include "scenario/scenario.h"

/* The voxel at a place within a face's cell. The part that the face shows must have a model. */
static inline uint8_t face_voxel(const struct scenario *scenario, const struct face *face,
                                 struct point at)
{
    const struct face *look = &scenario->faces[face->look];
    const struct orientation *orientation = &scenario->orientations[look->orientation];
    const struct voxels *model = scenario->parts[orientation->part].model;
    const struct point cell = scenario->voxel_size;
    const uint32_t pose = orientation_pose(orientation);
    const struct box from =
        box_in_pose((struct box){look->x * cell.x + at.x, look->y * cell.y + at.y, 1, 1},
                    orientation->width * cell.x, orientation->height * cell.y,
                    pose_flips(pose) ? pose : (POSE_FLIP - pose) % POSE_FLIP);
    return model->cells[voxels_place(model, from.x, from.y, look->z * cell.z + at.z)];
}

#endif
