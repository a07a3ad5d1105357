/*
 * A matrix in the making. The rows come first, with an index from each cell to the rows that cover
 * it. A constraint then makes its columns one at a time: it walks over their cells, gives values to
 * the rows that it finds there, and ends the column.
 */
#ifndef INLAY_COMPILE_BUILDER_H
#define INLAY_COMPILE_BUILDER_H

#include "compile/compile.h"

/* What a row shows in a cell. */
struct occupant {
    uint32_t row, face;
    uint32_t placement; /* MAX_ORBIT * row, and its place in the row */
};

struct occupants {
    const struct occupant *at, *end;
};

struct builder {
    const struct scenario *scenario;
    const struct compile_options *options;
    struct compiled *compiled;
    struct clock *clock;
    enum outcome outcome; /* FOUND while all is well. Any step may be taken after a failure */
    uint64_t room;        /* entries still allowed */
    uint64_t work;        /* since the clock was polled */
    struct arena scratch;

    struct box box;       /* as positions for map_cell(), none of them twice */
    LIST(uint32_t) cells; /* by place: those inside, and then those that rows reach from there */
    uint32_t *places;
    LIST(struct placement_orbit) rows;
    bool *is_left_out;
    uint32_t *starts; /* into `occupants`, for each layer of each place */
    struct occupant *occupants;

    struct matrix_draft draft;
    LIST(struct origin) origins;

    /* The column in hand. */
    struct origin origin;
    uint32_t *values; /* for each row; 0 if it has none */
    uint32_t *members;
    uint32_t member_count;
    uint64_t serial, *serials; /* for each placement, the latest column that met it */
};

/* Polls the clock now and then. False after any failure. */
bool builder_goes_on(struct builder *builder);

/* These note a failure and return false: where an allocation failed, or the matrix is too large. */
bool builder_has_memory(struct builder *builder, bool succeeded);
bool builder_take_room(struct builder *builder, uint64_t entries);

/* Whether a cell, which may be NO_CELL, is one of those that must be covered. */
static inline bool builder_is_inside(const struct builder *builder, uint32_t cell)
{
    return cell != NO_CELL && builder->places[cell] - 1 < builder->compiled->place_count;
}

/* The rows over one layer of a cell, which may be NO_CELL; some may have been left out. */
struct occupants builder_layer(struct builder *builder, uint32_t cell, uint32_t layer);
/* The same for all of its layers. */
struct occupants builder_cell(struct builder *builder, uint32_t cell);

static inline void builder_leave_out(struct builder *builder, uint32_t row)
{
    builder->is_left_out[row] = true;
}

void column_begin(struct builder *builder, struct origin origin);
void column_begin_for(struct builder *builder, const struct constraint *constraint);
/* Adds to the row's value, unless the row is left out. */
void column_add(struct builder *builder, uint32_t row, uint32_t value);
/* True only the first time that this column meets the occupant's placement. */
bool column_meets_anew(struct builder *builder, const struct occupant *occupant);

/* The values of a column in which a row of one party may not meet another row of the other. */
enum { FIRST_PARTY = 1, SECOND_PARTY = 2, BOTH_PARTIES = 3 };

/* The value of a row that is to have no entry after all. */
#define WITHDRAWN UINT32_MAX

/*
 * Each ends the column in hand. column_end() makes it as it is; an edge's values are 1 more than
 * its colours. The others make the simplest kind that will do, or none.
 */
void column_end(struct builder *builder, struct column column);
void column_end_amounts(struct builder *builder, struct range bounds);
void column_end_parties(struct builder *builder);

/* rows.c: makes the places, the rows and their index. */
void builder_make_rows(struct builder *builder);

#endif
