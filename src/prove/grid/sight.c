/* Vicinities in which areas are things, or something may block the line between two cells. */
#include <inttypes.h>

#include "prove/grid/areas.h"
#include "prove/grid/company.h"
#include "prove/grid/flood.h"
#include "prove/grid/wording.h"
#include "scenario/sight.h"

/* The things at one end of a vicinity sum. */
struct party {
    const struct selector *parts;
    const struct selection *things;
    struct area_classes classes;
};

struct parties {
    const struct vicinity_sum *sum; /* NULL for another primitive */
    struct party of, to;
};

/* A part or, where that is BLANK, a class of areas. */
struct sight_term {
    uint32_t part;
    const struct area_class *class;
};

static struct parties parties_of(const struct constraint_sets *sets)
{
    const struct vicinity_sum *plain = &sets->constraint->vicinity;
    const struct sight_sum *sight = &sets->constraint->sight;
    if (sets->constraint->primitive == SUM_VICINITY)
        return (struct parties){
            plain, {&plain->of, .things = &sets->of}, {&plain->to, .things = &sets->to}};
    if (sets->constraint->primitive != SUM_SIGHT)
        return (struct parties){0};
    return (struct parties){&sight->sum,
                            {&sight->sum.of, &sets->of, sight->of_areas},
                            {&sight->sum.to, &sets->to, sight->to_areas}};
}

/* Finds the party's first live term from `*number` on, and counts past it. */
static bool next_term(struct grid *grid, const struct party *party, uint32_t *number,
                      struct sight_term *term)
{
    const uint32_t parts = grid->scenario->part_count;
    while (*number < parts && !(grid->live_parts[*number] && selector_has(party->parts, *number)))
        ++*number;
    if (*number >= parts + party->classes.count || !grid_work(grid, 1))
        return false;
    *term = *number < parts ? (struct sight_term){*number, NULL}
                            : (struct sight_term){BLANK, party->classes.at[*number - parts]};
    ++*number;
    return true;
}

static bool names(const struct party *party, struct sight_term term)
{
    return term.class ? classes_have(party->classes, term.class)
                      : selector_has(party->parts, term.part);
}

/* Whether each cell of a thing of the term lies in some thing of the party. */
static bool covers(struct grid *grid, const struct party *party, struct sight_term term)
{
    if (names(party, term))
        return true;
    if (term.class)
        return parts_within(grid, &term.class->walk.through, party->parts);
    for (uint32_t i = 0; i < party->classes.count; i++) {
        const struct selection cells = selection_new(grid, &party->classes.at[i]->walk.through);
        if (!party->classes.at[i]->in.cells &&
            faces_imply_match(grid, part_faces(grid, term.part), &cells))
            return true;
    }
    return false;
}

static bool share_a_term(struct grid *grid, const struct parties *parties)
{
    struct sight_term term;
    for (uint32_t t = 0; next_term(grid, &parties->of, &t, &term);)
        if (names(&parties->to, term))
            return true;
    return false;
}

/* Whether all that is close for the one constraint is close for the other. */
static bool sees_no_further(struct grid *grid, const struct constraint_sets *own,
                            const struct constraint_sets *other)
{
    const struct vicinity touching = {grid->map->lattice, METRIC_CHEBYSHEV, 1, false, 0};
    return vicinity_within(grid->map, own->vicinity, other->vicinity) &&
           (!faceset_meets(grid->sets, other->blockers.chosen, grid->all_live) ||
            vicinity_within(grid->map, own->vicinity, touching) ||
            (faceset_within(grid->sets, other->blockers.chosen, own->blockers.chosen) &&
             other->blockers.barred == own->blockers.barred));
}

/* The section of a rule that keeps the things of two terms from being close for `own`, or NULL. */
static const char *parted_by(struct grid *grid, const struct constraint_sets *own,
                             struct sight_term a, struct sight_term b)
{
    EACH_SETS (sets, grid) {
        const struct parties limit = parties_of(sets);
        if (!limit.sum || limit.sum->is.high > 0 || limit.sum->sides ||
            !sees_no_further(grid, own, sets))
            continue;
        if ((names(&limit.of, a) && names(&limit.to, b)) ||
            (names(&limit.of, b) && names(&limit.to, a)) ||
            (!share_a_term(grid, &limit) &&
             ((covers(grid, &limit.of, a) && covers(grid, &limit.to, b)) ||
              (covers(grid, &limit.of, b) && covers(grid, &limit.to, a)))))
            return sets->section;
    }
    return NULL;
}

