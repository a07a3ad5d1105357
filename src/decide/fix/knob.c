#include "decide/fix/knob.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "decide/fix/tuning.h"

enum { MOST_SCALE = 1000000 };

/* Reads a number such as 12, 0.5% or 30% into a knob. A small percentage moves by tenths. */
static bool read_start(struct knob *knob, const char *text)
{
    const size_t length = strspn(text, "0123456789."), whole = strcspn(text, ".%");
    knob->is_percent = text[length] == '%';
    if (length == 0 || length > 12 || text[length + knob->is_percent])
        return false;
    knob->start = 0;
    knob->scale = 1;
    for (size_t i = 0; i < length; i++) {
        knob->start = text[i] == '.' ? knob->start : 10 * knob->start + (text[i] - '0');
        knob->scale *= i > whole ? 10 : 1;
    }
    if (knob->is_percent && knob->scale == 1 && knob->start < 10) {
        knob->start *= 10;
        knob->scale = 10;
    }
    return knob->scale <= MOST_SCALE;
}

static int64_t most_steps(const struct scenario *scenario, const struct knob *knob)
{
    const bool is_range = knob->bound->slack == SLACK_RANGE;
    if (knob->way < 0)
        return knob->start - !is_range;
    if (knob->is_percent)
        return 100 * knob->scale - knob->start;
    return is_range ? (int64_t)map_cells(&scenario->map) * scenario->layer_count
                    : scenario->map.width + scenario->map.height;
}

/* Returns how many: one for each way in which the bound can move. */
static uint32_t list_knobs(struct fixer *fixer, const struct rule *rule,
                           const struct rule_bound *bound, struct knob *knobs)
{
    if (is_switch(bound)) {
        *knobs = (struct knob){rule, bound, .start = 1, .most = 1};
        return 1;
    }
    const char *dots = bound->slack == SLACK_RANGE ? strstr(bound->value, "..") : NULL;
    const char *ends[] = {
        dots ? fixer_format(fixer, "%.*s", (int)(dots - bound->value), bound->value) : bound->value,
        dots ? dots + 2 : bound->value};
    uint32_t count = 0;
    for (int32_t end = 0; end < 2; end++) {
        struct knob knob = {rule, bound, ends[!end], .way = end ? 1 : -1, .is_single = !dots};
        if (bound->slack == (end ? SLACK_LESS : SLACK_MORE) || !read_start(&knob, ends[end]))
            continue;
        knob.most = most_steps(fixer->scenario, &knob);
        if (knob.most > 0)
            knobs[count++] = knob;
    }
    return count;
}

struct knobs knobs_of(struct fixer *fixer, const struct rule *const *rules, uint32_t count)
{
    size_t bounds = 0;
    for (uint32_t r = 0; r < count; r++)
        bounds += rules[r]->bound_count;
    struct knobs knobs = {ARENA_NEW(&fixer->arena, struct knob, 2 * bounds), 0};
    for (uint32_t r = 0; knobs.at && r < count; r++)
        for (uint32_t i = 0; i < rules[r]->bound_count; i++)
            knobs.count +=
                list_knobs(fixer, rules[r], &rules[r]->bounds[i], knobs.at + knobs.count);
    return knobs;
}

struct knobs knobs_of_size(struct fixer *fixer)
{
    const int64_t side = MAX(fixer->scenario->map.width, map_rows(&fixer->scenario->map));
    const struct knob both[] = {{.start = side, .way = 1, .most = MOST_GROWTH * side},
                                {.start = side, .way = -1, .most = side / 2}};
    struct knob *knobs = arena_copy(&fixer->arena, both, COUNT_OF(both), sizeof *both);
    return (struct knobs){knobs, knobs ? 1U + (side > 1) : 0};
}

/* In thousandths of the start. */
static uint64_t size_of(const struct knob *knob, int64_t steps)
{
    return (uint64_t)(1000 * steps / MAX(knob->start, 1));
}

static const char *number_text(struct fixer *fixer, const struct knob *knob, int64_t number)
{
    const char *fraction = fixer_format(fixer, "%" PRId64, knob->scale + number % knob->scale);
    return fixer_format(
        fixer, "%" PRId64 "%s%s%s", number / knob->scale, number % knob->scale ? "." : "",
        number % knob->scale && *fraction ? fraction + 1 : "", knob->is_percent ? "%" : "");
}

