/*
 * An answer to the page: blocks of bytes, then a JSON object, then where that starts as four bytes.
 * The object names a block as {"at": N, "size": N}. Numbers are in this machine's byte order, which
 * is the browser's too.
 */
#ifndef INLAY_STUDIO_REPLY_H
#define INLAY_STUDIO_REPLY_H

#include <jansson.h>

#include "inlay.h"

/* `object` starts as json_object(), and the rest as zeros. */
struct reply {
    json_t *object;
    char *bytes;
    size_t size, capacity;
    bool has_failed; /* memory ran out, here or for a value that was given */
};

/* Both take over the value. */
void reply_set(struct reply *reply, const char *name, json_t *value);
void reply_push(struct reply *reply, json_t *array, json_t *value);

/* A new array in the object, which lasts as long as the reply. NULL is safe to push to. */
json_t *reply_list(struct reply *reply, const char *name);

/* Adds a block, and gives its name. It is a copy of `bytes`, or zeros for NULL. */
json_t *reply_block(struct reply *reply, const void *bytes, size_t size);

/* Completes `bytes`. False if anything has failed. */
bool reply_finish(struct reply *reply);

/* JSON's null for NULL. A name that is not UTF-8 gets a '?' for each byte past ASCII. */
json_t *text_value(const char *text);

/* Of a list that ends with NULL. */
json_t *texts_value(const char *const *texts);

/* As text, since JavaScript's numbers have too few digits. */
json_t *seed_value(uint64_t seed);

#endif
