/* Reads one layer from glyphs. Where a glyph serves several orientations, the edges decide. */
#include "formats/read/readers.h"

#include <stdlib.h>
#include <string.h>

#include "io/text.h"

struct glyph {
    uint32_t code_point, tile;
    uint16_t choices; /* a bit for each orientation of the tile that has it */
};

struct text_reader {
    struct layout_reader *reader;
    const struct scenario *scenario;
    struct glyph *glyphs; /* sorted */
    size_t glyph_count;
    uint32_t *grid;    /* holds the tile of each cell until its orientation is known */
    uint16_t *choices; /* for each cell */
    uint32_t *stack;   /* the cells to look at again, each at most once */
    bool *is_stacked;
    size_t stack_size;
    bool has_misfit;
};

static int by_code_point(const void *a, const void *b)
{
    const uint32_t first = ((const struct glyph *)a)->code_point;
    const uint32_t second = ((const struct glyph *)b)->code_point;
    return (first > second) - (first < second);
}

static uint32_t face_of_choice(const struct scenario *scenario, uint32_t tile, uint32_t choice)
{
    return scenario->orientations[scenario->parts[tile].first_orientation + choice].first_face;
}

static void list_glyphs(struct text_reader *text)
{
    const struct scenario *scenario = text->scenario;
    text->glyphs[text->glyph_count++] = (struct glyph){' ', BLANK, 1};
    for (uint32_t tile = 1; tile < scenario->part_count; tile++) {
        const size_t first = text->glyph_count;
        for (uint32_t o = 0; o < scenario->parts[tile].orientation_count; o++) {
            const uint32_t code_point = scenario->faces[face_of_choice(scenario, tile, o)].glyph;
            size_t g = first;
            while (g < text->glyph_count && text->glyphs[g].code_point != code_point)
                g++;
            if (g == text->glyph_count)
                text->glyphs[text->glyph_count++] = (struct glyph){code_point, tile, 0};
            text->glyphs[g].choices |= (uint16_t)(1U << o);
        }
    }
    qsort(text->glyphs, text->glyph_count, sizeof *text->glyphs, by_code_point);
}

/* The text of one storey, which on a flat map is all of it. */
struct storey_text {
    const char *start, *end;
    uint32_t z, line; /* the latter is the number of its first */
    bool skips_empty_lines;
    int32_t least_rows; /* before so many, a line `--` is a row of glyphs */
};

/* A layout of any size may have fewer rows than the map, unless `--` could be one of them. */
static int32_t least_rows(const struct layout_reader *reader)
{
    const struct scenario *scenario = reader->scenario;
    bool may_be_a_row = !reader->takes_any_size;
    for (uint32_t f = 1; f < scenario->face_count; f++)
        may_be_a_row |=
            scenario->faces[f].glyph == '-' && (scenario->map.width <= 2 || scenario->map.holes);
    return may_be_a_row ? map_rows(&scenario->map) : 1;
}

static const char *storey_end(const struct map *map, const char *at, int32_t least)
{
    for (int32_t y = 0; map_is_3d(map) && strchr(at, '\n'); y++, at = strchr(at, '\n') + 1)
        if (y >= least && strncmp(at, "--", 2) == 0 && at[2 + strspn(at + 2, " \t")] == '\n')
            return at;
    return at + strlen(at);
}

/* False after the last. */
static bool next_storey(const struct map *map, struct storey_text *storey)
{
    if (!*storey->end)
        return false;
    for (const char *next = strchr(storey->end, '\n') + 1; storey->start < next; storey->start++)
        storey->line += *storey->start == '\n';
    storey->end = storey_end(map, storey->start, storey->least_rows);
    storey->z++;
    return true;
}

/*
 * Editors trim and add blanks at the ends, so only the lowest layer shows a size that is wrong.
 * Empty lines are no rows where the others are just enough.
 */
