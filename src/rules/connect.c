/* [connect]: cells or things that one can walk between. */
#include "load/labels.h"
#include "load/rules.h"

static const struct key keys[] = {
    {"through", .is_required = true},
    {.name = "via"},
    {.name = "join"},
    {0},
};

static void load_connect(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct connect_rule *connect = RULE_DATA(loader, rule, connect);
    connect->walk.through = read_selector(loader, section_key(section, "through"));
    connect->walk.via = read_label_set(loader, section_key(section, "via"));
    connect->join = read_selector(loader, section_key(section, "join"));
    lower_to(loader,
             (struct constraint){GRAPH_CONNECTED, .connected = {connect->walk, connect->join}});
}

const struct section_kind connect_section = {"connect", NAME_OPTIONAL, keys, load_connect};
