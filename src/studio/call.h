/* One request of the page for a piece of work. Each runs on the thread of its connection. */
#ifndef INLAY_STUDIO_CALL_H
#define INLAY_STUDIO_CALL_H

#include <stdatomic.h>

#include "studio/reply.h"
#include "studio/shelf.h"
#include "studio/studio.h"

enum { PROGRESS_SLOTS = 16 };

/* How far the call is that the page gave this ticket. */
struct progress {
    int64_t ticket;
    char stage[64];
    double done;
};

/* What all calls share. */
struct workshop {
    struct studio_options options;
    struct shelf shelf;
    atomic_bool is_closing;
    pthread_mutex_t progress_lock;
    struct progress progress[PROGRESS_SLOTS];
};

/* As HTTP numbers them. What the library refuses is ANSWERED, with its messages. */
enum answer {
    ANSWERED = 200,
    MALFORMED = 400,
    NO_SUCH_JOB = 404,
    FORGOTTEN = 410,
    NO_MEMORY = 500
};

struct call {
    struct workshop *workshop;
    int socket;
    json_t *request;
    inlay_context *context;
    struct shelf_item *rules,
        *result; /* those that the request names; rules are else the result's */
    struct reply reply;
};

/* Does the job of that name. With ANSWERED, `*bytes` is the reply, to be given to free(). */
enum answer call_run(struct workshop *workshop, int socket, const char *name, json_t *request,
                     char **bytes, size_t *size);

/* The page cancels a call by closing its connection. */
bool call_is_wanted(const struct call *call);

/* Adds the status and the messages of a call of the library to the reply. True for INLAY_OK. */
bool call_note(struct call *call, inlay_status status);

/* A member of the request that is a whole number below `limit`. */
bool call_number(const struct call *call, const char *name, size_t limit, size_t *number);

bool call_seed(const struct call *call, uint64_t *seed);

/* The jobs. call.c says what each needs, and page/server.js what it answers. */
typedef enum answer job(struct call *call);
job job_load, job_watch, job_generate, job_fixes, job_measures, job_paint, job_redo, job_carry,
    job_cell, job_rule, job_shapes, job_download;

#endif
