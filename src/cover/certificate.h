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
    uint32_t origin; /* the column of the matrix that it comes from */
    int64_t low, high;
    int32_t multiplier; /* the file calls it a weight */
    const char *name;
};

struct sum_entry {
    uint32_t row, column;
    int32_t amount;
};

/*
 * Starts zeroed. A solution takes each row once or not at all. The entries are in the order of the
 * columns; only a certificate has names, and its entries are in the order of the rows.
 */
struct sums {
    struct arena arena;
    LIST(struct sum_column) columns;
    LIST(struct sum_entry) entries;
    uint32_t row_count;
    LIST(const char *) row_names;
};

enum certificate_form { CERTIFICATE_CLAUSES, CERTIFICATE_FARKAS };

struct certificate {
    enum certificate_form form;
    struct clauses clauses;
    struct sums sums;
    const char *refusal; /* a string literal, where there is no certificate */
};

void clauses_free(struct clauses *clauses);
void sums_free(struct sums *sums);
void certificate_free(struct certificate *certificate);

#endif
