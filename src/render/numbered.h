/* A page that shows each [atlas] under its name, with the number of each sprite below that sprite.
 */
#ifndef INLAY_RENDER_NUMBERED_H
#define INLAY_RENDER_NUMBERED_H

#include "io/stream.h"
#include "render/drawing.h"

/*
 * As a PNG. Small sprites are enlarged, unless the drawing gives their size. False after an error,
 * such as that the scenario has no [atlas].
 */
bool picture_of_sprite_numbers(struct stream *stream, const struct scenario *scenario,
                               const struct drawing *drawing, struct messages *messages);

#endif
