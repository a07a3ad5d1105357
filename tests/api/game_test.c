/* What a game does with the library: files of its own, layouts in memory, art, things and areas. */
#include <stdlib.h>

#include "api/calls.h"

/* Files in memory. */
struct pack {
    struct {
        const char *path;
        char *bytes;
        size_t size;
    } files[32];
    size_t count;
    bool is_full;
};

static bool pack_find(void *data, const char *path, const void **bytes, size_t *size)
{
    const struct pack *pack = data;
    for (size_t i = pack->count; i-- > 0;)
        if (strcmp(pack->files[i].path, path) == 0) {
            *bytes = pack->files[i].bytes;
            *size = pack->files[i].size;
            return true;
        }
    return false;
}

static bool pack_keep(void *data, const char *path, const void *bytes, size_t size)
{
    struct pack *pack = data;
    if (pack->is_full || pack->count == COUNT_OF(pack->files))
        return false;
    pack->files[pack->count].path = test_text("%s", path);
    pack->files[pack->count].bytes = memcpy(malloc(size + 1), bytes, size + 1);
    pack->files[pack->count++].size = size;
    return true;
}

static void pack_text(struct pack *pack, const char *path, const char *text)
{
    ck_assert(pack_keep(pack, path, text, strlen(text)));
}

static const char *text_in(struct pack *pack, const char *path)
{
    const void *bytes = NULL;
    size_t size;
    ck_assert_msg(pack_find(pack, path, &bytes, &size), "no %s", path);
    return bytes;
}

static struct {
    struct pack pack;
    inlay_context *context;
    inlay_scenario *scenario;
    inlay_layout *layout;
} game;

static const char *first_message(void)
{
    const inlay_message *message = inlay_message_at(game.context, 0);
    return message ? message->text : "";
}

#define ASSERT_REFUSED(call, text)                                                                 \
    do {                                                                                           \
        ck_assert_int_eq((call), INLAY_ERROR);                                                     \
        ck_assert_msg(strstr(first_message(), text), "%s", first_message());                       \
    } while (0)

static void load_game(const char *path)
{
    inlay_layout_free(game.layout);
    inlay_scenario_free(game.scenario);
    game.layout = NULL;
    const inlay_status status = inlay_load_file(game.context, path, &game.scenario);
    ck_assert_msg(status == INLAY_OK, "%s", first_message());
    ASSERT_OK(inlay_generate(game.context, game.scenario, 5, &game.layout, NULL));
}

/* The rules of game.ini, with their art, under names that are not on the disk. */
static void start_game(void)
{
    size_t size;
    const char *art = read_test_file(source_path("templates/tiles/edge16.png"), &size);
    ck_assert(pack_keep(&game.pack, "templates/tiles/edge16.png", art, size));
    pack_text(&game.pack, "a/b/c/game.ini",
              read_test_file(source_path("tests/cli/data/game.ini"), NULL));
    game.context = inlay_context_new();
    inlay_set_file_reader(game.context, pack_find, &game.pack);
    inlay_set_file_writer(game.context, pack_keep, &game.pack);
    load_game("a/b/c/game.ini");
}

static void end_game(void)
{
    inlay_layout_free(game.layout);
    inlay_scenario_free(game.scenario);
    inlay_context_free(game.context);
    for (size_t i = 0; i < game.pack.count; i++)
        free(game.pack.files[i].bytes);
    memset(&game, 0, sizeof game);
}

enum { WIDTH = 7, HEIGHT = 5, CELLS = WIDTH * HEIGHT, TILE = 16, STRIDE = WIDTH * TILE * 4 + 8 };

static void assert_same_cells(const inlay_layout *a, const inlay_layout *b)
{
    int32_t first[CELLS], second[CELLS];
    for (uint32_t layer = 0; layer < 2; layer++) {
        ASSERT_OK(inlay_copy_indices(game.context, a, layer, first, CELLS));
        ASSERT_OK(inlay_copy_indices(game.context, b, layer, second, CELLS));
        ck_assert_mem_eq(first, second, sizeof first);
    }
}

