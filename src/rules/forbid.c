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

/* NULL for a cell that is no part of the picture, and after an error. */
static const struct selector *look_up(struct loader *loader, struct shape_legend *legend,
                                      const struct picture *picture, struct position position)
{
    const uint32_t character = picture_at(picture, position);
    const struct selector *known = legend_find(legend, character);
    if (known || character == ' ' || character == '?' || legend->is_damaged)
        return known;
    const struct source source = picture->rows.at[position.y].source;
    const uint32_t part = require_glyph(loader, character, source, &legend->reported);
    if (part == NO_NUMBER)
        return NULL;
    legend_define(loader, legend, character, look_selector(loader, part, source));
    return legend->selectors.at[legend->selectors.count - 1];
}

/* Its cells are in reading order, and the box round them starts at 0, 0. */
static struct pattern turn_pattern(struct loader *loader, struct shape_legend *legend,
                                   const struct picture *picture, struct box box, uint32_t pose)
{
    const struct size size = {box.width, box.height}, turned = turn_size(size, pose);
    const size_t area = (size_t)size.width * (size_t)size.height;
    loader_charge(loader, picture->rows.at[0].source, area * sizeof(struct pattern_cell));
    struct pattern_cell *cells = KEEP_NEW(loader, struct pattern_cell, area);
    uint32_t count = 0;
    for (int32_t y = 0; y < turned.height; y++) {
        for (int32_t x = 0; x < turned.width; x++) {
            const struct position from = turn_back((struct position){x, y}, size, pose);
            const struct selector *selector =
                look_up(loader, legend, picture, (struct position){box.x + from.x, box.y + from.y});
            if (selector)
                cells[count++] = (struct pattern_cell){x, y, selector};
        }
    }
    return (struct pattern){cells, count};
}

static bool patterns_equal(const struct pattern *a, const struct pattern *b)
{
    for (uint32_t i = 0; i < a->cell_count; i++)
        if (a->cells[i].x != b->cells[i].x || a->cells[i].y != b->cells[i].y ||
            a->cells[i].selector != b->cells[i].selector)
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
    const struct picture picture = read_picture(loader, shape, MAX_SHAPE_SIDE);
    const struct box box = picture_box(&picture, " ?");
    if (box.width == 0 && picture.size.width > 0)
        LOAD_ERROR(loader, shape->source, "this picture has only '?' and spaces");

    struct pattern *patterns = KEEP_NEW(loader, struct pattern, POSES);
    uint32_t count = 0;
    for (uint32_t pose = 0; pose < POSES && box.width > 0; pose++) {
        if ((pose_turn(pose) && !rotate) || (pose_flips(pose) && !mirror))
            continue;
        patterns[count] = turn_pattern(loader, &legend, &picture, box, pose);
        uint32_t first = 0;
        while (!patterns_equal(&patterns[first], &patterns[count]))
            first++;
        count += first == count;
    }
    forbid->shapes = (struct pattern_sum){patterns, count};
    lower_to(loader, (struct constraint){SUM_PATTERN, forbid->in, .pattern = forbid->shapes});
}

const struct section_kind forbid_section = {"forbid", NAME_OPTIONAL, keys, load_forbid};
