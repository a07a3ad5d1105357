/* Variants, [paint], [layer] and [property]: what they make of a layout, and their mistakes. */
#include <stdlib.h>
#include <string.h>

#include "art/artwork.h"
#include "render/picture.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"

struct subject {
    struct scenario scenario;
    struct layout layout;
    struct arena arena;
    struct artwork artwork;
};

/* The atlas has 10x10 sprites of 2x2 pixels. `rules` may override the sections before it. */
static const char *write_rules(const char *size, const char *rules)
{
    const char *folder = temporary_folder();
    write_noise_image(folder, "a.png", 20, 20);
    write_test_file(folder, "base.ini",
                    test_text("[map]\nsize = %s\nlayers = ground top\n"
                              "[atlas a]\nimage = a.png\ntile-size = 2\n"
                              "[tile floor]\nglyph = .\nsprite = a 0\n"
                              "[tile wall]\nglyph = #\nsprite = a 1\n"
                              "[tile orc]\nglyph = o\nsprite = a 2\nlayer = top\n",
                              size));
    return write_test_file(folder, "rules.ini",
                           test_text("%s\n[include]\nfile = base.ini\n", rules));
}

static void redraw(struct subject *subject)
{
    struct messages messages = {0};
    ck_assert(artwork_of(&subject->scenario, &subject->layout, &subject->arena, NULL, &messages,
                         &subject->artwork));
}

/* Without `rows` the map is all floor. */
static void start(struct subject *subject, const char *size, const char *rules, const char *rows)
{
    *subject = (struct subject){0};
    scenario_from_file(&subject->scenario, write_rules(size, rules), NULL);
    layout_from_text(&subject->layout, &subject->scenario, rows ? rows : ".");
    for (uint32_t cell = 0; !rows && cell < subject->layout.cells; cell++)
        subject->layout.faces[cell] = subject->layout.faces[0];
    redraw(subject);
}

static void finish(struct subject *subject)
{
    arena_free(&subject->arena);
    layout_free(&subject->layout);
    scenario_free(&subject->scenario);
}

/* The sprites of a cell, lowest first. `f` marks a flip, and `r` each quarter turn. */
static const char *cell_text(const struct subject *subject, uint32_t cell)
{
    const char *text = "";
    for (uint32_t p = 0; p < subject->artwork.plane_count; p++) {
        const uint32_t sprite = subject->artwork.planes[p].sprites[cell];
        const struct art *art = sprite_art(&subject->scenario, sprite);
        if (sprite != BLANK)
            text = test_text("%s%s%u%s%.*s", text, *text ? "+" : "", art->sprite,
                             art->flip ? "f" : "", art->turn, "rrr");
    }
    return text;
}

static uint32_t top_sprite(const struct subject *subject, uint32_t cell)
{
    uint32_t p = subject->artwork.plane_count - 1;
    while (subject->artwork.planes[p].sprites[cell] == BLANK)
        p--;
    return sprite_art(&subject->scenario, subject->artwork.planes[p].sprites[cell])->sprite;
}

#define FACE "[paint]\nshape = |#.|\n"
#define ALL "[paint]\nof = *\n"

