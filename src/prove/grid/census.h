/*
 * Arithmetic that forgets where things are. Each line bounds a sum over the placements of a layout.
 * Placements that add the same to every line are one unknown, so a map of any size has few.
 */
#ifndef INLAY_PROVE_GRID_CENSUS_H
#define INLAY_PROVE_GRID_CENSUS_H

#include "prove/grid/deduction.h"
#include "prove/grid/equations.h"

/* Keeps what a face adds well within 32 bits. */
enum { LARGEST_AMOUNT = 1 << 20 };

struct line {
    const struct area *area; /* or NULL: only cells in it add anything */
    int32_t *amounts;        /* for each face */
    int32_t *side_amounts;   /* or NULL: for each side of each face that has a neighbour; no area */
    bool is_chequered;       /* `side_amounts` are negated where x + y is odd */
    faceset touching;        /* a placement with any of these faces in the area adds 1 */
    const char *noun;
    const char *low_text, *high_text, *exact_text; /* each a clause of a sentence */
};

/* The first lines are zones: sets of slots, each of which is covered exactly once. */
struct census {
    struct deduction *deduction;
    struct arena arena;
    int32_t period;
    faceset coloured; /* only slots with one of these faces are told apart by the period */
    uint8_t *zones;   /* for each slot */
    uint32_t zone_count, line_count;
    struct line lines[MAX_LINES];
    struct range bounds[MAX_LINES];
    LIST(int64_t) amounts; /* as in struct equations */
    uint32_t unknown_count;
};

/* census_lines.c: adds the lines that follow from the rules and the tiles. */
bool add_census_lines(struct census *census);

/* NULL where there is no room for another, which only weakens the census, or no memory. */
struct line *new_line(struct census *census, int64_t low, int64_t high, const char *noun);
void add_amounts(struct grid *grid, struct line *line, faceset faces, int64_t amount);

/* Gives a line, or NULL, its `side_amounts`. False if it has none after all. */
bool add_side_amounts(struct census *census, struct line *line);

/* census_spacing.c, census_links.c */
bool add_spacing_lines(struct census *census, const struct constraint_sets *sets);
void add_piece_line(struct census *census, const struct tally *tally);
bool add_forbid_line(struct census *census, const struct constraint_sets *sets);
void add_link_lines(struct census *census);

/* census_unknowns.c: finds the unknowns. Sets `*is_complete` unless there are too many. */
bool find_unknowns(struct census *census, bool *is_complete);

#endif
