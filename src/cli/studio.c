/*
 * inlay studio, which hands over to the program inlay-studio. Only that one links libmicrohttpd,
 * since loading it and its TLS libraries would slow the start of every command.
 */
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/process.h"

enum exit_code run_studio(const struct request *request)
{
    char folder[PATH_MAX], program[2 * PATH_MAX] = "inlay-studio";
    if (process_folder(folder))
        snprintf(program, sizeof program, "%s/inlay-studio", folder);
    execvp(program, request->argv);
    if (errno == ENOENT) {
        usage_error("this inlay was built without the studio");
        usage_hint("install libmicrohttpd-dev, and build again without --without-studio");
    } else {
        usage_error("cannot run %s: %s", program, strerror(errno));
    }
    return EXIT_ERROR;
}
