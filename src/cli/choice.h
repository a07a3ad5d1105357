/* What a batch gathers for --sheet, --measures, --most and --least. */
#ifndef INLAY_CLI_CHOICE_H
#define INLAY_CLI_CHOICE_H

#include <pthread.h>

#include "cli/console.h"

struct choice {
    inlay_sheet *sheet;
    size_t measure;
    pthread_mutex_t lock; /* of all below */
    inlay_layout *best;   /* so far. No other map is kept */
    int64_t value;
    bool has_map;
};

/* False after an error. The choice ends with choice_free() either way. */
bool choice_start(struct choice *choice, const struct request *request);
void choice_free(struct choice *choice);

/* On any thread. If the layout is the best so far, it is swapped for the one before, or NULL. */
enum exit_code choice_add(struct choice *choice, const struct cli_job *job, inlay_layout **layout);

/* Within a group of writes: the sheet and the measures. */
enum exit_code choice_write(const struct choice *choice, const struct cli_job *job);

/* Says which map was chosen. It is an error if there were maps, and none had the measure. */
enum exit_code choice_tell(const struct choice *choice, const struct cli_job *job);

#endif
