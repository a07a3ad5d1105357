/*
 * What rules are lowered to: masks, sums, tables and graph predicates. The searches and the proofs
 * know only these, and never the kind of rule that one came from.
 */
#ifndef INLAY_SCENARIO_CONSTRAINT_H
#define INLAY_SCENARIO_CONSTRAINT_H

#include "scenario/table.h"

#define RANGE_OPEN INT64_MAX

/* Ends included. */
struct range {
    int64_t low, high;
};

/* On `layer` a cell shows that glyph or, where `glyph` is 0, that index. */
struct pin {
    uint32_t cell, layer, glyph;
    int32_t index;
    /* In place of both, for the rim of a chunk: it shows `label` across `side`, or one of these. */
    bool is_edge;
    enum side side;
    uint32_t label;
    const bool *other_labels; /* a flag for each; or NULL */
};

struct pin_mask {
    const struct pin *pins;
    uint32_t pin_count;
};

enum grouping { PER_MAP, PER_ROW, PER_COLUMN, PER_DIAGONAL, PER_STOREY, PER_BLOCK };

/* 100%, in the unit of a share. */
#define SHARE_WHOLE INT64_C(100000000)

/* In each group, the things of `of` that touch the area number `is`. */
struct group_sum {
    struct selector of;
    struct range is;
    bool is_share;   /* `is` is in SHARE_WHOLE and bounds the cells that match */
    bool is_nearest; /* a single percentage */
    bool each;       /* each part of `of` has a sum of its own */
    enum grouping per;
    int32_t block_width, block_height, block_depth;
};

/* Round each thing of `of`, the other things of `to` that are close number `is`. */
struct vicinity_sum {
    struct selector of, to;
    struct range is;
    int32_t radius;
    bool is_strict; /* close is less than `radius` away, and not at most `radius` */
    enum metric metric;
    uint32_t sides; /* a bit for each side to look straight along, or 0 to go by the metric */
};

struct pattern_cell {
    int32_t x, y, z;                 /* an offset */
    const struct selector *selector; /* a glyph is the selector of its one tile */
};

static inline struct point pattern_offset(const struct pattern_cell *from,
                                          const struct pattern_cell *to)
{
    return (struct point){to->x - from->x, to->y - from->y, to->z - from->z};
}

struct pattern {
    const struct pattern_cell *cells;
    uint32_t cell_count;
};

/* Wherever a pattern lies wholly in the area, fewer than all of its cells match. */
struct pattern_sum {
    const struct pattern *patterns;
    uint32_t pattern_count;
};

/* How the ways of a graph should look. No count depends on it. */
struct way_wishes {
    bool has_wander;
    uint32_t wander; /* 0 to WEIGHT_ONE */
    struct selector avoid;
};

/* A graph on cells: its nodes match `through`, and its arcs cross the sides that `via` opens. */
struct walk {
    struct selector through;
    const bool *via; /* for each label, or NULL where any side can be crossed */
    struct way_wishes wishes;
};

/* One component holds all nodes or, where `join` is given, touches each of its things. */
struct connectivity {
    struct walk walk;
    struct selector join;
    /* Only the sampler's, for an open map: cells that are no nodes, and nodes to be joined too. */
    const struct area *spared, *gates;
};

/* From each thing of `from`, the nearest other of `to` is `length` steps away, or out of reach. */
struct distance {
    struct walk walk;
    struct selector from, to;
    bool none;
    struct range length;
};

/*
 * The areas of one name: the components of a graph within `in`. What they must be like is not said
 * here, so whatever speaks of them keeps its meaning without the rule that does say it.
 */
struct area_class {
    const char *name;
    struct walk walk;
    struct area in;
};

struct area_classes {
    const struct area_class *const *at; /* none twice */
    uint32_t count;
};

static inline bool classes_have(struct area_classes classes, const struct area_class *class)
{
    for (uint32_t i = 0; i < classes.count; i++)
        if (classes.at[i] == class)
            return true;
    return false;
}

/* The areas of a class number `is`, and each has these measures. */
struct area_shapes {
    const struct area_class *of;
    struct range is, cells, width, height, depth, loops;
    bool is_rectangle;
    int32_t thickness;
};

/* A group sum in which areas are things too, or the groups are areas or placed pieces. */
struct area_sum {
    struct group_sum sum; /* its `of` may choose no part. PER_MAP with either of the last two */
    struct area_classes of_areas;
    const struct area_class *per_area; /* or NULL */
    struct selector per_piece;         /* chooses only pieces; or has no `parts` */
};

/* A vicinity sum in which areas are things too, or some cells block the line between two others. */
struct sight_sum {
    struct vicinity_sum sum; /* its `of` and `to` may choose no part */
    struct area_classes of_areas, to_areas;
    struct selector blocked_by; /* with `parts` only on a map that does not wrap */
};

enum move_need { NEED_WALKABLE, NEED_UNWALKABLE, NEED_MATCH };

struct move_cell {
    int32_t x, y, z; /* its offset from A */
    enum move_need need;
    const struct selector *selector; /* for NEED_MATCH */
};

