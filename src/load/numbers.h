/* Readers of numbers, sizes and ranges. They follow the contract in values.h. */
#ifndef INLAY_LOAD_NUMBERS_H
#define INLAY_LOAD_NUMBERS_H

#include "load/sections.h"

/* `allowed.low` is the fallback after an error. */
int32_t token_integer(struct loader *loader, const char *what, struct token word,
                      struct range allowed);
int32_t read_integer(struct loader *loader, const struct entry *entry, struct range allowed,
                     int32_t fallback);

uint64_t read_seed(struct loader *loader, const struct entry *entry, uint64_t fallback);

/* In WEIGHT_ONE, which is the fallback. */
uint64_t read_weight(struct loader *loader, const struct entry *entry);

struct size {
    int32_t width, height;
};

/* WIDTHxHEIGHT or, if `may_be_square`, one number for both. 0x0 where there is none. */
struct size read_size(struct loader *loader, const struct entry *entry, int32_t longest,
                      bool may_be_square);

/* WIDTHxHEIGHT, where z is 0, or WIDTHxHEIGHTxDEPTH. All are 0 where there is none. */
struct point read_solid_size(struct loader *loader, const struct entry *entry, int32_t longest);

/* WIDTHxHEIGHTxDEPTH, or one number for all three. All are 0 where there is none. */
struct point read_cuboid(struct loader *loader, const struct entry *entry, int32_t longest);

/* One end of a range, as it was written. */
struct bound {
    bool is_given, is_share;
    int64_t value; /* a share is in SHARE_WHOLE */
};

struct bound_pair {
    struct bound low, high;
    bool is_single;
};

/* A range in which ends may be negative or percentages. `..` is the fallback. */
struct bound_pair read_bounds(struct loader *loader, const struct entry *entry);

/* Reports it if an end is negative. */
struct range bounds_range(struct loader *loader, const struct entry *entry,
                          struct bound_pair bounds);

/* A range of whole numbers. */
struct range read_range(struct loader *loader, const struct entry *entry, struct range fallback);

struct position {
    int32_t x, y;
};

/* `X Y`, or in 3D `X Y Z` too. A negative number counts from the far side of the map. */
struct point read_position(struct loader *loader, const struct entry *entry);

#endif
