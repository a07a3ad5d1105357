/* [quest]: a level that can be won, with keys and gates. */
#include "load/rules.h"
#include "load/walks.h"

static const struct key keys[] = {
    {"from", .is_required = true},
    {"to", .is_required = true},
    {"through", .is_required = true},
    {.name = "visit"},
    {.name = "via"},
    {.name = "moves"},
    {.name = "deadly"},
    {"locks", .may_be_empty = true},
    {"traps", .slack = SLACK_WORD, .usual = "no", .word = "yes"},
    {"needed", .slack = SLACK_WORD, .usual = "yes", .word = "no"},
    {"order", .slack = SLACK_WORD, .word = "no"},
    {.name = "wander"},
    {.name = "avoid"},
    {0},
};

/* What a part is in a quest. */
struct lock_role {
    const char *lock, *role; /* NULL where it is neither a gate nor a key */
};

static void give_role(struct loader *loader, struct lock_role *roles, const struct selector *parts,
                      struct lock_role role, struct source source)
{
    loader_charge(loader, source, loader->scenario->part_count);
    for (uint32_t part = 0; part < loader->scenario->part_count; part++) {
        if (!selector_has(parts, part))
            continue;
        if (roles[part].lock) {
            LOAD_ERROR(loader, source, "'%s' is both a %s of [lock %s] and a %s of [lock %s]",
                       loader->parts[part].name, roles[part].role, roles[part].lock, role.role,
                       role.lock);
            return;
        }
        roles[part] = role;
    }
}

static void load_lock_list(struct loader *loader, const struct entry *entry, struct quest *quest)
{
    const token_list names = read_list(loader, entry);
    struct lock *locks = KEEP_NEW(loader, struct lock, names.count);
    struct lock_role *roles =
        SCRATCH_NEW(loader, struct lock_role, names.count ? loader->scenario->part_count : 0);
    struct names met = {0};
    quest->locks = locks;
    for (uint32_t i = 0; i < names.count; i++) {
        const struct token name = names.at[i];
        const uint32_t number =
            names_require(loader, &loader->lock_names, "lock", name.text, *name.source);
        if (number == NO_NUMBER)
            continue;
        if (names_add(loader, &met, name.text, i) != i) {
            LOAD_ERROR(loader, *name.source, "the lock '%s' is listed twice", name.text);
            continue;
        }
        const struct lock lock = locks[quest->lock_count++] = loader->locks[number];
        give_role(loader, roles, &lock.gate, (struct lock_role){lock.name, "gate"}, *name.source);
        give_role(loader, roles, &lock.key, (struct lock_role){lock.name, "key"}, *name.source);
    }
}

static void load_quest(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct quest *quest = &RULE_DATA(loader, rule, quest)->quest;
    quest->from = read_selector(loader, section_key(section, "from"));
    quest->to = read_selector(loader, section_key(section, "to"));
    quest->visit = read_selector(loader, section_key(section, "visit"));
    quest->deadly = read_selector(loader, section_key(section, "deadly"));
    quest->walk = read_walk(loader, section);
    quest->moves = read_moves(loader, section);
    load_lock_list(loader, section_key(section, "locks"), quest);
    quest->allows_traps = read_boolean(loader, section_key(section, "traps"), false);
    quest->gates_are_needed = read_boolean(loader, section_key(section, "needed"), true);
    quest->is_ordered = read_boolean(loader, section_key(section, "order"), false);
    lower_to(loader, (struct constraint){SUM_GROUP, .group = {.of = quest->from, {1, RANGE_OPEN}}});
    lower_to(loader, (struct constraint){SUM_GROUP, .group = {.of = quest->to, {1, RANGE_OPEN}}});
    lower_to(loader, (struct constraint){GRAPH_QUEST, .quest = *quest});
}

const struct section_kind quest_section = {"quest", NAME_OPTIONAL, keys, load_quest};
