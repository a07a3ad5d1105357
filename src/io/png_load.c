/* Reads a PNG through libpng's classic interface: the simplified one changes pixels. */
#include "io/png.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/file.h"

enum { SIGNATURE_SIZE = 8 };

struct png_reader {
    struct bytes file;
    size_t position;
    struct arena *arena;
    bool out_of_memory, has_pixels;
    char reason[128], damage[128]; /* why it cannot be read; a flaw that it can be read with */
};

static void on_error(png_structp png, png_const_charp reason)
{
    struct png_reader *reader = png_get_error_ptr(png);
    snprintf(reader->has_pixels ? reader->damage : reader->reason, sizeof reader->reason, "%s",
             reason);
    png_longjmp(png, 1);
}

/* libpng goes on without a damaged tRNS. One beside an alpha channel says nothing new. */
static void on_warning(png_structp png, png_const_charp reason)
{
    struct png_reader *reader = png_get_error_ptr(png);
    if (strncmp(reason, "tRNS", 4) != 0)
        snprintf(reader->damage, sizeof reader->damage, "%s", reason);
    else if (!strstr(reason, "alpha channel"))
        snprintf(reader->reason, sizeof reader->reason, "its transparency is damaged (%s)", reason);
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    struct png_reader *reader = png_get_mem_ptr(png);
    void *room = memory_new(size, 1);
    reader->out_of_memory |= !room;
    return room;
}

static void release(png_structp png, png_voidp room)
{
    (void)png;
    free(room);
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    struct png_reader *reader = png_get_io_ptr(png);
    if (size > reader->file.size - reader->position)
        png_error(png, "the PNG file is cut short");
    memcpy(bytes, reader->file.at + reader->position, size);
    reader->position += size;
}

/* Each row starts with a byte for each pixel. libpng would make one past the palette black. */
static void apply_palette(png_structp png, png_infop info, const struct image *image)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int32_t y = 0; y < image->height; y++) {
        struct pixel *row = image->pixels + (size_t)y * (size_t)image->width;
        for (int32_t x = image->width; x-- > 0;) {
            const int index = ((const uint8_t *)row)[x];
            if (index >= color_count) {
                char reason[96];
                snprintf(reason, sizeof reason,
                         "the pixel at %d,%d has colour %d, past the end of a palette of %d", x, y,
                         index, color_count);
                png_error(png, reason);
            }
            row[x] = (struct pixel){colors[index].red, colors[index].green, colors[index].blue,
                                    index < alpha_count ? alphas[index] : 0xFF};
        }
    }
}

static void read_pixels(png_structp png, png_infop info, struct png_reader *reader,
                        struct image *image)
{
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips all chunks that pixels do not need, and with them compressed text of any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || width > MAX_IMAGE_AREA / height) {
        char reason[sizeof reader->reason];
        snprintf(reason, sizeof reason,
                 "%zux%zu is past the limit on image area, %d pixels and %d a side", width, height,
                 MAX_IMAGE_AREA, MAX_IMAGE_SIDE);
        png_error(png, reason);
    }
    const bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (has_palette) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = (struct image){(int32_t)width, (int32_t)height,
                            ARENA_NEW(reader->arena, struct pixel, width * height)};
    reader->out_of_memory |= !image->pixels;
    if (!image->pixels)
        return;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)(image->pixels + y * width), NULL);
    if (has_palette)
        apply_palette(png, info, image);
    reader->has_pixels = true;
    png_read_end(png, info);
}

static void read_guarded(png_structp png, png_infop info, struct png_reader *reader,
                         struct image *image)
{
    if (setjmp(png_jmpbuf(png)) == 0)
        read_pixels(png, info, reader, image);
}

bool png_has_signature(const struct bytes *file)
{
    return file->size >= SIGNATURE_SIZE &&
           png_sig_cmp((png_const_bytep)file->at, 0, SIGNATURE_SIZE) == 0;
}

static void decode(struct png_reader *reader, struct image *image)
{
    if (!png_has_signature(&reader->file)) {
        snprintf(reader->reason, sizeof reader->reason, "it is not a PNG file");
        return;
    }
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning,
                                               reader, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (info)
        read_guarded(png, info, reader, image);
    else
        reader->out_of_memory = true;
    png_destroy_read_struct(&png, &info, NULL);
}

bool png_decode(const struct bytes *file, const char *path, struct source named_at,
                struct arena *arena, struct image *image, struct messages *messages)
{
    struct png_reader reader = {.file = *file, .arena = arena};
    decode(&reader, image);
    if (reader.out_of_memory)
        return messages_no_memory(messages);
    if (reader.reason[0])
        return messages_error(messages, named_at, "cannot read %s: %s", path, reader.reason);
    if (reader.damage[0])
        messages_warning(messages, named_at, "%s is damaged: %s", path, reader.damage);
    return true;
}

bool png_load(const char *path, struct source named_at, struct arena *arena, struct image *image,
              struct messages *messages)
{
    struct bytes file;
    if (!file_read(path, MAX_IMAGE_FILE_SIZE, named_at, &file, messages))
        return false;
    const bool was_read = png_decode(&file, path, named_at, arena, image, messages);
    free(file.at);
    return was_read;
}
