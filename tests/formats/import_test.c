/* Rule files made from the tile sets and sample maps of other tools. */
#include <string.h>

#include "base/random.h"
#include "formats/import/importer.h"
#include "formats/read/read.h"
#include "formats/tiled/tileset_file.h"
#include "load/limits.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"

_Static_assert((int)MAX_IMPORTED_WINDOWS == (int)MAX_PATTERNS, "what is imported must load");

#define SHEET "tilewidth='4' tileheight='4'><image source='a.png'/>"
#define TWO_COLORS "<wangcolor name='Deep Water' probability='0.5'/><wangcolor name='empty'/>"

static const char *file_with_art(const char *name, const char *text)
{
    const char *folder = temporary_folder();
    write_noise_image(folder, "a.png", 16, 16);
    return write_test_file(folder, name, text);
}

static struct import_request request_for(const char *const *path)
{
    return (struct import_request){.paths = path, .path_count = 1};
}

static bool run_import(struct import_request request, struct messages *messages)
{
    struct outputs outputs = {.keep_existing = true};
    const bool imported =
        import_rules(&request, &outputs, messages) && outputs_commit(&outputs, messages);
    outputs_free(&outputs);
    return imported;
}

/* Returns the text of the rule file, which is written in another folder. */
static const char *import_as(struct import_request request, struct scenario *scenario,
                             const char *size)
{
    struct messages messages = {0};
    request.rules = test_text("%s/rules.ini", temporary_folder());
    run_import(request, &messages);
    assert_no_error(&messages);
    scenario_from_file(scenario, request.rules,
                       (const char *[]){test_text("map.size=%s", size), NULL});
    return read_test_file(request.rules, NULL);
}

static const char *imported_text(const char *path, const char *wangset)
{
    struct scenario scenario;
    const char *text =
        import_as((struct import_request){&path, 1, .wangset = wangset}, &scenario, "2x2");
    scenario_free(&scenario);
    return text;
}

START_TEST(corner_edge_and_mixed_sets_become_corners_and_edges)
{
    const char *path = file_with_art(
        "a.tsx", "<tileset name='My Set' margin='1' spacing='1' tilewidth='4' tileheight='4'>"
                 "<image source='a.png' trans='FF00ff'/>"
                 "<tile id='1' class='Big Rock' probability='1e-1'><properties>"
                 "<property name='solid' type='bool' value='true'/><property name='wet' "
                 "type='bool' value='false'/>"
                 "</properties></tile><wangsets>"
                 "<wangset name='c' type='corner'>" TWO_COLORS
                 "<wangtile tileid='1' wangid='2,1,2,2,0,0,0,1'/></wangset>"
                 "<wangset name='e' type='edge'>" TWO_COLORS
                 "<wangtile tileid='2' wangid='1,0,2,0,2,0,2,0'/></wangset>"
                 "<wangset name='m' type='mixed'>" TWO_COLORS
                 "<wangtile tileid='3' wangid='1,2,2,2,2,2,2,2'/></wangset>"
                 "</wangsets></tileset>");
    const char *corners = imported_text(path, NULL);
    assert_has(corners, "[atlas my-set]\ntileset = ");
    assert_has(corners,
               "[tile big-rock-1]\ncorners = deep-water deep-water empty-2 none\nweight = 0.025\n"
               "tags = none-deep-water-empty-2 big-rock solid\nsprite = my-set 1\n");
    assert_has(imported_text(path, "E"),
               "edges = deep-water empty-2 empty-2 empty-2\nweight = 0.5\n");
    assert_has(imported_text(path, "m"),
               "edges = empty-2/deep-water/empty-2 empty-2 empty-2 empty-2\n");
}
END_TEST

