#include "cover/certificate.h"

#include <stdlib.h>

void clauses_free(struct clauses *clauses)
{
    arena_free(&clauses->arena);
    free(clauses->literals.at);
    free(clauses->comments.at);
    *clauses = (struct clauses){0};
}

void sums_free(struct sums *sums)
{
    arena_free(&sums->arena);
    free(sums->columns.at);
    free(sums->entries.at);
    free(sums->row_names.at);
    *sums = (struct sums){0};
}

void certificate_free(struct certificate *certificate)
{
    clauses_free(&certificate->clauses);
    sums_free(&certificate->sums);
}
