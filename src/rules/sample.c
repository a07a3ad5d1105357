/* [sample]: each window of the map is one of a sample's. */
#include "rules/sample/sample.h"

#include "scenario/pose.h"

enum { DEFAULT_WINDOW_SIDE = 3 };

static const struct key keys[] = {
    {"shape", .replaces = "file"},
    {"file", .replaces = "shape"},
    {"size", .slack = SLACK_LESS, .usual = "3"},
    {"rotate", .slack = SLACK_WORD, .usual = "no", .word = "yes"},
    {"mirror", .slack = SLACK_WORD, .usual = "no", .word = "yes"},
    {.name = "wrap"},
    {"border", .may_be_empty = true},
    {.name = "in"},
    {0},
};

static uint32_t read_border(struct loader *loader, const struct entry *entry)
{
    const char *const sides[] = {side_name(NORTH), side_name(EAST), side_name(SOUTH),
                                 side_name(WEST),  "none",          NULL};
    const token_list words = read_list(loader, entry);
    uint32_t border = 0;
    for (size_t i = 0; i < words.count; i++)
        border |= 1U << token_keyword(loader, "border", words.at[i], sides);
    return border & ~(1U << SIDES);
}

static void load_sample(struct loader *loader, const struct section *section, struct rule *rule)
{
    static const char *const wraps[] = {"none", "x", "y", "both", NULL};
    struct sample_rule *sample = RULE_DATA(loader, rule, sample);
    const struct size size = read_size(loader, section_key(section, "size"), MAX_WINDOW_SIDE, true);
    const bool rotate = read_turning(loader, section_key(section, "rotate")) != TURNING_NO;
    const bool mirror = read_turning(loader, section_key(section, "mirror")) != TURNING_NO;
    const uint32_t wrap = read_keyword(loader, section_key(section, "wrap"), wraps);
    const uint32_t turns = rotate ? 0xF : 1;
    struct samples samples = {loader,
                              section,
                              .stacks.length = loader->scenario->layer_count,
                              .poses = turns | (mirror ? turns << POSE_FLIP : 0),
                              .wrap_x = wrap & 1,
                              .wrap_y = wrap & 2};
    sample->in = read_area(loader, section_key(section, "in"));
    sample->table =
        (struct window_table){size.width ? size.width : DEFAULT_WINDOW_SIDE,
                              size.width ? size.height : DEFAULT_WINDOW_SIDE,
                              .border = read_border(loader, section_key(section, "border"))};
    read_sample_pictures(&samples);
    if (loader->messages->errors == 0 && !loader->incomplete)
        learn_windows(&samples, &sample->table);
    lower_to(loader, (struct constraint){TABLE_WINDOWS, sample->in, .table = sample->table});
}

const struct section_kind sample_section = {"sample", NAME_OPTIONAL, keys, load_sample};
