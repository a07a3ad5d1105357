/* MagicaVoxel's files, to and from voxels. Their y runs north, so it is reversed both ways. */
#ifndef INLAY_IO_VOX_H
#define INLAY_IO_VOX_H

#include "base/voxels.h"
#include "io/file.h"
#include "io/stream.h"

enum {
    MAX_VOX_FILE_SIZE = 1 << 28,
    MAX_VOX_MODEL_SIDE = 256, /* which the format sets */
    MAX_VOX_NODES = 1 << 18,  /* in the file, and in the scene with each use counted */
    MAX_VOX_NESTING = 64,
    MAX_PLACED_VOXELS = 1 << 26, /* in the scene, with each use of a model counted */
    MAX_READ_VOXELS = 1 << 26,   /* in the box round it */
    MAX_WRITTEN_VOXELS = 1 << 28 /* likewise. Four bytes for each fit the sizes in the file */
};

bool vox_has_signature(const struct bytes *bytes);

/*
 * The box round all models that are not hidden, in the first frame. It may have `most` voxels,
 * which is within MAX_READ_VOXELS. `path` names the file in messages.
 */
bool vox_decode(const struct bytes *bytes, const char *path, size_t most, struct arena *arena,
                struct voxels *voxels, struct messages *messages);

/* `form` has the size and the palette. Its cells come from `fill`, a part of a row at a time. */
struct vox_rows {
    struct voxels form;
    void (*fill)(const void *data, int32_t x, int32_t y, int32_t z, int32_t count, uint8_t *row);
    const void *data;
};

/* A failure is left in the stream. */
void vox_save(struct stream *stream, const struct vox_rows *rows);

#endif
