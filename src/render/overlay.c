#include "render/overlay.h"

#include <stdlib.h>

#include "render/pixels.h"
#include "scenario/areas.h"
#include "scenario/chunks.h"
#include "scenario/quest/quest.h"

/*
 * A play has a plane for each stroke. A sprite of one has a bit for each spoke, from the middle of
 * its cell toward one of the eight round it. A sprite of an area has a colour, and a bit for each
 * side with a line.
 */
enum stroke { STROKE_WALK, STROKE_JUMP, STROKE_ARROW, STROKES };
enum { SPOKES = 8, FIRST_AREA_SPRITE = STROKES << SPOKES, WALK_BETWEEN_ARROWS = 5 };

static const int32_t SPOKE_X[SPOKES] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int32_t SPOKE_Y[SPOKES] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const uint32_t AREA_COLORS[] = {0x19D3F5, 0xFF9A1F, 0xC86BFF, 0x59E645, 0xFF6EB4, 0x4D7DFF};

_Static_assert(FIRST_AREA_SPRITE + (COUNT_OF(AREA_COLORS) << MAX_CORNERS) == OVERLAY_SPRITES,
               "each sprite has a number");

/* Sprites */

static struct pixel area_pixel(uint32_t sprite, uint32_t near)
{
    struct pixel pixel = pixel_rgb(AREA_COLORS[sprite >> MAX_CORNERS]);
    pixel.alpha = sprite & near ? OPAQUE : 0x24;
    return pixel;
}

/* `x` and `y` are from the middle of a cell that is 64 wide. `rim` widens the stroke. */
static bool is_on_spoke(enum grid_kind grid, enum stroke stroke, uint32_t spoke, int32_t x,
                        int32_t y, int32_t rim)
{
    const int32_t tenths = spoke % 2 ? 7 : 10;
    const int32_t lean = spoke % 2 ? 3 * ((grid == GRID_HEX_FLAT) - (grid == GRID_HEX)) : 0;
    const int32_t right = SPOKE_X[spoke] * (2 * tenths + lean),
                  down = SPOKE_Y[spoke] * (2 * tenths - lean);
    const int32_t along = (x * right + y * down) / 20, across = abs(x * down - y * right) / 20;
    if (stroke == STROKE_ARROW)
        return along >= -8 - rim && across <= (28 - along) * 3 / 5 + rim;
    if (stroke == STROKE_JUMP)
        return across <= 4 + rim && abs(along - 160 / tenths) <= 6 + rim;
    return across <= 4 + rim && along >= -4 - rim;
}

struct pixel overlay_pixel(uint32_t sprite, const struct projection *view, uint32_t near, int32_t x,
                           int32_t y)
{
    if (sprite >= FIRST_AREA_SPRITE)
        return area_pixel(sprite - FIRST_AREA_SPRITE, near);
    const int32_t right = (2 * x + 1 - view->tile_width) * 32 / view->tile_width;
    const int32_t down = (2 * y + 1 - view->tile_height) * 32 / view->tile_height;
    x = view->grid == GRID_ISOMETRIC ? down + right : right;
    y = view->grid == GRID_ISOMETRIC ? down - right : down;
    /* Yellow with a dark rim shows on any ground. Small tiles get at least one pixel of it. */
    const int32_t least = MAX(32 / MIN(view->tile_width, view->tile_height) - 4, 0);
    for (int32_t rim = 0; rim <= 4; rim += 4)
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++)
            if (sprite >> spoke & 1 &&
                is_on_spoke(view->grid, (enum stroke)(sprite >> SPOKES), spoke, x, y, least + rim))
                return pixel_rgb(rim ? 0x201A10 : 0xFFE83A);
    return (struct pixel){0};
}

/* Planes */

static bool outline_areas(const struct survey *survey, const struct area_class *class,
                          uint32_t first_sprite, uint32_t *sprites)
{
    const struct map *map = &survey->scenario->map;
    struct area_labels labels;
    if (!label_areas(survey, class, &labels))
        return false;
    for (uint32_t i = 0; i < labels.starts[labels.count]; i++) {
        const uint32_t cell = labels.cells[i];
        sprites[cell] = first_sprite;
        for (enum side side = 0; side_is_upright(map->lattice, side); side++) {
            const uint32_t next = map_neighbour(map, cell, side);
            if (next == NO_CELL || labels.numbers[next] != labels.numbers[cell])
                sprites[cell] += 1U << side;
        }
    }
    return true;
}

/*
 * `part` of `whole` of an offset, to the nearest cell. A line rounds its rows so, but its columns
 * toward its start, which makes a jump rise first.
 */
static int32_t part_of(int32_t offset, int32_t part, int32_t whole)
{
    return (2 * offset * part + (offset < 0 ? -whole : whole)) / (2 * whole);
}

/* Hexagons have no spoke for a move that is no step. */
static void trace_hexagon_step(const struct map *map, uint32_t from, uint32_t to, bool has_arrow,
                               uint32_t *const spokes[STROKES])
{
    static const uint32_t side_spokes[2][MAX_CORNERS] = {{1, 2, 3, 5, 6, 7}, {0, 1, 3, 4, 5, 7}};
    EACH_SIDE (side, map) {
        const uint32_t spoke = side_spokes[map->grid == GRID_HEX_FLAT][side];
        if (map_neighbour(map, from, side) != to)
            continue;
        spokes[STROKE_WALK][from] |= 1U << spoke;
        spokes[STROKE_WALK][to] |= 1U << (spoke + SPOKES / 2) % SPOKES;
        spokes[STROKE_ARROW][from] |= (uint32_t)has_arrow << spoke;
    }
}

