#!/bin/sh
# Rules from samples: pictures, screenshots, text levels and Tiled maps.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

# imports FOLDER [OPTION...]: makes r.ini from a folder of tests/data/import.
imports() {
    for file in "$source/tests/data/import/$1"/*; do cat "$file" >"${file##*/}"; done
    shift
    exits 0 inlay import s.* -o r.ini "$@"
}

# Two ponds, as text.
ponds() {
    printf '%s\n' ........... ..~~~...... ..~~~...~~. ..~~~...~~. ........... ........... ...........
}

# A side view, with sky above ground.
hills() {
    printf '%s\n' ------------ ------------ ------------ ------------ -----##----- ---######--- \
        '############' '############'
}

# count_of CHARACTER FILE...
count_of() {
    character=$1
    shift
    cat "$@" | grep -oF -- "$character" | grep -c .
}

test_a_picture_gives_a_flat_pixel_for_each_colour() {
    ponds >p.txt
    exits 0 inlay import p.txt -o text.ini
    sed 's/\./0,/g; s/~/1,/g; s/,$//' p.txt >p.csv
    printf '[tile a]\ncolor = #10a020\n[tile b]\ncolor = #0000ff80\n[sketch]\nfile = p.csv\n' >p.ini
    inlay generate p.ini --size 11x7 --tile-size 1 -o p.png
    exits 0 inlay import p.png -o r.ini
    is_silent
    grep -qx 'color = #10a020' r.ini
    grep -qx 'color = #0000ff80' r.ini
    same "$(inlay count r.ini --size 6x5)" "$(inlay count text.ini --size 6x5)"
    exits 0 inlay generate r.ini --size 11x7 --set sample.size=11x7 -o again.png
    cmp p.png again.png
}

test_a_screenshot_is_cut_into_its_different_tiles() {
    inlay generate "$source/templates/edge16.ini" --size 16x12 -o shot.png -o shot.csv
    exits 0 inlay import shot.png --tile-size 16 --patterns 16x12 -o r.ini
    holds r-atlas.png r-shot.csv r.ini shot.csv shot.png
    same "$(grep -c '^.tile ' r.ini)" "$(tr , '\n' <shot.csv | sort -u | grep -c .)"
    rm shot.csv
    exits 0 inlay generate r.ini --size 16x12 -o again.png
    exits 0 inlay import again.png --tile-size 16 -o twin.ini
    cmp r-atlas.png twin-atlas.png
    cmp r-shot.csv twin-again.csv
    rm twin*
    refuses '--force' import shot.png --tile-size 16 -o r.ini
    refuses 'fits: 4, 8, 16, 32, 64' import shot.png --tile-size 18 -o q.ini
    refuses 'plain file' import shot.png --tile-size 16 -o /dev/stdout
    holds again.png r-atlas.png r-shot.csv r.ini shot.png
}

test_several_levels_make_one_sample() {
    printf 'ab\nab\n' >1.txt
    printf '\357\273\277\r\nbA  \r\nbA\r\n\r\n' >2.txt
    exits 0 inlay import 1.txt 2.txt --patterns 2 -o r.ini
    holds 1.txt 2.txt r.ini
    same "$(inlay generate r.ini --size 3x3 | xargs)" 'abA abA abA'
    same "$(inlay count r.ini --size 2x2 --set sample.rotate=yes)" 8
    inlay tileset r.ini -o t.png
    refuses 'all text levels, all pictures or' import 1.txt t.png -o q.ini
}

test_each_character_of_a_level_is_a_tile() {
    awk 'BEGIN { for (c = 126; c >= 32; c--) printf "%c", c; print "¿é" }' >all.level
    exits 0 inlay import all.level --patterns 2x1 -o r.ini
    says "'?' cannot be a glyph, so the tile 'question' has '一'"
    says "a space cannot be a glyph, so the tile 'space' has '·'"
    same "$(grep -c '^.tile ' r.ini)" 97
    exits 0 inlay generate r.ini
    same "$(output | sed 's/一/?/; s/×/*/; s/¡/;/; s/¦/|/; s/·/ /')" "$(cat all.level)"
}

test_a_level_may_start_as_xml_or_json_does_and_come_from_a_pipe() {
    printf '{<>}\n{<>}\n' | inlay import /dev/stdin -o r.ini -q
    same "$(inlay generate r.ini | xargs)" '{<>} {<>}'
    printf 'a\tb\n' >tab.txt
    refuses 'column 2 is a tab' import tab.txt -o q.ini
    echo >none.txt
    refuses 'this file is empty' import none.txt -o q.ini
}

test_short_rows_end_in_spaces_only_where_spaces_are_tiles() {
    printf '# #\n#\n' >spaces.txt
    inlay import spaces.txt -o s.ini -q
    same "$(inlay generate s.ini | xargs)" '#·# #··'
    printf 'abc\nab \na\n' >ragged.txt
    inlay import ragged.txt -o r.ini -q
    same "$(grep -c '^.tile ' r.ini)" 3
}

test_ground_stays_at_the_bottom() {
    hills >h.txt
    exits 0 inlay import h.txt -o r.ini
    is_silent
    for seed in 1 2 3; do
        same "$(inlay generate r.ini --seed $seed | sed -n '8,$p')" '################################'
    done
}

