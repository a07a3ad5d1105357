/* inlay studio, as the program inlay-studio runs it. The rest of that program is src/cli. */
#include <errno.h>
#include <string.h>
#include <time.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "studio/studio.h"

enum { NAP_NANOSECONDS = 50000000, MOST_FIXING_MS = 10000 };

enum exit_code run_studio(const struct request *request)
{
    const struct studio_options options = {
        .path = request->operands[0],
        .context = request->context,
        .arguments = request->loading_arguments,
        .seed = request->given[OPTION_SEED] ? &request->first_seed : NULL,
        .fixing_ms = request->search_ms < MOST_FIXING_MS ? request->search_ms : MOST_FIXING_MS,
        .port = request->port};
    /* Here --timeout is for each search, and not for the whole run. */
    inlay_set_option(request->context, INLAY_DEADLINE_MS, 0);
    inlay_set_option(request->context, INLAY_TIMEOUT_MS, request->search_ms);
    struct studio *studio = studio_open(&options);
    if (!studio) {
        usage_error("cannot serve on port %u: %s", options.port, strerror(errno));
        if (options.port)
            usage_hint("without --port, the studio takes one that is free");
        return EXIT_ERROR;
    }
    printf("%s\n", studio_link(studio));
    const bool is_told = fflush(stdout) == 0;
    if (is_told && !request->given[OPTION_QUIET])
        fputs("Open this link in a browser. Ctrl-C closes the studio.\n", stderr);
    while (is_told && !is_interrupted())
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    studio_close(studio);
    return is_told ? EXIT_YES : EXIT_ERROR;
}
