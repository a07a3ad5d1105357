/* The `legend` of a picture: characters that stand for selectors. */
#ifndef INLAY_LOAD_LEGEND_H
#define INLAY_LOAD_LEGEND_H

#include "load/sections.h"

struct shape_legend {
    struct names characters;
    struct names reported; /* the characters of the picture that were found to mean nothing */
    LIST(const struct selector *) selectors;
    bool is_damaged; /* so a character that is missing may be no mistake */
};

struct shape_legend read_legend(struct loader *loader, const struct section *section);

/* NULL if the character is not in it. */
const struct selector *legend_find(const struct shape_legend *legend, uint32_t character);

/*
 * The same where a glyph stands for its tile, and is then added. NULL for `?` and a space, and
 * after an error.
 */
const struct selector *legend_or_glyph(struct loader *loader, struct shape_legend *legend,
                                       uint32_t character, struct source source);

#endif
