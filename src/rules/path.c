/* [path]: how far it is from things to the nearest of others. */
#include "io/text.h"
#include "load/labels.h"
#include "load/rules.h"

static const struct key keys[] = {
    {"from", .is_required = true},
    {"to", .is_required = true},
    {"through", .is_required = true},
    {.name = "via"},
    {.name = "length"},
    {0},
};

static void load_path(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct path_rule *path = RULE_DATA(loader, rule, path);
    path->from = read_selector(loader, section_key(section, "from"));
    path->to = read_selector(loader, section_key(section, "to"));
    path->walk.through = read_selector(loader, section_key(section, "through"));
    path->walk.via = read_label_set(loader, section_key(section, "via"));
    const struct entry *length = section_key(section, "length");
    const char *text = read_text(loader, length);
    path->none = text_same(text, "none");
    path->length = read_range(loader, path->none ? NULL : length, (struct range){0, RANGE_OPEN});
    if (!path->none && is_letter(text[0]))
        LOAD_HINT(loader, "write 'none' if there must be no way at all");
    const struct distance distance = {path->walk, path->from, path->to, path->none, path->length};
    lower_to(loader, (struct constraint){GRAPH_DISTANCE, .distance = distance});
}

const struct section_kind path_section = {"path", NAME_OPTIONAL, keys, load_path};
