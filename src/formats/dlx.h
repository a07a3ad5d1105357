/* Knuth's text format for exact cover, with secondary columns, colours and multiplicities. */
#ifndef INLAY_FORMATS_DLX_H
#define INLAY_FORMATS_DLX_H

#include "cover/matrix.h"
#include "io/stream.h"

enum { MAX_DLX_BYTES = 64 << 20 };

struct dlx_problem {
    struct matrix matrix;    /* its arena holds the texts too */
    const char *const *rows; /* each row as "name name:colour", free of control characters */
};

/* Reads text that need not end in a NUL. `path` names it in messages. Always call dlx_free(). */
bool dlx_read(const char *path, const char *text, size_t length, struct dlx_problem *problem,
              struct messages *messages);
void dlx_free(struct dlx_problem *problem);

/*
 * Writes a file with the solutions of the matrix, in which rows add one amount to each bounded
 * column: see compiled_is_exportable(). `names` all differ; any text will do. False only when
 * memory runs out: a failed write stays in the stream.
 */
bool dlx_write(struct stream *stream, const struct matrix *matrix, const char *const *names);

/* Warns if Knuth's programs cannot read what dlx_write() writes. */
void dlx_warn(const struct matrix *matrix, const char *path, struct messages *messages);

#endif
