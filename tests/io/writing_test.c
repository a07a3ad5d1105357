/* Streams, outputs that appear whole or not at all, and PNGs on their way out. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/threads.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/suite.h"

static bool put(struct outputs *outputs, const char *path, const char *text,
                struct messages *messages)
{
    struct stream *stream = outputs_open(outputs, path, messages);
    if (stream)
        stream_text(stream, text);
    return stream != NULL;
}

static bool put_alone(const char *path, const char *text, struct messages *messages)
{
    struct outputs outputs = {0};
    const bool is_written =
        put(&outputs, path, text, messages) && outputs_commit(&outputs, messages);
    outputs_free(&outputs);
    return is_written;
}

static void assert_holds(const char *folder, const char *names)
{
    ck_assert_msg(
        run_in(folder, test_text("[ \"$(LC_ALL=C ls -A | tr '\\n' ' ')\" = '%s ' ]", names)),
        "the folder holds more or less than: %s", names);
}

START_TEST(a_stream_formats_text_of_any_length)
{
    struct stream stream = MEMORY_STREAM;
    stream_number(&stream, INT64_MIN);
    stream_format(&stream, "%0700d", 5);
    char *text = stream_take_text(&stream);
    ck_assert_str_eq(text, test_text("-9223372036854775808%0700d", 5));
    free(text);
}
END_TEST

START_TEST(outputs_appear_together_on_commit)
{
    const char *folder = temporary_folder();
    const char *a = write_test_file(folder, "a", "old"), *b = test_text("%s/b", folder);
    struct messages messages = {0};
    struct outputs outputs = {0};
    ck_assert(put(&outputs, a, "new", &messages) && put(&outputs, b, "too", &messages));
    ck_assert_str_eq(read_test_file(a, NULL), "old");
    ck_assert(!test_file_exists(b));
    ck_assert(outputs_commit(&outputs, &messages));
    outputs_free(&outputs);
    ck_assert_str_eq(read_test_file(a, NULL), "new");
    assert_holds(folder, "a b");
}
END_TEST

/* After a first output that is fine, a second fails, and the folder stays as it was. */
static void assert_second_fails(const char *folder, const char *second, const char *reason)
{
    const char *first = write_test_file(folder, "a", "old");
    struct messages messages = {0};
    struct outputs outputs = {0};
    ck_assert(put(&outputs, first, "new", &messages));
    ck_assert(!put(&outputs, second, test_text("%0200000d", 0), &messages) ||
              !outputs_commit(&outputs, &messages));
    outputs_free(&outputs);
    assert_error_says(&messages, reason);
    ck_assert_str_eq(read_test_file(first, NULL), "old");
    assert_holds(folder, "a");
}

START_TEST(a_fault_leaves_earlier_files_and_no_temporary_one)
{
    const char *folder = temporary_folder();
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    assert_second_fails(folder, test_text("/dev/fd/%d", ends[1]), "Broken pipe");
    close(ends[1]);
    assert_second_fails(folder, test_text("%s/none/b", folder), "its folder does not exist");
    assert_second_fails(folder, folder, "Is a directory");
    assert_second_fails(folder, test_text("%s/./a", folder), "two outputs");
    struct rlimit before;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &before), 0);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, before.rlim_max}), 0);
    assert_second_fails(folder, test_text("%s/b", folder), "File too large");
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &before), 0);
}
END_TEST

START_TEST(an_output_follows_links_and_keeps_the_mode)
{
    const char *folder = temporary_folder(), *real = write_test_file(folder, "deep/real", "old");
    struct messages messages = {0};
    struct stat status;
    ck_assert(
        run_in(folder,
               "chmod 664 deep/real; ln -s deep/real link; ln -s deep/new ahead; ln -s loop loop"));
    const mode_t mask = umask(077);
    ck_assert(put_alone(test_text("%s/link", folder), "new", &messages));
    umask(mask);
    ck_assert(put_alone(test_text("%s/ahead", folder), "made", &messages));
    ck_assert_str_eq(read_test_file(real, NULL), "new");
    ck_assert_str_eq(read_test_file(test_text("%s/deep/new", folder), NULL), "made");
    ck_assert(stat(real, &status) == 0 && (status.st_mode & 0777) == 0664);
    ck_assert(run_in(folder, "[ -L link ] && [ -L ahead ]"));
    ck_assert(!put_alone(test_text("%s/loop", folder), "", &messages));
    assert_error_says(&messages, "symbolic links");
}
END_TEST

