/* [path]: how far it is from things to the nearest of others. */
#include "io/text.h"
#include "load/rules.h"
#include "load/walks.h"

static const struct key keys[] = {
    {"from", .is_required = true},
    {"to", .is_required = true},
    {"through", .is_required = true},
    {.name = "via"},
    {"length", .slack = SLACK_RANGE},
    {.name = "moves"},
    {.name = "deadly"},
    {"spread", .slack = SLACK_MORE},
    {.name = "wander"},
    {.name = "avoid"},
    {0},
};

static void load_path(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct travel *travel = &RULE_DATA(loader, rule, path)->travel;
    struct distance *path = &travel->distance;
    path->from = read_selector(loader, section_key(section, "from"));
    path->to = read_selector(loader, section_key(section, "to"));
    path->walk = read_walk(loader, section);
    travel->moves = read_moves(loader, section);
    travel->deadly = read_selector(loader, section_key(section, "deadly"));
    const struct entry *length = section_key(section, "length");
    const char *text = read_text(loader, length);
    path->none = text_same(text, "none");
    path->length = read_range(loader, path->none ? NULL : length, (struct range){0, RANGE_OPEN});
    if (!path->none && is_letter(text[0]))
        LOAD_HINT(loader, "write 'none' if there must be no way at all");
    const struct entry *spread = section_key(section, "spread");
    travel->spread =
        spread ? read_integer(loader, spread, (struct range){0, MAX_NUMBER}, 0) : RANGE_OPEN;
    if (spread && path->none)
        LOAD_ERROR(loader, spread->source, "with 'length = none' there are no lengths to spread");
    const bool is_plain = travel->moves.has_only_steps && !travel->deadly.parts;
    if (is_plain)
        lower_to(loader, (struct constraint){GRAPH_DISTANCE, .distance = *path});
    if (!is_plain || spread)
        lower_to(loader, (struct constraint){GRAPH_TRAVEL, .travel = *travel});
}

const struct section_kind path_section = {"path", NAME_OPTIONAL, keys, load_path};