START_TEST(each_form_of_a_terrain_set_gives_the_same_tile)
{
    static const char *const forms[][2] = {
        {"a.tsx",
         "<tileset " SHEET "<terraintypes><terrain name='a'/><terrain name='b'/></terraintypes>"
         "<tile id='5' terrain='0,1,,1'/></tileset>"},
        {"a.tsx", "<tileset " SHEET
                  "<wangsets><wangset><wangcornercolor name='a'/><wangcornercolor name='b'/>"
                  "<wangtile tileid='5' wangid='0x10002020'/></wangset></wangsets></tileset>"},
        {"a.tsj", "{\"tilewidth\": 4, \"tileheight\": 4, \"image\": \"a.png\", \"wangsets\": "
                  "[{\"type\": \"corner\","
                  "\"colors\": [{\"name\": \"a\"}, {\"name\": \"b\"}],"
                  "\"wangtiles\": [{\"tileid\": 5, \"wangid\": [0, 2, 0, 2, 0, 0, 0, 1]}]}]}"},
        {"a.json",
         "\xEF\xBB\xBF{\"tilewidth\": 4, \"tileheight\": 4, \"image\": \".\\\\a.png\",\r\n"
         "\"terrains\": [{\"name\": \"a\"}, {\"name\": \"b\"}], \"tiles\": {\"5\": {\"terrain\": "
         "[0, 1, -1, 1]}}}"}};
    for (size_t f = 0; f < COUNT_OF(forms); f++)
        assert_has(imported_text(file_with_art(forms[f][0], forms[f][1]), NULL),
                   "corners = a b b none\ntags = none-a-b\nsprite = tiles 5\n");
}
END_TEST

static const char *transformed(const char *attributes)
{
    return imported_text(
        file_with_art(
            "a.tsx",
            test_text(
                "<tileset " SHEET "<transformations %s/><wangsets><wangset type='edge'><wangcolor "
                "name='a'/><wangcolor name='b'/>"
                "<wangtile tileid='0' wangid='1,0,2,0,1,0,2,0'/><wangtile tileid='1' "
                "wangid='2,0,1,0,2,0,1,0'/>"
                "<wangtile tileid='2' wangid='1,0,1,0,2,0,2,0'/></wangset></wangsets></tileset>",
                attributes)),
        NULL);
}

START_TEST(transformations_become_rotate_and_mirror)
{
    assert_has(transformed("rotate='1' vflip='1'"),
               "a b a b\nrotate = yes\nmirror = yes\nweight = 2\n");
    assert_has(transformed("hflip='1'"), "a a b b\nmirror = yes\nweight = 2\n");
    assert_has(transformed("vflip='1'"), "a a b b\nmirror = vertical\nweight = 2\n");
    assert_has(transformed("hflip='1' vflip='1'"), "a a b b\nmirror = both\nweight = 4\n");
    const char *sparing = transformed("rotate='1' preferuntransformed='1'");
    assert_has(sparing, "a b a b\ntags");
    assert_has(sparing, "a a b b\nrotate = yes\nweight = 4\n");
}
END_TEST

START_TEST(a_vertical_flip_turns_the_art_and_the_corners_upside_down)
{
    struct scenario scenario;
    const char *path = file_with_art(
        "a.tsx", "<tileset " SHEET "<transformations vflip='1'/><wangsets><wangset type='corner'>"
                 "<wangcolor name='a'/><wangcolor name='b'/>"
                 "<wangtile tileid='0' wangid='0,2,0,2,0,2,0,1'/></wangset></wangsets></tileset>");
    import_as(request_for(&path), &scenario, "2x2");
    ck_assert_uint_eq(scenario.face_count, 1 + 2);
    const struct face *flipped = &scenario.faces[2];
    ck_assert(flipped->art.flip && flipped->art.turn == 2);
    ck_assert_str_eq(scenario.labels[flipped->edges[NORTH]].name, "b");
    ck_assert_str_eq(scenario.labels[flipped->edges[SOUTH]].name, "b/a");
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_collection_keeps_its_images_whatever_their_names)
{
    static const char odd[] = "é [x] ;#=.png";
    const char *folder = temporary_folder();
    struct scenario scenario;
    write_noise_image(folder, odd, 4, 4);
    const char *path = write_test_file(
        folder, "a.tsx",
        "<tileset name='x&#10;[map]' tilewidth='4' tileheight='4'><tile id='70' type=';]&#10;'>"
        "<image source='é [x] ;#=.png'/></tile><wangsets><wangset "
        "name='&#10;[oops]&#x9B;'><wangcolor name='* / \xE2\x80\xAE'/>"
        "<wangtile tileid='70' wangid='1,1,1,1,1,1,1,1'/></wangset></wangsets></tileset>");
    assert_has(import_as(request_for(&path), &scenario, "2x2"), "[tile 70]\nedges = terrain\n");
    ck_assert_ptr_nonnull(strstr(scenario.faces[1].art.atlas->tileset->images->path, odd));
    scenario_free(&scenario);
}
END_TEST

