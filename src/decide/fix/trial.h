/* Tries changes to the rules, and keeps those that work. */
#ifndef INLAY_DECIDE_TRIAL_H
#define INLAY_DECIDE_TRIAL_H

#include "decide/fix/fix.h"

/* In the order in which fixes are offered. */
enum remedy { LOOSENS, LEAVES_OUT, EMPTIES, RESIZES, RESHAPES, REMEDIES };

struct change {
    const char *setting;
    const char *text; /* what follows "A map was found", or NULL if another change says it */
    enum remedy remedy;
};

/* It lives in the fixer's arena, and never changes. */
struct rule_changes {
    const struct change *at;
    uint32_t count;
};

#define NO_CHANGES ((struct rule_changes){0})

struct offer {
    struct rule_changes changes;
    const char *proof; /* a sentence on why no less will do, or NULL */
};

struct fixer {
    const struct scenario *scenario;
    struct deciding deciding;
    reloader *reload;
    void *data;
    struct budget budget;
    uint64_t effort;      /* of a trial */
    uint64_t quest_steps; /* of all trials, as in struct verifying */
    uint64_t doubts;      /* trials that were undecided */
    struct arena arena;
    LIST(struct offer) offers;
    bool is_patient; /* no node limit was given, and no trial has worked yet */
    bool no_memory;
};

enum verdict { UNKNOWN, WORKS, FAILS, REFUSED };

/* FAILS is proved. */
enum verdict try_changes(struct fixer *fixer, struct rule_changes changes);

/* Whether the rules do not load with them. */
bool is_refused(struct fixer *fixer, struct rule_changes changes);

bool fixer_goes_on(struct fixer *fixer);

struct rule_changes changes_joined(struct fixer *fixer, struct rule_changes first,
                                   struct rule_changes second);
struct rule_changes changes_with(struct fixer *fixer, struct rule_changes changes,
                                 struct change change);

/* In the fixer's arena. Empty when memory runs out. */
const char *fixer_format(struct fixer *fixer, const char *format, ...) PRINTF_LIKE(2, 3);

void make_offer(struct fixer *fixer, struct rule_changes changes, const char *proof);

/* reshape.c */
struct change change_of_size(struct fixer *fixer, int32_t width, int32_t height);

/* Offers the nearest size that works, and the map with less wrap, symmetry or holes. */
void offer_reshapings(struct fixer *fixer);

#endif
