/* The studio: a server on the loopback address, for one page that follows a rule file. */
#ifndef INLAY_STUDIO_STUDIO_H
#define INLAY_STUDIO_STUDIO_H

#include "inlay.h"

/* All of it must outlive the studio. */
struct studio_options {
    const char *path;             /* of the rule file */
    const inlay_context *context; /* copied for each piece of work */
    const char *const *arguments; /* the options that a command needs to load the same rules */
    const uint64_t *seed;         /* to start with, or NULL for that of the rules */
    uint64_t fixing_ms;           /* the time limit of a search for fixes, or 0 */
    uint16_t port;                /* 0 for any that is free */
};

struct studio;

/* It serves on threads of its own. NULL, with errno set, if it cannot. */
struct studio *studio_open(const struct studio_options *options);

const char *studio_link(const struct studio *studio);

/* Cancels all work, and waits for it to end. */
void studio_close(struct studio *studio);

#endif
