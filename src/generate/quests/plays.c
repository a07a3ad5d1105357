/*
 * Cells between which one can go to and fro, whatever the gates do, make a zone. A key, a gate, a
 * goal or a deadly cell is a zone by itself. Plays are searched on the links between zones: a state
 * is a zone with the gates that are open and the keys that have been picked up.
 *
 * To take each key from which one can come back, and to open each such gate that spends none, loses
 * no win. It hides no trap either, once no link lies ahead that cannot be taken back. Where that is
 * all that matters, only the states that have done so are searched.
 */
#include "generate/quests/plays.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

struct zone {
    uint32_t cell, first_link;
    uint64_t facts, gates, keys;
    bool has_loop;
    bool is_settled; /* whether each link that can be reached from it can be taken back */
    bool is_good;    /* in the latest search: entered by a play that is won, or any if none is */
    uint64_t mark;
};

struct zone_link {
    uint32_t from, to;          /* cells; once all have zones, `to` is a zone */
    const struct stride *gated; /* if it depends on the gates, or else NULL */
    bool is_two_way;
};

struct holdings {
    uint64_t opened, picked;
};

struct zone_state {
    struct holdings has;
    uint32_t zone, next_alike; /* in its bucket */
    uint32_t first_turn;       /* that leads to it */
    uint32_t ways_on;          /* its turns that are not yet known to end in a loss */
    bool can_win, is_doomed;
};

struct zone_turn {
    uint32_t from, next;
};

struct lock_things {
    const struct index *things[2];
    uint64_t bits[2]; /* of its gates, and of its keys */
};

struct zone_plays {
    const struct quest *quest;
    struct mover *mover;
    const struct index *visits;
    struct lock_things *locks;
    uint32_t things[2][MAX_QUEST_GATES], counts[2]; /* item_key() of each gate, and each key */
    bool has_gated_links;
    uint64_t marks;
    LIST(struct zone) zones;
    LIST(struct zone_link) links;
    LIST(struct zone_state) states;
    LIST(struct zone_turn) turns;
    LIST(uint32_t) buckets, queue;
    uint64_t *entered[2]; /* cells: before the move, and after */
    uint64_t *guarded[2]; /* the same for those where a thing to visit might make a gate needed */
    bool is_measured;     /* whether the move has filled the second */
};

bool plays_enter(const struct mover *mover, uint32_t cell)
{
    return cell != NO_CELL && bitset_has(mover->plays->entered[0], cell);
}

const struct index *lock_things(const struct mover *mover, uint32_t lock, bool wants_keys)
{
    return mover->plays->locks[lock].things[wants_keys];
}

/* Gates and keys */

/* All keys of a lock that does not spend them share a bit. False if there are too many. */
static bool number_things(struct zone_plays *plays)
{
    const struct draft *draft = plays->mover->draft;
    const uint32_t locks = draft->stage < plays->mover->stage ? 0 : plays->quest->lock_count;
    for (uint32_t is_key = 0; is_key < 2; is_key++) {
        uint32_t *count = &plays->counts[is_key];
        *count = 0;
        for (uint32_t lock = 0; lock < locks; lock++) {
            plays->locks[lock].bits[is_key] = 0;
            EACH_THING (item, draft->board, plays->locks[lock].things[is_key]) {
                if (*count == MAX_QUEST_GATES)
                    return false;
                plays->locks[lock].bits[is_key] |= UINT64_C(1) << *count;
                plays->things[is_key][(*count)++] = item_key(draft->board, item);
                if (is_key && !plays->quest->locks[lock].is_spent)
                    break;
            }
        }
    }
    return true;
}

