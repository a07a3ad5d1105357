/*
 * Fails each allocation of a call in turn. The call must then say "out of memory", or give what it
 * gives with memory to spare; and it must leave neither a block nor a temporary file behind.
 */
#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/calls.h"

enum { MAX_LIVE = 1 << 16, ANSWER_SIZE = 4096 };

static struct {
    bool is_watching, has_failed;
    long left; /* allocations until the one that fails */
    void *live[MAX_LIVE];
    size_t live_count;
} heap;

static bool fails_now(void)
{
    const bool fails = heap.is_watching && heap.left-- == 0;
    heap.has_failed |= fails;
    errno = fails ? ENOMEM : errno;
    return fails;
}

static void *remember(void *block)
{
    if (heap.is_watching && heap.live_count < MAX_LIVE)
        heap.live[heap.live_count++] = block;
    return block;
}

static void forget(const void *block)
{
    for (size_t i = heap.live_count; i-- > 0;)
        if (heap.live[i] == block) {
            heap.live[i] = heap.live[--heap.live_count];
            return;
        }
}

static void *failing_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : remember(calloc(count, size));
}

static void *failing_realloc(void *block, size_t size)
{
    if (fails_now())
        return NULL;
    forget(block);
    return remember(realloc(block, size));
}

/* This copy takes the place of the library's. */
#define calloc failing_calloc
#define realloc failing_realloc
#include "base/memory.c" /* NOLINT(bugprone-suspicious-include) */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker sends each free() here */
void __real_free(void *block);
void __wrap_free(void *block);

