/* First finds rules without which there is a layout, and then how little their bounds must give. */
#include "decide/fix/fix.h"

#include <stdlib.h>
#include <string.h>

#include "decide/fix/knob.h"
#include "decide/fix/tuning.h"

struct blame {
    struct fixer *fixer;
    const struct rule **rules; /* all of them, the suspects first */
    uint32_t suspect_count;
    bool is_proved;                /* the suspects are a conflict; else the run was undecided */
    struct rule_changes *absences; /* for each rule of the scenario: what leaves it out */
    enum verdict *verdicts;        /* the same: of a trial without it alone */

    const struct rule **culprits;
    uint32_t culprit_count;
    bool are_joint;    /* all of them must go. Else any one will do */
    uint32_t innocent; /* suspects for which it is proved that it is not enough to go alone */
};

static size_t number_of(const struct blame *blame, const struct rule *rule)
{
    return (size_t)(rule - blame->fixer->scenario->rules);
}

/* Other rules may name an [area], which then stays, with all its bounds wide open. */
static struct rule_changes absence_of(struct fixer *fixer, const struct rule *rule)
{
    const char *text = fixer_format(fixer, "without [%s]", rule->address);
    struct rule_changes changes = changes_with(
        fixer, NO_CHANGES,
        (struct change){fixer_format(fixer, "%s.enabled=no", rule->address), text, LEAVES_OUT});
    if (!is_refused(fixer, changes))
        return changes;
    changes.count = 0;
    for (uint32_t i = 0; i < rule->bound_count; i++) {
        const struct rule_bound *bound = &rule->bounds[i];
        const char *value = bound->slack == SLACK_RANGE ? ".." : bound->word ? bound->word : "1";
        changes = changes_with(
            fixer, changes,
            (struct change){fixer_format(fixer, "%s.%s=%s", rule->address, bound->key, value),
                            changes.count
                                ? NULL
                                : fixer_format(fixer, "without the bounds of [%s]", rule->address),
                            LEAVES_OUT});
    }
    return changes;
}

static struct rule_changes without(struct blame *blame, const struct rule *const *rules,
                                   uint32_t count)
{
    struct rule_changes changes = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct rule_changes *own = &blame->absences[number_of(blame, rules[i])];
        if (!own->at)
            *own = absence_of(blame->fixer, rules[i]);
        changes = changes_joined(blame->fixer, changes, *own);
    }
    return changes;
}

static bool has_switch(const struct rule *rule)
{
    for (uint32_t i = 0; i < rule->bound_count; i++)
        if (is_switch(&rule->bounds[i]))
            return true;
    return false;
}

/*
 * The sampler keeps some rules by construction, such as a [sample], and breaks others for their
 * sake. So a rule with a switch is a suspect even if no attempt broke it.
 */
static void suspect_switches(struct blame *blame)
{
    const uint32_t most = blame->suspect_count + MOST_SWITCHED;
    for (uint32_t i = blame->suspect_count;
         i < blame->fixer->scenario->rule_count && blame->suspect_count < most; i++) {
        const struct rule *rule = blame->rules[i], **first = blame->rules + blame->suspect_count;
        if (!has_switch(rule))
            continue;
        memmove(first + 1, first, (i - blame->suspect_count++) * sizeof *first);
        *first = rule;
    }
}

static bool list_suspects(struct blame *blame, const struct decision *decision)
{
    const struct scenario *scenario = blame->fixer->scenario;
    struct arena *arena = &blame->fixer->arena;
    bool *is_listed = ARENA_NEW(arena, bool, scenario->rule_count);
    uint32_t count = 0;
    blame->rules = ARENA_NEW(arena, const struct rule *, scenario->rule_count);
    blame->culprits = ARENA_NEW(arena, const struct rule *, scenario->rule_count);
    blame->absences = ARENA_NEW(arena, struct rule_changes, scenario->rule_count);
    blame->verdicts = ARENA_NEW(arena, enum verdict, scenario->rule_count);
    if (arena->failed)
        return false;
    /* The last rule of a file is most often the latest, and the one at fault. */
    for (uint32_t i = decision->conflict.rule_count; i-- > 0;)
        blame->rules[count++] = decision->conflict.rules[i];
    for (uint32_t i = 0; i < decision->breach_count; i++)
        if (decision->breaches[i].rule)
            blame->rules[count++] = decision->breaches[i].rule;
    blame->suspect_count = blame->is_proved ? count : MIN(count, MOST_SUSPECTS);
    for (uint32_t i = 0; i < count; i++)
        is_listed[number_of(blame, blame->rules[i])] = true;
    for (uint32_t r = scenario->rule_count; r-- > 0;)
        if (!is_listed[r])
            blame->rules[count++] = &scenario->rules[r];
    if (!blame->is_proved)
        suspect_switches(blame);
    return true;
}

static void blame_one(struct blame *blame)
{
    for (uint32_t i = 0; i < blame->suspect_count; i++) {
        enum verdict *verdict = &blame->verdicts[number_of(blame, blame->rules[i])];
        if (*verdict != UNKNOWN)
            continue;
        *verdict = try_changes(blame->fixer, without(blame, blame->rules + i, 1));
        if (*verdict == WORKS)
            blame->culprits[blame->culprit_count++] = blame->rules[i];
        blame->innocent += *verdict == FAILS;
    }
}

