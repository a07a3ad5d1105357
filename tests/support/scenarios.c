#include "support/scenarios.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "io/text.h"
#include "load/load.h"
#include "support/files.h"
#include "verify/verify.h"

static void load_or_fail(struct scenario *scenario, struct load_request request)
{
    const char *templates = source_path("templates");
    request.include_folders = &templates;
    request.include_folder_count = 1;
    struct messages messages = {0};
    if (!load_scenario(&request, scenario, &messages)) {
        ck_assert_msg(messages.list.count > 0, "%s: out of memory", request.path);
        const struct message *first = &messages.list.at[0];
        ck_abort_msg("%s:%u: %s\n%s", request.path, first->source.line, first->text,
                     first->source.text ? first->source.text : "");
    }
    messages_free(&messages);
}

void scenario_from_text(struct scenario *scenario, const char *text)
{
    load_or_fail(scenario, (struct load_request){"test.ini", text, .text_length = strlen(text)});
}

void scenario_from_file(struct scenario *scenario, const char *path, const char *const *settings)
{
    struct load_request request = {.path = path, .settings = settings};
    while (settings && settings[request.setting_count])
        request.setting_count++;
    load_or_fail(scenario, request);
}

void scenario_from_source(struct scenario *scenario, const char *relative)
{
    scenario_from_file(scenario, source_path(relative), NULL);
}

bool scenario_from_shared(struct scenario *scenario, const char *relative)
{
    const char *path = shared_path(relative);
    if (path)
        scenario_from_file(scenario, path, NULL);
    return path != NULL;
}

uint32_t part_named(const struct scenario *scenario, const char *name)
{
    uint32_t part = scenario->part_count - 1;
    while (part > BLANK && strcmp(scenario->parts[part].name, name) != 0)
        part--;
    ck_assert_msg(part != BLANK, "no part is named %s", name);
    return part;
}

/* Whether an orientation, with its box at x, y, shows just what the picture has on free cells. */
static bool is_drawn(const struct scenario *scenario, const struct orientation *orientation,
                     const uint32_t *glyphs, const uint32_t *grid, int32_t x, int32_t y)
{
    for (uint32_t i = 0; i < orientation->face_count; i++) {
        const struct face *face = &scenario->faces[orientation->first_face + i];
        const uint32_t cell = map_cell(&scenario->map, x + face->x, y + face->y);
        if (cell == NO_CELL || grid[cell] != BLANK || glyphs[cell] != face->glyph)
            return false;
    }
    return true;
}

bool layout_place(struct layout *layout, const struct scenario *scenario, uint32_t orientation,
                  int32_t x, int32_t y)
{
    const struct placement placement =
        placement_from_least(scenario, orientation, (struct point){x, y, 0});
    return layout_lay(layout, scenario, &placement);
}

static void place_drawn(struct layout *layout, const struct scenario *scenario, uint32_t layer,
                        const uint32_t *glyphs, bool pieces)
{
    for (uint32_t cell = 0; cell < layout->cells; cell++) {
        for (uint32_t o = 1; o < scenario->orientation_count; o++) {
            const struct orientation *orientation = &scenario->orientations[o];
            const struct part *part = &scenario->parts[orientation->part];
            const int32_t x =
                map_x(&scenario->map, cell) - scenario->faces[orientation->first_face].x;
            const int32_t y = map_y(&scenario->map, cell);
            if (part->layer == layer && part->is_piece == pieces &&
                is_drawn(scenario, orientation, glyphs, layout_layer(layout, layer), x, y))
                layout_place(layout, scenario, o, x, y);
        }
    }
}

void layout_from_text(struct layout *layout, const struct scenario *scenario, const char *rows)
{
    ck_assert(layout_init(layout, scenario));
    const size_t width = (size_t)scenario->map.width;
    const size_t total = (size_t)layout->cells * layout->layer_count;
    uint32_t *glyphs = memory_new(total, sizeof *glyphs);
    ck_assert_ptr_nonnull(glyphs);
    for (size_t x = 0, y = 0; *rows;) {
        const uint32_t glyph = utf8_next(&rows);
        if (glyph == '|') {
            x = 0;
            y++;
            continue;
        }
        ck_assert_msg(x < width && y * width < total, "the picture is larger than the map");
        glyphs[y * width + x++] = glyph == ' ' || glyph == '?' ? 0 : glyph;
    }
    for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
        place_drawn(layout, scenario, layer, glyphs + (size_t)layer * layout->cells, true);
        place_drawn(layout, scenario, layer, glyphs + (size_t)layer * layout->cells, false);
    }
    for (size_t place = 0; place < total; place++)
        ck_assert_msg(!glyphs[place] || layout->faces[place], "nothing fits at %zu,%zu",
                      place % width, place / width);
    free(glyphs);
}

void assert_layout_holds(const struct scenario *scenario, const struct layout *layout)
{
    struct faults faults = {0};
    const enum outcome outcome = verify_layout(scenario, layout, &faults);
    if (faults.list.count > 0) {
        const struct fault *first = &faults.list.at[0];
        ck_abort_msg("%s: %s, at cell %u: %s", scenario->path, fault_subject(first), first->cell,
                     first->text);
    }
    ck_assert_int_eq(outcome, OUTCOME_FOUND);
    faults_free(&faults);
}

const char *tell_faults(const struct scenario *scenario, const struct layout *layout)
{
    struct faults faults = {0};
    ck_assert_int_eq(verify_layout(scenario, layout, NULL), OUTCOME_NONE);
    ck_assert_int_eq(verify_layout(scenario, layout, &faults), OUTCOME_NONE);
    const char *text = "";
    for (size_t i = 0; i < faults.list.count; i++) {
        const struct fault *fault = &faults.list.at[i];
        const char *cell = test_text(" %d,%d", map_x(&scenario->map, fault->cell),
                                     map_y(&scenario->map, fault->cell));
        text = test_text("%s%s%s%s: %s", text, i ? "|" : "", fault_subject(fault),
                         fault->cell == NO_CELL ? "" : cell, fault->text);
    }
    faults_free(&faults);
    return text;
}

struct counted_file small_file(int number)
{
    const char *line = read_test_file(source_path("tests/data/small/expected.tsv"), NULL);
    for (int skipped = 0; skipped <= number; skipped++) {
        line += strcspn(line, "\n");
        line += *line != '\0';
    }
    const size_t length = strcspn(line, "\t");
    ck_assert_msg(line[length], "there is no small file %d", number);
    return (struct counted_file){test_text("tests/data/small/%.*s", (int)length, line),
                                 strtoull(line + length, NULL, 10)};
}
