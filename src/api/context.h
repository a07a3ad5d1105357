/* What a context holds, and the steps that open and close each public call. */
#ifndef INLAY_API_CONTEXT_H
#define INLAY_API_CONTEXT_H

#include "base/budget.h"
#include "base/texts.h"
#include "cover/search.h"
#include "inlay.h"
#include "io/output.h"
#include "render/drawing.h"

enum { OPTION_COUNT = INLAY_SPRITES + 1 };

struct inlay_context {
    uint64_t options[OPTION_COUNT];
    double deadline; /* by clock_now(), or 0 */
    inlay_progress *progress;
    inlay_trace *trace;
    void *progress_data, *trace_data;
    struct file_supplier supplier;
    struct file_watcher watcher;
    struct file_taker taker;
    struct texts include_folders, settings;
    struct texts inputs; /* each file that was read, once */

    /* Of the latest call. */
    struct messages messages;
    struct arena scratch;
    const inlay_message *shown;
    size_t shown_count;
    struct clock clock;
    char subject[72]; /* the map that it works on, as the end of a sentence */
    inlay_message no_memory;
    char no_memory_text[160], no_memory_line[192];
    inlay_stats stats;

    /* Of the writes that are under way. */
    struct outputs outputs;
    size_t earlier_outputs; /* how many of them are older than this call */
    bool is_holding, has_failed_write;
    struct texts written;
};

/* Forgets what the call before left. */
void call_begin(inlay_context *context);

/*
 * Publishes the messages. Gives `status`, or INLAY_ERROR if the call failed on its way, or
 * INLAY_UNDECIDED if it failed for lack of time.
 */
inlay_status call_end(inlay_context *context, inlay_status status);

static inline inlay_status status_if(bool succeeded)
{
    return succeeded ? INLAY_OK : INLAY_ERROR;
}

/* Ends a call whose result is the text in a memory stream. */
inlay_status call_end_with_text(inlay_context *context, inlay_status status, struct stream *stream,
                                const char **text);

/* Adds to the files that no output may replace. `paths` has none twice. */
bool context_note_inputs(inlay_context *context, const char *const *paths, size_t count);

/* Starts the context's clock for a load, a check or a write. The scenario may be NULL. */
struct clock *work_clock(inlay_context *context, const inlay_scenario *scenario, const char *stage);

/* The same for a search, which has a time limit of its own. */
struct clock *search_clock(inlay_context *context, const inlay_scenario *scenario,
                           const char *stage);

/* How the context would have pictures drawn. The scenario may be NULL. */
struct drawing picture_options(const inlay_context *context, const struct scenario *scenario);

/* The same with its threads, and a clock that is started as by work_clock(). */
struct drawing context_drawing(inlay_context *context, const inlay_scenario *scenario,
                               const char *stage);

/* $INLAY_TEMPLATES if it is set, else the folder that they are installed in. */
const char *template_folder(void);

uint64_t context_max_nodes(const inlay_context *context);
enum engine context_engine(const inlay_context *context);

/* The status for the outcome of a search. It also completes the context's stats. */
inlay_status search_status(inlay_context *context, enum outcome outcome);

#endif
