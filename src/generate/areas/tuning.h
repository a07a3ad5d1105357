/* The tuning numbers of areas. None decides whether an answer is right. */
#ifndef INLAY_GENERATE_AREAS_TUNING_H
#define INLAY_GENERATE_AREAS_TUNING_H

enum {
    LABEL_HORIZONS = 4, /* the update of labels may look so many times as far as a graph's */
    CELLS_LABELLED_AT_ONCE = 512, /* after a fill */
    FLAW_AMOUNT = 8,              /* of an area that misses a measure, and then by how much */

    GROUND_PERCENT = 75,  /* an area of no set size that has so much of the map is the ground */
    STREET_PIECES = 8,    /* an area that so many pieces must lie beside is a street, and no lake */
    PASSAGE_CELLS = 8,    /* areas that may be so small can be the corridors between rooms */
    WIDEST_PASSAGE = 3,   /* and so can a single one that is no thicker */
    WIDEST_FRINGE = 3,    /* tiles between an area and the background, such as coasts */
    WIDEST_BEACH = 8,     /* of its own tiles, between the others and the ground */
    WIDEST_BERTH = 24,    /* a spacing is kept while an area grows only up to so far */
    MOST_BERTHS = 16,     /* and only so many spacings */
    LARGEST_ERASED = 512, /* cells of an area that one move takes away, on a small map */
    FILLED_PERCENT = 60,  /* of the free ground, at most, goes to scattered areas and their gaps, */
    SNUG_PERCENT = 10,    /* more where they lie against each other, */
    SETBACK_PERCENT = 8,  /* and less each time that laying has failed */
    LINE_PERCENT = 30,    /* of the free ground, at most, goes to areas that are lines */
    INNER_PERCENT = 85,   /* of the room in an outer area goes to its one inner area */
    USUAL_CELLS = 60,     /* of an area of which nothing else says how large it is */
    ROOM_SAMPLES = 256,   /* cells from which the free ground is estimated */
    SEED_TRIES = 200,     /* cells that are looked at for the start of an area */
    PROPOSALS_COMPARED = 8, /* before an area may do more harm than the last */
    LAYING_FAILURES = 48,   /* in a row, that end the laying of a class */
    LAYOUT_ROUNDS = 4,      /* in which all areas of a layer may be laid anew */
    STRAY_HALVINGS = 8,     /* of the odds that a window gives to the tiles of figures and ways */
    SPARE_GAP = 3,          /* that scattered areas keep at first, beyond what they must */

    RIM_COST = 256,       /* of the cells at the rim of a round blob. Noise moves that rim: */
    BROAD_NOISE = 210,    /* by up to so much in lobes, */
    FINE_NOISE = 85,      /* and by so much in bays, */
    SHORE_COST = 260,     /* by so much near what it may not take, */
    DRIFT_COST = 80,      /* and by so much for each doubling of a [weight] */
    DRIFT_SHARPNESS = 16, /* the power of a [weight] that chooses among the tiles of an area */
    DEAREST_COST = 600,   /* of a cell. A blob that is squeezed further stays smaller */
    LONGEST_WAVE = 20,    /* cells of a lobe */
    SWAY = 10,            /* of a river at most, in sixteenths of the way from bend to bend */
    BLOB_PERCENT = 60,    /* of the largest box that it may have. More would make it square */
    CUT_PERCENT = 15,     /* of its rim may lie against something, in the first proposals */
    MOST_SHYNESS = 8,     /* cells that count as near */
    SMOOTH_CELLS = 24,    /* a blob of so many is at least two thick */
    STRAIGHT_STEPS = 4,   /* on average, between the bends of an area that is a line */

    MOST_TERRAINS = 16,     /* of a mosaic, */
    MOST_NEIGHBOURS = 14,   /* and provinces beside one that its colouring heeds */
    MOSAIC_GROWTHS = 5,     /* in which their sizes are brought into range */
    THICKEST_PROVINCE = 6,  /* a greater thickness is left to moves */
    BLUNTING_PASSES = 24,   /* over all cells, at most */
    COLOURING_PASSES = 256, /* over all provinces */
    COLOURING_FAULT = 16,   /* the cost of two alike side by side, or of a wrong size or number */

    WIDEST_COPY = 48,  /* cells a side of an area from a sample, with all that touches it */
    STRETCH_TRIES = 3, /* before one that misses its measures is taken away */
    COPY_GAP = 2,      /* of bare ground round a copy */

    HOLDING_STALL = 16,       /* after so many failures a way may change a painted area */
    LINK_SOURCES = 300,       /* cells from which a link may start */
    LINK_ARRIVALS = 6000,     /* that its search may look at, doubled as moves fail */
    LINK_STEP = 8,            /* the toll of a step, */
    LINK_TURN = 14,           /* of a bend, */
    LINK_CLIMB = 24,          /* of a step to another storey, */
    LINK_GRAZE = 30,          /* of passing or starting at a corner, */
    LINK_SHADOW = 10,         /* of running along something with one cell between, */
    LINK_CROSSING = 24,       /* of cutting through another area, */
    LINK_CHANCE = 40,         /* and at most, at random, of each start */
    LOOP_WALK = 32,           /* steps that a new loop should save, halved as it fails */
    LOOP_TOLL_AT_FIRST = 160, /* that it may pay, and half as much more for each failure */
    LINK_FAILURES = 24        /* in a row, that end the linking of a network */
};

#endif
