/* Gives a corner or a strip its part of what a chunk counts. */
#include "base/random.h"
#include "chunk/drafting.h"
#include "chunk/terms.h"
#include "chunk/tuning.h"

static int32_t seam_depth(const struct world *world, const struct map *map, uint32_t cell)
{
    return rim_distance(&world->home->map, home_cell(&world->home->map, map, cell));
}

/* The most things that a count allows a group of a chunk, or RANGE_OPEN. */
static int64_t most_things(const struct scenario *home, const struct constraint *count)
{
    const struct group_sum *sum = &count->group;
    uint32_t largest = 1;
    for (uint32_t i = 1; sum->is_share && i < home->orientation_count; i++)
        if (selector_has(&sum->of, home->orientations[i].part))
            largest = MAX(largest, home->orientations[i].face_count);
    const int64_t most =
        count_bounds(sum, count->in.size / count_group_total(sum, &home->map)).high;
    return most == RANGE_OPEN ? most : most / largest;
}

/* Keeps the things of a constraint out of an area of each chunk, within some cells of the seams. */
static void ban(const struct drafting *drafting, struct excerpt *excerpt,
                const struct constraint *constraint, const struct area *in, int32_t depth)
{
    const struct map *map = &drafting->view.map;
    bool *flags = flags_of_home_area(&excerpt->home->map, in, map, &excerpt->arena);
    const struct selector *of = constraint_profile(constraint).of;
    for (uint32_t cell = 0; flags && cell < map_cells(map); cell++) {
        flags[cell] = !flags[cell] || seam_depth(drafting->world, map, cell) >= depth;
        flags[cell] |= (rim_distance(map, cell) == 0 || excerpt->keep[cell]) &&
                       layout_covers(&excerpt->scenario, &excerpt->layout, of, cell);
    }
    excerpt_pose(excerpt, constraint->rule,
                 (struct constraint){MASK_CONFINE, area_of_flags(map, flags, &excerpt->arena),
                                     .selector = *of});
}

void aim_at_count(const struct drafting *drafting, struct excerpt *excerpt,
                  const struct constraint *count)
{
    const struct world *world = drafting->world;
    const struct map *map = &drafting->view.map;
    const int64_t groups = count_group_total(&count->group, &world->home->map);
    for (uint32_t i = 0; i < world->climate_size; i++)
        if (world->climate_counts[i] == count)
            return;
    const int64_t most = most_things(world->home, count);
    if (most < FEW_THINGS || (drafting->is_crowded && most != RANGE_OPEN))
        ban(drafting, excerpt, count, &count->in, most < FEW_THINGS && groups == 1 ? INT32_MAX : 1);
    struct constraint posed = {
        SUM_GROUP, area_in_each_chunk(&world->home->map, &count->in, map, &excerpt->arena),
        .group = count->group};
    if ((most < FEW_THINGS && groups == 1) || posed.in.size == 0)
        return;
    const int64_t cells = MAX(count->in.size / groups, 1);
    const struct range bounds = count_bounds(&count->group, (uint32_t)cells);
    const int64_t chance =
        (int64_t)(random_hash((uint64_t)map->left, (uint64_t)map->top ^ drafting->view.seed) %
                  (uint64_t)cells);
    struct range is = {(MIN(bounds.low, cells) * posed.in.size + chance) / cells, RANGE_OPEN};
    if (bounds.high != RANGE_OPEN)
        is.high = (MIN(bounds.high, cells * MAX_LAYERS) * posed.in.size + chance) / cells;
    if (keeps_to_passes(world) &&
        selectors_overlap(world->home, &count->group.of, &world->passing->connected.join))
        is.low = 0;
    if (count->group.is_share) {
        const int64_t slack =
            most == RANGE_OPEN ? 0 : MAX(cells / MAX(most, 1), 1) * bounds.high / cells;
        is.low = MAX(is.low - slack / 2, 0) * SHARE_WHOLE / posed.in.size;
        is.high =
            is.high == RANGE_OPEN
                ? is.high
                : MIN(((is.high + slack / 2) * SHARE_WHOLE + posed.in.size - 1) / posed.in.size,
                      SHARE_WHOLE);
    }
    posed.group =
        (struct group_sum){count->group.of, is, count->group.is_share, .each = count->group.each};
    excerpt_pose(excerpt, count->rule, posed);
}

/* A chunk inherits the pieces on its rim from four corners and four strips. Each gets a part. */
bool review_count(struct drafting *drafting, const struct constraint *count)
{
    const struct scenario *view = &drafting->view;
    const struct layout *layout = &drafting->tract->layout;
    const int64_t most = most_things(drafting->world->home, count), corner = most / 12;
    int64_t left = drafting->block.kind == BLOCK_CORNER ? corner : most / 4 - corner;
    if (most == RANGE_OPEN || count->group.per != PER_MAP || first_piece(view) == BLANK)
        return true;
    const struct map *home = &drafting->world->home->map;
    const int32_t spare = drafting->world->spare;
    const struct box lasting = {spare, spare, view->map.width - 2 * spare,
                                map_rows(&view->map) - 2 * spare};
    for (struct placed_piece piece = {0}; next_piece(layout, view, &piece);) {
        const struct point size = piece.size;
        const bool straddles =
            phase_of(view->map.left + piece.x, home->width) + size.x > home->width ||
            phase_of(view->map.top + piece.y, map_rows(home)) + size.y > map_rows(home);
        const bool is_own =
            drafting->block.kind == BLOCK_CORNER
                ? piece.x + size.x > lasting.x && piece.x < lasting.x + lasting.width &&
                      piece.y + size.y > lasting.y && piece.y < lasting.y + lasting.height
                : piece.x >= 0 && piece.y >= 0 && piece.x + size.x <= view->map.width &&
                      piece.y + size.y <= map_rows(&view->map);
        left -= straddles && is_own && selector_has(&count->group.of, piece.orientation->part);
    }
    drafting->is_crowded |= left < 0 && drafting->try > 0;
    return left >= 0;
}

void keep_areas_off_seams(const struct drafting *drafting, struct excerpt *excerpt,
                          const struct constraint *areas)
{
    const struct scenario *home = drafting->world->home;
    const struct layout *background = &drafting->world->background.layout;
    const struct area everywhere = area_of_map(&home->map);
    if (!background->faces || !layout_covers(home, background, constraint_profile(areas).of, 0))
        ban(drafting, excerpt, areas, &everywhere, MAX(table_depth(home), 1));
}
