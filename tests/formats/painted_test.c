/* Layouts that were painted or made for earlier rules, and Tiled maps that are written over them.
 */
#include <string.h>

#include "formats/read/read.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"

#define TILES "[tile floor]\nglyph = .\n[tile wall]\nglyph = #\n"
#define LAYERS "layers = ground things\n"
#define THINGS                                                                                     \
    "[tile key]\nglyph = k\nlayer = things\n[piece bench]\nglyph = =\nlayer = things\n"            \
    "shape = |==|\n"
/* The sheet has 16 columns, and the gid of sprite N is N + 1. */
#define SPRITES                                                                                    \
    "[atlas t]\nimage = a.png\ntile-size = 4\n[tile floor]\nglyph = .\nvariants = t 100 101\n"     \
    "[tile wall]\nglyph = #\nsprite = t 102\n[tile pit]\nglyph = o\nsprite = t 103\n"
#define AUTOTILE(layout) "[autotile walls]\nof = wall\nsheet = t 0\nlayout = " layout "\n"

enum { MOST_CELLS = 64 };

struct studio {
    const char *folder;
    struct scenario scenario;
    struct layout layout;
    const char *said; /* the messages of the latest step */
};

static void take_rules(struct studio *studio, const char *size, const char *rules)
{
    if (!studio->folder) {
        studio->folder = temporary_folder();
        write_noise_image(studio->folder, "a.png", 64, 32);
        write_test_file(studio->folder, "out/empty", "");
    }
    scenario_free(&studio->scenario);
    scenario_from_file(
        &studio->scenario,
        write_test_file(studio->folder, "a.ini", test_text("[map]\nsize = %s\n%s", size, rules)),
        NULL);
}

static void studio_free(struct studio *studio)
{
    layout_free(&studio->layout);
    scenario_free(&studio->scenario);
}

static const char *path_of(const struct studio *studio, const char *name)
{
    return test_text("%s/%s", studio->folder, name);
}

static void take_messages(struct studio *studio, struct messages *messages)
{
    studio->said = "";
    for (size_t m = 0; m < messages->list.count; m++)
        studio->said = test_text("%s%s (%s)\n", studio->said, messages->list.at[m].text,
                                 messages->list.at[m].hint ? messages->list.at[m].hint : "");
    messages_free(messages);
}

/* Returns the file's text. */
static const char *save_over(struct studio *studio, const char *rows, const char *name,
                             const char *over, int32_t x, int32_t y)
{
    struct messages messages = {0};
    struct outputs outputs = {0};
    const struct writing writing = {&studio->scenario, .outputs = &outputs, .messages = &messages};
    layout_free(&studio->layout);
    layout_from_text(&studio->layout, &studio->scenario, rows);
    const bool is_written =
        write_layout_over(&writing, path_of(studio, name), &studio->layout,
                          over ? path_of(studio, over) : NULL, (struct point){x, y, 0}) &&
        outputs_commit(&outputs, &messages);
    outputs_free(&outputs);
    take_messages(studio, &messages);
    ck_assert_msg(is_written, "%s", studio->said);
    return strchr(name, '{') ? "" : read_test_file(path_of(studio, name), NULL);
}

static const char *save(struct studio *studio, const char *rows, const char *name)
{
    return save_over(studio, rows, name, NULL, 0, 0);
}

