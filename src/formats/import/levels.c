/* Rules from levels that are written as text: a tile for each character. */
#include "formats/import/lesson.h"

#include <string.h>

#include "io/text.h"

struct levels {
    struct importer *importer;
    struct lesson lesson;
    struct tuples characters; /* the kinds of cell */
    uint32_t *glyphs;         /* for each of those */
};

/* A level's rows, less the blanks at their ends and the blank rows above and below. */
struct rows {
    const char *first;
    uint32_t first_line;
    int32_t width, height;
    bool has_spaces; /* as tiles. Short rows then end in them */
};

static const char *next_row(const char *row)
{
    row += strcspn(row, "\n");
    return row + (*row != '\0');
}

/* In characters. */
static int32_t row_length(const char *row, bool with_blanks)
{
    int32_t length = 0, kept = 0;
    while (*row && *row != '\n') {
        const bool counts = with_blanks || !is_blank(*row);
        utf8_next(&row);
        length++;
        kept = counts ? length : kept;
    }
    return kept;
}

/* Spaces are tiles if one lies before another character, or if they fill each row to one length. */
static struct rows measure(const char *text)
{
    struct rows rows = {0};
    int32_t shortest = INT32_MAX, longest = 0, ragged = INT32_MAX;
    for (const char *row = text; *row; row = next_row(row)) {
        const int32_t length = row_length(row, false);
        const char *space = row + strcspn(row, " \n");
        if (length == 0)
            continue;
        rows.width = MAX(rows.width, length);
        rows.has_spaces |= *space == ' ' && row_length(space, false) > 0;
        ragged = MIN(ragged, length);
        shortest = MIN(shortest, row_length(row, true));
        longest = MAX(longest, row_length(row, true));
    }
    rows.has_spaces |= ragged < rows.width && shortest == rows.width && longest == rows.width;
    uint32_t line = 1;
    for (const char *row = text; *row; row = next_row(row), line++) {
        if (row_length(row, false) == 0 &&
            !(rows.has_spaces && row_length(row, true) >= rows.width))
            continue;
        if (!rows.first) {
            rows.first = row;
            rows.first_line = line;
        }
        rows.height = (int32_t)(line - rows.first_line + 1);
    }
    return rows;
}

static bool read_row(struct levels *levels, const struct rows *rows, const char *row,
                     struct source source, uint32_t *cells)
{
    struct importer *importer = levels->importer;
    const int32_t length = row_length(row, false);
    for (int32_t x = 0; x < rows->width; x++) {
        const uint32_t character = x < length ? utf8_next(&row) : ' ';
        if (character < ' ')
            return messages_error(importer->messages, source,
                                  "column %d is %s, which cannot be a cell of a level", (int)x + 1,
                                  character == '\t' ? "a tab" : "a control character");
        cells[x] = x < length || rows->has_spaces
                       ? tuples_enter(&importer->arena, &levels->characters, &character)
                       : NO_TUPLE;
    }
    return importer->arena.failed ? messages_no_memory(importer->messages)
                                  : importer_goes_on(importer, (uint64_t)rows->width);
}

static bool read_level(struct levels *levels, const struct input *input, struct sample_grid *grid)
{
    struct importer *importer = levels->importer;
    const struct rows rows = measure(input->bytes.at);
    if (rows.height == 0)
        return messages_error(importer->messages, FILE_SOURCE(input->path), "this file is empty");
    if (!importer_start_grid(importer, input, (struct point){rows.width, rows.height, 0}, grid))
        return false;
    const char *row = rows.first;
    for (int32_t y = 0; y < rows.height; y++, row = next_row(row))
        if (!read_row(levels, &rows, row,
                      (struct source){input->path, rows.first_line + (uint32_t)y, NULL},
                      grid->cells + (size_t)y * (size_t)rows.width))
            return false;
    return importer_allows_tiles(importer, input, levels->characters.count);
}

static uint32_t character_of(const struct levels *levels, uint32_t kind)
{
    return *tuple_at(&levels->characters, kind);
}

static bool occurs(const struct levels *levels, uint32_t character)
{
    return tuples_find(&levels->characters, &character) != NO_TUPLE;
}

/* A character that cannot be a glyph gets one that looks like it, or else a spare one. */
static void choose_glyphs(struct levels *levels)
{
    static const uint32_t likenesses[][2] = {
        {' ', 0xB7}, {'*', 0xD7}, {';', 0xA1}, {'?', 0xBF}, {'|', 0xA6}};
    uint32_t spare = 0x4E00;
    for (uint32_t kind = 0; kind < levels->characters.count; kind++) {
        const uint32_t character = character_of(levels, kind);
        uint32_t glyph = character;
        for (size_t i = 0; i < COUNT_OF(likenesses); i++)
            glyph = character == likenesses[i][0] ? likenesses[i][1] : glyph;
        while (is_invisible(glyph) || (glyph != character && occurs(levels, glyph)))
            glyph = spare++;
        levels->glyphs[kind] = glyph;
    }
}

