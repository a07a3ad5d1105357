/* The table of commands, from which both dispatch and help come. */
#include "cli/commands.h"

const struct command COMMAND_TABLE[COMMANDS] = {
    [GENERATE] = {.name = "generate",
                  .operands = "RULES",
                  .summary = "draw a map; without -o, print it as text",
                  .exits = "0 written, 1 proved that no layout exists",
                  .examples =
                      "  inlay generate dungeon.ini -o map.png -o map.tmx --seed 7\n"
                      "  inlay generate dungeon.ini --seed 1..100 -o 'map-{seed:03}.json'\n"
                      "  inlay generate dungeon.ini --seed 1..50 --most key-first --sheet all.png\n"
                      "  inlay generate dungeon.ini --size 96x64 --set 'count chests.is=8'\n"
                      "  inlay generate dungeon.ini --from a.json --redo west --seed 2 -o b.json\n"
                      "  inlay generate overworld.ini --chunk -2..2,0..4 -o 'chunk{x}_{y}.json'\n",
                  .is_timed = true,
                  .run = run_generate},
    [REFUTE] = {.name = "refute",
                .operands = "RULES",
                .summary = "prove that no layout exists, and say why",
                .exits = "0 proved that no layout exists, 1 one exists (-o writes it)",
                .examples = "  inlay refute keep.ini --picture clash.png\n"
                            "  inlay refute keep.ini --json --certificate proof.cnf\n",
                .is_timed = true,
                .run = run_refute},
    [COUNT] = {.name = "count",
               .operands = "RULES",
               .summary = "print the number of layouts",
               .exits = "0 counted",
               .examples = "  inlay count queens.ini\n"
                           "  inlay count sudoku.ini --limit 2\n"
                           "  inlay count pentominoes.ini --shard 3/16\n",
               .run = run_count},
    [CHECK] = {.name = "check",
               .operands = "RULES [LAYOUT]",
               .summary = "warn of flaws in a tile set, or list the rules that a map breaks",
               .exits = "0 all is well, 1 a rule is broken",
               .examples = "  inlay check dungeon.ini\n"
                           "  inlay check dungeon.ini edited.tmx --picture faults.png\n"
                           "  inlay check overworld.ini 'chunk{x}_{y}.json' --chunk -2..2,0..4\n",
               .takes_two_operands = true,
               .run = run_check},
    [DRAW] = {.name = "draw",
              .operands = "RULES LAYOUT",
              .summary = "write a stored map in any format, with the art of the rules",
              .exits = "0 written",
              .examples = "  inlay draw dungeon.ini level.json -o level.png -o level.tmx\n"
                          "  inlay draw dungeon.ini sketch.txt --seed 2 -o level.ldtk\n",
              .takes_two_operands = true,
              .run = run_draw},
    [REPAIR] = {.name = "repair",
                .operands = "RULES LAYOUT",
                .summary = "change few cells of a stored map, so that it keeps the rules",
                .exits = "0 written, 1 proved that it cannot be repaired",
                .examples =
                    "  inlay repair dungeon.ini a.json --set 'count chests.is=8' -o b.json\n"
                    "  inlay repair dungeon.ini painted.tmx --was a.tmx -o b.tmx\n"
                    "  inlay repair island.ini a.json --size 128x96 --at 32,24 -o b.json\n",
                .takes_two_operands = true,
                .is_timed = true,
                .run = run_repair},
    [TILESET] = {.name = "tileset",
                 .operands = "RULES -o F.png",
                 .summary = "draw the atlas whose cell i is tile index i, or number sprites",
                 .exits = "0 written",
                 .examples = "  inlay tileset dungeon.ini -o tiles.png\n"
                             "  inlay tileset dungeon.ini --sprites -o numbers.png\n",
                 .run = run_tileset},
    [IMPORT] = {.name = "import",
                .operands = "FILE... -o RULES",
                .summary = "write rules from a tile set, a map, pictures, voxels or text levels",
                .exits = "0 written",
                .examples = "  inlay import desert.tsx --wangset Desert -o desert.ini\n"
                            "  inlay import sample.tmx -o like-sample.ini\n"
                            "  inlay import flowers.png -o flowers.ini\n"
                            "  inlay import screenshot.png --tile-size 16 -o level.ini\n"
                            "  inlay import level1.txt level2.txt --patterns 4 -o levels.ini\n"
                            "  inlay import columns.vox -o columns.ini\n"
                            "  inlay import Knots.xml --subset Dense -o knots.ini\n",
                .takes_many_operands = true,
                .run = run_import},
    [INIT] = {.name = "init",
              .operands = "[TEMPLATE]",
              .summary = "start a rule file from a template; without one, list them",
              .exits = "0 written",
              .examples = "  inlay init\n"
                          "  inlay init dungeon\n"
                          "  inlay init cave -o level-2.ini\n",
              .needs_no_operand = true,
              .run = run_init},
    [COMPILE] = {.name = "compile",
                 .operands = "RULES",
                 .summary = "print the size of the matrix; -o exports it as .dlx or .cnf",
                 .exits = "0 compiled",
                 .examples = "  inlay compile queens.ini -o queens.dlx\n",
                 .is_timed = true,
                 .run = run_compile},
    [COVER] = {.name = "cover",
               .operands = "F.dlx",
               .summary = "solve an exact-cover problem in Knuth's format; - reads a pipe",
               .exits = "0 solved or counted, 1 no solution",
               .examples = "  inlay cover queens.dlx --seed 7\n"
                           "  inlay cover queens.dlx --count --stats\n",
               .run = run_cover},
    [STUDIO] = {.name = "studio",
                .operands = "RULES",
                .summary = "show the map in a browser, and draw it again on each save",
                .exits = "it runs until Ctrl-C",
                .examples = "  inlay studio dungeon.ini\n"
                            "  inlay studio dungeon.ini --port 8080 --size 96x64\n",
                .loads_by_itself = true,
                .is_timed = true,
                .run = run_studio},
};
