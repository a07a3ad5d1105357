/* Reads a layout at its own size, whatever is wrong with it, and then lays it on the map. */
#include <stdlib.h>
#include <string.h>

#include "formats/read/readers.h"

enum { MAX_STORED_CELLS = 1 << 26 };

/* How many cells met one fate, and the first of them in the stored layout. */
struct cell_tally {
    size_t count;
    struct point first;
};

struct leniency {
    struct scenario scenario; /* a copy, whose map has the size of the stored layout */
    bool *is_open;            /* for each of its cells on each layer */
    struct cell_tally lost;
    const char *first_lost; /* its name, or NULL */
};

static void count_cell(struct cell_tally *tally, const struct map *map, uint32_t cell)
{
    if (tally->count++ == 0)
        *tally = (struct cell_tally){1, map_position(map, cell)};
}

static bool start_layout(const struct layout_reader *reader)
{
    struct leniency *leniency = reader->leniency;
    layout_free(reader->layout);
    free(leniency->is_open);
    leniency->is_open = memory_new(map_cells(&leniency->scenario.map),
                                   leniency->scenario.layer_count * sizeof *leniency->is_open);
    return (layout_init(reader->layout, &leniency->scenario) && leniency->is_open) ||
           messages_no_memory(reader->messages);
}

bool take_layout_size(const struct layout_reader *reader, size_t width, size_t height, size_t depth)
{
    struct map *map = &reader->leniency->scenario.map;
    if (width > MAX_STORED_CELLS / height / depth)
        return messages_error(reader->messages, FILE_SOURCE(reader->path),
                              "this layout is past the limit of %d cells", MAX_STORED_CELLS);
    map->width = (int32_t)width;
    map->height = (int32_t)(height * depth);
    map->storey_height = map_is_3d(map) ? (int32_t)height : 0;
    map->holes = NULL;
    return start_layout(reader);
}

bool *open_cells(const struct layout_reader *reader, uint32_t layer)
{
    return reader->leniency->is_open + (size_t)layer * reader->layout->cells;
}

bool leave_open(struct layout_reader *reader, uint32_t layer, uint32_t cell, const char *name)
{
    struct leniency *leniency = reader->leniency;
    if (!leniency)
        return false;
    if (leniency->lost.count == 0 && name && *name)
        leniency->first_lost = arena_text(&reader->arena, name, strlen(name));
    count_cell(&leniency->lost, &leniency->scenario.map, cell);
    layout_layer(reader->layout, layer)[cell] = BLANK;
    open_cells(reader, layer)[cell] = true;
    return true;
}

/* A tile on another layer than its own goes there, and what it had covered is not known. */
static struct cell_tally move_strays(const struct layout_reader *reader)
{
    const struct layout *layout = reader->layout;
    struct cell_tally strays = {0};
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        for (uint32_t cell = 0; cell < layout->cells; cell++) {
            const uint32_t face = layout_layer(layout, layer)[cell];
            const uint32_t home = reader->scenario->faces[face].layer;
            if (face == BLANK || home == layer)
                continue;
            count_cell(&strays, &reader->scenario->map, cell);
            layout_layer(layout, layer)[cell] = BLANK;
            layout_layer(layout, home)[cell] = face;
            open_cells(reader, layer)[cell] = true;
            open_cells(reader, home)[cell] = false;
        }
    return strays;
}

/* Returns how many cells of the stored layout show a tile. */
static size_t lay_on_map(const struct layout_reader *reader, const struct map *map, struct point at,
                         struct layout *layout, bool *is_open, struct cell_tally *cut)
{
    const struct map *stored = &reader->scenario->map;
    size_t known = 0;
    for (size_t place = 0; place < layout_slots(layout); place++)
        is_open[place] = !map_is_hole(map, (uint32_t)(place % layout->cells));
    for (uint32_t from = 0; from < reader->layout->cells; from++) {
        const struct point own = map_position(stored, from);
        const int64_t x = (int64_t)own.x + at.x, y = (int64_t)own.y + at.y;
        const uint32_t to = x >= 0 && y >= 0 && x < map->width && y < map_rows(map)
                                ? map_locate(map, (struct point){(int32_t)x, (int32_t)y, own.z})
                                : NO_CELL;
        bool shows = false;
        for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
            const uint32_t face = layout_layer(reader->layout, layer)[from];
            shows |= face != BLANK;
            if (to == NO_CELL)
                continue;
            layout_layer(layout, layer)[to] = face;
            is_open[(size_t)layer * layout->cells + to] =
                face == BLANK &&
                (layer == 0 || !reader->has_layer[layer] || open_cells(reader, layer)[from]);
        }
        known += shows;
        if (shows && to == NO_CELL)
            count_cell(cut, stored, from);
    }
    return known;
}

