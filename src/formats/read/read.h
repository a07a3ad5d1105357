/* Layouts from files, in the format that a name's ending picks. */
#ifndef INLAY_FORMATS_READ_READ_H
#define INLAY_FORMATS_READ_READ_H

#include "base/budget.h"
#include "base/texts.h"
#include "scenario/layout.h"

/*
 * Reads a .json, .csv, .txt, .tmx or .tmj file, or with {layer} in its name one for each layer. The
 * layout may break any rule; cells of a piece that is not whole get faces that the verifier finds
 * broken. `files` (or NULL) gains each file that was read. `layout` ends with layout_free() either
 * way. The clock may be NULL.
 */
bool read_layout(const char *name, const struct scenario *scenario, struct layout *layout,
                 struct texts *files, struct clock *clock, struct messages *messages);

#endif
