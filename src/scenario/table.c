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
                              const struct area *in, uint32_t first, uint32_t *cells)
{
    for (int32_t i = 0; first != NO_CELL && i < table->width * table->height; i++) {
        cells[i] = map_shift(map, first, table_offset(map, table, i));
        if (cells[i] == NO_CELL || !area_has(in, cells[i]))
            return false;
    }
    return first != NO_CELL;
}

bool table_window(const struct map *map, const struct window_table *table, const struct area *in,
                  int32_t x, int32_t y, uint32_t *cells)
{
    if (!map_is_of_squares(map))
        return window_on_lattice(map, table, in, map_cell(map, x, y), cells);
    const bool is_plain = !map->holes && !in->cells && x >= 0 && y >= 0 &&
                          x + table->width <= map->width && y + table->height <= map->height;
    const int32_t width = table->width, height = table->height, stride = map->width;
    for (int32_t dy = 0; is_plain && dy < height; dy++)
        for (int32_t dx = 0; dx < width; dx++)
            *cells++ = (uint32_t)((y + dy) * stride + x + dx);
    for (int32_t dy = 0; !is_plain && dy < height; dy++)
        for (int32_t dx = 0; dx < width; dx++, cells++) {
            *cells = map_cell(map, x + dx, y + dy);
            if (*cells == NO_CELL || !area_has(in, *cells))
                return false;
        }
    return true;
}

uint32_t table_sides_at(const struct map *map, const struct window_table *table, int32_t x,
                        int32_t y)
{
    const uint32_t across = (uint32_t)(x == 0) << WEST | (uint32_t)(x + table->width == map->width)
                                                             << EAST;
    const uint32_t down = (uint32_t)(y == 0) << NORTH | (uint32_t)(y + table->height == map->height)
                                                            << SOUTH;
    if (map->is_open)
        return 0;
    return table->border & ((map->wrap_x ? 0 : across) | (map->wrap_y ? 0 : down));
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
    for (int32_t i = 0; text && i < table->width * table->height; i++, looks += layers) {
        const char glyph[] = {plain_glyph(scenario, looks[lowest]), 0};
        const char *cell = has_glyphs ? glyph : stack_text(scenario, table, looks, arena);
        const char *before = i % table->width == 0 ? " |" : has_glyphs ? "" : " ";
        text = cell ? arena_format(arena, "%s%s%s%s", text, before, cell,
                                   (i + 1) % table->width ? "" : "|")
                    : NULL;
    }
    for (uint32_t left = sides; text && left; left &= left - 1)
        text = arena_format(arena, "%s %s its %s side", text, left == sides ? "at" : "and",
                            side_name((enum side)word_lowest(left)));
    return text;
}
