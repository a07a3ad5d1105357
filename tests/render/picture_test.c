/* Pictures of layouts: art, drawn tiles, sizes, layers and marks. */
#include <stdlib.h>
#include <string.h>

#include "render/motifs.h"
#include "render/numbered.h"
#include "render/pixels.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"

enum { TILE = 16 };

struct subject {
    const char *folder;
    struct scenario scenario;
    struct layout layout;
};

static struct subject subject_in(const char *folder, const char *rules, const char *rows)
{
    struct subject subject = {.folder = folder};
    scenario_from_file(&subject.scenario, write_test_file(folder, "rules.ini", rules), NULL);
    layout_from_text(&subject.layout, &subject.scenario, rows);
    return subject;
}

static void subject_free(struct subject *subject)
{
    layout_free(&subject->layout);
    scenario_free(&subject->scenario);
}

static struct image draw_in(const char *folder, const char *rules, const char *rows,
                            struct drawing drawing)
{
    struct subject subject = subject_in(folder, rules, rows);
    const char *path = write_test_layout(test_text("%s/out.png", folder), &subject.scenario,
                                         &subject.layout, drawing);
    subject_free(&subject);
    return read_test_image(path);
}

static struct image draw(const char *rules, const char *rows)
{
    return draw_in(temporary_folder(), rules, rows, (struct drawing){0});
}

static struct image take_image(struct stream *stream)
{
    const char *path =
        write_test_bytes(temporary_folder(), "a.png", stream->buffer.at, stream->buffer.count);
    stream_free(stream);
    return read_test_image(path);
}

/* Which of red, green and blue is strongest: 'r', 'g' or 'b'. */
static char hue_at(const struct image *image, int32_t x, int32_t y)
{
    const uint32_t rgba = rgba_at(image, x, y);
    const uint32_t red = rgba >> 24, green = rgba >> 16 & 255, blue = rgba >> 8 & 255;
    return "rgb"[red >= MAX(green, blue) ? 0 : green >= blue ? 1 : 2];
}

static const char *folder_with_quarters(void)
{
    static struct pixel quarters[] = {
        {200, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 200, 255}, {0, 0, 0, 0}};
    const char *folder = temporary_folder();
    write_test_png(folder, "q.png", (struct image){2, 2, quarters});
    return folder;
}

START_TEST(art_is_flipped_and_then_turned_clockwise)
{
    /* Where the red top left corner, and the green one to its right, come to lie. */
    static const int32_t corners[8][4] = {{0, 0, 1, 0}, {1, 0, 1, 1}, {1, 1, 0, 1}, {0, 1, 0, 0},
                                          {1, 0, 0, 0}, {1, 1, 1, 0}, {0, 1, 1, 1}, {0, 0, 0, 1}};
    const struct image image = draw_in(folder_with_quarters(),
                                       "[map]\nsize = 8x1\n[tile q]\nimage = q.png\nrotate = "
                                       "always\nmirror = always\nglyph = 0 1 2 3 4 5 6 7\n",
                                       "01234567", (struct drawing){0});
    for (int32_t o = 0; o < 8; o++) {
        ck_assert_uint_eq(rgba_at(&image, 2 * o + corners[o][0], corners[o][1]), 0xC80000FF);
        ck_assert_uint_eq(rgba_at(&image, 2 * o + corners[o][2], corners[o][3]), 0x00C800FF);
    }
}
END_TEST

START_TEST(enlarging_repeats_pixels_and_shrinking_averages_what_shows)
{
    static const char rules[] = "[map]\nsize = 1x1\n[tile q]\nimage = q.png\nglyph = q\n";
    const char *folder = folder_with_quarters();
    const struct image large = draw_in(folder, rules, "q", (struct drawing){4, 2, .scale = 3});
    ck_assert(large.width == 12 && large.height == 6);
    for (int32_t p = 0; p < 12 * 6; p++) {
        static const uint32_t quarters[] = {0xC80000FF, 0x00C800FF, 0x0000C8FF, 0};
        ck_assert_uint_eq(rgba_at(&large, p % 12, p / 12), quarters[p / 36 * 2 + p % 12 / 6]);
    }
    const struct image small = draw_in(folder, rules, "q", (struct drawing){1, 1, .scale = 1});
    ck_assert_uint_eq(rgba_at(&small, 0, 0), 0x424242BF);
}
END_TEST

