/* Draws verified layouts with the sampler alone, and looks at them. */
#ifndef INLAY_TESTS_GENERATE_SAMPLING_H
#define INLAY_TESTS_GENERATE_SAMPLING_H

#include "generate/generate.h"
#include "support/scenarios.h"
#include "support/suite.h"

enum { SAMPLING_ATTEMPTS = 8 };

/* False if no attempt finds a layout. One that is found must hold. */
static inline bool try_to_sample(const struct scenario *scenario, struct sampling sampling,
                                 struct layout *layout)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct sample_report report;
    sampling.threads = 1;
    *layout = (struct layout){0};
    for (; sampling.attempt < SAMPLING_ATTEMPTS; sampling.attempt++)
        if (generate_attempt(scenario, &sampling, &budget, layout, &report) == OUTCOME_FOUND) {
            assert_layout_holds(scenario, layout);
            return true;
        }
    return false;
}

static inline struct layout sample(const struct scenario *scenario, uint64_t seed)
{
    struct layout layout;
    ck_assert_msg(try_to_sample(scenario, (struct sampling){.seed = seed}, &layout),
                  "%s: no layout for seed %u", scenario->path, (unsigned)seed);
    return layout;
}

static inline bool shows_part(const struct scenario *scenario, const struct layout *layout,
                              uint32_t cell, uint32_t part)
{
    const struct face *face =
        &scenario->faces[layout_layer(layout, scenario->parts[part].layer)[cell]];
    return face->tile == part || face->piece == part;
}

static inline uint32_t cells_showing(const struct scenario *scenario, const struct layout *layout,
                                     const char *name)
{
    const uint32_t part = part_named(scenario, name);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < layout->cells; cell++)
        count += shows_part(scenario, layout, cell, part);
    return count;
}

#endif
