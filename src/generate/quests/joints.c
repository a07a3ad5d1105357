/*
 * A joint is a counted thing of the ground by which one gets from one room to another: a gate, a
 * chute that a move names, or an open arch. They were placed with no regard to the play. Kruskal's
 * algorithm makes a tree of them, gates first. One that is left over goes to a wall between rooms
 * that are not joined yet, or else to where it leads round no gate.
 */
#include <stdlib.h>

#include "generate/quests/gates.h"
#include "generate/quests/locks.h"
#include "generate/search/edits.h"

enum joint_kind { JOINT_GATE, JOINT_NAMED, JOINT_OPEN, JOINT_KINDS };

struct joint {
    struct item item;
    enum joint_kind kind;
    uint32_t rooms[2]; /* the same, if it lies between none or something stands in its way */
    bool is_spare;
};

/* Two forests of disjoint sets: of the rooms that the tree joins, and that its open joints do. */
enum { BY_ANY, BY_OPEN };

struct joined_room {
    uint32_t size, parents[2];
};

struct floor_plan {
    struct search *search;
    struct mover *mover;
    uint32_t *labels; /* of each cell: 1 + its room, or 0 */
    LIST(struct joined_room) rooms;
    LIST(struct joint) joints;
    LIST(struct joint) sites; /* cells that have a room on two opposite sides */
};

static bool is_joint_tile(const struct floor_plan *plan, uint32_t cell)
{
    const struct board *board = plan->search->board;
    const uint32_t face = board->layers->grid[cell];
    const uint64_t facts = plan->mover->facts[face].chosen;
    return (facts & IS_GATE) ||
           ((board->roles[face] & ROLE_SCARCE) && board->scenario->faces[face].piece == BLANK &&
            !(facts & (IS_THING | IS_DEADLY)) && facts);
}

/* What stands on the ground has no say. */
static bool is_floor(const struct floor_plan *plan, uint32_t cell)
{
    return cell != NO_CELL && !plan->labels[cell] && !is_joint_tile(plan, cell) &&
           (plan->mover->facts[plan->search->board->layers->grid[cell]].chosen & (IS_OPEN - 1));
}

static void label_rooms(struct floor_plan *plan)
{
    struct search *search = plan->search;
    struct board *board = search->board;
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 8 == 0); cell++) {
        search->cells.count = 0;
        if (!is_floor(plan, cell) || !BOARD_PUSH(board, search->cells, cell) ||
            !BOARD_PUSH(board, plan->rooms, (struct joined_room){0}))
            continue;
        plan->labels[cell] = (uint32_t)plan->rooms.count;
        for (size_t i = 0; i < search->cells.count; i++)
            EACH_SIDE (side, board->map) {
                const uint32_t next = board_step(board, search->cells.at[i], side);
                if (is_floor(plan, next) && BOARD_PUSH(board, search->cells, next))
                    plan->labels[next] = plan->labels[cell];
            }
        plan->rooms.at[plan->rooms.count - 1].size = (uint32_t)search->cells.count;
    }
}

/* Whether a cell has different rooms, of some size, on two opposite sides. */
static bool lies_between(const struct floor_plan *plan, uint32_t cell, struct joint *joint)
{
    const struct board *board = plan->search->board;
    EACH_SIDE (side, board->map) {
        const uint32_t first = board_step(board, cell, side);
        const uint32_t second = board_step(board, cell, board_opposite(board, side));
        if (first == NO_CELL || second == NO_CELL || !plan->labels[first] ||
            plan->labels[first] >= plan->labels[second])
            continue;
        const uint32_t one = plan->labels[first] - 1, other = plan->labels[second] - 1;
        if (MIN(plan->rooms.at[one].size, plan->rooms.at[other].size) >= SMALLEST_ZONE) {
            joint->rooms[0] = one;
            joint->rooms[1] =
                has_facts(facts_at(plan->mover, first) & facts_at(plan->mover, second),
                          IS_OPEN | IS_SAFE)
                    ? other
                    : one;
            return true;
        }
    }
    return false;
}

/* A piece is listed for its first cell. */
static void find_joints(struct floor_plan *plan)
{
    struct board *board = plan->search->board;
    plan->joints.count = plan->sites.count = 0;
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 32 == 0); cell++) {
        struct joint joint = {.item.cell = cell};
        const uint64_t facts = plan->mover->facts[board->layers->grid[cell]].chosen;
        if (plan->labels[cell] || !(lies_between(plan, cell, &joint) || (facts & IS_GATE)))
            continue;
        if (!is_joint_tile(plan, cell)) {
            if (joint.rooms[0] != joint.rooms[1])
                BOARD_PUSH(board, plan->sites, joint);
            continue;
        }
        joint.item = placement_at(board, 0, cell, board->layers->grid[cell]);
        joint.kind = facts & IS_GATE ? JOINT_GATE : facts & IS_THROUGH ? JOINT_OPEN : JOINT_NAMED;
        if (joint.item.cell == cell)
            BOARD_PUSH(board, plan->joints, joint);
    }
}

static uint32_t root_of(const struct floor_plan *plan, uint32_t forest, uint32_t room)
{
    struct joined_room *rooms = plan->rooms.at;
    while (rooms[room].parents[forest] != room)
        room = rooms[room].parents[forest] = rooms[rooms[room].parents[forest]].parents[forest];
    return room;
}

static bool are_joined(const struct floor_plan *plan, uint32_t forest, const struct joint *joint)
{
    return root_of(plan, forest, joint->rooms[0]) == root_of(plan, forest, joint->rooms[1]);
}