static const struct {
    const char *size, *rules, *rows, *drawn;
} paintings[] = {
    {"3x1", "[paint]\nof = wall\nsprites = a 5", "#.#", "1+5 0 1+5"},
    {"2x1", "[paint]\nof = floor !orc\nsprites = a 5", "..|o ", "0+2 0+5"},
    {"3x1", FACE "sprites = a 5+6", "#.#", "1+5 0+6 1"},
    {"3x1", FACE "sprites = a ?+6", "#.#", "1 0+6 1"},
    {"3x1", FACE "sprites = a 6\nat = 2 0", "#.#", "1 0 1+6"},
    {"2x1", FACE "sprites = a 4+5\nat = -1 0", "#.", "1+5 0"},
    {"1x3", "[paint]\nshape =\n |#|\n |?|\n |.|\nsprites = a 5/6/7", "#|#|.", "1+5|1+6|0+7"},
    {"3x1", "[paint]\nlegend = w = wall orc\nshape = |ww|\nsprites = a 5", "#..| o", "1+5 0+2 0"},
    /* Poses */
    {"3x1", FACE "sprites = a 5\nmirror = yes", "#.#", "1+5 0 1+5f"},
    {"2x2", FACE "sprites = a 5\nrotate = yes", ".#|#.", "0 1+5rr+5r|1+5+5rrr 0"},
    {"1x3", "[paint]\nshape = |#| |.|\nsprites = a 5\nmirror = vertical", "#|.|#", "1+5|0|1+5frr"},
    {"1x1", ALL "sprites = a 5\nrotate = yes\nmirror = yes", ".", "0+5"},
    {"1x1", ALL "sprites = a 5\nmirror = always", ".", "0+5+5f"},
    /* The sides of the map, and regions */
    {"2x1", FACE "sprites = a ?+5", ".#", "0 1"},
    {"2x1", FACE "sprites = a ?+5\noutside = wall", ".#", "0+5 1"},
    {"2x1", FACE "sprites = a 5\noutside = floor", ".#", "0 1+5"},
    {"2x1", FACE "sprites = a 5+6\n[map]\nwrap = x", ".#", "0+6 1+5"},
    {"4x1", FACE "sprites = a 5\nin = r\n[region r]\nx = ..2", "#.#.", "1+5 0 1 0"},
    {"4x1", ALL "sprites = a 5\nevery = 3x1", "....", "0+5 0 0 0+5"},
    {"4x1", ALL "sprites = a 5\nevery = 3x1\nphase = 1 0", "....", "0 0+5 0 0"},
    {"2x2", ALL "sprites = a 5\nevery = 2x1\nstagger = rows", "..|..", "0+5 0|0 0+5"},
    {"2x2", ALL "sprites = a 5\nevery = 1x2\nstagger = columns", "..|..", "0+5 0|0 0+5"},
    {"1x1", ALL "sprites = a 5\nchance = 0", ".", "0"},
    /* Stacks and layers */
    {"1x1", ALL "sprites = a 5\n" ALL "sprites = a 6", ".|o", "0+5+6+2"},
    {"1x1", ALL "sprites = a 5\nstack = under\n" ALL "sprites = a 6\nstack = under", ".", "6+5+0"},
    {"3x1", FACE "sprites = a 5+6\nmirror = yes\nstack = under", ".#.", "6f+0 5+5f+1 6+0"},
    {"1x1", ALL "sprites = a 5\n" ALL "sprites = a 6\nstack = instead", ".|o", "6+2"},
    {"1x1", ALL "sprites = a 5\nlayer = top", ".|o", "0+2+5"},
    {"1x1", ALL "sprites = a 5\nlayer = x\n[layer x]", ".|o", "0+2+5"},
    {"1x1", ALL "sprites = a 5\nlayer = x\n[layer x]\nbelow = ground", ".|o", "5+0+2"},
    {"1x1", ALL "sprites = a 5\nlayer = x\n[layer x]\nabove = ground", ".|o", "0+5+2"},
    {"1x1", "[autotile x]\nof = wall\nsheet = a 10\nlayout = edges-4x4", "#", "22"},
    {"1x1", "[autotile x]\nof = wall\nsheet = a 10\nlayout = edges-4x4\nlayer = ground", "#",
     "1+22"},
    /* What is final */
    {"3x1", FACE "sprites = a 5+6\nfinal = yes\n" ALL "sprites = a 7", "#..", "1+5 0+6 0+7"},
    {"3x1", FACE "sprites = a 5+6\nfinal = yes\nanchor = 1 0\n" ALL "sprites = a 7", "#..",
     "1+5+7 0+6 0+7"},
    {"1x1", ALL "sprites = a ?\nfinal = yes\n" ALL "sprites = a 7", ".", "0"},
    {"1x1", ALL "sprites = a 5\nfinal = yes\n" ALL "sprites = a 7\nlayer = top", ".", "0+5+7"},
    {"3x1", FACE "sprites = a 5\nmirror = yes\nfinal = yes", ".#.", "0 1+5 0"},
    {"3x1", FACE "sprites = a 5\nmirror = yes\nfinal = after\n" ALL "sprites = a 7", ".#.",
     "0+7 1+5+5f 0+7"},
    /* Variants */
    {"2x1", "[tile wall]\nvariants = a 5:0 6", "#.", "6 0"},
    {"1x2", "[piece bed]\nglyph = b\nshape = |bb|\nrotate = yes\nvariants = a 5:0 7", "b|b",
     "7r|8r"},
};

