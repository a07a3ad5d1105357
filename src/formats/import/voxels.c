/* Rules from .vox files: a tile for each colour, and one for air. */
#include <string.h>

#include "formats/import/lesson.h"
#include "formats/tiled/painting.h"
#include "io/vox.h"

struct scenes {
    struct importer *importer;
    struct lesson lesson;
    struct tuples colors; /* of each kind of cell, as the bytes of a pixel */
};

static bool number_voxels(struct scenes *scenes, const struct input *input,
                          const struct voxels *voxels, struct sample_grid *grid)
{
    struct importer *importer = scenes->importer;
    uint32_t kinds[VOXEL_COLORS];
    memset(kinds, 0xFF, sizeof kinds);
    if (!importer_start_grid(importer, input,
                             (struct point){voxels->width, voxels->height, voxels->depth}, grid))
        return false;
    for (size_t cell = 0; cell < voxels_count(voxels); cell++) {
        uint32_t *kind = &kinds[voxels->cells[cell]], color;
        memcpy(&color, &voxels->palette[voxels->cells[cell]], sizeof color);
        if (*kind == NO_TUPLE &&
            (*kind = tuples_enter(&importer->arena, &scenes->colors, &color)) == NO_TUPLE)
            return messages_no_memory(importer->messages);
        grid->cells[cell] = *kind;
    }
    return importer_allows_tiles(importer, input, scenes->colors.count) &&
           importer_goes_on(importer, voxels_count(voxels));
}

static bool read_scene(struct scenes *scenes, const struct input *input, struct sample_grid *grid)
{
    struct arena arena = {0};
    struct voxels voxels;
    const bool was_read = vox_decode(&input->bytes, input->path, MAX_SAMPLE_CELLS, &arena, &voxels,
                                     scenes->importer->messages) &&
                          number_voxels(scenes, input, &voxels, grid);
    arena_free(&arena);
    return was_read;
}

static void write_tiles(const struct scenes *scenes)
{
    for (uint32_t kind = 0; kind < scenes->colors.count; kind++) {
        struct pixel color;
        memcpy(&color, tuple_at(&scenes->colors, kind), sizeof color);
        const char *digits =
            importer_format(scenes->importer, "%02x%02x%02x", color.red, color.green, color.blue);
        if (color.alpha)
            stream_format(&scenes->importer->text, "\n[tile color-%s]\ncolor = #%s\n", digits,
                          digits);
        else
            stream_text(&scenes->importer->text, "\n[tile air]\nglyph = .\ncolor = #00000000\n");
    }
}

bool import_voxels(struct importer *importer, const struct input *inputs, size_t count)
{
    enum { USUAL_CUBE = 2 };
    struct scenes scenes = {importer, .lesson.is_level = true, .colors.length = 1};
    struct sample_grids *grids = &scenes.lesson.grids;
    *grids =
        (struct sample_grids){ARENA_NEW(&importer->arena, struct sample_grid, count), count, 0};
    if (!grids->at)
        return messages_no_memory(importer->messages);
    for (size_t i = 0; i < count; i++)
        if (!read_scene(&scenes, &inputs[i], &grids->at[i]))
            return false;
    grids->kinds = scenes.colors.count;
    if (!lesson_learn(importer, &scenes.lesson, USUAL_CUBE))
        return false;
    lesson_warn(importer, &scenes.lesson);
    for (size_t i = 0; i < count; i++)
        if (!importer_place_sample(importer, &inputs[i], ".vox", &grids->at[i]))
            return false;
    lesson_start(importer, &scenes.lesson, "a tile for each colour, and scenes like that one");
    if (!lesson_write(importer, &scenes.lesson))
        return false;
    write_tiles(&scenes);
    return true;
}
