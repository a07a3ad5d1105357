#include "generate/draft/pairs.h"

#include <stdlib.h>

#include "generate/board/window.h"
#include "generate/draft/things.h"

/* Going through one member of a roster takes as long as looking at this many cells. */
enum { CELLS_PER_MEMBER = 4 };

static int32_t shortest(int32_t offset, int32_t size, bool wraps)
{
    if (!wraps)
        return offset;
    offset = modulo(offset, size);
    return MIN(offset, size - offset);
}

/* Whether going 1 to `most` steps in a direction of 1 or -1 can come to an offset. */
static bool is_ahead(int32_t offset, int32_t direction, int32_t size, bool wraps, int32_t most)
{
    const int32_t steps = wraps ? modulo(offset * direction - 1, size) + 1 : offset * direction;
    return steps >= 1 && steps <= most;
}

/* Whether a cell of `to` is in reach from a cell of `of` that is dx, dy before it. */
static bool reaches(const struct map *map, const struct pairs_tracker *pairs, int32_t dx,
                    int32_t dy)
{
    const int32_t across = shortest(dx, map->width, map->wrap_x);
    const int32_t down = shortest(dy, map->height, map->wrap_y);
    if (!pairs->sides)
        return metric_compare(pairs->metric, across, down, pairs->distance) < !pairs->is_strict;
    for (enum side side = NORTH; side < SIDES; side++)
        if ((pairs->sides >> side & 1) &&
            (side_dx(side) ? down == 0 && is_ahead(dx, side_dx(side), map->width, map->wrap_x,
                                                   pairs->distance)
                           : across == 0 && is_ahead(dy, side_dy(side), map->height, map->wrap_y,
                                                     pairs->distance)))
            return true;
    return false;
}

/* The same for two things, given the offset between their first cells. */
static bool things_reach(const struct board *board, const struct pairs_tracker *pairs,
                         struct thing of, struct thing to, int32_t dx, int32_t dy)
{
    const struct map *map = board->map;
    if (!of.is_piece && !to.is_piece)
        return reaches(map, pairs, dx, dy);
    const int64_t most = (int64_t)pairs->distance + pairs->of.extent + pairs->to.extent;
    if (abs(shortest(dx, map->width, map->wrap_x)) > most ||
        abs(shortest(dy, map->height, map->wrap_y)) > most)
        return false;
    const struct face *a = &board->scenario->faces[of.face], *b = &board->scenario->faces[to.face];
    const uint32_t a_count = thing_size(board, of), b_count = thing_size(board, to);
    for (uint32_t i = 0; i < a_count; i++)
        for (uint32_t j = 0; j < b_count; j++)
            if (reaches(map, pairs, dx + b[j].x - b->x - a[i].x + a->x,
                        dy + b[j].y - b->y - a[i].y + a->y))
                return true;
    return false;
}

static void set_number(struct draft *draft, struct pairs_tracker *pairs, uint32_t key,
                       uint32_t number, bool exists)
{
    draft->score.clashes +=
        MAX(number - pairs->is.high, 0) - MAX(pairs->numbers[key] - pairs->is.high, 0);
    draft_store(draft, &pairs->numbers[key], number);
    draft_fault(draft, &pairs->tracker, key, exists ? range_gap(pairs->is, number) : 0);
}

/* A look for the members of one party that are in reach of a thing of the other. */
struct look {
    struct thing thing;
    const struct party *party;
    int32_t sign; /* if not 0, added to the number of each that is found */
    uint32_t found, wanted;
    struct thing result; /* the one found as number `wanted` */
};

static void consider(struct draft *draft, struct pairs_tracker *pairs, struct look *look,
                     struct thing other, int32_t dx, int32_t dy)
{
    const struct board *board = draft->board;
    const uint32_t key = thing_key(board, other);
    if (key == thing_key(board, look->thing) ||
        !(look->party == &pairs->to ? things_reach(board, pairs, look->thing, other, dx, dy)
                                    : things_reach(board, pairs, other, look->thing, -dx, -dy)))
        return;
    if (look->found++ == look->wanted)
        look->result = other;
    if (look->sign)
        set_number(draft, pairs, key, pairs->numbers[key] + (uint32_t)look->sign, true);
}

static void look_in_box(struct draft *draft, struct pairs_tracker *pairs, struct look *look,
                        struct box box, int32_t x, int32_t y)
{
    const struct board *board = draft->board;
    for (uint64_t planes = look->party->planes; planes; planes &= planes - 1) {
        const uint32_t plane = word_lowest(planes);
        const uint32_t *places = look->party->things.places + (size_t)plane * board->cells;
        const uint32_t *grid = board->layers[plane / 2].grid;
        for (int32_t j = box.y; j < box.y + box.height; j++)
            for (int32_t i = box.x; i < box.x + box.width; i++) {
                const uint32_t cell = map_cell(board->map, i, j);
                if (cell != NO_CELL && places[cell])
                    consider(draft, pairs, look,
                             (struct thing){cell, grid[cell], plane / 2, plane % 2}, i - x, j - y);
            }
    }
}

