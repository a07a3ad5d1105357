/* [forbid]: a picture that may occur nowhere. */
#include "load/legend.h"
#include "load/rules.h"
#include "load/shapes.h"
#include "scenario/pose.h"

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
    return legend_or_glyph(loader, data, character, source) ? character : NOT_IN_SHAPE;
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
    const uint32_t poses = read_poses(loader, section);
    const struct storeys storeys = read_storeys(loader, shape, MAX_SHAPE_SIDE);
    const bool is_blank = storeys.pictures.count > 0 && drawn_box(&storeys, " ?").width == 0;
    if (is_blank)
        LOAD_ERROR(loader, shape->source, "this picture has only '?' and spaces");
    const struct lattice_shape drawn = shape_of_storeys(loader, &storeys, look_up, &legend);

    struct pattern *patterns = KEEP_NEW(loader, struct pattern, MAX_POSES);
    uint32_t count = 0;
    for (uint32_t left = poses; left && drawn.count > 0; left &= left - 1) {
        patterns[count] =
            pattern_of(loader, &legend, shape_in_pose(loader, drawn, word_lowest(left)));
        uint32_t first = 0;
        while (!patterns_equal(&patterns[first], &patterns[count]))
            first++;
        count += first == count;
    }
    forbid->shapes = (struct pattern_sum){patterns, count};
    lower_to(loader, (struct constraint){SUM_PATTERN, forbid->in, .pattern = forbid->shapes});
}

const struct section_kind forbid_section = {"forbid", NAME_OPTIONAL, keys, load_forbid};
