#include "generate/board/ties.h"

#include <string.h>

#include "generate/board/roles.h"
#include "scenario/symmetry.h"

/* Ties that join the separate stretches of a piece come in pairs, after the sides and images. */
struct tie_builder {
    struct board *board;
    const struct scenario *scenario;
    struct layer *layer;
    uint32_t *rows;
    uint32_t *members, member_count; /* the faces of the layer, those with a row first */
    uint32_t *partners[MAX_TIES];    /* for such a tie, the face that each face needs, or BLANK */
    uint32_t *stack;
    bool *seen;

    /* The rows by the label that they show across the side being built, as linked lists. */
    uint32_t *first_showing, *next_showing;
    uint64_t *showing_any, *showing_plain; /* those with `*`; those whose label has no `meets` */
};

static bool orientation_fits_map(const struct scenario *scenario, uint32_t orientation)
{
    const struct orientation *shape = &scenario->orientations[orientation];
    const struct map *map = &scenario->map;
    return !shape->overlaps_itself &&
           (map_is_of_hexagons(map) ||
            ((shape->width <= map->width || map->wrap_x) &&
             (shape->height <= map_rows(map) || map->wrap_y) && shape->depth <= map_depth(map)));
}

static uint32_t add_tie(struct layer *layer, struct tie_reach reach, uint32_t back)
{
    const uint32_t tie = layer->stencil.tie_count++;
    layer->reaches[tie] = reach;
    layer->stencil.ties[tie].back = back;
    return tie;
}

/* The tie from one face of a piece to another, or MAX_TIES if there is no room for one. */
static uint32_t tie_between(struct tie_builder *builder, uint32_t from, uint32_t to)
{
    struct layer *layer = builder->layer;
    const struct face *faces = builder->scenario->faces;
    const struct point offset = point_minus(face_offset(&faces[to]), face_offset(&faces[from]));
    const uint32_t count = layer->stencil.tie_count;
    for (uint32_t tie = layer->side_count; tie < count; tie++)
        if (builder->partners[tie] && point_compare(layer->reaches[tie].offset, offset) == 0)
            return tie;
    if (count + 2 > MAX_TIES)
        return MAX_TIES;
    for (uint32_t tie = count; tie < count + 2; tie++)
        builder->partners[tie] = BOARD_NEW(builder->board, uint32_t, builder->scenario->face_count);
    if (builder->board->arena.failed)
        return MAX_TIES;
    add_tie(layer, (struct tie_reach){false, offset}, count + 1);
    add_tie(layer, (struct tie_reach){false, point_times(offset, -1)}, count);
    return count;
}

static void see_stretch(struct tie_builder *builder, uint32_t start)
{
    uint32_t count = 1;
    builder->stack[0] = start;
    builder->seen[start] = true;
    while (count) {
        const uint32_t *inner = builder->scenario->faces[builder->stack[--count]].inner;
        EACH_SIDE (side, builder->board->map)
            if (inner[side] != BLANK && !builder->seen[inner[side]]) {
                builder->seen[inner[side]] = true;
                builder->stack[count++] = inner[side];
            }
    }
}

/* Ties each stretch of a piece that its sides do not hold together to its first face. */
static bool tie_stretches(struct tie_builder *builder, const struct orientation *shape)
{
    const uint32_t first = shape->first_face;
    see_stretch(builder, first);
    for (uint32_t face = first; face < first + shape->face_count; face++) {
        if (builder->seen[face])
            continue;
        const uint32_t tie = tie_between(builder, first, face);
        if (tie == MAX_TIES)
            return false;
        builder->partners[tie][first] = face;
        builder->partners[builder->layer->stencil.ties[tie].back][face] = first;
        see_stretch(builder, face);
    }
    return true;
}

static void add_rows(struct tie_builder *builder, const struct orientation *shape)
{
    for (uint32_t face = shape->first_face; face < shape->first_face + shape->face_count; face++) {
        builder->rows[face] = builder->member_count;
        builder->members[builder->member_count++] = face;
    }
}

enum batch { TILES, PIECES_OF_THE_FILL, OTHER_PIECES };

/* Returns how many rows there are after them. */
static uint32_t add_batch(struct tie_builder *builder, enum batch batch)
{
    const struct scenario *scenario = builder->scenario;
    for (uint32_t number = 1; number < scenario->orientation_count; number++) {
        const struct orientation *shape = &scenario->orientations[number];
        const struct part *part = &scenario->parts[shape->part];
        if (part->layer != builder->layer->number || !part->alone ||
            builder->rows[shape->first_face] != NO_ROW || !orientation_fits_map(scenario, number) ||
            part->is_piece == (batch == TILES))
            continue;
        if (batch != PIECES_OF_THE_FILL ||
            (!(builder->board->roles[shape->first_face] & ROLE_HELD_BACK) &&
             tie_stretches(builder, shape)))
            add_rows(builder, shape);
    }
    return builder->member_count;
}

