/* Draws a chunk: the whole of its map, with all its rules, on the terms that its seams set. */
#include <inttypes.h>

#include "chunk/chunk.h"
#include "chunk/terms.h"
#include "chunk/tuning.h"
#include "chunk/ways.h"
#include "chunk/world.h"
#include "decide/decide.h"

struct inside {
    struct world *world;
    struct block chunk;
    struct decision *decision;
    struct arena arena;
    struct tract before;
    int32_t *depths;
    uint32_t *breaches; /* for each rule, and then for the tiles: the tries that left it broken */
    uint32_t *latest;   /* the last of those tries */
};

static void pose_connect(const struct inside *inside, struct excerpt *excerpt,
                         const struct constraint *connect, bool is_strict)
{
    bool *gates = ARENA_NEW(&excerpt->arena, bool, excerpt->layout.cells);
    if (!gates)
        return;
    for (enum side seam = NORTH; seam < SIDES; seam++) {
        const struct gate gate = gate_of(inside->world, inside->chunk, seam, &connect->connected);
        if (gate.cell == NO_CELL)
            continue;
        ways_hold_gate(excerpt, connect, gate.cell, gate.side);
        gates[gate.cell] = true;
    }
    if (is_strict)
        ways_flag_exits(excerpt, &connect->connected, gates);
    ways_pose(excerpt, connect, gates, &inside->before);
}

static void pose_chunk(const struct inside *inside, struct excerpt *excerpt, bool is_strict)
{
    const struct scenario *home = excerpt->home;
    world_steer(inside->world, excerpt, true);
    for (const struct rule *rule = home->rules; rule < home->rules + home->rule_count; rule++) {
        if (rule->constraint_count == 1 && rule->constraints->primitive == GRAPH_CONNECTED)
            pose_connect(inside, excerpt, rule->constraints, is_strict);
        else if (binds_each_chunk(home, rule))
            excerpt_take(excerpt, rule);
    }
    terms_pose(excerpt, &(struct terms){&inside->before, inside->depths, .is_strict = is_strict});
}

static void note_breaches(const struct inside *inside, const struct excerpt *excerpt,
                          const struct faults *faults)
{
    const struct scenario *home = excerpt->home;
    const uint32_t attempts = inside->decision->stats.attempts;
    for (size_t i = 0; i < faults->list.count; i++) {
        const struct rule *rule = excerpt_source(excerpt, faults->list.at[i].rule);
        const size_t r = rule ? (size_t)(rule - home->rules) : home->rule_count;
        inside->breaches[r] += inside->latest[r] != attempts;
        inside->latest[r] = attempts;
    }
}

/* The chunks beyond count on them, and the verifier does not know where they are. */
static bool keeps_gates(const struct inside *inside, const struct excerpt *excerpt,
                        const struct layout *layout)
{
    EACH_CONSTRAINT (each, excerpt->home)
        for (enum side seam = NORTH; each->primitive == GRAPH_CONNECTED && seam < SIDES; seam++) {
            const uint32_t gate =
                gate_of(inside->world, inside->chunk, seam, &each->connected).cell;
            if (gate == NO_CELL ||
                !ways_have(&(struct ways){&excerpt->scenario, layout, &each->connected}, gate))
                return false;
        }
    return true;
}

static bool try_chunk(const struct inside *inside, uint32_t try)
{
    struct world *world = inside->world;
    struct layout *layout = &inside->decision->layout;
    struct excerpt excerpt;
    struct faults faults = {0};
    enum outcome outcome = OUTCOME_UNDECIDED;
    if (world_had_memory(world, excerpt_start(&excerpt, world->home, &inside->before,
                                              block_extent(world, inside->chunk)))) {
        const uint64_t slots =
            (uint64_t)excerpt.layout.cells * excerpt.layout.layer_count + CHUNK_SPARE_SLOTS;
        pose_chunk(inside, &excerpt, try < STRICT_TRIES);
        const bool is_drawn = world_sample(world, &excerpt, inside->chunk, try,
                                           slots * CHUNK_NODES_FOR_A_SLOT, layout) == OUTCOME_FOUND;
        inside->decision->stats.attempts++;
        outcome = world_verify(world, &excerpt, layout, &faults);
        note_breaches(inside, &excerpt, &faults);
        outcome = is_drawn && keeps_gates(inside, &excerpt, layout) ? outcome : OUTCOME_UNDECIDED;
        if (layout->faces)
            excerpt_restore(&excerpt, layout);
    }
    clock_trace(world->deciding->clock, "chunk %" PRId64 ",%" PRId64 ", try %" PRIu32 ": %s",
                inside->chunk.x, inside->chunk.y, try,
                outcome == OUTCOME_FOUND ? "drawn" : "failed");
    faults_free(&faults);
    excerpt_free(&excerpt);
    return outcome == OUTCOME_FOUND;
}

/*
 * Whether the seams were drawn, as both chunks of each need them: with every cell, and with a gate
 * for each [connect]. What is lacking counts as broken.
 */
static bool has_seams(const struct inside *inside)
{
    const struct scenario *home = inside->world->home;
    const struct tract *before = &inside->before;
    const struct map map = open_map(&home->map, before->at);
    bool is_whole = true, has_gates = true;
    for (uint32_t cell = 0; cell < before->layout.cells; cell++)
        is_whole &= before->layout.faces[cell] != BLANK ||
                    rim_distance(&home->map, home_cell(&home->map, &map, cell)) > 0;
    inside->breaches[home->rule_count] = !is_whole;
    EACH_CONSTRAINT (each, home)
        for (enum side seam = NORTH; each->primitive == GRAPH_CONNECTED && seam < SIDES; seam++)
            if (gate_of(inside->world, inside->chunk, seam, &each->connected).cell == NO_CELL) {
                inside->breaches[each->rule - home->rules] = 1;
                has_gates = false;
            }
    inside->decision->stats.attempts = !is_whole || !has_gates;
    return is_whole && has_gates;
}

static enum outcome draw(const struct inside *inside)
{
    struct world *world = inside->world;
    const uint32_t tries = has_seams(inside) ? CHUNK_TRIES : 0;
    for (uint32_t try = 0; world_goes_on(world); try++) {
        if (try == MIN(tries, STRICT_TRIES + 1) && refute_by_search(world, inside->decision))
            return OUTCOME_NONE;
        if (try == tries)
            break;
        if (try_chunk(inside, try))
            return OUTCOME_FOUND;
    }
    world_had_memory(world, list_breaches(world->home, inside->breaches, inside->decision));
    return OUTCOME_UNDECIDED;
}

enum outcome draw_chunk(struct world *world, struct block chunk, struct decision *decision)
{
    const struct map *home = &world->home->map;
    struct inside inside = {world, chunk, .decision = decision};
    enum outcome outcome = OUTCOME_UNDECIDED;
    inside.depths = ARENA_NEW(&inside.arena, int32_t, map_cells(home));
    inside.breaches = ARENA_NEW(&inside.arena, uint32_t, (size_t)world->home->rule_count + 1);
    inside.latest = ARENA_NEW(&inside.arena, uint32_t, (size_t)world->home->rule_count + 1);
    if (world_had_memory(world, !inside.arena.failed) &&
        world_before(world, chunk, &inside.before)) {
        for (uint32_t cell = 0; cell < map_cells(home); cell++)
            inside.depths[cell] = rim_distance(home, cell);
        outcome = draw(&inside);
    }
    layout_free(&inside.before.layout);
    arena_free(&inside.arena);
    return outcome;
}
