#include "chunk/excerpt.h"

#include <stdlib.h>
#include <string.h>

#include "scenario/kinds.h"

struct cutter {
    struct excerpt *excerpt;
    struct face *faces;
    struct orientation *orientations;
    uint32_t *renumbered; /* for each face of the piece in hand, its new number or BLANK */
};

static uint32_t cell_of_face(const struct scenario *scenario, uint32_t face, uint32_t cell,
                             uint32_t other)
{
    return sibling_cell(&scenario->map, cell, &scenario->faces[face], &scenario->faces[other]);
}

/*
 * The number of faces on the map of a cut piece whose first face there is in a cell. 0 for any
 * other, and for a piece that is broken, which the verifier will then find.
 */
static uint32_t cut_size(const struct scenario *scenario, const uint32_t *grid, uint32_t cell)
{
    const struct face *face = &scenario->faces[grid[cell]];
    const struct orientation *shape = &scenario->orientations[face->orientation];
    if (shape->face_count == 1 || shape->is_cut || !face_leads(scenario, grid[cell], cell))
        return 0;
    uint32_t size = 0;
    for (uint32_t other = shape->first_face; other < shape->first_face + shape->face_count;
         other++) {
        const uint32_t place = cell_of_face(scenario, grid[cell], cell, other);
        const int32_t z = map_position(&scenario->map, cell).z + scenario->faces[other].z - face->z;
        if (place == NO_CELL ? z < 0 || z >= map_depth(&scenario->map) : grid[place] != other)
            return 0;
        size += place != NO_CELL;
    }
    return size < shape->face_count ? size : 0;
}

static void cut_piece(const struct cutter *cutter, uint32_t *grid, uint32_t cell)
{
    struct excerpt *excerpt = cutter->excerpt;
    struct scenario *scenario = &excerpt->scenario;
    const uint32_t leader = grid[cell], first = scenario->face_count;
    const struct orientation whole = scenario->orientations[scenario->faces[leader].orientation];
    struct box box = {0};
    int32_t lowest = whole.depth, highest = 0;
    for (uint32_t i = 0; i < whole.face_count; i++) {
        const uint32_t old = whole.first_face + i,
                       place = cell_of_face(scenario, leader, cell, old);
        cutter->renumbered[i] = place == NO_CELL ? BLANK : scenario->face_count++;
        if (place == NO_CELL)
            continue;
        const struct face *face = &scenario->faces[old];
        grid[place] = cutter->renumbered[i];
        cutter->faces[grid[place]] = *face;
        excerpt->originals[grid[place] - excerpt->home->face_count] = old;
        box = box_union(box, (struct box){face->x, face->y, 1, 1});
        lowest = MIN(lowest, face->z);
        highest = MAX(highest, face->z);
    }
    for (struct face *face = &cutter->faces[first]; face < &cutter->faces[scenario->face_count];
         face++) {
        face->orientation = scenario->orientation_count;
        face->x -= box.x;
        face->y -= box.y;
        face->z -= lowest;
        EACH_SIDE (side, &scenario->map)
            if (face->inner[side] != BLANK)
                face->inner[side] = cutter->renumbered[face->inner[side] - whole.first_face];
    }
    cutter->orientations[scenario->orientation_count++] =
        (struct orientation){whole.part,           whole.turn,
                             whole.flip,           .overlaps_itself = true,
                             .is_cut = true,       .width = box.width,
                             .height = box.height, .depth = highest - lowest + 1,
                             .first_face = first,  .face_count = scenario->face_count - first};
}

static bool cut_pieces(struct excerpt *excerpt)
{
    struct scenario *scenario = &excerpt->scenario;
    const struct layout *layout = &excerpt->layout;
    uint32_t pieces = 0, faces = 0;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        for (uint32_t cell = 0; cell < layout->cells; cell++) {
            const uint32_t size = cut_size(scenario, layout_layer(layout, layer), cell);
            pieces += size > 0;
            faces += size;
        }
    if (pieces == 0)
        return true;
    struct arena *arena = &excerpt->arena;
    const struct cutter cutter = {
        excerpt, ARENA_NEW(arena, struct face, (size_t)scenario->face_count + faces),
        ARENA_NEW(arena, struct orientation, (size_t)scenario->orientation_count + pieces),
        ARENA_NEW(arena, uint32_t, scenario->face_count)};
    excerpt->originals = ARENA_NEW(arena, uint32_t, faces);
    if (arena->failed)
        return false;
    scenario->faces =
        memcpy(cutter.faces, scenario->faces, scenario->face_count * sizeof(struct face));
    scenario->orientations = memcpy(cutter.orientations, scenario->orientations,
                                    scenario->orientation_count * sizeof(struct orientation));
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        for (uint32_t cell = 0; cell < layout->cells; cell++)
            if (cut_size(scenario, layout_layer(layout, layer), cell))
                cut_piece(&cutter, layout_layer(layout, layer), cell);
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        for (uint32_t cell = 0; cell < layout->cells; cell++)
            if (excerpt_is_cut(excerpt, layer, cell))
                excerpt_keep(excerpt, layer, cell);
    return true;
}

