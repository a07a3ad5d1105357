/* Works out, once for each attempt, what an area of each figure must keep clear of. */
#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/cost/graph.h"

struct recipe *recipe_of(const struct search *search, const struct labelling *areas)
{
    EACH_RECIPE (each, search)
        if (each->areas == areas)
            return each;
    return NULL;
}

bool selector_has_own(const struct search *search, const struct selector *selector,
                      const struct recipe *recipe)
{
    FOR_EACH_ROW (row, recipe->own_rows, tile_words(recipe->layer))
        if (selector_covers(selector, &search->board->scenario->faces[recipe->layer->faces[row]]))
            return true;
    return false;
}

bool can_stand_in(const struct board *board, const struct recipe *recipe, uint32_t face)
{
    const struct face *own = &board->scenario->faces[face];
    const uint32_t plainest = recipe->figure->face;
    return board->roles[face] == board->roles[plainest] &&
           memcmp(own->edges, board->scenario->faces[plainest].edges, sizeof own->edges) == 0;
}

int64_t drift_over_ground(const struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const uint32_t ground = ground_of(recipe);
    return odds_drift(search->odds, recipe->figure->face, cell) -
           (ground == NO_FACE ? 0 : odds_drift(search->odds, ground, cell));
}

int64_t sum_sign(const struct search *search, const struct tracker *tracker,
                 const struct recipe *recipe)
{
    const struct face *faces = search->board->scenario->faces;
    const struct figure *figure = recipe->figure;
    const uint32_t ground = ground_of(recipe);
    if (tracker->kind != SUM_GROUP || !tracker->tally->is_dense || figure->casting != FIGURE)
        return 0;
    return selector_covers(&tracker->constraint->group.of, &faces[figure->face]) -
           (ground != NO_FACE && selector_covers(&tracker->constraint->group.of, &faces[ground]));
}

/* Tiles like its own keep it off only if they are of an area, or else it could not grow. */
static void add_berth(const struct board *board, struct recipe *recipe, const struct selector *from,
                      const struct vicinity_sum *sum, bool is_area)
{
    const struct vicinity shape = vicinity_of(board->map, sum);
    const int32_t reach = MIN(shape.distance - shape.is_strict, WIDEST_BERTH);
    const bool is_alike = selector_covers(from, &board->scenario->faces[recipe->figure->face]);
    if ((is_alike && !is_area) ||
        (recipe->fills_outer && !is_alike &&
         selector_covers(from, &board->scenario->faces[ground_of(recipe)])))
        return;
    if (recipe->berth_count < COUNT_OF(recipe->berths))
        recipe->berths[recipe->berth_count++] = (struct berth){from, shape};
    recipe->reach = MAX(recipe->reach, reach);
    recipe->gap = MAX(recipe->gap, is_alike ? reach : 0);
}

/* A sum that allows nothing close gives berths, whichever of its two sides the figure is on. */
static void read_vicinity(const struct board *board, struct recipe *recipe,
                          const struct vicinity_sum *sum, const struct sight_sum *sight)
{
    const struct face *face = &board->scenario->faces[recipe->figure->face];
    recipe->is_bridged |=
        classes_have(sight->to_areas, recipe->shapes->of) && sum->is.low > 1 && sum->radius <= 2;
    for (uint32_t back = 0;
         back < 2 && sum->is.high == 0 && !sum->sides && !sight->blocked_by.parts; back++) {
        const struct area_classes others = back ? sight->of_areas : sight->to_areas;
        if (!classes_have(back ? sight->to_areas : sight->of_areas, recipe->shapes->of) &&
            !selector_covers(back ? &sum->to : &sum->of, face))
            continue;
        add_berth(board, recipe, back ? &sum->of : &sum->to, sum, false);
        for (uint32_t i = 0; i < others.count; i++)
            add_berth(board, recipe, &others.at[i]->walk.through, sum, true);
    }
}