START_TEST(each_key_draws_what_the_manual_says)
{
    struct subject subject;
    start(&subject, paintings[_i].size, paintings[_i].rules, paintings[_i].rows);
    const char *text = cell_text(&subject, 0);
    for (uint32_t cell = 1; cell < subject.layout.cells; cell++)
        text = test_text("%s%c%s", text, cell % (uint32_t)subject.scenario.map.width ? ' ' : '|',
                         cell_text(&subject, cell));
    ck_assert_str_eq(text, paintings[_i].drawn);
    finish(&subject);
}
END_TEST

/* Matches are found 64 cells at a time, so the widths lie round that. */
START_TEST(a_wide_map_is_painted_as_cell_by_cell)
{
    struct subject subject;
    const int32_t width = (int32_t[]){63, 64, 65, 131}[_i / 2], height = 6;
    start(&subject, test_text("%dx%d", width, height),
          test_text("[map]\nwrap = %s\n[paint]\nshape = |#??| |??.|\nat = 1 1\nsprites = a 5",
                    _i % 2 ? "both" : "none"),
          NULL);
    const struct map *map = &subject.scenario.map;
    uint32_t *faces = subject.layout.faces;
    const uint32_t floor = faces[0], wall = floor + 1;
    for (uint32_t cell = 0; cell < subject.layout.cells; cell++)
        faces[cell] = cell * cell % 11 < 4 ? wall : floor;
    redraw(&subject);
    for (int32_t cell = 0; cell < width * height; cell++) {
        const uint32_t above = map_cell(map, cell % width - 1, cell / width - 1);
        const uint32_t beside = map_cell(map, cell % width + 1, cell / width);
        ck_assert_int_eq(top_sprite(&subject, (uint32_t)cell) == 5,
                         above != NO_CELL && beside != NO_CELL && faces[above] == wall &&
                             faces[beside] == floor);
    }
    finish(&subject);
}
END_TEST

/* Each gives sprite 5 to a quarter of the floor. */
static const char *const lotteries[] = {
    "[tile floor]\nvariants = a 0:1.5 5:0.5\n",
    "[paint moss]\nof = floor\nsprites = a 6:3 5\n",
    "[paint moss]\nof = floor\nsprites = a 5\nchance = 25%\n",
    "[paint moss]\nof = floor\nsprites = a 5\nchance = 0.25\npatches = 4\n",
};

START_TEST(random_choices_keep_their_odds)
{
    struct subject subject;
    start(&subject, "100x100", lotteries[_i], NULL);
    uint32_t hits = 0, pairs = 0;
    for (uint32_t cell = 1; cell < subject.layout.cells; cell++) {
        hits += top_sprite(&subject, cell) == 5;
        pairs += top_sprite(&subject, cell) == 5 && top_sprite(&subject, cell - 1) == 5;
    }
    ck_assert_int_lt(abs((int)hits - 2500), 350);
    ck_assert_int_eq(pairs > hits / 2, strstr(lotteries[_i], "patches") != NULL);
    finish(&subject);
}
END_TEST

START_TEST(random_choices_go_by_the_seed_and_the_cell_alone)
{
    struct subject small, large;
    start(&small, "20x20", lotteries[_i], NULL);
    start(&large, "70x30",
          test_text("[paint other]\nof = wall\nsprites = a 7 8\n%s", lotteries[_i]), NULL);
    large.layout.faces[0]++;
    redraw(&large);
    for (uint32_t cell = 1; cell < small.layout.cells; cell++)
        ck_assert_uint_eq(top_sprite(&small, cell), top_sprite(&large, cell / 20 * 70 + cell % 20));
    large.layout.seed++;
    redraw(&large);
    uint32_t changes = 0;
    for (uint32_t cell = 1; cell < small.layout.cells; cell++)
        changes += top_sprite(&small, cell) != top_sprite(&large, cell / 20 * 70 + cell % 20);
    ck_assert_uint_gt(changes, 50);
    finish(&small);
    finish(&large);
}
END_TEST

