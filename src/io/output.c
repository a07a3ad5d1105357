#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for renameat2() */
#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "io/path.h"

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 1000 };

/* What a path leads to. */
struct target {
    const char *path;
    int descriptor; /* of this process, where the path names one; else NO_DESCRIPTOR */
    bool exists;
    struct stat status;
};

/* Such a path must be written through the descriptor, which may append to a file. */
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0)
            continue;
        const char *digits = path + strlen(folders[i]);
        char *end;
        const long number = strtol(digits, &end, 10);
        if (end != digits && !*end && number >= 0 && number <= INT_MAX)
            return (int)number;
    }
    return NO_DESCRIPTOR;
}

/* Follows links one by one, since the last may lead to a file to come. Returns errno or 0. */
static int find_target(struct outputs *outputs, const char *path, struct target *target)
{
    struct arena *arena = &outputs->arena;
    char tidy[PATH_MAX];
    if (outputs->taker.take && !path_tidy(path, tidy))
        return ENAMETOOLONG;
    path = outputs->taker.take ? tidy : path;
    *target = (struct target){arena_text(arena, path, strlen(path)), .descriptor = NO_DESCRIPTOR};
    if (outputs->taker.take && target->path)
        return 0;
    for (int links = 0; target->path; links++) {
        char link[PATH_MAX];
        target->descriptor = descriptor_named(target->path);
        if (target->descriptor != NO_DESCRIPTOR) {
            target->exists = true;
            return fstat(target->descriptor, &target->status) == 0 ? 0 : errno;
        }
        target->exists = lstat(target->path, &target->status) == 0;
        if (!target->exists)
            return errno == ENOENT && *path_name(target->path) ? 0 : errno;
        if (!S_ISLNK(target->status.st_mode))
            return S_ISDIR(target->status.st_mode) ? EISDIR : 0;
        if (links == MAX_LINKS)
            return ELOOP;
        const ssize_t length = readlink(target->path, link, sizeof link - 1);
        if (length < 0)
            return errno;
        link[length] = '\0';
        target->path = path_beside(arena, target->path, link);
    }
    return ENOMEM;
}

static bool is_direct(const struct target *target)
{
    return target->descriptor != NO_DESCRIPTOR ||
           (target->exists && !S_ISREG(target->status.st_mode));
}

static bool is_input(const struct outputs *outputs, const struct target *target)
{
    if (target->exists && S_ISREG(target->status.st_mode))
        for (size_t i = 0; i < outputs->inputs.list.count; i++)
            if (file_same(outputs->inputs.list.at[i], target->path))
                return true;
    return false;
}

static const struct output *find_output(struct outputs *outputs, const struct target *target)
{
    for (size_t i = 0; i < outputs->list.count; i++) {
        const char *other = outputs->list.at[i].target;
        if (strcmp(path_name(other), path_name(target->path)) != 0)
            continue;
        const char *a = path_beside(&outputs->arena, other, ".");
        const char *b = path_beside(&outputs->arena, target->path, ".");
        if (a && b && file_same(a, b))
            return &outputs->list.at[i];
    }
    return NULL;
}

static bool fail(struct messages *messages, const char *path, int error)
{
    return file_error(messages, NO_SOURCE, "write", path, error);
}

static bool refuse(struct messages *messages, const char *path, const char *reason)
{
    return messages_error(messages, NO_SOURCE, "cannot write %s: %s", path, reason);
}

