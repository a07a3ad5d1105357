/* The files that a load looked for, and whether any has changed since. */
#ifndef INLAY_STUDIO_FILES_H
#define INLAY_STUDIO_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
struct files {
    char **paths;
    size_t count;
    uint64_t stamp;  /* of each as it was just before it was read */
    bool has_failed; /* memory ran out */
};

/* An inlay_file_watcher, whose data is a struct files. */
void files_note(void *data, const char *path);

/* It differs from `stamp` once a file is saved, replaced, made or removed. */
uint64_t files_stamp_now(const struct files *files);

void files_free(struct files *files);

#endif
