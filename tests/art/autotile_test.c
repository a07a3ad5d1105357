/* [autotile]: each sheet layout and each kind of terrain, held to the pixels that it draws. */
#include <stdlib.h>
#include <string.h>

#include "render/picture.h"
#include "scenario/art.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"

/* A sprite is 2x2 pixels, and each pixel of the atlas has its own x and y as its red and green. */
enum { COLUMNS = 14, ROWS = 9, LEFT = 2, TOP = 1 /* of the sheet, in sprites */ };
enum { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128 };

enum family { BLOB, EDGES, CORNERS, QUARTERS };

/* Each sheet has the numbers that are usual for its family. */
static const struct sheet {
    const char *layout;
    enum family family;
    int columns;
    const char *numbers;
} sheets[] = {
    {"blob-12x4", BLOB, 12,
     "16 20 84 80 213 92 116 87 28 125 124 112  17 21 85 81 29 127 253 113 31 119 -1 245 "
     "1 5 69 65 23 223 247 209 95 255 221 241  0 4 68 64 117 71 197 93 7 199 215 193"},
    {"edges-4x4", EDGES, 4, "4 6 14 12  5 7 15 13  1 3 11 9  0 2 10 8"},
    {"corners-4x4", CORNERS, 4, "4 3 14 6  10 7 15 13  1 9 11 12  0 2 5 8"},
    {"blob-7x7", BLOB, 7,
     "0 4 92 124 116 80 0  16 20 87 223 241 21 64  29 117 85 71 221 125 112 "
     "31 253 113 28 127 247 209  23 199 213 95 255 245 81  5 84 93 119 215 193 17 "
     "0 1 7 197 69 68 65"},
    {"a2", QUARTERS, 2, ""},
};

/* The neighbours beside each quarter of a cell, in reading order. */
static const struct {
    int upright, level, corner;
} quarters[4] = {{N, W, NW}, {N, E, NE}, {S, W, SW}, {S, E, SE}};

/* The number of the sprite that a quarter of the cell shows. */
static int number_of(enum family family, int joins, int quarter)
{
    static const int dual[4][4] = {{N, 0, W, NW}, {NE, E, 0, N}, {0, S, SW, W}, {E, SE, S, 0}};
    int number = family == BLOB ? joins & (N | E | S | W) : 0;
    for (int i = 0; i < 4; i++) {
        const int round = quarters[i].upright | quarters[i].level | quarters[i].corner;
        if (family == BLOB && (joins & round) == round)
            number |= round;
        if (family == EDGES && joins >> 2 * i & 1)
            number |= 1 << i;
        if (family == CORNERS && (joins & dual[quarter][i]) == dual[quarter][i])
            number |= 1 << i;
    }
    return number;
}

/* The x and y within the sheet, as two digits. */
static int a2_pixel(int joins, int quarter)
{
    static const int places[4][5] = {
        {24, 20, 4, 22, 2}, {14, 30, 34, 12, 32}, {23, 21, 3, 25, 5}, {13, 31, 33, 15, 35}};
    const bool upright = joins & quarters[quarter].upright, level = joins & quarters[quarter].level;
    if (upright && level)
        return places[quarter][!(joins & quarters[quarter].corner)];
    return places[quarter][upright ? 2 : level ? 3 : 4];
}

static struct point expected_pixel(const struct sheet *sheet, int joins, int quarter)
{
    if (sheet->family == QUARTERS)
        return (struct point){a2_pixel(joins, quarter) / 10, a2_pixel(joins, quarter) % 10, 0};
    int place = 0;
    const char *rest = sheet->numbers;
    for (char *end; strtol(rest, &end, 10) != number_of(sheet->family, joins, quarter); rest = end)
        place++;
    const int part = sheet->family == CORNERS ? 3 - quarter : quarter;
    return (struct point){place % sheet->columns * 2 + part % 2,
                          place / sheet->columns * 2 + part / 2, 0};
}

static const char *folder_with_atlas(void)
{
    struct pixel pixels[4 * ROWS * COLUMNS];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = (struct pixel){(uint8_t)(i % (size_t)(2 * COLUMNS)),
                                   (uint8_t)(i / (size_t)(2 * COLUMNS)), 0, UINT8_MAX};
    const char *folder = temporary_folder();
    write_test_png(folder, "a.png", (struct image){2 * COLUMNS, 2 * ROWS, pixels});
    return folder;
}

/* `map` and `autotile` are further lines of those sections. */
static void load(struct scenario *scenario, const char *folder, const char *atlas, const char *map,
                 const char *autotile)
{
    const char *rules = test_text("[map]\nsize = 3x3\n%s\n[atlas a]\n%s\n[tile floor]\nglyph = .\n"
                                  "sprite = a 0\n[tile door]\nglyph = +\nsprite = a 1\n"
                                  "[tile wall]\nglyph = #\n[autotile walls]\nof = wall\n%s\n",
                                  map, atlas, autotile);
    scenario_from_file(scenario, write_test_file(folder, "rules.ini", rules), NULL);
}

static void load_sheet(struct scenario *scenario, const struct sheet *sheet, const char *map,
                       const char *more)
{
    load(scenario, folder_with_atlas(), "image = a.png\ntile-size = 2", map,
         test_text("sheet = a %d\nlayout = %s\n%s", TOP * COLUMNS + LEFT, sheet->layout, more));
}

