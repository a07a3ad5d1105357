#include "decide/fix/trial.h"

#include <inttypes.h>

#include "decide/fix/tuning.h"
#include "decide/turns.h"

bool fixer_goes_on(struct fixer *fixer)
{
    clock_progress(fixer->budget.clock, "looking for a fix", -1);
    return !fixer->no_memory && !fixer->arena.failed && budget_left(&fixer->budget);
}

static enum outcome ask(struct fixer *fixer, struct job *job, enum aim aim, uint64_t effort)
{
    struct budget part = budget_part(&fixer->budget, effort);
    struct answer answer = {0};
    const enum outcome outcome =
        take_turns(job, &(struct question){.scenario = job->scenario}, aim, &part, &answer);
    budget_spend(&fixer->budget, part.spent);
    answer_free(&answer);
    return outcome;
}

/* Only the layout that `generate` would give counts, so that whoever runs the fix gets one. */
static enum outcome decide_changed(struct fixer *fixer, const struct scenario *scenario)
{
    struct job job = {scenario, .deciding = &fixer->deciding, .quest_steps = fixer->quest_steps};
    enum outcome outcome = ask(fixer, &job, AIM_PROOF, fixer->effort / PROOF_SHARE);
    if (outcome == OUTCOME_FOUND || outcome == OUTCOME_UNDECIDED)
        outcome = ask(fixer, &job, AIM_DESIGN,
                      fixer->effort * (outcome == OUTCOME_FOUND ? 2 * TRIAL_GROWTH : 1));
    fixer->quest_steps = job.quest_steps;
    facesets_free(&job.sets);
    return outcome;
}

static enum outcome load_changed(struct fixer *fixer, struct rule_changes changes,
                                 struct scenario *scenario)
{
    const char **settings = ARENA_NEW(&fixer->arena, const char *, changes.count);
    if (!fixer_goes_on(fixer))
        return OUTCOME_UNDECIDED;
    for (uint32_t i = 0; i < changes.count; i++)
        settings[i] = changes.at[i].setting;
    const enum outcome outcome = fixer->reload(fixer->data, settings, changes.count, scenario);
    budget_spend(&fixer->budget, LOADING_NODES + scenario->face_count);
    fixer->no_memory |= outcome == OUTCOME_NO_MEMORY;
    return outcome;
}

bool is_refused(struct fixer *fixer, struct rule_changes changes)
{
    struct scenario scenario = {0};
    const enum outcome outcome = load_changed(fixer, changes, &scenario);
    scenario_free(&scenario);
    return outcome == OUTCOME_NONE;
}

/* With a layout in hand, what is left is to make the change smaller. */
static void limit_time(struct fixer *fixer)
{
    struct clock *clock = fixer->budget.clock;
    const double limit = MAX(FIXING_MS / 1000.0, REFINING_TIMES * clock_seconds(clock));
    clock->timeout = clock->timeout > 0 ? MIN(clock->timeout, limit) : limit;
    fixer->is_patient = false;
}

enum verdict try_changes(struct fixer *fixer, struct rule_changes changes)
{
    static const char *const WORDS[] = {"is undecided", "works", "is impossible", "is refused"};
    struct scenario scenario = {0};
    const enum outcome loaded = load_changed(fixer, changes, &scenario);
    const enum outcome outcome =
        loaded == OUTCOME_FOUND ? decide_changed(fixer, &scenario) : loaded;
    const enum verdict verdict = loaded == OUTCOME_NONE     ? REFUSED
                                 : outcome == OUTCOME_FOUND ? WORKS
                                 : outcome == OUTCOME_NONE  ? FAILS
                                                            : UNKNOWN;
    scenario_free(&scenario);
    fixer->no_memory |= outcome == OUTCOME_NO_MEMORY;
    fixer->doubts += verdict == UNKNOWN;
    if (verdict == WORKS && fixer->is_patient)
        limit_time(fixer);
    if (changes.count && loaded != OUTCOME_UNDECIDED)
        clock_trace(fixer->budget.clock, "fix: %s, with %" PRIu32 " other settings, %s",
                    changes.at[changes.count - 1].setting, changes.count - 1, WORDS[verdict]);
    return verdict;
}

struct rule_changes changes_joined(struct fixer *fixer, struct rule_changes first,
                                   struct rule_changes second)
{
    struct change *all =
        ARENA_NEW(&fixer->arena, struct change, (size_t)first.count + second.count);
    for (uint32_t i = 0; all && i < first.count + second.count; i++)
        all[i] = i < first.count ? first.at[i] : second.at[i - first.count];
    return (struct rule_changes){all, all ? first.count + second.count : 0};
}

struct rule_changes changes_with(struct fixer *fixer, struct rule_changes changes,
                                 struct change change)
{
    return changes_joined(fixer, changes, (struct rule_changes){&change, 1});
}

const char *fixer_format(struct fixer *fixer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&fixer->arena, format, arguments);
    va_end(arguments);
    return text ? text : "";
}

void make_offer(struct fixer *fixer, struct rule_changes changes, const char *proof)
{
    fixer->no_memory |= !LIST_PUSH(fixer->offers, (struct offer){changes, proof});
}
