/* Writes a rule file from another tool's tile set, or from samples. */
#ifndef INLAY_FORMATS_IMPORT_IMPORT_H
#define INLAY_FORMATS_IMPORT_IMPORT_H

#include "io/output.h"

/* Each member after the first three may be left 0. */
struct import_request {
    const char *const *paths; /* several only of text levels, or of pictures */
    size_t path_count;
    const char *rules;                   /* the file to write, such as /dev/stdout */
    const char *wangset;                 /* else the first */
    const char *subset;                  /* else all tiles */
    int32_t window_width, window_height; /* both or neither; else as suits the sample */
    int32_t tile_width, tile_height;     /* both or neither; else each pixel is a cell */
    bool wants_pairs;                    /* of a Tiled map, in place of its windows */
};

/*
 * Adds the rule file, and the files that it needs beside it, to `outputs`, for the caller to
 * commit; `outputs->keep_existing` is the opposite of --force. Each file that was read, art too, is
 * added to `outputs->inputs`.
 */
bool import_rules(const struct import_request *request, struct outputs *outputs,
                  struct messages *messages);

#endif
