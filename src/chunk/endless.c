/* Proofs that rules cannot go on for ever. Each refutes something that every world would contain.
 */
#include "chunk/chunk.h"
#include "chunk/terms.h"
#include "chunk/tuning.h"
#include "chunk/world.h"

/* `is_guilty` has a flag for each rule, or is NULL. */
static bool conclude(const struct world *world, struct decision *decision, const bool *is_guilty,
                     enum method method, const char *reason)
{
    const struct scenario *home = world->home;
    const struct rule **rules = ARENA_NEW(&decision->arena, const struct rule *, home->rule_count);
    decision->conflict = (struct conflict){method, rules, .reason = reason};
    for (uint32_t r = 0; rules && is_guilty && r < home->rule_count; r++)
        if (is_guilty[r])
            rules[decision->conflict.rule_count++] = &home->rules[r];
    return true;
}

/* Tiles */

static bool has_neighbour(const struct scenario *home, const bool *is_left, uint32_t face,
                          enum side side)
{
    for (uint32_t other = 1; other < home->face_count; other++)
        if (is_left[other] && faces_fit(home, face, side, other))
            return true;
    return false;
}

/* Strikes out each face of the lowest layer that can have no neighbour on some side. */
static bool tiles_run_out(struct world *world, struct decision *decision)
{
    const struct scenario *home = world->home;
    bool *is_left = ARENA_NEW(&world->arena, bool, home->face_count);
    uint32_t left = 0, first = BLANK;
    enum side first_side = NORTH;
    for (uint32_t face = 1; is_left && face < home->face_count; face++)
        left += is_left[face] =
            home->faces[face].layer == 0 &&
            home->parts[home->orientations[home->faces[face].orientation].part].alone;
    for (uint32_t before = 0; before != left;) {
        before = left;
        for (uint32_t face = 1; face < home->face_count && world_goes_on(world); face++)
            for (enum side side = NORTH; is_left[face] && side_is_upright(home->map.lattice, side);
                 side++)
                if (!has_neighbour(home, is_left, face, side)) {
                    is_left[face] = false;
                    left--;
                    first_side = first ? first_side : side;
                    first = first ? first : face;
                }
    }
    return first && left == 0 &&
           conclude(world, decision, NULL, METHOD_PROPAGATION,
                    arena_format(&decision->arena,
                                 "These tiles cannot go on for ever. Nothing fits %s of '%s', and "
                                 "each other tile leads to one that has the same lack.",
                                 map_side_name(&home->map, first_side),
                                 home->parts[part_shown(&home->faces[first])].name));
}

/* Ways */

static bool is_only_on_layer(const struct scenario *home, const struct selector *selector,
                             uint32_t layer)
{
    for (uint32_t part = 1; part < home->part_count; part++)
        if (selector_has(selector, part) && home->parts[part].layer != layer)
            return false;
    return true;
}

static bool mask_excludes(const struct scenario *home, const struct constraint *mask,
                          const struct face *face, uint32_t cell)
{
    if (mask->primitive == MASK_CONFINE)
        return selector_covers(&mask->selector, face) && !area_has(&mask->in, cell);
    if (mask->primitive == MASK_MATCH)
        return area_has(&mask->in, cell) && !marks_match(selector_marks(&mask->selector, face)) &&
               is_only_on_layer(home, &mask->selector, face->layer);
    for (uint32_t i = 0; mask->primitive == MASK_PINS && i < mask->pins.pin_count; i++) {
        const struct pin *pin = &mask->pins.pins[i];
        if (pin->cell == cell && pin->layer == face->layer && !pin_holds(pin, face))
            return true;
    }
    return false;
}

/* Whether the masks leave a face any room in a cell. They are flagged, if flags are given. */
static bool may_stand(const struct scenario *home, const struct face *face, uint32_t cell,
                      bool *is_guilty)
{
    EACH_CONSTRAINT (each, home)
        if (mask_excludes(home, each, face, cell)) {
            if (is_guilty)
                is_guilty[each->rule - home->rules] = true;
            return false;
        }
    const struct selector *on = &home->parts[part_shown(face)].on;
    for (const struct face *below = home->faces + 1;
         on->parts && below < home->faces + home->face_count; below++)
        if (below->layer < face->layer && selector_covers(on, below) &&
            may_stand(home, below, cell, is_guilty))
            return true;
    return !on->parts || face->layer == 0;
}

/* If no face makes the cell walkable, the masks that are to blame are flagged. */
static bool can_be_walked(const struct scenario *home, const struct connectivity *net,
                          uint32_t cell, bool *is_guilty)
{
    for (int blames = 0; blames < 2; blames++)
        for (const struct face *face = home->faces + 1; face < home->faces + home->face_count;
             face++)
            if ((marks_match(selector_marks(&net->walk.through, face)) ||
                 selector_covers(&net->join, face)) &&
                may_stand(home, face, cell, blames ? is_guilty : NULL))
                return true;
    return false;
}