static uint64_t bits_at(const struct zone_plays *plays, uint32_t cell, bool is_key)
{
    const struct board *board = plays->mover->draft->board;
    uint64_t bits = 0;
    for (uint32_t lock = 0; plays->counts[is_key] && lock < plays->quest->lock_count; lock++) {
        const struct lock_things *own = &plays->locks[lock];
        struct item items[MOST_ITEMS_IN_CELL];
        for (uint32_t i = items_covering(board, own->things[is_key]->selector, cell, items);
             i-- > 0;)
            for (uint64_t left = own->bits[is_key]; left; left &= left - 1)
                if (plays->things[is_key][word_lowest(left)] == item_key(board, items[i]) ||
                    (is_key && !plays->quest->locks[lock].is_spent))
                    bits |= left & (0 - left);
    }
    return bits;
}

/* Zones */

enum passage { SHUT, FREE, GATED };

/* With `opened`, a move that depends on the gates is judged. Without, it is GATED. */
static enum passage passage_of(const struct zone_plays *plays, const struct stride *stride,
                               uint32_t cell, const uint64_t *opened)
{
    const struct mover *mover = plays->mover;
    enum passage passage = FREE;
    for (uint32_t i = 0; i < stride->need_count; i++) {
        const uint64_t needed = stride->needs[i].facts;
        const uint32_t own = need_cell(mover, cell, &stride->needs[i]);
        uint64_t facts = facts_at(mover, own);
        if ((facts & IS_GATE) && (needed & (IS_OPEN | IS_SOLID)) && i &&
            i + 1 < stride->need_count) {
            passage = opened ? passage : GATED;
            facts = !opened                                 ? facts | IS_SOLID
                    : bits_at(plays, own, false) & ~*opened ? IS_SOLID
                                                            : facts;
        }
        if (!has_facts(facts, needed))
            return SHUT;
    }
    return stride->side == MAX_SIDES || mover_crosses(mover, cell, (enum side)stride->side)
               ? passage
               : SHUT;
}

static bool leads_back(const struct zone_plays *plays, const struct stride *there, uint32_t cell)
{
    const struct mover *mover = plays->mover;
    for (const struct stride *back = mover->strides;
         !mover->has_only_steps && back < mover->strides + mover->stride_count; back++)
        if (strides_are_opposed(back, there) && passage_of(plays, back, cell, NULL) == FREE)
            return true;
    return mover->has_only_steps;
}

enum { ENDS_PLAY = IS_GOAL | IS_DEADLY, STANDS_ALONE = ENDS_PLAY | IS_KEY | IS_GATE };

static void spread_from(struct zone_plays *plays, uint32_t cell, uint32_t number)
{
    const struct mover *mover = plays->mover;
    struct draft *draft = mover->draft;
    struct zone *zone = &plays->zones.at[number];
    for (const struct stride *stride = mover->strides;
         stride < mover->strides + mover->stride_count; stride++) {
        const uint32_t next = need_cell(mover, cell, stride->needs);
        const struct flooded *known = next == NO_CELL ? NULL : flood_find(draft->flood, next);
        if (known && known->value == number && zone->has_loop)
            continue;
        const enum passage passage = passage_of(plays, stride, cell, NULL);
        if (passage == SHUT)
            continue;
        const uint64_t facts = facts_at(mover, next);
        const bool is_two_way = passage == FREE && leads_back(plays, stride, next);
        plays->has_gated_links |= passage == GATED;
        if (is_two_way && !((zone->facts | facts) & STANDS_ALONE)) {
            zone->has_loop = true;
            flood_add(draft, next, number);
        } else {
            BOARD_PUSH(
                draft->board, plays->links,
                (struct zone_link){cell, next, passage == GATED ? stride : NULL, is_two_way});
        }
    }
}

/* The zone of a cell, which is made if it has none yet. */
static uint32_t zone_of(struct zone_plays *plays, uint32_t cell)
{
    struct draft *draft = plays->mover->draft;
    const struct flooded *known = flood_find(draft->flood, cell);
    const uint32_t number = (uint32_t)plays->zones.count;
    if (known)
        return known->value;
    const uint64_t facts = facts_at(plays->mover, cell);
    size_t done = draft->flood->queue.count;
    if (!BOARD_PUSH(draft->board, plays->zones,
                    (struct zone){cell, (uint32_t)plays->links.count, facts,
                                  facts & IS_GATE ? bits_at(plays, cell, false) : 0,
                                  .keys = facts & IS_KEY ? bits_at(plays, cell, true) : 0}))
        return NONE;
    flood_add(draft, cell, number);
    for (; !(facts & ENDS_PLAY) && done < draft->flood->queue.count &&
           board_spend(draft->board, done % 4 == 0);
         done++)
        spread_from(plays, draft->flood->queue.at[done].cell, number);
    return number;
}

