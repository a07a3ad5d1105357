/* Finds the layers that decide a match, and turns matches into amounts. */
#include "compile/matching.h"

#include <string.h>

struct deciding_layers deciding_layers(const struct scenario *scenario,
                                       const struct selector *selector, uint32_t layer_count)
{
    struct deciding_layers layers = {0, 0};
    bool ground_always_speaks = true;
    for (uint32_t f = BLANK + 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const uint32_t marks = face->layer < layer_count ? selector_marks(selector, face) : 0;
        layers.choosing |= (uint32_t)marks_match(marks) << face->layer;
        layers.barring |= (uint32_t)((marks & SELECTOR_BARRED) != 0) << face->layer;
        ground_always_speaks &= face->layer > 0 || marks != 0;
    }
    /* As in `!wall`: where the ground is not barred it is chosen, whatever lies on it. */
    if (ground_always_speaks)
        layers.choosing &= 1;
    return layers;
}

bool decided_on_one_layer(const struct scenario *scenario, const struct selector *selector)
{
    const struct deciding_layers layers =
        deciding_layers(scenario, selector, scenario->layer_count);
    return word_count(layers.choosing | layers.barring) <= 1;
}

bool column_add_matches(struct builder *builder, uint32_t cell, const struct selector *selector,
                        uint32_t layers)
{
    bool any = false;
    if (layers == 0)
        return false;
    for (struct occupants o = builder_layer(builder, cell, word_lowest(layers)); o.at < o.end;
         o.at++) {
        if (marks_match(selector_marks(selector, &builder->scenario->faces[o.at->face]))) {
            column_add(builder, o.at->row, 1);
            any |= !builder->is_left_out[o.at->row];
        }
    }
    return any;
}

void column_add_unchosen(struct builder *builder, uint32_t cell, const struct selector *selector,
                         uint32_t layers)
{
    for (; layers; layers &= layers - 1)
        for (struct occupants o = builder_layer(builder, cell, word_lowest(layers)); o.at < o.end;
             o.at++)
            if (!marks_match(selector_marks(selector, &builder->scenario->faces[o.at->face])))
                column_add(builder, o.at->row, 1);
}

struct selector selector_of_one(const struct scenario *scenario, const struct selector *selector,
                                uint32_t part, uint8_t *parts)
{
    if (part == BLANK)
        return *selector;
    for (uint32_t p = 0; p < scenario->part_count; p++)
        parts[p] = selector->parts[p] & SELECTOR_BARRED;
    parts[part] = SELECTOR_CHOSEN;
    return (struct selector){parts, selector->text};
}

/* Counts the cells of each group or, once they have room, lists them. */
static void visit_cells(const struct map *map, const struct constraint *sum, const uint32_t *cells,
                        size_t count, struct group_cells *into)
{
    for (uint32_t i = 0, groups[2]; i < count; i++) {
        const uint32_t cell = cells ? cells[i] : i;
        if (map_is_hole(map, cell) || !area_has(&sum->in, cell))
            continue;
        for (uint32_t g = count_groups_of(&sum->group, map, cell, groups); g-- > 0;)
            if (into->cells)
                into->cells[into->starts[groups[g] + 1]++] = cell;
            else
                into->starts[groups[g] + 2]++;
    }
}

void list_groups(const struct map *map, const struct constraint *sum, const uint32_t *cells,
                 size_t count, struct arena *arena, struct group_cells *groups)
{
    *groups = (struct group_cells){.total = count_group_total(&sum->group, map)};
    groups->starts = ARENA_NEW(arena, uint32_t, groups->total + 2);
    if (!groups->starts)
        return;
    visit_cells(map, sum, cells, count, groups);
    sizes_to_starts(groups->starts, groups->total);
    groups->cells = ARENA_NEW(arena, uint32_t, groups->starts[groups->total + 1]);
    if (groups->cells)
        visit_cells(map, sum, cells, count, groups);
}

bool selectors_same(const struct scenario *scenario, const struct selector *a,
                    const struct selector *b)
{
    return a->parts == b->parts ||
           (a->parts && b->parts && memcmp(a->parts, b->parts, scenario->part_count) == 0);
}
