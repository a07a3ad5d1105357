/* What the keys of a rule file come to. */
#include <string.h>

#include "io/text.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/scenarios.h"
#include "support/suite.h"

#define MAP "[map]\nsize = 6x3\n"

static struct scenario scenario;

static void free_scenario(void)
{
    scenario_free(&scenario);
}

typedef const char *face_teller(const struct face *face);

/* Tells of each face of a part, with `|` between its orientations. */
static const char *tell_faces(const char *name, face_teller *tell)
{
    const struct part *part = &scenario.parts[part_named(&scenario, name)];
    const char *text = "";
    for (uint32_t o = 0; o < part->orientation_count; o++) {
        const struct orientation *orientation = &scenario.orientations[part->first_orientation + o];
        for (uint32_t f = 0; f < orientation->face_count; f++)
            text = test_text("%s%s%s", text,
                             f   ? " "
                             : o ? "|"
                                 : "",
                             tell(&scenario.faces[orientation->first_face + f]));
    }
    return text;
}

static const char *tell_edges(const struct face *face)
{
    const struct label *labels = scenario.labels;
    return test_text("%s,%s,%s,%s", labels[face->edges[NORTH]].name, labels[face->edges[EAST]].name,
                     labels[face->edges[SOUTH]].name, labels[face->edges[WEST]].name);
}

static const char *tell_turn(const struct face *face)
{
    const struct orientation *orientation = &scenario.orientations[face->orientation];
    return test_text("%s%d", orientation->flip ? "f" : "", orientation->turn);
}

static const char *tell_glyph(const struct face *face)
{
    char text[UTF8_MAX_LENGTH + 1] = "";
    utf8_encode(face->glyph, text);
    return test_text("%s", text);
}

static const char *tell_index(const struct face *face)
{
    return test_text("%d", face->index);
}

static const char *tell_art(const struct face *face)
{
    return test_text("%u%s%.*s", face->art.sprite, face->art.flip ? "f" : "", face->art.turn,
                     "'''");
}

static const char *tell_images(const struct face *face)
{
    const struct image_list *images = &scenario.orientations[face->orientation].images[0];
    const char *text = "";
    for (uint32_t i = 0; i < images->count; i++)
        text = test_text(
            "%s%s", text,
            tell_glyph(&scenario.faces[scenario.orientations[images->orientations[i]].first_face]));
    return text;
}

#define ATLAS "[atlas a]\nimage = art.png\ntile-size = 2\n"
#define MIRRORED "symmetry = mirror-x\n"

