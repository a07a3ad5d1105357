/* Writes a .vox file: a model for each block of 256 voxels a side, and a graph that places them. */
#include "io/vox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

enum { AXES = 3, WORD = 4, HEADER = 3 * WORD, VERSION = 150, SIDE = MAX_VOX_MODEL_SIDE };

#define NOTHING UINT32_MAX

/* In the file's coordinates. */
struct vox_block {
    int32_t start[AXES], size[AXES];
    uint32_t count; /* of its voxels that are not empty */
};

static void write_words(struct stream *stream, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count * WORD; i++)
        stream_char(stream, (char)(words[i / WORD] >> i % WORD * 8 & 0xFF));
}

/* A chunk begins with some words, and has `more` bytes of content after those. */
static void start_chunk(struct stream *stream, const char *name, const uint32_t *words,
                        size_t count, size_t more)
{
    stream_text(stream, name);
    write_words(stream, (uint32_t[]){(uint32_t)(count * WORD + more), 0}, 2);
    write_words(stream, words, count);
}

/* Counts the voxels of a block, and writes them unless it `only_counts`. */
static uint32_t visit_block(struct stream *stream, const struct vox_rows *rows,
                            const struct vox_block *block, bool only_counts)
{
    uint8_t row[SIDE], voxels[SIDE * WORD];
    uint32_t count = 0;
    for (int32_t z = 0; z < block->size[2] && !stream->error; z++) {
        for (int32_t y = 0; y < block->size[1]; y++) {
            size_t length = 0;
            rows->fill(rows->data, block->start[0], rows->form.height - 1 - block->start[1] - y,
                       block->start[2] + z, block->size[0], row);
            for (int32_t x = 0; x < block->size[0]; x++) {
                memcpy(voxels + length, (uint8_t[]){(uint8_t)x, (uint8_t)y, (uint8_t)z, row[x]},
                       WORD);
                length += row[x] ? WORD : 0;
            }
            count += (uint32_t)(length / WORD);
            if (!only_counts)
                stream_write(stream, voxels, length);
        }
        if (stream->clock && !clock_running(stream->clock))
            stream_fail(stream, ECANCELED);
    }
    return count;
}

/* The scene stands on z = 0, with its middle over the origin. */
static void write_object(struct stream *stream, const struct voxels *form,
                         const struct vox_block *block, uint32_t number)
{
    const uint32_t id = 2 + 2 * number;
    char middle[48];
    snprintf(middle, sizeof middle, "%d %d %d",
             (int)(block->start[0] + block->size[0] / 2 - form->width / 2),
             (int)(block->start[1] + block->size[1] / 2 - form->height / 2),
             (int)(block->start[2] + block->size[2] / 2));
    /* No attributes, its child, a reserved word, layer 0, and a frame with one key of two bytes. */
    const uint32_t transform[] = {id, 0, id + 1, NOTHING, 0, 1, 1, 2};
    start_chunk(stream, "nTRN", transform, COUNT_OF(transform), 2 + WORD + strlen(middle));
    stream_text(stream, "_t");
    write_words(stream, &(uint32_t){(uint32_t)strlen(middle)}, 1);
    stream_text(stream, middle);
    const uint32_t shape[] = {id + 1, 0, 1, number, 0};
    start_chunk(stream, "nSHP", shape, COUNT_OF(shape), 0);
}

/* All that follows the models. */
static void write_scene(struct stream *stream, const struct voxels *form,
                        const struct vox_block *blocks, uint32_t count)
{
    const uint32_t root[] = {0, 0, 1, NOTHING, NOTHING, 1, 0}, group[] = {1, 0, count},
                   layer[] = {0, 0, NOTHING};
    start_chunk(stream, "nTRN", root, COUNT_OF(root), 0);
    start_chunk(stream, "nGRP", group, COUNT_OF(group), (size_t)count * WORD);
    for (uint32_t n = 0; n < count; n++)
        write_words(stream, &(uint32_t){2 + 2 * n}, 1);
    for (uint32_t n = 0; n < count; n++)
        write_object(stream, form, &blocks[n], n);
    start_chunk(stream, "LAYR", layer, COUNT_OF(layer), 0);
    start_chunk(stream, "RGBA", NULL, 0, sizeof form->palette);
    stream_write(stream, form->palette + 1, sizeof form->palette - sizeof *form->palette);
    stream_write(stream, form->palette, sizeof *form->palette);
}

static void write_file(struct stream *stream, const struct vox_rows *rows, struct vox_block *blocks,
                       uint32_t count)
{
    struct stream scene = MEMORY_STREAM;
    write_scene(&scene, &rows->form, blocks, count);
    size_t size = scene.buffer.count;
    for (struct vox_block *block = blocks; block < blocks + count; block++) {
        block->count = visit_block(stream, rows, block, true);
        size += (size_t)2 * HEADER + ((size_t)AXES + 1 + block->count) * WORD;
    }
    if (scene.error)
        stream_fail(stream, scene.error);
    stream_text(stream, "VOX ");
    write_words(stream, &(uint32_t){VERSION}, 1);
    stream_text(stream, "MAIN");
    write_words(stream, (uint32_t[]){0, (uint32_t)size}, 2);
    for (const struct vox_block *block = blocks; block < blocks + count; block++) {
        start_chunk(stream, "SIZE", (const uint32_t *)block->size, AXES, 0);
        start_chunk(stream, "XYZI", &block->count, 1, (size_t)block->count * WORD);
        visit_block(stream, rows, block, false);
    }
    if (!scene.error)
        stream_write(stream, scene.buffer.at, scene.buffer.count);
    stream_free(&scene);
}

void vox_save(struct stream *stream, const struct vox_rows *rows)
{
    const struct voxels *form = &rows->form;
    LIST(struct vox_block) blocks = {0};
    for (int32_t z = 0; z < form->depth; z += SIDE)
        for (int32_t y = 0; y < form->height; y += SIDE)
            for (int32_t x = 0; x < form->width && !stream->error; x += SIDE) {
                const struct vox_block block = {{x, y, z},
                                                .size = {MIN(form->width - x, SIDE),
                                                         MIN(form->height - y, SIDE),
                                                         MIN(form->depth - z, SIDE)}};
                if (!LIST_PUSH(blocks, block))
                    stream_fail(stream, ENOMEM);
            }
    if (!stream->error)
        write_file(stream, rows, blocks.at, (uint32_t)blocks.count);
    free(blocks.at);
}
