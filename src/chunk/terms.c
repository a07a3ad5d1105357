#include "chunk/terms.h"

#include "chunk/tuning.h"
#include "scenario/vicinity.h"

static const struct vicinity_sum *sum_of(const struct constraint *constraint)
{
    return constraint->primitive == SUM_SIGHT ? &constraint->sight.sum : &constraint->vicinity;
}

static int32_t reach_of(const struct vicinity_sum *sum)
{
    return MAX(sum->radius - sum->is_strict, 0);
}

/* Tiles of the lowest layer, or with edges, may be forced on a rim whatever a vicinity says. */
static bool can_be_forced(const struct scenario *home, const struct selector *of)
{
    bool is_forced = false;
    for (const struct face *face = home->faces + 1; face < home->faces + home->face_count; face++) {
        if (selector_has(of, face->piece))
            return false;
        EACH_SIDE (side, &home->map)
            is_forced |=
                selector_has(of, face->tile) &&
                (face->layer == 0 || !labels_fit(home, face->edges[side], side, LABEL_EMPTY));
    }
    return is_forced;
}

enum rim_policy policy_of(const struct scenario *home, const struct constraint *constraint)
{
    const struct vicinity_sum *sum = sum_of(constraint);
    switch (constraint->primitive) {
    case SUM_PATTERN:
        return constraint->in.cells ? POLICY_NONE : POLICY_PATTERN;
    case TABLE_WINDOWS:
        return constraint->in.cells ? POLICY_NONE : POLICY_TABLE;
    case SUM_VICINITY:
        if (sum->is.high > 0 && sum->radius <= SHARED_RADIUS && can_be_forced(home, &sum->of))
            return POLICY_SHARED;
        break;
    case SUM_SIGHT:
        if (constraint->sight.of_areas.count + constraint->sight.to_areas.count > 0)
            return POLICY_NONE;
        break;
    default:
        return POLICY_NONE;
    }
    return sum->is.high == RANGE_OPEN ? POLICY_WITHIN : POLICY_APART;
}

int32_t policy_depth(const struct scenario *home, const struct constraint *constraint)
{
    switch (policy_of(home, constraint)) {
    case POLICY_APART:
        return (reach_of(sum_of(constraint)) + 1) / 2;
    case POLICY_SHARED:
        return 2 * sum_of(constraint)->radius;
    case POLICY_PATTERN:
    case POLICY_TABLE:
        return lines_spanned(&home->map, constraint_profile(constraint).reach);
    default:
        return 0;
    }
}

int32_t held_depth(const struct scenario *home)
{
    int32_t depth = 0;
    EACH_CONSTRAINT (each, home)
        if (policy_of(home, each) != POLICY_APART)
            depth = MAX(depth, policy_depth(home, each));
    return depth;
}

int32_t table_depth(const struct scenario *home)
{
    int32_t depth = 0;
    EACH_CONSTRAINT (each, home)
        if (policy_of(home, each) == POLICY_TABLE)
            depth = MAX(depth, policy_depth(home, each));
    return depth;
}

struct binder {
    struct excerpt *excerpt;
    const struct terms *terms;
    const struct map *map;
    bool *flags; /* scratch, for each cell */
};

static bool is_bound(const struct binder *binder, uint32_t cell, int32_t depth)
{
    return rim_distance(binder->map, cell) < depth &&
           excerpt_face(binder->excerpt, 0, cell)->orientation != BLANK &&
           !(binder->terms->is_free && binder->terms->is_free[cell]);
}

static struct area flagged(const struct binder *binder)
{
    return area_of_flags(binder->map, binder->flags, &binder->excerpt->arena);
}

static bool is_covered(const struct excerpt *excerpt, const struct selector *of, uint32_t cell)
{
    return layout_covers(&excerpt->scenario, &excerpt->layout, of, cell);
}

static void keep_things(struct excerpt *excerpt, const struct selector *of, uint32_t cell)
{
    for (uint32_t layer = 0; layer < excerpt->layout.layer_count; layer++)
        if (selector_covers(of, excerpt_face(excerpt, layer, cell)))
            excerpt_keep(excerpt, layer, cell);
}

/* Edges */

/* What the faces of a layer show across one side. */
struct side_labels {
    bool *of_tiles; /* for each label, whether a tile or a blank shows it */
    bool *loose;    /* on a higher layer: whether it fits all that a blank does */
    bool are_alike; /* any face can take the place of any other */
};

static bool shows_side(const struct face *face, uint32_t layer, enum side side)
{
    return face->layer == layer && face->inner[side] == BLANK;
}

