/* The random choices of art. Each goes by the seed, the section and a position alone. */
#ifndef INLAY_ART_CHANCE_H
#define INLAY_ART_CHANCE_H

#include "base/random.h"
#include "scenario/art.h"

/* `key` is the hash of the seed and a section's salt. In a chunk, x and y are the world's. */
static inline struct random random_at(uint64_t key, int64_t x, int64_t y)
{
    struct random random = {key ^ ((uint64_t)(uint32_t)y << 32 | (uint32_t)x)};
    return (struct random){random_next(&random)};
}

static inline uint32_t lottery_draw(struct lottery lottery, struct random *random)
{
    if (lottery.count == 1)
        return 0;
    const uint64_t ticket = random_below(random, lottery.sums[lottery.count - 1]);
    uint32_t first = 0;
    for (uint32_t count = lottery.count; count > 1; count -= count / 2)
        first += lottery.sums[first + count / 2 - 1] <= ticket ? count / 2 : 0;
    return first;
}

static inline uint32_t choose_sprite(const struct sprite_choice *choice, uint64_t key, int64_t x,
                                     int64_t y)
{
    struct random random = random_at(key, x, y);
    return choice->first + lottery_draw(choice->lottery, &random);
}

#endif
