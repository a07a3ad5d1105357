/*
 * Corridors, doors and bridges. A link is a cheapest path from one part of an area to another, on
 * cells and the tiles that they may show. A step is held to the local sums once the next is in
 * place too, so a door comes where the rules want a door. Ways with edges are left to the router.
 */
#include "generate/areas/shaper.h"
#include "generate/board/masks.h"
#include "generate/cost/proximity.h"
#include "generate/search/edits.h"
#include "generate/search/router.h"

#define NO_STEP UINT32_MAX
#define NO_LABEL_YET UINT32_MAX

struct link_plan {
    const struct recipe *recipe;
    uint32_t home; /* the label that is no goal; or 0, and then the cells that are ADMITTED */
    bool is_wide;  /* it is painted with a brush, whatever the local sums say */
    int32_t block; /* or else each cell of its plainest tile comes in a block of this size */
    uint32_t faces[32], face_count;
};

static bool is_goal(const struct search *search, const struct link_plan *link, uint32_t cell)
{
    const uint32_t label = label_at(link->recipe->areas, cell);
    return label && (link->home ? label != link->home : mark_of(search->shaper, cell) == UNSEEN);
}

/* A loop is to be a short cut, and not a second way beside the first. */
static uint32_t longest_loop(const struct search *search)
{
    return LOOP_TOLL_AT_FIRST * (2 + search->stall) / 2;
}

/* Lists the own tiles that have no arms and that no count has enough of. Decides on the width. */
static void list_faces(const struct search *search, struct link_plan *link)
{
    const struct recipe *recipe = link->recipe;
    FOR_EACH_ROW (row, recipe->own_rows, tile_words(recipe->layer)) {
        const uint32_t face = recipe->layer->faces[row];
        if (!search->looks[face].arms && link->face_count < COUNT_OF(link->faces) &&
            !tallies_are_full(search->draft, search->board->scenario->faces[face].tile))
            link->faces[link->face_count++] = face;
    }
    link->block = recipe->figure->is_solid ? recipe->brush : 1;
    link->is_wide =
        recipe->figure->is_solid &&
        (!link->face_count ||
         (recipe->brush > 1 && (recipe->figure->shore != NO_FACE ||
                                recipe->figure->casting == FIGURE || search->stall % 4 == 3)));
    if (link->is_wide) {
        link->faces[0] = recipe->figure->face;
        link->face_count = 1;
    }
}

static bool keeps_local_sums(struct search *search, uint32_t layer, uint32_t cell)
{
    const struct board *board = search->board;
    struct draft *draft = search->draft;
    const struct item item = {cell, board->layers[layer].grid[cell], layer, false};
    EACH_TRACKER (each, draft) {
        const struct vicinity_sum *sum =
            each->kind == SUM_VICINITY ? &each->constraint->vicinity : NULL;
        if (sum && each->is_active && each->proximity->reach == 1 &&
            selector_has(&sum->of, item_part(board, item)) &&
            proximity_count(board, each->proximity, item, sum->is.low) < sum->is.low)
            return false;
    }
    return !draft_clashes(draft, draft->clashers, layer, cell);
}

/* A hexagon that lies against an area mostly touches two of its cells, which touch each other. */
static bool is_beside_end(const struct board *board, struct link_step end, uint32_t cell)
{
    return map_is_of_hexagons(board->map) && end.face == NO_FACE &&
           cells_apart(board->map, end.cell, cell) == 1;
}

/* Whether the step before this one is sound: it touches the area only where the link goes. */
static bool follows_soundly(struct search *search, const struct link_plan *link,
                            struct link_step step)
{
    const struct link_step *all = search->shaper->steps.at, *last = &all[step.before];
    const struct layer *layer = link->recipe->layer;
    const size_t since = search->draft->changes.count;
    if (link->is_wide || last->before == NO_STEP)
        return true;
    EACH_SIDE (side, search->board->map) {
        const uint32_t next = board_step(search->board, last->cell, side);
        if (next != step.cell && next != all[last->before].cell &&
            (link->recipe->sides >> side & 1) && label_at(link->recipe->areas, next) &&
            !is_beside_end(search->board, step, next) &&
            !is_beside_end(search->board, all[last->before], next))
            return false;
    }
    for (uint32_t i = 0; i <= CELLS_SHOWN && step.before != NO_STEP; i++, step = all[step.before])
        if (step.face != NO_FACE)
            draft_put(search->draft, layer->number, step.cell, step.face);
    const bool is_sound = keeps_local_sums(search, layer->number, last->cell);
    draft_rewind(search->draft, since);
    board_spend(search->board, 3);
    return is_sound;
}

