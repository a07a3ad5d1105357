#include "support/outputs.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "support/files.h"
#include "support/loading.h"

static struct arena lasting;

const char *write_noise_image(const char *folder, const char *name, int32_t width, int32_t height)
{
    const size_t area = (size_t)width * (size_t)height;
    const struct image image = {width, height, ARENA_NEW(&lasting, struct pixel, area)};
    ck_assert_ptr_nonnull(image.pixels);
    for (size_t p = 0; p < area; p++) {
        const uint64_t noise = random_hash(p, (uint64_t)name[0]);
        image.pixels[p] = (struct pixel){(uint8_t)p, (uint8_t)noise, (uint8_t)(noise >> 8), 255};
    }
    return write_test_png(folder, name, image);
}

struct image read_test_image(const char *path)
{
    struct messages messages = {0};
    struct image image = {0};
    png_load(path, NO_SOURCE, &lasting, &image, &messages);
    assert_no_error(&messages);
    return image;
}

uint32_t rgba_at(const struct image *image, int32_t x, int32_t y)
{
    const struct pixel pixel = image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
    const uint32_t rgb = (uint32_t)pixel.red << 16 | (uint32_t)pixel.green << 8 | pixel.blue;
    return pixel.alpha ? rgb << 8 | pixel.alpha : 0;
}

void assert_same_picture(const char *a, const char *b)
{
    const struct image first = read_test_image(a), second = read_test_image(b);
    ck_assert_int_eq(first.width, second.width);
    ck_assert_int_eq(first.height, second.height);
    for (int32_t y = 0; y < first.height; y++)
        for (int32_t x = 0; x < first.width; x++)
            if (rgba_at(&first, x, y) != rgba_at(&second, x, y))
                ck_abort_msg("at %d, %d %s has %08x and %s has %08x", x, y, a,
                             rgba_at(&first, x, y), b, rgba_at(&second, x, y));
}

const char *write_test_layout(const char *path, const struct scenario *scenario,
                              const struct layout *layout, struct drawing drawing)
{
    struct messages messages = {0};
    struct outputs outputs = {0};
    const struct writing writing = {scenario, drawing, 1, &outputs, &messages};
    const bool written = write_layout(&writing, LAYOUT_BY_ENDING, path, layout) &&
                         outputs_commit(&outputs, &messages);
    outputs_free(&outputs);
    assert_no_error(&messages);
    ck_assert(written);
    return path;
}

static const char *first_error(const struct messages *messages)
{
    for (size_t m = 0; m < messages->list.count; m++) {
        const struct message *message = &messages->list.at[m];
        if (message->is_error)
            return test_text("%u: %s (%s)", (unsigned)message->source.line, message->text,
                             message->hint ? message->hint : "");
    }
    return "no error";
}

void assert_error_says(struct messages *messages, const char *text)
{
    const char *error = first_error(messages);
    ck_assert_msg(strstr(error, text), "'%s' is not in: %s", text, error);
    messages_free(messages);
}

void assert_no_error(struct messages *messages)
{
    ck_assert_msg(!messages_failed(messages), "%s", first_error(messages));
    messages_free(messages);
}

bool run_in(const char *folder, const char *command)
{
    ck_assert_int_eq(setenv("TEST_FOLDER", folder, 1), 0);
    return system(test_text("cd \"$TEST_FOLDER\" && { %s\n}", command)) == 0;
}

bool has_program(const char *name)
{
    if (run_in(".", test_text("command -v %s >/dev/null", name)))
        return true;
    printf("skipped: %s is not installed\n", name);
    return false;
}