static void edit(const struct studio *studio, const char *name, const char *from, const char *to)
{
    const char *text = read_test_file(path_of(studio, name), NULL), *at = strstr(text, from);
    ck_assert_msg(at, "no %s in:\n%s", from, text);
    write_test_file(studio->folder, name,
                    test_text("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
}

/* Gives one row of cells of a .tmx file these gids. */
static void paint(const struct studio *studio, const char *layer, const char *gids)
{
    const char *text = read_test_file(path_of(studio, "a.tmx"), NULL);
    const char *at = strstr(text, test_text("name=\"%s\" width", layer));
    ck_assert_ptr_nonnull(at);
    at = strchr(strstr(at, "<data"), '>') + 1;
    write_test_file(studio->folder, "a.tmx",
                    test_text("%.*s%s%s", (int)(at - text), text, gids, strstr(at, "</data>")));
}

/* The rows of glyphs, with `?` for an open cell and `_` for an empty one; or "refused". */
static const char *seen(struct studio *studio, const char *name, int32_t x, int32_t y)
{
    struct messages messages = {0};
    bool is_open[MOST_CELLS];
    const struct layout *layout = &studio->layout;
    layout_free(&studio->layout);
    const bool was_read =
        read_layout_leniently(path_of(studio, name), &studio->scenario, (struct point){x, y, 0},
                              &studio->layout, is_open, NULL, NULL, &messages);
    take_messages(studio, &messages);
    const char *rows = was_read ? "" : "refused";
    for (uint32_t at = 0; was_read && at < layout->cells * layout->layer_count; at++) {
        const uint32_t face = layout->faces[at];
        const int glyph = face == BLANK ? '_' : (int)studio->scenario.faces[face].glyph;
        ck_assert(face == BLANK || !is_open[at]);
        rows = test_text("%s%s%c", rows,
                         at && at % (uint32_t)studio->scenario.map.width == 0 ? "|" : "",
                         is_open[at] ? '?' : glyph);
    }
    return rows;
}

static void assert_has(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "this is missing:\n%s\nfrom:\n%.3500s", part, text);
}

START_TEST(a_layout_of_another_size_lies_at_its_offset)
{
    static const char *const names[] = {"a.json", "a.tmx", "a.tmj",      "a.ldtk",
                                        "a.csv",  "a.txt", "{layer}.csv"};
    struct studio studio = {0};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        take_rules(&studio, "3x2", TILES);
        save(&studio, "#..|.#.", names[n]);
        ck_assert_str_eq(seen(&studio, names[n], 1, 0), "?#.|?.#");
        assert_has(studio.said, "what lies off the map is left out: 2 cells, the first at 2, 0");
        take_rules(&studio, "4x3", "outline =\n  |### |\n  |####|\n  |####|\n" TILES);
        ck_assert_str_eq(seen(&studio, names[n], 0, 1), "???_|#..?|.#.?");
        ck_assert_str_eq(studio.said, "");
        ck_assert_str_eq(seen(&studio, names[n], -1, -1), "#.?_|????|????");
        ck_assert_str_eq(seen(&studio, names[n], INT32_MAX, 0), "refused");
        assert_has(studio.said, "no part of this layout lies on the map");
    }
    studio_free(&studio);
}
END_TEST

START_TEST(what_the_rules_have_lost_or_gained_is_open)
{
    static const char *const names[] = {"a.json", "a.tmx", "a.tmj",
                                        "a.ldtk", "a.txt", "{layer}.txt"};
    struct studio studio = {0};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        take_rules(&studio, "4x1", "[tile lava]\nglyph = L\n" TILES);
        save(&studio, "#LL.", names[n]);
        take_rules(&studio, "4x1", LAYERS TILES THINGS);
        ck_assert_str_eq(seen(&studio, names[n], 0, 0), "#??.|????");
        assert_has(studio.said, "lacks the layer 'things'");
        assert_has(studio.said, "drawn anew: 2 cells, the first at 1, 0 (that one has '");
        take_rules(&studio, "4x1", "[tile sky]\nglyph = s\n");
        ck_assert_str_eq(seen(&studio, names[n], 0, 0), "refused");
        assert_has(studio.said, "a layout of other rules");
    }
    studio_free(&studio);
}
END_TEST

START_TEST(whole_pieces_get_their_faces_and_remains_their_looks)
{
    struct studio studio = {0};
    take_rules(&studio, "5x1", LAYERS TILES THINGS);
    save(&studio, ".....|==k==", "a.json");
    edit(&studio, "a.json", "3,3,2,3,3", "3,0,2,3,3");
    ck_assert_str_eq(seen(&studio, "a.json", 0, 0), ".....|=?k==");
    assert_has(studio.said, "on the wrong layer is moved to its own: 1 cell, at 1, 0");
    ck_assert_uint_eq(studio.layout.faces[9], studio.layout.faces[8] + 1);
    take_rules(&studio, "5x1", LAYERS TILES THINGS "[layer things]\nobjects = yes\n");
    save(&studio, ".....|==k  ", "a.tmx");
    take_rules(&studio, "5x1", LAYERS TILES "[tile key]\nglyph = k\nlayer = things\n");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), ".....|?_k__");
    studio_free(&studio);
}
END_TEST

START_TEST(a_sprite_that_is_painted_on_art_counts_as_its_tile)
{
    struct studio studio = {0};
    take_rules(&studio, "6x1", SPRITES AUTOTILE("edges-4x4"));
    save(&studio, "##...#", "a.tmx");
    paint(&studio, "ground (tiles)", "103,103,103,101,101,103");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), "###..#");
    ck_assert_str_eq(studio.said, "");
    save(&studio, "##...#", "a.tmx");
    paint(&studio, "ground", "102,3,18,104,101,0");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), ".##o.?");
    ck_assert_str_eq(studio.said, "");
    paint(&studio, "ground", "1,1,120,101,101,1");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), "##...#");
    assert_has(studio.said, "tells no other tile is not kept");
    studio_free(&studio);
}
END_TEST

