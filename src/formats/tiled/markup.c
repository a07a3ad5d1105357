#include "formats/tiled/markup.h"

#include <string.h>

#include "formats/document.h"
#include "io/text.h"

/* For each list of JSON: the element of an item, and the one round them all. */
static const struct list_form {
    const char *key, *element, *wrapper;
} list_forms[] = {{"properties", "property", "properties"},
                  {"animation", "frame", "animation"},
                  {"colors", "wangcolor", NULL},
                  {"cornercolors", "wangcornercolor", NULL},
                  {"edgecolors", "wangedgecolor", NULL},
                  {"layers", "layer", NULL},
                  {"objects", "object", NULL},
                  {"terrains", "terrain", "terraintypes"},
                  {"tiles", "tile", NULL},
                  {"tilesets", "tileset", NULL},
                  {"wangsets", "wangset", "wangsets"},
                  {"wangtiles", "wangtile", NULL}};

static void write_text(struct markup *markup, const char *text)
{
    static const char specials[] = "&<>\"\t\n\r";
    static const char *const escapes[] = {"&amp;", "&lt;",  "&gt;", "&quot;",
                                          "&#9;",  "&#10;", "&#13;"};
    while (*text) {
        const char *start = text, *special = strchr(specials, *text);
        const uint32_t point = utf8_next(&text);
        if (special)
            stream_text(markup->stream, escapes[special - specials]);
        else if (point < ' ' || point == 0xFFFE || point == 0xFFFF)
            markup->has_dropped = true;
        else
            stream_write(markup->stream, start, (size_t)(text - start));
    }
}

/* Truth is a word in the value of a property, and a digit elsewhere. */
static void write_value(struct markup *markup, const struct node *node)
{
    if (node->kind == NODE_INTEGER)
        stream_number(markup->stream, node->integer);
    else if (node->kind == NODE_LITERAL && strchr("tf", *node->text) &&
             (!node->key || strcmp(node->key, "value") != 0))
        stream_char(markup->stream, *node->text == 't' ? '1' : '0');
    else if (node->kind != NODE_LIST)
        write_text(markup, node->text);
    for (const struct node *item = node->first; item; item = item->next) {
        if (item->kind == NODE_OBJECT)
            write_value(markup, &(struct node){.kind = NODE_LIST, .first = item->first});
        else if (item->key || item->integer >= 0) /* a corner with no terrain is left empty */
            write_value(markup, item);
        if (item->next)
            stream_char(markup->stream, item->kind == NODE_OBJECT ? ' ' : ',');
    }
}

static void write_attribute(struct markup *markup, const char *name, const struct node *node)
{
    stream_char(markup->stream, ' ');
    stream_text(markup->stream, name);
    stream_text(markup->stream, "=\"");
    write_value(markup, node);
    stream_char(markup->stream, '"');
}

static void start_tag(const struct markup *markup, const char *opener, const char *element,
                      const char *closer)
{
    for (uint32_t level = 0; level < markup->depth; level++)
        stream_char(markup->stream, ' ');
    stream_text(markup->stream, opener);
    stream_text(markup->stream, element);
    stream_text(markup->stream, closer);
}

static bool is(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

static bool is_child(const struct node *member)
{
    if (member->kind == NODE_LIST)
        return !is(member->key, "wangid") && !is(member->key, "terrain");
    return member->kind == NODE_OBJECT || member->kind >= NODE_GRID || is(member->key, "image") ||
           is(member->key, "ellipse") || is(member->key, "point") || is(member->key, "capsule");
}

static bool is_attribute(const char *element, const char *key)
{
    for (size_t k = 0; k < IMAGE_KEY_COUNT; k++)
        if (is(key, IMAGE_KEYS[k].member))
            return false;
    if (is(key, "type"))
        return !strstr(element, "layer") && !strstr(element, "group") && !is(element, "tileset");
    return !is(key, "text");
}

static void write_image(struct markup *markup, const struct node *owner)
{
    start_tag(markup, "<", "image", "");
    for (size_t k = 0; k < IMAGE_KEY_COUNT; k++) {
        const struct node *member = node_member(owner, IMAGE_KEYS[k].member);
        if (member && is(member->key, "transparentcolor"))
            write_attribute(markup, "trans",
                            &(struct node){.kind = NODE_TEXT, .text = member->text + 1});
        else if (member)
            write_attribute(markup, IMAGE_KEYS[k].attribute, member);
    }
    stream_text(markup->stream, "/>\n");
}

static void write_list(struct markup *markup, const struct list_form *form, const struct node *list)
{
    if (form->wrapper) {
        start_tag(markup, "<", form->wrapper, ">\n");
        markup->depth++;
    }
    for (const struct node *item = list->first; item; item = item->next) {
        const char *type = is(form->key, "layers") ? node_text_of(item, "type") : "";
        const bool is_element =
            is(type, "objectgroup") || is(type, "imagelayer") || is(type, "group");
        markup_element(markup, is_element ? type : form->element, item);
    }
    if (form->wrapper) {
        markup->depth--;
        start_tag(markup, "</", form->wrapper, ">\n");
    }
}

static void write_child(struct markup *markup, const struct node *owner, const struct node *child)
{
    const struct list_form *form = list_forms, *end = list_forms + COUNT_OF(list_forms);
    while (form < end && !is(form->key, child->key))
        form++;
    if (child->kind >= NODE_GRID) {
        markup->write_bulk(markup, child);
    } else if (child->kind == NODE_OBJECT) {
        markup_element(markup, child->key, child);
    } else if (is(child->key, "image")) {
        write_image(markup, owner);
    } else if (form < end) {
        write_list(markup, form, child);
    } else {
        start_tag(markup, "<", child->key, "");
        if (child->kind == NODE_LIST)
            write_attribute(markup, "points", child);
        stream_text(markup->stream, "/>\n");
    }
}

void markup_element(struct markup *markup, const char *element, const struct node *node)
{
    bool has_children = false;
    start_tag(markup, "<", element, "");
    for (const struct node *member = node->first; member; member = member->next) {
        if (is_child(member))
            has_children = true;
        else if (is_attribute(element, member->key))
            write_attribute(markup, member->key, member);
    }
    if (is(element, "text")) {
        stream_char(markup->stream, '>');
        write_text(markup, node_text_of(node, "text"));
        stream_text(markup->stream, "</text>\n");
        return;
    }
    stream_text(markup->stream, has_children ? ">\n" : "/>\n");
    if (!has_children)
        return;
    markup->depth++;
    for (const struct node *member = node->first; member; member = member->next)
        if (is_child(member))
            write_child(markup, node, member);
    markup->depth--;
    start_tag(markup, "</", element, ">\n");
}

void markup_file(struct markup *markup, const char *element, const struct node *root,
                 const char *path, struct messages *messages)
{
    stream_text(markup->stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    markup_element(markup, element, root);
    if (markup->has_dropped)
        messages_warning(messages, FILE_SOURCE(path),
                         "some text has control characters, which XML cannot hold and leaves out");
}
