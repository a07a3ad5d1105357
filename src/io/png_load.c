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
    bool out_of_memory;
    char reason[128];
};

static void on_error(png_structp png, png_const_charp reason)
{
    struct png_reader *loader = png_get_error_ptr(png);
    snprintf(loader->reason, sizeof loader->reason, "%s", reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp reason)
{
    (void)png;
    (void)reason;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    struct png_reader *loader = png_get_mem_ptr(png);
    void *room = memory_new(size, 1);
    loader->out_of_memory |= !room;
    return room;
}

static void release(png_structp png, png_voidp room)
{
    (void)png;
    free(room);
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    struct png_reader *loader = png_get_io_ptr(png);
    if (size > loader->file.size - loader->position)
        png_error(png, "the PNG file is cut short");
    memcpy(bytes, loader->file.at + loader->position, size);
    loader->position += size;
}

static void read_pixels(png_structp png, png_infop info, struct png_reader *loader,
                        struct image *image)
{
    png_set_read_fn(png, loader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips all chunks that pixels do not need, and with them compressed text of any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || width > MAX_IMAGE_AREA / height) {
        char reason[sizeof loader->reason];
        snprintf(reason, sizeof reason,
                 "%zux%zu is past the limit on image area, %d pixels and %d a side", width, height,
                 MAX_IMAGE_AREA, MAX_IMAGE_SIDE);
        png_error(png, reason);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = (struct image){(int32_t)width, (int32_t)height,
                            ARENA_NEW(loader->arena, struct pixel, width * height)};
    loader->out_of_memory |= !image->pixels;
    for (int pass = 0; image->pixels && pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)(image->pixels + y * width), NULL);
}

static void read_guarded(png_structp png, png_infop info, struct png_reader *loader,
                         struct image *image)
{
    if (setjmp(png_jmpbuf(png)) == 0)
        read_pixels(png, info, loader, image);
}

bool png_has_signature(const struct bytes *file)
{
    return file->size >= SIGNATURE_SIZE &&
           png_sig_cmp((png_const_bytep)file->at, 0, SIGNATURE_SIZE) == 0;
}

static void decode(struct png_reader *loader, struct image *image)
{
    if (!png_has_signature(&loader->file)) {
        snprintf(loader->reason, sizeof loader->reason, "it is not a PNG file");
        return;
    }
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, loader, on_error, on_warning,
                                               loader, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (info)
        read_guarded(png, info, loader, image);
    else
        loader->out_of_memory = true;
    png_destroy_read_struct(&png, &info, NULL);
}

bool png_decode(const struct bytes *file, const char *path, struct source named_at,
                struct arena *arena, struct image *image, struct messages *messages)
{
    struct png_reader loader = {.file = *file, .arena = arena};
    decode(&loader, image);
    if (loader.out_of_memory)
        return messages_no_memory(messages);
    return !loader.reason[0] ||
           messages_error(messages, named_at, "cannot read %s: %s", path, loader.reason);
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
