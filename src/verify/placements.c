/* Checks that the faces make up placements which cover the map, stand right and have images. */
#include "verify/check.h"

struct cover {
    struct check *check;
    uint32_t layer;
    const uint32_t *grid; /* the layer as it was given */
    uint64_t *whole;      /* its cells that whole pieces cover */
    bool is_copied;
};

/* Replaces a face at fault, in a copy of the layout, so that later checks can trust the rest. */
static void mend(struct cover *cover, uint32_t cell, uint32_t face)
{
    struct check *check = cover->check;
    struct layout *layout = &check->layout;
    if (!goes_on(check))
        return;
    if (!cover->is_copied) {
        layout->faces =
            arena_copy(&check->lasting, layout->faces, layout_slots(layout), sizeof face);
        cover->is_copied = true;
    }
    if (layout->faces)
        layout_layer(layout, cover->layer)[cell] = face;
    else
        check->out_of_memory = true;
}

/* Marks the cells of a piece if its first face is at `cell` and all others are in their places. */
static void mark_if_whole(struct cover *cover, uint32_t cell)
{
    const struct scenario *scenario = cover->check->scenario;
    const uint32_t first = cover->grid[cell];
    if (first >= scenario->face_count || scenario->faces[first].piece == BLANK)
        return;
    const struct orientation *piece = &scenario->orientations[scenario->faces[first].orientation];
    if (first != piece->first_face)
        return;
    for (uint32_t face = first; face < first + piece->face_count; face++) {
        const uint32_t place =
            sibling_cell(&scenario->map, cell, &scenario->faces[first], &scenario->faces[face]);
        if (place == NO_CELL || cover->grid[place] != face)
            return;
    }
    for (uint32_t face = first; face < first + piece->face_count; face++)
        bitset_add(cover->whole, sibling_cell(&scenario->map, cell, &scenario->faces[first],
                                              &scenario->faces[face]));
}

static void check_face(struct cover *cover, uint32_t cell)
{
    struct check *check = cover->check;
    const struct scenario *scenario = check->scenario;
    const uint32_t number = cover->grid[cell], layer = cover->layer;
    if (number >= scenario->face_count) {
        report(check, cell, layer, "this cell holds no known tile");
        mend(cover, cell, BLANK);
        return;
    }
    const struct face *face = &scenario->faces[number];
    if (number == BLANK) {
        if (layer == 0 && !map_is_hole(check->map, cell))
            report(check, cell, layer, "nothing covers this cell");
    } else if (map_is_hole(check->map, cell)) {
        report(check, cell, layer, "'%s' lies in a hole", face_name(check, face));
        mend(cover, cell, BLANK);
    } else if (face->layer != layer) {
        report(check, cell, layer, "'%s' is on layer '%s', but belongs on '%s'",
               face_name(check, face), scenario->layers[layer], scenario->layers[face->layer]);
        mend(cover, cell, BLANK);
    } else if (face->piece == BLANK) {
        if (!scenario->parts[face->tile].alone)
            report(check, cell, layer, "'%s' may occur only inside a piece",
                   face_name(check, face));
    } else if (!bitset_has(cover->whole, cell)) {
        report(check, cell, layer, "this cell of '%s' is not in a whole piece",
               scenario->parts[face->piece].name);
        mend(cover, cell, face->tile == BLANK ? BLANK : face->look);
    }
}

/* Whether each cell of a row holds a known face that the table marks, and none is a hole. */
static bool row_is_plain(const struct check *check, const void *table, uint32_t layer, int32_t y)
{
    if (check->map->holes)
        return false;
    const bool *is_plain = table;
    const size_t width = (size_t)check->map->width;
    const uint32_t *row = layout_layer(&check->layout, layer) + (size_t)y * width;
    const uint32_t face_count = check->scenario->face_count;
    for (size_t x = 0; x < width; x++)
        if (row[x] >= face_count || !is_plain[row[x]])
            return false;
    return true;
}

