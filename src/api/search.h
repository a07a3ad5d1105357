/* The steps that all calls share which search for a layout. */
#ifndef INLAY_API_SEARCH_H
#define INLAY_API_SEARCH_H

#include "api/report.h"
#include "decide/decide.h"

typedef enum outcome decider(const struct scenario *, const struct deciding *, struct decision *);

/* Starts the clock of a search, and gives `deciding` the context's limits, threads and engine. */
void search_prepare(inlay_context *context, const inlay_scenario *scenario, const char *stage,
                    struct deciding *deciding);

/*
 * Searches with the context's limits and threads, unless the call has an error already. Gives a
 * report that has no text yet, or NULL after an error.
 */
inlay_report *search_run(inlay_context *context, const inlay_scenario *scenario, decider *decide,
                         struct deciding deciding, inlay_status *status);

/* Gives the report its text, JSON and findings. False when memory runs out. */
bool search_describe(inlay_report *report);

/* Ends the call, and hands out what is wanted. `found` is the layout for INLAY_OK. */
inlay_status search_end(inlay_context *context, inlay_status status, inlay_layout *found,
                        inlay_report *report, inlay_layout **layout, inlay_report **wanted);

/* The last three in one, for a search whose report needs nothing more. */
inlay_status search_for_layout(inlay_context *context, const inlay_scenario *scenario,
                               decider *decide, struct deciding deciding, inlay_layout **layout,
                               inlay_report **wanted);

#endif
