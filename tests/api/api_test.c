/* The library, as a program uses it through inlay.h. */
#include <pthread.h>
#include <stdio.h>
#include <time.h>

#include "api/calls.h"

static const char TABLE[] = "[map]\nsize = 2x3\nlayers = ground things\nseed = 9\n"
                            "[tile floor]\nglyph = .\ntags = flat walk\nindex = 4\n"
                            "[piece table]\nglyph = T\nlayer = things\nrotate = yes\ntags = wood\n"
                            "shape = |TTT|\n"
                            "[count]\nof = table\nis = 1\n"
                            "[region east]\nx = 1\n[confine]\nof = table\nin = east\n";

static inlay_context *context;
static inlay_scenario *scenario;
static inlay_layout *layout;
static inlay_report *report;

static void set_up(void)
{
    context = inlay_context_new();
    scenario = NULL;
    layout = NULL;
    report = NULL;
}

static void tear_down(void)
{
    inlay_report_free(report);
    inlay_layout_free(layout);
    inlay_scenario_free(scenario);
    inlay_context_free(context);
}

START_TEST(a_layout_shows_its_tiles_and_pieces)
{
    scenario = load_text(context, TABLE);
    ck_assert_uint_eq(inlay_default_seed(scenario), 9);
    ck_assert_str_eq(inlay_layer_name(scenario, 1), "things");
    ck_assert_ptr_null(inlay_layer_name(scenario, 2));
    ASSERT_OK(inlay_generate(context, scenario, 1, &layout, NULL));

    const inlay_tile *floor = inlay_tile_at(layout, 0, 1, 2);
    ck_assert_str_eq(floor->name, "floor");
    ck_assert(floor->index == 4 && floor->glyph == '.' && floor->tags[2] == NULL);
    ck_assert_str_eq(floor->tags[1], "walk");
    ck_assert_str_eq(inlay_tile_at(layout, 1, 1, 0)->name, "table");
    ck_assert_ptr_null(inlay_tile_at(layout, 1, 0, 0));
    ck_assert_ptr_null(inlay_tile_at(layout, 0, 2, 0));
    ck_assert_ptr_null(inlay_tile_at(layout, 2, 0, 0));

    const inlay_piece *table = inlay_piece_at(layout, 0);
    ck_assert_str_eq(table->tags[0], "wood");
    ck_assert(table->layer == 1 && table->x == 1 && table->y == 0 && table->turn == 90);
    ck_assert(table->width == 1 && table->height == 3 && !table->flip);
    ck_assert_ptr_null(inlay_piece_at(layout, 1));
}
END_TEST

START_TEST(errors_are_values_with_their_place)
{
    const char *text = "[map]\nsize = 2x2\n[tile a]\nwieght = 2\n";
    ck_assert_int_eq(inlay_load_text(context, "a.ini", text, strlen(text), &scenario), INLAY_ERROR);
    ck_assert_ptr_null(scenario);
    const inlay_message *message = inlay_message_at(context, 0);
    ck_assert(message->is_error && message->line == 4 && strstr(message->hint, "weight"));
    ck_assert_str_eq(message->file, "a.ini");
    ck_assert_str_eq(message->line_text, "wieght = 2");
    ck_assert_ptr_null(inlay_message_at(context, 1));

    ck_assert_int_eq(inlay_set_option(context, (inlay_option)99, 1), INLAY_ERROR);
    ck_assert_int_eq(inlay_set_option(context, INLAY_ENGINE, 3), INLAY_ERROR);
    ASSERT_OK(inlay_set_option(context, INLAY_ENGINE, INLAY_ENGINE_BITS));
    ck_assert_ptr_null(inlay_message_at(context, 0));
}
END_TEST

START_TEST(an_override_changes_the_count)
{
    uint64_t count;
    ASSERT_OK(inlay_override(context, "count coins.is=2"));
    scenario = load_data(context, "coins.ini");
    ASSERT_OK(inlay_count(context, scenario, &count));
    ck_assert_uint_eq(count, 15);
    ASSERT_OK(inlay_set_option(context, INLAY_SHARD, 1));
    ck_assert_int_eq(inlay_count(context, scenario, &count), INLAY_ERROR);
}
END_TEST