/* Whether a spacing keeps some of its tiles off the ground, and leaves others to line it. */
static bool read_coast(const struct board *board, struct recipe *recipe,
                       const struct vicinity_sum *sum)
{
    const struct face *faces = board->scenario->faces;
    const uint32_t ground = ground_of(recipe);
    if (recipe->inland || ground == NO_FACE || sum->is.high > 0 || sum->sides ||
        sum->radius > WIDEST_BEACH || recipe->figure->casting != FIGURE)
        return false;
    const bool is_back = selector_covers(&sum->of, &faces[ground]);
    const struct selector *inland = is_back ? &sum->to : &sum->of,
                          *sea = is_back ? &sum->of : &sum->to;
    bool has[2] = {false, false};
    FOR_EACH_ROW (row, recipe->own_rows, tile_words(recipe->layer)) {
        const uint32_t face = recipe->layer->faces[row];
        if (selector_covers(sea, &faces[face]))
            return false;
        has[selector_covers(inland, &faces[face])] |= can_stand_in(board, recipe, face);
    }
    if (!has[false] || !has[true] || !selector_covers(sea, &faces[ground]))
        return false;
    recipe->inland = inland;
    recipe->coast = (struct berth){sea, vicinity_of(board->map, sum)};
    return true;
}

/* Whether a pattern forbids every block of four. */
static bool forbids_blocks(const struct board *board, const struct constraint *each, uint32_t face)
{
    const struct pattern *pattern = each->pattern.patterns;
    bool does = !each->in.cells && each->pattern.pattern_count &&
                pattern->cell_count == (uint32_t)brush_size(board->map, 2);
    for (uint32_t i = 0; does && i < pattern->cell_count * pattern->cell_count; i++) {
        const struct pattern_cell *own = &pattern->cells[i / pattern->cell_count],
                                  *other = &pattern->cells[i % pattern->cell_count];
        const struct point offset = {own->x - other->x, own->y - other->y, 0};
        does = selector_covers(own->selector, &board->scenario->faces[face]) &&
               own->z == other->z && board->map->lattice->compare(METRIC_CHEBYSHEV, offset, 1) <= 0;
    }
    return does;
}

/* Whether `via` makes lanes of its tiles. In 3D it may do no more than keep the storeys apart. */
static bool has_lanes(const struct board *board, const struct recipe *recipe)
{
    bool has = !map_is_3d(board->map);
    FOR_EACH_ROW (row, recipe->own_rows, tile_words(recipe->layer))
        has |= (~recipe->areas->traits[recipe->layer->faces[row]] & ALL_SIDES) != 0;
    return has && recipe->shapes->of->walk.via;
}

static void read_depths(const struct board *board, struct recipe *recipe)
{
    const uint32_t face = recipe->figure->face,
                   upright = (1U << board->map->lattice->turn_count) - 1;
    const bool stacks = map_is_3d(board->map) && face != NO_FACE &&
                        (recipe->areas->traits[face] >> UP & 3) == 3 &&
                        faces_fit(board->scenario, face, UP, face);
    const int64_t deepest = stacks ? MIN(recipe->shapes->depth.high, map_depth(board->map)) : 1;
    recipe->depths =
        (struct range){MAX(MIN(recipe->shapes->depth.low, deepest), 1), MAX(deepest, 1)};
    recipe->sides = stacks ? recipe->areas->sides : upright;
}