static bool is_loose(const struct scenario *home, uint32_t label, uint32_t layer, enum side side)
{
    const enum side back = map_opposite(&home->map, side);
    for (const struct face *face = home->faces + 1; face < home->faces + home->face_count; face++)
        if (shows_side(face, layer, back) &&
            labels_fit(home, LABEL_EMPTY, side, face->edges[back]) &&
            !labels_fit(home, label, side, face->edges[back]))
            return false;
    return labels_fit(home, label, side, LABEL_EMPTY);
}

static struct side_labels labels_at(struct excerpt *excerpt, uint32_t layer, enum side side)
{
    const struct scenario *home = excerpt->home;
    struct side_labels labels = {ARENA_NEW(&excerpt->arena, bool, home->label_count),
                                 ARENA_NEW(&excerpt->arena, bool, home->label_count), true};
    uint32_t first = UINT32_MAX;
    if (excerpt->arena.failed)
        return labels;
    labels.of_tiles[LABEL_EMPTY] = labels.loose[LABEL_EMPTY] = layer > 0;
    for (const struct face *face = home->faces + 1; face < home->faces + home->face_count; face++) {
        const uint32_t label = face->edges[side];
        if (!shows_side(face, layer, side))
            continue;
        labels.of_tiles[label] |= face->piece == BLANK && home->parts[face->tile].alone;
        labels.loose[label] =
            layer > 0 && (labels.loose[label] || (labels_fit(home, label, side, LABEL_EMPTY) &&
                                                  is_loose(home, label, layer, side)));
        first = first == UINT32_MAX ? label : first;
        labels.are_alike &= layer > 0 ? labels.loose[label] : label == first;
    }
    return labels;
}

/* What the cell outside shows a cell of the rim. */
static uint32_t label_outside(const struct binder *binder, uint32_t layer, uint32_t cell,
                              enum side side)
{
    const struct map *map = binder->map;
    const struct point at =
        position_shifted(map, map_position(map, cell), map->lattice->steps[side]);
    const uint32_t face =
        tract_face(binder->terms->before, layer, map->left + at.x, map->top + at.y, at.z);
    return binder->excerpt->home->faces[face].edges[map_opposite(map, side)];
}

/* Where neither side of a rim needs the other, each may also come to be as good as blank. */
static uint32_t pin_side(const struct binder *binder, uint32_t layer, enum side side,
                         struct pin *pins)
{
    struct excerpt *excerpt = binder->excerpt;
    const struct scenario *home = excerpt->home;
    const struct map *map = binder->map;
    const struct side_labels labels = labels_at(excerpt, layer, side);
    uint32_t count = 0;
    for (uint32_t i = 0; !labels.are_alike && i < rim_size(map); i++) {
        const uint32_t cell = rim_cell(map, i);
        const uint32_t label = excerpt_face(excerpt, layer, cell)->edges[side];
        if (map_neighbour(map, cell, side) != NO_CELL || !is_bound(binder, cell, 1) ||
            excerpt_is_cut(excerpt, layer, cell))
            continue;
        const bool is_idle =
            layer > 0 && labels_fit(home, label, side, LABEL_EMPTY) &&
            labels_fit(home, LABEL_EMPTY, side, label_outside(binder, layer, cell, side));
        if (!is_idle && !labels.of_tiles[label])
            excerpt_keep(excerpt, layer, cell);
        else if (!is_idle && layer > 0)
            excerpt_keep(excerpt, layer - 1, cell);
        pins[count++] =
            (struct pin){cell, layer, .is_edge = true, side, label, is_idle ? labels.loose : NULL};
    }
    return count;
}

/* Each cell of the rim shows the outside the labels that it did. */
static void bind_edges(const struct binder *binder)
{
    struct excerpt *excerpt = binder->excerpt;
    const uint32_t layers = excerpt->layout.layer_count;
    struct pin *pins =
        ARENA_NEW(&excerpt->arena, struct pin, (size_t)rim_size(binder->map) * MAX_SIDES * layers);
    uint32_t count = 0;
    for (uint32_t layer = 0; pins && layer < layers; layer++)
        EACH_UPRIGHT_SIDE (side, binder->map)
            count += pin_side(binder, layer, side, pins + count);
    if (count)
        excerpt_pose(excerpt, NULL, (struct constraint){MASK_PINS, .pins = {pins, count}});
}

/* Patterns and tables */