static uint64_t count_pairs(const struct scenario *scenario, enum side side)
{
    uint64_t pairs = 0;
    for (uint32_t a = 1; a < scenario->face_count; a++)
        for (uint32_t b = 1; b < scenario->face_count; b++)
            pairs += faces_fit(scenario, a, side, b);
    return pairs;
}

static const char *sample_map(const char *layers)
{
    return file_with_art("a.tmx",
                         test_text("<map width='3' height='2' tilewidth='4' tileheight='4'>"
                                   "<tileset firstgid='1' name='t' " SHEET "</tileset>%s</map>",
                                   layers));
}

START_TEST(tiles_meet_only_as_in_the_sample_and_weigh_their_counts)
{
    struct scenario scenario;
    const char *path = sample_map("<layer><data encoding='csv'>1,1,2,3,1,2</data></layer>");
    const char *text =
        import_as((struct import_request){&path, 1, .wants_pairs = true}, &scenario, "3x2");
    assert_has(text, "[tile t-0]\nedges = t-0.n t-0.e t-0.s t-0.w\nweight = 3\nsprite = t 0\n");
    ck_assert_uint_eq(count_pairs(&scenario, EAST), 3);
    ck_assert_uint_eq(count_pairs(&scenario, SOUTH), 3);
    ck_assert(faces_fit(&scenario, 1, EAST, 2) && !faces_fit(&scenario, 2, EAST, 1));
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_sample_with_flips_and_layers_keeps_its_own_rules)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct random random = {seed};
        const char *layers = "";
        for (uint32_t layer = 0; layer < 3; layer++) {
            layers = test_text("%s<layer name='Layer %u'><data encoding='csv'>", layers, layer);
            for (uint32_t cell = 0; cell < 6; cell++) {
                const uint64_t gid = random_below(&random, 3) + (layer == 0 || cell == 0);
                layers = test_text("%s%u,", layers,
                                   gid ? (unsigned)(gid | random_below(&random, 8) << 29) : 0);
            }
            layers = test_text("%s</data></layer>", layers);
        }
        struct messages messages = {0};
        struct scenario scenario;
        struct layout layout;
        const char *path = sample_map(layers);
        import_as(request_for(&path), &scenario, "3x2");
        read_layout(path, &scenario, &layout, NULL, NULL, &messages);
        assert_no_error(&messages);
        assert_layout_holds(&scenario, &layout);
        layout_free(&layout);
        scenario_free(&scenario);
    }
}
END_TEST

static struct sample_map read_sample(const char *path, const struct scenario *scenario,
                                     struct arena *arena, struct messages *messages)
{
    struct sample_map sample = {0};
    read_tiled_sample(path, scenario, arena, &sample, NULL, NULL, messages);
    return sample;
}

START_TEST(an_infinite_map_is_the_box_round_its_tiles_less_what_is_in_no_chunk)
{
    static const char *const forms[][2] = {
        {"a.tmx", "<map infinite='1' tilewidth='4' tileheight='4'><tileset firstgid='1' " SHEET
                  "</tileset><layer><data encoding='csv'>"
                  "<chunk x='-3' y='-2' width='3' height='2'>0,0,0,0,1,0</chunk>"
                  "<chunk x='0' y='0' width='2' height='1'>2,0</chunk></data></layer></map>"},
        {"a.tmj", "{\"infinite\": true, \"tilewidth\": 4, \"tileheight\": 4, \"tilesets\": [{"
                  "\"firstgid\": 1, \"tilewidth\": 4, \"tileheight\": 4, \"image\": \"a.png\"}], "
                  "\"layers\": [{\"type\": \"tilelayer\", \"encoding\": \"base64\", \"chunks\": ["
                  "{\"x\": 4, \"y\": 9, \"width\": 2, \"height\": 1, \"data\": \"AQAAAAAAAAA=\"},"
                  "{\"x\": 6, \"y\": 10, \"width\": 1, \"height\": 1, \"data\": [2]}]}]}"}};
    static const uint32_t faces[] = {2, 1, UNKNOWN_FACE, UNKNOWN_FACE, UNKNOWN_FACE, 3};
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        struct scenario scenario;
        struct arena arena = {0};
        struct messages messages = {0};
        const char *path = file_with_art(forms[f][0], forms[f][1]);
        import_as(request_for(&path), &scenario, "2x2");
        const struct sample_map sample = read_sample(path, &scenario, &arena, &messages);
        assert_no_error(&messages);
        ck_assert(sample.width == 3 && sample.height == 2 && sample.layers == 1);
        ck_assert_mem_eq(sample.faces, faces, sizeof faces);
        ck_assert_str_eq(scenario.parts[1].name, "blank");
        arena_free(&arena);
        scenario_free(&scenario);
    }
}
END_TEST

