#include "formats/tiled/node.h"

#include <string.h>

#include "base/names.h"

struct node *node_member(const struct node *parent, const char *key)
{
    struct node *member = parent ? parent->first : NULL;
    while (member && (!member->key || *member->key != *key || strcmp(member->key, key) != 0))
        member = member->next;
    return member;
}

const char *node_text_of(const struct node *parent, const char *key)
{
    const struct node *member = node_member(parent, key);
    return member && member->kind >= NODE_TEXT && member->kind <= NODE_LITERAL && member->text
               ? member->text
               : "";
}

int64_t node_integer_of(const struct node *parent, const char *key)
{
    const struct node *member = node_member(parent, key);
    return member && member->kind == NODE_INTEGER ? member->integer : 0;
}

struct node *node_named(const struct node *list, const char *name)
{
    struct node *item = list ? list->first : NULL;
    while (item && strcmp(node_text_of(item, "name"), name) != 0)
        item = item->next;
    return item;
}

void node_remove(struct node *parent, const struct node *child)
{
    if (!child)
        return;
    struct node **link = &parent->first, *before = NULL;
    for (; *link != child; link = &before->next)
        before = *link;
    *link = child->next;
    parent->last = parent->last == child ? before : parent->last;
}

struct node *node_add(struct arena *arena, struct node *parent, struct node node)
{
    struct node *added = node.key ? node_member(parent, node.key) : NULL;
    node.next = added ? added->next : NULL;
    if (!added && (added = ARENA_NEW(arena, struct node, 1)) && parent) {
        *(parent->last ? &parent->last->next : &parent->first) = added;
        parent->last = added;
    }
    if (added)
        *added = node;
    return added;
}

struct node *node_item(struct arena *arena, struct node *parent, const char *key)
{
    struct node *list = node_member(parent, key);
    return node_add(arena,
                    list ? list : node_add(arena, parent, (struct node){key, .kind = NODE_LIST}),
                    (struct node){0});
}

struct node *node_property(struct arena *arena, struct node *owner, const char *name,
                           const char *type, struct node value)
{
    struct node *property = node_item(arena, owner, "properties");
    node_text(arena, property, "name", name);
    node_text(arena, property, "type", type);
    value.key = value.kind == NODE_LIST ? "properties" : "value";
    node_add(arena, property, value);
    return property;
}

void node_int_property(struct arena *arena, struct node *owner, const char *name, int64_t value)
{
    node_property(arena, owner, name, "int", (struct node){.kind = NODE_INTEGER, .integer = value});
}

void node_string_property(struct arena *arena, struct node *owner, const char *name,
                          const char *value)
{
    node_property(arena, owner, name, "string", (struct node){.kind = NODE_TEXT, .text = value});
}

void node_bool_property(struct arena *arena, struct node *owner, const char *name, bool value)
{
    node_property(arena, owner, name, "bool", truth_node(NULL, value));
}

static struct node joined_properties(struct arena *arena, const struct node *own,
                                     const struct node *others)
{
    struct node joined = {"properties", .kind = NODE_LIST};
    struct names seen = {.keeps_case = true};
    for (const struct node *other = others->first; other; other = other->next) {
        const char *name = node_text_of(other, "name");
        const struct node *same = node_named(own, name);
        node_add(arena, &joined, same ? *same : *other);
        if (same)
            names_enter(arena, &seen, name, 0);
    }
    for (const struct node *property = own->first; property; property = property->next)
        if (names_find(&seen, node_text_of(property, "name")) == NO_NUMBER)
            node_add(arena, &joined, *property);
    return joined;
}

void node_complete(struct arena *arena, struct node *to, const struct node *from)
{
    EACH_CHILD (member, from) {
        const struct node *own = node_member(to, member->key);
        if (strcmp(member->key, "properties") == 0 && !member->first)
            continue;
        if (!own)
            node_add(arena, to, *member);
        else if (strcmp(member->key, "properties") == 0)
            node_add(arena, to, joined_properties(arena, own, member));
    }
}
