/*
 * What the files that lay and reshape areas share. A proposal gathers cells in the shaper's shape,
 * and paint() writes them. A step that fails may leave changes, for its caller to drop.
 */
#ifndef INLAY_GENERATE_AREAS_SHAPER_H
#define INLAY_GENERATE_AREAS_SHAPER_H

#include "generate/areas/geometry.h"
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
    struct recipe *outer;  /* as of its figure */
    bool waits;            /* it needs loops, and its ways are all there only with the last layer */
    struct recipe *ringed; /* whose areas are the holes in its own, or NULL */
    struct tracker *tracker;         /* of its `shapes`, or NULL if they are made up */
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

/* A node in the search for a link. */
struct link_step {
    uint32_t cell;
    uint32_t face;   /* that the cell gets, or NO_FACE at either end */
    uint32_t before; /* the step that it follows */
    uint32_t cost;   /* of the link so far */
    uint32_t side;   /* across which it left the cell before */
};

struct shaper {
    struct recipe *recipes; /* one for each figure */
    uint32_t *marks;        /* of each cell: `era` and an enum mark */
    uint32_t era;
    uint64_t locals;      /* the interest bits of the sums that may call for a wall round an area */
    LIST(uint32_t) shape; /* the cells that are marked as taken, without their images */
    number_heap heap;
    LIST(struct link_step) steps;
    LIST(struct box) plots;
    const struct recipe *linking; /* for the router's judge */
};

#define EACH_RECIPE(each, search)                                                                  \
    for (struct recipe * (each) = (search)->shaper->recipes;                                       \
         (each) < (search)->shaper->recipes + (search)->board->figure_count; (each)++)

/* `low` wins where the ends cross. */
static inline int64_t clamped(int64_t number, int64_t low, int64_t high)
{
    return MAX(MIN(number, high), low);
}

/* How many cells the symmetry ties together with this one, which counts too. */
static inline uint32_t orbit_size(const struct map *map, uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    return map_orbit(map, cell, orbit);
}

/* The same for a cell that lies on no axis, as a corner of the map does not. */
static inline uint32_t full_orbit(const struct map *map)
{
    return orbit_size(map, 0);
}

/* Ends included. It is `low` where they cross. */
static inline int32_t draw_between(struct search *search, int64_t low, int64_t high)
{
    return (int32_t)(low + search_draw(search, (uint64_t)MAX(high - low + 1, 1)));
}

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

/* Whether a proposal may take a cell, which may be NO_CELL. That is kept until shape_begin(). */
bool admits(struct search *search, const struct proposal *proposal, uint32_t cell);

/* One of the own tiles that fit as the plainest does, by their weights. Noise makes patches. */
uint32_t draw_own(struct search *search, const struct recipe *recipe, uint32_t cell);

/* Makes the cells of the shape part of the recipe's areas or not, and their neighbours fit. */
bool paint(struct search *search, const struct recipe *recipe, bool inside);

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

/* rectangles.c, blobs.c and lines.c. Each of the first four takes cells into an empty shape. */

bool grow_rectangle(struct search *search, const struct proposal *proposal);
bool grow_line(struct search *search, const struct proposal *proposal);

/* Moves one side of the rectangle `self` by a cell. */
bool resize_rectangle(struct search *search, const struct proposal *proposal);

/* With `self`, it is a bulge or a dent. */
bool grow_blob(struct search *search, const struct proposal *proposal);

/* Splits the largest rectangle that there is room for into about `count`, and paints those. */
bool partition(struct search *search, const struct proposal *proposal, int64_t count);

/* seeds.c */

/* Sets the seed: in a box or, if it is snug, as close to another area as it may be. */
bool find_seed(struct search *search, struct proposal *proposal, struct box box, bool is_snug);

/* The label of one of the areas, at random, or 0. The second takes the smallest of a few. */
uint32_t draw_area(struct search *search, const struct labelling *areas);
uint32_t draw_small_area(struct search *search, const struct labelling *areas);

/* The area must have cells. */
uint32_t draw_cell_of(struct search *search, const struct labelling *areas, uint32_t label);

/* copies.c */

/* Sets `sample` and `bare`, if its areas come from a sample that has a plain ground. */
void copies_start(const struct board *board, struct recipe *recipe);

/* Brings the areas that the fill drew to their measures and their number. */
void lay_copies(struct search *search, const struct recipe *recipe);