void pose_mismatch(struct excerpt *excerpt, const struct rule *source,
                   const struct selector *selector, struct area area)
{
    const struct pattern_cell cell = {
        .selector = arena_copy(&excerpt->arena, selector, 1, sizeof *selector)};
    const struct pattern pattern = {arena_copy(&excerpt->arena, &cell, 1, sizeof cell), 1};
    const struct pattern_sum sum = {arena_copy(&excerpt->arena, &pattern, 1, sizeof pattern), 1};
    if (area.size)
        excerpt_pose(excerpt, source, (struct constraint){SUM_PATTERN, area, .pattern = sum});
}

static void bind_matches(const struct binder *binder, const struct constraint *constraint,
                         const struct selector *selector, bool matches)
{
    struct excerpt *excerpt = binder->excerpt;
    const int32_t depth = policy_depth(excerpt->home, constraint);
    for (uint32_t cell = 0; cell < excerpt->layout.cells; cell++)
        binder->flags[cell] = is_bound(binder, cell, depth) &&
                              marks_match(layout_marks(&excerpt->scenario, &excerpt->layout,
                                                       selector, cell)) == matches;
    const struct area area = flagged(binder);
    if (!matches)
        pose_mismatch(excerpt, constraint->rule, selector, area);
    else if (area.size)
        excerpt_pose(excerpt, constraint->rule,
                     (struct constraint){MASK_MATCH, area, .selector = *selector});
}

/* The poses of a pattern have the selectors of the first. */
static void bind_pattern(const struct binder *binder, const struct constraint *constraint)
{
    const struct pattern *pattern = constraint->pattern.patterns;
    for (uint32_t i = 0; constraint->pattern.pattern_count && i < pattern->cell_count; i++) {
        uint32_t first = 0;
        while (pattern->cells[first].selector->parts != pattern->cells[i].selector->parts)
            first++;
        if (first < i)
            continue;
        bind_matches(binder, constraint, pattern->cells[i].selector, false);
        if (binder->terms->is_strict && !binder->terms->is_draft)
            bind_matches(binder, constraint, pattern->cells[i].selector, true);
    }
}

static void bind_table(const struct binder *binder, const struct constraint *constraint)
{
    struct excerpt *excerpt = binder->excerpt;
    const int32_t depth = policy_depth(excerpt->home, constraint);
    for (uint32_t cell = 0; cell < excerpt->layout.cells; cell++)
        for (uint32_t layer = 0;
             is_bound(binder, cell, depth) && layer < excerpt->layout.layer_count; layer++)
            if (table_has_layer(&constraint->table, layer))
                excerpt_keep(excerpt, layer, cell);
}

/* Vicinities */

static void confine_to_flags(const struct binder *binder, const struct rule *source,
                             const struct selector *of)
{
    const struct area area = flagged(binder);
    if (area.size < map_cells(binder->map))
        excerpt_pose(binder->excerpt, source,
                     (struct constraint){MASK_CONFINE, area, .selector = *of});
}

static void freeze_things(const struct binder *binder, const struct rule *source,
                          const struct selector *of, int32_t depth)
{
    struct excerpt *excerpt = binder->excerpt;
    for (uint32_t cell = 0; cell < excerpt->layout.cells; cell++) {
        binder->flags[cell] = !is_bound(binder, cell, depth) || is_covered(excerpt, of, cell);
        if (is_bound(binder, cell, depth))
            keep_things(excerpt, of, cell);
    }
    confine_to_flags(binder, source, of);
}

/* A thing whose vicinity reaches past the rim keeps its number, so no lower end need bind it. */
static struct area bind_shared(const struct binder *binder, const struct constraint *constraint)
{
    const struct vicinity_sum *sum = &constraint->vicinity;
    freeze_things(binder, constraint->rule, &sum->of, sum->radius);
    freeze_things(binder, constraint->rule, &sum->to, 2 * sum->radius);
    for (uint32_t cell = 0; cell < map_cells(binder->map); cell++)
        binder->flags[cell] = rim_distance(binder->map, cell) >= sum->radius;
    return flagged(binder);
}

/* For an offset that is not straight up or down. */
static bool is_near(struct vicinity vicinity, struct point offset)
{
    return vicinity.sides ? !offset.z && vicinity_has(vicinity, offset.x, offset.y)
                          : vicinity_reaches(vicinity, offset);
}

/* Clears the flags of the cells that are close to a thing outside. `way` is -1 if that is of `to`.
 */
