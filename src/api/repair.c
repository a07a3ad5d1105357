/* Repairing a stored layout, and telling what changed. */
#include "api/layout.h"
#include "api/places.h"
#include "api/search.h"
#include "formats/json_tree.h"
#include "formats/report.h"

struct repair_job {
    inlay_context *context;
    const inlay_layout *from, *was;
    const char *keep_list; /* or NULL */
    const bool *listed;    /* the slots that the caller keeps, or NULL */
    struct original original;
    const bool *keep; /* or NULL, where nothing must stay */
    size_t painted;
};

/* The lowest layer must be covered, so a blank there says nothing. */
static const bool *find_unknown(const inlay_layout *layout, struct arena *arena)
{
    bool *is_unknown = ARENA_NEW(arena, bool, layout_slots(&layout->inner));
    for (size_t slot = 0; is_unknown && slot < layout_slots(&layout->inner); slot++)
        is_unknown[slot] =
            layout->inner.faces[slot] == BLANK &&
            (slot < layout->inner.cells || (layout->is_unknown && layout->is_unknown[slot]));
    return is_unknown;
}

/* A glyph that has stayed was not painted, even if its new neighbours suggest another turn. */
static bool was_painted(const struct repair_job *job, size_t slot)
{
    const struct face *faces = job->original.scenario->faces;
    const struct face *now = &faces[faces[job->from->inner.faces[slot]].look];
    const struct face *then = &faces[faces[job->was->inner.faces[slot]].look];
    return job->from->is_of_glyphs || job->was->is_of_glyphs ? now->glyph != then->glyph
                                                             : now != then;
}

/* The known slots that are listed or were painted. NULL after an error. */
static bool *find_fixed(struct repair_job *job)
{
    const struct layout *stored = job->original.stored;
    bool *is_fixed = ARENA_NEW(&job->context->scratch, bool, layout_slots(stored));
    if (!is_fixed) {
        messages_no_memory(&job->context->messages);
        return NULL;
    }
    for (size_t slot = 0; slot < layout_slots(stored); slot++) {
        if (job->original.is_unknown[slot])
            continue;
        const bool is_painted = job->was && was_painted(job, slot);
        job->painted += is_painted;
        is_fixed[slot] = is_painted || (job->listed && job->listed[slot]);
    }
    return is_fixed;
}

static bool refuse_fixed(const struct repair_job *job, size_t slot)
{
    const struct scenario *scenario = job->original.scenario;
    const struct face *face = &scenario->faces[job->original.stored->faces[slot]];
    const uint32_t cell = (uint32_t)(slot % job->original.stored->cells);
    messages_error(&job->context->messages, NO_SOURCE,
                   "'%s' at %s must stay, but it can lie only in a piece, and none fits there",
                   scenario->parts[part_shown(face)].name, cell_name(&scenario->map, cell).text);
    messages_hint(&job->context->messages, "paint all of the piece, or let that cell change");
    return false;
}

static bool prepare_repair(struct repair_job *job)
{
    struct messages *messages = &job->context->messages;
    struct arena *arena = &job->context->scratch;
    struct original *original = &job->original;
    if (job->was && job->was->scenario != job->from->scenario)
        return messages_error(messages, NO_SOURCE, "the two layouts are of different scenarios");
    *original = (struct original){&job->from->scenario->inner, &job->from->inner,
                                  .is_unknown = find_unknown(job->from, arena)};
    if (!original->is_unknown)
        return messages_no_memory(messages);
    bool *is_fixed = find_fixed(job);
    if (!is_fixed)
        return false;
    if (!original_assemble(original, is_fixed, arena))
        return messages_no_memory(messages);
    for (size_t slot = 0; slot < layout_slots(original->stored); slot++) {
        if (is_fixed[slot] && original->is_open[slot])
            return refuse_fixed(job, slot);
        job->keep = is_fixed[slot] ? is_fixed : job->keep;
    }
    spread_over_placements(original->scenario, &original->whole, is_fixed, true);
    return true;
}

