#include "chunk/world.h"

#include "base/random.h"
#include "generate/generate.h"

enum { TRACED_FAULTS = 3 };

bool world_goes_on(const struct world *world)
{
    return !world->out_of_memory && !world->arena.failed &&
           world->stats.nodes <= world->deciding->max_nodes &&
           world->quest_steps <= quest_steps_allowed(world->deciding->max_nodes) &&
           clock_running(world->deciding->clock);
}

struct extent block_extent(const struct world *world, struct block block)
{
    const struct extent chunk = chunk_extent(&world->home->map, block.x, block.y);
    const int32_t x = world->strip_x, y = world->strip_y;
    switch (block.kind) {
    case BLOCK_CORNER:
        return extent_grown((struct extent){chunk.x - x, chunk.y - y, 2 * x, 2 * y}, world->spare);
    case BLOCK_NORTH:
        return (struct extent){chunk.x + x, chunk.y - y, chunk.width - 2 * x, 2 * y};
    case BLOCK_WEST:
        return (struct extent){chunk.x - x, chunk.y + y, 2 * x, chunk.height - 2 * y};
    case BLOCK_CHUNK:
        break;
    }
    return chunk;
}

enum outcome world_sample(struct world *world, const struct excerpt *excerpt, struct block block,
                          uint32_t attempt, uint64_t nodes, struct layout *layout)
{
    const struct deciding *deciding = world->deciding;
    if (!world_had_memory(world, !excerpt->arena.failed) || !world_goes_on(world))
        return OUTCOME_UNDECIDED;
    const uint64_t place =
        random_hash(random_hash(block.kind, (uint64_t)block.x), (uint64_t)block.y);
    const struct sampling sampling = {.seed = random_hash(deciding->seed, place),
                                      .attempt = attempt,
                                      .threads = deciding->threads,
                                      .engine = deciding->engine,
                                      .order =
                                          block.kind == BLOCK_CHUNK ? FILL_INWARD : FILL_ACROSS,
                                      .kept = &excerpt->layout,
                                      .keep = excerpt->keep};
    struct budget budget = budget_new(deciding->clock, MIN(nodes, deciding->max_nodes));
    struct sample_report report;
    const enum outcome outcome =
        generate_attempt(&excerpt->scenario, &sampling, &budget, layout, &report);
    world->stats.nodes += budget.spent;
    world->stats.restarts += report.restarts;
    world->stats.repairs += report.repairs;
    world->stats.used_links |= report.used_links;
    world->stats.used_bits |= report.used_bits;
    world_had_memory(world, outcome != OUTCOME_NO_MEMORY);
    return world_goes_on(world) ? outcome : OUTCOME_UNDECIDED;
}

enum outcome world_verify(struct world *world, const struct excerpt *excerpt,
                          const struct layout *layout, struct faults *faults)
{
    const struct deciding *deciding = world->deciding;
    const struct map *map = &excerpt->scenario.map;
    if (!world_goes_on(world))
        return OUTCOME_UNDECIDED;
    const enum outcome outcome =
        verify(&excerpt->scenario, layout,
               (struct verifying){faults, deciding->threads, deciding->clock, &world->quest_steps,
                                  deciding->max_nodes});
    world_had_memory(world, outcome != OUTCOME_NO_MEMORY);
    for (size_t i = 0; outcome == OUTCOME_NONE && i < MIN(faults->list.count, TRACED_FAULTS); i++) {
        const struct fault *fault = &faults->list.at[i];
        if (fault->cell == NO_CELL)
            clock_trace(deciding->clock, "  broken: %s: %s", fault_subject(fault), fault->text);
        else
            clock_trace(deciding->clock, "  broken: %s at %s: %s", fault_subject(fault),
                        cell_name(map, fault->cell).text, fault->text);
    }
    return outcome;
}
