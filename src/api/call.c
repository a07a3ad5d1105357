/* What a public call leaves in its context: messages, text and stats. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/context.h"
#include "io/text.h"

enum { MAX_QUOTED_BYTES = 200 };

void call_begin(inlay_context *context)
{
    messages_free(&context->messages);
    context->messages.supplier = context->supplier.find ? &context->supplier : NULL;
    context->messages.watcher = context->watcher.tell ? &context->watcher : NULL;
    arena_free(&context->scratch);
    context->shown_count = 0;
    context->subject[0] = '\0';
    context->clock.stage = NULL;
    atomic_store(&context->clock.stop_reason, STOP_NOT);
}

/* A long line is cut between two characters. */
static void quote_line(struct stream *stream, const char *line)
{
    line += strspn(line, " ");
    const size_t length = utf8_cut(line, strlen(line), MAX_QUOTED_BYTES);
    stream_format(stream, "    %.*s%s\n", (int)length, line, line[length] ? "..." : "");
}

static const char *format_message(struct arena *arena, const inlay_message *message)
{
    struct stream stream = MEMORY_STREAM;
    stream_text(&stream, message->file ? message->file : "inlay");
    if (message->line)
        stream_format(&stream, ":%u", message->line);
    stream_format(&stream, ": %s: %s\n", message->is_error ? "error" : "warning", message->text);
    if (message->line_text)
        quote_line(&stream, message->line_text);
    if (message->hint)
        stream_format(&stream, "  hint: %s\n", message->hint);
    return stream_keep_text(&stream, arena);
}

static bool show(inlay_context *context, inlay_message *shown, struct message message)
{
    inlay_message *next = &shown[context->shown_count++];
    *next = (inlay_message){.is_error = message.is_error,
                            .text = message.text,
                            .file = message.source.file,
                            .line = message.source.line,
                            .line_text = message.source.text,
                            .hint = message.hint};
    next->formatted = next->text ? format_message(&context->scratch, next) : NULL;
    return next->formatted;
}

/* Says how many messages of a kind were only counted. */
static bool show_rest(inlay_context *context, inlay_message *shown, bool is_error, size_t total)
{
    if (total <= MAX_MESSAGES)
        return true;
    const char *text =
        arena_format(&context->scratch, "%zu more are not shown", total - MAX_MESSAGES);
    return show(context, shown, (struct message){.is_error = is_error, .text = text});
}

static bool show_messages(inlay_context *context)
{
    const struct messages *messages = &context->messages;
    context->shown_count = 0;
    if (messages->list.count == 0)
        return true;
    inlay_message *shown = ARENA_NEW(&context->scratch, inlay_message, messages->list.count + 2);
    context->shown = shown;
    for (size_t i = 0; i < messages->list.count; i++)
        if (!shown || !show(context, shown, messages->list.at[i]))
            return false;
    return show_rest(context, shown, false, messages->warnings) &&
           show_rest(context, shown, true, messages->errors);
}

/* Allocates nothing. */
static void show_no_memory(inlay_context *context)
{
    const char *stage = context->clock.stage;
    snprintf(context->no_memory_text, sizeof context->no_memory_text, "out of memory%s%s%s",
             stage ? " while " : "", stage ? stage : "", context->subject);
    snprintf(context->no_memory_line, sizeof context->no_memory_line, "inlay: error: %s\n",
             context->no_memory_text);
    context->no_memory =
        (inlay_message){true, context->no_memory_line, .text = context->no_memory_text};
    context->shown = &context->no_memory;
    context->shown_count = 1;
}

inlay_status call_end(inlay_context *context, inlay_status status)
{
    if (context->messages.out_of_memory || !show_messages(context)) {
        show_no_memory(context);
        return INLAY_ERROR;
    }
    if (context->messages.errors == 0 || status == INLAY_UNDECIDED)
        return status;
    return atomic_load(&context->clock.stop_reason) == STOP_TIMEOUT ? INLAY_UNDECIDED : INLAY_ERROR;
}

inlay_status call_end_with_text(inlay_context *context, inlay_status status, struct stream *stream,
                                const char **text)
{
    const char *kept = stream_keep_text(stream, &context->scratch);
    if (!kept && clock_allows(stream->clock, &context->messages))
        messages_no_memory(&context->messages);
    status = call_end(context, status);
    *text = status == INLAY_OK ? kept : NULL;
    return status;
}

const inlay_message *inlay_message_at(const inlay_context *context, size_t number)
{
    return number < context->shown_count ? &context->shown[number] : NULL;
}

static const char *stopped_by(inlay_context *context)
{
    const int reason = atomic_load(&context->clock.stop_reason);
    if (reason != STOP_NOT)
        return reason == STOP_TIMEOUT ? "the time limit" : "cancelling";
    return context->messages.errors ? "the limit on matrix size" : "the node limit";
}

inlay_status search_status(inlay_context *context, enum outcome outcome)
{
    static const inlay_status STATUSES[] = {[OUTCOME_FOUND] = INLAY_OK,
                                            [OUTCOME_NONE] = INLAY_IMPOSSIBLE,
                                            [OUTCOME_UNDECIDED] = INLAY_UNDECIDED,
                                            [OUTCOME_NO_MEMORY] = INLAY_ERROR};
    static const char *const WORDS[] = {[OUTCOME_FOUND] = "done",
                                        [OUTCOME_NONE] = "impossible",
                                        [OUTCOME_UNDECIDED] = "undecided",
                                        [OUTCOME_NO_MEMORY] = "out of memory"};
    if (outcome == OUTCOME_NO_MEMORY)
        messages_no_memory(&context->messages);
    context->stats.seconds = clock_seconds(&context->clock);
    context->stats.stopped_by = outcome == OUTCOME_UNDECIDED ? stopped_by(context) : NULL;
    clock_trace(&context->clock, "%s after %" PRIu64 " nodes", WORDS[outcome],
                context->stats.nodes);
    return STATUSES[outcome];
}

const inlay_stats *inlay_latest_stats(const inlay_context *context)
{
    return &context->stats;
}
