#include "formats/json_tree.h"

#include "io/stream.h"
#include "io/text.h"

json_t *with_element(json_t *array, json_t *element)
{
    if (json_array_append_new(array, element) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *with_member(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static int add_to_stream(const char *bytes, size_t size, void *stream)
{
    stream_write(stream, bytes, size);
    return 0;
}

const char *tree_lines(struct arena *arena, json_t *tree)
{
    struct stream out = MEMORY_STREAM;
    const bool is_whole = json_dump_callback(tree, add_to_stream, &out, JSON_INDENT(2)) == 0;
    json_decref(tree);
    stream_char(&out, '\n');
    const char *lines = stream_keep_text(&out, arena);
    return is_whole ? lines : NULL;
}

json_t *tree_string(const char *bytes)
{
    if (!bytes)
        return json_null();
    struct stream out = MEMORY_STREAM;
    while (*bytes) {
        const char *start = bytes;
        if (utf8_next(&bytes) == NO_CODE_POINT)
            stream_char(&out, '?');
        else
            stream_write(&out, start, (size_t)(bytes - start));
    }
    stream_char(&out, '\0');
    json_t *string = out.error ? NULL : json_string(out.buffer.at);
    stream_free(&out);
    return string;
}
