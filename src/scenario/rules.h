/* The rule sections, with names resolved. docs/rules.md says when each holds. */
#ifndef INLAY_SCENARIO_RULES_H
#define INLAY_SCENARIO_RULES_H

#include "scenario/tiles.h"

#define RANGE_OPEN INT64_MAX

/* Ends included. */
struct range {
    int64_t low, high;
};

/* One cell of a sketch: on `layer` it shows that glyph or, where `glyph` is 0, that index. */
struct pin {
    uint32_t cell, layer, glyph;
    int32_t index;
};

struct sketch_rule {
    const struct pin *pins;
    uint32_t pin_count;
};

struct fill_rule {
    struct selector with;
};

struct confine_rule {
    struct selector of;
};

enum grouping { PER_MAP, PER_ROW, PER_COLUMN, PER_DIAGONAL, PER_BLOCK };

/* 100%, in the unit of a share. */
#define SHARE_WHOLE INT64_C(100000000)

struct count_rule {
    struct selector of;
    struct range is;
    bool is_share;   /* `is` is in SHARE_WHOLE and bounds the cells that match */
    bool is_nearest; /* a single percentage */
    bool each;
    enum grouping per;
    int32_t block_width, block_height;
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

struct pattern_cell {
    int32_t x, y;
    const struct selector *selector; /* a glyph is the selector of its one tile */
};

struct pattern {
    const struct pattern_cell *cells;
    uint32_t cell_count;
};

struct forbid_rule {
    const struct pattern *patterns; /* one for each orientation that differs */
    uint32_t pattern_count;
};

struct walk {
    struct selector through;
    const bool *via; /* for each label, or NULL where any side can be crossed */
};

struct connect_rule {
    struct walk walk;
    struct selector join;
};

struct path_rule {
    struct walk walk;
    struct selector from, to;
    bool none;
    struct range length;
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
    struct area in; /* the whole map for a kind that has no `in` */
    union {
        struct sketch_rule sketch;
        struct fill_rule fill;
        struct confine_rule confine;
        struct count_rule count;
        struct spacing_rule spacing;
        struct near_rule near;
        struct forbid_rule forbid;
        struct connect_rule connect;
        struct path_rule path;
    };
};

/* A [weight] section. */
struct steering {
    struct selector of;
    struct area in;
    uint64_t times; /* in WEIGHT_ONE */
    int32_t noise;  /* 0 for none */
};

/* The length of a walk where there is none. */
#define UNREACHED UINT32_MAX

/* Of a [connect] or a [path]. */
static inline const struct walk *rule_walk(const struct rule *rule)
{
    return rule->kind == RULE_PATH ? &rule->path.walk : &rule->connect.walk;
}

static inline bool range_has(struct range range, int64_t value)
{
    return value >= range.low && value <= range.high;
}

static inline bool pin_holds(const struct pin *pin, const struct face *face)
{
    return pin->glyph ? face->glyph == pin->glyph : face->index == pin->index;
}

/* The number of groups of a count. A group with no cell in the rule's area is not checked. */
uint32_t count_group_total(const struct count_rule *count, const struct map *map);

/* The groups that hold a cell: two for diagonals, else one. Returns how many. */
uint32_t count_groups_of(const struct count_rule *count, const struct map *map, uint32_t cell,
                         uint32_t groups[2]);

/* What `is` comes to for a group with `cells` cells in the area. It may be empty: low > high. */
struct range count_bounds(const struct count_rule *count, uint32_t cells);

#endif
