#include "support/loading.h"

#include <check.h>
#include <string.h>

#include "support/files.h"

const char *take_messages(struct messages *messages)
{
    const char *text = "";
    for (size_t i = 0; i < messages->list.count; i++) {
        const struct message *message = &messages->list.at[i];
        text = test_text("%s%u: %s%s\n", text, message->source.line, message->text,
                         message->hint ? test_text(" (%s)", message->hint) : "");
    }
    messages_free(messages);
    return text;
}

const char *request_errors(struct load_request request)
{
    struct scenario scenario;
    struct messages messages = {0};
    ck_assert_msg(!load_scenario(&request, &scenario, &messages), "it loads: %.200s",
                  request.text ? request.text : request.path);
    ck_assert(!messages.out_of_memory);
    return take_messages(&messages);
}

const char *text_errors(const char *text)
{
    return request_errors((struct load_request){"test.ini", text, .text_length = strlen(text)});
}

void assert_has(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "\"%s\" is not in: %.1000s", part, text);
}

const char *area_text(const struct map *map, const struct area *area)
{
    const char *text = "";
    for (uint32_t cell = 0; cell < map_cells(map); cell++)
        text = test_text("%s%s%c", text, cell > 0 && map_x(map, cell) == 0 ? "|" : "",
                         !map_is_hole(map, cell) && area_has(area, cell) ? 'x' : '.');
    return text;
}

static void image_row(const void *data, size_t y, uint8_t *row)
{
    const struct image *image = data;
    memcpy(row, image->pixels + y * (size_t)image->width, (size_t)image->width * PIXELS_RGBA);
}

const char *write_test_png(const char *folder, const char *name, struct image image)
{
    struct stream stream = MEMORY_STREAM;
    const struct png_rows rows = {(uint32_t)image.width, (uint32_t)image.height, PIXELS_RGBA,
                                  .fill = image_row, .data = &image};
    png_save(&stream, &rows);
    ck_assert(stream_flush(&stream));
    const char *path = write_test_bytes(folder, name, stream.buffer.at, stream.buffer.count);
    stream_free(&stream);
    return path;
}
