/*
 * A scenario as a matrix. Its layouts are, one for one, the solutions that the watchers allow.
 *
 * Each cell of each layer is a primary column: one of a higher layer has a row for the blank.
 * Edges, `on`, masks and sums become columns or leave rows out. Tables and graphs are watched, and
 * so are a share or a pattern with a selector that speaks of two layers, and a vicinity unless it
 * only keeps things apart and its patches take up at most half of the entries allowed. A column
 * that could never refuse anything is not made.
 */
#ifndef INLAY_COMPILE_COMPILE_H
#define INLAY_COMPILE_COMPILE_H

#include "cover/search.h"
#include "scenario/layout.h"
#include "scenario/symmetry.h"

enum origin_kind {
    ORIGIN_CELL, /* primary; secondary outside the box that was compiled */
    ORIGIN_EDGE, /* between `cell`, the near side, and its neighbour across `side` */
    ORIGIN_ON,   /* the `on` of `part`, at `cell` */
    ORIGIN_RULE  /* a group of a count, a patch of a spacing, a place of a pattern, a filled cell */
};

/* What a column stands for. */
struct origin {
    enum origin_kind kind;
    enum side side;                      /* one that leads on */
    const struct constraint *constraint; /* NULL unless ORIGIN_RULE */
    uint32_t part;        /* also the part that a count with `each` counts; else BLANK */
    uint32_t cell, layer; /* 0 for ORIGIN_RULE */
};

/* About 60 bytes an entry, with one search. */
enum { DEFAULT_MAX_ENTRIES = 8000000 };

/* All zeros compiles the whole map. */
struct compile_options {
    /*
     * Only this box, or NULL. It may reach over a seam or beyond the map. The matrix is then
     * relaxed, so that each layout leaves a solution: it has every row that touches the box or its
     * image, cells outside are secondary, and no edge or lower bound reaches outside. Of the
     * watchers only those of bounded reach stay, and they take any cell outside to be
     * unknown.
     */
    const struct box *box;
    uint64_t max_entries;      /* 0 for DEFAULT_MAX_ENTRIES */
    const struct layout *kept; /* with `keep`, as in struct sampling; or NULL */
    const bool *keep;
};

struct compiled {
    const struct scenario *scenario; /* which must outlive this */
    struct matrix matrix;            /* its arena holds all that is below */
    const struct placement_orbit *rows;
    const struct origin *origins;            /* for each column */
    const struct constraint *const *watched; /* what columns do not say, in file order */
    uint32_t watched_count;
    atomic_int *certainty; /* see compiled_certainty() */
    /*
     * The cells that were compiled have places, from 0. Layer l of place p is column
     * p * layer_count + l, and member m of those columns shows faces[m] there.
     */
    const uint32_t *places; /* for each cell, 1 + its place; 0 or too large if it has none */
    const uint32_t *faces;
    uint32_t place_count;
    bool is_relaxed; /* a box that is not the whole map */
    bool too_large;
};

#define NO_PLACE UINT32_MAX

/* NO_PLACE for NO_CELL, and outside the box that was compiled. */
static inline uint32_t compiled_place(const struct compiled *compiled, uint32_t cell)
{
    const uint32_t place = cell == NO_CELL ? NO_PLACE : compiled->places[cell] - 1;
    return place < compiled->place_count ? place : NO_PLACE;
}

static inline uint32_t compiled_cell(const struct compiled *compiled, uint32_t place)
{
    return compiled->origins[(size_t)place * compiled->scenario->layer_count].cell;
}

/* What is compiled of a box (or NULL): its part on the map, and at most once round a seam. */
struct box compiled_box(const struct map *map, const struct box *box);

/* About how many entries the cells and edges of a box (or NULL) take, at once. Rules add more. */
uint64_t compile_estimate(const struct scenario *scenario, const struct box *box);

/*
 * FOUND when compiled. UNDECIDED when the clock stopped or, with `too_large` set, the matrix would
 * pass `max_entries`; memory for more than these is never taken. Always call compiled_free().
 */
enum outcome compile_scenario(const struct scenario *scenario,
                              const struct compile_options *options, struct clock *clock,
                              struct compiled *compiled);
void compiled_free(struct compiled *compiled);

/* Whether it is watched in a matrix of the whole map. If not, columns say it exactly. */
bool is_watched(const struct scenario *scenario, const struct constraint *constraint);

/* For search_options: fills `watcher` and returns it, or NULL if nothing is watched. */
const struct watcher *compiled_watcher(const struct compiled *compiled, struct watcher *watcher);

/*
 * FOUND while the watchers are exact. UNDECIDED or NO_MEMORY once one has allowed a layout that it
 * could not judge, so that a count may be too high.
 */
static inline enum outcome compiled_certainty(const struct compiled *compiled)
{
    return (enum outcome)atomic_load(compiled->certainty);
}

/* Asks the watchers about a solution of the columns. FOUND: they allow it. NONE: sets `*broken`. */
enum outcome compiled_allows(const struct compiled *compiled, const uint32_t *rows,
                             uint32_t row_count, const struct constraint **broken);

/* Makes a layout from layout_init() show these rows, and blanks elsewhere. */
void compiled_layout(const struct compiled *compiled, const uint32_t *rows, uint32_t row_count,
                     struct layout *layout);

/*
 * A name for each column, all different and with no white space: "3,4", "3,4@objects", "3,4/east",
 * "count-towers#1". NULL when memory or time runs out.
 */
const char *const *compiled_column_names(const struct compiled *compiled, struct clock *clock,
                                         struct arena *arena);

/*
 * Whether a .dlx file of the matrix has exactly the scenario's layouts. If not, adds an error for
 * each rule that is watched, or has a column to which rows add different amounts.
 */
bool compiled_is_exportable(const struct compiled *compiled, struct messages *messages);

#define EXPORT_HINT "to export the rest, leave the section out; in a named one, say enabled = no"

#endif
