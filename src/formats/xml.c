/* Reads XML into the tree of a document. No entity is expanded and no other file is loaded. */
#include "formats/document.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "io/stream.h"

enum treatment {
    AS_ITEM,   /* an object in its parent's list */
    AS_MEMBER, /* an object that is its parent's member */
    AS_PARENT, /* its attributes and children are its parent's */
    AS_IGNORED
};

struct element {
    const char *name;
    enum treatment treatment;
    const char *key;  /* in its parent */
    const char *type; /* the `type` that JSON gives it, or NULL */
};

static const struct element elements[] = {{"animation", AS_PARENT, NULL, NULL},
                                          {"capsule", AS_MEMBER, "capsule", NULL},
                                          {"chunk", AS_ITEM, "chunks", NULL},
                                          {"data", AS_PARENT, NULL, NULL},
                                          {"ellipse", AS_MEMBER, "ellipse", NULL},
                                          {"frame", AS_ITEM, "animation", NULL},
                                          {"grid", AS_MEMBER, "grid", NULL},
                                          {"group", AS_ITEM, "layers", "group"},
                                          {"image", AS_PARENT, NULL, NULL},
                                          {"imagelayer", AS_ITEM, "layers", "imagelayer"},
                                          {"layer", AS_ITEM, "layers", "tilelayer"},
                                          {"neighbor", AS_ITEM, "neighbors", NULL},
                                          {"neighbors", AS_PARENT, NULL, NULL},
                                          {"object", AS_ITEM, "objects", NULL},
                                          {"objectgroup", AS_ITEM, "layers", "objectgroup"},
                                          {"point", AS_MEMBER, "point", NULL},
                                          {"polygon", AS_MEMBER, "polygon", NULL},
                                          {"polyline", AS_MEMBER, "polyline", NULL},
                                          {"properties", AS_PARENT, NULL, NULL},
                                          {"property", AS_ITEM, "properties", NULL},
                                          {"subset", AS_ITEM, "subsets", NULL},
                                          {"subsets", AS_PARENT, NULL, NULL},
                                          {"terrain", AS_ITEM, "terrains", NULL},
                                          {"terraintypes", AS_PARENT, NULL, NULL},
                                          {"text", AS_MEMBER, "text", NULL},
                                          {"tile", AS_ITEM, "tiles", NULL},
                                          {"tileoffset", AS_MEMBER, "tileoffset", NULL},
                                          {"tiles", AS_PARENT, NULL, NULL},
                                          {"tileset", AS_ITEM, "tilesets", NULL},
                                          {"transformations", AS_MEMBER, "transformations", NULL},
                                          {"wangcolor", AS_ITEM, "colors", NULL},
                                          {"wangcornercolor", AS_ITEM, "cornercolors", NULL},
                                          {"wangedgecolor", AS_ITEM, "edgecolors", NULL},
                                          {"wangset", AS_ITEM, "wangsets", NULL},
                                          {"wangsets", AS_PARENT, NULL, NULL},
                                          {"wangtile", AS_ITEM, "wangtiles", NULL}};

const struct image_key IMAGE_KEYS[] = {{"source", "image"},
                                       {"trans", "transparentcolor"},
                                       {"width", "imagewidth"},
                                       {"height", "imageheight"}};

/* Expat reads a token again for each piece that it spans, so the pieces are large. */
enum { BYTES_AT_ONCE = 1 << 23 };

struct xml_reader {
    XML_Parser parser;
    struct document *document;
    json_t *open[MAX_XML_DEPTH]; /* the object of each open element; NULL where it is ignored */
    size_t depth, element_count;
    size_t data_depth;    /* of a layer's open <data>, or of the open <chunk> in that; or 0 */
    const char *text_key; /* the member that the text of the latest element becomes, or NULL */
    struct stream data;
    bool stopped;
};

static bool refuse_at(const struct document *document, uint32_t line, const char *what, int limit)
{
    return messages_error(document->messages, (struct source){document->path, line, NULL},
                          "this file is past the limit on XML %s, which is %d", what, limit);
}

static void refuse(struct xml_reader *reader, const char *what, int limit)
{
    refuse_at(reader->document, (uint32_t)XML_GetCurrentLineNumber(reader->parser), what, limit);
    reader->stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void stop_unless(struct xml_reader *reader, bool had_memory)
{
    if (had_memory)
        return;
    messages_no_memory(reader->document->messages);
    reader->stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static const char *key_of(const char *element, const char *attribute)
{
    for (size_t i = 0; strcmp(element, "image") == 0 && i < IMAGE_KEY_COUNT; i++)
        if (strcmp(attribute, IMAGE_KEYS[i].attribute) == 0)
            return IMAGE_KEYS[i].member;
    return attribute;
}

static bool set_attributes(json_t *object, const char *element, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        const char *key = key_of(element, attributes[0]);
        /* What is there may be an object that is still open. */
        if (!json_object_get(object, key) &&
            json_object_set_new(object, key, json_string(attributes[1])) != 0)
            return false;
    }
    return true;
}

static json_t *list_in(json_t *parent, const char *key)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

static json_t *add_object(struct xml_reader *reader, json_t *parent, const struct element *element)
{
    json_t *object = json_object();
    const int failure = element->treatment == AS_MEMBER
                            ? json_object_set_new(parent, element->key, object)
                            : json_array_append_new(list_in(parent, element->key), object);
    const json_int_t line = (json_int_t)XML_GetCurrentLineNumber(reader->parser);
    if (failure || json_object_set_new(object, ELEMENT_LINE, json_integer(line)) != 0 ||
        (element->type && json_object_set_new(object, "type", json_string(element->type)) != 0))
        return NULL;
    return object;
}

/* The oldest encoding has an element for each cell. It is kept as the text of the CSV encoding. */
static void add_cell(struct xml_reader *reader, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0)
        attributes += 2;
    stream_text(&reader->data, *attributes ? attributes[1] : "0");
    stream_char(&reader->data, ',');
}

