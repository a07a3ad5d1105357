/* [sketch]: each pinned cell shows what was drawn. */
#include "verify/check.h"

/* The face that a pin asks for, or one of them. */
static const struct face *wanted_face(const struct scenario *scenario, const struct pin *pin)
{
    uint32_t face = scenario->face_count - 1;
    while (face > BLANK && !pin_holds(pin, &scenario->faces[face]))
        face--;
    return &scenario->faces[face];
}

void check_sketch(struct check *check)
{
    const struct pin_mask *sketch = &as_sketch(check->rule)->drawn;
    for (uint32_t i = 0; i < sketch->pin_count && goes_on(check); i++) {
        const struct pin *pin = &sketch->pins[i];
        const struct face *face = face_at(check, pin->layer, pin->cell);
        if (pin_holds(pin, face))
            continue;
        const char *found = face_name(check, face);
        const char *wanted =
            is_told(check) ? face_name(check, wanted_face(check->scenario, pin)) : "";
        if (found == wanted)
            report(check, pin->cell, pin->layer, "'%s' does not lie as it was drawn", found);
        else if (face->orientation == BLANK)
            report(check, pin->cell, pin->layer, "there is nothing where '%s' was drawn", wanted);
        else
            report(check, pin->cell, pin->layer, "'%s' is where '%s' was drawn", found, wanted);
    }
}