static void check_layer(struct cover *cover, bool *is_plain)
{
    struct check *check = cover->check;
    const struct scenario *scenario = check->scenario;
    const uint32_t cells = check->layout.cells, face_count = scenario->face_count;
    const uint32_t width = (uint32_t)check->map->width;
    bool has_pieces = false;
    for (uint32_t f = 1; f < face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const bool is_here = face->layer == cover->layer;
        has_pieces |= is_here && face->piece != BLANK;
        is_plain[f] = is_here && face->piece == BLANK && scenario->parts[face->tile].alone;
    }
    is_plain[BLANK] = cover->layer > 0;
    cover->whole = check_new(check, bitset_words(cells), sizeof *cover->whole);
    const bool *plain_rows = screen_rows(check, row_is_plain, is_plain, cover->layer);
    if (!cover->whole || !plain_rows)
        return;
    for (uint32_t cell = 0; has_pieces && cell < cells && goes_on(check); cell++)
        mark_if_whole(cover, cell);
    for (uint32_t y = 0; y < (uint32_t)check->map->height; y++)
        for (uint32_t cell = y * width; !plain_rows[y] && cell < (y + 1) * width; cell++) {
            const uint32_t face = cover->grid[cell];
            if (face < face_count && is_plain[face] && !map_is_hole(check->map, cell))
                continue;
            if (!goes_on(check))
                return;
            check_face(cover, cell);
        }
}

void check_cover(struct check *check)
{
    const struct layout given = check->layout;
    struct cover cover = {.check = check};
    bool *is_plain = check_new(check, check->scenario->face_count, sizeof *is_plain);
    for (; is_plain && cover.layer < given.layer_count && goes_on(check); cover.layer++) {
        cover.grid = layout_layer(&given, cover.layer);
        check_layer(&cover, is_plain);
    }
}

static void check_footing(struct check *check, uint32_t number, uint32_t layer, uint32_t cell)
{
    const struct part *part = &check->scenario->parts[number];
    if (part->on.parts && !matches_below(check, &part->on, cell, layer))
        report(check, cell, layer, "'%s' stands on %s, and must stand on '%s'", part->name,
               cell_phrase(check, cell, layer).text, part->on.text);
}

void check_on(struct check *check)
{
    for (uint32_t layer = 1; layer < check->layout.layer_count; layer++) {
        for (uint32_t cell = 0; cell < check->layout.cells && goes_on(check); cell++) {
            const struct face *face = face_at(check, layer, cell);
            check_footing(check, face->tile, layer, cell);
            check_footing(check, face->piece, layer, cell);
        }
    }
}

/* Whether `image` is the same cell, mirrored or turned, of an orientation that may be the image. */
static bool is_image(const struct check *check, const struct face *face, const struct face *image,
                     uint32_t motion)
{
    const struct orientation *orientation = &check->scenario->orientations[face->orientation];
    const struct box at = box_in_pose((struct box){face->x, face->y, 1, 1}, orientation->width,
                                      orientation->height, motions_of(check->map)->poses[motion]);
    for (uint32_t i = 0; i < orientation->images[motion].count; i++)
        if (orientation->images[motion].orientations[i] == image->orientation)
            return image->x == at.x && image->y == at.y && image->z == face->z;
    return false;
}

/* Each pair of cells is looked at from its first. */
static void check_image(struct check *check, uint32_t layer, uint32_t cell, uint32_t motion)
{
    const struct map *map = check->map;
    const uint32_t other = map_image(map, cell, motion), back = motions_of(map)->backs[motion];
    const struct face *face = face_at(check, layer, cell), *image = face_at(check, layer, other);
    if (other < cell ||
        (is_image(check, face, image, motion) && is_image(check, image, face, back)))
        return;
    const bool is_blank = face->orientation == BLANK;
    const uint32_t here = is_blank ? other : cell, there = is_blank ? cell : other;
    report(check, here, layer, "'%s' has no image at %s", face_name(check, is_blank ? image : face),
           cell_name(map, there).text);
}

void check_symmetry(struct check *check)
{
    for (uint32_t layer = 0; check->map->symmetry && layer < check->layout.layer_count; layer++)
        for (uint32_t cell = 0; cell < check->layout.cells && goes_on(check); cell++)
            EACH_MOTION (motion, check->map)
                check_image(check, layer, cell, motion);
}
