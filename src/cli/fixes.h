/* Telling that there is no map, and then what would give one. */
#ifndef INLAY_CLI_FIXES_H
#define INLAY_CLI_FIXES_H

#include "cli/console.h"

/* Before a search. One that may need fixes ends a little before its time limit. */
void leave_time_for_fixes(struct cli_job *job, bool may_need_them);

/* Text at once. JSON waits for tell_fixes(). */
void tell_verdict(const struct cli_job *job, FILE *file, const inlay_report *report);

/* Looks for them unless --no-fix is given, and prints the rest of the report. */
void tell_fixes(const struct cli_job *job, FILE *file, inlay_report *report);

#endif