/* Sets `least`, `most` and `usual`, which are at least 1 even where no area can meet the rule. */
static void read_sizes(const struct board *board, struct recipe *recipe)
{
    const struct map *map = board->map;
    const struct area_shapes *shapes = recipe->shapes;
    const int64_t cells = board->cells, thickness = recipe->areas->thickness;
    const int64_t width = MIN(MAX(shapes->width.low, thickness), cells),
                  height = MIN(MAX(shapes->height.low, thickness), cells);
    int64_t least = MAX(width, height) * thickness;
    int64_t most = MIN(shapes->width.high, map->width) * MIN(shapes->height.high, map_rows(map)) *
                   recipe->depths.high;
    if (recipe->figure->is_box)
        least = MIN(width * height, cells) * recipe->depths.low;
    else if (map_is_of_hexagons(map))
        least = MAX(MAX(width, height), brush_size(map, (int32_t)thickness));
    if (!recipe->figure->is_box && shapes->width.high < map->width &&
        shapes->height.high < map_rows(map))
        most = most * BLOB_PERCENT / 100;
    recipe->least = MIN(MAX(shapes->cells.low, least), cells);
    recipe->most = clamped(MIN(shapes->cells.high, most), recipe->least, cells);
    recipe->usual = MIN(MAX(2 * recipe->least, USUAL_CELLS), (recipe->least + recipe->most) / 2);
}

static bool is_shunned(const struct board *board, const struct recipe *recipe, uint32_t face)
{
    for (uint32_t i = 0; i < recipe->berth_count; i++)
        if (selector_covers(recipe->berths[i].from, &board->scenario->faces[face]))
            return true;
    return false;
}

static void read_rules(const struct board *board, struct recipe *recipe)
{
    const struct figure *figure = recipe->figure;
    const uint32_t ground = ground_of(recipe);
    recipe->is_line = !figure->is_solid || (has_lanes(board, recipe) && figure->shore == NO_FACE &&
                                            recipe->areas->thickness == 1);
    EACH_CONSTRAINT (each, board->scenario) {
        const struct vicinity_sum *sum = &each->vicinity;
        const struct face *face = &board->scenario->faces[figure->face];
        if (each->primitive == SUM_SIGHT)
            read_vicinity(board, recipe, &each->sight.sum, &each->sight);
        if (each->primitive == SUM_VICINITY && !read_coast(board, recipe, sum))
            read_vicinity(board, recipe, sum, &(struct sight_sum){0});
        recipe->is_line |=
            (each->primitive == SUM_PATTERN && forbids_blocks(board, each, figure->face)) ||
            (each->primitive == SUM_VICINITY && sum->is.high < board->map->lattice->turn_count &&
             !sum->sides && selector_covers(&sum->of, face) && selector_covers(&sum->to, face));
        if (each->primitive == GRAPH_CONNECTED && ground != NO_FACE &&
            selector_covers(&each->connected.walk.through, &board->scenario->faces[ground]) &&
            !selector_covers(&each->connected.walk.through, face))
            recipe->clearance = MAX(recipe->clearance, 1);
    }
    EACH_FIGURE (other, board) {
        const struct area_shapes *shapes = other->shapes;
        const int32_t thickness = MIN(shapes->thickness, WIDEST_BERTH);
        if (figure_has(board, other, figure->face))
            recipe->brush = MAX(recipe->brush, thickness);
        else if (figure_has(board, other, ground) && (shapes->is.high == 1 || thickness > 1))
            recipe->clearance = MAX(recipe->clearance, thickness);
        const bool is_its_passage = figure->is_joined && other->casting == LOOSE &&
                                    other->face != NO_FACE && figure->is_own[other->face];
        if (is_its_passage && shapes->cells.low > 1 && shapes->cells.low <= PASSAGE_CELLS)
            recipe->shortest = MAX(recipe->shortest, (int32_t)shapes->cells.low + 3);
    }
    /* A wall must come between it and its ring, and the ring must still get round. */
    if (figure->outer && !figure_has(board, figure->outer, figure->face) &&
        is_shunned(board, recipe, ground))
        recipe->clearance = MAX(recipe->clearance, recipe->reach + 2);
    recipe->gap = MAX(recipe->gap, recipe->clearance && !recipe->is_bridged
                                       ? 2 * figure->fringe + recipe->clearance
                                       : figure->wall);
    recipe->reach = MAX(recipe->reach, 2 * figure->fringe + recipe->clearance);
}

