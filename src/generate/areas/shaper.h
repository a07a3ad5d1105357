/* Proposes whole areas, and paints them. One that fails may leave changes, for its caller to drop.
 */
#ifndef INLAY_GENERATE_AREAS_SHAPER_H
#define INLAY_GENERATE_AREAS_SHAPER_H

#include "generate/areas/plan.h"
#include "generate/areas/trackers.h"
#include "generate/areas/tuning.h"
#include "generate/board/brush.h"
#include "generate/search/heap.h"
#include "generate/search/search.h"

/* A new area keeps out of this vicinity of these tiles. */
struct berth {
    const struct selector *from;
    struct vicinity shape;
};

/* A figure, and what the search knows of it. */
struct recipe {
    const struct figure *figure;
    const struct area_shapes *shapes;
    struct labelling *areas;
    const struct layer *layer;
    struct recipe *outer;            /* as of its figure */
    struct recipe *ringed;           /* whose areas are the holes in its own, or NULL */
    const struct tracker *graph;     /* one with the same walk, for the router; or NULL */
    uint64_t *own_rows, *other_rows; /* tiles: its own, and those of none of its areas */

    const struct constraint *sample; /* the table by which its areas are copied, or NULL */
    uint32_t bare;                   /* the ground that they stand on there */

    struct berth berths[MOST_BERTHS];
    uint32_t berth_count;
    const struct selector *inland; /* own tiles that keep off the ground, or NULL: */
    struct berth coast;            /* there the others make a beach */
    int32_t reach;                 /* of the widest berth */
    int32_t gap;                   /* cells between two of its areas, at least */
    int32_t clearance;             /* that the ground needs to get round an area */
    int32_t brush;                 /* how wide its links are */
    int32_t shortest; /* steps of a link, so that the passage which it makes is not too small */
    bool fills_outer; /* it is a rectangle of any size within one, and takes all that it can */
    bool is_line;     /* it can have no block of four */
    bool is_bridged;  /* something must be close to two of its areas */

    int64_t least, most, usual; /* cells of an area */
    struct range depths;        /* in storeys, that its plainest tile can give one */
    uint32_t sides;             /* across which that tile joins its like */
};

struct link_step {
    uint32_t cell, face, before, cost, side;
};

struct shaper {
    struct recipe *recipes; /* one for each figure */
    uint32_t *marks;        /* of each cell: `era` and an enum mark */
    uint32_t era;
    uint64_t
        locals; /* the interest bits of the local sums that may call for a wall round an area */
    LIST(uint32_t) shape; /* the cells that are marked as taken, without their images */
    number_heap heap;
    LIST(struct link_step) steps;
    LIST(struct box) plots;
    const struct recipe *linking; /* for the router's judge */
};

#define EACH_RECIPE(each, search)                                                                  \
    for (struct recipe * (each) = (search)->shaper->recipes;                                       \
         (each) < (search)->shaper->recipes + (search)->board->figure_count; (each)++)

/* canvas.c: which cells an area may take, and painting them */

struct proposal {
    struct recipe *recipe;
    uint32_t seed;   /* the cell that it starts from */
    int64_t cells;   /* that it is to have, or to gain or lose */
    uint32_t self;   /* the label of the area that it changes, or 0 */
    bool erases;     /* whether it takes cells away */
    int32_t spare;   /* cells of gap beyond what it must keep */
    bool hugs;       /* whether it may shut the ground in against the border and walls */
    bool is_picky;   /* whether it gives up where much of its rim would be cut off straight */
    bool is_central; /* whether it is its own image under the symmetry */
};

enum mark { UNSEEN, REFUSED, ADMITTED, TAKEN, MARKS };

static inline enum mark mark_of(const struct shaper *shaper, uint32_t cell)
{
    return shaper->marks[cell] >= shaper->era ? shaper->marks[cell] - shaper->era : UNSEEN;
}

/* Empties the shape, and forgets all marks. */
void shape_begin(struct search *search);
void shape_take(struct search *search, uint32_t cell);
void shape_take_prism(struct search *search, struct prism prism);

/* The answer is kept until shape_begin(). */
bool admits(struct search *search, const struct proposal *proposal, uint32_t cell);

/* One of the own tiles that fit as the plainest does, by their weights. Noise makes patches. */
uint32_t draw_own(struct search *search, const struct recipe *recipe, uint32_t cell);

/* Makes the cells of the shape part of the recipe's areas or not, and their neighbours fit. */
bool paint(struct search *search, const struct recipe *recipe, bool inside);

/* Lifts the things that have lost their ground by the changes since the draft had `since`. */
bool clear_above(struct search *search, uint32_t layer, size_t since);

/* Puts a cell or a step on the frontier of a shape or a way that grows. */
static inline void frontier_push(struct search *search, uint32_t cost, uint32_t value)
{
    heap_push(search->board, &search->shaper->heap, (uint64_t)cost << 32 | value);
}

