/* A line of progress on a terminal, once the work has taken a second. One thread at a time. */
#ifndef INLAY_CLI_PROGRESS_H
#define INLAY_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Milliseconds since some fixed moment. */
uint64_t now_ms(void);

/* Without this call, or without a terminal, nothing is ever shown. */
void progress_start(void);

/* An inlay_progress. It cancels the work after Ctrl-C. */
bool progress_show(void *data, const char *stage, double done);

/* To be called before anything else is printed. */
void progress_erase(void);

#endif
