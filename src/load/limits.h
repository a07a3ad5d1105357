/* What a rule file may ask for. docs/limits.md lists these, and a release never lowers one. */
#ifndef INLAY_LOAD_LIMITS_H
#define INLAY_LOAD_LIMITS_H

enum {
    MAX_RULE_BYTES = 16 << 20, /* of a rule file and its includes together */
    MAX_RULE_LINES = 1000000,  /* likewise */
    MAX_INCLUDE_DEPTH = 32,
    MAX_FILES = 65536,
    MAX_SKETCH_BYTES = 64 << 20,
    MAX_SAMPLE_CELLS = 1 << 22, /* of one sample */
    MAX_PATTERNS = 32768,       /* different windows of one [sample] */
    MAX_PIXELS = 1 << 26,       /* of all art and masks together */

    MAX_MAP_SIDE = 1000000,
    MAX_MAP_CELLS = 1 << 26,
    MAX_LAYERED_CELLS = 1 << 27, /* cells times layers */
    MAX_TILE_SIDE = 4096,        /* pixels */

    MAX_PARTS = 65535,
    MAX_INDEX = 65534,    /* an index PNG keeps 65535 for "none" */
    MAX_SHAPE_SIDE = 256, /* of a piece, a move or a forbidden picture */
    MAX_FACES = 1 << 20,
    MAX_LABELS = 32768,
    MAX_WEIGHT = 1000000000,

    MAX_RULES = 10000, /* and as many of [weight], of [move] and of [lock] */
    MAX_REGIONS = 10000,
    MAX_DISTANCE = 10000,
    MAX_NUMBER = 1000000000, /* in a range */

    /* Regions, selectors, sketches and counts can be far larger than the lines that give them. */
    MAX_TABLE_BYTES = 512 << 20
};

#endif
