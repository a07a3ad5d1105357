#!/bin/sh
# Endless worlds: --chunk with generate, check and draw.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

# Each kind of rule that runs across seams, and some that do not.
with_rules() {
    cat >r.ini <<'END'
[map]
size = 16x16
layers = ground things
[tile grass]
glyph = .
weight = 9
[tile rock]
glyph = o
[piece hut]
glyph = H
rotate = yes
shape =
  |***|
  |** |
[tile coin]
glyph = $
layer = things
on = grass
[count coins]
of = coin
is = 5..6
[count huts]
of = hut
is = 2..12
[spacing huts]
of = hut
at-least = 3
[near treasure]
of = coin
to = rock
within = 2
[forbid pairs]
shape = |oo|
[connect net]
through = grass
[area lawn]
of = grass
[property rent]
of = hut
value = 1..1000000
END
}

# Art that looks past a cell, goes by chance, and overhangs.
with_art() {
    cat >art.ini <<END
[map]
size = 8x8
tile-size = 16
[atlas sheet]
image = $source/templates/tiles/edge16.png
tile-size = 16
[atlas tall]
image = $source/templates/tiles/edge16.png
tile-size = 16x32
overhang = yes
[tile water]
glyph = ~
color = #2040c0
[tile grass]
glyph = .
variants = sheet 5 6
[tile tree]
sprite = tall 2
[paint foam]
shape = |~.|
sprites = sheet 12 13
chance = 50%
offset = 3 -4
END
}

test_a_chunk_is_the_same_alone_and_in_any_range() {
    with_rules
    exits 0 inlay generate r.ini --chunk -1..0,4..5 -o 'c{x},{y}.txt' -o 'c{x},{y}.json'
    is_silent
    inlay generate r.ini --chunk -1..0,4..5 --threads 1 >whole.txt
    same "$(paste -d '' c-1,4.txt c0,4.txt; paste -d '' c-1,5.txt c0,5.txt)" "$(cat whole.txt)"
    inlay generate r.ini --chunk 0,5 --engine links -o alone.json
    cmp alone.json c0,5.json
    same "$(json 'it["chunk"]' alone.json)" "{'x': 0, 'y': 5}"
    differ c0,4.txt c0,5.txt
    inlay generate r.ini --chunk 0,5 --seed 2 -o other.txt
    differ other.txt c0,5.txt
}

test_chunks_of_separate_runs_keep_the_rules_across_their_seams() {
    with_rules
    for seed in 1 2; do
        for place in 1000000,-1 999999,0 1000000,0 999999,-1; do
            inlay generate r.ini --seed "$seed" --chunk "$place" -o '{x}_{y}.json'
        done
        exits 0 inlay check r.ini '{x}_{y}.json' --chunk 999999..1000000,-1..0
        is_silent
    done
    # The joined map is judged as a plain one too, for which only what it lacks at its rim is wrong.
    inlay draw r.ini '{x}_{y}.json' --chunk 999999..1000000,-1..0 -o whole.json
    exits 1 inlay check r.ini whole.json --size 32x32
    says 'a part of an endless world'
    same "$(output | grep -c 'spacing huts\|forbid pairs')" 0
}

test_a_piece_across_a_seam_is_in_both_files_and_is_read_back() {
    with_rules
    inlay generate r.ini --chunk 0..3,0 -o '{x}.json' -o '{x}.tmx' -o '{x}.ldtk'
    cut=''
    for x in 1 2 3; do
        rents=$(json '*(t["properties"]["rent"] for t in it["things"] if t["x"] < 0)' "$x.json")
        for rent in $rents; do
            grep -q "\"rent\": $rent}" "$((x - 1)).json"
            cut=yes
        done
    done
    same "$cut" yes
    for ending in tmx ldtk; do
        exits 0 inlay check r.ini "{x}.$ending" --chunk 0..3,0
    done
}

test_areas_and_measures_go_by_each_chunk() {
    with_rules
    inlay generate r.ini --chunk 0..1,0 -o whole.json
    same "$(json 'it["measures"]["area lawn"], it["measures"]["count coins"] in (5, 6)' whole.json)" '1 True'
    same "$(json 'max(area["width"] for area in it["areas"])' whole.json)" 16
}

test_check_finds_what_is_broken_at_a_seam_and_in_a_chunk() {
    printf '[map]\nsize = 8x8\n[tile grass]\nglyph = .\n[tile rock]\nglyph = o\n' >r.ini
    yes '.......o' | head -n 8 >0.txt
    yes 'o.......' | head -n 8 >1.txt
    exits 0 inlay check r.ini '{x}.txt' --chunk 0..1,0
    printf '[forbid pairs]\nshape = |oo|\n[count]\nof = rock\nis = 9\n[connect]\nthrough = grass\n' >>r.ini
    exits 1 inlay check r.ini '{x}.txt' --chunk 0..1,0 --picture faults.png
    prints '[forbid pairs] at 7,0'
    prints '[count]: in chunk 1,0, '
    prints 'in chunk 1,0, no way crosses the west seam'
    refuses 'a chunk is 8x8' check r.ini 0.txt --chunk 0..1,0
}

