/*
 * Areas whose tiles come from a sample cannot be painted: a garden needs its hedge and its pond. So
 * one that the map has is copied with all that touches it, stretched along lines that repeat.
 */
#include <stdlib.h>
#include <string.h>

#include "generate/areas/shaper.h"
#include "generate/dual/dual.h"
#include "generate/search/edits.h"
#include "generate/search/sites.h"

/* Its faces are the search's `faces`, row by row. */
struct copy {
    const struct recipe *recipe;
    struct box source;
    int32_t sizes[2];
    uint8_t lines[2][WIDEST_COPY]; /* the column, and the row, of the source that each shows */
};

/* The ground of a sample is what its commonest window of one tile shows. */
void copies_start(const struct board *board, struct recipe *recipe)
{
    uint32_t most = 0;
    EACH_CONSTRAINT (each, board->scenario) {
        const struct window_table *table = &each->table;
        if (each->primitive != TABLE_WINDOWS || !table_has_layer(table, recipe->layer->number) ||
            !board->is_learnt[recipe->figure->face])
            continue;
        for (uint32_t pattern = 0; pattern < table->patterns.count; pattern++) {
            const uint32_t *stacks = tuple_at(&table->patterns, pattern),
                           layer = recipe->layer->number;
            const uint32_t face =
                face_alone(board, layer, tuple_at(&table->stacks, *stacks)[layer]);
            if (table->facts[pattern].count > most && face != NO_FACE &&
                !figure_has(board, recipe->figure, face) &&
                !memcmp(stacks, stacks + 1, (table->patterns.length - 1) * sizeof *stacks)) {
                most = table->facts[pattern].count;
                recipe->sample = each;
                recipe->bare = face;
            }
        }
    }
}

static bool is_bare(struct search *search, const struct copy *copy, struct box box)
{
    for (int32_t i = 0; i < box.width * box.height && board_spend(search->board, i % 32 == 0);
         i++) {
        const uint32_t cell =
            map_cell(search->board->map, box.x + i % box.width, box.y + i / box.width);
        if (cell != NO_CELL && copy->recipe->layer->grid[cell] != copy->recipe->bare)
            return false;
    }
    return true;
}

/* The box of an area, grown until there is bare ground all round it. */
static void find_source(struct search *search, struct copy *copy, uint32_t label)
{
    const struct map *map = search->board->map;
    struct box box = tract_box(search->board, copy->recipe->areas, label);
    for (uint32_t side = 0, bare = 0; bare < SIDES; side = (side + 1) % SIDES) {
        const struct box line = box_side(box, side, false), wider = box_union(box, line);
        bare = wider.width > map->width || wider.height > map->height || is_bare(search, copy, line)
                   ? bare + 1
                   : 0;
        box = bare ? box : wider;
    }
    copy->source = box;
}

/* False if it is too large, or holds a piece. */
static bool read_source(struct search *search, struct copy *copy)
{
    const struct board *board = search->board;
    const struct box box = copy->source;
    if (MAX(box.width, box.height) > WIDEST_COPY)
        return false;
    search->faces.count = 0;
    for (int32_t i = 0; i < box.width * box.height; i++) {
        const uint32_t cell = map_cell(board->map, box.x + i % box.width, box.y + i / box.width);
        const uint32_t face =
            cell == NO_CELL ? copy->recipe->bare : copy->recipe->layer->grid[cell];
        if (board->scenario->faces[face].piece != BLANK ||
            !BOARD_PUSH(search->board, search->faces, face))
            return false;
    }
    copy->sizes[0] = box.width;
    copy->sizes[1] = box.height;
    for (int32_t i = 0; i < WIDEST_COPY; i++)
        copy->lines[0][i] = copy->lines[1][i] = (uint8_t)i;
    return true;
}

static uint32_t face_at(const struct search *search, const struct copy *copy, int32_t x, int32_t y)
{
    return search->faces.at[copy->lines[1][y] * copy->source.width + copy->lines[0][x]];
}

/* Whether a column, or for axis 1 a row, is like the one before it. */
static bool repeats(const struct search *search, const struct copy *copy, uint32_t axis,
                    int32_t line)
{
    bool does = line > 0;
    for (int32_t i = 0; does && i < copy->sizes[!axis]; i++)
        does = axis ? face_at(search, copy, i, line) == face_at(search, copy, i, line - 1)
                    : face_at(search, copy, line, i) == face_at(search, copy, line - 1, i);
    return does;
}

/* Doubles a line that comes twice, or drops one that comes three times: no new window arises. */
static void stretch(struct search *search, struct copy *copy, bool grows)
{
    const uint32_t axis = search_draw(search, 2);
    const int32_t size = copy->sizes[axis], first = (int32_t)search_draw(search, (uint64_t)size);
    for (int32_t i = 0; i < size && size + grows <= WIDEST_COPY; i++) {
        const int32_t line = (first + i) % size;
        if (repeats(search, copy, axis, line) && (grows || repeats(search, copy, axis, line - 1))) {
            memmove(copy->lines[axis] + line + (grows ? 1 : -1), copy->lines[axis] + line,
                    (size_t)(size - line));
            copy->sizes[axis] += grows ? 1 : -1;
            return;
        }
    }
}

static bool put(struct search *search, const struct copy *copy, uint32_t cell, uint32_t face)
{
    const struct layer *layer = copy->recipe->layer;
    if (cell == NO_CELL || layer->grid[cell] == face)
        return cell != NO_CELL || face == copy->recipe->bare;
    return face == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, face);
}