static int32_t index_of(const char *name)
{
    const inlay_tile *tile;
    for (size_t i = 0; (tile = inlay_listed_tile_at(game.scenario, i)); i++)
        if (strcmp(tile->name, name) == 0)
            return tile->index;
    ck_abort_msg("no %s", name);
}

START_TEST(each_format_goes_to_memory_and_comes_back)
{
    static const char *const NAMES[] = {"out/./m.json", "out/m.tmx", "out/m.tmj", "out/m.ldtk"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        inlay_layout *read;
        ASSERT_OK(inlay_write_layout(game.context, game.layout, INLAY_BY_ENDING, NAMES[i]));
        ASSERT_OK(inlay_read_layout(game.context, game.scenario, NAMES[i], &read));
        assert_same_cells(read, game.layout);
        ck_assert_uint_eq(inlay_seed(read), 5);
        inlay_layout_free(read);
    }
    ck_assert(strstr(text_in(&game.pack, "out/m.tmx"), "\"../templates/tiles/edge16.png\""));
    ck_assert(!test_file_exists("out"));
}
END_TEST

START_TEST(a_group_reaches_memory_only_when_it_is_kept)
{
    const size_t before = game.pack.count;
    for (int keep = 0; keep < 2; keep++) {
        inlay_begin_writes(game.context);
        ASSERT_OK(inlay_write_layout(game.context, game.layout, INLAY_BY_ENDING, "{layer}.csv"));
        ck_assert_uint_eq(game.pack.count, before);
        ASSERT_OK(inlay_end_writes(game.context, keep));
    }
    ck_assert_uint_eq(game.pack.count, before + 2);
    game.pack.is_full = true;
    ASSERT_REFUSED(inlay_write_tileset(game.context, game.scenario, "t.png"), "did not take it");
}
END_TEST

START_TEST(includes_tile_sets_samples_and_imports_come_from_the_reader)
{
    inlay_scenario *none;
    pack_text(&game.pack, "x/set.tsx",
              "<tileset name='s' tilewidth='16' tileheight='16'>"
              "<image source='../templates/tiles/edge16.png'/></tileset>");
    pack_text(&game.pack, "x/level.txt", "ab\nba\n");
    pack_text(&game.pack, "x/tiles.ini",
              "[include]\nfile = ../x/rules.ini\n[atlas s]\ntileset = set.tsx\n"
              "[tile a]\nglyph = a\nsprite = s 1\n[tile b]\nglyph = b\n");
    pack_text(
        &game.pack, "x/rules.ini",
        "[include]\nfile = ./tiles.ini\n[map]\nsize = 2x2\n[sample]\nfile = level.txt\nsize = 2\n");
    ASSERT_OK(inlay_write_layout(game.context, game.layout, INLAY_BY_ENDING, "x/map.tmx"));
    load_game("x/rules.ini");
    ck_assert_str_eq(inlay_tile_at(game.layout, 0, 1, 0)->name, "b");
    ASSERT_OK(inlay_override(game.context, "map.size=2x2"));
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(
            inlay_import(game.context, i ? "x/map.tmx" : "x/level.txt", NULL, NULL, "y/new.ini"));
        load_game("y/new.ini");
    }
    const char *on_disk = source_path("tests/cli/data/coins.ini");
    ASSERT_REFUSED(inlay_load_file(game.context, on_disk, &none), "cannot read");
    inlay_set_file_reader(game.context, NULL, NULL);
    ASSERT_OK(inlay_load_file(game.context, on_disk, &none));
    inlay_scenario_free(none);
}
END_TEST

START_TEST(rules_without_art_need_no_image_and_give_the_same_layout)
{
    inlay_scenario *bare;
    inlay_layout *layout;
    game.pack.files[0].path = "gone";
    ASSERT_REFUSED(inlay_load_file(game.context, "a/b/c/game.ini", &bare), "edge16.png");
    ASSERT_OK(inlay_set_option(game.context, INLAY_WITHOUT_ART, 1));
    ASSERT_OK(inlay_load_file(game.context, "a/b/c/game.ini", &bare));
    ASSERT_OK(inlay_generate(game.context, bare, 5, &layout, NULL));
    assert_same_cells(layout, game.layout);
    inlay_layout_free(layout);
    inlay_scenario_free(bare);
}
END_TEST

