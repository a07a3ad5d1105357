/* A loaded scenario, with its tiles in their public form. */
#ifndef INLAY_API_SCENARIO_H
#define INLAY_API_SCENARIO_H

#include "inlay.h"
#include "load/load.h"

struct inlay_scenario {
    struct scenario inner;        /* its arena holds the tiles too, or that of its world */
    struct load_request request;  /* what loads it again, even if its file was a pipe */
    const inlay_tile *tiles;      /* for each face */
    const uint32_t *listed_faces; /* one for each index that a tile has, in order */
    uint32_t listed_count;
    const inlay_sprite *sprites;
    const inlay_rule *rules;
    const char *const *measure_names;
    const uint32_t *measure_rules;
    uint32_t measure_count;
};

/* Each is false when memory runs out. */
bool list_measures(inlay_scenario *scenario);
bool list_rules(inlay_scenario *scenario);
bool list_sprites(inlay_scenario *scenario);

/* True, with an error, for a range of chunks. `what` is such as "counted". */
bool refuses_chunks(const inlay_scenario *scenario, const char *what, struct messages *messages);

#endif
