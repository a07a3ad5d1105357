/* Searches in turns, each with its own order of columns and a share of the budget. */
#include "prove/search.h"

#include "base/random.h"
#include "base/tuning.h"

/*
 * Counted things first, each with what it needs near it, and then layer by layer: that spreads the
 * things, and finds out early what they cannot do. Starting again and again from where it failed
 * finds a small clash in a large map. Knuth's plain search is the best at tight packings.
 */
static const struct turn {
    bool has_tiers, learns;
} TURNS[] = {{true, true}, {false, true}, {false, false}};

enum row_tier { TIER_BLANK, TIER_PLAIN, TIER_LAST };

struct ordering {
    const struct compiled *compiled;
    struct clock *clock;
    struct arena arena;
    uint32_t *weights, *failures;
    uint8_t *row_tiers, *column_tiers;
    struct layout *layout;
};

static uint64_t scaled(uint64_t weight, uint64_t times)
{
    const uint64_t most = UINT64_C(1) << 52;
    if (weight == 0 || times == 0)
        return 0;
    if (weight <= UINT64_MAX / times)
        return MAX(weight * times / WEIGHT_ONE, 1);
    const uint64_t larger = MAX(weight, times) / WEIGHT_ONE, smaller = MIN(weight, times);
    return larger > most / smaller ? most : larger * smaller;
}

/* Noise shapes whole patches, which a search row by row cannot do, and is passed over. */
static uint64_t weight_of(const struct scenario *scenario, const struct placement *placement)
{
    const struct orientation *orientation = &scenario->orientations[placement->orientation];
    const uint32_t cell = placement_cell(scenario, placement, 0);
    uint64_t weight = orientation->weight;
    for (uint32_t i = 0; i < scenario->steering_count; i++) {
        const struct steering *steering = &scenario->steerings[i];
        if (steering->noise == 0 && selector_has(&steering->of, orientation->part) &&
            area_has(&steering->in, cell))
            weight = scaled(weight, steering->times);
    }
    return weight;
}

static void order_by_weight(struct ordering *ordering)
{
    const struct compiled *compiled = ordering->compiled;
    uint64_t *weights = ARENA_NEW(&ordering->arena, uint64_t, compiled->matrix.row_count);
    uint64_t heaviest = 0;
    for (uint32_t r = 0; weights && r < compiled->matrix.row_count; r++) {
        if (r % ROWS_BETWEEN_POLLS == 0 && !clock_running(ordering->clock))
            return;
        weights[r] = weight_of(compiled->scenario, compiled->rows[r].placements);
        heaviest = MAX(heaviest, weights[r]);
    }
    for (uint32_t r = 0; weights && r < compiled->matrix.row_count; r++) {
        ordering->weights[r] = (uint32_t)MAX(weights[r] / ((heaviest >> 32) + 1), 1);
        ordering->row_tiers[r] = weights[r] > 0 ? TIER_PLAIN : TIER_LAST;
    }
}

static void order_by_obligation(struct ordering *ordering)
{
    const struct scenario *scenario = ordering->compiled->scenario;
    bool *obliges = ARENA_NEW(&ordering->arena, bool, scenario->orientation_count);
    if (!obliges)
        return;
    EACH_CONSTRAINT (constraint, scenario) {
        const struct selector *obliged = constraint_profile(constraint).obliged;
        for (uint32_t f = 0; obliged && f < scenario->face_count; f++)
            if (selector_marks(obliged, &scenario->faces[f]) & SELECTOR_CHOSEN)
                obliges[scenario->faces[f].orientation] = true;
    }
    for (uint32_t r = 0; r < ordering->compiled->matrix.row_count; r++) {
        ordering->weights[r] = 1;
        ordering->row_tiers[r] =
            obliges[ordering->compiled->rows[r].placements[0].orientation] ? TIER_LAST : TIER_PLAIN;
    }
}

