#include "load/files.h"

#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "io/text.h"
#include "io/vox.h"
#include "load/values.h"

void list_file(struct loader *loader, const char *path, struct source named_at)
{
    const uint32_t count = (uint32_t)loader->files.count;
    if (names_add(loader, &loader->file_numbers, path, count) < count)
        return;
    loader_limit(loader, named_at, "files", count + 1, MAX_FILES);
    SCRATCH_PUSH(loader, loader->files, path);
}

const char *unquote(struct loader *loader, const char *text)
{
    const size_t length = strlen(text);
    if (length > 2 && (text[0] == '"' || text[0] == '\'') && text[length - 1] == text[0])
        return scratch_text(loader, text + 1, length - 2);
    return text;
}

const char *read_path(struct loader *loader, const struct entry *entry)
{
    const char *name = unquote(loader, read_text(loader, entry));
    return loader_need(loader, path_given_by(loader->arena, entry->source.file, name));
}

char *load_text(struct loader *loader, const char *path, size_t limit, struct source named_at)
{
    list_file(loader, path, named_at);
    struct bytes bytes = {0};
    const bool is_read = text_read(path, limit, named_at, &bytes, loader->messages);
    char *text = is_read ? arena_text(&loader->scratch, bytes.at, bytes.size) : NULL;
    free(bytes.at);
    return is_read ? loader_need(loader, text) : NULL;
}

const struct csv *load_table(struct loader *loader, const char *path, const char *text)
{
    csv_free(&loader->table);
    if (!csv_parse(text, path, loader->work.clock, &loader->table, loader->messages))
        return NULL;
    if (!map_is_3d(&loader->scenario->map))
        csv_warn_of_blank_line(&loader->table, path, loader->messages);
    return &loader->table;
}

struct image load_image(struct loader *loader, const char *path, struct source named_at)
{
    const uint32_t count = (uint32_t)loader->images.count;
    const uint32_t number = names_add(loader, &loader->image_numbers, path, count);
    if (number == count) {
        list_file(loader, path, named_at);
        struct image image = {0};
        if (!png_load(path, named_at, loader->arena, &image, loader->messages))
            image = (struct image){0};
        loader->pixels += (size_t)image.width * (size_t)image.height;
        loader_limit(loader, named_at, "pixels of art and masks", loader->pixels, MAX_PIXELS);
        SCRATCH_PUSH(loader, loader->images, image);
    }
    return loader->images.at[number];
}

const struct voxels *load_voxels(struct loader *loader, const char *path, size_t most,
                                 struct source named_at)
{
    list_file(loader, path, named_at);
    struct voxels *voxels = KEEP_NEW(loader, struct voxels, 1);
    struct bytes bytes = {0};
    const bool is_read = file_read(path, MAX_VOX_FILE_SIZE, named_at, &bytes, loader->messages) &&
                         vox_decode(&bytes, path, most, loader->arena, voxels, loader->messages);
    free(bytes.at);
    loader_charge(loader, named_at, sizeof *voxels + bytes.size + voxels_count(voxels));
    return is_read ? voxels : NULL;
}
