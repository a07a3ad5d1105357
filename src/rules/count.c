/* [count]: how many things there are, or what share of the cells. */
#include "io/text.h"
#include "load/rules.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {"is", .is_required = true},
    {.name = "in"},
    {.name = "per"},
    {.name = "each"},
    {0},
};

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

static void load_grouping(struct loader *loader, const struct entry *entry, struct group_sum *count)
{
    static const char *const lines[] = {"row", "column", "diagonal", NULL};
    if (!entry)
        return;
    if (is_digit(read_text(loader, entry)[0])) {
        const struct size block = read_size(loader, entry, MAX_MAP_SIDE, false);
        count->per = block.width ? PER_BLOCK : PER_MAP;
        count->block_width = block.width;
        count->block_height = block.height;
    } else {
        count->per = (enum grouping)(PER_ROW + read_keyword(loader, entry, lines));
    }
}

static void load_count(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct count_rule *data = RULE_DATA(loader, rule, count);
    struct group_sum *count = &data->sum;
    data->in = read_area(loader, section_key(section, "in"));
    count->of = read_selector(loader, section_key(section, "of"));
    count->each = read_boolean(loader, section_key(section, "each"), false);
    load_amount(loader, section_key(section, "is"), count);
    load_grouping(loader, section_key(section, "per"), count);
    lower_to(loader, (struct constraint){SUM_GROUP, data->in, .group = *count});
}

const struct section_kind count_section = {"count", NAME_OPTIONAL, keys, load_count};