/* Leaves in the draft's flood each cell that a play could reach, with its zone. */
static bool find_zones(struct zone_plays *plays)
{
    struct draft *draft = plays->mover->draft;
    plays->zones.count = plays->links.count = 0;
    plays->has_gated_links = false;
    if (!flood_begin(draft))
        return false;
    EACH_THING (item, draft->board, plays->mover->from)
        for (uint32_t i = 0; i < item_size(draft->board, item); i++)
            zone_of(plays, item_cell(draft->board, item, i));
    for (size_t i = 0; i < plays->links.count && board_spend(draft->board, 0); i++) {
        const uint32_t zone = zone_of(plays, plays->links.at[i].to);
        plays->links.at[i].to = zone;
    }
    return board_spend(draft->board, 0);
}

static size_t links_end(const struct zone_plays *plays, uint32_t zone)
{
    return zone + 1 < plays->zones.count ? plays->zones.at[zone + 1].first_link
                                         : plays->links.count;
}

/* The links that leave a zone. The list is NULL until some zone has one. */
#define EACH_LINK(link, plays, zone)                                                               \
    for (const struct zone_link *(link) =                                                          \
             (plays)->links.at ? (plays)->links.at + (plays)->zones.at[zone].first_link : NULL,    \
                                *end = (link) ? (plays)->links.at + links_end(plays, zone) : NULL; \
         (link) != end; (link)++)

/* Links that can be taken back join zones into groups. One with no other way out is settled. */
static void find_settled(struct zone_plays *plays)
{
    struct board *board = plays->mover->draft->board;
    struct zone *zones = plays->zones.at;
    plays->marks++;
    for (uint32_t first = 0; first < plays->zones.count; first++) {
        bool is_settled = true;
        plays->queue.count = 0;
        if (zones[first].mark == plays->marks || !BOARD_PUSH(board, plays->queue, first))
            continue;
        zones[first].mark = plays->marks;
        for (size_t i = 0; i < plays->queue.count; i++) {
            const uint32_t from = plays->queue.at[i];
            EACH_LINK (link, plays, from) {
                const bool ends = zones[link->to].facts & ENDS_PLAY;
                is_settled &= link->is_two_way || (ends && !link->gated);
                if (link->is_two_way && !ends && zones[link->to].mark != plays->marks &&
                    BOARD_PUSH(board, plays->queue, link->to))
                    zones[link->to].mark = plays->marks;
            }
        }
        for (size_t i = 0; i < plays->queue.count; i++)
            zones[plays->queue.at[i]].is_settled = is_settled;
    }
}

/* Plays */

/* Opens the gates of a zone and picks up its keys. False if it cannot be entered. */
static bool enter(const struct zone_plays *plays, const struct zone *zone, uint64_t banned,
                  bool spends, struct holdings *has)
{
    const uint64_t shut = zone->gates & ~has->opened;
    for (uint32_t lock = 0; shut && lock < plays->quest->lock_count; lock++) {
        const uint64_t *bits = plays->locks[lock].bits, keys = has->picked & bits[true];
        if ((shut & bits[false]) &&
            ((shut & banned) || !keys ||
             (plays->quest->locks[lock].is_spent &&
              (!spends || word_count(keys) < word_count((has->opened | shut) & bits[false])))))
            return false;
    }
    *has = (struct holdings){has->opened | shut, has->picked | zone->keys};
    return true;
}