START_TEST(a_conflict_lists_its_rules)
{
    scenario = load_data(context, "clash.ini");
    ck_assert_int_eq(inlay_refute(context, scenario, 1, &layout, &report), INLAY_IMPOSSIBLE);
    ck_assert_ptr_null(layout);
    ck_assert_str_eq(inlay_finding_at(report, 0)->section, "count towers");
    ck_assert_uint_eq(inlay_finding_at(report, 1)->line, 19);
    ck_assert_ptr_null(inlay_finding_at(report, 2));
}
END_TEST

static bool cancel_on_second_call(void *calls, const char *stage, double done)
{
    ck_assert(*stage && done <= 1);
    return ++*(int *)calls < 2;
}

START_TEST(the_callback_cancels_a_search)
{
    int calls = 0;
    scenario = load_data(context, "stubborn.ini");
    inlay_set_progress(context, cancel_on_second_call, &calls);
    ck_assert_int_eq(inlay_generate(context, scenario, 1, &layout, &report), INLAY_UNDECIDED);
    ck_assert_int_eq(calls, 2);
    ck_assert_ptr_null(layout);
    ck_assert_str_eq(inlay_latest_stats(context)->stopped_by, "cancelling");
}
END_TEST

static bool cancel(void *data, const char *stage, double done)
{
    (void)data, (void)stage, (void)done;
    return false;
}

START_TEST(the_callback_cancels_a_large_load_and_is_spared_a_small_one)
{
    inlay_scenario *large;
    inlay_set_progress(context, cancel, NULL);
    scenario = load_text(context, TABLE);
    ASSERT_OK(inlay_override(context, "map.size=8000x8000"));
    ck_assert_int_eq(inlay_load_text(context, "r.ini", TABLE, strlen(TABLE), &large), INLAY_ERROR);
    ck_assert_ptr_null(large);
    ck_assert_str_eq(inlay_message_at(context, 0)->text,
                     "stopped by cancelling while loading the map and its regions");
}
END_TEST

static const char *const OUTPUTS[] = {"m.csv", "m.txt", "m.json", "m.tmx", "m.lua", "m.png"};
enum { READABLE_OUTPUTS = 4 };

START_TEST(a_cancelled_write_leaves_no_file)
{
    const char *path = test_text("%s/%s", temporary_folder(), OUTPUTS[_i]);
    scenario = load_text(context, "[map]\nsize = 600x600\n[tile a]\n");
    ASSERT_OK(inlay_generate(context, scenario, 1, &layout, NULL));
    inlay_set_progress(context, cancel, NULL);
    ck_assert_int_eq(inlay_write_layout(context, layout, INLAY_BY_ENDING, path), INLAY_ERROR);
    ck_assert_ptr_nonnull(strstr(inlay_message_at(context, 0)->text, "stopped by cancelling"));
    ck_assert(!test_file_exists(path));
}
END_TEST

START_TEST(the_callback_cancels_the_reading_of_a_large_layout)
{
    const char *path = test_text("%s/%s", temporary_folder(), OUTPUTS[_i]);
    inlay_layout *again;
    scenario = load_text(context, "[map]\nsize = 1100x1000\n[tile a]\n");
    ASSERT_OK(inlay_generate(context, scenario, 1, &layout, NULL));
    ASSERT_OK(inlay_write_layout(context, layout, INLAY_BY_ENDING, path));
    inlay_set_progress(context, cancel, NULL);
    ck_assert_int_eq(inlay_read_layout(context, scenario, path, &again), INLAY_ERROR);
    ck_assert_str_eq(inlay_message_at(context, 0)->text,
                     "stopped by cancelling while reading the layout");
    ck_assert_ptr_null(inlay_message_at(context, 1));
}
END_TEST

/* Holds the work up, so that only a time limit can end it. */
static bool dawdle(void *data, const char *stage, double done)
{
    (void)data, (void)stage, (void)done;
    return nanosleep(&(struct timespec){.tv_nsec = 150000000}, NULL) == 0;
}

