/*
 * Arcs come and go one at a time, those that come first. One that comes gives the smaller of two
 * areas the label of the larger. Where one goes, a search spreads from both of its ends until they
 * meet or one runs out. So the work is about the size of the change, or of the smaller part.
 */
#include "generate/areas/labels.h"

#include <stdlib.h>

#include "generate/areas/plan.h"
#include "generate/areas/tuning.h"
#include "generate/cost/graph.h"

static uint32_t traits_at(const struct board *board, const struct labelling *areas, uint32_t cell)
{
    uint32_t traits = 0;
    for (uint32_t layers = areas->layers; layers; layers &= layers - 1)
        traits |= areas->traits[board->layers[word_lowest(layers)].grid[cell]];
    return traits;
}

bool is_member(const struct board *board, const struct labelling *areas, uint32_t cell)
{
    return cell != NO_CELL && marks_match(traits_at(board, areas, cell) >> MAX_SIDES) &&
           area_has(&areas->class->in, cell);
}

/* The cell must be a member. */
static bool can_cross(const struct board *board, const struct labelling *areas, uint32_t cell,
                      enum side side, uint32_t next)
{
    if (!label_at(areas, next) || !is_member(board, areas, next))
        return false;
    for (uint32_t layers = areas->layers; layers; layers &= layers - 1) {
        const uint32_t *grid = board->layers[word_lowest(layers)].grid;
        if (areas->traits[grid[cell]] >> side &
            areas->traits[grid[next]] >> board_opposite(board, side) & 1)
            return true;
    }
    return false;
}

/* Writing */

static bool bounds_spans(const struct area_shapes *shapes)
{
    return shapes && (shapes->is_rectangle || shapes->width.low > 1 || shapes->height.low > 1 ||
                      shapes->width.high != RANGE_OPEN || shapes->height.high != RANGE_OPEN ||
                      shapes->depth.low > 1 || shapes->depth.high != RANGE_OPEN);
}

static void count_lines(struct board *board, struct labelling *areas, uint32_t cell, int32_t sign)
{
    const uint32_t label = areas->cells[cell].label;
    const struct point at = map_position(board->map, cell);
    const int32_t lines[AXES] = {at.x, at.y, at.z};
    for (uint32_t axis = 0; axis < (map_is_3d(board->map) ? AXES : 2U); axis++) {
        const uint64_t key = (uint64_t)label << 32 | ((uint64_t)lines[axis] * AXES + axis);
        const uint32_t cells = violations_add(&areas->lines, key, sign, &board->out_of_memory);
        areas->tracts.at[label].spans[axis] += cells == (sign > 0) ? sign : 0;
    }
}

/* Puts a cell into the ring and the measures of the area whose label it has, or takes it out. */
static void enrol(struct board *board, struct labelling *areas, uint32_t cell, int32_t sign)
{
    const uint32_t label = areas->cells[cell].label;
    struct area_tract *tract = &areas->tracts.at[label];
    uint32_t *after = areas->after, *before = areas->before;
    if (!label)
        return;
    if (sign > 0) {
        after[cell] = tract->cells ? tract->first : cell;
        before[cell] = tract->cells ? before[tract->first] : cell;
        after[before[cell]] = before[after[cell]] = tract->first = cell;
    } else {
        after[before[cell]] = tract->first = after[cell];
        before[after[cell]] = before[cell];
    }
    areas->count -= tract->cells > 0;
    tract->cells += (uint32_t)sign;
    areas->count += tract->cells > 0;
    tract->box.width = 0;
    areas->members.cells[cell / 64] ^= UINT64_C(1) << cell % 64;
    areas->members.count += (uint32_t)sign;
    if (bounds_spans(areas->shapes))
        count_lines(board, areas, cell, sign);
    if (!tract->cells)
        BOARD_PUSH(board, areas->emptied, label);
}

static int32_t knots_of(const struct labelling *areas, uint32_t bits)
{
    return (int32_t)word_count(bits & areas->onward) - !!(bits & HEADS_SQUARE) -
           !!(bits & HEADS_NEXT_TRIPLE);
}

static void tell(struct draft *draft, const struct labelling *areas, uint32_t cell, int32_t sign)
{
    for (size_t i = 0; i < areas->observers.count; i++)
        areas->observers.at[i]->steps->see(draft, areas->observers.at[i], 0, cell, sign);
}

