/* A map in each format. Files go to the page, and never to the disk. */
#ifndef INLAY_STUDIO_DOWNLOAD_H
#define INLAY_STUDIO_DOWNLOAD_H

#include "studio/call.h"

/* Each file that the call's context writes from now on joins the reply's "files". */
void files_into_reply(struct call *call);

/* Adds the "formats" of the scenario's maps, and the "stem" that their names start with. */
void describe_formats(struct call *call, const inlay_scenario *scenario);

#endif