/* Takes an area away if it `lifts`, and puts a stretched copy in a box unless that is NULL. */
bool copy_area(struct search *search, const struct recipe *recipe, uint32_t label, bool lifts,
               const struct box *within);

/* mosaic.c */

/* Whether even the ground of the lowest layer comes in areas, like the figures on it. */
bool is_mosaic(const struct search *search);

/* Divides that layer among them. Returns roughly how many areas are amiss. */
int64_t lay_mosaic(struct search *search);

/* recipes.c */

/* NULL for none. */
struct recipe *recipe_of(const struct search *search, const struct labelling *areas);

/* Whether it is of the layer that is being built. */
static inline bool is_at_hand(const struct search *search, const struct recipe *recipe)
{
    return recipe->layer->number == search->draft->stage;
}

/* Whether its areas are ways, which get their loops from links and not from holes. */
static inline bool is_of_ways(const struct recipe *recipe)
{
    return recipe->figure->casting == NETWORK || recipe->is_line;
}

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

/* orders.c */

/* New areas lie anywhere, or each against another, or they are the parts of one rectangle. */
enum manner { SCATTERED, SNUG, PARTITIONED, MANNERS };

/* What is to be laid of one recipe. */
struct order {
    struct recipe *recipe;
    int64_t free;        /* cells that it may take */
    int64_t favoured;    /* those of them that noise or a mask gives to it */
    int64_t outer_cells; /* of the areas that it lies in */
    int64_t count;       /* of areas */
    int64_t cells;       /* in all of them */
    bool is_share;       /* a sum asks for those cells */
};

/* Also sets the recipe's `usual`. `setbacks` says how often laying has failed. */
struct order draw_order(struct search *search, struct recipe *recipe, enum manner manner,
                        uint32_t setbacks);

/* A number from a range, or the least if it has no upper end. */
int64_t draw_aim(struct search *search, struct range range);

/* A size for an area, which is `mean` on average. */
int64_t draw_cells(struct search *search, const struct recipe *recipe, int64_t mean);

/* The storeys of an area of so many cells. It is rather flat than tall. */
int32_t draw_depth(struct search *search, const struct recipe *recipe, int64_t cells);

/* networks.c */

/* Links the areas of a recipe into one. Returns how many are left over. */
int64_t link_all(struct search *search, const struct recipe *recipe);

/* Adds loops to each area, up to a number that is drawn from its range. */
void reach_loops(struct search *search, struct recipe *recipe);

/* links.c */

/* Lays a way from a cell to a part of its own area that is at least so many steps away. */
bool link_loop(struct search *search, const struct recipe *recipe, uint32_t cell, uint32_t steps);

/* Lays a way from the shape, which this move has painted, to any area. */
bool link_shape(struct search *search, const struct recipe *recipe);

/* Links one of the smaller areas. */
bool link_some_area(struct search *search, const struct recipe *recipe);

/* reshape.c */

/* Paints a rectangle, a blob or a line; or with `self`, a bulge or a dent. */
bool propose(struct search *search, const struct proposal *proposal);

/* These three fail for a recipe that is NULL, or a label that is 0. */
bool add_area(struct search *search, struct recipe *recipe, struct box box);
bool erase_area(struct search *search, const struct recipe *recipe, uint32_t label);

/* Lays an area anew: near by, anywhere, or in exchange for an area of another figure. */
bool relay_area(struct search *search, struct recipe *recipe, uint32_t label);

/* Erases an area of another figure, if it finds one in the box, and leaves its box. Or NULL. */
struct recipe *evict(struct search *search, const struct recipe *recipe, struct box *box);

/* Straight on from a cell of an area, to its last. */
uint32_t walk_to_rim(struct search *search, const struct labelling *areas, uint32_t cell);

/* Gives the area of a cell a bulge of so many cells there, or for a negative number a dent. */
bool resize_at(struct search *search, struct recipe *recipe, uint32_t cell, int64_t cells);

/* The same somewhere at its rim, by up to so many cells. */
bool resize(struct search *search, struct recipe *recipe, uint32_t label, int64_t cells);

/* Gives an area one more thing to walk round. */
bool add_loop(struct search *search, struct recipe *recipe, uint32_t label);

/* census_moves.c */

/* Adds to what a key of a census counts, or takes from it. */
bool change_census(struct search *search, const struct tracker *tracker, uint64_t key, bool adds);

#endif
