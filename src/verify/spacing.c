/* [spacing]: no thing of `to` is too close to one of `of`. */
#include "verify/nearby.h"

void check_spacing(struct check *check)
{
    const struct spacing_rule *spacing = as_spacing(check->rule);
    struct nearby nearby = {.selector = &spacing->to,
                            .metric = spacing->metric,
                            .distance = spacing->at_least,
                            .is_strict = true,
                            .is = {0, 0}};
    if (!nearby_start(&nearby, check))
        return;
    for (struct thing thing = {0}; next_thing(check, &spacing->of, &thing);)
        if (!nearby_holds(&nearby, &thing))
            report(check, thing.cell, thing.layer, "'%s' is less than %d from '%s' at %d,%d",
                   thing_name(check, &thing), spacing->at_least, thing_name(check, &nearby.last),
                   map_x(check->map, nearby.last.cell), map_y(check->map, nearby.last.cell));
}