test_a_sample_that_teaches_nothing_or_only_copies_is_called_so() {
    printf '%s\n' aabbab abbaab bbaaba abaabb >noise.txt
    exits 0 inlay import noise.txt --patterns 2 -o r.ini
    says 'every pair of tiles occurs'
    says 'try --patterns 3'
    printf '%s\n' abcd efgh ijkl mnop >once.txt
    exits 0 inlay import once.txt -o r.ini --force
    says 'only copies of itself'
    says 'try --patterns 2'
    same "$(inlay generate r.ini)" "$(cat once.txt)"
    printf '%s\n' abab baba abab baba >chess.txt
    exits 0 inlay import chess.txt -o r.ini --force
    says 'little but copies'
}

test_a_window_must_fit_the_sample_and_the_limit() {
    ponds >p.txt
    refuses 'no room for a window of 8x8' import p.txt --patterns 8 -o r.ini
    refuses '16' import p.txt --patterns 17 -o r.ini
    refuses 'such as 3 or 3x2' import p.txt --patterns 0 -o r.ini
    awk 'BEGIN { for (y = 0; y < 250; y++) { for (x = 0; x < 250; x++) printf "%d", rand() * 6; print "" } }' >big.txt
    refuses 'with --patterns 2 it has' import big.txt -o r.ini
    holds big.txt p.txt
}

test_an_option_for_another_kind_of_file_is_refused() {
    ponds >p.txt
    refuses '--tile-size cuts a picture into tiles, but this is a text level' import p.txt --tile-size 8 -o r.ini
    refuses '--pairs is for a Tiled map' import p.txt --pairs -o r.ini
    refuses 'name one file' import p.txt p.txt --wangset a -o r.ini
    imports no-empty-tile
    refuses '--patterns sets the window of a sample' import s.tsx --patterns 2 -o q.ini
}

test_rare_things_of_a_higher_layer_stay_rare() {
    imports upper-layer-crumbs
    exits 0 inlay check r.ini s.tmx --size 16x12
    inlay generate r.ini --size 64x64 --seed 1..3 -o 'm{seed}-{layer}.txt' \
        --set 'tile t-5.glyph=H' --set 'tile t-10.glyph=F'
    houses=$(count_of H m*-things.txt) flowers=$(count_of F m*-things.txt)
    if [ "$houses" -lt $((3 * flowers)) ] || [ "$houses" -gt $((9 * flowers)) ]; then
        fail "$houses houses and $flowers flowers"
    fi
    refuses '--pairs takes a map of one layer' import s.tmx --pairs -o q.ini
}

test_what_the_border_cuts_does_not_end_elsewhere() {
    imports border-halves
    exits 0 inlay check r.ini s.tmx --size 8x5
    inlay generate r.ini -o 'm-{layer}.txt' --set 'tile t-1.glyph=<' --set 'tile t-2.glyph=>'
    grep -q '<>' m-trees.txt
    same "$(sed 's/<>//g; s/^>//; s/<$//' m-trees.txt | grep -c '[<>]')" 0
}

test_a_window_spans_art_that_is_larger_than_a_cell() {
    imports upper-layer-crumbs
    grep -qx 'size = 2' r.ini
    sed '/^<map/s/tilewidth="8" tileheight="8"/tilewidth="4" tileheight="4"/' s.tmx >fine.tmx
    exits 0 inlay import fine.tmx -o fine.ini
    grep -qx 'size = 3' fine.ini
}

test_an_empty_cell_stays_empty() {
    imports blank-own-sample
    exits 0 inlay check r.ini s.tmx --size 3x3
    exits 0 inlay import s.tmx --patterns 3 -o whole.ini
    exits 0 inlay generate whole.ini -o m.tmx
    grep -q 'source="t.png"' m.tmx
    grep -q '^1,0,1' m.tmx
    holds m.tmx r.ini s.tmx t.png whole.ini
}

test_a_layer_may_have_the_name_of_a_class_or_of_another_layer() {
    imports layer-name-is-tag
    exits 0 inlay generate r.ini -o m.tmx
    sed 's/name="Water"/name="Ground"/' s.tmx >twice.tmx
    exits 0 inlay import twice.tmx -o twice.ini
    exits 0 inlay check twice.ini twice.tmx --size 4x4
}

test_a_terrain_may_end_on_nothing() {
    imports no-empty-tile
    same "$(inlay count r.ini --size 1x1)" 16
    inlay generate r.ini -o m.tmx
    grep -q 'source="t.png"' m.tmx
    exits 0 inlay check r.ini m.tmx
}

test_an_empty_terrain_set_is_passed_over() {
    imports first-set-empty
    says "'Unnamed Set' has no tiles, so 'Ground' is taken"
    grep -qx 'corners = grass' r.ini
    refuses 'no tiles' import s.tsx --wangset 'Unnamed Set' -o q.ini
}

test_a_tile_set_that_is_not_used_does_no_harm() {
    imports unused-tileset
    same "$(inlay count r.ini)" 1
}

test_old_json_keeps_its_properties() {
    imports old-json-properties
    grep -qx 'tags = collides' r.ini
    same "$(inlay count r.ini)" 1
}

run_tests