static void add_step(struct search *search, struct link_step step)
{
    if (BOARD_PUSH(search->board, search->shaper->steps, step))
        frontier_push(search, step.cost, (uint32_t)search->shaper->steps.count - 1);
}

static bool can_pave(const struct search *search, const struct link_plan *link, uint32_t cell,
                     uint32_t face)
{
    const struct board *board = search->board;
    const struct layer *layer = link->recipe->layer;
    return cell != NO_CELL && !is_fixture(board, layer, cell) &&
           area_has(&link->recipe->shapes->of->in, cell) && masks_allow(board, layer, cell, face) &&
           !masks_unmet_on(board, cell, face);
}

/* Paves the block in which a cell has this place, or leaves all as it was. */
static bool pave_block(struct search *search, const struct link_plan *link, uint32_t cell,
                       int32_t place)
{
    const struct recipe *recipe = link->recipe;
    struct draft *draft = search->draft;
    const size_t since = draft->changes.count;
    const int32_t size = brush_size(search->board->map, link->block);
    bool fits = board_spend(search->board, 1);
    for (int32_t i = 0; fits && i < size; i++) {
        const uint32_t next = brush_cell(search->board, link->block, cell, place, i);
        if (next != NO_CELL && (recipe->layer->grid[next] == recipe->figure->face ||
                                (label_at(recipe->areas, next) && recipe->areas->thickness > 1)))
            continue;
        fits = can_pave(search, link, next, recipe->figure->face) &&
               !label_at(recipe->areas, next) && stamp(search, next, recipe->figure->face) &&
               !draft_clashes(draft, draft->clashers, recipe->layer->number, next);
    }
    if (!fits)
        draft_rewind(draft, since);
    return fits;
}

/* Tries the places from `*place` on, and leaves the one that it took. */
static bool widen(struct search *search, const struct link_plan *link, struct link_step step,
                  int32_t *place)
{
    const int32_t places = brush_size(search->board->map, link->block);
    if (link->is_wide || places == 1 || step.face != link->recipe->figure->face)
        return true;
    for (int32_t i = 0; i < places; i++, *place = (*place + 1) % places)
        if (pave_block(search, link, step.cell, *place))
            return true;
    return false;
}

static bool has_width(struct search *search, const struct link_plan *link, struct link_step step)
{
    const size_t since = search->draft->changes.count;
    const bool does = widen(search, link, step, &(int32_t){0});
    draft_rewind(search->draft, since);
    return does;
}

static uint32_t toll_of(const struct search *search, const struct link_plan *link, uint32_t cell,
                        enum side way)
{
    const struct board *board = search->board;
    const struct lattice *lattice = board->map->lattice;
    const uint32_t turns = lattice->turn_count;
    uint32_t corners = 0, shadows = 0;
    if (!side_is_upright(lattice, way))
        return LINK_STEP + LINK_CLIMB;
    /* Two cells to its side. */
    const struct point aside = point_plus(lattice->steps[(way + 1) % turns],
                                          lattice->steps[(way + turns / 2 - 1) % turns]);
    for (int32_t sign = -1; sign <= 1; sign += 2)
        shadows +=
            label_at(link->recipe->areas, board_shift(board, cell, point_times(aside, sign))) != 0;
    for (int32_t i = 0; !map_is_of_hexagons(board->map) && i < 4; i++)
        corners += label_at(link->recipe->areas,
                            board_offset(board, cell, i % 2 * 2 - 1, i / 2 * 2 - 1)) != 0;
    return LINK_STEP + corners % 2 * LINK_GRAZE + shadows * LINK_SHADOW +
           (board->roles[link->recipe->layer->grid[cell]] & ROLE_SHAPED ? LINK_CROSSING : 0);
}

