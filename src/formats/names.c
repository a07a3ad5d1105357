#include "formats/names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "io/stream.h"
#include "scenario/chunks.h"

enum { MAX_WIDTH_DIGITS = 2 };

enum field_kind { FIELD_UNKNOWN, FIELD_SEED, FIELD_LAYER, FIELD_X, FIELD_Y, FIELD_Z };

struct name_field {
    enum field_kind kind;
    const char *start, *end; /* `start` is NULL where there is none */
    int width;
};

static struct name_field read_field(const char *start, const char *end)
{
    static const char *const spellings[] = {[FIELD_SEED] = "{seed}",
                                            [FIELD_LAYER] = "{layer}",
                                            [FIELD_X] = "{x}",
                                            [FIELD_Y] = "{y}",
                                            [FIELD_Z] = "{z}"};
    static const char padded[] = "{seed:";
    struct name_field field = {FIELD_UNKNOWN, start, end, 0};
    for (enum field_kind kind = FIELD_SEED; kind < COUNT_OF(spellings); kind++)
        if (strncmp(start, spellings[kind], (size_t)(end - start)) == 0)
            field.kind = kind;
    if (strncmp(start, padded, strlen(padded)) == 0) {
        const char *digits = start + strlen(padded);
        digits += digits[0] == '0' && digits[1] != '}';
        const size_t count = strspn(digits, DECIMAL_DIGITS);
        if (count > 0 && count <= MAX_WIDTH_DIGITS && digits[count] == '}')
            field = (struct name_field){FIELD_SEED, start, end, (int)strtol(digits, NULL, 10)};
    }
    return field;
}

/* Braces round anything but a word in a file's own name, such as a GUID, are just text. */
static struct name_field next_field(const char *name)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (const char *start = name; (start = strchr(start, '{')); start++) {
        const char *after_word = start + 1 + strspn(start + 1, letters);
        const char *close = strchr(after_word, '}');
        if (after_word == start + 1 || !close || (close != after_word && *after_word != ':'))
            continue;
        const struct name_field field = read_field(start, close + 1);
        if (field.kind != FIELD_UNKNOWN || !strchr(close, '/'))
            return field;
    }
    return (struct name_field){0};
}

static bool has_field(const char *name, enum field_kind kind)
{
    for (struct name_field field; (field = next_field(name)).start; name = field.end)
        if (field.kind == kind)
            return true;
    return false;
}

bool name_has_seed(const char *name)
{
    return has_field(name, FIELD_SEED);
}

bool name_has_layer(const char *name)
{
    return has_field(name, FIELD_LAYER);
}

bool name_has_storey(const char *name)
{
    return has_field(name, FIELD_Z);
}

bool name_has_chunk(const char *name)
{
    return has_field(name, FIELD_X) || has_field(name, FIELD_Y);
}

const char *name_fill(struct arena *arena, const char *name, struct name_values values,
                      struct messages *messages)
{
    struct stream filled = MEMORY_STREAM;
    const char *rest = name;
    for (struct name_field field; (field = next_field(rest)).start; rest = field.end) {
        const bool is_place = field.kind == FIELD_X || field.kind == FIELD_Y;
        stream_write(&filled, rest, (size_t)(field.start - rest));
        if (field.kind == FIELD_SEED && values.seed) {
            stream_format(&filled, "%0*" PRIu64, field.width, *values.seed);
        } else if (field.kind == FIELD_LAYER && values.layer) {
            stream_text(&filled, values.layer);
        } else if (is_place && values.scenario && values.scenario->world) {
            const struct box chunks = chunks_of(values.scenario);
            stream_number(&filled, field.kind == FIELD_X ? chunks.x : chunks.y);
        } else if (field.kind == FIELD_Z && values.storey) {
            stream_number(&filled, *values.storey);
        } else if ((is_place || field.kind == FIELD_Z) && strchr(field.end, '/')) {
            stream_write(&filled, field.start, (size_t)(field.end - field.start));
        } else {
            messages_error(messages, NO_SOURCE, "%.*s cannot be filled in for %s",
                           (int)(field.end - field.start), field.start, name);
            messages_hint(messages,
                          is_place ? "{x} and {y} are the place of a chunk, and need --chunk"
                          : field.kind == FIELD_Z
                              ? "{z} is a storey, in the name of a .png of a 3D map"
                              : "the name of a layout to write may have {seed}, {seed:03} and "
                                "{layer}; that of a layout to read, {layer}");
            stream_free(&filled);
            return NULL;
        }
    }
    stream_text(&filled, rest);
    const char *path = stream_keep_text(&filled, arena);
    if (!path)
        messages_no_memory(messages);
    return path;
}
