/* `model`: the voxels of a tile, or of the box round a piece. All agree on the size of a cell. */
#include "io/vox.h"
#include "load/files.h"
#include "load/parts/parts.h"

/* False after an error. */
static bool check_cell_size(struct loader *loader, const struct part *part, struct point cell,
                            struct source source)
{
    const struct point known = loader->scenario->voxel_size;
    if (MAX(MAX(cell.x, cell.y), cell.z) > MAX_VOX_MODEL_SIDE)
        return LOAD_ERROR(loader, source,
                          "this model is past the limit of %d voxels along a side of a cell",
                          MAX_VOX_MODEL_SIDE);
    if (known.x && point_compare(known, cell))
        return LOAD_ERROR(
            loader, source,
            "this model has %dx%dx%d voxels for a cell, but those before it have %dx%dx%d", cell.x,
            cell.y, cell.z, known.x, known.y, known.z);
    for (uint32_t i = 0; cell.x != cell.y && i < part->orientation_count; i++)
        if (loader->orientations.at[part->first_orientation + i].turn % 2)
            return LOAD_ERROR(loader, source,
                              "'%s' turns, so its model must be square from above, and it is %dx%d "
                              "voxels for a cell",
                              part->name, cell.x, cell.y);
    return true;
}

void load_model(struct loader *loader, uint32_t number)
{
    struct part *part = &loader->parts[number];
    const struct entry *entry = section_key(loader->drafts[number].section, "model");
    if (!entry || !loader->drafts[number].has_own_look || loader->drafts[number].is_doubtful ||
        loader->skips_art || part->orientation_count == 0)
        return;
    const struct voxels *model =
        load_voxels(loader, read_path(loader, entry), MAX_READ_VOXELS, entry->source);
    const struct orientation *box = &loader->orientations.at[part->first_orientation];
    if (!model)
        return;
    const struct point cell = {model->width / box->width, model->height / box->height,
                               model->depth / box->depth};
    if (model->width % box->width || model->height % box->height || model->depth % box->depth) {
        LOAD_ERROR(loader, entry->source,
                   "this model is %dx%dx%d voxels, which does not divide into %dx%dx%d cells",
                   model->width, model->height, model->depth, box->width, box->height, box->depth);
    } else if (check_cell_size(loader, part, cell, entry->source)) {
        loader->scenario->voxel_size = cell;
        part->model = model;
    }
}