static const char *tile_name(const struct levels *levels, uint32_t character)
{
    static const char marks[] = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    static const char *const names[sizeof marks - 1] = {
        "space",     "exclamation",   "quote",      "hash",        "dollar",   "percent",
        "ampersand", "apostrophe",    "left-paren", "right-paren", "star",     "plus",
        "comma",     "dash",          "dot",        "slash",       "colon",    "semicolon",
        "less",      "equals",        "greater",    "question",    "at",       "left-bracket",
        "backslash", "right-bracket", "caret",      "underscore",  "backtick", "left-brace",
        "bar",       "right-brace",   "tilde"};
    if (character >= 0x7F)
        return importer_format(levels->importer, "u%04x", (unsigned)character);
    const char *mark = strchr(marks, (int)character);
    if (mark)
        return names[mark - marks];
    /* Names take no notice of letter case. */
    const bool has_twin =
        character >= 'A' && character <= 'Z' && occurs(levels, character + 'a' - 'A');
    return importer_format(levels->importer, "%s%c", has_twin ? "capital-" : "", (int)character);
}

static void write_tile(const struct levels *levels, uint32_t kind)
{
    struct importer *importer = levels->importer;
    const uint32_t character = character_of(levels, kind), glyph = levels->glyphs[kind];
    const char *name = importer_name(importer, TILE_NAMES, tile_name(levels, character), "tile");
    stream_format(&importer->text, "\n[tile %s]\nglyph = %s\n", name, spell(glyph).text);
    if (glyph == character)
        return;
    messages_warning(importer->messages, NO_SOURCE,
                     "%s cannot be a glyph, so the tile '%s' has '%s' in its place",
                     is_invisible(character)
                         ? (character == ' ' ? "a space" : "an unseen character")
                         : importer_format(importer, "'%c'", (int)character),
                     name, spell(glyph).text);
}

/* The rules name the level itself if they can read it as it is, and else a copy in their glyphs. */
static bool place_level(const struct levels *levels, const struct input *input,
                        struct sample_grid *grid)
{
    const size_t cells = (size_t)grid->width * (size_t)grid->height;
    bool is_readable = importer_can_name(levels->importer, input, ".txt");
    for (size_t cell = 0; is_readable && cell < cells; cell++)
        is_readable = grid->cells[cell] == NO_TUPLE ||
                      levels->glyphs[grid->cells[cell]] == character_of(levels, grid->cells[cell]);
    if (is_readable)
        return true;
    struct stream *copy = importer_open_beside(levels->importer, input->stem, ".txt", &grid->file);
    for (size_t cell = 0; copy && cell < cells; cell++) {
        if (grid->cells[cell] != NO_TUPLE)
            stream_text(copy, spell(levels->glyphs[grid->cells[cell]]).text);
        if ((cell + 1) % (size_t)grid->width == 0)
            stream_char(copy, '\n');
    }
    return copy != NULL;
}

bool import_levels(struct importer *importer, const struct input *inputs, size_t count)
{
    struct levels levels = {importer, .lesson.is_level = true, .characters.length = 1};
    struct sample_grids *grids = &levels.lesson.grids;
    *grids =
        (struct sample_grids){ARENA_NEW(&importer->arena, struct sample_grid, count), count, 0};
    for (size_t i = 0; grids->at && i < count; i++)
        if (!read_level(&levels, &inputs[i], &grids->at[i]))
            return false;
    grids->kinds = levels.characters.count;
    levels.glyphs = ARENA_NEW(&importer->arena, uint32_t, grids->kinds);
    if (!grids->at || !levels.glyphs)
        return messages_no_memory(importer->messages);
    if (!lesson_learn(importer, &levels.lesson, USUAL_WINDOW_SIDE))
        return false;
    lesson_warn(importer, &levels.lesson);
    choose_glyphs(&levels);
    for (size_t i = 0; i < count; i++)
        if (!place_level(&levels, &inputs[i], &grids->at[i]))
            return false;
    lesson_start(importer, &levels.lesson, "a tile for each character, and maps like that level");
    if (!lesson_write(importer, &levels.lesson))
        return false;
    for (uint32_t kind = 0; kind < grids->kinds; kind++)
        write_tile(&levels, kind);
    return true;
}
