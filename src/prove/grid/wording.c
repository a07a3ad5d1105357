#include "prove/grid/wording.h"

#include <inttypes.h>
#include <string.h>

enum { NAMES_LISTED = 4 };

struct name_list {
    const char *at[NAMES_LISTED];
    uint32_t count;
    bool has_more;
};

static void add_name(struct name_list *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++)
        if (!strcmp(names->at[i], name))
            return;
    if (names->count < NAMES_LISTED)
        names->at[names->count++] = name;
    else
        names->has_more = true;
}

static const char *join_names(struct grid *grid, const struct name_list *names)
{
    const char *text = names->count ? names->at[0] : "nothing";
    for (uint32_t i = 1; i < names->count; i++)
        text = grid_text(grid, "%s%s%s", text,
                         i + 1 < names->count || names->has_more ? ", " : " or ", names->at[i]);
    return names->has_more ? grid_text(grid, "%s or others", text) : text;
}

const char *cell_text(struct grid *grid, uint32_t cell)
{
    return grid_text(grid, "%s", cell_name(grid->map, cell).text);
}

const char *faces_text(struct grid *grid, faceset faces)
{
    const struct scenario *scenario = grid->scenario;
    struct name_list names = {0};
    if (!grid->is_explaining)
        return "";
    EACH_FACE (f, grid->sets, faces) {
        const uint32_t part = part_shown(&scenario->faces[f]);
        add_name(&names, f == BLANK ? "empty" : scenario->parts[part].name);
    }
    return join_names(grid, &names);
}

const char *labels_text(struct grid *grid, faceset faces, enum side side)
{
    const struct scenario *scenario = grid->scenario;
    struct name_list names = {0};
    EACH_FACE (f, grid->sets, faces) {
        const struct face *face = &scenario->faces[f];
        add_name(&names, face->inner[side] != BLANK ? "the middle of a piece"
                                                    : scenario->labels[face->edges[side]].name);
    }
    return join_names(grid, &names);
}

const char *footing_text(struct grid *grid, faceset faces)
{
    if (faces == NO_FACES)
        return "";
    const struct face *face = &grid->scenario->faces[faceset_next(grid->sets, faces, 0)];
    const struct selector *on =
        &grid->scenario->parts[face->piece != BLANK ? face->piece : face->tile].on;
    return on->parts ? grid_text(grid, " on %s", on->text) : "";
}

/* Of rows or columns, which are numbered through all storeys. */
static const char *line_text(struct grid *grid, const char *kind, int32_t lines, uint32_t group)
{
    const int32_t line = (int32_t)group;
    return map_is_3d(grid->map)
               ? grid_text(grid, " in %s %d of storey %d", kind, line % lines, line / lines)
               : grid_text(grid, " in %s %d", kind, line);
}

const char *group_text(struct grid *grid, const struct group_sum *sum, const struct area *in,
                       uint32_t group)
{
    const int32_t width = sum->block_width, height = sum->block_height;
    switch (sum->per) {
    case PER_ROW:
        return line_text(grid, "row", map_rows(grid->map), group);
    case PER_COLUMN:
        return line_text(grid, "column", grid->map->width, group);
    case PER_STOREY:
        return grid_text(grid, " in storey %" PRIu32, group);
    case PER_DIAGONAL:
        return " on a diagonal";
    case PER_BLOCK: {
        const int32_t across = (grid->map->width - 1) / width + 1;
        const int32_t down = (map_rows(grid->map) - 1) / height + 1, block = (int32_t)group;
        const struct point least = {block % across * width, block / across % down * height,
                                    block / across / down * sum->block_depth};
        return grid_text(grid, " in the block at %s", position_text(grid->map, least).text);
    }
    default:
        return in->cells ? " in its regions" : "";
    }
}

const char *vicinity_text(struct grid *grid, struct vicinity vicinity)
{
    return grid_text(grid, "%s %d%s", vicinity.is_strict ? "closer than" : "within",
                     vicinity.distance, vicinity.sides ? " on the sides named" : "");
}