static bool start_recipe(struct search *search, struct recipe *recipe, const struct figure *figure)
{
    struct board *board = search->board;
    const struct area_shapes *shapes = figure->shapes;
    const struct layer *layer = &board->layers[figure->layer];
    *recipe = (struct recipe){
        figure,
        shapes,
        labelling_for(search->draft, NULL, shapes->of),
        layer,
        figure->outer ? &search->shaper->recipes[figure->outer - board->figures] : NULL,
        .own_rows = BOARD_NEW(board, uint64_t, tile_words(layer)),
        .other_rows = BOARD_NEW(board, uint64_t, tile_words(layer)),
        .gap = 1};
    if (!recipe->areas || board->arena.failed)
        return false;
    for (uint32_t row = 0; row < layer->tile_count; row++)
        if (figure->is_own[layer->faces[row]] || !figure_has(board, figure, layer->faces[row]))
            bitset_add(figure->is_own[layer->faces[row]] ? recipe->own_rows : recipe->other_rows,
                       row);
    EACH_TRACKER (each, search->draft)
        if (each->kind == GRAPH_AREAS && each->areas == recipe->areas)
            recipe->tracker = each;
        else if (each->kind == GRAPH_CONNECTED &&
                 each->constraint->connected.walk.through.parts == shapes->of->walk.through.parts)
            recipe->graph = each;
    recipe->waits =
        recipe->tracker && figure->casting == NETWORK && board->ways_wait && shapes->loops.low > 0;
    if (recipe->waits)
        recipe->tracker->stage = board->layer_count - 1;
    read_depths(board, recipe);
    read_sizes(board, recipe);
    recipe->fills_outer =
        figure->is_box && figure->outer && figure->outer->is_box && recipe->most == board->cells;
    if (figure->face != NO_FACE)
        read_rules(board, recipe);
    if (figure->face != NO_FACE && search->duals && map_is_of_squares(board->map) &&
        shapes->is.high > 1)
        copies_start(board, recipe);
    return true;
}

/* Where each outer area is to hold an inner one, none may be too small for that. */
static void make_room(const struct board *board, struct recipe *outer, struct recipe *inner)
{
    int64_t side = square_root(inner->least) + INT64_C(2) * MAX(inner->clearance, 1) + 1;
    if (!figure_has(board, outer->figure, inner->figure->face))
        outer->ringed = inner;
    /* A blob must reach round the corners of a rectangle. */
    if (outer->ringed && inner->figure->is_box)
        side = (side + INT64_C(2) * inner->reach) * 3 / 2;
    if (inner->shapes->is.low >= outer->shapes->is.low && !outer->figure->is_box)
        outer->least = MAX(outer->least, MIN(side * side, (outer->least + outer->most) / 2));
}

bool areas_start(struct search *search)
{
    struct board *board = search->board;
    struct shaper *shaper = search->shaper = BOARD_NEW(board, struct shaper, 1);
    if (!shaper)
        return false;
    shaper->recipes = BOARD_NEW(board, struct recipe, board->figure_count);
    shaper->marks = BOARD_NEW(board, uint32_t, board->figure_count ? board->cells : 0);
    EACH_TRACKER (each, search->draft)
        if (each->kind == SUM_VICINITY ||
            (each->kind == SUM_PATTERN && each->constraint->pattern.pattern_count &&
             each->constraint->pattern.patterns->cell_count <= SIDES))
            shaper->locals |= each->interest & search->draft->clashers;
    for (uint32_t i = 0; i < board->figure_count; i++)
        if (!board_goes_on(board) || !start_recipe(search, &shaper->recipes[i], &board->figures[i]))
            return false;
    EACH_RECIPE (each, search)
        if (each->outer)
            make_room(board, each->outer, each);
    return !board->arena.failed;
}

void areas_free(struct search *search)
{
    if (search->shaper) {
        free(search->shaper->shape.at);
        free(search->shaper->heap.at);
        free(search->shaper->steps.at);
        free(search->shaper->plots.at);
    }
}
