/* What may stand in a cell whatever is beside it: the masks of the rules, and `on`. */
#ifndef INLAY_GENERATE_MASKS_H
#define INLAY_GENERATE_MASKS_H

#include "generate/board/board.h"

/* Needs the layer's rows. */
bool masks_gather(struct board *board, struct layer *layer);

/*
 * In the first attempt, a few pins of ordinary tiles count for nothing until this is called, when
 * the layer is done. So they change a map only where it does not match them. True if they waited.
 */
bool masks_heed_pins(const struct layer *layer);

/* Whether they differ from cell to cell, with `on` or without. */
bool masks_vary(const struct layer *layer, bool with_on);

bool masks_allow(const struct board *board, const struct layer *layer, uint32_t cell,
                 uint32_t face);

/* The `on` of a face's tile or piece that the layers below do not meet, or NULL. */
const struct selector *masks_unmet_on(const struct board *board, uint32_t cell, uint32_t face);

/* Takes the rows that a mask or `on` excludes out of a set of `words` words. */
void masks_narrow(const struct board *board, const struct layer *layer, uint32_t cell,
                  uint64_t *rows, uint32_t words);

void masks_narrow_but_on(const struct board *board, const struct layer *layer, uint32_t cell,
                         uint64_t *rows, uint32_t words);

/*
 * For the fill, which leaves out scarce rows too. It takes no notice of a small sketch, nor of a
 * pin that only a row with a role can meet. Construction puts those in.
 */

/* Gives each cell the set of rows that the fill may take there, or NULL for any. May be NULL. */
void masks_give(const struct layer *layer, const uint64_t *const *rows);

/* What to leave out of account. */
enum { ALLOW_SCARCE = 1, IGNORE_ON = 2, IGNORE_DOMAINS = 4 };

/* The rows that are open in a cell, with `leeway` from the enum above. False if none. */
bool masks_for_fill(const struct board *board, const struct layer *layer, uint32_t cell,
                    uint32_t leeway, uint64_t *rows);

/* The rows that masks_for_fill() starts from, and whether it keeps all of them everywhere. */
const uint64_t *masks_base_rows(const struct layer *layer, uint32_t leeway);
bool masks_are_uniform(const struct layer *layer, uint32_t leeway);

bool masks_have_scarce(const struct layer *layer);

/* Whether a higher layer may be left blank all over. */
bool masks_allow_all_blank(const struct layer *layer);

#endif
