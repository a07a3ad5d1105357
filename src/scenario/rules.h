/* The rule sections, with names resolved. docs/rules.md says when each holds. */
#ifndef INLAY_SCENARIO_RULES_H
#define INLAY_SCENARIO_RULES_H

#include "scenario/constraint.h"

struct fill_rule {
    struct selector with;
};

struct confine_rule {
    struct selector of;
};

struct spacing_rule {
    struct selector of, to; /* `to` is a copy of `of` where it was not given */
    int32_t at_least;
    enum metric metric;
};

struct near_rule {
    struct selector of, to;
    int32_t within;
    struct range is;
    enum metric metric;
    uint32_t sides; /* a bit for each side, or 0 to go by the metric */
};

enum rule_kind {
    RULE_SKETCH,
    RULE_FILL,
    RULE_CONFINE,
    RULE_COUNT,
    RULE_SPACING,
    RULE_NEAR,
    RULE_FORBID,
    RULE_CONNECT,
    RULE_PATH,
    RULE_KINDS
};

struct rule {
    enum rule_kind kind;
    const char *section; /* "count towers", or "count" where it has no name */
    struct source source;
    const struct constraint *constraints; /* what it is lowered to: it holds when they all do */
    uint32_t constraint_count;
    struct area in; /* the whole map for a kind that has no `in` */
    union {
        struct pin_mask sketch;
        struct fill_rule fill;
        struct confine_rule confine;
        struct group_sum count;
        struct spacing_rule spacing;
        struct near_rule near;
        struct pattern_sum forbid;
        struct connectivity connect;
        struct distance path;
    };
};

/* A [weight] section. */
struct steering {
    struct selector of;
    struct area in;
    uint64_t times; /* in WEIGHT_ONE */
    int32_t noise;  /* 0 for none */
};

/* Of a [connect] or a [path]. */
static inline const struct walk *rule_walk(const struct rule *rule)
{
    return rule->kind == RULE_PATH ? &rule->path.walk : &rule->connect.walk;
}

#endif
