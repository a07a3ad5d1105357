#include "load/pictures.h"

#include <string.h>

#include "io/text.h"

static bool add_row(struct loader *loader, struct picture *picture, const char *text,
                    const char *end, struct source source, int32_t longest)
{
    const size_t room = (size_t)(end - text);
    loader_charge(loader, source, room * sizeof(uint32_t));
    uint32_t *cells = SCRATCH_NEW(loader, uint32_t, room);
    int32_t length = 0;
    while (text < end) {
        const uint32_t character = cells[length++] = utf8_next(&text);
        if (character == '\t')
            return LOAD_ERROR(loader, source, "a picture cannot have a tab in it: use spaces");
        if (character != ' ' && is_invisible(character))
            return LOAD_ERROR(loader, source, "cell %d of this row is the unseen character U+%04X",
                              length, character);
    }
    loader_limit(loader, source, "cells in a row of this picture", (uint64_t)length,
                 (uint64_t)longest);
    loader_limit(loader, source, "rows in this picture", picture->rows.count + 1,
                 (uint64_t)longest);
    SCRATCH_PUSH(loader, picture->rows, (struct picture_row){cells, length, source});
    picture->size = (struct size){MAX(picture->size.width, length), picture->size.height + 1};
    return true;
}

/* A line may hold several rows, as an override must. */
static bool add_barred_rows(struct loader *loader, struct picture *picture, struct token line,
                            int32_t longest)
{
    for (const char *start = line.text; *start;) {
        const char *end = *start == '|' ? strchr(start + 1, '|') : NULL;
        if (!end) {
            LOAD_ERROR(loader, *line.source, "a row of a picture stands between two bars");
            LOAD_HINT(loader, "write it as |#..#|, with no bar or ';' inside and nothing after");
            return false;
        }
        if (!add_row(loader, picture, start + 1, end, *line.source, longest))
            return false;
        start = skip_blanks(end + 1);
    }
    return true;
}

struct picture read_picture(struct loader *loader, const struct entry *entry, int32_t longest)
{
    struct picture picture = {0};
    for (size_t i = 0; entry && i < entry->lines.count; i++)
        if (!add_barred_rows(loader, &picture, entry->lines.at[i], longest))
            return (struct picture){0};
    if (entry && picture.size.width == 0) {
        LOAD_ERROR(loader, entry->source, "this picture has no cells");
        return (struct picture){0};
    }
    return picture;
}

struct picture parse_picture_file(struct loader *loader, const char *path, char *text)
{
    struct picture picture = {0};
    for (const char *line = next_line(&text); line; line = next_line(&text)) {
        const char *end = line + strlen(line);
        while (end > line && is_blank(end[-1]))
            end--;
        const struct source source = {.file = path, .line = (uint32_t)picture.rows.count + 1};
        if (!add_row(loader, &picture, line, end, source, MAX_MAP_SIDE))
            return (struct picture){0};
    }
    return picture;
}

struct box picture_box(const struct picture *picture, const char *unused)
{
    struct box box = {0};
    for (int32_t y = 0; y < picture->size.height; y++) {
        const struct picture_row *row = &picture->rows.at[y];
        for (int32_t x = 0; x < row->length; x++)
            if (row->cells[x] >= 0x80 || !strchr(unused, (int)row->cells[x]))
                box = box_union(box, (struct box){x, y, 1, 1});
    }
    return box;
}