void __wrap_free(void *block)
{
    forget(block);
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void *new_json(size_t size)
{
    return failing_calloc(1, size);
}

/* Made before allocations start to fail. */
static struct {
    const char *folder, *rules, *path, *other_path;
    inlay_scenario *scenario;
    inlay_layout *layout;
    inlay_report *report;
} given;

static char answer[ANSWER_SIZE];

static void note(const char *text)
{
    snprintf(answer, sizeof answer, "%s", text);
}

/* Notes a layout by its indices, and frees what a search gave. */
static inlay_status conclude(inlay_status status, inlay_layout *layout, inlay_report *report)
{
    size_t length = 0;
    const int32_t width = inlay_width(given.scenario), height = inlay_height(given.scenario);
    for (int32_t cell = 0; layout && cell < 2 * width * height; cell++) {
        const inlay_tile *tile =
            inlay_tile_at(layout, (uint32_t)cell % 2, cell / 2 % width, cell / 2 / width);
        answer[length++] = (char)('!' + (tile ? tile->index + 1 : 0));
    }
    if (report && !layout)
        note(inlay_report_json(report));
    inlay_layout_free(layout);
    inlay_report_free(report);
    return status;
}

static inlay_status load(inlay_context *context)
{
    inlay_scenario *scenario = NULL;
    inlay_status status = inlay_override(context, "map.seed=3");
    if (status == INLAY_OK)
        status = inlay_load_file(context, given.rules, &scenario);
    inlay_scenario_free(scenario);
    return status;
}

static inlay_status generate(inlay_context *context)
{
    inlay_layout *layout;
    inlay_report *report;
    const inlay_status status = inlay_generate(context, given.scenario, 2, &layout, &report);
    return conclude(status, layout, report);
}

static inlay_status redo(inlay_context *context)
{
    inlay_layout *layout;
    const inlay_status status = inlay_redo(context, given.layout, "west", 2, &layout, NULL);
    return conclude(status, layout, NULL);
}

static inlay_status view_rules(inlay_context *context)
{
    const inlay_rule_view *view;
    inlay_status status = INLAY_OK;
    for (size_t i = 0; status == INLAY_OK && inlay_rule_at(given.scenario, i); i++)
        status = inlay_view_rule(context, given.scenario, given.layout, i, &view);
    return status;
}

/* Which method ends it may depend on memory, but the rules that clash may not. */
static inlay_status refute(inlay_context *context)
{
    inlay_report *report;
    const inlay_status status = inlay_refute(context, given.scenario, 1, NULL, &report);
    const inlay_finding *finding;
    for (size_t i = 0; report && (finding = inlay_finding_at(report, i)); i++)
        answer[i] = (char)finding->line;
    inlay_report_free(report);
    return status;
}

static inlay_status fix(inlay_context *context)
{
    inlay_report *report;
    inlay_status status = inlay_refute(context, given.scenario, 1, NULL, &report);
    if (report && (status = inlay_set_option(context, INLAY_MAX_NODES, 9000)) == INLAY_OK)
        status = inlay_find_fixes(context, report);
    const inlay_fix *first = report ? inlay_fix_at(report, 0) : NULL;
    snprintf(answer, sizeof answer, "%s", first ? first->settings[0] : "");
    inlay_report_free(report);
    return status;
}

static inlay_status count(inlay_context *context)
{
    uint64_t layouts;
    const inlay_status status = inlay_count(context, given.scenario, &layouts);
    snprintf(answer, sizeof answer, "%lu", (unsigned long)layouts);
    return status;
}

static inlay_status check_tiles(inlay_context *context)
{
    inlay_report *report;
    const inlay_status status = inlay_check(context, given.scenario, NULL, &report);
    return conclude(status, NULL, report);
}

static inlay_status check_layout(inlay_context *context)
{
    inlay_layout *layout;
    inlay_report *report = NULL;
    inlay_status status = inlay_read_layout(context, given.scenario, given.other_path, &layout);
    if (status == INLAY_OK)
        status = inlay_check(context, given.scenario, layout, &report);
    inlay_layout_free(layout);
    return conclude(status, NULL, report);
}

static inlay_status write_layout(inlay_context *context)
{
    return inlay_write_layout(context, given.layout, INLAY_BY_ENDING, given.path);
}

static inlay_status write_tileset(inlay_context *context)
{
    return inlay_write_tileset(context, given.scenario, given.path);
}

static inlay_status write_picture(inlay_context *context)
{
    return inlay_write_picture(context, given.report, given.path);
}

static inlay_status write_certificate(inlay_context *context)
{
    return inlay_write_certificate(context, given.report, given.path);
}

static inlay_status write_matrix(inlay_context *context)
{
    return inlay_write_matrix(context, given.scenario, given.path);
}

static inlay_status import(inlay_context *context)
{
    inlay_set_option(context, INLAY_FORCE, 1);
    return inlay_import(context, given.other_path, NULL, NULL, given.path);
}

static inlay_status import_screenshots(inlay_context *context)
{
    inlay_set_option(context, INLAY_FORCE, 1);
    inlay_set_option(context, INLAY_SCREENSHOT_TILE_WIDTH, 8);
    return inlay_import_samples(context, (const char *[]){given.other_path, given.other_path}, 2,
                                given.path);
}

static inlay_status cover(inlay_context *context)
{
    inlay_problem *problem;
    uint64_t solutions = 0;
    inlay_status status = inlay_read_problem(context, given.rules, &problem);
    if (status == INLAY_OK)
        status = inlay_count_solutions(context, problem, &solutions);
    answer[0] = (char)solutions;
    inlay_problem_free(problem);
    return status;
}

static inlay_status repair(inlay_context *context)
{
    inlay_layout *old, *copy = NULL, *layout = NULL;
    inlay_report *report = NULL;
    inlay_status status =
        inlay_read_old_layout(context, given.scenario, given.other_path, 0, 0, &old);
    if (status == INLAY_OK)
        status = inlay_layout_copy(context, old, &copy);
    if (status == INLAY_OK)
        status = inlay_set_tile(context, copy, 0, 0, 0, -1);
    if (status == INLAY_OK)
        status = inlay_repair(context, copy, old, "border", 1, &layout, &report);
    inlay_layout_free(old);
    inlay_layout_free(copy);
    return conclude(status, layout, report);
}

static inlay_status write_over(inlay_context *context)
{
    inlay_layout *old;
    inlay_status status =
        inlay_read_old_layout(context, given.scenario, given.other_path, 1, 0, &old);
    if (status == INLAY_OK)
        status = inlay_write_layout(context, old, INLAY_BY_ENDING, given.path);
    inlay_layout_free(old);
    return status;
}

static inlay_status place_piece(inlay_context *context)
{
    inlay_layout *layout;
    inlay_status status = inlay_layout_new(context, given.scenario, &layout);
    if (status == INLAY_OK)
        status = inlay_place_piece(context, layout, "hut", 1, 1, 90, false);
    return conclude(status, layout, NULL);
}

static inlay_status list_contents(inlay_context *context)
{
    inlay_contents *contents;
    const inlay_status status = inlay_list_contents(context, given.layout, &contents);
    if (contents)
        snprintf(answer, sizeof answer, "%s %g %u", inlay_plane_at(contents, 1)->name,
                 inlay_property_named(inlay_thing_at(contents, 0), "speed")->number,
                 inlay_area_at(contents, 0)->cells);
    inlay_contents_free(contents);
    return status;
}

static inlay_status copy_pixels(inlay_context *context)
{
    uint8_t *rgba = (uint8_t *)answer;
    inlay_set_option(context, INLAY_TILE_WIDTH, 2);
    inlay_set_option(context, INLAY_TILE_HEIGHT, 2);
    const inlay_status status = inlay_copy_pixels(context, given.layout, rgba, 64, 1024);
    return status == INLAY_OK ? inlay_copy_sprite(context, given.scenario, 1, rgba + 1024, 64, 1024)
                              : status;
}

static bool take_file(void *data, const char *path, const void *bytes, size_t size)
{
    (void)data, (void)path;
    memcpy(answer, bytes, size < sizeof answer ? size : sizeof answer);
    return true;
}

static bool supply_file(void *data, const char *path, const void **bytes, size_t *size)
{
    (void)data;
    *bytes =
        strcmp(path, "a.ini") == 0 ? "[include]\nfile = b.ini\n" : "[map]\nsize = 1x1\n[tile t]\n";
    *size = strlen(*bytes);
    return true;
}

static inlay_status work_in_memory(inlay_context *context)
{
    inlay_scenario *scenario;
    inlay_set_file_reader(context, supply_file, NULL);
    inlay_set_file_writer(context, take_file, NULL);
    const inlay_status status = inlay_load_file(context, "a.ini", &scenario);
    inlay_scenario_free(scenario);
    return status == INLAY_OK ? inlay_write_layout(context, given.layout, INLAY_BY_ENDING, "m.json")
                              : status;
}

static inlay_status write_sheet(inlay_context *context)
{
    inlay_sheet *sheet = NULL;
    size_t number;
    const bool is_table = strstr(given.path, ".csv");
    inlay_status status = inlay_find_measure(context, given.scenario, "coins", &number);
    if (status == INLAY_OK)
        status = inlay_sheet_new(context, given.scenario, 1, 2, !is_table, &sheet);
    if (status == INLAY_OK)
        status = inlay_sheet_add(context, sheet, given.layout);
    if (status == INLAY_OK)
        status = is_table ? inlay_write_measures(context, sheet, given.path)
                          : inlay_write_sheet(context, sheet, NULL, given.path);
    inlay_sheet_free(sheet);
    return status;
}

/* Its answer is the file that it writes. */
static inlay_status draw_chunk(inlay_context *context)
{
    inlay_scenario *chunk;
    inlay_layout *layout = NULL, *copy = NULL;
    inlay_status status = inlay_chunks(context, given.scenario, -1, 2, 1, 1, &chunk);
    if (status == INLAY_OK)
        status = inlay_generate(context, chunk, 1, &layout, NULL);
    if (status == INLAY_OK)
        status = inlay_layout_copy(context, layout, &copy);
    if (status == INLAY_OK)
        status = inlay_write_layout(context, copy, INLAY_BY_ENDING, given.path);
    inlay_layout_free(copy);
    inlay_layout_free(layout);
    inlay_scenario_free(chunk);
    return status;
}

/* The name has no {x}, so the one file stands for both chunks. */
static inlay_status join_chunks(inlay_context *context)
{
    inlay_scenario *chunks;
    inlay_layout *layout = NULL;
    char name[1024];
    snprintf(name, sizeof name, "%s/old{y}.json", given.folder);
    inlay_status status = inlay_chunks(context, given.scenario, 0, 0, 2, 1, &chunks);
    if (status == INLAY_OK)
        status = inlay_read_layout(context, chunks, name, &layout);
    if (status == INLAY_OK && inlay_check(context, chunks, layout, NULL) == INLAY_ERROR)
        status = INLAY_ERROR;
    if (status == INLAY_OK)
        status = inlay_write_layout(context, layout, INLAY_BY_ENDING, given.path);
    inlay_layout_free(layout);
    inlay_scenario_free(chunks);
    return status;
}

static const struct trial {
    inlay_status (*run)(inlay_context *context);
    const char *rules; /* in tests/cli/data */
    inlay_status status;
    const char *writes; /* the name of its output, or NULL */
    const char *reads;  /* the name under which a layout is written for it, or NULL */
} TRIALS[] = {
    {load, "hut.ini", INLAY_OK, NULL, NULL},
    {generate, "hut.ini", INLAY_OK, NULL, NULL},
    {generate, "field.ini", INLAY_OK, NULL, NULL},
    {generate, "clash.ini", INLAY_IMPOSSIBLE, NULL, NULL},
    {redo, "hut.ini", INLAY_OK, NULL, NULL},
    {view_rules, "hut.ini", INLAY_OK, NULL, NULL},
    {refute, "clash.ini", INLAY_IMPOSSIBLE, NULL, NULL},
    {fix, "clash.ini", INLAY_OK, NULL, NULL},
    {refute, "hut.ini", INLAY_OK, NULL, NULL},
    {count, "coins.ini", INLAY_OK, NULL, NULL},
    {cover, "pairs.dlx", INLAY_OK, NULL, NULL},
    {check_tiles, "hut.ini", INLAY_OK, NULL, NULL},
    {check_layout, "hut.ini", INLAY_OK, NULL, "old.tmx"},
    {check_layout, "coins.ini", INLAY_OK, NULL, "old.json"},
    {check_layout, "coins.ini", INLAY_OK, NULL, "old.csv"},
    {check_layout, "coins.ini", INLAY_OK, NULL, "old.txt"},
    {repair, "coins.ini", INLAY_OK, NULL, "old.csv"},
    {write_over, "coins.ini", INLAY_OK, "new.json", "old.txt"},
    {write_over, "hut.ini", INLAY_OK, "new.json", "old.json"},
    {write_over, "hut.ini", INLAY_OK, "new.json", "old.ldtk"},
    {write_over, "hut.ini", INLAY_OK, "new.tmx", "old.tmx"},
    {write_over, "game.ini", INLAY_OK, "new.tmj", "old.tmx"},
    {load, "game.ini", INLAY_OK, NULL, NULL},
    {load, "coast.ini", INLAY_OK, NULL, NULL},
    {write_layout, "coast.ini", INLAY_OK, "new.tmx", NULL},
    {write_layout, "game.ini", INLAY_OK, "new.ldtk", NULL},
    {import, "coins.ini", INLAY_OK, "new.ini", "old.ldtk"},
    {draw_chunk, "meadow.ini", INLAY_OK, "new.json", NULL},
    {join_chunks, "meadow.ini", INLAY_OK, "new.json", "old0.json"},
    {place_piece, "hut.ini", INLAY_OK, NULL, NULL},
    {list_contents, "game.ini", INLAY_OK, NULL, NULL},
    {copy_pixels, "game.ini", INLAY_OK, NULL, NULL},
    {work_in_memory, "game.ini", INLAY_OK, NULL, NULL},
    {write_sheet, "coins.ini", INLAY_OK, "new.png", NULL},
    {write_sheet, "coins.ini", INLAY_OK, "new.csv", NULL},
    {write_layout, "hut.ini", INLAY_OK, "new.png", NULL},
    {write_layout, "hut.ini", INLAY_OK, "new.json", NULL},
    {write_layout, "hut.ini", INLAY_OK, "new.tmx", NULL},
    {write_layout, "hut.ini", INLAY_OK, "new.tmj", NULL},
    {write_layout, "hut.ini", INLAY_OK, "new.lua", NULL},
    {write_layout, "coins.ini", INLAY_OK, "new.csv", NULL},
    {write_tileset, "hut.ini", INLAY_OK, "new.png", NULL},
    {write_picture, "clash.ini", INLAY_OK, "new.png", NULL},
    {write_certificate, "clash.ini", INLAY_OK, "new.cnf", NULL},
    {write_matrix, "coins.ini", INLAY_OK, "new.dlx", NULL},
    {write_matrix, "coins.ini", INLAY_OK, "new.cnf", NULL},
    {import, "coins.ini", INLAY_OK, "new.ini", "old.tmx"},
    {import, "hut.ini", INLAY_OK, "new.ini", "old.tmx"},
    {import, "coins.ini", INLAY_OK, "new.ini", "old.txt"},
    {import, "coins.ini", INLAY_OK, "new.ini", "old.png"},
    {load, "arch.ini", INLAY_OK, NULL, NULL},
    {write_layout, "arch.ini", INLAY_OK, "new.vox", NULL},
    {write_over, "arch.ini", INLAY_OK, "new.tmx", "old.tmx"},
    {import, "arch.ini", INLAY_OK, "new.ini", "old.tmx"},
    {import, "coins.ini", INLAY_OK, "new.ini", "old.vox"},
    {import_screenshots, "coins.ini", INLAY_OK, "new.ini", "old.png"},
};

static void prepare(const struct trial *trial)
{
    inlay_context *context = inlay_context_new();
    given.folder = temporary_folder();
    given.rules = source_path(test_text("tests/cli/data/%s", trial->rules));
    given.path = trial->writes ? test_text("%s/%s", given.folder, trial->writes) : NULL;
    given.other_path = trial->reads ? test_text("%s/%s", given.folder, trial->reads) : NULL;
    if (trial->run != cover) {
        given.scenario = load_data(context, trial->rules);
        ck_assert_int_le(inlay_generate(context, given.scenario, 1, &given.layout, &given.report),
                         INLAY_IMPOSSIBLE);
    }
    if (trial->reads)
        ASSERT_OK(inlay_write_layout(context, given.layout, INLAY_BY_ENDING, given.other_path));
    inlay_context_free(context);
}

static bool has_temporary_file(void)
{
    DIR *folder = opendir(given.folder);
    bool found = false;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        found |= strncmp(entry->d_name, ".inlay", 6) == 0;
    if (folder)
        closedir(folder);
    return found;
}

/* Folds the output into the answer, and removes it. */
static void note_output(void)
{
    FILE *file = fopen(given.path, "rb");
    if (!file)
        return;
    for (size_t i = 0, byte; (byte = (size_t)fgetc(file)) != (size_t)EOF; i++)
        answer[i % ANSWER_SIZE] = (char)((size_t)answer[i % ANSWER_SIZE] * 31 + byte);
    fclose(file);
    remove(given.path);
}

/* Runs the trial with allocation `number` failing. False if it ran out of memory. */
static bool attempt(const struct trial *trial, long number)
{
    memset(answer, 0, sizeof answer);
    heap.left = number;
    heap.has_failed = false;
    heap.is_watching = true;
    inlay_context *context = inlay_context_new();
    inlay_status status = INLAY_ERROR;
    if (context && inlay_set_option(context, INLAY_THREADS, 1) == INLAY_OK)
        status = trial->run(context);
    heap.is_watching = false;
    const inlay_message *message;
    const char *text = "";
    for (size_t i = 0; context && !*text && (message = inlay_message_at(context, i)); i++)
        text = message->is_error ? message->text : "";
    const bool is_told = strstr(text, "out of memory while ");
    ck_assert_msg(!context || status == trial->status || (status == INLAY_ERROR && is_told),
                  "allocation %ld: status %d: %s", number, status, text);
    inlay_context_free(context);
    ck_assert_msg(heap.live_count == 0, "allocation %ld: a leak", number);
    ck_assert_msg(!has_temporary_file(), "allocation %ld: a temporary file", number);
    if (given.path && status == INLAY_ERROR)
        ck_assert_msg(!test_file_exists(given.path), "allocation %ld: an output", number);
    else if (given.path)
        note_output();
    return status != INLAY_ERROR;
}

START_TEST(each_allocation_may_fail)
{
    static char right[ANSWER_SIZE];
    const struct trial *trial = &TRIALS[_i];
    json_set_alloc_funcs(new_json, __wrap_free);
    prepare(trial);
    ck_assert(attempt(trial, -1));
    memcpy(right, answer, sizeof right);
    long number = 0;
    do {
        if (attempt(trial, number))
            ck_assert_msg(!memcmp(answer, right, sizeof right), "allocation %ld: a wrong answer",
                          number);
        number++;
    } while (heap.has_failed);
    ck_assert_int_gt(number, 2);
    inlay_report_free(given.report);
    inlay_layout_free(given.layout);
    inlay_scenario_free(given.scenario);
    memset(&given, 0, sizeof given);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, (int)COUNT_OF(TRIALS));
}
