#include "io/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "io/file.h"
#include "io/text.h"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_ending(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_has_ending(const char *path, const char *ending)
{
    return text_same(path_ending(path), ending);
}

char *path_stem(struct arena *arena, const char *path)
{
    const char *name = path_name(path);
    return arena_text(arena, name, (size_t)(path_ending(path) - name));
}

static char *within(struct arena *arena, const char *folder, size_t length, const char *name)
{
    if (name[0] == '/')
        length = 0;
    const size_t name_size = strlen(name) + 1;
    char *path = arena_new(arena, length + 1 + name_size, 1);
    if (!path)
        return NULL;
    memcpy(path, folder, length);
    if (length > 0 && folder[length - 1] != '/')
        path[length++] = '/';
    memcpy(path + length, name, name_size);
    return path;
}

char *path_join(struct arena *arena, const char *folder, const char *name)
{
    return within(arena, folder, strlen(folder), name);
}

char *path_beside(struct arena *arena, const char *file, const char *name)
{
    return within(arena, file, (size_t)(path_name(file) - file), name);
}

char *path_given_by(struct arena *arena, const char *file, const char *name)
{
    char *path = path_beside(arena, file, name);
    if (!path || !strchr(name, '\\') || file_exists(path))
        return path;
    for (char *at = path + strlen(path) - strlen(name); *at; at++)
        if (*at == '\\')
            *at = '/';
    return path;
}

bool path_tidy(const char *path, char tidy[PATH_MAX])
{
    const bool is_absolute = *path == '/';
    size_t length = is_absolute, fixed = length; /* `..` takes nothing from the first `fixed` */
    tidy[0] = '/';
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        const bool is_dots = strspn(path, ".") == size;
        if (is_dots && size == 2 && (length > fixed || is_absolute)) {
            while (length > fixed && tidy[--length] != '/')
                continue;
        } else if (!is_dots || size > 1) {
            if (length + size + 2 > PATH_MAX)
                return false;
            if (length > is_absolute)
                tidy[length++] = '/';
            memcpy(tidy + length, path, size);
            length += size;
            fixed = is_dots && size == 2 ? length : fixed;
        }
    }
    tidy[length] = '\0';
    return true;
}

/* The folder of a file, from the root, with no link in it and a slash at its end. */
static const char *real_folder(struct arena *arena, const char *file)
{
    char real[PATH_MAX];
    const char *folder = path_beside(arena, file, ".");
    if (folder && realpath(folder, real))
        return path_join(arena, real, "");
    if (!folder || !realpath(".", real))
        return NULL;
    folder = path_join(arena, real, folder);
    errno = ENAMETOOLONG;
    return folder && path_tidy(folder, real) ? path_join(arena, real, "") : NULL;
}

char *path_relative(struct arena *arena, const char *file, const char *target)
{
    const char *from = real_folder(arena, file);
    const char *to = from ? real_folder(arena, target) : NULL;
    char *path = NULL;
    if (to) {
        size_t shared = 0;
        for (size_t i = 0; from[i] && from[i] == to[i]; i++)
            if (from[i] == '/')
                shared = i + 1;
        path = path_join(arena, to + shared, path_name(target));
        for (const char *at = from + shared; path && *at; at++)
            if (*at == '/')
                path = path_join(arena, "..", path);
    }
    if (arena->failed)
        errno = ENOMEM;
    return path;
}
