/* Clauses, and a Farkas certificate: the two forms in which others can check a proof. */
#ifndef INLAY_COVER_CERTIFICATE_H
#define INLAY_COVER_CERTIFICATE_H

#include <stdint.h>

#include "base/memory.h"

/* Starts zeroed. Variables count from 1, and a negative literal is a negation. */
struct clauses {
    struct arena arena;
    LIST(int32_t) literals; /* each clause ends with 0 */
    size_t count;
    int32_t variables;
    LIST(const char *) comments; /* one line each */
};

#define SUM_OPEN INT64_MAX

/* In every solution, the amounts that the chosen rows add to a column come to low..high. */
struct sum_column {
    const char *name;
    int64_t low, high;
    int64_t multiplier; /* the file calls it a weight */
};

struct sum_entry {
    uint32_t column;
    int32_t amount;
};

struct sum_row {
    const char *name;
    size_t first_entry, entry_count;
};

/* Starts zeroed. A solution takes each row once or not at all. */
struct sums {
    struct arena arena;
    LIST(struct sum_column) columns;
    LIST(struct sum_row) rows;
    LIST(struct sum_entry) entries;
    LIST(const char *) comments;
};

enum certificate_form { CERTIFICATE_CLAUSES, CERTIFICATE_FARKAS };

struct certificate {
    enum certificate_form form;
    struct clauses clauses;
    struct sums sums;
    const char *refusal; /* a string literal, where there is no certificate */
};

void clauses_free(struct clauses *clauses);
void certificate_free(struct certificate *certificate);

#endif
