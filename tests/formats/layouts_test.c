/* Layout files, written and read back. */
#include <string.h>

#include "formats/depfile.h"
#include "formats/names.h"
#include "formats/read/read.h"
#include "formats/tiled/tiled.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

struct stored {
    struct scenario scenario;
    struct layout layout;
};

static const char *stored_path(const char *name)
{
    return source_path(test_text("tests/data/layouts/%s", name));
}

static void read_well(const char *path, const struct scenario *scenario, struct layout *layout)
{
    struct messages messages = {0};
    const bool was_read = read_layout(path, scenario, layout, NULL, NULL, &messages);
    assert_no_error(&messages);
    ck_assert(was_read);
}

static struct stored open_stored(const char *rules, const char *layout)
{
    struct stored stored;
    scenario_from_file(&stored.scenario, stored_path(rules), NULL);
    read_well(stored_path(layout), &stored.scenario, &stored.layout);
    return stored;
}

static void stored_free(struct stored *stored)
{
    layout_free(&stored->layout);
    scenario_free(&stored->scenario);
}

static void assert_reads_as(const char *path, const struct stored *stored)
{
    struct layout layout;
    read_well(path, &stored->scenario, &layout);
    ck_assert_msg(memcmp(layout.faces, stored->layout.faces,
                         sizeof(uint32_t) * layout.cells * layout.layer_count) == 0,
                  "%s holds another layout", path);
    layout_free(&layout);
}

static void assert_refused(const char *path, const struct scenario *scenario, const char *reason)
{
    struct messages messages = {0};
    struct layout layout;
    ck_assert_msg(!read_layout(path, scenario, &layout, NULL, NULL, &messages), "not refused: %s",
                  reason);
    assert_error_says(&messages, reason);
    layout_free(&layout);
}

static const char *write_as(const char *folder, const char *name, const struct stored *stored)
{
    return write_test_layout(test_text("%s/%s", folder, name), &stored->scenario, &stored->layout,
                             (struct drawing){0});
}

