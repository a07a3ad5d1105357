/* A verdict, with all that is needed to tell, draw and certify it. */
#ifndef INLAY_API_REPORT_H
#define INLAY_API_REPORT_H

#include "api/context.h"
#include "api/scenario.h"
#include "scenario/decision.h"

struct inlay_report {
    const inlay_scenario *scenario;
    /* Its arena holds what is below. For a check it has only a copy of the layout, as FOUND. */
    struct decision decision;
    uint64_t seed;
    const char *text, *json;
    const inlay_finding *findings;
    size_t finding_count;
    const uint64_t *changed_cells; /* after a repair, a bit for each; else NULL */
    uint32_t changed;
    bool may_have_fixes;    /* no layout was found, and no kept part of a map is to blame */
    const inlay_fix *fixes; /* NULL until they have been looked for */
};

/* NULL, with an error, when memory runs out. */
inlay_report *report_new(inlay_context *context, const inlay_scenario *scenario, uint64_t seed);

/* A finding with no cell. It names the rule's section or, if that is NULL, `subject`. */
inlay_finding finding_of_rule(const struct rule *rule, const char *subject);

/* Ends the call. The report goes to `*wanted`, or is freed after an error or if that is NULL. */
inlay_status call_end_with_report(inlay_context *context, inlay_status status, inlay_report *report,
                                  inlay_report **wanted);

#endif
