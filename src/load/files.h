/* The files that a load reads. Each is listed in the scenario. */
#ifndef INLAY_LOAD_FILES_H
#define INLAY_LOAD_FILES_H

#include "load/sections.h"

/* The file that a setting's source names. Its paths are relative to the working folder. */
#define SETTING_FILE "override"

/* Drops the quotes round a path that without_quotes() leaves, as when it has a quote in it. */
const char *unquote(struct loader *loader, const char *text);

/* A path as it can be opened, kept for the scenario. */
const char *read_path(struct loader *loader, const struct entry *entry);

/* For a file that is read in another way. The scenario keeps `path`. */
void list_file(struct loader *loader, const char *path, struct source named_at);

/* Clean text in the scratch arena. NULL after an error. */
char *load_text(struct loader *loader, const char *path, size_t limit, struct source named_at);

/* Parses the text of a CSV file. The table lasts until the next call. NULL after an error. */
const struct csv *load_table(struct loader *loader, const char *path, const char *text);

/* A file that is named twice is read once. It has no pixels after an error. */
struct image load_image(struct loader *loader, const char *path, struct source named_at);

/* A .vox file of at most so many voxels, kept for the scenario. NULL after an error. */
const struct voxels *load_voxels(struct loader *loader, const char *path, size_t most,
                                 struct source named_at);

#endif
