/*
 * An orientation is dropped when it has no room, no image, nothing to stand on, or a side that
 * neither a neighbour nor the border can meet. That may leave others without a neighbour, so it is
 * done in rounds. What is dropped can never be placed; what is left still might not be.
 */
#include <string.h>

#include "scenario/placement.h"
#include "warn/kinds.h"

/* Enough for any real tile set. Stopping early only leaves a warning out. */
enum { MAX_ROUNDS = 16, MAX_TRIES = 1 << 26 };

enum flaw_kind { FLAW_NONE, FLAW_ROOM, FLAW_IMAGE, FLAW_FOOTING, FLAW_EDGE };

struct flaw {
    enum flaw_kind kind;
    uint32_t part; /* the one that has nothing to stand on */
    uint32_t label;
    enum side side;
};

struct usability {
    const struct scenario *scenario;
    struct messages *messages;
    size_t words;        /* in a set of labels */
    uint64_t *shown;     /* for each layer and side, the labels of the orientations that are left */
    uint64_t *met;       /* and the labels that fit one of those across that side */
    struct flaw *flaws;  /* for each orientation */
    bool *occurs;        /* for each part, whether it is left, alone or inside a piece */
    uint32_t *warned_of; /* for each label, the last part that got a warning for it */
    uint32_t tries;      /* at finding room or footing. Past MAX_TRIES, each is taken to have it */
};

static uint64_t *set_of(const struct usability *survey, uint64_t *sets, uint32_t layer,
                        enum side side)
{
    return sets + (layer * MAX_SIDES + side) * survey->words;
}

static bool is_left(const struct usability *survey, uint32_t orientation)
{
    const struct scenario *scenario = survey->scenario;
    return survey->flaws[orientation].kind == FLAW_NONE &&
           scenario->parts[scenario->orientations[orientation].part].alone;
}

static void find_met(struct usability *survey, uint32_t layer, enum side side)
{
    const size_t words = survey->words;
    uint64_t *met = set_of(survey, survey->met, layer, side);
    uint64_t *across =
        set_of(survey, survey->shown, layer, map_opposite(&survey->scenario->map, side));
    if (layer > 0)
        bitset_add(across, LABEL_EMPTY);
    memset(met, 0, words * sizeof *met);
    for (uint32_t label = bitset_next(across, words, 0); label != BITSET_END;
         label = bitset_next(across, words, label + 1))
        add_fitting_labels(survey->scenario, label, side, met);
}

static void take_stock(struct usability *survey)
{
    const struct scenario *scenario = survey->scenario;
    memset(survey->shown, 0, survey->words * scenario->layer_count * MAX_SIDES * sizeof(uint64_t));
    memset(survey->occurs, 0, scenario->part_count * sizeof *survey->occurs);
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        if (!is_left(survey, face->orientation))
            continue;
        survey->occurs[face->tile] = survey->occurs[face->piece] = true;
        EACH_SIDE (side, &scenario->map)
            if (face->inner[side] == BLANK)
                bitset_add(set_of(survey, survey->shown, face->layer, side), face->edges[side]);
    }
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
        EACH_SIDE (side, &scenario->map)
            find_met(survey, layer, side);
}

static bool may_face_border(const struct scenario *scenario, uint32_t face, enum side side)
{
    return map_has_border(&scenario->map, side) && face_fits_border(scenario, face, side);
}

static bool has_neighbour(const struct usability *survey, const struct face *face, enum side side)
{
    return face->inner[side] != BLANK ||
           bitset_has(set_of(survey, survey->met, face->layer, side), face->edges[side]);
}

static bool has_room_at(struct usability *survey, struct placement placement)
{
    for (uint32_t i = 0;
         i < placement_size(survey->scenario, &placement) && survey->tries < MAX_TRIES; i++) {
        survey->tries++;
        if (placement_cell(survey->scenario, &placement, i) == NO_CELL)
            return false;
    }
    return true;
}