test_check_finds_a_piece_that_neither_chunk_reaches() {
    printf '[map]\nsize = 8x8\n[tile grass]\nglyph = .\n[tile rock]\nglyph = o\n' >r.ini
    printf '[piece log]\nshape = |**|\n[connect]\nthrough = grass\njoin = log\n' >>r.ini
    python3 - <<'END'
import json
data = [0] * 128
for y in 2, 3, 4:
    data[16 * y + 6:16 * y + 10] = [1, 2, 2, 1] if y == 3 else [1] * 4
data[0:2] = data[14:16] = [2, 2]
pieces = [{"name": "log", "x": x, "y": y} for x, y in ((7, 3), (0, 0), (14, 0))]
layers = [{"name": "ground", "data": data}]
json.dump({"width": 16, "height": 8, "layers": layers, "pieces": pieces}, open("m.json", "w"))
END
    exits 1 inlay check r.ini m.json --chunk 0..1,0
    prints 'at 7,3: this piece is cut off on both sides of its seam'
}

test_art_runs_across_the_seams() {
    with_art
    inlay generate art.ini --chunk -1..1,-1..1 -o '{x},{y}.json'
    inlay generate art.ini --chunk -1..1,-1..1 -o near.json
    inlay generate art.ini --chunk 0,0 -o middle.png
    python3 - <<'END'
import json
def sprites(name, left, top):
    it = json.load(open(name))
    return sorted((x, y, plane["x"], plane["data"][(top + y) * it["width"] + left + x])
                  for plane in it["art"] for x in range(8) for y in range(8)
                  if plane["data"][(top + y) * it["width"] + left + x])
for x in -1, 0, 1:
    for y in -1, 0, 1:
        assert sprites(f"{x},{y}.json", 0, 0) == sprites("near.json", 8 * x + 8, 8 * y + 8)
END
    # A stored chunk lacks what its neighbours lay over it.
    inlay draw art.ini 0,0.json --chunk 0,0 -o stored.png
    differ stored.png middle.png
}

test_an_isometric_world_has_the_cells_of_a_square_one() {
    use meadow.ini
    inlay generate meadow.ini --chunk 0..1,0 >square.txt
    inlay generate meadow.ini --chunk 0..1,0 --set map.grid=isometric -o a.txt -o a.json
    cmp a.txt square.txt
    exits 0 inlay check meadow.ini a.json --chunk 0..1,0 --set map.grid=isometric
}

test_hexagons_and_storeys_keep_the_rules_across_their_seams() {
    with_rules
    for grid in grid=hex grid=hex-flat size=12x12x2; do
        set -- r.ini --set "map.$grid"
        exits 0 inlay generate "$@" --chunk -1..0,-1..0 -o '{x}_{y}.json'
        exits 0 inlay check "$@" '{x}_{y}.json' --chunk -1..0,-1..0
        inlay draw "$@" '{x}_{y}.json' --chunk -1..0,-1..0 -o joined.txt
        inlay generate "$@" --chunk -1..0,-1..0 -o whole.txt
        cmp joined.txt whole.txt
    done
}

test_a_sample_of_hexagons_keeps_its_form_in_blocks_that_begin_on_an_odd_line() {
    printf '[map]\nsize = 28x28\n[tile sea]\nglyph = ~\n[tile sand]\nglyph = s\n' >r.ini
    printf '[tile hill]\nglyph = ^\n[sample]\nsize = 2\n' >>r.ini
    echo 'shape = |~~~~~~~| |~~~~~~~| |~~~ss~~| |~~s^s~~| |~~~ss~~| |~~~~~~~| |~~~~~~~|' >>r.ini
    for grid in hex hex-flat; do
        for stagger in odd even; do
            exits 0 inlay generate r.ini --set "map.grid=$grid" --set "map.stagger=$stagger" \
                --chunk 0,0 --max-nodes 300000
            prints '^'
        done
    done
}

test_a_sample_shuts_no_way_in_where_a_corner_meets_a_strip() {
    exits 0 inlay generate "$source/docs/rules/sample.ini" --set map.grid=hex --size 28x28 \
        --chunk 0,0 --seed 5..6 --max-nodes 600000 -o '{seed}.json'
}

test_areas_keep_out_of_the_rim_that_a_sample_holds() {
    sea='|~~~~~~~~~~~|' isle='|~~oooo~~~~~|'
    printf '[map]\nsize = 28x28\n[tile sea]\nglyph = ~\nweight = 2\n[tile land]\nglyph = o\n' >r.ini
    printf '[area island]\nof = land\nis = 2..6\ncells = 12..40\n[sample]\n' >>r.ini
    echo "shape = $sea $sea $isle $isle $isle $sea $sea" >>r.ini
    exits 0 inlay generate r.ini --chunk 0,0 --seed 1..8 --max-nodes 200000 -o '{seed}.json'
}

