/* A layout as voxels. Each cell shows the models of its layers, or else a block of their colour. */
#include <inttypes.h>
#include <string.h>

#include "formats/write/writers.h"
#include "io/vox.h"
#include "render/style.h"
#include "scenario/models.h"

struct voxel_export {
    const struct layout_job *job;
    struct vox_rows rows;
    struct voxels cell;     /* only its size */
    const uint8_t **blocks; /* for each face that is shown, its voxels */
    uint32_t color_count;
};

static struct point cell_size(const struct scenario *scenario)
{
    return scenario->voxel_size.x ? scenario->voxel_size : (struct point){1, 1, 1};
}

bool check_vox(const struct scenario *scenario, struct messages *messages)
{
    const struct map *map = &scenario->map;
    const struct point cell = cell_size(scenario);
    const uint64_t count = (uint64_t)map_cells(map) * (uint64_t)(cell.x * cell.y * cell.z);
    return count <= MAX_WRITTEN_VOXELS ||
           messages_error(messages, NO_SOURCE,
                          "this scene would have %" PRIu64 " voxels, which is past the limit of %d",
                          count, MAX_WRITTEN_VOXELS);
}

/* Its place in the palette, where it is entered if it is new. 0 if there is no room. */
static uint8_t color_place(struct voxel_export *export, struct pixel color)
{
    struct pixel *palette = export->rows.form.palette;
    uint32_t place = 1;
    color.alpha = UINT8_MAX;
    while (place <= export->color_count && memcmp(&palette[place], &color, sizeof color) != 0)
        place++;
    if (place == VOXEL_COLORS)
        return 0;
    palette[place] = color;
    export->color_count = MAX(export->color_count, place);
    return (uint8_t)place;
}

/* False if the palette is full. */
static bool paint_block(struct voxel_export *export, const struct style *style,
                        const struct face *face, uint8_t *block)
{
    const struct scenario *scenario = export->job->scenario;
    const struct voxels *model = scenario->parts[part_shown(face)].model, *cell = &export->cell;
    if (!model) {
        const struct part_style *look = &style->parts[part_shown(face)];
        const bool is_named_air =
            look->motif && (look->motif->role == ROLE_SKY || look->motif == motif_of_name("empty"));
        if (look->surface.color.alpha == 0 ||
            (is_named_air && !scenario->parts[part_shown(face)].has_color))
            return true;
        memset(block, color_place(export, look->surface.color), voxels_count(cell));
        return *block != 0;
    }
    uint8_t places[VOXEL_COLORS] = {0};
    for (struct point at = {0}; at.z < cell->depth; at.z++)
        for (at.y = 0; at.y < cell->height; at.y++)
            for (at.x = 0; at.x < cell->width; at.x++) {
                const uint8_t own = face_voxel(scenario, face, at);
                if (own && !places[own] &&
                    !(places[own] = color_place(export, model->palette[own])))
                    return false;
                *block++ = places[own];
            }
    return true;
}

static void fill_row(const void *data, int32_t x, int32_t y, int32_t z, int32_t count, uint8_t *row)
{
    const struct voxel_export *export = data;
    const struct layout_job *job = export->job;
    const struct voxels *cell = &export->cell;
    const struct map *map = &job->scenario->map;
    const size_t first =
        (size_t)(z / cell->depth * map_rows(map) + y / cell->height) * (size_t)map->width;
    const size_t line = voxels_place(cell, 0, y % cell->height, z % cell->depth);
    memset(row, 0, (size_t)count);
    for (uint32_t layer = 0; layer < job->layout.layer_count; layer++) {
        const uint32_t *face = layout_layer(&job->layout, layer) + first + x / cell->width;
        for (int32_t i = 0, within = x % cell->width; i < count; face++, within = 0) {
            const uint8_t *voxels = export->blocks[*face] + line;
            for (; within < cell->width && i < count; within++, i++)
                row[i] = voxels[within] ? voxels[within] : row[i];
        }
    }
}

bool prepare_vox(struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    const struct map *map = &scenario->map;
    struct messages *messages = job->writing->messages;
    const struct point cell = cell_size(scenario);
    struct voxel_export *export = job->voxels = ARENA_NEW(&job->arena, struct voxel_export, 1);
    const uint8_t **blocks = ARENA_NEW(&job->arena, const uint8_t *, scenario->face_count);
    struct style style;
    if (!export || !blocks || !style_init(&style, scenario, &job->arena))
        return messages_no_memory(messages);
    *export = (struct voxel_export){
        job,
        {{map->width * cell.x, map_rows(map) * cell.y, .depth = map_depth(map) * cell.z},
         fill_row,
         export},
        {cell.x, cell.y, .depth = cell.z},
        .blocks = blocks};
    for (size_t i = 0; i < layout_slots(&job->layout); i++) {
        const uint32_t face = job->layout.faces[i];
        if (blocks[face])
            continue;
        uint8_t *block = ARENA_NEW(&job->arena, uint8_t, voxels_count(&export->cell));
        if (!block)
            return messages_no_memory(messages);
        if (face != BLANK && !paint_block(export, &style, &scenario->faces[face], block))
            return messages_error(
                messages, NO_SOURCE,
                "cannot write %s: its tiles have more colours than the limit of %d", job->path,
                VOXEL_COLORS - 1);
        blocks[face] = block;
    }
    return true;
}

void write_vox(const struct layout_job *job)
{
    vox_save(job->stream, &job->voxels->rows);
}
