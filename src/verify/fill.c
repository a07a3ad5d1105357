/* [fill]: each cell of the regions matches. */
#include "verify/check.h"

void check_fill(struct check *check)
{
    const struct selector *with = &as_fill(check->rule)->with;
    for (uint32_t cell = 0; cell < check->layout.cells && goes_on(check); cell++)
        if (is_within(check, &as_fill(check->rule)->in, cell) && !matches(check, with, cell))
            report(check, cell, 0, "this cell has %s, and must match '%s'",
                   cell_phrase(check, cell, check->layout.layer_count).text, with->text);
}
