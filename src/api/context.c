/* Contexts and their settings. */
#include "api/context.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/scenario.h"
#include "base/threads.h"
#include "config.h"
#include "generate/generate.h"
#include "scenario/table.h"

/* How long a load or a write may pass the deadline, so that a map found just in time is kept. */
static const double GRACE_SECONDS = 0.1;

static const struct {
    const char *name;
    uint64_t highest;
} OPTIONS[OPTION_COUNT] = {
    [INLAY_THREADS] = {"the number of threads", MAX_THREADS},
    [INLAY_ENGINE] = {"the engine", INLAY_ENGINE_BITS},
    [INLAY_TIMEOUT_MS] = {"the time limit", UINT64_MAX},
    [INLAY_MAX_NODES] = {"the node limit", UINT64_MAX},
    [INLAY_COUNT_LIMIT] = {"the limit of a count", UINT64_MAX},
    [INLAY_SHARDS] = {"the number of shards", MAX_SHARDS},
    [INLAY_SHARD] = {"the shard, from 0,", MAX_SHARDS - 1},
    [INLAY_PLAN] = {"the storey of a plan", INT32_MAX},
    [INLAY_SCALE] = {"the scale", MAX_SCALE},
    [INLAY_TILE_WIDTH] = {"the width of a drawn tile", MAX_DRAWN_TILE_SIZE},
    [INLAY_TILE_HEIGHT] = {"the height of a drawn tile", MAX_DRAWN_TILE_SIZE},
    [INLAY_FORCE] = {"the option to force", 1},
    [INLAY_DEADLINE_MS] = {"the deadline", UINT64_MAX},
    [INLAY_WINDOW_WIDTH] = {"the width of a window", MAX_WINDOW_SIDE},
    [INLAY_WINDOW_HEIGHT] = {"the height of a window", MAX_WINDOW_SIDE},
    [INLAY_SCREENSHOT_TILE_WIDTH] = {"the width of a tile", MAX_DRAWN_TILE_SIZE},
    [INLAY_SCREENSHOT_TILE_HEIGHT] = {"the height of a tile", MAX_DRAWN_TILE_SIZE},
    [INLAY_SPRITES] = {"the option for sprites", 1},
    [INLAY_PAIRS] = {"the option for pairs", 1},
    [INLAY_WITHOUT_ART] = {"the option to do without art", 1},
};

const char *inlay_version(void)
{
    return PACKAGE_VERSION;
}

uint32_t inlay_generator(void)
{
    return GENERATOR_NUMBER;
}

static bool texts_copy(struct texts *copy, const struct texts *texts)
{
    for (size_t i = 0; i < texts->list.count; i++)
        if (!texts_add(copy, texts->list.at[i]))
            return false;
    return true;
}

inlay_context *inlay_context_new(void)
{
    inlay_context *context = memory_new(1, sizeof *context);
    if (context)
        context->stats.engine = "none";
    return context;
}

inlay_context *inlay_context_copy(const inlay_context *context)
{
    inlay_context *copy = inlay_context_new();
    if (!copy)
        return NULL;
    memcpy(copy->options, context->options, sizeof copy->options);
    copy->deadline = context->deadline;
    copy->supplier = context->supplier;
    copy->watcher = context->watcher;
    copy->taker = context->taker;
    inlay_set_progress(copy, context->progress, context->progress_data);
    inlay_set_trace(copy, context->trace, context->trace_data);
    if (texts_copy(&copy->include_folders, &context->include_folders) &&
        texts_copy(&copy->settings, &context->settings) &&
        texts_copy(&copy->inputs, &context->inputs))
        return copy;
    inlay_context_free(copy);
    return NULL;
}

void inlay_context_free(inlay_context *context)
{
    if (!context)
        return;
    call_begin(context);
    outputs_free(&context->outputs);
    texts_free(&context->include_folders);
    texts_free(&context->settings);
    texts_free(&context->inputs);
    texts_free(&context->written);
    free(context);
}

inlay_status inlay_set_option(inlay_context *context, inlay_option option, uint64_t value)
{
    call_begin(context);
    if ((size_t)option >= OPTION_COUNT)
        messages_error(&context->messages, NO_SOURCE, "this release has no option %d", (int)option);
    else if (value > OPTIONS[option].highest)
        messages_error(&context->messages, NO_SOURCE, "%s is past its limit of %" PRIu64,
                       OPTIONS[option].name, OPTIONS[option].highest);
    else if (option == INLAY_DEADLINE_MS)
        context->deadline = value ? clock_now() + (double)value / 1000 : 0;
    else
        context->options[option] = value;
    return call_end(context, INLAY_OK);
}

