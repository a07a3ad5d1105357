#include "load/walks.h"

#include <stdlib.h>

#include "load/labels.h"
#include "load/legend.h"
#include "load/parts/selectors.h"
#include "load/pictures.h"
#include "load/steps.h"
#include "load/values.h"
#include "scenario/pose.h"

#define STEP "step"

static const struct key keys[] = {
    {"shape", .is_required = true},
    {"legend", .may_be_empty = true},
    {.name = "rotate"},
    {.name = "mirror"},
    {.name = "steps"},
    {0},
};

const struct section_kind move_section = {"move", NAME_ALWAYS, keys, NULL};

static struct move_table step_table(struct loader *loader)
{
    const struct map *map = &loader->scenario->map;
    struct posed_move *moves = KEEP_NEW(loader, struct posed_move, MAX_SIDES);
    EACH_SIDE (side, map) {
        const struct point step = map->lattice->steps[side];
        moves[side] = (struct posed_move){STEP, step.x, step.y, step.z, 1, .is_step = true, side};
    }
    return (struct move_table){moves, map->lattice->side_count, .has_only_steps = true};
}

/* The offset at which the picture has its one `A` or `B`. */
static struct point find_end(struct loader *loader, const struct entry *shape,
                             const struct storeys *storeys, char letter)
{
    struct point found = {0};
    uint32_t count = 0;
    EACH_DRAWN_CELL (cell, storeys)
        if (cell.character == (uint32_t)letter) {
            found = position_as_offset(&loader->scenario->map, cell.at);
            count++;
        }
    if (count != 1 && storeys->size.width > 0) {
        LOAD_ERROR(loader, shape->source, "the picture of a move needs one '%c', and has %u",
                   letter, count);
        LOAD_HINT(loader, "a move leads from the capital A to the capital B, as in |AB|");
    }
    return found;
}

/* False if the character asks nothing of its cell. */
static bool read_need(struct loader *loader, struct shape_legend *legend, uint32_t character,
                      struct source source, struct move_cell *cell)
{
    if (character == '.' || character == '#') {
        cell->need = character == '.' ? NEED_WALKABLE : NEED_UNWALKABLE;
        return true;
    }
    cell->need = NEED_MATCH;
    cell->selector = legend_find(legend, character);
    if (cell->selector || legend->is_damaged || is_free_cell(character) || character == 'A' ||
        character == 'B')
        return cell->selector != NULL;
    const char *text = scratch_character(loader, character);
    if (names_find(&legend->reported, text) == NO_NUMBER) {
        names_add(loader, &legend->reported, text, 0);
        LOAD_ERROR(loader, source, "'%s' is not in the legend of this move", text);
        LOAD_HINT(loader, "glyphs mean nothing in a move: write 'legend = %s = SELECTOR'", text);
    }
    return false;
}

/* The move as it is drawn, before any turn or flip. */
static struct posed_move read_move(struct loader *loader, const struct section *section)
{
    const struct entry *shape = section_key(section, "shape");
    struct shape_legend legend = read_legend(loader, section);
    if (legend_find(&legend, '.') || legend_find(&legend, '#'))
        LOAD_ERROR(loader, section_key(section, "legend")->source,
                   "in a move, '.' and '#' mean walkable and not walkable: take another character");
    const struct map *map = &loader->scenario->map;
    const struct storeys storeys = read_storeys(loader, shape, MAX_SHAPE_SIDE);
    const struct point a = find_end(loader, shape, &storeys, 'A');
    const struct point b = point_minus(find_end(loader, shape, &storeys, 'B'), a);
    LIST(struct move_cell) cells = {0};
    EACH_DRAWN_CELL (drawn, &storeys) {
        const struct point offset = point_minus(position_as_offset(map, drawn.at), a);
        struct move_cell cell = {.x = offset.x, offset.y, offset.z};
        if (read_need(loader, &legend, drawn.character, *drawn.source, &cell))
            SCRATCH_PUSH(loader, cells, cell);
    }
    const int32_t steps =
        read_integer(loader, section_key(section, "steps"), (struct range){1, MAX_DISTANCE}, 1);
    return (struct posed_move){section->name,
                               b.x,
                               b.y,
                               b.z,
                               (uint32_t)steps,
                               .cells = cells.at,
                               .cell_count = (uint32_t)cells.count};
}

static int by_offset(const void *a, const void *b)
{
    return point_compare(move_cell_offset(a), move_cell_offset(b));
}

