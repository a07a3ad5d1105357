#include "generate/cost/violations.h"

#include <stdlib.h>

#include "base/numbers.h"

static size_t home_of(const struct violations *set, uint64_t key)
{
    return (size_t)(key * 0x9E3779B97F4A7C15U >> 32) & (set->table_size - 1);
}

/* The slot that has a key, or that is free for it. */
static size_t find(const struct violations *set, uint64_t key)
{
    size_t slot = home_of(set, key);
    while (set->table[slot] && set->list.at[set->table[slot] - 1].key != key)
        slot = (slot + 1) & (set->table_size - 1);
    return slot;
}

uint32_t violations_get(const struct violations *set, uint64_t key)
{
    const uint32_t place = set->list.count ? set->table[find(set, key)] : 0;
    return place ? set->list.at[place - 1].amount : 0;
}

static bool make_room(struct violations *set)
{
    if (2 * (set->list.count + 1) > set->table_size) {
        const size_t size = MAX(4 * set->table_size, 64);
        uint32_t *table = memory_new(size, sizeof *table);
        if (!table)
            return false;
        free(set->table);
        set->table = table;
        set->table_size = size;
        for (uint32_t i = 0; i < set->list.count; i++)
            table[find(set, set->list.at[i].key)] = i + 1;
    }
    return LIST_RESERVE(set->list, set->list.count + 1);
}

/* The last of the list takes its place there. In the table, later keys move up into the gap. */
static void take_out(struct violations *set, size_t gap)
{
    const size_t mask = set->table_size - 1;
    const uint32_t place = set->table[gap];
    const struct violation last = set->list.at[set->list.count - 1];
    set->table[find(set, last.key)] = place;
    set->list.at[place - 1] = last;
    set->list.count--;
    for (size_t slot = (gap + 1) & mask; set->table[slot]; slot = (slot + 1) & mask) {
        const size_t home = home_of(set, set->list.at[set->table[slot] - 1].key);
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            set->table[gap] = set->table[slot];
            gap = slot;
        }
    }
    set->table[gap] = 0;
}

bool violations_set(struct violations *set, uint64_t key, uint32_t amount)
{
    if (!make_room(set))
        return false;
    const size_t slot = find(set, key);
    if (set->table[slot] && amount == 0) {
        take_out(set, slot);
    } else if (set->table[slot]) {
        set->list.at[set->table[slot] - 1].amount = amount;
    } else if (amount > 0) {
        set->list.at[set->list.count++] = (struct violation){key, amount};
        set->table[slot] = (uint32_t)set->list.count;
    }
    return true;
}

uint32_t violations_add(struct violations *set, uint64_t key, int32_t step, bool *has_failed)
{
    const uint32_t amount = violations_get(set, key) + (uint32_t)step;
    *has_failed |= !violations_set(set, key, amount);
    return amount;
}

void violations_clear(struct violations *set)
{
    while (set->list.count)
        take_out(set, find(set, set->list.at[set->list.count - 1].key));
}

void violations_free(struct violations *set)
{
    free(set->list.at);
    free(set->table);
    *set = (struct violations){0};
}