START_TEST(upper_layers_blend_and_holes_stay_clear)
{
    const char *folder = temporary_folder();
    write_test_png(folder, "red.png", (struct image){1, 1, &(struct pixel){200, 0, 0, 255}});
    write_test_png(folder, "haze.png", (struct image){1, 1, &(struct pixel){0, 0, 255, 51}});
    const struct image image =
        draw_in(folder,
                "[map]\noutline = |## #|\nlayers = low high\n[tile r]\nglyph = r\nimage = red.png\n"
                "[tile h]\nglyph = h\nlayer = high\nimage = haze.png\n",
                "rr r| h  ", (struct drawing){0});
    ck_assert_uint_eq(rgba_at(&image, 0, 0), 0xC80000FF);
    ck_assert_uint_eq(rgba_at(&image, 1, 0), 0xA00033FF);
    ck_assert_uint_eq(rgba_at(&image, 2, 0), 0);
}
END_TEST

START_TEST(art_of_many_colours_is_unchanged)
{
    const char *folder = temporary_folder(), *art = write_noise_image(folder, "n.png", 20, 20);
    draw_in(folder, "[map]\nsize = 1x1\n[tile n]\nimage = n.png\nglyph = n\n", "n",
            (struct drawing){0});
    assert_same_picture(art, test_text("%s/out.png", folder));
}
END_TEST

START_TEST(a_way_runs_to_the_sides_that_show_its_label)
{
    const struct image image =
        draw("[map]\nsize = 2x1\n[edge a]\ncolor = #0a0\n[edge b]\ncolor = #c00\n"
             "[tile none]\nedges = a\n[tile bend]\nglyph = L\nedges = b b a a\n"
             "[tile all]\nglyph = +\nedges = b\n",
             "L+");
    ck_assert_int_eq(hue_at(&image, 8, 0), 'r');
    ck_assert_int_eq(hue_at(&image, 15, 8), 'r');
    ck_assert_int_eq(hue_at(&image, 8, 15), 'g');
    ck_assert_int_eq(hue_at(&image, 0, 8), 'g');
    ck_assert_int_eq(hue_at(&image, TILE + 8, 8), 'r');
    ck_assert_int_eq(hue_at(&image, TILE, 0), 'g');
    for (int32_t y = 0; y < TILE; y++)
        ck_assert_int_eq(hue_at(&image, TILE - 1, y), hue_at(&image, TILE, y));
}
END_TEST

START_TEST(a_way_stands_out_from_any_ground)
{
    static const char *const grounds[] = {"void", "air", "empty", "none", "rock", "x"};
    const char *ground = grounds[_i];
    const struct image image =
        draw(test_text("[map]\nsize = 2x1\n[tile a]\nglyph = .\nedges = %s\n[tile b]\ntags = way\n"
                       "glyph = I -\nedges = q %s q %s\nrotate = yes\n",
                       ground, ground, ground),
             "I.");
    int32_t contrast = 0;
    for (int shift = 8; shift < 32; shift += 8)
        contrast += abs((int32_t)(rgba_at(&image, 8, 8) >> shift & 255) -
                        (int32_t)(rgba_at(&image, 0, 8) >> shift & 255));
    ck_assert_int_gt(contrast, 100);
}
END_TEST

START_TEST(a_coast_crosses_from_tile_to_tile_without_a_step)
{
    const struct image image =
        draw("[map]\nsize = 2x1\n[tile a]\nglyph = a\ncorners = water grass water water\n"
             "[tile b]\nglyph = b\ncorners = grass grass grass water\n",
             "ab");
    ck_assert_int_eq(hue_at(&image, TILE - 1, 0), 'g');
    ck_assert_int_eq(hue_at(&image, 0, 0), 'b');
    ck_assert_int_eq(hue_at(&image, 2 * TILE - 1, TILE - 1), 'g');
    for (int32_t y = 0; y < TILE; y++)
        ck_assert_int_eq(hue_at(&image, TILE - 1, y), hue_at(&image, TILE, y));
}
END_TEST

