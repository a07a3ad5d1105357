/* Starting a rule file from another tool's files, or from samples. */
#include "formats/import/import.h"

#include "api/write.h"

/* Where only one of a width and a height is set, it is both. */
static int32_t side_option(const inlay_context *context, inlay_option wanted, inlay_option other)
{
    return (int32_t)(context->options[wanted] ? context->options[wanted] : context->options[other]);
}

static inlay_status import(inlay_context *context, struct import_request request)
{
    request.window_width = side_option(context, INLAY_WINDOW_WIDTH, INLAY_WINDOW_HEIGHT);
    request.window_height = side_option(context, INLAY_WINDOW_HEIGHT, INLAY_WINDOW_WIDTH);
    request.tile_width =
        side_option(context, INLAY_SCREENSHOT_TILE_WIDTH, INLAY_SCREENSHOT_TILE_HEIGHT);
    request.tile_height =
        side_option(context, INLAY_SCREENSHOT_TILE_HEIGHT, INLAY_SCREENSHOT_TILE_WIDTH);
    request.wants_pairs = context->options[INLAY_PAIRS];
    struct outputs *outputs = &context->outputs;
    write_begin(context, NULL);
    clock_progress(&context->clock, "importing", -1);
    outputs->keep_existing = !context->options[INLAY_FORCE];
    const bool is_well =
        import_rules(&request, outputs, &context->messages) &&
        context_note_inputs(context, outputs->inputs.list.at, outputs->inputs.list.count);
    return write_end(context, request.rules, status_if(is_well));
}

inlay_status inlay_import(inlay_context *context, const char *path, const char *wangset,
                          const char *subset, const char *rules)
{
    return import(context, (struct import_request){&path, 1, rules, wangset, .subset = subset});
}

inlay_status inlay_import_samples(inlay_context *context, const char *const *paths, size_t count,
                                  const char *rules)
{
    return import(context, (struct import_request){paths, count, .rules = rules});
}
