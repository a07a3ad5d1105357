/*
 * Two windows may lie side by side if they agree where they overlap. Arc consistency then tells
 * which of them can be in a map that has no end to its sides: it has one domain for all cells of a
 * row. What it rules out is impossible; what it leaves is only likely to work.
 */
#include "formats/import/windows.h"

#include <string.h>

enum {
    LOWEST_WITH_GROUND = 6,    /* cells each way */
    HIGHEST_WITH_GROUND = 256, /* rows that are tried */
    GROUND_RARITY = 3, /* how many times rarer ground is in the upper half than in the lowest row */
    GROUND_PERCENT = 40 /* of the lowest row */
};

struct sample_window {
    uint32_t overlaps[MAX_SIDES];
    bool is_lowest, is_highest; /* each window of a flat sample is the latter */
};

struct student {
    const struct sample_grids *grids;
    struct window_study *study;
    const struct lattice *lattice;
    struct messages *messages;
    struct budget work;
    struct arena arena;
    struct tuples patterns, overlaps;
    struct sample_window *windows;
    uint32_t *marks; /* for each overlap */
};

static bool gather(const struct student *student, const struct sample_grid *grid,
                   struct point first, uint32_t *cells)
{
    const struct window_study *study = student->study;
    for (int32_t z = first.z; z < first.z + study->depth; z++)
        for (int32_t y = first.y; y < first.y + study->height; y++)
            for (int32_t x = first.x; x < first.x + study->width; x++)
                if ((*cells++ = grid->cells[(z * grid->height + y) * grid->width + x]) == NO_TUPLE)
                    return false;
    return true;
}

static bool list_windows(struct student *student, const struct sample_grid *grid)
{
    const struct window_study *study = student->study;
    const struct point last = {grid->width - study->width, grid->height - study->height,
                               MAX(grid->depth, 1) - study->depth};
    uint32_t cells[MAX_WINDOW_CELLS];
    for (struct point at = {0}; at.z <= last.z; at.z++)
        for (at.y = 0; at.y <= last.y; at.y++)
            for (at.x = 0; at.x <= last.x; at.x++) {
                if (!budget_allows(&student->work, student->patterns.length, student->messages))
                    return false;
                if (student->patterns.count > MAX_IMPORTED_WINDOWS ||
                    !gather(student, grid, at, cells))
                    continue;
                const uint32_t number = tuples_enter(&student->arena, &student->patterns, cells);
                if (number == NO_TUPLE)
                    return messages_no_memory(student->messages);
                student->windows[number].is_lowest |= grid->depth ? at.z == 0 : at.y == last.y;
                student->windows[number].is_highest |= at.z == last.z;
            }
    return true;
}

/* An overlap is the window moved one cell toward a side, or that part of it which stays. */
static bool find_overlaps(struct student *student)
{
    const struct window_study *study = student->study;
    const struct window_table form = {
        .width = study->width, .height = study->height, .depth = study->depth};
    for (uint32_t p = 0; p < student->patterns.count; p++) {
        const uint32_t *pattern = tuple_at(&student->patterns, p);
        EACH_SIDE (side, student) {
            uint32_t cells[MAX_WINDOW_CELLS] = {0}, *next = cells;
            for (uint32_t i = 0; i < student->patterns.length; i++)
                if (table_number(&form, point_minus(table_position(&form, i),
                                                    student->lattice->steps[side])) != NO_CELL)
                    *next++ = pattern[i];
            student->windows[p].overlaps[side] =
                tuples_enter(&student->arena, &student->overlaps, cells);
        }
    }
    student->marks = ARENA_NEW(&student->arena, uint32_t, student->overlaps.count);
    return !student->arena.failed || messages_no_memory(student->messages);
}

/* Leaves in `marks` how many windows of the domain have each overlap on a side. */
static void count_overlaps(struct student *student, const bool *domain, enum side side)
{
    memset(student->marks, 0, student->overlaps.count * sizeof *student->marks);
    for (uint32_t p = 0; p < student->patterns.count; p++)
        student->marks[student->windows[p].overlaps[side]] += domain[p];
}

/* Whether the domain has lost a window for want of one in `beside` across that side. */
static bool revise(struct student *student, bool *domain, enum side side, const bool *beside)
{
    bool has_shrunk = false;
    count_overlaps(student, beside, student->lattice->opposites[side]);
    for (uint32_t p = 0; p < student->patterns.count; p++) {
        if (domain[p] && student->marks[student->windows[p].overlaps[side]] == 0) {
            domain[p] = false;
            has_shrunk = true;
        }
    }
    return budget_spend(&student->work, student->patterns.count) && has_shrunk;
}

static bool is_empty(const struct student *student, const bool *domain)
{
    return !memchr(domain, true, student->patterns.count);
}

/* The whole plane has one domain, which lies on every side of itself. */
static void study_plane(struct student *student, bool *domain)
{
    memset(domain, true, student->patterns.count);
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        EACH_SIDE (side, student)
            has_shrunk |= revise(student, domain, side, domain);
    }
    student->study->tiles_plane = !is_empty(student, domain);
    EACH_SIDE (side, student) {
        count_overlaps(student, domain, side);
        for (uint32_t overlap = 0; overlap < student->overlaps.count; overlap++)
            student->study->has_choice |= student->marks[overlap] > 1;
    }
}

