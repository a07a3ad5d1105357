/* Takes turns between sampling and proving until there is a verified layout or a conflict. */
#ifndef INLAY_DECIDE_DECIDE_H
#define INLAY_DECIDE_DECIDE_H

#include "cover/certificate.h"
#include "cover/search.h"
#include "scenario/decision.h"
#include "scenario/original.h"

struct deciding {
    uint64_t seed;
    uint32_t threads; /* 1 or more */
    enum engine engine;
    uint64_t max_nodes;  /* NO_NODE_LIMIT for none */
    struct clock *clock; /* started by the caller, or NULL */
    /* Placements that must stay, or NULL: those of `kept` in the cells where `keep` is true. */
    const struct layout *kept;
    const bool *keep;                /* for each cell of each layer; it never splits a placement */
    const struct original *original; /* for decide_generate() to stay close to, or NULL */
};

/*
 * Both fill in `decision`, which ends with decision_free() whatever the outcome, and return its
 * outcome. A limit that is reached while a conflict is being shrunk leaves it NONE and not minimal.
 *
 * decide_generate() wants a good-looking layout, and which one it gives depends on the scenario,
 * the seed and what is kept, and on nothing else. decide_refute() puts the proofs first, and takes
 * any layout.
 */
enum outcome decide_generate(const struct scenario *scenario, const struct deciding *deciding,
                             struct decision *decision);
enum outcome decide_refute(const struct scenario *scenario, const struct deciding *deciding,
                           struct decision *decision);

/*
 * Lists what the attempts left broken, the most often first and otherwise in file order. `counts`
 * has each rule and then the tiles, or is NULL. False when memory runs out.
 */
bool list_breaches(const struct scenario *scenario, const uint32_t *counts,
                   struct decision *decision);

/* As prove_count(), but with no search where deduction or the sampler gives the answer. */
enum outcome decide_count(const struct scenario *scenario, enum engine engine,
                          const struct counting *counting, struct budget *budget,
                          struct search_stats *stats, struct messages *messages);

/*
 * Puts the proof of a conflict from decide_refute() into a form that others can check. The
 * certificate ends with certificate_free() whatever the outcome.
 *
 *   FOUND      `certificate` holds it
 *   NONE       the proof has no such form; `certificate->refusal` says so, and what to try
 *   UNDECIDED  the clock stopped
 */
enum outcome decide_certify(const struct scenario *scenario, const struct conflict *conflict,
                            enum certificate_form form, struct clock *clock,
                            struct certificate *certificate);

#endif