#define FULL "<data>1,1,1,1,1,1</data></layer>"

START_TEST(hidden_namesakes_are_no_part_of_a_sample_and_unknown_layers_are_errors)
{
    static const char *const cases[][2] = {
        {"<layer name='A'>" FULL "<layer name='b'>" FULL, "the rules have no layer 'b'"},
        {"<layer name='A'><data>1,1,1,1,1,7</data></layer>",
         "at 2, 1 on the layer 'A', is no tile"},
        {"<layer name='A'><data>1,1,1,1,1,2</data></layer>", "is of another layer"},
        {"<layer name='A' visible='0'>" FULL, "no tile on a layer that shows"}};
    struct scenario scenario;
    struct arena arena = {0};
    const char *path = sample_map("<layer name='A' visible='0'>" FULL "<layer name='A'>" FULL
                                  "<group visible='0'><layer name='b'>" FULL "</group>"
                                  "<layer name='b' opacity='0'>" FULL
                                  "<layer name='A'><data>0,2,0,0,0,0</data></layer>");
    assert_has(import_as(request_for(&path), &scenario, "2x2"), "layers = a a-2\n");
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        struct messages messages = {0};
        read_sample(sample_map(cases[c][0]), &scenario, &arena, &messages);
        assert_error_says(&messages, cases[c][1]);
    }
    arena_free(&arena);
    scenario_free(&scenario);
}
END_TEST

/* A picture of 4x4 dots as 16 bits, and for each symmetry letter one that has just that symmetry.
 */
static const char wave_letters[] = "XI\\TLF";
static const uint16_t wave_dots[] = {0x0660, 0x6666, 0x8421, 0xF660, 0x0EE6, 0x7264};

enum { WAVE_TILES = sizeof wave_letters - 1 };

/* Turns against the clock, and from 4 on flips afterwards, as the sets' own program does. */
static uint16_t wave_pose(uint16_t dots, uint32_t number)
{
    for (uint32_t step = 0; step <= number % 4; step++) {
        uint16_t moved = 0;
        for (uint32_t x = 0; x < 4; x++) {
            for (uint32_t y = 0; y < 4; y++) {
                const uint32_t last = y * 4 + (number >= 4 ? 3 - x : x);
                moved |=
                    (uint16_t)(((uint32_t)dots >> (step < number % 4 ? x * 4 + 3 - y : last) & 1U)
                               << (y * 4 + x));
            }
        }
        dots = moved;
    }
    return dots;
}

static void write_dots(const char *folder, const char *name, uint16_t dots)
{
    struct pixel pixels[16];
    for (uint32_t p = 0; p < 16; p++)
        pixels[p] = (struct pixel){(uint8_t)(dots >> p & 1), 0, 0, 255};
    write_test_png(folder, name, (struct image){4, 4, pixels});
}

static uint16_t dots_of_face(const struct face *face)
{
    uint16_t dots = 0;
    for (uint32_t p = 0; p < 16; p++)
        dots |= (uint16_t)(face->art.atlas->pixels[p].red << p);
    return wave_pose(wave_pose(dots, face->art.flip ? 4 : 0), (4U - face->art.turn) % 4);
}

/* Whether two pictures lie side by side in a listed pair, or in its mirror image or half turn. */
static bool is_listed(uint16_t pairs[][2], size_t count, uint16_t left, uint16_t right)
{
    for (size_t p = 0; p < count; p++) {
        for (uint32_t number = 0; number < 8; number += 2) {
            const size_t swaps = number == 2 || number == 4;
            if (wave_pose(pairs[p][swaps], number) == left &&
                wave_pose(pairs[p][!swaps], number) == right)
                return true;
        }
    }
    return false;
}