static void shun_outside(const struct binder *binder, const struct vicinity_sum *sum, int32_t way)
{
    const struct map *map = binder->map;
    const struct tract *before = binder->terms->before;
    const struct vicinity vicinity = vicinity_of(map, sum);
    const int32_t reach = reach_of(sum);
    const struct map around = open_map(&binder->excerpt->home->map, before->at);
    const struct point shift = {(int32_t)(around.left - map->left),
                                (int32_t)(around.top - map->top), 0};
    for (uint32_t other = 0; other < before->layout.cells; other++) {
        const struct point at = point_plus(map_position(&around, other), shift);
        if (map_locate(map, at) != NO_CELL || !layout_covers(binder->excerpt->home, &before->layout,
                                                             way < 0 ? &sum->to : &sum->of, other))
            continue;
        const struct point start = position_as_offset(map, at);
        for (struct point to = {0}; to.z < map_depth(map); to.z++)
            for (to.y = MAX(at.y - reach, 0); to.y <= MIN(at.y + reach, map_rows(map) - 1); to.y++)
                for (to.x = MAX(at.x - reach, 0); to.x <= MIN(at.x + reach, map->width - 1); to.x++)
                    if (is_near(vicinity,
                                point_times(point_minus(position_as_offset(map, to), start), way)))
                        binder->flags[map_locate(map, to)] = false;
    }
}

/* New things keep half the distance from where others are drawn, and all of it from old ones. */
static void bind_apart(const struct binder *binder, const struct constraint *constraint,
                       int32_t way)
{
    struct excerpt *excerpt = binder->excerpt;
    const struct vicinity_sum *sum = sum_of(constraint);
    const struct selector *own = way < 0 ? &sum->of : &sum->to;
    const int32_t depth = policy_depth(excerpt->home, constraint);
    for (uint32_t cell = 0; cell < excerpt->layout.cells; cell++)
        binder->flags[cell] =
            binder->terms->depths[cell] >= depth || is_covered(excerpt, own, cell);
    shun_outside(binder, sum, way);
    for (uint32_t cell = 0; cell < excerpt->layout.cells; cell++)
        for (uint32_t layer = 0; layer < excerpt->layout.layer_count; layer++)
            binder->flags[cell] |= excerpt_is_cut(excerpt, layer, cell) &&
                                   selector_covers(own, excerpt_face(excerpt, layer, cell));
    confine_to_flags(binder, constraint->rule, own);
}

/*
 * What lies outside is not known as far as this vicinity reaches. So the things of one of its ends
 * keep the whole distance from each rim, or those of both ends half of it. No strip may have any.
 */
static void bind_far(const struct binder *binder, const struct constraint *constraint)
{
    const struct scenario *home = binder->excerpt->home;
    const struct vicinity_sum *sum = sum_of(constraint);
    const bool of_is_forced = can_be_forced(home, &sum->of),
               to_is_forced = can_be_forced(home, &sum->to);
    const bool is_shared = of_is_forced == to_is_forced;
    const int32_t depth = is_shared ? policy_depth(home, constraint) : reach_of(sum);
    for (uint32_t cell = 0; cell < map_cells(binder->map); cell++)
        binder->flags[cell] = !binder->terms->is_draft && binder->terms->depths[cell] >= depth;
    if (is_shared || to_is_forced)
        confine_to_flags(binder, constraint->rule, &sum->of);
    if (is_shared || of_is_forced)
        confine_to_flags(binder, constraint->rule, &sum->to);
}

static bool reaches_far(const struct binder *binder, const struct constraint *constraint)
{
    return reach_of(sum_of(constraint)) > binder->map->left - binder->terms->before->at.x;
}

static void bind(const struct binder *binder, const struct constraint *constraint)
{
    struct constraint posed = *constraint;
    switch (policy_of(binder->excerpt->home, constraint)) {
    case POLICY_NONE:
        return;
    case POLICY_WITHIN:
        break;
    case POLICY_APART:
        if (reaches_far(binder, constraint)) {
            bind_far(binder, constraint);
            break;
        }
        bind_apart(binder, constraint, -1);
        if (sum_of(constraint)->sides ||
            sum_of(constraint)->of.parts != sum_of(constraint)->to.parts)
            bind_apart(binder, constraint, 1);
        break;
    case POLICY_SHARED:
        posed.in = bind_shared(binder, constraint);
        break;
    case POLICY_PATTERN:
        bind_pattern(binder, constraint);
        break;
    case POLICY_TABLE:
        bind_table(binder, constraint);
    }
    excerpt_pose(binder->excerpt, constraint->rule, posed);
}