/* A copy of a stored file with the first `from` changed to `to`. */
static const char *edited(const char *name, const char *from, const char *to)
{
    const char *text = read_test_file(stored_path(name), NULL), *at = strstr(text, from);
    ck_assert_msg(at, "%s lacks %s", name, from);
    return write_test_file(temporary_folder(), name,
                           test_text("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
}

START_TEST(released_layouts_go_on_opening)
{
    struct stored keep = open_stored("keep.ini", "keep.json"),
                  pond = open_stored("pond.ini", "pond.csv");
    assert_layout_holds(&keep.scenario, &keep.layout);
    assert_layout_holds(&pond.scenario, &pond.layout);
    assert_reads_as(stored_path("keep.tmx"), &keep);
    assert_reads_as(stored_path("keep.tmj"), &keep);
    assert_reads_as(stored_path("pond.txt"), &pond);
    stored_free(&keep);
    stored_free(&pond);
}
END_TEST

START_TEST(each_format_gives_back_what_was_written)
{
    static const char *const names[] = {"a.json",      "a.TMX", "a.tmj", "{layer}.json",
                                        "{layer}.tmx", "a.csv", "a.txt"};
    struct stored keep = open_stored("keep.ini", "keep.json"),
                  pond = open_stored("pond.ini", "pond.csv");
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        assert_reads_as(write_as(temporary_folder(), names[n], &pond), &pond);
        if (n + 2 < COUNT_OF(names))
            assert_reads_as(write_as(temporary_folder(), names[n], &keep), &keep);
    }
    stored_free(&keep);
    stored_free(&pond);
}
END_TEST

START_TEST(a_layout_keeps_its_seed_to_the_last_digit)
{
    static const uint64_t seeds[] = {0, 7, (UINT64_C(1) << 53) + 1, UINT64_MAX};
    static const char *const names[] = {"a.json", "a.tmx", "a.tmj"};
    struct stored pond = open_stored("pond.ini", "pond.csv");
    for (size_t i = 0; i < COUNT_OF(seeds) * COUNT_OF(names); i++) {
        struct layout layout;
        pond.layout.seed = seeds[i / COUNT_OF(names)];
        read_well(write_as(temporary_folder(), names[i % COUNT_OF(names)], &pond), &pond.scenario,
                  &layout);
        ck_assert_uint_eq(layout.seed, pond.layout.seed);
        layout_free(&layout);
    }
    stored_free(&pond);
}
END_TEST

START_TEST(json_csv_and_text_are_as_documented)
{
    const char *folder = temporary_folder();
    struct stored row;
    scenario_from_text(
        &row.scenario,
        "[map]\noutline = |### |\nseed = 18446744073709551615\n"
        "[tile floor]\nglyph = ·\ntags = walk\n[piece table]\nglyph = T\nshape = |TT|\n");
    layout_from_text(&row.layout, &row.scenario, "·TT");
    ck_assert_str_eq(read_test_file(write_as(folder, "a.csv", &row), NULL), "0,1,1,-1\n");
    ck_assert_str_eq(read_test_file(write_as(folder, "a.txt", &row), NULL), "·TT \n");
    ck_assert_str_eq(
        read_test_file(write_as(folder, "a.json", &row), NULL),
        "{\n  \"format\": 1,\n  \"generator\": 1,\n  \"seed\": 18446744073709551615,\n"
        "  \"width\": 4,\n  \"height\": 1,\n  \"tiles\": [\n"
        "    {\"index\": 0, \"name\": \"floor\", \"turn\": 0, \"flip\": false, \"tags\": "
        "[\"walk\"]},\n"
        "    {\"index\": 1, \"name\": \"table\", \"turn\": 0, \"flip\": false, \"tags\": []}\n  "
        "],\n"
        "  \"layers\": [\n    {\n      \"name\": \"ground\",\n      \"data\": [\n        0,1,1,-1\n"
        "      ]\n    }\n  ],\n  \"pieces\": [\n"
        "    {\"name\": \"table\", \"layer\": \"ground\", \"x\": 1, \"y\": 0, \"turn\": 0, "
        "\"flip\": false}\n"
        "  ],\n  \"areas\": [],\n  \"things\": [],\n  \"measures\": {}\n}\n");
    assert_reads_as(test_text("%s/a.json", folder), &row);
    stored_free(&row);
}
END_TEST

START_TEST(names_are_filled_in_and_checked)
{
    static const char *const refused[][2] = {
        {"a.csv", "{layer}"},     {"a.gif", "names no format"}, {"a", "names no format"},
        {"{sead}.png", "{sead}"}, {"{seed:x}.png", "{seed:x}"}, {"no/a.png", "folder"}};
    const char *folder = temporary_folder();
    struct stored keep = open_stored("keep.ini", "keep.json");
    keep.layout.seed = 7;
    write_as(folder, "{1}{seed}-{seed:03}-{layer}.csv", &keep);
    ck_assert(test_file_exists(test_text("%s/{1}7-007-things.csv", folder)));
    ck_assert(name_has_seed("a{seed:03}.png") && !name_has_seed("seed-{layer}.png"));
    for (size_t r = 0; r < COUNT_OF(refused); r++) {
        struct messages messages = {0};
        struct outputs outputs = {0};
        const struct writing writing = {&keep.scenario, .outputs = &outputs, .messages = &messages};
        ck_assert(!check_layout_name(&writing, LAYOUT_BY_ENDING,
                                     test_text("%s/%s", folder, refused[r][0]), 1));
        assert_error_says(&messages, refused[r][1]);
        outputs_free(&outputs);
    }
    stored_free(&keep);
}
END_TEST

START_TEST(a_file_that_lacks_layers_or_pieces_is_refused)
{
    const char *folder = temporary_folder();
    struct stored keep = open_stored("keep.ini", "keep.json");
    assert_refused(write_as(folder, "a.txt", &keep), &keep.scenario,
                   "lacks the layer 'things' (a .json");
    assert_refused(write_as(folder, "{layer}.csv", &keep), &keep.scenario, "'hut' lie (a .json");
    assert_refused(edited("keep.tmx", "name=\"pieces\"", "name=\"notes\""), &keep.scenario,
                   "'hut' lie");
    assert_refused(edited("keep.tmx", "name=\"things\"", "name=\"decor\""), &keep.scenario,
                   "lacks the layer");
    stored_free(&keep);
}
END_TEST

START_TEST(a_piece_that_was_tampered_with_is_found_broken)
{
    static const char *const edits[][3] = {
        {"keep.json", "\"x\": 0, \"y\": 0", "\"x\": 1, \"y\": 0"},
        {"keep.json", "\"y\": 0, \"turn\": 0", "\"y\": 0, \"turn\": 90"},
        {"keep.json", "1,1,0,0", "1,0,0,0"},
        {"keep.json", "\"pieces\": [", "\"pieces\": [{\"name\": \"bench\", \"x\": 0, \"y\": 0},"},
        {"keep.json", "-1,-1,-1,4", "3,3,3,4"},
        {"keep.tmx", "x=\"0\" y=\"0\"", "x=\"9\" y=\"0\""}};
    struct stored keep = open_stored("keep.ini", "keep.json");
    for (size_t e = 0; e < COUNT_OF(edits); e++) {
        struct layout layout;
        read_well(edited(edits[e][0], edits[e][1], edits[e][2]), &keep.scenario, &layout);
        ck_assert_msg(verify_layout(&keep.scenario, &layout, NULL) == OUTCOME_NONE, "%s",
                      edits[e][2]);
        layout_free(&layout);
    }
    assert_reads_as(edited("keep.tmx", "x=\"0\" y=\"0\"", "x=\"-2.5\" y=\"7\""), &keep);
    stored_free(&keep);
}
END_TEST

START_TEST(layouts_outlive_a_change_of_indices)
{
    struct stored keep;
    scenario_from_file(&keep.scenario,
                       edited("keep.ini", "[tile grass]", "[tile new]\n[tile grass]"), NULL);
    read_well(stored_path("keep.json"), &keep.scenario, &keep.layout);
    assert_layout_holds(&keep.scenario, &keep.layout);
    ck_assert_uint_eq(keep.scenario.faces[keep.layout.faces[4]].glyph, '>');
    assert_reads_as(stored_path("keep.tmx"), &keep);
    stored_free(&keep);
}
END_TEST

START_TEST(layouts_open_as_editors_save_them)
{
    const char *folder = temporary_folder();
    struct stored pond = open_stored("pond.ini", "pond.csv");
    assert_reads_as(write_test_file(folder, "a.txt", "\xEF\xBB\xBF~~··  \r\n~~··\t\r\n···\r\n\r\n"),
                    &pond);
    assert_reads_as(write_test_file(folder, "a.csv",
                                    "\xEF\xBB\xBF"
                                    "3;4;0;0\r\n2;1;0;0\r\n0;0;0;\r\n;;;\r\n"),
                    &pond);
    assert_reads_as(
        write_test_file(
            folder, "a.json",
            "\xEF\xBB\xBF{\"width\": 4, \"height\": 3,\r\n"
            "\"layers\": [{\"name\": \"Ground\", \"data\": [3,4,0,0, 2,1,0,0, 0,0,0,-1]}]}"),
        &pond);
    stored_free(&pond);
}
END_TEST

START_TEST(a_damaged_layout_is_refused_with_its_cause)
{
    static const char *const edits[][4] = {
        {"pond.csv", "2,1", "2,9", "2: no tile has the index 9, in column 2"},
        {"pond.csv", "2,1", "2,1,0", "is 5x3, but the map is 4x3 (--size 5x3"},
        {"pond.txt", "~", "x", "1: no tile has the glyph 'x'"},
        {"pond.txt", "~~··\n", "", "is 4x2"},
        {"keep.json", "\"format\": 1", "\"format\": 2", "later inlay"},
        {"keep.json", "\"width\": 7", "\"width\": 7.5", "'width' must be a whole number"},
        {"keep.json", "\"width\": 7", "\"width\" 7", "5: this is not valid JSON"},
        {"keep.json", "\"name\": \"key\"", "\"name\": \"yek\"", "no tile 'yek'"},
        {"keep.json", "1,1,0,0", "1,1,0", "has 27 cells"},
        {"keep.json", "1,1,0,0", "1,1,0,null", "the cell 3, 0"},
        {"keep.json", "\"name\": \"hut\"", "\"name\": \"grass\"", "no piece 'grass'"},
        {"keep.json", "\"x\": 0, \"y\": 0", "\"x\": 0, \"y\": 9", "is not there"},
        {"keep.json", "\"name\": \"things\"", "\"name\": \"ground\"", "two layers"},
        {"keep.tmx", "2,2,1,1", "2,2,1,99", "at 3, 0 on the layer 'ground', is no tile"},
        {"keep.tmx", "2,2,1,1", "2,2,1,1,1", "limit on its decompressed size"},
        {"keep.tmx", "2,2,1,1", "2,2,1", "shorter than"},
        {"keep.tmx", "2,2,1,1", "2,2,1,4294967296", "damaged"},
        {"keep.tmx", "encoding=\"csv\"", "encoding=\"base32\"", "not supported"},
        {"keep.tmx", "</map>", "", "not valid XML"},
        {"keep.tmj", "\"orthogonal\"", "\"hexagonal\"", "'grid = hex'"},
        {"keep.tmj", "\"infinite\": false", "\"infinite\": true", "infinite maps"}};
    for (size_t e = 0; e < COUNT_OF(edits); e++) {
        struct scenario scenario;
        scenario_from_file(&scenario, stored_path(test_text("%.4s.ini", edits[e][0])), NULL);
        assert_refused(edited(edits[e][0], edits[e][1], edits[e][2]), &scenario, edits[e][3]);
        scenario_free(&scenario);
    }
}
END_TEST

static const char *file_of_repeats(const char *start, const char *repeated, size_t times)
{
    struct stream text = MEMORY_STREAM;
    stream_text(&text, start);
    for (size_t i = 0; i < times; i++)
        stream_text(&text, repeated);
    const char *path =
        write_test_bytes(temporary_folder(), "a.tmx", text.buffer.at, text.buffer.count);
    stream_free(&text);
    return path;
}

START_TEST(each_limit_on_documents_is_named_just_past_its_edge)
{
    struct scenario scenario;
    scenario_from_file(&scenario, stored_path("keep.ini"), NULL);
    assert_refused(file_of_repeats("<map>", "<group>", MAX_XML_DEPTH - 1), &scenario,
                   "not valid XML");
    assert_refused(file_of_repeats("<map>", "<group>", MAX_XML_DEPTH), &scenario,
                   "limit on XML nesting");
    assert_refused(file_of_repeats("<map>", "<a/>", MAX_XML_ELEMENTS), &scenario,
                   "limit on XML elements");
    assert_refused(file_of_repeats("<map>", "<a b=''/>", MAX_XML_ATTRIBUTES + 1), &scenario,
                   "limit on XML attributes");
    assert_refused(file_of_repeats("{", "[", MAX_JSON_CONTAINERS), &scenario, "limit on JSON size");
    assert_refused(file_of_repeats("{\"a\":", "[", 5000), &scenario, "maximum parsing depth");
    assert_refused(
        edited("keep.tmx", "<map", "<!DOCTYPE map [<!ENTITY a SYSTEM \"keep.ini\">]><map"),
        &scenario, "limit on XML entities");
    assert_refused(file_of_repeats("{", ",,,,,,,,,,,,,,,,,,,,", MAX_JSON_VALUES / 20 + 1),
                   &scenario, "limit on JSON size");
    scenario_free(&scenario);
}
END_TEST

START_TEST(make_reads_each_name_in_a_depfile)
{
    static const char *const inputs[] = {"rules one.ini", "a#b", "$HOME", "c:d", "50%",  "e=f",
                                         "g;h",           "i|j", "k\\ l", "m*",  "карта"};
    static const char *const target = "the map$%.png";
    const char *folder = temporary_folder();
    struct messages messages = {0};
    struct outputs outputs = {0};
    ck_assert(outputs_protect(&outputs, inputs, COUNT_OF(inputs), &messages));
    ck_assert(write_depfile(&outputs, test_text("%s/map.d", folder), &target, 1, &messages));
    ck_assert(outputs_commit(&outputs, &messages));
    ck_assert(!write_depfile(&outputs, "no", &(const char *){"a\nb"}, 1, &messages));
    assert_error_says(&messages, "line end");
    outputs_free(&outputs);
    write_test_file(folder, "Makefile", "include map.d\n%.png: ; @false\n");
    static const char is_current[] = "MAKEFLAGS= make -q 'the map$%.png'";
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        write_test_file(folder, inputs[i], "");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        ck_assert(
            run_in(folder, "touch -t 200001010000 ./* && touch -t 200101010000 'the map$%.png'"));
        ck_assert(run_in(folder, is_current));
        write_test_file(folder, inputs[i], "new");
        ck_assert_msg(!run_in(folder, is_current), "%s", inputs[i]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, released_layouts_go_on_opening);
    tcase_add_test(tests, each_format_gives_back_what_was_written);
    tcase_add_test(tests, a_layout_keeps_its_seed_to_the_last_digit);
    tcase_add_test(tests, json_csv_and_text_are_as_documented);
    tcase_add_test(tests, names_are_filled_in_and_checked);
    tcase_add_test(tests, a_file_that_lacks_layers_or_pieces_is_refused);
    tcase_add_test(tests, a_piece_that_was_tampered_with_is_found_broken);
    tcase_add_test(tests, layouts_outlive_a_change_of_indices);
    tcase_add_test(tests, layouts_open_as_editors_save_them);
    tcase_add_test(tests, a_damaged_layout_is_refused_with_its_cause);
    tcase_add_test(tests, each_limit_on_documents_is_named_just_past_its_edge);
    tcase_add_test(tests, make_reads_each_name_in_a_depfile);
}
