#include "studio/call.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

bool call_is_wanted(const struct call *call)
{
    char byte;
    const ssize_t count = recv(call->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return (count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR))) &&
           !atomic_load(&call->workshop->is_closing);
}

bool call_note(struct call *call, inlay_status status)
{
    static const char *const NAMES[] = {[INLAY_OK] = "ok",
                                        [INLAY_IMPOSSIBLE] = "impossible",
                                        [INLAY_ERROR] = "error",
                                        [INLAY_UNDECIDED] = "undecided",
                                        [INLAY_BROKEN] = "broken"};
    json_t *list = reply_list(&call->reply, "messages");
    const inlay_message *message;
    for (size_t i = 0; (message = inlay_message_at(call->context, i)); i++)
        reply_push(&call->reply, list,
                   json_pack("{s:b, s:o, s:o, s:I, s:o, s:o}", "isError", message->is_error, "text",
                             text_value(message->text), "file", text_value(message->file), "line",
                             (json_int_t)message->line, "lineText", text_value(message->line_text),
                             "hint", text_value(message->hint)));
    reply_set(&call->reply, "status", json_string(NAMES[status]));
    return status == INLAY_OK;
}

bool call_number(const struct call *call, const char *name, size_t limit, size_t *number)
{
    const json_t *value = json_object_get(call->request, name);
    *number = (size_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0 && *number < limit;
}

bool call_seed(const struct call *call, uint64_t *seed)
{
    const char *text = json_string_value(json_object_get(call->request, "seed"));
    if (!text || !*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return errno == 0;
}

/* Progress */

static struct progress *slot_of(const struct call *call, size_t ticket)
{
    return &call->workshop->progress[ticket % PROGRESS_SLOTS];
}

static bool on_progress(void *data, const char *stage, double done)
{
    const struct call *call = data;
    size_t ticket;
    if (call_number(call, "ticket", INT32_MAX, &ticket)) {
        struct progress progress = {(int64_t)ticket, .done = done};
        snprintf(progress.stage, sizeof progress.stage, "%s", stage);
        pthread_mutex_lock(&call->workshop->progress_lock);
        *slot_of(call, ticket) = progress;
        pthread_mutex_unlock(&call->workshop->progress_lock);
    }
    return call_is_wanted(call);
}

static enum answer job_progress(struct call *call)
{
    size_t ticket;
    if (!call_number(call, "of", INT32_MAX, &ticket))
        return MALFORMED;
    pthread_mutex_lock(&call->workshop->progress_lock);
    const struct progress progress = *slot_of(call, ticket);
    pthread_mutex_unlock(&call->workshop->progress_lock);
    const bool is_known = progress.ticket == (int64_t)ticket;
    reply_set(&call->reply, "stage", text_value(is_known ? progress.stage : ""));
    reply_set(&call->reply, "done", json_real(is_known && progress.done >= 0 ? progress.done : -1));
    return ANSWERED;
}

/* Dispatch */

enum need { NEEDS_RULES = 1, NEEDS_SCENARIO = 2, NEEDS_LAYOUT = 4, NEEDS_REPORT = 8 };

static const struct job_entry {
    const char *name;
    job *run;
    unsigned needs;
} JOBS[] = {
    {"load", job_load, 0},
    {"watch", job_watch, NEEDS_RULES},
    {"progress", job_progress, 0},
    {"generate", job_generate, NEEDS_SCENARIO},
    {"fixes", job_fixes, NEEDS_REPORT},
    {"measures", job_measures, NEEDS_LAYOUT},
    {"paint", job_paint, NEEDS_LAYOUT},
    {"redo", job_redo, NEEDS_LAYOUT},
    {"carry", job_carry, NEEDS_SCENARIO | NEEDS_LAYOUT},
    {"cell", job_cell, NEEDS_LAYOUT},
    {"rule", job_rule, NEEDS_SCENARIO},
    {"shapes", job_shapes, NEEDS_SCENARIO},
    {"download", job_download, NEEDS_LAYOUT},
};

static unsigned needs_met(const struct call *call)
{
    const struct shelf_item *rules = call->rules, *result = call->result;
    return (rules ? NEEDS_RULES : 0U) | (rules && rules->scenario ? NEEDS_SCENARIO : 0U) |
           (result && result->layout ? NEEDS_LAYOUT : 0U) |
           (result && result->report ? NEEDS_REPORT : 0U);
}

static enum answer run_job(struct call *call, const struct job_entry *entry)
{
    struct shelf *shelf = &call->workshop->shelf;
    const json_t *rules = json_object_get(call->request, "rules");
    const json_t *result = json_object_get(call->request, "result");
    if ((rules && !json_is_integer(rules)) || (result && !json_is_integer(result)) ||
        (rules && result && entry->run != job_carry))
        return MALFORMED;
    if (result && !(call->result = shelf_find(shelf, ITEM_RESULT, json_integer_value(result))))
        return FORGOTTEN;
    if (rules || result) {
        call->rules = shelf_find(shelf, ITEM_RULES,
                                 rules ? json_integer_value(rules) : call->result->rules->number);
        if (!call->rules)
            return FORGOTTEN;
    }
    if (entry->needs & ~needs_met(call))
        return MALFORMED;
    inlay_set_progress(call->context, on_progress, call);
    const enum answer answer = entry->run(call);
    return answer == ANSWERED && !reply_finish(&call->reply) ? NO_MEMORY : answer;
}

enum answer call_run(struct workshop *workshop, int socket, const char *name, json_t *request,
                     char **bytes, size_t *size)
{
    const struct job_entry *entry = NULL;
    for (size_t i = 0; i < sizeof JOBS / sizeof *JOBS; i++)
        entry = strcmp(JOBS[i].name, name) == 0 ? &JOBS[i] : entry;
    if (!entry || !json_is_object(request))
        return entry ? MALFORMED : NO_SUCH_JOB;
    struct call call = {workshop, socket, request, inlay_context_copy(workshop->options.context),
                        .reply = {.object = json_object()}};
    const enum answer answer = call.context ? run_job(&call, entry) : NO_MEMORY;
    inlay_context_free(call.context);
    shelf_release(&workshop->shelf, call.result);
    shelf_release(&workshop->shelf, call.rules);
    json_decref(call.reply.object);
    if (answer == ANSWERED) {
        *bytes = call.reply.bytes;
        *size = call.reply.size;
    } else {
        free(call.reply.bytes);
    }
    return answer;
}