static void warn_of(const struct layout_reader *reader, const char *name, struct cell_tally tally,
                    const char *fate)
{
    if (tally.count > 0)
        messages_warning(reader->messages, FILE_SOURCE(name), "%s: %zu cell%s, %sat %s", fate,
                         tally.count, tally.count == 1 ? "" : "s",
                         tally.count == 1 ? "" : "the first ",
                         place_text(reader, tally.first).text);
}

static bool settle(const struct layout_reader *reader, const char *name, const struct map *map,
                   struct point at, struct layout *layout, bool *is_open)
{
    const struct leniency *leniency = reader->leniency;
    const struct cell_tally strays = move_strays(reader);
    struct cell_tally cut = {0};
    const size_t known = lay_on_map(reader, map, at, layout, is_open, &cut);
    bool has_a_layer = false;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        has_a_layer |= reader->has_layer[layer];
    if (!has_a_layer || (known == 0 && leniency->lost.count > 0))
        return messages_error(reader->messages, FILE_SOURCE(name),
                              "this is a layout of other rules: these have none of its %s",
                              has_a_layer ? "tiles" : "layers");
    if (known > 0 && cut.count == known)
        return messages_error(reader->messages, FILE_SOURCE(name),
                              "at %d,%d, no part of this layout lies on the map", (int)at.x,
                              (int)at.y);
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        if (!reader->has_layer[layer])
            messages_warning(reader->messages, FILE_SOURCE(name),
                             "this layout lacks the layer '%s', which is drawn anew",
                             reader->scenario->layers[layer]);
    warn_of(reader, name, leniency->lost, "what is no tile of the rules is drawn anew");
    if (leniency->first_lost)
        messages_hint(reader->messages, "that one has '%s'", leniency->first_lost);
    warn_of(reader, name, strays, "a tile on the wrong layer is moved to its own");
    warn_of(reader, name, cut, "what lies off the map is left out");
    layout->seed = reader->layout->seed;
    return !reader->arena.failed || messages_no_memory(reader->messages);
}

/* Moved by an odd number of lines across the stagger, each cell would have other neighbours. */
static bool check_stagger(const struct map *map, struct point at, struct messages *messages)
{
    const bool is_in_rows = map->grid == GRID_HEX;
    return !map_is_of_hexagons(map) || (is_in_rows ? at.y : at.x) % 2 == 0 ||
           messages_error(messages, NO_SOURCE,
                          "a hexagonal layout keeps its form only when it moves by an even number "
                          "of %s, and %d is odd",
                          is_in_rows ? "rows" : "columns", (int)(is_in_rows ? at.y : at.x));
}

bool read_layout_leniently(const char *name, const struct scenario *scenario, struct point at,
                           struct layout *layout, bool *is_open, struct texts *files,
                           struct clock *clock, struct messages *messages)
{
    struct leniency leniency = {.scenario = *scenario};
    struct layout stored = {0};
    struct layout_reader reader = {.scenario = &leniency.scenario,
                                   .layout = &stored,
                                   .messages = messages,
                                   .work = budget_with_grace(clock),
                                   .files = files,
                                   .leniency = &leniency,
                                   .takes_any_size = true};
    const bool was_read = (layout_init(layout, scenario) || messages_no_memory(messages)) &&
                          check_stagger(&scenario->map, at, messages) && start_layout(&reader) &&
                          run_reader(&reader, name) &&
                          settle(&reader, name, &scenario->map, at, layout, is_open);
    arena_free(&reader.arena);
    layout_free(&stored);
    free(leniency.is_open);
    return was_read;
}
