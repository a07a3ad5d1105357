/* The things that a game reads, and the values of their properties. */
#include "art/artwork.h"
#include "art/chance.h"
#include "scenario/chunks.h"
#include "scenario/moves.h"

/* The values of a property that rises with a walk, in the order of the things that it lists. */
static const int64_t *values_in_map(const struct survey *survey, const struct property_rule *rule,
                                    struct roster *roster)
{
    const int64_t *lengths = travel_lengths(survey, rule->travel, roster);
    const struct roster things = lengths ? *roster : (struct roster){0};
    int64_t *values = lengths ? SURVEY_NEW(survey, int64_t, things.count) : NULL;
    int64_t nearest = NO_LENGTH, farthest = 0;
    for (uint32_t t = 0; values && t < things.count; t++) {
        values[t] = selector_has(&rule->travel->distance.to, things.at[t].part) ? 0 : lengths[t];
        nearest = MIN(nearest, values[t]);
        farthest = values[t] == NO_LENGTH ? farthest : MAX(farthest, values[t]);
    }
    const int64_t rise = rule->range.high - rule->range.low, span = MAX(farthest - nearest, 1);
    for (uint32_t t = 0; values && t < things.count; t++)
        values[t] = values[t] == NO_LENGTH
                        ? rule->range.high
                        : rule->range.low + ((values[t] - nearest) * rise + span / 2) / span;
    return values;
}

/* A tile and a piece may begin in one cell. */
static size_t slot_of(const struct survey *survey, const struct listed_thing *thing, uint32_t cell)
{
    return ((size_t)thing->layer * survey->layout->cells + cell) * 2 +
           survey->scenario->parts[thing->part].is_piece;
}

/* The same for any map. In a range of chunks, each chunk has its own walk. */
static const int64_t *walked_values(const struct survey *survey, const struct property_rule *rule)
{
    struct roster things;
    if (!survey->scenario->world)
        return values_in_map(survey, rule, &things);
    const struct layout *layout = survey->layout;
    int32_t *slots = SURVEY_NEW(survey, int32_t, layout_slots(layout) * 2);
    for (struct chunk_survey chunk = {0}; slots && next_chunk(survey, &chunk);) {
        const int64_t *own = values_in_map(&chunk.survey, rule, &things);
        if (!own)
            return NULL;
        EACH_IN (const struct listed_thing, at, things)
            slots[slot_of(survey, at, cell_in_whole(survey, &chunk, at->cells[0]))] =
                (int32_t)own[at - things.at];
    }
    if (!slots || !roster_of(survey, &rule->of, NO_AREAS, &things))
        return NULL;
    int64_t *values = SURVEY_NEW(survey, int64_t, things.count);
    for (uint32_t t = 0; values && t < things.count; t++)
        values[t] = slots[slot_of(survey, &things.at[t], things.at[t].cells[0])];
    return values;
}

/* Moves `*walked` on, if the rule has a walk. */
static struct value value_of(const struct survey *survey, const struct property_rule *rule,
                             const struct game_thing *thing, const int64_t **walked)
{
    if (*walked)
        return (struct value){VALUE_WHOLE, (int32_t) * (*walked)++, NULL};
    const uint64_t key = random_hash(survey->layout->seed, rule->salt + thing->layer);
    const struct map *map = &survey->scenario->map;
    struct random random =
        random_at(key, map->left + thing->box.x, world_row(map, thing->box.y, thing->z));
    if (rule->lottery.count > 0)
        return rule->values[lottery_draw(rule->lottery, &random)];
    const uint64_t step = random_below(&random, (uint64_t)(rule->range.high - rule->range.low) + 1);
    return (struct value){VALUE_WHOLE, (int32_t)(rule->range.low + (int64_t)step), NULL};
}

static struct game_thing locate(const struct survey *survey, const struct listed_thing *listed)
{
    const struct scenario *scenario = survey->scenario;
    const struct map *map = &scenario->map;
    const uint32_t cell = listed->cells[0],
                   first = layout_layer(survey->layout, listed->layer)[cell];
    struct game_thing thing = {listed->part,
                               listed->layer,
                               first,
                               cell,
                               .box = cell_box(map, cell),
                               .z = map_position(map, cell).z,
                               .depth = 1};
    if (listed->part == scenario->faces[first].piece) {
        thing.box = placement_box(scenario, first, cell);
        thing.z -= scenario->faces[first].z;
        thing.depth = scenario->orientations[scenario->faces[first].orientation].depth;
    }
    thing.box.y -= thing.z * map_rows(map);
    return thing;
}

/* `found` has room for all properties. Of two with one name, the later gives the value. */
static bool add_properties(const struct survey *survey, struct game_thing *thing,
                           const int64_t **walked, struct property *found)
{
    const struct art_rules *art = survey->scenario->art;
    uint32_t count = 0;
    for (uint32_t p = 0; p < art->property_count; p++) {
        const struct property_rule *rule = &art->properties[p];
        if (!selector_has(&rule->of, thing->part))
            continue;
        uint32_t place = 0;
        while (place < count && found[place].name != rule->name)
            place++;
        found[place] = (struct property){rule->name, value_of(survey, rule, thing, &walked[p])};
        count += place == count;
    }
    thing->properties = arena_copy(survey->arena, found, count, sizeof *found);
    thing->property_count = count;
    return survey_goes_on(survey, 1 + art->property_count + (uint64_t)count * count);
}

static bool list_things(const struct survey *survey, struct game_things *things)
{
    const struct art_rules *art = survey->scenario->art;
    const int64_t **walked = SURVEY_NEW(survey, const int64_t *, art->property_count);
    struct property *found = SURVEY_NEW(survey, struct property, art->property_count);
    struct roster roster;
    if (!walked || !found || !roster_of(survey, &art->things, NO_AREAS, &roster))
        return false;
    for (uint32_t p = 0; p < art->property_count; p++)
        if (art->properties[p].travel && !(walked[p] = walked_values(survey, &art->properties[p])))
            return false;
    struct game_thing *all = SURVEY_NEW(survey, struct game_thing, roster.count);
    for (uint32_t t = 0; all && t < roster.count; t++) {
        all[t] = locate(survey, &roster.at[t]);
        if (!add_properties(survey, &all[t], walked, found))
            return false;
    }
    *things = (struct game_things){all, roster.count};
    return all != NULL;
}

bool game_things_of(const struct scenario *scenario, const struct layout *layout,
                    struct arena *arena, struct clock *clock, struct messages *messages,
                    struct game_things *things)
{
    struct budget work = budget_with_grace(clock);
    *things = (struct game_things){0};
    if (!scenario->art->things.parts ||
        list_things(&(struct survey){scenario, layout, arena, &work}, things))
        return true;
    return arena->failed ? messages_no_memory(messages) : clock_allows(clock, messages);
}
