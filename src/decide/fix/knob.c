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
    if (bound->slack == SLACK_WORD) {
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

static const char *value_text(struct fixer *fixer, const struct knob *knob, int64_t steps)
{
    if (knob->bound->slack == SLACK_WORD)
        return knob->bound->word;
    const char *end = number_text(fixer, knob, knob->start + knob->way * steps);
    if (knob->bound->slack != SLACK_RANGE || (knob->is_exact && steps == knob->works))
        return end;
    return knob->way < 0
               ? fixer_format(fixer, "%s..%s", end, knob->other_end)
               : fixer_format(fixer, "%s..%s", knob->other_end, steps == knob->most ? "" : end);
}

struct change knob_change(struct fixer *fixer, const struct knob *knob, int64_t steps)
{
    const struct map *map = &fixer->scenario->map;
    if (!knob->rule) {
        const int64_t side = knob->start + knob->way * steps;
        return change_of_size(fixer, (int32_t)MAX(map->width * side / knob->start, 1),
                              (int32_t)MAX(map_rows(map) * side / knob->start, 1));
    }
    const char *value = value_text(fixer, knob, steps);
    const bool allows_none =
        knob->way < 0 && steps == knob->start && strcmp(knob->bound->key, "is") == 0;
    return (struct change){
        fixer_format(fixer, "%s.%s=%s", knob->rule->address, knob->bound->key, value),
        fixer_format(fixer, "with %s = %s in place of %s in [%s]", knob->bound->key, value,
                     knob->bound->value, knob->rule->address),
        allows_none ? EMPTIES : LOOSENS};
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

static enum verdict try_steps(struct fixer *fixer, const struct knob *knob, struct changes others,
                              int64_t steps)
{
    return try_changes(fixer, changes_with(fixer, others, knob_change(fixer, knob, steps)));
}

/* Whether each step only adds layouts. */
static bool is_monotone(const struct knob *knob)
{
    return knob->rule && knob->bound->slack != SLACK_LESS_OR_MORE;
}

static enum verdict turn_to(struct fixer *fixer, struct knob *knob, struct changes others,
                            int64_t steps)
{
    const enum verdict verdict = try_steps(fixer, knob, others, steps);
    if (verdict == WORKS) {
        knob->works = steps;
        knob->is_exact = false;
    }
    if (verdict == FAILS && (is_monotone(knob) || steps == knob->proved + 1))
        knob->proved = steps;
    return verdict;
}

/* Where one value was asked for, one is offered if it works. */
static void try_exact(struct fixer *fixer, struct knob *knob, struct changes others)
{
    if (!knob->is_single || knob->is_exact || knob->bound->slack != SLACK_RANGE)
        return;
    knob->is_exact = true;
    knob->is_exact = try_steps(fixer, knob, others, knob->works) == WORKS;
}

/* Once the nearest step has failed, the furthest tells whether this knob is of any use. */
static void turn(struct fixer *fixer, struct knob *knob, struct changes others)
{
    const int64_t steps = knob->tried && !knob->works ? knob->most : next_steps(knob);
    if (turn_to(fixer, knob, others, steps) != WORKS) {
        knob->tried = steps;
        knob->is_spent = steps == knob->most;
    }
    if (knob->works && is_settled(knob))
        try_exact(fixer, knob, others);
}

/* A failure takes all the effort, so a round has two: at the nearest value, and on the way to it.
 */
void refine_knob(struct fixer *fixer, struct knob *knob)
{
    const struct changes none = {0};
    while (!knob_is_least(knob) && fixer_goes_on(fixer)) {
        const int64_t before = knob->works;
        fixer->effort *= TRIAL_GROWTH;
        const int64_t nearest = knob->proved + 1;
        if (turn_to(fixer, knob, none, nearest) == REFUSED)
            break;
        for (int64_t leap = 1; knob->works - 1 > MAX(nearest, knob->proved); leap *= 2)
            if (turn_to(fixer, knob, none, MAX(knob->works - leap, nearest + 1)) != WORKS)
                break;
        if (knob->works < before)
            try_exact(fixer, knob, none);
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

void turn_knobs(struct fixer *fixer, struct knobs knobs, struct changes others, uint32_t wanted)
{
    while (fixer_goes_on(fixer)) {
        struct knob *next = NULL;
        uint32_t settled = 0;
        EACH_IN (struct knob, knob, knobs)
            if (is_settled(knob))
                settled += !knob->is_spent;
            else if (!next || size_of(knob, knob->tried + 1) < size_of(next, next->tried + 1))
                next = knob;
        if (!next || settled >= wanted)
            break;
        turn(fixer, next, others);
    }
    if (knobs.count)
        qsort(knobs.at, knobs.count, sizeof *knobs.at, by_size);
}
