/* [lock]: gates and their keys, for quests to list. */
#include "load/parts/selectors.h"
#include "load/steps.h"
#include "load/values.h"

static const struct key keys[] = {
    {"gate", .is_required = true},
    {"key", .is_required = true},
    {.name = "spent"},
    {0},
};

const struct section_kind lock_section = {"lock", NAME_ALWAYS, keys, NULL};

void load_locks(struct loader *loader)
{
    const section_list sections = sections_of(loader, &lock_section);
    loader->locks = SCRATCH_NEW(loader, struct lock, sections.count);
    for (uint32_t i = 0; i < sections.count; i++) {
        const struct section *section = sections.at[i];
        struct lock *lock = &loader->locks[i];
        loader_limit(loader, section->source, "[lock] sections", i + 1, MAX_RULES);
        names_add(loader, &loader->lock_names, section->name, i);
        lock->name = section->name;
        lock->gate = read_selector(loader, section_key(section, "gate"));
        lock->key = read_selector(loader, section_key(section, "key"));
        lock->is_spent = read_boolean(loader, section_key(section, "spent"), false);
    }
}