test_a_world_with_storeys_has_a_floor() {
    printf '[map]\nsize = 8x8x2\nborder = * * * * * rock\n[tile air]\nglyph = .\n' >r.ini
    printf 'edges = * * * * air air\n[tile soil]\nglyph = o\nedges = * * * * air rock\n' >>r.ini
    exits 0 inlay generate r.ini --chunk 0..1,0
    same "$(output | uniq)" "$(printf '%s\n' oooooooooooooooo -- ................)"
}

test_terrain_and_samples_run_across_the_seams() {
    exits 0 inlay generate "$source/templates/overworld.ini" --chunk 0..1,-7 -o a.json
    same "$(errors | grep -c "'border' is left aside")" 1
    exits 0 inlay generate "$source/docs/rules/sample.ini" --chunk 0..1,0..1 -o b.json
}

test_the_noise_on_a_sample_does_not_depend_on_where_the_seams_lie() {
    printf '[map]\nsize = 16x16\n[tile a]\nglyph = .\n[tile b]\nglyph = o\n' >r.ini
    printf '[weight]\nof = b\ntimes = 9\nnoise = 10\n[sample]\nsize = 2\nwrap = both\n' >>r.ini
    printf 'shape =\n |.o..|\n |.ooo|\n |ooo.|\n |..o.|\n' >>r.ini
    inlay generate r.ini --chunk 0..1,0..1 -o four.txt
    inlay generate r.ini --chunk 0,0 --size 32x32 -o one.txt
    test "$(cmp -l four.txt one.txt | wc -l)" -lt 100
}

test_a_share_with_no_upper_end_shows_at_the_seams_too() {
    printf '[map]\nsize = 24x24\n[tile a]\nglyph = .\nweight = 30\n[tile b]\nglyph = o\n' >r.ini
    printf '[count]\nof = b\nis = 50%%..\n[forbid]\nshape =\n |o.|\n |.o|\n' >>r.ini
    inlay generate r.ini --chunk 0..3,0 -o world.txt
    test "$(sed -n '1p;$p' world.txt | tr -cd o | wc -c)" -gt 60
}

test_rules_that_cannot_go_on_for_ever_are_told_so() {
    printf '[map]\nsize = 8x8\n[tile a]\nedges = x p x q\n' >ends.ini
    exits 1 inlay generate ends.ini --chunk 0..3,0 -o '{x}.json'
    prints "These tiles cannot go on for ever. Nothing fits east of 'a'"
    same "$(output | grep -c impossible)" 1
    with_rules
    printf '[fill wall]\nin = border\nwith = rock\n' >>r.ini
    exits 1 inlay generate r.ini --chunk 0,0
    prints '[fill wall]'
    prints 'a way must lead from each chunk into the one to its east'
    holds ends.ini r.ini
}

test_a_chunk_that_cannot_be_drawn_fails_by_itself() {
    with_rules
    exits 3 inlay generate r.ini --chunk 0..1,0 --max-nodes 50 -o '{x}.json'
    says 'chunk 0,0: undecided'
    says 'chunk 1,0: undecided'
    holds r.ini
}

test_what_has_no_meaning_is_refused_by_name() {
    with_rules
    refuses "'wrap' cannot be a chunk" generate r.ini --chunk 0,0 --set map.wrap=x
    refuses "'symmetry' cannot be a chunk" generate r.ini --chunk 0,0 --set map.symmetry=mirror-x
    refuses "'holes' cannot be a chunk" generate r.ini --chunk 0,0 --set map.holes=border
    printf '[map]\nsize = 8x8\n[tile a]\n' >plain.ini
    refuses 'even number of rows' generate plain.ini --chunk 0,0 --set map.grid=hex --size 8x9
    refuses 'even number of columns' generate plain.ini --chunk 0,0 --set map.grid=hex-flat --size 9x8
    rm plain.ini
    refuses 'at least 8x8' generate r.ini --chunk 0,0 --size 7x20
    refuses 'too far out' generate r.ini --chunk 2000000000,0 --size 100x100
    refuses 'too many for one map' generate r.ini --chunk 0..9999,0..9999
    refuses 'limit on batch length' generate r.ini --chunk 0..9999,0..9999 -o '{x},{y}.json'
    for place in 3 1,2,3 2..1,0 a,b 0,99999999999; do
        refuses '--chunk takes a place' generate r.ini --chunk "$place"
    done
    refuses 'several chunks would write the same file' generate r.ini --chunk 0..1,0..1 -o '{x}.json'
    refuses 'need --chunk' generate r.ini -o '{x}.json'
    refuses 'compare seeds' generate r.ini --chunk 0..1,0 --most coins -o '{x}.json'
    refuses 'takes no --from' generate r.ini --chunk 0,0 --from a.json --redo things
    refuses 'does not take --chunk' count r.ini --chunk 0,0
    holds r.ini
}

run_tests
