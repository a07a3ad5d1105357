/*
 * A walk without `via` steps across any side, even where two corridors only lie back to back. A
 * label is taken for a wall if no walkable tile shows it all round, and either a tile that is not
 * walkable does or the outside does. A corridor is a walkable tile with a wall and a way out.
 *
 * A walk with `via` has the opposite flaw where it must reach a thing that shows none of its
 * labels.
 */
#include <string.h>

#include "warn/kinds.h"

/* Enough for any real file. Stopping early only leaves a warning out. */
enum { MAX_TRIES = 1 << 24 };

struct label_use {
    bool is_ground, is_solid; /* a tile that is walkable, or one that is not, has it all round */
    bool is_on_obstacle;      /* a tile that is not walkable has it */
    uint8_t sides;            /* a bit for each on which a corridor shows it */
};

/* NULL if the constraint has no steps across sides. */
static const struct walk *stepping_walk(const struct constraint *constraint)
{
    const bool is_quest = constraint->primitive == GRAPH_QUEST;
    if (constraint->primitive == GRAPH_CONNECTED)
        return &constraint->connected.walk;
    if (constraint->primitive == GRAPH_DISTANCE)
        return &constraint->distance.walk;
    if (!is_quest && constraint->primitive != GRAPH_TRAVEL)
        return NULL;
    const struct move_table *table =
        is_quest ? &constraint->quest.moves : &constraint->travel.moves;
    for (uint32_t i = 0; i < table->count; i++)
        if (table->moves[i].is_step)
            return is_quest ? &constraint->quest.walk : &constraint->travel.distance.walk;
    return NULL;
}

/* The edges of what lies on a floor do not bar the floor, so only the lowest layer is looked at. */
static uint32_t lowest_layer(const struct scenario *scenario, const struct selector *through)
{
    uint32_t layer = MAX_LAYERS;
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (selector_has(through, part))
            layer = MIN(layer, scenario->parts[part].layer);
    return layer;
}

static void note_face(const struct scenario *scenario, const struct face *face, bool is_walkable,
                      struct label_use *uses)
{
    bool is_plain = true;
    for (uint32_t side = 1; side < scenario->map.lattice->turn_count; side++)
        is_plain &= face->edges[side] == face->edges[0];
    EACH_SIDE (side, &scenario->map) {
        struct label_use *use = &uses[face->edges[side]];
        const bool is_all_round = is_plain && face->edges[side] == face->edges[0];
        if (face->inner[side] != BLANK)
            continue;
        use->is_ground |= is_all_round && is_walkable;
        use->is_solid |= is_all_round && !is_walkable;
        use->is_on_obstacle |= !is_walkable;
    }
}

/* A door between floors is none: its open edges are those that the wall beside it has too. */
static void note_corridor(const struct scenario *scenario, const struct face *face,
                          bool is_walkable, struct label_use *uses)
{
    bool has_way_out = false;
    EACH_SIDE (side, &scenario->map) {
        const struct label_use use = uses[face->edges[side]];
        if (face->edges[side] == LABEL_ANY && !side_is_upright(scenario->map.lattice, side))
            continue;
        has_way_out |= !use.is_solid && !(use.is_ground && use.is_on_obstacle);
    }
    EACH_SIDE (side, &scenario->map)
        if (is_walkable && has_way_out && face->inner[side] == BLANK)
            uses[face->edges[side]].sides |= (uint8_t)(1U << side);
}

static void note_uses(const struct scenario *scenario, const struct selector *through,
                      struct label_use *uses)
{
    const uint32_t layer = lowest_layer(scenario, through);
    memset(uses, 0, scenario->label_count * sizeof *uses);
    EACH_SIDE (side, &scenario->map)
        uses[layer == 0 ? scenario->map.border[side] : LABEL_EMPTY].is_solid = true;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t f = 1; f < scenario->face_count; f++) {
            const struct face *face = &scenario->faces[f];
            const bool is_walkable = marks_match(selector_marks(through, face));
            if (face->layer == layer &&
                scenario->parts[scenario->orientations[face->orientation].part].alone)
                (pass ? note_corridor : note_face)(scenario, face, is_walkable, uses);
        }
    }
}

