/*
 * What a rule file means, as data. It never changes once loaded, so threads share it. A plain copy
 * of the struct with other `rules` is a scenario too, for as long as the original lives.
 */
#ifndef INLAY_SCENARIO_SCENARIO_H
#define INLAY_SCENARIO_SCENARIO_H

#include "scenario/rules.h"

enum { MAX_LAYERS = 32 };

struct region {
    const char *name;
    struct area area;
    struct source source;
    bool is_void; /* it has no cell, and not just because `holes` took them */
};

struct scenario {
    struct arena arena;       /* holds all that is below */
    const char *path;         /* the rule file */
    const char *text;         /* as it was read */
    const char *const *files; /* every file that was read */
    uint32_t file_count;

    struct map map;
    uint64_t seed;
    int32_t tile_width, tile_height;
    struct point voxel_size; /* of a cell, or 0,0,0 if no part has a model */
    const char *const *layers;
    uint32_t layer_count;

    const struct label *labels;
    uint32_t label_count;

    const struct part *parts;
    const struct orientation *orientations;
    const struct face *faces;
    uint32_t part_count, orientation_count, face_count;

    const uint32_t *index_faces; /* for each index, the first face with it as its own, or BLANK */
    uint32_t index_count;

    const struct art_rules *art; /* scenario/art.h */
    const struct atlas *atlases;
    const struct region *regions; /* `border` too */
    const struct rule *rules;     /* in file order */
    const struct steering *steerings;
    uint32_t atlas_count, region_count, rule_count, steering_count;

    /* For a range of chunks, and else NULL. Such a scenario has an open map and no rules. */
    const struct scenario *world;  /* that of the rule file */
    const struct scenario *padded; /* with a margin all round, where art looks past a rim */
};

/* The constraints of all rules, in file order. It is two loops, so `break` does not end it. */
#define EACH_CONSTRAINT(each, scenario)                                                            \
    for (const struct rule *each##_rule = (scenario)->rules;                                       \
         each##_rule < (scenario)->rules + (scenario)->rule_count; each##_rule++)                  \
        for (const struct constraint *(each) = each##_rule->constraints;                           \
             (each) < each##_rule->constraints + each##_rule->constraint_count; (each)++)

void scenario_free(struct scenario *scenario);

uint32_t count_constraints(const struct scenario *scenario);

/* Copies of them in one array, or NULL when memory runs out. */
struct constraint *copy_constraints(const struct scenario *scenario, struct arena *arena);

/* The first part that is a piece, or BLANK. */
uint32_t first_piece(const struct scenario *scenario);

/* The face at an offset from the corner of the box of an orientation, or BLANK. */
uint32_t orientation_face(const struct scenario *scenario, uint32_t orientation, struct point at);

/* Whether a face and the next one of its piece, across `side`, both have the piece's own look. */
static inline bool own_look_goes_on(const struct scenario *scenario, const struct face *face,
                                    enum side side)
{
    const uint32_t next = face->inner[side];
    return face->tile == BLANK && next != BLANK && scenario->faces[next].tile == BLANK;
}

static inline bool label_has_partner(const struct label *label, uint32_t other)
{
    const uint32_t *first = label->partners;
    for (uint32_t count = label->partner_count; count > 1; count -= count / 2)
        first += first[count / 2] <= other ? count / 2 : 0;
    return label->partner_count > 0 && *first == other;
}

/* Whether some part is chosen by both. */
static inline bool selectors_overlap(const struct scenario *scenario, const struct selector *a,
                                     const struct selector *b)
{
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (selector_has(a, part) && selector_has(b, part))
            return true;
    return false;
}

/* The label that fits one across a side, where neither has `meets`. */
static inline uint32_t label_mate(const struct scenario *scenario, uint32_t label, enum side side)
{
    return side_is_upright(scenario->map.lattice, side) ? scenario->labels[label].reverse : label;
}

static inline bool labels_fit(const struct scenario *scenario, uint32_t a, enum side side,
                              uint32_t b)
{
    const struct label *near = &scenario->labels[a], *far = &scenario->labels[b];
    if (near->has_meets || far->has_meets)
        return label_has_partner(near, b);
    return label_mate(scenario, a, side) == b || a == LABEL_ANY || b == LABEL_ANY;
}

/* Adds to a set of labels those that fit one label across a side. */
void add_fitting_labels(const struct scenario *scenario, uint32_t label, enum side side,
                        uint64_t *labels);

/* Whether face `b` may lie across `side` of face `a`, on one layer. */
static inline bool faces_fit(const struct scenario *scenario, uint32_t a, enum side side,
                             uint32_t b)
{
    const struct face *near = &scenario->faces[a], *far = &scenario->faces[b];
    const enum side back = map_opposite(&scenario->map, side);
    if (near->inner[side] != BLANK || far->inner[back] != BLANK)
        return near->inner[side] == b && far->inner[back] == a;
    return (a == BLANK && b == BLANK) ||
           labels_fit(scenario, near->edges[side], side, far->edges[back]);
}

/* Whether a face may have the outside or a hole across `side`. */
static inline bool face_fits_border(const struct scenario *scenario, uint32_t face, enum side side)
{
    const struct face *inside = &scenario->faces[face];
    if (face == BLANK)
        return true;
    if (inside->inner[side] != BLANK)
        return false;
    if (scenario->map.is_open && side_is_upright(scenario->map.lattice, side))
        return true;
    if (inside->layer > 0)
        return labels_fit(scenario, inside->edges[side], side, LABEL_EMPTY);
    const uint32_t border = scenario->map.border[side];
    return border == LABEL_ANY || labels_fit(scenario, inside->edges[side], side, border);
}

#endif
