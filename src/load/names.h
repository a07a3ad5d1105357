/* Tables of names in the scratch arena, and the known name that is nearest to a mistyped one. */
#ifndef INLAY_LOAD_NAMES_H
#define INLAY_LOAD_NAMES_H

#include "base/messages.h"
#include "base/names.h"

struct loader;

/* Adds a name unless it is there already. Returns the number that it has now. */
uint32_t names_add(struct loader *loader, struct names *names, const char *text, uint32_t number);

/* Lists the first few names as a hint. There must be one. */
void hint_choices(struct loader *loader, const struct names *names);

/* As names_find(), with an error if the name is unknown. `what` is "region", for example. */
uint32_t names_require(struct loader *loader, const struct names *names, const char *what,
                       const char *text, struct source source);

/*
 * Adds the error "unknown WHAT 'TEXT'", with the nearest name or the choices for a hint. Returns
 * the number of that name if it is near enough to be what was meant, else NO_NUMBER.
 */
uint32_t report_unknown(struct loader *loader, const struct names *names, const char *what,
                        const char *text, struct source source);

#endif
