/* What the libFuzzer targets share. They run in a folder that fuzz/run has filled. */
#ifndef INLAY_FUZZ_HARNESS_H
#define INLAY_FUZZ_HARNESS_H

#include "inlay.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* One thread, a short search and small pictures. */
inlay_context *fuzz_context(void);

/* Ends the run as a finding, with the context's messages, unless `holds`. */
void require(const inlay_context *context, bool holds, const char *what);

/* Writes the file "input", to which fuzz/run has linked input.ENDING for each ending. */
void write_input(const uint8_t *data, size_t size);

/* Requires that each format that takes the layout gives it back. It changes the options. */
void write_and_read_back(inlay_context *context, const inlay_scenario *scenario,
                         const inlay_layout *layout);

#endif
