/* LDtk projects, written, read and imported. `project.ldtk#LEVEL` names one level of a project. */
#ifndef INLAY_FORMATS_LDTK_LDTK_H
#define INLAY_FORMATS_LDTK_LDTK_H

#include "formats/read/read.h"

struct document;
struct importer;
struct input;
struct layout_job;
struct layout_reader;

/* How much of a name is the path of a .ldtk file, or 0 if it names none. */
size_t ldtk_path_length(const char *name);

bool ldtk_is_document(const struct document *document);

bool prepare_ldtk(struct layout_job *job);
void write_ldtk(const struct layout_job *job);

/* Reads the level that the reader's path names, or else the first. */
bool read_ldtk(struct layout_reader *reader);

struct sample_maps {
    struct sample_map *at;
    size_t count;
};

/* As read_tiled_sample(), with a sample for each level. */
bool read_ldtk_samples(const char *name, const struct scenario *scenario, struct arena *arena,
                       struct sample_maps *samples, struct texts *files, struct clock *clock,
                       struct messages *messages);

bool import_ldtk(struct importer *importer, const struct input *input, struct document *document);

#endif
