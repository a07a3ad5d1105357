#include "scenario/scenario.h"

#include <stdlib.h>

void scenario_free(struct scenario *scenario)
{
    arena_free(&scenario->arena);
    *scenario = (struct scenario){0};
}

uint32_t count_constraints(const struct scenario *scenario)
{
    uint32_t count = 0;
    for (uint32_t r = 0; r < scenario->rule_count; r++)
        count += scenario->rules[r].constraint_count;
    return count;
}

struct constraint *copy_constraints(const struct scenario *scenario, struct arena *arena)
{
    struct constraint *copies = ARENA_NEW(arena, struct constraint, count_constraints(scenario));
    struct constraint *next = copies;
    if (!copies)
        return NULL;
    EACH_CONSTRAINT (constraint, scenario)
        *next++ = *constraint;
    return copies;
}

uint32_t first_piece(const struct scenario *scenario)
{
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (scenario->parts[part].is_piece)
            return part;
    return BLANK;
}

void add_fitting_labels(const struct scenario *scenario, uint32_t label, enum side side,
                        uint64_t *labels)
{
    const struct label *own = &scenario->labels[label];
    for (uint32_t i = 0; i < own->partner_count; i++)
        bitset_add(labels, own->partners[i]);
    if (own->has_meets)
        return;
    bitset_add(labels, LABEL_ANY);
    const uint32_t mate = label_mate(scenario, label, side);
    if (!scenario->labels[mate].has_meets)
        bitset_add(labels, mate);
    for (uint32_t other = 0; label == LABEL_ANY && other < scenario->label_count; other++)
        if (!scenario->labels[other].has_meets)
            bitset_add(labels, other);
}

static int by_position(const void *a, const void *b)
{
    return point_compare(face_offset(a), face_offset(b));
}

uint32_t orientation_face(const struct scenario *scenario, uint32_t orientation, struct point at)
{
    const struct orientation *box = &scenario->orientations[orientation];
    const struct face wanted = {.x = at.x, .y = at.y, .z = at.z};
    const struct face *found = bsearch(&wanted, &scenario->faces[box->first_face], box->face_count,
                                       sizeof wanted, by_position);
    return found ? (uint32_t)(found - scenario->faces) : BLANK;
}