/* Takes all that costs nothing, where that hides nothing. Traps are not sought with a ban. */
static void gather(struct zone_plays *plays, uint32_t start, uint64_t banned, struct holdings *has)
{
    struct board *board = plays->mover->draft->board;
    const bool seeks_wins = (banned || plays->quest->allows_traps) && !plays->has_gated_links;
    if (!plays->counts[true] || (plays->zones.at[start].facts & ENDS_PLAY) ||
        !(seeks_wins || plays->zones.at[start].is_settled))
        return;
    for (uint64_t picked = ~has->picked; picked != has->picked;) {
        picked = has->picked;
        plays->queue.count = 0;
        plays->zones.at[start].mark = ++plays->marks;
        BOARD_PUSH(board, plays->queue, start);
        for (size_t i = 0; i < plays->queue.count && board_spend(board, i % 8 == 0); i++) {
            const uint32_t from = plays->queue.at[i];
            EACH_LINK (link, plays, from) {
                struct zone *zone = &plays->zones.at[link->to];
                if (link->is_two_way && zone->mark != plays->marks && !(zone->facts & ENDS_PLAY) &&
                    enter(plays, zone, banned, false, has)) {
                    zone->mark = plays->marks;
                    BOARD_PUSH(board, plays->queue, link->to);
                }
            }
        }
    }
}

static uint32_t *bucket_of(const struct zone_plays *plays, uint32_t zone, struct holdings has)
{
    const uint64_t hash = has.opened | has.picked ? random_hash(has.opened, has.picked) : 0;
    return &plays->buckets.at[(zone + hash) % plays->buckets.count];
}

/* Sorts the states into so many buckets. False when memory runs out. */
static bool rehash(struct zone_plays *plays, size_t buckets)
{
    if (!board_had_memory(plays->mover->draft->board, LIST_RESERVE(plays->buckets, buckets)))
        return false;
    plays->buckets.count = buckets;
    memset(plays->buckets.at, 0xFF, buckets * sizeof *plays->buckets.at);
    for (uint32_t i = 0; i < plays->states.count; i++) {
        struct zone_state *state = &plays->states.at[i];
        uint32_t *bucket = bucket_of(plays, state->zone, state->has);
        state->next_alike = *bucket;
        *bucket = i;
    }
    return true;
}

/* Records a turn from a state, or NONE, to one that may be new. */
static void turn_to(struct zone_plays *plays, uint32_t from, uint32_t zone, struct holdings has)
{
    struct board *board = plays->mover->draft->board;
    uint32_t *bucket = bucket_of(plays, zone, has);
    uint32_t to = *bucket;
    while (to != NONE && (plays->states.at[to].zone != zone ||
                          memcmp(&plays->states.at[to].has, &has, sizeof has) != 0))
        to = plays->states.at[to].next_alike;
    if (to == NONE) {
        if (!BOARD_PUSH(board, plays->states,
                        (struct zone_state){has, zone, *bucket, .first_turn = NONE}))
            return;
        to = *bucket = (uint32_t)plays->states.count - 1;
    }
    if (from != NONE && BOARD_PUSH(board, plays->turns,
                                   (struct zone_turn){from, plays->states.at[to].first_turn})) {
        plays->states.at[to].first_turn = (uint32_t)plays->turns.count - 1;
        plays->states.at[from].ways_on++;
    }
}

static bool list_states(struct zone_plays *plays, uint32_t start, uint64_t banned)
{
    struct board *board = plays->mover->draft->board;
    const size_t buckets = plays->zones.count << (plays->counts[false] ? 4 : 0);
    struct holdings has = {0, plays->zones.at[start].keys};
    plays->states.count = plays->turns.count = 0;
    if (plays->zones.at[start].gates || !rehash(plays, buckets))
        return false;
    gather(plays, start, banned, &has);
    turn_to(plays, NONE, start, has);
    for (uint32_t i = 0; i < plays->states.count; i++) {
        const struct zone_state state = plays->states.at[i];
        if (i == MOST_PLAY_STATES || !board_spend(board, i % 4 == 0) ||
            (plays->states.count > 2 * plays->buckets.count &&
             !rehash(plays, 2 * plays->states.count)))
            return false;
        EACH_LINK (link, plays, state.zone) {
            const struct zone *zone = &plays->zones.at[link->to];
            has = state.has;
            if ((link->gated && !passage_of(plays, link->gated, link->from, &has.opened)) ||
                !enter(plays, zone, banned, true, &has))
                continue;
            if (has.opened != state.has.opened || !link->is_two_way)
                gather(plays, link->to, banned, &has);
            turn_to(plays, i, link->to, has);
        }
    }
    return board_spend(board, 0);
}

