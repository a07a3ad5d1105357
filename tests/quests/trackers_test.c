/* Holds the trackers of quests and of paths with moves to the verifier, and to a recount. */
#include <inttypes.h>
#include <stdlib.h>

#include "generate/search/anneal.h"
#include "generate/search/edits.h"
#include "support/files.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

enum { SCENARIOS = 100, MOVES = 250 };

static const char PARTS[] =
    "[tile floor]\n[tile wall]\n[tile lava]\n[tile ladder]\n[tile door]\n"
    "[tile start]\nlayer = things\n[tile goal]\nlayer = things\n[tile chest]\nlayer = things\n"
    "[tile key]\nlayer = things\n[tile big-key]\nlayer = things\n"
    "[piece gate]\nlayer = things\nrotate = yes\nshape =\n  |**|\n"
    "[move walk]\nmirror = yes\nshape =\n  |AB|\n  |#?|\n"
    "[move fall]\nshape =\n  |A|\n  |B|\n"
    "[move climb]\nlegend = A = ladder\nshape =\n  |B|\n  |A|\n"
    "[move leap]\nrotate = yes\nsteps = 3\nshape =\n  |A.B|\n"
    "[move east]\nshape =\n  |AB|\n"
    "[move knight]\nrotate = yes\nmirror = yes\nshape =\n  |A??|\n  |??B|\n";

static const char *const TABLES[] = {"step",      "step",      "step leap",      "knight",
                                     "east fall", "leap east", "walk fall climb"};

struct trial {
    struct scenario scenario;
    struct layout layout;
    struct sampling sampling;
    struct budget budget;
    struct sample_report report;
    struct board board;
    struct draft draft;
    struct odds odds;
    struct search search;
};

static const char *either(uint64_t bits, uint32_t bit, const char *first, const char *second)
{
    return bits >> bit & 1 ? first : second;
}

static const char *rule_text(uint64_t bits)
{
    if (bits % 4 == 0)
        return test_text("[path p]\nfrom = start\nto = %s\ndeadly = lava\n%s%s",
                         either(bits, 2, "goal gate", "start goal"),
                         either(bits, 3, "length = 2..5\n", either(bits, 4, "length = none\n", "")),
                         (bits >> 3 & 3) == 2 ? "" : either(bits, 5, "spread = 1\n", ""));
    return test_text("[lock small]\ngate = door\nkey = key\nspent = %s\n"
                     "[lock big]\ngate = gate\nkey = big-key\n"
                     "[quest q]\nfrom = start\nto = goal\nvisit = chest\ndeadly = lava\n"
                     "%straps = %s\nneeded = %s\norder = %s\n",
                     either(bits, 2, "yes", "no"), bits >> 3 & 7 ? "locks = small big\n" : "",
                     bits >> 6 & 3 ? "no" : "yes", either(bits, 8, "yes", "no"),
                     bits >> 3 & 7 ? either(bits, 9, "yes", "no") : "no");
}

static void measure_afresh(struct draft *draft)
{
    draft->stage = 1;
    draft_catch_up(draft, 0);
    draft_catch_up(draft, 1);
    EACH_TRACKER (tracker, draft)
        draft_activate(draft, tracker);
}

/* Some paths have a map that is longer than their horizon. */
static void start_trial(struct trial *trial, uint32_t number)
{
    const uint64_t bits = random_hash(number, 0);
    const struct scenario *scenario = &trial->scenario;
    *trial = (struct trial){.sampling = {.seed = number, .threads = 1}};
    scenario_from_text(&trial->scenario,
                       test_text("[map]\nsize = %s\nwrap = %s\nlayers = ground things\n%s%s"
                                 "through = floor ladder\nmoves = %s\n",
                                 bits % 16 == 8 ? "40x1" : either(bits, 20, "7x2", "4x3"),
                                 bits >> 21 & 3 ? "none" : "x", PARTS, rule_text(bits),
                                 TABLES[(bits >> 32) % COUNT_OF(TABLES)]));
    trial->budget = budget_new(NULL, NO_NODE_LIMIT);
    trial->board = (struct board){scenario, &scenario->map, &trial->sampling, &trial->budget,
                                  .report = &trial->report};
    trial->draft.board = &trial->board;
    trial->search = (struct search){&trial->board, &trial->draft, &trial->odds, .random = {bits}};
    ck_assert(layout_init(&trial->layout, scenario) && board_start(&trial->board, &trial->layout) &&
              board_survey(&trial->board) && draft_start(&trial->draft) &&
              odds_start(&trial->odds, &trial->draft) && search_start(&trial->search));
    for (uint32_t cell = 0; cell < trial->board.cells; cell++)
        trial->board.layers->grid[cell] = trial->board.layers->faces[0];
    measure_afresh(&trial->draft);
}

static void end_trial(struct trial *trial)
{
    search_free(&trial->search);
    draft_free(&trial->draft);
    board_free(&trial->board);
    layout_free(&trial->layout);
    scenario_free(&trial->scenario);
}

static int64_t graph_total(const struct draft *draft)
{
    int64_t total = 0;
    EACH_TRACKER (tracker, draft)
        total += tracker->kind == GRAPH_QUEST || tracker->kind == GRAPH_TRAVEL ? tracker->total : 0;
    return total;
}

/* A move that does harm is seldom kept, so that the layouts stay near valid ones. */
static void make_move(struct trial *trial)
{
    struct search *search = &trial->search;
    for (uint32_t left = 1 + search_draw(search, 2); left > 0; left--) {
        const struct layer *layer = &trial->board.layers[search_draw(search, 2)];
        const uint32_t cell = search_draw(search, trial->board.cells);
        const uint32_t face =
            layer->faces[search_chance(search, 2) ? 0 : search_draw(search, layer->row_count)];
        const size_t since = trial->draft.changes.count;
        if (!(face == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, face)))
            draft_rewind(&trial->draft, since);
    }
    keep_within(search, true, search_chance(search, 4) ? TOO_COSTLY - 1 : 0);
}

static bool agrees(struct trial *trial, uint32_t *valid)
{
    struct draft fresh = {.board = &trial->board};
    struct faults faults = {0};
    const bool holds = verify_layout(&trial->scenario, &trial->layout, &faults) == OUTCOME_FOUND;
    const bool has_started = draft_start(&fresh);
    measure_afresh(&fresh);
    const bool does = has_started && graph_total(&fresh) == graph_total(&trial->draft) &&
                      holds == (graph_total(&fresh) == 0);
    *valid += holds;
    draft_free(&fresh);
    faults_free(&faults);
    return does;
}

START_TEST(a_tracker_has_a_cost_just_where_the_verifier_finds_a_fault)
{
    /* $INLAY_BATCHES asks for a longer hunt. */
    const char *asked = getenv("INLAY_BATCHES");
    const uint32_t scenarios = SCENARIOS * (asked ? (uint32_t)strtoul(asked, NULL, 10) : 1);
    uint32_t valid = 0;
    for (uint32_t number = 0; number < scenarios; number++) {
        struct trial trial;
        start_trial(&trial, number);
        for (uint32_t move = 0; move < MOVES; move++) {
            make_move(&trial);
            if (!agrees(&trial, &valid))
                ck_abort_msg("scenario %" PRIu32 ", move %" PRIu32, number, move);
        }
        end_trial(&trial);
    }
    ck_assert_uint_gt(valid, scenarios * MOVES / 10);
    ck_assert_uint_lt(valid, scenarios * MOVES * 9 / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tracker_has_a_cost_just_where_the_verifier_finds_a_fault);
}