/* Takes the cheapest. */
static inline uint32_t frontier_pop(struct shaper *shaper)
{
    return (uint32_t)heap_pop(&shaper->heap);
}

/* forms.c: each of these paints what it proposes */

/* A rectangle, a blob or a line; or with `self`, a bulge or a dent. */
bool propose(struct search *search, const struct proposal *proposal);

/* Splits the largest rectangle that there is room for into about `count`, with walls between. */
bool partition(struct search *search, const struct proposal *proposal, int64_t count);

/* Sets the seed: in a box or, if it is snug, as close to another area as it may be. */
bool find_seed(struct search *search, struct proposal *proposal, struct box box, bool is_snug);

/* The label of one of the areas, at random, or 0. */
uint32_t draw_area(struct search *search, const struct labelling *areas);
uint32_t draw_small_area(struct search *search, const struct labelling *areas);
uint32_t draw_cell_of(struct search *search, const struct labelling *areas, uint32_t label);

/* Value noise from -height to height. */
int64_t noise_at(uint64_t seed, int32_t x, int32_t y, int32_t wave, int64_t height);

/* By how many columns, rows and storeys a cell lies from another, the short way round a seam. */
struct prism offset_from(const struct map *map, uint32_t seed, uint32_t cell);

/* The same as the eye has it, in halves of a cell. */
struct point halves_from(const struct map *map, uint32_t seed, uint32_t cell);

/* Roughly. */
int64_t square_root(int64_t number);

/* copies.c */

/* Sets `sample` and `bare`, if its areas come from a sample that has a plain ground. */
void copies_start(const struct board *board, struct recipe *recipe);

/* Brings the areas that the fill drew to their measures and their number, which `tracker` has. */
void lay_copies(struct search *search, const struct recipe *recipe, const struct tracker *tracker);

/* Takes an area away if it `lifts`, and puts a stretched copy of it in a box, unless that is NULL.
 */
bool copy_area(struct search *search, const struct recipe *recipe, uint32_t label, bool lifts,
               const struct box *within);

/* mosaic.c */

/* Whether even the ground of the lowest layer comes in areas, like the figures on it. */
bool is_mosaic(const struct search *search);

/* Divides that layer among them. Returns roughly how many areas are amiss. */
int64_t lay_mosaic(struct search *search);

/* recipes.c */

/* What its areas are painted on, or NO_FACE. */
static inline uint32_t ground_of(const struct recipe *recipe)
{
    return recipe->figure->outer ? recipe->figure->outer->face : recipe->layer->background;
}

/* Whether one of its own tiles fits, and is laid, just as the plainest is. */
bool can_stand_in(const struct board *board, const struct recipe *recipe, uint32_t face);

/* The logarithm of the factor by which [weight] sections favour its tile in a cell. */
int64_t drift_over_ground(const struct search *search, const struct recipe *recipe, uint32_t cell);

bool selector_has_own(const struct search *search, const struct selector *selector,
                      const struct recipe *recipe);

/* What a cell that a figure gains adds to a tracker, if that is of a dense sum: 1, -1 or 0. */
int64_t sum_sign(const struct search *search, const struct tracker *tracker,
                 const struct recipe *recipe);

/* laying.c */

/* What a proposal adds to the trackers that it makes worse, or TOO_COSTLY. It is left to be
 * settled. */
int64_t harm_of(struct search *search, bool is_made);

/* A number from a range, or the least if it has no upper end. */
int64_t draw_aim(struct search *search, struct range range);

/* A size for an area, which is `mean` on average. */
int64_t draw_cells(struct search *search, const struct recipe *recipe, int64_t mean);

/* links.c */

/* Lays a way from a cell to a part of its own area that is at least so many steps away. */
bool link_loop(struct search *search, const struct recipe *recipe, uint32_t cell, uint32_t steps);

/* Lays a way from the shape, which this move has painted, to any area. */
bool link_shape(struct search *search, const struct recipe *recipe);

/* Links one of the smaller areas. */
bool link_some_area(struct search *search, const struct recipe *recipe);

/* moves.c */

bool erase_area(struct search *search, const struct recipe *recipe, uint32_t label);

/* Erases an area of another figure, if it finds one in the box, and leaves its box. Or NULL. */
struct recipe *evict(struct search *search, const struct recipe *recipe, struct box *box);

/* Somewhere at its rim, by up to so many cells. Fewer than none shrink it. */
bool resize(struct search *search, struct recipe *recipe, uint32_t label, int64_t cells);

/* Gives an area one more thing to walk round. */
bool add_loop(struct search *search, struct recipe *recipe, uint32_t label);

/* Adds to what a key of a census counts, or takes from it. */
bool change_census(struct search *search, const struct tracker *tracker, uint64_t key, bool adds);

#endif
