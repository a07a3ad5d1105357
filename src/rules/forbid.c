/* [forbid]: a picture that may occur nowhere. */
#include "load/legend.h"
#include "load/parts/parts.h"
#include "load/pictures.h"
#include "load/rules.h"

static const struct key keys[] = {
    {"shape", .is_required = true},
    {"legend", .may_be_empty = true},
    {.name = "rotate"},
    {.name = "mirror"},
    {.name = "in"},
    {0},
};

/* The character itself, if the legend has a selector for it or can be given one. */
static uint32_t look_up(struct loader *loader, void *data, uint32_t character, struct source source)
{
    struct shape_legend *legend = data;
    if (legend_find(legend, character))
        return character;
    if (character == ' ' || character == '?' || legend->is_damaged)
        return NOT_IN_SHAPE;
    const uint32_t part = require_glyph(loader, character, source, &legend->reported);
    if (part == NO_NUMBER)
        return NOT_IN_SHAPE;
    legend_define(loader, legend, character, look_selector(loader, part, source));
    return character;
}

static struct pattern pattern_of(struct loader *loader, struct shape_legend *legend,
                                 struct lattice_shape shape)
{
    struct pattern_cell *cells = KEEP_NEW(loader, struct pattern_cell, shape.count);
    for (uint32_t i = 0; i < shape.count; i++) {
        const struct point at = shape.cells[i].at;
        cells[i] =
            (struct pattern_cell){at.x, at.y, at.z, legend_find(legend, shape.cells[i].value)};
    }
    return (struct pattern){cells, shape.count};
}

static bool patterns_equal(const struct pattern *a, const struct pattern *b)
{
    for (uint32_t i = 0; i < a->cell_count; i++)
        if (a->cells[i].x != b->cells[i].x || a->cells[i].y != b->cells[i].y ||
            a->cells[i].z != b->cells[i].z || a->cells[i].selector != b->cells[i].selector)
            return false;
    return true;
}

static void load_forbid(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct forbid_rule *forbid = RULE_DATA(loader, rule, forbid);
    forbid->in = read_area(loader, section_key(section, "in"));
    const struct entry *shape = section_key(section, "shape");
    struct shape_legend legend = read_legend(loader, section);
    const bool rotate = read_turning(loader, section_key(section, "rotate")) != TURNING_NO;
    const bool mirror = read_turning(loader, section_key(section, "mirror")) != TURNING_NO;
    const struct map *map = &loader->scenario->map;
    const struct storeys storeys = read_storeys(loader, shape, MAX_SHAPE_SIDE, map_is_3d(map));
    bool is_blank = storeys.pictures.count > 0;
    for (size_t z = 0; z < storeys.pictures.count; z++)
        is_blank &= picture_box(&storeys.pictures.at[z], " ?").width == 0;
    if (is_blank)
        LOAD_ERROR(loader, shape->source, "this picture has only '?' and spaces");
    const struct lattice_shape drawn = shape_of_storeys(loader, &storeys, look_up, &legend);

    struct pattern *patterns = KEEP_NEW(loader, struct pattern, MAX_POSES);
    uint32_t count = 0;
    const uint32_t turns = rotate ? map->lattice->turn_count : 1;
    for (uint32_t i = 0; i < (mirror ? 2 * turns : turns) && !is_blank && drawn.count > 0; i++) {
        const uint32_t pose = i < turns ? i : lattice_pose(map->lattice, i - turns, true);
        patterns[count] = pattern_of(loader, &legend, shape_in_pose(loader, drawn, pose));
        uint32_t first = 0;
        while (!patterns_equal(&patterns[first], &patterns[count]))
            first++;
        count += first == count;
    }
    forbid->shapes = (struct pattern_sum){patterns, count};
    lower_to(loader, (struct constraint){SUM_PATTERN, forbid->in, .pattern = forbid->shapes});
}

const struct section_kind forbid_section = {"forbid", NAME_OPTIONAL, keys, load_forbid};