static bool make_ordering(struct ordering *ordering, bool any_layout)
{
    const struct compiled *compiled = ordering->compiled;
    const struct matrix *matrix = &compiled->matrix;
    ordering->weights = ARENA_NEW(&ordering->arena, uint32_t, matrix->row_count);
    ordering->row_tiers = ARENA_NEW(&ordering->arena, uint8_t, matrix->row_count);
    ordering->failures = ARENA_NEW(&ordering->arena, uint32_t, matrix->column_count);
    ordering->column_tiers = ARENA_NEW(&ordering->arena, uint8_t, matrix->column_count);
    if (ordering->arena.failed)
        return false;
    (any_layout ? order_by_obligation : order_by_weight)(ordering);
    for (uint32_t r = 0; r < matrix->row_count; r++)
        if (compiled->rows[r].placements[0].orientation == BLANK)
            ordering->row_tiers[r] = TIER_BLANK;
    for (uint32_t c = 0; c < matrix->column_count; c++) {
        const struct origin *origin = &compiled->origins[c];
        const struct constraint *sum = origin->constraint;
        const bool is_scarce = sum && sum->primitive == SUM_GROUP && !sum->group.is_share;
        ordering->column_tiers[c] = (uint8_t)(is_scarce ? 0 : 1 + origin->layer);
    }
    return !ordering->arena.failed;
}

static bool take_layout(void *data, const uint32_t *rows, uint32_t row_count)
{
    const struct ordering *ordering = data;
    if (ordering->layout)
        compiled_layout(ordering->compiled, rows, row_count, ordering->layout);
    return false;
}

static uint32_t cell_of_most_failures(const struct ordering *ordering)
{
    uint32_t most = 0, cell = NO_CELL;
    for (uint32_t c = 0; c < ordering->compiled->matrix.column_count; c++) {
        const struct origin *origin = &ordering->compiled->origins[c];
        if (origin->kind == ORIGIN_CELL && ordering->failures[c] > most) {
            most = ordering->failures[c];
            cell = origin->cell;
        }
    }
    return cell;
}

static enum outcome take_turn(struct ordering *ordering, const struct turn *turn, uint64_t seed,
                              struct budget *budget)
{
    const struct matrix *matrix = &ordering->compiled->matrix;
    const struct search_order order = {seed,
                                       ordering->weights,
                                       ordering->row_tiers,
                                       turn->has_tiers ? ordering->column_tiers : NULL,
                                       turn->learns,
                                       turn->learns};
    struct watcher watcher;
    struct search_stats stats;
    const struct search_options options = {ENGINE_LINKS,
                                           compiled_watcher(ordering->compiled, &watcher), &order,
                                           ordering->failures, true};
    const enum outcome outcome =
        search_each(matrix, &options, take_layout, ordering, budget, &stats);
    budget->spent += matrix->entry_count / ENTRIES_LINKED_IN_A_NODE;
    return outcome;
}

enum outcome prove_search(const struct compiled *compiled, const struct layout_search *search,
                          struct budget *budget, struct layout *layout, uint32_t *worst_cell)
{
    struct ordering ordering = {.compiled = compiled, .clock = budget->clock, .layout = layout};
    enum outcome outcome =
        make_ordering(&ordering, search->any_layout) ? OUTCOME_UNDECIDED : OUTCOME_NO_MEMORY;
    for (size_t t = 0; t < COUNT_OF(TURNS) && outcome == OUTCOME_UNDECIDED && budget_left(budget);
         t++) {
        struct budget part = budget_part(budget, NO_NODE_LIMIT);
        part.limit /= COUNT_OF(TURNS) - t;
        outcome = take_turn(&ordering, &TURNS[t],
                            random_stream(search->seed, t, search->attempt).state, &part);
        budget->spent += MIN(part.spent, part.limit);
    }
    *worst_cell = outcome == OUTCOME_NO_MEMORY ? NO_CELL : cell_of_most_failures(&ordering);
    arena_free(&ordering.arena);
    return outcome;
}

enum outcome prove_count(const struct scenario *scenario, enum engine engine,
                         const struct counting *counting, struct budget *budget,
                         struct search_stats *stats, struct messages *messages)
{
    struct compiled compiled;
    struct watcher watcher;
    *stats = (struct search_stats){0};
    enum outcome outcome =
        compile_scenario(scenario, &(struct compile_options){0}, budget->clock, &compiled);
    if (outcome == OUTCOME_FOUND) {
        const struct search_options options = {engine, compiled_watcher(&compiled, &watcher), NULL,
                                               NULL, false};
        outcome = search_count(&compiled.matrix, &options, counting, budget, stats);
        if (outcome != OUTCOME_NO_MEMORY && compiled_certainty(&compiled) != OUTCOME_FOUND) {
            outcome = compiled_certainty(&compiled);
            stats->solutions = 0;
        }
    } else if (compiled.too_large) {
        messages_error(messages, FILE_SOURCE(scenario->path),
                       "the map is too large to count: its matrix has more than %d entries",
                       DEFAULT_MAX_ENTRIES);
        messages_hint(messages, "count a smaller map with --size");
    }
    compiled_free(&compiled);
    return outcome;
}
