/* [forbid]: a picture that may occur nowhere. */
#include <string.h>

#include "io/text.h"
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

/* What each character means: the lines of `legend`, then the glyphs met so far. */
struct shape_legend {
    struct names characters, reported;
    LIST(const struct selector *) selectors;
    bool is_damaged;
};

static void define(struct loader *loader, struct shape_legend *legend, uint32_t character,
                   struct selector selector)
{
    struct selector *kept = KEEP_NEW(loader, struct selector, 1);
    *kept = selector;
    names_add(loader, &legend->characters, scratch_character(loader, character),
              (uint32_t)legend->selectors.count);
    SCRATCH_PUSH(loader, legend->selectors, kept);
}

static void load_legend_line(struct loader *loader, const struct entry *entry, struct token line,
                             struct shape_legend *legend)
{
    const char *rest = line.text;
    const uint32_t character = utf8_next(&rest);
    rest = skip_blanks(rest);
    if ((*rest != '=' && *rest != ':') || !rest[1] || character == '?' || strchr(rest + 1, '=')) {
        LOAD_ERROR(loader, *line.source, "a line of a legend must read 'CHARACTER = SELECTOR'");
        LOAD_HINT(loader, "for example 'w = wall door', one a line; '?' cannot be defined");
        legend->is_damaged = true;
    } else if (names_find(&legend->characters, spell(character).text) != NO_NUMBER) {
        LOAD_ERROR(loader, *line.source, "'%s' is in the legend twice", spell(character).text);
    } else {
        struct entry meaning = {.key = entry->key, .source = *line.source};
        entry_add_line(loader, &meaning, skip_blanks(rest + 1), *line.source);
        define(loader, legend, character, read_selector(loader, &meaning));
    }
}

/* NULL for a cell that is no part of the picture, and after an error. */
static const struct selector *look_up(struct loader *loader, struct shape_legend *legend,
                                      const struct picture *picture, struct position position)
{
    const uint32_t character = picture_at(picture, position);
    const uint32_t known = names_find(&legend->characters, spell(character).text);
    if (known < legend->selectors.count)
        return legend->selectors.at[known];
    if (character == ' ' || character == '?' || legend->is_damaged)
        return NULL;
    const struct source source = picture->rows.at[position.y].source;
    const uint32_t part = require_glyph(loader, character, source, &legend->reported);
    if (part == NO_NUMBER)
        return NULL;
    define(loader, legend, character, look_selector(loader, part, source));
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
    const struct entry *lines = section_key(section, "legend");
    struct shape_legend legend = {.characters.keeps_case = true, .is_damaged = section->is_damaged};
    for (size_t i = 0; lines && i < lines->lines.count; i++)
        load_legend_line(loader, lines, lines->lines.at[i], &legend);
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
