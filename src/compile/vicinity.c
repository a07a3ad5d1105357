/*
 * Watches a sum over a vicinity. Round each thing that is surely there, the things that surely are
 * and those that may be must leave a number in the range.
 */
#include "scenario/vicinity.h"
#include "compile/primitives.h"

struct near_watch {
    struct vicinity vicinity;
    struct range is;
    const struct sensor *sensor;
    /* Stamps, by the number of the latest round or count that met each. */
    uint64_t round, *judged; /* for the tile and the piece of each column of a cell */
    uint64_t serial, *seen;  /* for each place */
    uint64_t *counted;       /* for the piece of each column of a cell */
};

/* The things round one subject, by certainty. */
struct nearby_things {
    const struct placement *subject;
    uint32_t place; /* of its first cell */
    int64_t found[2];
    bool urges; /* the rows that would add one */
};

/* The offsets from a cell within which things can be near, with each cell among them. */
static struct box surroundings(const struct watch_board *board, const struct near_watch *watch,
                               uint32_t cell)
{
    const struct map *map = &board->scenario->map;
    const int32_t x = map_x(map, cell), y = map_y(map, cell), within = watch->vicinity.distance;
    const int32_t west = MIN(within, map->wrap_x ? map->width / 2 : x);
    const int32_t east = MIN(within, map->wrap_x ? map->width / 2 : map->width - 1 - x);
    const int32_t north = MIN(within, map->wrap_y ? map->height / 2 : y);
    const int32_t south = MIN(within, map->wrap_y ? map->height / 2 : map->height - 1 - y);
    return (struct box){-west, -north, west + east + 1, north + south + 1};
}

/* `face` is BLANK unless it is the only one left. */
static void count_piece(const struct watch_board *board, struct near_watch *watch,
                        struct nearby_things *nearby, uint32_t place, uint32_t layer, uint32_t face)
{
    const struct placement piece = thing_at(board, place, layer, face);
    const uint32_t first = face == BLANK ? NO_PLACE : thing_place(board, &piece, 0);
    if (first == NO_PLACE) {
        nearby->found[MAYBE]++;
        return;
    }
    uint64_t *stamp = &watch->counted[(size_t)first * board->layer_count + layer];
    if (*stamp == watch->serial || same_placement(&piece, nearby->subject))
        return;
    *stamp = watch->serial;
    nearby->found[MAYBE]++;
    nearby->found[SURELY]++;
}

static void count_cell(struct watch_board *board, struct near_watch *watch,
                       struct nearby_things *nearby, uint32_t cell)
{
    const uint32_t place = compiled_place(board->compiled, cell);
    const struct placement *subject = nearby->subject;
    board->inquiry->work += 4;
    if (place == NO_PLACE) {
        nearby->found[MAYBE] += cell == NO_CELL ? 0 : 2 * board->layer_count;
        return;
    }
    if (watch->seen[place] == watch->serial)
        return;
    watch->seen[place] = watch->serial;
    for (uint32_t layer = 0; layer < board->layer_count; layer++) {
        const struct view *view = &sensor_views(board, watch->sensor, place)[layer];
        if (subject->orientation != BLANK || nearby->place != place || subject->layer != layer) {
            nearby->found[MAYBE] += (view->traits[MAYBE] & TRAIT_TILE << OBJECT) != 0;
            nearby->found[SURELY] += (view->traits[SURELY] & TRAIT_TILE << OBJECT) != 0;
        }
        if (view->traits[MAYBE] & TRAIT_PIECE << OBJECT)
            count_piece(board, watch, nearby, place, layer, view->face);
        const uint32_t open =
            (view->traits[MAYBE] & ~view->traits[SURELY] & TRAIT_TILE << OBJECT) |
            (view->face == BLANK ? view->traits[MAYBE] & TRAIT_PIECE << OBJECT : 0);
        if (nearby->urges && open)
            board_urge(board, watch->sensor, place * board->layer_count + layer, open);
    }
}

/* Whether counting more could change nothing. */
static bool is_enough(const struct near_watch *watch, const struct nearby_things *nearby)
{
    return watch->is.high == RANGE_OPEN &&
           nearby->found[nearby->urges ? SURELY : MAYBE] >= watch->is.low;
}

static void count_straight(struct watch_board *board, struct near_watch *watch,
                           struct nearby_things *nearby, uint32_t cell)
{
    const struct map *map = &board->scenario->map;
    const int32_t steps = MIN(watch->vicinity.distance, map_longest_line(map));
    EACH_SIDE (side, map)
        for (int32_t step = 1; watch->vicinity.sides >> side & 1 && step <= steps; step++)
            count_cell(board, watch, nearby, map_step(map, cell, side, step));
}

struct counting_round {
    struct watch_board *board;
    struct near_watch *watch;
    struct nearby_things *nearby;
};

static bool count_visited(void *data, uint32_t cell)
{
    const struct counting_round *round = data;
    count_cell(round->board, round->watch, round->nearby, cell);
    return !is_enough(round->watch, round->nearby);
}