START_TEST(the_edges_of_a_puzzle_are_wedges)
{
    const struct image image =
        draw("[map]\nsize = 1x1\n[tile t]\nglyph = t\nedges = red green blue green\n", "t");
    ck_assert_int_eq(hue_at(&image, 4, 1), 'r');
    ck_assert_int_eq(hue_at(&image, 13, 8), 'g');
    ck_assert_int_eq(hue_at(&image, 4, 13), 'b');
}
END_TEST

START_TEST(a_piece_is_outlined_as_one_shape)
{
    const struct image image =
        draw("[map]\nsize = 4x1\n[piece p]\nglyph = p\ncolor = #c00\nshape = |pp|\n", "pppp");
    ck_assert_uint_eq(rgba_at(&image, TILE - 1, 3), 0xCC0000FF);
    ck_assert_uint_eq(rgba_at(&image, TILE, 3), 0xCC0000FF);
    ck_assert_uint_ne(rgba_at(&image, 2 * TILE - 1, 3), 0xCC0000FF);
    ck_assert_uint_ne(rgba_at(&image, 2 * TILE, 3), 0xCC0000FF);
}
END_TEST

START_TEST(objects_leave_the_ground_in_sight_and_differ)
{
    const struct image image =
        draw("[map]\nsize = 4x1\nlayers = low high\n[tile g]\nglyph = g\ncolor = #0a0\n"
             "[tile key]\nglyph = k\nlayer = high\n[tile zib]\nglyph = z\nlayer = high\n"
             "[tile zab]\nglyph = y\nlayer = high\n",
             "gggg| kzy");
    for (int32_t cell = 1; cell < 4; cell++) {
        ck_assert_uint_eq(rgba_at(&image, cell * TILE, 0), rgba_at(&image, 0, 0));
        ck_assert_uint_ne(rgba_at(&image, cell * TILE + 3, 7),
                          rgba_at(&image, (cell - 1) * TILE + 3, 7));
    }
}
END_TEST

START_TEST(a_name_is_known_by_its_last_known_word)
{
    ck_assert_ptr_nonnull(motif_of_name("wall"));
    ck_assert_ptr_eq(motif_of_name("Stone_Walls-2"), motif_of_name("wall"));
    ck_assert_ptr_eq(motif_of_name("key-red"), motif_of_name("key"));
    ck_assert_ptr_null(motif_of_name("monkey"));
}
END_TEST

START_TEST(the_index_png_and_the_tile_set_go_by_index)
{
    struct messages messages = {0};
    struct arena arena = {0};
    struct stream stream = MEMORY_STREAM;
    struct tileset tileset;
    struct subject subject = subject_in(temporary_folder(),
                                        "[map]\noutline = |# #|\n[tile a]\nglyph = a\nindex = "
                                        "514\ncolor = #c00\n[tile b]\nglyph = b\n",
                                        "a b");
    picture_of_indices(&stream, &subject.scenario, &subject.layout, &(struct drawing){0});
    const struct image indices = take_image(&stream);
    ck_assert_uint_eq(rgba_at(&indices, 0, 0), 0x020202FF);
    ck_assert_uint_eq(rgba_at(&indices, 1, 0), 0xFFFFFFFF);
    ck_assert_uint_eq(rgba_at(&indices, 2, 0), 0x000000FF);
    ck_assert(tileset_init(&tileset, &subject.scenario, false, &arena));
    ck_assert(
        picture_of_tileset(&stream, &subject.scenario, &tileset, &(struct drawing){0}, &messages));
    const struct image atlas = take_image(&stream);
    ck_assert_uint_eq(rgba_at(&atlas, 514 % tileset.columns * TILE, 514 / tileset.columns * TILE),
                      0xCC0000FF);
    ck_assert_uint_eq(rgba_at(&atlas, TILE, 0), 0);
    arena_free(&arena);
    subject_free(&subject);
}
END_TEST

