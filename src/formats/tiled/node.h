/*
 * What is to be written into a Tiled map, as a tree in an arena. It has the members of Tiled's
 * JSON, less those with their default values. When memory runs out a node is NULL, which each
 * function takes, and the arena has failed.
 */
#ifndef INLAY_FORMATS_TILED_NODE_H
#define INLAY_FORMATS_TILED_NODE_H

#include <stdint.h>

#include "base/memory.h"

enum node_kind {
    NODE_OBJECT,
    NODE_LIST,
    NODE_TEXT,
    NODE_PATH,    /* text, from the folder of the file that it was read from */
    NODE_LITERAL, /* `true`, `false` or a number, as JSON spells it */
    NODE_INTEGER,
    NODE_GRID,   /* the sprites of a layer */
    NODE_GIDS,   /* its gids */
    NODE_OBJECTS /* a list that may be too long to keep, and is made as it is written */
};

struct object_feed;

struct node {
    const char *key; /* NULL in a list */
    enum node_kind kind;
    union {
        const char *text;
        int64_t integer;
        const uint32_t *cells;
        struct object_feed *feed;
    };
    struct node *first, *last, *next;
};

static inline struct node truth_node(const char *key, bool value)
{
    return (struct node){key, NODE_LITERAL, .text = value ? "true" : "false"};
}

/* Each appends a node to `parent`, or replaces the member that has its key. */
struct node *node_add(struct arena *arena, struct node *parent, struct node node);

static inline struct node *node_text(struct arena *arena, struct node *parent, const char *key,
                                     const char *text)
{
    return node_add(arena, parent, (struct node){key, NODE_TEXT, .text = text});
}

static inline struct node *node_literal(struct arena *arena, struct node *parent, const char *key,
                                        const char *text)
{
    return node_add(arena, parent, (struct node){key, NODE_LITERAL, .text = text});
}

static inline struct node *node_integer(struct arena *arena, struct node *parent, const char *key,
                                        int64_t integer)
{
    return node_add(arena, parent, (struct node){key, NODE_INTEGER, .integer = integer});
}

/* A new object at the end of the list `key`, which is made if need be. */
struct node *node_item(struct arena *arena, struct node *parent, const char *key);

/* Appends to the `properties` of `owner`. The value's key does not matter. */
struct node *node_property(struct arena *arena, struct node *owner, const char *name,
                           const char *type, struct node value);

/* The same for the types `int`, `string` and `bool`. */
void node_int_property(struct arena *arena, struct node *owner, const char *name, int64_t value);
void node_string_property(struct arena *arena, struct node *owner, const char *name,
                          const char *value);
void node_bool_property(struct arena *arena, struct node *owner, const char *name, bool value);

/* The member with that key, or NULL. */
struct node *node_member(const struct node *parent, const char *key);

/* Points `each` at the members or items of `parent`, which may be NULL, in turn. */
#define EACH_CHILD(each, parent)                                                                   \
    for (struct node * (each) = node_first(parent); (each); (each) = (each)->next)

static inline struct node *node_first(const struct node *parent)
{
    return parent ? parent->first : NULL;
}

/* The text of a member, or "". */
const char *node_text_of(const struct node *parent, const char *key);

/* The whole number of a member, or 0. */
int64_t node_integer_of(const struct node *parent, const char *key);

/* The item of a list with that `name`, or NULL. */
struct node *node_named(const struct node *list, const char *name);

/* `child` may be NULL. */
void node_remove(struct node *parent, const struct node *child);

/* Gives `to` the members and properties of `from` that it lacks. Properties are in `from`'s order.
 */
void node_complete(struct arena *arena, struct node *to, const struct node *from);

#endif
