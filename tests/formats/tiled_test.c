/* Our Tiled maps, as Tiled's own programs and Lua see them. */
#include <string.h>

#include "base/random.h"
#include "formats/read/read.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/outputs.h"
#include "support/scenarios.h"
#include "support/suite.h"

#define OFFSCREEN "QT_QPA_PLATFORM=offscreen HOME=\"$PWD\" XDG_RUNTIME_DIR=\"$PWD\" "
#define ART_FOLDER "R&D <\"art\"> é"

static const char atlas_rules[] =
    "[map]\nsize = 12x5\nlayers = ground end\n"
    "[atlas low]\nimage = " ART_FOLDER "/low.png\ntile-size = 6\nmargin = 2\nspacing = 1\n"
    "[atlas high]\nimage = high.png\ntile-size = 6\ntransparent = #ff00ff\n"
    "[tile any]\nsprite = low 4\nrotate = always\nmirror = always\ntags = walk end\n"
    "[tile twin]\nsprite = low 4\n"
    "[tile pair]\nsprite = low 0 2\nmirror = always\n"
    "[piece hut]\nsprite = low 0\nrotate = yes\ntags = turn roof\nshape =\n  |**|\n  |* |\n"
    "[tile mist]\nlayer = end\nsprite = high 0\nrotate = always\n";

struct sample {
    const char *folder;
    struct scenario scenario;
    struct layout layout;
};

/* Places each orientation once, where it fits first, and fills the ground with the first tile. */
static void place_all(struct sample *sample)
{
    const struct scenario *scenario = &sample->scenario;
    struct layout *layout = &sample->layout;
    ck_assert(layout_init(layout, scenario));
    int32_t x = 0, y = 0;
    for (uint32_t o = 1; o < scenario->orientation_count; o++) {
        const int32_t width = scenario->orientations[o].width;
        if (x + width > scenario->map.width) {
            x = 0;
            y += 2;
        }
        ck_assert(layout_place(layout, scenario, o, x, y));
        x += width;
    }
    for (uint32_t cell = 0; cell < layout->cells; cell++)
        if (layout->faces[cell] == BLANK)
            layout->faces[cell] = 1;
}

static struct sample with_atlases(void)
{
    struct sample sample = {.folder = temporary_folder()};
    struct pixel mist[36];
    for (uint8_t p = 0; p < 36; p++)
        mist[p] = p % 5 ? (struct pixel){(uint8_t)random_hash(p, 0), 99, p, (uint8_t)(p * 7 + 10)}
                        : (struct pixel){255, 0, 255, 255};
    write_test_png(sample.folder, "high.png", (struct image){6, 6, mist});
    write_noise_image(sample.folder, ART_FOLDER "/low.png", 24, 17);
    write_test_file(sample.folder, "out/keep", "");
    scenario_from_file(&sample.scenario, write_test_file(sample.folder, "rules.ini", atlas_rules),
                       NULL);
    place_all(&sample);
    return sample;
}

static struct sample with_drawn_tiles(void)
{
    struct sample sample = {.folder = temporary_folder()};
    struct messages messages = {0};
    write_test_file(sample.folder, "out/keep", "");
    scenario_from_source(&sample.scenario, "tests/data/layouts/keep.ini");
    ck_assert(read_layout(source_path("tests/data/layouts/keep.json"), &sample.scenario,
                          &sample.layout, NULL, NULL, &messages));
    return sample;
}

static void sample_free(struct sample *sample)
{
    layout_free(&sample->layout);
    scenario_free(&sample->scenario);
}

static const char *write_out(const struct sample *sample, const char *name)
{
    return write_test_layout(test_text("%s/out/%s", sample->folder, name), &sample->scenario,
                             &sample->layout, (struct drawing){0});
}

static void assert_reads_back(const struct sample *sample, const char *name)
{
    struct messages messages = {0};
    struct layout layout;
    read_layout(test_text("%s/out/%s", sample->folder, name), &sample->scenario, &layout, NULL,
                NULL, &messages);
    assert_no_error(&messages);
    ck_assert_msg(memcmp(layout.faces, sample->layout.faces,
                         sizeof(uint32_t) * layout.cells * layout.layer_count) == 0,
                  "%s holds another layout", name);
    layout_free(&layout);
}

START_TEST(tiled_draws_our_maps_as_we_do)
{
    static const char *const names[] = {"a.tmx", "a.tmj"};
    if (!has_program("tmxrasterizer"))
        return;
    struct sample samples[] = {with_atlases(), with_drawn_tiles()};
    for (size_t s = 0; s < COUNT_OF(samples); s++) {
        const char *folder = samples[s].folder;
        for (size_t n = 0; n < COUNT_OF(names); n++) {
            write_out(&samples[s], names[n]);
            ck_assert(run_in(
                folder,
                test_text(OFFSCREEN
                          "tmxrasterizer --no-smoothing --hide-layer pieces out/%s tiled.png",
                          names[n])));
            assert_same_picture(write_out(&samples[s], "a.png"), test_text("%s/tiled.png", folder));
            assert_reads_back(&samples[s], names[n]);
        }
        ck_assert(run_in(folder, "ls out | grep -q -e -tiles.png") == (s == 1));
        sample_free(&samples[s]);
    }
}
END_TEST