static void choose_rows(struct tie_builder *builder)
{
    const struct scenario *scenario = builder->scenario;
    struct layer *layer = builder->layer;
    memset(builder->rows, 0xFF, scenario->face_count * sizeof *builder->rows);
    if (layer->number > 0)
        add_rows(builder, &scenario->orientations[BLANK]);
    if (add_batch(builder, TILES) == 0)
        add_rows(builder, &scenario->orientations[BLANK]);
    layer->tile_count = builder->member_count;
    layer->stencil.row_count = add_batch(builder, PIECES_OF_THE_FILL);
    layer->row_count = add_batch(builder, OTHER_PIECES);
    for (uint32_t face = 1; face < scenario->face_count; face++)
        if (scenario->faces[face].layer == layer->number && builder->rows[face] == NO_ROW)
            builder->members[builder->member_count++] = face;
    layer->words = layer->stencil.words = (uint32_t)MAX(bitset_words(layer->stencil.row_count), 1);
}

/* Faces with one key have one colour. Keys below the number of labels are shared. */
static uint32_t colour_key(const struct tie_builder *builder, uint32_t tie, uint32_t face)
{
    const struct face *own = &builder->scenario->faces[face];
    if (tie < builder->layer->side_count && face != BLANK && own->inner[tie] == BLANK)
        return own->edges[tie];
    if (builder->partners[tie] && builder->partners[tie][face] == BLANK)
        return 0;
    return builder->scenario->label_count + face;
}

static void add_face(const struct tie_builder *builder, uint64_t *rows, uint32_t face)
{
    if (builder->rows[face] < builder->layer->stencil.row_count)
        bitset_add(rows, builder->rows[face]);
}

static void find_images(const struct tie_builder *builder, uint32_t face, uint32_t motion,
                        uint64_t *rows)
{
    for (uint32_t i = 0; i < face_image_count(builder->scenario, face, motion); i++)
        add_face(builder, rows, face_image(builder->scenario, face, motion, i));
}

/* The face of its own piece that a face needs at the end of a tie, or BLANK. */
static uint32_t partner_of(const struct tie_builder *builder, uint32_t tie, uint32_t face)
{
    if (tie < builder->layer->side_count)
        return builder->scenario->faces[face].inner[tie];
    return builder->partners[tie] ? builder->partners[tie][face] : BLANK;
}

static void group_by_label(struct tie_builder *builder, enum side side)
{
    const struct scenario *scenario = builder->scenario;
    const size_t size = builder->layer->words * sizeof(uint64_t);
    memset(builder->first_showing, 0xFF, scenario->label_count * sizeof *builder->first_showing);
    memset(builder->showing_any, 0, size);
    memset(builder->showing_plain, 0, size);
    for (uint32_t row = 0; row < builder->layer->stencil.row_count; row++) {
        const struct face *face = &scenario->faces[builder->members[row]];
        const uint32_t label = face->edges[side];
        if (face->inner[side] != BLANK)
            continue;
        builder->next_showing[row] = builder->first_showing[label];
        builder->first_showing[label] = row;
        if (label == LABEL_ANY)
            bitset_add(builder->showing_any, row);
        if (!scenario->labels[label].has_meets)
            bitset_add(builder->showing_plain, row);
    }
}

static void add_showing(const struct tie_builder *builder, uint32_t label, uint64_t *rows)
{
    for (uint32_t row = builder->first_showing[label]; row != NO_ROW;
         row = builder->next_showing[row])
        bitset_add(rows, row);
}

/* faces_fit(), for all rows at once. `rows` starts empty. */
static void find_neighbours(const struct tie_builder *builder, enum side side, uint32_t face,
                            uint64_t *rows)
{
    const struct label *labels = builder->scenario->labels;
    const uint32_t label = builder->scenario->faces[face].edges[side];
    const uint32_t mate = label_mate(builder->scenario, label, side);
    if (!labels[label].has_meets) {
        rows_copy(rows, label == LABEL_ANY ? builder->showing_plain : builder->showing_any,
                  builder->layer->words);
        if (!labels[mate].has_meets)
            add_showing(builder, mate, rows);
    }
    for (uint32_t i = 0; i < labels[label].partner_count; i++)
        add_showing(builder, labels[label].partners[i], rows);
    if (face == BLANK)
        add_face(builder, rows, BLANK);
}

static void find_fitting(const struct tie_builder *builder, uint32_t tie, uint32_t face,
                         uint64_t *rows)
{
    const struct layer *layer = builder->layer;
    if (layer->reaches[tie].to_image) {
        find_images(builder, face, tie - layer->side_count, rows);
    } else if (partner_of(builder, tie, face) != BLANK) {
        add_face(builder, rows, partner_of(builder, tie, face));
    } else if (tie < builder->layer->side_count) {
        find_neighbours(builder, (enum side)tie, face, rows);
    } else {
        for (uint32_t row = 0; row < layer->stencil.row_count; row++)
            if (partner_of(builder, layer->stencil.ties[tie].back, builder->members[row]) == BLANK)
                bitset_add(rows, row);
    }
}

