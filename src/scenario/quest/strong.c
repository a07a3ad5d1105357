#include "scenario/quest/strong.h"

struct tarjan_frame {
    uint32_t node, cursor;
    uint32_t height; /* of the stack, with the node on it */
};

struct tarjan tarjan_new(const struct survey *survey, uint32_t nodes)
{
    struct tarjan tarjan = {survey, .frames = SURVEY_NEW(survey, struct tarjan_frame, nodes)};
    tarjan.lows = SURVEY_NEW(survey, uint32_t, nodes);
    tarjan.stack = SURVEY_NEW(survey, uint32_t, nodes);
    return tarjan;
}

struct strong_components strong_components_new(const struct survey *survey, uint32_t nodes)
{
    uint32_t *heads = SURVEY_NEW(survey, uint32_t, nodes);
    return (struct strong_components){heads, SURVEY_NEW(survey, uint32_t, nodes)};
}

/* Takes the frame's node and all above it off the stack. Returns the height that is left. */
static uint32_t close_component(const struct tarjan *tarjan, const struct strong_components *found,
                                const struct tarjan_frame *frame, uint32_t height)
{
    for (uint32_t next = NO_NODE; height >= frame->height;) {
        const uint32_t member = tarjan->stack[--height];
        tarjan->lows[member] = 0;
        found->heads[member] = frame->node + 1;
        found->nexts[member] = next;
        next = member;
    }
    return height;
}

uint32_t strong_head(const struct tarjan *tarjan, const struct strong_components *found,
                     uint32_t node, successor *next, const void *graph)
{
    uint32_t *lows = tarjan->lows, depth = 0, height = 0;
    for (uint32_t to = node; survey_goes_on(tarjan->survey, 1);) {
        if (found->heads[node])
            return found->heads[node] - 1;
        if (to == NO_NODE) {
            const struct tarjan_frame *left = &tarjan->frames[--depth];
            if (lows[left->node] == left->height)
                height = close_component(tarjan, found, left, height);
            to = left->node;
        } else if (!found->heads[to] && !lows[to]) {
            tarjan->stack[height++] = to;
            lows[to] = height;
            tarjan->frames[depth++] = (struct tarjan_frame){to, 0, height};
        }
        if (depth == 0)
            continue;
        struct tarjan_frame *frame = &tarjan->frames[depth - 1];
        if (lows[to])
            lows[frame->node] = MIN(lows[frame->node], lows[to]);
        to = next(graph, frame->node, &frame->cursor);
    }
    return NO_NODE;
}