/* Tiled saves every layer in the encoding of the last that it read: here one empty cell. */
START_TEST(maps_read_back_after_tiled_has_saved_them_in_each_encoding)
{
    static const char *const encodings[][2] = {
        {"><tile/>", "<tile gid"},
        {"encoding='csv'>0", "csv"},
        {"encoding='base64'>AAAAAA==", "base64"},
        {"encoding='base64' compression='zlib'>eJxjYGBgAAAABAAB", "zlib"},
        {"encoding='base64' compression='gzip'>H4sIAAAAAAACA2NgYGAAABzfRCEEAAAA", "gzip"},
        {"encoding='base64' compression='zstd'>KLUv/SAEIQAAAAAAAA==", "zstd"}};
    if (!has_program("tiled"))
        return;
    struct sample sample = with_atlases();
    const char *map = read_test_file(write_out(&sample, "a.tmx"), NULL);
    for (size_t e = 0; e < COUNT_OF(encodings); e++) {
        write_test_file(
            sample.folder, "out/b.tmx",
            test_text("%.*s<layer name='notes' width='1' height='1'><data %s</data></layer></map>",
                      (int)(strstr(map, "</map>") - map), map, encodings[e][0]));
        ck_assert(run_in(sample.folder,
                         "export " OFFSCREEN "&& tiled --export-map out/b.tmx out/c.tmx && "
                         "tiled --export-map json out/b.tmx out/c.tmj"));
        ck_assert(run_in(sample.folder,
                         test_text("[ $(grep -c '%s' out/c.tmx) -ge 3 ]", encodings[e][1])));
        assert_reads_back(&sample, "c.tmx");
        assert_reads_back(&sample, "c.tmj");
    }
    sample_free(&sample);
}
END_TEST

static const char *painted_map(const char *folder, const char *gids)
{
    write_noise_image(folder, "art/a.png", 8, 4);
    write_test_file(
        folder, "art/a.tsx",
        "<tileset name='Mine' tilewidth='4' tileheight='4'><image source='a.png'/></tileset>");
    return write_test_file(
        folder, "a.tmx",
        test_text(
            "<!DOCTYPE map SYSTEM 'map.dtd'><map width='3' height='1' tilewidth='4' tileheight='4'>"
            "<tileset firstgid='5' source='art/a.tsx'/><group><layer name='Tile Layer 1'>"
            "<data encoding='csv'>%s</data></layer></group></map>",
            gids));
}

START_TEST(a_map_painted_with_an_outside_tile_set_is_read_by_its_edges)
{
    const char *folder = temporary_folder();
    struct messages messages = {0};
    struct texts files = {0};
    struct scenario scenario;
    struct layout layout;
    /* Unturned, a quarter turn, and a half turn that the rules drop as a repeat. */
    const char *path = painted_map(folder, "5,2684354565,3221225477");
    scenario_from_file(
        &scenario,
        write_test_file(folder, "a.ini",
                        "[map]\nsize = 3x1\n[atlas a]\nimage = art/a.png\ntile-size = 4\n"
                        "[tile line]\nsprite = a 0\nedges = a b a b\nrotate = yes\nglyph = I -\n"
                        "[tile end]\nsprite = a 1\nedges = a b b b\n"),
        NULL);
    ck_assert(read_layout(path, &scenario, &layout, &files, NULL, &messages));
    for (size_t cell = 0; cell < 3; cell++)
        ck_assert(scenario.faces[layout.faces[cell]].glyph == (cell == 1 ? '-' : 'I'));
    ck_assert_uint_eq(files.list.count, 2);
    layout_free(&layout);
    ck_assert(!read_layout(painted_map(folder, "5,5,2684354566"), &scenario, &layout, NULL, NULL,
                           &messages));
    assert_error_says(
        &messages,
        "tile 1 of the tile set 'Mine', at 2, 0 on the layer 'Tile Layer 1', is flipped");
    layout_free(&layout);
    texts_free(&files);
    scenario_free(&scenario);
}
END_TEST

START_TEST(lua_loads_our_map)
{
    if (!has_program("lua5.4"))
        return;
    struct sample sample = with_atlases();
    write_out(&sample, "a.lua");
    write_test_file(
        sample.folder, "test.lua",
        "local map = dofile('out/a.lua')\n"
        "local set, ground, pieces = map.tilesets[1], map.layers[1], map.layers[3]\n"
        "assert(map.width == 12 and map.tilewidth == 6 and set.margin == 2)\n"
        "assert(set.image == [[../" ART_FOLDER "/low.png]])\n"
        "assert(#ground.data == 60 and ground.data[1] == 5 and ground.data[2] == 0xA0000005)\n"
        "assert(set.tiles[#set.tiles].type == 'any' and set.tiles[#set.tiles].properties['end'])\n"
        "local hut = pieces.objects[2]\n"
        "assert(pieces.name == 'pieces' and #pieces.objects == 4 and hut.name == 'hut')\n"
        "assert(hut.x == 30 and hut.width == 12 and hut.properties.turn == 90 and "
        "hut.properties.roof)\n");
    ck_assert(run_in(sample.folder, "lua5.4 test.lua"));
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, tiled_draws_our_maps_as_we_do);
    tcase_add_test(tests, maps_read_back_after_tiled_has_saved_them_in_each_encoding);
    tcase_add_test(tests, a_map_painted_with_an_outside_tile_set_is_read_by_its_edges);
    tcase_add_test(tests, lua_loads_our_map);
}