/* Its cells are in reading order. */
static struct posed_move turn_move(struct loader *loader, struct posed_move move, uint32_t pose)
{
    const struct lattice *lattice = loader->scenario->map.lattice;
    struct move_cell *cells = KEEP_NEW(loader, struct move_cell, move.cell_count);
    for (uint32_t i = 0; i < move.cell_count; i++) {
        const struct point at = offset_in_pose(lattice, move_cell_offset(&move.cells[i]), pose);
        cells[i] = (struct move_cell){at.x, at.y, at.z, move.cells[i].need, move.cells[i].selector};
    }
    qsort(cells, move.cell_count, sizeof *cells, by_offset);
    const struct point end = offset_in_pose(lattice, move_offset(&move), pose);
    move.dx = end.x;
    move.dy = end.y;
    move.cells = cells;
    return move;
}

static bool poses_equal(const struct posed_move *a, const struct posed_move *b)
{
    for (uint32_t i = 0; i < a->cell_count; i++)
        if (by_offset(&a->cells[i], &b->cells[i]) || a->cells[i].need != b->cells[i].need ||
            a->cells[i].selector != b->cells[i].selector)
            return false;
    return a->dx == b->dx && a->dy == b->dy;
}

static struct move_table load_move(struct loader *loader, const struct section *section)
{
    const struct posed_move drawn = read_move(loader, section);
    const struct lattice *lattice = loader->scenario->map.lattice;
    struct posed_move *poses = SCRATCH_NEW(loader, struct posed_move, lattice_pose_count(lattice));
    uint32_t count = 0;
    for (uint32_t left = read_poses(loader, section); left; left &= left - 1) {
        loader_charge(loader, section->source, drawn.cell_count * sizeof *drawn.cells);
        poses[count] = turn_move(loader, drawn, word_lowest(left));
        uint32_t first = 0;
        while (!poses_equal(&poses[first], &poses[count]))
            first++;
        count += first == count;
    }
    return (struct move_table){.moves = poses, count};
}

void load_moves(struct loader *loader)
{
    const section_list sections = sections_of(loader, &move_section);
    loader->moves = SCRATCH_NEW(loader, struct move_table, sections.count + 1);
    loader->moves[names_add(loader, &loader->move_names, STEP, 0)] = step_table(loader);
    for (uint32_t i = 1; i <= sections.count; i++) {
        const struct section *section = sections.at[i - 1];
        loader_limit(loader, section->source, "[move] sections", i, MAX_RULES);
        if (names_add(loader, &loader->move_names, section->name, i) == 0)
            LOAD_ERROR(loader, section->source, "the move '" STEP "' is built in");
        loader->moves[i] = load_move(loader, section);
    }
}

struct move_table read_moves(struct loader *loader, const struct section *section)
{
    const struct entry *entry = section_key(section, "moves");
    if (!entry)
        return loader->moves[0];
    const token_list names = read_list(loader, entry);
    LIST(struct posed_move) moves = {0};
    struct names met = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        const struct token name = names.at[i];
        const uint32_t number =
            names_require(loader, &loader->move_names, "move", name.text, *name.source);
        if (number == NO_NUMBER || names_add(loader, &met, name.text, i) != i)
            continue;
        loader_charge(loader, *name.source,
                      lattice_pose_count(loader->scenario->map.lattice) *
                          sizeof(struct posed_move));
        for (uint32_t pose = 0; pose < loader->moves[number].count; pose++)
            SCRATCH_PUSH(loader, moves, loader->moves[number].moves[pose]);
    }
    const bool has_step = names_find(&met, STEP) != NO_NUMBER;
    return (struct move_table){KEEP_LIST(loader, moves), (uint32_t)moves.count,
                               has_step && met.count == 1};
}

struct walk read_walk(struct loader *loader, const struct section *section)
{
    const struct entry *wander = section_key(section, "wander");
    struct walk walk = {.through = read_selector(loader, section_key(section, "through"))};
    walk.via = read_label_set(loader, section_key(section, "via"));
    walk.wishes.avoid = read_selector(loader, section_key(section, "avoid"));
    const uint64_t amount = wander ? read_weight(loader, wander) : 0;
    if (amount > WEIGHT_ONE)
        LOAD_ERROR(loader, wander->source, "'wander' must be from 0 to 1");
    walk.wishes.has_wander = wander != NULL;
    walk.wishes.wander = (uint32_t)MIN(amount, WEIGHT_ONE);
    return walk;
}
