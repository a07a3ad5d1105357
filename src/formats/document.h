/*
 * A JSON or XML file as one kind of tree, that of JSON, with checked access to its values. The
 * first error in a document is reported; after it each accessor gives a harmless value.
 */
#ifndef INLAY_FORMATS_DOCUMENT_H
#define INLAY_FORMATS_DOCUMENT_H

#include <jansson.h>

#include "base/budget.h"
#include "io/file.h"

enum {
    MAX_LAYOUT_FILE_SIZE = 1 << 28, /* in any format, and of a file to import */
    MAX_JSON_VALUES = 20000000,
    MAX_JSON_CONTAINERS = 1 << 21,
    MAX_XML_DEPTH = 64,
    MAX_XML_ELEMENTS = 1 << 20,
    MAX_XML_ATTRIBUTES = 1 << 22
};

/* The `format` of inlay's own .json layout. */
enum { JSON_FORMAT = 1 };

/* Members that an XML element gains. No attribute can have such a name. */
#define ELEMENT_LINE "#line"
#define ELEMENT_NAME "#name"
#define ELEMENT_IGNORED "#ignored" /* the name of a child that the tree does not hold */

/* An attribute of an <image>, and the member of its owner that it is in JSON. */
struct image_key {
    const char *attribute, *member;
};

enum { IMAGE_KEY_COUNT = 4 };
extern const struct image_key IMAGE_KEYS[IMAGE_KEY_COUNT];

struct document {
    const char *path;
    struct messages *messages;
    struct clock *clock; /* or NULL */
    json_t *root;        /* an object */
    size_t size;         /* of the file */
    bool failed;
};

/* The file's first character tells XML from JSON. It ends with document_free() either way. */
bool document_read(struct document *document, const char *path, size_t limit,
                   struct source named_at, struct clock *clock, struct messages *messages);
void document_free(struct document *document);

/* The same for clean text that has been read. */
bool document_parse(struct document *document, const char *path, const struct bytes *text,
                    struct clock *clock, struct messages *messages);

/* For document_read(): makes the tree that Tiled would have saved as JSON. */
bool document_parse_xml(struct document *document, const struct bytes *text);

struct source document_source(const struct document *document, const json_t *node);

/* Returns false. */
bool document_error(struct document *document, const json_t *node, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Ends included. */
struct bounds {
    int64_t low, high;
};

#define REQUIRED INT64_MIN

/* A member of `node`, which XML gives as text; `fallback` where it is missing, unless REQUIRED. */
int64_t document_integer(struct document *document, const json_t *node, const char *key,
                         int64_t fallback, struct bounds bounds);
double document_real(struct document *document, const json_t *node, const char *key,
                     double fallback);
bool document_boolean(struct document *document, const json_t *node, const char *key);

/* "" where it is missing. */
const char *document_text(struct document *document, const json_t *node, const char *key);

/* NULL, which Jansson takes for an empty array, where it is missing. */
const json_t *document_list(struct document *document, const json_t *node, const char *key);

/* Whether `value` is a JSON number that is whole and within bounds. */
bool json_whole_number(const json_t *value, struct bounds bounds, int64_t *number);

/* From a number or its digits. A map of someone else's may have anything under that name. */
uint64_t json_seed(const json_t *value, uint64_t fallback);

#endif
