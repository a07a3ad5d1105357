/* Quests and travels on random layouts, against a search of every state that a play can be in. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "scenario/kinds.h"
#include "scenario/moves.h"
#include "scenario/quest/quest.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"

enum { WIDTH = 5, HEIGHT = 3, CELLS = WIDTH * HEIGHT, MOST = 4, MOST_MOVES = 16 };
enum { STATES = CELLS << 2 * MOST, LAYOUTS = 250 };

static const char parts[] =
    "[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n[tile lava]\nglyph = ~\n"
    "[tile red]\nglyph = R\n[tile blue]\nglyph = B\n[piece wide]\nglyph = W\nshape = |WW|\n"
    "[tile start]\nglyph = S\nlayer = top\n[tile goal]\nglyph = G\nlayer = top\n"
    "[tile chest]\nglyph = $\nlayer = top\n[tile bars]\nglyph = =\nlayer = top\n"
    "[tile r]\nglyph = r\nlayer = top\n[tile b]\nglyph = b\nlayer = top\n"
    "[move east]\nshape = |AB|\n[move upright]\nshape =\n |A|\n |B|\n"
    "[move side]\nmirror = yes\nshape = |AB|\n[move any]\nrotate = yes\nshape = |AB|\n"
    "[move walk]\nmirror = yes\nshape =\n |AB|\n |#?|\n[move up]\nshape =\n |B|\n |A|\n"
    "[move leap]\nrotate = yes\nsteps = 3\nshape = |A.B|\n"
    "[move vault]\nmirror = yes\nsteps = 2\nshape = |A#B|\n";

static const char *const move_lists[] = {"step",
                                         "step",
                                         "east upright up",
                                         "side upright",
                                         "any vault",
                                         "walk upright up",
                                         "east leap",
                                         "side upright vault"};

/* A state is a cell, then a bit for each open gate, then one for each key that was picked up. */
struct game {
    struct survey survey;
    const struct quest *quest;
    struct roster starts, visits;
    uint32_t gates[CELLS], keys[CELLS], lock_gates[2], lock_keys[2], gate_count, key_count;
    bool is_ground[CELLS], is_goal[CELLS], is_end[CELLS];
    uint32_t barred;
    bool is_disordered;
    /* The states of the plays from one start, in the order in which they were found. */
    uint32_t count, queue[STATES], places[STATES], nexts[STATES][MOST_MOVES], next_counts[STATES];
    bool wins[STATES], is_doomed[STATES];
};

static void mark_things(struct game *game, const struct selector *selector, uint32_t *cells,
                        uint32_t *count, uint32_t *lock)
{
    struct roster things;
    roster_of(&game->survey, selector, NO_AREAS, &things);
    for (uint32_t t = 0; t < things.count; t++, ++*count) {
        *lock |= 1U << *count;
        for (uint32_t i = 0; i < things.at[t].size; i++)
            cells[things.at[t].cells[i]] |= 1U << *count;
    }
}

static void set_up(struct game *game)
{
    const struct survey *survey = &game->survey;
    const struct quest *quest = game->quest;
    memset(game->gates, 0, offsetof(struct game, count) - offsetof(struct game, gates));
    roster_of(survey, &quest->from, NO_AREAS, &game->starts);
    roster_of(survey, &quest->visit, NO_AREAS, &game->visits);
    for (uint32_t i = 0; i < quest->lock_count; i++) {
        mark_things(game, &quest->locks[i].gate, game->gates, &game->gate_count,
                    &game->lock_gates[i]);
        mark_things(game, &quest->locks[i].key, game->keys, &game->key_count, &game->lock_keys[i]);
    }
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        game->is_goal[cell] = survey_covers(survey, &quest->to, cell);
        game->is_end[cell] = game->is_goal[cell] || survey_matches(survey, &quest->deadly, cell);
        game->is_ground[cell] = game->is_end[cell] || game->gates[cell] || game->keys[cell] ||
                                survey_matches(survey, &quest->walk.through, cell) ||
                                survey_covers(survey, &quest->from, cell) ||
                                survey_covers(survey, &quest->visit, cell);
    }
}

static bool picture_fits(const struct game *game, const struct posed_move *move, uint32_t from,
                         uint32_t open)
{
    for (uint32_t i = 0; i < move->cell_count; i++) {
        const uint32_t cell =
            map_offset(&game->survey.scenario->map, from, move->cells[i].x, move->cells[i].y);
        if (cell == NO_CELL || (game->is_ground[cell] && !(game->gates[cell] & ~open)) !=
                                   (move->cells[i].need == NEED_WALKABLE))
            return false;
    }
    return true;
}

