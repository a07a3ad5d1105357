/* Paths as text. Each result is in the arena, or NULL when memory runs out. */
#ifndef INLAY_IO_PATH_H
#define INLAY_IO_PATH_H

#include <limits.h>

#include "base/memory.h"

/* The part after the last slash. */
const char *path_name(const char *path);

/* The name's last dot and what follows it, or "". */
const char *path_ending(const char *path);

/* Whether the ending is `ending`, such as ".png", in any letter case. */
bool path_has_ending(const char *path, const char *ending);

/* The name without its ending. */
char *path_stem(struct arena *arena, const char *path);

/* `name` within `folder`; an absolute name stays as it is. */
char *path_join(struct arena *arena, const char *folder, const char *name);

/* `name` within the folder that holds `file`. */
char *path_beside(struct arena *arena, const char *file, const char *name);

/*
 * A path that `file` gives, as it can be opened. A backslash parts folders too, unless a file has
 * that very name.
 */
char *path_given_by(struct arena *arena, const char *file, const char *name);

/* Without `.`, doubled slashes, or `..` after a name. False if it is too long for a path. */
bool path_tidy(const char *path, char tidy[PATH_MAX]);

/*
 * The way from the folder that holds `file` to `target`. A folder that is not on the disk is taken
 * at its word. NULL comes with errno set.
 */
char *path_relative(struct arena *arena, const char *file, const char *target);

#endif
