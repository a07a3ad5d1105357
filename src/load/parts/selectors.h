/* Selectors: lists of the names of tiles, pieces and tags. */
#ifndef INLAY_LOAD_PARTS_SELECTORS_H
#define INLAY_LOAD_PARTS_SELECTORS_H

#include "load/sections.h"

#define EVERY_TILE "*"

/* Lets a name select a part. Returns the name's number, or NO_NUMBER if it did so already. */
uint32_t add_member(struct loader *loader, const char *name, uint32_t part);

/* It has no `parts` where the key is not given. Selectors with the same text share them. */
struct selector read_selector(struct loader *loader, const struct entry *entry);

/* The same where areas may be among the terms. Its text has them all. */
struct selector read_things(struct loader *loader, const struct entry *entry,
                            struct area_classes *areas);

/* Chooses one part or, for BLANK, none. */
struct selector part_selector(struct loader *loader, uint32_t part, struct source source);

/* The pieces with a name or tag. It has no `parts` if there is none. */
struct selector pieces_named(struct loader *loader, const char *name, struct source source);

bool chooses_some(const struct loader *loader, const struct selector *selector);

/* Matches the cells that show the look of one tile or piece. */
struct selector look_selector(struct loader *loader, uint32_t part, struct source source);

/* A copy that the scenario keeps. */
const struct selector *keep_selector(struct loader *loader, struct selector selector);

#endif
