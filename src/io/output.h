/*
 * Files that appear whole or not at all. Each is written under a temporary name in its own folder,
 * and outputs_commit() puts all of them in place once all are complete. A pipe or a device has
 * nothing to lose, and is written directly. With a `taker` the files wait in memory, and the
 * disk is left alone.
 */
#ifndef INLAY_IO_OUTPUT_H
#define INLAY_IO_OUTPUT_H

#include "base/texts.h"
#include "io/file.h"
#include "io/stream.h"

/* It gets a tidy path and a whole file, and gives false if it cannot keep them. */
struct file_taker {
    bool (*take)(void *data, const char *path, const void *bytes, size_t size);
    void *data;
};

struct output {
    const char *path;      /* as it was named */
    const char *target;    /* with symbolic links followed */
    const char *temporary; /* NULL for a pipe or a device, and once it is in place */
    const char *replaced;  /* where the file that was there waits, until all are in place */
    bool is_shared;        /* other outputs may bring the same file with them */
    bool is_in_place;
    struct file_taker taker; /* if it has `take`, that is to get `bytes` */
    struct bytes bytes;
};

/* Starts zeroed, belongs to one thread, and ends with outputs_free(). */
struct outputs {
    struct arena arena;
    struct texts inputs; /* files that the run read, which no output may replace */
    LIST(struct output) list;
    struct file_taker taker; /* of later outputs */
    bool keep_existing;      /* refuse to replace a file */
    struct stream stream;    /* of the latest output */
    bool is_open;
};

/* Whether a path leads to a pipe, a device or an open descriptor, such as /dev/stdout. */
bool output_is_direct(const char *path);

/* Adds to the inputs. Once memory has run out, every output is refused. */
bool outputs_protect(struct outputs *outputs, const char *const *paths, size_t count,
                     struct messages *messages);

/* Reports what outputs_open() is sure to refuse, and changes nothing on disk. */
bool outputs_check(struct outputs *outputs, const char *path, struct messages *messages);

/* Ends the output before, as outputs_close() does, and starts the next. NULL after an error. */
struct stream *outputs_open(struct outputs *outputs, const char *path, struct messages *messages);

/* Ends the latest output, if it is open, and reports a write that failed. */
bool outputs_close(struct outputs *outputs, struct messages *messages);

/* Marks the latest output as shared. */
void outputs_share(struct outputs *outputs);

/* Whether one of the shared outputs so far is the file `path`. */
bool outputs_have_shared(struct outputs *outputs, const char *path);

/* Closes, then puts each file in place, or none. Call it once, if every step has succeeded. */
bool outputs_commit(struct outputs *outputs, struct messages *messages);

/* Removes what was not committed. */
void outputs_free(struct outputs *outputs);

#endif
