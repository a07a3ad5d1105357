/* Buffered writing to a descriptor or to memory. The first failure sticks, and ends all writing. */
#ifndef INLAY_IO_STREAM_H
#define INLAY_IO_STREAM_H

#include "base/budget.h"

enum { NO_DESCRIPTOR = -1 };

struct stream {
    int descriptor; /* with NO_DESCRIPTOR, `buffer` keeps all that was written */
    int error;      /* an errno value, or 0 */
    LIST(char) buffer;
    struct clock *clock; /* or NULL. Polled as the bytes mount up; a stop is the error ECANCELED */
    size_t polled_at;    /* how much was in `buffer` then */
};

#define MEMORY_STREAM ((struct stream){.descriptor = NO_DESCRIPTOR})

void stream_write(struct stream *stream, const void *bytes, size_t size);
void stream_text(struct stream *stream, const char *text);
void stream_char(struct stream *stream, char c);
void stream_number(struct stream *stream, int64_t number);

/* Not for floating point, which the locale would change. */
void stream_format(struct stream *stream, const char *format, ...) PRINTF_LIKE(2, 3);

/* Room for `size` bytes, or NULL after a failure. stream_advance() says where they ended. */
char *stream_room(struct stream *stream, size_t size);
void stream_advance(struct stream *stream, const char *end);

/* Records an errno value, unless there was a failure before. */
void stream_fail(struct stream *stream, int error);

/* False if any write has failed. A closed pipe or a size limit is a failure, never a signal. */
bool stream_flush(struct stream *stream);

/* What a memory stream holds, to be given to free(), or NULL after a failure. Ends the stream. */
char *stream_take_text(struct stream *stream);

/* The same, in an arena. NULL too if any allocation from the arena has failed. */
const char *stream_keep_text(struct stream *stream, struct arena *arena);

/* Frees the buffer. The descriptor is the caller's. */
void stream_free(struct stream *stream);

#endif
