/* Hash tables from names to numbers, with open addressing. */
#ifndef INLAY_BASE_NAMES_H
#define INLAY_BASE_NAMES_H

#include <stdint.h>

#include "base/memory.h"

#define NO_NUMBER UINT32_MAX

struct name {
    const char *text;
    uint32_t number;
};

/* Starts zeroed. It lives in one arena, and keeps pointers to the texts that it gets. */
struct names {
    struct name *at; /* in the order of adding, with room for half of `slot_count` */
    uint32_t *slots; /* places in `at`, from 1 */
    size_t count, slot_count;
    bool keeps_case; /* else ASCII letter case makes no difference */
};

/* NO_NUMBER if the name is not there. */
uint32_t names_find(const struct names *names, const char *text);

/* The entry of a name, which is added unless it is there already. NULL when memory runs out. */
struct name *names_enter(struct arena *arena, struct names *names, const char *text,
                         uint32_t number);

#endif
