/* [forbid]: the picture occurs nowhere. */
#include "verify/check.h"

/* With the first cell of the pattern in `first`. */
static bool occurs(const struct check *check, const struct pattern *pattern, uint32_t first)
{
    const struct pattern_cell *cells = pattern->cells;
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const uint32_t cell = map_shift(check->map, first, pattern_offset(cells, &cells[i]));
        if (cell == NO_CELL || !goes_on(check) || !area_has(&as_forbid(check->rule)->in, cell) ||
            !matches(check, cells[i].selector, cell))
            return false;
    }
    return true;
}

void check_forbid(struct check *check)
{
    const struct pattern_sum *forbid = &as_forbid(check->rule)->shapes;
    EACH_CELL (cell, &as_forbid(check->rule)->in, check->map)
        for (uint32_t p = 0; p < forbid->pattern_count; p++) {
            if (!goes_on_after(check, 0))
                return;
            if (occurs(check, &forbid->patterns[p], cell))
                report(check, cell, 0, "the forbidden picture starts here%s",
                       p ? ", turned or flipped" : "");
        }
}
