#include "render/picture.h"

#include <stdlib.h>
#include <string.h>

#include "render/scene.h"

enum { USUAL_COLUMNS = 16 };

bool picture_check(const struct scenario *scenario, const struct drawing *drawing,
                   struct messages *messages)
{
    const struct scene scene = scene_of_map(scenario, drawing);
    return scene_check(&scene, messages);
}

static bool set_artwork(struct scene *scene, const struct layout *layout, struct arena *arena,
                        struct messages *messages)
{
    struct artwork artwork;
    if (!scene_check(scene, messages) ||
        !(scene->view.grid == GRID_SQUARE ? padded_artwork_of : artwork_of)(
            scene->scenario, layout, arena, scene->drawing.clock, messages, &artwork))
        return false;
    scene->planes = artwork.planes;
    scene->plane_count = artwork.plane_count;
    scene->margin = artwork.margin;
    return true;
}

bool picture_of_artwork(struct stream *stream, const struct scenario *scenario,
                        const struct artwork *artwork, const struct drawing *drawing,
                        struct messages *messages)
{
    struct scene scene = scene_of_map(scenario, drawing);
    scene.planes = artwork->planes;
    scene.plane_count = artwork->plane_count;
    return scene_save(stream, &scene, messages);
}

bool picture_of_layout(struct stream *stream, const struct scenario *scenario,
                       const struct layout *layout, const struct drawing *drawing,
                       struct messages *messages)
{
    struct arena arena = {0};
    struct scene scene = scene_of_map(scenario, drawing);
    const bool saved =
        set_artwork(&scene, layout, &arena, messages) && scene_save(stream, &scene, messages);
    arena_free(&arena);
    return saved;
}

bool picture_pixels(const struct scenario *scenario, const struct layout *layout,
                    const struct drawing *drawing, uint8_t *rgba, size_t stride,
                    struct messages *messages)
{
    struct arena arena = {0};
    struct scene scene = scene_of_map(scenario, drawing);
    const bool copied =
        set_artwork(&scene, layout, &arena, messages) && scene_copy(&scene, rgba, stride, messages);
    arena_free(&arena);
    return copied;
}

struct index_rows {
    const struct scenario *scenario;
    const uint32_t *faces;
};

static void fill_index_row(const void *data, size_t y, uint8_t *row)
{
    const struct index_rows *rows = data;
    const struct face *faces = rows->scenario->faces;
    const size_t width = (size_t)rows->scenario->map.width;
    const uint32_t *cells = rows->faces + y * width;
    for (size_t x = 0; x < width; x++) {
        const uint32_t index = (uint32_t)faces[cells[x]].index;
        row[2 * x] = (uint8_t)(index >> 8);
        row[2 * x + 1] = (uint8_t)index;
    }
}

void picture_of_indices(struct stream *stream, const struct scenario *scenario,
                        const struct layout *layout, const struct drawing *drawing)
{
    const int32_t height = map_rows(&scenario->map);
    const struct index_rows rows = {scenario, layout->faces + (ptrdiff_t)drawing->storey * height *
                                                                  scenario->map.width};
    clock_progress(drawing->clock, "drawing", 0);
    png_save(stream, &(struct png_rows){.width = (uint32_t)scenario->map.width,
                                        .height = (uint32_t)height,
                                        .format = PIXELS_GREY_16,
                                        .fill = fill_index_row,
                                        .data = &rows,
                                        .threads = drawing->threads});
}

static bool has_own_outline(const struct scenario *scenario, const struct face *face)
{
    return face->tile == BLANK && !face->art.atlas &&
           scenario->orientations[face->orientation].face_count > 1;
}

bool tileset_init(struct tileset *tileset, const struct scenario *scenario, bool with_outlines,
                  struct arena *arena)
{
    uint32_t *faces =
        ARENA_NEW(arena, uint32_t, (size_t)scenario->index_count + scenario->face_count);
    uint32_t count = 0;
    if (!faces)
        return false;
    for (; count < scenario->index_count; count++)
        faces[count] = scenario->index_faces[count];
    for (uint32_t f = 1; with_outlines && f < scenario->face_count; f++)
        if (has_own_outline(scenario, &scenario->faces[f]))
            faces[count++] = f;
    const int32_t cells = (int32_t)MAX(count, 1);
    int32_t columns = MIN(cells, USUAL_COLUMNS);
    while (columns * columns < cells)
        columns *= 2;
    /* With the columns of the first atlas, sprites that keep their numbers keep their places. */
    if (scenario->atlas_count > 0 && scenario->atlases[0].name)
        columns = scenario->atlases[0].columns;
    *tileset = (struct tileset){faces, count, columns, (cells + columns - 1) / columns};
    return true;
}

static bool paint_index(const struct scene *scene, struct painter *painter, uint32_t index,
                        const struct image *image)
{
    return painter_paint_from(painter, painter->scenario->index_faces[index], FACE_ALONE,
                              scene->corner, image);
}

struct box tileset_box(const struct scenario *scenario, const struct tileset *tileset,
                       const struct drawing *drawing)
{
    const struct drawing full = drawing_for(scenario, drawing);
    const struct projection view = projection_of(scenario, full.tile_width, full.tile_height, 0);
    return sheet_box(scenario, &view, tileset->faces, tileset->count);
}

/* Each cell shows a box of its sprite, unless that is empty. Its extras are the indices. */
static bool save_grid(struct stream *stream, const struct scenario *scenario,
                      const uint32_t *sprites, int32_t columns, int32_t rows, struct box box,
                      const struct drawing *drawing, struct messages *messages)
{
    const struct plane plane = {.sprites = sprites, .opacity = FULL_OPACITY};
    const struct drawing full = drawing_for(scenario, drawing);
    const struct scene scene = {scenario,
                                projection_of(scenario, full.tile_width, full.tile_height, 0),
                                {.columns = columns,
                                 .rows = rows,
                                 .storeys = 1,
                                 .tile_width = box.width ? box.width : full.tile_width,
                                 .tile_height = box.width ? box.height : full.tile_height},
                                *drawing,
                                &plane,
                                1,
                                .fits_cells = box.width > 0,
                                .corner = {box.x, box.y, 0},
                                .extra_count = scenario->index_count,
                                .paint_extra = paint_index};
    return scene_save(stream, &scene, messages);
}

bool picture_of_tileset(struct stream *stream, const struct scenario *scenario,
                        const struct tileset *tileset, const struct drawing *drawing,
                        struct messages *messages)
{
    uint32_t *grid = memory_new((size_t)tileset->columns * (size_t)tileset->rows, sizeof *grid);
    if (!grid)
        return messages_no_memory(messages);
    for (uint32_t cell = 0; cell < tileset->count; cell++) {
        const bool is_index = cell < scenario->index_count && tileset->faces[cell] != BLANK;
        grid[cell] = is_index ? scenario->art->sprite_count + cell : tileset->faces[cell];
    }
    const bool saved = save_grid(stream, scenario, grid, tileset->columns, tileset->rows,
                                 tileset_box(scenario, tileset, drawing), drawing, messages);
    free(grid);
    return saved;
}

bool picture_of_plane(struct stream *stream, const struct scenario *scenario,
                      const uint32_t *sprites, int32_t columns, int32_t rows,
                      const struct drawing *drawing, struct messages *messages)
{
    return save_grid(stream, scenario, sprites, columns, rows, (struct box){0}, drawing, messages);
}