static void write_cell(struct draft *draft, struct labelling *areas, uint32_t cell,
                       struct labelled state)
{
    struct labelled *own = &areas->cells[cell];
    if (own->label == state.label && own->bits == state.bits)
        return;
    if (!bitset_has(areas->is_logged, cell) &&
        !BOARD_PUSH(draft->board, areas->log, (struct relabelling){cell, *own}))
        return;
    bitset_add(areas->is_logged, cell);
    areas->tracts.at[own->label].knots -= knots_of(areas, own->bits);
    areas->tracts.at[state.label].knots += knots_of(areas, state.bits);
    own->bits = state.bits;
    if (own->label == state.label)
        return;
    tell(draft, areas, cell, -1);
    enrol(draft->board, areas, cell, -1);
    own->label = state.label;
    enrol(draft->board, areas, cell, 1);
    tell(draft, areas, cell, 1);
}

static void set_label(struct draft *draft, struct labelling *areas, uint32_t cell, uint32_t label)
{
    write_cell(draft, areas, cell, (struct labelled){label, areas->cells[cell].bits});
}

void labelling_set_bit(struct draft *draft, struct labelling *areas, uint32_t cell, uint32_t bit,
                       bool is_set)
{
    const struct labelled own = areas->cells[cell];
    write_cell(draft, areas, cell,
               (struct labelled){own.label, is_set ? own.bits | bit : own.bits & ~bit});
}

/* 0 when memory runs out. */
static uint32_t new_label(struct board *board, struct labelling *areas)
{
    if (areas->spare.count) {
        const uint32_t label = areas->spare.at[--areas->spare.count];
        areas->tracts.at[label].is_spare = false;
        return label;
    }
    return BOARD_PUSH(board, areas->tracts, (struct area_tract){0})
               ? (uint32_t)areas->tracts.count - 1
               : 0;
}

/* Components */

static void merge(struct draft *draft, struct labelling *areas, uint32_t a, uint32_t b)
{
    const struct area_tract *all = areas->tracts.at;
    const uint32_t smaller = all[a].cells < all[b].cells ? a : b;
    while (a != b && all[smaller].cells && board_spend(draft->board, all[smaller].cells % 8 == 0))
        set_label(draft, areas, all[smaller].first, a + b - smaller);
}

/* Gives a new label to one side of an arc that has gone, if nothing else joins them. */
static bool part(struct draft *draft, struct labelling *areas, uint32_t a, uint32_t b)
{
    const struct flood *flood = flood_begin(draft);
    uint32_t waiting[2] = {1, 1};
    if (!flood || !flood_add(draft, a, 0) || !flood_add(draft, b, 1))
        return a == b;
    for (size_t i = 0; waiting[0] && waiting[1]; i++) {
        const struct flooded from = flood->queue.at[i];
        if (i / LABEL_HORIZONS > draft->horizon || !board_spend(draft->board, i % 16 == 15))
            return false;
        waiting[from.value]--;
        for (uint32_t sides = areas->cells[from.cell].bits & SIDE_BITS; sides;) {
            const uint32_t next = next_linked(draft->board, from.cell, &sides);
            const struct flooded *met = flood_find(flood, next);
            if (met && met->value != from.value)
                return true;
            waiting[from.value] += !met && flood_add(draft, next, from.value);
        }
    }
    const uint32_t label = new_label(draft->board, areas);
    for (size_t i = 0; label && i < flood->queue.count; i++)
        if (!waiting[flood->queue.at[i].value])
            set_label(draft, areas, flood->queue.at[i].cell, label);
    return label;
}

/* Adds the arcs of a cell that are due, or takes away those that are not. */
static bool rewire(struct draft *draft, struct labelling *areas, uint32_t cell, bool adds)
{
    struct board *board = draft->board;
    const bool belongs = is_member(board, areas, cell);
    EACH_SIDE (side, board->map)
        if (belongs && !label_at(areas, cell) &&
            can_cross(board, areas, cell, side, board_step(board, cell, side)))
            set_label(draft, areas, cell, label_at(areas, board_step(board, cell, side)));
    if (belongs && !label_at(areas, cell))
        set_label(draft, areas, cell, new_label(board, areas));
    if (!label_at(areas, cell))
        return !belongs;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, cell, side);
        if ((areas->cells[cell].bits >> side & 1) == adds ||
            (belongs && can_cross(board, areas, cell, side, next)) != adds)
            continue;
        labelling_set_bit(draft, areas, cell, 1U << side, adds);
        labelling_set_bit(draft, areas, next, 1U << board_opposite(board, side), adds);
        if (adds)
            merge(draft, areas, label_at(areas, cell), label_at(areas, next));
        else if ((belongs || (areas->cells[cell].bits & SIDE_BITS)) &&
                 !part(draft, areas, cell, next))
            return false;
    }
    if (!belongs && !adds)
        set_label(draft, areas, cell, 0);
    return board_spend(board, adds);
}