/* The state after a move, or STATES. */
static uint32_t after_move(struct game *game, uint32_t state, const struct posed_move *move)
{
    const uint32_t from = state >> 2 * MOST, open = state >> MOST & 15, keys = state & 15;
    const uint32_t to = map_offset(&game->survey.scenario->map, from, move->dx, move->dy);
    if (game->is_end[from] || to == NO_CELL || !game->is_ground[to] ||
        game->gates[to] & game->barred || !picture_fits(game, move, from, open))
        return STATES;
    const uint32_t now = open | game->gates[to];
    for (uint32_t i = 0; i < game->quest->lock_count; i++) {
        const uint32_t used = word_count(now & game->lock_gates[i]);
        if (word_count(keys & game->lock_keys[i]) <
            (game->quest->locks[i].is_spent ? used : !!used))
            return STATES;
    }
    game->is_disordered |= now & game->lock_gates[1] && !(now & game->lock_gates[0]);
    return to << 2 * MOST | now << MOST | keys | game->keys[to];
}

static void explore(struct game *game, uint32_t start)
{
    const struct move_table *table = &game->quest->moves;
    game->queue[0] = start << 2 * MOST | game->keys[start];
    game->places[game->queue[0]] = 0;
    game->count = 1;
    for (uint32_t s = 0; s < game->count; s++) {
        game->wins[s] = game->is_goal[game->queue[s] >> 2 * MOST];
        game->is_doomed[s] = game->is_end[game->queue[s] >> 2 * MOST] && !game->wins[s];
        game->next_counts[s] = 0;
        for (uint32_t m = 0; m < table->count; m++) {
            const uint32_t next = after_move(game, game->queue[s], &table->moves[m]);
            if (next == STATES)
                continue;
            if (game->places[next] >= game->count || game->queue[game->places[next]] != next)
                game->queue[game->places[next] = game->count++] = next;
            game->nexts[s][game->next_counts[s]++] = game->places[next];
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t s = game->count; s-- > 0;) {
            bool wins = false, is_doomed = game->next_counts[s] > 0;
            for (uint32_t i = 0; i < game->next_counts[s]; i++) {
                wins |= game->wins[game->nexts[s][i]];
                is_doomed &= game->is_doomed[game->nexts[s][i]];
            }
            has_changed |= (wins && !game->wins[s]) || (is_doomed && !game->is_doomed[s]);
            game->wins[s] |= wins;
            game->is_doomed[s] |= is_doomed;
        }
    }
}

/* All but `needed`. */
static enum quest_flaw play_from_each_start(struct game *game)
{
    bool has_trap = false;
    for (uint32_t t = 0; t < game->starts.count; t++) {
        explore(game, game->starts.at[t].cells[0]);
        bool is_entered[CELLS] = {0};
        for (uint32_t s = 0; s < game->count; s++) {
            is_entered[game->queue[s] >> 2 * MOST] |= game->wins[s];
            has_trap |= !game->wins[s] && !game->is_doomed[s];
        }
        if (!game->wins[0])
            return QUEST_UNWINNABLE;
        for (uint32_t v = 0; v < game->visits.count; v++)
            if (!is_entered[game->visits.at[v].cells[0]])
                return QUEST_UNVISITED;
    }
    if (has_trap && !game->quest->allows_traps)
        return QUEST_TRAP;
    return game->is_disordered && game->quest->is_ordered ? QUEST_OUT_OF_ORDER : QUEST_HOLDS;
}

static enum quest_flaw play_everything(struct game *game)
{
    for (uint32_t t = 0; t < game->starts.count; t++)
        if (game->gates[game->starts.at[t].cells[0]])
            return QUEST_START_ON_GATE;
    enum quest_flaw flaw = game->starts.count ? play_from_each_start(game) : QUEST_NO_START;
    for (uint32_t g = 0;
         flaw == QUEST_HOLDS && game->quest->gates_are_needed && g < game->gate_count; g++) {
        game->barred = 1U << g;
        const enum quest_flaw without = play_from_each_start(game);
        flaw =
            without == QUEST_UNWINNABLE || without == QUEST_UNVISITED ? flaw : QUEST_NEEDLESS_GATE;
    }
    game->barred = 0;
    return flaw;
}

static bool gives_a_winning_play_if_there_is_one(struct game *game)
{
    struct play play;
    const enum outcome outcome = find_winning_play(&game->survey, game->quest, &play);
    if (game->starts.count == 0 || game->gates[game->starts.at[0].cells[0]])
        return outcome == OUTCOME_NONE;
    explore(game, game->starts.at[0].cells[0]);
    if (outcome != OUTCOME_FOUND)
        return outcome == OUTCOME_NONE && !game->wins[0];
    uint32_t state = 0;
    for (uint32_t i = 1; i < play.count; i++) {
        uint32_t n = 0;
        while (n < game->next_counts[state] &&
               game->queue[game->nexts[state][n]] >> 2 * MOST != play.cells[i])
            n++;
        if (n == game->next_counts[state])
            return false;
        state = game->nexts[state][n];
    }
    return play.cells[0] == game->starts.at[0].cells[0] &&
           game->is_goal[play.cells[play.count - 1]];
}

