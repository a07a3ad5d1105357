/* What the writers of layout files share. */
#ifndef INLAY_FORMATS_WRITE_WRITERS_H
#define INLAY_FORMATS_WRITE_WRITERS_H

#include "formats/write/write.h"

/* One file to write. */
struct layout_job {
    const struct writing *writing;
    const struct scenario *scenario;
    struct layout layout; /* only the layers for this file */
    uint32_t first_layer; /* the scenario's number for the lowest of them */
    const char *path;
    struct arena *arena;
};

/* Each opens its file among the outputs, and leaves it open. False after an error. */
typedef bool layout_writer(const struct layout_job *job);
layout_writer write_csv, write_json, write_tmx, write_tmj, write_lua;

bool write_tileset_as(const struct writing *writing, const struct tileset *tileset,
                      const char *path);

static inline struct stream *job_open(const struct layout_job *job)
{
    return outputs_open(job->writing->outputs, job->path, job->writing->messages);
}

/* A number and its comma, spelled once and copied many times. */
struct spelling {
    char text[15];
    uint8_t length;
};

/* For each face its number, or without `numbers` its index, and a comma. NULL after an error. */
const struct spelling *spell_numbers(const struct layout_job *job, const uint32_t *numbers);

struct grid_layout {
    const char *row_start;
    bool joins_rows; /* a comma ends each row but the last */
};

/* One of the job's layers, a line for each row. */
void write_grid(const struct layout_job *job, struct stream *stream, uint32_t layer,
                const struct spelling *spellings, struct grid_layout form);

#endif
