/* [connect]: cells or things that one can walk between. */
#include "load/rules.h"
#include "load/walks.h"

static const struct key keys[] = {
    {"through", .is_required = true},
    {.name = "via"},
    {.name = "join"},
    {.name = "wander"},
    {.name = "avoid"},
    {0},
};

static void load_connect(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct connect_rule *connect = RULE_DATA(loader, rule, connect);
    connect->walk = read_walk(loader, section);
    connect->join = read_selector(loader, section_key(section, "join"));
    lower_to(loader, (struct constraint){GRAPH_CONNECTED,
                                         .connected = {connect->walk, .join = connect->join}});
}

const struct section_kind connect_section = {"connect", NAME_OPTIONAL, keys, load_connect};