static bool approve(struct outputs *outputs, const char *path, struct target *target,
                    struct messages *messages)
{
    const int error = find_target(outputs, path, target);
    if (error)
        return fail(messages, path, error);
    if (messages->out_of_memory)
        return false;
    if (is_input(outputs, target))
        return refuse(messages, path, "it is one of the files that this run reads");
    if (is_direct(target))
        return true;
    if (find_output(outputs, target))
        return refuse(messages, path, "two outputs have this name");
    if (target->exists && outputs->keep_existing) {
        refuse(messages, path, "it exists already");
        messages_hint(messages, "--force replaces it");
        return false;
    }
    const char *folder = path_beside(&outputs->arena, target->path, ".");
    if (!folder || outputs->arena.failed)
        return messages_no_memory(messages);
    if (outputs->taker.take)
        return true;
    if (access(folder, W_OK) != 0 || (target->exists && access(target->path, W_OK) != 0))
        return errno == ENOENT ? refuse(messages, path, "its folder does not exist")
                               : fail(messages, path, errno);
    return true;
}

/* Only root may give a file away, but anyone may give it a group that they are in. */
static bool copy_owner(int descriptor, const struct stat *from)
{
    return fchown(descriptor, from->st_uid, from->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, from->st_gid) == 0;
}

/* O_EXCL keeps parallel runs apart; the name only makes a clash unlikely. */
static int create_temporary(struct outputs *outputs, const struct target *target,
                            struct output *output)
{
    struct random random =
        random_stream((uint64_t)getpid(), (uintptr_t)outputs, outputs->list.count);
    const mode_t mode = target->exists ? target->status.st_mode & 0777 : 0666;
    for (int tries = 0; tries < MAX_NAME_TRIES; tries++) {
        char name[32];
        snprintf(name, sizeof name, ".inlay-%016" PRIx64, random_next(&random));
        output->temporary = path_beside(&outputs->arena, target->path, name);
        if (!output->temporary) {
            errno = ENOMEM;
            break;
        }
        const int descriptor =
            open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 && target->exists) {
            fchmod(descriptor, mode); /* the umask may have taken some of it away */
            copy_owner(descriptor, &target->status);
        }
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static int open_target(struct outputs *outputs, const struct target *target, struct output *output)
{
    if (target->descriptor != NO_DESCRIPTOR)
        return fcntl(target->descriptor, F_DUPFD_CLOEXEC, 0);
    if (is_direct(target))
        return open(target->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return create_temporary(outputs, target, output);
}

bool output_is_direct(const char *path)
{
    struct stat status;
    return descriptor_named(path) != NO_DESCRIPTOR ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool outputs_protect(struct outputs *outputs, const char *const *paths, size_t count,
                     struct messages *messages)
{
    for (size_t i = 0; i < count; i++)
        if (!texts_add(&outputs->inputs, paths[i]))
            return messages_no_memory(messages);
    return true;
}

bool outputs_check(struct outputs *outputs, const char *path, struct messages *messages)
{
    struct target target;
    return approve(outputs, path, &target, messages);
}

struct stream *outputs_open(struct outputs *outputs, const char *path, struct messages *messages)
{
    struct target target;
    if (!outputs_close(outputs, messages) || !approve(outputs, path, &target, messages))
        return NULL;
    struct output output = {arena_text(&outputs->arena, path, strlen(path)), .target = target.path,
                            .taker = outputs->taker};
    if (!output.path || !LIST_RESERVE(outputs->list, outputs->list.count + 1)) {
        messages_no_memory(messages);
        return NULL;
    }
    const int descriptor =
        output.taker.take ? NO_DESCRIPTOR : open_target(outputs, &target, &output);
    if (descriptor < 0 && !output.taker.take) {
        fail(messages, path, errno);
        return NULL;
    }
    outputs->list.at[outputs->list.count++] = output;
    outputs->stream.descriptor = descriptor;
    outputs->is_open = true;
    return &outputs->stream;
}

bool outputs_close(struct outputs *outputs, struct messages *messages)
{
    struct stream *stream = &outputs->stream;
    if (!outputs->is_open)
        return !stream->error;
    outputs->is_open = false;
    stream_flush(stream);
    struct output *output = &outputs->list.at[outputs->list.count - 1];
    if (output->taker.take) {
        output->bytes.size = stream->buffer.count;
        output->bytes.at = stream_take_text(stream);
        stream->polled_at = 0;
    } else if (close(stream->descriptor) != 0) {
        stream_fail(stream, errno);
    }
    if (stream->error == ECANCELED && !clock_allows(stream->clock, messages))
        return false;
    return !stream->error || fail(messages, output->path, stream->error);
}

void outputs_share(struct outputs *outputs)
{
    outputs->list.at[outputs->list.count - 1].is_shared = true;
}

bool outputs_have_shared(struct outputs *outputs, const char *path)
{
    struct target target;
    const struct output *output =
        find_target(outputs, path, &target) == 0 ? find_output(outputs, &target) : NULL;
    return output && output->is_shared;
}

/* Puts a file in place, and leaves the one that was there as `replaced`. Returns errno or 0. */
static int replace_for_now(struct output *output, const char *spare)
{
    struct stat status;
    if (lstat(output->target, &status) != 0 || S_ISDIR(status.st_mode))
        return rename(output->temporary, output->target) == 0 ? 0 : errno;
#ifdef RENAME_EXCHANGE
    if (renameat2(AT_FDCWD, output->temporary, AT_FDCWD, output->target, RENAME_EXCHANGE) == 0) {
        output->replaced = output->temporary;
        return 0;
    }
#endif
    /* Where the two cannot be exchanged, the name has no file for a moment. */
    if (rename(output->target, spare) == 0)
        output->replaced = spare;
    else if (errno != ENOENT)
        return errno;
    return rename(output->temporary, output->target) == 0 ? 0 : errno;
}

/* Nothing can fail after the last, so that need not be ready to be taken back. */
static int put_in_place(struct outputs *outputs, struct output *output)
{
    if (output == &outputs->list.at[outputs->list.count - 1])
        return rename(output->temporary, output->target) == 0 ? 0 : errno;
    char name[64];
    snprintf(name, sizeof name, "%s-old", path_name(output->temporary));
    const char *spare = path_beside(&outputs->arena, output->temporary, name);
    return spare ? replace_for_now(output, spare) : ENOMEM;
}

/* A shared file that is new stays, since another run may count on it by now. */
static void take_back(const struct output *output)
{
    if (output->replaced)
        rename(output->replaced, output->target);
    else if (output->is_in_place && !output->is_shared)
        unlink(output->target);
}

bool outputs_commit(struct outputs *outputs, struct messages *messages)
{
    if (!outputs_close(outputs, messages))
        return false;
    bool is_well = true;
    for (size_t i = 0; is_well && i < outputs->list.count; i++) {
        struct output *output = &outputs->list.at[i];
        const int error = output->temporary ? put_in_place(outputs, output) : 0;
        output->is_in_place = output->temporary && !error;
        is_well = !error || fail(messages, output->path, error);
        if (output->taker.take && !output->taker.take(output->taker.data, output->target,
                                                      output->bytes.at, output->bytes.size))
            is_well = refuse(messages, output->path, "the program did not take it");
    }
    for (size_t i = 0; i < outputs->list.count; i++) {
        struct output *output = &outputs->list.at[i];
        if (!is_well)
            take_back(output);
        else if (output->replaced)
            unlink(output->replaced);
        if (output->is_in_place)
            output->temporary = NULL;
    }
    return is_well;
}

void outputs_free(struct outputs *outputs)
{
    if (outputs->is_open && outputs->stream.descriptor != NO_DESCRIPTOR)
        close(outputs->stream.descriptor);
    for (size_t i = 0; i < outputs->list.count; i++) {
        if (outputs->list.at[i].temporary)
            unlink(outputs->list.at[i].temporary);
        free(outputs->list.at[i].bytes.at);
    }
    stream_free(&outputs->stream);
    texts_free(&outputs->inputs);
    free(outputs->list.at);
    arena_free(&outputs->arena);
    *outputs = (struct outputs){0};
}
