/* [paint]: finds where a picture matches, 64 cells at a time, and stamps sprites there. */
#include <stdlib.h>
#include <string.h>

#include "art/easel.h"
#include "scenario/chunks.h"

enum { NOISE_ONE = 1 << 10 };

/* One cell of a picture. */
struct probe {
    const uint64_t *cells;
    bool outside;
};

/* A sprite that waits to be put under what its layer shows. */
struct underlay {
    uint32_t cell, sprite;
    const struct posed_paint *pose;
    struct point anchor;
};

struct brush {
    struct easel *easel;
    const struct paint *paint;
    const struct map *map;
    struct stack *stack;
    uint64_t key;
    const uint64_t *in; /* or NULL for the whole map */
    uint64_t *holding;  /* `stack->held`, with what this pose has drawn */
    const struct posed_paint *pose;
    LIST(struct underlay) beneath; /* what goes under. It is put there last first */
};

static bool matches_outside(const struct scenario *scenario, const struct selector *outside,
                            const struct selector *selector)
{
    uint32_t marks = 0;
    for (uint32_t part = 1; outside->parts && part < scenario->part_count; part++)
        marks |= selector_has(outside, part) ? selector->parts[part] : 0;
    return marks_match(marks);
}

static bool is_in_step(const struct paint *paint, int64_t x, int64_t y)
{
    const struct point every = paint->every;
    if (every.x == 1 && every.y == 1)
        return true;
    const int32_t across = paint->stagger == STAGGER_ROWS ? phase_of(period_of(y, every.y), 2) : 0;
    const int32_t down = paint->stagger == STAGGER_COLUMNS ? phase_of(period_of(x, every.x), 2) : 0;
    return (x + across - paint->phase.x) % every.x == 0 &&
           (y + down - paint->phase.y) % every.y == 0;
}

/* From 0 at a multiple of `size` to NOISE_ONE at the next, and flat at both. */
static uint64_t ease(int64_t position, int32_t size)
{
    const uint64_t t = (uint64_t)((2 * phase_of(position, size) + 1) * NOISE_ONE / (2 * size));
    return t * t * (3 * (uint64_t)NOISE_ONE - 2 * t) / NOISE_ONE / NOISE_ONE;
}

/* Value noise, below WEIGHT_ONE. Blending crowds it toward a half, so it is spread out again. */
static uint64_t noise_at(uint64_t key, int64_t x, int64_t y, int32_t size)
{
    const uint64_t across = ease(x, size), down = ease(y, size);
    uint64_t sum = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        struct random random =
            random_at(~key, period_of(x, size) + corner % 2, period_of(y, size) + corner / 2);
        sum += random_below(&random, WEIGHT_ONE) * (corner % 2 ? across : NOISE_ONE - across) *
               (corner / 2 ? down : NOISE_ONE - down);
    }
    const uint64_t t = sum / NOISE_ONE / NOISE_ONE;
    return t * t * (3 * WEIGHT_ONE - 2 * t) / WEIGHT_ONE / WEIGHT_ONE;
}

static uint32_t stamped_cell(const struct brush *brush, int32_t x, int32_t y,
                             const struct stamp_cell *cell)
{
    return cell_beside(brush->map, x, y, (struct point){cell->x, cell->y, 0});
}

/* Whether no earlier section or pose holds the match. A final one then holds it itself. */
static bool take(const struct brush *brush, const struct stamp *stamp, int32_t x, int32_t y)
{
    static const struct stamp_cell anchor = {0};
    const struct stamp cells =
        brush->paint->has_anchor || stamp->count == 0 ? (struct stamp){&anchor, 1} : *stamp;
    for (uint32_t c = 0; c < cells.count; c++) {
        const uint32_t cell = stamped_cell(brush, x, y, &cells.cells[c]);
        if (cell != NO_CELL && bitset_has(brush->stack->held, cell))
            return false;
    }
    for (uint32_t c = 0; brush->paint->finality != FINAL_NO && c < cells.count; c++) {
        const uint32_t cell = stamped_cell(brush, x, y, &cells.cells[c]);
        if (cell != NO_CELL)
            bitset_add(brush->holding, cell);
    }
    return true;
}

static void wipe(const coat_list *coats, uint32_t cell)
{
    for (size_t c = 0; c < coats->count; c++)
        coats->at[c].sprites[cell] = BLANK;
}

static bool put(struct brush *brush, struct point anchor, uint32_t cell, uint32_t sprite)
{
    const struct paint *paint = brush->paint;
    struct easel *easel = brush->easel;
    struct stack *stack = brush->stack;
    const struct finish finish = {paint->opacity, brush->pose->offset};
    if (paint->stacking == STACK_INSTEAD) {
        const uint32_t layer = easel->scenario->art->layers[paint->layer].layer;
        wipe(&stack->over, cell);
        wipe(&stack->under, cell);
        if (layer != NO_LAYER && layout_layer(easel->layout, layer)[cell] != BLANK) {
            const bool fits =
                finish.opacity == FULL_OPACITY && !finish.offset.x && !finish.offset.y;
            uint32_t *own = easel_own(easel, paint->layer);
            if (!own)
                return false;
            own[cell] = fits ? sprite : BLANK;
            if (fits)
                return true;
        }
    }
    if (paint->stacking != STACK_UNDER)
        return easel_put(easel, &stack->over, finish, cell, sprite);
    return LIST_PUSH(brush->beneath, (struct underlay){cell, sprite, brush->pose, anchor}) ||
           messages_no_memory(easel->messages);
}