static void draw_sprite(uint8_t *picture, size_t number, int32_t left, int32_t top)
{
    static uint8_t pixels[2 * TILE][TILE][4];
    const inlay_sprite *sprite = inlay_sprite_at(game.scenario, number);
    ASSERT_OK(inlay_copy_sprite(game.context, game.scenario, number, (uint8_t *)pixels,
                                sizeof pixels[0], sizeof pixels));
    for (int32_t y = 0; y < sprite->height; y++)
        for (int32_t x = 0; x < sprite->width; x++) {
            const ptrdiff_t across = left + sprite->x + x, down = top + sprite->y + y;
            if (down >= 0 && pixels[y][x][3] == 255)
                memcpy(picture + down * STRIDE + across * 4, pixels[y][x], 4);
        }
}

START_TEST(the_sprites_of_the_planes_make_the_picture)
{
    static uint8_t whole[HEIGHT * TILE * STRIDE], own[HEIGHT * TILE * STRIDE];
    inlay_contents *contents;
    const inlay_plane *plane;
    ASSERT_OK(inlay_copy_pixels(game.context, game.layout, whole, STRIDE, sizeof whole - 8));
    ASSERT_OK(inlay_list_contents(game.context, game.layout, &contents));
    ck_assert_ptr_nonnull(inlay_plane_at(contents, 2));
    for (size_t p = 0; (plane = inlay_plane_at(contents, p)); p++)
        for (int32_t cell = 0; plane->is_visible && cell < CELLS; cell++)
            draw_sprite(own, plane->sprites[cell], cell % WIDTH * TILE + plane->x,
                        cell / WIDTH * TILE + plane->y);
    ck_assert(memcmp(whole, own, sizeof own) == 0);
    inlay_contents_free(contents);
    ASSERT_REFUSED(inlay_copy_pixels(game.context, game.layout, whole, STRIDE, sizeof whole - 9),
                   "112x80 does not fit");
    ASSERT_REFUSED(inlay_copy_pixels(game.context, game.layout, whole, 0, sizeof whole),
                   "does not fit");
    ASSERT_REFUSED(inlay_copy_sprite(game.context, game.scenario, 999, own, 64, 1024),
                   "no sprite 999");
}
END_TEST

START_TEST(things_have_their_properties_and_cells_their_areas)
{
    inlay_contents *contents;
    const inlay_thing *thing;
    size_t orcs = 0;
    ASSERT_OK(inlay_list_contents(game.context, game.layout, &contents));
    for (size_t i = 0; (thing = inlay_thing_at(contents, i)); i++) {
        if (strcmp(thing->name, "orc") != 0)
            continue;
        orcs++;
        ck_assert_str_eq(inlay_tile_at(game.layout, thing->layer, thing->x, thing->y)->name, "orc");
        ck_assert(inlay_property_at(thing, 0)->type == INLAY_WHOLE &&
                  inlay_property_at(thing, 0)->number == 7);
        ck_assert(inlay_property_named(thing, "speed")->number == -12.5);
        ck_assert(inlay_property_named(thing, "angry")->type == INLAY_BOOLEAN);
        ck_assert_str_eq(inlay_property_named(thing, "code")->text, "007");
        ck_assert(!inlay_property_named(thing, "none") && !inlay_property_at(thing, 4));
    }
    ck_assert_uint_eq(orcs, 2);
    uint32_t cells[CELLS] = {0};
    const inlay_area *area;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        const inlay_tile *tile = inlay_tile_at(game.layout, 0, cell % WIDTH, cell / WIDTH);
        area = inlay_area_of_cell(contents, "pond", cell % WIDTH, cell / WIDTH);
        ck_assert(!area == (strcmp(tile->name, "water") != 0));
        area = inlay_area_of_cell(contents, NULL, cell % WIDTH, cell / WIDTH);
        if (area)
            cells[area->number]++;
    }
    for (size_t i = 0; (area = inlay_area_at(contents, i)); i++)
        ck_assert_uint_eq(area->cells, cells[i]);
    ck_assert(cells[0] && !inlay_area_of_cell(contents, NULL, WIDTH, 0));
    inlay_contents_free(contents);
}
END_TEST

