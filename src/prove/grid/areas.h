/* What the rules say of all areas of a class, wherever they lie. */
#ifndef INLAY_PROVE_GRID_AREAS_H
#define INLAY_PROVE_GRID_AREAS_H

#include "prove/grid/deduction.h"

struct area_facts {
    struct area_shapes shapes; /* each range as narrow as the map and the other keys make it */
    struct selection cells;
    bool can_exist;
    int32_t core_width, core_height; /* each cell lies in such a block of its own area */
    const char *name;
    const char *section, *fewest_by, *most_by; /* that give the shapes and their number, or NULL */
};

struct area_facts area_facts_of(struct grid *grid, const struct area_class *class);

/* There is no area of the class. The reason is a sentence. */
void rule_out_areas(struct grid *grid, const struct area_facts *facts, const char *reason);

/* area_sums.c: adds the plain tallies that follow from the constraints on areas. */
void derive_tallies(struct grid *grid);

/*
 * area_packing.c: refutes more areas than fit, and adds tallies for the cells that a spacing
 * leaves.
 */
void pack_areas(struct grid *grid);

#endif