static const char *value_text(struct fixer *fixer, const struct knob *knob, int64_t steps,
                              bool is_exact)
{
    if (is_switch(knob->bound))
        return knob->bound->word;
    const char *end = number_text(fixer, knob, knob->start + knob->way * steps);
    if (knob->bound->slack != SLACK_RANGE || is_exact)
        return end;
    return knob->way < 0
               ? fixer_format(fixer, "%s..%s", end, knob->other_end)
               : fixer_format(fixer, "%s..%s", knob->other_end, steps == knob->most ? "" : end);
}

/* With `is_exact` it sets the one value there, and else the range from there back to the start. */
static struct change change_at(struct fixer *fixer, const struct knob *knob, int64_t steps,
                               bool is_exact)
{
    const struct map *map = &fixer->scenario->map;
    if (!knob->rule) {
        const int64_t side = knob->start + knob->way * steps;
        return change_of_size(fixer, (int32_t)MAX(map->width * side / knob->start, 1),
                              (int32_t)MAX(map_rows(map) * side / knob->start, 1));
    }
    const char *value = value_text(fixer, knob, steps, is_exact);
    const bool allows_none =
        knob->way < 0 && steps == knob->start && strcmp(knob->bound->key, "is") == 0;
    return (struct change){
        fixer_format(fixer, "%s.%s=%s", knob->rule->address, knob->bound->key, value),
        fixer_format(fixer, "with %s = %s in place of %s in [%s]", knob->bound->key, value,
                     knob->bound->value, knob->rule->address),
        allows_none ? EMPTIES : LOOSENS};
}

struct change knob_change(struct fixer *fixer, const struct knob *knob)
{
    return change_at(fixer, knob, knob->works, knob->is_exact);
}

/* The two nearest, then four times as far each time, and then the middle of what is left. */
static int64_t next_steps(const struct knob *knob)
{
    const int64_t leap = knob->tried < 2 ? knob->tried + 1 : 4 * knob->tried;
    return MIN(leap, ((knob->works ? knob->works : knob->most + 1) + knob->tried) / 2);
}

static bool is_settled(const struct knob *knob)
{
    return knob->is_spent || knob->works == knob->tried + 1;
}

static enum verdict try_steps(struct fixer *fixer, const struct knob *knob,
                              struct rule_changes others, int64_t steps, bool is_exact)
{
    return try_changes(fixer, changes_with(fixer, others, change_at(fixer, knob, steps, is_exact)));
}

/* Whether each step only adds layouts. */
static bool is_monotone(const struct knob *knob)
{
    return knob->rule && knob->bound->slack != SLACK_LESS_OR_MORE;
}

static enum verdict turn_to(struct fixer *fixer, struct knob *knob, struct rule_changes others,
                            int64_t steps)
{
    const enum verdict verdict = try_steps(fixer, knob, others, steps, false);
    if (verdict == WORKS) {
        knob->works = steps;
        knob->is_exact = false;
    }
    if (verdict == FAILS && (is_monotone(knob) || steps == knob->proved + 1))
        knob->proved = steps;
    return verdict;
}

static bool has_one_value(const struct knob *knob)
{
    return knob->is_single && knob->bound->slack == SLACK_RANGE;
}

/* Where one value was asked for, one is offered if it works. */
static void try_exact(struct fixer *fixer, struct knob *knob, struct rule_changes others)
{
    if (has_one_value(knob) && !knob->is_exact)
        knob->is_exact = try_steps(fixer, knob, others, knob->works, true) == WORKS;
}

/* Once the nearest step has failed, the furthest tells whether this knob is of any use. */
static void turn(struct fixer *fixer, struct knob *knob, struct rule_changes others)
{
    const int64_t steps = knob->tried && !knob->works ? knob->most : next_steps(knob);
    if (turn_to(fixer, knob, others, steps) != WORKS) {
        knob->tried = steps;
        knob->is_spent = steps == knob->most;
    }
    if (knob->works && is_settled(knob))
        try_exact(fixer, knob, others);
}

