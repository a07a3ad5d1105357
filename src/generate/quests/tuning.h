/* The tuning numbers of moves and quests. None decides whether an answer is right. */
#ifndef INLAY_GENERATE_QUESTS_TUNING_H
#define INLAY_GENERATE_QUESTS_TUNING_H

#include "base/tuning.h"

enum {
    /* What a quest costs */
    UNWON_AMOUNT = 16 * UNIT,   /* of a start from which no play is won */
    FLAW_AMOUNT = 2 * UNIT,     /* of a needless gate, or a lock that can be skipped */
    MOST_PLAY_STATES = 1 << 20, /* with more, a quest counts as not won */

    HORIZON_SLACK = 8, /* steps past one and a half times its most that a path is followed */
    MOST_RECALLED_CHANGES = 256, /* after more, each walk of a path is measured again */
    MOST_FORECAST = 8,           /* starts of a path that have a say in where a thing goes */

    RESHAPING_STALL = 6, /* failed moves for each violation, before the terrain may change */

    /* Wishes */
    AVOIDED_TOLL = 1200, /* for a cell that a route should keep off */
    ASTRAY_TOLL = 40,    /* for each cell that it is off its curve, */
    FURTHEST_ASTRAY = 6, /* up to so many */
    FREE_STRAIGHT = 2,   /* steps in one direction. Each further one costs */
    STRAIGHT_TOLL = 80,  /* so much more than the last, at a `wander` of 1 */
    WIDE_BEND = 40,      /* cells for which the curve has one more bend, */
    SMALL_BEND = 7,      /* and the length of the small bends on those */

    /* Routes made of moves */
    MOVE_TOLL = 4,           /* for each step of a move's length, */
    WHIM_TOLL = 24,          /* up to so much more for each kind of move, drawn for each route, */
    CHANGE_TOLL = 24,        /* and for each cell that must change, up to twice so much */
    GUESSED_MOVE_TOLL = 16,  /* for each cell that is left */
    GUESSED_CLIMB_TOLL = 96, /* and so much more for each storey */
    THICKEST_ROUTE = 6,      /* cells. Areas that must be thicker are left to their own moves */
    HELD_TOLL = 200,         /* for a change to a painted area, off flat squares */
    STOREY_TRIES = 12,       /* routes that may fail before a storey is left to the search */
    MOVES_RECALLED = 6,      /* a move must agree with the pictures of so many before it */
    ROUTE_ARRIVALS = 400, /* cells that a route may look at, and so many more each time it fails */

    /* The course of a side view */
    COURSE_TRIES = 8,      /* until one keeps its quests and paths */
    MOST_DEAD_ENDS = 12,   /* that one of them backs out of, without getting further */
    STUNTS_TRIED = 60,     /* for each that is laid, */
    STUNTS_COMPARED = 8,   /* until so many have fitted */
    STUNTS_FOR_A_SPUR = 3, /* a ledge off the course that no rule asks for */
    HAZARDS_TRIED = 4,     /* for each stunt, while a rule is broken */
    SHORTEST_RUN = 3,      /* cells of a platform, where no area says otherwise */
    LONGEST_RUN = 8,
    LONGEST_LEDGE = 5, /* the same for one that floats */
    LONGEST_DROP = 4,  /* after a move; also the deepest that a tower's ledge is grounded */
    SKY_ROWS = 3,      /* that a course leaves free above itself */
    STUNT_WHIM = 64,   /* at most, added to the score of a stunt at random */
    STRAY_SCORE = 12,  /* for each cell that it ends further from where it is heading */
    REPEAT_SCORE = 40, /* for beginning with the same move as the one before */
    STEP_SCORE = 24,   /* for having no gap to cross, */
    SHELF_SCORE = 96,  /* or this if it also floats */
    PACE_SCORE = 8,    /* for each step by which the course gets too short or too long for a path */
    HARM_SCORE = 16,   /* for each amount that it adds to a violation */
    ARREARS_SCORE = 6, /* off, for each that it takes from one that is behind schedule */

    /* Gates and cuts */
    CUTS_TRIED = 16,       /* sites for each gate */
    FRUITLESS_CUTS = 3,    /* in a row, after which a gate of the ground has no other site */
    WALLS_TRIED = 8,       /* walls that are tried for a joint */
    HASTY_ATTEMPTS = 4,    /* of so many, all but one give up on rooms that cannot be joined */
    MOST_BYPASSES = 5,     /* that are walled off for one cut */
    WALL_SCORE = 8,        /* for each cell that is walled */
    IMBALANCE_SCORE = 96,  /* for each doubling by which a zone is too large or too small */
    BRANCH_SCORE = 128,    /* at most, for a zone that does not lead on to the next */
    STRANDING_SCORE = 512, /* for each earlier gate that a cut leaves behind it */
    SMALLEST_ZONE = 6,     /* cells */

    /* Missions */
    MISSION_TRIES = 16,      /* without progress, for each thing and district */
    MISSION_NODES = 1 << 18, /* for one search */
    MOST_POSITIONS = 512,    /* of its plays that are looked at */
    FLAW_SCORE = 32,         /* for each flaw; a gate that a win can do without scores 1 */
    CROWD_SCORE = 8,         /* for each two keys in one district */
    UPHEAVAL_SCORE = 2       /* for a gate of another lock, or a start in another district */
};

#endif
