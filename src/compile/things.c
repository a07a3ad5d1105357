/* The things that a board surely holds. */
#include "compile/board.h"

/* The place of face `to` of the piece that shows face `from` in `place`. */
static uint32_t place_across(const struct board *board, uint32_t place, uint32_t from, uint32_t to)
{
    const struct face *faces = board->scenario->faces;
    if (from == to)
        return place;
    return compiled_place(board->compiled,
                          map_offset(&board->scenario->map, board_cell(board, place),
                                     faces[to].x - faces[from].x, faces[to].y - faces[from].y));
}

static const struct orientation *orientation_of(const struct board *board, uint32_t face)
{
    return &board->scenario->orientations[board->scenario->faces[face].orientation];
}

struct sure_thing thing_of_piece(const struct board *board, uint32_t place, uint32_t face)
{
    const uint32_t first = orientation_of(board, face)->first_face;
    return (struct sure_thing){place_across(board, place, face, first),
                               board->scenario->faces[face].layer, first};
}

uint32_t thing_size(const struct board *board, struct sure_thing thing)
{
    return thing.face == BLANK ? 1 : orientation_of(board, thing.face)->face_count;
}

uint32_t thing_place(const struct board *board, struct sure_thing thing, uint32_t i)
{
    return place_across(board, thing.place, thing.face, thing.face + i);
}

bool thing_is_sure(struct board *board, const struct sensor *sensor, struct sure_thing thing)
{
    for (uint32_t i = 0; thing.face != BLANK && i < thing_size(board, thing); i++) {
        const uint32_t place = thing_place(board, thing, i);
        board->inquiry->work += 4;
        if (place == NO_PLACE ||
            sensor_views(board, sensor, place)[thing.layer].face != thing.face + i)
            return false;
    }
    return true;
}

uint32_t list_subjects(struct board *board, const struct sensor *sensor, struct sure_thing *things)
{
    uint32_t count = 0;
    for (uint32_t place = 0; place < board->place_count; place++) {
        for (uint32_t layer = 0; layer < board->layer_count; layer++) {
            const struct view *view = &sensor_views(board, sensor, place)[layer];
            const struct sure_thing piece = {place, layer, view->face};
            if (view->traits[SURELY] & TRAIT_TILE << SUBJECT)
                things[count++] = (struct sure_thing){place, layer, BLANK};
            if (view->traits[SURELY] & TRAIT_PIECE << SUBJECT && view->face != BLANK &&
                view->face == orientation_of(board, view->face)->first_face &&
                thing_is_sure(board, sensor, piece))
                things[count++] = piece;
        }
    }
    board->inquiry->work += board->place_count;
    return count;
}