static bool has_room(struct usability *survey, uint32_t orientation)
{
    const struct scenario *scenario = survey->scenario;
    const struct map *map = &scenario->map;
    const struct orientation *shape = &scenario->orientations[orientation];
    /* The box of a piece of hexagons slants, so that it may be larger than the map. */
    const bool has_box = !map_is_of_hexagons(map);
    if (shape->overlaps_itself || shape->depth > map_depth(map) ||
        (has_box && !map->wrap_x && shape->width > map->width) ||
        (has_box && !map->wrap_y && shape->height > map_rows(map)))
        return false;
    EACH_CELL (cell, &(struct area){0}, map)
        if (has_room_at(survey, placement_showing(scenario, shape->first_face, cell, 0)))
            return true;
    return false;
}

static bool has_footing(struct usability *survey, uint32_t number)
{
    const struct scenario *scenario = survey->scenario;
    const struct part *part = &scenario->parts[number];
    if (!part->on.parts)
        return true;
    for (uint32_t under = 1; under < scenario->part_count; under++, survey->tries++)
        if (survey->tries >= MAX_TRIES ||
            (selector_has(&part->on, under) && survey->occurs[under] &&
             scenario->parts[under].layer < part->layer))
            return true;
    return false;
}

static struct flaw find_flaw(struct usability *survey, const struct orientation *orientation)
{
    const struct scenario *scenario = survey->scenario;
    EACH_MOTION (motion, &scenario->map)
        if (orientation->images[motion].count == 0)
            return (struct flaw){.kind = FLAW_IMAGE};
    if (!has_footing(survey, orientation->part))
        return (struct flaw){.kind = FLAW_FOOTING, .part = orientation->part};
    for (uint32_t i = 0; i < orientation->face_count; i++) {
        const uint32_t f = orientation->first_face + i;
        const struct face *face = &scenario->faces[f];
        if (face->piece != BLANK && !has_footing(survey, face->tile))
            return (struct flaw){.kind = FLAW_FOOTING, .part = face->tile};
        EACH_SIDE (side, &scenario->map)
            if (!has_neighbour(survey, face, side) && !may_face_border(scenario, f, side))
                return (struct flaw){.kind = FLAW_EDGE, .label = face->edges[side], .side = side};
    }
    return (struct flaw){.kind = FLAW_NONE};
}

static void drop_flawed(struct usability *survey)
{
    const struct scenario *scenario = survey->scenario;
    for (uint32_t o = 1; o < scenario->orientation_count; o++)
        if (!has_room(survey, o))
            survey->flaws[o].kind = FLAW_ROOM;
    bool has_dropped = true;
    for (uint32_t round = 0; round < MAX_ROUNDS && has_dropped; round++) {
        take_stock(survey);
        has_dropped = false;
        for (uint32_t o = 1; o < scenario->orientation_count; o++) {
            if (!is_left(survey, o))
                continue;
            survey->flaws[o] = find_flaw(survey, &scenario->orientations[o]);
            has_dropped |= !is_left(survey, o);
        }
    }
}

/* Whether it is as long as the map along a step. On hexagons, a slanting one crosses the lines. */
static bool spans_map(const struct map *map, const struct orientation *shape, struct point step)
{
    if (step.z)
        return shape->depth >= map_depth(map);
    return (map->grid == GRID_HEX ? !step.y : step.x != 0) ? shape->width >= map->width
                                                           : shape->height >= map_rows(map);
}

/* A label that the border was made for needs no tile to meet it, nor does a map one cell across. */
static bool needs_neighbour(const struct scenario *scenario, uint32_t f, enum side side)
{
    const struct map *map = &scenario->map;
    const struct face *face = &scenario->faces[f];
    const struct orientation *orientation = &scenario->orientations[face->orientation];
    if (!map_wraps(map, side) && spans_map(map, orientation, map->lattice->steps[side]))
        return false;
    return map->border[side] == LABEL_ANY || !may_face_border(scenario, f, side);
}

static void warn_of_edge(struct usability *survey, uint32_t f, enum side side)
{
    const struct scenario *scenario = survey->scenario;
    const struct face *face = &scenario->faces[f];
    const uint32_t number = scenario->orientations[face->orientation].part;
    const struct part *part = &scenario->parts[number];
    const struct label *label = &scenario->labels[face->edges[side]];
    if (!part->alone || has_neighbour(survey, face, side) || !needs_neighbour(scenario, f, side) ||
        survey->warned_of[face->edges[side]] == number)
        return;
    survey->warned_of[face->edges[side]] = number;
    messages_warning(survey->messages, part->source, "nothing meets the %s edge '%s' of '%s'",
                     map_side_name(&scenario->map, side), label->name, part->name);
    const char *back = map_side_name(&scenario->map, map_opposite(&scenario->map, side));
    if (label->has_meets)
        messages_hint(survey->messages, "no tile of its layer has what it meets as its %s edge",
                      back);
    else
        messages_hint(survey->messages, "no tile of its layer fits with '%s' as its %s edge",
                      scenario->labels[label_mate(scenario, face->edges[side], side)].name, back);
}