/* Leaves all rules out, and puts them back in ever shorter runs, the least suspect first. */
static void blame_several(struct blame *blame)
{
    struct fixer *fixer = blame->fixer;
    const struct rule **out = blame->culprits;
    uint32_t count = fixer->scenario->rule_count;
    if (count == 0 || try_changes(fixer, without(blame, blame->rules, count)) != WORKS)
        return;
    memcpy(out, blame->rules, count * sizeof *out);
    for (uint32_t length = count; length > 1 && count > 1;) {
        length = (MIN(length, count) + 1) / 2;
        for (uint32_t end = count, start; end > 0 && count > 1; end = start) {
            start = end - MIN(length, end);
            if (end - start == count ||
                try_changes(fixer, changes_joined(fixer, without(blame, out, start),
                                                  without(blame, out + end, count - end))) != WORKS)
                continue;
            memmove(out + start, out + end, (count - end) * sizeof *out);
            count -= end - start;
        }
    }
    blame->culprit_count = count;
    blame->are_joint = count > 1;
}

/* Each of the rules that must all give way gets the least change of a bound, if one will do. */
static void offer_joint(struct blame *blame)
{
    struct fixer *fixer = blame->fixer;
    struct rule_changes done = {0};
    bool is_loosened = false;
    for (uint32_t i = 0; i < blame->culprit_count; i++) {
        const struct rule *const *rule = &blame->culprits[i];
        const struct knobs knobs = knobs_of(fixer, rule, 1);
        turn_knobs(
            fixer, knobs,
            changes_joined(fixer, done, without(blame, rule + 1, blame->culprit_count - i - 1)), 1);
        const bool works = has_one_that_works(knobs);
        done = works ? changes_with(fixer, done, knob_change(fixer, knobs.at))
                     : changes_joined(fixer, done, blame->absences[number_of(blame, *rule)]);
        is_loosened |= works;
    }
    const bool is_least = blame->is_proved && !is_loosened && blame->culprit_count == 2 &&
                          blame->innocent == blame->suspect_count;
    make_offer(fixer, done, is_least ? "No one rule would do." : NULL);
}

/* Between two percentages lie others, so none is the least. */
static void offer_singles(struct blame *blame, struct knobs knobs)
{
    struct fixer *fixer = blame->fixer;
    bool *is_offered = ARENA_NEW(&fixer->arena, bool, fixer->scenario->rule_count);
    uint32_t left = is_offered ? MOST_RULE_FIXES : 0;
    EACH_IN (const struct knob, knob, knobs) {
        if (!left || !knob->works || is_offered[number_of(blame, knob->rule)])
            continue;
        const bool is_least =
            knob_is_least(knob) && !knob->is_percent && (blame->is_proved || knob->proved > 0);
        make_offer(fixer, changes_with(fixer, NO_CHANGES, knob_change(fixer, knob)),
                   is_least ? "No value between them has a layout." : NULL);
        is_offered[number_of(blame, knob->rule)] = true;
        left--;
    }
    for (uint32_t i = 0; left && i < blame->culprit_count; i++)
        if (!is_offered[number_of(blame, blame->culprits[i])]) {
            make_offer(fixer, blame->absences[number_of(blame, blame->culprits[i])],
                       blame->is_proved && blame->culprits[i]->bound_count == 0
                           ? "It has no bound to loosen."
                           : NULL);
            left--;
        }
}

/*
 * The sampler may do better with a looser bound than with none. So a rule of a conflict keeps its
 * knobs unless it is proved that it does not help to leave it out.
 */
static void loosen_suspects(struct blame *blame, struct knobs knobs)
{
    EACH_IN (struct knob, knob, knobs) {
        const enum verdict alone = blame->verdicts[number_of(blame, knob->rule)];
        knob->is_spent |= !knob->works && (alone == FAILS || (alone != WORKS && !blame->is_proved));
    }
    turn_knobs(blame->fixer, knobs, NO_CHANGES, MOST_RULE_FIXES);
}

/*
 * Gives each suspect a chance by itself, and returns whether one took it. An undecided trial takes
 * all its effort, so the likeliest go first. In an undecided run those are the switches. After a
 * proof they are the values next to those that an earlier round has proved to fail.
 */
static bool blame_singly(struct blame *blame, struct knobs knobs, uint32_t round)
{
    reopen_knobs(knobs);
    EACH_IN (struct knob, knob, knobs)
        knob->is_spent |= blame->verdicts[number_of(blame, knob->rule)] == FAILS;
    if (!blame->is_proved)
        try_nearest(blame->fixer, knobs, true);
    else if (round > 0 && try_nearest(blame->fixer, knobs, false))
        return true;
    blame_one(blame);
    loosen_suspects(blame, knobs);
    return blame->culprit_count || has_one_that_works(knobs);
}