/* Things near the rim, which can only be old ones */

/* Whether a thing may stay for its looks alone: the masks let it, and it asks nothing of the rest.
 */
static bool is_welcome(const struct excerpt *excerpt, const struct face *face, uint32_t cell)
{
    EACH_CONSTRAINT (each, &excerpt->scenario) {
        const enum rim_policy policy = policy_of(excerpt->home, each);
        if (each->primitive == MASK_CONFINE && selector_covers(&each->selector, face) &&
            !area_has(&each->in, cell))
            return false;
        if ((policy == POLICY_WITHIN || policy == POLICY_APART) && sum_of(each)->is.low > 0 &&
            selector_covers(&sum_of(each)->of, face))
            return false;
    }
    return true;
}

/* Whether the things that are kept leave room for one more, under the middle of each count. */
static bool counts_have_room(const struct excerpt *excerpt, const struct face *face)
{
    EACH_CONSTRAINT (each, excerpt->home) {
        const struct group_sum *sum = &each->group;
        if (each->primitive != SUM_GROUP || sum->is.high == RANGE_OPEN ||
            !selector_covers(&sum->of, face))
            continue;
        const struct range bounds = count_bounds(sum, each->in.size);
        int64_t number =
            sum->is_share ? excerpt->scenario.orientations[face->orientation].face_count : 1;
        for (size_t slot = 0; slot < layout_slots(&excerpt->layout); slot++) {
            if (!excerpt->keep[slot])
                continue;
            const uint32_t kept = excerpt->layout.faces[slot];
            const struct face *other = &excerpt->scenario.faces[kept];
            number += selector_covers(&sum->of, other) &&
                      (!sum->each || part_shown(other) == part_shown(face)) &&
                      (sum->is_share || selector_has(&sum->of, other->tile) ||
                       kept == excerpt->scenario.orientations[other->orientation].first_face);
        }
        if (sum->per != PER_MAP || 2 * number > bounds.low + bounds.high)
            return false;
    }
    return true;
}

static void keep_if_welcome(struct excerpt *excerpt, uint32_t layer, uint32_t cell)
{
    const struct face *face = excerpt_face(excerpt, layer, cell);
    const struct orientation *shape = &excerpt->scenario.orientations[face->orientation];
    if (excerpt->keep[(size_t)layer * excerpt->layout.cells + cell])
        return;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const struct face *other = &excerpt->scenario.faces[shape->first_face + i];
        const uint32_t place = sibling_cell(&excerpt->scenario.map, cell, face, other);
        if (place == NO_CELL || !is_welcome(excerpt, other, place))
            return;
    }
    if (counts_have_room(excerpt, face))
        excerpt_keep(excerpt, layer, cell);
}

static void keep_old_things(const struct binder *binder, const struct constraint *constraint)
{
    struct excerpt *excerpt = binder->excerpt;
    const struct vicinity_sum *sum = sum_of(constraint);
    const int32_t depth = policy_depth(excerpt->home, constraint);
    for (uint32_t cell = 0; cell < excerpt->layout.cells; cell++)
        for (uint32_t layer = 0;
             binder->terms->depths[cell] < depth && layer < excerpt->layout.layer_count; layer++) {
            const struct face *face = excerpt_face(excerpt, layer, cell);
            if (selector_covers(&sum->of, face) || selector_covers(&sum->to, face))
                keep_if_welcome(excerpt, layer, cell);
        }
}

void terms_pose(struct excerpt *excerpt, const struct terms *terms)
{
    const struct binder binder = {excerpt, terms, &excerpt->scenario.map,
                                  ARENA_NEW(&excerpt->arena, bool, excerpt->layout.cells)};
    if (!binder.flags)
        return;
    bind_edges(&binder);
    EACH_CONSTRAINT (each, excerpt->home)
        bind(&binder, each);
    EACH_CONSTRAINT (each, excerpt->home)
        if (terms->is_strict && policy_of(excerpt->home, each) == POLICY_APART)
            keep_old_things(&binder, each);
}

void terms_pose_bare(struct excerpt *excerpt, bool with_lower_ends)
{
    EACH_CONSTRAINT (each, excerpt->home) {
        const enum rim_policy policy = policy_of(excerpt->home, each);
        const bool has_lower_end =
            policy != POLICY_PATTERN && policy != POLICY_TABLE && sum_of(each)->is.low > 0;
        if (policy != POLICY_NONE && (with_lower_ends || !has_lower_end))
            excerpt_pose(excerpt, each->rule, *each);
    }
}