/* Each tells of the part named `t`. */
static const struct {
    const char *rules;
    face_teller *tell;
    const char *expected;
} looks[] = {
    {"[tile t]\nedges = a b c d/e\nmirror = yes", tell_edges, "a,b,c,d/e|a,e/d,c,b"},
    {"[tile t]\nedges = a b a b\nrotate = yes", tell_edges, "a,b,a,b|b,a,b,a"},
    {"[tile t]\ncorners = g w w w", tell_edges, "g/w,w,w,w/g"},
    {"[tile t]\nedges = w/w W/w/w w w", tell_edges, "w,w,w,w"},
    {"[tile t]\nrotate = yes\nmirror = yes", tell_turn, "0"},
    {"[tile t]\nrotate = always\nmirror = yes", tell_turn, "0|1|2|3"},
    {"[tile t]\nrotate = yes\nmirror = always", tell_turn, "0|f0"},
    {"[tile t]\nedges = a b a c\nrotate = always\nmirror = yes", tell_turn, "0|1|2|3"},
    {"[tile t]\nrotate = always\nmirror = always", tell_turn, "0|1|2|3|f0|f1|f2|f3"},

    {"[tile t]\nglyph = , ╗\nmirror = always", tell_glyph, ",|╗"},
    {"[tile u]\nglyph = t\n[tile t]", tell_glyph, "T"},
    {"[tile u]\nglyph = t T\nmirror = always\n[tile t]", tell_glyph, "a"},
    {"[tile u]\nglyph = ^ > v <\nrotate = always\n"
     "[piece t]\nrotate = yes\nmirror = yes\nshape = |>*|",
     tell_glyph, "> t|v t|t <|t ^"},
    {"[tile u]\nglyph = ^ > v <\nrotate = always\n[piece t]\nmirror = yes\nshape = |>*|",
     tell_glyph, "> t|t <"},
    {"[tile u]\nglyph = I -\nedges = a b a b\nrotate = yes\n"
     "[piece t]\nrotate = yes\nshape = |-I|",
     tell_glyph, "- I|I -|I -|- I"},

    {"[tile u]\nindex = 0\n[tile v]\nindex = 2\n[tile t]\nmirror = always", tell_index, "1|3"},
    {"[tile t]\nindex = 9 4\nmirror = always", tell_index, "9|4"},
    {"[tile t]\nindex = 9\nmirror = always", tell_index, "9|10"},
    {"[tile u]\n[piece t]\nrotate = yes\nshape = |**|", tell_index, "1 1|2 2"},
    {"[piece t]\nshape = |uv|\n[tile u]\nglyph = u\n[tile v]\nglyph = v", tell_index, "0 1"},
    {ATLAS "[tile t]\nsprite = a 5\nmirror = always", tell_index, "5|6"},
    {ATLAS "[tile t]\nsprite = a 5 2\nmirror = always", tell_index, "5|2"},
    {ATLAS "[tile t]\nsprite = a 5\n[tile u]\nindex = 5", tell_index, "0"},
    {"[atlas b]\nimage = art.png\ntile-size = 4\n" ATLAS "[tile t]\nsprite = a 5", tell_index, "0"},
    {ATLAS "[piece t]\nsprite = a 1\nshape = |**|\n[tile u]\nsprite = a 7", tell_index, "1 8"},

    {ATLAS "[tile t]\nsprite = a 5\nrotate = always", tell_art, "5|5'|5''|5'''"},
    {ATLAS "[piece t]\nsprite = a 1\nmirror = yes\nshape = |**| |* |", tell_art, "1 2 5|2f 1f 5f"},
    {ATLAS "[piece t]\nsprite = a 0\nrotate = yes\nshape = | **|", tell_art, "1 2|1' 2'"},
    {ATLAS "[piece t]\nsprite = a 0 3\nrotate = yes\nshape = | **|", tell_art, "1 2|7 11"},
    {"[piece t]\nimage = art.png\nshape = |**| | *|", tell_art, "0 1 3"},

    {MIRRORED "[tile t]\nglyph = ^ > v <\nrotate = always", tell_images, "^>v<|<^>v|v^><|>^v<"},
    {MIRRORED "[tile t]\nedges = a b a a\n[tile u]\nedges = a a a b", tell_images, "u"},
    {MIRRORED "[tile t]\nedges = a b a a\ntags = x y\n[tile u]\nedges = a a a b\ntags = Y x",
     tell_images, "u"},
    {MIRRORED "[tile t]\nedges = a b a a\n[tile u]\nedges = a a a b\ntags = x", tell_images, ""},
    {MIRRORED "[tile t]\nedges = a b a a\n[tile u]\nedges = a a a b\nalone = no", tell_images, ""},
    {MIRRORED "[tile t]\nedges = a b a a\n[tile u]\nedges = a a a b\nmirror = yes", tell_images,
     ""},
};

/* The folder has `art.png`, of 8x6 pixels. */
static void load_beside_art(const char *rules)
{
    struct pixel pixels[6][8] = {{{255, 0, 255, 255}, {1, 2, 3, 255}}};
    const char *folder = temporary_folder();
    write_test_png(folder, "art.png", (struct image){8, 6, &pixels[0][0]});
    scenario_from_file(&scenario, write_test_file(folder, "a.ini", test_text(MAP "%s", rules)),
                       NULL);
}

START_TEST(each_face_gets_its_edges_glyph_index_art_and_images)
{
    load_beside_art(looks[_i].rules);
    ck_assert_str_eq(tell_faces("t", looks[_i].tell), looks[_i].expected);
}
END_TEST

START_TEST(an_atlas_is_cut_by_margin_and_spacing_and_gives_the_tile_size)
{
    load_beside_art("[tile t]\n[atlas a]\nimage = art.png\ntile-size = 2x1\nmargin = 1\n"
                    "spacing = 1\ntransparent = #F0f\n[atlas b]\nimage = art.png\ntile-size = 1");
    const struct atlas *atlas = &scenario.atlases[0];
    ck_assert(atlas->columns == 2 && atlas->rows == 3);
    ck_assert(scenario.tile_width == 2 && scenario.tile_height == 1);
    ck_assert(atlas->pixels[0].alpha == 0 && atlas->pixels[1].blue == 3);
    ck_assert_uint_eq(scenario.atlases[1].pixels[0].alpha, 255);
    ck_assert_uint_eq(scenario.file_count, 2);
}
END_TEST