/* Backward from the ends: one turn to a win is enough, and all turns must lead to a loss. */
static void find_ends(struct zone_plays *plays)
{
    struct board *board = plays->mover->draft->board;
    struct zone_state *states = plays->states.at;
    plays->queue.count = 0;
    for (uint32_t i = 0; i < plays->states.count; i++) {
        const uint64_t facts = plays->zones.at[states[i].zone].facts;
        states[i].can_win = facts & IS_GOAL;
        states[i].is_doomed = (facts & ENDS_PLAY) == IS_DEADLY;
        if (facts & ENDS_PLAY)
            BOARD_PUSH(board, plays->queue, i);
    }
    for (size_t i = 0; i < plays->queue.count; i++) {
        const struct zone_state *to = &states[plays->queue.at[i]];
        for (uint32_t turn = to->first_turn; turn != NONE; turn = plays->turns.at[turn].next) {
            struct zone_state *from = &states[plays->turns.at[turn].from];
            if (from->can_win ||
                (to->is_doomed && (--from->ways_on || plays->zones.at[from->zone].has_loop)))
                continue;
            from->can_win = to->can_win;
            from->is_doomed = to->is_doomed;
            BOARD_PUSH(board, plays->queue, plays->turns.at[turn].from);
        }
    }
}

/* All plays from a cell in which some gates never open. Returns whether one is won. */
static bool search_plays(struct zone_plays *plays, uint32_t cell, uint64_t banned)
{
    if (!list_states(plays, zone_of(plays, cell), banned))
        plays->states.count = 0;
    find_ends(plays);
    const bool is_won = plays->states.count && plays->states.at->can_win;
    for (size_t i = 0; i < plays->zones.count; i++)
        plays->zones.at[i].is_good = false;
    for (size_t i = 0; i < plays->states.count; i++)
        plays->zones.at[plays->states.at[i].zone].is_good |= !is_won || plays->states.at[i].can_win;
    return is_won;
}

static bool is_visited(const struct zone_plays *plays, struct item item)
{
    const struct draft *draft = plays->mover->draft;
    for (uint32_t i = 0; i < item_size(draft->board, item); i++) {
        const struct flooded *known = flood_find(draft->flood, item_cell(draft->board, item, i));
        if (known && plays->zones.at[known->value].is_good)
            return true;
    }
    return false;
}

/* Flaws */

static void report(struct tracker *tracker, enum flaw flaw, uint32_t detail, uint32_t amount)
{
    draft_report(tracker->mover->draft, tracker, flaw_key(flaw, detail), amount);
}

/* A long fall into a pit is one trap: only where a play can stay is reported, if there is such. */
static void report_traps(struct tracker *tracker)
{
    const struct zone_plays *plays = tracker->mover->plays;
    uint32_t any = NO_CELL;
    bool has_reported = false;
    for (size_t i = 0; i < plays->states.count; i++) {
        const struct zone_state *state = &plays->states.at[i];
        const struct zone *zone = &plays->zones.at[state->zone];
        if (state->can_win || state->is_doomed)
            continue;
        any = zone->cell;
        if (zone->has_loop || state->ways_on == 0) {
            has_reported = true;
            report(tracker, FLAW_TRAP, zone->cell, UNIT);
        }
    }
    if (any != NO_CELL && !has_reported)
        report(tracker, FLAW_TRAP, any, UNIT);
}

