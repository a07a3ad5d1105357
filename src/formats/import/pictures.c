/* Rules from PNG files: a tile for each colour, or for each different tile of a screenshot. */
#include "formats/import/lesson.h"

#include <stdlib.h>
#include <string.h>

#include "io/png.h"

enum { LARGEST_SUGGESTED_TILE = 128, SMALLEST_SUGGESTED_TILE = 4 };

struct pictures {
    struct importer *importer;
    struct lesson lesson;
    int32_t tile_width, tile_height;
    struct tuples tiles; /* the pixels of each kind of cell, each in the bytes of one member */
    uint32_t *tile;      /* room for one */
    uint32_t columns;    /* of the atlas */
};

static bool is_screenshot(const struct pictures *pictures)
{
    return pictures->tiles.length > 1;
}

static bool refuse_tile_size(const struct pictures *pictures, const struct input *input,
                             const struct image *image)
{
    struct importer *importer = pictures->importer;
    const char *sizes = "";
    for (int side = SMALLEST_SUGGESTED_TILE; side <= LARGEST_SUGGESTED_TILE; side++)
        if (image->width % side == 0 && image->height % side == 0)
            sizes = importer_format(importer, "%s%s%d", sizes, *sizes ? ", " : "", side);
    messages_error(importer->messages, FILE_SOURCE(input->path),
                   "this picture is %dx%d pixels, which is no whole number of tiles of %dx%d",
                   (int)image->width, (int)image->height, (int)pictures->tile_width,
                   (int)pictures->tile_height);
    messages_hint(importer->messages, "crop it to whole tiles%s%s",
                  *sizes ? ", or give a --tile-size that fits: " : "", sizes);
    return false;
}

/* All clear pixels are alike. */
static uint32_t kind_at(struct pictures *pictures, const struct image *image, int32_t x, int32_t y)
{
    uint32_t *next = pictures->tile;
    for (int32_t dy = 0; dy < pictures->tile_height; dy++) {
        const struct pixel *row = image->pixels + (size_t)(y + dy) * (size_t)image->width + x;
        for (int32_t dx = 0; dx < pictures->tile_width; dx++)
            memcpy(next++, row[dx].alpha ? &row[dx] : &(struct pixel){0}, sizeof *next);
    }
    return tuples_enter(&pictures->importer->arena, &pictures->tiles, pictures->tile);
}

static void hint_tile_size(const struct pictures *pictures)
{
    messages_hint(pictures->importer->messages,
                  is_screenshot(pictures)
                      ? "is --tile-size right, and does the picture start at the corner of a tile?"
                      : "if this is a picture of a tile map, give the size of its tiles, such as "
                        "--tile-size 16");
}

static bool cut_picture(struct pictures *pictures, const struct input *input,
                        const struct image *image, struct sample_grid *grid)
{
    struct importer *importer = pictures->importer;
    if (image->width % pictures->tile_width || image->height % pictures->tile_height)
        return refuse_tile_size(pictures, input, image);
    const struct point size = {image->width / pictures->tile_width,
                               image->height / pictures->tile_height, 0};
    if (!importer_start_grid(importer, input, size, grid)) {
        hint_tile_size(pictures);
        return false;
    }
    for (int32_t cell = 0; cell < grid->width * grid->height; cell++) {
        grid->cells[cell] = kind_at(pictures, image, cell % grid->width * pictures->tile_width,
                                    cell / grid->width * pictures->tile_height);
        if (grid->cells[cell] == NO_TUPLE)
            return messages_no_memory(importer->messages);
        if (!importer_allows_tiles(importer, input, pictures->tiles.count)) {
            hint_tile_size(pictures);
            return false;
        }
        if ((uint64_t)pictures->tiles.count * pictures->tiles.length > MAX_IMAGE_AREA / 2)
            return messages_error(importer->messages, FILE_SOURCE(input->path),
                                  "the different tiles are past the limit of %d pixels",
                                  MAX_IMAGE_AREA / 2);
        if (!importer_goes_on(importer, pictures->tiles.length))
            return false;
    }
    return true;
}

static bool read_picture(struct pictures *pictures, const struct input *input,
                         struct sample_grid *grid)
{
    struct arena pixels = {0};
    struct image image;
    const bool was_read = png_decode(&input->bytes, input->path, NO_SOURCE, &pixels, &image,
                                     pictures->importer->messages) &&
                          cut_picture(pictures, input, &image, grid);
    arena_free(&pixels);
    return was_read;
}

static void fill_atlas_row(const void *data, size_t y, uint8_t *row)
{
    const struct pictures *pictures = data;
    const size_t width = (size_t)pictures->tile_width, height = (size_t)pictures->tile_height;
    const size_t bytes = width * sizeof(struct pixel);
    for (uint32_t column = 0; column < pictures->columns; column++) {
        const uint32_t kind = (uint32_t)(y / height) * pictures->columns + column;
        if (kind < pictures->tiles.count)
            memcpy(row + column * bytes, tuple_at(&pictures->tiles, kind) + y % height * width,
                   bytes);
        else
            memset(row + column * bytes, 0, bytes);
    }
}