START_TEST(the_deadline_ends_a_write_and_the_limit_of_a_search_does_not)
{
    const char *path = test_text("%s/m.csv", temporary_folder());
    scenario = load_text(context, "[map]\nsize = 1000x1000\n[tile a]\n");
    ASSERT_OK(inlay_generate(context, scenario, 1, &layout, NULL));
    inlay_set_progress(context, dawdle, NULL);
    ASSERT_OK(inlay_set_option(context, INLAY_DEADLINE_MS, 1));
    ck_assert_int_eq(inlay_write_layout(context, layout, INLAY_BY_ENDING, path), INLAY_UNDECIDED);
    ck_assert(!test_file_exists(path));
    ck_assert_int_eq(inlay_generate(context, scenario, 1, NULL, NULL), INLAY_UNDECIDED);
    ck_assert_str_eq(inlay_latest_stats(context)->stopped_by, "the time limit");

    ASSERT_OK(inlay_set_option(context, INLAY_DEADLINE_MS, 0));
    ASSERT_OK(inlay_set_option(context, INLAY_TIMEOUT_MS, 1));
    inlay_set_progress(context, NULL, NULL);
    ASSERT_OK(inlay_write_layout(context, layout, INLAY_BY_ENDING, path));
}
END_TEST

START_TEST(a_group_of_writes_fails_together)
{
    const char *good = test_text("%s/{seed}.txt", temporary_folder());
    scenario = load_data(context, "coins.ini");
    ASSERT_OK(inlay_generate(context, scenario, 5, &layout, NULL));
    for (int has_bad = 1; has_bad >= 0; has_bad--) {
        inlay_begin_writes(context);
        ASSERT_OK(inlay_write_layout(context, layout, INLAY_BY_ENDING, good));
        if (has_bad)
            ck_assert_int_eq(inlay_write_layout(context, layout, INLAY_BY_ENDING, "m.gif"),
                             INLAY_ERROR);
        ck_assert(!test_file_exists(inlay_written_at(context, 0)));
        ck_assert_int_eq(inlay_end_writes(context, true), has_bad ? INLAY_ERROR : INLAY_OK);
        ck_assert(test_file_exists(inlay_written_at(context, 0)) == !has_bad);
    }
}
END_TEST

START_TEST(redo_lifts_whole_pieces_and_nothing_else)
{
    const char *path = test_text("%s/old.json", temporary_folder());
    inlay_layout *old;
    const char *rules = "[map]\nsize = 6x1\n[region spot]\nx = 2\n[tile a]\nglyph = a\n"
                        "[piece bar]\nglyph = B\nweight = 0\nshape = |BB|\n";
    scenario = load_text(context, test_text("%s[count]\nof = bar\nis = 3\n", rules));
    ASSERT_OK(inlay_generate(context, scenario, 1, &old, NULL));
    ASSERT_OK(inlay_write_layout(context, old, INLAY_BY_ENDING, path));
    inlay_layout_free(old);
    inlay_scenario_free(scenario);

    const char *text;
    scenario = load_text(context, rules);
    ASSERT_OK(inlay_read_layout(context, scenario, path, &old));
    ASSERT_OK(inlay_redo(context, old, "spot", 1, &layout, NULL));
    inlay_layout_free(old);
    ASSERT_OK(inlay_layout_text(context, layout, &text));
    ck_assert_str_eq(text, "BBaaBB\n");
}
END_TEST

enum { PLAYERS = 4, TEXT_SIZE = 256 };

struct player {
    pthread_t thread;
    char text[TEXT_SIZE];
    bool was_refuted;
};

/* Shares the scenario, and loads one of its own. */
static void *play(void *data)
{
    struct player *player = data;
    inlay_context *own = inlay_context_copy(context);
    const char *rules = "[map]\nsize = 3x3\n[piece domino]\nrotate = yes\nshape = |**|\n";
    inlay_scenario *odd;
    inlay_layout *drawn;
    const char *text;
    if (inlay_generate(own, scenario, 3, &drawn, NULL) == INLAY_OK &&
        inlay_layout_text(own, drawn, &text) == INLAY_OK)
        snprintf(player->text, sizeof player->text, "%s", text);
    player->was_refuted = inlay_load_text(own, "odd", rules, strlen(rules), &odd) == INLAY_OK &&
                          inlay_refute(own, odd, 1, NULL, NULL) == INLAY_IMPOSSIBLE;
    inlay_scenario_free(odd);
    inlay_layout_free(drawn);
    inlay_context_free(own);
    return NULL;
}