START_TEST(the_cells_of_a_piece_show_one_variant)
{
    struct subject subject;
    start(&subject, "12x1", "[piece bed]\nglyph = b\nshape = |bb|\nvariants = a 4 14 24 34",
          "bbbbbbbbbbbb");
    uint32_t changes = 0;
    for (uint32_t cell = 0; cell < 12; cell += 2) {
        ck_assert_uint_eq(top_sprite(&subject, cell + 1), top_sprite(&subject, cell) + 1);
        changes += top_sprite(&subject, cell) != top_sprite(&subject, 0);
    }
    ck_assert_uint_gt(changes, 0);
    finish(&subject);
}
END_TEST

/* On a map of 2x2 with an orc at the bottom left: the pixel at x, y comes from this of the atlas.
 */
static const struct {
    const char *rules;
    int32_t x, y, from_x, from_y;
} pixels[] = {
    {"", 1, 3, 5, 1},
    {"[layer top]\nvisible = no", 1, 3, 1, 1},
    {"[layer top]\nopacity = 0", 1, 3, 1, 1},
    {"[layer top]\noffset = 1 -2", 2, 1, 5, 1},
    {"[paint]\nof = orc\nsprites = a 5\noffset = 2 -1", 2, 1, 10, 0},
    {"[atlas b]\nimage = a.png\ntile-size = 4\noverhang = yes\n[tile orc]\nsprite = b 1", 3, 0, 7,
     0},
    {"[atlas b]\nimage = a.png\ntile-size = 2\noffset = 2 -2\n"
     "[autotile x]\nof = orc\noutside = no\nsheet = b 0\nlayout = a2",
     2, 0, 0, 2},
};

START_TEST(layers_offsets_and_overhangs_put_pixels_in_their_places)
{
    struct subject subject;
    struct pixel drawn[4][4];
    struct messages messages = {0};
    start(&subject, "2x2", pixels[_i].rules, "..|..|  |o ");
    ck_assert(picture_pixels(&subject.scenario, &subject.layout, &(struct drawing){0},
                             (uint8_t *)drawn, sizeof drawn[0], &messages));
    ck_assert_mem_eq(
        &drawn[pixels[_i].y][pixels[_i].x],
        &subject.scenario.atlases[0].pixels[pixels[_i].from_y * 20 + pixels[_i].from_x],
        sizeof(struct pixel));
    finish(&subject);
}
END_TEST

/* Each thing as "NAME X,Y", and then each property with a mark for its type. */
static const char *things_text(struct subject *subject)
{
    struct messages messages = {0};
    struct game_things things;
    ck_assert(game_things_of(&subject->scenario, &subject->layout, &subject->arena, NULL, &messages,
                             &things));
    const char *text = "";
    for (const struct game_thing *thing = things.at; thing && thing < things.at + things.count;
         thing++) {
        text = test_text("%s%s%s %d,%d", text, *text ? "|" : "",
                         subject->scenario.parts[thing->part].name, thing->box.x, thing->box.y);
        for (uint32_t p = 0; p < thing->property_count; p++) {
            const struct value value = thing->properties[p].value;
            text = test_text("%s %s%c%s", text, thing->properties[p].name, "=~?:"[value.type],
                             value.text ? value.text : test_text("%d", value.number));
        }
    }
    return text;
}

#define ORC "[property p]\nof = orc\nvalue = "
#define ONE_ORC ".....|o"

