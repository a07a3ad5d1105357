/* Takes changes back, where the rules can do without them or be kept with fewer. */
#ifndef INLAY_GENERATE_REVERT_H
#define INLAY_GENERATE_REVERT_H

#include "generate/search/search.h"

/* The draft must keep every rule, and does so afterwards unless the budget has run out. */
void revert_changes(struct search *search);

#endif
