/* Gives the cells of each piece in a layout that was read the faces of that piece. */
#include "formats/read/readers.h"

/* Pieces may overlap in a broken layout, but checking them must not take for ever. */
enum { MAX_OVERLAP = 16, SPARE_CELLS = 1 << 20 };

struct settler {
    struct layout_reader *reader;
    const struct scenario *scenario;
    uint64_t *claimed; /* a bit for each cell of each layer */
};

#define NOWHERE SIZE_MAX
#define UNLISTED "the cell %s shows the piece '%s', but the list of pieces has none there"

/* Where in the layout a face of the placement lies, if no other piece has claimed that cell. */
static size_t free_place(const struct settler *settler, struct placement placement, uint32_t f)
{
    const struct face *face = &settler->scenario->faces[f];
    const uint32_t first = settler->scenario->orientations[placement.orientation].first_face;
    const uint32_t cell = placement_cell(settler->scenario, &placement, f - first);
    const size_t place = (size_t)face->layer * settler->reader->layout->cells + cell;
    return cell == NO_CELL || bitset_has(settler->claimed, place) ? NOWHERE : place;
}

static bool shows(const struct settler *settler, size_t place, uint32_t face)
{
    const struct face *faces = settler->scenario->faces;
    return place != NOWHERE &&
           faces[settler->reader->layout->faces[place]].index == faces[face].index;
}

static bool is_past_open_rim(const struct settler *settler, struct placement placement, uint32_t f)
{
    const struct map *map = &settler->scenario->map;
    const struct face *face = &settler->scenario->faces[f];
    const struct point at = position_shifted(map, placement_corner(&placement), face_offset(face));
    return map->is_open && !box_has((struct box){0, 0, map->width, map_rows(map)}, at.x, at.y);
}

static bool is_whole(const struct settler *settler, struct placement placement)
{
    const struct orientation *shape = &settler->scenario->orientations[placement.orientation];
    for (uint32_t f = shape->first_face; f < shape->first_face + shape->face_count; f++)
        if (!shows(settler, free_place(settler, placement, f), f) &&
            !is_past_open_rim(settler, placement, f))
            return false;
    return true;
}

static void claim_cell(const struct settler *settler, size_t place, uint32_t face)
{
    settler->reader->layout->faces[place] = face;
    bitset_add(settler->claimed, place);
}

/*
 * Claims the cells that show what the piece has there, so that the verifier misses the others. A
 * piece of which nothing shows gets one cell, for the same end. False if it can have none.
 */
static bool claim(const struct settler *settler, struct placement placement)
{
    const struct orientation *shape = &settler->scenario->orientations[placement.orientation];
    const uint32_t end = shape->first_face + shape->face_count;
    bool has_claimed = false;
    for (uint32_t f = shape->first_face; f < end; f++) {
        const size_t place = free_place(settler, placement, f);
        if (shows(settler, place, f)) {
            claim_cell(settler, place, f);
            has_claimed = true;
        }
    }
    for (uint32_t f = shape->first_face; !has_claimed && shape->face_count > 1 && f < end; f++) {
        const size_t place = free_place(settler, placement, f);
        has_claimed = place != NOWHERE;
        if (has_claimed)
            claim_cell(settler, place, f);
    }
    return has_claimed;
}

/* A pose that repeats an earlier orientation has none of its own, so the cells decide. */
static struct placement placement_of(const struct settler *settler,
                                     const struct listed_piece *piece)
{
    const struct scenario *scenario = settler->scenario;
    const struct part *part = &scenario->parts[piece->part];
    const struct point least = {piece->x, piece->y, piece->z};
    uint32_t orientation = orientation_with_pose(scenario, piece->part, piece->pose);
    for (uint32_t o = 0; orientation == BLANK && o < part->orientation_count; o++)
        if (is_whole(settler, placement_from_least(scenario, part->first_orientation + o, least)))
            orientation = part->first_orientation + o;
    return placement_from_least(
        scenario, orientation == BLANK ? part->first_orientation : orientation, least);
}

static bool settle_listed(const struct settler *settler)
{
    const struct layout_reader *reader = settler->reader;
    uint64_t room =
        (uint64_t)reader->layout->cells * reader->layout->layer_count * MAX_OVERLAP + SPARE_CELLS;
    for (size_t p = 0; p < reader->pieces.count; p++) {
        const struct listed_piece *piece = &reader->pieces.at[p];
        const struct placement placement = placement_of(settler, piece);
        const uint32_t size = settler->scenario->orientations[placement.orientation].face_count;
        if (size > room)
            return messages_error(reader->messages, piece->source,
                                  "this layout lists far more pieces than the map can hold");
        room -= size;
        if ((!reader->leniency || is_whole(settler, placement)) && !claim(settler, placement))
            return messages_error(
                reader->messages, piece->source,
                "the piece '%s' is listed at %s, but is listed twice or is not there",
                settler->scenario->parts[piece->part].name,
                place_text(reader, (struct point){piece->x, piece->y, piece->z}).text);
    }
    return true;
}

/* Each cell with a piece's own look that no listed piece claims gets a face that is out of place.
 */
static bool settle_unlisted(const struct settler *settler)
{
    const struct layout_reader *reader = settler->reader;
    const struct scenario *scenario = settler->scenario;
    const struct layout *layout = reader->layout;
    bool has_warned = false;
    for (size_t place = 0; place < layout_slots(layout); place++) {
        const struct face *face = &scenario->faces[layout->faces[place]];
        if (face->piece == BLANK || bitset_has(settler->claimed, place))
            continue;
        const struct orientation *shape = &scenario->orientations[face->orientation];
        const uint32_t cell = (uint32_t)(place % layout->cells);
        const char *name = scenario->parts[face->piece].name;
        const struct point at = map_position(&scenario->map, cell);
        if (shape->face_count == 1)
            return messages_error(reader->messages, FILE_SOURCE(reader->path), UNLISTED,
                                  place_text(reader, at).text, name);
        if (!has_warned)
            messages_warning(reader->messages, FILE_SOURCE(reader->path), UNLISTED,
                             place_text(reader, at).text, name);
        has_warned = true;
        layout->faces[place] = shape->first_face;
    }
    return true;
}

bool check_piece_list(const struct layout_reader *reader)
{
    const uint32_t piece = first_piece(reader->scenario);
    if (reader->lists_pieces || reader->leniency || piece == BLANK)
        return true;
    messages_error(reader->messages, FILE_SOURCE(reader->path),
                   "this layout does not say where pieces such as '%s' lie",
                   reader->scenario->parts[piece].name);
    messages_hint(
        reader->messages,
        "a .json file lists the pieces, and so do .tmx and .tmj in the object layer 'pieces'");
    return false;
}

bool settle_pieces(struct layout_reader *reader)
{
    const size_t places = layout_slots(reader->layout);
    const struct settler settler = {reader, reader->scenario,
                                    ARENA_NEW(&reader->arena, uint64_t, bitset_words(places))};
    if (!settler.claimed)
        return messages_no_memory(reader->messages);
    return check_piece_list(reader) && settle_listed(&settler) &&
           (reader->leniency || settle_unlisted(&settler));
}