START_TEST(art_that_the_rules_draw_on_a_tile_does_not_change_it)
{
    struct studio studio = {0};
    take_rules(&studio, "4x1",
               SPRITES "[paint face]\nof = wall\nsprites = t 103\nstack = instead\n");
    save(&studio, "#o..", "a.tmx");
    paint(&studio, "ground", "104,104,104,101");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), "#oo.");
    take_rules(&studio, "4x1", SPRITES AUTOTILE("corners-4x4"));
    save(&studio, "##..", "a.tmx");
    paint(&studio, "ground", "0,104,101,103");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), "#o.#");
    take_rules(&studio, "4x1", SPRITES AUTOTILE("a2"));
    save(&studio, "#...", "a.tmx");
    paint(&studio, "ground", "101,101,239,101");
    ck_assert_str_eq(seen(&studio, "a.tmx", 0, 0), "..#.");
    studio_free(&studio);
}
END_TEST

/* Tiled saves it so: the tile sets of its own come first, and the layout's layer is in a group. */
static void save_designers_map(const struct studio *studio)
{
    write_noise_image(studio->folder, "sky.png", 8, 4);
    write_test_file(studio->folder, "sets/sky.tsx",
                    "<tileset name='Sky' tilewidth='4' tileheight='4' tilecount='2' columns='2'>"
                    "<image source='../sky.png' width='8' height='4'/></tileset>");
    write_test_file(
        studio->folder, "a.tmx",
        "<map orientation='orthogonal' width='2' height='2' tilewidth='4' tileheight='4' "
        "nextobjectid='9'><properties><property name='music' type='file' value='a.ogg'/>"
        "</properties><tileset firstgid='1' source='sets/sky.tsx'/>"
        "<tileset firstgid='3' name='Mine' tilewidth='4' tileheight='4' tilecount='16' "
        "columns='16'>"
        "<image source='a.png'/><tile id='102' type='Brick'/></tileset>"
        "<imagelayer id='1' name='far' offsetx='1'><image source='sky.png'/></imagelayer>"
        "<group id='2' name='level' opacity='0.5'><layer id='3' name='Ground' width='2' height='2' "
        "locked='1'><data encoding='csv'>106,106,106,106</data></layer>"
        "<layer id='4' name='clouds' width='2' height='2'><data encoding='csv'>2147483650,0,0,9"
        "</data></layer></group><objectgroup id='5' name='notes'>"
        "<object id='7' gid='1' x='0' y='8' width='4' height='4'/>"
        "<object id='8' name='say' x='0.5' y='1' width='0' height='0' visible='0'>"
        "<text>a &lt; b</text></object></objectgroup></map>");
}

START_TEST(a_map_keeps_what_inlay_does_not_know)
{
    struct studio studio = {0};
    take_rules(&studio, "3x2", SPRITES);
    save_designers_map(&studio);
    const char *json = save_over(&studio, "#oo|#oo", "out/b.tmj", "a.tmx", 1, 0);
    ck_assert_str_eq(studio.said, "");
    const char *xml = save_over(&studio, "#oo|#oo", "c.tmx", "out/b.tmj", 0, 0);
    assert_has(json, "\"source\": \"../sets/sky.tsx\"");
    assert_has(json, "\"value\": \"../a.ogg\"");
    const char *const parts[] = {"name=\"music\" type=\"file\" value=\"a.ogg\"",
                                 "<tileset firstgid=\"1\" source=\"sets/sky.tsx\"/>",
                                 "<tileset firstgid=\"3\" name=\"Mine\"",
                                 "<tile id=\"102\" type=\"Brick\"",
                                 "<imagelayer id=\"1\" name=\"far\" offsetx=\"5\"",
                                 "<group id=\"2\" name=\"level\" opacity=\"0.5\"",
                                 "<layer id=\"3\" name=\"Ground\"",
                                 "locked=\"1\"",
                                 "105,106,106,\n105,106,106\n",
                                 "0,2147483650,0,\n0,0,9\n",
                                 "</group>",
                                 "<object id=\"7\" gid=\"1\" x=\"4\" y=\"8\"",
                                 "x=\"4.5\"",
                                 ">a &lt; b</text>"};
    for (size_t p = 0; p < COUNT_OF(parts); p++) {
        assert_has(xml, parts[p]);
        xml = strstr(xml, parts[p]);
    }
    ck_assert_str_eq(seen(&studio, "c.tmx", 0, 0), "#oo|#oo");
    take_rules(&studio, "2x2", SPRITES);
    save_over(&studio, "oo|oo", "out/d.tmj", "c.tmx", -1, 0);
    if (has_program("tmxrasterizer")) {
        ck_assert(
            run_in(studio.folder,
                   "export QT_QPA_PLATFORM=offscreen HOME=\"$PWD\"; for m in a.tmx out/d.tmj; "
                   "do tmxrasterizer --no-smoothing $m $m.png 2>/dev/null || exit; done"));
        assert_same_picture(path_of(&studio, "a.tmx.png"), path_of(&studio, "out/d.tmj.png"));
    }
    save_over(&studio, "oo|oo", "e.tmx", "c.tmx", 0, 0);
    assert_has(studio.said, "off the map is left out: 1 cell of the layer 'clouds'");
    studio_free(&studio);
}
END_TEST

