/* Small integer arithmetic. */
#ifndef INLAY_BASE_NUMBERS_H
#define INLAY_BASE_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

/* Each evaluates its arguments twice. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* From 0 to size - 1, for a negative value too. */
static inline int32_t modulo(int32_t value, int32_t size)
{
    const int32_t rest = value % size;
    return rest < 0 ? rest + size : rest;
}

/* The same far out: where in its period a coordinate lies, and in which period. */
static inline int32_t phase_of(int64_t at, int32_t period)
{
    const int32_t rest = (int32_t)(at % period);
    return rest < 0 ? rest + period : rest;
}

static inline int64_t period_of(int64_t at, int32_t period)
{
    return at / period - (at % period < 0);
}

/* From one coordinate to another by the shorter way, round a seam too. */
static inline int32_t offset_along(int32_t from, int32_t to, int32_t size, bool wraps)
{
    return wraps ? modulo(to - from + size / 2, size) - size / 2 : to - from;
}

/* Never negative. */
static inline int64_t gcd(int64_t a, int64_t b)
{
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/* For qsort() and bsearch(). */
static inline int compare_uint32(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static inline int compare_uint64(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

#endif
