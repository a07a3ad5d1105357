#include "verify/verify.h"

#include <stdlib.h>

#include "verify/check.h"

/* About as long as a node of a search takes. */
enum { STEPS_IN_A_NODE = 64 };

typedef void checker(struct check *check);

static const struct {
    const char *subject;
    checker *run;
} basics[FAULT_RULE] = {
    [FAULT_COVER] = {"cover", check_cover},
    [FAULT_EDGE] = {"edges", check_edges},
    [FAULT_ON] = {"on", check_on},
    [FAULT_SYMMETRY] = {"symmetry", check_symmetry},
};

#define DEFINE_KIND(name, ...) const struct rule_kind name##_kind = {check_##name};
RULE_KINDS(DEFINE_KIND)

uint64_t quest_steps_allowed(uint64_t max_nodes)
{
    return STEPS_OF_GRACE + MIN(max_nodes, UINT64_MAX / 4 / STEPS_IN_A_NODE) * STEPS_IN_A_NODE;
}

static void run(struct check *check, checker *step)
{
    check->reported = 0;
    if (goes_on(check))
        step(check);
    check->out_of_memory |= check->scratch.failed;
    arena_free(&check->scratch);
}

enum outcome verify(const struct scenario *scenario, const struct layout *layout,
                    struct verifying how)
{
    struct faults *faults = how.faults;
    struct budget work = budget_with_grace(how.clock);
    struct check check = {scenario,
                          &scenario->map,
                          *layout,
                          .faults = faults,
                          .threads = how.threads,
                          .work = &work,
                          .quest_steps = how.quest_steps,
                          .max_nodes = how.max_nodes};
    clock_progress(how.clock, "verifying", -1);
    if (faults) {
        faults->rule_totals = ARENA_NEW(&faults->arena, size_t, scenario->rule_count);
        if (!faults->rule_totals)
            return OUTCOME_NO_MEMORY;
    }
    for (check.kind = FAULT_COVER; check.kind < FAULT_RULE; check.kind++)
        run(&check, basics[check.kind].run);
    for (uint32_t r = 0; r < scenario->rule_count; r++) {
        check.rule = &scenario->rules[r];
        run(&check, check.rule->kind->check);
        if (faults)
            faults->rule_totals[r] = check.reported;
    }
    arena_free(&check.lasting);
    if (check.out_of_memory)
        return OUTCOME_NO_MEMORY;
    if (!budget_spend(&work, 0))
        return OUTCOME_UNDECIDED;
    if (check.undecided && !check.is_broken) {
        if (faults)
            faults->undecided = check.undecided;
        return OUTCOME_UNDECIDED;
    }
    return check.is_broken ? OUTCOME_NONE : OUTCOME_FOUND;
}

const char *fault_subject(const struct fault *fault)
{
    return fault->rule ? fault->rule->section : basics[fault->kind].subject;
}

void faults_free(struct faults *faults)
{
    arena_free(&faults->arena);
    free(faults->list.at);
    *faults = (struct faults){0};
}
