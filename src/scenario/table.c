#include "scenario/table.h"

#include "scenario/scenario.h"

uint32_t table_stack_at(const struct scenario *scenario, const struct window_table *table,
                        const uint32_t *faces, uint32_t cell)
{
    uint32_t looks[MAX_LAYERS];
    for (uint32_t layer = 0; layer < table->stacks.length; layer++)
        looks[layer] =
            table_has_layer(table, layer)
                ? look_of(scenario->faces, faces[(size_t)layer * map_cells(&scenario->map) + cell])
                : BLANK;
    return tuples_find(&table->stacks, looks);
}

static bool window_on_lattice(const struct map *map, const struct window_table *table,
                              const struct area *in, struct point first, uint32_t *cells)
{
    const struct map form = table_form(map, table);
    for (struct point at = {0}; at.z < table->depth; at.z++)
        for (at.y = 0; at.y < table->height; at.y++)
            for (at.x = 0; at.x < table->width; at.x++, cells++) {
                *cells =
                    map_locate(map, position_shifted(map, first, position_as_offset(&form, at)));
                if (*cells == NO_CELL || !area_has(in, *cells))
                    return false;
            }
    return true;
}

bool table_window(const struct map *map, const struct window_table *table, const struct area *in,
                  struct point first, uint32_t *cells)
{
    const int32_t width = table->width, height = table->height, depth = table->depth;
    const int32_t stride = map->width, rows = map_rows(map);
    if (map->holes || in->cells || map_is_of_hexagons(map) ||
        MIN(MIN(first.x, first.y), first.z) < 0 || first.x + width > stride ||
        first.y + height > rows || (first.z + depth) * rows > map->height)
        return window_on_lattice(map, table, in, first, cells);
    for (int32_t z = first.z; z < first.z + depth; z++)
        for (int32_t y = first.y; y < first.y + height; y++)
            for (int32_t x = first.x; x < first.x + width; x++)
                *cells++ = (uint32_t)((z * rows + y) * stride + x);
    return true;
}

uint32_t table_sides_at(const struct map *map, const struct window_table *table, struct point first)
{
    if (!table->border)
        return 0;
    const uint32_t across =
        (uint32_t)(first.x == 0) << WEST | (uint32_t)(first.x + table->width == map->width) << EAST;
    const uint32_t along = (uint32_t)(first.y == 0) << NORTH |
                           (uint32_t)(first.y + table->height == map_rows(map)) << SOUTH;
    const uint32_t upright = (uint32_t)(first.z == 0) << DOWN |
                             (uint32_t)(first.z + table->depth == map_depth(map)) << UP;
    if (map->is_open)
        return table->border & upright;
    return table->border & ((map->wrap_x ? 0 : across) | (map->wrap_y ? 0 : along) | upright);
}

static const struct face *face_of_look(const struct scenario *scenario, uint32_t look)
{
    const struct face *face = &scenario->faces[scenario->orientations[look].first_face];
    while (face->piece != BLANK && face->tile != BLANK)
        face++;
    return face;
}

/* A glyph that the rule file gave, if it is one plain character; else 0. */
static char plain_glyph(const struct scenario *scenario, uint32_t look)
{
    if (look == UNKNOWN_LOOK)
        return '?';
    const struct face *face = face_of_look(scenario, look);
    return (char)(scenario->parts[part_shown(face)].has_glyph && face->glyph < 0x80 ? face->glyph
                                                                                    : 0);
}

static const char *stack_text(const struct scenario *scenario, const struct window_table *table,
                              const uint32_t *looks, struct arena *arena)
{
    const char *text = "";
    for (uint32_t layer = 0; text && layer < table->stacks.length; layer++)
        if (table_has_layer(table, layer) && looks[layer] != BLANK)
            text =
                arena_format(arena, "%s%s%s", text, *text ? "+" : "",
                             looks[layer] == UNKNOWN_LOOK
                                 ? "?"
                                 : scenario->parts[scenario->orientations[looks[layer]].part].name);
    return text && !*text ? "empty" : text;
}

const char *window_text(const struct scenario *scenario, const struct window_table *table,
                        const uint32_t *looks, uint32_t sides, struct arena *arena)
{
    const size_t layers = table->stacks.length, lowest = word_lowest(table->layers);
    bool has_glyphs = word_count(table->layers) == 1;
    for (size_t i = 0; i < table->patterns.length; i++)
        has_glyphs &= plain_glyph(scenario, looks[i * layers + lowest]) != 0;
    const char *text = "window";
    for (int32_t i = 0; text && i < (int32_t)table->patterns.length; i++, looks += layers) {
        const char glyph[] = {plain_glyph(scenario, looks[lowest]), 0};
        const char *cell = has_glyphs ? glyph : stack_text(scenario, table, looks, arena);
        const char *start = i && i % (table->width * table->height) == 0 ? " -- |" : " |";
        const char *before = i % table->width == 0 ? start : has_glyphs ? "" : " ";
        text = cell ? arena_format(arena, "%s%s%s%s", text, before, cell,
                                   (i + 1) % table->width ? "" : "|")
                    : NULL;
    }
    for (uint32_t left = sides; text && left; left &= left - 1)
        text = arena_format(arena, "%s %s its %s side", text, left == sides ? "at" : "and",
                            map_side_name(&scenario->map, (enum side)word_lowest(left)));
    return text;
}