/* The most guests that can be close to one subject, by their number and by upper bounds. */
static struct company bound_guests(struct grid *grid, const struct party *guests,
                                   struct sight_term subject)
{
    struct company company = {0, NULL};
    struct sight_term guest;
    bool has_parts = false;
    for (uint32_t t = 0; next_term(grid, guests, &t, &guest);) {
        const char *section = parted_by(grid, grid->applied, subject, guest);
        if (!section && guest.class) {
            const struct area_facts facts = area_facts_of(grid, guest.class);
            company.most += MIN(facts.shapes.is.high, grid->cells);
            section = facts.most_by;
        } else if (!section && !has_parts) {
            const struct company things = most_things(grid, guests->parts);
            company.most += things.most;
            section = things.section;
            has_parts = true;
        }
        company.section = section ? section : company.section;
    }
    EACH_SETS (sets, grid) {
        const struct parties limit = parties_of(sets);
        bool bounds_all =
            limit.sum && names(&limit.of, subject) && sees_no_further(grid, grid->applied, sets);
        for (uint32_t t = 0; bounds_all && next_term(grid, guests, &t, &guest);)
            bounds_all = names(&limit.to, guest);
        if (bounds_all)
            company = tighter(company, limit.sum->is.high, sets->section);
    }
    return company;
}

/* Areas that lie too far apart to share a guest each need their own. */
static void share_guests(struct grid *grid, const struct parties *near, struct sight_term subject)
{
    const struct constraint_sets *sets = grid->applied;
    int32_t span = 0;
    EACH_FACE (f, grid->sets, sets->to.anchors)
        span = MAX(span, shape_span(shape_of(grid, f)));
    const int32_t distance =
        MIN(2 * sets->vicinity.distance + span, grid->map->width + grid->map->height);
    const struct constraint_sets both = {
        .vicinity = {grid->map->lattice, sets->vicinity.metric, distance, false, 0}};
    const char *section = parted_by(grid, &both, subject, subject);
    if (!section)
        return;
    const struct area_facts facts = area_facts_of(grid, subject.class);
    const struct company guests = most_things(grid, near->to.parts);
    if (facts.shapes.is.low > guests.most / near->sum->is.low)
        grid_refute(grid,
                    "[%s] asks for %" PRId64
                    " of %s, which [%s] keeps too far apart to share a %s. "
                    "By [%s] each needs %" PRId64 ", and there can be only %" PRId64 "%s.",
                    facts.fewest_by, facts.shapes.is.low, facts.name, section, near->sum->to.text,
                    sets->section, near->sum->is.low, guests.most, company_text(grid, guests));
}

void compare_sight(struct grid *grid, struct constraint_sets *sets)
{
    const struct parties near = parties_of(sets);
    struct sight_term subject;
    for (uint32_t t = 0;
         near.sum && near.sum->is.low > 0 && next_term(grid, &near.of, &t, &subject);) {
        const struct company company = bound_guests(grid, &near.to, subject);
        if (company.most >= near.sum->is.low) {
            if (subject.class && near.to.classes.count == 0)
                share_guests(grid, &near, subject);
            continue;
        }
        const char *name =
            subject.class ? subject.class->name : grid->scenario->parts[subject.part].name;
        const char *reason = grid_text(grid, "[%s] %s.", sets->section,
                                       shortage_text(grid, near.sum->is.low, near.sum->to.text,
                                                     sets->vicinity, name, company));
        if (subject.class) {
            const struct area_facts facts = area_facts_of(grid, subject.class);
            rule_out_areas(grid, &facts, reason);
        } else {
            sets->note = reason;
            grid_banish(grid, part_faces(grid, subject.part));
        }
    }
}