/* Marks the cells that no play of the latest search enters and then wins. */
static void mark_guarded(struct zone_plays *plays)
{
    const struct draft *draft = plays->mover->draft;
    for (size_t i = 0; i < draft->flood->queue.count; i++)
        if (!plays->zones.at[draft->flood->queue.at[i].value].is_good)
            bitset_add(plays->guarded[1], draft->flood->queue.at[i].cell);
    board_spend(draft->board, draft->flood->queue.count / 64);
}

/* Returns the gates without each of which the first demand fails from this start. */
static uint64_t judge_gates(struct tracker *tracker, uint32_t cell, uint64_t needed)
{
    struct zone_plays *plays = tracker->mover->plays;
    const struct board *board = plays->mover->draft->board;
    uint64_t later = 0;
    for (uint32_t lock = plays->quest->lock_count; plays->quest->is_ordered && lock-- > 0;) {
        if (later)
            search_plays(plays, cell, plays->locks[lock].bits[false]);
        for (size_t i = 0; later && i < plays->states.count; i++)
            if (plays->states.at[i].has.opened & later)
                report(tracker, FLAW_DISORDER, lock, FLAW_AMOUNT);
        later |= plays->locks[lock].bits[false];
    }
    for (uint32_t gate = 0; plays->quest->gates_are_needed && gate < plays->counts[false]; gate++) {
        bool holds = !(needed >> gate & 1) && search_plays(plays, cell, UINT64_C(1) << gate);
        EACH_THING (item, board, plays->visits)
            holds = holds && (is_visited(plays, item) ||
                              violations_get(&tracker->violations,
                                             flaw_key(FLAW_UNVISITED, item_key(board, item))));
        needed |= (uint64_t)!holds << gate;
        if (holds)
            mark_guarded(plays);
    }
    return needed;
}

/* The more gates stay shut, the further a start is from a win. */
static uint64_t judge_start(struct tracker *tracker, uint32_t cell, uint64_t needed, bool is_first)
{
    struct zone_plays *plays = tracker->mover->plays;
    const struct draft *draft = plays->mover->draft;
    const bool is_won = search_plays(plays, cell, 0);
    uint32_t opened = 0;
    for (size_t i = 0; i < draft->flood->queue.count; i++) {
        const struct flooded own = draft->flood->queue.at[i];
        if (!plays->zones.at[own.value].is_good)
            bitset_remove(plays->entered[1], own.cell);
        else if (is_first)
            bitset_add(plays->entered[1], own.cell);
    }
    EACH_THING (item, draft->board, plays->visits)
        if (!is_visited(plays, item))
            report(tracker, FLAW_UNVISITED, item_key(draft->board, item), UNIT);
    if (is_won && !plays->quest->allows_traps)
        report_traps(tracker);
    if (is_won)
        return plays->counts[false] ? judge_gates(tracker, cell, needed) : 0;
    for (size_t i = 0; i < plays->states.count; i++)
        opened = MAX(opened, word_count(plays->states.at[i].has.opened));
    report(tracker, FLAW_UNWON, cell, UNWON_AMOUNT + (plays->counts[false] - opened) * FLAW_AMOUNT);
    return UINT64_MAX;
}

static void measure(struct draft *draft, struct tracker *tracker)
{
    struct zone_plays *plays = tracker->mover->plays;
    const struct board *board = draft->board;
    uint64_t needed = plays->quest->gates_are_needed ? 0 : UINT64_MAX;
    uint32_t starts = 0;
    draft_clear_reports(draft, tracker);
    memset(plays->entered[1], 0, bitset_words(board->cells) * sizeof *plays->entered[1]);
    memset(plays->guarded[1], 0, bitset_words(board->cells) * sizeof *plays->guarded[1]);
    plays->is_measured = true;
    if (!index_count(plays->mover->from) || !number_things(plays) || !find_zones(plays)) {
        report(tracker, FLAW_UNWON, NO_CELL, 4 * UNWON_AMOUNT);
        EACH_THING (item, board, plays->visits)
            report(tracker, FLAW_UNVISITED, item_key(board, item), UNIT);
        return;
    }
    if (plays->counts[true])
        find_settled(plays);
    EACH_THING (item, board, plays->mover->from)
        for (uint32_t i = 0; i < item_size(board, item); i++)
            needed = judge_start(tracker, item_cell(board, item, i), needed, starts++ == 0);
    for (uint32_t gate = 0; gate < plays->counts[false]; gate++)
        if (!(needed >> gate & 1))
            report(tracker, FLAW_NEEDLESS, plays->things[false][gate], FLAW_AMOUNT);
}

