/* What an editor asks of small, given layouts: measures, views of rules, and edits by cell. */
#include "api/calls.h"
#include "base/random.h"

static inlay_layout *layout_of(inlay_context *context, const inlay_scenario *scenario,
                               const char *glyphs)
{
    inlay_layout *layout;
    const inlay_tile *tile;
    const int32_t width = inlay_width(scenario);
    ASSERT_OK(inlay_layout_new(context, scenario, &layout));
    for (int32_t cell = 0; glyphs[cell]; cell++)
        for (size_t i = 0; (tile = inlay_listed_tile_at(scenario, i)); i++)
            if (tile->glyph == (uint32_t)glyphs[cell] &&
                inlay_set_tile(context, layout, 0, cell % width, cell / width, tile->index))
                ck_abort();
    return layout;
}

static int64_t measure_of(inlay_context *context, const inlay_scenario *scenario,
                          const inlay_layout *layout, const char *section)
{
    size_t number;
    int64_t value;
    ASSERT_OK(inlay_find_measure(context, scenario, section, &number));
    ASSERT_OK(inlay_measure(context, layout, number, &value));
    return value;
}

START_TEST(each_kind_gives_its_least_or_none)
{
    static const struct {
        const char *rule;
        int64_t value;
    } CASES[] = {{"[count m]\nof = a b\nis = ..", 5},
                 {"[count m]\nof = a b\nis = 1%..2%", 5},
                 {"[count m]\nof = a b\neach = yes\nis = ..", 2},
                 {"[count m]\nof = a\nin = top\nis = ..", 2},
                 {"[count m]\nof = f\nper = row\nis = ..", 1},
                 {"[count m]\nof = f\nper = room\nis = ..", 2},
                 {"[count m]\nof = room\nis = ..", 2},
                 {"[count m]\nof = f\nper = slab\nis = ..", -1},
                 {"[count m]\nof = slab\nis = ..", 0},
                 {"[area m]\nof = a", 3},
                 {"[path m]\nfrom = a\nto = b\nthrough = f", 2},
                 {"[path m]\nfrom = b\nto = b\nthrough = f\nlength = none", -1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        inlay_context *context = inlay_context_new();
        inlay_scenario *scenario = load_text(
            context, test_text("[map]\nsize = 5x3\n[region top]\ny = 0\n[tile a]\nglyph = a\n"
                               "[tile b]\nglyph = b\n[tile f]\nglyph = f\n[tile w]\nglyph = w\n"
                               "[piece slab]\nshape = |**|\n[area room]\nof = f\n%s\n",
                               CASES[i].rule));
        inlay_layout *layout = layout_of(context, scenario,
                                         "afwfa"
                                         "ffwfw"
                                         "bfawb");
        ck_assert_msg(measure_of(context, scenario, layout, "m") == CASES[i].value, "%s",
                      CASES[i].rule);
        inlay_layout_free(layout);
        inlay_scenario_free(scenario);
        inlay_context_free(context);
    }
}
END_TEST

/* A small key `k` is spent on a door `d`; a big key `K` opens each `D`. */
static const char QUEST[] =
    "[map]\nsize = 6x3\n[tile floor]\nglyph = .\n[tile wall]\nglyph = w\n[tile lava]\nglyph = ~\n"
    "[tile start]\nglyph = s\n[tile goal]\nglyph = g\n[tile key]\nglyph = k\n"
    "[tile door]\nglyph = d\n[tile big-key]\nglyph = K\n[tile big-door]\nglyph = D\n"
    "[lock small]\ngate = door\nkey = key\nspent = yes\n[lock big]\ngate = big-door\nkey = "
    "big-key\n"
    "[move vault]\nshape = |A#B|\nrotate = yes\nsteps = 5\n"
    "[quest q]\nfrom = start\nto = goal\nthrough = floor\ndeadly = lava\nlocks = small big\n";

enum { WIDTH = 6, HEIGHT = 3, CELLS = WIDTH * HEIGHT, NEVER = 1000 };

struct plain_search {
    char glyphs[CELLS + 1];
    bool vaults;
    int64_t best;
    struct {
        uint32_t cell, used; /* a bit for each cell whose key is taken or whose door is open */
        int64_t steps;
    } seen[1 << 14];
    size_t seen_count;
};

static int used_of(const struct plain_search *search, uint32_t used, char glyph)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += used >> cell & 1 && search->glyphs[cell] == glyph;
    return count;
}

