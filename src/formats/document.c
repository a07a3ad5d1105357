#include "formats/document.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/numbers.h"
#include "io/stream.h"
#include "io/text.h"

/* Numbers are read as reals since a seed may not fit Jansson's integers. */
enum { JSON_FLAGS = JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, LONGEST_NUMBER = 127 };

#define EXACT_REALS (INT64_C(1) << 53)

/* Jansson can crash where memory runs out in a word, so the most that it may need is tried first.
 */
static bool has_room_for_tree(size_t values, size_t containers, size_t text_size)
{
    enum { VALUE_BYTES = 64, CONTAINER_BYTES = 320, COPIES_OF_TEXT = 4 };
    void *room = memory_new(
        values * VALUE_BYTES + containers * CONTAINER_BYTES + text_size * COPIES_OF_TEXT, 1);
    const bool has_room = room != NULL;
    free(room);
    return has_room;
}

/* A tree takes many times the memory of its text, so it is sized up before it is built. */
static bool check_json_size(struct document *document, const struct bytes *text)
{
    size_t values = 0, containers = 0;
    for (size_t i = 0; i < text->size; i++) {
        values += text->at[i] == ',' ? 1 : text->at[i] == '"';
        containers += text->at[i] == '[' || text->at[i] == '{';
    }
    if (values > MAX_JSON_VALUES || containers > MAX_JSON_CONTAINERS)
        return document_error(
            document, NULL,
            "this file is past the limit on JSON size, %d values and %d lists or objects",
            MAX_JSON_VALUES, MAX_JSON_CONTAINERS);
    return has_room_for_tree(values, containers, text->size) ||
           messages_no_memory(document->messages);
}

struct json_feed {
    struct bytes rest;
    struct budget work;
};

/* Ends the text early once the clock has stopped. */
static size_t feed_json(void *buffer, size_t size, void *data)
{
    struct json_feed *feed = data;
    size = budget_spend(&feed->work, size) ? MIN(size, feed->rest.size) : 0;
    memcpy(buffer, feed->rest.at, size);
    feed->rest = (struct bytes){feed->rest.at + size, feed->rest.size - size};
    return size;
}

/* A real cannot hold each digit of a large seed, so the root gets those as text. */
static bool keep_seed_digits(struct document *document, const char *text)
{
    static const char key[] = "\"seed\"";
    const double seed = json_number_value(json_object_get(document->root, "seed"));
    while (seed >= (double)EXACT_REALS && (text = strstr(text, key))) {
        text += strlen(key);
        text += strspn(text, " \t\n:");
        if (is_digit(*text) && (double)strtoull(text, NULL, 10) == seed)
            return json_object_set_new(document->root, "seed",
                                       json_stringn(text, strspn(text, DECIMAL_DIGITS))) == 0 ||
                   messages_no_memory(document->messages);
    }
    return true;
}

static bool parse_json(struct document *document, const struct bytes *text)
{
    json_error_t error;
    if (!check_json_size(document, text))
        return false;
    struct json_feed feed = {*text, budget_with_grace(document->clock)};
    errno = 0;
    document->root = json_load_callback(feed_json, &feed, JSON_FLAGS, &error);
    if (document->root)
        return keep_seed_digits(document, text->at);
    if (errno == ENOMEM || !error.text[0])
        return messages_no_memory(document->messages);
    if (!budget_allows(&feed.work, 0, document->messages))
        return false;
    const struct source source = {document->path, (uint32_t)MAX(error.line, 0), NULL};
    if (json_error_code(&error) == json_error_null_character ||
        json_error_code(&error) == json_error_null_byte_in_key)
        return messages_error(document->messages, source,
                              "a text here has the character \\u0000, which no text may have");
    return messages_error(document->messages, source, "this is not valid JSON: %s", error.text);
}

bool document_parse(struct document *document, const char *path, const struct bytes *text,
                    struct clock *clock, struct messages *messages)
{
    *document =
        (struct document){.path = path, .messages = messages, .clock = clock, .size = text->size};
    const char first = text->at[strspn(text->at, " \t\n")];
    if (first == '<' || first == '{')
        document->failed = !(first == '<' ? document_parse_xml : parse_json)(document, text);
    else
        document_error(
            document, NULL,
            first ? "this file is neither XML nor a JSON object: it starts with neither '<' nor '{'"
                  : "this file is empty");
    return !document->failed;
}

bool document_read(struct document *document, const char *path, size_t limit,
                   struct source named_at, struct clock *clock, struct messages *messages)
{
    struct bytes text;
    *document = (struct document){.path = path, .messages = messages, .failed = true};
    if (!text_read(path, limit, named_at, &text, messages))
        return false;
    document_parse(document, path, &text, clock, messages);
    free(text.at);
    return !document->failed;
}

void document_free(struct document *document)
{
    json_decref(document->root);
    document->root = NULL;
}

struct source document_source(const struct document *document, const json_t *node)
{
    return (struct source){document->path,
                           (uint32_t)json_integer_value(json_object_get(node, ELEMENT_LINE)), NULL};
}

