#!/bin/sh
# Hexagonal, isometric and 3D maps, from the rule file to the layout and back.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

levels=$source/tests/data/grids
small=$source/tests/data/small

rules() { printf '%s\n' '[map]' "$@" >r.ini; }

test_a_box_of_3x3x2_has_229_domino_tilings() {
    rules 'size = 3x3x2' '[piece lying]' 'rotate = yes' 'shape = |**|' \
        '[piece standing]' 'shape = |*| -- |*|'
    exits 0 inlay count r.ini
    same "$(output)" 229
}

test_each_level_accepts_its_witness() {
    for level in "$levels"/*.ini; do
        exits 0 inlay check "$level" "${level%.ini}.witness.json"
    done
}

test_pieces_are_read_back_from_json() {
    for name in hex-piece hex-piece-mirror solid-dominoes; do
        exits 0 inlay generate "$small/$name.ini" --size "$(size_for "$name")" -o m.json
        exits 0 inlay check "$small/$name.ini" --size "$(size_for "$name")" m.json
    done
    same "$(json '(it["height"], it["depth"], max(p["z"] for p in it["pieces"]))' m.json)" '(4, 3, 2)'
}

size_for() { case $1 in hex-*) echo 9x7 ;; *) echo 6x4x3 ;; esac }

test_storeys_are_parted_in_text_and_tables() {
    rules 'size = 2x1x2' '[tile a]' 'glyph = a' '[tile b]' 'glyph = b' \
        '[sketch]' 'shape = |ab| -- |bb|'
    exits 0 inlay generate r.ini -o m.txt -o m.csv
    same "$(cat m.txt)" "$(printf 'ab\n--\nbb')"
    same "$(cat m.csv)" "$(printf '0,1\n\n1,1')"
    exits 0 inlay check r.ini m.txt
    exits 0 inlay check r.ini m.csv
    printf 'ab\n--\nba\n' >m.txt
    exits 1 inlay check r.ini m.txt
    prints 'at 1,0,1'
    printf 'ab\n' >m.txt
    refuses 'this layout has 1 storey, but the map has 2' check r.ini m.txt
}

test_a_picture_with_z_in_its_name_is_a_plan_of_each_storey() {
    rules 'size = 2x1x2' '[tile a]' 'glyph = a' '[tile b]' 'glyph = b' \
        '[sketch]' 'shape = |ab| -- |bb|'
    exits 0 inlay generate r.ini -o 'plan{z}.png' --index-png 'index{z}.png'
    exits 0 inlay generate r.ini --size 2x1 --set 'sketch.shape=|bb|' -o flat.png --index-png flat-index.png
    cmp plan1.png flat.png
    cmp index1.png flat-index.png
    differ plan0.png flat.png
    refuses 'it holds one storey' generate r.ini --index-png index.png
    refuses '{z} cannot be filled in' generate r.ini -o 'm{z}.json'
}

test_sketches_and_samples_read_storeys_from_files() {
    printf 'ab\nbb\n--\nba\naa\n' >s.txt
    printf '0,1\n1,1\n\n1,0\n0,0\n' >s.csv
    for file in s.txt s.csv; do
        for rule in '[sketch]' "$(printf '[sample]\nsize = 2')"; do
            rules 'size = 2x2x2' '[tile a]' 'glyph = a' '[tile b]' 'glyph = b' "$rule" "file = $file"
            exits 0 inlay generate r.ini
            same "$(output)" "$(cat s.txt)"
        done
    done
    exits 0 inlay generate r.ini -o s.tmx
    exits 0 inlay generate r.ini --set sample.file=s.tmx
    same "$(output)" "$(cat s.txt)"
    refuses 'such as 3 or 3x3x2' check r.ini --set sample.size=2x2
    refuses 'this window has 343 cells, and the limit is 256' check r.ini --set sample.size=7
}

test_a_triangle_of_hexagons_has_no_two_colouring() {
    rules 'size = 2x2' '[tile a]' 'edges = a' '[tile b]' 'edges = b' '[edge a]' 'meets = b' \
        '[edge b]' 'meets = a'
    exits 1 inlay refute r.ini --set map.grid=isometric
    exits 0 inlay refute r.ini --set map.grid=hex
}

test_symmetry_and_every_hold_in_each_storey() {
    rules 'size = 3x3x2' 'symmetry = rotate-90' '[tile a]' '[tile b]'
    same "$(inlay count r.ini)" 64
    rules 'size = 2x1x4' '[tile a]' '[tile b]' '[region dots]' 'every = 2x1' \
        '[fill]' 'in = dots' 'with = a'
    same "$(inlay count r.ini)" 16
    same "$(inlay count r.ini --set 'region dots.every=2x1x2')" 64
}

test_a_move_turns_on_hexagons_and_goes_through_storeys() {
    set -- '[tile wall]' '[tile s]' '[tile g]' '[count]' 'of = s g' 'each = yes' 'is = 1' \
        '[path]' 'from = s' 'to = g' 'through = s' 'moves = hop' '[move hop]' 'rotate = yes'
    rules 'size = 3x3' 'grid = hex' "$@" 'shape = |A#B|'
    same "$(inlay count r.ini)" 14
    rules 'size = 2x1x3' "$@" 'shape = |A| -- |#B|'
    same "$(inlay count r.ini)" 4
}

test_storeys_are_repaired_and_grown() {
    rules 'size = 3x2x2' '[tile a]' 'glyph = a' '[tile b]' 'glyph = b' 'edges = * * * * p q' \
        '[count]' 'of = b' 'is = 1'
    printf '%s\n' aab aaa -- aaa baa >m.txt
    printf '%s\n' aab aaa -- aaa aaa >was.txt
    exits 0 inlay repair r.ini m.txt --was was.txt -o n.txt -o n.csv -o n.json
    same "$(cat n.txt)" "$(printf '%s\n' aaa aaa -- aaa baa)"
    for old in n.txt n.csv n.json; do
        exits 0 inlay repair r.ini "$old" --size 4x3x3 --at 1,1 -o o.txt
        same "$(cat o.txt)" "$(printf '%s\n' aaaa aaaa aaaa -- aaaa aaaa abaa -- aaaa aaaa aaaa)"
        exits 0 inlay repair r.ini "$old" --size 3x2x1 -o o.txt
        says 'left out: 6 cells, the first at 0, 0, 1'
    done
    printf '%s\n' aab -- aaa baa >m.txt
    refuses 'this layout is 3x2' repair r.ini m.txt
}

test_pieces_survive_repair_and_redo() {
    for name in hex-piece solid-dominoes; do
        set -- "$small/$name.ini" --size "$(size_for "$name")"
        exits 0 inlay generate "$@" -o m.json
        exits 0 inlay repair "$@" m.json -o n.json
        prints 'keeps the rules already'
        exits 0 inlay generate "$@" --from m.json --redo border --seed 2 -o n.json
        exits 0 inlay check "$@" n.json
    done
    rules 'size = 4x4' 'grid = hex' '[tile a]'
    exits 0 inlay generate r.ini -o m.txt
    refuses 'an even number of rows, and 1 is odd' repair r.ini m.txt --at 0,1
}

test_a_label_on_top_needs_the_same_beneath() {
    rules 'size = 2x2x2' '[tile a]' 'edges = g g g g a/b/c/d a/b/c/d' '[tile b]' 'edges = g g g g x a/b/c/d'
    exits 0 inlay check r.ini
    says "nothing meets the up edge 'x' of 'b'"
    same "$(inlay check r.ini 2>&1 | grep -c warning:)" 1
}

test_plain_mistakes_are_proved_on_large_maps() {
    set -- --no-fix --max-nodes 300000
    exits 0 inlay refute "$levels/hex-realm.ini" "$@" --set 'count cities.is=80'
    prints 'each city keeps 12 cells to itself, so there is room for 68'
    exits 0 inlay refute "$levels/solid-crates.ini" "$@" --set 'spacing drums-apart.at-least=9'
    prints '4 blocks hold one drum each'
    rules 'size = 20x20' 'grid = hex-flat' '[tile a]' '[tile b]' '[count]' 'of = b' 'is = 1..' \
        '[near]' 'of = b' 'to = a' 'is = 7..'
    exits 0 inlay refute r.ini "$@"
    prints 'only 6 can be there'
    rules 'size = 20x20x4' '[tile a]' '[tile b]' 'glyph = b' '[sketch]' 'at = 5 6 1' 'shape = |b| -- |b|' \
        '[spacing]' 'of = b' 'at-least = 2'
    exits 0 inlay refute r.ini "$@"
    prints 'where: cells 5,6,1 to 5,6,2'
    inlay refute r.ini "$@" --json >r.json
    same "$(json 'it["where"]["z"], it["where"]["depth"]' r.json)" '1 2'
    rules 'size = 8x8x4' 'holes = one two' '[region one]' 'x = 0' 'y = 0' 'z = 0' \
        '[region two]' 'x = 7' 'y = 0' 'z = 3' '[piece lying]' 'rotate = yes' 'shape = |**|' \
        '[piece standing]' 'shape = |*| -- |*|'
    exits 0 inlay refute r.ini "$@"
    prints '126 black cells and 128 white'
}

test_what_a_grid_lacks_is_refused_by_name() {
    rules 'size = 4x3' 'grid = hex' '[tile a]'
    refuses "'symmetry' of [map] cannot be used with a hexagonal map" \
        check r.ini --set map.symmetry=mirror-x
    refuses 'needs an even number of rows, and it has 3' check r.ini --set map.wrap=y
    refuses 'a hexagonal map cannot have storeys' check r.ini --size 4x3x2
    refuses 'this one is 3x2' generate r.ini --set map.grid=square --size 3x2x4 \
        --set map.symmetry=rotate-90
    refuses 'LDtk projects cannot be used with a hexagonal map' generate r.ini -o m.ldtk
    rules 'size = 4x3' '[piece a]' 'shape = |*| -- |*|'
    refuses "'--' parts storeys, and this map has none" check r.ini
}

run_tests
