#include "formats/certificate.h"

#include <inttypes.h>

void cnf_write(struct stream *stream, const struct clauses *clauses)
{
    for (size_t i = 0; i < clauses->comments.count; i++)
        stream_format(stream, "c %s\n", clauses->comments.at[i]);
    stream_format(stream, "p cnf %" PRId32 " %zu\n", clauses->variables, clauses->count);
    for (size_t i = 0; i < clauses->literals.count; i++) {
        const int32_t literal = clauses->literals.at[i];
        stream_number(stream, literal);
        stream_char(stream, literal ? ' ' : '\n');
    }
}

static void write_column(struct stream *stream, size_t number, const struct sum_column *column)
{
    stream_format(stream, "column %zu %" PRId64 "..", number, column->low);
    if (column->high != SUM_OPEN)
        stream_format(stream, "%" PRId64, column->high);
    stream_format(stream, " %" PRId32 " # %s\n", column->multiplier, column->name);
}

static void write_rows(struct stream *stream, const struct sums *sums)
{
    size_t next = 0;
    for (uint32_t row = 0; row < sums->row_count; row++) {
        stream_text(stream, "row");
        for (; next < sums->entries.count && sums->entries.at[next].row == row; next++) {
            const struct sum_entry *entry = &sums->entries.at[next];
            stream_format(stream, " %" PRIu32, entry->column + 1);
            if (entry->amount != 1)
                stream_format(stream, "*%" PRId32, entry->amount);
        }
        stream_format(stream, " # %s\n", sums->row_names.at[row]);
    }
}

static void write_farkas(struct stream *stream, const struct sums *sums)
{
    stream_text(
        stream,
        "# Weights that show that there is no layout.\n"
        "#\n"
        "# column NUMBER LOW..HIGH WEIGHT\n"
        "# row COLUMN COLUMN*AMOUNT ...\n"
        "#\n"
        "# A layout takes each row once or not at all, and keeps each column within its bounds.\n"
        "# The rows that weigh more than 0 together weigh less than those bounds demand.\n");
    stream_format(stream, "weights %zu %" PRIu32 "\n", sums->columns.count, sums->row_count);
    for (size_t i = 0; i < sums->columns.count; i++)
        write_column(stream, i + 1, &sums->columns.at[i]);
    write_rows(stream, sums);
}

void certificate_write(struct stream *stream, const struct certificate *certificate)
{
    if (certificate->form == CERTIFICATE_CLAUSES)
        cnf_write(stream, &certificate->clauses);
    else
        write_farkas(stream, &certificate->sums);
}
