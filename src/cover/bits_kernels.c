/*
 * The hot loops of `bits`. They are written once, for any shape of frame, and built for each small
 * shape, whose loops then unroll into registers; and all of that again for processors that can
 * count bits. Their plain twin is the driver on `links`, which goes through the same nodes.
 */
#include <string.h>

#include "base/numbers.h"
#include "cover/bits.h"

#define UNROLLED UNROLL(4)

enum { MOST_FIXED_WORDS = 4, ANY_WORDS = 0 };

/* The words of a frame that are in use. Each is a constant, or ANY_WORDS to look it up. */
struct frame_shape {
    size_t active, live;
};

/* Tries each live row of a set, in the frame of a pack. False when the search must end. */
typedef bool kernel(struct bits *bits, const struct pack *pack, uint64_t *frame, uint32_t set,
                    uint32_t chosen);

/* By the words of `active` and `live`. */
typedef kernel *const kernel_table[3][MOST_FIXED_WORDS + 1];

ALWAYS_INLINE struct frame_shape resolve(const struct bits *bits, const struct pack *pack,
                                         struct frame_shape shape)
{
    return (struct frame_shape){shape.active == ANY_WORDS ? bits->active_words : shape.active,
                                shape.live == ANY_WORDS ? pack->words : shape.live};
}

ALWAYS_INLINE size_t live_offset(const struct bits *bits, struct frame_shape shape)
{
    return shape.active == ANY_WORDS ? bits->active_words : 2;
}

/* The number of rows above the number of the set, so that the least is the first with fewest. */
ALWAYS_INLINE uint64_t least_rank(const uint64_t *sets, const uint64_t *active,
                                  const uint64_t *live, struct frame_shape size)
{
    uint64_t least = UINT64_MAX;
    UNROLLED for (size_t a = 0; a < size.active; a++)
    {
        for (uint64_t word = active[a]; word; word &= word - 1) {
            const size_t set = a * 64 + word_lowest(word);
            uint64_t count = 0;
            UNROLLED for (size_t w = 0; w < size.live; w++) count +=
                word_count(sets[set * size.live + w] & live[w]);
            if (count == 0)
                return set;
            least = MIN(least, count << 32 | set);
        }
    }
    return least;
}

/* Writes what is left of `frame` once a row is chosen. */
ALWAYS_INLINE void take_row(const struct bits *bits, const struct pack *pack, const uint64_t *frame,
                            uint32_t row, uint64_t *restrict active, uint64_t *restrict live,
                            struct frame_shape shape)
{
    const struct frame_shape size = resolve(bits, pack, shape);
    const uint16_t *member = bits->takes.sets.at + bits->takes.starts[row];
    const uint16_t *const end = bits->takes.sets.at + bits->takes.starts[row + 1];
    UNROLLED for (size_t a = 0; a < size.active; a++) active[a] =
        frame[a] & ~(shape.active == ANY_WORDS ? 0 : bits->primaries[2 * (size_t)row + a]);
    UNROLLED for (size_t w = 0; w < size.live; w++) live[w] = frame[live_offset(bits, shape) + w];
    do {
        const uint64_t *set = pack->sets + *member * size.live;
        UNROLLED for (size_t w = 0; w < size.live; w++) live[w] &= ~set[w];
        if (shape.active == ANY_WORDS && *member < bits->primary_count)
            bitset_remove(active, *member);
    } while (++member < end);
}

void bits_choose(const struct bits *bits, uint64_t *frame, uint32_t row)
{
    uint64_t *next = frame + bits->active_words + bits->packs[0].words;
    take_row(bits, bits->packs, frame, row, next, next + bits->active_words,
             (struct frame_shape){ANY_WORDS, ANY_WORDS});
}

ALWAYS_INLINE kernel *kernel_for(const struct bits *bits, const struct pack *pack,
                                 kernel_table table)
{
    const size_t active = MAX(bitset_words(bits->primary_count), 1);
    return table[active <= 2 ? active : ANY_WORDS]
                [pack->words <= MOST_FIXED_WORDS ? pack->words : ANY_WORDS];
}

/* Moves the `count` live rows of a frame to the next pack, and the frame with them. */
static const struct pack *repack(struct bits *bits, const struct pack *from, uint64_t *live,
                                 uint32_t count)
{
    struct pack *to = &bits->packs[from - bits->packs + 1];
    uint32_t *row = to->rows;
    for (uint32_t w = 0; w < from->words; w++)
        for (uint64_t word = live[w]; word; word &= word - 1)
            *row++ = from->rows[w * 64 + word_lowest(word)];
    to->words = (uint32_t)bitset_words(count);
    bits_pack(bits, to, count, live);
    return to;
}

/* Packing pays if it saves a subtree of that many nodes more steps than it takes. */
ALWAYS_INLINE bool is_worth_packing(const struct bits *bits, const uint64_t *frame,
                                    struct frame_shape size, uint32_t live, uint64_t nodes)
{
    const size_t words = bitset_words(live);
    uint64_t sets_of_a_node = bits->joins_of_a_row;
    for (size_t a = 0; a < size.active; a++)
        sets_of_a_node += word_count(frame[a]);
    const uint64_t cost = (uint64_t)live * bits->joins_of_a_row + bits->steps_of_a_word * words;
    return nodes * sets_of_a_node * (size.live - words) > PACKING_PRICE * cost;
}

/*
 * Goes on below a frame whose best column has some rows. The latest subtrees with about as many
 * live rows foretell how large this one will be. That decides only the speed, never the tree.
 */
