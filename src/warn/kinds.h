/* The larger kinds of warning. Each stops short when its arena fails. */
#ifndef INLAY_WARN_KINDS_H
#define INLAY_WARN_KINDS_H

#include "scenario/scenario.h"

/* unusable.c: edges that nothing meets, and tiles and pieces that can never be placed. */
void warn_of_unusable(const struct scenario *scenario, struct arena *arena,
                      struct messages *messages);

/* corners.c: transitions that a set of corner tiles lacks. */
void warn_of_corners(const struct scenario *scenario, struct arena *arena,
                     struct messages *messages);

/* walks.c: walks that lack a `via`, and so cross walls. */
void warn_of_walks(const struct scenario *scenario, struct arena *arena, struct messages *messages);

/* walks.c: walks with `via` that must reach something with none of its labels. */
void warn_of_shut_ends(const struct scenario *scenario, struct arena *arena,
                       struct messages *messages);

#endif
