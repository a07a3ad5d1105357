/* Reads a whole file, from the disk or from the `supplier` of the messages. */
#ifndef INLAY_IO_FILE_H
#define INLAY_IO_FILE_H

#include "base/messages.h"

/* `at` is to be given to free(). A NUL follows its `size` bytes. */
struct bytes {
    char *at;
    size_t size;
};

/* It gets tidy paths, and gives false for no such file. Its bytes are copied at once. */
struct file_supplier {
    bool (*find)(void *data, const char *path, const void **bytes, size_t *size);
    void *data;
};

/* It is told each path before that is looked for or read. */
struct file_watcher {
    void (*tell)(void *data, const char *path);
    void *data;
};

/*
 * Reads at most `limit` bytes; a longer file is an error. `named_at` is where another file names
 * this one, and then it must be a plain file. With NO_SOURCE the user named it, and it may be a
 * pipe too. Folders and devices are refused.
 */
bool file_read(const char *path, size_t limit, struct source named_at, struct bytes *bytes,
               struct messages *messages);

/* The same for what is left of standard input. */
bool file_read_standard_input(size_t limit, struct bytes *bytes, struct messages *messages);

/* On the disk. */
bool file_exists(const char *path);

/* Where file_read() would look for it. */
bool input_exists(const char *path, const struct messages *messages);

/* Whether both paths lead to one file on the disk or, where neither is there, read the same. */
bool file_same(const char *a, const char *b);

/* Adds "cannot VERB PATH: REASON" for an errno value, and returns false. */
bool file_error(struct messages *messages, struct source source, const char *verb, const char *path,
                int error);

#endif
