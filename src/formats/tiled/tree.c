#include "formats/tiled/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "formats/tiled/flags.h"
#include "formats/tiled/wang.h"
#include "io/path.h"
#include "io/text.h"

enum { DEEPEST = 12, MOST_MEMBERS = 64, NUMBER_SIZE = 32 };

/* Members by what they hold. Each word has a space on both sides. */
static const char NUMBERS[] =
    " columns compressionlevel duration gid height hexsidelength id imageheight imagewidth margin "
    "offsetx offsety opacity parallaxoriginx parallaxoriginy parallaxx parallaxy "
    "pixelsize probability rotation spacing tile tilecount tileheight "
    "tileid tilewidth width x y ";
static const char TRUTHS[] = " bold dflip hflip italic kerning locked preferuntransformed "
                             "repeatx repeaty rotate "
                             "strikeout underline vflip visible wrap ";
static const char OBJECTS[] = " grid objectgroup text tileoffset transformations ";
static const char LISTS[] = " animation colors cornercolors edgecolors objects terrains wangsets "
                            "wangtiles ";
static const char NEEDLESS[] = " data editorsettings encoding firstgid format propertytypes source "
                               "tiledversion tileproperties tilepropertytypes tiles version ";

struct copier {
    struct document *document;
    struct arena *arena;
    uint32_t depth;
    const char *skipped; /* members of the outermost object */
};

static bool is_among(const char *words, const char *key)
{
    const size_t length = strlen(key);
    for (const char *at = words; length > 0 && *at && (at = strstr(at + 1, key));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static const char *kept(const struct copier *copier, const char *text)
{
    const char *copy = arena_text(copier->arena, text, strlen(text));
    return copy ? copy : "";
}

/* Jansson spells a fraction, whatever the locale. */
struct node tree_number(struct arena *arena, const char *key, double value)
{
    if (value > -1e15 && value < 1e15 && value == (double)(int64_t)value)
        return (struct node){key, NODE_INTEGER, .integer = (int64_t)value};
    char text[NUMBER_SIZE] = "";
    json_t *real = json_real(value);
    arena->failed |=
        json_dumpb(real, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) == 0;
    json_decref(real);
    const char *copy = arena_text(arena, text, strlen(text));
    return (struct node){key, NODE_LITERAL, .text = copy ? copy : ""};
}

static struct node scalar(const struct copier *copier, const char *key, const json_t *value)
{
    if (json_is_boolean(value))
        return truth_node(key, json_is_true(value));
    if (json_is_number(value))
        return tree_number(copier->arena, key, json_number_value(value));
    return (struct node){key, NODE_TEXT,
                         .text =
                             json_is_string(value) ? kept(copier, json_string_value(value)) : ""};
}

static void leave_out(const struct copier *copier, const json_t *node, const char *what)
{
    messages_warning(copier->document->messages, document_source(copier->document, node),
                     "inlay does not know '%s', and leaves it out of Tiled maps", what);
}

static bool descend(struct copier *copier, const json_t *node)
{
    return (++copier->depth <= DEEPEST ||
            document_error(copier->document, node, "this is past the limit on nesting, which is %d",
                           DEEPEST)) &&
           !copier->document->failed && !copier->arena->failed;
}

static void copy_properties(struct copier *copier, json_t *given, const json_t *types,
                            struct node *owner);

static const char *type_of(const json_t *value)
{
    int64_t whole;
    if (json_is_number(value))
        return json_whole_number(value, (struct bounds){INT32_MIN, INT32_MAX}, &whole) ? "int"
                                                                                       : "float";
    if (json_is_object(value))
        return "class";
    return json_is_boolean(value) ? "bool" : "string";
}

/* The members of a class become its `properties`, as in XML. */
static struct node *copy_property(struct copier *copier, const char *name, const char *type,
                                  const json_t *holder, const char *key, struct node *owner)
{
    struct document *document = copier->document;
    json_t *given = json_object_get(holder, key);
    struct node value = scalar(copier, NULL, given);
    type = *type ? kept(copier, type) : type_of(given);
    if (json_is_array(given) || strcmp(type, "list") == 0) {
        leave_out(copier, holder, name);
        return NULL;
    }
    const bool is_empty = value.kind == NODE_TEXT && !*value.text;
    if (strcmp(type, "bool") == 0)
        value = truth_node(NULL, !is_empty && document_boolean(document, holder, key));
    else if (is_among(" int float object ", type))
        value = tree_number(copier->arena, NULL,
                            is_empty ? 0 : document_real(document, holder, key, 0));
    else if (strcmp(type, "file") == 0 && value.kind == NODE_TEXT && !is_empty)
        value.kind = NODE_PATH;
    else if (strcmp(type, "class") == 0)
        value = (struct node){.kind = NODE_LIST};
    struct node *property = node_property(copier->arena, owner, kept(copier, name), type, value);
    if (value.kind == NODE_LIST && descend(copier, holder))
        copy_properties(copier, given ? given : json_object_get(holder, "properties"), NULL,
                        property);
    copier->depth -= value.kind == NODE_LIST;
    return property;
}

/* From a list, or from a table of values by name, which may have one of types beside it. */
static void copy_properties(struct copier *copier, json_t *given, const json_t *types,
                            struct node *owner)
{
    struct document *document = copier->document;
    for (size_t p = 0; p < json_array_size(given); p++) {
        const json_t *node = json_array_get(given, p);
        const char *name = document_text(document, node, "name");
        const char *custom = document_text(document, node, "propertytype");
        struct node *property = copy_property(copier, name, document_text(document, node, "type"),
                                              node, "value", owner);
        if (*custom)
            node_text(copier->arena, property, "propertytype", kept(copier, custom));
    }
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at)) {
        const char *name = json_object_iter_key(at);
        copy_property(copier, name, document_text(document, types, name), given, name, owner);
    }
}