static void count_round(struct watch_board *board, struct near_watch *watch,
                        struct nearby_things *nearby, uint32_t cell)
{
    if (!map_is_of_squares(&board->scenario->map)) {
        vicinity_visit(&board->scenario->map, watch->vicinity, cell, count_visited,
                       &(struct counting_round){board, watch, nearby});
        return;
    }
    const struct box box = surroundings(board, watch, cell);
    for (int32_t dy = box.y; dy < box.y + box.height && !is_enough(watch, nearby); dy++)
        for (int32_t dx = box.x; dx < box.x + box.width; dx++)
            if (vicinity_has(watch->vicinity, dx, dy))
                count_cell(board, watch, nearby, map_offset(&board->scenario->map, cell, dx, dy));
}

/* False if the clock stopped it. */
static bool count_nearby(struct watch_board *board, struct near_watch *watch,
                         struct nearby_things *nearby)
{
    watch->serial++;
    for (uint32_t i = 0; i < placement_size(board->scenario, nearby->subject); i++) {
        if (!board_goes_on(board))
            return false;
        const uint32_t cell = placement_cell(board->scenario, nearby->subject, i);
        (watch->vicinity.sides ? count_straight : count_round)(board, watch, nearby, cell);
    }
    return true;
}

/* Judges a thing if it is sure, and once in a round. */
static bool judge(struct watch_board *board, struct near_watch *watch, struct placement subject)
{
    struct nearby_things nearby = {&subject, .place = thing_place(board, &subject, 0)};
    if (nearby.place == NO_PLACE)
        return true;
    const size_t column = (size_t)nearby.place * board->layer_count + subject.layer;
    uint64_t *stamp = &watch->judged[2 * column + (subject.orientation != BLANK)];
    if (*stamp == watch->round)
        return true;
    *stamp = watch->round;
    if (!thing_is_sure(board, watch->sensor, &subject) || !count_nearby(board, watch, &nearby))
        return true;
    return (nearby.found[MAYBE] >= watch->is.low && nearby.found[SURELY] <= watch->is.high) ||
           board_blame(board, nearby.place);
}

static bool judge_place(struct watch_board *board, struct near_watch *watch, uint32_t place)
{
    for (uint32_t layer = 0; place != NO_PLACE && layer < board->layer_count; layer++) {
        const struct view *view = &sensor_views(board, watch->sensor, place)[layer];
        if (view->traits[SURELY] & TRAIT_TILE << SUBJECT &&
            !judge(board, watch, thing_at(board, place, layer, BLANK)))
            return false;
        if (view->traits[SURELY] & TRAIT_PIECE << SUBJECT && view->face != BLANK &&
            !judge(board, watch, thing_at(board, place, layer, view->face)))
            return false;
    }
    return true;
}

static bool judge_round(struct watch_board *board, struct near_watch *watch, uint32_t cell)
{
    const struct box box = surroundings(board, watch, cell);
    board->inquiry->work += 4 * (uint64_t)box.width * (uint64_t)box.height;
    for (int32_t dy = box.y; dy < box.y + box.height; dy++)
        for (int32_t dx = box.x; dx < box.x + box.width; dx++)
            if (!judge_place(board, watch,
                             compiled_place(board->compiled,
                                            map_offset(&board->scenario->map, cell, dx, dy))))
                return false;
    return true;
}

/* Judges the things near a change, or all of them where that is less work. */
static bool allows(struct watch_board *board, void *data)
{
    struct near_watch *watch = data;
    const struct short_list *changes = &watch->sensor->changes;
    const uint64_t side = 2 * (uint64_t)watch->vicinity.distance + 1;
    watch->round++;
    if (map_is_of_squares(&board->scenario->map) &&
        board->place_count / side / side > changes->count) {
        for (uint32_t c = 0; c < changes->count; c++)
            if (!judge_round(board, watch, compiled_cell(board->compiled, changes->at[c])))
                return false;
        return true;
    }
    board->inquiry->work += board->place_count;
    for (uint32_t place = 0; place < board->place_count; place++)
        if (!judge_place(board, watch, place))
            return false;
    return true;
}

/* Urges what the first thing that still lacks some neighbours could have. */
static void urge(struct watch_board *board, void *data)
{
    struct near_watch *watch = data;
    const uint32_t count = list_subjects(board, watch->sensor);
    for (uint32_t i = 0; i < count && board->urged.count == 0; i++) {
        struct nearby_things nearby = {&board->subjects[i],
                                       thing_place(board, &board->subjects[i], 0), .urges = true};
        if (!count_nearby(board, watch, &nearby) || nearby.found[SURELY] >= watch->is.low)
            short_list_clear(&board->urged);
    }
}

void watch_vicinity(struct watch_board *board, const struct constraint *constraint)
{
    const struct vicinity_sum *sum = &constraint->vicinity;
    const size_t columns = (size_t)board->place_count * board->layer_count;
    struct near_watch *watch = ARENA_NEW(&board->arena, struct near_watch, 1);
    if (!watch)
        return;
    board_watch(board, constraint, allows, watch);
    if (!board->arena.failed && sum->is.low > 0)
        board->latest->urge = urge;
    watch->vicinity = vicinity_of(&board->scenario->map, sum);
    watch->is = sum->is;
    watch->sensor = board_sense(board, (struct senses){.things = {&sum->of, &sum->to}});
    watch->judged = ARENA_NEW(&board->arena, uint64_t, 2 * columns);
    watch->seen = ARENA_NEW(&board->arena, uint64_t, board->place_count);
    watch->counted = ARENA_NEW(&board->arena, uint64_t, columns);
}
