/* What became of the question whether a scenario has a layout, as data. */
#ifndef INLAY_SCENARIO_DECISION_H
#define INLAY_SCENARIO_DECISION_H

#include "base/budget.h"
#include "scenario/layout.h"

/* The ways to show that there is no layout. docs/proofs.md describes each. */
enum method {
    METHOD_PROPAGATION,
    METHOD_ARITHMETIC,
    METHOD_FLOOD,
    METHOD_PROBING,
    METHOD_WINDOW,
    METHOD_FARKAS,
    METHOD_SEARCH,
    METHOD_CLAUSES,
    METHODS
};

struct conflict {
    enum method method;
    const struct rule *const *rules; /* in file order; none where the tiles alone are at fault */
    uint32_t rule_count;
    bool minimal;            /* a layout was found for each way of leaving one rule out */
    bool needs_kept;         /* only shown for layouts with the placements that were to be kept */
    struct box where;        /* round the cells that the proof needs, as seen from above */
    int32_t storey, storeys; /* the lowest with one of them, and how many they span */
    const uint64_t *cells;   /* a bit for each cell to mark in a picture */
    const char *reason;      /* a sentence or two for a level designer */
};

/* The least and the greatest position of its `where`. */
static inline struct point conflict_first(const struct conflict *conflict)
{
    return (struct point){conflict->where.x, conflict->where.y, conflict->storey};
}

static inline struct point conflict_last(const struct conflict *conflict)
{
    const struct box box = conflict->where;
    return (struct point){box.x + box.width - 1, box.y + box.height - 1,
                          conflict->storey + conflict->storeys - 1};
}

static inline bool conflict_is_everywhere(const struct conflict *conflict, const struct map *map)
{
    return conflict->where.width == map->width && conflict->where.height == map_rows(map) &&
           conflict->storeys == map_depth(map);
}

/* A rule that attempts left broken. */
struct breach {
    const struct rule *rule; /* NULL: cells left unfilled, edges, `on` or symmetry */
    uint32_t attempts;
};

/* A change to the rules for which a layout has been found. */
struct fix {
    const char *const *settings; /* NULL follows the last */
    const char *text;
    bool is_least; /* it is proved that no smaller change of its kind has a layout */
};

struct decision_stats {
    uint64_t nodes, restarts, repairs;
    uint32_t attempts; /* of the sampler */
    bool used_links, used_bits;
};

/* It points into its scenario, which must live as long. */
struct decision {
    struct arena arena;
    enum outcome outcome;
    /*
     * FOUND: a verified layout. UNDECIDED: the best attempt, which breaks rules and may have blank
     * cells; `faces` is NULL where there was none.
     */
    struct layout layout;
    struct conflict conflict; /* NONE only */
    /* UNDECIDED only: what stopped it (STOP_NOT for the node limit), and the most broken first. */
    enum stop_reason stop_reason;
    const char *gave_up; /* in place of that, where a search ended by itself; or NULL */
    const struct breach *breaches;
    uint32_t breach_count;
    struct decision_stats stats;
    const struct fix *fixes; /* the best first */
    uint32_t fix_count;
    bool has_sought_fixes;
};

void decision_free(struct decision *decision);

/* The one word by which reports know a method, such as "flood". */
const char *method_name(enum method method);

#endif