static void unite(const struct floor_plan *plan, uint32_t forest, const struct joint *joint)
{
    const uint32_t root = root_of(plan, forest, joint->rooms[1]);
    plan->rooms.at[root_of(plan, forest, joint->rooms[0])].parents[forest] = root;
}

#define EACH_JOINT(each, list) EACH_IN (struct joint, each, list)

static void grow_tree(const struct floor_plan *plan, bool has_gates_last)
{
    for (uint32_t room = 0; room < plan->rooms.count; room++)
        plan->rooms.at[room].parents[BY_ANY] = plan->rooms.at[room].parents[BY_OPEN] = room;
    for (enum joint_kind kind = JOINT_GATE; kind < JOINT_KINDS; kind++)
        EACH_JOINT (each, plan->joints) {
            if (each->kind != (has_gates_last ? JOINT_OPEN - kind : kind))
                continue;
            each->is_spare = are_joined(plan, BY_ANY, each);
            unite(plan, BY_ANY, each);
            if (each->kind == JOINT_OPEN && !each->is_spare)
                unite(plan, BY_OPEN, each);
        }
}

/* With `joins`, to a site between two parts of the tree. Else to one that leads round no gate. */
static bool move_joint(struct floor_plan *plan, const struct joint *joint, bool joins)
{
    struct search *search = plan->search;
    for (uint32_t try = 0; try < WALLS_TRIED && board_spend(search->board, plan->sites.count / 16);
         try++) {
        const struct joint *site = NULL;
        uint32_t seen = 0;
        EACH_JOINT (each, plan->sites)
            if ((joins ? !are_joined(plan, BY_ANY, each) : are_joined(plan, BY_OPEN, each)) &&
                search_chance(search, ++seen))
                site = each;
        if (!site)
            return false;
        const struct wanted wanted = {.box = cell_box(search->board->map, site->item.cell)};
        if (keep_within(search,
                        lift_gate(search, plan->mover, joint->item, false) &&
                            put_gate(search, joint->item, wanted).cell != NO_CELL,
                        0))
            return true;
    }
    return false;
}

/* A gate among gates alone changes places with an open joint of the tree. */
static bool trade_places(struct floor_plan *plan, const struct joint *gate)
{
    struct search *search = plan->search;
    const struct joint *other = NULL;
    uint32_t seen = 0;
    EACH_JOINT (each, plan->joints)
        if (each->kind == JOINT_OPEN && !each->is_spare && search_chance(search, ++seen))
            other = each;
    return other && gate->rooms[0] != gate->rooms[1] &&
           keep_within(search,
                       swap_gates(search, plan->mover, gate->item, other->item).cell != NO_CELL, 0);
}

static bool leads_round(const struct floor_plan *plan, const struct joint *joint)
{
    return joint->is_spare && joint->kind != JOINT_NAMED &&
           (joint->kind == JOINT_GATE || !are_joined(plan, BY_OPEN, joint));
}

/* Returns whether it has changed anything. A gate may fit a wall that the others do not. */
static bool use_a_spare(struct floor_plan *plan, bool needs_gates)
{
    struct search *search = plan->search;
    for (uint32_t pass = 0; pass < 2; pass++) {
        grow_tree(plan, pass);
        EACH_JOINT (each, plan->joints)
            if (each->is_spare && move_joint(plan, each, true))
                return true;
    }
    grow_tree(plan, false);
    EACH_JOINT (each, plan->joints)
        if (needs_gates && leads_round(plan, each) &&
            (each->kind == JOINT_GATE
                 ? trade_places(plan, each)
                 : keep_within(search, lift_gate(search, plan->mover, each->item, false), 0) ||
                       move_joint(plan, each, false)))
            return true;
    return false;
}

static struct joining sum_up(const struct floor_plan *plan)
{
    struct joining joining = {0};
    uint32_t parts = 0;
    bool has_bypass = false;
    EACH_JOINT (each, plan->joints) {
        has_bypass |= each->is_spare && (each->kind != JOINT_OPEN || leads_round(plan, each));
        joining.cutting_gates += each->kind == JOINT_GATE;
    }
    for (uint32_t room = 0; room < plan->rooms.count; room++)
        parts += root_of(plan, BY_ANY, room) == room && plan->rooms.at[room].size >= SMALLEST_ZONE;
    joining.cutting_gates = has_bypass ? 0 : joining.cutting_gates;
    joining.is_split = has_bypass && parts > 1;
    return joining;
}

struct joining join_rooms(struct search *search, const struct tracker *tracker)
{
    struct board *board = search->board;
    struct floor_plan plan = {search, .mover = tracker->mover};
    if (!tracker->mover->has_steps || tracker->mover->graph.walk->via || board->map->symmetry)
        return (struct joining){0};
    plan.labels = memory_new(board->cells, sizeof *plan.labels);
    if (!board_had_memory(board, plan.labels))
        return (struct joining){0};
    label_rooms(&plan);
    for (size_t moves = 0; plan.rooms.count && board_spend(board, 0); moves++) {
        find_joints(&plan);
        grow_tree(&plan, false);
        if (moves > 2 * plan.joints.count ||
            !use_a_spare(&plan, tracker->constraint->quest.gates_are_needed))
            break;
    }
    const struct joining joining = sum_up(&plan);
    free(plan.labels);
    free(plan.rooms.at);
    free(plan.joints.at);
    free(plan.sites.at);
    return joining;
}
