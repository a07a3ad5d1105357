/* What the checks of one layout share. */
#ifndef INLAY_VERIFY_CHECK_H
#define INLAY_VERIFY_CHECK_H

#include "scenario/kinds.h"
#include "scenario/survey.h"
#include "verify/verify.h"

struct check {
    const struct scenario *scenario;
    const struct map *map;
    /* After check_cover(), each face is on its own layer and each piece is whole. */
    struct layout layout;
    struct faults *faults; /* or NULL */
    struct arena scratch;  /* freed after each rule */
    struct arena lasting;
    enum fault_kind kind;
    const struct rule *rule; /* the one that is being checked */
    size_t reported;         /* faults of that rule or kind */
    struct budget *work;     /* counts steps, roughly one for each cell that is looked at */
    uint32_t threads;
    uint64_t *quest_steps, max_nodes; /* as in struct verifying */
    const struct rule *undecided;     /* the first that is past a limit of its check; or NULL */
    bool is_broken, out_of_memory;
};

/* Records a fault of what is being checked. */
void report(struct check *check, uint32_t cell, uint32_t layer, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether to look for more faults, after so many steps of work. Once false it stays so. */
static inline bool goes_on_after(const struct check *check, uint64_t steps)
{
    return !check->out_of_memory && (check->faults || !check->is_broken) &&
           budget_spend(check->work, steps);
}

static inline bool goes_on(const struct check *check)
{
    return goes_on_after(check, 1);
}

/* Whether the sentence of the next fault will be kept, and so is worth some work. */
static inline bool is_told(const struct check *check)
{
    return check->faults && check->reported < MAX_FAULTS;
}

/* For the measures of scenario/, in the scratch arena. */
static inline struct survey survey_of(struct check *check)
{
    return (struct survey){check->scenario, &check->layout, &check->scratch, check->work};
}

/* Zeroed, or NULL when memory runs out. */
void *check_new(struct check *check, size_t count, size_t size);

/* Whether a quick look shows that a row of a layer needs no closer one. `table` is the caller's. */
typedef bool row_screen(const struct check *check, const void *table, uint32_t layer, int32_t y);

/* The answer for each row, from several threads on a large map. NULL when memory runs out. */
const bool *screen_rows(struct check *check, row_screen *screen, const void *table, uint32_t layer);

static inline const struct face *face_at(const struct check *check, uint32_t layer, uint32_t cell)
{
    return &check->scenario->faces[layout_layer(&check->layout, layer)[cell]];
}

/* Whether a cell matches, going by the lowest `layers` layers. */
static inline bool matches_below(const struct check *check, const struct selector *selector,
                                 uint32_t cell, uint32_t layers)
{
    uint32_t marks = 0;
    for (uint32_t layer = 0; layer < layers; layer++)
        marks |= selector_marks(selector, face_at(check, layer, cell));
    return marks_match(marks);
}

static inline bool matches(const struct check *check, const struct selector *selector,
                           uint32_t cell)
{
    return matches_below(check, selector, cell, check->layout.layer_count);
}

/* Words for the sentences of faults. */
struct phrase {
    char text[256];
};

const char *face_name(const struct check *check, const struct face *face);
/* "'floor' under 'crate'": what covers a cell on the lowest `layers` layers. */
struct phrase cell_phrase(const struct check *check, uint32_t cell, uint32_t layers);
/* "exactly 3", "3 to 5", "at least 3" or "at most 5". */
struct phrase range_phrase(struct range range);

/* These three are in placements.c. */
void check_cover(struct check *check);
void check_on(struct check *check);
void check_symmetry(struct check *check);

/* Each of these is in the file of its name. */
void check_edges(struct check *check);
#define DECLARE_CHECK(name, ...) void check_##name(struct check *check);
RULE_KINDS(DECLARE_CHECK)

#endif