static bool describe_clash(const struct repair_job *job, inlay_report *report)
{
    struct decision plain = report->decision;
    struct arena *arena = &report->decision.arena;
    struct stream out = MEMORY_STREAM;
    plain.conflict.needs_kept = false;
    const char *text = report_text(arena, job->original.scenario, &plain);
    stream_format(&out, "%sThe rules clash with what must not change: ", text ? text : "");
    if (job->keep_list)
        stream_format(&out, "what is kept ('%s')%s", job->keep_list, job->painted ? " and " : "");
    else if (job->listed)
        stream_text(&out, "the cells that are kept");
    if (job->painted)
        stream_format(&out, "the %zu painted cell%s", job->painted, job->painted == 1 ? "" : "s");
    stream_text(&out, ".\n");
    report->text = stream_keep_text(&out, arena);
    return report->text;
}

/* A cell that was not known, and has not changed on another layer, counts as drawn anew. */
static bool describe_changes(const struct original *original, inlay_report *report)
{
    const struct layout *layout = &report->decision.layout;
    struct arena *arena = &report->decision.arena;
    uint64_t *marks = ARENA_NEW(arena, uint64_t, bitset_words(layout->cells));
    uint32_t drawn = 0;
    for (uint32_t cell = 0; marks && cell < layout->cells; cell++) {
        const bool differs = original_differs(original, layout->faces, cell);
        bool is_new = false;
        for (size_t slot = cell; slot < layout_slots(layout); slot += layout->cells)
            is_new |= original->is_unknown[slot] && layout->faces[slot] != BLANK;
        if (differs || is_new)
            bitset_add(marks, cell);
        report->changed += differs;
        drawn += is_new && !differs;
    }
    report->changed_cells = marks;
    struct stream out = MEMORY_STREAM;
    stream_format(&out, "%s: %u cell%s changed",
                  report->changed || drawn ? "repaired" : "the layout keeps the rules already",
                  report->changed, report->changed == 1 ? "" : "s");
    if (drawn)
        stream_format(&out, ", and %u drawn anew", drawn);
    stream_char(&out, '\n');
    report->text = stream_keep_text(&out, arena);
    report->json =
        tree_lines(arena, json_pack("{s:s, s:I, s:I}", "verdict", "repaired", "changed",
                                    (json_int_t)report->changed, "drawn", (json_int_t)drawn));
    return report->text && report->json;
}

static bool describe_repair(const struct repair_job *job, inlay_report *report)
{
    if (report->decision.outcome == OUTCOME_FOUND)
        return describe_changes(&job->original, report);
    return search_describe(report) &&
           (!report->decision.conflict.needs_kept || describe_clash(job, report));
}

static inlay_status repair(struct repair_job job, uint64_t seed, inlay_layout **layout,
                           inlay_report **report)
{
    inlay_context *context = job.context;
    const inlay_layout *from = job.from;
    struct deciding deciding = {.seed = seed, .original = &job.original};
    if (!messages_failed(&context->messages) &&
        !refuses_chunks(from->scenario, "repaired", &context->messages) && prepare_repair(&job) &&
        job.keep) {
        deciding.kept = &job.original.whole;
        deciding.keep = job.keep;
    }
    inlay_status status;
    inlay_report *made = search_run(context, from->scenario, decide_generate, deciding, &status);
    inlay_layout *found = NULL;
    if (made)
        made->seed = made->decision.layout.seed = from->inner.seed;
    if (made && status == INLAY_OK && layout)
        found = layout_like(from, &made->decision.layout);
    if ((status == INLAY_OK && layout && !found) ||
        (made && report && !describe_repair(&job, made)))
        messages_no_memory(&context->messages);
    return search_end(context, status, found, made, layout, report);
}

inlay_status inlay_repair(inlay_context *context, const inlay_layout *from, const inlay_layout *was,
                          const char *keep, uint64_t seed, inlay_layout **layout,
                          inlay_report **report)
{
    call_begin(context);
    work_clock(context, from->scenario, "preparing the repair");
    const bool *listed = keep ? listed_places(context, &from->scenario->inner, keep) : NULL;
    return repair((struct repair_job){context, from, was, keep, .listed = listed}, seed, layout,
                  report);
}

inlay_status inlay_repair_cells(inlay_context *context, const inlay_layout *from, const bool *keep,
                                size_t count, uint64_t seed, inlay_layout **layout,
                                inlay_report **report)
{
    call_begin(context);
    work_clock(context, from->scenario, "preparing the repair");
    const bool *listed = flagged_places(context, &from->scenario->inner, keep, count);
    return repair((struct repair_job){context, from, .listed = listed}, seed, layout, report);
}

uint32_t inlay_changed_cells(const inlay_report *report)
{
    return report->changed;
}
