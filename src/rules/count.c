/* [count]: how many things there are, or what share of the cells. */
#include <string.h>

#include "base/ascii.h"
#include "load/rules.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {"is", .is_required = true, .slack = SLACK_RANGE},
    {.name = "in"},
    {.name = "per"},
    {.name = "each"},
    {0},
};

static const char *const LINES[] = {"row", "column", "diagonal", "storey"};

static bool is_plain_number(struct bound bound)
{
    return bound.is_given && !bound.is_share;
}

static void load_amount(struct loader *loader, const struct entry *entry, struct group_sum *count)
{
    const struct bound_pair bounds = read_bounds(loader, entry);
    count->is = bounds_range(loader, entry, bounds);
    count->is_share = bounds.low.is_share || bounds.high.is_share;
    count->is_nearest = count->is_share && bounds.is_single;
    if (count->is_share &&
        ((is_plain_number(bounds.low) && bounds.low.value != 0) || is_plain_number(bounds.high))) {
        LOAD_ERROR(loader, entry->source, "one end of this range is a percentage, and one is not");
        LOAD_HINT(loader, "write 20%%..30%% for a share of the cells, or 20..30 for a number");
    }
}

/* `per` names an area, a piece, or a tag of pieces. */
static void load_named_groups(struct loader *loader, const struct entry *entry,
                              struct area_sum *count)
{
    const char *name = read_text(loader, entry);
    const uint32_t area = names_find(&loader->area_names, name);
    if (area != NO_NUMBER)
        count->per_area = &loader->area_classes[area];
    else
        count->per_piece = pieces_named(loader, name, entry->source);
    if (groups_are_things(count) || loader->incomplete)
        return;
    if (names_find(&loader->things, name) != NO_NUMBER) {
        LOAD_ERROR(loader, entry->source, "'%s' names only tiles, which make no groups", name);
        LOAD_HINT(loader, "write [area NAME] with 'of = %s', and then 'per = NAME'", name);
        return;
    }
    struct names known = {0};
    for (uint32_t i = 0; i < COUNT_OF(LINES) - !map_is_3d(&loader->scenario->map); i++)
        names_add(loader, &known, LINES[i], i);
    for (uint32_t i = 0; i < loader->area_names.count; i++)
        names_add(loader, &known, loader->area_names.at[i].text, i);
    for (uint32_t part = 1; part < loader->scenario->part_count; part++)
        if (loader->parts[part].is_piece)
            names_add(loader, &known, loader->parts[part].name, part);
    names_require(loader, &known, "value", name, entry->source);
}

static void load_blocks(struct loader *loader, const struct entry *entry, struct group_sum *sum)
{
    const struct point block = read_solid_size(loader, entry, MAX_MAP_SIDE);
    if (block.x == 0)
        return;
    if (block.z)
        require_storeys(loader, entry);
    else if (map_is_3d(&loader->scenario->map))
        LOAD_ERROR(loader, entry->source, "a block of a 3D map has a depth, as in %dx%dx1", block.x,
                   block.y);
    sum->per = PER_BLOCK;
    sum->block_width = block.x;
    sum->block_height = block.y;
    sum->block_depth = MAX(block.z, 1);
}

static void load_grouping(struct loader *loader, const struct entry *entry, struct area_sum *count)
{
    const char *text = read_text(loader, entry);
    struct group_sum *sum = &count->sum;
    for (uint32_t i = 0; i < COUNT_OF(LINES); i++)
        if (text_same(text, LINES[i]))
            sum->per = (enum grouping)(PER_ROW + i);
    if (sum->per == PER_STOREY)
        require_storeys(loader, entry);
    if (sum->per != PER_MAP)
        return;
    const bool is_name = names_find(&loader->area_names, text) != NO_NUMBER ||
                         names_find(&loader->things, text) != NO_NUMBER;
    if (is_digit(text[0]) && (!is_name || !text[strspn(text, DECIMAL_DIGITS "xX")]))
        load_blocks(loader, entry, sum);
    else
        load_named_groups(loader, entry, count);
}

static void load_count(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct count_rule *data = RULE_DATA(loader, rule, count);
    struct area_sum *count = &data->sum;
    data->in = read_area(loader, section_key(section, "in"));
    count->sum.of = read_things(loader, section_key(section, "of"), &count->of_areas);
    count->sum.each = read_boolean(loader, section_key(section, "each"), false);
    load_amount(loader, section_key(section, "is"), &count->sum);
    if (section_key(section, "per"))
        load_grouping(loader, section_key(section, "per"), count);
    if (count->of_areas.count > 0 || groups_are_things(count))
        lower_to(loader, (struct constraint){SUM_AREAS, data->in, .area_sum = *count});
    else
        lower_to(loader, (struct constraint){SUM_GROUP, data->in, .group = count->sum});
}

const struct section_kind count_section = {"count", NAME_OPTIONAL, keys, load_count};
