#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/numbers.h"
#include "io/path.h"

enum { FIRST_READ_SIZE = 4096, WAIT_FOR_WRITER_MILLISECONDS = 2000 };

struct reading {
    const char *path;
    size_t limit;
    struct source named_at;
    struct messages *messages;
};

bool file_error(struct messages *messages, struct source source, const char *verb, const char *path,
                int error)
{
    char reason[128] = "unknown error";
    if (error == ENOMEM)
        return messages_no_memory(messages);
    strerror_r(error, reason, sizeof reason);
    return messages_error(messages, source, "cannot %s %s: %s", verb, path, reason);
}

static bool fail(const struct reading *reading, int error)
{
    return file_error(reading->messages, reading->named_at, "read", reading->path, error);
}

static bool refuse(const struct reading *reading, const char *reason)
{
    return messages_error(reading->messages, reading->named_at, "cannot read %s: %s", reading->path,
                          reason);
}

static bool refuse_size(const struct reading *reading)
{
    const bool is_whole_mib = reading->limit % ((size_t)1 << 20) == 0;
    return messages_error(reading->messages, reading->named_at,
                          "cannot read %s: it is larger than the limit on file size, %zu %s",
                          reading->path, is_whole_mib ? reading->limit >> 20 : reading->limit,
                          is_whole_mib ? "MiB" : "bytes");
}

static bool read_rest(const struct reading *reading, int descriptor, size_t expected,
                      struct bytes *bytes)
{
    size_t capacity = 0;
    for (;;) {
        /* Room for the NUL, and for the byte that shows the file to be longer than expected. */
        if (!memory_reserve(&bytes->at, &capacity, MAX(expected, bytes->size) + 2, 1))
            return messages_no_memory(reading->messages);
        const size_t room = MIN(capacity - 1, reading->limit + 1) - bytes->size;
        const ssize_t count = read(descriptor, bytes->at + bytes->size, room);
        struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
        if (count < 0 && errno == EAGAIN && poll(&waiting, 1, -1) >= 0)
            continue;
        if (count < 0)
            return fail(reading, errno);
        bytes->size += (size_t)count;
        bytes->at[bytes->size] = '\0';
        if (bytes->size > reading->limit)
            return refuse_size(reading);
        if (count == 0)
            return true;
    }
}

/* A pipe that nobody opens for writing reads as empty after a short wait. */
static bool read_pipe(const struct reading *reading, int descriptor, struct bytes *bytes)
{
    struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
    if (poll(&waiting, 1, WAIT_FOR_WRITER_MILLISECONDS) < 0 || fcntl(descriptor, F_SETFL, 0) < 0)
        return fail(reading, errno);
    if (!read_rest(reading, descriptor, FIRST_READ_SIZE, bytes))
        return false;
    return bytes->size > 0 || refuse(reading, "it is a pipe, and nothing was written to it");
}

static bool read_open_file(const struct reading *reading, int descriptor, struct bytes *bytes)
{
    struct stat status;
    if (fstat(descriptor, &status) < 0)
        return fail(reading, errno);
    if (S_ISDIR(status.st_mode))
        return refuse(reading, "it is a folder, not a file");
    if (S_ISFIFO(status.st_mode) && !reading->named_at.file)
        return read_pipe(reading, descriptor, bytes);
    if (!S_ISREG(status.st_mode))
        return refuse(reading, "it is a device or a pipe, not a file");
    if ((uint64_t)status.st_size > reading->limit)
        return refuse_size(reading);
    return read_rest(reading, descriptor, (size_t)status.st_size, bytes);
}

static bool ask(const struct file_supplier *supplier, const char *path, const void **bytes,
                size_t *size)
{
    char tidy[PATH_MAX];
    *bytes = NULL;
    *size = 0;
    return path_tidy(path, tidy) && supplier->find(supplier->data, tidy, bytes, size);
}

static bool read_supplied(const struct reading *reading, struct bytes *bytes)
{
    const void *given;
    size_t size;
    if (!ask(reading->messages->supplier, reading->path, &given, &size))
        return fail(reading, ENOENT);
    if (size > reading->limit)
        return refuse_size(reading);
    *bytes = (struct bytes){memory_new(size + 1, 1), size};
    if (bytes->at && size > 0)
        memcpy(bytes->at, given, size);
    return bytes->at || messages_no_memory(reading->messages);
}

static bool keep_if(bool was_read, struct bytes *bytes)
{
    if (!was_read) {
        free(bytes->at);
        *bytes = (struct bytes){0};
    }
    return was_read;
}

static void announce(const char *path, const struct messages *messages)
{
    if (messages->watcher)
        messages->watcher->tell(messages->watcher->data, path);
}

bool file_read(const char *path, size_t limit, struct source named_at, struct bytes *bytes,
               struct messages *messages)
{
    const struct reading reading = {path, limit, named_at, messages};
    *bytes = (struct bytes){0};
    announce(path, messages);
    if (messages->supplier)
        return keep_if(read_supplied(&reading, bytes), bytes);
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(&reading, errno);
    const bool was_read = read_open_file(&reading, descriptor, bytes);
    close(descriptor);
    return keep_if(was_read, bytes);
}

bool file_read_standard_input(size_t limit, struct bytes *bytes, struct messages *messages)
{
    const struct reading reading = {"standard input", limit, NO_SOURCE, messages};
    *bytes = (struct bytes){0};
    return keep_if(read_rest(&reading, STDIN_FILENO, FIRST_READ_SIZE, bytes), bytes);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool input_exists(const char *path, const struct messages *messages)
{
    const void *bytes;
    size_t size;
    announce(path, messages);
    return messages->supplier ? ask(messages->supplier, path, &bytes, &size) : file_exists(path);
}

bool file_same(const char *a, const char *b)
{
    struct stat first, second;
    const bool has_first = stat(a, &first) == 0, has_second = stat(b, &second) == 0;
    if (has_first || has_second)
        return has_first && has_second && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    char tidy_a[PATH_MAX], tidy_b[PATH_MAX];
    return path_tidy(a, tidy_a) && path_tidy(b, tidy_b) && strcmp(tidy_a, tidy_b) == 0;
}