static void warn_of_border(const struct usability *survey)
{
    const struct scenario *scenario = survey->scenario;
    const uint32_t *border = scenario->map.border;
    EACH_SIDE (side, &scenario->map) {
        const struct label *label = &scenario->labels[border[side]];
        if (border[side] == LABEL_ANY || !map_has_border(&scenario->map, side) ||
            bitset_has(set_of(survey, survey->met, 0, map_opposite(&scenario->map, side)),
                       border[side]))
            continue;
        messages_warning(survey->messages, label->source,
                         "nothing meets the border '%s': no tile's %s edge fits it", label->name,
                         map_side_name(&scenario->map, side));
        return;
    }
}

static void warn_never_placed(const struct usability *survey, const struct part *part)
{
    const struct scenario *scenario = survey->scenario;
    const struct flaw *flaw = &survey->flaws[part->first_orientation];
    struct messages *messages = survey->messages;
    messages_warning(
        messages, part->source, "%s '%s' can never be placed%s", part->is_piece ? "piece" : "tile",
        part->name,
        part->alone && flaw->kind == FLAW_IMAGE ? ": it has no image under the symmetry" : "");
    if (!part->alone)
        messages_hint(messages, "it has 'alone = no', and no piece that can be placed holds it");
    else if (flaw->kind == FLAW_ROOM)
        messages_hint(messages, "the map has no room for it");
    else if (flaw->kind == FLAW_IMAGE)
        messages_hint(messages, "give it '%s = yes'",
                      scenario->map.symmetry == SYMMETRY_ROTATE_180 ||
                              scenario->map.symmetry == SYMMETRY_ROTATE_90
                          ? "rotate"
                          : "mirror");
    else if (flaw->kind == FLAW_FOOTING)
        messages_hint(messages, "'%s' must stand on '%s', and no lower layer can have that",
                      scenario->parts[flaw->part].name, scenario->parts[flaw->part].on.text);
    else
        messages_hint(messages, "nothing that can be placed meets its %s edge '%s'",
                      map_side_name(&scenario->map, flaw->side),
                      scenario->labels[flaw->label].name);
}

static void warn_of_part(const struct usability *survey, uint32_t number)
{
    const struct part *part = &survey->scenario->parts[number];
    uint32_t without_image = 0;
    for (uint32_t i = 0; i < part->orientation_count; i++)
        without_image += survey->flaws[part->first_orientation + i].kind == FLAW_IMAGE;
    if (!survey->occurs[number])
        warn_never_placed(survey, part);
    else if (part->is_piece && without_image > 0)
        messages_warning(survey->messages, part->source,
                         "piece '%s' has no image under the symmetry in %u of its %u orientations",
                         part->name, without_image, part->orientation_count);
}

void warn_of_unusable(const struct scenario *scenario, struct arena *arena,
                      struct messages *messages)
{
    struct usability survey = {scenario, messages, .words = bitset_words(scenario->label_count)};
    survey.shown = ARENA_NEW(arena, uint64_t, survey.words * scenario->layer_count * MAX_SIDES);
    survey.met = ARENA_NEW(arena, uint64_t, survey.words * scenario->layer_count * MAX_SIDES);
    survey.flaws = ARENA_NEW(arena, struct flaw, scenario->orientation_count);
    survey.occurs = ARENA_NEW(arena, bool, scenario->part_count);
    survey.warned_of = ARENA_NEW(arena, uint32_t, scenario->label_count);
    if (arena->failed)
        return;
    take_stock(&survey);
    warn_of_border(&survey);
    for (uint32_t f = 1; f < scenario->face_count; f++)
        EACH_SIDE (side, &scenario->map)
            warn_of_edge(&survey, f, side);
    drop_flawed(&survey);
    take_stock(&survey);
    for (uint32_t part = 1; part < scenario->part_count; part++)
        warn_of_part(&survey, part);
}
