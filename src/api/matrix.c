/* A scenario's matrix: its size, and exports of it. */
#include "api/scenario.h"
#include "api/write.h"
#include "compile/compile.h"
#include "formats/certificate.h"
#include "formats/dlx.h"
#include "io/path.h"
#include "prove/export.h"

/* `compiled` ends with compiled_free() either way. */
static inlay_status compile(inlay_context *context, const inlay_scenario *scenario,
                            struct compiled *compiled)
{
    const enum outcome outcome =
        compile_scenario(&scenario->inner, &(struct compile_options){0},
                         search_clock(context, scenario, "compiling"), compiled);
    if (compiled->too_large) {
        messages_error(&context->messages, FILE_SOURCE(scenario->inner.path),
                       "the matrix is past the limit of %d entries", DEFAULT_MAX_ENTRIES);
        messages_hint(&context->messages, "try a smaller map; generate never needs all the matrix");
        return INLAY_ERROR;
    }
    return search_status(context, outcome);
}

static void describe(struct stream *stream, const struct compiled *compiled)
{
    const struct matrix *matrix = &compiled->matrix;
    uint32_t kinds[COLUMN_EDGE + 1] = {0};
    for (uint32_t column = 0; column < matrix->column_count; column++)
        kinds[matrix->columns[column].kind]++;
    stream_format(stream, "rows: %u\n", matrix->row_count);
    stream_format(stream, "columns: %u (%u primary, %u secondary, %u with bounds, %u edges)\n",
                  matrix->column_count, kinds[COLUMN_PRIMARY], kinds[COLUMN_SECONDARY],
                  kinds[COLUMN_BOUNDED], kinds[COLUMN_EDGE]);
    stream_format(stream, "entries: %u\n", matrix->entry_count);
    for (uint32_t i = 0; i < compiled->watched_count; i++)
        if (i == 0 || compiled->watched[i]->rule != compiled->watched[i - 1]->rule)
            stream_format(stream, "watched: [%s]\n", compiled->watched[i]->rule->section);
}

inlay_status inlay_describe_matrix(inlay_context *context, const inlay_scenario *scenario,
                                   const char **text)
{
    call_begin(context);
    if (refuses_chunks(scenario, "compiled", &context->messages))
        return call_end_with_text(context, INLAY_ERROR, &MEMORY_STREAM, text);
    struct compiled compiled;
    struct stream stream = MEMORY_STREAM;
    const inlay_status status = compile(context, scenario, &compiled);
    if (status == INLAY_OK)
        describe(&stream, &compiled);
    compiled_free(&compiled);
    return call_end_with_text(context, status, &stream, text);
}

static inlay_status write_dlx(inlay_context *context, const inlay_scenario *scenario,
                              const char *path)
{
    struct messages *messages = &context->messages;
    struct compiled compiled;
    inlay_status status = compile(context, scenario, &compiled);
    if (status == INLAY_OK && compiled_is_exportable(&compiled, messages)) {
        const char *const *names =
            compiled_column_names(&compiled, &context->clock, &context->scratch);
        dlx_warn(&compiled.matrix, path, messages);
        struct stream *stream = outputs_open(&context->outputs, path, messages);
        if (!names || (stream && !dlx_write(stream, &compiled.matrix, names)))
            status = search_status(context, outcome_of_failure(&context->clock));
    }
    compiled_free(&compiled);
    return status;
}

static inlay_status write_cnf(inlay_context *context, const inlay_scenario *scenario,
                              const char *path)
{
    struct clauses clauses = {0};
    struct clock *clock = search_clock(context, scenario, "making the clauses");
    struct stream *stream = NULL;
    if (export_clauses(&scenario->inner, clock, &clauses, &context->messages))
        stream = outputs_open(&context->outputs, path, &context->messages);
    if (stream)
        cnf_write(stream, &clauses);
    clauses_free(&clauses);
    if (!stream && atomic_load(&clock->stop_reason) != STOP_NOT)
        return search_status(context, OUTCOME_UNDECIDED);
    return status_if(stream);
}

inlay_status inlay_write_matrix(inlay_context *context, const inlay_scenario *scenario,
                                const char *path)
{
    const struct writing writing = write_begin(context, scenario);
    inlay_status status = INLAY_ERROR;
    if (refuses_chunks(scenario, "compiled", writing.messages) ||
        !outputs_check(writing.outputs, path, writing.messages))
        return write_end(context, path, status);
    if (path_has_ending(path, ".dlx"))
        status = write_dlx(context, scenario, path);
    else if (path_has_ending(path, ".cnf"))
        status = write_cnf(context, scenario, path);
    else
        messages_error(writing.messages, NO_SOURCE,
                       "cannot write %s: the name of a matrix ends in .dlx or .cnf", path);
    return write_end(context, path, status);
}