bool excerpt_start(struct excerpt *excerpt, const struct scenario *home, const struct tract *from,
                   struct extent at)
{
    struct tract own;
    *excerpt = (struct excerpt){.home = home, .scenario = *home};
    excerpt->scenario.map = open_map(&home->map, at);
    excerpt->scenario.rule_count = excerpt->scenario.steering_count = 0;
    excerpt->scenario.region_count = 0;
    if (!tract_init(&own, home, at))
        return false;
    if (from)
        tract_paste(&own, from);
    excerpt->layout = own.layout;
    excerpt->keep = ARENA_NEW(&excerpt->arena, bool, (size_t)own.layout.cells * home->layer_count);
    return excerpt->keep && (first_piece(home) == BLANK || cut_pieces(excerpt));
}

void excerpt_free(struct excerpt *excerpt)
{
    free(excerpt->rules.at);
    free(excerpt->sources.at);
    layout_free(&excerpt->layout);
    arena_free(&excerpt->arena);
}

static void add_rule(struct excerpt *excerpt, const struct rule *source, struct rule rule)
{
    if (excerpt->arena.failed || !LIST_PUSH(excerpt->sources, source) ||
        !LIST_PUSH(excerpt->rules, rule))
        excerpt->arena.failed = true;
    excerpt->scenario.rules = excerpt->rules.at;
    excerpt->scenario.rule_count = (uint32_t)excerpt->rules.count;
}

void excerpt_take(struct excerpt *excerpt, const struct rule *rule)
{
    add_rule(excerpt, rule, *rule);
}