static void expand(struct search *search, const struct link_plan *link, uint32_t number)
{
    const struct board *board = search->board;
    const struct link_step from = search->shaper->steps.at[number];
    EACH_SIDE (side, board->map) {
        const uint32_t cell = board_step(board, from.cell, side);
        struct link_step next = {cell, NO_FACE, number, from.cost, side};
        if (cell == NO_CELL || !(link->recipe->sides >> side & 1) ||
            (from.before != NO_STEP && side == board_opposite(board, from.side)))
            continue;
        next.cost += from.before != NO_STEP && side != from.side ? LINK_TURN : 0;
        if (is_goal(search, link, cell) && from.before != NO_STEP)
            add_step(search, next);
        if (label_at(link->recipe->areas, cell))
            continue;
        const struct flooded *seen = flood_find(search->draft->flood, cell);
        const uint32_t cost = next.cost + toll_of(search, link, cell, side);
        if (!link->home && cost > longest_loop(search))
            continue;
        for (uint32_t i = 0; i < link->face_count; i++) {
            next.face = link->faces[i];
            next.cost = cost + (next.face != link->recipe->figure->face) +
                        (board->roles[next.face] & ROLE_SCARCE ? LINK_GRAZE : 0);
            if (!(seen && (seen->value >> i & 1)) && can_pave(search, link, cell, next.face) &&
                !lacks_areas(search->draft, cell, next.face))
                add_step(search, next);
        }
    }
}

/* The step into the goal, or NO_STEP. The flood has the faces that each cell was tried with. */
static uint32_t find_link(struct search *search, const struct link_plan *link)
{
    struct shaper *shaper = search->shaper;
    const uint64_t seed = random_next(&search->random);
    const size_t most = (size_t)LINK_ARRIVALS << MIN(search->stall, 8);
    shaper->steps.count = shaper->heap.count = 0;
    for (size_t i = 0; i < search->cells.count; i++)
        add_step(search, (struct link_step){
                             search->cells.at[i], NO_FACE, NO_STEP,
                             (uint32_t)(random_hash(seed, i) %
                                        ((uint64_t)LINK_CHANCE << MIN(search->stall / 2, 3))),
                             NORTH});
    const struct flood *flood = flood_begin(search->draft);
    while (flood && shaper->heap.count && shaper->steps.count < most &&
           board_spend(search->board, 1)) {
        const uint32_t number = frontier_pop(shaper);
        const struct link_step step = shaper->steps.at[number];
        uint32_t bit = 0;
        for (uint32_t i = 0; i < link->face_count; i++)
            bit |= (uint32_t)(link->faces[i] == step.face) << i;
        struct flooded *seen = flood_find(flood, step.cell);
        if ((seen && (seen->value & bit)) ||
            (step.before != NO_STEP &&
             (!follows_soundly(search, link, step) || !has_width(search, link, step))))
            continue;
        if (step.before != NO_STEP && step.face == NO_FACE)
            return number;
        if (seen)
            seen->value |= bit;
        else
            flood_add(search->draft, step.cell, bit);
        expand(search, link, number);
    }
    return NO_STEP;
}

static bool lay_link(struct search *search, const struct link_plan *link, uint32_t end)
{
    const struct recipe *recipe = link->recipe;
    const struct link_step *all = search->shaper->steps.at;
    const size_t since = search->draft->changes.count;
    const int32_t brush = MAX(recipe->brush, recipe->figure->shore != NO_FACE ? 2 : 1);
    const int32_t size = brush_size(search->board->map, brush),
                  middle = map_is_of_hexagons(search->board->map) ? 0 : brush / 2 * (brush + 1);
    shape_begin(search);
    for (uint32_t at = end; at != NO_STEP; at = all[at].before) {
        if (!link->is_wide && all[at].face != NO_FACE && !stamp(search, all[at].cell, all[at].face))
            return false;
        for (int32_t i = 0; link->is_wide && all[at].face != NO_FACE && i < size; i++) {
            const uint32_t cell = brush_cell(search->board, brush, all[at].cell, middle, i);
            if (can_pave(search, link, cell, *link->faces) && !label_at(recipe->areas, cell))
                shape_take(search, cell);
        }
    }
    int32_t place = 0;
    for (uint32_t at = end; at != NO_STEP; at = all[at].before)
        widen(search, link, all[at], &place);
    return link->is_wide ? paint(search, recipe, true) : heal(search, recipe->layer->number, since);
}