static const struct {
    const char *rules, *rows, *things;
} properties[] = {
    {"", ONE_ORC, ""},
    {"[layer top]\nobjects = yes", ONE_ORC, "orc 0,0"},
    {ORC "-7", ONE_ORC, "orc 0,0 p=-7"},
    {ORC "2.50", ONE_ORC, "orc 0,0 p~2.50"},
    {ORC "99999999999", ONE_ORC, "orc 0,0 p~99999999999"},
    {ORC "True", ONE_ORC, "orc 0,0 p?1"},
    {ORC "yes", ONE_ORC, "orc 0,0 p:yes"},
    {ORC "007", ONE_ORC, "orc 0,0 p:007"},
    {ORC "12:30", ONE_ORC, "orc 0,0 p:12:30"},
    {ORC "Beware: <Orcs> & \"co\"", ONE_ORC, "orc 0,0 p:Beware: <Orcs> & \"co\""},
    {ORC "\"1..5\"", ONE_ORC, "orc 0,0 p:1..5"},
    {ORC "\"true\"", ONE_ORC, "orc 0,0 p:true"},
    {ORC "\"a:1 b:2\"", ONE_ORC, "orc 0,0 p:a:1 b:2"},
    {ORC "\"one ; two\" ; three", ONE_ORC, "orc 0,0 p:one ; two"},
    {ORC "\"\"", ONE_ORC, "orc 0,0 p:"},
    {ORC "Wait... what", ONE_ORC, "orc 0,0 p:Wait... what"},
    {ORC "-3..-3", ONE_ORC, "orc 0,0 p=-3"},
    {ORC "gold:0 \"Old key: 1\":2", ONE_ORC, "orc 0,0 p:Old key: 1"},
    {ORC "5:1, 6:0", ONE_ORC, "orc 0,0 p=5"},
    {ORC "1\nname = Hit Points", ONE_ORC, "orc 0,0 Hit Points=1"},
    {"[property HP]\nof = orc wall\nvalue = 1\n[property more]\nname = HP\nof = orc\nvalue = 2",
     "#....| o", "wall 0,0 HP=1|orc 1,0 HP=2"},
    {"[piece bed]\nglyph = b\nshape = |bb|\n[map]\nwrap = x\n[property p]\nof = bed\nvalue = 1",
     "b...b", "bed 4,0 p=1"},
    {ORC "10..40\nfrom = wall", "#....| oo o", "orc 1,0 p=10|orc 2,0 p=20|orc 4,0 p=40"},
    {ORC "1..9\nfrom = wall", "#...#| oo", "orc 1,0 p=1|orc 2,0 p=9"},
    {ORC "1..9\nfrom = wall\nthrough = !floor", "#....| o  o", "orc 1,0 p=1|orc 4,0 p=9"},
    /* The walk leads from `from`, which matters for a move that leads one way. */
    {ORC "1..9\nfrom = wall\nmoves = east\n[move east]\nshape = |AB|", ".#...|o oo",
     "orc 0,0 p=9|orc 2,0 p=1|orc 3,0 p=9"},
};

START_TEST(things_have_the_properties_that_they_are_given)
{
    struct subject subject;
    start(&subject, "5x1", properties[_i].rules, properties[_i].rows);
    ck_assert_str_eq(things_text(&subject), properties[_i].things);
    finish(&subject);
}
END_TEST

START_TEST(a_range_gives_each_of_its_values_by_the_seed_and_the_cell_alone)
{
    struct subject small, large;
    start(&small, "40x1", "[property p]\nof = floor\nvalue = 1..3", NULL);
    start(&large, "50x2",
          "[property q]\nof = orc\nvalue = 1\n[property p]\nof = floor\nvalue = 1..3", NULL);
    const char *text = things_text(&small);
    for (int value = 0; value <= 4; value++)
        ck_assert_int_eq(strstr(text, test_text("p=%d", value)) != NULL, value >= 1 && value <= 3);
    ck_assert_ptr_nonnull(strstr(things_text(&large), text));
    large.layout.seed++;
    ck_assert_ptr_null(strstr(things_text(&large), text));
    finish(&small);
    finish(&large);
}
END_TEST

#define SHEET "[autotile x]\nof = wall\n"