/* Goes through the party or through the cells nearby, whichever are fewer. */
static void look_round(struct draft *draft, struct pairs_tracker *pairs, struct look *look)
{
    const struct board *board = draft->board;
    const struct map *map = board->map;
    const struct roster *things = &look->party->things;
    const int32_t x = map_x(map, look->thing.cell), y = map_y(map, look->thing.cell);
    const int32_t own =
        !look->thing.is_piece ? 0 : (look->party == &pairs->to ? &pairs->of : &pairs->to)->extent;
    const int32_t radius = MIN(pairs->distance - pairs->is_strict, MAX(map->width, map->height)) +
                           own + look->party->extent;
    const struct box box = box_clipped(map, box_grown((struct box){x, y, 1, 1}, radius));
    const uint64_t cells = radius < 0 ? 0 : (uint64_t)box.width * (uint64_t)box.height;
    board_spend(draft->board, MIN(cells, things->count) / 64);
    if (cells < (uint64_t)things->count * CELLS_PER_MEMBER) {
        look_in_box(draft, pairs, look, box, x, y);
        return;
    }
    for (uint32_t i = 0; i < things->count; i++) {
        const struct thing other = thing_of_key(board, things->members[i]);
        consider(draft, pairs, look, other, map_x(map, other.cell) - x, map_y(map, other.cell) - y);
    }
}

static void see_thing(struct draft *draft, struct tracker *tracker, struct thing thing,
                      int32_t sign)
{
    struct pairs_tracker *pairs = as_pairs(tracker);
    if (roster_follow(draft, &pairs->to.things, pairs->to.selector, thing, sign))
        look_round(draft, pairs, &(struct look){.thing = thing, .party = &pairs->of, .sign = sign});
    if (roster_follow(draft, &pairs->of.things, pairs->of.selector, thing, sign)) {
        struct look look = {.thing = thing, .party = &pairs->to};
        if (sign > 0)
            look_round(draft, pairs, &look);
        set_number(draft, pairs, thing_key(draft->board, thing), look.found, sign > 0);
    }
}

struct thing pairs_draw_partner(struct draft *draft, struct pairs_tracker *pairs,
                                struct thing thing)
{
    const uint32_t number = pairs->numbers[thing_key(draft->board, thing)];
    struct look look = {.thing = thing,
                        .party = &pairs->to,
                        .wanted = board_draw(draft->board, number),
                        .result = thing};
    look_round(draft, pairs, &look);
    return look.result;
}

uint32_t pairs_draw_cell(struct board *board, const struct pairs_tracker *pairs, struct thing thing,
                         bool backward)
{
    const struct map *map = board->map;
    const int32_t most = MIN(pairs->distance, MAX(map->width, map->height));
    int32_t dx = 0, dy = 0;
    for (uint32_t tries = 0; tries < 32; tries++) {
        const enum side side = (enum side)board_draw(board, SIDES);
        const int32_t ahead = (int32_t)board_draw(board, (uint64_t)most + 1);
        const int32_t aside = pairs->sides ? 0 : (int32_t)board_draw(board, (uint64_t)most + 1);
        dx = ahead * side_dx(side) - aside * side_dy(side);
        dy = ahead * side_dy(side) + aside * side_dx(side);
        if (reaches(map, pairs, dx, dy))
            break;
    }
    return map_offset(map, thing_any_cell(board, thing), backward ? -dx : dx, backward ? -dy : dy);
}

static bool start_party(struct board *board, struct party *party, const struct selector *selector)
{
    const struct scenario *scenario = board->scenario;
    party->selector = selector;
    for (uint32_t number = 1; number < scenario->orientation_count; number++) {
        const struct orientation *shape = &scenario->orientations[number];
        const struct part *part = &scenario->parts[shape->part];
        if (!selector_has(selector, shape->part))
            continue;
        party->planes |= UINT64_C(1) << (2 * part->layer + part->is_piece);
        party->extent = MAX(party->extent, MAX(shape->width, shape->height) - 1);
    }
    return roster_start(board, &party->things, thing_keys(board));
}

bool pairs_track(struct draft *draft, const struct constraint *rule)
{
    static const struct tracker_steps STEPS = {.thing = see_thing};
    struct board *board = draft->board;
    const struct tracker start = {
        .kind = TRACK_PAIRS, .steps = &STEPS, .rule = rule, .price = PRICE_LOCAL};
    struct pairs_tracker *pairs = draft_add(draft, start, sizeof *pairs, thing_keys(board));
    if (!pairs)
        return false;
    const struct selector *to = &rule->vicinity.to;
    pairs->distance = rule->vicinity.radius;
    pairs->metric = rule->vicinity.metric;
    pairs->is_strict = rule->vicinity.is_strict;
    pairs->sides = rule->vicinity.sides;
    pairs->is = rule->vicinity.is;
    if (pairs->sides && pairs->is_strict) {
        pairs->distance = MAX(pairs->distance - 1, 0);
        pairs->is_strict = false;
    }
    if (pairs->is.low > 0)
        pairs->tracker.layer = top_layer(selector_layers(board->scenario, to, SELECTOR_CHOSEN));
    pairs->numbers = BOARD_NEW(board, uint32_t, thing_keys(board));
    return start_party(board, &pairs->of, &rule->vicinity.of) && start_party(board, &pairs->to, to);
}
