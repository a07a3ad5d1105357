/* Writing layouts, tile sets and depfiles, singly or in groups. */
#include "api/write.h"

#include "api/layout.h"
#include "formats/depfile.h"
#include "formats/names.h"
#include "generate/generate.h"
#include "io/path.h"

struct writing write_begin(inlay_context *context, const inlay_scenario *scenario)
{
    call_begin(context);
    struct outputs *outputs = &context->outputs;
    struct messages *messages = &context->messages;
    const struct drawing drawing = context_drawing(context, scenario, "writing");
    context->earlier_outputs = outputs->list.count;
    outputs->stream.clock = drawing.clock;
    outputs->keep_existing = false;
    outputs->taker = context->taker;
    texts_free(&outputs->inputs);
    outputs_protect(outputs, context->inputs.list.at, context->inputs.list.count, messages);
    if (scenario)
        outputs_protect(outputs, scenario->inner.files, scenario->inner.file_count, messages);
    return (struct writing){scenario ? &scenario->inner : NULL, drawing, GENERATOR_NUMBER, outputs,
                            messages};
}

/* What comes with a file, such as the tile set of a Tiled map, has another ending. */
static bool note_written(inlay_context *context, const char *name)
{
    const struct outputs *outputs = &context->outputs;
    for (size_t i = context->earlier_outputs; i < outputs->list.count; i++) {
        const char *path = outputs->list.at[i].path;
        if (path_has_ending(path, path_ending(name)) && !texts_add(&context->written, path))
            return messages_no_memory(&context->messages);
    }
    return true;
}

static void settle(inlay_context *context, bool keep)
{
    if (keep)
        outputs_commit(&context->outputs, &context->messages);
    outputs_free(&context->outputs);
}

inlay_status write_end(inlay_context *context, const char *name, inlay_status status)
{
    const bool is_well = status == INLAY_OK && !messages_failed(&context->messages) &&
                         outputs_close(&context->outputs, &context->messages) &&
                         (!context->is_holding || note_written(context, name));
    /* Showing a warning takes memory, and no file may be in place if that fails. */
    status = call_end(context, status == INLAY_OK ? status_if(is_well) : status);
    if (context->is_holding) {
        context->has_failed_write |= status != INLAY_OK;
        return status;
    }
    settle(context, status == INLAY_OK);
    return status == INLAY_OK && messages_failed(&context->messages) ? call_end(context, status)
                                                                     : status;
}

void inlay_begin_writes(inlay_context *context)
{
    settle(context, false);
    texts_free(&context->written);
    context->is_holding = true;
    context->has_failed_write = false;
}

inlay_status inlay_end_writes(inlay_context *context, bool keep)
{
    call_begin(context);
    if (keep && context->is_holding && context->has_failed_write)
        keep = messages_error(&context->messages, NO_SOURCE,
                              "no file was written, because one of them could not be");
    settle(context, keep);
    context->is_holding = false;
    return call_end(context, INLAY_OK);
}

const char *inlay_written_at(const inlay_context *context, size_t number)
{
    return number < context->written.list.count ? context->written.list.at[number] : NULL;
}

static enum layout_file file_kind(inlay_format format)
{
    return format == INLAY_INDEX_PNG ? LAYOUT_INDEX_PNG : LAYOUT_BY_ENDING;
}

inlay_status inlay_write_layout(inlay_context *context, const inlay_layout *layout,
                                inlay_format format, const char *name)
{
    const struct writing writing = write_begin(context, layout->scenario);
    const char *origin = layout->origin;
    const bool is_over = format == INLAY_BY_ENDING && origin &&
                         (name_has_layer(origin) || input_exists(origin, writing.messages));
    const bool is_well = is_over
                             ? write_layout_over(&writing, name, &layout->inner, origin, layout->at)
                             : write_layout(&writing, file_kind(format), name, &layout->inner);
    return write_end(context, name, status_if(is_well));
}

inlay_status inlay_check_output(inlay_context *context, const inlay_scenario *scenario,
                                inlay_format format, const char *name, uint64_t first_seed,
                                uint64_t last_seed)
{
    const struct writing writing = write_begin(context, scenario);
    if (first_seed != last_seed && !name_has_seed(name)) {
        messages_error(writing.messages, NO_SOURCE,
                       "each seed of the batch would write the same file, %s", name);
        messages_hint(writing.messages, "put {seed} or {seed:03} in the name");
        return write_end(context, name, INLAY_ERROR);
    }
    const bool is_well = check_layout_name(&writing, file_kind(format), name, first_seed);
    return write_end(context, name, status_if(is_well));
}

inlay_status inlay_check_file(inlay_context *context, const char *path)
{
    const struct writing writing = write_begin(context, NULL);
    return write_end(context, path,
                     status_if(outputs_check(writing.outputs, path, writing.messages)));
}

inlay_status inlay_write_tileset(inlay_context *context, const inlay_scenario *scenario,
                                 const char *path)
{
    const struct writing writing = write_begin(context, scenario);
    const bool is_written = context->options[INLAY_SPRITES] ? write_sprite_numbers(&writing, path)
                                                            : write_tileset(&writing, path);
    return write_end(context, path, status_if(is_written));
}

inlay_status inlay_write_depfile(inlay_context *context, const char *path,
                                 const char *const *targets, size_t target_count)
{
    const struct writing writing = write_begin(context, NULL);
    const bool is_well =
        write_depfile(writing.outputs, path, targets, target_count, writing.messages);
    return write_end(context, path, status_if(is_well));
}