START_TEST(threads_share_a_scenario)
{
    struct player players[PLAYERS] = {0};
    scenario = load_data(context, "field.ini");
    for (int i = 0; i < PLAYERS; i++)
        ck_assert_int_eq(pthread_create(&players[i].thread, NULL, play, &players[i]), 0);
    for (int i = 0; i < PLAYERS; i++) {
        pthread_join(players[i].thread, NULL);
        ck_assert(players[i].was_refuted);
        ck_assert_uint_eq(strlen(players[i].text), 104);
        ck_assert_str_eq(players[i].text, players[0].text);
    }
}
END_TEST

START_TEST(chunks_share_their_cells_and_refuse_what_needs_a_whole_map)
{
    inlay_scenario *world = load_data(context, "meadow.ini"), *one, *two, *none;
    inlay_layout *part, *whole;
    uint64_t count;
    const char *text;
    ASSERT_OK(inlay_chunks(context, world, -3, 5, 1, 1, &one));
    ASSERT_OK(inlay_chunks(context, world, -4, 5, 2, 1, &two));
    ck_assert_int_eq(inlay_width(two), 16);
    ASSERT_OK(inlay_generate(context, one, 7, &part, NULL));
    ASSERT_OK(inlay_generate(context, two, 7, &whole, NULL));
    for (int32_t cell = 0; cell < 64; cell++)
        ck_assert_ptr_eq(inlay_tile_at(part, 0, cell % 8, cell / 8),
                         inlay_tile_at(whole, 0, 8 + cell % 8, cell / 8));
    ck_assert_int_eq(inlay_chunks(context, one, 0, 0, 1, 1, &none), INLAY_ERROR);
    ck_assert_int_eq(inlay_chunks(context, world, 0, 0, 0, 1, &none), INLAY_ERROR);
    ck_assert_ptr_null(none);
    ck_assert_int_eq(inlay_count(context, one, &count), INLAY_ERROR);
    ck_assert_int_eq(inlay_describe_matrix(context, one, &text), INLAY_ERROR);
    ck_assert_int_eq(inlay_refute(context, one, 1, NULL, NULL), INLAY_ERROR);
    ck_assert_int_eq(inlay_redo(context, part, "border", 1, NULL, NULL), INLAY_ERROR);
    ck_assert_int_eq(inlay_repair(context, part, NULL, NULL, 1, NULL, NULL), INLAY_ERROR);
    ck_assert_str_eq(inlay_message_at(context, 0)->text,
                     "the chunks of an endless world cannot be repaired");
    inlay_layout_free(part);
    inlay_layout_free(whole);
    inlay_scenario_free(one);
    inlay_scenario_free(two);
    inlay_scenario_free(world);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, chunks_share_their_cells_and_refuse_what_needs_a_whole_map);
    tcase_add_test(tests, a_layout_shows_its_tiles_and_pieces);
    tcase_add_test(tests, errors_are_values_with_their_place);
    tcase_add_test(tests, an_override_changes_the_count);
    tcase_add_test(tests, a_conflict_lists_its_rules);
    tcase_add_test(tests, the_callback_cancels_a_search);
    tcase_add_test(tests, the_callback_cancels_a_large_load_and_is_spared_a_small_one);
    tcase_add_loop_test(tests, a_cancelled_write_leaves_no_file, 0,
                        (int)(sizeof OUTPUTS / sizeof *OUTPUTS));
    tcase_add_loop_test(tests, the_callback_cancels_the_reading_of_a_large_layout, 0,
                        READABLE_OUTPUTS);
    tcase_add_test(tests, the_deadline_ends_a_write_and_the_limit_of_a_search_does_not);
    tcase_add_test(tests, a_group_of_writes_fails_together);
    tcase_add_test(tests, redo_lifts_whole_pieces_and_nothing_else);
    tcase_add_test(tests, threads_share_a_scenario);
}
