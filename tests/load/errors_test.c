/* What a load says about mistakes, and about files that go past a limit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "load/limits.h"
#include "support/files.h"
#include "support/loading.h"
#include "support/scenarios.h"
#include "support/suite.h"

/* Each mistake below follows these six lines. */
#define START "[tile rock]\nglyph = #\nedges = rock\n[map]\nsize = 4x4\nlayers = ground top\n"
#define USE_ALL "\n[sketch]\nshape = |.|\n[count]\nof = floor walk\nis = 1"

/* Each is one mistake, and must give one message that starts so. */
static const char *const mistakes[][2] = {
    {"[tlie floor]\nglyph = .\ntags = walk" USE_ALL,
     "7: unknown section 'tlie' (did you mean 'tile'?)"},
    {"[thingummy floor]\nglyph = ." USE_ALL, "7: unknown section 'thingummy' (the choices are: "},
    {"[tile floor\nglyph = .\ntags = walk" USE_ALL, "7: this section's name has no closing ']'"},
    {"[tile floor] x\nglyph = .\ntags = walk" USE_ALL, "7: there is text after"},
    {"[tile my floor]\nglyph = ." USE_ALL, "7: 'my floor' is no name: it has a space"},
    {"[tile]\nglyph = ." USE_ALL, "7: [tile] needs a name"},
    {"[tile floor]\nglyph = .\ntag = walk" USE_ALL, "9: unknown key 'tag' (did you mean 'tags'?)"},
    {"[tile floor]\nglyph = .\ntags walk" USE_ALL, "9: this line is neither"},
    {"[tile floor]\nglyph = .\n  tags = walk" USE_ALL, "9: this key is indented deeper"},
    {"[tile floor]\nglyph = \".\ntags = walk" USE_ALL, "8: the glyph '\".' is more than one"},
    {"[tile floor]\nglyph = ;\ntags = walk" USE_ALL, "8: 'glyph' has no value (a ';' after"},
    {"[include]\nfile = lost.ini" USE_ALL, "8: cannot find 'lost.ini' to include"},
    {"[tile ROCK]", "7: [tile ROCK] is given twice (it is first given on line 1)"},
    {"[map]", "7: [map] is given twice"},
    {"SIZE = 2x2", "7: 'SIZE' is given twice in [map] (it is first given on line 5)"},
    {"wrap = bath", "7: unknown value 'bath' (did you mean 'both'?)"},
    {"seed = 18446744073709551616", "7: 'seed' must be a whole number from 0 to"},
    {"border = a b", "7: 'border' takes one word, or four"},
    {"outline = |xx|", "5: the size is 4x4, but the outline is 2x1"},
    {"holes = all\n[region all]", "4: every cell of the map is a hole"},
    {"symmetry = mirror-x\nholes = r\n[region r]\nx = 0", "7: the map's shape is not symmetric"},
    {"[region border]", "7: the region 'border' is built in"},
    {"[region r]\nx = 0..120%", "8: a percentage cannot be above 100%"},
    {"[region r]\nat = 1 1", "8: 'at' places a 'shape'"},
    {"[region r]\nmask = lost.png", "8: cannot "},
    {"[piece rock]\nshape = |*|", "7: a tile and a piece cannot both be named 'rock'"},
    {"[tile t]\nglyph = #", "8: '#' is the glyph of [tile rock] already"},
    {"[tile t]\nglyph = ?", "8: '?' cannot be a glyph"},
    {"[tile t]\nglyph = \xE2\x80\x8B", "8: the unseen character U+200B cannot be a glyph"},
    {"[tile t]\nglyph = a b\nrotate = yes", "8: 't' has 1 orientation, but 'glyph' gives 2"},
    {"[tile t]\nglyph = a b\nrotate = yes\nedges = a b a", "10: 'edges' takes one word, or four"},
    {"[tile t]\nshape = |*|", "8: unknown key 'shape' in [tile]: it is a key of [piece]"},
    {"[tile t]\nweight = 0,5", "8: 'weight' must be a decimal number, 0 or more, not '0,5' (a num"},
    {"[tile t]\nweight = -1", "8: 'weight' must be a decimal number"},
    {"[tile t]\nweight = 2 # often",
     "8: 'weight' must be a decimal number, 0 or more, not '2 # often' (a comment"},
    {"[tile t]\ntags = a # often", "8: '#' is no name"},
    {"[tile t]\ncolor = #12345", "8: '#12345' is no colour"},
    {"[tile t]\nedges = a//b", "8: 'a//b' is no label"},
    {"[tile t]\ncorners = a * a a", "8: '*' stands for a whole edge"},
    {"[tile t]\nedges = a\ncorners = a", "9: [tile t] takes 'edges' or 'corners', not both"},
    {"[tile t]\nlayer = tip\non = rock", "8: unknown layer 'tip' (did you mean 'top'?)"},
    {"[tile t]\non = rock", "8: 't' is on the lowest layer"},
    {"[tile t]\nindex = 3\n[tile u]\nindex = 3", "10: index 3 belongs to 't' already"},
    {"[tile t]\nsprite = art 1", "8: unknown atlas 'art'"},
    {"[atlas a]\nimage = lost.png\n[tile t]\nsprite = a 1", "8: cannot "},
    {"[piece p]", "7: [piece p] needs 'shape'"},
    {"[piece p]\nshape = |  |", "8: this shape has only spaces"},
    {"[piece p]\nshape =\n |**|\n |**", "10: a row of a picture stands between two bars"},
    {"[piece p]\nshape = |*\t*|", "8: a picture cannot have a tab"},
    {"[piece p]\nshape =\n |##|\n |xx|", "10: no tile has the glyph 'x' (the choices are: #)"},
    {"[piece p]\nshape = |##|\nindex = 4",
     "9: 'index' does nothing for a piece made only of tiles"},
    {"[piece p]\nlayer = top\nshape = |##|", "9: tile 'rock' is on layer 'ground'"},
    {"[piece q]\nglyph = q\nshape = |*|\n[piece p]\nshape = |qq|", "11: a piece holds tiles"},
    {"[tile t]\nglyph = t\nedges = a b a b\n[piece p]\nrotate = yes\nshape = |tt|",
     "11: piece 'p' cannot turn: its tile 't' has no orientation with the edges b a b a"},
    {"[count]\nof = rock", "7: [count] needs 'is'"},
    {"[count]\nof = rokc\nis = 1", "8: unknown tile, piece or tag 'rokc' (did you mean 'rock'?)"},
    {"[count]\nof = rock\n  ! rock\nis = 1", "9: '!' stands right before a name"},
    {"[count]\nof = rock\nis = 5..3", "9: this range is empty"},
    {"[count]\nof = rock\nis = 3-5", "9: 'is' must be a range"},
    {"[count]\nof = rock\nis = 8-12%", "9: 'is' must be a range such as 25% or 20%..30%"},
    {"[count]\nof = rock\nmin = 3", "9: unknown key 'min' (did you mean 'is', as in 'is = 3..'?)"},
    {"[near]\nof = rock\nto = rock\ndistance = 2",
     "10: unknown key 'distance' (did you mean 'within'"},
    {"[piece p]\nshape =\n  ##\n  ##", "8: 'shape' has no value (rows stand between bars"},
    {"[count]\nof = rock\nis = 1...5%", "9: 'is' must be a range"},
    {"[count]\nof = rock\nis = 1.5", "9: 'is' must be a range"},
    {"[count]\nof = rock\nis = -1", "9: 'is' cannot be negative"},
    {"[count]\nof = rock\nis = 20..30%", "9: one end of this range is a percentage"},
    {"[count]\nof = rock\nis = 1\nper = 0x2", "10: 'per' must be at least 1"},
    {"[fill]\nwith = t\n[tile t]\nenabled = no",
     "8: unknown tile, piece or tag 't' ([tile t] is left out by 'enabled = no')"},
    {"[fill]\nwith = ,", "8: 'with' has no value"},
    {"[fill]\nwith = rock\nin = boarder", "9: unknown region 'boarder' (did you mean 'border'?)"},
    {"[spacing]\nof = rock\natleast = 2", "9: unknown key 'atleast' (did you mean 'at-least'?)"},
    {"[near]\nof = rock\nto = rock\nis = 5%", "10: 'is' must be a range of whole numbers"},
    {"[near]\nof = rock\nto = rock\nside = up", "10: unknown side 'up' (the choices are: north"},
    {"[sketch]", "7: [sketch] needs 'shape' or 'file'"},
    {"[sketch]\nshape = |###|\nat = 3 0", "8: this sketch draws on 4,0, outside the 4x4 map"},
    {"holes = r\n[region r]\nx = 0\n[sketch]\nshape = |#|",
     "11: this sketch draws on 0,0, which is a hole"},
    {"[sketch]\nshape = |t|\n[tile t]", "8: no tile has the glyph 't'"},
    {"[sketch]\nfile = a.png", "8: a sketch's file must end in .txt or .csv"},
    {"[forbid]\nshape = |??|", "8: this picture has only"},
    {"[forbid]\nlegend = wall = rock\nshape = |w|", "8: a line of a legend must read"},
    {"[forbid]\nlegend = w = rock\n w = rock\nshape = |w|", "9: 'w' is in the legend twice"},
    {"[connect]\nthrough = rock\nvia = rick",
     "9: unknown edge label 'rick' (did you mean 'rock'?)"},
    {"[connect]\nthrough = rock\nvia = *", "9: 'via' cannot list '*'"},
    {"[weight]\nof = rock\ntimes = 0\nnoise = 4", "9: with 'noise', 'times' must be more than 0"},
    {"[tile caf\xE9]", "7: this file is not UTF-8 text"},
};

