/*
 * Two terrains that share a corner tile need twelve tiles between them: four with one corner of
 * the first, four with two side by side, and four with three. The two diagonals are left out on
 * purpose by many sets, as are transitions between terrains that are not meant to touch. Where each
 * two of three terrains do touch, their borders need a tile to meet in. Hexagons need thirty, with
 * one to five corners in a row.
 */
#include <stdlib.h>

#include "base/tuples.h"
#include "warn/kinds.h"

/* Enough for any real tile set. Stopping early only leaves a warning out. */
enum { MAX_TRIES = 1 << 22 };

/* A tile with two terrains. */
struct transition {
    uint32_t layer, low, high; /* the labels of the terrains, in their order */
    uint32_t part;
    uint32_t corners; /* a bit for each that is `high`, in the order of `corners` */
};

struct corner_survey {
    const struct scenario *scenario;
    struct messages *messages;
    struct arena *arena;
    bool *is_terrain; /* for each label, whether some `corners` has it */
    struct transition *transitions;
    size_t count;
    struct tuples junctions; /* a layer, and in their order three terrains that share a tile */
};

static uint32_t corner_count(const struct scenario *scenario)
{
    return scenario->map.lattice->turn_count;
}

static void mark_terrains(const struct corner_survey *survey)
{
    const struct scenario *scenario = survey->scenario;
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        for (uint32_t side = 0; side < corner_count(scenario); side++)
            survey->is_terrain[scenario->labels[face->edges[side]].words[0]] |=
                scenario->parts[part_shown(face)].has_corners;
    }
}

/*
 * The terrain at each corner of a face. An edge such as `cliff` or `*` leaves that to the one
 * beside it. False if the two name none, or do not agree.
 */
static bool find_corners(const struct corner_survey *survey, const struct face *face,
                         uint32_t corners[MAX_SIDES])
{
    const struct label *labels = survey->scenario->labels;
    const uint32_t count = corner_count(survey->scenario);
    for (uint32_t side = 0; side < count; side++) {
        const struct label *before = &labels[face->edges[(side + count - 1) % count]];
        const uint32_t one = before->words[before->word_count - 1];
        const uint32_t other = labels[face->edges[side]].words[0];
        corners[side] = survey->is_terrain[one] ? one : other;
        if (!survey->is_terrain[corners[side]] ||
            (survey->is_terrain[other] && other != corners[side]))
            return false;
    }
    return true;
}

static void note_junctions(struct corner_survey *survey, uint32_t layer,
                           const uint32_t corners[MAX_SIDES])
{
    const uint32_t count = corner_count(survey->scenario);
    for (uint32_t i = 0; i < count * count * count; i++) {
        const uint32_t junction[] = {layer, corners[i % count], corners[i / count % count],
                                     corners[i / count / count]};
        if (junction[1] < junction[2] && junction[2] < junction[3])
            tuples_enter(survey->arena, &survey->junctions, junction);
    }
}

static void note_face(struct corner_survey *survey, const struct face *face)
{
    uint32_t corners[MAX_SIDES] = {0};
    const uint32_t part = survey->scenario->orientations[face->orientation].part;
    if (!survey->scenario->parts[part].alone || !find_corners(survey, face, corners))
        return;
    struct transition transition = {face->layer, corners[0], corners[0], part, 0};
    for (uint32_t i = 1; i < corner_count(survey->scenario); i++) {
        transition.low = MIN(transition.low, corners[i]);
        transition.high = MAX(transition.high, corners[i]);
    }
    for (uint32_t i = 0; i < corner_count(survey->scenario); i++) {
        if (corners[i] != transition.low && corners[i] != transition.high) {
            note_junctions(survey, face->layer, corners);
            return;
        }
        transition.corners |= (uint32_t)(corners[i] == transition.high) << i;
    }
    if (transition.low != transition.high)
        survey->transitions[survey->count++] = transition;
}

static uint64_t pair_key(const struct transition *transition)
{
    return (uint64_t)transition->layer << 48 | (uint64_t)transition->low << 24 | transition->high;
}

