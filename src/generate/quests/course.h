/* The course of a side view: the platforms that lead from its start to its goal. */
#ifndef INLAY_GENERATE_COURSE_H
#define INLAY_GENERATE_COURSE_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

/* A move or two, perhaps a fall, and a run along a new platform. */
struct stunt {
    uint32_t end, landing; /* of the run. `end` is NO_CELL where the stunt has failed */
    const struct stride *first;
    int64_t length; /* of the course up to the landing, in steps */
    bool has_gap, is_grounded;
    size_t claims, changes; /* how many the course has, once this one is laid */
};

struct course {
    struct search *search;
    struct tracker *tracker;
    struct mover *mover;
    const struct stride *fall; /* or NULL */
    uint32_t faces[2];         /* of the start and of the goal */
    uint32_t air;              /* the tile that the layer is cleared to */
    struct box goals;          /* round the cells that the goal may have */
    bool is_upright;           /* whether it goes up or down, and not from side to side */
    bool is_spur;              /* whether the stunts at hand lead off it */
    bool may_harm;             /* whether they may break a rule, for the search to mend */
    uint32_t target;           /* that they head for, or NO_CELL */
    bool has_storeys; /* whether it must come by at many heights, so that nothing may be buried */
    LIST(struct stunt) stunts;
    LIST(struct face_change) changes;   /* that they have made, so that they can be taken back */
    int32_t way;                        /* 1 or -1, along that axis */
    int32_t first, last;                /* where on it it begins and ends */
    int32_t aim;                        /* where it is heading on the other axis */
    struct range length;                /* that it is to have, in steps */
    int64_t shortfall, first_shortfall; /* of the counts' aims: before this stunt, and the first */
    int64_t aim_gap;                    /* before this stunt */
    int64_t *arrears;                   /* each tracker's total before the first stunt */
};

static inline int32_t along(const struct course *course, uint32_t cell)
{
    const struct map *map = course->search->board->map;
    return course->way * (course->is_upright ? map_y(map, cell) : map_x(map, cell));
}

static inline int32_t across(const struct course *course, uint32_t cell)
{
    const struct map *map = course->search->board->map;
    return course->is_upright ? map_x(map, cell) : map_y(map, cell);
}

static inline int32_t draw_between(struct search *search, int64_t low, int64_t high)
{
    return (int32_t)low + (int32_t)search_draw(search, (uint64_t)MAX(high - low, 0) + 1);
}

/* stunts.c */

/* The lengths that the areas of a face may have along an axis, as near to `usual` as can be. */
struct range extent_of(const struct board *board, uint32_t face, bool is_height,
                       struct range usual);

/* Lays and keeps the platform of the start or the goal. */
bool lay_platform(struct course *course, uint32_t cell, int32_t way, bool is_start);

/* Leaves its changes in the draft. */
struct stunt draw_stunt(const struct course *course, struct stunt before);

/* Keeps the draft as the latest stunt, if it costs at most `most`. Up to 0, it may harm no rule. */
bool keep_stunt(struct course *course, struct stunt stunt, int64_t most);

/* Keeps the best of several. */
bool lay_stunt(struct course *course, struct stunt before);

/* Puts something deadly on the run of a stunt, if the rules lack it and a move leads over it. */
void jump_a_hazard(const struct course *course, struct stunt stunt);

/* Takes stunts back until there are `count`, which is not 0. */
void drop_stunts(struct course *course, size_t count);

/* landscape.c */

/* Leaves only air, but for what is kept or masked. */
void clear_layers(const struct course *course);

/* Raises the floor of each pit until one can get out, or else lays a route out of it. */
void fill_pits(const struct course *course);

/* Fills what has been shut in under the course. */
void fill_hollows(const struct course *course);

/* Where a count asks for more rock, it closes in from as far off the course as can be. */
void close_in(const struct course *course);

#endif
