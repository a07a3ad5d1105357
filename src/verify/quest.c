/* [quest]: tells what is wrong with it as a player would. */
#include "scenario/quest/quest.h"

#include "verify/check.h"

static const char *join(struct check *check, const char *list, const char *item)
{
    const char *joined =
        list && item ? arena_format(&check->scratch, "%s%s%s", list, *list ? " and " : "", item)
                     : NULL;
    check->out_of_memory |= !joined;
    return joined;
}

/* ", holding 2 of 'small-key', with 1 of 'door' open", or "" in a quest without locks. */
static const char *belongings(struct check *check, const struct quest *quest,
                              const struct quest_verdict *verdict)
{
    struct arena *arena = &check->scratch;
    const char *held = "", *opened = "";
    for (uint32_t i = 0; i < quest->lock_count; i++) {
        const struct lock *lock = &quest->locks[i];
        if (verdict->held[i] > 0)
            held = join(check, held,
                        lock->is_spent
                            ? arena_format(arena, "%u of '%s'", verdict->held[i], lock->key.text)
                            : arena_format(arena, "'%s'", lock->key.text));
        if (verdict->opened[i] > 0)
            opened = join(check, opened,
                          arena_format(arena, "%u of '%s'", verdict->opened[i], lock->gate.text));
    }
    const char *text = held && opened && quest->lock_count > 0
                           ? arena_format(arena, ", holding %s%s%s", *held ? held : "no key",
                                          *opened ? ", after opening " : "", opened)
                           : NULL;
    return text ? text : "";
}

static void report_loss(struct check *check, const struct quest *quest,
                        const struct quest_verdict *verdict)
{
    const struct survey survey = survey_of(check);
    const struct map_text start = cell_name(check->map, verdict->start);
    struct roster goals;
    if (roster_of(&survey, &quest->to, NO_AREAS, &goals) && goals.count == 0)
        report(check, NO_CELL, 0, "there is no '%s' to reach", quest->to.text);
    else if (survey_matches(&survey, &quest->deadly, verdict->start))
        report(check, verdict->start, 0, "a play that starts here is lost at once, on '%s'",
               quest->deadly.text);
    else if (verdict->thing)
        report(check, verdict->cell, verdict->thing->layer,
               "a play from %s never reaches '%s': it is stuck before this '%s'%s", start.text,
               quest->to.text, verdict->thing->name, belongings(check, quest, verdict));
    else
        report(check, verdict->cell, 0,
               "a play from %s never reaches '%s': it gets no nearer than here%s", start.text,
               quest->to.text, belongings(check, quest, verdict));
}

static void report_thing(struct check *check, const struct quest *quest,
                         const struct quest_verdict *verdict)
{
    const uint32_t cell = verdict->cell, layer = verdict->thing->layer;
    const char *name = verdict->thing->name;
    if (verdict->flaw == QUEST_START_ON_GATE)
        report(check, cell, layer, "a play starts inside the shut '%s'", name);
    else if (verdict->flaw == QUEST_UNVISITED)
        report(check, cell, layer, "no play from %s gets to this '%s' and on to '%s'",
               cell_name(check->map, verdict->start).text, name, quest->to.text);
    else if (verdict->flaw == QUEST_OUT_OF_ORDER)
        report(check, cell, layer, "a play can open this '%s' before any '%s'", name,
               verdict->lock->gate.text);
    else
        report(check, cell, layer, "this '%s' guards nothing: one can do without opening it", name);
}

/* The check's budget has a limit only for as long as this takes. */
static struct quest_verdict judge_within_steps(struct check *check, const struct quest *quest)
{
    const struct survey survey = survey_of(check);
    if (!check->quest_steps)
        return judge_quest(&survey, quest);
    struct budget *work = check->work;
    const uint64_t start = work->spent, allowed = quest_steps_allowed(check->max_nodes);
    work->limit = start + allowed - MIN(*check->quest_steps, allowed);
    work->next_poll = MIN(work->next_poll, work->limit);
    const struct quest_verdict verdict = judge_quest(&survey, quest);
    work->limit = NO_NODE_LIMIT;
    *check->quest_steps += work->spent - start;
    return verdict;
}

void check_quest(struct check *check)
{
    const struct quest *quest = &as_quest(check->rule)->quest;
    const struct quest_verdict verdict = judge_within_steps(check, quest);
    switch (verdict.flaw) {
    case QUEST_HOLDS:
        break;
    case QUEST_UNDECIDED:
        check->undecided = check->undecided ? check->undecided : check->rule;
        break;
    case QUEST_NO_START:
        report(check, NO_CELL, 0, "there is no '%s' to start from", quest->from.text);
        break;
    case QUEST_UNWINNABLE:
        report_loss(check, quest, &verdict);
        break;
    case QUEST_TRAP:
        report(check, verdict.cell, 0, "a play can get stuck here%s, and can then never reach '%s'",
               belongings(check, quest, &verdict), quest->to.text);
        break;
    case QUEST_START_ON_GATE:
    case QUEST_UNVISITED:
    case QUEST_OUT_OF_ORDER:
    case QUEST_NEEDLESS_GATE:
        report_thing(check, quest, &verdict);
        break;
    }
}
