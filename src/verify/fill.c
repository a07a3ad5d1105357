/* [fill]: each cell of the regions matches. */
#include "verify/check.h"

void check_fill(struct check *check)
{
    const struct fill_rule *fill = as_fill(check->rule);
    EACH_CELL (cell, &fill->in, check->map) {
        if (!goes_on(check))
            return;
        if (!matches(check, &fill->with, cell))
            report(check, cell, 0, "this cell has %s, and must match '%s'",
                   cell_phrase(check, cell, check->layout.layer_count).text, fill->with.text);
    }
}
