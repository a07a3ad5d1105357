/* Files, paths, text, tables and PNGs on their way in. */
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "io/csv.h"
#include "io/path.h"
#include "io/text.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/suite.h"

static void assert_unread(const char *path, size_t limit, const char *reason)
{
    struct messages messages = {0};
    struct bytes bytes;
    ck_assert(!text_read(path, limit, FILE_SOURCE("rules.ini"), &bytes, &messages));
    ck_assert_ptr_null(bytes.at);
    assert_error_says(&messages, reason);
}

START_TEST(a_file_is_read_up_to_its_limit_and_no_further)
{
    struct messages messages = {0};
    struct bytes bytes;
    const char *path = write_test_file(temporary_folder(), "five", "12345");
    ck_assert(file_read(path, 5, NO_SOURCE, &bytes, &messages));
    ck_assert_str_eq(bytes.at, "12345");
    free(bytes.at);
    assert_unread(path, 4, "limit on file size, 4 bytes");
}
END_TEST

START_TEST(folders_devices_and_pipes_are_refused_without_waiting)
{
    const char *folder = temporary_folder(), *pipe = test_text("%s/pipe", folder);
    ck_assert_int_eq(mkfifo(pipe, 0600), 0);
    assert_unread(folder, 9, "a folder");
    assert_unread(pipe, 9, "a pipe");
    assert_unread("/dev/zero", 9, "a device");
    assert_unread(test_text("%s/none", folder), 9, "No such file");
}
END_TEST

START_TEST(text_loses_its_mark_and_its_carriage_returns)
{
    struct messages messages = {0};
    struct bytes text;
    const char *path = write_test_file(temporary_folder(), "a",
                                       "\xEF\xBB\xBF"
                                       "é\r\n╔\r🌲\n");
    ck_assert(text_read(path, 99, NO_SOURCE, &text, &messages));
    ck_assert_str_eq(text.at, "é\n╔\n🌲\n");
    free(text.at);
}
END_TEST

START_TEST(what_is_not_utf8_is_refused_with_its_line)
{
    static const char *const bad[] = {"\xE9t", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                      "\xE2\x95"};
    const char *folder = temporary_folder();
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_unread(write_test_file(folder, "a", test_text("ok\n%s", bad[i])), 99,
                      "2: this file is not UTF-8");
    assert_unread(write_test_bytes(folder, "a", "\xFF\xFEx\0", 4), 99, "UTF-16");
    assert_unread(write_test_bytes(folder, "a", "a\0b", 3), 99, "not UTF-8");
}
END_TEST

START_TEST(relative_paths_lead_through_real_folders)
{
    struct arena arena = {0};
    const char *folder = temporary_folder();
    const char *art = write_test_file(folder, "art/a.png", "");
    write_test_file(folder, "artful/deep/x", "");
    ck_assert(run_in(folder, "ln -s artful/deep link"));
    ck_assert_str_eq(path_relative(&arena, test_text("%s/m.tmx", folder), art), "art/a.png");
    ck_assert_str_eq(path_relative(&arena, test_text("%s/art/m.tmx", folder), art), "a.png");
    ck_assert_str_eq(path_relative(&arena, test_text("%s/link/m.tmx", folder), art),
                     "../../art/a.png");
    ck_assert_str_eq(path_relative(&arena, "none/maps/m.tmx", "none/art/a.png"), "../art/a.png");
    ck_assert_str_eq(path_given_by(&arena, test_text("%s/r.ini", folder), "art\\a.png"), art);
    arena_free(&arena);
}
END_TEST

START_TEST(a_tidy_path_has_no_needless_step)
{
    static const char *const PAIRS[][2] = {
        {"a/./b//c", "a/b/c"},   {"a/../b", "b"},       {"a/b/../../../c", "../c"},
        {"../../a/..", "../.."}, {"/../a/../b/", "/b"}, {"./.../..a/b/..", ".../..a"}};
    char tidy[PATH_MAX];
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        ck_assert(path_tidy(PAIRS[i][0], tidy));
        ck_assert_str_eq(tidy, PAIRS[i][1]);
    }
    ck_assert(!path_tidy(test_text("%0*d", PATH_MAX, 0), tidy));
}
END_TEST

START_TEST(tables_read_the_same_from_any_spreadsheet)
{
    static const char *const forms[] = {"1,-1,3\n,5",          "1;-1;3\n;5;\n;;\n\n",
                                        "1\t-1\t3\n\t5\n",     " \"1\" , \"-1\",\"3\",\n\"\",5.0\n",
                                        "sep=;\n1;-1;3\n;5\n", "1.00e+00,-10E-1,0.3e1\n,5.00",
                                        "1,0;-1,00;3\n;5"};
    static const int32_t values[2][3] = {{1, -1, 3}, {CSV_EMPTY, 5, CSV_EMPTY}};
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        struct messages messages = {0};
        struct csv csv;
        ck_assert_msg(csv_parse(forms[f], "a.csv", NULL, &csv, &messages), "%s", forms[f]);
        ck_assert(csv.width == 3 && csv.height == 2);
        for (size_t cell = 0; cell < 6; cell++)
            ck_assert_int_eq(csv_at(&csv, cell % 3, cell / 3), values[cell / 3][cell % 3]);
        csv_free(&csv);
    }
}
END_TEST

START_TEST(a_cell_that_is_no_whole_number_is_named)
{
    static const char *const bad[] = {"0,5", "1.5",   "1.05", "x",    "-",  "2147483648", "1 2",
                                      "\"1", "1.000", "1e10", "1e-1", "1e", "0e99999"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        struct messages messages = {0};
        struct csv csv;
        ck_assert(!csv_parse(test_text("1;2\n3;%s", bad[i]), "a.csv", NULL, &csv, &messages));
        assert_error_says(&messages, test_text("2: '%s' in column 2", bad[i]));
        csv_free(&csv);
    }
}
END_TEST