START_TEST(one_mistake_gives_one_message_with_its_line)
{
    const char *errors = text_errors(test_text(START "%s\n", mistakes[_i][0]));
    const char *expected = mistakes[_i][1];
    ck_assert_msg(strncmp(errors, expected, strlen(expected)) == 0 && !strchr(errors, '\n')[1],
                  "expected %s, got %s", expected, errors);
}
END_TEST

START_TEST(several_mistakes_come_in_line_order_with_their_lines)
{
    const char *text = "[fill]\nwith = x\n[tile t]\nweight = \x1b[2J\ncolr = #fff\n[map]\nsize = 3";
    const struct load_request request = {"a.ini", text, .text_length = strlen(text)};
    struct scenario scenario;
    struct messages messages = {0};
    ck_assert(!load_scenario(&request, &scenario, &messages));
    const char *const lines[] = {"with = x", "weight = ?[2J", "colr = #fff", "size = 3"};
    ck_assert_uint_eq(messages.list.count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert_str_eq(messages.list.at[i].source.file, "a.ini");
        ck_assert_str_eq(messages.list.at[i].source.text, lines[i]);
    }
    messages_free(&messages);
}
END_TEST

START_TEST(what_is_no_rule_file_is_refused_by_name)
{
    const char *folder = temporary_folder();
    const char *wide = write_test_bytes(folder, "wide.ini", "\xFE\xFF\0[\0m", 6);
    assert_has(request_errors((struct load_request){.path = wide}), "UTF-16");
    assert_has(request_errors((struct load_request){.path = folder}), folder);
    ck_assert_str_eq(text_errors(""), "0: the map has no size (give one under [map], such as "
                                      "'size = 24x16')\n");
    assert_has(text_errors("[map]\nsize = 2x2"), "there is no tile");
    assert_has(text_errors("size = 2x2\n[tile t]"), "1: 'size' stands before the first section");
}
END_TEST

