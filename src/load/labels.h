/* Edge labels. Naming one makes it, with its reverse and its words. */
#ifndef INLAY_LOAD_LABELS_H
#define INLAY_LOAD_LABELS_H

#include "load/sections.h"

/* Makes `*` and `empty`. */
void start_labels(struct loader *loader);

/* These read one word for all sides, or one for each. Without a value they leave `edges` alone. */
void read_edges(struct loader *loader, const struct entry *entry, uint32_t edges[MAX_SIDES]);
void read_corners(struct loader *loader, const struct entry *entry, uint32_t edges[MAX_SIDES]);

/* For each label, whether the list has it. All of them must exist. NULL where there is no list. */
const bool *read_label_set(struct loader *loader, const struct entry *entry);

#endif