/* Whether a domain has lost a window for want of one beside it in its own row or storey. */
static bool revise_level(struct student *student, bool *domain)
{
    return revise(student, domain, EAST, domain) || revise(student, domain, WEST, domain) ||
           (grids_are_3d(student->grids) &&
            (revise(student, domain, NORTH, domain) || revise(student, domain, SOUTH, domain)));
}

/* Row 0 is the lowest. In 3D, storeys take the place of rows. */
static bool stands_on_ground(struct student *student, bool *domains, size_t rows)
{
    const size_t count = student->patterns.count;
    const enum side down = grids_are_3d(student->grids) ? DOWN : SOUTH,
                    up = student->lattice->opposites[down];
    memset(domains, true, rows * count);
    for (size_t p = 0; p < count; p++) {
        domains[p] = student->windows[p].is_lowest;
        domains[(rows - 1) * count + p] &= student->windows[p].is_highest;
    }
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (size_t step = 0; step < 2 * rows; step++) {
            const size_t row = MIN(step, 2 * rows - 1 - step);
            bool *domain = domains + row * count;
            has_shrunk |= row > 0 && revise(student, domain, down, domain - count);
            has_shrunk |= row + 1 < rows && revise(student, domain, up, domain + count);
            while (revise_level(student, domain))
                has_shrunk = true;
        }
    }
    return !is_empty(student, domains);
}

/* Whether much of the lowest rows is of kinds that are far rarer in the upper halves. */
static bool bottom_is_unlike_top(struct student *student)
{
    const struct sample_grids *grids = student->grids;
    struct tally {
        uint64_t upper, lowest;
    } all = {0}, *kinds = ARENA_NEW(&student->arena, struct tally, grids->kinds);
    for (size_t g = 0; kinds && g < grids->count; g++) {
        const struct sample_grid *grid = &grids->at[g];
        for (int32_t cell = 0; cell < grid->width * grid->height; cell++) {
            const uint32_t kind = grid->cells[cell];
            if (kind == NO_TUPLE)
                continue;
            kinds[kind].upper += cell < grid->height / 2 * grid->width;
            kinds[kind].lowest += cell >= (grid->height - 1) * grid->width;
        }
    }
    for (uint32_t kind = 0; kinds && kind < grids->kinds; kind++)
        all = (struct tally){all.upper + kinds[kind].upper, all.lowest + kinds[kind].lowest};
    uint64_t unlike = 0;
    for (uint32_t kind = 0; kinds && kind < grids->kinds; kind++)
        if (kinds[kind].lowest * all.upper > GROUND_RARITY * kinds[kind].upper * all.lowest)
            unlike += kinds[kind].lowest;
    return 100 * unlike > GROUND_PERCENT * all.lowest;
}

static bool run_study(struct student *student)
{
    struct window_study *study = student->study;
    const struct sample_grid *first = student->grids->at;
    student->windows = ARENA_NEW(&student->arena, struct sample_window, MAX_IMPORTED_WINDOWS + 1);
    if (!student->windows)
        return messages_no_memory(student->messages);
    for (size_t g = 0; g < student->grids->count; g++)
        if (!list_windows(student, &student->grids->at[g]))
            return false;
    study->patterns = student->patterns.count;
    if (study->patterns == 0 || study->patterns > MAX_IMPORTED_WINDOWS)
        return true;
    const size_t rows =
        (size_t)MAX(first->depth ? MIN(first->depth, HIGHEST_WITH_GROUND) - study->depth + 1
                                 : MIN(first->height, HIGHEST_WITH_GROUND) - study->height + 1,
                    1);
    bool *domains = ARENA_NEW(&student->arena, bool, rows * study->patterns);
    if (!find_overlaps(student) || !domains)
        return false;
    study_plane(student, domains);
    study->has_ground = (first->depth || (MIN(first->width, first->height) >= LOWEST_WITH_GROUND &&
                                          bottom_is_unlike_top(student))) &&
                        stands_on_ground(student, domains, rows);
    return student->arena.failed ? messages_no_memory(student->messages)
                                 : budget_allows(&student->work, 0, student->messages);
}

bool study_windows(const struct sample_grids *grids, struct window_study *study,
                   struct clock *clock, struct messages *messages)
{
    const uint32_t length = (uint32_t)(study->width * study->height * study->depth);
    struct student student = {grids,
                              study,
                              grids_are_3d(grids) ? &cube_lattice : &square_lattice,
                              messages,
                              budget_with_grace(clock),
                              .patterns.length = length,
                              .overlaps.length = length};
    *study = (struct window_study){
        .width = study->width, .height = study->height, .depth = study->depth};
    const bool is_done = run_study(&student);
    arena_free(&student.arena);
    return is_done;
}

bool find_every_pair(const struct sample_grids *grids, bool *every_pair_occurs, struct clock *clock,
                     struct messages *messages)
{
    const uint64_t pairs = (uint64_t)grids->kinds * grids->kinds;
    *every_pair_occurs = pairs > 1 && pairs <= MAX_IMPORTED_WINDOWS;
    for (int32_t width = 1; *every_pair_occurs && width <= 2; width++) {
        struct window_study study = {.width = width, .height = 3 - width, .depth = 1};
        if (!study_windows(grids, &study, clock, messages))
            return false;
        *every_pair_occurs = study.patterns == pairs;
    }
    return true;
}