/* The wall at x, y of the rows is drawn as one that has these neighbours. */
static void assert_drawn(const struct scenario *scenario, const struct sheet *sheet,
                         const char *rows, int x, int y, int joins)
{
    struct layout layout;
    struct messages messages = {0};
    struct pixel pixels[6][6];
    layout_from_text(&layout, scenario, rows);
    ck_assert(picture_pixels(scenario, &layout, &(struct drawing){0}, (uint8_t *)pixels,
                             sizeof pixels[0], &messages));
    for (int quarter = 0; quarter < 4; quarter++) {
        const struct pixel got = pixels[2 * y + quarter / 2][2 * x + quarter % 2];
        const struct point want = expected_pixel(sheet, joins, quarter);
        ck_assert_msg(got.red == 2 * LEFT + want.x && got.green == 2 * TOP + want.y,
                      "%s draws quarter %d of %d,%d in %s from pixel %d,%d", sheet->layout, quarter,
                      x, y, rows, got.red, got.green);
    }
    layout_free(&layout);
}

static void assert_neighbourhoods(const struct scenario *scenario, const struct sheet *sheet,
                                  bool with_lone_cells)
{
    static const int places[NEIGHBOURS] = {1, 2, 6, 10, 9, 8, 4, 0};
    for (int joins = 0; joins < NEIGHBOURHOODS; joins++) {
        char rows[] = "...|.#.|...";
        for (int n = 0; n < NEIGHBOURS; n++)
            rows[places[n]] = ".#"[joins >> n & 1];
        if (with_lone_cells || joins & (N | E | S | W))
            assert_drawn(scenario, sheet, rows, 1, 1, joins);
    }
}

START_TEST(each_sheet_layout_draws_all_256_neighbourhoods)
{
    struct scenario scenario;
    load_sheet(&scenario, &sheets[_i], "", "");
    assert_neighbourhoods(&scenario, &sheets[_i], true);
    scenario_free(&scenario);
}
END_TEST

/* The sheet as a Tiled tile set. Its walls are the second terrain of their set. */
static const char *tileset_of(const struct sheet *sheet)
{
    static const char *const types[] = {[BLOB] = "mixed", [EDGES] = "edge", [CORNERS] = "corner"};
    const char *text =
        test_text("<tileset name='t' tilewidth='2' tileheight='2' columns='%d'><image "
                  "source='a.png'/><wangsets><wangset name='Set' type='%s'><wangcolor "
                  "name='Moss'/><wangcolor name='Old Wall'/>",
                  COLUMNS, types[sheet->family]);
    int place = 0;
    char *end;
    for (const char *rest = sheet->numbers; *rest; rest = end, place++) {
        const long number = strtol(rest, &end, 10);
        char id[] = "0,0,0,0,0,0,0,0";
        for (size_t n = 0; number > 0 && n < NEIGHBOURS; n++)
            if (sheet->family == BLOB ? number >> n & 1
                                      : n % 2 == (sheet->family == CORNERS) && number >> n / 2 & 1)
                id[2 * n] = '2';
        text =
            test_text("%s<wangtile tileid='%d' wangid='%s'/>", text,
                      (TOP + place / sheet->columns) * COLUMNS + LEFT + place % sheet->columns, id);
    }
    return test_text("%s</wangset></wangsets></tileset>", text);
}

START_TEST(a_terrain_draws_as_the_sheet_that_it_marks)
{
    struct scenario scenario;
    const char *folder = folder_with_atlas();
    write_test_file(folder, "a.tsx", tileset_of(&sheets[_i]));
    load(&scenario, folder, "tileset = a.tsx", "", "terrain = a Old Wall");
    assert_neighbourhoods(&scenario, &sheets[_i], sheets[_i].family == CORNERS);
    scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *map, *autotile, *rows;
    int x, y, joins;
} surroundings[] = {
    {"", "", "#..|...|...", 0, 0, SW | W | NW | N | NE},
    {"", "", "...|...|.##", 2, 2, NE | E | SE | S | SW | W},
    {"", "outside = no", "##.|...|...", 0, 0, E},
    {"", "outside = no", "...|...|.##", 2, 2, W},
    {"", "", "...|+#+|.#.", 1, 1, S},
    {"", "joins = wall door", "...|+#+|.#.", 1, 1, E | S | W},
    {"wrap = both", "", "#.#|...|#.#", 0, 0, N | W | NW},
    {"wrap = both", "", "#.#|...|#.#", 2, 2, S | E | SE},
    {"holes = gap\n[region gap]\nx = 1\ny = 0", "", ". .|.#.|...", 1, 1, N},
    {"holes = gap\n[region gap]\nx = 1\ny = 0", "outside = no", ". .|.#.|...", 1, 1, 0},
};

START_TEST(the_outside_holes_seams_and_other_tiles_join_as_they_are_told)
{
    for (size_t i = 0; i < COUNT_OF(surroundings); i++) {
        struct scenario scenario;
        load_sheet(&scenario, &sheets[_i], surroundings[i].map, surroundings[i].autotile);
        assert_drawn(&scenario, &sheets[_i], surroundings[i].rows, surroundings[i].x,
                     surroundings[i].y, surroundings[i].joins);
        scenario_free(&scenario);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_sheet_layout_draws_all_256_neighbourhoods, 0, COUNT_OF(sheets));
    tcase_add_loop_test(tests, a_terrain_draws_as_the_sheet_that_it_marks, 0, 3);
    tcase_add_loop_test(tests, the_outside_holes_seams_and_other_tiles_join_as_they_are_told, 0,
                        COUNT_OF(sheets));
}
