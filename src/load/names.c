#include "load/names.h"

#include <string.h>

#include "base/typos.h"
#include "load/sections.h"

enum { MAX_LISTED = 20, MAX_COMPARISONS = 1000000 };

uint32_t names_add(struct loader *loader, struct names *names, const char *text, uint32_t number)
{
    const struct name *name =
        loader_need(loader, names_enter(&loader->scratch, names, text, number));
    return name->number;
}

/* NULL if none is nearer than `*distance`, which becomes that of the result. */
static const struct name *find_nearest(const struct names *names, const char *text,
                                       size_t *distance)
{
    const struct name *nearest = NULL;
    for (size_t i = 0; i < names->count; i++) {
        const size_t found = edit_distance(text, names->at[i].text, *distance);
        if (found < *distance) {
            *distance = found;
            nearest = &names->at[i];
        }
    }
    return nearest;
}

void hint_choices(struct loader *loader, const struct names *names)
{
    const char *list = names->at[0].text;
    for (size_t i = 1; i < names->count && i < MAX_LISTED; i++)
        list = scratch_join(loader, list, ", ", names->at[i].text);
    LOAD_HINT(loader, "the choices are: %s%s", list, names->count > MAX_LISTED ? ", ..." : "");
}

uint32_t report_unknown(struct loader *loader, const struct names *names, const char *what,
                        const char *text, struct source source)
{
    LOAD_ERROR(loader, source, "unknown %s '%s'", what, text);
    if (names->count == 0 || loader->messages->errors > MAX_MESSAGES ||
        loader->messages->errors * names->count > MAX_COMPARISONS)
        return NO_NUMBER;
    const size_t length = strlen(text);
    size_t distance = MIN(length / 2, 5) + 2;
    const struct name *nearest = find_nearest(names, text, &distance);
    const bool is_typo = nearest && distance <= typo_distance(text);
    if (is_typo || (nearest && names->count > MAX_LISTED))
        LOAD_HINT(loader, "did you mean '%s'?", nearest->text);
    else
        hint_choices(loader, names);
    return is_typo ? nearest->number : NO_NUMBER;
}

uint32_t names_require(struct loader *loader, const struct names *names, const char *what,
                       const char *text, struct source source)
{
    const uint32_t number = names_find(names, text);
    if (number != NO_NUMBER || loader->incomplete)
        return number;
    report_unknown(loader, names, what, text, source);
    const struct section *left_out = find_disabled(loader, text);
    if (left_out)
        LOAD_HINT(loader, "[%s] is left out by 'enabled = no'", left_out->title);
    return NO_NUMBER;
}