void prepare_sight(struct grid *grid, struct constraint_sets *sets)
{
    const struct sight_sum *sight = &sets->constraint->sight;
    sets->vicinity = vicinity_of(grid->map, &sight->sum);
    sets->blockers = selection_new(grid, &sight->blocked_by);
    sets->reaches = ARENA_NEW(&grid->arena, struct reach, 1);
    if (grid_has_memory(grid, sets->reaches) && sight->sum.is.high == 0 && !sight->sum.sides)
        sets->reaches[BLANK] = reach_new(grid, sets->vicinity, BLANK);
}

static bool is_clear(struct grid *grid, uint32_t from, uint32_t to)
{
    const struct selection *blockers = &grid->applied->blockers;
    struct sight_line line = sight_line_of(grid->map, from, to);
    while (blockers->chosen != NO_FACES && sight_line_next(&line)) {
        const uint32_t cell = map_locate(grid->map, (struct point){line.x, line.y, line.z});
        grid->sets->work++;
        if (cell != NO_CELL && cell_may_match(grid, blockers, cell, grid->layers))
            return false;
    }
    return true;
}

/* The cells in `in` that match. */
struct matched_cells {
    struct selection cells;
    const struct area *in;
};

/* Number 0 is for the party's tiles and pieces, and each other for one of its classes. */
static struct matched_cells extent_of(struct grid *grid, const struct party *party, uint32_t number)
{
    if (number == 0)
        return (struct matched_cells){{.chosen = party->things->chosen},
                                      &grid->applied->constraint->in};
    const struct area_class *class = party->classes.at[number - 1];
    return (struct matched_cells){selection_new(grid, &class->walk.through), &class->in};
}

/* Nothing of `there` lies in sight of a cell that is sure to be of `here`. */
static void clear_view(struct grid *grid, const struct matched_cells *here,
                       const struct matched_cells *there)
{
    const struct reach *reach = &grid->applied->reaches[BLANK];
    EACH_CELL (cell, here->in, grid->map) {
        if (!grid_work(grid, 1) || !cell_must_match(grid, &here->cells, cell))
            continue;
        const struct point at = map_position(grid->map, cell);
        for (uint32_t r = 0;
             r < reach->run_count && grid_work(grid, (uint64_t)reach->runs[r].length); r++)
            for (int32_t i = 0; i < reach->runs[r].length; i++) {
                const uint32_t other = run_cell(grid->map, at, &reach->runs[r], i);
                if (other != NO_CELL && other != cell && area_has(there->in, other) &&
                    cell_may_show(grid, there->cells.chosen, other) && is_clear(grid, cell, other))
                    prevent_match(grid, &there->cells, other, GLOBAL);
            }
    }
}

/* Two cells of one piece, or of one class, may be the same thing, and are left alone. */
static void clear_views(struct grid *grid, const struct party *here, const struct party *there)
{
    for (uint32_t h = 0; h <= here->classes.count; h++)
        for (uint32_t t = 0; t <= there->classes.count && grid_goes_on(grid); t++) {
            const struct matched_cells from = extent_of(grid, here, h);
            struct matched_cells to = extent_of(grid, there, t);
            if (h == 0 && t == 0)
                to.cells.chosen = faceset_minus(
                    grid->sets, to.cells.chosen,
                    faceset_and(grid->sets, here->things->pieces, there->things->pieces));
            if (from.cells.chosen != NO_FACES && to.cells.chosen != NO_FACES &&
                (h == 0 || t == 0 || here->classes.at[h - 1] != there->classes.at[t - 1]))
                clear_view(grid, &from, &to);
        }
}

void sweep_sight(struct grid *grid, struct constraint_sets *sets)
{
    const struct parties parties = parties_of(sets);
    const uint64_t before = grid->changes;
    if (!parties.sum || parties.sum->is.high > 0 || parties.sum->sides)
        return;
    clear_views(grid, &parties.of, &parties.to);
    clear_views(grid, &parties.to, &parties.of);
    if (grid->changes != before)
        sets->note =
            grid_text(grid, "[%s] allows no %s %s of %s%s.", sets->section, parties.sum->to.text,
                      vicinity_text(grid, sets->vicinity), parties.sum->of.text,
                      sets->blockers.chosen ? " where nothing can block the view" : "");
}