static bool clear_source(struct search *search, const struct copy *copy)
{
    const struct box box = copy->source;
    for (int32_t i = 0; i < box.width * box.height; i++)
        if (!put(search, copy,
                 map_cell(search->board->map, box.x + i % box.width, box.y + i / box.width),
                 copy->recipe->bare))
            return false;
    return true;
}

static bool meets_image(const struct map *map, struct box box)
{
    const uint32_t first = map_cell(map, box.x, box.y),
                   last = map_cell(map, box.x + box.width - 1, box.y + box.height - 1);
    if (first == NO_CELL || last == NO_CELL)
        return true;

    EACH_MOTION (motion, map) {
        const struct box image = box_union(cell_box(map, map_image(map, first, motion)),
                                           cell_box(map, map_image(map, last, motion)));
        const struct box both = box_union(box, image);
        if (both.width < box.width + image.width && both.height < box.height + image.height)
            return true;
    }
    return false;
}

/* On bare ground, with its middle in a box. */
static bool place(struct search *search, const struct copy *copy, struct box within)
{
    const struct map *map = search->board->map;
    for (int32_t try = 0; try < SEED_TRIES; try++) {
        const uint32_t middle = draw_cell(search, within);
        if (middle == NO_CELL)
            continue;
        const struct box box = {map_x(map, middle) - copy->sizes[0] / 2,
                                map_y(map, middle) - copy->sizes[1] / 2, copy->sizes[0],
                                copy->sizes[1]};
        if (meets_image(map, box_grown(box, 1)) || !is_bare(search, copy, box_grown(box, COPY_GAP)))
            continue;
        for (int32_t i = 0; i < box.width * box.height; i++)
            if (!put(search, copy, map_cell(map, box.x + i % box.width, box.y + i / box.width),
                     face_at(search, copy, i % box.width, i / box.width)))
                return false;
        return true;
    }
    return false;
}

bool copy_area(struct search *search, const struct recipe *recipe, uint32_t label, bool lifts,
               const struct box *within)
{
    struct copy copy = {.recipe = recipe};
    const size_t since = search->draft->changes.count;
    if (!label || !search_may_change(search, 1U << recipe->layer->number))
        return false;
    find_source(search, &copy, label);
    if ((within && !read_source(search, &copy)) || (lifts && !clear_source(search, &copy)))
        return false;
    /* Toward a size that is drawn, as if the cells of an area went with the length of its sides. */
    const int64_t cells = recipe->areas->tracts.at[label].cells;
    const int64_t wanted = draw_cells(search, recipe, recipe->usual),
                  sides = copy.sizes[0] + copy.sizes[1];
    const int64_t lines = MIN(sides * llabs(wanted - cells) / (cells + wanted), WIDEST_COPY);
    for (int64_t i = 0; within && i < lines + 2; i++)
        stretch(search, &copy, i < lines ? wanted > cells : search_chance(search, 2));
    return (!within || place(search, &copy, *within)) &&
           clear_above(search, recipe->layer->number, since) &&
           board_spend(search->board, search->shaper->shape.count / 2);
}

/* Construction */

static bool is_flawed(const struct tracker *tracker, uint32_t label)
{
    return violations_get(&tracker->violations, key_of(WRONG_SHAPE, label));
}

/* Those that miss their measures are stretched to meet them, or go. */
static void weed(struct search *search, const struct recipe *recipe)
{
    const struct tracker *tracker = recipe->tracker;
    const struct labelling *areas = recipe->areas;
    for (uint32_t label = 1; label < areas->tracts.count; label++)
        for (uint32_t try = 0; try <= STRETCH_TRIES && is_flawed(tracker, label); try++) {
            const bool stays = try < STRETCH_TRIES;
            const size_t flaws = tracker->violations.list.count;
            const bool is_made = harm_of(search, copy_area(search, recipe, label, true,
                                                           stays ? &recipe->shapes->of->in.box
                                                                 : NULL)) != TOO_COSTLY;
            draft_settle(search->draft,
                         is_made && (!stays || tracker->violations.list.count < flaws));
        }
}

void lay_copies(struct search *search, const struct recipe *recipe)
{
    const struct tracker *tracker = recipe->tracker;
    const struct labelling *areas = recipe->areas;
    const struct range is = recipe->shapes->is;
    const struct box box = recipe->shapes->of->in.box;
    const int64_t aim = draw_aim(search, is);
    weed(search, recipe);
    for (uint32_t failures = 0; !areas->count && is.low > 0 && failures < LAYING_FAILURES;
         failures++) {
        const uint32_t cell = draw_cell(search, box);
        if (cell != NO_CELL &&
            keep_within(search,
                        duals_redraw(search->duals, search->draft, recipe->sample,
                                     box_clipped(search->board->map,
                                                 box_grown(cell_box(search->board->map, cell),
                                                           WIDEST_COPY / 4)),
                                     &search->random),
                        TOO_COSTLY - 1))
            weed(search, recipe);
    }
    /* Copies inherit the faults of their source, such as a missing door, so ever more may pass. */
    int64_t usual = 0;
    for (uint32_t failures = 0; areas->count && areas->count < aim && failures < LAYING_FAILURES;) {
        const size_t flaws = tracker->violations.list.count;
        const int64_t harm =
            harm_of(search, copy_area(search, recipe, draw_area(search, areas), false, &box));
        usual += harm != TOO_COSTLY && failures > 1 && harm > usual ? UNIT : 0;
        const bool is_kept =
            tracker->violations.list.count <= flaws && areas->count <= is.high && harm <= usual;

        draft_settle(search->draft, is_kept);
        failures = is_kept ? 0 : failures + 1;
    }
}