START_TEST(a_layout_is_rebuilt_from_its_pieces_and_indices)
{
    inlay_layout *made;
    const inlay_piece *piece;
    int32_t indices[CELLS];
    ASSERT_OK(inlay_layout_new(game.context, game.scenario, &made));
    ck_assert_int_eq(inlay_check(game.context, game.scenario, made, NULL), INLAY_BROKEN);
    for (size_t i = 0; (piece = inlay_piece_at(game.layout, i)); i++)
        ASSERT_OK(inlay_place_piece(game.context, made, piece->name, piece->x, piece->y,
                                    piece->turn, piece->flip));
    for (uint32_t layer = 0; layer < 2; layer++) {
        ASSERT_OK(inlay_copy_indices(game.context, game.layout, layer, indices, CELLS));
        ASSERT_OK(inlay_set_indices(game.context, made, layer, indices, CELLS));
    }
    assert_same_cells(made, game.layout);
    ASSERT_OK(inlay_check(game.context, game.scenario, made, NULL));
    inlay_layout_free(made);
}
END_TEST

START_TEST(painting_over_a_piece_removes_it_and_repair_mends_round_the_paint)
{
    inlay_layout *copy, *mended;
    inlay_report *report;
    ASSERT_OK(inlay_layout_copy(game.context, game.layout, &copy));
    const inlay_piece hut = *inlay_piece_at(copy, 0);
    const int32_t x = hut.x + (strcmp(inlay_tile_at(copy, 0, hut.x, hut.y)->name, "hut") != 0);
    ASSERT_OK(inlay_set_tile(game.context, copy, 0, x, hut.y, index_of("water")));
    ck_assert(!inlay_piece_at(copy, 1) && inlay_piece_at(game.layout, 1));
    ASSERT_OK(inlay_repair(game.context, copy, game.layout, NULL, 1, &mended, &report));
    ASSERT_OK(inlay_check(game.context, game.scenario, mended, NULL));
    ck_assert_str_eq(inlay_tile_at(mended, 0, x, hut.y)->name, "water");
    ck_assert(inlay_changed_cells(report) >= 1 && inlay_seed(mended) == 5);
    inlay_report_free(report);
    inlay_layout_free(mended);
    inlay_layout_free(copy);
}
END_TEST

START_TEST(a_change_that_is_refused_changes_nothing)
{
    inlay_context *context = game.context;
    inlay_layout *copy;
    int32_t indices[CELLS];
    ASSERT_OK(inlay_layout_copy(context, game.layout, &copy));
    for (size_t cell = 0; cell < CELLS; cell++)
        indices[cell] = cell + 1 < CELLS ? -1 : 9999;
    ASSERT_REFUSED(inlay_set_indices(context, copy, 0, indices, CELLS), "index 9999, at 6,4");
    ASSERT_REFUSED(inlay_set_indices(context, copy, 0, indices, 3), "35 cells");
    ASSERT_REFUSED(inlay_copy_indices(context, copy, 2, indices, CELLS), "no layer 2");
    ASSERT_REFUSED(inlay_set_tile(context, copy, 0, WIDTH, 0, -1), "outside the map");
    ASSERT_REFUSED(inlay_set_tile(context, copy, 0, 0, 0, index_of("orc")), "layer 'things'");
    ASSERT_REFUSED(inlay_place_piece(context, copy, "orc", 0, 0, 0, false), "no piece 'orc'");
    ASSERT_REFUSED(inlay_place_piece(context, copy, "hut", 0, 0, 45, false), "no orientation");
    ASSERT_REFUSED(inlay_place_piece(context, copy, "hut", 6, 0, 0, false), "does not fit");
    assert_same_cells(copy, game.layout);
    inlay_layout_free(copy);
}
END_TEST