/* Loops. By Euler's formula they are the steps less the cells and the smallest faces, plus one. */

static void find_square(struct draft *draft, struct labelling *areas, uint32_t cell)
{
    const struct labelled *all = areas->cells;
    if (cell != NO_CELL)
        labelling_set_bit(draft, areas, cell, HEADS_SQUARE,
                          (all[cell].bits >> EAST & all[cell].bits >> SOUTH & 1) &&
                              (all[board_step(draft->board, cell, EAST)].bits >> SOUTH &
                               all[board_step(draft->board, cell, SOUTH)].bits >> EAST & 1));
}

static void find_triples(struct draft *draft, struct labelling *areas, uint32_t cell)
{
    const struct labelled *all = areas->cells;
    for (enum side side = 0; cell != NO_CELL && side < 2; side++)
        labelling_set_bit(draft, areas, cell, (uint32_t)HEADS_TRIPLE << side,
                          (all[cell].bits >> side & 3) == 3 &&
                              (all[board_step(draft->board, cell, side)].bits >> (side + 2) & 1));
}

/* In 3D no rule asks for loops, and no square is taken off the steps. */
static void find_faces_at(struct draft *draft, struct labelling *areas, uint32_t cell)
{
    const struct board *board = draft->board;
    for (int32_t i = 0; map_is_of_squares(board->map) && i < 4; i++)
        find_square(draft, areas, board_offset(board, cell, -(i % 2), -(i / 2)));
    for (enum side side = 3; map_is_of_hexagons(board->map) && side <= MAX_SIDES; side++)
        find_triples(draft, areas, side < MAX_SIDES ? board_step(board, cell, side) : cell);
}

/* Updates */

static bool update_touched(struct draft *draft, struct labelling *areas)
{
    const size_t count = areas->touched.count;
    for (size_t i = 0; i < 2 * count; i++)
        if (!rewire(draft, areas, areas->touched.at[i % count], i < count))
            return false;
    for (size_t i = 0; i < count; i++)
        find_faces_at(draft, areas, areas->touched.at[i]);
    if (count && areas->thickness > 1)
        find_thin_cells(draft, areas);
    return board_spend(draft->board, 0);
}

bool labellings_update(struct draft *draft)
{
    for (struct labelling *areas = draft->labellings; areas; areas = areas->next) {
        assert(areas->log.count == 0);
        EACH_CHANGE (change, draft)
            if (areas->traits[change->old_face] != areas->traits[change_new_face(draft, change)])
                BOARD_PUSH(draft->board, areas->touched, change->cell);
        if (!update_touched(draft, areas))
            return false;
    }
    return true;
}

static void settle(struct draft *draft, struct labelling *areas, bool keep)
{
    EACH_RELABELLING (each, areas) {
        if (!keep)
            write_cell(draft, areas, each->cell, each->old);
        bitset_remove(areas->is_logged, each->cell);
    }
    for (size_t i = 0; i < areas->emptied.count; i++) {
        struct area_tract *tract = &areas->tracts.at[areas->emptied.at[i]];
        if (!tract->cells && !tract->is_spare)
            tract->is_spare = BOARD_PUSH(draft->board, areas->spare, areas->emptied.at[i]);
    }
    areas->log.count = areas->touched.count = areas->emptied.count = 0;
}

void labellings_settle(struct draft *draft, bool keep)
{
    for (struct labelling *areas = draft->labellings; areas; areas = areas->next)
        settle(draft, areas, keep);
}

/* The same as a move, a few cells at a time. */
void labellings_catch_up(struct draft *draft, uint32_t layer)
{
    struct board *board = draft->board;
    const uint64_t horizon = draft->horizon;
    draft->horizon = UINT32_MAX;
    for (struct labelling *areas = draft->labellings; areas; areas = areas->next)
        for (uint32_t cell = 0;
             (areas->layers >> layer & 1) && cell < board->cells && board_polls(board, cell);) {
            if (label_at(areas, cell) || is_member(board, areas, cell))
                BOARD_PUSH(board, areas->touched, cell);
            if (++cell == board->cells || areas->touched.count == CELLS_LABELLED_AT_ONCE) {
                const bool goes_on = update_touched(draft, areas);
                settle(draft, areas, true);
                cell = goes_on ? cell : board->cells;
            }
        }
    draft->horizon = horizon;
}

struct box tract_box(const struct board *board, struct labelling *areas, uint32_t label)
{
    struct box *box = &areas->tracts.at[label].box;
    if (!box->width)
        EACH_CELL_OF (cell, areas, label)
            *box = box_union(*box, cell_box(board->map, cell));
    return *box;
}

