/* What is learnt from samples: the settings of their [sample], and notes where they teach little.
 */
#ifndef INLAY_FORMATS_IMPORT_LESSON_H
#define INLAY_FORMATS_IMPORT_LESSON_H

#include "formats/import/importer.h"
#include "formats/import/windows.h"

struct lesson {
    struct sample_grids grids;
    bool is_level;        /* not just a picture, so its ground stays at the bottom */
    bool may_have_ground; /* which is only suggested */
    bool every_pair_occurs;
    struct window_study study;
};

/* Takes the window that was asked for, or else the largest up to `usual_side` that will do. */
bool lesson_learn(struct importer *importer, struct lesson *lesson, int32_t usual_side);

/* Warns if the windows teach nothing or allow only copies. */
void lesson_warn(struct importer *importer, const struct lesson *lesson);

/* importer_start(), with a size that suits the samples. */
void lesson_start(struct importer *importer, const struct lesson *lesson, const char *subject);

/* Writes the [sample]. Each grid needs its `file`. */
bool lesson_write(struct importer *importer, const struct lesson *lesson);

#endif
