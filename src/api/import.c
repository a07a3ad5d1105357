/* Starting a rule file from another tool's files. */
#include "formats/import/import.h"

#include "api/write.h"

inlay_status inlay_import(inlay_context *context, const char *path, const char *wangset,
                          const char *subset, const char *rules)
{
    const struct import_request request = {path, rules, wangset, subset};
    struct outputs *outputs = &context->outputs;
    struct writing writing;
    bool is_well = write_begin(context, NULL, &writing);
    clock_progress(writing.drawing.clock, "importing", -1);
    outputs->keep_existing = !context->options[INLAY_FORCE];
    is_well = is_well && import_rules(&request, outputs, writing.messages) &&
              context_note_inputs(context, outputs->inputs.at, outputs->inputs.count);
    return write_end(context, rules, status_if(is_well));
}
