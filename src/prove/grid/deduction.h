/* A scenario's constraints as sets of faces, and the steps that apply them to the grid. */
#ifndef INLAY_PROVE_GRID_DEDUCTION_H
#define INLAY_PROVE_GRID_DEDUCTION_H

#include "prove/grid/reach.h"

/* For each side, the faces over which a walk may cross it. */
struct crossings {
    faceset possible[MAX_SIDES]; /* with the sides between two cells of one of the walk's ends */
    faceset labelled[MAX_SIDES], own_look[MAX_SIDES];
};

struct constraint_sets {
    const struct constraint *constraint;
    const char *section;
    const char *note;        /* while explaining: what it has last ruled out, or NULL */
    struct selection of, to; /* as in its profile */
    const struct walk *walk;
    const struct distance *path;    /* or NULL */
    const struct move_table *moves; /* or NULL for plain steps */
    const struct area *within;      /* the cells that a walk keeps to */
    struct selection through, deadly, visit, blockers;
    faceset trodden, gates; /* of the things whose cells are walkable: always, and once open */
    struct lock_sets *locks;
    struct vicinity vicinity;
    bool keeps_apart; /* no thing of `to` is in the vicinity of one of `of`, which has no sides */
    struct reach *reaches;       /* of a vicinity: for each orientation, once it is needed */
    struct selection **patterns; /* for each cell of each pattern, or of each move */
    struct table_sets *table;
    struct crossings crossings;
    bool has_broken_end; /* a piece at the end of a walk falls into several parts */
    uint64_t swept;      /* the grid's `changes` when it was last applied to the whole map */
};

/* A sum over groups, or with `each` one part of it. */
struct tally {
    struct constraint_sets *owner;
    const char *section;
    const struct group_sum *sum;
    const struct area *in;
    uint32_t part; /* BLANK without `each` */
    const char *noun;
    const char *basis; /* " (2 in each of ...)", with its space, if the sum is only implied */
    struct selection of;
    const struct range *bounds; /* for each group */
    uint32_t group_count;
    struct range total; /* of the groups together */
    int64_t demand;     /* at least so many different things, or cells of a share, touch the area */
    int64_t certain;    /* how many were placed when it was last swept */
};

/* The faces that have one `on`. */
struct footing {
    faceset faces;
    uint32_t layer;
    struct selection under;
    const char *text;
};

typedef void constraint_step(struct grid *grid, struct constraint_sets *sets);

/* Both end early when the work does. */
#define EACH_SETS(sets, grid)                                                                      \
    for (struct constraint_sets * (sets) = (grid)->constraints;                                    \
         grid_goes_on(grid) && (sets) < (grid)->constraints + (grid)->constraint_count; (sets)++)
#define EACH_TALLY(each, grid)                                                                     \
    for (struct tally * (each) = (grid)->tallies.at;                                               \
         (each) && grid_goes_on(grid) && (each) < (grid)->tallies.at + (grid)->tallies.count;      \
         (each)++)

/* start.c: prepares the constraints, and fills the grid from the tiles, the border and masks. */
void start_grid(struct grid *grid);

/* local.c: passes each queued change on by edges, symmetry, `on` and local constraints. */
constraint_step add_local, prepare_vicinity, prepare_patterns;
void prepare_footings(struct grid *grid);
void propagate(struct grid *grid);

/*
 * table.c. While explaining, explain_table() looks for a plain reason before anything is deduced.
 */
constraint_step prepare_table, explain_table;
void apply_table(struct grid *grid, struct constraint_sets *sets, uint32_t slot);

/* tallies.c */
constraint_step prepare_tallies;
void sweep_tallies(struct grid *grid);

/* A sum of one group that follows from the constraint being applied. A share is given in cells. */
void add_implied_tally(struct grid *grid, const struct group_sum *sum, const struct area *in,
                       struct range is, const char *section, const char *basis);

bool tally_counts(const struct tally *tally, uint32_t part);

/* Whether the cell may hold one of the things that a tally demands. */
bool is_candidate(struct grid *grid, const struct tally *tally, uint32_t cell);

/* The box round those cells. It is empty if there are none. */
struct box candidate_box(struct grid *grid, const struct tally *tally);

/* Whether the things that a tally counts are all things of the selector. */
bool tally_within(const struct grid *grid, const struct tally *tally,
                  const struct selector *selector);

/* Whether a tally demands a thing of the selector, or some cell must show one of its `faces`. */
bool must_exist(struct grid *grid, const struct selector *selector, faceset faces);

/* Whether, for each thing of `there`, the tally demands a different one that is of `here`. */
bool demands_another(const struct grid *grid, const struct tally *tally,
                     const struct selector *here, const struct selector *there);

/* distances.c, connect.c, paths.c: each applies one constraint to the whole map. */
constraint_step sweep_apart, sweep_vicinity, sweep_connected, sweep_distance, sweep_travel;
constraint_step prepare_travel;

/* areas.c, quests.c, sight.c */
constraint_step prepare_areas, sweep_areas, prepare_quest, sweep_quest, prepare_sight, sweep_sight;

/* sight.c: takes away the parts and areas that cannot have the company that a vicinity asks for. */
constraint_step compare_sight;

/* distances.c: refutes a thing that lies on the slot and can have nothing that it needs near it. */
void check_company(struct grid *grid, uint32_t slot);

/* comparisons.c: takes away the parts for which two constraints contradict each other anywhere. */
void compare_constraints(struct grid *grid);

/* chains.c: the same where several distances add up to less than another. */
void compare_chains(struct grid *grid);

/* parity.c: whether a constraint has one length, which a chessboard tells to be odd or even. */
bool has_parity(const struct grid *grid, const struct constraint_sets *sets);

/*
 * Takes away the starts that have no goal of the right colour, on the ways or ground last mapped.
 */
constraint_step sift_by_parity;

/* crossings.c: refutes two ways that must cross and cannot. */
void cross_ways(struct grid *grid);

/* settle.c: applies all of the above until nothing changes. */
void settle(struct grid *grid);

/* The plainest first. A period of 2 on diagonals is a chessboard. */
enum colour_style {
    COLOUR_DIAGONALS,
    COLOUR_COLUMNS,
    COLOUR_ROWS,
    COLOUR_ANTIDIAGONALS,
    COLOUR_BLOCKS
};

/* It has fewer than MAX_ZONES colours, and with a period of 1 only one. */
struct colouring {
    int32_t period;
    enum colour_style style;
};

/* relaxation.c: arithmetic on how often each placement occurs on the cells of each colour. */
void solve_relaxation(struct grid *grid, struct colouring colouring);

/* relax_graphs.c: whether a constraint says exactly how many neighbours of a tile are of a kind. */
bool fixes_degree(const struct grid *grid, const struct constraint_sets *sets);

/* probing.c: tries each place for what must exist, `depth` things at a time. */
void probe(struct grid *grid, uint32_t depth);

/* witness.c: true once it has a face for each slot. It leaves no contradiction behind. */
bool guess_faces(struct grid *grid, uint32_t *faces);

#endif
