/* Collects the values of one column at a time, and keeps the matrix within its limits. */
#include "compile/builder.h"

#include "compile/tuning.h"

static bool fail(struct builder *builder, enum outcome outcome)
{
    if (builder->outcome == OUTCOME_FOUND)
        builder->outcome = outcome;
    return false;
}

bool builder_goes_on(struct builder *builder)
{
    if (++builder->work >= BUILDER_WORK_BETWEEN_POLLS) {
        builder->work = 0;
        if (!clock_running(builder->clock))
            return fail(builder, OUTCOME_UNDECIDED);
    }
    return builder->outcome == OUTCOME_FOUND;
}

bool builder_has_memory(struct builder *builder, bool succeeded)
{
    return succeeded || fail(builder, OUTCOME_NO_MEMORY);
}

bool builder_take_room(struct builder *builder, uint64_t entries)
{
    if (entries > builder->room) {
        builder->compiled->too_large = true;
        return fail(builder, OUTCOME_UNDECIDED);
    }
    builder->room -= entries;
    return true;
}

static struct occupants layers_of(struct builder *builder, uint32_t cell, uint32_t first,
                                  uint32_t count)
{
    builder->work++;
    if (cell == NO_CELL || builder->places[cell] == 0)
        return (struct occupants){builder->occupants, builder->occupants};
    const uint32_t *starts =
        builder->starts + (size_t)(builder->places[cell] - 1) * builder->scenario->layer_count;
    builder->work += starts[first + count] - starts[first];
    return (struct occupants){builder->occupants + starts[first],
                              builder->occupants + starts[first + count]};
}

struct occupants builder_layer(struct builder *builder, uint32_t cell, uint32_t layer)
{
    return layers_of(builder, cell, layer, 1);
}

struct occupants builder_cell(struct builder *builder, uint32_t cell)
{
    return layers_of(builder, cell, 0, builder->scenario->layer_count);
}

void column_begin(struct builder *builder, struct origin origin)
{
    while (builder->member_count > 0)
        builder->values[builder->members[--builder->member_count]] = 0;
    builder->origin = origin;
    builder->serial++;
}

void column_begin_for(struct builder *builder, const struct constraint *constraint)
{
    column_begin(builder, (struct origin){.kind = ORIGIN_RULE, .constraint = constraint});
}

void column_add(struct builder *builder, uint32_t row, uint32_t value)
{
    if (builder->is_left_out[row] || value == 0)
        return;
    if (builder->values[row] == 0)
        builder->members[builder->member_count++] = row;
    builder->values[row] += value;
}

bool column_meets_anew(struct builder *builder, const struct occupant *occupant)
{
    const bool is_new = builder->serials[occupant->placement] != builder->serial;
    builder->serials[occupant->placement] = builder->serial;
    return is_new;
}

static uint32_t entry_value(enum column_kind kind, uint32_t value)
{
    if (kind == COLUMN_SECONDARY && value == BOTH_PARTIES)
        return NO_COLOR;
    return value - (kind == COLUMN_EDGE);
}

void column_end(struct builder *builder, struct column column)
{
    struct matrix_draft *draft = &builder->draft;
    const uint32_t index = (uint32_t)draft->columns.count;
    /* A search keeps a list for each colour of an edge, used or not. */
    const uint32_t size = MAX(builder->member_count, column.fits ? column.fits->color_count : 1);
    if (!builder_take_room(builder, size) ||
        !builder_has_memory(builder, LIST_PUSH(builder->origins, builder->origin) &&
                                         LIST_PUSH(draft->columns, column) &&
                                         LIST_RESERVE(draft->entries, draft->entries.count + size)))
        return;
    for (uint32_t m = 0; m < builder->member_count; m++) {
        const uint32_t row = builder->members[m], value = builder->values[row];
        if (value != WITHDRAWN && !builder->is_left_out[row])
            draft->entries.at[draft->entries.count++] =
                (struct draft_entry){row, index, entry_value(column.kind, value)};
    }
}

void column_end_amounts(struct builder *builder, struct range bounds)
{
    struct column column = {COLUMN_BOUNDED, true, bounds.low, bounds.high, NULL};
    if (bounds.low > bounds.high) {
        column_end(builder, column);
        return;
    }
    int64_t total = 0;
    for (uint32_t m = 0; m < builder->member_count; m++) {
        const uint32_t row = builder->members[m];
        if (builder->values[row] > bounds.high)
            builder_leave_out(builder, row);
        else
            total += builder->values[row];
    }
    if (bounds.low <= 0 && total <= bounds.high)
        return;
    if (bounds.high == 1)
        column = bounds.low == 1 ? PRIMARY_COLUMN : SECONDARY_COLUMN;
    for (uint32_t m = 0; column.kind == COLUMN_SECONDARY && m < builder->member_count; m++)
        builder->values[builder->members[m]] = BOTH_PARTIES;
    column_end(builder, column);
}

void column_end_parties(struct builder *builder)
{
    uint32_t parties = 0, rows = 0;
    for (uint32_t m = 0; m < builder->member_count; m++) {
        if (!builder->is_left_out[builder->members[m]]) {
            parties |= builder->values[builder->members[m]];
            rows++;
        }
    }
    if (parties == BOTH_PARTIES && rows > 1)
        column_end(builder, SECONDARY_COLUMN);
}