static const char *write_wave_set(bool is_unique, uint16_t pairs[][2], size_t count)
{
    const char *folder = temporary_folder();
    const char *xml = test_text("<set unique='%s'><tiles>", is_unique ? "True" : "False");
    struct random random = {is_unique};
    for (uint32_t t = 0; t < WAVE_TILES; t++) {
        xml = test_text("%s<tile name='t%u' symmetry='%c'/>", xml, t, wave_letters[t]);
        for (uint32_t o = 0; o < (is_unique ? 8 : 1); o++)
            write_dots(folder,
                       is_unique ? test_text("Set/t%u %u.png", t, o) : test_text("t%u.png", t),
                       wave_pose(wave_dots[t], o));
    }
    xml = test_text("%s</tiles><neighbors>", xml);
    for (size_t end = 0; end < 2 * count; end++) {
        const uint32_t tile = (uint32_t)random_below(&random, WAVE_TILES),
                       number = (uint32_t)random_below(&random, 8);
        pairs[end / 2][end % 2] = wave_pose(wave_dots[tile], number);
        xml = test_text("%s%s='t%u %u'%s", xml, end % 2 ? " right" : "<neighbor left", tile, number,
                        end % 2 ? "/>" : "");
    }
    return write_test_file(folder, "Set.xml",
                           test_text("%s</neighbors><subsets><subset name='Few'><tile name='t1'/>"
                                     "<tile name='t4'/></subset></subsets></set>",
                                     xml));
}

static void assert_fits_as_listed(bool is_unique)
{
    uint16_t pairs[25][2];
    struct scenario scenario;
    const char *path = write_wave_set(is_unique, pairs, COUNT_OF(pairs));
    import_as(request_for(&path), &scenario, "2x2");
    ck_assert_uint_eq(scenario.face_count, 1 + 1 + 2 + 2 + 4 + 4 + 8);
    for (uint32_t a = 1; a < scenario.face_count; a++) {
        for (uint32_t b = 1; b < scenario.face_count; b++) {
            const uint16_t first = dots_of_face(&scenario.faces[a]),
                           second = dots_of_face(&scenario.faces[b]);
            ck_assert(faces_fit(&scenario, a, EAST, b) ==
                      is_listed(pairs, COUNT_OF(pairs), first, second));
            ck_assert(faces_fit(&scenario, a, SOUTH, b) ==
                      is_listed(pairs, COUNT_OF(pairs), wave_pose(first, 1), wave_pose(second, 1)));
        }
    }
    scenario_free(&scenario);
    import_as((struct import_request){&path, 1, .subset = "few"}, &scenario, "2x2");
    ck_assert_uint_eq(scenario.face_count, 1 + 2 + 4);
    scenario_free(&scenario);
}

START_TEST(wave_tiles_fit_as_their_pictures_are_listed)
{
    assert_fits_as_listed(false);
    assert_fits_as_listed(true);
}
END_TEST

START_TEST(what_cannot_be_carried_over_is_refused_by_name)
{
    static const char *const cases[][3] = {
        {"<map orientation='staggered'/>", "staggered maps"},
        {"<map width='2049' height='2048' tilewidth='1' tileheight='1'><layer/></map>",
         "limit of 4194304 cells"},
        {"<map infinite='1' tilewidth='1' tileheight='1'><layer><data>"
         "<chunk x='0' y='0' width='1' height='1'>1</chunk>"
         "<chunk x='9999' y='9999' width='1' height='1'>1</chunk></data></layer></map>",
         "limit of 4194304 cells"},
        {"<map width='1' height='1' tilewidth='1' tileheight='1'/>", "no tiles"},
        {"<map width='1' height='1' tilewidth='1' tileheight='1'><tileset source='a.xml'/></map>",
         "not a Tiled tile set"},
        {"<map width='1' height='1' tilewidth='1' tileheight='1'><layer><data encoding='base64' "
         "compression='zlib'>"
         "eJxjYBgFo2AUDHcAAAPoAAE=</data></layer></map>",
         "limit on its decompressed size"},
        {"<tileset " SHEET "<grid orientation='staggered'/></tileset>", "staggered maps"},
        {"<tileset " SHEET "</tileset>", "no terrain set"},
        {"<tileset " SHEET "<wangset name='Paths'/></tileset>",
         "no terrain set 'Roads' (this file has 'Paths')", "Roads"},
        {"<tileset " SHEET "<terrain/><tile id='16' terrain='0,0,0,0'/></tileset>",
         "has no tile 16"},
        {"<tileset " SHEET "<terrain/><tile id='1' terrain='0,0,0,1'/></tileset>",
         "a terrain that the set lacks"},
        {"<tileset " SHEET "<terrain/><tile id='1' terrain='0,0,0,0' probability='0,5'/></tileset>",
         "not a number"},
        {"<tileset><terrain/><tile id='1' terrain='0,0,0,0'><image "
         "source='a.xml'/></tile></tileset>",
         "not a PNG"},
        {"<set><tile name='a' symmetry='Q'/></set>", "symmetry 'Q'"},
        {"<set><tile name='a'/>\n<neighbor left='a' right='b 1'/></set>", "2: 'b 1' is not a tile"},
        {"<html/>", "not a Tiled tile set or map"}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        struct messages messages = {0};
        const char *path = file_with_art("a.xml", cases[c][0]), *rules = test_text("%s.ini", path);
        ck_assert_msg(!run_import((struct import_request){&path, 1, rules, .wangset = cases[c][2]},
                                  &messages),
                      "%s", cases[c][0]);
        assert_error_says(&messages, cases[c][1]);
        ck_assert(!test_file_exists(rules));
    }
}
END_TEST

