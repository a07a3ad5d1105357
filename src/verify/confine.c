/* [confine]: each thing lies wholly in the regions. */
#include "verify/things.h"

void check_confine(struct check *check)
{
    for (struct thing thing = {0}; next_thing(check, &as_confine(check->rule)->of, &thing);) {
        for (uint32_t i = 0; i < thing.size; i++) {
            const uint32_t cell = thing_cell(check, &thing, i);
            if (!area_has(&as_confine(check->rule)->in, cell)) {
                report(check, cell, thing.layer, "'%s' lies outside its regions",
                       thing_name(check, &thing));
                break;
            }
        }
    }
}
