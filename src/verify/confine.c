/* [confine]: each thing lies wholly in the regions. */
#include "verify/things.h"

static void check_areas(struct check *check, const struct confine_rule *confine)
{
    const struct survey survey = survey_of(check);
    struct roster areas;
    if (!roster_of(&survey, &(struct selector){0}, confine->areas, &areas))
        return;
    for (uint32_t a = 0; a < areas.count && goes_on_after(check, areas.at[a].size); a++) {
        for (uint32_t i = 0; i < areas.at[a].size; i++) {
            if (!area_has(&confine->in, areas.at[a].cells[i])) {
                report(check, areas.at[a].cells[i], 0, "'%s' reaches outside its regions",
                       areas.at[a].name);
                break;
            }
        }
    }
}

void check_confine(struct check *check)
{
    const struct confine_rule *confine = as_confine(check->rule);
    check_areas(check, confine);
    for (struct thing thing = {0}; next_thing(check, &confine->of, &thing);) {
        for (uint32_t i = 0; i < thing.size; i++) {
            const uint32_t cell = thing_cell(check, &thing, i);
            if (!area_has(&confine->in, cell)) {
                report(check, cell, thing.layer, "'%s' lies outside its regions",
                       thing_name(check, &thing));
                break;
            }
        }
    }
}
