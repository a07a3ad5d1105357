#include "io/stream.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLUSH_SIZE = 1 << 16, USUAL_FORMAT_SIZE = 256 };

/* Returns an errno value or 0. A signal that the program handles ends a write that waits. */
static int write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t count = write(descriptor, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
            continue;
        }
        struct pollfd waiting = {.fd = descriptor, .events = POLLOUT};
        if (errno != EAGAIN || poll(&waiting, 1, -1) < 0)
            return errno;
    }
    return 0;
}

/* Holds back the signals that a failed write raises, and takes the one that it did raise. */
static int write_quietly(int descriptor, const char *bytes, size_t size)
{
    sigset_t held, before;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    const int error = write_all(descriptor, bytes, size);
    if (error == EPIPE || error == EFBIG)
        sigtimedwait(&held, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

void stream_fail(struct stream *stream, int error)
{
    if (!stream->error)
        stream->error = error;
}

bool stream_flush(struct stream *stream)
{
    if (!stream->error && stream->descriptor != NO_DESCRIPTOR && stream->buffer.count > 0) {
        stream->error = write_quietly(stream->descriptor, stream->buffer.at, stream->buffer.count);
        stream->buffer.count = 0;
    }
    return !stream->error;
}

char *stream_room(struct stream *stream, size_t size)
{
    if (stream->buffer.count >= stream->polled_at + FLUSH_SIZE) {
        if (!clock_running(stream->clock))
            stream_fail(stream, ECANCELED);
        stream_flush(stream);
        stream->polled_at = stream->buffer.count;
    }
    if (!stream->error && !LIST_RESERVE(stream->buffer, stream->buffer.count + size + 1))
        stream->error = ENOMEM;
    return stream->error ? NULL : stream->buffer.at + stream->buffer.count;
}

void stream_advance(struct stream *stream, const char *end)
{
    stream->buffer.count = (size_t)(end - stream->buffer.at);
}

void stream_write(struct stream *stream, const void *bytes, size_t size)
{
    char *room = stream_room(stream, size);
    if (room && size > 0) {
        memcpy(room, bytes, size);
        stream->buffer.count += size;
    }
}

void stream_text(struct stream *stream, const char *text)
{
    stream_write(stream, text, strlen(text));
}

void stream_char(struct stream *stream, char c)
{
    stream_write(stream, &c, 1);
}

void stream_number(struct stream *stream, int64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        digits[--start] = '-';
    stream_write(stream, digits + start, sizeof digits - start);
}

void stream_format(struct stream *stream, const char *format, ...)
{
    size_t size = USUAL_FORMAT_SIZE;
    for (char *room; (room = stream_room(stream, size));) {
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(room, size + 1, format, arguments);
        va_end(arguments);
        if (length < 0) {
            stream->error = EOVERFLOW;
        } else if ((size_t)length <= size) {
            stream_advance(stream, room + length);
            return;
        }
        size = (size_t)length;
    }
}

char *stream_take_text(struct stream *stream)
{
    stream_char(stream, '\0');
    char *text = NULL;
    if (!stream->error) {
        text = stream->buffer.at;
        stream->buffer.at = NULL;
    }
    stream_free(stream);
    return text;
}

const char *stream_keep_text(struct stream *stream, struct arena *arena)
{
    const char *text =
        stream->error ? NULL : arena_text(arena, stream->buffer.at, stream->buffer.count);
    stream_free(stream);
    return arena->failed ? NULL : text;
}

void stream_free(struct stream *stream)
{
    free(stream->buffer.at);
    stream->buffer.at = NULL;
    stream->buffer.count = stream->buffer.capacity = 0;
}
