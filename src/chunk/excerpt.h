/*
 * A rectangle of a world as a scenario of its own, for the sampler or the verifier. What lies in it
 * of a piece that its rim cuts becomes a further orientation of that piece, so every piece is
 * whole.
 */
#ifndef INLAY_CHUNK_EXCERPT_H
#define INLAY_CHUNK_EXCERPT_H

#include "chunk/tract.h"

/* A lack of memory sets `arena.failed`, after which each function does no more than is safe. */
struct excerpt {
    struct arena arena;
    const struct scenario *home;
    struct scenario scenario; /* with the rules that were added */
    struct layout layout;     /* in the faces of that scenario */
    bool *keep;          /* for each slot, which is a cell of a layer; at first, the cut pieces */
    uint32_t *originals; /* for each face past those of `home`, the one that it stands for */
    LIST(struct rule) rules;
    /* For each rule, that of `home` which it comes from, or NULL. */
    LIST(const struct rule *) sources;
};

/* `from` may be NULL, for blanks. False when memory runs out. It must be freed either way. */
bool excerpt_start(struct excerpt *excerpt, const struct scenario *home, const struct tract *from,
                   struct extent at);
void excerpt_free(struct excerpt *excerpt);

/* Adds a rule of `home` as it is. Unless it names no region, the excerpt must be a chunk. */
void excerpt_take(struct excerpt *excerpt, const struct rule *rule);

/* Adds a rule that is one constraint: a mask, a local sum, a table, a group sum or a [connect]. */
void excerpt_pose(struct excerpt *excerpt, const struct rule *source, struct constraint constraint);

/* Adds the masks of `home` as they lie in each chunk, for the cells of a box in each storey. */
void excerpt_pose_masks(struct excerpt *excerpt, struct box box);

/* Gives it the [weight] sections of `home` as they lie in each chunk, and some more for its own
 * map. */
void excerpt_steer(struct excerpt *excerpt, const struct steering *more, uint32_t more_count);

/* Keeps the placement in a slot, and those under it. */
void excerpt_keep(struct excerpt *excerpt, uint32_t layer, uint32_t cell);

/* The rule of `home` that one of the excerpt comes from. NULL for NULL, and for the pins of a rim.
 */
static inline const struct rule *excerpt_source(const struct excerpt *excerpt,
                                                const struct rule *rule)
{
    return rule ? excerpt->sources.at[rule - excerpt->scenario.rules] : NULL;
}

/* Turns a layout of the excerpt's scenario into the faces of `home`. */
void excerpt_restore(const struct excerpt *excerpt, struct layout *layout);

static inline const struct face *excerpt_face(const struct excerpt *excerpt, uint32_t layer,
                                              uint32_t cell)
{
    return &excerpt->scenario.faces[layout_layer(&excerpt->layout, layer)[cell]];
}

static inline bool excerpt_is_cut(const struct excerpt *excerpt, uint32_t layer, uint32_t cell)
{
    return layout_layer(&excerpt->layout, layer)[cell] >= excerpt->home->face_count;
}

#endif
