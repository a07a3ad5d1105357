#include "formats/tiled/node.h"

#include <string.h>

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
