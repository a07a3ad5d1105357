#include "studio/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Many editors save by renaming a new file, so the path is followed and not the file. */
static uint64_t add_to_stamp(uint64_t stamp, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        status = (struct stat){0};
    const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        stamp = (stamp ^ facts[i]) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return stamp;
}

void files_note(void *data, const char *path)
{
    struct files *files = data;
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->paths[i], path) == 0)
            return;
    char **paths = realloc(files->paths, (files->count + 1) * sizeof *paths);
    if (paths) {
        files->paths = paths;
        paths[files->count] = strdup(path);
    }
    if (!paths || !paths[files->count]) {
        files->has_failed = true;
        return;
    }
    files->count++;
    files->stamp = add_to_stamp(files->stamp, path);
}

uint64_t files_stamp_now(const struct files *files)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < files->count; i++)
        stamp = add_to_stamp(stamp, files->paths[i]);
    return stamp;
}

void files_free(struct files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->paths[i]);
    free(files->paths);
}