/* By Bellman and Ford, for a quest without locks that says the same as the travel. */
static bool gives_the_lengths(struct game *game, const struct travel *travel)
{
    struct roster from;
    const int64_t *found = travel_lengths(&game->survey, travel, &from);
    int64_t lengths[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++)
        lengths[cell] = game->is_goal[cell] ? 0 : NO_LENGTH;
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        for (uint32_t m = 0; m < travel->moves.count; m++) {
            const uint32_t next = after_move(game, i % CELLS << 2 * MOST, &travel->moves.moves[m]);
            if (next != STATES && game->is_ground[i % CELLS] &&
                lengths[next >> 2 * MOST] != NO_LENGTH)
                lengths[i % CELLS] = MIN(lengths[i % CELLS],
                                         lengths[next >> 2 * MOST] + travel->moves.moves[m].steps);
        }
    }
    for (uint32_t t = 0; t < from.count; t++)
        if (found[t] != lengths[from.at[t].cells[0]])
            return false;
    return from.count == game->starts.count;
}

static void scatter(struct random *random, char *rows, const char *glyphs, uint64_t tries)
{
    while (tries-- > 0) {
        const uint64_t cell = random_below(random, CELLS);
        rows[cell + cell / WIDTH] = glyphs[random_below(random, strlen(glyphs))];
    }
}

/* At most MOST gates and keys. */
static const char *random_rows(struct random *random, char rows[2 * (CELLS + HEIGHT)])
{
    char *top = rows + CELLS + HEIGHT;
    static const char empty[2 * (CELLS + HEIGHT)] = ".....|.....|.....|     |     |     ";
    memcpy(rows, empty, sizeof empty);
    scatter(random, rows, "####~", random_below(random, 9));
    scatter(random, rows, "RRB", random_below(random, 3));
    if (random_below(random, 4) == 0)
        memset(rows + 1 + (WIDTH + 1) * random_below(random, HEIGHT), 'W', 2);
    scatter(random, top, "$=", random_below(random, 2));
    scatter(random, top, "rrb", 1 + random_below(random, MOST));
    scatter(random, top, "G", 1 + random_below(random, 5) / 4);
    scatter(random, top, "S", 1 + random_below(random, 5) / 4);
    return rows;
}

static void load_round(struct scenario *scenario, struct random *random, const char *moves)
{
    const uint64_t bits = random_below(random, 256);
    const char *const walk =
        test_text("from = start\nto = goal\nthrough = floor\ndeadly = lava\nmoves = %s\n", moves);
    scenario_from_text(
        scenario,
        test_text(
            "[map]\nsize = 5x3\nlayers = ground top\nwrap = %s\n%s"
            "[lock red]\ngate = red wide\nkey = r\nspent = %d\n"
            "[lock blue]\ngate = blue bars\nkey = b\nspent = %d\n"
            "[quest]\n%svisit = chest\nlocks = red blue\ntraps = %d\nneeded = %d\norder = %d\n"
            "[quest]\n%s[path]\n%s",
            bits % 8 ? "none" : "x", parts, (int)(bits >> 3 & 1), (int)(bits >> 4 & 1), walk,
            bits % 8 == 1, (int)(bits >> 5 & 1), (int)(bits >> 6 & 1), walk, walk));
}

START_TEST(a_quest_is_judged_as_by_playing_it_in_every_way)
{
    struct game *game = calloc(1, sizeof *game);
    uint32_t met[QUEST_NEEDLESS_GATE + 1] = {0};
    for (uint64_t round = 0; round < 4 * COUNT_OF(move_lists); round++) {
        struct random random = random_stream((uint64_t)_i, round, 0);
        struct scenario scenario;
        const char *moves = move_lists[round % COUNT_OF(move_lists)];
        load_round(&scenario, &random, moves);
        for (uint32_t i = 0; i < LAYOUTS; i++) {
            struct layout layout;
            struct arena arena = {0};
            struct budget work = budget_new(NULL, NO_NODE_LIMIT);
            char rows[2 * (CELLS + HEIGHT)];
            layout_from_text(&layout, &scenario, random_rows(&random, rows));
            game->survey = (struct survey){&scenario, &layout, &arena, &work};
            game->quest = &as_quest(&scenario.rules[0])->quest;
            set_up(game);
            const enum quest_flaw flaw = play_everything(game);
            met[flaw]++;
            if (judge_quest(&game->survey, game->quest).flaw != flaw ||
                !gives_a_winning_play_if_there_is_one(game))
                ck_abort_msg("flaw %d in %s, by %s in round %d", flaw, rows, moves, (int)round);
            game->quest = &as_quest(&scenario.rules[1])->quest;
            set_up(game);
            if (i % 8 == 0 && !gives_the_lengths(game, &as_path(&scenario.rules[2])->travel))
                ck_abort_msg("lengths in %s, by %s", rows, moves);
            arena_free(&arena);
            layout_free(&layout);
        }
        scenario_free(&scenario);
    }
    free(game);
    ck_assert_uint_gt(met[QUEST_HOLDS], 100);
    for (uint32_t flaw = QUEST_START_ON_GATE; flaw < COUNT_OF(met); flaw++)
        ck_assert_uint_gt(met[flaw], 3);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *rounds = getenv("INLAY_ROUNDS");
    tcase_add_loop_test(tests, a_quest_is_judged_as_by_playing_it_in_every_way, 0,
                        rounds ? (int)strtol(rounds, NULL, 10) : 1);
}