/* A wall that two walkable tiles can show to each other, or LABEL_ANY. */
static uint32_t find_wall(const struct scenario *scenario, const struct label_use *uses)
{
    for (uint32_t label = 0; label < scenario->label_count; label++) {
        const struct label_use use = uses[label];
        if (label == LABEL_ANY || !use.is_solid || use.is_ground)
            continue;
        EACH_SIDE (side, &scenario->map)
            if (use.sides >> side & use.sides >> scenario->map.lattice->opposites[side] & 1 &&
                labels_fit(scenario, label, side, label))
                return label;
    }
    return LABEL_ANY;
}

void warn_of_walks(const struct scenario *scenario, struct arena *arena, struct messages *messages)
{
    struct label_use *uses = ARENA_NEW(arena, struct label_use, scenario->label_count);
    size_t tries = 0;
    EACH_CONSTRAINT (constraint, scenario) {
        const struct walk *walk = stepping_walk(constraint);
        if (!uses || !walk || walk->via || !walk->through.parts || tries > MAX_TRIES)
            continue;
        tries += scenario->face_count + scenario->label_count;
        note_uses(scenario, &walk->through, uses);
        const uint32_t wall = find_wall(scenario, uses);
        if (wall == LABEL_ANY)
            continue;
        messages_warning(messages, constraint->rule->source,
                         "the walks of [%s] cross closed edges: they step between tiles that only "
                         "touch with their '%s' sides",
                         constraint->rule->section, scenario->labels[wall].name);
        messages_hint(messages, "add 'via' with each edge label that can be crossed");
    }
}

/* Marks the parts that show a label of `via`. Returns a bit for each layer that has one. */
static uint32_t mark_open_parts(const struct scenario *scenario, const bool *via, bool *is_open)
{
    uint32_t layers = 0;
    memset(is_open, 0, scenario->part_count * sizeof *is_open);
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        EACH_SIDE (side, &scenario->map) {
            if (via[face->edges[side]]) {
                is_open[face->tile] = is_open[face->piece] = true;
                layers |= 1U << face->layer;
            }
        }
    }
    return layers;
}

/* Whether a constraint asks that things of this part be reached, and by steps alone. */
static bool must_step_to(const struct constraint *constraint, uint32_t part)
{
    if (constraint->primitive == GRAPH_CONNECTED)
        return selector_has(&constraint->connected.join, part);
    if (constraint->primitive == GRAPH_QUEST) {
        const struct quest *quest = &constraint->quest;
        return quest->moves.count == 1 &&
               (selector_has(&quest->from, part) || selector_has(&quest->to, part) ||
                selector_has(&quest->visit, part));
    }
    const bool is_travel = constraint->primitive == GRAPH_TRAVEL;
    const struct distance *path = is_travel ? &constraint->travel.distance : &constraint->distance;
    return !path->none && (!is_travel || constraint->travel.moves.count == 1) &&
           (selector_has(&path->from, part) || selector_has(&path->to, part));
}

void warn_of_shut_ends(const struct scenario *scenario, struct arena *arena,
                       struct messages *messages)
{
    bool *is_open = ARENA_NEW(arena, bool, scenario->part_count);
    size_t tries = 0;
    EACH_CONSTRAINT (constraint, scenario) {
        const struct walk *walk = stepping_walk(constraint);
        if (!is_open || !walk || !walk->via || tries > MAX_TRIES)
            continue;
        tries += scenario->face_count + scenario->part_count;
        const uint32_t layers = mark_open_parts(scenario, walk->via, is_open);
        for (uint32_t p = 1; p < scenario->part_count; p++) {
            const struct part *part = &scenario->parts[p];
            /* What lies above or below it may have the label in its place. */
            if (is_open[p] || layers & ~(1U << part->layer) || !must_step_to(constraint, p))
                continue;
            messages_warning(messages, constraint->rule->source,
                             "the walks of [%s] cannot enter '%s': none of its edges is in 'via'",
                             constraint->rule->section, part->name);
            messages_hint(messages, "give it 'edges', with such a label on the side of its door");
            break;
        }
    }
}
