/* What a decision comes to, for a level designer and for a program. */
#ifndef INLAY_FORMATS_REPORT_H
#define INLAY_FORMATS_REPORT_H

#include "scenario/decision.h"

/*
 * Each gives whole lines in `arena`, or NULL when memory runs out. The outcome is FOUND, NONE or
 * UNDECIDED. What find_fixes() has added follows the text that there was before.
 */
const char *report_text(struct arena *arena, const struct scenario *scenario,
                        const struct decision *decision);
const char *report_json(struct arena *arena, const struct map *map,
                        const struct decision *decision);

#endif