static void try_to_enter(struct plain_search *search, int x, int y, uint32_t used, int64_t steps)
{
    const uint32_t cell = (uint32_t)(y * WIDTH + x);
    const char glyph = search->glyphs[cell];
    const bool is_shut = !(used >> cell & 1);
    if (glyph == 'g' && steps < search->best)
        search->best = steps;
    if (strchr("w~g", glyph) || steps >= search->best ||
        (glyph == 'D' && !used_of(search, used, 'K')) ||
        (glyph == 'd' && is_shut && used_of(search, used, 'k') == used_of(search, used, 'd')))
        return;
    used |= strchr("kKdD", glyph) ? 1U << cell : 0;
    for (size_t i = 0; i < search->seen_count; i++)
        if (search->seen[i].cell == cell && search->seen[i].used == used &&
            search->seen[i].steps <= steps)
            return;
    if (search->seen_count == COUNT_OF(search->seen))
        ck_abort();
    search->seen[search->seen_count].cell = cell;
    search->seen[search->seen_count].used = used;
    search->seen[search->seen_count++].steps = steps;
}

static bool is_on_map(int x, int y)
{
    return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT;
}

static int64_t plain_shortest_play(struct plain_search *search)
{
    search->best = NEVER;
    search->seen_count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (search->glyphs[cell] == 's')
            try_to_enter(search, cell % WIDTH, cell / WIDTH, 0, 0);
    for (size_t i = 0; i < search->seen_count; i++)
        for (int side = 0; side < 4; side++) {
            const int dx = (side == 0) - (side == 1), dy = (side == 2) - (side == 3);
            const int x = (int)search->seen[i].cell % WIDTH + dx,
                      y = (int)search->seen[i].cell / WIDTH + dy;
            const uint32_t used = search->seen[i].used;
            if (!is_on_map(x, y))
                continue;
            try_to_enter(search, x, y, used, search->seen[i].steps + 1);
            if (search->vaults && is_on_map(x + dx, y + dy) &&
                strchr("wdD", search->glyphs[y * WIDTH + x]) && !(used >> (y * WIDTH + x) & 1))
                try_to_enter(search, x + dx, y + dy, used, search->seen[i].steps + 5);
        }
    return search->best == NEVER ? -1 : search->best;
}

START_TEST(a_quest_measures_its_shortest_winning_play)
{
    static const char BAG[] = "...........wwww~kkddKD";
    static struct plain_search search;
    inlay_context *context = inlay_context_new();
    search.vaults = _i;
    inlay_scenario *scenario =
        load_text(context, test_text("%s%s", QUEST, search.vaults ? "moves = step vault\n" : ""));
    struct random random = random_stream(1, 0, 0);
    int detours = 0;
    for (int round = 0; round < 400; round++) {
        for (int cell = 0; cell < CELLS; cell++)
            search.glyphs[cell] = BAG[random_below(&random, sizeof BAG - 1)];
        search.glyphs[random_below(&random, WIDTH + 2)] = search.glyphs[WIDTH] = 's';
        search.glyphs[2 * WIDTH - 1] = 'g';
        inlay_layout *layout = layout_of(context, scenario, search.glyphs);
        const int64_t steps = measure_of(context, scenario, layout, "quest q");
        ck_assert_msg(steps == plain_shortest_play(&search), "%s: %d", search.glyphs, (int)steps);
        detours += steps > WIDTH + 1;
        inlay_layout_free(layout);
    }
    ck_assert_int_gt(detours, 5);
    inlay_scenario_free(scenario);
    inlay_context_free(context);
}
END_TEST

static const char YARD[] = "[map]\nsize = 4x3\n[region top]\ny = 0\n[tile f]\nglyph = .\n"
                           "[tile w]\nglyph = #\n[tile a]\nglyph = a\n[tile b]\nglyph = b\n";
static const char YARD_CELLS[] = "a#b."
                                 ".##."
                                 "....";

/* A letter for the roles of each cell: '@' for none, 'A' for 1, and so on. */
static const char *roles_of(const inlay_rule_view *view)
{
    char text[sizeof YARD_CELLS] = "";
    for (size_t cell = 0; cell + 1 < sizeof text; cell++)
        text[cell] = (char)('@' + view->roles[cell]);
    return test_text("%s", text);
}

