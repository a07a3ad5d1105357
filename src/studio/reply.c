#include "studio/reply.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 4, MOST_REPLY_BYTES = 1 << 30 };

void reply_set(struct reply *reply, const char *name, json_t *value)
{
    reply->has_failed |= json_object_set_new(reply->object, name, value) != 0;
}

void reply_push(struct reply *reply, json_t *array, json_t *value)
{
    reply->has_failed |= json_array_append_new(array, value) != 0;
}

json_t *reply_list(struct reply *reply, const char *name)
{
    if (!json_object_get(reply->object, name))
        reply_set(reply, name, json_array());
    return json_object_get(reply->object, name);
}

static bool append(struct reply *reply, const void *bytes, size_t size)
{
    if (size > MOST_REPLY_BYTES - reply->size)
        return false;
    if (reply->size + size >= reply->capacity) {
        const size_t capacity = reply->size * 2 + size + 1;
        char *grown = realloc(reply->bytes, capacity);
        if (!grown)
            return false;
        reply->bytes = grown;
        reply->capacity = capacity;
    }
    if (bytes)
        memcpy(reply->bytes + reply->size, bytes, size);
    else
        memset(reply->bytes + reply->size, 0, size);
    reply->size += size;
    return true;
}

json_t *reply_block(struct reply *reply, const void *bytes, size_t size)
{
    if (append(reply, NULL, -reply->size % ALIGNMENT) && append(reply, bytes, size))
        return json_pack("{s:I, s:I}", "at", (json_int_t)(reply->size - size), "size",
                         (json_int_t)size);
    reply->has_failed = true;
    return NULL;
}

static int append_json(const char *text, size_t size, void *reply)
{
    return append(reply, text, size) ? 0 : -1;
}

bool reply_finish(struct reply *reply)
{
    const uint32_t start = (uint32_t)reply->size;
    return !reply->has_failed &&
           json_dump_callback(reply->object, append_json, reply, JSON_COMPACT) == 0 &&
           append(reply, &start, sizeof start);
}

json_t *text_value(const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    char *plain = value || !text ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at > 0x7F)
            *at = '?';
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *texts_value(const char *const *texts)
{
    json_t *array = json_array();
    for (; *texts; texts++)
        if (json_array_append_new(array, text_value(*texts)) != 0) {
            json_decref(array);
            return NULL;
        }
    return array;
}

json_t *seed_value(uint64_t seed)
{
    return json_sprintf("%" PRIu64, seed);
}