static struct image draw_marks(const char *size, const struct marks *marks)
{
    struct messages messages = {0};
    struct stream stream = MEMORY_STREAM;
    struct scenario scenario;
    scenario_from_text(
        &scenario,
        test_text("[map]\nsize = %s\n[tile sea]\nglyph = s\n[sketch]\nshape = |s|\n", size));
    ck_assert(picture_with_marks(&stream, &scenario, NULL, marks, &(struct drawing){0}, &messages));
    scenario_free(&scenario);
    return take_image(&stream);
}

START_TEST(marks_tint_cells_and_frame_the_box_over_the_sketch)
{
    const struct image image =
        draw_marks("5x1", &(struct marks){.cells = (uint64_t[]){1 << 1}, .box = {3, 0, 2, 1}});
    const uint32_t unfilled = rgba_at(&image, 2 * TILE + 8, 8), line = rgba_at(&image, TILE, 8);
    ck_assert_int_eq(hue_at(&image, 8, 8), 'b');
    ck_assert_uint_lt(rgba_at(&image, TILE + 8, 8) >> 16 & 255, 160);
    ck_assert_uint_eq(rgba_at(&image, 3 * TILE, 8), line);
    ck_assert_uint_eq(rgba_at(&image, 4 * TILE, 8), unfilled);
}
END_TEST

START_TEST(a_box_is_framed_in_its_own_storeys_only)
{
    struct messages messages = {0};
    struct stream stream = MEMORY_STREAM;
    struct scenario scenario;
    scenario_from_text(&scenario, "[map]\nsize = 3x2x4\n[tile sea]\n");
    const struct marks marks = {.box = {1, 1, 1, 1}, .first_storey = 1, .last_storey = 2};
    const struct drawing plan = {.is_plan = true, .storey = _i};
    ck_assert(picture_with_marks(&stream, &scenario, NULL, &marks, &plan, &messages));
    scenario_free(&scenario);
    const struct image image = take_image(&stream);
    const bool is_framed = rgba_at(&image, TILE, TILE + 8) != rgba_at(&image, TILE + 8, TILE + 8);
    ck_assert_int_eq(is_framed, _i == 1 || _i == 2);
}
END_TEST

START_TEST(a_mark_on_a_huge_map_can_still_be_seen)
{
    uint64_t cells[5000 * 9 / 64 + 1] = {0};
    bitset_add(cells, 4 * 5000 + 100);
    const struct image image = draw_marks("5000x9", &(struct marks){.cells = cells});
    ck_assert_int_eq(image.width, 5000);
    ck_assert_uint_lt(rgba_at(&image, 104, 0) >> 16 & 255, 100);
}
END_TEST

static bool cancel(void *data, const char *stage, double done)
{
    (void)data;
    (void)done;
    return strcmp(stage, "drawing") != 0;
}

START_TEST(a_picture_ends_at_a_limit_or_when_cancelled)
{
    struct messages messages = {0};
    struct stream stream = MEMORY_STREAM;
    struct clock clock;
    struct subject subject = subject_in(temporary_folder(), "[map]\nsize = 16x16\n[tile a]\n", "");
    ck_assert(picture_check(&subject.scenario, &(struct drawing){.scale = MAX_SCALE}, &messages));
    ck_assert(!picture_check(&subject.scenario, &(struct drawing){17, 16, .scale = MAX_SCALE},
                             &messages));
    assert_error_says(&messages, "limit on picture size");
    clock_start(&clock, 0, cancel, NULL);
    ck_assert(!picture_of_layout(&stream, &subject.scenario, &subject.layout,
                                 &(struct drawing){.clock = &clock}, &messages));
    assert_error_says(&messages, "stopped");
    stream_free(&stream);
    subject_free(&subject);
}
END_TEST

/* The digit that is written from x, y, in dots of two pixels; or a space. */
static char digit_at(const struct image *image, int32_t x, int32_t y)
{
    for (const char *digit = "0123456789"; *digit; digit++) {
        const struct bitmap letter = letter_bitmap((uint32_t)*digit);
        bool is_it = true;
        for (int32_t row = 0; row < letter.height; row++)
            for (int32_t column = 0; column < letter.width; column++)
                is_it &= (bitmap_at(&letter, column, row) != '.') ==
                         (rgba_at(image, x + 2 * column, y + 2 * row) == 0xFFFFFFFF);
        if (is_it)
            return *digit;
    }
    return ' ';
}

