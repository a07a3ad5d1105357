/* Allocation with checked sizes, growing arrays, and arenas. All memory comes from here. */
#ifndef INLAY_BASE_MEMORY_H
#define INLAY_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` elements, to be given to free(). NULL only on failure, even for 0. */
void *memory_new(size_t count, size_t size);

/*
 * Makes the malloc'ed array at `*array_pointer` hold at least `needed` elements. New room is not
 * zeroed. On failure the array and `*capacity` stay as they were.
 */
bool memory_reserve(void *array_pointer, size_t *capacity, size_t needed, size_t size);

/* A growing array. It starts zeroed and ends with free(list.at). */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type takes none */                      \
        size_t count, capacity;                                                                    \
    }

/* Both are false when memory runs out. */
#define LIST_RESERVE(list, needed)                                                                 \
    ((needed) <= (list).capacity ||                                                                \
     memory_reserve(&(list).at, &(list).capacity, (needed), sizeof *(list).at))
#define LIST_PUSH(list, ...)                                                                       \
    (LIST_RESERVE(list, (list).count + 1) && ((list).at[(list).count++] = (__VA_ARGS__), true))

/* Points `each` at the elements in turn. An empty list may be NULL, to which not even 0 is added.
 */
#define EACH_IN(type, each, list)                                                                  \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none */                            \
    for (type * (each) = (list).at; (each) && (each) < (list).at + (list).count; (each)++)

/*
 * Allocations that end together. An arena starts zeroed. `failed` stays set after the first
 * failure, so a run of allocations needs one test at its end.
 */
struct arena {
    struct arena_block *blocks;
    unsigned char *free_start;
    size_t free_size;
    bool failed;
};

/* Zeroed and aligned for any standard type. NULL only on failure. */
void *arena_new(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *data, size_t count, size_t size);
char *arena_text(struct arena *arena, const char *text, size_t length);
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_new((arena), (count), sizeof(type)))

#endif