static inline struct point move_cell_offset(const struct move_cell *cell)
{
    return (struct point){cell->x, cell->y, cell->z};
}

/* One pose of a move. A and B must be walkable, and are among `cells` only for a legend. */
struct posed_move {
    const char *name;
    int32_t dx, dy, dz; /* from A to B */
    uint32_t steps;
    bool is_step; /* across `side`, which `via` must open */
    enum side side;
    const struct move_cell *cells;
    uint32_t cell_count;
};

static inline struct point move_offset(const struct posed_move *move)
{
    return (struct point){move->dx, move->dy, move->dz};
}

struct move_table {
    const struct posed_move *moves;
    uint32_t count;
    bool has_only_steps;
};

/* A distance over a table of moves. No walk goes on from a deadly cell. */
struct travel {
    struct distance distance;
    struct move_table moves;
    struct selector deadly;
    int64_t spread; /* the most by which two lengths differ, or RANGE_OPEN */
};

struct lock {
    const char *name;
    struct selector gate, key;
    bool is_spent;
};

/* From each cell of `from`, some play by `moves` enters `to`. docs/rules.md has all demands. */
struct quest {
    struct walk walk;
    struct move_table moves;
    struct selector from, to, visit, deadly;
    const struct lock *locks;
    uint32_t lock_count;
    bool allows_traps, gates_are_needed, is_ordered;
};

enum primitive {
    MASK_PINS,
    MASK_MATCH,   /* each cell of the area matches `selector` */
    MASK_CONFINE, /* no thing of `selector` covers a cell outside the area */
    SUM_GROUP,
    SUM_VICINITY,
    SUM_PATTERN,
    TABLE_WINDOWS, /* each window that lies wholly in the area is a pattern of `table` */
    GRAPH_CONNECTED,
    GRAPH_DISTANCE,
    GRAPH_AREAS,
    SUM_AREAS,
    SUM_SIGHT,
    GRAPH_TRAVEL,
    GRAPH_QUEST,
    PRIMITIVES
};

struct constraint {
    enum primitive primitive;
    /*
     * The whole map for pins, vicinities and graphs. But on an open map, a vicinity's lower end
     * does not bind the things that begin outside it.
     */
    struct area in;
    union {
        struct pin_mask pins;
        struct selector selector;
        struct group_sum group;
        struct vicinity_sum vicinity;
        struct pattern_sum pattern;
        struct window_table table;
        struct connectivity connected;
        struct distance distance;
        struct area_shapes areas;
        struct area_sum area_sum;
        struct sight_sum sight;
        struct travel travel;
        struct quest quest;
    };
    const struct rule *rule; /* the one that it came from, for messages */
};

#define REACH_ANY INT32_MAX

/* What can be said of a constraint whatever its primitive. */
struct profile {
    /* How far along each axis it looks from a cell or thing, or REACH_ANY. */
    int32_t reach;
    bool is_same_under_shifts; /* round the seams of a map without holes */
    /* Each is NULL where the primitive has none. */
    const struct selector *of, *to;
    const struct selector *obliged; /* each of these must have, or keep away from, something */
    const struct walk *walk;        /* only where a walk is its steps, and nothing else */
};

struct profile constraint_profile(const struct constraint *constraint);

/* Whether all that it says is that no two things are less than `radius` apart. */
static inline bool keeps_distance(const struct constraint *constraint)
{
    const struct vicinity_sum *sum = &constraint->vicinity;
    return constraint->primitive == SUM_VICINITY && sum->is_strict && sum->is.high == 0 &&
           !sum->sides;
}

static inline bool groups_are_things(const struct area_sum *sum)
{
    return sum->per_area || sum->per_piece.parts;
}

/* The length of a walk where there is none. */
#define UNREACHED UINT32_MAX

static inline bool range_has(struct range range, int64_t value)
{
    return value >= range.low && value <= range.high;
}

static inline bool pin_holds(const struct pin *pin, const struct face *face)
{
    if (pin->is_edge)
        return face->inner[pin->side] == BLANK &&
               (face->edges[pin->side] == pin->label ||
                (pin->other_labels && pin->other_labels[face->edges[pin->side]]));
    return pin->glyph ? face->glyph == pin->glyph : face->index == pin->index;
}

/* Whether a part has a sum of its own. BLANK stands for the one sum where there is no `each`. */
static inline bool part_has_sum(const struct group_sum *sum, uint32_t part)
{
    return sum->each ? selector_has(&sum->of, part) : part == BLANK;
}

/* The number of groups of a sum. A group with no cell in the area is not checked. */
uint32_t count_group_total(const struct group_sum *sum, const struct map *map);

/* The groups that hold a cell: two for diagonals, else one. Returns how many. */
uint32_t count_groups_of(const struct group_sum *sum, const struct map *map, uint32_t cell,
                         uint32_t groups[2]);

/* What `is` comes to for a group with `cells` cells in the area. It may be empty: low > high. */
struct range count_bounds(const struct group_sum *sum, uint32_t cells);

#endif
