/*
 * A linear relaxation, `lp`, that forgets where things are. Each inequality bounds a sum over the
 * placements. Those that add the same to every one are one unknown, so a map of any size has few.
 */
#ifndef INLAY_PROVE_GRID_RELAXATION_H
#define INLAY_PROVE_GRID_RELAXATION_H

#include "prove/grid/deduction.h"
#include "prove/grid/equations.h"

/* Keeps what a face adds well within 32 bits. */
enum { LARGEST_AMOUNT = 1 << 20 };

struct inequality {
    const struct area *area; /* or NULL: only cells in it add anything */
    int32_t *amounts;        /* for each face */
    int32_t *side_amounts;   /* or NULL: for each side of each face that has a neighbour; no area */
    bool is_chequered; /* what it adds is negated where x + y + z is odd. No piece has `amounts` */
    faceset touching;  /* a placement with any of these faces in the area adds 1 */
    const char *text;  /* what it says, as a clause of a sentence */
    const char *low_text, *high_text; /* the same where only that bound matters */
    const char *noun;                 /* what it adds up */
    /* For the wording, of a count: its faces, and the cells that its lower bound takes, or 0. */
    faceset counted;
    int64_t least_cells;
    /* Likewise of one that pairs the edges across `side`: their labels. Otherwise NULL. */
    const char *label;
    enum side side;
};

/* The first inequalities are zones: sets of slots, each of which is covered exactly once. */
struct relaxation {
    struct grid *grid;
    struct arena arena;
    struct colouring colouring;
    faceset coloured; /* only slots with one of these faces are told apart by colour */
    uint8_t *zones;   /* for each slot */
    uint32_t zone_count;
    uint32_t classes[MAX_ZONES]; /* the same for zones of one layer that hold the same things */
    faceset pieces;              /* the faces of all */
    struct equations equations;
    struct inequality inequalities[MAX_INEQUALITIES + 1]; /* the last is the dummy */
};

static inline uint32_t colour_count(struct colouring colouring)
{
    return (uint32_t)(colouring.period * (colouring.style == COLOUR_BLOCKS ? colouring.period : 1));
}

uint32_t colour_at(struct point at, struct colouring colouring);

static inline uint32_t colour_of(const struct map *map, uint32_t cell, struct colouring colouring)
{
    return colour_at(map_position(map, cell), colouring);
}

/*
 * An inequality to which nothing adds yet. Where there is no room for another it is a dummy, and
 * that only weakens the relaxation.
 */
struct inequality *new_inequality(struct relaxation *lp, int64_t low, int64_t high,
                                  const char *text);
void add_amounts(struct grid *grid, struct inequality *inequality, faceset faces, int64_t amount);

/* Once for each tile and for each piece. */
void add_for_each_thing(struct grid *grid, struct inequality *inequality,
                        const struct selection *things, int64_t amount);
void add_side_amounts(struct relaxation *lp, struct inequality *inequality, faceset faces,
                      enum side side, int32_t amount);

static inline bool has_room(const struct relaxation *lp)
{
    return lp->equations.count < MAX_INEQUALITIES && grid_goes_on(lp->grid);
}

/* relax_sums.c: adds those that follow from the constraints and the tiles. */
void add_inequalities(struct relaxation *lp);

/* relax_packing.c, relax_graphs.c, relax_keys.c, relax_sides.c */
void add_packings(struct relaxation *lp, const struct constraint_sets *sets);
void add_piece_packing(struct relaxation *lp, const struct tally *tally);
void add_pattern_packing(struct relaxation *lp, const struct constraint_sets *sets);
void add_links(struct relaxation *lp);
void add_keys(struct relaxation *lp, const struct constraint_sets *sets);
void add_sides(struct relaxation *lp, const struct constraint_sets *near);

/* For a forbidden picture whose cells all match just the faces `kind`. */
void add_blocks_to_break(struct relaxation *lp, const struct constraint_sets *sets, faceset kind);

/* relax_unknowns.c: finds the unknowns. False if there are too many, or the work has ended. */
bool find_unknowns(struct relaxation *lp);

/* relax_wording.c: the reason, as a sentence without its capital and full stop. */
const char *clash_text(const struct relaxation *lp, const struct clash *clash);

#endif