static int compare_pairs(const void *one, const void *other)
{
    return (pair_key(one) > pair_key(other)) - (pair_key(one) < pair_key(other));
}

static int compare_transitions(const void *one, const void *other)
{
    const struct transition *a = one, *b = other;
    const int order = compare_pairs(a, b);
    return order ? order : (a->part > b->part) - (a->part < b->part);
}

/* As the key `corners` has them. Each digit picks one of the names. */
static const char *corners_text(const struct corner_survey *survey, const char *const *names,
                                const char *digits)
{
    const char *text = names[*digits - '0'];
    while (text && *++digits)
        text = arena_format(survey->arena, "%s %s", text, names[*digits - '0']);
    return text ? text : "";
}

static uint32_t turn_corners(uint32_t corners, uint32_t count)
{
    return (corners << 1 | corners >> (count - 1)) & ((1U << count) - 1);
}

/* Whether each of the two terrains has some corners, and they lie in a row. */
static bool is_one_run(uint32_t corners, uint32_t count)
{
    const uint32_t starts = corners & ~turn_corners(corners, count);
    return starts && !(starts & (starts - 1));
}

/* One warning serves all turns of a missing tile. `present` has a bit for each set of corners. */
static void warn_of_pair(const struct corner_survey *survey, const struct transition *pair,
                         uint64_t present)
{
    const struct scenario *scenario = survey->scenario;
    const uint32_t count = corner_count(scenario);
    const char *names[2] = {scenario->labels[pair->low].name, scenario->labels[pair->high].name};
    for (uint32_t corners = 1; corners < 1U << count; corners++) {
        if (present >> corners & 1 || !is_one_run(corners, count))
            continue;
        char digits[MAX_SIDES + 1] = "";
        uint32_t missing = 0;
        for (uint32_t turn = 0, turned = corners; turn < count; turn++) {
            digits[turn] = corners >> turn & 1 ? '1' : '0';
            missing += !(present >> turned & 1);
            present |= UINT64_C(1) << turned;
            turned = turn_corners(turned, count);
        }
        messages_warning(
            survey->messages, scenario->parts[pair->part].source,
            "a transition between '%s' and '%s' is missing: no tile has the corners %s", names[0],
            names[1], corners_text(survey, names, digits));
        if (missing == count)
            messages_hint(survey->messages, "add one with 'rotate = yes'");
        else
            messages_hint(survey->messages,
                          "a turn of it is there: that tile may lack 'rotate = yes'");
    }
}

/* Leaves one transition for each pair of terrains that `corners` joins, in order. */
static void warn_of_gaps(struct corner_survey *survey)
{
    struct transition *transitions = survey->transitions;
    const size_t count = survey->count;
    qsort(transitions, count, sizeof *transitions, compare_transitions);
    survey->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t present = 0;
        bool has_corners = false;
        for (; end < count && pair_key(&transitions[end]) == pair_key(&transitions[first]); end++) {
            present |= UINT64_C(1) << transitions[end].corners;
            has_corners |= survey->scenario->parts[transitions[end].part].has_corners;
        }
        if (!has_corners)
            continue;
        warn_of_pair(survey, &transitions[first], present);
        transitions[survey->count++] = transitions[first];
    }
}

/* The two pairs share their first terrain. */
static void warn_of_junction(const struct corner_survey *survey, const struct transition *one,
                             const struct transition *other)
{
    const struct transition wanted = {.layer = one->layer, one->high, other->high};
    const struct transition *third =
        bsearch(&wanted, survey->transitions, survey->count, sizeof wanted, compare_pairs);
    const uint32_t junction[] = {one->layer, one->low, one->high, other->high};
    if (!third || tuples_find(&survey->junctions, junction) != NO_TUPLE)
        return;
    const struct label *labels = survey->scenario->labels;
    const char *a = labels[one->low].name, *b = labels[one->high].name,
               *c = labels[other->high].name;
    messages_warning(
        survey->messages, survey->scenario->parts[third->part].source,
        "a tile with all three of '%s', '%s' and '%s' is missing, so their borders can "
        "never meet",
        a, b, c);
    messages_hint(survey->messages,
                  "add one such as 'corners = %s', with 'rotate = yes' and 'mirror = yes'",
                  corners_text(survey, (const char *[]){a, b, c},
                               map_is_of_hexagons(&survey->scenario->map) ? "001122" : "0012"));
}