START_TEST(a_view_has_the_cells_and_the_walk_that_a_rule_speaks_of)
{
    static const struct {
        const char *rule, *roles;
        size_t steps;
    } CASES[] = {{"[sketch m]\nshape = |a#|", "AA@@@@@@@@@@", 0},
                 {"[count m]\nof = w\nin = top\nis = ..", "ACAA@@@@@@@@", 0},
                 {"[confine m]\nof = w\nin = top", "ACAA@BB@@@@@", 0},
                 {"[fill m]\nwith = w\nin = top", "AAAA@@@@@@@@", 0},
                 {"[near m]\nof = a\nto = b", "B@D@@@@@@@@@", 0},
                 {"[spacing m]\nof = b\nto = a\nat-least = 2", "D@B@@@@@@@@@", 0},
                 {"[forbid m]\nshape = |ab|", "B@B@@@@@@@@@", 0},
                 {"[area m]\nof = w", "@P@@@PP@@@@@", 0},
                 {"[connect m]\nthrough = f a b\njoin = a", "J@HHH@@HHHHH", 0},
                 {"[path m]\nfrom = a\nto = b\nthrough = f", "B@DHH@@HHHHH", 8},
                 {"[quest m]\nfrom = a\nto = b\nthrough = f", "B@DHH@@HHHHH", 8}};
    static const uint32_t WALK[] = {0, 4, 8, 9, 10, 11, 7, 3, 2};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        inlay_context *context = inlay_context_new();
        inlay_scenario *scenario = load_text(context, test_text("%s%s", YARD, CASES[i].rule));
        inlay_layout *layout = layout_of(context, scenario, YARD_CELLS);
        const inlay_rule_view *view;
        ck_assert_uint_eq(inlay_rule_at(scenario, 0)->line, 13);
        ck_assert_ptr_null(inlay_rule_at(scenario, 1));
        ASSERT_OK(inlay_view_rule(context, scenario, layout, 0, &view));
        ck_assert_str_eq(roles_of(view), CASES[i].roles);
        ck_assert_uint_eq(view->step_count, CASES[i].steps);
        for (size_t end = 0; end < 2 * view->step_count; end++)
            ck_assert_uint_eq(view->steps[end], WALK[(end + 1) / 2]);
        ASSERT_OK(inlay_view_rule(context, scenario, NULL, 0, &view));
        for (size_t cell = 0; YARD_CELLS[cell]; cell++)
            ck_assert_int_eq(view->roles[cell], CASES[i].roles[cell] & INLAY_IN_REGION);
        ck_assert_int_eq(inlay_view_rule(context, scenario, layout, 1, &view), INLAY_ERROR);
        inlay_layout_free(layout);
        inlay_scenario_free(scenario);
        inlay_context_free(context);
    }
}
END_TEST

START_TEST(cells_are_kept_or_drawn_anew_by_their_flags)
{
    inlay_context *context = inlay_context_new();
    inlay_scenario *scenario = load_text(context, test_text("%s[count]\nof = w\nis = 2", YARD));
    inlay_layout *layout = layout_of(context, scenario, YARD_CELLS), *made;
    inlay_report *report;
    const char *text;
    bool flags[12] = {[1] = true, [6] = true};
    ASSERT_OK(inlay_repair_cells(context, layout, flags, 12, 1, &made, &report));
    for (size_t cell = 0; cell <= 12; cell++)
        ck_assert_int_eq(inlay_is_marked(report, cell), cell == 5);
    inlay_report_free(report);
    inlay_layout_free(made);
    flags[5] = true;
    ck_assert_int_eq(inlay_repair_cells(context, layout, flags, 12, 1, NULL, &report),
                     INLAY_IMPOSSIBLE);
    ck_assert_ptr_nonnull(strstr(inlay_report_text(report), "the cells that are kept"));
    inlay_report_free(report);
    ASSERT_OK(inlay_redo_cells(context, layout, flags, 12, 1, &made, NULL));
    ASSERT_OK(inlay_check(context, scenario, made, NULL));
    ASSERT_OK(inlay_layout_text(context, made, &text));
    for (size_t cell = 0; cell < 12; cell++)
        ck_assert(flags[cell] || text[cell + cell / 4] == YARD_CELLS[cell]);
    inlay_layout_free(made);
    ck_assert_int_eq(inlay_redo_cells(context, layout, flags, 11, 1, &made, NULL), INLAY_ERROR);
    ck_assert_int_eq(inlay_repair_cells(context, layout, flags, 11, 1, &made, NULL), INLAY_ERROR);
    inlay_layout_free(layout);
    inlay_scenario_free(scenario);
    inlay_context_free(context);
}
END_TEST

static void note_path(void *paths, const char *path)
{
    *(const char **)paths = test_text("%s %s", *(const char **)paths, path);
}

START_TEST(a_watcher_hears_of_a_missing_file_where_the_load_fails)
{
    static const char RULES[] = "[include]\nfile = missing.ini\n";
    inlay_context *context = inlay_context_new();
    inlay_scenario *scenario;
    const char *paths = "";
    inlay_set_file_watcher(context, note_path, &paths);
    ck_assert_int_eq(inlay_load_text(context, "levels/a.ini", RULES, strlen(RULES), &scenario),
                     INLAY_ERROR);
    ck_assert_ptr_nonnull(strstr(paths, " levels/missing.ini"));
    inlay_context_free(context);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_view_has_the_cells_and_the_walk_that_a_rule_speaks_of);
    tcase_add_test(tests, cells_are_kept_or_drawn_anew_by_their_flags);
    tcase_add_test(tests, a_watcher_hears_of_a_missing_file_where_the_load_fails);
    tcase_add_test(tests, each_kind_gives_its_least_or_none);
    tcase_add_loop_test(tests, a_quest_measures_its_shortest_winning_play, 0, 2);
}