START_TEST(a_map_that_is_written_over_itself_stays_the_same)
{
    static const char *const rules[] = {
        LAYERS TILES THINGS "[property n]\nof = key\nvalue = 1\n",
        LAYERS SPRITES THINGS AUTOTILE("a2") "[layer things]\nobjects = yes\n"};
    struct studio studio = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(rules); i++) {
        const char *old = i % 2 ? "a.tmx" : "a.tmj", *new = i % 2 ? "b.tmx" : "b.tmj";
        take_rules(&studio, "3x1", rules[i / 2]);
        const char *text = save(&studio, "#..|k==", old);
        ck_assert_str_eq(save_over(&studio, "#..|k==", new, old, 0, 0), text);
        ck_assert_str_eq(studio.said, "");
    }
    studio_free(&studio);
}
END_TEST

START_TEST(objects_and_drawn_tiles_are_known_again_after_the_rules_change)
{
    struct studio studio = {0};
    take_rules(&studio, "5x1", LAYERS TILES THINGS);
    save(&studio, "#....|== ==", "a.tmx");
    edit(&studio, "a.tmx", "<property name=\"layer\"",
         "<property name=\"owner\" value=\"Ann\"/><property name=\"layer\"");
    edit(&studio, "a.tmx", "</objectgroup>",
         "<object id=\"20\" name=\"mine\" x=\"1\" y=\"1\"/></objectgroup>"
         "<layer name=\"more\"><data>2,1,3,0,0</data></layer>");
    take_rules(&studio, "6x1",
               LAYERS "[tile moss]\n" TILES
                      "[piece bench]\nglyph = =\nlayer = things\nshape = |==|\n");
    const char *text = save_over(&studio, ".#....| ==== ", "b.tmx", "a.tmx", 1, 0);
    assert_has(studio.said, "no longer draw are left out of your own layers and objects, 1 in all");
    assert_has(text, "0,3,2,0,0,0\n");
    assert_has(text, "<object id=\"1\" name=\"bench\" type=\"bench\" x=\"16\" y=\"0\" width=\"32\" "
                     "height=\"16\">\n   <properties>\n    <property name=\"owner\"");
    assert_has(text, "<object id=\"21\" name=\"bench\" type=\"bench\" x=\"48\"");
    assert_has(text, "<object id=\"20\" name=\"mine\" x=\"17\"");
    assert_has(text, "nextobjectid=\"22\"");
    struct messages messages = {0};
    layout_free(&studio.layout);
    read_layout(path_of(&studio, "b.tmx"), &studio.scenario, &studio.layout, NULL, NULL, &messages);
    assert_no_error(&messages);
    assert_layout_holds(&studio.scenario, &studio.layout);
    studio_free(&studio);
}
END_TEST

START_TEST(layers_of_art_come_and_go_with_the_rules)
{
    struct studio studio = {0};
    take_rules(&studio, "2x2", SPRITES AUTOTILE("corners-4x4"));
    save_designers_map(&studio);
    const char *text = save_over(&studio, "#.|..", "b.tmx", "a.tmx", 0, 0);
    assert_has(strstr(strstr(text, "<group"), "\"ground (tiles)\""), "\"ground 2\"");
    assert_has(strstr(text, "\"ground 2\""), "\"clouds\"");
    ck_assert_str_eq(seen(&studio, "b.tmx", 0, 0), "#.|..");
    take_rules(&studio, "2x2", SPRITES);
    text = save_over(&studio, "#.|..", "c.tmx", "b.tmx", 0, 0);
    ck_assert(!strstr(text, "(tiles)") && !strstr(text, "ground 2") && !strstr(text, "inlay:art"));
    ck_assert_str_eq(seen(&studio, "c.tmx", 0, 0), "#.|..");
    studio_free(&studio);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_layout_of_another_size_lies_at_its_offset);
    tcase_add_test(tests, what_the_rules_have_lost_or_gained_is_open);
    tcase_add_test(tests, whole_pieces_get_their_faces_and_remains_their_looks);
    tcase_add_test(tests, a_sprite_that_is_painted_on_art_counts_as_its_tile);
    tcase_add_test(tests, art_that_the_rules_draw_on_a_tile_does_not_change_it);
    tcase_add_test(tests, a_map_keeps_what_inlay_does_not_know);
    tcase_add_test(tests, a_map_that_is_written_over_itself_stays_the_same);
    tcase_add_test(tests, objects_and_drawn_tiles_are_known_again_after_the_rules_change);
    tcase_add_test(tests, layers_of_art_come_and_go_with_the_rules);
}
