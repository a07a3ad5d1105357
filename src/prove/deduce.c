#include "prove/deduce.h"

#include "prove/grid/areas.h"
#include "prove/grid/explain.h"

static void keep_placements(struct grid *grid, const struct question *question)
{
    for (uint32_t slot = 0; question->kept && slot < grid->slots && grid_work(grid, 1); slot++)
        if (question->keep[slot])
            grid_keep(grid, slot, faceset_of(grid->sets, question->kept->faces[slot]), GIVEN);
}

static void count_up(struct grid *grid)
{
    pack_areas(grid);
    solve_relaxation(grid, (struct colouring){.period = 1});
}

static void flood(struct grid *grid)
{
    grid->may_flood = true;
    settle(grid);
}

/*
 * A goal that is out of reach makes a plainer conflict than the things to visit on the way to it.
 */
static void flood_to_visits(struct grid *grid)
{
    grid->may_visit = true;
    EACH_SETS (sets, grid)
        if (sets->visit.chosen != NO_FACES)
            sets->swept = 0;
    settle(grid);
}

/*
 * A colouring tells against pieces in periods that divide their sides, and in 2 against edges.
 * Hexagons have none, and cubes only that of a chessboard.
 */
static uint32_t periods_of(struct grid *grid)
{
    uint32_t periods = grid->scenario->label_count > LABEL_EMPTY + 1 ? 1U << 2 : 0;
    EACH_FACE (f, grid->sets, grid->all_live) {
        const struct orientation *shape = shape_of(grid, f);
        if (shape->face_count > 1)
            periods |= 1U << 2 | 1U << MIN(shape->width, 31) | 1U << MIN(shape->height, 31);
    }
    EACH_SETS (sets, grid)
        periods |= fixes_degree(grid, sets) ? 1U << 2 : 0;
    return map_is_of_squares(grid->map) ? periods : map_is_3d(grid->map) ? periods & 1U << 2 : 0;
}

/* Stripes make a plainer reason than probing or blocks, so they are tried first for that. */
static void colour_plainly(struct grid *grid)
{
    const uint32_t periods = grid->is_explaining ? periods_of(grid) : 0;
    const enum colour_style end = map_is_3d(grid->map) ? COLOUR_DIAGONALS + 1 : COLOUR_BLOCKS;
    for (enum colour_style style = 0; style < end; style++)
        for (int32_t period = 2; period <= LONGEST_PERIOD && grid_goes_on(grid); period++)
            if (periods >> period & 1)
                solve_relaxation(grid, (struct colouring){period, style});
}

/* A long period has too many cells for a colour each. */
static void colour(struct grid *grid)
{
    const uint32_t periods = periods_of(grid);
    for (int32_t period = 2; period <= LONGEST_PERIOD && grid_goes_on(grid); period++) {
        const enum colour_style style =
            period * period < MAX_ZONES && !map_is_3d(grid->map) ? COLOUR_BLOCKS : COLOUR_DIAGONALS;
        if (periods >> period & 1)
            solve_relaxation(grid, (struct colouring){period, style});
    }
}

static void probe_things(struct grid *grid)
{
    probe(grid, 1);
}

static void probe_pairs(struct grid *grid)
{
    probe(grid, 2);
}

static const struct {
    void (*run)(struct grid *grid);
    enum depth depth;
    enum method method;
} STAGES[] = {
    {settle, DEPTH_PROPAGATION, METHOD_PROPAGATION},
    {flood, DEPTH_FLOODS, METHOD_FLOOD},
    {flood_to_visits, DEPTH_ARITHMETIC, METHOD_FLOOD},
    {cross_ways, DEPTH_ARITHMETIC, METHOD_FLOOD},
    {count_up, DEPTH_ARITHMETIC, METHOD_ARITHMETIC},
    {colour_plainly, DEPTH_CASES, METHOD_ARITHMETIC},
    {probe_things, DEPTH_CASES, METHOD_PROBING},
    {colour, DEPTH_CASES, METHOD_ARITHMETIC},
    {probe_pairs, DEPTH_PAIRS, METHOD_PROBING},
};

static void explain(struct grid *grid, struct proof *proof)
{
    if (proof->method != METHOD_PROBING || !grid->failed_case)
        proof->reason = arena_format(&proof->arena, "%s", contradiction_text(grid));
    else if (grid->probed)
        proof->reason = arena_format(
            &proof->arena,
            "[%s] asks for %s, but one place for it after another ends in a clash. Take %s",
            grid->probed->section, grid->probed->noun, grid->failed_case);
    else
        proof->reason = arena_format(
            &proof->arena, "Each choice for one cell ends in a clash. Take %s", grid->failed_case);
    proof->cells = trace_contradiction(grid, &proof->arena);
    grid_has_memory(grid, !proof->arena.failed);
}

enum outcome prove_by_deduction(const struct question *question, struct deducing *deducing,
                                struct budget *budget, struct proof *proof)
{
    struct grid grid;
    grid_init(&grid, question->scenario, deducing->sets, budget);
    grid.is_explaining = deducing->is_explaining;
    start_grid(&grid);
    keep_placements(&grid, question);
    size_t stage = 0;
    while (grid_goes_on(&grid) && stage < COUNT_OF(STAGES) &&
           STAGES[stage].depth <= deducing->depth) {
        STAGES[stage].run(&grid);
        stage += grid_goes_on(&grid);
    }
    if (grid_outcome(&grid) == OUTCOME_NONE) {
        proof->method = STAGES[stage].method;
        deducing->depth = STAGES[stage].depth;
        if (deducing->is_explaining)
            explain(&grid, proof);
    }
    const bool is_guessed =
        deducing->guess && grid_goes_on(&grid) && guess_faces(&grid, deducing->guess->faces);
    const enum outcome outcome = grid_outcome(&grid);
    grid_free(&grid);
    deducing->is_done = budget_left(budget);
    return is_guessed && outcome == OUTCOME_UNDECIDED ? OUTCOME_FOUND : outcome;
}