ALWAYS_INLINE bool descend(struct bits *bits, const struct pack *pack, uint64_t *frame,
                           uint32_t set, uint32_t chosen, struct frame_shape shape, kernel *self,
                           kernel_table table)
{
    const struct frame_shape size = resolve(bits, pack, shape);
    uint64_t *live = frame + live_offset(bits, shape);
    uint32_t count = 0;
    UNROLLED for (size_t w = 0; w < size.live; w++) count += word_count(live[w]);
    if (size.live == 1 || 2 * bitset_words(count) > size.live)
        return self(bits, pack, frame, set, chosen);
    uint64_t *forecast = &bits->forecasts[MIN(count / ROWS_OF_A_FORECAST, FORECASTS - 1)];
    const uint64_t before = bits->tally->budget->spent;
    if (is_worth_packing(bits, frame, size, count, *forecast / FORECAST_MEMORY)) {
        pack = repack(bits, pack, live, count);
        self = kernel_for(bits, pack, table);
    }
    const bool goes_on = self(bits, pack, frame, set, chosen);
    *forecast +=
        MIN(bits->tally->budget->spent - before, LARGEST_FORECAST) - *forecast / FORECAST_MEMORY;
    return goes_on;
}

/* A child is worked out in registers, and written to its frame only if it has children itself. */
ALWAYS_INLINE bool try_rows(struct bits *bits, const struct pack *pack, uint64_t *frame,
                            uint32_t set, uint32_t chosen, struct frame_shape shape, kernel *self,
                            kernel_table table)
{
    const struct frame_shape size = resolve(bits, pack, shape);
    const size_t offset = live_offset(bits, shape);
    struct search_tally *tally = bits->tally;
    uint64_t *next = frame + offset + size.live;
    uint64_t held_active[2], held_live[MOST_FIXED_WORDS];
    uint64_t *active = shape.active == ANY_WORDS ? next : held_active;
    uint64_t *live = shape.live == ANY_WORDS ? next + offset : held_live;
    for (size_t w = 0; w < size.live; w++) {
        for (uint64_t word = pack->sets[set * size.live + w] & frame[offset + w]; word;
             word &= word - 1) {
            const uint32_t row = pack->rows[w * 64 + word_lowest(word)];
            if (!tally_spend(tally, 1))
                return false;
            take_row(bits, pack, frame, row, active, live, shape);
            const uint64_t rank = least_rank(pack->sets, active, live, size);
            if (rank >> 32 == 0)
                continue;
            tally->solution[chosen] = row;
            memcpy(next, held_active, shape.active * sizeof *next);
            memcpy(next + offset, held_live, shape.live * sizeof *next);
            if (rank == UINT64_MAX
                    ? !tally_solution(tally, chosen + 1)
                    : !descend(bits, pack, next, (uint32_t)rank, chosen + 1, shape, self, table))
                return false;
        }
    }
    return true;
}

#define KERNEL(kind, active, live)                                                                 \
    TARGET_##kind static bool kind##_##active##_##live(struct bits *bits, const struct pack *pack, \
                                                       uint64_t *frame, uint32_t set,              \
                                                       uint32_t chosen)                            \
    {                                                                                              \
        return try_rows(bits, pack, frame, set, chosen, (struct frame_shape){active, live},        \
                        kind##_##active##_##live, kind##_TABLE);                                   \
    }

#define KERNEL_ROW(kind, active)                                                                   \
    KERNEL(kind, active, 0)                                                                        \
    KERNEL(kind, active, 1) KERNEL(kind, active, 2) KERNEL(kind, active, 3) KERNEL(kind, active, 4)

#define TABLE_ROW(kind, active)                                                                    \
    {                                                                                              \
        kind##_##active##_0, kind##_##active##_1, kind##_##active##_2, kind##_##active##_3,        \
            kind##_##active##_4                                                                    \
    }

#define KERNELS(kind)                                                                              \
    static kernel_table kind##_TABLE;                                                              \
    KERNEL_ROW(kind, 0)                                                                            \
    KERNEL_ROW(kind, 1)                                                                            \
    KERNEL_ROW(kind, 2)                                                                            \
    static kernel_table kind##_TABLE = {TABLE_ROW(kind, 0), TABLE_ROW(kind, 1),                    \
                                        TABLE_ROW(kind, 2)};                                       \
    TARGET_##kind static struct branching kind##_fewest(const struct bits *bits,                   \
                                                        const uint64_t *frame)                     \
    {                                                                                              \
        const struct frame_shape size = {bits->active_words, bits->packs[0].words};                \
        const uint64_t rank = least_rank(bits->packs[0].sets, frame, frame + size.active, size);   \
        return (struct branching){(uint32_t)rank, (uint32_t)(rank >> 32)};                         \
    }                                                                                              \
    static bool kind##_search(struct bits *bits, uint64_t *frame, uint32_t set, uint32_t chosen)   \
    {                                                                                              \
        return kernel_for(bits, bits->packs, kind##_TABLE)(bits, bits->packs, frame, set, chosen); \
    }                                                                                              \
    static const struct kernels kind = {kind##_fewest, kind##_search}

#define TARGET_PORTABLE
KERNELS(PORTABLE);

#ifdef __x86_64__
#define TARGET_POPCNT __attribute__((target("popcnt,bmi,bmi2")))
KERNELS(POPCNT);
#endif

const struct kernels *bits_kernels(bool portable)
{
#ifdef __x86_64__
    if (!portable && __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return &POPCNT;
#endif
    (void)portable;
    return &PORTABLE;
}