/* `start`, then `item` for 0 to count - 1 in place of each `@`, then `end`. */
struct long_text {
    const char *start, *item;
    int count;
    const char *end;
};

static char *write_out(struct long_text text)
{
    char *written;
    size_t size;
    FILE *file = open_memstream(&written, &size);
    ck_assert_ptr_nonnull(file);
    fputs(text.start, file);
    for (int i = 0; i < text.count; i++)
        for (const char *c = text.item; *c; c++)
            if (*c == '@')
                fprintf(file, "%d", i);
            else
                fputc(*c, file);
    fputs(text.end, file);
    fclose(file);
    return written;
}

#define SMALL "[tile t]\nglyph = t\n[map]\nsize = 2x2\n"
#define LONG_LINE "; a comment that has thirty-two\n"

/* Each loads, and is refused with one item more. */
static const struct {
    struct long_text text;
    const char *limit;
} lengths[] = {
    {{SMALL "; to make sixty-four bytes.\n", LONG_LINE, MAX_RULE_BYTES / 32 - 2, ""}, "16777216"},
    {{SMALL, "\n", MAX_RULE_LINES - 4, ""}, "lines of rule files: the limit is 1000000"},
    {{SMALL "layers =", " l@", MAX_LAYERS, ""}, "layers: the limit is 32"},
    {{"[tile t]\n[map]\nsize = 8192x8192\nlayers =", " l@", 2, ""}, "cells in all layers together"},
    {{SMALL, "[tile t@]\n", MAX_PARTS - 1, ""}, "tiles and pieces: the limit is 65535"},
    {{SMALL, "[tile t@]\nmirror = always\n", MAX_INDEX / 2, ""},
     "tile indices: the limit is 65535"},
    {{SMALL, "[edge e@]\n", MAX_LABELS - 2, ""}, "edge labels: the limit is 32768"},
    {{SMALL "[piece p]\nshape = |", "*", MAX_SHAPE_SIDE, "|"},
     "in a row of this picture: the limit is 256"},
    {{SMALL "[forbid]\nshape =\n", " |t|\n", MAX_SHAPE_SIDE, ""},
     "rows in this picture: the limit is 256"},
    {{SMALL, "[fill]\nwith = t\n", MAX_RULES, ""}, "rules: the limit is 10000"},
    {{SMALL, "[weight]\nof = t\ntimes = 2\n", MAX_RULES, ""}, "sections: the limit is 10000"},
    {{SMALL, "[region r@]\n", MAX_REGIONS, ""}, "regions: the limit is 10000"},
    {{"[tile t]\n[map]\nsize = 2048x2048\n", "[count]\nof = t\nis = 1\nper = 1x1\n", 31, ""},
     "sketches and counts: the limit is 536870912"},
};

