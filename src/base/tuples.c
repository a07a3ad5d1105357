#include "base/tuples.h"

#include <string.h>

static bool grow(struct arena *arena, struct tuples *tuples)
{
    struct tuples grown = {tuples->length, tuples->count,
                           .slot_bits = tuples->slots ? tuples->slot_bits + 1 : 6};
    const size_t slots = (size_t)1 << grown.slot_bits;
    grown.members = arena_new(arena, slots / 2, tuples->length * sizeof *grown.members);
    grown.slots = ARENA_NEW(arena, uint32_t, slots);
    if (!grown.members || !grown.slots)
        return false;
    if (tuples->count)
        memcpy(grown.members, tuples->members,
               (size_t)tuples->count * tuples->length * sizeof *grown.members);
    for (uint32_t number = 0; number < grown.count; number++)
        *tuples_slot(&grown, tuple_at(&grown, number)) = number + 1;
    *tuples = grown;
    return true;
}

uint32_t tuples_enter(struct arena *arena, struct tuples *tuples, const uint32_t *tuple)
{
    if (tuples->count >= (UINT64_C(1) << tuples->slot_bits) / 2 && !grow(arena, tuples))
        return NO_TUPLE;
    uint32_t *slot = tuples_slot(tuples, tuple);
    if (!*slot) {
        memcpy(tuples->members + (size_t)tuples->count * tuples->length, tuple,
               tuples->length * sizeof *tuple);
        *slot = ++tuples->count;
    }
    return *slot - 1;
}
