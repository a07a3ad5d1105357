/* [forbid]: the picture occurs nowhere. */
#include "verify/check.h"

/* With the first cell of the pattern at x, y. */
static bool occurs(const struct check *check, const struct pattern *pattern, int32_t x, int32_t y)
{
    const struct pattern_cell *cells = pattern->cells;
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const uint32_t cell =
            map_cell(check->map, x + cells[i].x - cells[0].x, y + cells[i].y - cells[0].y);
        if (cell == NO_CELL || !goes_on(check) || !area_has(&as_forbid(check->rule)->in, cell) ||
            !matches(check, cells[i].selector, cell))
            return false;
    }
    return true;
}

void check_forbid(struct check *check)
{
    const struct pattern_sum *forbid = &as_forbid(check->rule)->shapes;
    const struct box box = as_forbid(check->rule)->in.box;
    for (int32_t y = box.y; y < box.y + box.height && goes_on(check); y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            for (uint32_t p = 0; p < forbid->pattern_count; p++)
                if (occurs(check, &forbid->patterns[p], x, y))
                    report(check, map_cell(check->map, x, y), 0,
                           "the forbidden picture starts here%s", p ? ", turned or flipped" : "");
}
