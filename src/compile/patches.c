/*
 * Things that keep a distance make a secondary column for each patch: the cells less than half the
 * distance from a point. Any two of them are too close, by the triangle inequality, and on squares
 * two cells that are too close lie in the patch round their midpoint. Points are in half cells.
 */
#include "compile/primitives.h"

/* The offsets along one axis that a patch may have, no cell twice. */
struct offsets {
    int32_t low, high;
};

bool vicinity_needs_watcher(const struct scenario *scenario, const struct constraint *constraint)
{
    return !keeps_distance(constraint) || !map_is_of_squares(&scenario->map);
}

/* Round some points the patch lies within that of the next point, and is not needed. */
static bool is_needed(const struct vicinity_sum *sum, int32_t half_x, int32_t half_y)
{
    const int32_t parity = (sum->radius + 1) % 2;
    if (sum->metric == METRIC_CHEBYSHEV)
        return half_x == parity && half_y == parity;
    return sum->metric == METRIC_EUCLIDEAN || (half_x + half_y) % 2 == parity;
}

static struct offsets offsets_of(int32_t at, int32_t half, int32_t size, bool wraps, int32_t radius)
{
    const int32_t low = wraps ? -((size - 1 - half) / 2) : -at;
    return (struct offsets){MAX(low, -(radius / 2)), MIN(low + size - 1, radius / 2)};
}

/* A row whose own things are too close to each other is left out. */
static void add_thing(struct builder *builder, const struct constraint *constraint, uint32_t row,
                      uint32_t part)
{
    const uint32_t parties = (selector_has(&constraint->vicinity.of, part) ? FIRST_PARTY : 0) |
                             (selector_has(&constraint->vicinity.to, part) ? SECOND_PARTY : 0);
    const uint32_t before = builder->values[row];
    if (parties && before && (parties | before) == BOTH_PARTIES)
        builder_leave_out(builder, row);
    else
        column_add(builder, row, parties & ~before);
}

static void compile_patch(struct builder *builder, const struct constraint *constraint, int32_t x,
                          int32_t y, int32_t half_x, int32_t half_y)
{
    const struct map *map = &builder->scenario->map;
    const struct vicinity_sum *sum = &constraint->vicinity;
    const struct offsets across = offsets_of(x, half_x, map->width, map->wrap_x, sum->radius);
    const struct offsets down = offsets_of(y, half_y, map->height, map->wrap_y, sum->radius);
    column_begin_for(builder, constraint);
    for (int32_t dy = down.low; dy <= down.high; dy++) {
        for (int32_t dx = across.low; dx <= across.high; dx++) {
            const uint32_t cell = map_cell(map, x + dx, y + dy);
            if (cell == NO_CELL ||
                metric_compare(sum->metric, 2 * dx - half_x, 2 * dy - half_y, sum->radius) >= 0)
                continue;
            for (struct occupants o = builder_cell(builder, cell); o.at < o.end; o.at++) {
                const struct face *face = &builder->scenario->faces[o.at->face];
                add_thing(builder, constraint, o.at->row, face->tile);
                if (face->piece != BLANK && column_meets_anew(builder, o.at))
                    add_thing(builder, constraint, o.at->row, face->piece);
            }
        }
    }
    column_end_parties(builder);
}

void compile_patches(struct builder *builder, const struct constraint *constraint)
{
    const struct box box = builder->box;
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            for (int32_t halves = 0; halves < 4; halves++)
                if (is_needed(&constraint->vicinity, halves % 2, halves / 2) &&
                    builder_goes_on(builder))
                    compile_patch(builder, constraint, x, y, halves % 2, halves / 2);
}

uint64_t patch_entries(const struct builder *builder, const struct constraint *constraint)
{
    const struct scenario *scenario = builder->scenario;
    const struct vicinity_sum *sum = &constraint->vicinity;
    const struct box box = builder->box;
    uint64_t entries = 0;
    for (uint32_t o = 0; o < scenario->orientation_count; o++) {
        const struct orientation *orientation = &scenario->orientations[o];
        const struct face *faces = &scenario->faces[orientation->first_face];
        uint32_t marks = 0;
        for (uint32_t f = 0; f < orientation->face_count; f++)
            marks |= selector_marks(&sum->of, faces + f) | selector_marks(&sum->to, faces + f);
        /* One row is in about this many patches. */
        if (marks & SELECTOR_CHOSEN)
            entries += (uint64_t)MIN((int64_t)sum->radius + orientation->width - 1, box.width) *
                       (uint64_t)MIN((int64_t)sum->radius + orientation->height - 1, box.height);
    }
    entries *= sum->metric == METRIC_EUCLIDEAN ? 3 : 1;
    return MIN(entries, UINT32_MAX) * builder->compiled->place_count;
}