/* The router's `home` is a label here. With 0, the marks tell. */
static enum verdict judge(struct search *search, const struct route *route, uint32_t cell,
                          uint32_t steps)
{
    const struct link_plan link = {search->shaper->linking, .home = route->home};
    if (!link.home && 2 * steps * LINK_STEP > longest_loop(search))
        return KEEP_OUT;
    if (is_goal(search, &link, cell) && (int64_t)steps < link.recipe->shortest && search->stall < 4)
        return KEEP_OUT;
    return is_goal(search, &link, cell)                  ? GOAL
           : steps && label_at(link.recipe->areas, cell) ? KEEP_OUT
                                                         : GO_ON;
}

/* From the search's `cells`. */
static bool make_link(struct search *search, const struct recipe *recipe, uint32_t home)
{
    struct link_plan link = {recipe, .home = home};
    if (recipe->figure->face == NO_FACE || !search_may_change(search, 1U << recipe->layer->number))
        return false;
    list_faces(search, &link);
    search->shaper->linking = recipe;
    if (recipe->graph && recipe->graph->is_active && !link.is_wide &&
        (recipe->shapes->of->walk.via || !link.face_count ||
         (!recipe->layer->is_free && search->stall % 4 == 3)))
        return route_through(search, &(struct route){recipe->graph, judge, .home = home});
    const uint32_t end = link.face_count ? find_link(search, &link) : NO_STEP;
    return end != NO_STEP && lay_link(search, &link, end);
}

/* Floods an area from a cell, and lists as `cells` those that it reaches within `near` steps. */
static void flood_area(struct search *search, const struct recipe *recipe, uint32_t cell,
                       uint32_t near, uint32_t steps, size_t most)
{
    const struct flood *flood = flood_begin(search->draft);
    shape_begin(search);
    search->cells.count = 0;
    if (!flood || !flood_add(search->draft, cell, 0))
        return;
    for (size_t i = 0; i < MIN(flood->queue.count, most) && board_spend(search->board, i % 8 == 0);
         i++) {
        const struct flooded from = flood->queue.at[i];
        uint32_t sides = recipe->areas->cells[from.cell].bits & SIDE_BITS;
        search->shaper->marks[from.cell] = search->shaper->era + ADMITTED;
        if (from.value <= near && (recipe->sides & ~sides))
            BOARD_PUSH(search->board, search->cells, from.cell);
        while (sides && from.value < steps)
            flood_add(search->draft, next_linked(search->board, from.cell, &sides), from.value + 1);
    }
}

bool link_loop(struct search *search, const struct recipe *recipe, uint32_t cell, uint32_t steps)
{
    flood_area(search, recipe, cell, steps / 4, steps + steps / 4, SIZE_MAX);
    return make_link(search, recipe, 0);
}

bool link_shape(struct search *search, const struct recipe *recipe)
{
    const struct shaper *shaper = search->shaper;
    search->cells.count = 0;
    for (size_t i = 0; i < shaper->shape.count; i++) {
        bool is_at_rim = false;
        EACH_SIDE (side, search->board->map) {
            const uint32_t next = board_step(search->board, shaper->shape.at[i], side);
            is_at_rim |=
                (recipe->sides >> side & 1) && next != NO_CELL && mark_of(shaper, next) != TAKEN;
        }
        if (is_at_rim)
            BOARD_PUSH(search->board, search->cells, shaper->shape.at[i]);
    }
    return make_link(search, recipe, NO_LABEL_YET);
}

bool link_some_area(struct search *search, const struct recipe *recipe)
{
    const uint32_t label = draw_small_area(search, recipe->areas);
    if (recipe->areas->count < 2 || !label)
        return false;
    flood_area(search, recipe, draw_cell_of(search, recipe->areas, label), UINT32_MAX, UINT32_MAX,
               (size_t)LINK_SOURCES << MIN(search->stall / 2, 8));
    return make_link(search, recipe, label);
}
