/* Readies the process for however it was started: odd standard streams, or little memory. */
#ifndef INLAY_CLI_PROCESS_H
#define INLAY_CLI_PROCESS_H

#include <limits.h>
#include <stdbool.h>

void process_prepare(void);

/* That of the program's own file. False where the system does not tell. */
bool process_folder(char folder[PATH_MAX]);

#endif