/* A sprite of 8x8 pixels is shown 48 wide, in a slot of 54x74. `top` is that of its atlas's first.
 */
static void assert_numbered(const struct image *page, int32_t top, struct point slot,
                            struct cutout sprite, const char *number)
{
    const int32_t x = 6 + 54 * slot.x, y = top + 74 * slot.y;
    for (int32_t i = 0; i < 8; i++)
        ck_assert_mem_eq(image_at(page, x + 6 * i, y + 6 * i),
                         &sprite.pixels[i * sprite.stride + i], 3);
    ck_assert_int_eq(digit_at(page, x, y + 52), number[0]);
    ck_assert_int_eq(digit_at(page, x + 12, y + 52), number[1]);
}

START_TEST(each_sprite_of_each_atlas_is_shown_over_its_number)
{
    const char *folder = temporary_folder();
    write_noise_image(folder, "a.png", 36, 27);
    write_noise_image(folder, "one.png", 8, 8);
    write_test_file(folder, "b.tsx",
                    "<tileset name='b' tilewidth='8' tileheight='8' columns='0'>"
                    "<tile id='3'><image source='one.png'/></tile>"
                    "<tile id='70'><image source='one.png'/></tile></tileset>");
    struct subject subject = subject_in(
        folder,
        "[map]\nsize = 1x1\n[atlas a]\nimage = a.png\ntile-size = 8\nmargin = 1\n"
        "spacing = 1\n[atlas b]\ntileset = b.tsx\n[tile t]\nglyph = t\nimage = one.png\n",
        "t");
    const struct atlas *atlases = subject.scenario.atlases;
    struct stream stream = {0};
    struct messages messages = {0};
    ck_assert(
        picture_of_sprite_numbers(&stream, &subject.scenario, &(struct drawing){0}, &messages));
    const struct image page = take_image(&stream);
    ck_assert_int_eq(page.height, 6 + 2 * 26 + 4 * 74);
    for (int32_t i = 0; i < 12; i++)
        assert_numbered(&page, 32, (struct point){i % 4, i / 4, 0},
                        atlas_sprite(&atlases[0], (uint32_t)i), test_text("%d ", i));
    assert_numbered(&page, 280, (struct point){0}, atlas_sprite(&atlases[1], 3), "3 ");
    assert_numbered(&page, 280, (struct point){.x = 1}, atlas_sprite(&atlases[1], 70), "70");
    subject_free(&subject);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_sprite_of_each_atlas_is_shown_over_its_number);
    tcase_add_test(tests, art_is_flipped_and_then_turned_clockwise);
    tcase_add_test(tests, enlarging_repeats_pixels_and_shrinking_averages_what_shows);
    tcase_add_test(tests, upper_layers_blend_and_holes_stay_clear);
    tcase_add_test(tests, art_of_many_colours_is_unchanged);
    tcase_add_test(tests, a_way_runs_to_the_sides_that_show_its_label);
    tcase_add_loop_test(tests, a_way_stands_out_from_any_ground, 0, 6);
    tcase_add_test(tests, a_coast_crosses_from_tile_to_tile_without_a_step);
    tcase_add_test(tests, the_edges_of_a_puzzle_are_wedges);
    tcase_add_test(tests, a_piece_is_outlined_as_one_shape);
    tcase_add_test(tests, objects_leave_the_ground_in_sight_and_differ);
    tcase_add_test(tests, a_name_is_known_by_its_last_known_word);
    tcase_add_test(tests, the_index_png_and_the_tile_set_go_by_index);
    tcase_add_test(tests, marks_tint_cells_and_frame_the_box_over_the_sketch);
    tcase_add_loop_test(tests, a_box_is_framed_in_its_own_storeys_only, 0, 4);
    tcase_add_test(tests, a_mark_on_a_huge_map_can_still_be_seen);
    tcase_add_test(tests, a_picture_ends_at_a_limit_or_when_cancelled);
}