START_TEST(a_piece_of_hexagons_is_placed_where_it_is_listed)
{
    inlay_scenario *scenario;
    inlay_layout *made;
    const char text[] =
        "[map]\nsize = 5x5\ngrid = hex\n[tile a]\n[piece bar]\nrotate = yes\nshape = |***|\n";
    ASSERT_OK(inlay_load_text(game.context, "bars.ini", text, sizeof text - 1, &scenario));
    ASSERT_OK(inlay_layout_new(game.context, scenario, &made));
    ASSERT_REFUSED(inlay_place_piece(game.context, made, "bar", 0, 0, 90, false), "no orientation");
    ASSERT_REFUSED(inlay_place_piece(game.context, made, "bar", 0, 3, 60, false), "does not fit");
    for (int32_t y = 0; y < 2; y++) {
        ASSERT_OK(inlay_place_piece(game.context, made, "bar", 0, y, 120, false));
        const inlay_piece *piece = inlay_piece_at(made, (size_t)y);
        ck_assert(piece && piece->x == 0 && piece->y == y && piece->turn == 120);
    }
    inlay_layout_free(made);
    inlay_scenario_free(scenario);
}
END_TEST

START_TEST(half_a_piece_at_the_edge_is_no_thing)
{
    inlay_layout *broken;
    inlay_contents *contents;
    pack_text(&game.pack, "r.ini",
              "[map]\nsize = 2x1\n[piece slab]\nshape = |**|\n[property p]\nof = slab\nvalue = 1\n"
              "[path far]\nfrom = slab\nto = slab\nthrough = slab\nlength = none\n");
    pack_text(&game.pack, "m.json",
              "{\"width\": 2, \"height\": 1, \"layers\": [{\"data\": [-1, 0]}], \"pieces\": []}");
    load_game("r.ini");
    ASSERT_OK(inlay_read_layout(game.context, game.scenario, "m.json", &broken));
    ASSERT_OK(inlay_list_contents(game.context, broken, &contents));
    ck_assert_ptr_null(inlay_thing_at(contents, 0));
    ASSERT_OK(inlay_write_layout(game.context, broken, INLAY_BY_ENDING, "again.json"));
    ck_assert(strstr(text_in(&game.pack, "again.json"), "\"path far\": null"));
    inlay_contents_free(contents);
    inlay_layout_free(broken);
}
END_TEST

static void load_rules(const char *text)
{
    pack_text(&game.pack, "r.ini", text);
    load_game("r.ini");
}

START_TEST(each_cell_is_drawn_within_its_outline)
{
    static const char *const grids[] = {"square", "isometric", "hex", "hex-flat"};
    static const int32_t sizes[][2] = {{48, 32}, {40, 40}, {56, 28}, {40, 40}};
    load_rules(test_text("[map]\nsize = 3x2\ngrid = %s\ntile-size = 16\n[tile a]\ncolor = #ff0000\n"
                         "[tile b]\ncolor = #0000ff\n[region r]\nx = 1\ny = 1\n"
                         "[fill]\nin = r\nwith = b\n[count]\nof = b\nis = 1\n",
                         grids[_i]));
    int32_t width, height, points[12];
    uint8_t rgba[56 * 40 * 4];
    ASSERT_OK(inlay_picture_size(game.context, game.scenario, &width, &height));
    ck_assert(width == sizes[_i][0] && height == sizes[_i][1]);
    ASSERT_OK(inlay_copy_pixels(game.context, game.layout, rgba, 4 * (size_t)width, sizeof rgba));
    for (int32_t cell = 0; cell < 6; cell++) {
        const size_t corners =
            inlay_cell_outline(game.context, game.scenario, cell % 3, cell / 3, 0, points);
        ck_assert_uint_eq(corners, _i < 2 ? 4 : 6);
        const ptrdiff_t x = (points[0] + points[corners]) / 2,
                        y = (points[1] + points[corners + 1]) / 2;
        ck_assert_int_eq(rgba[4 * (y * width + x) + 2], cell == 4 ? 255 : 0);
    }
    ck_assert_uint_eq(inlay_cell_outline(game.context, game.scenario, 0, 0, 1, points), 0);
}
END_TEST