void inlay_set_progress(inlay_context *context, inlay_progress *callback, void *data)
{
    context->progress = callback;
    context->progress_data = data;
}

void inlay_set_trace(inlay_context *context, inlay_trace *callback, void *data)
{
    context->trace = callback;
    context->trace_data = data;
}

void inlay_set_file_reader(inlay_context *context, inlay_file_reader *callback, void *data)
{
    context->supplier = (struct file_supplier){callback, data};
}

void inlay_set_file_watcher(inlay_context *context, inlay_file_watcher *callback, void *data)
{
    context->watcher = (struct file_watcher){callback, data};
}

void inlay_set_file_writer(inlay_context *context, inlay_file_writer *callback, void *data)
{
    context->taker = (struct file_taker){callback, data};
}

static inlay_status add_text(inlay_context *context, struct texts *texts, const char *text)
{
    call_begin(context);
    work_clock(context, NULL, "storing a setting");
    return call_end(context,
                    status_if(texts_add(texts, text) || messages_no_memory(&context->messages)));
}

inlay_status inlay_add_include_folder(inlay_context *context, const char *folder)
{
    return add_text(context, &context->include_folders, folder);
}

inlay_status inlay_override(inlay_context *context, const char *setting)
{
    return add_text(context, &context->settings, setting);
}

bool context_note_inputs(inlay_context *context, const char *const *paths, size_t count)
{
    struct texts *inputs = &context->inputs;
    const size_t earlier = inputs->list.count;
    for (size_t i = 0; i < count; i++) {
        size_t known = 0;
        while (known < earlier && strcmp(inputs->list.at[known], paths[i]) != 0)
            known++;
        if (known == earlier && !texts_add(inputs, paths[i]))
            return messages_no_memory(&context->messages);
    }
    return true;
}

/* The seconds until `grace` after the deadline, as a clock takes them: 0 where there is none. */
static double time_left(const inlay_context *context, double grace)
{
    return context->deadline > 0 ? MAX(context->deadline + grace - clock_now(), DBL_MIN) : 0;
}

struct clock *work_clock(inlay_context *context, const inlay_scenario *scenario, const char *stage)
{
    struct clock *clock = &context->clock;
    clock_start(clock, time_left(context, GRACE_SECONDS), context->progress,
                context->progress_data);
    clock_progress(clock, stage, -1);
    clock->trace = context->trace;
    clock->trace_data = context->trace_data;
    if (scenario)
        snprintf(context->subject, sizeof context->subject, ", for a map of %.30s with %u %s",
                 map_size_text(&scenario->inner.map).text, scenario->inner.layer_count,
                 scenario->inner.layer_count == 1 ? "layer" : "layers");
    return clock;
}

struct clock *search_clock(inlay_context *context, const inlay_scenario *scenario,
                           const char *stage)
{
    struct clock *clock = work_clock(context, scenario, stage);
    const double own = (double)context->options[INLAY_TIMEOUT_MS] / 1000,
                 left = time_left(context, 0);
    clock->timeout = own > 0 && left > 0 ? MIN(own, left) : MAX(own, left);
    return clock;
}

struct drawing picture_options(const inlay_context *context, const struct scenario *scenario)
{
    const int32_t plan =
        scenario && map_is_3d(&scenario->map) ? (int32_t)context->options[INLAY_PLAN] : 0;
    return (struct drawing){.tile_width = (int32_t)context->options[INLAY_TILE_WIDTH],
                            .tile_height = (int32_t)context->options[INLAY_TILE_HEIGHT],
                            .scale = (int32_t)context->options[INLAY_SCALE],
                            .is_plan = plan > 0,
                            .storey = MAX(plan - 1, 0)};
}

struct drawing context_drawing(inlay_context *context, const inlay_scenario *scenario,
                               const char *stage)
{
    struct drawing drawing = picture_options(context, scenario ? &scenario->inner : NULL);
    drawing.clock = work_clock(context, scenario, stage);
    drawing.threads = inlay_threads(context);
    return drawing;
}

uint32_t inlay_threads(const inlay_context *context)
{
    const uint64_t threads = context->options[INLAY_THREADS];
    return threads ? (uint32_t)threads : threads_available();
}

uint64_t context_max_nodes(const inlay_context *context)
{
    const uint64_t nodes = context->options[INLAY_MAX_NODES];
    return nodes ? nodes : NO_NODE_LIMIT;
}

enum engine context_engine(const inlay_context *context)
{
    static const enum engine ENGINES[] = {[INLAY_ENGINE_AUTO] = ENGINE_AUTO,
                                          [INLAY_ENGINE_LINKS] = ENGINE_LINKS,
                                          [INLAY_ENGINE_BITS] = ENGINE_BITS};
    return ENGINES[context->options[INLAY_ENGINE]];
}