/* Whether the changes may take away what a gate is there for, or give a needless one something. */
static bool gates_are_concerned(const struct draft *draft, const struct tracker *tracker)
{
    const struct zone_plays *plays = tracker->mover->plays;
    bool are = false;
    EACH_CHANGE (change, draft)
        are |= (tracker->mover->facts[change->old_face].chosen & IS_VISIT) ||
               bitset_has(plays->guarded[0], change->cell);
    return are && plays->quest->lock_count && plays->quest->gates_are_needed;
}

/* Tiles to visit come and go without changing any play. */
static bool update(struct draft *draft, struct tracker *tracker)
{
    const struct mover *mover = tracker->mover;
    const struct zone_plays *plays = mover->plays;
    if (mover_is_concerned(mover, gates_are_concerned(draft, tracker) ? 0 : IS_VISIT)) {
        measure(draft, tracker);
        return board_spend(draft->board, 1);
    }
    EACH_CHANGE (change, draft) {
        const uint32_t face = change_new_face(draft, change);
        const struct item item = {change->cell, face, change->layer, false};
        report(tracker, FLAW_UNVISITED, item_key(draft->board, item),
               selector_has(&plays->quest->visit, item_part(draft->board, item)) &&
                       !plays_enter(mover, change->cell)
                   ? UNIT
                   : 0);
    }
    return true;
}

static void settle(struct draft *draft, struct tracker *tracker, bool keep)
{
    struct zone_plays *plays = tracker->mover->plays;
    uint64_t *entered = plays->entered[0], *guarded = plays->guarded[0];
    (void)draft;
    if (keep && plays->is_measured) {
        plays->entered[0] = plays->entered[1];
        plays->entered[1] = entered;
        plays->guarded[0] = plays->guarded[1];
        plays->guarded[1] = guarded;
    }
    plays->is_measured = false;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    measure(draft, tracker);
    settle(draft, tracker, true);
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    const struct quest *quest = &tracker->constraint->quest;
    if (!mover_start(draft, tracker))
        return false;
    struct zone_plays *plays = tracker->mover->plays = BOARD_NEW(board, struct zone_plays, 1);
    if (!plays)
        return false;
    *plays = (struct zone_plays){quest, tracker->mover, index_for(draft, &quest->visit),
                                 .locks = BOARD_NEW(board, struct lock_things, quest->lock_count)};
    for (uint32_t i = 0; i < 2; i++) {
        plays->entered[i] = BOARD_NEW(board, uint64_t, bitset_words(board->cells));
        plays->guarded[i] = BOARD_NEW(board, uint64_t, bitset_words(board->cells));
    }
    for (uint32_t lock = 0; plays->locks && lock < quest->lock_count; lock++) {
        plays->locks[lock].things[false] = index_for(draft, &quest->locks[lock].gate);
        plays->locks[lock].things[true] = index_for(draft, &quest->locks[lock].key);
    }
    return !board->arena.failed && !board->out_of_memory;
}

static void free_plays(struct tracker *tracker)
{
    struct zone_plays *plays = tracker->mover ? tracker->mover->plays : NULL;
    mover_free(tracker->mover);
    if (!plays)
        return;
    free(plays->zones.at);
    free(plays->links.at);
    free(plays->states.at);
    free(plays->turns.at);
    free(plays->buckets.at);
    free(plays->queue.at);
}

const struct tracker_steps quest_steps = {start, recount, update, .settle = settle,
                                          .free = free_plays};