START_TEST(an_input_is_never_replaced_under_any_name)
{
    const char *folder = temporary_folder(), *input = write_test_file(folder, "in", "kept");
    static const char *const names[] = {"in", "./in", "soft", "hard"};
    ck_assert(run_in(folder, "ln -s in soft; ln in hard"));
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        struct messages messages = {0};
        struct outputs outputs = {0};
        ck_assert(outputs_protect(&outputs, &input, 1, &messages));
        ck_assert(!put(&outputs, test_text("%s/%s", folder, names[n]), "", &messages));
        assert_error_says(&messages, "this run reads");
        outputs_free(&outputs);
    }
}
END_TEST

START_TEST(a_named_descriptor_is_appended_to)
{
    const char *path = write_test_file(temporary_folder(), "log", "first ");
    const int descriptor = open(path, O_WRONLY | O_APPEND);
    struct messages messages = {0};
    ck_assert(put_alone(test_text("/dev/fd/%d", descriptor), "second", &messages));
    close(descriptor);
    ck_assert_str_eq(read_test_file(path, NULL), "first second");
}
END_TEST

struct race {
    const char *path, *texts[2];
    atomic_int failures;
};

static void write_in_race(void *data, size_t task, uint32_t worker)
{
    struct race *race = data;
    struct messages messages = {0};
    (void)worker;
    race->failures += !put_alone(race->path, race->texts[task % 2], &messages);
    messages_free(&messages);
}

START_TEST(parallel_runs_share_a_file_and_one_wins_whole)
{
    const char *folder = temporary_folder();
    struct race race = {
        test_text("%s/a", folder), {test_text("%099999d", 1), test_text("%99999d", 2)}, 0};
    threads_run(4, 40, write_in_race, &race, NULL);
    const char *text = read_test_file(race.path, NULL);
    ck_assert_int_eq(race.failures, 0);
    ck_assert(strcmp(text, race.texts[0]) == 0 || strcmp(text, race.texts[1]) == 0);
    assert_holds(folder, "a");
}
END_TEST

enum { WIDE = 3000, HIGH = 1900 };

static void striped_row(const void *data, size_t y, uint8_t *row)
{
    (void)data;
    memset(row, (int)(y % 3), WIDE);
}

START_TEST(a_png_of_many_bands_is_the_same_on_any_number_of_threads)
{
    static const struct pixel palette[] = {{1, 2, 3, 255}, {4, 5, 6, 7}, {8, 9, 10, 255}};
    struct stream one = MEMORY_STREAM, two = MEMORY_STREAM;
    struct png_rows rows = {WIDE, HIGH, PIXELS_PALETTE, palette, 3, striped_row, .threads = 1};
    png_save(&one, &rows);
    rows.threads = 2;
    png_save(&two, &rows);
    ck_assert(!one.error && !two.error);
    ck_assert_uint_eq(one.buffer.count, two.buffer.count);
    ck_assert(memcmp(one.buffer.at, two.buffer.at, one.buffer.count) == 0);
    const struct image image = read_test_image(
        write_test_bytes(temporary_folder(), "a.png", two.buffer.at, two.buffer.count));
    ck_assert_uint_eq(rgba_at(&image, WIDE - 1, HIGH - 1), 0x010203FF);
    ck_assert_uint_eq(rgba_at(&image, 0, 1000), 0x04050607);
    stream_free(&one);
    stream_free(&two);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_stream_formats_text_of_any_length);
    tcase_add_test(tests, outputs_appear_together_on_commit);
    tcase_add_test(tests, a_fault_leaves_earlier_files_and_no_temporary_one);
    tcase_add_test(tests, an_output_follows_links_and_keeps_the_mode);
    tcase_add_test(tests, an_input_is_never_replaced_under_any_name);
    tcase_add_test(tests, a_named_descriptor_is_appended_to);
    tcase_add_test(tests, parallel_runs_share_a_file_and_one_wins_whole);
    tcase_add_test(tests, a_png_of_many_bands_is_the_same_on_any_number_of_threads);
}