#define GIVE_DATA(rule, arena, name, ...)                                                          \
    ((rule)->kind = &name##_kind,                                                                  \
     (rule)->data =                                                                                \
         arena_copy(arena, &(struct name##_rule){__VA_ARGS__}, 1, sizeof(struct name##_rule)))

/* The verifier reads no constraints, so the rule says the same in the terms of its kind. */
static void restate(struct rule *rule, const struct constraint *c, struct arena *arena)
{
    switch (c->primitive) {
    case MASK_PINS:
        GIVE_DATA(rule, arena, sketch, c->pins);
        break;
    case MASK_MATCH:
        GIVE_DATA(rule, arena, fill, c->in, c->selector);
        break;
    case MASK_CONFINE:
        GIVE_DATA(rule, arena, confine, c->in, .of = c->selector);
        break;
    case SUM_GROUP:
        GIVE_DATA(rule, arena, count, c->in, {.sum = c->group});
        break;
    case SUM_VICINITY:
        GIVE_DATA(rule, arena, near, {.sum = c->vicinity});
        break;
    case SUM_SIGHT:
        GIVE_DATA(rule, arena, near, c->sight);
        break;
    case SUM_PATTERN:
        GIVE_DATA(rule, arena, forbid, c->in, c->pattern);
        break;
    case TABLE_WINDOWS:
        GIVE_DATA(rule, arena, sample, c->in, c->table);
        break;
    default:
        assert(c->primitive == GRAPH_CONNECTED);
        GIVE_DATA(rule, arena, connect, c->connected.walk, c->connected.join);
    }
}

void excerpt_pose(struct excerpt *excerpt, const struct rule *source, struct constraint constraint)
{
    static const struct rule SEAM = {.section = "seam"};
    constraint.rule = source ? source : &SEAM;
    if (!constraint.in.cells)
        constraint.in = area_of_map(&excerpt->scenario.map);
    struct rule rule = {constraint.rule->section, constraint.rule->source,
                        arena_copy(&excerpt->arena, &constraint, 1, sizeof constraint),
                        .constraint_count = 1};
    restate(&rule, &constraint, &excerpt->arena);
    add_rule(excerpt, source, rule);
}

static void pose_pins(struct excerpt *excerpt, const struct constraint *mask, struct box box)
{
    const struct map *home = &excerpt->home->map, *map = &excerpt->scenario.map;
    const size_t repeats =
        (size_t)(box.width / home->width + 1) * (size_t)(box.height / map_rows(home) + 1);
    struct pin *pins = ARENA_NEW(&excerpt->arena, struct pin, repeats * mask->pins.pin_count);
    uint32_t count = 0;
    for (uint32_t i = 0; pins && i < mask->pins.pin_count; i++) {
        const struct pin *pin = &mask->pins.pins[i];
        const struct point at = map_position(home, pin->cell);
        const int32_t left = box.x + phase_of(at.x - map->left - box.x, home->width);
        const int32_t top = box.y + phase_of(at.y - map->top - box.y, map_rows(home));
        for (int32_t y = top; y < box.y + box.height; y += map_rows(home))
            for (int32_t x = left; x < box.x + box.width; x += home->width) {
                pins[count] = *pin;
                pins[count++].cell = map_locate(map, (struct point){x, y, at.z});
            }
    }
    if (count)
        excerpt_pose(excerpt, mask->rule, (struct constraint){MASK_PINS, .pins = {pins, count}});
}

void excerpt_pose_masks(struct excerpt *excerpt, struct box box)
{
    const struct map *map = &excerpt->scenario.map;
    EACH_CONSTRAINT (each, excerpt->home) {
        const bool confines = each->primitive == MASK_CONFINE;
        if (each->primitive == MASK_PINS)
            pose_pins(excerpt, each, box);
        if (!confines && each->primitive != MASK_MATCH &&
            (each->primitive != SUM_PATTERN || !each->in.cells))
            continue;
        bool *flags = flags_of_home_area(&excerpt->home->map, &each->in, map, &excerpt->arena);
        for (uint32_t cell = 0; flags && cell < map_cells(map); cell++)
            flags[cell] =
                box_has(box, map_x(map, cell), map_position(map, cell).y) ? flags[cell] : confines;
        struct constraint mask = *each;
        mask.in = area_of_flags(map, flags, &excerpt->arena);
        /* A pattern in a region binds each chunk by itself, and is a mask only if it is one cell.
         */
        if (mask.in.size != (confines ? map_cells(map) : 0) && constraint_profile(each).reach == 0)
            excerpt_pose(excerpt, each->rule, mask);
    }
}

void excerpt_steer(struct excerpt *excerpt, const struct steering *more, uint32_t more_count)
{
    const struct scenario *home = excerpt->home;
    const struct map *map = &excerpt->scenario.map;
    struct arena *arena = &excerpt->arena;
    const uint32_t count = home->steering_count + more_count;
    struct steering *steerings = ARENA_NEW(arena, struct steering, count);
    for (uint32_t i = 0; steerings && i < count; i++) {
        const struct steering *own =
            i < home->steering_count ? &home->steerings[i] : &more[i - home->steering_count];
        const bool is_home = i < home->steering_count;
        uint8_t *mask = own->mask && is_home ? ARENA_NEW(arena, uint8_t, map_cells(map)) : NULL;
        for (uint32_t cell = 0; mask && cell < map_cells(map); cell++)
            mask[cell] = own->mask[home_cell(&home->map, map, cell)];
        steerings[i] =
            (struct steering){own->of, area_in_each_chunk(&home->map, &own->in, map, arena),
                              own->times, own->noise, is_home ? mask : own->mask};
    }
    excerpt->scenario.steerings = steerings;
    excerpt->scenario.steering_count = steerings ? count : 0;
}

void excerpt_keep(struct excerpt *excerpt, uint32_t layer, uint32_t cell)
{
    const struct scenario *scenario = &excerpt->scenario;
    bool *keep = excerpt->keep + (size_t)layer * excerpt->layout.cells;
    const uint32_t face = layout_layer(&excerpt->layout, layer)[cell];
    const struct orientation *shape = &scenario->orientations[scenario->faces[face].orientation];
    if (keep[cell] || (layer == 0 && face == BLANK))
        return;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const uint32_t place = cell_of_face(scenario, face, cell, shape->first_face + i);
        if (place == NO_CELL)
            continue;
        keep[place] = true;
        if (layer > 0)
            excerpt_keep(excerpt, layer - 1, place);
    }
}

void excerpt_restore(const struct excerpt *excerpt, struct layout *layout)
{
    const uint32_t known = excerpt->home->face_count;
    for (size_t slot = 0; excerpt->originals && slot < layout_slots(layout); slot++)
        if (layout->faces[slot] >= known)
            layout->faces[slot] = excerpt->originals[layout->faces[slot] - known];
}
