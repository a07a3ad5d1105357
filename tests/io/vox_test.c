/* MagicaVoxel's files: where their voxels come to lie, and what is refused. */
#include <string.h>

#include "io/vox.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/suite.h"

#define NONE UINT32_MAX

/* The chunks of a file, as they are put together. */
static struct stream body;
static size_t chunk_start;

static void add_words(const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        stream_char(&body, (char)(words[i / 4] >> i % 4 * 8 & 0xFF));
    body.buffer.at[chunk_start - 8] = (char)(body.buffer.count - chunk_start);
}

#define WORDS(...) add_words((uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

static void chunk(const char *name)
{
    stream_text(&body, name);
    stream_write(&body, (char[8]){0}, 8);
    chunk_start = body.buffer.count;
}

static void text(const char *value)
{
    WORDS((uint32_t)strlen(value));
    stream_text(&body, value);
    add_words(NULL, 0);
}

static void transform(uint32_t id, uint32_t child, uint32_t layer, const char *shift,
                      const char *turn)
{
    chunk("nTRN");
    WORDS(id, 0, child, NONE, layer, 1, 2);
    text("_t");
    text(shift);
    text("_r");
    text(turn);
}

/* A model of 2x2x1, with the colours 1 and 2 in the south and 3 in the north-west. */
static void start_file(void)
{
    body = MEMORY_STREAM;
    stream_write(&body, "VOX \x96\0\0\0", 8);
    chunk("MAIN");
    chunk("SIZE");
    WORDS(2, 2, 1);
    chunk("XYZI");
    WORDS(3, 0x01000000, 0x02000001, 0x03000100);
    chunk("NOTE");
    WORDS(7);
}

/* Two objects, 2 and 3, that show the model. The caller adds them. */
static void start_graph(void)
{
    start_file();
    transform(0, 1, NONE, "-50 7 3", "4");
    chunk("nGRP");
    WORDS(1, 0, 2, 2, 3);
    chunk("nSHP");
    WORDS(9, 0, 1, 0, 0);
    transform(2, 9, 0, "0 0 0", "4");
}

/* The scene as "3.|12|", with "-" after each storey, or else the error. */
static const char *decoded(size_t lacking, struct pixel *palette)
{
    struct messages messages = {0};
    struct arena arena = {0};
    struct voxels voxels;
    for (size_t i = 0; i < 4; i++)
        body.buffer.at[16 + i] = (char)((body.buffer.count - lacking - 20) >> 8 * i & 0xFF);
    const struct bytes bytes = {body.buffer.at, body.buffer.count - lacking};
    const bool is_read = vox_decode(&bytes, "a.vox", 1000, &arena, &voxels, &messages);
    const char *scene = test_text("%s", is_read ? "" : messages.list.at->text);
    for (int32_t i = 1; is_read && (size_t)i <= voxels_count(&voxels); i++)
        scene =
            test_text("%s%c%s%s", scene, ".123"[voxels.cells[i - 1]], i % voxels.width ? "" : "|",
                      i % (voxels.width * voxels.height) ? "" : "-");
    if (palette)
        memcpy(palette, voxels.palette, sizeof voxels.palette);
    arena_free(&arena);
    messages_free(&messages);
    stream_free(&body);
    return scene;
}

START_TEST(north_is_the_first_row_and_the_palette_has_a_default)
{
    static const struct pixel wanted[] = {{255, 255, 204, 255}, {0, 0, 51, 255},
                                          {238, 0, 0, 255},     {0, 238, 0, 255},
                                          {0, 0, 238, 255},     {17, 17, 17, 255}};
    static const uint32_t places[] = {2, 215, 216, 226, 236, 255};
    struct pixel palette[VOXEL_COLORS];
    start_file();
    ck_assert_str_eq(decoded(0, palette), "3.|12|-");
    for (size_t i = 0; i < COUNT_OF(places); i++)
        ck_assert_mem_eq(&palette[places[i]], &wanted[i], sizeof *palette);
}
END_TEST

static const char *const objects[][3] = {
    {"3 0 0", "4", "3..3.|12.12|-"},
    {"0 0 1", "4", "3.|12|-3.|12|-"},
    {"2 0 0", "20", "3..3|1221|-"}, /* x is reversed */
    {"2 0 0", "33", "3.13|122.|-"}, /* a quarter turn clockwise */
    {"2 0 0", "5", "the position or the turn"},
    {"2 0", "4", "the position or the turn"},
    {"99999999999 0 0", "4", "the position or the turn"},
    {"2000000000 2000000000 2000000000", "4", "past the limit of 1000 voxels"},
};

START_TEST(each_object_lies_where_the_graph_puts_it)
{
    start_graph();
    transform(3, 9, 0, objects[_i][0], objects[_i][1]);
    assert_has(decoded(0, NULL), objects[_i][2]);
}
END_TEST

START_TEST(a_hidden_layer_is_left_out)
{
    start_graph();
    transform(3, 9, 5, "3 0 0", "4");
    chunk("LAYR");
    WORDS(5, 1);
    text("_hidden");
    text("1");
    ck_assert_str_eq(decoded(0, NULL), "3.|12|-");
}
END_TEST

START_TEST(a_damaged_file_is_refused)
{
    start_graph();
    assert_has(decoded(0, NULL), "a node of its scene is missing");
    start_graph();
    transform(3, 1, 0, "0 0 0", "4");
    assert_has(decoded(0, NULL), "past the limit of 64 nodes within each other");
    start_file();
    assert_has(decoded(2, NULL), "cut short");
    start_file();
    chunk("SIZE");
    WORDS(1, 257, 1);
    assert_has(decoded(0, NULL), "1 to 256 voxels a side");
    start_file();
    chunk("SIZE");
    WORDS(1, 1, 1);
    chunk("XYZI");
    WORDS(1, 0x01010000);
    assert_has(decoded(0, NULL), "outside its model");
}
END_TEST

START_TEST(groups_that_double_each_other_meet_a_limit)
{
    start_file();
    for (uint32_t id = 0; id < 40; id++) {
        chunk("nGRP");
        WORDS(id, 0, 2, id + 1, id + 1);
    }
    chunk("nSHP");
    WORDS(40, 0, 1, 0, 0);
    assert_has(decoded(0, NULL), "past the limit of 262144 models and nodes");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, north_is_the_first_row_and_the_palette_has_a_default);
    tcase_add_loop_test(tests, each_object_lies_where_the_graph_puts_it, 0, COUNT_OF(objects));
    tcase_add_test(tests, a_hidden_layer_is_left_out);
    tcase_add_test(tests, a_damaged_file_is_refused);
    tcase_add_test(tests, groups_that_double_each_other_meet_a_limit);
}
