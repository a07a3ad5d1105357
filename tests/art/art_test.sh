#!/bin/sh
# Art as the command draws it, on whole levels.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

# without_art FILE: leaves out the sections of art, and all variants but the first.
without_art() {
    awk '/^\[/ { is_art = /^\[(autotile|paint|layer|property)[] ]/ }
        /^variants/ { sub(/:.*/, "", $4); $0 = "sprite = " $3 " " $4 }
        !is_art' "$1" >bare.ini
    differ "$1" bare.ini
    mv bare.ini "$1"
}

test_art_changes_neither_a_layout_nor_its_indices() {
    for name in keep cliffs; do
        inlay init "$name"
        inlay generate "$name.ini" --seed 2 -o 'with-{layer}.csv' -o with.png
        without_art "tiles/$name.ini"
        inlay generate "$name.ini" --seed 2 -o 'without-{layer}.csv' -o without.png
        same "$(cat with-*.csv)" "$(cat without-*.csv)"
        differ with.png without.png
    done
}

test_a_sheet_that_others_made_draws_a_dungeon_in_under_40_lines() {
    sheet=${INLAY_SHARED:-$source/../shared}/public/art/tilemap_packed.png
    [ -f "$sheet" ] || skip "$sheet is missing"
    cp "$sheet" "$source/tests/art/dungeon.ini" "$source/tests/art/plan.ini" .
    [ "$(sed -n '/^\[atlas/,$p' dungeon.ini | grep -c .)" -lt 40 ] || fail 'the art is too long'
    exits 0 inlay generate dungeon.ini -o level.png -o level.tmx
    is_silent
    exits 0 inlay check dungeon.ini level.tmx
}

test_art_past_the_limit_on_grids_is_refused() {
    inlay init edge16
    {
        printf '[include]\nfile = edge16.ini\n[map]\nsize = 2x2\n'
        seq 1100 | sed 's/.*/[paint p&]\nof = *\nsprites = edge16 1/'
    } >thick.ini
    refuses 'past the limit of 1024' generate thick.ini -o thick.png
}

test_the_picture_of_one_layer_has_the_paint_of_that_layer() {
    rules=$source/tests/cli/data/game.ini
    inlay generate "$rules" -o 'a-{layer}.png'
    inlay generate "$rules" --set 'paint foam.chance=0%' -o 'b-{layer}.png'
    differ a-ground.png b-ground.png
    cmp a-things.png b-things.png
}

run_tests
