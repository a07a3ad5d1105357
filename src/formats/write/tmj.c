/* Writes a Tiled map as JSON or as Lua, which differ in little but their notation. */
#include <string.h>

#include "formats/write/notation.h"
#include "formats/write/tiled_export.h"

struct map_notation {
    struct notation notation;
    const struct layout_job *job;
};

/* Readers take for granted the members that Tiled always writes. */
struct usual_member {
    const char *key, *value;
    bool is_lua_only;
};

static const struct usual_member usual_in_map[] = {{"luaversion", "\"5.1\"", true}, {0}};
static const struct usual_member usual_in_tileset[] = {
    {"spacing", "0", false},    {"margin", "0", false}, {"tileoffset", "{x = 0, y = 0}", true},
    {"properties", "{}", true}, {"tiles", "{}", true},  {0}};
static const struct usual_member usual_in_layer[] = {{"type", "\"objectgroup\"", false},
                                                     {"name", "\"\"", false},
                                                     {"x", "0", false},
                                                     {"y", "0", false},
                                                     {"visible", "true", false},
                                                     {"opacity", "1", false},
                                                     {"offsetx", "0", true},
                                                     {"offsety", "0", true},
                                                     {"parallaxx", "1", true},
                                                     {"parallaxy", "1", true},
                                                     {"properties", "{}", true},
                                                     {0}};
static const struct usual_member usual_in_object[] = {
    {"name", "\"\"", false},    {"type", "\"\"", false},
    {"x", "0", false},          {"y", "0", false},
    {"width", "0", false},      {"height", "0", false},
    {"rotation", "0", false},   {"visible", "true", false},
    {"properties", "{}", true}, {0}};

static void note_usual(struct notation *notation, const struct node *node,
                       const struct usual_member *usual)
{
    for (; usual->key; usual++)
        if ((notation->is_lua || !usual->is_lua_only) && !node_member(node, usual->key))
            note_literal(notation, usual->key, usual->value);
}

static const char *shape_of(const struct node *object)
{
    static const char *const shapes[] = {"ellipse", "point", "polygon", "polyline", "text"};
    for (size_t s = 0; s < COUNT_OF(shapes); s++)
        if (node_member(object, shapes[s]))
            return shapes[s];
    return "rectangle";
}

/* `role` is the key of the node, or of its list. */
static void note_implied(struct notation *notation, const struct node *node, const char *role)
{
    if (strcmp(role, "objects") == 0) {
        if (!node_member(node, "template")) /* which gives what the object lacks */
            note_usual(notation, node, usual_in_object);
        if (notation->is_lua)
            note_text(notation, "shape", shape_of(node));
    } else if (strcmp(role, "layers") == 0 || strcmp(role, "objectgroup") == 0) {
        note_usual(notation, node, usual_in_layer);
        const char *type = node_text_of(node, "type");
        const bool has_objects = !*type || strcmp(type, "objectgroup") == 0;
        if (strcmp(type, "imagelayer") == 0 && !node_member(node, "image"))
            note_text(notation, "image", "");
        if (has_objects && !node_member(node, "objects"))
            note_literal(notation, "objects", notation->is_lua ? "{}" : "[]");
        if (has_objects && !node_member(node, "draworder"))
            note_text(notation, "draworder", "topdown");
    } else if (strcmp(role, "tilesets") == 0 && !node_member(node, "source")) {
        note_usual(notation, node, usual_in_tileset);
    } else if (strcmp(role, "map") == 0) {
        note_usual(notation, node, usual_in_map);
        if (!notation->is_lua)
            note_text(notation, "type", "map");
    }
}

static void note_node(struct map_notation *out, const char *key, const struct node *node,
                      const char *role);

/* Each property as a key with its value: always in Lua, and in JSON for the members of a class. */
static void note_table(struct map_notation *out, const char *key, const struct node *properties)
{
    note_open(&out->notation, key, ONE_LINE_OBJECT);
    for (const struct node *property = properties->first; property; property = property->next) {
        const struct node *members = node_member(property, "properties");
        if (members)
            note_table(out, node_text_of(property, "name"), members);
        else
            note_node(out, node_text_of(property, "name"), node_member(property, "value"), "");
    }
    note_close(&out->notation);
}

static void note_members(struct map_notation *out, const struct node *node, const char *role)
{
    const bool is_lua = out->notation.is_lua, is_property = strcmp(role, "properties") == 0;
    for (const struct node *member = node->first; member; member = member->next) {
        const char *key = member->key ? member->key : "";
        if ((is_lua || is_property) && strcmp(key, "properties") == 0)
            note_table(out, is_property ? "value" : "properties", member);
        else
            note_node(out, is_lua && strcmp(key, "objectgroup") == 0 ? "objectGroup" : key, member,
                      key);
    }
    note_implied(&out->notation, node, role);
}

static void note_object(void *out, const struct node *object)
{
    note_node(out, NULL, object, "objects");
}

/* The map, its tile sets and its layers have a line for each member, and for each item. */
static bool is_one_line(const struct notation *notation)
{
    return notation->depth > 3 || (notation->depth == 3 && notation->open[2].is_one_line);
}

static void note_node(struct map_notation *out, const char *key, const struct node *node,
                      const char *role)
{
    struct notation *notation = &out->notation;
    switch (node->kind) {
    case NODE_TEXT:
    case NODE_PATH:
        note_text(notation, key, node->text);
        return;
    case NODE_LITERAL:
        note_literal(notation, key, node->text);
        return;
    case NODE_INTEGER:
        note_number(notation, key, node->integer);
        return;
    case NODE_GRID:
    case NODE_GIDS: {
        const struct layout_job job = job_for_grid(out->job, node);
        if (notation->is_lua)
            note_text(notation, "encoding", "lua");
        note_grid(notation, key, &job, node->cells);
        return;
    }
    case NODE_OBJECT:
        note_open(notation, key,
                  is_one_line(notation) || key || strcmp(role, "properties") == 0 ? ONE_LINE_OBJECT
                                                                                  : AN_OBJECT);
        note_members(out, node, role);
        break;
    case NODE_LIST:
        note_open(notation, key, is_one_line(notation) ? ONE_LINE_LIST : A_LIST);
        for (const struct node *item = node->first; item; item = item->next)
            note_node(out, NULL, item, role);
        break;
    case NODE_OBJECTS:
        note_open(notation, key, A_LIST);
        feed_objects(out->job, node->feed, note_object, out);
        break;
    }
    note_close(notation);
}

static void write_map(const struct layout_job *job, bool is_lua)
{
    stream_text(job->stream, is_lua ? "return " : "");
    note_node(&(struct map_notation){{.stream = job->stream, .is_lua = is_lua}, job}, NULL,
              job->tiled->tree, "map");
}

void write_tmj(const struct layout_job *job)
{
    write_map(job, false);
}

void write_lua(const struct layout_job *job)
{
    write_map(job, true);
}