static const struct {
    const char *rules, *message;
} mistakes[] = {
    {"[tile wall]\nvariants = a 1 100", "2: sprite 100 is not in atlas 'a'"},
    {"[tile wall]\nvariants = a 1\n  2 100:3", "3: sprite 100 is not in atlas 'a'"},
    {"[piece bed]\nshape = |**|\nvariants = a 0 9", "3: "},
    {"[tile wall]\nvariants = a 1:0 2:0", "2: some choice must have a weight above 0"},
    {"[tile wall]\nvariants = a 1:x", "2: 'weight'"},
    {"[tile wall]\nvariants = 1 2", "2: unknown atlas '1'"},
    {"[tile wall]\nvariants = a 1\nsprite = a 1", "'variants'"},
    {SHEET "sheet = a 0\nlayout = blob-12x4", "3: a sheet of the layout blob-12x4 has 12x4"},
    {SHEET "sheet = a 40\nlayout = blob-7x7", "3: a sheet of the layout blob-7x7 has 7x7"},
    {SHEET "sheet = a 9\nlayout = a2", "(the atlas has 10 columns and 10 rows of 2x2"},
    {SHEET "sheet = a 100\nlayout = a2", "3: sprite 100 is not in atlas 'a'"},
    {SHEET "sheet = a 0 1\nlayout = a2", "3: 'sheet' takes one number"},
    {SHEET "sheet = a 0\nlayout = blob", "4: "},
    {SHEET "sheet = a 0", "1: [autotile x] needs 'sheet' and 'layout', or 'terrain'"},
    {SHEET "terrain = a grass", "3: atlas 'a' has no terrains"},
    {"[atlas b]\ntileset = none.tsx", "2: cannot read"},
    {"[atlas b]\ntileset = a.png", "this file is a PNG picture, not text"},
    {"[atlas a]\noffset = 1 0\noverhang = no", "2: 'offset' does nothing with 'overhang = no'"},
    {"[atlas b]", "1: [atlas b] needs 'image' or 'tileset'"},
    {ALL "sprites = a 1+2/3+100", "3: sprite 100 is not in atlas 'a'"},
    {ALL "sprites = a 1++2", "3: 'sprite'"},
    {ALL "sprites = a", "3: 'sprites' takes the name of an atlas, then numbers"},
    {ALL "sprites = a 1\nchance = 50", "4: 'chance' must be from 0 to 1"},
    {ALL "sprites = a 1\npatches = 5", "4: 'patches' needs 'chance'"},
    {ALL "sprites = a 1\nphase = 1 0", "4: 'phase' needs 'every'"},
    {ALL "sprites = a 1\nstagger = rows", "4: 'stagger' needs 'every'"},
    {ALL "sprites = a 1\nlegend = w = wall", "'legend'"},
    {ALL "sprites = a 1\nat = 1", "4: 'at' must be two numbers"},
    {ALL "sprites = a 1\nlayer = tip", "4: unknown layer 'tip' (did you mean 'top'?)"},
    {ALL, "1: [paint] needs 'sprites'"},
    {"[paint]\nsprites = a 1", "1: [paint] needs 'shape' or 'of'"},
    {"[paint]\nsprites = a 1\nshape = |#x|", "3: "},
    {"[layer tip]\nvisible = no", "1: unknown layer 'tip'"},
    {"[layer top]\nabove = ground", "2: 'top' has its place in the 'layers' of [map]"},
    {"[layer top]\nopacity = 2", "2: 'opacity' must be from 0 to 1"},
    {ORC "5..1", "3: "},
    {ORC "5..", "3: this range needs both ends"},
    {ORC "0.5..2", "3: "},
    {ORC "5\nfrom = wall", "4: with 'from', the value must be a range"},
    {ORC "1..5\nthrough = floor", "4: 'through' needs 'from'"},
};

START_TEST(a_mistake_gets_one_message_with_its_line)
{
    const char *errors =
        request_errors((struct load_request){.path = write_rules("2x2", mistakes[_i].rules)});
    assert_has(errors, mistakes[_i].message);
    ck_assert_msg(strchr(errors, '\n') == strrchr(errors, '\n'), "%s", errors);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_key_draws_what_the_manual_says, 0, COUNT_OF(paintings));
    tcase_add_loop_test(tests, a_wide_map_is_painted_as_cell_by_cell, 0, 8);
    tcase_add_loop_test(tests, random_choices_keep_their_odds, 0, COUNT_OF(lotteries));
    tcase_add_loop_test(tests, random_choices_go_by_the_seed_and_the_cell_alone, 0,
                        COUNT_OF(lotteries));
    tcase_add_test(tests, the_cells_of_a_piece_show_one_variant);
    tcase_add_loop_test(tests, layers_offsets_and_overhangs_put_pixels_in_their_places, 0,
                        COUNT_OF(pixels));
    tcase_add_loop_test(tests, things_have_the_properties_that_they_are_given, 0,
                        COUNT_OF(properties));
    tcase_add_test(tests, a_range_gives_each_of_its_values_by_the_seed_and_the_cell_alone);
    tcase_add_loop_test(tests, a_mistake_gets_one_message_with_its_line, 0, COUNT_OF(mistakes));
}