START_TEST(calls_with_a_z_reach_each_storey)
{
    load_rules("[map]\nsize = 2x2x3\n[tile air]\n[tile rock]\n[piece pole]\nshape = |*| -- |*|\n"
               "[fill]\nwith = air\n[property height]\nof = pole\nvalue = 2\n");
    inlay_contents *contents;
    int32_t width, height;
    ASSERT_OK(inlay_set_tile_3d(game.context, game.layout, 0, 0, 1, 2, 1));
    ASSERT_OK(inlay_place_piece_3d(game.context, game.layout, "pole", 1, 1, 1, 0, false));
    ASSERT_REFUSED(inlay_place_piece_3d(game.context, game.layout, "pole", 0, 0, 2, 0, false),
                   "at 0,0,2");
    ck_assert_str_eq(inlay_tile_at_3d(game.layout, 0, 0, 1, 2)->name, "rock");
    ck_assert_str_eq(inlay_tile_at(game.layout, 0, 0, 1)->name, "air");
    ck_assert_ptr_null(inlay_tile_at_3d(game.layout, 0, 0, 1, 3));
    ASSERT_OK(inlay_list_contents(game.context, game.layout, &contents));
    const inlay_thing *pole = inlay_thing_at(contents, 0);
    ck_assert(pole->x == 1 && pole->y == 1 && pole->z == 1 && pole->depth == 2);
    inlay_contents_free(contents);
    ASSERT_OK(inlay_set_option(game.context, INLAY_PLAN, 3));
    ASSERT_OK(inlay_picture_size(game.context, game.scenario, &width, &height));
    ck_assert(width == 32 && height == 32);
    ASSERT_OK(inlay_set_option(game.context, INLAY_PLAN, 4));
    ASSERT_REFUSED(inlay_picture_size(game.context, game.scenario, &width, &height), "no storey 3");
    ck_assert_uint_eq(inlay_cell_outline(game.context, game.scenario, 0, 0, 3, (int32_t[12]){0}),
                      0);
}
END_TEST

START_TEST(chunks_list_the_rules_of_their_world)
{
    inlay_scenario *chunks;
    load_rules("[map]\nsize = 16x16\n[tile a]\n[tile b]\n[count few]\nof = b\nis = ..3\n");
    ASSERT_OK(inlay_chunks(game.context, game.scenario, -1, 0, 2, 1, &chunks));
    ck_assert_ptr_nonnull(inlay_rule_at(chunks, 0));
    ck_assert_str_eq(inlay_rule_at(chunks, 0)->section, "count few");
    ck_assert_ptr_null(inlay_rule_at(chunks, 1));
    inlay_scenario_free(chunks);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_game, end_game);
    tcase_add_test(tests, each_format_goes_to_memory_and_comes_back);
    tcase_add_test(tests, a_group_reaches_memory_only_when_it_is_kept);
    tcase_add_test(tests, includes_tile_sets_samples_and_imports_come_from_the_reader);
    tcase_add_test(tests, rules_without_art_need_no_image_and_give_the_same_layout);
    tcase_add_test(tests, the_sprites_of_the_planes_make_the_picture);
    tcase_add_test(tests, things_have_their_properties_and_cells_their_areas);
    tcase_add_test(tests, a_layout_is_rebuilt_from_its_pieces_and_indices);
    tcase_add_test(tests, painting_over_a_piece_removes_it_and_repair_mends_round_the_paint);
    tcase_add_test(tests, a_change_that_is_refused_changes_nothing);
    tcase_add_loop_test(tests, each_cell_is_drawn_within_its_outline, 0, 4);
    tcase_add_test(tests, calls_with_a_z_reach_each_storey);
    tcase_add_test(tests, a_piece_of_hexagons_is_placed_where_it_is_listed);
    tcase_add_test(tests, chunks_list_the_rules_of_their_world);
    tcase_add_test(tests, half_a_piece_at_the_edge_is_no_thing);
}