static struct element element_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (strcmp(name, elements[i].name) == 0)
            return elements[i];
    return (struct element){name, AS_IGNORED, NULL, NULL};
}

static bool open_element(struct xml_reader *reader, const char *name, const char **attributes)
{
    json_t **object = &reader->open[reader->depth - 1];
    if (reader->depth == 1) {
        *object = reader->document->root =
            json_pack("{sssI}", ELEMENT_NAME, name, ELEMENT_LINE,
                      (json_int_t)XML_GetCurrentLineNumber(reader->parser));
    } else {
        const struct element element = element_named(name);
        if (!object[-1])
            return true;
        if (element.treatment == AS_IGNORED)
            return json_object_set_new(object[-1], ELEMENT_IGNORED, json_string(name)) == 0;
        if (strcmp(name, "text") == 0 || strcmp(name, "property") == 0)
            reader->text_key = *name == 't' ? "text" : "value";
        *object =
            element.treatment == AS_PARENT ? object[-1] : add_object(reader, object[-1], &element);
        if (strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0)
            reader->data_depth = reader->depth;
    }
    return *object && set_attributes(*object, name, attributes);
}

static void XMLCALL on_start(void *data, const char *name, const char **attributes)
{
    struct xml_reader *reader = data;
    if (reader->depth == MAX_XML_DEPTH) {
        refuse(reader, "nesting", MAX_XML_DEPTH);
        return;
    }
    reader->open[reader->depth++] = NULL;
    if (reader->data_depth && strcmp(name, "chunk") != 0) {
        if (strcmp(name, "tile") == 0)
            add_cell(reader, attributes);
        return;
    }
    reader->text_key = NULL;
    reader->data.buffer.count = 0;
    if (++reader->element_count > MAX_XML_ELEMENTS)
        refuse(reader, "elements", MAX_XML_ELEMENTS);
    else
        stop_unless(reader, open_element(reader, name, attributes));
}

static void XMLCALL on_end(void *data, const char *name)
{
    struct xml_reader *reader = data;
    (void)name;
    if (reader->stopped)
        return;
    const char *key = reader->depth-- == reader->data_depth ? "data" : reader->text_key;
    json_t *object = reader->open[reader->depth];
    if (!key)
        return;
    char *text = stream_take_text(&reader->data);
    if (reader->data_depth || !json_object_get(object, key))
        stop_unless(reader, json_object_set_new(object, key, json_string(text)) == 0);
    reader->data_depth = 0;
    reader->text_key = NULL;
    free(text);
}

static void XMLCALL on_text(void *data, const char *text, int length)
{
    struct xml_reader *reader = data;
    if (reader->data_depth || reader->text_key)
        stream_write(&reader->data, text, (size_t)length);
}

static void XMLCALL on_doctype(void *data, const char *name, const char *system_id,
                               const char *public_id, int has_declarations)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations)
        refuse(data, "entities and other declarations", 0);
}

/* Expat holds all of an element's attributes at once, so they are counted beforehand. */
static size_t count_equals_signs(const struct bytes *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++)
        count += text->at[i] == '=';
    return count;
}

bool document_parse_xml(struct document *document, const struct bytes *text)
{
    if (count_equals_signs(text) > MAX_XML_ATTRIBUTES)
        return refuse_at(document, 0, "attributes", MAX_XML_ATTRIBUTES);
    struct xml_reader reader = {
        .parser = XML_ParserCreate("UTF-8"), .document = document, .data = MEMORY_STREAM};
    if (!reader.parser)
        return messages_no_memory(document->messages);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool parsed = true;
    for (size_t at = 0; parsed && !reader.stopped && at < text->size; at += BYTES_AT_ONCE) {
        const size_t size = MIN(text->size - at, BYTES_AT_ONCE);
        parsed = XML_Parse(reader.parser, text->at + at, (int)size, at + size == text->size) ==
                 XML_STATUS_OK;
        reader.stopped |= at > 0 && !clock_allows(document->clock, document->messages);
    }
    const enum XML_Error error = XML_GetErrorCode(reader.parser);
    const uint32_t line = (uint32_t)XML_GetCurrentLineNumber(reader.parser);
    if (error == XML_ERROR_NO_MEMORY)
        messages_no_memory(document->messages);
    else if (!parsed && !reader.stopped)
        messages_error(document->messages, (struct source){document->path, line, NULL},
                       "this is not valid XML: %s", XML_ErrorString(error));
    XML_ParserFree(reader.parser);
    stream_free(&reader.data);
    return parsed && !reader.stopped;
}
