/* The rule sections, with names resolved. docs/rules.md says when each holds. */
#ifndef INLAY_SCENARIO_RULES_H
#define INLAY_SCENARIO_RULES_H

#include "scenario/constraint.h"

struct check;

struct rule_kind {
    void (*check)(struct check *check); /* the verifier's, which reads `data` and no constraint */
};

/* How a key can ask for less. */
enum slack { SLACK_NONE, SLACK_RANGE, SLACK_LESS, SLACK_MORE, SLACK_LESS_OR_MORE, SLACK_WORD };

/* A key of a rule that a fix may loosen. */
struct rule_bound {
    const char *key, *value; /* the value has no blanks */
    enum slack slack;
    const char *word; /* the looser value, for SLACK_WORD */
};

struct rule {
    const char *section; /* "count towers", or "count" where it has no name */
    struct source source;
    const struct constraint *constraints; /* it holds when they all do. Never NULL */
    uint32_t constraint_count;
    const struct rule_kind *kind;
    const void *data;    /* as scenario/kinds.h has it for the kind */
    const char *address; /* what a setting calls it: "count towers", or "count#2" */
    const struct rule_bound *bounds;
    uint32_t bound_count;
};

/* A [weight] section. */
struct steering {
    struct selector of;
    struct area in;
    uint64_t times; /* in WEIGHT_ONE */
    int32_t noise;  /* 0 for none */
    /* For each cell, from 0 where the factor is 1 to MASK_WHITE where it is `times`; or NULL. */
    const uint8_t *mask;
};

enum { MASK_WHITE = 255 };

#endif
