#include "verify/things.h"

enum { PLACES_IN_A_RUN = 256 };

static struct thing make_thing(const struct check *check, uint32_t layer, uint32_t cell,
                               bool is_piece)
{
    const struct face *face = face_at(check, layer, cell);
    const uint32_t id = 2 * (layer * check->layout.cells + cell) + is_piece;
    if (!is_piece)
        return (struct thing){id, face->tile, layer, cell, 1};
    const uint32_t size = check->scenario->orientations[face->orientation].face_count;
    return (struct thing){id, face->piece, layer, cell, size};
}

static const struct face *first_face(const struct check *check, const struct face *face)
{
    return &check->scenario->faces[check->scenario->orientations[face->orientation].first_face];
}

bool next_thing(const struct check *check, const struct selector *selector, struct thing *thing)
{
    if (!goes_on_after(check, thing->size))
        return false;
    const struct layout *layout = &check->layout;
    const uint32_t from = thing->size ? thing->id + 1 : 0;
    for (uint32_t place = from / 2; place < layout->cells * layout->layer_count; place++) {
        if (place % PLACES_IN_A_RUN == 0 && !goes_on_after(check, PLACES_IN_A_RUN))
            return false;
        const struct face *face = &check->scenario->faces[layout->faces[place]];
        const bool has_tile = 2 * place >= from && selector_has(selector, face->tile);
        if (has_tile || (selector_has(selector, face->piece) && face == first_face(check, face))) {
            *thing = make_thing(check, face->layer, place - face->layer * layout->cells, !has_tile);
            return true;
        }
    }
    return false;
}

uint32_t things_at(const struct check *check, const struct selector *selector, uint32_t cell,
                   struct thing things[MAX_THINGS_IN_CELL])
{
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < check->layout.layer_count; layer++) {
        const struct face *face = face_at(check, layer, cell);
        if (selector_has(selector, face->tile))
            things[count++] = make_thing(check, layer, cell, false);
        if (selector_has(selector, face->piece)) {
            const struct face *first = first_face(check, face);
            const uint32_t start = sibling_cell(check->map, cell, face, first);
            things[count++] = make_thing(check, layer, start, true);
        }
    }
    return count;
}

uint32_t thing_cell(const struct check *check, const struct thing *thing, uint32_t number)
{
    if (number == 0)
        return thing->cell;
    const struct face *first = face_at(check, thing->layer, thing->cell);
    return sibling_cell(check->map, thing->cell, first, &first[number]);
}
