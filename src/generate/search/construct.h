/* The start and the finish of the search of a layer, which make a map look designed. */
#ifndef INLAY_GENERATE_CONSTRUCT_H
#define INLAY_GENERATE_CONSTRUCT_H

#include "generate/search/search.h"

/*
 * After the fill of the draft's highest layer: pins, counted things and ways. Activates its
 * trackers.
 */
void construct(struct search *search);

/* Measures the misfits anew, and stamps what the masks ask for. */
void stamp_pins(struct search *search);

/* Brings counts to their aims, and takes out clutter that no rule needs. Breaks nothing. */
void polish(struct search *search);

/* The part of that which takes the clutter out of one layer. */
void clear_clutter(struct search *search, const struct layer *layer);

/* For construct(): labels the search's `lands`, and charges for a site on a lesser one. */
void find_mainland(struct search *search);
int64_t toll_off_mainland(struct search *search, const void *data, uint32_t cell);

#endif