static bool check_size(const struct layout_reader *reader, struct storey_text *storey)
{
    const size_t wanted = (size_t)map_rows(&reader->scenario->map);
    size_t width = 0, height = 0, filled = 0, first_empty = 0, x = 0, y = 0;
    for (const char *at = storey->start; at < storey->end;) {
        const uint32_t point = utf8_next(&at);
        x = point == '\n' ? 0 : x + 1;
        y += point == '\n';
        if (point != '\n' && point != ' ' && point != '\t') {
            width = MAX(width, x);
            filled += height <= y;
            first_empty = !first_empty && height < y ? height + 1 : first_empty;
            height = y + 1;
        }
    }
    storey->skips_empty_lines = filled == wanted;
    height = storey->skips_empty_lines ? filled : height;
    if (height > wanted && first_empty && !reader->takes_any_size)
        return refuse_empty_row(reader, storey->line - 1 + (uint32_t)first_empty, height);
    return may_end_early(reader, storey->z, width, height) ||
           check_layout_size(reader, width, height);
}

static bool read_glyphs(const struct text_reader *text, const struct storey_text *storey)
{
    const struct map *map = &text->scenario->map;
    const size_t width = (size_t)map->width, rows = (size_t)map_rows(map);
    for (size_t cell = 0; cell < width * rows; cell++)
        text->choices[storey->z * width * rows + cell] = 1;
    const char *at = storey->start;
    uint32_t line = storey->line;
    bool is_row = !storey->skips_empty_lines;
    for (size_t x = 0, y = storey->z * rows; at < storey->end; x++) {
        const char *start = at;
        const struct glyph wanted = {.code_point = utf8_next(&at)};
        if (!reader_goes_on(text->reader))
            return false;
        if (*start == '\n') {
            x = SIZE_MAX;
            y += is_row;
            line++;
            is_row = !storey->skips_empty_lines;
        } else if (*start != ' ' && *start != '\t') {
            is_row = true;
            const struct glyph *glyph =
                bsearch(&wanted, text->glyphs, text->glyph_count, sizeof wanted, by_code_point);
            char name[UTF8_MAX_LENGTH + 1] = "";
            if (!glyph &&
                leave_open(text->reader, text->reader->file_layer, (uint32_t)(y * width + x),
                           memcpy(name, start, (size_t)(at - start))))
                continue;
            if (!glyph)
                return messages_error(
                    text->reader->messages, (struct source){text->reader->path, line, NULL},
                    "no tile has the glyph '%.*s', in column %zu", (int)(at - start), start, x + 1);
            text->grid[y * width + x] = glyph->tile;
            text->choices[y * width + x] = glyph->choices;
        }
    }
    return true;
}

static bool can_fit(const struct text_reader *text, uint32_t face, enum side side, uint32_t next)
{
    if (next == NO_CELL)
        return face_fits_border(text->scenario, face, side);
    for (uint32_t o = 0; text->choices[next] >> o; o++)
        if (text->choices[next] >> o & 1 &&
            faces_fit(text->scenario, face, side,
                      face_of_choice(text->scenario, text->grid[next], o)))
            return true;
    return false;
}

static void push(struct text_reader *text, uint32_t cell)
{
    if (cell != NO_CELL && !text->is_stacked[cell]) {
        text->is_stacked[cell] = true;
        text->stack[text->stack_size++] = cell;
    }
}

static void narrow(struct text_reader *text, uint32_t cell, uint16_t choices)
{
    if (choices == text->choices[cell])
        return;
    text->choices[cell] = choices;
    EACH_SIDE (side, &text->scenario->map)
        push(text, map_neighbour(&text->scenario->map, cell, side));
}

