#include "prove/deduce.h"

#include <stdlib.h>

#include "prove/grid/explain.h"
#include "prove/grid/flood.h"

static bool prepare_constraint(struct deduction *deduction, const struct constraint *constraint)
{
    /* NULL where a primitive needs only its selections. */
    static constraint_step *const PREPARATIONS[PRIMITIVES] = {
        [MASK_MATCH] = add_local,          [SUM_GROUP] = prepare_tallies,
        [SUM_VICINITY] = prepare_vicinity, [SUM_PATTERN] = prepare_patterns,
        [GRAPH_CONNECTED] = prepare_walk,  [GRAPH_DISTANCE] = prepare_walk};
    static const struct selector nothing = {0};
    struct grid *grid = &deduction->grid;
    const struct profile profile = constraint_profile(constraint);
    /* Reaches and packings hold only on squares. To leave a constraint out is always sound. */
    if (constraint->primitive == SUM_VICINITY && !map_is_of_squares(grid->map))
        return true;
    struct constraint_sets *sets = &deduction->constraints[deduction->constraint_count++];
    *sets = (struct constraint_sets){constraint, constraint->rule->section, .walk = profile.walk};
    sets->of = selection_new(grid, profile.of ? profile.of : &nothing);
    sets->to = selection_new(grid, profile.to ? profile.to : &nothing);
    constraint_step *const step = PREPARATIONS[constraint->primitive];
    return !step || step(deduction, sets);
}

static bool prepare(struct deduction *deduction, const struct question *question)
{
    struct grid *grid = &deduction->grid;
    deduction->constraints =
        ARENA_NEW(&grid->arena, struct constraint_sets, grid->constraint_count);
    deduction->live_parts = ARENA_NEW(&grid->arena, bool, grid->scenario->part_count);
    if (grid->arena.failed)
        return false;
    for (uint32_t i = 0; i < grid->constraint_count; i++)
        if (!grid_work(grid, 1) || !prepare_constraint(deduction, &grid->constraints[i]))
            return false;
    return prepare_footings(deduction) && start_grid(deduction) &&
           (!question->kept || keep_placements(grid, question->kept->faces, question->keep));
}

static bool count_up(struct deduction *deduction)
{
    return solve_relaxation(deduction, 1);
}

static bool flood(struct deduction *deduction)
{
    deduction->may_flood = true;
    return settle(deduction);
}

/* A colouring tells against pieces in periods that divide their sides, and in 2 against edges. */
static bool colour(struct deduction *deduction)
{
    const struct scenario *scenario = deduction->grid.scenario;
    uint32_t periods = scenario->label_count > LABEL_EMPTY + 1 ? 1U << 2 : 0;
    EACH_FACE (f, deduction->grid.sets, deduction->all_live) {
        const struct orientation *shape = &scenario->orientations[scenario->faces[f].orientation];
        if (shape->face_count > 1)
            periods |= 1U << 2 | 1U << MIN(shape->width, 31) | 1U << MIN(shape->height, 31);
    }
    for (int32_t period = 2; period <= LONGEST_PERIOD; period++)
        if ((periods >> period & 1) && !solve_relaxation(deduction, period))
            return false;
    return true;
}

static bool probe_things(struct deduction *deduction)
{
    return probe(deduction, 1);
}

static bool probe_pairs(struct deduction *deduction)
{
    return probe(deduction, 2);
}

static const struct {
    bool (*run)(struct deduction *deduction);
    enum depth depth;
    enum method method;
} STAGES[] = {
    {settle, DEPTH_PROPAGATION, METHOD_PROPAGATION}, {flood, DEPTH_FLOODS, METHOD_FLOOD},
    {count_up, DEPTH_ARITHMETIC, METHOD_ARITHMETIC}, {probe_things, DEPTH_CASES, METHOD_PROBING},
    {colour, DEPTH_CASES, METHOD_ARITHMETIC},        {probe_pairs, DEPTH_PAIRS, METHOD_PROBING},
};

static void explain(struct deduction *deduction, struct proof *proof)
{
    struct grid *grid = &deduction->grid;
    if (proof->method != METHOD_PROBING || !deduction->failed_case)
        proof->reason = arena_format(&proof->arena, "%s", contradiction_text(deduction));
    else if (deduction->probed)
        proof->reason = arena_format(
            &proof->arena,
            "[%s] asks for %s, but one place for it after another ends in a clash. Take %s",
            deduction->probed->section, deduction->probed->noun, deduction->failed_case);
    else
        proof->reason =
            arena_format(&proof->arena, "Each choice for one cell ends in a clash. Take %s",
                         deduction->failed_case);
    if (proof_start_cells(proof, grid->map) && !trace_contradiction(grid, proof->cells))
        proof->cells = NULL;
    grid->no_memory |= proof->arena.failed;
}

enum outcome prove_by_deduction(const struct question *question, struct deducing *deducing,
                                struct budget *budget, struct proof *proof)
{
    struct deduction deduction = {0};
    struct grid *grid = &deduction.grid;
    size_t stage = 0;
    bool going = grid_init(grid, question->scenario, deducing->sets, budget);
    grid->is_explaining = deducing->is_explaining;
    going = going && prepare(&deduction, question);
    while (going && stage < COUNT_OF(STAGES) && STAGES[stage].depth <= deducing->depth) {
        going = STAGES[stage].run(&deduction);
        stage += going;
    }
    if (grid_outcome(grid) == OUTCOME_NONE) {
        proof->method = STAGES[stage].method;
        deducing->depth = STAGES[stage].depth;
        if (deducing->is_explaining)
            explain(&deduction, proof);
    }
    enum outcome outcome = grid_outcome(grid);
    if (going && outcome == OUTCOME_UNDECIDED && deducing->guess) {
        going = guess_faces(&deduction, deducing->guess->faces);
        grid->is_refuted = false;
        outcome =
            going && grid_outcome(grid) == OUTCOME_UNDECIDED ? OUTCOME_FOUND : grid_outcome(grid);
    }
    free(deduction.locals.at);
    free(deduction.tallies.at);
    free(deduction.footings.at);
    grid_free(grid);
    return outcome;
}
