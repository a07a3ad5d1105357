/* [area]: how many areas there are, and of what shape. load/areas.c has read which cells count. */
#include "load/rules.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {.name = "via"},
    {.name = "in"},
    {"is", .slack = SLACK_RANGE},
    {"cells", .slack = SLACK_RANGE},
    {"width", .slack = SLACK_RANGE},
    {"height", .slack = SLACK_RANGE},
    {"depth", .slack = SLACK_RANGE},
    {"form", .slack = SLACK_WORD, .word = "any"},
    {"thickness", .slack = SLACK_LESS},
    {"loops", .slack = SLACK_RANGE},
    {0},
};

static void load_shapes(struct loader *loader, const struct section *section, struct rule *rule)
{
    static const char *const forms[] = {"any", "rectangle", NULL};
    const struct map *map = &loader->scenario->map;
    const struct range any = {0, RANGE_OPEN};
    struct area_shapes *shapes = &RULE_DATA(loader, rule, area)->shapes;
    const uint32_t number = names_find(&loader->area_names, section->name);
    shapes->is = read_range(loader, section_key(section, "is"), any);
    shapes->cells = read_range(loader, section_key(section, "cells"), any);
    shapes->width = read_range(loader, section_key(section, "width"), any);
    shapes->height = read_range(loader, section_key(section, "height"), any);
    const struct entry *depth = section_key(section, "depth");
    shapes->depth = read_range(loader, depth, any);
    require_storeys(loader, depth);
    shapes->loops = read_range(loader, section_key(section, "loops"), any);
    shapes->is_rectangle = read_keyword(loader, section_key(section, "form"), forms) == 1;
    const struct entry *thickness = section_key(section, "thickness");
    shapes->thickness = read_integer(loader, thickness, (struct range){1, MAX_DISTANCE}, 1);
    if (shapes->thickness > 3 && map_is_of_hexagons(map))
        LOAD_ERROR(loader, thickness->source,
                   "a 'thickness' above 3 cannot be used with a hexagonal map");
    if (number == NO_NUMBER)
        return;
    shapes->of = &loader->area_classes[number];
    lower_to(loader, (struct constraint){GRAPH_AREAS, .areas = *shapes});
}

const struct section_kind area_section = {"area", NAME_ALWAYS, keys, load_shapes};
