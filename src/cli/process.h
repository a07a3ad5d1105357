/* Readies the process for however it was started: odd standard streams, or little memory. */
#ifndef INLAY_CLI_PROCESS_H
#define INLAY_CLI_PROCESS_H

void process_prepare(void);

#endif