/* A trial that fails takes all its effort, so a round ends at the second of those. */
void refine_knob(struct fixer *fixer, struct knob *knob)
{
    while (!knob_is_least(knob) && fixer_goes_on(fixer)) {
        const int64_t before = knob->works;
        fixer->effort *= TRIAL_GROWTH;
        const int64_t nearest = knob->proved + 1;
        if (turn_to(fixer, knob, NO_CHANGES, nearest) == REFUSED)
            break;
        for (int64_t leap = 1; knob->works - 1 > MAX(nearest, knob->proved); leap *= 2)
            if (turn_to(fixer, knob, NO_CHANGES, MAX(knob->works - leap, nearest + 1)) != WORKS)
                break;
        if (knob->works < before)
            try_exact(fixer, knob, NO_CHANGES);
        fixer->effort = MIN(fixer->effort, fixer->budget.limit);
    }
}

static int by_size(const void *a, const void *b)
{
    const struct knob *knobs[] = {a, b};
    uint64_t sizes[2];
    for (size_t i = 0; i < 2; i++)
        sizes[i] = knobs[i]->works ? size_of(knobs[i], knobs[i]->works) : UINT64_MAX;
    if (sizes[0] != sizes[1])
        return sizes[0] < sizes[1] ? -1 : 1;
    if (knobs[0]->rule != knobs[1]->rule)
        return knobs[0]->rule > knobs[1]->rule ? -1 : 1;
    if (knobs[0]->bound != knobs[1]->bound)
        return knobs[0]->bound < knobs[1]->bound ? -1 : 1;
    return knobs[0]->way - knobs[1]->way;
}

/* The smaller of the two next changes. `best` may be NULL. */
static struct knob *nearer(struct knob *best, struct knob *knob)
{
    return !best || size_of(knob, knob->tried + 1) < size_of(best, best->tried + 1) ? knob : best;
}

void reopen_knobs(struct knobs knobs)
{
    EACH_IN (struct knob, knob, knobs) {
        knob->tried = knob->proved;
        knob->is_spent = knob->proved == knob->most;
    }
}

/*
 * The sampler aims at any number of a range, and all but the new one are known to fail. So the one
 * value goes first. If it is impossible, the range may still do: a sum has several groups.
 */
static enum verdict turn_to_nearest(struct fixer *fixer, struct knob *knob)
{
    const int64_t steps = knob->proved + 1;
    enum verdict verdict =
        has_one_value(knob) ? try_steps(fixer, knob, NO_CHANGES, steps, true) : FAILS;
    if (verdict == WORKS) {
        knob->works = steps;
        knob->is_exact = true;
    } else if (verdict == FAILS) {
        verdict = turn_to(fixer, knob, NO_CHANGES, steps);
    }
    if (verdict != WORKS) {
        knob->tried = steps;
        knob->is_spent = steps == knob->most;
    }
    return verdict;
}

bool try_nearest(struct fixer *fixer, struct knobs knobs, bool only_switches)
{
    for (uint32_t trials = 0; trials < MOST_NEAREST && fixer_goes_on(fixer); trials++) {
        struct knob *next = NULL;
        EACH_IN (struct knob, knob, knobs)
            if (!knob->is_spent && knob->tried == knob->proved &&
                (!only_switches || is_switch(knob->bound)))
                next = nearer(next, knob);
        if (!next)
            break;
        if (turn_to_nearest(fixer, next) != WORKS)
            continue;
        EACH_IN (struct knob, knob, knobs)
            knob->is_spent |= knob != next && knob->rule == next->rule;
        qsort(knobs.at, knobs.count, sizeof *knobs.at, by_size);
        return true;
    }
    return false;
}

void turn_knobs(struct fixer *fixer, struct knobs knobs, struct rule_changes others,
                uint32_t wanted)
{
    while (fixer_goes_on(fixer)) {
        struct knob *next = NULL;
        uint32_t settled = 0;
        EACH_IN (struct knob, knob, knobs)
            if (is_settled(knob))
                settled += !knob->is_spent;
            else
                next = nearer(next, knob);
        if (!next || settled >= wanted)
            break;
        turn(fixer, next, others);
    }
    if (knobs.count)
        qsort(knobs.at, knobs.count, sizeof *knobs.at, by_size);
}