/* Each round has more effort. Several rules give way only after each has had its own chance. */
static struct knobs find_culprits(struct blame *blame)
{
    struct fixer *fixer = blame->fixer;
    struct knobs knobs = knobs_of(fixer, blame->rules, blame->suspect_count);
    for (uint32_t round = 0; fixer_goes_on(fixer); round++, fixer->effort *= TRIAL_GROWTH) {
        const uint64_t doubts = fixer->doubts;
        if (blame_singly(blame, knobs, round))
            return knobs;
        if (blame->is_proved && round == 0 && fixer->doubts > doubts)
            continue;
        if (!blame->is_proved || blame->suspect_count > 0)
            blame_several(blame);
        if (blame->culprit_count) {
            knobs = knobs_of(fixer, blame->culprits, !blame->are_joint);
            turn_knobs(fixer, knobs, NO_CHANGES, 1);
            return knobs;
        }
        offer_reshapings(fixer);
        if (fixer->offers.count || fixer->doubts == doubts)
            break;
    }
    return (struct knobs){0};
}

static void search(struct blame *blame)
{
    struct fixer *fixer = blame->fixer;
    const struct knobs knobs = find_culprits(blame);
    if (blame->culprit_count == 0 && !has_one_that_works(knobs))
        return;
    if (blame->are_joint)
        offer_joint(blame);
    const uint64_t limit = fixer->budget.limit;
    fixer->budget.limit =
        fixer->budget.spent + (limit - MIN(fixer->budget.spent, limit)) / MAP_SHARE;
    offer_reshapings(fixer);
    fixer->budget.limit = limit;
    if (has_one_that_works(knobs))
        refine_knob(fixer, knobs.at);
    if (!blame->are_joint)
        offer_singles(blame, knobs);
}

static enum remedy remedy_of(const struct offer *offer)
{
    enum remedy remedy = LOOSENS;
    for (uint32_t i = 0; i < offer->changes.count; i++)
        remedy = MAX(remedy, offer->changes.at[i].remedy);
    return remedy;
}

static struct fix publish(struct fixer *fixer, const struct offer *offer, struct arena *arena)
{
    const char **settings = ARENA_NEW(arena, const char *, (size_t)offer->changes.count + 1);
    const char *text = "A map was found", *joint = " ";
    for (uint32_t i = 0; settings && i < offer->changes.count; i++) {
        const struct change *change = &offer->changes.at[i];
        settings[i] = arena_format(arena, "%s", change->setting);
        text = change->text ? fixer_format(fixer, "%s%s%s", text, joint, change->text) : text;
        joint = change->text ? ", and " : joint;
    }
    return (struct fix){
        settings,
        arena_format(arena, "%s. %s", text,
                     offer->proof ? offer->proof : "It is not proved that no less will do."),
        offer->proof != NULL};
}

static bool write_decision(struct blame *blame, struct decision *decision)
{
    struct fixer *fixer = blame->fixer;
    struct fix *fixes = ARENA_NEW(&decision->arena, struct fix, fixer->offers.count);
    struct breach *breaches = ARENA_NEW(&decision->arena, struct breach, blame->culprit_count);
    uint32_t count = 0;
    for (enum remedy remedy = LOOSENS; fixes && remedy < REMEDIES; remedy++)
        for (size_t i = 0; i < fixer->offers.count; i++)
            if (remedy_of(&fixer->offers.at[i]) == remedy)
                fixes[count++] = publish(fixer, &fixer->offers.at[i], &decision->arena);
    if (decision->arena.failed || fixer->arena.failed || fixer->no_memory)
        return false;
    for (uint32_t i = 0; i < blame->culprit_count; i++) {
        breaches[i].rule = blame->culprits[i];
        for (uint32_t j = 0; j < decision->breach_count; j++)
            if (decision->breaches[j].rule == breaches[i].rule)
                breaches[i] = decision->breaches[j];
    }
    decision->breaches = breaches;
    decision->breach_count = decision->outcome == OUTCOME_UNDECIDED ? blame->culprit_count : 0;
    decision->fixes = fixes;
    decision->fix_count = count;
    return decision->has_sought_fixes = true;
}

bool find_fixes(const struct scenario *scenario, const struct deciding *deciding, reloader *reload,
                void *data, struct decision *decision)
{
    const uint64_t slots = (uint64_t)map_cells(&scenario->map) * scenario->layer_count;
    struct fixer fixer = {
        scenario,
        {deciding->seed, deciding->threads, .engine = deciding->engine},
        reload,
        data,
        budget_new(deciding->clock,
                   MIN(deciding->max_nodes, FIXING_NODES + FIXING_NODES_FOR_A_SLOT * slots)),
        .effort = FIRST_TRIAL + TRIAL_FOR_A_SLOT * slots,
        .is_patient = deciding->clock && deciding->max_nodes == NO_NODE_LIMIT};
    struct blame blame = {&fixer, .is_proved = decision->outcome == OUTCOME_NONE};
    if (list_suspects(&blame, decision))
        search(&blame);
    const bool had_memory = write_decision(&blame, decision);
    decision->stats.nodes += fixer.budget.spent;
    free(fixer.offers.at);
    arena_free(&fixer.arena);
    return had_memory;
}