/* Drops the choices that fit no choice of a neighbour. A side that none fits is the verifier's. */
static void propagate(struct text_reader *text)
{
    while (text->stack_size > 0 && budget_spend(&text->reader->work, 1)) {
        const uint32_t cell = text->stack[--text->stack_size];
        text->is_stacked[cell] = false;
        EACH_SIDE (side, &text->scenario->map) {
            const uint32_t next = map_neighbour(&text->scenario->map, cell, side);
            uint16_t fitting = 0;
            for (uint32_t o = 0; text->choices[cell] >> o; o++)
                if (text->choices[cell] >> o & 1 &&
                    can_fit(text, face_of_choice(text->scenario, text->grid[cell], o), side, next))
                    fitting |= (uint16_t)(1U << o);
            text->has_misfit |= fitting == 0;
            if (fitting != 0)
                narrow(text, cell, fitting);
        }
    }
}

static bool choose_orientations(struct text_reader *text)
{
    const struct layout_reader *reader = text->reader;
    const struct map *map = &text->scenario->map;
    for (uint32_t cell = 0; cell < map_cells(map); cell++)
        if (!map_is_hole(map, cell))
            push(text, cell);
    propagate(text);
    const bool is_broken = text->has_misfit;
    bool has_guessed = false;
    for (uint32_t cell = 0; cell < map_cells(map); cell++) {
        const uint16_t first = (uint16_t)(1U << word_lowest(text->choices[cell]));
        has_guessed |= first != text->choices[cell];
        if (!reader_goes_on(text->reader))
            return false;
        narrow(text, cell, first);
        propagate(text);
    }
    for (uint32_t cell = 0; cell < map_cells(map); cell++)
        text->grid[cell] =
            face_of_choice(text->scenario, text->grid[cell], word_lowest(text->choices[cell]));
    if (!has_guessed || is_broken || reader->leniency)
        return true;
    if (text->has_misfit)
        messages_error(reader->messages, FILE_SOURCE(reader->path),
                       "the glyphs do not say which way each tile is turned");
    else
        messages_warning(
            reader->messages, FILE_SOURCE(reader->path),
            "the glyphs do not say which way each tile is turned; one way that fits is taken");
    messages_hint(reader->messages,
                  "a .json or .csv layout does, as does a glyph for each orientation");
    return !text->has_misfit;
}

static bool read_text(struct layout_reader *reader, const char *glyphs)
{
    const struct scenario *scenario = reader->scenario;
    const int32_t least = least_rows(reader);
    const struct storey_text lowest = {glyphs, storey_end(&scenario->map, glyphs, least), .line = 1,
                                       .least_rows = least};
    struct storey_text storey = lowest;
    while (next_storey(&scenario->map, &storey))
        continue;
    if (!check_storeys(reader, (size_t)storey.z + 1))
        return false;
    storey = lowest;
    if (!check_size(reader, &storey))
        return false;
    reader->takes_any_size = false; /* the other storeys must have the size of the first */
    struct arena arena = {0};
    const size_t cells = reader->layout->cells;
    struct text_reader text = {.reader = reader,
                               .scenario = scenario,
                               .glyphs = ARENA_NEW(&arena, struct glyph, scenario->face_count),
                               .grid = layout_layer(reader->layout, reader->file_layer),
                               .choices = ARENA_NEW(&arena, uint16_t, cells),
                               .stack = ARENA_NEW(&arena, uint32_t, cells),
                               .is_stacked = ARENA_NEW(&arena, bool, cells)};
    if (!arena.failed)
        list_glyphs(&text);
    bool was_read =
        (!arena.failed || messages_no_memory(reader->messages)) && read_glyphs(&text, &storey);
    while (was_read && next_storey(&scenario->map, &storey))
        was_read = check_size(reader, &storey) && read_glyphs(&text, &storey);
    was_read = was_read && choose_orientations(&text);
    arena_free(&arena);
    return was_read;
}

bool read_txt(struct layout_reader *reader)
{
    struct bytes bytes = {0};
    const bool was_read =
        check_piece_list(reader) &&
        text_read(reader->path, MAX_LAYOUT_FILE_SIZE, NO_SOURCE, &bytes, reader->messages) &&
        read_text(reader, bytes.at);
    free(bytes.at);
    return was_read;
}