/* A move to a cell that does not touch its own is dotted, along the straight line. */
static void trace_move(const struct map *map, uint32_t from, uint32_t to, bool has_arrow,
                       uint32_t *const spokes[STROKES])
{
    const int32_t dx = offset_along(map_x(map, from), map_x(map, to), map->width, map->wrap_x);
    const int32_t dy = offset_along(map_position(map, from).y, map_position(map, to).y,
                                    map_rows(map), map->wrap_y);
    const int32_t length = MAX(abs(dx), abs(dy));
    uint32_t *line = spokes[length > 1 ? STROKE_JUMP : STROKE_WALK];
    for (int32_t i = 0; i < length; i++) {
        const int32_t x = dx * i / length, y = part_of(dy, i, length);
        const int32_t next_x = dx * (i + 1) / length, next_y = part_of(dy, i + 1, length);
        const uint32_t cell = map_offset(map, from, x, y);
        const uint32_t next = map_offset(map, from, next_x, next_y);
        uint32_t spoke = 0;
        while (spoke + 1 < SPOKES && (SPOKE_X[spoke] != next_x - x || SPOKE_Y[spoke] != next_y - y))
            spoke++;
        if (cell != NO_CELL)
            line[cell] |= 1U << spoke;
        if (next != NO_CELL)
            line[next] |= 1U << (spoke + SPOKES / 2) % SPOKES;
        if (cell != NO_CELL && i + 1 == length && (has_arrow || length > 1))
            spokes[STROKE_ARROW][cell] |= 1U << spoke;
    }
}

static bool holds_landmark(const struct survey *survey, const struct quest *quest, uint32_t cell)
{
    bool does =
        survey_covers(survey, &quest->from, cell) || survey_covers(survey, &quest->to, cell);
    for (uint32_t i = 0; i < quest->lock_count; i++)
        does |= survey_covers(survey, &quest->locks[i].key, cell) ||
                survey_covers(survey, &quest->locks[i].gate, cell);
    return does;
}

/* The line leaves ends, keys and gates in view. A quest past a limit of the search gets none. */
static bool trace_play(const struct survey *whole, const struct quest *quest,
                       uint32_t *const spokes[STROKES])
{
    for (struct chunk_survey chunk = {0}; next_chunk(whole, &chunk);) {
        struct play play;
        find_winning_play(&chunk.survey, quest, &play);
        for (uint32_t i = 1; i < play.count; i++)
            (map_is_of_hexagons(&whole->scenario->map) ? trace_hexagon_step : trace_move)(
                &whole->scenario->map, cell_in_whole(whole, &chunk, play.cells[i - 1]),
                cell_in_whole(whole, &chunk, play.cells[i]), i % WALK_BETWEEN_ARROWS == 3, spokes);
        for (uint32_t i = 0; i < play.count; i++)
            for (uint32_t stroke = 0; stroke < STROKES; stroke++)
                if (holds_landmark(&chunk.survey, quest, play.cells[i]))
                    spokes[stroke][cell_in_whole(whole, &chunk, play.cells[i])] = 0;
        if (!survey_goes_on(whole, play.count))
            return false;
    }
    return !whole->arena->failed;
}

static uint32_t *add_plane(struct overlay_planes *planes, const struct layout *layout,
                           struct arena *arena)
{
    uint32_t *sprites = ARENA_NEW(arena, uint32_t, layout->cells);
    planes->at[planes->count++] = (struct plane){.sprites = sprites, .opacity = FULL_OPACITY};
    return sprites;
}

/* What each search needs goes with it, and only the planes stay in the arena. */
static bool fill_planes(const struct scene *scene, const struct survey *survey,
                        uint32_t first_sprite, struct arena *arena, struct overlay_planes *planes)
{
    const struct layout *layout = survey->layout;
    uint32_t *spokes[STROKES] = {0};
    EACH_CONSTRAINT (each, rules_of(scene->scenario)) {
        if (each->primitive != GRAPH_AREAS || !scene->drawing.shows_areas)
            continue;
        const uint32_t color = planes->count % COUNT_OF(AREA_COLORS);
        uint32_t *sprites = add_plane(planes, layout, arena);
        if (!sprites ||
            !outline_areas(survey, each->areas.of,
                           first_sprite + FIRST_AREA_SPRITE + (color << MAX_CORNERS), sprites))
            return false;
        arena_free(survey->arena);
    }
    EACH_CONSTRAINT (each, rules_of(scene->scenario)) {
        if (each->primitive != GRAPH_QUEST || !scene->drawing.shows_play)
            continue;
        for (uint32_t stroke = 0; stroke < STROKES; stroke++)
            spokes[stroke] = spokes[stroke] ? spokes[stroke] : add_plane(planes, layout, arena);
        if (arena->failed || !trace_play(survey, &each->quest, spokes))
            return false;
        arena_free(survey->arena);
    }
    for (uint32_t stroke = 0; stroke < STROKES; stroke++)
        for (uint32_t cell = 0; spokes[stroke] && cell < layout->cells; cell++)
            if (spokes[stroke][cell])
                spokes[stroke][cell] += first_sprite + (stroke << SPOKES);
    return true;
}

bool overlay_of(const struct scene *scene, const struct layout *layout, uint32_t first_sprite,
                struct arena *arena, struct messages *messages, struct overlay_planes *planes)
{
    struct arena scratch = {0};
    struct budget work = budget_with_grace(scene->drawing.clock);
    const struct survey survey = {scene->scenario, layout, &scratch, &work};
    *planes = (struct overlay_planes){
        ARENA_NEW(arena, struct plane, count_constraints(rules_of(scene->scenario)) + STROKES), 0};
    const bool is_done = planes->at && fill_planes(scene, &survey, first_sprite, arena, planes);
    arena_free(&scratch);
    return is_done || (clock_allows(work.clock, messages) && messages_no_memory(messages));
}
