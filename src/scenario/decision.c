#include "scenario/decision.h"

void decision_free(struct decision *decision)
{
    layout_free(&decision->layout);
    arena_free(&decision->arena);
    *decision = (struct decision){0};
}

const char *method_name(enum method method)
{
    static const char *const names[METHODS] = {
        [METHOD_PROPAGATION] = "propagation",
        [METHOD_ARITHMETIC] = "arithmetic",
        [METHOD_FLOOD] = "flood",
        [METHOD_PROBING] = "probing",
        [METHOD_WINDOW] = "window",
        [METHOD_FARKAS] = "weights",
        [METHOD_SEARCH] = "search",
        [METHOD_CLAUSES] = "clauses",
    };
    return names[method];
}
