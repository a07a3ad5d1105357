/* [sample]: each window of the map is one of a sample's. */
#include "rules/sample/sample.h"

enum { DEFAULT_WINDOW_SIDE = 3 };

static const struct key keys[] = {
    {"shape", .replaces = KEY_NAMES("file")},
    {"file", .replaces = KEY_NAMES("shape")},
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
    const struct map *map = &loader->scenario->map;
    const char *sides[MAX_SIDES + 2] = {0};
    EACH_SIDE (side, map)
        sides[side] = map_side_name(map, side);
    sides[map->lattice->side_count] = "none";
    const token_list words = read_list(loader, entry);
    uint32_t border = 0;
    for (size_t i = 0; i < words.count; i++)
        border |= 1U << token_keyword(loader, "border", words.at[i], sides);
    return border & ~(1U << map->lattice->side_count);
}

static struct point read_window_size(struct loader *loader, const struct entry *entry)
{
    const bool is_3d = map_is_3d(&loader->scenario->map);
    const struct size flat = read_size(loader, is_3d ? NULL : entry, MAX_WINDOW_SIDE, true);
    const struct point size = is_3d ? read_cuboid(loader, entry, MAX_WINDOW_SIDE)
                                    : (struct point){flat.width, flat.height, 1};
    const int32_t cells = size.x * size.y * size.z;
    if (cells > MAX_WINDOW_CELLS)
        LOAD_ERROR(loader, entry->source, "this window has %d cells, and the limit is %d", cells,
                   MAX_WINDOW_CELLS);
    else if (cells > 0)
        return size;
    return (struct point){DEFAULT_WINDOW_SIDE, DEFAULT_WINDOW_SIDE,
                          is_3d ? DEFAULT_WINDOW_SIDE : 1};
}

static void load_sample(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct sample_rule *sample = RULE_DATA(loader, rule, sample);
    const struct point size = read_window_size(loader, section_key(section, "size"));
    struct samples samples = {loader, section, .stacks.length = loader->scenario->layer_count};
    samples.poses = read_poses(loader, section);
    samples.wrap = read_wrap(loader, section_key(section, "wrap"));
    sample->in = read_area(loader, section_key(section, "in"));
    sample->table = (struct window_table){
        size.x, size.y, size.z, .border = read_border(loader, section_key(section, "border")),
        .staggers_even = loader->scenario->map.staggers_even};
    read_sample_pictures(&samples);
    if (loader->messages->errors == 0 && !loader->incomplete)
        learn_windows(&samples, &sample->table);
    lower_to(loader, (struct constraint){TABLE_WINDOWS, sample->in, .table = sample->table});
}

const struct section_kind sample_section = {"sample", NAME_OPTIONAL, keys, load_sample};