static bool write_atlas(struct pictures *pictures)
{
    struct importer *importer = pictures->importer;
    const char *path;
    while (pictures->columns * pictures->columns < pictures->tiles.count)
        pictures->columns++;
    const uint32_t rows = (pictures->tiles.count + pictures->columns - 1) / pictures->columns;
    struct stream *stream = importer_open_beside(importer, "atlas", ".png", &path);
    if (!stream)
        return false;
    png_save(stream, &(struct png_rows){pictures->columns * (uint32_t)pictures->tile_width,
                                        rows * (uint32_t)pictures->tile_height, PIXELS_RGBA,
                                        .fill = fill_atlas_row, .data = pictures});
    stream_text(&importer->text, "\n[atlas tiles]\nimage = ");
    if (!importer_path(importer, path, NO_SOURCE))
        return false;
    stream_char(&importer->text, '\n');
    for (uint32_t kind = 0; kind < pictures->tiles.count; kind++)
        stream_format(&importer->text, "\n[tile tile-%u]\nsprite = tiles %u\n", (unsigned)kind,
                      (unsigned)kind);
    return true;
}

static bool write_colors(struct pictures *pictures)
{
    for (uint32_t kind = 0; kind < pictures->tiles.count; kind++) {
        struct pixel pixel;
        memcpy(&pixel, tuple_at(&pictures->tiles, kind), sizeof pixel);
        const char *digits = importer_format(pictures->importer, "%02x%02x%02x%02x", pixel.red,
                                             pixel.green, pixel.blue, pixel.alpha);
        const int length = pixel.alpha == UINT8_MAX ? 6 : 8;
        stream_format(&pictures->importer->text, "\n[tile color-%.*s]\ncolor = #%.*s\n", length,
                      digits, length, digits);
    }
    return true;
}

/* The sample of a screenshot is a table of its tiles' indices. Any other is the picture itself. */
static bool place_sample(const struct pictures *pictures, const struct input *input,
                         struct sample_grid *grid)
{
    if (!is_screenshot(pictures))
        return importer_place_sample(pictures->importer, input, ".png", grid);
    struct stream *stream =
        importer_open_beside(pictures->importer, input->stem, ".csv", &grid->file);
    for (int32_t cell = 0; stream && cell < grid->width * grid->height; cell++) {
        stream_number(stream, grid->cells[cell]);
        stream_char(stream, (cell + 1) % grid->width ? ',' : '\n');
    }
    return stream != NULL;
}

static bool write_pictures(struct pictures *pictures, const struct input *inputs)
{
    struct importer *importer = pictures->importer;
    struct lesson *lesson = &pictures->lesson;
    for (size_t i = 0; i < lesson->grids.count; i++)
        if (!place_sample(pictures, &inputs[i], &lesson->grids.at[i]))
            return false;
    lesson_start(importer, lesson,
                 is_screenshot(pictures) ? "its different tiles, and maps like that picture"
                                         : "a tile for each colour, and maps like that picture");
    stream_format(&importer->text, "tile-size = %dx%d\n", (int)pictures->tile_width,
                  (int)pictures->tile_height);
    return lesson_write(importer, lesson) &&
           (is_screenshot(pictures) ? write_atlas : write_colors)(pictures);
}

/* A screenshot that is taken for pixels, or is cut in the wrong places, has very many tiles. */
static void doubt_tile_size(const struct pictures *pictures, const struct input *input)
{
    enum { MANY_PIXELS = 200 * 200, MANY_TILES = 100 };
    const struct sample_grid *grid = pictures->lesson.grids.at;
    const uint32_t cells = (uint32_t)(grid->width * grid->height);
    if (is_screenshot(pictures) ? pictures->lesson.grids.count == 1 && cells > MANY_TILES &&
                                      2 * pictures->tiles.count > cells
                                : cells > MANY_PIXELS && !pictures->importer->request->tile_width) {
        messages_warning(pictures->importer->messages, FILE_SOURCE(input->path), "%s",
                         is_screenshot(pictures) ? "most tiles of this picture occur only once"
                                                 : "each pixel of this large picture is a cell");
        hint_tile_size(pictures);
    }
}

bool import_pictures(struct importer *importer, const struct input *inputs, size_t count)
{
    struct pictures pictures = {importer, .tile_width = MAX(importer->request->tile_width, 1),
                                .tile_height = MAX(importer->request->tile_height, 1)};
    struct sample_grids *grids = &pictures.lesson.grids;
    *grids =
        (struct sample_grids){ARENA_NEW(&importer->arena, struct sample_grid, count), count, 0};
    pictures.tiles.length = (uint32_t)(pictures.tile_width * pictures.tile_height);
    pictures.tile = ARENA_NEW(&importer->arena, uint32_t, pictures.tiles.length);
    pictures.lesson.is_level = is_screenshot(&pictures);
    if (!grids->at || !pictures.tile)
        return messages_no_memory(importer->messages);
    for (size_t i = 0; i < count; i++)
        if (!read_picture(&pictures, &inputs[i], &grids->at[i]))
            return false;
    grids->kinds = pictures.tiles.count;
    doubt_tile_size(&pictures, inputs);
    if (!lesson_learn(importer, &pictures.lesson, USUAL_WINDOW_SIDE))
        return false;
    lesson_warn(importer, &pictures.lesson);
    return write_pictures(&pictures, inputs);
}
