/* [area]: the areas have the right number, and each has the right shape. */
#include <inttypes.h>

#include "scenario/areas.h"
#include "verify/check.h"

static void judge_area(struct check *check, const struct area_shapes *shapes,
                       const struct area_measures *area)
{
    const char *name = shapes->of->name;
    const uint32_t cell = area->first_cell;
    const struct box box = area->box;
    switch (area_flaw(shapes, area)) {
    case AREA_FITS:
        break;
    case AREA_CELLS:
        report(check, cell, 0, "this '%s' has %u cell%s, and must have %s", name, area->cells,
               area->cells == 1 ? "" : "s", range_phrase(shapes->cells).text);
        break;
    case AREA_WIDTH:
        report(check, cell, 0, "this '%s' is %d wide, and must be %s", name, box.width,
               range_phrase(shapes->width).text);
        break;
    case AREA_HEIGHT:
        report(check, cell, 0, "this '%s' is %d high, and must be %s", name, box.height,
               range_phrase(shapes->height).text);
        break;
    case AREA_DEPTH:
        report(check, cell, 0, "this '%s' is %d deep, and must be %s", name, area->depth,
               range_phrase(shapes->depth).text);
        break;
    case AREA_FORM:
        if (map_is_3d(check->map))
            report(check, cell, 0, "this '%s' is no box: it has %u of the cells of one of %dx%dx%d",
                   name, area->cells, box.width, box.height, area->depth);
        else
            report(check, cell, 0,
                   "this '%s' is no rectangle: it has %u of the cells of its %dx%d box", name,
                   area->cells, box.width, box.height);
        break;
    case AREA_THIN:
        if (map_is_of_hexagons(check->map))
            report(check, area->thin_cell, 0, "at this cell its '%s' is less than %d thick", name,
                   shapes->thickness);
        else
            report(check, area->thin_cell, 0, "this cell lies in no %dx%d block of its '%s'",
                   shapes->thickness, shapes->thickness, name);
        break;
    case AREA_LOOPS:
        report(check, cell, 0, "this '%s' has %" PRId64 " loop%s, and must have %s", name,
               area->loops, area->loops == 1 ? "" : "s", range_phrase(shapes->loops).text);
        break;
    }
}

void check_area(struct check *check)
{
    const struct area_shapes *shapes = &as_area(check->rule)->shapes;
    const struct survey survey = survey_of(check);
    struct area_labels labels;
    if (!label_areas(&survey, shapes->of, &labels))
        return;
    if (!range_has(shapes->is, labels.count))
        report(check, NO_CELL, 0, "the map has %u area%s of '%s', and must have %s", labels.count,
               labels.count == 1 ? "" : "s", shapes->of->walk.through.text,
               range_phrase(shapes->is).text);
    const struct area_measures *areas =
        goes_on(check) ? measure_areas(&survey, shapes->of, &labels, shapes->thickness) : NULL;
    for (uint32_t a = 0; areas && a < labels.count && goes_on(check); a++)
        judge_area(check, shapes, &areas[a]);
}
