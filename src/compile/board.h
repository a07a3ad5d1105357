/*
 * The map as the watchers see it during a search. A sensor gives each face a few traits, and knows
 * for each cell which traits it may still get and which it surely will. A watch judges one
 * constraint by its sensors. Once every cell has one row left, "maybe" and "surely" agree, and a
 * watch is exact.
 */
#ifndef INLAY_COMPILE_BOARD_H
#define INLAY_COMPILE_BOARD_H

#include "compile/compile.h"
#include "scenario/bfs.h"

enum certainty { MAYBE, SURELY };

/* The two selectors of things that a constraint can have, as `of` and `to`. */
enum thing_role { SUBJECT, OBJECT, ROLES };

enum trait {
    TRAIT_MATCHES = 1 << 0, /* the face is chosen and not barred, or has TRAIT_THING */
    TRAIT_SPOILS = 1 << 1,  /* it is barred, and lacks TRAIT_THING */
    TRAIT_THING = 1 << 2,   /* it has one of the next four */
    TRAIT_TILE = 1 << 3,    /* shifted by the role: its tile is selected */
    TRAIT_PIECE = 1 << 5,   /* likewise its piece */
    TRAIT_VIA = 1 << 7,     /* shifted by the side: it shows one of the labels there */
    /* Likewise: it and the next face of its piece have the piece's own look. */
    TRAIT_OWN_LOOK = TRAIT_VIA << MAX_SIDES
};

/* Its tile or its piece is one that a walk leads to. */
enum { TRAIT_GOAL = (TRAIT_TILE | TRAIT_PIECE) << OBJECT };

/* What a sensor looks for. Each may be NULL. */
struct senses {
    const struct selector *match;
    const struct selector *things[ROLES];
    const bool *via;
    bool any_change; /* whether each row that goes or comes back is a change */
    bool any_face;   /* whether a view has its face wherever only one is left */
};

/* One layer of one place. */
struct view {
    uint32_t traits[2]; /* by certainty */
    uint32_t face;      /* where only one is left and it is of a selected piece; else BLANK */
};

/* A sparse set: numbers below a bound, none twice, in the order in which they were added. */
struct short_list {
    uint32_t *at;
    uint32_t count;
    bool *has;
};

static inline void short_list_clear(struct short_list *list)
{
    while (list->count > 0)
        list->has[list->at[--list->count]] = false;
}

struct sensor {
    struct sensor *next;
    const uint32_t *traits;    /* for each face */
    struct view *views;        /* for each column of a cell */
    struct short_list changes; /* the places that changed since its watch last allowed the board */
    bool any_change, any_face;
};

struct watch_board;
typedef bool watch_judge(struct watch_board *board, void *data);

struct watch {
    struct watch *next;
    const struct constraint *constraint;
    watch_judge *allows;
    void (*urge)(struct watch_board *board, void *data); /* calls board_urge(); or NULL */
    void *data;
    struct sensor *sensors;
};

struct watch_board {
    struct arena arena;
    const struct compiled *compiled;
    const struct scenario *scenario;
    uint32_t layer_count, place_count;
    bool *is_dropped;
    struct short_list stale;    /* the columns of cells whose views may be out of date */
    uint32_t *faces;            /* room for those of one column */
    struct short_list urged;    /* rows */
    struct placement *subjects; /* from the latest list_subjects() */
    struct bfs bfs;             /* the latest walk of any watch */
    struct watch *watches, *latest;
    struct inquiry *inquiry;
    uint64_t next_poll;
    const struct constraint *broken;
};

void board_watch(struct watch_board *board, const struct constraint *constraint,
                 watch_judge *allows, void *data);

/* A sensor for the latest watch. NULL when memory runs out. */
struct sensor *board_sense(struct watch_board *board, struct senses senses);

/* Urges the possible rows that would give one layer of a place some of the traits. */
void board_urge(struct watch_board *board, const struct sensor *sensor, uint32_t column,
                uint32_t traits);

/* False once the clock has stopped. */
bool board_goes_on(struct watch_board *board);

/* Returns false, for a watch to return. */
bool board_blame(struct watch_board *board, uint32_t place);

/* One for each layer. */
static inline const struct view *sensor_views(const struct watch_board *board,
                                              const struct sensor *sensor, uint32_t place)
{
    return sensor->views + (size_t)place * board->layer_count;
}

/* The traits that some layer of a place has. */
static inline uint32_t sensor_traits(const struct watch_board *board, const struct sensor *sensor,
                                     uint32_t place, enum certainty certainty)
{
    uint32_t traits = 0;
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        traits |= sensor_views(board, sensor, place)[layer].traits[certainty];
    return traits;
}

/* Whether a place matches, or holds one of the things. */
static inline bool sensor_matches(const struct watch_board *board, const struct sensor *sensor,
                                  uint32_t place, enum certainty certainty)
{
    const uint32_t traits = sensor_traits(board, sensor, place, certainty);
    const uint32_t against =
        sensor_traits(board, sensor, place, certainty == MAYBE ? SURELY : MAYBE);
    return traits & TRAIT_THING || (traits & TRAIT_MATCHES && !(against & TRAIT_SPOILS));
}

/* The piece that shows `face` in a place or, for BLANK, the tile there. */
static inline struct placement thing_at(const struct watch_board *board, uint32_t place,
                                        uint32_t layer, uint32_t face)
{
    return placement_showing(board->scenario, face, compiled_cell(board->compiled, place), layer);
}

/* The place of its cell number `i`, or NO_PLACE. */
static inline uint32_t thing_place(const struct watch_board *board, const struct placement *thing,
                                   uint32_t i)
{
    return compiled_place(board->compiled, placement_cell(board->scenario, thing, i));
}

/* Whether each of its cells is known to show it. */
bool thing_is_sure(struct watch_board *board, const struct sensor *sensor,
                   const struct placement *thing);

/* Lists the sure things of the role SUBJECT, and returns how many there are. */
uint32_t list_subjects(struct watch_board *board, const struct sensor *sensor);

#endif