/* XML has "x,y x,y", which is a list of numbers in JSON once it has commas and brackets. */
static void copy_points(const struct copier *copier, const json_t *given, struct node *list)
{
    char *text =
        arena_format(copier->arena, "[%s]", document_text(copier->document, given, "points"));
    for (char *at = text; at && *at; at++)
        if (*at == ' ' && is_digit(at[-1]) && at[strspn(at, " ")] != ']')
            *at = ',';
    errno = 0;
    json_t *numbers = text ? json_loads(text, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    copier->arena->failed |= !numbers && errno == ENOMEM;
    const size_t count = json_array_size(given) + (json_array_size(numbers) + 1) / 2;
    bool is_good = numbers || copier->arena->failed;
    for (size_t p = 0; p < count; p++) {
        struct node *point = node_add(copier->arena, list, (struct node){0});
        for (size_t axis = 0; axis < 2; axis++) {
            const char *key = axis ? "y" : "x";
            const json_t *value = json_is_array(given)
                                      ? json_object_get(json_array_get(given, p), key)
                                      : json_array_get(numbers, 2 * p + axis);
            is_good &= json_is_number(value);
            node_add(copier->arena, point, scalar(copier, key, value));
        }
    }
    json_decref(numbers);
    if (!is_good)
        document_error(copier->document, given, "each point of a shape is two numbers");
}

static void copy_terrains(const struct copier *copier, const json_t *from, const char *key,
                          struct node *to)
{
    const bool is_wang = strcmp(key, "wangid") == 0;
    int64_t numbers[WANG_PLACES];
    if (!wang_numbers(copier->document, from, is_wang, numbers))
        return;
    struct node *list = node_add(copier->arena, to, (struct node){key, .kind = NODE_LIST});
    for (size_t n = 0; n < (is_wang ? WANG_PLACES : TERRAIN_CORNERS); n++)
        node_integer(copier->arena, list, NULL, numbers[n]);
}

static void copy_object(struct copier *copier, json_t *from, struct node *to);

static void copy_member(struct copier *copier, const json_t *from, const char *key, struct node *to)
{
    struct document *document = copier->document;
    struct arena *arena = copier->arena;
    json_t *value = json_object_get(from, key);
    if (is_among(NUMBERS, key)) {
        node_add(arena, to, tree_number(copier->arena, key, document_real(document, from, key, 0)));
    } else if (is_among(TRUTHS, key)) {
        node_add(arena, to, truth_node(key, document_boolean(document, from, key)));
    } else if (is_among(" capsule ellipse point ", key)) {
        if (!json_is_false(value))
            node_add(arena, to, truth_node(key, true));
    } else if (is_among(" polygon polyline ", key)) {
        copy_points(copier, value, node_add(arena, to, (struct node){key, .kind = NODE_LIST}));
    } else if (is_among(" terrain wangid ", key)) {
        copy_terrains(copier, from, key, to);
    } else if (is_among(" image template ", key)) {
        const char *path = kept(copier, document_text(document, from, key));
        node_add(arena, to, (struct node){key, *path ? NODE_PATH : NODE_TEXT, .text = path});
    } else if (strcmp(key, "transparentcolor") == 0) {
        const char *color = document_text(document, from, key);
        node_text(arena, to, key, arena_format(arena, "#%s", color + (*color == '#')));
    } else if (strcmp(key, "properties") == 0) {
        copy_properties(copier, value, json_object_get(from, "propertytypes"), to);
    } else if (strcmp(key, "layers") == 0) {
        copy_object(copier, json_array_get(value, 0),
                    node_add(arena, to, (struct node){.key = "objectgroup"}));
    } else if (is_among(LISTS, key)) {
        for (size_t i = 0; i < json_array_size(document_list(document, from, key)); i++)
            copy_object(copier, json_array_get(value, i), node_item(arena, to, key));
    } else if (is_among(OBJECTS, key) && json_is_object(value)) {
        copy_object(copier, value, node_add(arena, to, (struct node){.key = key}));
    } else if (json_is_object(value) || json_is_array(value) || !*key ||
               key[strspn(key, "abcdefghijklmnopqrstuvwxyz")]) {
        leave_out(copier, from, key);
    } else if (!json_is_null(value)) {
        node_add(arena, to, scalar(copier, key, value));
    }
}

static void copy_object(struct copier *copier, json_t *from, struct node *to)
{
    const char *unknown = json_string_value(json_object_get(from, ELEMENT_IGNORED));
    if (unknown && !is_among(NEEDLESS, unknown))
        leave_out(copier, from, unknown);
    if (json_object_get(from, "data") && json_object_get(from, "format"))
        messages_warning(copier->document->messages, document_source(copier->document, from),
                         "an image that is embedded in the file is left out of Tiled maps");
    if (json_object_size(from) > MOST_MEMBERS)
        document_error(copier->document, from, "this is past the limit of %d members",
                       MOST_MEMBERS);
    if (descend(copier, from))
        for (void *at = json_object_iter(from); at; at = json_object_iter_next(from, at))
            if (*json_object_iter_key(at) != '#' && !is_among(NEEDLESS, json_object_iter_key(at)) &&
                !(copier->depth == 1 && is_among(copier->skipped, json_object_iter_key(at))))
                copy_member(copier, from, kept(copier, json_object_iter_key(at)), to);
    copier->depth--;
}

/* Tiled 1.9 alone says `class` on tiles and objects. */
static void call_class_type(struct node *node)
{
    struct node *class = node_member(node, "class");
    if (class && !node_member(node, "type"))
        class->key = "type";
}

static void copy_tile(struct copier *copier, const struct tiled_tileset *tileset, const char *id,
                      struct node *root)
{
    struct node *tile = node_item(copier->arena, root, "tiles");
    copy_object(copier, json_object_get(tileset->tiles, id), tile);
    node_integer(copier->arena, tile, "id", (int64_t)(strtoul(id, NULL, 10) & TILED_ID_MASK));
    copy_properties(copier, json_object_get(json_object_get(tileset->node, "tileproperties"), id),
                    json_object_get(json_object_get(tileset->node, "tilepropertytypes"), id), tile);
    call_class_type(tile);
    const struct node *shapes = node_member(node_member(tile, "objectgroup"), "objects");
    EACH_CHILD (shape, shapes)
        call_class_type(shape);
}

const struct node *tileset_tree(const struct tiled_tileset *tileset, struct arena *arena)
{
    struct copier copier = {tileset->document, arena, 0, ""};
    struct node *root = node_add(arena, NULL, (struct node){0});
    json_t *tiles = tileset->tiles, *old = json_object_get(tileset->node, "tileproperties");
    copy_object(&copier, tileset->node, root);
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at))
        copy_tile(&copier, tileset, json_object_iter_key(at), root);
    for (void *at = json_object_iter(old); at; at = json_object_iter_next(old, at))
        if (!json_object_get(tiles, json_object_iter_key(at)))
            copy_tile(&copier, tileset, json_object_iter_key(at), root);
    return root;
}

const struct node *tree_of(struct document *document, json_t *from, const char *skipped,
                           struct arena *arena)
{
    struct node *root = node_add(arena, NULL, (struct node){0});
    copy_object(&(struct copier){document, arena, 0, skipped}, from, root);
    if (!*skipped)
        call_class_type(root);
    return root;
}

/* A property may name a file that is not there, or no file at all. */
static const char *moved(struct arena *arena, const char *given, const char *from, const char *to)
{
    if (strstr(given, "://"))
        return given;
    const char *target = path_given_by(arena, from, given);
    const char *way = target ? path_relative(arena, to, target) : NULL;
    if (way)
        return way;
    way = path_relative(arena, to, from);
    return way ? path_beside(arena, way, given) : given;
}

void tree_move(const struct node *tree, const char *from, const char *path, struct arena *arena,
               struct node *to)
{
    EACH_CHILD (child, tree) {
        struct node copy = *child;
        copy.first = copy.last = NULL;
        if (copy.kind == NODE_PATH)
            copy.text = moved(arena, copy.text, from, path);
        tree_move(child, from, path, arena, node_add(arena, to, copy));
    }
}
