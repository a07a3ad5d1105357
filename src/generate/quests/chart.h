/*
 * The map as its gates and one-way moves divide it. A district is a largest set of cells between
 * which one can go to and fro without passing a gate.
 */
#ifndef INLAY_GENERATE_CHART_H
#define INLAY_GENERATE_CHART_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"
#include "scenario/quest/quest.h"

enum { MOST_DISTRICTS = 64, FIRST_GATE_LABEL = 1 + MOST_DISTRICTS };

/* Sets of districts, and of gates, have a bit for each. */
struct chart {
    uint8_t *labels; /* of each cell: 0, 1 + its district, or FIRST_GATE_LABEL + its gate */
    uint32_t district_count, gate_count;
    struct district {
        struct box box;
        uint32_t size;
        uint64_t onward, back; /* the districts to which one-way moves lead, and from which */
    } districts[MOST_DISTRICTS];
    struct passage_gate {
        struct item item;
        uint32_t lock;
        uint64_t before, behind; /* the districts from which one enters it, and to which it leads */
    } gates[MAX_QUEST_GATES];
};

/*
 * Charts all that is linked with a cell or a gate. False if there are too many districts or gates.
 * The caller frees `labels` in any case.
 */
bool chart_draw(struct chart *chart, struct search *search, const struct tracker *tracker,
                uint32_t start);

/* The district of a cell, as a set. It is empty for a cell that is in none. */
static inline uint64_t district_at(const struct chart *chart, uint32_t cell)
{
    const uint32_t label = chart->labels[cell];
    return label && label < FIRST_GATE_LABEL ? UINT64_C(1) << (label - 1) : 0;
}

/* The districts that can be reached from some, or from which those can, past the open gates. */
uint64_t chart_reach(const struct chart *chart, uint64_t from, uint64_t open, bool is_backward);

#endif