static void assert_edge(const char *within, const char *beyond, const char *limit)
{
    struct scenario scenario;
    scenario_from_text(&scenario, within);
    scenario_free(&scenario);
    assert_has(text_errors(beyond), limit);
}

START_TEST(a_file_may_be_as_long_as_its_limits_and_no_longer)
{
    struct long_text text = lengths[_i].text;
    char *within = write_out(text);
    text.count++;
    char *beyond = write_out(text);
    assert_edge(within, beyond, lengths[_i].limit);
    free(within);
    free(beyond);
}
END_TEST

/* A text, an end with which it loads, one with which it does not, and the limit. */
static const char *const values[][4] = {
    {"[tile t]\n[map]\nsize = 1x", "1000000", "1000001", "the limit is 1000000"},
    {"[tile t]\n[map]\nsize = 8192x", "8192", "8193", "cells in the map: the limit is 67108864"},
    {"[tile t]\n[map]\nsize = 1x", "1", "18446744073709551617", "the limit is 1000000"},
    {SMALL "tile-size = ", "4096", "4097", "the limit is 4096"},
    {SMALL "[tile u]\nindex = ", "65534", "65535", "the limit is 65534"},
    {SMALL "[tile u]\nweight = ", "1e9", "1000000000.1", "the limit is 1000000000"},
    {SMALL "[tile u]\nweight = ", "1e-99999999999999999999", "1e99999999999999999999", "the limit"},
    {SMALL "[spacing]\nof = t\nat-least = ", "10000", "10001", "the limit is 10000"},
    {SMALL "[near]\nof = t\nto = t\nwithin = ", "10000", "10001", "the limit is 10000"},
    {SMALL "[count]\nof = t\nis = ..", "1000000000", "1000000001", "the limit is 1000000000"},
};

START_TEST(a_number_may_be_as_large_as_its_limit_and_no_larger)
{
    const char *const *value = values[_i];
    assert_edge(test_text("%s%s", value[0], value[1]), test_text("%s%s", value[0], value[2]),
                value[3]);
}
END_TEST

START_TEST(pieces_may_not_have_too_many_cells_in_all)
{
    char *row = write_out((struct long_text){" |", "*", MAX_SHAPE_SIDE, "|\n"});
    char *piece = write_out((struct long_text){
        "[piece p@]\nrotate = always\nmirror = always\nshape =\n", row, MAX_SHAPE_SIDE, ""});
    char *text = write_out((struct long_text){SMALL, piece, 2, ""});
    assert_has(text_errors(text), "orientations of tiles and pieces: the limit is 1048576");
    free(row);
    free(piece);
    free(text);
}
END_TEST

START_TEST(includes_may_not_be_too_deep_or_too_many)
{
    const char *folder = temporary_folder();
    write_test_file(folder, "0.ini", SMALL);
    const char *within = NULL, *beyond = NULL;
    for (int i = 0; i <= MAX_INCLUDE_DEPTH; i++) {
        within = beyond;
        beyond = write_test_file(folder, test_text("%d.ini", i + 1),
                                 test_text("[include]\nfile = %d.ini", i));
    }
    struct scenario scenario;
    scenario_from_file(&scenario, within, NULL);
    scenario_free(&scenario);
    assert_has(request_errors((struct load_request){.path = beyond}), "includes: the limit is 32");

    char *many =
        write_out((struct long_text){"[include]\nfile =\n", " 0.ini\n", MAX_FILES + 1, ""});
    const char *path = write_test_file(folder, "many.ini", many);
    assert_has(request_errors((struct load_request){.path = path}), "files: the limit is 65536");
    free(many);
}
END_TEST

START_TEST(a_sketch_file_may_not_be_too_large)
{
    const char *folder = temporary_folder();
    ck_assert_int_eq(truncate(write_test_file(folder, "big.txt", ""), MAX_SKETCH_BYTES + 1), 0);
    const char *path = write_test_file(folder, "a.ini", SMALL "[sketch]\nfile = big.txt");
    assert_has(request_errors((struct load_request){.path = path}), "limit");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_mistake_gives_one_message_with_its_line, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, several_mistakes_come_in_line_order_with_their_lines);
    tcase_add_test(tests, what_is_no_rule_file_is_refused_by_name);
    tcase_add_loop_test(tests, a_file_may_be_as_long_as_its_limits_and_no_longer, 0,
                        COUNT_OF(lengths));
    tcase_add_loop_test(tests, a_number_may_be_as_large_as_its_limit_and_no_larger, 0,
                        COUNT_OF(values));
    tcase_add_test(tests, pieces_may_not_have_too_many_cells_in_all);
    tcase_add_test(tests, includes_may_not_be_too_deep_or_too_many);
    tcase_add_test(tests, a_sketch_file_may_not_be_too_large);
}