/* Numbers the colours in order of first use, so those of the rows come first. Returns how many. */
static uint32_t number_colours(struct tie_builder *builder, uint32_t t, uint32_t *colours)
{
    struct tie *tie = &builder->layer->stencil.ties[t];
    uint32_t *by_key = builder->stack, count = 0;
    memset(by_key, 0xFF,
           ((size_t)builder->scenario->label_count + builder->scenario->face_count) *
               sizeof *by_key);
    for (uint32_t i = 0; i < builder->member_count; i++) {
        uint32_t *colour = &by_key[colour_key(builder, t, builder->members[i])];
        if (*colour == UINT32_MAX)
            *colour = count++;
        colours[builder->members[i]] = *colour;
        if (i < builder->layer->stencil.row_count)
            tie->colour_count = count;
    }
    return count;
}

static bool build_tie(struct tie_builder *builder, uint32_t t)
{
    struct board *board = builder->board;
    struct layer *layer = builder->layer;
    const size_t words = layer->words, row_count = layer->stencil.row_count;
    uint32_t *colours = BOARD_NEW(board, uint32_t, builder->scenario->face_count);
    uint32_t *row_colours = BOARD_NEW(board, uint32_t, row_count);
    uint64_t *at_border = BOARD_NEW(board, uint64_t, words);
    uint64_t *on_itself = BOARD_NEW(board, uint64_t, words);
    if (board->arena.failed)
        return false;
    uint64_t *fits = BOARD_NEW(board, uint64_t, number_colours(builder, t, colours) * words);
    if (!fits)
        return false;
    if (t < layer->side_count)
        group_by_label(builder, map_opposite(board->map, (enum side)t));
    for (uint32_t i = 0, done = 0; i < builder->member_count; i++) {
        const uint32_t face = builder->members[i];
        uint64_t *fitting = fits + colours[face] * words;
        if (colours[face] == done) {
            if (done % 64 == 63 && !board_goes_on(board))
                return false;
            find_fitting(builder, t, face, fitting);
            if (layer->is_free && !layer->reaches[t].to_image && i < row_count)
                layer->is_free = bitset_count(fitting, words) == row_count;
            done++;
        }
        if (i >= row_count)
            continue;
        row_colours[i] = colours[face];
        if (bitset_has(fitting, i))
            bitset_add(on_itself, i);
        if (t < layer->side_count ? face_fits_border(builder->scenario, face, (enum side)t)
                                  : partner_of(builder, t, face) == BLANK)
            bitset_add(at_border, i);
    }
    layer->colours[t] = colours;
    layer->at_border[t] = at_border;
    layer->on_itself[t] = on_itself;
    layer->stencil.ties[t].colours = row_colours;
    layer->stencil.ties[t].fits = fits;
    return true;
}

bool ties_build(struct board *board, struct layer *layer)
{
    const struct scenario *scenario = board->scenario;
    const size_t faces = scenario->face_count;
    struct tie_builder builder = {.board = board,
                                  .scenario = scenario,
                                  .layer = layer,
                                  .rows = BOARD_NEW(board, uint32_t, faces),
                                  .members = BOARD_NEW(board, uint32_t, faces),
                                  .stack =
                                      BOARD_NEW(board, uint32_t, faces + scenario->label_count),
                                  .seen = BOARD_NEW(board, bool, faces)};
    if (board->arena.failed)
        return false;
    layer->side_count = board->map->lattice->side_count;
    EACH_SIDE (side, board->map)
        add_tie(layer, (struct tie_reach){false, board->map->lattice->steps[side]},
                map_opposite(board->map, side));
    EACH_MOTION (motion, board->map)
        add_tie(layer, (struct tie_reach){.to_image = true},
                layer->side_count + motions_of(board->map)->backs[motion]);
    choose_rows(&builder);
    builder.first_showing = BOARD_NEW(board, uint32_t, scenario->label_count);
    builder.next_showing = BOARD_NEW(board, uint32_t, layer->stencil.row_count);
    builder.showing_any = BOARD_NEW(board, uint64_t, layer->words);
    builder.showing_plain = BOARD_NEW(board, uint64_t, layer->words);
    uint64_t *all = BOARD_NEW(board, uint64_t, layer->words);
    if (board->arena.failed)
        return false;
    for (uint32_t row = 0; row < layer->stencil.row_count; row++)
        bitset_add(all, row);
    layer->stencil.clock = board->budget->clock;
    layer->all = all;
    layer->faces = builder.members;
    layer->rows = builder.rows;
    layer->is_free = true;
    for (uint32_t tie = 0; tie < layer->stencil.tie_count; tie++)
        if (!build_tie(&builder, tie))
            return false;
    return true;
}