static void warn_of_junctions(const struct corner_survey *survey)
{
    const struct transition *const end = survey->transitions + survey->count;
    uint32_t tries = 0;
    for (const struct transition *one = survey->transitions; one < end; one++)
        for (const struct transition *other = one + 1; other < end && other->layer == one->layer &&
                                                       other->low == one->low && tries < MAX_TRIES;
             other++, tries++)
            warn_of_junction(survey, one, other);
}

static uint32_t find_root(uint32_t *parents, uint32_t label)
{
    while (parents[label] != label)
        label = parents[label] = parents[parents[label]];
    return label;
}

/* Joins the words that share a part. False if `*` or `meets` might join others too. */
static bool join_terrains(const struct scenario *scenario, uint32_t *parents)
{
    for (uint32_t label = 0; label < scenario->label_count; label++)
        parents[label] = label;
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const struct face *first =
            &scenario->faces[scenario->orientations[face->orientation].first_face];
        const uint32_t home = scenario->labels[first->edges[NORTH]].words[0];
        for (uint32_t side = 0; side < scenario->map.lattice->side_count && face->layer == 0;
             side++) {
            const struct label *edge = &scenario->labels[face->edges[side]];
            if (face->edges[side] == LABEL_ANY || edge->has_meets || edge->is_met)
                return false;
            for (uint32_t w = 0; w < edge->word_count; w++) {
                const uint32_t root = find_root(parents, home);
                parents[find_root(parents, edge->words[w])] = root;
            }
        }
    }
    return true;
}

/* On the lowest layer, terrains that no chain of transitions links never share a map. */
static void warn_of_islands(const struct corner_survey *survey, uint32_t *parents)
{
    const struct scenario *scenario = survey->scenario;
    struct messages *messages = survey->messages;
    if (!join_terrains(scenario, parents))
        return;
    uint32_t first = LABEL_ANY;
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        const struct part *part = &scenario->parts[face->tile];
        if (!part->has_corners || face->layer > 0)
            continue;
        const uint32_t terrain = scenario->labels[face->edges[NORTH]].words[0];
        first = first == LABEL_ANY ? terrain : first;
        const uint32_t root = find_root(parents, terrain), home = find_root(parents, first);
        if (root == home)
            continue;
        const char *one = scenario->labels[first].name, *other = scenario->labels[terrain].name;
        messages_warning(messages, part->source,
                         "every transition between '%s' and '%s' is missing, so no map has both",
                         one, other);
        messages_hint(messages, "add tiles with both at their corners, such as %s",
                      corners_text(survey, (const char *[]){one, other},
                                   map_is_of_hexagons(&scenario->map) ? "000111" : "0011"));
        parents[root] = home;
    }
}

void warn_of_corners(const struct scenario *scenario, struct arena *arena,
                     struct messages *messages)
{
    struct corner_survey survey = {scenario,
                                   messages,
                                   arena,
                                   .is_terrain = ARENA_NEW(arena, bool, scenario->label_count),
                                   .transitions =
                                       ARENA_NEW(arena, struct transition, scenario->face_count),
                                   .junctions = {.length = 4}};
    uint32_t *parents = ARENA_NEW(arena, uint32_t, scenario->label_count);
    if (arena->failed)
        return;
    mark_terrains(&survey);
    for (uint32_t f = 1; f < scenario->face_count; f++)
        note_face(&survey, &scenario->faces[f]);
    if (arena->failed)
        return;
    warn_of_gaps(&survey);
    warn_of_junctions(&survey);
    warn_of_islands(&survey, parents);
}