static const struct {
    const char *rules, *list, *expected;
} areas[] = {
    {"[region r]\nx = 1..-2\ny = -1", "r", "......|......|.xxxx."},
    {"[region r]\nx = ..25%\n[region s]\nx = 75%..", "r,s", "xx..xx|xx..xx|xx..xx"},
    {"[region r]\nx = 25.1%..74.9%\ny = 50%", "r", "......|..xx..|......"},
    {"[region r]\nx = 4..99\ny = -99..0", "r", "....xx|......|......"},
    {"[region r]\nshape = |a a| | bb|\nat = -3 1\nx = ..4", "r", "......|...x..|....x."},
    {"wrap = x\n[region r]\nshape = |aaa|\nat = -1 0", "r", "xx...x|......|......"},
    {"[region r]\nx = 0", "!r BORDER", ".xxxxx|.....x|.xxxxx"},
    {"", "!border", "......|.xxxx.|......"},
    {"wrap = y", "border", "x....x|x....x|x....x"},
    {"wrap = both\nholes = r\n[region r]\nx = 0\ny = 0", "border", ".x...x|x.....|x....."},
    {"outline = |xxxxxx| |x xxxx| |xxx|", "!border", "......|......|......"},
    {"holes = r\n[region r]\nx = 1\n[region s]\nx = ..2", "s", "x.x...|x.x...|x.x..."},
};

START_TEST(a_list_of_regions_is_their_union_less_the_others)
{
    scenario_from_text(&scenario, test_text(MAP "%s\n[tile t]", areas[_i].rules));
    struct messages messages = {0};
    struct area area;
    ck_assert(load_area(&scenario, areas[_i].list, &scenario.arena, &area, &messages));
    ck_assert_str_eq(area_text(&scenario.map, &area), areas[_i].expected);
    struct area expected = {0};
    for (uint32_t cell = 0; cell < map_cells(&scenario.map); cell++) {
        if (!area_has(&area, cell))
            continue;
        expected.size++;
        expected.box = box_union(expected.box, (struct box){map_x(&scenario.map, cell),
                                                            map_y(&scenario.map, cell), 1, 1});
    }
    ck_assert_uint_eq(area.size, expected.size);
    ck_assert_mem_eq(&area.box, &expected.box, sizeof area.box);

    ck_assert(!load_area(&scenario, "boarder", &scenario.arena, &area, &messages));
    assert_has(take_messages(&messages), "did you mean 'border'?");
}
END_TEST

START_TEST(a_mask_keeps_the_cells_over_bright_opaque_pixels)
{
    struct pixel pixels[] = {{128, 128, 128, 128}, {127, 127, 127, 255}, {0, 255, 0, 255},
                             {255, 255, 255, 127}, {255, 255, 255, 255}, {255, 0, 255, 255}};
    const char *folder = temporary_folder();
    write_test_png(folder, "m.png", (struct image){3, 2, pixels});
    const char *rules = "[map]\nsize = 6x4\n[tile t]\n[region r]\nmask = m.png\ny = 1..";
    scenario_from_file(&scenario, write_test_file(folder, "a.ini", rules), NULL);
    ck_assert_str_eq(area_text(&scenario.map, &scenario.regions[1].area),
                     "......|xx..xx|..xx..|..xx..");
}
END_TEST

/* For the parts floor, wall, room and bed: `+` is chosen, `-` barred. */
static const char *const selectors[][2] = {
    {"floor", "+..."},    {"wall", ".+.+"},      {"*", "++.+"},        {"!floor", "-+.+"},
    {"ROOM,bed", "..++"}, {"wall !bed", ".+.-"}, {"!bed bed", "...-"}, {"room !*", "--+-"},
};

START_TEST(a_selector_takes_names_and_tags_less_those_with_a_mark)
{
    scenario_from_text(&scenario,
                       test_text(MAP "[tile floor]\nglyph = .\n[tile wall]\n[piece room]\n"
                                     "shape = |..|\n[piece bed]\ntags = wall\nshape = |*.|\n"
                                     "[fill]\nwith = %s",
                                 selectors[_i][0]));
    char marks[5] = "";
    for (size_t part = 1; part <= 4; part++)
        marks[part - 1] = ".+-"[scenario.rules[0].constraints->selector.parts[part]];
    ck_assert_str_eq(marks, selectors[_i][1]);
}
END_TEST

static const struct {
    const char *text;
    uint64_t weight;
} weights[] = {
    {"0", 0},
    {"0.0", 0},
    {"2.", 2 * WEIGHT_ONE},
    {".5", WEIGHT_ONE / 2},
    {"25e-2", WEIGHT_ONE / 4},
    {"0.000000000000000000001", 1},
    {"1.50000000000000000000000000", WEIGHT_ONE * 3 / 2},
    {"1E9", WEIGHT_ONE * 1000000000},
};