/* With the anchor of a match at x, y. */
static bool stamp_at(struct brush *brush, int32_t x, int32_t y)
{
    const struct paint *paint = brush->paint;
    const int64_t world_x = brush->map->left + x,
                  world_y =
                      world_row(brush->map, y % map_rows(brush->map), y / map_rows(brush->map));
    if (!is_in_step(paint, world_x, brush->map->top + y % map_rows(brush->map)))
        return true;
    struct random random = random_at(brush->key, world_x, world_y);
    const uint64_t luck = random_below(&random, WEIGHT_ONE);
    if ((paint->patches ? noise_at(brush->key, world_x, world_y, paint->patches) : luck) >=
        paint->chance)
        return true;
    const struct stamp *stamp = &brush->pose->stamps[lottery_draw(paint->lottery, &random)];
    if (!budget_allows(&brush->easel->work, stamp->count, brush->easel->messages))
        return false;
    if (brush->stack->held && !take(brush, stamp, x, y))
        return true;
    for (const struct stamp_cell *at = stamp->cells; at < stamp->cells + stamp->count; at++) {
        const uint32_t cell = stamped_cell(brush, x, y, at);
        if (cell != NO_CELL && !put(brush, (struct point){x, y, 0}, cell, at->sprite))
            return false;
    }
    return true;
}

/* A bit for each cell of the run that is the anchor of a match. */
static uint64_t find_matches(const struct brush *brush, const struct probe *probes,
                             struct easel_run run)
{
    const struct pattern *pattern = &brush->pose->pattern;
    uint64_t found = run_bits(run);
    if (brush->in && (brush->paint->has_anchor || pattern->cell_count == 0))
        found &= cells_from(brush->map, brush->in, false, run, (struct point){0});
    for (uint32_t c = 0; found && c < pattern->cell_count; c++) {
        const struct point offset = {pattern->cells[c].x, pattern->cells[c].y, pattern->cells[c].z};
        found &= cells_from(brush->map, probes[c].cells, probes[c].outside, run, offset);
        if (brush->in)
            found &= cells_from(brush->map, brush->in, probes[c].outside, run, offset);
        brush->easel->work.spent++;
    }
    return found;
}

static bool draw_pose(struct brush *brush)
{
    struct easel *easel = brush->easel;
    const struct pattern *pattern = &brush->pose->pattern;
    struct probe *probes = ARENA_NEW(&easel->scratch, struct probe, pattern->cell_count);
    if (!probes)
        return messages_no_memory(easel->messages);
    for (uint32_t c = 0; c < pattern->cell_count; c++) {
        const struct selector *selector = pattern->cells[c].selector;
        probes[c] =
            (struct probe){easel_matching(easel, selector),
                           matches_outside(easel->scenario, &brush->paint->outside, selector)};
        if (!probes[c].cells)
            return false;
    }
    for (struct easel_run run = {0}; easel_next_run(easel, &run);)
        for (uint64_t left = find_matches(brush, probes, run); left; left &= left - 1)
            if (!stamp_at(brush, run.x + (int32_t)word_lowest(left), run.y))
                return false;
    return true;
}

static bool draw_poses(struct brush *brush, size_t size)
{
    const struct paint *paint = brush->paint;
    struct stack *stack = brush->stack;
    const bool is_final = paint->finality != FINAL_NO;
    if (is_final && !stack->held && !(stack->held = easel_cell_set(brush->easel)))
        return false;
    if (is_final)
        memcpy(brush->holding, stack->held, size);
    for (uint32_t p = 0; p < paint->pose_count; p++) {
        brush->pose = &paint->poses[p];
        if (!draw_pose(brush))
            return false;
        if (paint->finality == FINAL_YES || (is_final && p + 1 == paint->pose_count))
            memcpy(stack->held, brush->holding, size);
    }
    return true;
}

/* Where the stamps of one section overlap, they lie in reading order whatever their poses. */
static int compare_underlays(const void *first, const void *second)
{
    const struct underlay *a = first, *b = second;
    if (a->anchor.y != b->anchor.y || a->anchor.x != b->anchor.x)
        return a->anchor.y != b->anchor.y ? a->anchor.y - b->anchor.y : a->anchor.x - b->anchor.x;
    return a->pose != b->pose ? (int)(a->pose - b->pose) : (int)a->cell - (int)b->cell;
}

bool draw_paint(struct easel *easel, const struct paint *paint)
{
    const size_t words = bitset_words(easel->layout->cells) + 1, size = words * sizeof(uint64_t);
    uint64_t *in = paint->in.cells ? memset(easel->spare + words, 0, size) : NULL;
    struct brush brush = {easel,
                          paint,
                          &easel->scenario->map,
                          &easel->stacks[paint->layer],
                          random_hash(easel->layout->seed, paint->salt),
                          in,
                          .holding = easel->spare};
    if (in)
        span_add_to(paint->in.cells, in);
    bool is_drawn = draw_poses(&brush, size);
    if (paint->pose_count > 1 && brush.beneath.count > 1)
        qsort(brush.beneath.at, brush.beneath.count, sizeof *brush.beneath.at, compare_underlays);
    for (size_t s = brush.beneath.count; is_drawn && s-- > 0;) {
        const struct underlay *underlay = &brush.beneath.at[s];
        is_drawn = easel_put(easel, &brush.stack->under,
                             (struct finish){paint->opacity, underlay->pose->offset},
                             underlay->cell, underlay->sprite);
    }
    free(brush.beneath.at);
    return is_drawn;
}
