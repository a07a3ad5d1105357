/* The steps that open and close each public call that writes a file. */
#ifndef INLAY_API_WRITE_H
#define INLAY_API_WRITE_H

#include "api/context.h"
#include "formats/write/write.h"

/* Begins the call, and protects what the context and the scenario (or NULL) have read. */
struct writing write_begin(inlay_context *context, const inlay_scenario *scenario);

/* Ends the call that was asked for `name`. Outside a group it puts the files in place. */
inlay_status write_end(inlay_context *context, const char *name, inlay_status status);

#endif