/* Appends the way from `from` down to `node`, such as `.layers[2]`, if there is one. */
/* NOLINTNEXTLINE(misc-no-recursion): Jansson bounds the depth */
static bool write_place(struct stream *place, json_t *from, const json_t *node)
{
    const size_t length = place->buffer.count;
    void *member = json_object_iter(from);
    for (size_t i = 0; from != node && (member || i < json_array_size(from)); i++) {
        json_t *child = member ? json_object_iter_value(member) : json_array_get(from, i);
        if (json_is_object(child) || json_is_array(child)) {
            if (member)
                stream_format(place, "%s%s", length ? "." : "", json_object_iter_key(member));
            else
                stream_format(place, "[%zu]", i);
            if (write_place(place, child, node))
                return true;
            place->buffer.count = length;
        }
        member = json_object_iter_next(from, member);
    }
    return from == node;
}

/* JSON keeps no lines, so there the message starts with the way to the node. */
bool document_error(struct document *document, const json_t *node, const char *format, ...)
{
    if (document->failed)
        return false;
    document->failed = true;
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    struct stream way = MEMORY_STREAM;
    if (node && node != document->root && !json_object_get(document->root, ELEMENT_NAME) &&
        write_place(&way, document->root, node))
        stream_text(&way, ": ");
    const char *place = stream_keep_text(&way, &arena);
    if (text && place)
        messages_error(document->messages, document_source(document, node), "%s%s", place, text);
    else
        messages_no_memory(document->messages);
    arena_free(&arena);
    return false;
}

static bool is_whole(double real, struct bounds bounds, int64_t *number)
{
    if (real < (double)bounds.low || real > (double)bounds.high)
        return false;
    *number = (int64_t)real;
    return (double)*number == real;
}

bool json_whole_number(const json_t *value, struct bounds bounds, int64_t *number)
{
    return json_is_number(value) && is_whole(json_number_value(value), bounds, number);
}

/* XML allows "+1", ".5", "5." and "05". Jansson minds no locale, but needs JSON's form. */
static json_t *parse_number(const char *text)
{
    char spelled[LONGEST_NUMBER + 1];
    text = skip_blanks(text);
    const int is_negative = *text == '-';
    text += is_negative || *text == '+';
    if (!is_digit(text[*text == '.']))
        return NULL;
    text += strspn(text, "0");
    const int digits = (int)MIN(strspn(text, DECIMAL_DIGITS), LONGEST_NUMBER);
    const char *rest = text + digits + (text[digits] == '.' && !is_digit(text[digits + 1]));
    return snprintf(spelled, sizeof spelled, "%.*s%s%.*s%s", is_negative, "-", digits ? "" : "0",
                    digits, text, rest) <= LONGEST_NUMBER
               ? json_loads(spelled, JSON_FLAGS | JSON_DECODE_ANY, NULL)
               : NULL;
}

double document_real(struct document *document, const json_t *node, const char *key,
                     double fallback)
{
    const json_t *value = json_object_get(node, key);
    if (!value)
        return fallback;
    json_t *parsed = NULL;
    errno = 0;
    if (json_is_string(value))
        value = parsed = parse_number(json_string_value(value));
    if (!value && errno == ENOMEM && !document->failed)
        document->failed = !messages_no_memory(document->messages);
    if (!json_is_number(value))
        document_error(document, node, "'%s' is not a number such as 3 or 0.5", key);
    const double real = json_is_number(value) ? json_number_value(value) : fallback;
    json_decref(parsed);
    return real;
}

int64_t document_integer(struct document *document, const json_t *node, const char *key,
                         int64_t fallback, struct bounds bounds)
{
    int64_t number;
    if (!json_object_get(node, key)) {
        if (fallback != REQUIRED)
            return fallback;
        document_error(document, node, "'%s' is missing", key);
    } else if (is_whole(document_real(document, node, key, (double)bounds.low), bounds, &number)) {
        return number;
    }
    document_error(document, node,
                   "'%s' must be a whole number from %" PRId64 " to the limit of %" PRId64, key,
                   bounds.low, bounds.high);
    return bounds.low;
}

uint64_t json_seed(const json_t *value, uint64_t fallback)
{
    const char *text = json_string_value(value);
    int64_t seed;
    if (text && *text && !text[strspn(text, DECIMAL_DIGITS)])
        return strtoull(text, NULL, 10);
    return json_whole_number(value, (struct bounds){0, EXACT_REALS}, &seed) ? (uint64_t)seed
                                                                            : fallback;
}

bool document_boolean(struct document *document, const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    const char *text = json_string_value(value);
    if (!value || json_is_boolean(value))
        return json_is_true(value);
    if (text && (text_same(text, "true") || text_same(text, "false")))
        return text_same(text, "true");
    return document_integer(document, node, key, 0, (struct bounds){0, 1}) != 0;
}

const char *document_text(struct document *document, const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    if (value && !json_is_string(value))
        document_error(document, node, "'%s' is not text", key);
    return json_is_string(value) ? json_string_value(value) : "";
}

const json_t *document_list(struct document *document, const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    if (value && !json_is_array(value))
        document_error(document, node, "'%s' is not a list", key);
    return json_is_array(value) ? value : NULL;
}