struct prism tract_prism(const struct board *board, struct labelling *areas, uint32_t label)
{
    struct prism prism = {0};
    if (!map_is_3d(board->map))
        return (struct prism){tract_box(board, areas, label), 0, 1};
    EACH_CELL_OF (cell, areas, label)
        prism = prism_union(prism, cell_prism(board->map, cell));
    return prism;
}

/* Where the ground settles it for each cell, as with `!sea`, what stands on it adds nothing. */
uint32_t class_stage(const struct board *board, const struct area_class *class)
{
    const struct scenario *scenario = board->scenario;
    bool is_settled = !class->walk.via;
    for (uint32_t face = 1; is_settled && face < scenario->face_count; face++)
        is_settled = scenario->faces[face].layer > 0 ||
                     selector_marks(&class->walk.through, &scenario->faces[face]);
    return is_settled ? 0
                      : top_layer(selector_layers(scenario, &class->walk.through, SELECTOR_CHOSEN));
}

static bool start_labelling(struct board *board, struct labelling *areas)
{
    const struct scenario *scenario = board->scenario;
    const struct walk *walk = &areas->class->walk;
    uint32_t shut = 0;
    EACH_FIGURE (each, board)
        if (each->shapes->of == areas->class && each->is_by_storey)
            shut = 1U << UP | 1U << DOWN;
    areas->layers =
        walk->via ? UINT32_MAX >> (32 - board->layer_count)
                  : selector_layers(scenario, &walk->through, SELECTOR_CHOSEN | SELECTOR_BARRED);
    areas->traits = BOARD_NEW(board, uint8_t, scenario->face_count);
    areas->cells = BOARD_NEW(board, struct labelled, board->cells);
    areas->after = BOARD_NEW(board, uint32_t, board->cells);
    areas->before = BOARD_NEW(board, uint32_t, board->cells);
    areas->members.cells = BOARD_NEW(board, uint64_t, bitset_words(board->cells));
    areas->is_logged = BOARD_NEW(board, uint64_t, bitset_words(board->cells));
    for (uint32_t number = 0; !board->arena.failed && number < scenario->face_count; number++) {
        const struct face *face = &scenario->faces[number];
        const uint32_t traits =
            selector_marks(&walk->through, face) << MAX_SIDES | sides_opened(board, walk, face);
        areas->traits[number] = (uint8_t)(traits & ~shut);
    }
    EACH_SIDE (side, board->map) {
        areas->sides |= 1U << side;
        areas->onward |= (uint32_t)side_leads_on(board->map->lattice, side) << side;
    }
    EACH_CONSTRAINT (each, scenario)
        if (each->primitive == GRAPH_AREAS && each->areas.of == areas->class)
            areas->shapes = &each->areas;
    areas->thickness = MIN(areas->shapes ? areas->shapes->thickness : 1,
                           MAX(board->map->width, board->map->height) + 1);
    return !board->arena.failed && BOARD_PUSH(board, areas->tracts, (struct area_tract){0});
}

/* The draft's labelling of a class, which is made if it is new. NULL when memory runs out. */
static struct labelling *find_labelling(struct draft *draft, const struct area_class *class)
{
    for (struct labelling *known = draft->labellings; known; known = known->next)
        if (known->class == class)
            return known;
    struct labelling *areas = BOARD_NEW(draft->board, struct labelling, 1);
    if (!areas)
        return NULL;
    *areas = (struct labelling){class, .next = draft->labellings,
                                .number = draft->labellings ? draft->labellings->number + 1 : 1};
    draft->labellings = areas;
    return start_labelling(draft->board, areas) ? areas : NULL;
}

struct labelling *labelling_for(struct draft *draft, struct tracker *tracker,
                                const struct area_class *class)
{
    struct labelling *areas = find_labelling(draft, class);
    if (!areas || !tracker)
        return areas;
    for (uint32_t face = 0; face < draft->board->scenario->face_count; face++)
        if (areas->traits[face] >> (class->walk.via ? 0 : MAX_SIDES))
            draft->interests[face] |= tracker->interest;
    /* A count may have one class both as its things and as its groups. */
    const bool is_known =
        areas->observers.count && areas->observers.at[areas->observers.count - 1] == tracker;
    if (tracker->steps->see && !is_known && !BOARD_PUSH(draft->board, areas->observers, tracker))
        return NULL;
    return areas;
}

void labellings_free(struct draft *draft)
{
    for (struct labelling *areas = draft->labellings; areas; areas = areas->next) {
        violations_free(&areas->lines);
        free(areas->tracts.at);
        free(areas->observers.at);
        free(areas->log.at);
        free(areas->touched.at);
        free(areas->emptied.at);
        free(areas->spare.at);
    }
}