START_TEST(a_weight_is_exact_and_shared_among_orientations)
{
    scenario_from_text(&scenario,
                       test_text(MAP "[tile t]\nmirror = always\nweight = %s", weights[_i].text));
    const uint64_t weight = weights[_i].weight;
    ck_assert_uint_eq(scenario.parts[1].weight, weight);
    ck_assert_uint_eq(scenario.orientations[2].weight, weight == 1 ? 1 : weight / 2);
}
END_TEST

START_TEST(labels_fit_their_reverse_unless_meets_says_otherwise)
{
    scenario_from_text(&scenario, MAP "[tile t]\nedges = a/b door hall gate\n"
                                      "[edge door]\nmeets = hall\n[edge gate]\nmeets = * door");
    const char *pairs = "";
    for (uint32_t a = 0; a < scenario.label_count; a++)
        for (uint32_t b = a; b < scenario.label_count; b++)
            if (labels_fit(&scenario, a, EAST, b) && labels_fit(&scenario, b, WEST, a))
                pairs =
                    test_text("%s %s=%s", pairs, scenario.labels[a].name, scenario.labels[b].name);
    ck_assert_str_eq(pairs, " *=* *=empty *=a *=b *=a/b *=b/a *=hall *=gate empty=empty a=a b=b"
                            " a/b=b/a door=hall door=gate hall=hall");
}
END_TEST

START_TEST(a_piece_meets_itself_round_a_seam_but_cannot_overlap)
{
    scenario_from_text(&scenario, "[map]\nsize = 2x1\nwrap = both\n"
                                  "[piece t]\nrotate = yes\nshape = |**|");
    const struct orientation *flat = &scenario.orientations[1];
    ck_assert(!flat[0].overlaps_itself && flat[1].overlaps_itself);
    const uint32_t left = flat->first_face, *inner = scenario.faces[left].inner;
    ck_assert(inner[NORTH] == left && inner[SOUTH] == left);
    ck_assert(inner[EAST] == left + 1 && inner[WEST] == left + 1);
}
END_TEST

START_TEST(rules_keep_their_order_and_have_the_stated_defaults)
{
    scenario_from_text(&scenario, "[near]\nof = t\nto = t\n[Path Home]\nfrom = t\nto = t\n"
                                  "through = t\n[near]\nof = t\nto = t\nenabled = no\n"
                                  "[count]\nof = t\nis = 0.5 %..\nper = 4x2\n[tile t]\n" MAP);
    const struct rule *rules = scenario.rules;
    ck_assert_uint_eq(scenario.rule_count, 3);
    const struct constraint *near = rules[0].constraints, *path = rules[1].constraints;
    const struct group_sum *count = &rules[2].constraints->group;
    ck_assert(near->vicinity.radius == 1 && near->vicinity.is.low == 1 && near->in.size == 18);
    ck_assert(!path->distance.none && path->distance.length.high == RANGE_OPEN);
    ck_assert_str_eq(rules[1].section, "path Home");
    ck_assert_uint_eq(rules[1].source.line, 4);
    ck_assert(count->is_share && count->is.low == SHARE_WHOLE / 200);
    ck_assert(count->per == PER_BLOCK && count->block_height == 2);
    ck_assert(scenario.seed == 1 && scenario.tile_width == 16);
    ck_assert_str_eq(scenario.layers[0], "ground");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_scenario);
    tcase_add_loop_test(tests, each_face_gets_its_edges_glyph_index_art_and_images, 0,
                        COUNT_OF(looks));
    tcase_add_test(tests, an_atlas_is_cut_by_margin_and_spacing_and_gives_the_tile_size);
    tcase_add_loop_test(tests, a_list_of_regions_is_their_union_less_the_others, 0,
                        COUNT_OF(areas));
    tcase_add_test(tests, a_mask_keeps_the_cells_over_bright_opaque_pixels);
    tcase_add_loop_test(tests, a_selector_takes_names_and_tags_less_those_with_a_mark, 0,
                        COUNT_OF(selectors));
    tcase_add_loop_test(tests, a_weight_is_exact_and_shared_among_orientations, 0,
                        COUNT_OF(weights));
    tcase_add_test(tests, labels_fit_their_reverse_unless_meets_says_otherwise);
    tcase_add_test(tests, a_piece_meets_itself_round_a_seam_but_cannot_overlap);
    tcase_add_test(tests, rules_keep_their_order_and_have_the_stated_defaults);
}