struct png_kind {
    int type, depth;
};

enum { SIDE = 9 };

static uint32_t level_at(struct png_kind kind, uint32_t x, uint32_t y, uint32_t channel)
{
    return (x * 7 + y * 29 + channel * 53) % (kind.depth < 8 ? 1U << kind.depth : 256);
}

static void write_rows(png_structp png, struct png_kind kind, uint32_t channels)
{
    const size_t sample_size = kind.depth == 16 ? 2 : 1;
    png_set_packing(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (uint32_t y = 0; y < SIDE; y++) {
            png_byte row[SIDE * 8];
            for (uint32_t s = 0; s < SIDE * channels; s++)
                memset(row + s * sample_size, (int)level_at(kind, s / channels, y, s % channels),
                       sample_size);
            png_write_row(png, row);
        }
    }
}

/* It has a gamma that a careless reader would apply, and level 1 is its transparent one. */
static void write_png_of_kind(const char *path, struct png_kind kind, int interlace)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = (png_color){(png_byte)i, (png_byte)(255 - i), 7};
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, kind.depth, kind.type, interlace, 0, 0);
    png_set_gAMA_fixed(png, info, PNG_FP_1);
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << kind.depth);
        png_set_tRNS(png, info, (png_byte[]){255, 0}, 2, NULL);
    } else if (kind.type == PNG_COLOR_TYPE_GRAY) {
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){.gray = kind.depth == 16 ? 257 : 1});
    }
    png_write_info(png, info);
    write_rows(png, kind, png_get_channels(png, info));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static uint32_t expected_rgba(struct png_kind kind, uint32_t x, uint32_t y)
{
    const uint32_t level = level_at(kind, x, y, 0);
    const bool has_color = kind.type & PNG_COLOR_MASK_COLOR;
    uint32_t rgb = level * (kind.depth < 8 ? 255 / ((1U << kind.depth) - 1) : 1) * 0x010101;
    uint32_t alpha = level == 1 && kind.type != PNG_COLOR_TYPE_RGB ? 0 : 255;
    if (kind.type == PNG_COLOR_TYPE_PALETTE)
        rgb = level << 16 | (255 - level) << 8 | 7;
    else if (has_color)
        rgb = level << 16 | level_at(kind, x, y, 1) << 8 | level_at(kind, x, y, 2);
    if (kind.type & PNG_COLOR_MASK_ALPHA)
        alpha = level_at(kind, x, y, has_color ? 3 : 1);
    return alpha ? rgb << 8 | alpha : 0;
}

START_TEST(each_kind_of_png_keeps_its_pixels)
{
    static const struct png_kind kinds[] = {{0, 1}, {0, 2},  {0, 4},  {0, 8}, {0, 16},
                                            {2, 8}, {2, 16}, {3, 1},  {3, 2}, {3, 4},
                                            {3, 8}, {4, 8},  {4, 16}, {6, 8}, {6, 16}};
    const char *path = test_text("%s/a.png", temporary_folder());
    for (size_t k = 0; k < 2 * COUNT_OF(kinds); k++) {
        write_png_of_kind(path, kinds[k / 2], (int)(k % 2));
        const struct image image = read_test_image(path);
        for (uint32_t p = 0; p < SIDE * SIDE; p++)
            if (rgba_at(&image, (int32_t)(p % SIDE), (int32_t)(p / SIDE)) !=
                expected_rgba(kinds[k / 2], p % SIDE, p / SIDE))
                ck_abort_msg("type %d, depth %d, pixel %u", kinds[k / 2].type, kinds[k / 2].depth,
                             p);
    }
}
END_TEST

static void assert_png_refused(const char *path, const char *reason)
{
    struct messages messages = {0};
    struct arena arena = {0};
    struct image image;
    ck_assert(!png_load(path, NO_SOURCE, &arena, &image, &messages));
    assert_error_says(&messages, reason);
    arena_free(&arena);
}

START_TEST(a_png_that_is_damaged_or_too_large_is_refused)
{
    const char *folder = temporary_folder(), *large = test_text("%s/large.png", folder);
    size_t size;
    const char *whole = read_test_file(write_noise_image(folder, "a.png", 20, 20), &size);
    assert_png_refused(write_test_bytes(folder, "b.png", whole, size / 2), "cut short");
    assert_png_refused(write_test_file(folder, "b.png", "GIF89a and so on"), "not a PNG");
    FILE *file = fopen(large, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 8192, MAX_IMAGE_AREA / 8192 + 1, 8, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    assert_png_refused(large, "limit on image area");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_file_is_read_up_to_its_limit_and_no_further);
    tcase_add_test(tests, folders_devices_and_pipes_are_refused_without_waiting);
    tcase_add_test(tests, text_loses_its_mark_and_its_carriage_returns);
    tcase_add_test(tests, what_is_not_utf8_is_refused_with_its_line);
    tcase_add_test(tests, relative_paths_lead_through_real_folders);
    tcase_add_test(tests, a_tidy_path_has_no_needless_step);
    tcase_add_test(tests, tables_read_the_same_from_any_spreadsheet);
    tcase_add_test(tests, a_cell_that_is_no_whole_number_is_named);
    tcase_add_test(tests, each_kind_of_png_keeps_its_pixels);
    tcase_add_test(tests, a_png_that_is_damaged_or_too_large_is_refused);
}
