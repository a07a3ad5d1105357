/* Looks for small changes to the rules with which the sampler finds a layout. */
#ifndef INLAY_DECIDE_FIX_H
#define INLAY_DECIDE_FIX_H

#include "decide/decide.h"

/*
 * Loads the rules again, with these settings after their own. FOUND if they load, NONE if they are
 * refused, else NO_MEMORY.
 */
typedef enum outcome reloader(void *data, const char *const *settings, size_t count,
                              struct scenario *scenario);

/*
 * Gives a decision that is NONE or UNDECIDED its fixes, and leaves among its breaches only the
 * rules without which a layout was found. decide_generate() with the same seed finds a layout for
 * each fix. Nothing is kept, whatever `deciding` says. False when memory runs out.
 */
bool find_fixes(const struct scenario *scenario, const struct deciding *deciding, reloader *reload,
                void *data, struct decision *decision);

#endif