START_TEST(each_limit_of_an_import_is_named_just_past_its_edge)
{
    static const struct {
        const char *start, *repeated, *end;
        size_t limit;
    } cases[] = {{"<map width='1' height='1' tilewidth='1' tileheight='1'>", "<tileset/>", "</map>",
                  MAX_TILED_TILESETS},
                 {"<map width='1' height='1' tilewidth='1' tileheight='1'>",
                  "<layer><data>1</data></layer>", "</map>", MAX_LAYERS},
                 {"<tileset>", "<terrain/>", "</tileset>", MAX_WANG_COLORS},
                 {"<set>", "<tile/>", "</set>", MAX_IMPORTED_TILES}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        struct messages messages = {0};
        struct stream text = MEMORY_STREAM;
        stream_text(&text, cases[c].start);
        for (size_t i = 0; i <= cases[c].limit; i++)
            stream_text(&text, cases[c].repeated);
        stream_text(&text, cases[c].end);
        const char *path =
            write_test_bytes(temporary_folder(), "a.xml", text.buffer.at, text.buffer.count);
        ck_assert(!run_import((struct import_request){&path, 1, .rules = test_text("%s.ini", path)},
                              &messages));
        assert_error_says(&messages, test_text("limit of %zu", cases[c].limit));
        stream_free(&text);
    }
}
END_TEST

START_TEST(the_public_sets_import_and_fit_as_their_twins_do)
{
    static const char *const files[][2] = {{"Castle.xml", "castle"}, {"Knots.xml", "knots"},
                                           {"Summer.xml", "summer"}, {"desert.tsx"},
                                           {"desert.tmx"},           {"grass_biome.tsx"},
                                           {"grass_map.tmx"},        {"wangblob.tsx"}};
    for (size_t f = 0; f < COUNT_OF(files); f++) {
        struct scenario ours, twin;
        const char *path = shared_path(test_text("public/import/%s", files[f][0]));
        if (!path)
            return;
        import_as(request_for(&path), &ours, "2x2");
        ck_assert_uint_gt(count_pairs(&ours, EAST), 0);
        if (files[f][1] &&
            scenario_from_shared(&twin, test_text("public/tilesets/%s.ini", files[f][1]))) {
            ck_assert_uint_eq(count_pairs(&ours, EAST), count_pairs(&twin, EAST));
            ck_assert_uint_eq(count_pairs(&ours, SOUTH), count_pairs(&twin, SOUTH));
            scenario_free(&twin);
        }
        scenario_free(&ours);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, corner_edge_and_mixed_sets_become_corners_and_edges);
    tcase_add_test(tests, each_form_of_a_terrain_set_gives_the_same_tile);
    tcase_add_test(tests, transformations_become_rotate_and_mirror);
    tcase_add_test(tests, a_vertical_flip_turns_the_art_and_the_corners_upside_down);
    tcase_add_test(tests, a_collection_keeps_its_images_whatever_their_names);
    tcase_add_test(tests, tiles_meet_only_as_in_the_sample_and_weigh_their_counts);
    tcase_add_test(tests, a_sample_with_flips_and_layers_keeps_its_own_rules);
    tcase_add_test(tests, an_infinite_map_is_the_box_round_its_tiles_less_what_is_in_no_chunk);
    tcase_add_test(tests, hidden_namesakes_are_no_part_of_a_sample_and_unknown_layers_are_errors);
    tcase_add_test(tests, wave_tiles_fit_as_their_pictures_are_listed);
    tcase_add_test(tests, what_cannot_be_carried_over_is_refused_by_name);
    tcase_add_test(tests, each_limit_of_an_import_is_named_just_past_its_edge);
    tcase_add_test(tests, the_public_sets_import_and_fit_as_their_twins_do);
}
