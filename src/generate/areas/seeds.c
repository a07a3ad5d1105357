/* Draws areas and their cells at random, and the cell that a new area starts from. */
#include "generate/areas/shaper.h"
#include "generate/search/sites.h"

uint32_t draw_area(struct search *search, const struct labelling *areas)
{
    for (uint32_t try = 0; areas->count && board_spend(search->board, ++try % 16 == 0);) {
        const uint32_t label = search_draw(search, areas->tracts.count);
        if (areas->tracts.at[label].cells)
            return label;
    }
    return 0;
}

uint32_t draw_small_area(struct search *search, const struct labelling *areas)
{
    uint32_t best = draw_area(search, areas);
    for (uint32_t try = 0; best && try < 3; try++) {
        const uint32_t label = draw_area(search, areas);
        best = label && areas->tracts.at[label].cells < areas->tracts.at[best].cells ? label : best;
    }
    return best;
}

/* A large area has enough of its box for a few tries. Else it goes some way round the ring. */
uint32_t draw_cell_of(struct search *search, const struct labelling *areas, uint32_t label)
{
    const struct area_tract *tract = &areas->tracts.at[label];
    uint32_t cell;
    for (uint32_t try = 0; tract->cells > search->board->cells / 16 && try < SEED_TRIES; try++)
        if (label_at(areas, cell = search_draw(search, search->board->cells)) == label)
            return cell;
    cell = tract->first;
    for (uint32_t left = search_draw(search, tract->cells);
         left && board_spend(search->board, left % 64 == 0); left--)
        cell = areas->after[cell];
    return cell;
}

static bool concerns(const struct search *search, const struct recipe *recipe,
                     const struct thing_set *things)
{
    for (uint32_t i = 0; i < things->class_count; i++)
        if (things->classes[i] == recipe->areas)
            return true;
    return selector_covers(things->selector, &search->board->scenario->faces[recipe->figure->face]);
}

/* A cell of something that an area must be close to, and the sides to leave it by. Or NO_CELL. */
static uint32_t draw_partner(struct search *search, const struct recipe *recipe, uint32_t *sides)
{
    EACH_TRACKER (each, search->draft) {
        if (each->kind != SUM_SIGHT || each->constraint->sight.sum.is.low == 0 ||
            !concerns(search, recipe, &each->sight->of) || search_chance(search, 8))
            continue;
        const struct thing_set *to = &each->sight->to;
        const struct labelling *areas =
            to->class_count ? to->classes[search_draw(search, to->class_count)] : NULL;
        const uint32_t label = areas ? draw_area(search, areas) : 0,
                       given = each->sight->shape.sides;
        struct item item = {.cell = NO_CELL};
        if (label)
            item.cell = draw_cell_of(search, areas, label);
        else if (!index_count(to->index) ||
                 !draw_thing(search, to->index,
                             &(struct wanted){.box = map_box(search->board->map)}, &item))
            continue;
        if (!label && (search->board->roles[item.face] & (ROLE_WAY | ROLE_SHAPED)) == ROLE_WAY)
            continue;
        *sides = given ? 0 : *sides;
        EACH_SIDE (side, search->board->map)
            *sides |= (given >> side & 1) << board_opposite(search->board, side);
        return item.cell;
    }
    return NO_CELL;
}

/* The middle between a cell and its images. */
static uint32_t centre_of(const struct map *map, uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    struct box box = {0};
    for (uint32_t i = cell == NO_CELL ? 0 : map_orbit(map, cell, orbit); i-- > 0;)
        box = box_union(box, cell_box(map, orbit[i]));
    return map_cell(map, box.x + box.width / 2, box.y + box.height / 2);
}

/* Goes straight on from a cell, over so many at most, and makes the first that will do the seed. */
static bool walk_to_seed(struct search *search, struct proposal *proposal, struct box box,
                         uint32_t cell, enum side way, int32_t most)
{
    const struct map *map = search->board->map;
    for (; most > 0 && cell != NO_CELL; most--, cell = board_step(search->board, cell, way)) {
        shape_begin(search);
        proposal->seed = cell;
        if (admits(search, proposal, cell) && box_holds(map, box, cell) &&
            (proposal->is_central || orbit_size(map, cell) == full_orbit(map)))
            return true;
    }
    return false;
}

static bool has_elbow_room(struct search *search, const struct proposal *proposal, int32_t steps)
{
    const struct map *map = search->board->map;
    EACH_UPRIGHT_SIDE (side, map)
        if (steps > 0 && !admits(search, proposal, map_step(map, proposal->seed, side, steps)))
            return false;
    return true;
}

/*
 * It looks from a partner outward, or else anywhere in the box. Through the first half of the tries
 * it asks for ever less elbow room, and heeds the [weight] sections.
 */
bool find_seed(struct search *search, struct proposal *proposal, struct box box, bool is_snug)
{
    const struct board *board = search->board;
    const struct recipe *recipe = proposal->recipe;
    const int32_t radius = (int32_t)square_root(proposal->cells) / 2;
    for (int32_t try = 0;
         recipe->figure->face != NO_FACE && try < SEED_TRIES && board_spend(search->board, 1);
         try++) {
        /* A partner is seldom near a small box, so there only the first tries look for one. */
        const bool seeks_partner =
            4 * (int64_t)box.width * box.height > board->cells || try < SEED_TRIES / 8;
        const uint32_t label = is_snug && seeks_partner ? draw_area(search, recipe->areas) : 0;
        uint32_t sides = (1U << board->map->lattice->turn_count) - 1;
        uint32_t cell = label           ? draw_cell_of(search, recipe->areas, label)
                        : seeks_partner ? draw_partner(search, recipe, &sides)
                                        : NO_CELL;
        const bool has_partner = cell != NO_CELL;
        const enum side way = search_draw_bit(search, sides);
        cell = has_partner ? cell : draw_cell(search, box);
        cell = proposal->is_central ? centre_of(board->map, cell) : cell;
        const int32_t room = has_partner || recipe->figure->is_box
                                 ? 0
                                 : radius * (SEED_TRIES / 2 - try) / (SEED_TRIES / 2);
        if (walk_to_seed(search, proposal, box, cell, way, has_partner ? 2 * WIDEST_BERTH : 1) &&
            has_elbow_room(search, proposal, room) &&
            (try > SEED_TRIES / 2 ||
             odds_accept(search->odds, &search->random, recipe->figure->face, proposal->seed)))
            return true;
    }
    return false;
}
