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

static bool add_storey(struct loader *loader, struct storeys *storeys, struct source source,
                       int32_t longest)
{
    const size_t count = storeys->pictures.count;
    if (count > 0 && storeys->pictures.at[count - 1].size.height == 0)
        return LOAD_ERROR(loader, source, "a line '--' stands between the rows of two storeys");
    loader_limit(loader, source, "storeys in this picture", count + 1, (uint64_t)longest);
    SCRATCH_PUSH(loader, storeys->pictures, (struct picture){0});
    return true;
}

/* A line may hold several rows, as an override must. */
static bool add_barred_rows(struct loader *loader, struct storeys *storeys, struct token line,
                            int32_t longest, bool may_be_3d)
{
    for (const char *start = line.text; *start;) {
        if (strncmp(start, "--", 2) == 0) {
            if (!may_be_3d)
                return LOAD_ERROR(loader, *line.source,
                                  "'--' parts storeys, and this map has none");
            if (!add_storey(loader, storeys, *line.source, longest))
                return false;
            start = skip_blanks(start + 2);
            continue;
        }
        const char *end = *start == '|' ? strchr(start + 1, '|') : NULL;
        if (!end) {
            LOAD_ERROR(loader, *line.source, "a row of a picture stands between two bars");
            LOAD_HINT(loader, "write it as |#..#|, with no bar or ';' inside and nothing after");
            return false;
        }
        struct picture *picture = &storeys->pictures.at[storeys->pictures.count - 1];
        if (!add_row(loader, picture, start + 1, end, *line.source, longest))
            return false;
        storeys->size.width = MAX(storeys->size.width, picture->size.width);
        storeys->size.height = MAX(storeys->size.height, picture->size.height);
        start = skip_blanks(end + 1);
    }
    return true;
}

static struct storeys read_barred(struct loader *loader, const struct entry *entry, int32_t longest,
                                  bool may_be_3d)
{
    struct storeys storeys = {0};
    if (!entry)
        return storeys;
    add_storey(loader, &storeys, entry->source, longest);
    for (size_t i = 0; i < entry->lines.count; i++)
        if (!add_barred_rows(loader, &storeys, entry->lines.at[i], longest, may_be_3d))
            return (struct storeys){0};
    if (storeys.size.width == 0)
        LOAD_ERROR(loader, entry->source, "this picture has no cells");
    else if (storeys.pictures.at[storeys.pictures.count - 1].size.height == 0)
        LOAD_ERROR(loader, entry->source, "a line '--' stands between the rows of two storeys");
    else
        return storeys;
    return (struct storeys){0};
}

struct storeys read_storeys(struct loader *loader, const struct entry *entry, int32_t longest)
{
    return read_barred(loader, entry, longest, map_is_3d(&loader->scenario->map));
}

struct storeys read_outline(struct loader *loader, const struct entry *entry)
{
    return read_barred(loader, entry, MAX_MAP_SIDE, true);
}

struct storeys parse_storeys_file(struct loader *loader, const char *path, char *text)
{
    struct storeys storeys = {0};
    struct source source = {.file = path};
    bool is_read = add_storey(loader, &storeys, source, MAX_MAP_SIDE);
    for (const char *line = next_line(&text); is_read && line; line = next_line(&text)) {
        struct picture *picture = &storeys.pictures.at[storeys.pictures.count - 1];
        const char *end = line + strlen(line);
        while (end > line && is_blank(end[-1]))
            end--;
        source.line++;
        if (map_is_3d(&loader->scenario->map) && end == line + 2 && strncmp(line, "--", 2) == 0)
            is_read = add_storey(loader, &storeys, source, MAX_MAP_SIDE);
        else
            is_read = add_row(loader, picture, line, end, source, MAX_MAP_SIDE);
    }
    for (size_t z = 0; z < storeys.pictures.count; z++) {
        struct picture *picture = &storeys.pictures.at[z];
        *picture = is_read ? *picture : (struct picture){0};
        storeys.size.width = MAX(storeys.size.width, picture->size.width);
        storeys.size.height = MAX(storeys.size.height, picture->size.height);
    }
    return storeys;
}

struct box drawn_box(const struct storeys *storeys, const char *unused)
{
    struct box box = {0};
    EACH_DRAWN_CELL (cell, storeys)
        if (cell.character >= 0x80 || !strchr(unused, (int)cell.character))
            box = box_union(box, (struct box){cell.at.x, cell.at.y, 1, 1});
    return box;
}