static bool via_opens(const struct scenario *home, const bool *via, enum side side)
{
    for (uint32_t face = 0; via && face < home->face_count; face++)
        if (via[home->faces[face].edges[side]] || own_look_goes_on(home, &home->faces[face], side))
            return true;
    return !via;
}

static bool ways_cannot_cross(struct world *world, const struct constraint *connect, enum side seam,
                              struct decision *decision)
{
    const struct scenario *home = world->home;
    const struct map *map = &home->map;
    const struct connectivity *net = &connect->connected;
    bool *is_guilty = ARENA_NEW(&world->arena, bool, home->rule_count);
    struct map wrapped = *map;
    bool opens = false;
    wrapped.wrap_x = wrapped.wrap_y = true;
    EACH_UPRIGHT_SIDE (side, map) {
        const bool is_open = via_opens(home, net->walk.via, side);
        for (uint32_t i = 0; is_guilty && is_open && i < rim_size(map); i++) {
            const uint32_t near = rim_cell(map, i), far = map_neighbour(&wrapped, near, side);
            if (seam_crossed(map, near, side) != seam)
                continue;
            opens = true;
            if (!world_goes_on(world) || (can_be_walked(home, net, near, is_guilty) &&
                                          can_be_walked(home, net, far, is_guilty)))
                return false;
        }
    }
    if (!is_guilty)
        return false;
    is_guilty[connect->rule - home->rules] = true;
    return conclude(
        world, decision, is_guilty, METHOD_PROPAGATION,
        arena_format(
            &decision->arena,
            "In an endless world a way must lead from each chunk into the one to its %s, but %s.",
            side_name(seam),
            opens ? "nowhere along that seam can the cells on both sides be walked on"
                  : "no tile has an edge of 'via' on that side"));
}

bool refute_by_tiles(struct world *world, struct decision *decision)
{
    if (!world->background.layout.faces && tiles_run_out(world, decision))
        return true;
    EACH_CONSTRAINT (each, world->home)
        if (each->primitive == GRAPH_CONNECTED && (ways_cannot_cross(world, each, EAST, decision) ||
                                                   ways_cannot_cross(world, each, SOUTH, decision)))
            return true;
    return false;
}

/* Search */

static bool refute_excerpt(struct world *world, const struct excerpt *excerpt, const char *place,
                           struct decision *decision)
{
    struct deciding deciding = *world->deciding;
    struct decision found = {0};
    bool *is_guilty = ARENA_NEW(&world->arena, bool, world->home->rule_count);
    deciding.max_nodes = PROOF_NODES;
    const enum outcome outcome = is_guilty && !excerpt->arena.failed
                                     ? decide_refute(&excerpt->scenario, &deciding, &found)
                                     : OUTCOME_NO_MEMORY;
    world_had_memory(world, outcome != OUTCOME_NO_MEMORY);
    if (outcome == OUTCOME_NONE) {
        for (uint32_t i = 0; i < found.conflict.rule_count; i++)
            is_guilty[excerpt_source(excerpt, found.conflict.rules[i]) - world->home->rules] = true;
        conclude(world, decision, is_guilty, found.conflict.method,
                 arena_format(&decision->arena, "%s %s", place, found.conflict.reason));
        decision->conflict.minimal = found.conflict.minimal;
    }
    decision_free(&found);
    return outcome == OUTCOME_NONE;
}

/* One chunk with all its rules; or a map of that size round a corner, with the masks of four. */
static bool refute_place(struct world *world, bool is_chunk, struct decision *decision)
{
    const struct scenario *home = world->home;
    const struct map *map = &home->map;
    const struct extent at = {is_chunk ? 0 : map->width / 2, is_chunk ? 0 : map_rows(map) / 2,
                              map->width, map_rows(map)};
    struct excerpt excerpt;
    bool is_refuted = false;
    if (world_had_memory(world, excerpt_start(&excerpt, home, NULL, at))) {
        for (const struct rule *rule = home->rules;
             is_chunk && rule < home->rules + home->rule_count; rule++)
            if (binds_each_chunk(home, rule))
                excerpt_take(&excerpt, rule);
        if (!is_chunk)
            excerpt_pose_masks(&excerpt, (struct box){0, 0, at.width, at.height});
        terms_pose_bare(&excerpt, false);
        is_refuted =
            refute_excerpt(world, &excerpt,
                           is_chunk ? "No chunk can be drawn, whatever lies round it."
                                    : "The chunks cannot lie side by side, as a map of a chunk's "
                                      "size shows that has four of them meet in its middle.",
                           decision);
    }
    excerpt_free(&excerpt);
    return is_refuted;
}

/* The methods of proof place only whole pieces, so a map with a rim proves nothing about others. */
bool refute_by_search(struct world *world, struct decision *decision)
{
    for (uint32_t i = 1; i < world->home->orientation_count; i++)
        if (world->home->orientations[i].face_count > 1)
            return false;
    return refute_place(world, true, decision) || refute_place(world, false, decision);
}
