/*
 * Counting searches the whole matrix, which never ends on a map of real size. Two answers need no
 * such search: none, where deduction shows it, and a small limit, where the sampler reaches it.
 */
#include "base/random.h"
#include "decide/tuning.h"
#include "decide/turns.h"
#include "prove/search.h"

static uint64_t layout_hash(const struct layout *layout)
{
    uint64_t hash = 0;
    for (size_t slot = 0; slot < layout_slots(layout); slot++)
        hash = random_hash(hash, layout->faces[slot]);
    return hash;
}

/*
 * FOUND once there are `wanted` different layouts. It gives up at the first that may be a repeat.
 */
static enum outcome sample_different(struct job *job, uint64_t *seed,
                                     const struct question *question, uint64_t wanted,
                                     struct budget *budget)
{
    uint64_t hashes[MOST_SAMPLES];
    enum outcome outcome = OUTCOME_FOUND;
    for (uint64_t found = 0; outcome == OUTCOME_FOUND && found < wanted; found++) {
        struct answer answer = {0};
        struct budget part =
            budget_part(budget, SAMPLE_EFFORT_FOR_A_SLOT * question_slots(question));
        *seed = found;
        outcome = take_turns(job, question, AIM_DESIGN, &part, &answer);
        budget_spend(budget, part.spent);
        hashes[found] = outcome == OUTCOME_FOUND ? layout_hash(&answer.layout) : 0;
        for (uint64_t earlier = 0; outcome == OUTCOME_FOUND && earlier < found; earlier++)
            if (hashes[earlier] == hashes[found])
                outcome = OUTCOME_UNDECIDED;
        answer_free(&answer);
    }
    return outcome;
}

static enum outcome count_without_search(const struct scenario *scenario, enum engine engine,
                                         const struct counting *counting, struct budget *budget)
{
    const struct question question = {.scenario = scenario};
    struct deciding deciding = {
        .threads = counting->threads, .engine = engine, .max_nodes = budget->limit};
    struct job job = {.scenario = scenario, .deciding = &deciding};
    struct deducing deducing = {.depth = DEPTH_CASES};
    struct budget free_of_charge = budget_new(budget->clock, NO_NODE_LIMIT);
    struct proof proof = {0};
    enum outcome outcome =
        deduce(&job, &question, &deducing,
               DEDUCTION_EFFORT + DEDUCTION_EFFORT_FOR_A_SLOT * question_slots(&question),
               &free_of_charge, &proof);
    if (outcome == OUTCOME_UNDECIDED && counting->limit > 0 && counting->limit <= MOST_SAMPLES &&
        counting->shards <= 1 && question_slots(&question) >= FEWEST_SAMPLED_SLOTS)
        outcome = sample_different(&job, &deciding.seed, &question, counting->limit, budget);
    arena_free(&proof.arena);
    facesets_free(&job.sets);
    return outcome;
}

enum outcome decide_count(const struct scenario *scenario, enum engine engine,
                          const struct counting *counting, struct budget *budget,
                          struct search_stats *stats, struct messages *messages)
{
    const enum outcome outcome = count_without_search(scenario, engine, counting, budget);
    if (outcome == OUTCOME_UNDECIDED)
        return prove_count(scenario, engine, counting, budget, stats, messages);
    *stats = (struct search_stats){.solutions = outcome == OUTCOME_FOUND ? counting->limit : 0,
                                   .nodes = budget->spent};
    return outcome;
}
