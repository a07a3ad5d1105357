/* Finds the tiles that lead from each figure to its ground, such as coasts and walls. */
#include <string.h>

#include "generate/areas/plan.h"
#include "generate/areas/tuning.h"
#include "generate/board/roles.h"

/* The first tile of a row of `steps` that leads east from one face to another, or NO_FACE. */
static uint32_t find_transition(struct board *board, uint32_t from, uint32_t to, int32_t steps,
                                uint32_t *firsts)
{
    const struct scenario *scenario = board->scenario;
    const uint32_t count = scenario->face_count, layer = scenario->faces[from].layer;
    uint32_t *next = firsts + count;
    memset(firsts, 0, count * sizeof *firsts);
    firsts[from] = from;
    for (int32_t step = 0; step < steps; step++) {
        memset(next, 0, count * sizeof *next);
        for (uint32_t a = 1; a < count && board_goes_on(board); a++)
            for (uint32_t b = 1; firsts[a] && b < count; b++)
                if (b != from && is_tile_of(board, layer, b) && faces_fit(scenario, a, EAST, b) &&
                    (!next[b] || board->weights[firsts[a]] > board->weights[next[b]]))
                    next[b] = step ? firsts[a] : b;
        memcpy(firsts, next, count * sizeof *next);
    }
    uint32_t best = NO_FACE;
    for (uint32_t a = 1; a < count; a++)
        if (firsts[a] && faces_fit(scenario, a, EAST, to) &&
            (best == NO_FACE || board->weights[firsts[a]] > board->weights[best]))
            best = firsts[a];
    return best;
}

/* The faces that show a word on an edge. */
enum { OF_FIGURE = 1, OF_GROUND = 2 };

/* Adds a mark, or none, to the words of a face. Returns whether only figures show one of them. */
static bool mark_words(const struct scenario *scenario, uint32_t face, uint8_t *words, uint8_t mark)
{
    bool has_figure_word = false;
    EACH_UPRIGHT_SIDE (side, &scenario->map) {
        const struct label *label = &scenario->labels[scenario->faces[face].edges[side]];
        for (uint32_t i = 0; i < label->word_count; i++) {
            words[label->words[i]] |= mark;
            has_figure_word |= words[label->words[i]] == OF_FIGURE;
        }
    }
    return has_figure_word;
}

/* Tiles that only occur round figures, such as coasts and walls, stay out of the fill with them. */
static void find_fringe_tiles(struct board *board, uint8_t *roles, uint8_t *words)
{
    const struct scenario *scenario = board->scenario;
    words[LABEL_ANY] = words[LABEL_EMPTY] = OF_GROUND;
    for (uint32_t face = 1; face < scenario->face_count; face++)
        if (roles[face] & ROLE_SHAPED)
            mark_words(scenario, face, words, OF_FIGURE);
        else if (!roles[face] && is_tile_of(board, 0, face) && is_solid(board, face))
            mark_words(scenario, face, words, OF_GROUND);
    for (int32_t pass = 0; pass < WIDEST_FRINGE; pass++)
        for (uint32_t face = 1; face < scenario->face_count; face++)
            if (!roles[face] && scenario->faces[face].piece == BLANK &&
                mark_words(scenario, face, words, 0)) {
                roles[face] = ROLE_WAY | ROLE_FRINGE;
                mark_words(scenario, face, words, OF_FIGURE);
            }
}

bool figures_fringe(struct board *board, uint8_t *roles)
{
    if (!board->figure_count)
        return true;
    uint32_t *firsts = BOARD_NEW(board, uint32_t, 2 * (size_t)board->scenario->face_count);
    uint8_t *words = BOARD_NEW(board, uint8_t, board->scenario->label_count);
    if (board->arena.failed)
        return false;
    find_fringe_tiles(board, roles, words);
    EACH_FIGURE (each, board) {
        const uint32_t ground =
            each->outer ? each->outer->face : board->layers[each->layer].background;
        each->wall = 1;
        if (!each->is_solid || ground == NO_FACE ||
            faces_fit(board->scenario, each->face, EAST, ground))
            continue;
        while (each->shore == NO_FACE && each->fringe < WIDEST_FRINGE)
            each->shore = find_transition(board, each->face, ground, ++each->fringe, firsts);
        each->fringe =
            each->shore == NO_FACE ? 0 : each->fringe - figure_has(board, each, each->shore);
        if (each->fringe && find_transition(board, each->face, each->face, 1, firsts) == NO_FACE)
            each->wall = 2 * each->fringe;
    }
    return true;
}
