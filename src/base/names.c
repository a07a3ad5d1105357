#include "base/names.h"

#include <string.h>

#include "base/ascii.h"
#include "base/numbers.h"
#include "base/random.h"

/* The slot that has the name, or the free one where it belongs. */
static uint32_t *find_slot(const struct names *names, const char *text)
{
    uint64_t hash = 0;
    for (const char *c = text; *c; c++)
        hash = (hash ^ (unsigned char)(names->keeps_case ? *c : to_lower(*c))) * 0x100000001B3U;
    for (hash = random_hash(hash, 0);; hash++) {
        uint32_t *slot = &names->slots[hash & (names->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const char *held = names->at[*slot - 1].text;
        if (names->keeps_case ? strcmp(held, text) == 0 : text_same(held, text))
            return slot;
    }
}

uint32_t names_find(const struct names *names, const char *text)
{
    const uint32_t place = names->slot_count ? *find_slot(names, text) : 0;
    return place ? names->at[place - 1].number : NO_NUMBER;
}

static bool grow(struct arena *arena, struct names *names)
{
    struct names larger = *names;
    larger.slot_count = MAX(names->slot_count * 2, 16);
    larger.slots = ARENA_NEW(arena, uint32_t, larger.slot_count);
    larger.at = ARENA_NEW(arena, struct name, larger.slot_count / 2);
    if (!larger.slots || !larger.at)
        return false;
    for (uint32_t i = 0; i < names->count; i++) {
        larger.at[i] = names->at[i];
        *find_slot(&larger, larger.at[i].text) = i + 1;
    }
    *names = larger;
    return true;
}

struct name *names_enter(struct arena *arena, struct names *names, const char *text,
                         uint32_t number)
{
    if (names->count * 2 >= names->slot_count && !grow(arena, names))
        return NULL;
    uint32_t *slot = find_slot(names, text);
    if (*slot == 0) {
        names->at[names->count++] = (struct name){text, number};
        *slot = (uint32_t)names->count;
    }
    return &names->at[*slot - 1];
}
