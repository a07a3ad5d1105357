/*
 * Ctrl-C and its kin. The work is asked to stop, so that it can remove its temporary files and say
 * how far it got. The program then dies of the signal, as shells and Make expect.
 */
#ifndef INLAY_CLI_SIGNALS_H
#define INLAY_CLI_SIGNALS_H

#include <stdbool.h>

/* A signal that the program was started to ignore stays ignored. */
void signals_catch(void);
bool is_interrupted(void);

/* Work that is slow to stop is not waited for, unless it is between these two. */
void signals_hold(void);
void signals_release(void);

/* For a thread that cannot go on. The others stop as after a signal, and the program exits. */
_Noreturn void signals_exit(int code);

/* Returns only if no signal came. */
void signals_finish(void);

#endif
