/*
 * The sections that say how a layout looks and what a game reads from it. No search reads them.
 *
 * A sprite is a number. One below `face_count` is that face's own look, and BLANK is nothing.
 * The others are variants, and the art of [autotile] and [paint].
 */
#ifndef INLAY_SCENARIO_ART_H
#define INLAY_SCENARIO_ART_H

#include "scenario/pose.h"
#include "scenario/scenario.h"

#define NO_LAYER UINT32_MAX

enum { FULL_OPACITY = 1000 };

/* A choice among `count`, each with the sum of the weights up to its own. The last is above 0. */
struct lottery {
    const uint64_t *sums;
    uint32_t count;
};

/* Sprites with consecutive numbers, of which one is drawn. */
struct sprite_choice {
    uint32_t first;
    struct lottery lottery; /* it may be empty */
};

/* A layer of the map, or a [layer] that is only drawn on. */
struct drawing_layer {
    const char *name;
    uint32_t layer; /* of the map, or NO_LAYER */
    bool is_visible, has_objects;
    uint32_t opacity;    /* of FULL_OPACITY */
    struct point offset; /* in pixels of the scenario's tile size */
};

/* A neighbourhood is the sum of the neighbours that join: north is 1, and on clockwise. */
enum { NEIGHBOURS = 8, NEIGHBOURHOODS = 1 << NEIGHBOURS };

struct autotile {
    uint64_t salt; /* sets its random choices apart from those of other sections */
    struct selector of, joins;
    bool outside_joins;
    bool is_dual;   /* its sprites lie on the corners of cells, and go by the diagonals alone */
    uint32_t layer; /* the drawing layer; or NO_LAYER, for in place of the cells' own art */
    struct sprite_choice choices[NEIGHBOURHOODS];
};

struct stamp_cell {
    int32_t x, y;
    uint32_t sprite;
};

/* Sprites that are drawn together. */
struct stamp {
    const struct stamp_cell *cells;
    uint32_t count;
};

/* A [paint] in one pose. Cells are offsets from its anchor. */
struct posed_paint {
    struct pattern pattern;
    const struct stamp *stamps; /* one for each choice of the lottery */
    struct point offset;        /* in pixels */
};

enum stacking { STACK_OVER, STACK_UNDER, STACK_INSTEAD };
enum finality { FINAL_NO, FINAL_YES, FINAL_AFTER /* its own further poses still draw */ };
enum stagger { STAGGER_NONE, STAGGER_ROWS, STAGGER_COLUMNS };

struct paint {
    uint64_t salt;
    struct posed_paint poses[MAX_POSES];
    uint32_t pose_count;
    struct lottery lottery;
    struct area in;
    struct selector outside; /* what covers the outside and holes; it need not be given */
    uint64_t chance;         /* in WEIGHT_ONE */
    int32_t patches;         /* the width of those in which the chance comes up, or 0 */
    struct point every, phase;
    enum stagger stagger;
    uint32_t layer; /* a drawing layer */
    enum stacking stacking;
    enum finality finality;
    bool has_anchor; /* a match then holds that cell alone, and not those of its stamp */
    uint32_t opacity;
};

enum value_type { VALUE_WHOLE, VALUE_DECIMAL, VALUE_BOOLEAN, VALUE_TEXT };

struct value {
    enum value_type type;
    int32_t number;   /* a whole number, or 0 or 1 for a boolean */
    const char *text; /* text; or a decimal as it was written, which is valid JSON */
};

struct property_rule {
    const char *name; /* sections that give the same name share the pointer */
    uint64_t salt;
    struct selector of;
    struct lottery lottery; /* among `values`. Where it is empty, the value is in `range` */
    const struct value *values;
    struct range range;
    const struct travel *travel; /* from `of`, if the value rises with a walk; else NULL */
};

struct art_rules {
    const struct art *sprites;            /* from number `face_count` on */
    uint32_t sprite_count;                /* with the faces */
    const struct sprite_choice *variants; /* for each face that is its own look; or NULL for none */

    const struct drawing_layer *layers; /* lowest first */
    const struct autotile *autotiles;
    const struct paint *paints;
    const struct property_rule *properties;
    uint32_t layer_count, autotile_count, paint_count, property_count;
    struct selector things; /* those with a property or on a layer of objects; it may lack parts */
};

/* Only a face can have no atlas. */
static inline const struct art *sprite_art(const struct scenario *scenario, uint32_t sprite)
{
    return sprite < scenario->face_count ? &scenario->faces[sprite].art
                                         : &scenario->art->sprites[sprite - scenario->face_count];
}

#endif
