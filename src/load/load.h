/* Reads a rule file into a scenario. All validation happens here, once. */
#ifndef INLAY_LOAD_LOAD_H
#define INLAY_LOAD_LOAD_H

#include "base/budget.h"
#include "scenario/scenario.h"

struct load_request {
    const char *path;
    const char *text; /* if not NULL it is loaded in place of the file, and `path` names it */
    size_t text_length;
    bool is_text_of_file; /* it was read from `path`, which is then not included again */
    const char *const *include_folders;
    size_t include_folder_count;
    /* Each is "SECTION.KEY=VALUE". A later one wins. */
    const char *const *settings;
    size_t setting_count;
    bool without_art;    /* no atlas, variant, autotile or paint is kept, nor its files opened */
    struct clock *clock; /* or NULL */
};

/* On failure the scenario is left zeroed, so scenario_free() is safe either way. */
bool load_scenario(const struct load_request *request, struct scenario *scenario,
                   struct messages *messages);

/* The area of a list of regions, such as "west !border". Its cells live in `arena`. */
bool load_area(const struct scenario *scenario, const char *list, struct arena *arena,
               struct area *area, struct messages *messages);

#endif
