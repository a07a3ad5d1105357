/*
 * The kinds of rule, each with the members of its `struct NAME_rule`. rules/NAME.c fills that in
 * and lowers it to constraints, and verify/NAME.c checks a layout against it. Beyond those, only
 * measures.c and subjects.c read it.
 */
#ifndef INLAY_SCENARIO_KINDS_H
#define INLAY_SCENARIO_KINDS_H

#include <assert.h>

#include "scenario/rules.h"

/* clang-format off */
#define RULE_KINDS(KIND) \
    KIND(sketch, struct pin_mask drawn;) \
    KIND(fill, struct area in; struct selector with;) \
    KIND(confine, struct area in; struct selector of; struct area_classes areas;) \
    KIND(count, struct area in; struct area_sum sum;) \
    KIND(spacing, struct selector of, to, blocked_by; struct area_classes of_areas, to_areas; \
         int32_t at_least; enum metric metric; bool each;) \
    KIND(near, struct sight_sum sum;) \
    KIND(forbid, struct area in; struct pattern_sum shapes;) \
    KIND(sample, struct area in; struct window_table table;) \
    KIND(connect, struct walk walk; struct selector join;) \
    KIND(path, struct travel travel;) \
    KIND(area, struct area_shapes shapes;) \
    KIND(quest, struct quest quest;)
/* clang-format on */

/* For [fill]: struct fill_rule, fill_kind, and as_fill(), which gives a rule's data. */
#define DECLARE_KIND(name, ...)                                                                    \
    struct name##_rule {                                                                           \
        __VA_ARGS__                                                                                \
    };                                                                                             \
    extern const struct rule_kind name##_kind;                                                     \
    static inline const struct name##_rule *as_##name(const struct rule *rule)                     \
    {                                                                                              \
        assert(rule->kind == &name##_kind);                                                        \
        return rule->data;                                                                         \
    }
RULE_KINDS(DECLARE_KIND)

#endif
