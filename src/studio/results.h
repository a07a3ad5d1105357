/* What a search came to, put on the shelf and told to the page. */
#ifndef INLAY_STUDIO_RESULTS_H
#define INLAY_STUDIO_RESULTS_H

#include "studio/call.h"

struct studio_search {
    inlay_status status;
    inlay_layout *layout;
    inlay_report *report;
    bool is_edit;
};

/* Directly after the library's call. It takes over the layout and the report. */
enum answer conclude(struct call *call, struct studio_search search);

#endif
